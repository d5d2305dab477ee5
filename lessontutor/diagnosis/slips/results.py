"""A result that is never made, never kept or never returned."""

import ast
from ast import unparse

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import (
    IN_PLACE,
    after,
    first,
    is_called,
    methods,
    returns_value,
    variables,
    within,
)
from lessontutor.source.code import Code, altered, called, names_in

_METHODS = {name for name in dir(str) + dir(list) if name[0] != "_"}
_GIVE_NONE = [name for name in IN_PLACE if name != "pop"]

LEFTOVER = Cause(
    "leftover-variable",
    "On line {line}, `{name}` is not a parameter or a variable of `{owner}`. It comes from another "
    "cell, so it has the same value in every call.",
    Trait.BOLD,
)


def leftovers(code: Code) -> Suspects:
    """Try each of a function's own variables in place of one that another cell left behind."""
    for name in dict.fromkeys(use.id for use in code.leftovers):
        places = [use for use in code.leftovers if use.id == name]
        if own := code.around(places[0], ast.FunctionDef):
            for other in variables(own):
                repair = {place: altered(place, id=other) for place in places}
                yield LEFTOVER.at(code, places[0], repair, name=name, owner=own.name)


NOT_CALLED = Cause(
    "method-not-called",
    "On line {line}, `{name}` is used without being called. Its round brackets (parentheses) are "
    "missing: `{name}({arguments})`.",
    Trait.SURE,
)


def not_called(code: Code) -> Suspects:
    """`line.title` or `input` with no brackets."""
    own = {"input", *(f.name for f in code.every(ast.FunctionDef))} - set(variables(code.tree))
    places: dict[str, list[ast.expr]] = {}
    for node in code.every(ast.expr):
        if is_called(code, node) or _is_handed_on(code, node):
            continue
        if isinstance(node, ast.Attribute) and node.attr in _METHODS:
            places.setdefault(node.attr, []).append(node)
        if isinstance(node, ast.Name) and node.id in own:
            places.setdefault(node.id, []).append(node)
    for name, nodes in places.items():
        repair = {node: f"{unparse(node)}()" for node in nodes}
        found = NOT_CALLED.at(code, nodes[0], repair, name=name, arguments="")
        if isinstance(code.parents[nodes[0]], ast.If | ast.UnaryOp | ast.BoolOp):
            found = found.adding("Without them it always counts as true.")
        yield found


def _is_handed_on(code: Code, function: ast.expr) -> bool:
    parent = code.parents[function]
    return isinstance(parent, ast.keyword) or called(parent) in ("map", "filter")


_ASSIGN_IT = " Assign it to a variable."
VALUE_THROWN_AWAY = Cause(
    "result-thrown-away", "On line {line}, a new value is thrown away." + _ASSIGN_IT, Trait.SURE
)
RESULT_THROWN_AWAY = Cause(
    "result-thrown-away", "On line {line}, the result of `{name}` is thrown away." + _ASSIGN_IT
)
TEXT_THROWN_AWAY = Cause(
    "result-thrown-away",
    "On line {line}, the result of `{name}` is thrown away. A string never changes: the method "
    "returns a new one." + _ASSIGN_IT,
)


def thrown_away(code: Code) -> Suspects:
    """`count + 1` or `word.title()` as a whole line."""
    own = [function.name for function in code.every(ast.FunctionDef) if returns_value(function)]
    for line in code.every(ast.Expr):
        name, variable = called(line.value), _where_it_belongs(line.value)
        if not variable:
            continue
        repair = {line: f"{variable} = {unparse(line.value)}"}
        if isinstance(line.value, ast.BinOp | ast.UnaryOp):
            yield VALUE_THROWN_AWAY.at(code, line, repair)
        elif hasattr(str, name) and name != "index":
            yield TEXT_THROWN_AWAY.at(code, line, repair, name=name).surely(name not in own)
        elif name in (*own, "abs", "int", "str", "sorted", "ord", "len"):
            yield RESULT_THROWN_AWAY.at(code, line, repair, name=name).surely(name not in own)


def _where_it_belongs(value: ast.expr) -> str | None:
    """Name the variable that a value is made from: `word`, for `word.strip().title()`."""
    variable = first(name for name in names_in(value) if name != called(value))
    while isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
        value = value.func.value
    return unparse(value) if variable and isinstance(value, ast.Name | ast.Subscript) else variable


NOT_RETURNED = Cause(
    "missing-return",
    "`{name}` does not return what line {line} works out, so the caller gets `None`.",
    Trait.BOLD,
)


def last_value_not_returned(code: Code) -> Suspects:
    for line in code.every(ast.Expr):
        function = code.around(line, ast.FunctionDef)
        has_value = called(line.value) not in ("print", "exit", "quit", *_GIVE_NONE)
        if function and has_value and not after(code, line):
            yield NOT_RETURNED.at(code, line, {line: f"return {unparse(line)}"}, name=function.name)


PRINTS_INSTEAD = Cause(
    "print-instead-of-return",
    "`{name}` prints its answer on line {line} but does not return it, so the caller gets `None`. "
    "`print` only shows a value; `return` hands it back.",
)
NO_RETURN = Cause(
    "missing-return", "`{name}` has no `return` with a value, so the caller gets `None`."
)


def helper_returns_nothing(code: Code) -> Suspects:
    """The result of a function is used, but the function has none."""
    for own in code.every(ast.FunctionDef):
        is_used = any(not isinstance(code.parents[call], ast.Expr) for call in code.calls(own.name))
        if returns_value(own) or not is_used:
            continue
        returning = {}
        for line in within(own, ast.Expr):
            match line.value:
                case ast.Call(ast.Name("print"), [*_, last]):
                    returning[line] = f"return {unparse(last)}"
        if returning:
            yield PRINTS_INSTEAD.at(code, first(returning), returning, name=own.name)
        end = own.body[-1]
        for answer in dict.fromkeys([*names_in(own, ast.Store), *names_in(own)]):
            found = NO_RETURN.at(code, own, {end: [end, f"return {answer}"]}, name=own.name)
            yield found.surely(not returning)


NONE_USED = Cause(
    "none-assigned",
    "On line {line}, `{method}` changes the list itself and returns `None`{so}. Call it on a line "
    "of its own, without using its result.",
)


def none_used(code: Code) -> Suspects:
    """`items = items.append(x)` or `return items.sort()`."""
    for call, items in methods(code, *_GIVE_NONE):
        line = code.around(call, ast.stmt)
        if isinstance(code.parents[call], ast.Expr | ast.ListComp):
            continue
        if isinstance(line, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
            is_stored = isinstance(line, ast.Assign) and line.value is call
            so = f", so `{unparse(line).partition(' = ')[0]}` becomes `None`" if is_stored else ""
            yield NONE_USED.at(code, line, {line: unparse(call)}, method=called(call), so=so)
            # `items.sort() or items` is the list itself, as the learner expected.
            repair = {call: f"{unparse(call)} or {unparse(items)}"}
            yield NONE_USED.at(code, line, repair, method=called(call), so=so).surely()


ABOUT_RETURNING = (last_value_not_returned, helper_returns_nothing)
SLIPS = (not_called, thrown_away, *ABOUT_RETURNING, none_used)

"""Slips in calls, assignments and calculations."""

import ast
import re
from ast import unparse

from lessontutor.diagnosis import nodes
from lessontutor.diagnosis.causes import Facts, Suspects
from lessontutor.diagnosis.nodes import changed_by, does, returns_value, variables, within
from lessontutor.diagnosis.words import say
from lessontutor.source.code import Changes, Code, altered, called, names_in

_METHODS = {name for name in dir(str) + dir(list) if name[0] != "_"}
_GIVE_NONE = set(nodes.IN_PLACE) - {"pop"}


def leftovers(code: Code) -> Suspects:
    """Try each of a function's own variables in place of one that another cell left behind."""
    for use in code.leftovers:
        uses = [other for other in code.leftovers if other.id == use.id]
        if (own := code.around(use, ast.FunctionDef)) and use is uses[0]:
            for name in variables(own):
                repair = {other: altered(other, id=name) for other in uses}
                yield say.leftover_variable.at(code, use, repair, name=use, owner=own.name)


def not_called(code: Code) -> Suspects:
    """`line.title` or `input` with no brackets."""
    own = {"input", *(f.name for f in code.every(ast.FunctionDef))} - {*variables(code.tree)}
    found: dict[str, list[ast.expr]] = {}
    for node in code.every(ast.expr):
        name, parent = getattr(node, "attr", getattr(node, "id", "")), code.parents[node]
        is_function = name in (_METHODS if isinstance(node, ast.Attribute) else own)
        is_handed_on = isinstance(parent, ast.keyword) or called(parent) in ("map", "filter")
        if is_function and getattr(parent, "func", None) is not node and not is_handed_on:
            found.setdefault(name, []).append(node)
    for name, uses in found.items():
        is_test = isinstance(code.parents[uses[0]], ast.If | ast.UnaryOp | ast.BoolOp)
        repair = {use: f"{unparse(use)}()" for use in uses}
        yield say.method_not_called.at(code, uses[0], repair, name=name, is_test=is_test)


def wrong_result(code: Code) -> Suspects:
    """`count + 1` as a whole line, or a result that is used but never returned."""
    own = [function.name for function in code.every(ast.FunctionDef) if returns_value(function)]
    for node in code.every(ast.Expr):
        value, name = node.value, called(node.value)
        of_text = hasattr(str, name) and name != "index"
        gives_value = of_text or name in (*own, "abs", "int", "str", "sorted", "ord", "len")
        names = [other for other in names_in(value) if other != name]
        if names and (gives_value or isinstance(value, ast.BinOp | ast.UnaryOp)):
            receiver = value
            while isinstance(receiver, ast.Call) and isinstance(receiver.func, ast.Attribute):
                receiver = receiver.func.value
            kept = unparse(receiver) if isinstance(receiver, ast.Name | ast.Subscript) else names[0]
            facts: Facts = {"sure": name not in own, "name": name, "of_text": of_text}
            repair: Changes = {node: f"{kept} = {unparse(value)}"}
            yield say.result_thrown_away.at(code, node, repair, **facts)
    for node in (line for line in code.every(ast.Expr) if not nodes.after(code, line)):
        function, repair = code.around(node, ast.FunctionDef), {node: f"return {unparse(node)}"}
        if function and called(node.value) not in ("print", "exit", "quit", *_GIVE_NONE):
            facts = {"bold": True, "name": function.name, "value_line": node}
            yield say.missing_return.at(code, node, repair, **facts)
    for function in (f for f in code.every(ast.FunctionDef) if not returns_value(f)):
        if any(not isinstance(code.parents[call], ast.Expr) for call in code.calls(function.name)):
            lines = (n for n in within(function, ast.Expr) if called(n.value) == "print")
            shown = {n: f"return {unparse(last)}" for n in lines for last in vars(n.value)["args"]}
            for first in list(shown)[:1]:
                facts = {"name": function.name, "print_line": first}
                yield say.print_instead_of_return.at(code, first, shown, **facts)
            facts, end = {"name": function.name, "none": True, "sure": not shown}, function.body[-1]
            for answer in dict.fromkeys([*names_in(function, ast.Store), *names_in(function)]):
                repair = {end: [end, f"return {answer}"]}
                yield say.missing_return.at(code, function, repair, **facts)


def wrong_assignment(code: Code) -> Suspects:
    """`items = items.append(x)`, `return items.sort()`, or a value that is overwritten unused."""
    for call, items in nodes.methods(code, *_GIVE_NONE):
        line = code.around(call, ast.stmt)
        is_used = type(code.parents[call]) not in (ast.Expr, ast.ListComp)
        if is_used and isinstance(line, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
            facts: Facts = {"name": line.value is call and changed_by(line), "how": called(call)}
            yield say.none_assigned.at(code, line, {line: unparse(call)}, **facts)
            # `items.sort() or items` is the list itself, as the learner expected.
            repair: Changes = {call: f"{unparse(call)} or {unparse(items)}"}
            yield say.none_assigned.at(code, line, repair, sure=True, **facts)
    for first in code.every(ast.Assign):
        name, value = unparse(first.targets[0]), unparse(first.value)
        own, facts = code.around(first, ast.FunctionDef), {"name": name, "first_line": first}
        if own and name in nodes.parameters(own) and name not in names_in(first.value):
            sure = first in own.body
            yield say.parameter_overwritten.at(code, first, {first: "pass"}, sure=sure, **facts)
        for back in (n for n in nodes.after(code, first)[:1] if unparse(n) == f"{value} = {name}"):
            repair = {first: f"{name}, {value} = {value}, {name}", back: []}
            yield say.half_a_swap.at(code, back, repair, **facts)
        for later in nodes.after(code, first) if name.isidentifier() and names_in(first) else ():
            if name in names_in(later) or not isinstance(later, ast.Assign):
                break
            if unparse(later.targets[0]) == name:
                yield say.variable_overwritten.at(code, later, {later: "pass"}, **facts)


def wrong_signs(code: Code) -> Suspects:
    """`^` for a power, and `&` for `and`. They bind otherwise, so the whole must be read anew."""
    for line in code.every(ast.Assign, ast.If, ast.Return):
        if re.search(r" \^ \(?\d", text := unparse(part := getattr(line, "test", line))):
            yield say.caret_for_power.at(code, line, {part: text.replace(" ^ ", " ** ")})
    if tests := [node for node in code.every(ast.Compare) if re.search(r" [&|] ", unparse(node))]:
        sign = "&" if " & " in unparse(tests[0]) else "|"
        repair = {n: unparse(n).replace(" & ", " and ").replace(" | ", " or ") for n in tests}
        yield say.bitwise_operator.at(code, tests[0], repair, sure=len(tests[0].ops) > 1, sign=sign)


def wrong_values(code: Code) -> Suspects:
    """`"piece"` for the variable, swapped parameters, or a difference with the wrong sign."""
    for text in code.every(ast.Constant):
        if text.value in variables(code.tree) and type(code.parents[text]) is not ast.JoinedStr:
            yield say.name_in_quotes.at(code, text, {text: str(text.value)}, name=text.value)
    for own in (f for f in code.every(ast.FunctionDef) if len(f.args.args) == 2):
        turned = altered(own.args, args=own.args.args[::-1])
        yield say.swapped_parameters.at(code, own, {own.args: turned})
    differences = [n for n in code.every(ast.BinOp) if does(n, ast.Sub) and names_in(n.right)]
    bare = [node for node in differences if "abs" not in map(called, code.above(node))]
    for node in bare:
        repair = {node: altered(node, left=node.right, right=node.left)}
        yield say.swapped_operands.at(code, node, repair, bold=True, sign="-")
    # Code that lists negative numbers deals with signs on purpose, and abs would only mask a gap.
    holders = [code.parents[node] for node in code.every(ast.UnaryOp) if does(node, ast.USub)]
    if not any(isinstance(n, ast.List | ast.Tuple | ast.Set | ast.Compare) for n in holders):
        for node in (node for node in bare if unparse(node.right) != "ord('a')"):
            yield say.missing_abs.at(code, node, {node: f"abs({unparse(node)})"})

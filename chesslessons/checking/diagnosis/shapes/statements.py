"""Slips in calls and assignments."""

import ast
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.source import Code, altered, called, names_in
from chesslessons.checking.verdict import Suspect

_METHODS = {name for name in dir(str) + dir(list) if name[0] != "_"}
_IN_PLACE = ("append", "remove", "sort", "reverse", "extend", "insert", "add")


def not_called(code: Code) -> Iterator[Suspect]:
    """`line.title` or `input` with no brackets."""
    own = {"input", *(function.name for function in code.every(ast.FunctionDef))}
    own -= set(names_in(code.tree, ast.Store))
    found: dict[str, list[ast.expr]] = {}
    for node in code.every(ast.expr):
        name = node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
        parent = code.parents[node]
        if name not in (_METHODS if isinstance(node, ast.Attribute) else own):
            continue
        is_handed_on = isinstance(parent, ast.keyword) or called(parent) in ("map", "filter")
        if getattr(parent, "func", None) is not node and not is_handed_on:
            found.setdefault(name, []).append(node)
    for name, nodes in found.items():
        is_test = isinstance(code.parents[nodes[0]], ast.If | ast.UnaryOp | ast.BoolOp)
        yield Suspect(
            "method-not-called",
            f"On line {nodes[0].lineno}, `{name}` is never called, because the round brackets "
            f"(parentheses) after it are missing: `{name}()`."
            + " Without them it always counts as true."
            * is_test,
            nodes[0].lineno,
            {node: f"{unparse(node)}()" for node in nodes},
            sure=True,
        )


def result_thrown_away(code: Code) -> Iterator[Suspect]:
    """`line.title()`, `count + 1` or `found == True` as a whole line."""
    own = {
        f.name
        for f in code.every(ast.FunctionDef)
        if any(isinstance(n, ast.Return) and n.value for n in ast.walk(f))
    }
    repairs: dict[ast.Expr, tuple[str, str, str]] = {}
    for statement in code.every(ast.Expr):
        value, name = statement.value, called(statement.value)
        start = f"On line {statement.lineno},"
        if (
            isinstance(value, ast.Compare)
            and isinstance(value.left, ast.Name)
            and isinstance(value.ops[0], ast.Eq)
        ):
            text = (
                f"{start} `==` only compares, so `{value.left.id}` does not change. To assign a "
                "value, use a single `=`."
            )
            repairs[statement] = (
                "comparison-for-assignment",
                text,
                f"{value.left.id} = {unparse(value.comparators[0])}",
            )
            continue
        if not (names := [n for n in names_in(value) if n != name]):
            continue
        if isinstance(value, ast.BinOp | ast.UnaryOp):
            text = (
                f"{start} a new value is worked out but never stored, so the variable does not "
                "change. Assign the result with `=` or `+=`."
            )
        elif hasattr(str, name or "?") and name != "index":
            text = (
                f"{start} the result of `{name}` is thrown away. A string never changes (it is "
                "immutable): the method returns a new value, which you must assign to a variable."
            )
        elif name in {*own, "abs", "int", "str", "sorted", "ord", "len"}:
            text = (
                f"{start} the result that `{name}` returns is thrown away. The call changes no "
                "variable, so assign its result to one."
            )
        else:
            continue
        receiver = value
        while isinstance(receiver, ast.Call) and isinstance(receiver.func, ast.Attribute):
            receiver = receiver.func.value
        target = unparse(receiver) if isinstance(receiver, ast.Name | ast.Subscript) else names[0]
        repairs[statement] = ("result-thrown-away", text, f"{target} = {unparse(value)}")
    for statement, (mistake, text, repair) in repairs.items():
        yield Suspect(
            mistake,
            text,
            statement.lineno,
            {statement: repair},
            sure=called(statement.value) not in own,
        )


def answer_not_returned(code: Code) -> Iterator[Suspect]:
    """A value at the end of a function or of a branch, with no `return` before it."""
    for node in code.every(ast.Expr):
        is_last = code.around(node, ast.FunctionDef) and code.block(node)[-1] is node
        if is_last and called(node.value) not in ("print", "exit", "quit", *_IN_PLACE):
            text = (
                f"On line {node.lineno}, the answer is worked out, but it is not returned: "
                "`return` is missing."
            )
            yield Suspect(
                "missing-return",
                text,
                node.lineno,
                {node: f"return {unparse(node.value)}"},
                bold=True,
            )


def helper_without_return(code: Code) -> Iterator[Suspect]:
    """A function whose result is used, but which returns none."""
    for function in code.every(ast.FunctionDef):
        is_used = any(
            not isinstance(code.parents[call], ast.Expr) for call in code.calls(function.name)
        )
        if not is_used or any(isinstance(n, ast.Return) and n.value for n in ast.walk(function)):
            continue
        prints = [
            n for n in ast.walk(function) if isinstance(n, ast.Expr) and called(n.value) == "print"
        ]
        shown = {
            n: f"return {unparse(n.value.args[-1])}"
            for n in prints
            if isinstance(n.value, ast.Call) and n.value.args
        }
        if shown:
            text = (
                f"`{function.name}` prints its answer on line {prints[0].lineno} but does not "
                "return it, so the code that uses its result gets `None`. `print` only shows a "
                "value; `return` hands it back."
            )
            yield Suspect("print-instead-of-return", text, prints[0].lineno, shown)
        text = (
            f"`{function.name}` (line {function.lineno}) has no `return` with a value. It does "
            "not return its answer, so its result is `None`."
        )
        for name in dict.fromkeys([*names_in(function, ast.Store), *names_in(function)]):
            body = [*function.body, *ast.parse(f"return {name}").body]
            yield Suspect(
                "missing-return",
                text,
                function.lineno,
                {function: altered(function, body=body)},
                sure=not shown,
            )


def wrong_assignment(code: Code) -> Iterator[Suspect]:
    """`count =+ 1`, `items = items.append(x)`, or a parameter that is overwritten."""
    for node in code.every(ast.Assign):
        target, value, line = unparse(node.targets[0]), node.value, node.lineno
        if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.UAdd):
            text = (
                f"Line {line} has `=+` where it needs `+=`. As it stands it sets `{target}` to "
                "that value, and does not add to it."
            )
            yield Suspect(
                "plus-equals-backwards",
                text,
                line,
                {node: f"{target} += {unparse(value.operand)}"},
                sure=True,
            )
        if called(value) in _IN_PLACE:
            text = (
                f"On line {line}, `{called(value)}` changes the list itself and returns `None`, "
                f"so `{target}` becomes `None`. Call it without assigning."
            )
            yield Suspect("none-assigned", text, line, {node: unparse(value)}, sure=True)
        function = code.around(node, ast.FunctionDef)
        if (
            function
            and target in [p.arg for p in function.args.args]
            and target not in names_in(value)
        ):
            text = (
                f"Line {line} overwrites the parameter `{target}` with a fixed value, so the "
                "function ignores what it was given."
            )
            yield Suspect(
                "parameter-overwritten", text, line, {node: "pass"}, sure=node in function.body
            )


def set_twice(code: Code) -> Iterator[Suspect]:
    """A variable gets a second value before its first one was used."""
    for first in code.every(ast.Assign):
        name, block = unparse(first.targets[0]), code.block(first)
        for later in block[block.index(first) + 1 :] if names_in(first.value) else ():
            if (
                name in names_in(later)
                or not isinstance(later, ast.Assign)
                or not name.isidentifier()
            ):
                break
            if unparse(later.targets[0]) == name:
                text = (
                    f"Line {later.lineno} overwrites `{name}` before its value from line "
                    f"{first.lineno} is used, so that value is lost. Two values need two "
                    "variables, not the same name twice."
                )
                yield Suspect(
                    "variable-overwritten", text, later.lineno, {later: "pass"}, sure=True
                )


ALL = (
    not_called,
    result_thrown_away,
    answer_not_returned,
    helper_without_return,
    wrong_assignment,
    set_twice,
)

"""Loops that end too early, or forget their earlier rounds."""

import ast
from ast import unparse

from chesslessons.checking.causes import Cause, Suspects
from chesslessons.checking.diagnosis.nodes import Loop
from chesslessons.checking.source import Changes, Code, altered, called, names_in

RETURN_INSIDE_LOOP = Cause(
    "return-inside-loop",
    "The `return` on line {line} is inside the loop, so it ends the function too early, before the "
    "loop has seen every item. [is_true?One bad item is enough to say `False`, but `True` is "
    "certain only after the loop|Its indentation decides that].",
)
BREAK_TOO_EARLY = Cause(
    "break-too-early",
    "The `break` on line {line} ends the whole loop too early, so it stops at the first such item "
    "and never sees the rest. [answers?That answer can only be given after the loop has seen them "
    "all|`continue` would skip only one round].",
)
EXIT_INSIDE_LOOP = Cause(
    "exit-inside-loop",
    "On line {line}, `{name}` stops the whole program, not just this round of the loop. `continue` "
    "skips one round.",
)
PASS_FOR_CONTINUE = Cause(
    "pass-for-continue",
    "On line {line}, `pass` does nothing, so the lines after it still run. `continue` skips the "
    "rest of a round.",
)
BUILT_BACKWARDS = Cause(
    "built-backwards",
    "Line {line} puts each new piece in front of `{name}`, so the result comes out reversed "
    "(backwards). The order around `+` matters.",
)
RESET_IN_LOOP = Cause(
    "reset-in-loop",
    "Line {line} is inside the loop, so it resets `{name}` to `{value}` in [always?every round, "
    "and only the last round counts|some rounds, and what earlier rounds found is lost]. Set the "
    "starting value once, before the loop.",
)
STARTS_FROM_ORIGINAL = Cause(
    "starts-from-original",
    "Line {line} starts again from the original `{original}` in every round, and overwrites "
    "`{name}`, so only the last change is kept. Each round must go on from the result of the one "
    "before.",
)
OVERWRITES_TOTAL = Cause(
    "overwrites-total",
    "Line {line} overwrites `{name}` with `=` in each round, [adds?and does not add to it, ]so "
    "only the last value is kept[adds?. Adding is `+=`|, and an earlier match is lost].",
)


def ends_early(code: Code) -> Suspects:
    """`return`, `break` or `exit()` ends a loop that should go on."""
    loops: list[Loop] = code.every(ast.For, ast.While)
    for loop in loops:
        inside = [n for n in code.every(ast.stmt) if code.around(n, ast.For, ast.While) is loop]
        yield from _returns_early(code, loop, inside)
        for test in (node for node in loop.body if isinstance(node, ast.If)):
            if not test.orelse and unparse(test.body[-1]) == "return True":
                strict = _copy(loop, {test: f"if not ({unparse(test.test)}): return False"})
                repair: Changes = {loop: [strict, "return True"]}
                yield RETURN_INSIDE_LOOP.suspect(code, test.body[-1], repair, is_true=True)
            if len(test.orelse) > 1 and isinstance(test.orelse[-1], ast.Break):
                patient = _copy(loop, {test: altered(test, orelse=[])})
                repair = {loop: altered(patient, orelse=test.orelse[:-1])}
                yield BREAK_TOO_EARLY.suspect(code, test.orelse[-1], repair, answers=True)
        for node in inside:
            if isinstance(node, ast.Break):
                yield BREAK_TOO_EARLY.suspect(code, node, {node: "pass"})
                yield BREAK_TOO_EARLY.suspect(code, node, {node: "continue"})
            elif isinstance(node, ast.Expr) and (name := called(node.value)) in ("exit", "quit"):
                yield EXIT_INSIDE_LOOP.suspect(code, node, {node: "continue"}, name=name)
            elif isinstance(node, ast.Pass):
                yield PASS_FOR_CONTINUE.suspect(code, node, {node: "continue"})


def forgets_earlier_rounds(code: Code) -> Suspects:
    """A total that is reset or overwritten in each round."""
    for node in code.every(ast.Assign):
        loop = code.around(node, ast.For, ast.While)
        if not loop or isinstance(node.targets[0], ast.Tuple | ast.List):
            continue
        name, value = unparse(node.targets[0]), node.value
        if name in names_in(value):
            if isinstance(value, ast.BinOp) and unparse(value.right) == name:
                repair: Changes = {value: altered(value, left=value.right, right=value.left)}
                yield BUILT_BACKWARDS.suspect(code, node, repair, name=name)
            continue
        always = code.parents[node] is loop
        for level in [] if names_in(value) else _loops_around(code, node) if always else [loop]:
            repair = {level: [node, _copy(level, {node: []})]}
            yield RESET_IN_LOOP.suspect(code, node, repair, name=name, value=value, always=always)
        match value:
            case ast.Call(func=ast.Attribute(value=ast.Name() as original)):
                repair = {loop: [f"{name} = {original.id}", _copy(loop, {original: name})]}
                yield STARTS_FROM_ORIGINAL.suspect(code, node, repair, name=name, original=original)
        repair = {node: f"{name} += {unparse(value)}"}
        yield OVERWRITES_TOTAL.suspect(code, node, repair, name=name, adds=True)
        keeping = _copy(loop, {value: f"{name} or ({unparse(value)})"})
        yield OVERWRITES_TOTAL.suspect(code, node, {loop: [f"{name} = False", keeping]}, name=name)


def _returns_early(code: Code, loop: Loop, inside: list[ast.stmt]) -> Suspects:
    returns = [node for node in inside if isinstance(node, ast.Return)]
    for node in returns[::-1]:
        always = node in loop.body and not any(isinstance(n, ast.Continue) for n in inside)
        for level in _loops_around(code, node):
            for gone in ([node], returns)[: len(returns)]:
                repair: Changes = {level: [_copy(level, dict.fromkeys(gone, ())), node]}
                yield RETURN_INSIDE_LOOP.suspect(code, node, repair, sure=always)
        yield RETURN_INSIDE_LOOP.suspect(code, node, {node: "continue"})
        if isinstance(node.value, ast.BinOp) and isinstance(total := node.value.left, ast.Name):
            kept = _copy(loop, {node: f"{total.id} = {unparse(node.value)}"})
            yield RETURN_INSIDE_LOOP.suspect(code, node, {loop: [kept, f"return {total.id}"]})


def _loops_around(code: Code, node: ast.stmt) -> list[Loop]:
    return [outer for outer in code.above(node) if isinstance(outer, Loop)]


def _copy(loop: ast.stmt, changes: Changes) -> ast.stmt:
    return Code("", ast.Module([loop], [])).changed(changes).body[0]

"""Slips in calculations."""

import ast
import re
from ast import unparse

from chesslessons.checking.causes import Cause, Suspects
from chesslessons.checking.diagnosis.nodes import does
from chesslessons.checking.diagnosis.shared import MISSING_BRACKETS, SWAPPED_OPERANDS
from chesslessons.checking.source import Changes, Code, altered, called, names_in

CARET_FOR_POWER = Cause(
    "caret-for-power",
    "On line {line}, `^` is not a power in Python: it is quite another calculation (xor, on the "
    "bits of a number). A power is written `**`.",
)
MISPLACED_ABS = Cause(
    "misplaced-abs",
    "On line {line}, `abs` is taken [is_late?after the comparison|before the subtraction], so the "
    "difference can still be negative. Its brackets must go around the whole difference, and "
    "nothing more.",
)
MISSING_ABS = Cause(
    "missing-abs",
    "On line {line}, the difference is negative in one direction, but the code treats it as a "
    "distance. A distance has no minus sign: it is the absolute value, `abs`.",
)
DOUBLED_NOT_SQUARED = Cause(
    "doubled-not-squared",
    "On line {line}, `* 2` doubles a number, and does not square it. A power is written `**`.",
)
FLOAT_EQUALITY = Cause(
    "float-equality",
    "On line {line}, `==` is used on a decimal number (a float). Those are rounded, so they are "
    "seldom exactly equal. Compare whole numbers.",
)


def caret(code: Code) -> Suspects:
    """`^` for a power."""
    for statement in code.every(ast.Assign, ast.If, ast.Return):
        part = statement.test if isinstance(statement, ast.If) else statement
        if re.search(r" \^ \(?\d", unparse(part)):
            repair = {part: unparse(part).replace(" ^ ", " ** ")}
            yield CARET_FOR_POWER.suspect(code, statement, repair, sure=True)


def distance(code: Code) -> Suspects:
    """A difference with no `abs`, or with `abs` in the wrong place."""
    differences = [n for n in code.every(ast.BinOp) if does(n, ast.Sub) and names_in(n.right)]
    bare = [node for node in differences if "abs" not in map(called, code.above(node))]
    for node in bare:
        repair = {node: altered(node, left=node.right, right=node.left)}
        yield SWAPPED_OPERANDS.suspect(code, node, repair, bold=True, sign="-")
    if apart := [node for node in bare if "abs" in (called(node.left), called(node.right))]:
        yield MISPLACED_ABS.suspect(code, apart[0], _in_abs(*apart))
    if early := [n.left for n in code.every(ast.Compare) if called(code.parents[n]) == "abs"]:
        yield MISPLACED_ABS.suspect(code, early[0], _in_abs(*early), sure=True, is_late=True)
    # Code that lists negative numbers deals with signs on purpose, and abs would only mask a gap.
    holders = [code.parents[node] for node in code.every(ast.UnaryOp) if does(node, ast.USub)]
    if any(isinstance(holder, ast.List | ast.Tuple | ast.Set | ast.Compare) for holder in holders):
        return
    bare = [node for node in bare if unparse(node.right) != "ord('a')"]
    for node in bare:
        yield MISSING_ABS.suspect(code, node, _in_abs(node))
    if len(bare) > 1:
        yield MISSING_ABS.suspect(code, bare[0], _in_abs(*bare))


def precedence(code: Code) -> Suspects:
    """`a - b + c` for `a - (b + c)`, or `a + b % 2` for `(a + b) % 2`."""
    for node in (node for node in code.every(ast.BinOp) if does(node, ast.Add, ast.Sub)):
        left, right = node.left, node.right
        if isinstance(left, ast.BinOp) and does(left, ast.Sub):
            repair = {node: altered(left, right=altered(node, left=left.right))}
            yield MISSING_BRACKETS.suspect(code, node, repair, bold=True, minus=True)
        if isinstance(right, ast.BinOp) and does(right, ast.Mod, ast.FloorDiv, ast.Mult, ast.Div):
            repair = {node: altered(right, left=altered(node, right=right.left))}
            yield MISSING_BRACKETS.suspect(code, node, repair, times=True)


def squares_and_roots(code: Code) -> Suspects:
    """`x * 2` for a square, or `==` with a rounded decimal number."""
    doubles = [n for n in code.every(ast.BinOp) if does(n, ast.Mult) and unparse(n.right) == "2"]
    if doubles:
        repair: Changes = {node: altered(node, op=ast.Pow()) for node in doubles}
        yield DOUBLED_NOT_SQUARED.suspect(code, doubles[0], repair, bold=True)
    has_root = code.calls("sqrt") or any(node.value == 0.5 for node in code.every(ast.Constant))
    for test in code.every(ast.Compare):
        left, right = unparse(test.left), unparse(test.comparators[0])
        if does(test, ast.Eq) and (has_root or re.fullmatch(r"\d+\.\d+", right)):
            repair = {test: f"abs(({left}) - ({right})) < 0.05"}
            yield FLOAT_EQUALITY.suspect(code, test, repair, bold=True)


def _in_abs(*nodes: ast.expr) -> Changes:
    return {node: f"abs({unparse(node)})" for node in nodes}

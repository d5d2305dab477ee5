"""A calculation with a wrong sign, or with its brackets in the wrong place."""

import ast
import re
from ast import unparse

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import does, enclosed, inside, is_written
from lessontutor.source.code import Changes, Code, altered, called, names_in

CARET_FOR_POWER = Cause(
    "caret-for-power",
    "On line {line}, `^` is not a power in Python: it is quite another calculation (xor, on the "
    "bits of a number). A power is written `**`.",
    Trait.SURE,
)


def caret_for_power(code: Code) -> Suspects:
    """`^` binds otherwise than `**`, so the whole must be read anew."""
    for line in code.every(ast.Assign, ast.If, ast.Return):
        whole = line.test if isinstance(line, ast.If) else line
        if re.search(r" \^ \(?\d", unparse(whole)):
            yield CARET_FOR_POWER.at(code, line, {whole: unparse(whole).replace(" ^ ", " ** ")})


MISPLACED_ABS = Cause(
    "misplaced-abs",
    "On line {line}, `abs` is taken {when}, so the difference can still be negative. Its brackets "
    "must go around just the whole difference.",
)


def misplaced_abs(code: Code) -> Suspects:
    """`abs(a - b == 1)`, `abs(a) - abs(b)` or `abs(a) - b`."""
    for node in code.every(ast.expr):
        match node:
            case ast.Call(ast.Name("abs"), [ast.Compare(left, [ast.Eq()], [right])]):
                repair: Changes = {node: f"abs({unparse(left)}) == {enclosed(right)}"}
                yield MISPLACED_ABS.at(code, node, repair, when="after the comparison")
            case ast.BinOp(ast.Call(ast.Name("abs"), [left]), ast.Sub(), right):
                if isinstance(right, ast.Call) and called(right) == "abs" and right.args:
                    right = right.args[0]
                repair = {node: f"abs({enclosed(left)} - {enclosed(right)})"}
                yield MISPLACED_ABS.at(code, node, repair, when="before the subtraction")


MISPLACED_BRACKET = Cause(
    "misplaced-bracket",
    "On line {line}, the closing bracket of `len` comes too late: `{part}` must stand outside it.",
)


def misplaced_bracket(code: Code) -> Suspects:
    """`len(items - 1)`."""
    for call in code.calls("len"):
        match call.args:
            case [ast.BinOp(items, ast.Add() | ast.Sub(), part) as whole]:
                repair = {call: inside(whole, {items: f"len({unparse(items)})"})}
                yield MISPLACED_BRACKET.at(code, call, repair, part=part)


BRACKETS_ARE_MISSING = "On line {line}, brackets (parentheses) are missing. "
TIMES_COMES_FIRST = Cause(
    "missing-brackets",
    BRACKETS_ARE_MISSING + "Python does `*`, `/`, `//` and `%` before `+` and `-`.",
    Trait.BOLD,
)
MINUS_TAKES_ONE = Cause(
    "missing-brackets",
    BRACKETS_ARE_MISSING
    + "A minus sign takes away only the next value, and not all that follows it.",
    Trait.BOLD,
)


def missing_brackets(code: Code) -> Suspects:
    """`a + b * c` for `(a + b) * c`, or `a - b + c` for `a - (b + c)`."""
    sums = [node for node in code.every(ast.BinOp) if does(node, ast.Add, ast.Sub)]
    for node in sums:
        if isinstance(node.right, ast.BinOp) and does(node.right, *_BIND_TIGHTLY):
            grouped = altered(node.right, left=altered(node, right=node.right.left))
            yield TIMES_COMES_FIRST.at(code, node, {node: grouped})
    for node in sums:
        if isinstance(node.left, ast.BinOp) and does(node.left, ast.Sub):
            grouped = altered(node.left, right=altered(node, left=node.left.right))
            yield MINUS_TAKES_ONE.at(code, node, {node: grouped})


_BIND_TIGHTLY = (ast.Mult, ast.Div, ast.FloorDiv, ast.Mod)

DOUBLED = Cause(
    "doubled-not-squared",
    "On line {line}, `* 2` doubles a number, and does not square it. A power is written `**`.",
    Trait.BOLD,
)


def doubled(code: Code) -> Suspects:
    for node in code.every(ast.BinOp):
        if does(node, ast.Mult) and is_written(node.right, "2"):
            yield DOUBLED.at(code, node, {node: f"{enclosed(node.left)} ** 2"})


SWAPPED_DIFFERENCE = Cause(
    "swapped-operands",
    "On line {line}, the two sides of `-` are swapped: their order matters.",
    Trait.BOLD,
)
MISSING_ABS = Cause(
    "missing-abs",
    "On line {line}, the difference is negative in one direction, but the code treats it as a "
    "distance. A distance has no minus sign: it is the absolute value, `abs`.",
)


def negative_difference(code: Code) -> Suspects:
    differences = [
        node
        for node in code.every(ast.BinOp)
        if does(node, ast.Sub)
        and names_in(node.right)
        and "abs" not in map(called, code.above(node))
    ]
    for node in differences:
        yield SWAPPED_DIFFERENCE.at(code, node, {node.left: node.right, node.right: node.left})
    if _minds_signs(code):
        return
    for node in differences:
        if not is_written(node.right, "ord('a')"):
            yield MISSING_ABS.at(code, node, {node: f"abs({unparse(node)})"})


def _minds_signs(code: Code) -> bool:
    """Code that lists negative numbers deals with signs on purpose. `abs` would only mask a gap."""
    holders = [code.parents[node] for node in code.every(ast.UnaryOp) if does(node, ast.USub)]
    return any(isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Compare) for node in holders)


SLIPS = (
    caret_for_power,
    misplaced_abs,
    misplaced_bracket,
    missing_brackets,
    doubled,
    negative_difference,
)

"""An assignment that loses a value, or is written wrongly."""

import ast
from ast import unparse

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import after, first, parameters
from lessontutor.source.code import Changes, Code, names_in

PARAMETER_OVERWRITTEN = Cause(
    "parameter-overwritten",
    "Line {line} overwrites the parameter `{name}`, so what was given is ignored.",
)


def parameter_overwritten(code: Code) -> Suspects:
    for line in code.every(ast.Assign):
        name, own = unparse(line.targets[0]), code.around(line, ast.FunctionDef)
        if own and name in parameters(own) and name not in names_in(line.value):
            found = PARAMETER_OVERWRITTEN.at(code, line, {line: "pass"}, name=name)
            yield found.surely(line in own.body)


HALF_A_SWAP = Cause(
    "half-a-swap",
    "Line {first_line} overwrites `{name}`, so line {line} only copies the new value back, and the "
    "old one is lost. A swap must keep the old value somewhere first.",
    Trait.SURE,
)


def half_a_swap(code: Code) -> Suspects:
    """`a = b`, and then `b = a`."""
    for line in code.every(ast.Assign):
        one, other, back = unparse(line.targets[0]), unparse(line.value), first(after(code, line))
        if back and unparse(back) == f"{other} = {one}":
            repair = {line: f"{one}, {other} = {other}, {one}", back: ()}
            yield HALF_A_SWAP.at(code, back, repair, name=one, first_line=line)


OVERWRITTEN_UNUSED = Cause(
    "variable-overwritten",
    "Line {line} overwrites `{name}` before its value from line {first_line} is used, so that "
    "value is lost. Two values need two variables.",
    Trait.SURE,
)


def overwritten_unused(code: Code) -> Suspects:
    for line in code.every(ast.Assign):
        name = unparse(line.targets[0])
        if not name.isidentifier() or not names_in(line):
            continue  # A plain starting value is often there only to be overwritten.
        for later in after(code, line):
            if name in names_in(later) or not isinstance(later, ast.Assign):
                break
            if unparse(later.targets[0]) == name:
                repair = {later: "pass"}
                yield OVERWRITTEN_UNUSED.at(code, later, repair, name=name, first_line=line)


PLUS_EQUALS_BACKWARDS = Cause(
    "plus-equals-backwards",
    "Line {line} has `=+` where it needs `+=`. So it sets `{name}`, and does not add to it.",
    Trait.SURE,
)
ONLY_COMPARES = Cause(
    "comparison-for-assignment",
    "On line {line}, `==` only compares. To assign a value to `{name}`, use a single `=`.",
    Trait.SURE,
)


def wrong_sign(code: Code) -> Suspects:
    """`total =+ 1`, or `total == 0` as a whole line."""
    for line in code.every(ast.stmt):
        match line:
            case ast.Assign([name], ast.UnaryOp(ast.UAdd(), value)):
                repair: Changes = {line: f"{unparse(name)} += {unparse(value)}"}
                yield PLUS_EQUALS_BACKWARDS.at(code, line, repair, name=name)
            case ast.Expr(ast.Compare(name, [ast.Eq()], [value])):
                repair = {line: f"{unparse(name)} = {unparse(value)}"}
                yield ONLY_COMPARES.at(code, line, repair, name=name)


MINUS_EQUALS_BACKWARDS = Cause(
    "minus-equals-backwards",
    "Line {line} has `=-` where it needs `-=`. So it sets `{name}`, and does not subtract from it.",
)


def minus_equals_backwards(code: Code) -> Suspects:
    """`total =- n`. Unlike `=+` it is not sure, as `step=-1` is often meant."""
    for line in code.every(ast.Assign):
        # Only the text tells `=- n` from `= -n`. A node's column counts bytes.
        text, start = code.line(line.value.lineno).encode(), line.value.col_offset
        if len(line.targets) == 1 and text[: start + 1].endswith(b"=-"):
            name, amount = unparse(line.targets[0]), unparse(line.value).removeprefix("-")
            yield MINUS_EQUALS_BACKWARDS.at(code, line, {line: f"{name} -= {amount}"}, name=name)


ASSIGNED_BACKWARDS = Cause(
    "assigned-backwards",
    "On line {line}, the sides of `=` are swapped. Only the left changes, so `{right}` stays as it "
    "was.",
    Trait.BOLD,
)


def assigned_backwards(code: Code) -> Suspects:
    for line in code.every(ast.Assign):
        is_attribute = unparse(line.value).startswith("self.")
        if is_attribute or isinstance(line.value, ast.Name | ast.Subscript | ast.Tuple):
            repair = {line: f"{unparse(line.value)} = {unparse(line.targets[0])}"}
            yield ASSIGNED_BACKWARDS.at(code, line, repair, right=line.value)


SLIPS = (
    parameter_overwritten,
    half_a_swap,
    overwritten_unused,
    wrong_sign,
    minus_equals_backwards,
    assigned_backwards,
)

"""Edits to a number or a calculation."""

import ast

from lessontutor.diagnosis.causes import Cause, Suspect, Suspects, Trait
from lessontutor.diagnosis.edits.places import alone_and_together, read_parts
from lessontutor.diagnosis.nodes import does, enclosed, home_of, is_written, variables
from lessontutor.source.code import Code, altered, called

_USUAL: dict[type[ast.operator], str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_USUAL |= {ast.FloorDiv: "//", ast.Mod: "%"}
_SIGNS = _USUAL | {ast.Div: "/", ast.Pow: "**"}

ONE_TOO_HIGH = Cause("needless-one", "On line {line}, the `+ 1` makes `{part}` one too high.")
ONE_TOO_LOW = Cause("needless-one", "On line {line}, the `- 1` makes `{part}` one too low.")


def needless_one(code: Code) -> Suspects:
    for node in code.every(ast.BinOp):
        if does(node, ast.Add, ast.Sub) and is_written(node.right, "1"):
            cause = ONE_TOO_HIGH if does(node, ast.Add) else ONE_TOO_LOW
            yield cause.at(code, node, {node: node.left}, part=node)
        if does(node, ast.Add) and is_written(node.left, "1"):
            yield ONE_TOO_HIGH.at(code, node, {node: node.right}, part=node)


WRONG_OPERATOR = Cause(
    "wrong-operator",
    "Look at the `{sign}` on line {line}: it is not the right operator there.",
    Trait.BOLD,
)
SWAPPED_OPERANDS = Cause(
    "swapped-operands",
    "On line {line}, the two sides of `{sign}` are swapped: their order matters.",
)


def other_operator(code: Code) -> Suspects:
    parts: list[ast.BinOp | ast.AugAssign] = code.every(ast.BinOp, ast.AugAssign)
    for part in parts:
        sign = _SIGNS.get(type(part.op))
        if not sign:
            continue
        for other in _USUAL:
            if not does(part, other):
                yield WRONG_OPERATOR.at(code, part, {part: altered(part, op=other())}, sign=sign)
        # A swapped difference is a well-known slip, and a swapped product is the same.
        if isinstance(part, ast.BinOp) and not does(part, ast.Mult, ast.Sub):
            repair = {part: altered(part, left=part.right, right=part.left)}
            yield SWAPPED_OPERANDS.at(code, part, repair, sign=sign)


WRONG_NUMBER = Cause(
    "wrong-number",
    "Look at the number `{number}` on line {line}: it is not the right one.",
    Trait.BOLD,
)
WRONG_INDEX = Cause(
    "wrong-index",
    "The index `[{number}]` on line {line} picks the wrong item. Python counts from 0.",
)
WRONG_SLICE = Cause(
    "wrong-slice", "The slice on line {line} is wrong. It counts from 0, and leaves out its end."
)
WRONG_START = Cause(
    "wrong-starting-value", "On line {line}, `{name}` starts at {number}, a wrong starting value."
)


def other_number(code: Code) -> Suspects:
    for node in code.every(ast.Constant):
        if type(node.value) is not int:
            continue
        is_negative = does(code.parents[node], ast.USub)
        written = code.parents[node] if is_negative else node
        old = -node.value if is_negative else node.value
        for new in dict.fromkeys((old - 1, old + 1, 0, 1, 2, old - 2, old + 2, -old)):
            if new != old:
                yield _wrong_number(code, written, old, new)


def _wrong_number(code: Code, written: ast.AST, old: int, new: int) -> Suspect:
    repair = {written: str(new)}
    match code.parents[written]:
        case ast.Subscript():
            return WRONG_INDEX.at(code, written, repair, number=old)
        case ast.Slice():
            return WRONG_SLICE.at(code, written, repair)
        case ast.Assign([ast.Name(name), *_]):
            return WRONG_START.at(code, written, repair, name=name, number=old)
    return WRONG_NUMBER.at(code, written, repair, number=old)


OFF_BY_ONE = Cause("off-by-one", "On line {line}, `{part}` is one too {how}.", Trait.BOLD)


def off_by_one(code: Code) -> Suspects:
    for part in read_parts(code):
        if _may_be_a_number(code, part):
            for sign, how in (("+", "low"), ("-", "high")):
                for places in alone_and_together(code, part):
                    repair = dict.fromkeys(places, f"{ast.unparse(part)} {sign} 1")
                    yield OFF_BY_ONE.at(code, part, repair, part=part, how=how)


def _may_be_a_number(code: Code, part: ast.expr) -> bool:
    parent = code.parents[part]
    if isinstance(parent, ast.Subscript):
        return parent.slice is part
    holds_numbers = isinstance(
        parent, ast.Slice | ast.Return | ast.Compare | ast.IfExp | ast.Assign
    )
    return holds_numbers or called(parent) in ("range", "print", "insert", "pop")


FIXED_NUMBER = Cause(
    "fixed-number",
    "On line {line}, the number `{number}` is fixed, but the right value varies.",
    Trait.BOLD,
)


def fixed_number(code: Code) -> Suspects:
    for number in code.every(ast.Constant):
        if type(number.value) is int and isinstance(code.parents[number], ast.BinOp | ast.Call):
            for name in variables(home_of(code, number)):
                yield FIXED_NUMBER.at(code, number, {number: name}, number=number)


_ROUNDS = "On line {line}, `{part}` does not round as it must. "
MUST_ROUND_UP = Cause(
    "wrong-rounding", _ROUNDS + "It must round up, but only if there is a remainder."
)
HALF_TO_EVEN = Cause(
    "wrong-rounding", _ROUNDS + "At a half, `round` picks the even number: `round(2.5)` is 2."
)
STAYS_A_FLOAT = Cause(
    "wrong-rounding",
    "On line {line}, `round` has a second argument, so it gives a float. With only one, it gives a "
    "whole number.",
)


def wrong_rounding(code: Code) -> Suspects:
    for node in code.every(ast.expr):
        match node:
            case (
                ast.BinOp(whole, ast.FloorDiv(), size)
                | ast.BinOp(ast.BinOp(whole, ast.FloorDiv(), size), ast.Add(), ast.Constant(1))
                | ast.BinOp(ast.Constant(1), ast.Add(), ast.BinOp(whole, ast.FloorDiv(), size))
            ):
                upwards = f"-(-{enclosed(whole)} // {enclosed(size)})"
                yield MUST_ROUND_UP.at(code, node, {node: upwards}, part=node)
            case ast.Call(ast.Name("round"), [number] | [number, ast.Constant(0)]):
                if len(node.args) > 1:
                    yield STAYS_A_FLOAT.at(code, node, {node: f"round({ast.unparse(number)})"})
                yield HALF_TO_EVEN.at(
                    code, node, {node: f"int({enclosed(number)} + 0.5)"}, part=node
                )


NEEDLESS_TERM = Cause(
    "needless-term", "On line {line}, `{term}` does not belong in `{whole}`.", Trait.BOLD
)


def needless_term(code: Code) -> Suspects:
    for node in code.every(ast.BinOp):
        if does(node, ast.Add, ast.Sub):
            yield NEEDLESS_TERM.at(code, node, {node: node.left}, term=node.right, whole=node)
            yield NEEDLESS_TERM.at(code, node, {node: node.right}, term=node.left, whole=node)

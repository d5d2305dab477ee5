"""Conditions that are joined by the wrong word, or grouped wrongly."""

import ast
from collections.abc import Iterator

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import does, enclosed, word_of
from lessontutor.diagnosis.slips.calculations import BRACKETS_ARE_MISSING
from lessontutor.source.code import Code, altered

AND_COMES_FIRST = Cause(
    "missing-brackets",
    BRACKETS_ARE_MISSING + "Python does `and` before `or`, so the conditions are not grouped as "
    "you mean.",
    Trait.BOLD,
)


def and_comes_first(code: Code) -> Suspects:
    """`a or b and c` where `(a or b) and c` is meant."""
    for joint in code.every(ast.BoolOp):
        if does(joint, ast.Or) and any(isinstance(value, ast.BoolOp) for value in joint.values):
            groups = " or ".join(map(ast.unparse, joint.values)).split(" and ")
            repair = {joint: " and ".join(f"({group})" for group in groups)}
            yield AND_COMES_FIRST.at(code, joint, repair)


AND_FOR_OR = Cause(
    "and-or-confused",
    "On line {line}, `and` demands that both conditions are true at the same time. Here one is "
    "enough, which is what `or` means.",
    Trait.GUARD | Trait.BOLD,
)
OR_FOR_AND = Cause(
    "and-or-confused",
    "On line {line}, `or` is true as soon as either condition is, so it lets too much through. "
    "Here both must hold, which is what `and` means.",
    Trait.GUARD | Trait.BOLD,
)


def wrong_word(code: Code) -> Suspects:
    for joint in code.every(ast.BoolOp):
        cause = AND_FOR_OR if does(joint, ast.And) else OR_FOR_AND
        for way in dict.fromkeys(_with_the_other_word(joint)):
            yield cause.at(code, joint, {joint: way})
        if inner := [value for value in joint.values if isinstance(value, ast.BoolOp)]:
            turned: dict[ast.expr, ast.expr] = {each: _turned(each) for each in inner}
            values = [turned.get(value, value) for value in joint.values]
            yield cause.at(code, joint, {joint: altered(_turned(joint), values=values)})
            has_and = any(does(each, ast.And) for each in inner)
            yield (AND_FOR_OR if has_and else OR_FOR_AND).at(code, joint, turned)


def _with_the_other_word(joint: ast.BoolOp) -> Iterator[str]:
    """Put the other word between all the conditions, and then between each two."""
    word, other = f" {word_of(joint)} ", f" {word_of(_turned(joint))} "
    parts = [enclosed(value) for value in joint.values]
    yield other.join(parts)
    for at in range(1, len(parts)):
        yield word.join(parts[:at]) + other + word.join(parts[at:])
    if len(parts) == 4:
        yield "{} and {} or {} and {}".format(*parts)


def _turned(joint: ast.BoolOp) -> ast.BoolOp:
    return altered(joint, op=ast.Or() if does(joint, ast.And) else ast.And())


SLIPS = (and_comes_first, wrong_word)

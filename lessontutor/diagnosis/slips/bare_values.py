"""`x == 1 or 2`, `x == (1 or 2)` and `x and y == 1`: a value that is not compared with anything."""

import ast
from ast import unparse
from itertools import pairwise
from typing import NamedTuple

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import does, inside, word_of
from lessontutor.source.code import Code, altered

BARE_VALUE = Cause(
    "bare-value-in-condition",
    "On line {line}, `{bare}` next to `{word}` is not compared {how}. Each side of `{word}` needs "
    "its own complete comparison.",
    Trait.GUARD,
)


class Bare(NamedTuple):
    joint: ast.BoolOp
    value: ast.expr
    """The value in `joint` that has no comparison."""
    whole: ast.expr
    """The condition around it."""
    meanings: list[str]
    """Three ways to spell that condition out."""


def bare_value(code: Code) -> Suspects:
    """Who writes one such condition writes them all so. They are repaired together."""
    found = [
        bare
        for joint in code.every(ast.BoolOp)
        if (bare := _in_brackets(code, joint) or _beside_a_comparison(code, joint))
    ]
    if not found:
        return
    bare = found[0]
    word = "or" if " or " in unparse(bare.whole) else "and"
    for way in range(len(bare.meanings)):
        repair = {each.whole: each.meanings[way] for each in found}
        told = BARE_VALUE.at(code, bare.joint, repair, bare=bare.value, word=word, how=_how(bare))
        yield told.surely(_is_never_right(code, bare))


def _how(bare: Bare) -> str:
    if isinstance(bare.whole, ast.Compare):
        return "with anything: the brackets pick just one of the values first"
    if isinstance(bare.value, ast.Name):
        return "with anything. On its own it counts as true, unless it is 0 or empty"
    is_false = unparse(bare.value) in ("0", "0.0", "''", "[]", "()", "None")
    return f"with anything. On its own it always counts as {'false' if is_false else 'true'}"


def _is_never_right(code: Code, bare: Bare) -> bool:
    """A lone name is a fine condition if it holds a truth value, but seldom if a difference."""
    if not isinstance(bare.value, ast.Name):
        return True
    lines = code.every(ast.Assign)
    differences = [unparse(line.targets[0]) for line in lines if " - " in unparse(line.value)]
    leans_on_the_next = any(
        one is bare.value and isinstance(following, ast.Compare)
        for one, following in pairwise(bare.joint.values)
    )
    return leans_on_the_next and bare.value.id in differences


def _in_brackets(code: Code, joint: ast.BoolOp) -> Bare | None:
    """`x == (1 or 2)`."""
    test = code.parents[joint]
    if not isinstance(test, ast.Compare) or len(test.ops) != 1:
        return None
    each = [unparse(inside(test, {joint: value})) for value in joint.values]
    meanings = [f" {word} ".join(each) for word in (word_of(joint), "or", "and")]
    return Bare(joint, joint.values[-1], test, meanings)


def _beside_a_comparison(code: Code, joint: ast.BoolOp) -> Bare | None:
    """`x == 1 or 2` and `x and y == 1`."""
    parent = code.parents[joint]
    for value in filter(_is_bare, joint.values):
        # In `a == 1 or -1 and b == 2` the comparison that it leans on is in the outer part.
        whole = parent if isinstance(parent, ast.BoolOp) and value is joint.values[0] else joint
        parts = _flattened(whole)
        if any(isinstance(part, ast.Compare) for part in parts):
            groups, word = _spelt_out(parts), word_of(whole)
            ways = ((word, word), ("or", "and"), ("and", word))
            return Bare(joint, value, whole, [_joined(groups, *way) for way in ways])
    return None


def _flattened(whole: ast.BoolOp) -> list[ast.expr]:
    parts = []
    for value in whole.values:
        parts += value.values if isinstance(value, ast.BoolOp) else [value]
    return parts


def _spelt_out(parts: list[ast.expr]) -> list[list[str]]:
    """Give each bare value the comparison before it or, if there is none, the one after it."""
    groups: list[list[str]] = []
    waiting: list[ast.expr] = []
    model = None
    for part in parts:
        if _is_bare(part) and model:
            groups[-1].append(unparse(altered(model, comparators=[part])))
        elif _is_bare(part):
            waiting.append(part)
        else:
            model = part if isinstance(part, ast.Compare) else None
            earlier = [unparse(altered(model, left=each)) for each in waiting] if model else []
            groups.append([*earlier, unparse(part)])
            waiting = []
    return groups


def _joined(groups: list[list[str]], inner: str, outer: str) -> str:
    return f" {outer} ".join("(" + f" {inner} ".join(group) + ")" for group in groups)


def _is_bare(value: ast.expr) -> bool:
    if isinstance(value, ast.UnaryOp) and does(value, ast.USub):
        value = value.operand
    is_constant = isinstance(value, ast.Constant) and not isinstance(value.value, bool)
    return is_constant or isinstance(value, ast.Name | ast.Tuple | ast.List)


SLIPS = (bare_value,)

"""A comparison whose two sides, as they were seen in a run, are of types that are never equal."""

import ast
import builtins
from ast import unparse
from types import BuiltinFunctionType
from typing import Any, NamedTuple

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import does, enclosed, stores
from lessontutor.diagnosis.slips.results import NOT_CALLED
from lessontutor.diagnosis.watching import Watch
from lessontutor.source.code import Changes, Code
from lessontutor.values import Opaque


class Side(NamedTuple):
    node: ast.expr
    value: Any
    """On the right of an `in`, the first item stands for all."""


def never_equal(code: Code, watch: Watch) -> Suspects:
    for test in code.every(ast.Compare):
        if sides := _sides(test, watch):
            for side, other in (sides, reversed(sides)):
                yield from _function_compared(code, test, side, other)
                yield from _other_type(code, test, side, other)
                yield from _whole_against_part(code, test, side, other)


def _sides(test: ast.Compare, watch: Watch) -> tuple[Side, Side] | None:
    if len(test.ops) != 1:
        return None
    left, right = (Side(node, watch.first_value(node)) for node in (test.left, *test.comparators))
    if _is_a_search(test) and isinstance(right.value, list | tuple | set | range) and right.value:
        return left, Side(right.node, next(iter(right.value)))
    if does(test, ast.Eq, ast.NotEq) and watch.of(test):
        return left, right
    return None


def _is_a_search(test: ast.Compare) -> bool:
    return does(test, ast.In, ast.NotIn)


NOT_A_VARIABLE = "`{name}` is used as a variable, but it is Python's built-in function `{name}`. "
USE_OR_CALL = (
    "Make a variable of your own, with another name. Or call the function, with round brackets "
    "(parentheses): `{name}(...)`."
)
BUILTIN_COMPARED = Cause(
    "builtin-as-variable", "On line {line}, " + NOT_A_VARIABLE + USE_OR_CALL, Trait.SURE
)


def _function_compared(code: Code, test: ast.Compare, side: Side, other: Side) -> Suspects:
    """We cannot know its arguments, so there is no repair. To have seen it is enough."""
    name = unparse(side.node)
    is_a_type = name in ("int", "str", "float") or name.startswith("type(")
    if not _is_function(side.value) or _is_function(other.value) or is_a_type:
        return
    if isinstance(side.node, ast.Name) and (source := _set_from_a_name(code, side.node)):
        yield NOT_CALLED.at(code, source, name=source, arguments="...")
    elif name != "input" and isinstance(getattr(builtins, name, None), BuiltinFunctionType):
        yield BUILTIN_COMPARED.at(code, test, name=name)
    else:
        yield NOT_CALLED.at(code, test, name=name, arguments="...")


def _set_from_a_name(code: Code, use: ast.Name) -> ast.Name | None:
    """For `across`, find `columns_apart` in `across = columns_apart`: its brackets are missing."""
    for store in stores(code, use.id):
        line = code.parents[store]
        if isinstance(line, ast.Assign) and isinstance(line.value, ast.Name):
            return line.value
    return None


def _is_function(value: Any) -> bool:
    return isinstance(value, Opaque) and value.kind == "function"


WITH_OWN_TEST = Cause(
    "compared-with-own-test",
    "On line {line}, the text in `{name}` is compared with the `True` or `False` that `{call}` "
    "gives, and text never equals those. The call alone is the condition.",
    Trait.SURE,
)
TEXT_AGAINST_NUMBER = Cause(
    "text-against-number",
    "On line {line}, text (a string) is compared with a number. They are never equal: a character "
    "is text even if it is a digit, and `'1'` in quotes is not `1`.",
)
TUPLE_AGAINST_LIST = Cause(
    "tuple-against-list",
    "On line {line}, a tuple is compared with a list. They are never equal.",
    Trait.GUARD,
)
ITEMS_AGAINST_NUMBER = Cause(
    "items-against-number",
    "On line {line}, `{name}` is a collection. `len(...)` counts its items.",
    Trait.SURE,
)


def _other_type(code: Code, test: ast.Compare, side: Side, other: Side) -> Suspects:
    own, facing = type(side.value), type(other.value)
    if (own, facing) == (str, bool) and isinstance(other.node, ast.Call):
        opposite = {test: f"not {enclosed(test)}"}
        yield WITH_OWN_TEST.at(code, test, opposite, name=side.node, call=other.node)
    if (own, facing) == (int, str):
        repair = {**_converted(test, side, "str"), **_all_as_text(code, test.lineno)}
        yield TEXT_AGAINST_NUMBER.at(code, test, repair)
    if {own, facing} == {list, tuple}:
        yield TUPLE_AGAINST_LIST.at(code, test, _converted(test, side, facing.__name__))
    if own in (list, set, dict) and facing is int and side.value and not _is_a_search(test):
        yield ITEMS_AGAINST_NUMBER.at(code, test, _converted(test, side, "len"), name=side.node)


def _converted(test: ast.Compare, side: Side, function: str) -> Changes:
    if _is_a_search(test) and side.node is not test.left:
        return {side.node: f"[*map({function}, {unparse(side.node)})]"}
    return {side.node: f"{function}({unparse(side.node)})"}


def _all_as_text(code: Code, line: int) -> Changes:
    """A line's other comparisons were not all reached, but they have the same fault."""
    tests = [test for test in code.every(ast.Compare) if test.lineno == line and does(test, ast.Eq)]
    sides = [side for test in tests for side in (test.left, *test.comparators)]
    return {side: f"str({unparse(side)})" for side in sides}


ITEM_AGAINST_CHARACTER = Cause(
    "whole-against-part",
    "On line {line}, a whole item of a list is compared with a single character, so the two are "
    "never equal. `{search}` sees only the whole items of a list, and never their characters.",
    Trait.BOLD,
)
WHOLE_AGAINST_PART = Cause(
    "whole-against-part",
    "On line {line}, the entire value of `{whole}` is compared with `{part}`, which is only one "
    "character or item, so the two are never equal. Compare with one part of it, such as its first "
    "character, or use `in`.",
    Trait.BOLD,
)


def _whole_against_part(code: Code, test: ast.Compare, part: Side, whole: Side) -> Suspects:
    if not isinstance(whole.value, str | tuple | list):
        return
    are_texts = isinstance(part.value, str) and isinstance(whole.value, str)
    if _is_a_search(test):
        if are_texts and part.node is test.left and len(part.value) < len(whole.value):
            repair: Changes = {whole.node: f"''.join({unparse(whole.node)})"}
            yield ITEM_AGAINST_CHARACTER.at(code, test, repair, search="in")
    elif len(whole.value) > 1 and (not are_texts or len(part.value) == 1):
        sign = "not in" if does(test, ast.NotEq) else "in"
        repair = {test: f"{enclosed(part.node)} {sign} {enclosed(whole.node)}"}
        yield WHOLE_AGAINST_PART.at(code, test, repair, part=part.node, whole=whole.node)

"""Edits that put another variable, function, item or text in a place."""

import ast
import re
from ast import unparse
from difflib import get_close_matches

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.edits.places import alone_and_together, read_parts
from lessontutor.diagnosis.nodes import (
    changed_by,
    enclosed,
    home_of,
    is_read,
    variables,
    within,
)
from lessontutor.source.code import Code, altered, called, names_in

WRONG_FUNCTION = Cause(
    "wrong-function",
    "Look at `{name}` on line {line}: it does not do the job that is needed there.",
)
_FAMILIES = (
    ("isnumeric", "isalpha", "isalnum", "isupper", "islower"),
    ("isdigit", "isalpha", "isalnum"),
    ("startswith", "endswith"),
    ("title", "capitalize", "upper", "lower", "istitle", "swapcase"),
    ("count", "find", "index", "rfind"),
    ("min", "max"),
    ("any", "all"),
    ("int", "ord", "str"),
    ("chr", "str"),
    ("len", "sum"),
)


def other_function(code: Code) -> Suspects:
    for call in code.every(ast.Call):
        name, field = called(call), "attr" if isinstance(call.func, ast.Attribute) else "id"
        relatives = [other for family in _FAMILIES if name in family for other in family]
        for other in dict.fromkeys(relatives):
            if other != name:
                repair = {call.func: altered(call.func, **{field: other})}
                yield WRONG_FUNCTION.at(code, call, repair, name=name)


NEEDLESS_CALL = Cause(
    "needless-call",
    "On line {line}, the value is needed as it is, and not what `{name}` makes of it.",
)
_CONVERTING = ("lower", "upper", "set", "sorted", "reversed", "str", "abs", "int", "float", "tuple")


def needless_call(code: Code) -> Suspects:
    for call in code.calls(*_CONVERTING):
        match call:
            case ast.Call(ast.Attribute(value)) | ast.Call(_, [value, *_]):
                yield NEEDLESS_CALL.at(code, call, {call: value}, name=called(call))


WRONG_VARIABLE = Cause(
    "wrong-variable", "On line {line}, `{name}` is {used} it is the wrong variable.", Trait.GUARD
)


def other_variable(code: Code) -> Suspects:
    """Try every other variable: first where one is read, and then where one is set."""
    everywhere = names_in(code.tree, ast.Store)
    for node in sorted(code.every(ast.Name), key=lambda name: isinstance(name.ctx, ast.Store)):
        function = code.around(node, ast.FunctionDef)
        known = variables(function) if function else everywhere
        is_loop_variable = isinstance(node.ctx, ast.Store) and type(code.parents[node]) is ast.For
        if node.id not in known + everywhere or is_loop_variable:
            continue
        advice = _what_it_holds(code, node)
        for places in alone_and_together(code, node):
            used = _how_used(code, node, is_alone=len(places) == 1)
            for other in known:
                if other != node.id:
                    repair = {place: altered(place, id=other) for place in places}
                    yield WRONG_VARIABLE.at(code, node, repair, name=node, used=used).adding(advice)


def _how_used(code: Code, node: ast.Name, is_alone: bool) -> str:
    twins = [
        each for each in code.every(ast.Name) if (each.id, each.lineno) == (node.id, node.lineno)
    ]
    if is_alone and len(twins) == 2 and code.around(node, ast.BinOp, ast.Compare):
        return "used twice, and once"
    if isinstance(node.ctx, ast.Store):
        return "given the result, but"
    if _is_printed(code, node):
        return "printed, but"
    return "returned, but" if isinstance(code.parents[node], ast.Return) else "used, but"


def _what_it_holds(code: Code, node: ast.Name) -> str:
    sources = [called(line.value) for line in code.every(ast.Assign) if changed_by(line) == node.id]
    if _is_printed(code, node) and sources == ["input"]:
        return "It holds the original input."
    return "Check what each one holds there."


def _is_printed(code: Code, node: ast.AST) -> bool:
    return "print" in map(called, code.above(node))


PART_NOT_PICKED = Cause(
    "part-not-picked",
    "On line {line}, `{whole}` is used as a whole, but only one part of it is needed.",
)


def part_not_picked(code: Code) -> Suspects:
    for whole in read_parts(code):
        parent = code.parents[whole]
        if not isinstance(parent, ast.Compare) and not called(parent):
            continue
        ways = [[whole]]
        if isinstance(parent, ast.Compare) and parent.left is whole:
            ways.append([whole, *parent.comparators])
        for index in (0, 1):
            for sides in ways:
                repair = {side: f"{enclosed(side)}[{index}]" for side in sides}
                yield PART_NOT_PICKED.at(code, whole, repair, whole=whole)


WRONG_CALCULATION = Cause(
    "wrong-calculation",
    "On line {line}, `{part}` is not the value that is needed.",
    Trait.BOLD | Trait.BARE,
)


def other_item(code: Code) -> Suspects:
    """Put a variable for an item such as `marks[0]`, or such an item for a variable."""
    for part in read_parts(code):
        home = home_of(code, part)
        is_handed_over = isinstance(code.parents[part], ast.Compare | ast.List | ast.Call)
        if not is_handed_over or called(part) or set(names_in(part)).isdisjoint(variables(home)):
            continue
        if isinstance(part, ast.Subscript):
            others = variables(home)
        else:
            others = [unparse(item) for item in within(home, ast.Subscript) if is_read(code, item)]
        for other in dict.fromkeys(others):
            yield WRONG_CALCULATION.at(code, part, {part: other}, part=part)


ITEM_FOR_SLICE = Cause(
    "item-for-slice",
    "On line {line}, `{part}` picks only one character or item, where a slice is needed.",
)


def item_for_slice(code: Code) -> Suspects:
    for part in code.every(ast.Subscript):
        if is_read(code, part) and not isinstance(part.slice, ast.Slice):
            repair = {part: f"{enclosed(part.value)}[{enclosed(part.slice)}:]"}
            yield ITEM_FOR_SLICE.at(code, part, repair, part=part)


MISSPELT_TEXT = Cause(
    "misspelt-text",
    "On line {line}, the text `{text}` is not right. Check each character.",
    Trait.BOLD,
)


def misspellings(code: Code, seen: str) -> Suspects:
    """Put a word from the input or the right answer in place of a text that is nearly the same."""
    words = set(re.findall(r"\w+", seen))
    texts = [node for node in code.every(ast.Constant) if isinstance(node.value, str)]
    for node in texts:
        twins = [other for other in texts if other.value == node.value]
        for word in get_close_matches(str(node.value), words - {node.value}):
            yield MISSPELT_TEXT.at(code, node, dict.fromkeys(twins, repr(word)), text=node)

"""An index, or an item, that is not what the learner takes it for."""

import ast
from ast import unparse
from itertools import takewhile

from lessontutor.diagnosis.causes import Cause, Finding, Trait
from lessontutor.diagnosis.crashes.parts import failed_part
from lessontutor.diagnosis.nodes import changed_by, does, for_loops, loop_of
from lessontutor.diagnosis.slips.loops import SHIFTS_UNDER_AN_INDEX
from lessontutor.diagnosis.watching import Watch
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import called, names_in
from lessontutor.values import show

_NO_POSITIONS = "A `for` loop gives no positions: `{item}` is already an item of `{items}`."
NOTHING_THERE = Cause(
    "nothing-there",
    "`{part}` asks for an item, but `{items}` is empty, so there is none.",
    Trait.LATE,
)
ITEM_AS_INDEX = Cause("item-as-index", "an item is used as an index. " + _NO_POSITIONS)
ITEM_POPPED = Cause(
    "item-as-index",
    "an item is used as an index. `pop` needs a position, but `{item}` is the item itself.",
)
PART_FOR_ITEM = Cause(
    "part-for-item",
    "`{method}` looks for `{part}`, but that is only a part of the item `{item}`, not a whole one.",
)


def wrong_item(attempt: Attempt, crash: Crash) -> Finding | None:
    """Explain an item that is not there, by what the list really holds."""
    code = attempt.code
    match part := failed_part(code, crash):
        case ast.Subscript(items, index) if crash.kind == "IndexError":
            if attempt.once(Watch).last_value(items) in ([], (), ""):
                return NOTHING_THERE.found(part=part, items=items)
            for loop in code.every(ast.For):
                goes_over_them = loop in code.above(part) and unparse(loop.iter) == unparse(items)
                if goes_over_them and unparse(loop.target) in names_in(index):
                    return ITEM_AS_INDEX.found(item=loop.target, items=items)
        case ast.Call(ast.Attribute(_, "pop"), [item]) if crash.kind == "IndexError":
            if called(item) in ("max", "min"):
                return ITEM_POPPED.found(item=item)
        case ast.Call(ast.Attribute(items, "remove" | "index"), [item]):
            if crash.kind == "ValueError":
                return _only_a_part(attempt.once(Watch), called(part), items, item)
    return None


def _only_a_part(watch: Watch, method: str, items: ast.expr, item: ast.expr) -> Finding | None:
    rows, sought = watch.last_value(items), watch.last_value(item)
    if isinstance(rows, list | tuple):
        for row in rows:
            if isinstance(row, list | tuple) and sought in row:
                return PART_FOR_ITEM.found(method=method, part=show(sought, 40), item=show(row, 40))
    return None


NO_WHOLE_NUMBER = Cause("item-as-index", "an index must be a whole number.")
LIST_FOR_DICTIONARY = Cause(
    "item-as-index",
    "an index must be a whole number. `{items}` is an empty list. An empty dictionary is `{{}}`.",
)
ITEM_IS_NO_NUMBER = Cause("item-as-index", "an index must be a whole number. " + _NO_POSITIONS)
TWO_INDEXES = Cause(
    "two-indexes",
    "two indexes share one pair of square brackets. Each needs its own: `[...][...]`.",
)


def wrong_index(attempt: Attempt, crash: Crash) -> Finding | None:
    """Explain an index that is no whole number."""
    if crash.kind != "TypeError" or "indices must be integers" not in crash.text:
        return None
    part = failed_part(attempt.code, crash)
    if isinstance(part, ast.Subscript):
        if isinstance(part.slice, ast.Tuple) and "string" not in crash.text:
            return TWO_INDEXES.found()
        if crash.variables.get(unparse(part.value)) == [] and "float" not in crash.text:
            return LIST_FOR_DICTIONARY.found(items=part.value)
        for loop in for_loops(attempt.code.tree):
            if unparse(loop.target) == unparse(part.slice):
                return ITEM_IS_NO_NUMBER.found(item=part.slice, items=loop.iter)
    found = NO_WHOLE_NUMBER.found()
    if any(does(node, ast.Div) for node in ast.walk(part)):
        return found.adding("`/` always gives a decimal number, and `//` a whole one.")
    return found


def shrinks_in_loop(attempt: Attempt, crash: Crash) -> Finding | None:
    """Find a list that has got shorter, under a `range` that was made for its first length."""
    code, part = attempt.code, failed_part(attempt.code, crash)
    if crash.kind != "IndexError" or not isinstance(part, ast.Subscript):
        return None
    watch, items = attempt.once(Watch), part.value
    sizes = [len(seen.value) for seen in watch.of(items) if isinstance(seen.value, list | str)]
    changes = [seen.node for seen in watch.seen if changed_by(seen.node) == unparse(items)]
    if not sizes or sizes[-1] >= sizes[0] or not changes:
        return None
    for loop in code.above(part):
        if called(getattr(loop, "iter", None)) == "range" and loop in code.above(changes[-1]):
            return SHIFTS_UNDER_AN_INDEX.at(code, changes[-1], name=items)
    return None


SHOULD_HAVE_ENDED = Cause(
    "loop-goes-too-far", "The loop on line {line} should have ended by then, but {told}."
)
LOOKS_PAST_THE_END = Cause(
    "loop-goes-too-far",
    "That is the last round of the loop on line {line}, and `{index}` then looks one further.",
)


def in_last_round(attempt: Attempt, crash: Crash) -> Finding | None:
    """Tell what lets a loop reach for an item that is not there."""
    code, watch = attempt.code, attempt.once(Watch)
    part = failed_part(code, crash)
    loop = loop_of(code, part)
    if isinstance(loop, ast.While) and _starts_a_round_empty(watch, loop, part, crash):
        return SHOULD_HAVE_ENDED.at(code, loop, told=watch.told(watch.of(loop.test)[-1]))
    if isinstance(loop, ast.For) and isinstance(part, ast.Subscript):
        items = watch.last_value(loop.iter)
        is_last = isinstance(items, range) and items and items[-1] == watch.last_value(loop)
        if is_last and unparse(part.slice) == f"{unparse(loop.target)} + 1":
            return LOOKS_PAST_THE_END.at(code, loop, index=part.slice)
    return None


def _starts_a_round_empty(watch: Watch, loop: ast.While, part: ast.expr, crash: Crash) -> bool:
    """Say whether the list had run out in an earlier round, and not in the one that crashed."""
    is_empty = "empty" in crash.text or watch.last_value(getattr(part, "value", part)) == []
    if not is_empty or len(watch.of(loop)) < 2 or not watch.of(loop.test):
        return False
    this_round = takewhile(lambda seen: seen.node is not loop, reversed(watch.seen))
    return not any(changed_by(seen.node) for seen in this_round)

"""A value that one round of a loop should hand on to the next, or should not."""

import ast
from ast import unparse
from collections.abc import Iterator
from itertools import combinations

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import (
    Loop,
    changed_by,
    does,
    enclosed,
    inside,
    loop_of,
    loops_around,
    uses,
)
from lessontutor.source.code import Changes, Code, called, names_in


def _fresh_starts(code: Code) -> Iterator[tuple[Loop, ast.Assign, str]]:
    """Give each line in a loop that sets a variable with no regard to what it held."""
    for line in code.every(ast.Assign):
        target, loop = line.targets[0], loop_of(code, line)
        is_one = not isinstance(target, ast.Tuple | ast.List)
        if loop and is_one and unparse(target) not in names_in(line.value):
            yield loop, line, unparse(target)


RESET_IN_LOOP = Cause(
    "reset-in-loop",
    "Line {line} resets `{name}` to `{value}` inside the loop, so {loss}. Set it once, before the "
    "loop.",
)


def reset_in_loop(code: Code) -> Suspects:
    for loop, line, name in _fresh_starts(code):
        if code.parents[line] is loop:
            levels, loss = loops_around(code, line), "only the last round counts"
        else:
            levels, loss = [loop], "what earlier rounds found is lost"
        for level in levels:
            if set(names_in(line.value)).isdisjoint(names_in(level, ast.Store)):
                repair = {level: [line, inside(level, {line: ()})]}
                yield RESET_IN_LOOP.at(code, line, repair, name=name, value=line.value, loss=loss)


FROM_THE_ORIGINAL = Cause(
    "starts-from-original",
    "Line {line} starts again from the original `{original}` in every round, and overwrites "
    "`{name}`, so only the last change is kept. Go on from the last round's result.",
)


def starts_from_original(code: Code) -> Suspects:
    """`clean = line.replace(digit, "")` in each round."""
    for loop, line, name in _fresh_starts(code):
        for original in names_in(line.value):
            if original not in names_in(loop, ast.Store) and original != called(line.value):
                going_on = inside(loop, dict.fromkeys(uses(line.value, original), name))
                repair = {loop: [f"{name} = {original}", going_on]}
                yield FROM_THE_ORIGINAL.at(code, line, repair, name=name, original=original)


_OVERWRITES = "Line {line} overwrites `{name}` with `=` in each round, "
DOES_NOT_ADD = Cause(
    "overwrites-total",
    _OVERWRITES + "and does not add to it, so only the last value is kept. Adding is `+=`.",
)
DOES_NOT_SUBTRACT = Cause(
    "overwrites-total", _OVERWRITES + "so only the last value is kept. Subtracting is `-=`."
)
FORGETS_A_MATCH = Cause(
    "overwrites-total",
    _OVERWRITES + "so only the last value is kept, and an earlier match is lost.",
)


def overwrites_total(code: Code) -> Suspects:
    for loop, line, name in _fresh_starts(code):
        adding = {line: f"{name} += {unparse(line.value)}"}
        cause = DOES_NOT_SUBTRACT if does(line.value, ast.USub) else DOES_NOT_ADD
        yield cause.at(code, line, adding, name=name)
        keeping = inside(loop, {line.value: f"{name} or {enclosed(line.value)}"})
        yield FORGETS_A_MATCH.at(code, line, {loop: [f"{name} = False", keeping]}, name=name)


LOOP_VARIABLE_CHANGED = Cause(
    "loop-variable-changed",
    "Line {line} assigns to the loop variable `{name}`, but that does not change `{items}`: the "
    "new value is never stored. Collect the results in a new string or list.",
)


def loop_variable_changed(code: Code) -> Suspects:
    """`word = word.title()` changes no item of the list."""
    for line in code.every(ast.Assign):
        loop = loop_of(code, line)
        if not isinstance(loop, ast.For) or not isinstance(loop.iter, ast.Name):
            continue
        name, items, end = unparse(loop.target), loop.iter.id, loop.body[-1]
        reads = [use for use in uses(loop, name) if isinstance(use.ctx, ast.Load)]
        if name in names_in(line, ast.Store) and all(use.lineno <= line.lineno for use in reads):
            keeping = inside(loop, {end: [end, f"kept_.append({name})"]})
            back = f"{items} = ''.join(kept_) if isinstance({items}, str) else kept_"
            repair: Changes = {loop: ["kept_ = []", keeping, back]}
            found = LOOP_VARIABLE_CHANGED.at(code, line, repair, name=name, items=items)
            yield found.surely(name in names_in(line.value))


PILES_UP = Cause(
    "piles-up",
    "Line {line} changes `{name}` in every round, and nothing puts it back, so the changes pile "
    "up. Each round must start from the value that `{name}` had before the loop.",
    Trait.BOLD,
)


def piles_up(code: Code) -> Suspects:
    """Each round adds to a place, where each should try a step from the same place."""
    for loop in code.every(ast.For):
        updates = [line for line in loop.body if _is_update(line)]
        for some in (*combinations(updates, 1), *combinations(updates, 2)):
            names, top = ", ".join(map(changed_by, some)), loop.body[0]
            again = [f"before_ = {names}", inside(loop, {top: [f"{names} = before_", top]})]
            yield PILES_UP.at(code, some[0], {loop: again}, name=changed_by(some[0]))


def _is_update(line: ast.stmt) -> bool:
    """Say whether a line works a variable's new value out from its old one."""
    if isinstance(line, ast.AugAssign):
        return bool(changed_by(line))
    return isinstance(line, ast.Assign) and changed_by(line) in names_in(line)


SLIPS = (reset_in_loop, starts_from_original, overwrites_total, loop_variable_changed)
LAST = (piles_up,)
"""Its repair undoes so much that it fits many a slip of indentation too."""

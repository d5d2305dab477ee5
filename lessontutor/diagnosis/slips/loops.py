"""A loop that ends too early, or goes over the wrong things."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from itertools import pairwise

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import (
    Loop,
    changed_by,
    enclosed,
    inside,
    is_written,
    loop_of,
    loops,
    loops_around,
    parameters,
    plain_calls,
    uses,
)
from lessontutor.source.code import Changes, Code, altered, called, names_in

_BREAKS = "The `break` on line {line} ends the whole loop too early. "
BREAK_TOO_EARLY = Cause(
    "break-too-early", _BREAKS + "`continue` would skip only one round.", Trait.ENDS_LOOP
)
ANSWERS_AND_BREAKS = Cause(
    "break-too-early",
    _BREAKS + "That answer can only be given after the loop has seen them all.",
    Trait.ENDS_LOOP,
)


def break_too_early(code: Code) -> Suspects:
    for instead in ("pass", "continue"):
        for line in code.every(ast.Break):
            yield BREAK_TOO_EARLY.at(code, line, {line: instead})


def answers_and_breaks(code: Code) -> Suspects:
    """An `else` gives up at the first item that does not fit."""
    for loop, choice in _choices_in_loops(code):
        match choice.orelse:
            case [*answer, ast.Break() as stop] if answer:
                patient = inside(loop, {choice: altered(choice, orelse=[])})
                yield ANSWERS_AND_BREAKS.at(code, stop, {loop: altered(patient, orelse=answer)})


def _choices_in_loops(code: Code) -> Iterator[tuple[Loop, ast.If]]:
    for loop in loops(code):
        for line in loop.body:
            if isinstance(line, ast.If):
                yield loop, line


WHILE_FOR_IF = Cause(
    "while-for-if",
    "The `while` on line {line} repeats. To test something once, use `if`.",
    Trait.BOLD,
)


def while_for_if(code: Code) -> Suspects:
    if code.calls("pop"):
        return  # That may change what the condition looks at, unseen.
    for loop in code.every(ast.While):
        changed = {changed_by(node) for node in ast.walk(loop)}
        if changed.isdisjoint(names_in(loop.test)):
            yield WHILE_FOR_IF.at(code, loop, {loop: "if" + unparse(loop).removeprefix("while")})


_RETURNS = (
    "The `return` on line {line} is inside the loop, so it ends the function too early, before the "
    "loop has seen every item. "
)
RETURN_INSIDE = Cause(
    "return-inside-loop", _RETURNS + "Its indentation decides that.", Trait.ENDS_LOOP
)
RETURN_IN_ELSE = Cause(
    "return-inside-loop",
    _RETURNS + "The first item that reaches the `else` ends it, but that answer is certain only "
    "after the loop.",
    Trait.ENDS_LOOP,
)
TRUE_TOO_EARLY = Cause(
    "return-inside-loop",
    _RETURNS + "One bad item is enough for `False`, but `True` is certain only after the loop.",
    Trait.ENDS_LOOP,
)


def return_inside_loop(code: Code) -> Suspects:
    for loop in loops(code):
        returns = [line for line in code.every(ast.Return) if loop_of(code, line) is loop]
        skips = any(loop_of(code, line) is loop for line in code.every(ast.Continue))
        has_one_round = _always_returns(loop.body) and not skips
        for line in reversed(returns):
            in_else = line in getattr(code.parents[line], "orelse", ())
            cause = RETURN_IN_ELSE if in_else else RETURN_INSIDE
            for repair in _moved_out(code, line, returns):
                yield cause.at(code, line, repair).surely(has_one_round)
            yield cause.at(code, line, {line: "continue"})
            match line.value:
                case ast.BinOp(ast.Name(total)):
                    adding = inside(loop, {line: f"{total} = {unparse(line.value)}"})
                    yield cause.at(code, line, {loop: [adding, f"return {total}"]})


def _moved_out(code: Code, line: ast.Return, returns: list[ast.Return]) -> Iterator[Changes]:
    """Put a `return` after each loop around it: alone, or in place of all in its loop."""
    for loop in loops_around(code, line):
        yield {loop: [inside(loop, {line: ()}), line]}
        if len(returns) > 1:
            yield {loop: [inside(loop, dict.fromkeys(returns, ())), line]}


def _always_returns(block: list[ast.stmt]) -> bool:
    for line in block:
        if isinstance(line, ast.Return):
            return True
        if isinstance(line, ast.If) and _always_returns(line.body) and _always_returns(line.orelse):
            return True
    return False


def true_too_early(code: Code) -> Suspects:
    """One good item gives `True`, where all must be good."""
    for loop, choice in _choices_in_loops(code):
        last = choice.body[-1]
        if not choice.orelse and is_written(last, "return True"):
            strict = inside(loop, {choice: f"if not {enclosed(choice.test)}: return False"})
            yield TRUE_TOO_EARLY.at(code, last, {loop: [strict, last]})


_SHIFTS = "removes from `{name}` while the loop goes over it. The rest shifts, so items are skipped"
SHIFTS = Cause("changed-while-looping", "Line {line} " + _SHIFTS + ". Build a new one.")
SHIFTS_UNDER_AN_INDEX = Cause(
    "changed-while-looping",
    "Line {line} " + _SHIFTS + ", or the index runs past the end. Build a new one.",
)
SHIFTS_AND_MOVES_ON = Cause(
    "changed-while-looping",
    "Line {removing_line} " + _SHIFTS + ", as line {line} moves the index on. Build a new one.",
)


def removes_while_looping(code: Code) -> Suspects:
    for stepping in code.every(ast.While):
        for choice, step in pairwise(stepping.body):
            if isinstance(choice, ast.If) and not choice.orelse:
                repair: Changes = {choice: altered(choice, orelse=[step]), step: ()}
                for line, name in _shortened(choice, by_assignment=True):
                    yield SHIFTS_AND_MOVES_ON.at(code, step, repair, name=name, removing_line=line)
    for loop in code.every(ast.For):
        by_index = called(loop.iter) in ("range", "enumerate")
        cause, copy = SHIFTS_UNDER_AN_INDEX if by_index else SHIFTS, f"list({unparse(loop.iter)})"
        for line, name in _shortened(loop, by_assignment=by_index):
            if name in names_in(loop.iter):
                yield cause.at(code, line, {loop.iter: copy}, name=name)
                yield cause.at(code, line, {loop.iter: f"{copy}[::-1]"}, name=name)


def _shortened(block: ast.stmt, by_assignment: bool) -> Iterator[tuple[ast.AST, str]]:
    """Give the lines that may take items out of a list or a string, each with its variable."""
    for node in ast.walk(block):
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), "remove" | "pop")):
                yield node, name
            case ast.Delete([ast.Subscript(ast.Name(name))]):
                yield node, name
            case ast.Assign([ast.Name(name)], value) if by_assignment and name in names_in(value):
                if re.search(r"replace\(|\[:", unparse(value)):
                    yield node, name


HIDES_PARAMETER = Cause(
    "loop-variable-hides-parameter",
    "The loop on line {line} uses `{name}` as its variable, which overwrites (shadows) the "
    "parameter of the same name. Give the loop variable another name.",
    Trait.SURE,
)


def hides_parameter(code: Code) -> Suspects:
    """Rename the loop variable, but for one use that is meant to be the parameter."""
    for loop in code.every(ast.For):
        for name in parameters(code.around(loop, ast.FunctionDef)):
            if name in names_in(loop.target, ast.Store) and name not in names_in(loop.iter):
                places = uses(loop, name)
                for kept in places[1:]:
                    repair = {use: altered(use, id="item_") for use in places if use is not kept}
                    yield HIDES_PARAMETER.at(code, loop, repair, name=name)


INDEX_FOR_ITEM = Cause(
    "index-for-item",
    "In the loop on line {line}, `{name}` is an index (a position), but used as an item.",
)


def index_for_item(code: Code) -> Suspects:
    for loop in code.every(ast.For):
        if counted := re.match(r"range\(.*\blen\((\w+)\)", unparse(loop.iter)):
            name = unparse(loop.target)
            places = [use for use in uses(loop, name) if use is not loop.target]
            bare = [use for use in places if not isinstance(code.parents[use], ast.Subscript)]
            repair = dict.fromkeys(bare, f"{counted[1]}[{name}]")
            yield INDEX_FOR_ITEM.at(code, loop, repair, name=name)


CHARACTERS_FOR_WORDS = Cause(
    "characters-for-words",
    "Line {line} loops over the characters of `{items}`. `split` gives its words.",
)


def characters_for_words(code: Code) -> Suspects:
    for loop in code.every(ast.For):
        if isinstance(loop.iter, ast.Name) and not code.around(loop, ast.For):
            repair = {loop.iter: f"{loop.iter.id}.split()"}
            yield CHARACTERS_FOR_WORDS.at(code, loop, repair, items=loop.iter)


RANGE_OFF = Cause("range-off-by-one", "The `range` on line {line} {how}.", Trait.BOLD)
_OTHER_RANGES = {
    "range({start}, {stop} + 1)": (
        "stops one too early, so the last value is left out. A `range` does not include its end"
    ),
    "range(max({start} - 1, 0), {stop})": (
        "starts one too late, so the first value is skipped. Counting starts at 0"
    ),
    "range({start}, {stop} - 1)": "goes one too far",
    "range({start} + 1, {stop})": "starts one too early",
    "range(max({start} - 1, 0), {stop} - 1)": "starts and ends one too late. Counting starts at 0",
    "range({start} + 1, {stop} + 1)": "starts and ends one too early",
}


def range_off_by_one(code: Code) -> Suspects:
    calls = [call for call in plain_calls(code) if called(call) == "range"]
    for other, how in _OTHER_RANGES.items():
        for call in calls:
            match [enclosed(argument) for argument in call.args]:
                case [stop]:
                    yield RANGE_OFF.at(
                        code, call, {call: other.format(start=0, stop=stop)}, how=how
                    )
                case [start, stop]:
                    repair = {call: other.format(start=start, stop=stop)}
                    yield RANGE_OFF.at(code, call, repair, how=how)


SLIPS = (
    break_too_early,
    while_for_if,
    return_inside_loop,
    true_too_early,
    answers_and_breaks,
    removes_while_looping,
    hides_parameter,
    index_for_item,
    characters_for_words,
    range_off_by_one,
)

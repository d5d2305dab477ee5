"""Take pictures of a running program for the stepper: its calls, and the variables of each."""

import dis
import functools
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from inspect import CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS
from itertools import count, islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from lessontutor.running.protocol import Box, Picture, Shared
from lessontutor.running.writing import find_places, in_short, kind_of, written

MOST_CALLS = 8
MOST_VARIABLES = 16


@dataclass
class _Call:
    frame: FrameType
    number: int
    label: str
    line: int = 0
    values: dict[str, Any] = field(default_factory=dict)


class Camera:
    """Is told of each call and each step by the tracer."""

    def __init__(self) -> None:
        self._calls: list[_Call] = []
        self._numbers = count(1)
        self._top_line = 0
        self._has_failed = False
        self._globals: set[str] = set()
        self._unset: dict[str, set[int]] = {}
        """What the cell sets before it reads it, and where. An older value would only confuse."""
        self._shared: dict[int, object] = {}
        """By id, in the order of their letters. They are held so that no id is used again."""

    def enter(self, frame: FrameType) -> None:
        """Note that the cell, or a call, starts."""
        code = frame.f_code
        is_top = code.co_name == "<module>"
        for name, is_set, line in _global_names(code):
            if is_top and is_set and name not in self._globals:
                self._unset.setdefault(name, set()).add(line)
            elif name not in self._unset or (is_set and not is_top):
                self._globals.add(name)
        if not is_top:
            self._calls.append(_Call(frame, next(self._numbers), _label(frame)))

    def take(self, frame: FrameType, event: str, line: int) -> Picture:
        """Picture all the variables as they are at this step."""
        if self._calls:
            self._calls[-1].line = line
        else:
            fails = event == "exception"
            if not (fails or self._has_failed or _leaves_loop(frame, self._top_line)):
                self._globals |= {n for n, lines in self._unset.items() if self._top_line in lines}
            self._has_failed = fails
            self._top_line = line
        calls = self._calls
        if len(calls) > MOST_CALLS:
            calls = [*calls[:2], *calls[3 - MOST_CALLS :]]
        for call in calls:
            # From Python 3.12 on, a comprehension's variable is among these while it runs.
            if call.frame.f_lasti not in in_comprehensions(call.frame.f_code):
                call.values = _locals(call.frame)
        known = sorted(self._globals & frame.f_globals.keys())
        data = {n: frame.f_globals[n] for n in known if _is_data(n, frame.f_globals[n])}
        calls = [_Call(frame, 0, "", self._top_line, data), *calls]
        boxes, shared = self._write(calls)
        left_out = len(self._calls) + 1 - len(calls)
        picture = Picture(boxes, shared, left_out, event == "return" and is_unwinding(frame))
        if event == "return" and self._calls:
            self._calls.pop()
        return picture

    def _write(self, calls: list[_Call]) -> tuple[tuple[Box, ...], dict[int, Shared]]:
        variables = [list(call.values.items())[:MOST_VARIABLES] for call in calls]
        places: dict[int, list[str]] = defaultdict(list)
        found: dict[int, object] = {}
        for values in variables:
            for name, value in values:
                find_places(value, name, places, found)
        twice = {key: value for key, value in found.items() if len(places[key]) > 1}
        self._shared.update(twice)
        numbers = {key: number for number, key in enumerate(self._shared) if key in twice}
        boxes = tuple(
            Box(call.number, call.label, call.line, {n: written(v, numbers) for n, v in own})
            for call, own in zip(calls, variables, strict=True)
        )
        shared = {
            number: Shared(
                kind_of(twice[key]), written(twice[key], numbers, True), dict(Counter(places[key]))
            )
            for key, number in numbers.items()
        }
        return boxes, shared


def is_comprehension(code: CodeType) -> bool:
    return code.co_name.endswith(("comp>", "<genexpr>"))


@functools.lru_cache(maxsize=256)
def in_comprehensions(code: CodeType) -> set[int]:
    """Find the instructions of comprehensions, which from Python 3.12 on have no frame to hide."""
    inside: set[int] = set()
    starting = False
    for step in dis.get_instructions(code):
        starting |= step.opname == "LOAD_FAST_AND_CLEAR"
        if starting and step.opname == "FOR_ITER":
            inside.update(range(step.offset, step.argval + 1))
            starting = False
    return inside


def _global_names(code: CodeType) -> Iterator[tuple[str, bool, int]]:
    """List each use of a global name: whether it sets it, and on which line."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "STORE_NAME", "STORE_GLOBAL"):
            line = step.positions.lineno if step.positions else 0
            yield step.argval, step.opname.startswith("STORE"), line or 0
        elif isinstance(step.argval, CodeType) and is_comprehension(step.argval):
            yield from _global_names(step.argval)


def _leaves_loop(frame: FrameType, line: int) -> bool:
    """Say whether a `for` on this line has just found no item, and so has set nothing."""
    return any(
        not step.offset <= frame.f_lasti < step.argval
        for step in dis.get_instructions(frame.f_code)
        if step.opname == "FOR_ITER" and step.positions and step.positions.lineno == line
        if step.offset not in in_comprehensions(frame.f_code)
    )


def _is_data(name: str, value: object) -> bool:
    return not (name.startswith("__") or callable(value) or isinstance(value, ModuleType))


def is_unwinding(frame: FrameType) -> bool:
    """Say whether a call that is ending does so because of an error."""
    code = frame.f_code
    returns = dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN")
    return not (returns or code.co_flags & CO_GENERATOR)


def _locals(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    return {n: values[n] for n in (*code.co_varnames, *code.co_cellvars) if n in values}


def _label(frame: FrameType) -> str:
    """Write a call with the values of its arguments: square_right('e4')."""
    code, values = frame.f_code, frame.f_locals
    names = iter(code.co_varnames)
    given = [values.get(name) for name in islice(names, code.co_argcount)]
    named = {name: values.get(name) for name in islice(names, code.co_kwonlyargcount)}
    if not code.co_flags & CO_GENERATOR:  # One that goes on may have changed its parameters.
        if code.co_flags & CO_VARARGS:
            given += values[next(names)]
        if code.co_flags & CO_VARKEYWORDS:
            named |= values[next(names)]
    parts = [in_short(value, 28) for value in given[:8]]
    parts += [f"{name}={in_short(value, 28)}" for name, value in islice(named.items(), 8)]
    return f"{code.co_name.strip('<>')}({', '.join(parts)})"

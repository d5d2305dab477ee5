"""Read from compiled code what a tracer is not told. A long cell is read once, not at each step."""

import dis
from collections import defaultdict
from functools import lru_cache
from inspect import CO_GENERATOR
from itertools import pairwise
from types import CodeType, FrameType


def is_comprehension(code: CodeType) -> bool:
    return code.co_name.endswith(("comp>", "<genexpr>"))


@lru_cache(maxsize=8)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


@lru_cache(maxsize=256)
def in_comprehensions(code: CodeType) -> set[int]:
    """Find the instructions of loops that are no `for` statement.

    From Python 3.12 on, a comprehension has no frame to hide. From 3.14 on, nor has the loop of
    `any(... for ...)`, which is the one loop that does not ask for an iterator.
    """
    inside: set[int] = set()
    starting = False
    steps = [step for step in _instructions(code) if step.opname != "EXTENDED_ARG"]
    for previous, step in pairwise(steps):
        starting |= step.opname == "LOAD_FAST_AND_CLEAR"
        if step.opname == "FOR_ITER" and (starting or previous.opname != "GET_ITER"):
            inside.update(range(previous.offset + 1, step.argval + 1))
            starting = False
    return inside


def global_names(code: CodeType) -> list[tuple[str, bool, int]]:
    """List each use of a global name: whether it sets it, and on which line."""
    uses = []
    for step in _instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "STORE_NAME", "STORE_GLOBAL"):
            uses.append((step.argval, step.opname.startswith("STORE"), _line(step)))
        elif isinstance(step.argval, CodeType) and is_comprehension(step.argval):
            uses += global_names(step.argval)
    return uses


def loops(code: CodeType) -> dict[int, list[range]]:
    """Give the instructions of each `for`, by its line."""
    found = defaultdict(list)
    hidden = in_comprehensions(code)
    for step in _instructions(code):
        if step.opname == "FOR_ITER" and step.offset not in hidden:
            found[_line(step)].append(range(step.offset, step.argval))
    return found


def is_returning(frame: FrameType) -> bool:
    return _running(frame).startswith("RETURN")


def is_yielding(frame: FrameType) -> bool:
    """A newer Python has gone on to the next instruction when it tells of a `yield`."""
    return _running(frame) in ("YIELD_VALUE", "RESUME")


def is_taking_an_item(frame: FrameType) -> bool:
    """Say whether a `for` or a `yield from` is at work, to which StopIteration is no error."""
    return _running(frame) in ("FOR_ITER", "END_FOR", "SEND", "END_SEND")


def is_unwinding(frame: FrameType) -> bool:
    """Say whether a call that is ending does so because of an error."""
    return not (is_returning(frame) or frame.f_code.co_flags & CO_GENERATOR)


def _running(frame: FrameType) -> str:
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def _line(step: dis.Instruction) -> int:
    return (step.positions.lineno or 0) if step.positions else 0

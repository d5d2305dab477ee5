"""Note the path at each call of a search."""

import sys
from collections import defaultdict
from collections.abc import Callable
from types import FrameType
from typing import Any

MOST_CALLS = 10_000

Solver = Callable[[list[str], int], object]


class _Stop(BaseException):
    """Ends a search from outside. A learner's `except Exception` lets it through."""


class _Recorder:
    """Takes for the search whichever function calls itself, under any name and in any place."""

    def __init__(self, start: str) -> None:
        self.start = start
        self.running: defaultdict[int, int] = defaultdict(int)
        self.paths: dict[int, list[str]] = {}
        self.fault = ""

    def notice(self, frame: FrameType, event: str, argument: object) -> None:
        code = id(frame.f_code)  # The code itself is slow to hash.
        if event == "return":
            self.running[code] -= 1
        elif event == "call":
            self.running[code] += 1
            if self.running[code] > 1 or code in self.paths:
                try:
                    self._note(frame)
                except RecursionError:
                    raise
                except Exception as error:  # Or it would seem to come from the learner's line.
                    self.fault = f"{type(error).__name__}: {error}"
                    raise _Stop from error

    def _note(self, frame: FrameType) -> None:
        if frame.f_code.co_name.endswith(("comp>", "<genexpr>")):
            return
        values = list(frame.f_locals.values())
        lists = (each for each in values if isinstance(each, list | tuple) and each)
        if path := next((each for each in lists if each[0] == self.start), None):
            paths = self.paths.setdefault(id(frame.f_code), [self.start])
            if len(paths) == MOST_CALLS:
                raise _Stop
            paths.append(" ".join(map(str, path)))


def wrapped(solver: Solver) -> Solver:
    """Make a search return its paths, its answer, whether we stopped it, and any fault of ours."""

    def record(path: list[str], size: int) -> tuple[list[str], Any, bool, str]:
        recorder, tour, stopped = _Recorder(path[0]), None, False
        before = sys.getprofile()
        sys.setprofile(recorder.notice)
        try:
            tour = solver(list(path), size)
        except _Stop:
            stopped = True
        finally:
            sys.setprofile(before)
        return max(recorder.paths.values(), key=len, default=[]), tour, stopped, recorder.fault

    return record


def our_own(source: str, name: str, path: list[str], size: int) -> tuple[list[str], Any, bool, str]:
    """Record a search of the course's own. It calls itself by name, and needs no slow profiler."""
    ours: dict[str, Any] = {}
    exec(source, ours)
    search = ours[name]
    paths: list[str] = []

    def noted(path: list[str], size: int) -> Any:
        if len(paths) == MOST_CALLS:
            raise _Stop
        paths.append(" ".join(path))
        return search(path, size)

    ours[name] = noted
    try:
        return paths, noted(list(path), size), False, ""
    except _Stop:
        return paths, None, True, ""

"""The record of progress: a line of JSON for each pass and each game, in a file that only grows."""

import json
import math
import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar, get_type_hints

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise
from lessontutor.files import HIDDEN, IN_BROWSER
from lessontutor.source.cells import code_in
from lessontutor.work.copies import Copy
from lessontutor.work.editions import edition, released

NAME = "progress.jsonl"


@dataclass(frozen=True)
class Pass:
    time: str
    exercise: str
    edition: str
    """Empty if it is not known."""
    code: str
    """Empty if only the verdict was left when the pass was found."""

    def line(self) -> bytes:
        return json.dumps({"kind": "pass", **vars(self)}).encode()


@dataclass(frozen=True)
class Game:
    """Something that was played to its end on a board."""

    time: str
    exercise: str
    """Empty for free play."""
    moves: str
    help: str
    """Each kind of help that was seen, with spaces between."""
    seconds: float
    passed: bool

    def __post_init__(self) -> None:
        if not 0 <= self.seconds < math.inf:
            raise ValueError("That is no time.")


Entry = TypeVar("Entry", Pass, Game)


def note_game(folder: Path, name: str, moves: str, help: str, seconds: float, passed: bool) -> None:
    """Add a game to the record, or raise OSError."""
    game = Game(datetime.now(UTC).isoformat(), name, moves, help, round(seconds, 2), passed)
    add(folder, [json.dumps({"kind": "game", **vars(game)}).encode()])


def games(folder: Path) -> list[Game]:
    return _entries(folder, "game", Game)[0]


def best_times(played: Iterable[Game]) -> dict[str, float]:
    """Give the seconds of the fastest pass, by exercise."""
    slowest_first = sorted(played, key=lambda game: -game.seconds)
    return {game.exercise: game.seconds for game in slowest_first if game.passed}


def note_pass(folder: Path, exercise: Exercise, code: str) -> None:
    """Add a pass to the record, or raise OSError."""
    new = Pass(datetime.now(UTC).isoformat(), exercise.id, edition(exercise), code)
    earlier = _passes_of(folder, exercise)
    if not earlier or (earlier[-1].edition, earlier[-1].code) != (new.edition, new.code):
        add(folder, [new.line()])


def last_pass(folder: Path, exercise: Exercise) -> str | None:
    """Give the code that last passed an exercise."""
    return next((old.code for old in _passes_of(folder, exercise)[::-1] if old.code), None)


def gather(course: Course, folder: Path, copies: list[Copy]) -> list[Pass]:
    """Record the passes that only saved outputs show. Give them, even if they cannot be written."""
    known = {old.exercise for old in read(folder)[0]}
    wanted = {name: each for name, each in course.exercises.items() if name not in known}
    editions = {name: old for stamp in released(course) for name, old in stamp.editions.items()}
    found = []
    for copy in copies:
        passed = {name for cell in copy.cells for name, right in cell.verdicts if right}
        for name in sorted(passed & wanted.keys()):
            cell = copy.answer(wanted[name])
            time = datetime.fromtimestamp(copy.path.stat().st_mtime, UTC).isoformat()
            then = str((editions | copy.stamp.editions).get(name, ""))
            found.append(Pass(time, name, then, code_in(cell.source) if cell else ""))
    with suppress(OSError):
        add(folder, [each.line() for each in found])
    return found


def read(folder: Path) -> tuple[list[Pass], int]:
    """Give the passes in the order of the file, and the number of damaged lines."""
    return _entries(folder, "pass", Pass)


def _entries(folder: Path, kind: str, make: type[Entry]) -> tuple[list[Entry], int]:
    try:
        lines = (folder / NAME).read_bytes().splitlines()
    except OSError as error:
        return [], int(not isinstance(error, FileNotFoundError))
    entries, damaged, wanted = [], 0, get_type_hints(make)
    for line in filter(bytes.strip, lines):
        try:
            entry = json.loads(line)
            if entry["kind"] == kind:
                if not all(isinstance(entry[name], wanted[name]) for name in wanted):
                    raise TypeError
                entries.append(make(*(entry[name] for name in wanted)))
        except (ValueError, LookupError, TypeError, RecursionError):
            damaged += 1
    return entries, damaged


def add(folder: Path, lines: Iterable[bytes]) -> int:
    """Append the lines that the record lacks, and count them."""
    if not (wanted := dict.fromkeys(filter(bytes.strip, lines))):
        return 0
    try:
        return _append(folder, wanted)
    except OSError as error:  # It may name the lock, a file that the learner has never seen.
        reason = error.strerror or "Another notebook is writing to it"
        raise OSError(error.errno, reason, str(folder / NAME)) from error


def _lock(folder: Path) -> AbstractContextManager[object]:
    """Windows, and a folder on a network, do not keep the appends of two kernels apart."""
    if IN_BROWSER:
        return nullcontext()
    from filelock import FileLock

    return FileLock(folder / HIDDEN / f"{NAME}.lock", timeout=10)


def _append(folder: Path, wanted: Iterable[bytes]) -> int:
    with _lock(folder), open(folder / NAME, "a+b") as file:
        file.seek(0)
        old = file.read()
        there = set(old.splitlines())
        new = [line + b"\n" for line in wanted if line not in there]
        if old and not old.endswith(b"\n"):  # A write was cut short.
            file.write(b"\n")
        file.write(b"".join(new))
        file.flush()
        os.fsync(file.fileno())
    return len(new)


def _passes_of(folder: Path, exercise: Exercise) -> list[Pass]:
    """List them by time, since a restored backup adds older lines at the end."""
    passes = [old for old in read(folder)[0] if old.exercise == exercise.id]
    return sorted(passes, key=lambda old: old.time)

"""The record of progress: a line of JSON for each pass, in a file that is only ever added to."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from chesslessons.checking.cells import code_in
from chesslessons.checking.course import Course
from chesslessons.checking.exercise import Exercise
from chesslessons.checking.files import HIDDEN
from chesslessons.classroom.copies import Copy, copies_in
from chesslessons.classroom.editions import edition, released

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


def note_pass(folder: Path, exercise: Exercise, code: str) -> None:
    """Add a pass to the record, or raise OSError."""
    new = Pass(datetime.now(UTC).isoformat(), exercise.id, edition(exercise), code)
    last = [(old.edition, old.code) for old in _passes_of(folder, exercise)[-1:]]
    if last != [(new.edition, new.code)]:
        add(folder, [new.line()])


def last_pass(folder: Path, exercise: Exercise) -> str | None:
    """Give the code that last passed an exercise."""
    return next((old.code for old in _passes_of(folder, exercise)[::-1] if old.code), None)


def gather(course: Course, folder: Path, copies: list[Copy] | None = None) -> list[Pass]:
    """Record the passes that only saved outputs show. Give them, even if they cannot be written."""
    known = {old.exercise for old in read(folder)[0]}
    wanted = {name: each for name, each in course.exercises.items() if name not in known}
    editions = {name: old for stamp in released(course) for name, old in stamp.editions.items()}
    found = []
    for copy in copies_in(folder, course)[0] if copies is None else copies:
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
    try:
        lines = (folder / NAME).read_bytes().splitlines()
    except OSError as error:
        return [], int(not isinstance(error, FileNotFoundError))
    passes, damaged = [], 0
    for line in filter(bytes.strip, lines):
        try:
            entry = json.loads(line)
            if entry["kind"] == "pass":
                texts = [entry[field.name] for field in fields(Pass)]
                if not all(isinstance(text, str) for text in texts):
                    raise TypeError
                passes.append(Pass(*texts))
        except (ValueError, LookupError, TypeError, RecursionError):
            damaged += 1
    return passes, damaged


def add(folder: Path, lines: Iterable[bytes]) -> int:
    """Append the lines that the record lacks, and count them."""
    if not (wanted := dict.fromkeys(filter(bytes.strip, lines))):
        return 0
    # Windows, and a folder on a network, do not keep the appends of two kernels apart.
    with FileLock(folder / HIDDEN / f"{NAME}.lock", timeout=10), open(folder / NAME, "a+b") as file:
        file.seek(0)
        old = file.read()
        there = set(old.splitlines())
        new = [line + b"\n" for line in wanted if line not in there]
        is_torn = old[-1:] not in (b"", b"\n")
        file.write(b"\n" * is_torn + b"".join(new))
        file.flush()
        os.fsync(file.fileno())
    return len(new)


def _passes_of(folder: Path, exercise: Exercise) -> list[Pass]:
    """List them by time, since a restored backup adds older lines at the end."""
    passes = [old for old in read(folder)[0] if old.exercise == exercise.id]
    return sorted(passes, key=lambda old: old.time)

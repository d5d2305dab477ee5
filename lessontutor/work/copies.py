"""A learner's copy of a lesson: whether they have worked in it, and where their answers are."""

import json
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from typing import Any

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.source.cells import checked_in, code_in, program_file
from lessontutor.source.names import set_by
from lessontutor.work.editions import Stamp, fingerprint, stamp_of, writing
from lessontutor.work.saved import METADATA_KEY, Cell, read_cells

CARRIED = "carried"
"""In a lesson's metadata: the keys of the old cells that an upgrade has dealt with."""


@dataclass(frozen=True, eq=False)
class Copy:
    path: Path
    content: bytes
    cells: list[Cell]
    stamp: Stamp

    @property
    def is_untouched(self) -> bool:
        return writing(self.cells) == self.stamp.cells != ""

    @property
    def is_of_a_lesson(self) -> bool:
        """Tell a renamed lesson from a notebook of their own with a few of our cells in it."""
        return bool(self.stamp.starters) and 2 * len(self.missing) <= len(self.stamp.cells.split())

    @cached_property
    def missing(self) -> frozenset[str]:
        """The fingerprints of our cells that the learner has changed or deleted."""
        return frozenset(self.stamp.cells.split()).difference(writing(self.cells).split())

    @cached_property
    def rewritten(self) -> frozenset[int]:
        """The places of the learner's cells that stand where one of ours is missing."""
        places = [index for index, cell in enumerate(self.cells) if cell.source.strip()]
        editions = self.stamp.cells.split(), writing(self.cells).split()
        found = []
        for _, first, last, start, end in SequenceMatcher(None, *editions, False).get_opcodes():
            own = [index for index in places[start:end] if self.is_own(self.cells[index])]
            unmarked = [index for index in own if not self.marked(self.cells[index])]
            missing = max(0, (last - first) - (len(own) - len(unmarked)))
            # Where they have added cells too, ours are most likely the longest.
            unmarked.sort(key=lambda index: -len(self.cells[index].source))
            found += unmarked[:missing]
        return frozenset(found)

    @cached_property
    def carried(self) -> list[str]:
        """The keys of old cells that must not come again, even if they were deleted here."""
        try:
            return list(map(str, self._notebook["metadata"][METADATA_KEY][CARRIED]))
        except (LookupError, TypeError):
            return []

    def key_of(self, cell: Cell) -> str:
        """Name a cell so that it is known again in any copy of this notebook."""
        return fingerprint(f"{self.stamp.cells} {cell.id} {cell.source}")

    def index(self, cell: Cell) -> int:
        return [each is cell for each in self.cells].index(True)

    def raw(self, cell: Cell) -> dict[str, Any]:
        """Give a cell as the file holds it."""
        return dict(self._notebook["cells"][self.index(cell)])

    @cached_property
    def _notebook(self) -> Any:
        return json.loads(self.content)

    def tries(self, cell: Cell, exercise: Exercise) -> bool:
        return self.marked(cell) == exercise.id or _sets(cell, exercise)

    def is_own(self, cell: Cell) -> bool:
        """Say whether the learner wrote or changed a cell."""
        return fingerprint(cell.source) not in self.stamp.cells

    def answer(self, exercise: Exercise) -> Cell | None:
        """Find the cell with their answer: of several, the one that the check saw."""
        starters = (self.stamp.starters.get(exercise.id), fingerprint(exercise.starter))
        subjects = self.subjects
        own = [index for index, subject in enumerate(subjects) if subject == exercise.id]
        if not own and exercise.id not in self.stamp.starters:
            return None
        passed = [index for index in own if (exercise.id, True) in self.cells[index].verdicts]
        checked = max(passed or own, default=len(self.cells))
        found = []
        for index, cell in enumerate(self.cells):
            code = code_in(cell.source)
            if not code.strip() or fingerprint(code) in starters or not self.is_own(cell):
                continue
            # Several exercises may use one name, such as `prediction`. The next one owns it.
            is_near = not own or (next(filter(None, subjects[index:]), None) == exercise.id)
            sets = _sets(cell, exercise)
            if self.marked(cell) == exercise.id or (sets and is_near and not self.marked(cell)):
                found.append((sets, index <= checked, index))
        return self.cells[max(found)[-1]] if found else None

    def marked(self, cell: Cell) -> str | None:
        """Name the exercise that the lesson made a cell for."""
        by_id = (name for name, known in self.stamp.answer_cells.items() if known == cell.id)
        return cell.exercise or next(by_id, None)

    @cached_property
    def subjects(self) -> list[str | None]:
        """For each cell, the exercise that it answers or checks."""
        checks = (checked_in(cell.source) if cell.is_code else [] for cell in self.cells)
        pairs = zip(self.cells, checks, strict=True)
        return [self.marked(cell) or next(iter(ids), None) for cell, ids in pairs]


def copy_of(path: Path, content: bytes, course: Course) -> Copy | None:
    """Read a notebook, or give None if it is none or is damaged."""
    cells = read_cells(content)
    if cells is None:
        return None
    return Copy(path, content, cells, stamp_of(json.loads(content), course))


def copies_in(folder: Path, course: Course) -> tuple[list[Copy], list[str]]:
    """Read the notebooks of a folder, and name those that are damaged."""
    read: dict[str, Copy | None] = {}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            read[path.name] = copy_of(path, path.read_bytes(), course)
        except OSError:
            read[path.name] = None
    return list(filter(None, read.values())), [name for name in read if not read[name]]


def _sets(cell: Cell, exercise: Exercise) -> bool:
    if exercise.magic:
        return cell.is_code and exercise.id in checked_in(cell.source)
    if exercise.kind is Kind.PROGRAM:
        return program_file(cell.source) == exercise.answer_name
    return cell.is_code and exercise.answer_name in set_by(cell.source)

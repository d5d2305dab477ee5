"""A learner's copy of a lesson: whether they have worked in it, and where their answers are."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.source.cells import checked_in, code_in, program_file
from lessontutor.source.names import set_by
from lessontutor.work.editions import Stamp, fingerprint, stamp_of, writing
from lessontutor.work.saved import Cell, read_cells


@dataclass(frozen=True, eq=False)
class Copy:
    path: Path
    content: bytes
    cells: list[Cell]
    stamp: Stamp

    @property
    def is_untouched(self) -> bool:
        return writing(self.cells) == self.stamp.cells != ""

    def is_own(self, cell: Cell) -> bool:
        """Say whether the learner wrote or changed a cell."""
        return fingerprint(cell.source) not in self.stamp.cells

    def answer(self, exercise: Exercise) -> Cell | None:
        """Find the cell with their answer: of several, the one that the check saw."""
        starters = (self.stamp.starters.get(exercise.id), fingerprint(exercise.starter))
        subjects = self._subjects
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
            if self._marked(cell) == exercise.id or (sets and is_near and not self._marked(cell)):
                found.append((sets, index <= checked, index))
        return self.cells[max(found)[-1]] if found else None

    def _marked(self, cell: Cell) -> str | None:
        by_id = (name for name, known in self.stamp.answer_cells.items() if known == cell.id)
        return cell.exercise or next(by_id, None)

    @cached_property
    def _subjects(self) -> list[str | None]:
        """For each cell, the exercise that it answers or checks."""
        checks = (checked_in(cell.source) if cell.is_code else [] for cell in self.cells)
        pairs = zip(self.cells, checks, strict=True)
        return [self._marked(cell) or next(iter(ids), None) for cell, ids in pairs]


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

"""What a learner wrote in an old notebook beside the answers, and where each piece goes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from lessontutor.exercises.course import Course
from lessontutor.source.cells import code_in
from lessontutor.work.copies import Copy
from lessontutor.work.editions import fingerprint, is_starter
from lessontutor.work.placing import Atlas, Side, Spot
from lessontutor.work.saved import Cell

_MOST_LINES = 80
"""In a longer text, the search for the added lines would keep the learner waiting."""


@dataclass(frozen=True)
class Addition:
    """A note, a cell of their own, an answer, or a cell of ours that they changed."""

    old: Copy
    cell: Cell
    source: str
    spot: Spot
    side: Side
    is_version: bool = False
    """Whether it is their version of a cell, which will stand beside another."""

    @property
    def key(self) -> str:
        return self.old.key_of(self.cell)


def additions_in(old: Copy, lessons: Iterable[Copy], course: Course) -> Iterator[Addition]:
    """Yield all that the learner wrote in a copy of a lesson, in its order."""
    atlas = Atlas(old, lessons)
    for index, cell in enumerate(old.cells):
        if _is_work(old, cell, course) and (addition := _placed(old, index, atlas, course)):
            yield addition


def _is_work(old: Copy, cell: Cell, course: Course) -> bool:
    if not cell.source.strip() or not old.is_own(cell):
        return False
    if not cell.is_code or cell.source.count("#") > code_in(cell.source).count("#"):
        return True
    if cell.calls_for_a_cell:  # Without its output, it would add that cell once more.
        return False
    code = code_in(cell.source)
    if not code.strip():
        return not old.marked(cell)
    return not (fingerprint(code) in old.stamp.starters.values() or is_starter(course, code))


def _placed(old: Copy, index: int, atlas: Atlas, course: Course) -> Addition | None:
    cell = old.cells[index]
    # Code goes above its counterpart, so that Run All leaves the lesson's names as it needs them.
    exercise = course.exercises.get(old.subjects[index] or "")
    if exercise and old.tries(cell, exercise) and (spot := atlas.of_exercise(exercise.id)):
        return Addition(old, cell, cell.source, spot, Side.ABOVE, bool(old.marked(cell)))
    spot = atlas.counterpart(cell)
    if spot and fingerprint(spot.cell.source) in old.missing:
        return Addition(old, cell, cell.source, spot, Side.INSTEAD, is_version=True)
    if spot:
        place = spot, Side.ABOVE if cell.is_code else Side.BELOW
    elif beside := atlas.beside_neighbour(index):
        place = beside
    else:
        return None
    if not cell.is_code and (added := _added_lines(cell.source, old.missing)):
        return Addition(old, cell, added, *place)
    return Addition(old, cell, cell.source, *place, bool(spot) or index in old.rewritten)


def _added_lines(text: str, missing: frozenset[str]) -> str | None:
    """Find the one run of lines without which a text is ours. Only its fingerprint is known."""
    lines = text.split("\n")
    if not missing or len(lines) > _MOST_LINES:
        return None
    for start, end in combinations(range(len(lines) + 1), 2):
        if fingerprint("\n".join(lines[:start] + lines[end:])) in missing:
            return "\n".join(lines[start:end]).strip("\n")
    return None

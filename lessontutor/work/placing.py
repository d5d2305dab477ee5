"""Find where a cell of an old notebook belongs in a new edition, whose lessons may be split."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from lessontutor.work.copies import Copy
from lessontutor.work.editions import fingerprint
from lessontutor.work.saved import Cell

_ALIKE = 0.6
"""The share of their words that two editions of one cell have in common."""
_ENOUGH_WORDS = 6
"""Shorter cells are often alike by chance."""


class Side(Enum):
    ABOVE = "above"
    INSTEAD = "instead"
    BELOW = "below"


@dataclass(frozen=True)
class Spot:
    """A cell of the new edition."""

    lesson: str
    cell: Cell

    def is_at(self, cell: Cell) -> bool:
        """Say whether this is that cell, in a copy that may have been worked in."""
        if self.cell.exercise:
            return cell.exercise == self.cell.exercise
        return cell.id == self.cell.id


class Atlas:
    """The way from the cells of one old notebook to those of the new edition."""

    def __init__(self, old: Copy, lessons: Iterable[Copy]) -> None:
        self._old = old
        self._spots = [
            Spot(lesson.path.name, cell)
            for lesson in lessons
            if _descends_from(old, lesson)
            for cell in lesson.cells
        ]

    def of_exercise(self, name: str | None) -> Spot | None:
        return self._one(spot for spot in self._spots if name and spot.cell.exercise == name)

    def counterpart(self, cell: Cell) -> Spot | None:
        """Find the cell that an old one has become."""
        if name := self._old.marked(cell):
            return self.of_exercise(name)
        spots = [s for s in self._spots if s.cell.is_code == cell.is_code and not s.cell.exercise]
        if same := self._one(spot for spot in spots if cell.id and spot.cell.id == cell.id):
            return same
        if self._old.is_own(cell):
            # A cell that they added may look like any of ours. It can be only one that they lack.
            lacking = (s for s in spots if fingerprint(s.cell.source) in self._old.missing)
            return _most_like(cell, lacking)
        if equal := [spot for spot in spots if spot.cell.source == cell.source]:
            return self._one(equal)
        return _most_like(cell, spots) if len(_words(cell.source)) >= _ENOUGH_WORDS else None

    def beside_neighbour(self, index: int) -> tuple[Spot, Side] | None:
        """Place a cell by the nearest one around it that is still there, or else at the end."""
        above = self._nearest(reversed(self._old.cells[:index]))
        below = self._nearest(self._old.cells[index + 1 :])
        if above and (not below or above[0] <= below[0]):
            return above[1], Side.BELOW
        if below:
            return below[1], Side.ABOVE
        at_home = [spot for spot in self._spots if spot.lesson == self._old.path.name]
        return ((at_home or self._spots)[-1], Side.BELOW) if self._spots else None

    def _nearest(self, cells: Iterable[Cell]) -> tuple[int, Spot] | None:
        """Find the first cell that is still there, and count our cells that are gone before it."""
        gone = 0
        for cell in cells:
            if spot := cell.source.strip() and self.counterpart(cell):
                return gone, spot
            if cell.source.strip() and not self._old.is_own(cell):
                gone += 1
        return None

    def _one(self, found: Iterable[Spot]) -> Spot | None:
        """Of a cell that both halves of a lesson have, take the one in the half with its name."""
        spots = list(found)
        if len(spots) > 1:
            spots = [spot for spot in spots if spot.lesson == self._old.path.name]
        return spots[0] if len(spots) == 1 else None


def _descends_from(old: Copy, lesson: Copy) -> bool:
    """Say whether a lesson has the name of an old one, or an exercise or a text of it."""
    if lesson.path.name == old.path.name or lesson.stamp.starters.keys() & old.stamp.starters:
        return True
    ids = {cell.id for cell in old.cells if cell.id}
    return any(cell.id in ids or not old.is_own(cell) for cell in lesson.cells if not cell.is_code)


def _most_like(cell: Cell, spots: Iterable[Spot]) -> Spot | None:
    best = max(spots, key=lambda spot: _likeness(cell, spot.cell), default=None)
    return best if best and _likeness(cell, best.cell) >= _ALIKE else None


def _likeness(one: Cell, other: Cell) -> float:
    first, second = _words(one.source), _words(other.source)
    return 2 * len(first & second) / (len(first) + len(second) or 1)


@lru_cache(maxsize=2048)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower()))

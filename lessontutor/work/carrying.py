"""Put work from old notebooks into a lesson, each piece of code below the cells that it needs."""

import ast
import json
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from lessontutor.exercises.kinds import Exercise
from lessontutor.source import names
from lessontutor.source.cells import checks_in, code_in, statements_in
from lessontutor.work.additions import Addition
from lessontutor.work.copies import CARRIED, Copy
from lessontutor.work.placing import Side
from lessontutor.work.saved import METADATA_KEY, Cell

VERSION = "*The next cell comes from your old edition, with what you wrote in it.*"

Raw = dict[str, Any]
"""A cell as a notebook's file holds it."""

_NOT_RUN = {"cell_type": "code", "outputs": (), "execution_count": None}


def with_work(
    lesson: Copy, answers: dict[Exercise, Copy], additions: list[Addition], carried: Iterable[str]
) -> bytes:
    """Give the lesson with this work in it, and a note of all that it has received."""
    notebook = json.loads(lesson.content)
    waiting = {exercise.id: exercise for exercise in answers}
    places = [(_index_for(addition, lesson), addition) for addition in additions]
    page = _Page()
    for index, (cell, raw) in enumerate(zip(lesson.cells, notebook["cells"], strict=True)):
        here = [addition for place, addition in places if place == index]
        instead = next((each for each in here if _replaces(each, cell, lesson)), None)
        for addition in here:
            if addition.side is not Side.BELOW and addition is not instead:
                page.add_beside(addition)
        exercise = waiting.pop(cell.exercise or "", None)
        if exercise and (answer := answers[exercise].answer(exercise)):
            page.add_answer(raw, exercise, answers[exercise], answer)
        elif instead:
            page.add_instead(raw, instead)
        else:
            page.keep(raw, cell, lesson.is_own(cell))
        for addition in here:
            if addition.side is Side.BELOW:
                page.add_beside(addition)
    if keys := sorted(set(carried)):
        notebook["metadata"].setdefault(METADATA_KEY, {})[CARRIED] = keys
    return json.dumps(notebook | {"cells": page.cells}, indent=1).encode()


class _Page:
    """A lesson's cells, put together from the top."""

    def __init__(self) -> None:
        self.cells: list[Raw] = []
        self._code: list[str] = []
        self._answered: set[str] = set()
        """The names that were set by the answers that the lesson had already."""
        self._changed: set[str] = set()
        """The names whose values may differ from those that the stored outputs were made with."""

    def keep(self, raw: Raw, cell: Cell, is_own: bool) -> None:
        """Add a cell of the lesson, without our output if it rests on carried code."""
        if cell.exercise and is_own:
            self._answered |= names.set_by(cell.source)
        if cell.is_code:
            self._code.append(code_in(cell.source).strip())
            if not is_own and self._changed & _reads(cell.source):
                raw = raw | _NOT_RUN
                self._changed |= names.set_by(cell.source)
            else:
                self._changed -= names.set_by(cell.source)
        self.cells.append(raw)

    def add_answer(self, raw: Raw, exercise: Exercise, old: Copy, answer: Cell) -> None:
        self._add_helpers(old, answer, is_answer=True)
        self._add_not_run(raw, _answer_text(exercise, answer))

    def add_instead(self, raw: Raw, addition: Addition) -> None:
        self._add_helpers(addition.old, addition.cell)
        self._add_theirs(raw, addition)

    def add_beside(self, addition: Addition) -> None:
        self._add_helpers(addition.old, addition.cell)
        raw = _new_cell()
        if addition.is_version:
            self.cells.append(_new_cell() | {"cell_type": "markdown", "source": VERSION})
        else:
            metadata = addition.old.raw(addition.cell).get("metadata") or {}
            raw["metadata"] = {name: metadata[name] for name in metadata if name != METADATA_KEY}
        self._add_theirs(raw, addition)

    def _add_theirs(self, raw: Raw, addition: Addition) -> None:
        """Add a cell with the learner's writing in it, and the pictures that they pasted there."""
        if addition.cell.is_code:
            return self._add_not_run(raw, addition.source)
        theirs = addition.old.raw(addition.cell)
        kept = {name: theirs[name] for name in ("cell_type", "attachments") if name in theirs}
        self.cells.append(raw | kept | {"source": addition.source})

    def _add_helpers(self, old: Copy, cell: Cell, is_answer: bool = False) -> None:
        if cell.is_code:
            for source in _helpers(old, cell, self._code, self._answered, is_answer):
                self._add_not_run(_new_cell(), source)

    def _add_not_run(self, raw: Raw, source: str) -> None:
        self.cells.append(raw | _NOT_RUN | {"source": source})
        self._code.append(code_in(source).strip())
        self._changed |= names.set_by(source)


def _new_cell() -> Raw:
    return {"id": uuid4().hex[:8], "metadata": {}}


def _index_for(addition: Addition, lesson: Copy) -> int:
    """Find an addition's cell in a lesson, or the last one if the learner has deleted it."""
    found = (index for index, cell in enumerate(lesson.cells) if addition.spot.is_at(cell))
    return next(found, len(lesson.cells) - 1)


def _replaces(addition: Addition, cell: Cell, lesson: Copy) -> bool:
    return addition.side is Side.INSTEAD and addition.spot.is_at(cell) and not lesson.is_own(cell)


def _answer_text(exercise: Exercise, answer: Cell) -> str:
    """Keep a cell that checks itself to the letter, and give that form to any other."""
    usual = exercise.cell(code_in(answer.source))
    checks = [given for _, given in checks_in(answer.source, exercise.id)]
    first_line = usual.partition("\n")[0]
    lacks_magic = first_line.startswith("%%") and not answer.source.startswith(first_line)
    return answer.source if "" in checks and not lacks_magic else usual


def _reads(source: str) -> set[str]:
    return {name for statement in statements_in(source) for name in names.reads(statement)}


def _helpers(
    old: Copy, user: Cell, above: list[str], newer: set[str], is_answer: bool
) -> list[str]:
    """List the code that a cell needs from its old notebook, and that is not `above` already.

    An old answer is left out if it sets one of the names that a `newer` answer above has set.
    """
    place = old.index(user)
    # An answer may rest on a cell below it. What stands above counts most, so it comes last.
    below = old.cells[place + 1 :] if is_answer else []
    others = [cell for cell in (*below, *old.cells[:place]) if cell.is_code]
    others = [cell for cell in others if not (cell.exercise and newer & names.set_by(cell.source))]
    homes = {statement: cell for cell in others for statement in statements_in(cell.source)}
    own = statements_in(user.source)
    own_names = {name for statement in own for name in names.sets(statement)}
    wanted = names.needed(own, own_names, also=own)[1]
    needed, _ = names.needed(list(homes), wanted)
    lacking = wanted.union(*map(names.reads, needed)).difference(*map(names.set_by, above))
    sources = []
    for statement in needed:
        if old.is_own(homes[statement]):
            sources.append(code_in(homes[statement].source).strip())
        elif names.changes(statement) & lacking:
            sources.append(ast.unparse(statement))  # The old lesson gave it, and the new does not.
    return [source for source in dict.fromkeys(sources) if source not in above]

"""Put answers from old notebooks into a lesson, each below the cells that it needs."""

import ast
import json
from uuid import uuid4

from lessontutor.exercises.kinds import Exercise
from lessontutor.source import names
from lessontutor.source.cells import code_in, statements_in
from lessontutor.work.copies import Copy
from lessontutor.work.saved import Cell

_NOT_RUN = {"cell_type": "code", "outputs": (), "execution_count": None}


def with_answers(lesson: Copy, answers: dict[Exercise, Copy]) -> bytes:
    """Give the lesson with each of these exercises answered as it is in its old notebook."""
    notebook = json.loads(lesson.content)
    cells: list[object] = []
    waiting = {exercise.id: exercise for exercise in answers}
    above: list[str] = []
    theirs: set[str] = set()
    for cell, raw in zip(lesson.cells, notebook["cells"], strict=True):
        exercise = waiting.pop(cell.exercise or "", None)
        if exercise and (answer := answers[exercise].answer(exercise)):
            for source in _helpers(answers[exercise], answer, above, theirs):
                cells.append({**_NOT_RUN, "id": uuid4().hex[:8], "metadata": {}, "source": source})
                above.append(source)
            raw |= {**_NOT_RUN, "source": exercise.cell(code_in(answer.source))}
        elif cell.exercise and lesson.is_own(cell):
            theirs |= names.set_by(cell.source)
        cells.append(raw)
        if raw["cell_type"] == "code":
            above.append(code_in("".join(raw["source"])).strip() if cell.exercise else cell.source)
    return json.dumps(notebook | {"cells": cells}, indent=1).encode()


def _helpers(old: Copy, answer: Cell, above: list[str], newer: set[str]) -> list[str]:
    """List the code that an answer needs from its old notebook, and that is not `above` already.

    An old answer is left out if it sets one of the names that a `newer` answer above has set.
    """
    place = [cell is answer for cell in old.cells].index(True)
    # What stands above the answer counts most, so it comes last.
    others = [cell for cell in (*old.cells[place + 1 :], *old.cells[:place]) if cell.is_code]
    others = [cell for cell in others if not (cell.exercise and newer & names.set_by(cell.source))]
    homes = {statement: cell for cell in others for statement in statements_in(cell.source)}
    own = statements_in(answer.source)
    wanted = names.needed(own, {name for statement in own for name in names.sets(statement)})[1]
    needed, _ = names.needed(list(homes), wanted)
    lacking = wanted.union(*map(names.reads, needed)).difference(*map(names.set_by, above))
    sources = []
    for statement in needed:
        if old.is_own(homes[statement]):
            sources.append(code_in(homes[statement].source).strip())
        elif names.changes(statement) & lacking:
            sources.append(ast.unparse(statement))  # The old lesson gave it, and the new does not.
    return [source for source in dict.fromkeys(sources) if source not in above]

"""Say which cell a name belongs to, and what to do when Python no longer agrees with the screen."""

import ast
import re

from lessontutor.checking.starters import essence
from lessontutor.exercises.kinds import Exercise
from lessontutor.notebook import history, session
from lessontutor.notebook.history import Run
from lessontutor.source.cells import checked_in, exercise_named_by, statements_in
from lessontutor.source.names import set_by, sets
from lessontutor.values import cut, kind
from lessontutor.work.saved import Cell

FORGOTTEN = "Python forgets everything when it restarts, and each time you come back."
FRESH = "If it was a part of the lesson, `fresh_lesson()` makes a new copy to take it from."
RUN_ABOVE = "choose Run ▸ Run All Above Selected Cell in the menu"


def tag_of(run: Run) -> str | None:
    """Give the id of the exercise that the lesson made this cell for."""
    if own := exercise_named_by(run.cell):
        return own
    cell = saved(run) if run.cell else None
    return cell.exercise if cell else None


def saved(run: Run) -> Cell | None:
    """Find a run's cell in the notebook as it was last saved."""
    return next((cell for cell in session.saved_cells() if _is(cell, run)), None)


def below(run: Run) -> list[Cell]:
    """List the saved cells that follow a run's own."""
    above = _above(run)
    return [] if above is None else session.saved_cells()[len(above) + 1 :]


def describe(cell: Cell | Run) -> str:
    """Name a cell so that it can be found: by its first line, and the heading above it."""
    lines = (line.strip() for line in cell.source.split("\n"))
    first = next((line for line in lines if line and line[0] != "#"), "").replace("`", "'")
    texts = (each.source for each in _above(cell) or () if not each.is_code)
    headings = re.findall(r"^#+ (.+)", "\n".join(texts), re.M)
    under = f", under “{cut(headings[-1], 60)}”" if headings else ""
    return f"the cell that begins with `{cut(first, 50)}`{under}"


def not_run(name: str) -> str | None:
    """Say which cell must be run, or mended, before Python knows a name."""
    now, run = history.current(), history.source_of(name)
    if run and run is not now and run.error:
        return _failed(name, run)
    above = _above(now) if now else None
    makers = [
        cell
        for cell in (session.saved_cells() if above is None else above)
        if cell.is_code and name in set_by(cell.source)
        if not any(_is(cell, run) for run in history.cells())
    ]
    if not makers:
        return None
    start = f"Python does not know `{name}` yet. It is made by {describe(makers[-1])}."
    for run in history.cells():
        if run.error and run is not now and saved(run) in (_above(makers[-1]) or ()):
            return (
                f"{start} Run All does not get that far, because it stops with "
                f"`{run.error}` at {describe(run)}. Mend that cell first. Then {RUN_ABOVE}."
            )
    return f"{start} {FORGOTTEN} Run that cell, or {RUN_ABOVE}. Then run this one again."


def out_of_date(name: str, is_function: bool) -> str | None:
    """Say why the value that Python has under a name is not what the screen shows."""
    run, value = history.source_of(name), session.variables().get(name)
    if not run:
        return None
    if run.spoils(name) and (is_function or not statements_in(run.source)):
        return _failed(name, run)
    if not run.sets(name):
        return (
            f"The cell that made `{name}` was deleted, or it no longer makes it. Python only "
            f"remembers an old `{name}`. {_way_back(name)}"
        )
    if is_function and not callable(value):
        for other in history.cells():
            if other is not run and _defines_function(other.source, name):
                return (
                    f"`{name}` was a function, but it is {kind(value)} now. It was replaced by "
                    f"{describe(run)}. To get it back, run {describe(other)}."
                )
    if is_edited(run):
        return (
            f"You changed {describe(run)}, but you have not run it since. So Python still has "
            f"the old `{name}`. Run that cell, and then this one again."
        )
    return None


def is_edited(run: Run) -> bool:
    """Say whether a cell was saved with other code after its run. An unsaved change is unseen."""
    cell, notebook = saved(run), session.open_notebook()
    if not (cell and notebook) or run is history.current():
        return False
    return notebook.stat().st_mtime > run.started and essence(cell.source) != essence(run.source)


def answers_another(run: Run, exercise: Exercise) -> bool:
    """Say whether a cell is for some other exercise, whose answer has the same name."""
    ids, known = {tag_of(run), *checked_in(run.source)}, session.course().exercises
    names = [other.answer_name for other in known.values() if other.id in ids]
    return exercise.id not in ids and exercise.answer_name in names


def _way_back(name: str) -> str:
    makers = [each.id for each in session.course().exercises.values() if each.answer_name == name]
    if len(makers) == 1:
        return f'Run `my_answer("{makers[0]}")` to get its cell back, and then run that.'
    return f"Put its code back in a cell, and run it. {FRESH}"


def _failed(name: str, run: Run) -> str:
    return (
        f"`{name}` should be made by {describe(run)}. But that cell stopped with `{run.error}`. "
        "Mend it and run it. Then run this one again."
    )


def _defines_function(source: str, name: str) -> bool:
    kinds = ast.FunctionDef | ast.ImportFrom
    return any(isinstance(node, kinds) and name in sets(node) for node in statements_in(source))


def _above(cell: Cell | Run) -> list[Cell] | None:
    """List the saved cells above one, or give None if it has not been saved."""
    cells, own = session.saved_cells(), saved(cell) if isinstance(cell, Run) else cell
    return cells[: cells.index(own)] if own in cells and own else None


def _is(cell: Cell, run: Run) -> bool:
    return cell.id == run.cell if run.cell and cell.id else cell.source == run.source

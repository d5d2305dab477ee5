"""Take the text of an answer out of the cells that have been run."""

import ast
import builtins
import inspect
import linecache
from functools import partial
from pathlib import Path
from typing import Any

from lessontutor import files
from lessontutor.checking.gathering import Modules, gathered, whole_cell
from lessontutor.checking.judge import Submission
from lessontutor.exercises.kinds import Exercise
from lessontutor.faults import WrongCall
from lessontutor.notebook import history, session, whereabouts
from lessontutor.notebook.history import Run
from lessontutor.source import names
from lessontutor.source.code import Code, called


def own_modules() -> Modules:
    return partial(files.module_in, session.folder())


def from_cell(exercise: Exercise, run: Run, name: str = "") -> list[Submission]:
    """Gather the answer in a cell. Raise WrongCall if another cell must be run or mended first."""
    # A cell that failed before it had set anything is as if it had never been run.
    runs = [each for each in history.cells()[::-1] if each is run or each.changed or not each.error]
    texts = gathered(exercise, [each.source for each in runs], runs.index(run), own_modules(), name)
    found = [Submission(exercise, text, "Your cell", name) for text in texts]
    _insist_on_helpers(exercise, found[0].code, names.set_by(run.source))
    return found


def as_it_ran(exercise: Exercise, run: Run) -> Submission:
    """Gather all of a cell that has ended with an error, wherever in it that was."""
    runs = history.cells()[::-1]
    cells = [each.source for each in runs[: runs.index(run) + 1]]
    return Submission(exercise, whole_cell(exercise, cells, own_modules()), "Your cell")


def from_line(exercise: Exercise, line: str) -> Submission:
    """Gather the answer in a line that nobody has typed, such as `squares = 8 * 8`."""
    cells = [*(run.source for run in reversed(history.cells())), line]
    texts = gathered(exercise, cells, len(cells) - 1, own_modules())
    return Submission(exercise, texts[0], "Your cell")


def from_function(exercise: Exercise, function: Any, line: str = "") -> Submission:
    """Find the text of a function that was handed over. `line` is how the call wrote it."""
    own_name = getattr(inspect.unwrap(function), "__name__", "")
    for name in (exercise.answer_name, own_name, *session.variables()):
        run = history.source_of(name) if session.variables().get(name) is function else None
        if run and name in names.set_by(run.source):
            if advice := whereabouts.out_of_date(name, is_function=True):
                raise WrongCall(advice)
            return from_cell(exercise, run, name)[0]
    if line:
        return from_line(exercise, line)
    if inspect.isfunction(function) and function.__globals__.get(own_name) == function:
        path = inspect.getfile(function)
        if own_name in names.set_by(script := "".join(linecache.getlines(path))):
            beside = partial(files.module_in, Path(path).parent)
            (text,) = gathered(exercise, [script], 0, beside, own_name)
            return Submission(exercise, text, name=own_name)
    return Submission(exercise, "", objects={exercise.answer_name: function})


def _insist_on_helpers(exercise: Exercise, code: Code, own: frozenset[str]) -> None:
    """The text is what the screen shows only if each cell that it rests on is as it was run."""
    nodes = list(ast.walk(code.tree))
    calls = {called(node) for node in nodes}
    # A function may give its own global a value, and then needs no cell to do that.
    own |= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    parts = (part.name for part in getattr(exercise, "parts", ()))
    read = {name for statement in code.tree.body for name in names.reads(statement)}
    for name in sorted({*read, *parts} - own):
        if advice := _advice(exercise, name, name in calls):
            raise WrongCall(advice)
    # What the exercise gives is left out of the text, but the notebook needs its helpers too.
    given, _ = names.needed(Code.of(exercise.given).tree.body, read - names.set_by(code.text))
    for name in sorted({name for statement in given for name in names.reads(statement)} - own):
        if name not in session.variables() and (advice := _advice(exercise, name, True)):
            raise WrongCall(advice)


def _advice(exercise: Exercise, name: str, is_called: bool) -> str | None:
    if hasattr(builtins, name):
        return None  # Whatever has become of it in the notebook, the text makes sense.
    if name in session.variables():
        return whereabouts.out_of_date(name, is_called)
    if advice := whereabouts.not_run(name):
        return advice
    if name not in names.set_by(exercise.given):
        return None
    unknown = f"Python does not know `{name}`."
    if session.saved_cells():
        if home := _other_lesson(exercise):
            return f"{unknown} Copy it from {home} into a cell here, and run that."
        return f"{unknown} The cell that made it is gone or changed. {whereabouts.FRESH}"
    return f"{unknown} A cell higher up makes it, so {whereabouts.RUN_ABOVE}."


def _other_lesson(exercise: Exercise) -> str | None:
    """Name the notebook of the course that an exercise is from, unless that is the open one."""
    here = {cell.exercise for cell in session.saved_cells()}
    for lesson in session.course().lessons:
        ids = {each.id for each in lesson.exercises}
        if lesson.number and exercise.id in ids and ids.isdisjoint(here):
            return lesson.notebook
    return None

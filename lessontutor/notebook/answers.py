"""Find the answer to an exercise in a running notebook, and make sure that it is current."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from lessontutor import files
from lessontutor.checking.gathering import with_modules
from lessontutor.checking.judge import Submission, judge
from lessontutor.checking.starters import essence, is_untouched
from lessontutor.diagnosis.causes import Cause
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.exercises.plots import PlotExercise
from lessontutor.faults import WrongCall
from lessontutor.judging.tasks import tasks_of
from lessontutor.notebook import history, session, taking, whereabouts
from lessontutor.notebook.history import Run
from lessontutor.notebook.tracebacks import Exit
from lessontutor.running import runner
from lessontutor.running.protocol import Outcome
from lessontutor.source import names
from lessontutor.source.cells import (
    CHECK_LINE,
    as_python,
    checks_in,
    code_in,
    only_calls,
    program_file,
)
from lessontutor.source.code import source_text
from lessontutor.values import kind, result, same

NOTHING = object()
"""Stands for an answer that was not given, so that it is looked up by its name."""

CELL_FAILED = Cause(
    "cell-failed", "Python stopped with `{error}`. Run that cell again, and read what it says."
)


class Lost(WrongCall):
    """A part of the exercise's cell is gone, so the way back should be offered."""


def take(exercise: Exercise, answer: object) -> list[Submission]:
    """Give the texts of an answer, the shortest first, or raise WrongCall with what to do."""
    name = exercise.answer_name
    if refusal := session.lacking.get(type(exercise)):
        raise WrongCall(refusal)
    if path := file_of(exercise, answer):
        return [_take_file(exercise, path)]
    if exercise.magic:
        return [_take_text(exercise)]
    usage = f'`check("{exercise.id}", {name})`'
    if isinstance(answer, str) and answer == name:
        raise WrongCall(f"Write `{name}` without quotes: {usage}.")
    if isinstance(answer, str) and answer.endswith(".py"):
        raise WrongCall(f"This exercise is written in a cell and needs no file: {usage}.")
    if answer is NOTHING and not session.shell():
        raise WrongCall(f"Give your answer too: {usage}.")
    run, line = None, _written_in_call(exercise)
    # Python keeps only one 64, so being the same object does not prove that the name was written.
    is_named = line in ("", f"{name} = {name}")
    if answer is NOTHING or (is_named and answer is session.variables().get(name, NOTHING)):
        run, line = _answer_cell(exercise), ""
        if run and run.error and (exercise.kind is Kind.VALUE or run.spoils(name)):
            return [_take_failed(exercise, run)]
        _insist_on_current(exercise, run)
        answer = session.variables()[name]
    if exercise.kind is Kind.VALUE:
        if not (run and name in names.set_by(run.source)):
            return [_given(exercise, answer, line)]
        # The whole cell tells more of a mistake, if its trial lines can run outside the notebook.
        shortest, *fuller = taking.from_cell(exercise, run)
        return [shortest, *(each for each in fuller if not _run_again(each).broke_off)]
    if answer is ...:
        return [Submission(exercise, "")]
    if not callable(answer):
        raise WrongCall(
            f"The check needs a function, but it got {kind(answer)}. "
            f"Define `{name}` with `def`, and write no brackets after it here: {usage}."
        )
    return [taking.from_function(exercise, answer, line)]


def file_of(exercise: Exercise, answer: object) -> str | None:
    """Give the file that an answer names, or None if it is a function or a value."""
    if isinstance(answer, os.PathLike):
        return str(os.fspath(answer))
    if exercise.kind is not Kind.PROGRAM:
        is_file = isinstance(answer, str) and answer.endswith(".py") and os.path.isfile(answer)
        return str(answer) if is_file else None
    if answer is NOTHING:
        return exercise.answer_name
    if isinstance(answer, str) and answer.strip() and "\n" not in answer:
        return answer
    raise WrongCall(
        "This exercise is a whole program, so give the name of its file, in quotes: "
        f'`check("{exercise.id}", "{exercise.answer_name}")`.'
    )


def numbered_as_its_cell(path: str | os.PathLike[str], content: bytes) -> str:
    """Give a file with the line numbers of the cell that saved it, as on the screen."""
    source = source_text(content)
    runs = (run.source for run in history.cells())
    for cell in (*runs, *(cell.source for cell in session.saved_cells())):
        if program_file(cell) == os.fspath(path) and code_in(cell) == code_in(source):
            return as_python(cell)
    return source


def _answer_cell(exercise: Exercise) -> Run | None:
    """Give the latest run of the cell that is meant to hold the answer."""
    now, run = history.current(), history.source_of(exercise.answer_name)
    is_own = now and _is_cell_of(exercise, now)
    # A function may have moved to a cell of its own, but many exercises have a `prediction`.
    return now if now and is_own and (now.error or not run or exercise.kind is Kind.VALUE) else run


def _is_cell_of(exercise: Exercise, run: Run) -> bool:
    """Say whether a cell is meant to hold the answer: it is marked so, or checks its own code."""
    if not essence(run.source):
        return False
    if whereabouts.tag_of(run) == exercise.id:
        return True
    lines = CHECK_LINE.finditer(run.source)
    checks_itself = any(line["id"] == exercise.id and not line["answer"] for line in lines)
    return checks_itself and not only_calls(run.source)


def _insist_on_current(exercise: Exercise, run: Run | None) -> None:
    name = exercise.answer_name
    if run and not run.sets(name):
        how = (
            f"define it with `def {name}`"
            if exercise.kind is Kind.FUNCTION
            else f"write `{name} =`"
        )
        others = ", ".join(f"`{other}`" for other in sorted(names.set_by(run.source))[:3])
        raise Lost(
            f"Your cell no longer sets `{name}`{f', only {others}' if others else ''}. The check "
            f"looks for your answer under exactly that name, so {how} there."
        )
    if name not in session.variables():
        if advice := whereabouts.not_run(name):
            raise WrongCall(advice)
        raise Lost(
            f"The check looks for your answer under the name `{name}`, and there is none yet. "
            "Run the exercise's cell, and keep that name in it."
        )
    if advice := whereabouts.out_of_date(name, exercise.kind is Kind.FUNCTION):
        raise WrongCall(advice)
    by_the_way = run and exercise.kind is Kind.VALUE and name not in names.set_by(run.source)
    if run and (whereabouts.answers_another(run, exercise) or (by_the_way and _has_run(exercise))):
        raise WrongCall(
            f"The value of `{name}` is not your answer to this exercise: it comes from "
            f"{whereabouts.describe(run)}. Run this exercise's own cell, and check again."
        )


def _has_run(exercise: Exercise) -> bool:
    return any(whereabouts.tag_of(run) == exercise.id for run in history.cells())


def _take_text(exercise: Exercise) -> Submission:
    """Take a cell's text alone: values left by an earlier try could make a wrong order work."""
    run = next((run for run in history.cells() if _is_cell_of(exercise, run)), None)
    if not run:
        raise Lost("The answer to this exercise is the text of its own cell. Run that cell.")
    if whereabouts.is_edited(run):
        raise WrongCall("You changed the exercise's cell, but you have not run it since. Run it.")
    if run.unknown and (advice := whereabouts.not_run(run.unknown)):
        raise WrongCall(advice)
    return Submission(exercise, run.source, "Your cell")


def _take_file(exercise: Exercise, path: str) -> Submission:
    """Take a file or, if that is the exercise's own, what its cell has just saved there."""
    if path == exercise.answer_name and (run := _program_cell(exercise)):
        _insist_on_saved(exercise, run)
        if run is history.current():
            return from_file(exercise, path, as_python(run.source))
    content = files.read(path, getattr(exercise, "filename", ""))
    return from_file(exercise, path, numbered_as_its_cell(path, content))


def _program_cell(exercise: Exercise) -> Run | None:
    for run in history.cells():
        if program_file(run.source) == exercise.answer_name or _is_cell_of(exercise, run):
            return run
    return None


def _insist_on_saved(exercise: Exercise, run: Run) -> None:
    """An old file must not pass in place of the program that is on the screen."""
    path, saved_as = exercise.answer_name, program_file(run.source)
    if saved_as != path and not is_untouched(exercise, run.source):
        if saved_as:
            raise Lost(
                f"This exercise's file must be called `{path}`, but your cell saves `{saved_as}`. "
                f"Make its first line `%%program {path}`, and run it again."
            )
        raise Lost(
            f"The line `%%program {path}` is missing from the top of your program's cell, so "
            "the file was not saved. Make it the very first line, with nothing above it, not "
            "even a comment. Then run that cell again."
        )
    if whereabouts.is_edited(run):
        raise WrongCall(
            f"You changed your program's cell, but you have not run it since, so `{path}` is "
            "still the old program. Run that cell, and then this one again."
        )


def from_file(exercise: Exercise, path: str | os.PathLike[str], source: str) -> Submission:
    whole = with_modules(source, partial(files.module_in, Path(path).parent))
    return Submission(exercise, whole, os.path.basename(path), unseen=history.functions())


def _given(exercise: Exercise, value: object, line: str) -> Submission:
    """Take a value that no cell sets. If it is right, it matters how the call has come by it."""
    if isinstance(exercise, PlotExercise):
        raise WrongCall(f'Draw the picture in one cell, and end it with `check("{exercise.id}")`.')
    bare = Submission(exercise, "", objects={exercise.answer_name: value})
    if line and judge(bare, explain=False):
        written = taking.from_line(exercise, line)
        if same(_run_again(written).value, result(value)):
            return replace(written, is_unwritten=True)
    return bare


def _written_in_call(exercise: Exercise) -> str:
    """Read `check("id", 8 * 8)` as the line that would give the answer that value."""
    checks = checks_in(now.source if (now := history.current()) else "", exercise.id)
    given = [answer for _, answer in checks if answer]
    return f"{exercise.answer_name} = {given[0]}" if len(given) == 1 else ""


def _take_failed(exercise: Exercise, run: Run) -> Submission:
    """Take a cell that ended with an error, to be explained in place of any older answer."""
    if run.unknown and (advice := whereabouts.not_run(run.unknown)):
        raise WrongCall(advice)
    if run.error == Exit.__name__:
        raise WrongCall("Your cell did not get to its end.")
    cell = taking.as_it_ran(exercise, run)
    if not cell.code.error:
        again = _run_again(cell)
        is_same = (
            again.crash.kind == run.error if again.crash else again.halt not in ("", "missing")
        )
        if not is_same:
            cell = replace(cell, finding=CELL_FAILED.found(error=run.error))
    return replace(cell, stopped=True)


def _run_again(cell: Submission) -> Outcome:
    job = tasks_of(cell.exercise)[-1].job._replace(mode="value", cases=((),), draws="")
    return runner.run(cell.job(job)).outcomes[0]

"""Bring back an exercise's starter, or the learner's own last answer that passed."""

from collections.abc import Callable
from contextlib import suppress

from lessontutor.checking.starters import essence
from lessontutor.exercises.kinds import Exercise
from lessontutor.exercises.played import refuse_if_played
from lessontutor.faults import WrongCall
from lessontutor.notebook import display, history, session, whereabouts
from lessontutor.notebook.display import calmly
from lessontutor.notebook.history import Run
from lessontutor.source.cells import checked_in
from lessontutor.work import record

_served: set[tuple[str, str, str]] = set()
"""Each cell that has added another, with the title and the exercise of what it added."""


def starter(exercise_id: str | None = None) -> None:
    """Add a cell with an exercise as it was given: starter("is-jump"). With no id, list them."""
    _bring_back("starter", exercise_id, "The starter.", lambda exercise: exercise.starter)


def my_answer(exercise_id: str | None = None) -> None:
    """Add a cell with your last answer that passed: my_answer("is-jump"). With no id, list them."""
    _bring_back("my_answer", exercise_id, "Your last answer that passed.", last_pass)


def last_pass(exercise: Exercise) -> str | None:
    return record.last_pass(session.folder(), exercise)


def _bring_back(
    command: str, exercise_id: str | None, title: str, code_of: Callable[[Exercise], str | None]
) -> None:
    with calmly():
        if not isinstance(exercise_id, str) or not _is_known(exercise_id):
            calls = [f'{command}("{e.id}")' for e in _exercises_here() if code_of(e) is not None]
            if not calls:
                raise WrongCall("You have not passed an exercise of this lesson yet.")
            advice = "Copy one of these lines into a cell, and run it."
            return display.show_code("Which exercise?", advice, "\n".join(calls))
        exercise = session.find(exercise_id)
        if (code := code_of(exercise)) is None:
            refuse_if_played(exercise, "answer to bring back", "The board shows your best time.")
            raise WrongCall(
                f'None of your answers to this has passed yet. `starter("{exercise.id}")` gives '
                "the cell as it was at first."
            )
        _put_in_a_cell(exercise, title, exercise.cell(code))


def _put_in_a_cell(exercise: Exercise, title: str, text: str) -> None:
    now = history.current()
    # A call that was typed over the exercise's own cell gives way to what it asks for.
    is_own = bool(now and whereabouts.tag_of(now) == exercise.id and not essence(now.source))
    if not now:
        return display.show_code(title, "Copy it into the exercise's cell.", text)
    if not is_own and _is_left_behind(now, exercise, title):
        advice = (
            "This line has been run before, so no cell was added. Copy the code, or type the "
            "line in a new cell."
        )
        return display.show_code(title, advice, text)
    if now.has_written_a_cell:
        advice = "One cell can add only one other. Copy the code, or run this line in a new cell."
        return display.show_code(title, advice, text)
    now.has_written_a_cell = True
    if now.cell and not is_own:
        _served.add((now.cell, title, exercise.id))
    now.shown.add(exercise.id)
    where = "It is back in this cell" if is_own else "It is in a new cell below"
    display.show_code(title, f"{where}, ready to run. Nothing else was changed.", text)
    session.shell().set_next_input(text, replace=is_own)


def _is_left_behind(now: Run, exercise: Exercise, title: str) -> bool:
    """Say whether a call has had its cell already, and runs again only as Run All runs it."""
    if (now.cell, title, exercise.id) in _served:
        return True
    saved = whereabouts.saved(now)
    if not saved or saved.source != now.source:
        return False
    # After a restart its saved output tells, or else the cell that it added.
    if title in saved.shown:
        return True
    added = (cell for cell in whereabouts.below(now)[:2] if not cell.exercise)
    return any(exercise.id in checked_in(cell.source) for cell in added)


def _is_known(exercise_id: str) -> bool:
    with suppress(WrongCall):
        return bool(session.find(exercise_id))
    return False


def _exercises_here() -> list[Exercise]:
    """List the exercises of the open lesson, or of the whole course if that is not known."""
    notebook, course = session.open_notebook(), session.course()
    tags = {cell.exercise for cell in session.saved_cells()}
    here = [
        exercise
        for lesson in course.lessons
        if (notebook and notebook.name == lesson.notebook)
        or tags & {e.id for e in lesson.exercises}
        for exercise in lesson.exercises
    ]
    return here or list(course.exercises.values())

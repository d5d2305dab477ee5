"""Bring back an exercise's starter, or the learner's own last answer that passed."""

from collections.abc import Callable

from chesslessons.checking.exercise import Exercise
from chesslessons.checking.faults import WrongCall
from chesslessons.classroom import record
from chesslessons.notebook import display, session
from chesslessons.notebook.display import calmly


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
        if exercise_id is None:
            calls = [f'{command}("{e.id}")' for e in _exercises_here() if code_of(e) is not None]
            if not calls:
                raise WrongCall("You have not passed an exercise of this lesson yet.")
            advice = "Copy one of these lines into a cell, and run it."
            return display.show_code("Which exercise?", advice, "\n".join(calls))
        exercise = session.find(exercise_id)
        if (code := code_of(exercise)) is None:
            raise WrongCall(
                f'None of your answers to this has passed yet. `starter("{exercise.id}")` gives '
                "the cell as it was at first."
            )
        advice = "It is in a new cell below, ready to run. Nothing else was changed."
        display.show_code(title, advice, exercise.cell(code))
        if shell := session.shell():
            shell.set_next_input(exercise.cell(code))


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

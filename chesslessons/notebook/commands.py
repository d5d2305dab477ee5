"""What a learner calls in a notebook: check, hint, solution, run_program and step_through."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from chesslessons.checking import files, starters
from chesslessons.checking.exercise import Exercise, ProgramExercise
from chesslessons.checking.judge import examine, judge, judge_file
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.verdict import Verdict
from chesslessons.exercises.course import find_exercise, lessons
from chesslessons.notebook import cells, display, history
from chesslessons.notebook.dialogue import show_run
from chesslessons.notebook.stepper import show_steps

_NOTHING = object()
_hints_shown: Counter[str] = Counter()
_last_checked: dict[str, object] = {}


def check(exercise_id: str, answer: object = _NOTHING) -> Verdict:
    """Check a value, a function or a file: check("knight-move", "knight_move.py")."""
    try:
        exercise, answer = _exercise_and_answer("check", exercise_id, answer)
        if path := cells.file_of(exercise, answer):
            verdict = judge_file(exercise, path, history.functions())
            return _noting_repeats(verdict, files.read(path))
        submission = cells.take(exercise, answer)
    except ValueError as error:
        return Verdict(str(exercise_id)[:60], False, str(error), attempted=False, judged=False)
    if isinstance(submission, Verdict):
        run = history.failed_run(getattr(exercise, "name", ""))
        return _noting_repeats(submission, run and run.source)
    code = submission.code
    return _noting_repeats(judge(exercise, submission), (code.text, code.other_cells))


def hint(exercise_id: str, number: int | None = None) -> None:
    """Show an exercise's next hint, or the one with this number: hint("knight-move", 2)."""
    with _calmly():
        exercise = find_exercise(exercise_id)
        count = len(exercise.hints)
        if not count:
            raise ValueError("This exercise has no hints.")
        if number is None:
            number = _hints_shown[exercise.id] % count + 1
        if not isinstance(number, int) or not 1 <= number <= count:
            raise ValueError(f"The hints of this exercise have the numbers 1 to {count}.")
        _hints_shown[exercise.id] = number
        after = f'For the next, run `hint("{exercise.id}")` again.'
        if number == count:
            after = f'That was the last hint. `solution("{exercise.id}")` shows a whole answer.'
        display.show_note(f"Hint {number} of {count}.", exercise.hints[number - 1], after=after)


def solution(exercise_id: str) -> None:
    """Show one way to solve an exercise: solution("knight-move")."""
    with _calmly():
        text = find_exercise(exercise_id).solution.strip("\n")
        title, advice = "One solution.", "Read it, then write your own without looking."
        html = display.box(display.paragraph(advice, title) + display.block(text), display.BLUE)
        display.show(f"{title} {advice}\n\n{text}", html)


def run_program(file: str | os.PathLike[str], *lines: object) -> None:
    """Run a file, type these lines into it, and show the screen: run_program("hi.py", "Ada")."""
    with _calmly():
        if not isinstance(file, str | os.PathLike):
            raise ValueError('Give the name of a file first, in quotes: `run_program("hi.py")`.')
        parts = [part for line in lines for part in (line if isinstance(line, list) else [line])]
        show_run(file, tuple(map(str, parts)))


def step_through(exercise_id: str, answer: object = _NOTHING) -> None:
    """Watch your code line by line, on an input where it fails. Call it as you call check."""
    with _calmly():
        exercise, answer = _exercise_and_answer("step_through", exercise_id, answer)
        if not starters.has_blanks(exercise):
            # A starter that holds a bug is worth watching before anything is changed.
            exercise = replace(exercise, starter="")
        submission = cells.take(exercise, answer)
        if isinstance(submission, Verdict):
            raise ValueError(f"There is nothing to step through yet. {submission.message}")
        with Worker() as worker:
            show_steps(examine(exercise, submission, worker))


def save_program(line: str, cell: str) -> None:
    """Do the work of `%%program FILE`: save the rest of the cell as that file."""
    path = Path(line.partition("#")[0].strip().strip("\"'"))
    given = (e.starter for lesson in lessons() for e in lesson.exercises)
    with _calmly():
        if path.suffix != ".py":
            raise ValueError("Write the name of a Python file after it: `%%program hello.py`.")
        try:
            print(files.save(path, cell, is_starter=cell.split() in map(str.split, given)))
        except OSError as error:
            raise ValueError(f"`{path}` cannot be saved: {error.strerror}.") from error


def _noting_repeats(verdict: Verdict, source: object) -> Verdict:
    """Add a note if the same code fails twice in a row: its cell may not have been run."""
    before = _last_checked.get(verdict.exercise)
    _last_checked[verdict.exercise] = now = (source, verdict.message)
    if verdict.passed or not verdict.attempted or now != before:
        return verdict
    note = "This is the same code as last time. Did you run its cell after changing it?"
    return replace(verdict, notes=(*verdict.notes, note))


def _exercise_and_answer(caller: str, exercise_id: str, answer: object) -> tuple[Exercise, object]:
    if not isinstance(exercise_id, str):
        raise ValueError(f"Give `{caller}` the exercise's id first, in quotes, then your answer.")
    exercise = find_exercise(exercise_id)
    if answer is not _NOTHING:
        return exercise, answer
    if isinstance(exercise, ProgramExercise):
        return exercise, exercise.filename
    name = getattr(exercise, "name", "")
    raise ValueError(f'Give your answer too: `{caller}("{exercise.id}", {name})`.')


@contextmanager
def _calmly() -> Iterator[None]:
    """Show a wrong call as a note, not as a traceback."""
    try:
        yield
    except ValueError as error:
        display.show_note("", str(error), display.GREY)

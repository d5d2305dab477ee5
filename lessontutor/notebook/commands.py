"""What a learner calls in a notebook: check, hint, solution, run_program and step_through."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

from lessontutor import files
from lessontutor.checking import filling, starters
from lessontutor.checking.judge import Submission, judge, judge_best
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.kinds import Exercise
from lessontutor.exercises.played import PlayedExercise, refuse_if_played
from lessontutor.exercises.traces import TraceExercise
from lessontutor.faults import WrongCall, own_up
from lessontutor.notebook import answers, display, history, playing, session
from lessontutor.notebook.answers import NOTHING, Lost
from lessontutor.notebook.dialogue import show_run
from lessontutor.notebook.display import calmly
from lessontutor.notebook.stepper.replay import show_steps
from lessontutor.notebook.tracebacks import Exit
from lessontutor.source.cells import code_in, course_calls, without_course_calls
from lessontutor.source.names import set_by, sets
from lessontutor.work import editions, record

STOPPED = "Your cell ended with an error."

_hints_shown: Counter[str] = Counter()


def check(exercise_id: str, answer: object = NOTHING) -> Verdict:
    """Check the answer to an exercise. As the last line of its cell, the id is enough.

    Elsewhere, give the answer too: check("row-number", row_number).
    """
    try:
        exercise = session.find(exercise_id)
        if isinstance(exercise, PlayedExercise):
            return playing.verdict_on(exercise)
        texts = answers.take(exercise, answer)
        submission, verdict = texts[-1], judge_best(texts)
        if submission.stopped and verdict.attempted:
            verdict = replace(verdict, happened=STOPPED, evidence=(), replay=None)
        path = answers.file_of(exercise, answer)
        if (path or submission.name or exercise.answer_name) != exercise.answer_name:
            verdict = replace(verdict, answer=repr(path) if path else submission.name)
        if path:
            verdict = verdict.noting(*files.hidden_modules(path))
        if verdict.passed and session.shell():
            verdict = verdict.noting(*_keep(exercise, submission, verdict))
        return verdict
    except WrongCall as call:
        return replace(Verdict.unjudged(exercise_id, str(call)), is_lost=isinstance(call, Lost))
    except Exception as error:
        return Verdict.unjudged(exercise_id, own_up(error, "the check"))


def hint(exercise_id: str, number: int | None = None) -> None:
    """Show an exercise's next hint, or the one with this number: hint("knight-move", 2)."""
    with calmly():
        exercise = session.find(exercise_id)
        count = len(exercise.hints)
        if not count:
            raise WrongCall("This exercise has no hints.")
        if number is None:
            number = _hints_shown[exercise.id] % count + 1
        if not isinstance(number, int) or not 1 <= number <= count:
            raise WrongCall(f"The hints of this exercise have the numbers 1 to {count}.")
        _hints_shown[exercise.id] = number
        after = f'For the next, run `hint("{exercise.id}")` again.'
        if number == count:
            after = display.after_the_hints(exercise)
        display.show_note(f"Hint {number} of {count}.", exercise.hints[number - 1], after=after)


def solution(exercise_id: str) -> None:
    """Show one way to solve an exercise: solution("knight-move")."""
    with calmly():
        exercise = session.find(exercise_id)
        refuse_if_played(exercise, "solution to show", display.ASK_THE_COACH)
        if exercise.withheld:
            raise WrongCall(
                "Your teacher keeps the solution of this exercise. The hints still work."
            )
        advice = "Read it, then write your own without looking."
        display.show_code("One solution.", advice, exercise.cell(exercise.solution))


def run_program(file: str | os.PathLike[str], *lines: object) -> None:
    """Run a file, type these lines into it, and show the screen: run_program("hi.py", "Ada")."""
    with calmly():
        if not isinstance(file, str | os.PathLike):
            raise WrongCall('Give the name of a file first, in quotes: `run_program("hi.py")`.')
        parts = [part for line in lines for part in (line if isinstance(line, list) else [line])]
        source = answers.numbered_as_its_cell(file, files.read(file))
        show_run(file, source, tuple(map(str, parts)))


def step_through(exercise_id: str, answer: object = NOTHING) -> None:
    """Watch your code line by line, on the input that its check speaks of."""
    with calmly():
        exercise = session.find(exercise_id)
        refuse_if_played(exercise, "code to step through", display.ASK_THE_COACH)
        if isinstance(exercise, TraceExercise):
            return show_steps(filling.replay(exercise))
        if not (exercise.magic or starters.has_blanks(exercise)):
            # A starter that holds a bug is worth watching before anything is changed.
            exercise = replace(exercise, starter="", old_starters=())
        verdict = judge(answers.take(exercise, answer)[-1])
        if not verdict.replay:
            raise WrongCall(f"There is nothing to step through yet. {verdict.message}")
        show_steps(verdict.replay)


def use_exercises(file: str | os.PathLike[str]) -> None:
    """Add the exercises in a teacher's own file: use_exercises("week2.py")."""
    if not isinstance(file, str | os.PathLike):
        raise WrongCall('Give the name of a file, in quotes: use_exercises("week2.py").')
    session.teach(session.course().with_file(file))


def save_program(line: str, cell: str) -> None:
    """Save the rest of this cell as a file: %%program hello.py"""
    path, text = (
        Path(line.partition("#")[0].strip().strip("\"'")),
        code_in(without_course_calls(cell)),
    )
    with calmly():
        if path.suffix != ".py":
            raise WrongCall("Write the name of a Python file after it: `%%program hello.py`.")
        try:
            print(files.save(path, text, editions.is_starter(session.course(), text)))
        except OSError as error:
            raise WrongCall(f"`{path}` cannot be saved: {error.strerror}.") from error
    for call in course_calls(cell):
        session.shell().ex(call)


def _keep(exercise: Exercise, submission: Submission, verdict: Verdict) -> list[str]:
    """Put a pass in the record, with the learner's own helpers, so that it can be brought back."""
    code = replace(submission, source=verdict.source).code
    helpers = dict.fromkeys(
        code.text_of(node)
        for node in code.tree.body
        if code.is_elsewhere(node.lineno) and not sets(node) & set_by(exercise.given)
    )
    notes = []
    try:
        record.note_pass(
            session.folder(), exercise, "\n\n\n".join([*helpers, code.own_text.strip()])
        )
    except OSError as error:
        notes.append(
            f"This pass could not be written to `{record.NAME}` ({error.strerror or error}). "
            "Save the notebook to keep it."
        )
    if (now := history.current()) and now.error not in ("", Exit.__name__):
        notes.append("The error above is in a line after your answer, which the check leaves out.")
    return notes

"""For a lesson's own helpers: call a learner's function within the limits of a check.

Nothing is judged here. The helper gets what the function did, and shows it in its own way.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from lessontutor import files
from lessontutor.checking.judge import Submission, explained, judge
from lessontutor.checking.starters import is_untouched
from lessontutor.exercises.kinds import FunctionExercise
from lessontutor.faults import WrongCall
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks import FunctionTask
from lessontutor.notebook import answers, display, session, taking
from lessontutor.running.protocol import Case, Job, Outcome
from lessontutor.running.runner import run
from lessontutor.source.code import source_text

Variables = Mapping[str, Any]


class Recursion(NamedTuple):
    """What one call of a recursive function led to."""

    calls: list[list[Variables]]
    """For each function that calls itself, the variables with which each later call began."""
    value: Any
    stopped: bool
    """It made as many calls as it may, so it has no value."""


def call_in_file(
    file: str | os.PathLike[str], name: str, cases: Sequence[Case], typed: tuple[str, ...] = ()
) -> list[Any]:
    """Give what a program's function returns for each case, or raise WrongCall and say why not.

    The lines `typed` are typed into the program first.
    """
    task = _task(name, cases, typed)
    submission = answers.from_file(task.exercise, file, source_text(files.read(file)))
    if not submission.code.tree.body:
        verdict = judge(submission)
        raise WrongCall(verdict.message if verdict.attempted else "It holds no code yet.")
    attempt = Attempt(task, submission.code, _job(task, submission))
    if not attempt.passed:
        raise WrongCall(explained(task.exercise, attempt).message)
    return [trial.outcome.value for trial in attempt.trials]


def follow_recursion(
    exercise: FunctionExercise, function: Callable[..., object] | None, case: Case, most_calls: int
) -> Recursion:
    """Record the calls of a learner's answer or, given None, those of the exercise's solution.

    The first call counts among `most_calls`. WrongCall says why there is nothing to show.
    """
    if function is None:
        name = exercise.name
        submission = Submission(exercise, exercise.solution)
    else:
        name = name_of(function)
        submission = _written(exercise, function, name)
    task = _task(name, [case], given=exercise.given)
    job = _job(task, submission)
    (outcome,) = run(job._replace(record=most_calls - 1, recursion=True)).outcomes
    calls = _by_function(outcome)
    stopped = any(len(each) == most_calls - 1 for each in calls)
    if not stopped and not task.accepts(case, outcome):
        verdict = explained(task.exercise, Attempt(task, submission.code, job))
        raise WrongCall(f"Your `{name}` cannot be shown. {verdict.message}")
    return Recursion(calls, outcome.value, stopped)


def name_of(function: Callable[..., object]) -> str:
    """Prefer the notebook's name for a function, since a decorator may have changed its own."""
    own: str = getattr(function, "__name__", "")
    names = [name for name, value in session.variables().items() if value is function]
    names = [name for name in names if not name.startswith("_")]
    if names and own not in names:
        return names[0]
    return own if own.isidentifier() else "function"


def show_aside(text: str) -> None:
    """Show a remark that is no verdict."""
    display.show_note("", text, display.GREY)


def show_table(table: str, remark: str) -> None:
    """Show lines of text whose columns must stay in line, and a remark below them."""
    html = display.box(display.block(table) + display.paragraph(remark), display.BLUE)
    display.show(f"{table}\n{remark}", html)


def _written(exercise: FunctionExercise, function: Callable[..., object], name: str) -> Submission:
    """Find the text of a function, and insist that it is more than the starter."""
    try:
        submission = taking.from_function(exercise, function)
    except WrongCall as problem:
        raise WrongCall(f"Your `{name}` cannot be shown. {problem}") from problem
    if submission.objects:
        raise WrongCall(f"Your `{name}` cannot be shown. Write it with `def`, and give its name.")
    if is_untouched(exercise, submission.code.own_text):
        raise WrongCall(f"Your `{name}` is not written yet.")
    return submission


def _task(
    name: str, cases: Sequence[Case], typed: tuple[str, ...] = (), given: str = ""
) -> FunctionTask:
    """Make a task that takes any value for right, so that only a run which breaks off fails."""
    exercise = FunctionExercise(
        id=name,
        name=name,
        starter="",
        solution="",
        hints=(),
        given=given,
        cases=lambda: cases,
        judge=lambda case, value: None,
        may_change_arguments=True,
    )
    return FunctionTask(exercise, run, typed)


def _job(task: FunctionTask, submission: Submission) -> Job:
    return submission.job(task.job._replace(name=submission.name or task.exercise.name))


def _by_function(outcome: Outcome) -> list[list[Variables]]:
    calls = defaultdict(list)
    for step in outcome.steps:
        calls[step.function, step.line].append(step.values)
    return list(calls.values())

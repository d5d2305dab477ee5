"""Call a learner's function for its values, within the limits of a check, without judging them."""

import ast
import os
from collections.abc import Callable, Sequence
from typing import Any

from lessontutor import files
from lessontutor.checking.judge import explained, judge
from lessontutor.exercises.kinds import FunctionExercise
from lessontutor.faults import WrongCall
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks import FunctionTask
from lessontutor.notebook import answers, taking
from lessontutor.running.runner import run


def call_safely(
    function: Callable[..., object] | str | os.PathLike[str],
    cases: Sequence[tuple[Any, ...]],
    name: str = "function",
    typed: tuple[str, ...] = (),
    wrapper: str = "",
) -> list[Any]:
    """Give what a function returns for each case, or raise WrongCall with what went wrong.

    With a file, call its function `name`, after typing the lines `typed` into the program.
    `wrapper` is source that defines `wrapped(function)`, whose result is then called instead.
    """
    exercise = FunctionExercise(
        id=name,
        name=name,
        starter="",
        solution="",
        hints=(),
        cases=lambda: cases,
        judge=lambda case, value: None,
        may_change_arguments=True,
    )
    if callable(function):
        submission = taking.from_function(exercise, function)
    else:
        source = files.text_of(function, files.read(function))
        submission = answers.from_file(exercise, function, source)
        if not submission.code.tree.body:
            verdict = judge(submission)
            raise WrongCall(verdict.message if verdict.attempted else "It holds no code yet.")
    task = FunctionTask(exercise, run, typed)
    job = submission.job(task.job._replace(name=submission.name or name))
    if wrapper:
        # It runs apart from the learner's names, and its lines are not taken for theirs.
        line = f"exec({wrapper!r}, _ours := {{}}); _call = _ours['wrapped']({job.name})"
        tree = ast.Module([*job.code.body, *ast.parse(line).body], [])
        job = job._replace(code=tree, name="_call")
    attempt = Attempt(task, submission.code, job)
    if not attempt.passed:
        raise WrongCall(explained(exercise, attempt).message)
    return [trial.outcome.value for trial in attempt.trials]

"""Call a learner's function in the worker for its values, without judging them."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from chesslessons.checking import files
from chesslessons.checking.attempt import Attempt
from chesslessons.checking.exercise import FunctionExercise
from chesslessons.checking.judge import explain, read_source
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.tasks import FunctionTask
from chesslessons.checking.verdict import Verdict
from chesslessons.notebook.cells import take_function


def call_safely(
    function: Callable[..., object] | str | os.PathLike[str],
    cases: Sequence[tuple[Any, ...]],
    name: str = "function",
    typed: tuple[str, ...] = (),
) -> list[Any]:
    """Give what a function returns for each case, or raise ValueError with what went wrong.

    With a file, call its function `name`, after typing the lines `typed` into the program.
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
        submission = take_function(exercise, function)
    else:
        submission = read_source(exercise, files.read(function), os.path.basename(function))
    if isinstance(submission, Verdict):
        raise ValueError(submission.message if submission.attempted else "It holds no code yet.")
    with Worker() as worker:
        attempt = Attempt(FunctionTask(exercise, typed), submission.code, worker, submission.job)
        if not attempt.passed:
            raise ValueError(explain(exercise, attempt).message)
    return [trial.outcome.value for trial in attempt.trials]

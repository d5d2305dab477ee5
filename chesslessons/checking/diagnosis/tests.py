"""A test that objects to the right function, or lets a wrong one through."""

import ast

from chesslessons.checking.attempt import Attempt, Trial
from chesslessons.checking.causes import Cause, Finding, Findings
from chesslessons.checking.running.testing import Report
from chesslessons.checking.tasks.tests import RIGHT, TestsTask

NO_ASSERT = Cause(
    "test-without-assert",
    "Your test has no `assert`, so it can never object to a wrong `{name}`. Printing or returning "
    "`True` or `False` does not stop it. Write `assert` in front of each thing that must be true.",
)
NEVER_CALLS = Cause(
    "test-never-calls",
    "Your test [line?stops on line {line}, before it has called|never calls] the function that it "
    "gets as its parameter. The only way to tell a right `{name}` from a wrong one is to call it, "
    "and to look at its answer.",
)
REJECTS_RIGHT = Cause(
    "test-rejects-right",
    "The `assert` on line {line} fails for [is_right?the right `{name}`|a function that has given "
    "only right answers]. Your last call before it failed was `{call}`, and the right answer to "
    "that is `{answer}`.[is_fickle? It did not fail on our first try, so your test depends on "
    "something other than the answers.]",
)
CRASHES_RIGHT = Cause(
    "test-crashes-right",
    "On line {line}, the call `{call}` makes even the right `{name}` crash, with `{answer}`. Give "
    "it only the kind of values that it is made for.",
)


def weak_test(attempt: Attempt) -> Findings:
    """Tell of the first function that a test judges wrongly."""
    task, code, outcome = attempt.task, attempt.code, attempt.failure.outcome
    if not isinstance(task, TestsTask) or outcome.exited:
        return
    name, report = task.exercise.subject, Report(*outcome.value)
    is_right = attempt.failure.case == RIGHT
    if not report.stopped_at and not code.every(ast.Assert) + code.every(ast.Raise):
        yield NO_ASSERT.found(name=name)
    elif not report.last_call:
        yield NEVER_CALLS.at(code, report.stopped_at, name=name)
    elif report.stopped_at:
        yield (CRASHES_RIGHT if report.crashed else REJECTS_RIGHT).at(
            code,
            report.stopped_at,
            name=name,
            call=report.last_call,
            answer=report.last_answer,
            is_right=is_right,
            is_fickle=attempt.trials[0].right,
        )
    else:
        wrong = task.exercise.wrong
        slipped = wrong[attempt.failure.case[0] - 1]
        caught = sum(trial.right for trial in _every_trial(attempt) if trial.case != RIGHT)
        start = f"Your test accepts the right `{name}`, but it catches {caught} of our {len(wrong)}"
        yield Finding(slipped.id, f"{start} wrong ones. Here is one it misses. {slipped.message}")


def _every_trial(attempt: Attempt) -> list[Trial]:
    """Run the cases that were left out, once the test was known to fail."""
    rest = attempt.job.cases[len(attempt.trials) : -1]
    return [*attempt.trials, *(trial for case in rest for trial in attempt.afresh(case))]

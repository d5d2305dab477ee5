"""A test that the learner wrote, and that judges one of our functions wrongly."""

import ast

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks.tests import RIGHT, TestsTask
from lessontutor.running.testing import Report

WITHOUT_ASSERT = Cause(
    "test-without-assert",
    "Your test has no `assert`, so it can never object to a wrong `{name}`. Printing or returning "
    "`False` is no objection. Write `assert` before all that must be true.",
)
_ONLY_CALLS = (
    " the function that it gets as its parameter. Only calls can tell a right `{name}` from a "
    "wrong one."
)
NEVER_CALLS = Cause("test-never-calls", "Your test never calls" + _ONLY_CALLS)
STOPS_BEFORE_CALLING = Cause(
    "test-never-calls", "Your test stops on line {line}, before it has called" + _ONLY_CALLS
)


def weak_test(attempt: Attempt) -> Finding | None:
    """Tell of the first function that a learner's test judges wrongly."""
    task, code, outcome = attempt.task, attempt.code, attempt.failure.outcome
    if not isinstance(task, TestsTask) or outcome.exited:
        return None
    name, report = task.exercise.subject, Report(*outcome.value)
    if report.stopped_at and not report.last_call:
        return STOPS_BEFORE_CALLING.at(code, report.stopped_at, name=name)
    if report.stopped_at:
        return _too_strict(attempt, name, report)
    if not code.every(ast.Assert, ast.Raise):
        return WITHOUT_ASSERT.found(name=name)
    if not report.last_call:
        return NEVER_CALLS.found(name=name)
    return _too_lenient(attempt, task)


CRASHES_RIGHT = Cause(
    "test-crashes-right",
    "On line {line}, the call `{call}` makes even the right `{name}` crash, with `{answer}`. Give "
    "it only the kind of values that it is made for.",
)
REJECTS_RIGHT = Cause(
    "test-rejects-right",
    "The `assert` on line {line} fails for {whom}. Your last call was `{call}`, and its right "
    "answer is `{answer}`.",
)


def _too_strict(attempt: Attempt, name: str, report: Report) -> Finding:
    code, line, call, answer = attempt.code, report.stopped_at, report.last_call, report.last_answer
    if report.crashed:
        return CRASHES_RIGHT.at(code, line, name=name, call=call, answer=answer)
    if attempt.failure.case == RIGHT:
        whom = f"the right `{name}`"
    else:
        whom = "a function that has given only right answers"
    found = REJECTS_RIGHT.at(code, line, whom=whom, call=call, answer=answer)
    if attempt.trials[0].right:
        return found.adding("It passed our first try, so it depends on more than answers.")
    return found


def _too_lenient(attempt: Attempt, task: TestsTask) -> Finding:
    """Count the wrong functions that the test catches, and give away the first that it misses."""
    trials = list(attempt.trials)
    for case in attempt.job.cases[len(trials) : -1]:  # The verdict had no need of these.
        trials += attempt.afresh(case)
    caught = sum(trial.right for trial in trials if trial.case != RIGHT)
    wrong = task.exercise.wrong
    missed = wrong[attempt.failure.case[0] - 1]
    return Finding(
        missed.id,
        f"Your test accepts the right `{task.exercise.subject}`, but it catches {caught} of our "
        f"{len(wrong)} wrong ones. Here is one it misses. {missed.message}",
    )

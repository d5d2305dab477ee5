"""A function that does the right work, but hands the result over in the wrong way."""

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks.effects import lines_of
from lessontutor.values import same

INSTEAD_OF_PRINTING = Cause(
    "returns-instead-of-printing",
    "`{name}` returns that text, but it must print it. `return` hands a value back to the caller; "
    "only `print` shows it.",
)
INSTEAD_OF_CHANGING = Cause(
    "returns-instead-of-changing",
    "`{name}` returns a new value, and leaves the one that it was given as it is. Here it must "
    "change that one itself, for example by assigning to its items.",
)


def returned_instead(attempt: Attempt) -> Finding | None:
    """Find a value that is returned, where it should be printed or be left in the argument."""
    code, name = attempt.code, attempt.job.name
    case, outcome, _ = attempt.failure
    wanted = attempt.task.wanted(case)
    if outcome.value is None or wanted.value is not None:
        return None
    if not outcome.output and lines_of(str(outcome.value)) == lines_of(wanted.output):
        return INSTEAD_OF_PRINTING.at(code, code.function(name), name=name)
    if not outcome.arguments and any(same(outcome.value, each) for each in wanted.arguments or ()):
        return INSTEAD_OF_CHANGING.at(code, code.function(name), name=name)
    return None

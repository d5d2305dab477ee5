"""A function that does the right work, but hands the result over in the wrong way."""

from lessontutor.diagnosis.causes import Findings
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks.effects import lines_of
from lessontutor.values import same


def returned_instead(attempt: Attempt) -> Findings:
    """Find a value that is returned, where it should be printed or be left in the argument."""
    code, name, (case, outcome, _) = attempt.code, attempt.job.name, attempt.failure
    wanted, own = attempt.task.wanted(case), code.function(name)
    if outcome.value is None or wanted.value is not None:
        return
    if not outcome.output and lines_of(str(outcome.value)) == lines_of(wanted.output):
        yield say.returns_instead_of_printing.at(code, own, name=name)
    if not outcome.arguments and any(same(outcome.value, each) for each in wanted.arguments or ()):
        yield say.returns_instead_of_changing.at(code, own, name=name)

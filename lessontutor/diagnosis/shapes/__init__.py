"""The shape of the code. Each suspect is believed only if its small repair helps."""

from functools import partial
from itertools import islice
from typing import Any

from lessontutor.diagnosis.causes import Suspects
from lessontutor.diagnosis.shapes import conditions, flow, statements
from lessontutor.diagnosis.shapes.rewriting import and_everywhere, rewritten
from lessontutor.diagnosis.watching import Watch
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt

MOST_OF_A_KIND = 60

FINDERS = (
    statements.not_called,
    statements.wrong_result,
    statements.wrong_assignment,
    statements.wrong_signs,
    partial(rewritten, "slips: by example"),
    statements.wrong_values,
    conditions.bare_value,
    conditions.never_equal,
    flow.wrong_branches,
    flow.ends_early,
    flow.forgets_earlier_rounds,
    flow.changes_its_items,
    flow.wrong_items,
    conditions.wrongly_joined,
    flow.wrong_block,
    flow.remembers_earlier_rounds,
)


def well_known(attempt: Attempt, watch: Watch) -> Suspects:
    """Give the slips that the code seems to hold, the exercise's own before the common ones."""
    finders: tuple[Any, ...] = (statements.leftovers, attempt.task.exercise.suspects, *FINDERS)
    # A function that draws has no answer to return.
    unfit = (say.missing_return, say.print_instead_of_return) if attempt.job.draws else ()
    for find in filter(None, finders):
        with attempt.guard():
            found = find(watch if find is conditions.never_equal else watch.code)
            fit = (s for s in found if s.fits(attempt.kind) and s.cause not in unfit)
            yield from and_everywhere(islice(fit, MOST_OF_A_KIND))

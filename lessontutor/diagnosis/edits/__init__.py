"""Every small change to some code. The words say what to look at, and never what to put there.

These finders have the form of those in `slips/`, but they know no story: they only try things. The
diagnosis tries them on wrong code, to mend it, and `review` on a solution, to break it.
"""

from collections.abc import Iterable

from lessontutor.diagnosis.causes import Finder, Suspects, and_everywhere
from lessontutor.diagnosis.edits import collections, conditions, lines, numbers, values
from lessontutor.diagnosis.slips.loops import range_off_by_one
from lessontutor.source.code import Code

NEAR_MISSES = (conditions.boundary, numbers.needless_one, range_off_by_one)
"""The smallest edits of all. If one of them cures the code, no larger story is told."""

FORMS = (*collections.EDITS, conditions.truth_value)
"""Edits that change the form of a value, and so may get a run past a crash."""

EDITS = (
    *FORMS,
    *NEAR_MISSES,
    conditions.inverted,
    conditions.joined_tests,
    conditions.other_comparison,
    lines.left_out,
    lines.moved,
    lines.never_reset,
    lines.last_part_left,
    lines.branches_reordered,
    numbers.other_operator,
    numbers.other_number,
    values.other_function,
    values.needless_call,
    values.other_variable,
    lines.loop_goes_on,
    lines.one_pass_only,
    numbers.off_by_one,
    values.part_not_picked,
    values.other_item,
    numbers.fixed_number,
    numbers.wrong_rounding,
    numbers.needless_term,
    values.item_for_slice,
    conditions.other_question,
)
"""Those that tell the most come first."""

_OFTEN_REPEATED = (*FORMS, conditions.boundary, values.other_function, values.needless_call)


def edits_of(code: Code, finders: Iterable[Finder] = EDITS) -> Suspects:
    for find in finders:
        yield from and_everywhere(find(code)) if find in _OFTEN_REPEATED else find(code)

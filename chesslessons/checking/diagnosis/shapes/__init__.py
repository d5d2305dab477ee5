"""Layer 5: the shape of the code, used only to explain a failure that was already seen.

Each suspect comes with a small repair. It is believed only if the repair makes the failure go away.
"""

from collections.abc import Iterator
from itertools import islice

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.diagnosis.shapes import conditions, edits, loops, statements
from chesslessons.checking.verdict import Suspect

MOST_SUSPECTS = 150
MOST_EDITS = 500


def suspects(attempt: Attempt) -> list[Suspect]:
    """List the well-known slips that the code seems to hold, the exercise's own first."""

    def every() -> Iterator[Suspect]:
        for find in (attempt.task.exercise.suspects, *statements.ALL, *conditions.ALL, *loops.ALL):
            yield from find(attempt.code) if find else ()

    return list(islice(every(), MOST_SUSPECTS))


def cure(attempt: Attempt, among: list[Suspect]) -> Suspect | None:
    """Find a suspect whose repair makes every case right."""
    return next((suspect for suspect in among if attempt.is_cured_by(suspect.repair)), None)


def single_edit(attempt: Attempt) -> Suspect | None:
    """Search for one small change that makes every case right."""
    return cure(attempt, list(islice(edits.small_edits(attempt.code), MOST_EDITS)))


def partial_cure(attempt: Attempt, among: list[Suspect]) -> Suspect | None:
    """In code with several mistakes, find one whose repair is a step forward."""
    before = attempt.sample
    for suspect in among:
        after = attempt.repaired(suspect.repair, [trial.case for trial in before])
        if not after:
            continue
        pairs = list(zip(before, after, strict=False))
        if suspect.sure and any(old.outcome != new.outcome for old, new in pairs):
            return suspect
        if (
            after[0].right
            and len(after) == len(before)
            and all(b.right >= a.right for a, b in pairs)
        ):
            return suspect
    return None

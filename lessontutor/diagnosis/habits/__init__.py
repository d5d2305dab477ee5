"""Slips in the use of objects, files, errors and modules. Their finders are like those of `slips/`.

The error that such a slip causes would lead a beginner astray, so the slip is told in its place.
"""

from lessontutor.diagnosis.causes import Finding, Suspect, Trait, and_everywhere
from lessontutor.diagnosis.habits import files, flow, objects
from lessontutor.diagnosis.repairs import MAYBE_MORE
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import Code

FINDERS = (*objects.SLIPS, *files.SLIPS, *flow.SLIPS)


def slip(attempt: Attempt) -> Finding | None:
    """Find the slip whose repair cures the code, or else one that mends the failing case."""
    exercise = attempt.task.exercise
    ours = Code.of(f"{exercise.given}\n{exercise.solution}")
    suspects = [each for find in FINDERS for each in and_everywhere(find(attempt.code, ours))]
    helping = [each for each in suspects if _mends_the_failure(attempt, each)]
    for suspect in helping:
        if attempt.is_cured_by(suspect.repair):
            return suspect
    believable = [each for each in helping if not each.has(Trait.BOLD)]
    return believable[0].adding(MAYBE_MORE) if believable else None


def _mends_the_failure(attempt: Attempt, suspect: Suspect) -> bool:
    """For a sure slip, it is enough that the error on its line is gone."""
    case, outcome, _ = attempt.failure
    for trial in attempt.repaired(suspect.repair, [case]) or []:
        before, after = outcome.crash, trial.outcome.crash
        is_its_error = suspect.sure and before and before.line == suspect.line
        return trial.right or bool(is_its_error and not (after and after.line == suspect.line))
    return False

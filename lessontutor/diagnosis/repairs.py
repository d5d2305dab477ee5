"""The rules that tell the story of a repair."""

from collections.abc import Iterable
from dataclasses import replace

from lessontutor.diagnosis import astray
from lessontutor.diagnosis.causes import Finding, Findings, Suspect, Trait
from lessontutor.diagnosis.search import GOOD, Search
from lessontutor.diagnosis.shapes.rewriting import rewritten
from lessontutor.diagnosis.words import say
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.values import is_like


def slip(attempt: Attempt) -> Findings:
    """Find a well-known slip whose repair makes every case right."""
    if (search := attempt.once(Search)).slip:
        yield _told(attempt, search.slip)
    # A line that ends the loop too early only in another failing call is shown with that call.
    for share, found in () if attempt.failure.outcome.crash else search.found:
        is_unseen = found.has(Trait.EXIT) and not attempt.ran(found.line)
        if share >= GOOD and is_unseen and attempt.fails_through(found.line):
            yield found


def cure(attempt: Attempt) -> Findings:
    """Find the one repair that makes every case right."""
    if found := attempt.once(Search).cure:
        yield _told(attempt, found)


def repair(attempt: Attempt) -> Findings:
    """Find the one mistake or, in code with several, one of them."""
    yield from cure(attempt)
    if attempt.kind is not Kind.VALUE and (first := attempt.once(Search).first_of_several):
        yield _told(attempt, first).noting(say.more)


def past_crash(attempt: Attempt) -> Findings:
    """Find a change of form on the line that crashed, which gives the right kind of answer."""
    crash, failure = attempt.failure.outcome.crash, attempt.failure
    if crash and attempt.kind is Kind.FUNCTION and not attempt.task.judged:
        forms = rewritten("edits: the form", attempt.code)
        for found in (form for form in forms if form.line == crash.line):
            for trial in attempt.repaired(found.repair, [failure.case]) or ():
                has_ended = not (trial.outcome.crash or trial.outcome.halt)
                if has_ended and is_like(attempt.answer(trial), attempt.expected(trial)):
                    yield found.noting(say.more)


def located(attempt: Attempt) -> Findings:
    """Find the mistake by a repair or else, with no repair, follow the run as far as is certain."""
    yield from repair(attempt)
    if attempt.kind is not Kind.VALUE:
        yield from astray.never_used(attempt)
        yield from astray.followed(attempt)


def sure_slip(attempt: Attempt) -> Findings:
    """Find a slip that is never right, and that bears on the failing run."""
    search = attempt.once(Search)
    for found in (slip for slip in search.slips if slip.sure and attempt.ran(slip.line)):
        after = attempt.repaired(found.repair, [trial.case for trial in search.before]) or []
        pairs = [(old.outcome, new.outcome) for old, new in zip(search.before, after, strict=False)]
        breaks = (new.crash.line <= found.line for old, new in pairs if new.crash and not old.crash)
        if not any(breaks) and any(old != new for old, new in pairs):
            # Some of these repairs only show that the slip matters, and are no whole cure of it.
            is_all = all(trial.right for trial in after) or attempt.kind is Kind.VALUE
            yield found if is_all else found.noting(say.maybe_more)


def only_line(attempt: Attempt) -> Findings:
    """Point, without words, at the one line where a single edit cures the code."""
    search = Search(attempt)
    if len(lines := {edit.line for edit in search.cures(search.edits())}) == 1:
        yield Finding(None, "", lines.pop())


def behind(symptom: Finding, causes: Iterable[Finding]) -> Findings:
    """Tell of a symptom, and then of what lies behind it."""
    for found in causes:
        is_same = found.cause is symptom.cause
        yield found if is_same else replace(found, text=f"{symptom.text} {found.text}")


def _told(attempt: Attempt, suspect: Suspect) -> Finding:
    """A well-known slip explains itself. Any other repair is backed by what was seen."""
    if suspect in attempt.once(Search).slips:
        return suspect
    return replace(suspect, text=f"{suspect.text} {astray.difference(attempt, suspect)}".strip())

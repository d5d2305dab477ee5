"""Code with several mistakes, where no one repair makes it right. Which one can be told?"""

import ast
from itertools import chain

from lessontutor.diagnosis.causes import Suspect, Trait
from lessontutor.diagnosis.edits.conditions import NEEDLESS_TEST, WRONG_COMPARISON
from lessontutor.diagnosis.nodes import first
from lessontutor.diagnosis.search import GOOD, Search, Tried
from lessontutor.judging.attempt import Attempt, edges, is_tiny
from lessontutor.source.code import Code

MOST_WEIGHED, MOST_FOLLOWED = 8, 3
"""Of the repairs that help most, so many are tested for progress, and so many get a second."""


def first_mistake(attempt: Attempt) -> Suspect | None:
    """Find a repair after which a second one cures the code, or which is a clear step forward."""
    search = attempt.once(Search)
    harmless = [tried for tried in search.helpful if _does_no_harm(search, tried)]
    ranked = sorted(harmless, key=lambda tried: _promise(search, tried), reverse=True)
    with attempt.overtime():
        clear = first(tried for tried in ranked[:MOST_WEIGHED] if _is_progress(search, tried))
    better = ranked[: ranked.index(clear)] if clear else ranked
    believable = [tried for tried in better if not tried.suspect.has(Trait.BOLD)]
    for tried in believable[:MOST_FOLLOWED]:
        if not attempt.is_out_of_time and _leads_to_a_cure(search, tried):
            return tried.suspect
    return clear.suspect if clear else None


def _does_no_harm(search: Search, tried: Tried) -> bool:
    """A lucky repair often spoils a case that was right."""
    if len(tried.trials) < len(search.before) or not search.has_run(tried.suspect):
        return False
    if tried.suspect.is_a(NEEDLESS_TEST):
        return False  # Its words promise that the code is then right.
    return all(new.right for old, new in zip(search.before, tried.trials, strict=True) if old.right)


def _promise(search: Search, tried: Tried) -> tuple[float, bool]:
    nearness = sum(search.nearness(trial) for trial in tried.trials if not edges(trial.case))
    return round(nearness, 2), tried.suspect.is_a(WRONG_COMPARISON)


def _leads_to_a_cure(search: Search, tried: Tried) -> bool:
    ordinary = [trial for trial in tried.trials if not edges(trial.case)]
    if all(trial.right for trial in ordinary) or search.is_beside_the_point(tried):
        return False
    failing_first = sorted(ordinary, key=lambda trial: trial.right)
    second = Search(search.attempt, Code.of(ast.unparse(tried.tree)), failing_first)
    return any(second.cures(chain(second.slips, second.edits()), GOOD))


def _is_progress(search: Search, tried: Tried) -> bool:
    """Say whether a repair mends the failure that is shown, and clearly does good."""
    if not _mends_what_is_shown(search, tried):
        return False
    # The small sample may lack the rare answers, and then "always no" would seem to help.
    right = [trial.case for trial in search.attempt.wide_sample if trial.right]
    if right and not search.attempt.is_right(tried.tree, right):
        return False
    return _mends_much(search, tried) and not search.is_beside_the_point(tried)


def _mends_what_is_shown(search: Search, tried: Tried) -> bool:
    """Almost any code is right on a list of one item, so such a case proves nothing."""
    pairs = zip(search.before, tried.trials, strict=True)
    mended = [old.case for old, new in pairs if new.right and not old.right]
    is_shown = tried.trials[0].right or is_tiny(search.before[0].case)
    return is_shown and any(not is_tiny(case) for case in mended)


def _mends_much(search: Search, tried: Tried) -> bool:
    suspect, spares = tried.suspect, search.spares
    left = [trial for trial in tried.trials if not trial.right and not edges(trial.case)]
    mends_most = 2 * len(left) < sum(not trial.right for trial in search.before)
    if suspect.has(Trait.BOLD) and not mends_most:
        return False
    if not spares.cases:
        return not left or (mends_most and suspect in search.slips and not suspect.bold)
    old, new = spares.right(search.code.tree), spares.right(tried.tree)
    gained, lost = len(new - old), len(old - new)
    return gained > 1 + 4 * lost or not (left or lost)

"""Layer 5: the shape of the code, used only to explain a failure that was already seen.

Each suspect comes with a small repair. It is believed only if the repair makes the failure go away.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.diagnosis.shapes import (
    arguments,
    arithmetic,
    blocks,
    conditions,
    edits,
    items,
    joins,
    loops,
    spelling,
    statements,
)
from chesslessons.checking.source import Code
from chesslessons.checking.tasks import ProgramTask
from chesslessons.checking.verdict import Finding, Suspect

MOST_SUSPECTS = 200
MOST_EDITS = 300

_FINDERS = (
    *statements.ALL,
    *arguments.ALL,
    *arithmetic.ALL,
    joins.bare_value,
    joins.bitwise,
    *conditions.ALL,
    *loops.ALL,
    items.changes_its_list,
    loops.changes_loop_variable,
    items.wrong_items,
)
_BOLD_FINDERS = (
    joins.missing_brackets,
    joins.confused,
    conditions.whole_against_part,
    blocks.wrong_block,
)


def suspects(attempt: Attempt) -> list[Suspect]:
    """List the well-known slips that the code seems to hold, the exercise's own first."""
    found: list[Suspect] = []
    if not isinstance(attempt.task, ProgramTask):  # A program's words have a layer of their own.
        found += spelling.misspelt_text(attempt.code, Code.of(attempt.task.exercise.solution))
    for find in filter(None, (attempt.task.exercise.suspects, *_FINDERS, *_BOLD_FINDERS)):
        some = list(islice(find(attempt.code), MOST_SUSPECTS // 4))
        found += [replace(s, bold=True) for s in some] if find in _BOLD_FINDERS else some
        found += _everywhere(some)
    return found[:MOST_SUSPECTS]


def _everywhere(some: list[Suspect]) -> Iterator[Suspect]:
    """Join the repairs of a slip that is made on several lines."""
    for mistake in dict.fromkeys(suspect.id for suspect in some):
        by_line = {s.line: s for s in reversed(some) if s.id == mistake}
        if len(by_line) > 1:
            repair = {node: new for s in by_line.values() for node, new in s.repair.items()}
            yield replace(by_line[min(by_line)], repair=repair, sure=False, bold=True)


def cure(attempt: Attempt, among: list[Suspect]) -> Suspect | None:
    """Find a suspect whose repair makes every case right."""
    return next((suspect for suspect in among if attempt.is_cured_by(suspect.repair)), None)


def single_edit(attempt: Attempt) -> Suspect | None:
    """Search for one small change that makes every case right."""
    return cure(attempt, list(islice(edits.small_edits(attempt.code), MOST_EDITS)))


def partial_cure(attempt: Attempt, among: list[Suspect]) -> Finding | None:
    """In code with several mistakes, find one whose repair is a clear step forward."""
    before = attempt.sample
    for suspect in (suspect for suspect in among if suspect.sure or not suspect.bold):
        after = attempt.repaired(suspect.repair, [trial.case for trial in before]) or []
        pairs = list(zip(before, after, strict=False))
        breaks = any(new.outcome.crash and not old.outcome.crash for old, new in pairs)
        if suspect.sure and not breaks and any(old.outcome != new.outcome for old, new in pairs):
            return suspect.finding
        mended = [new.right for old, new in pairs if not old.right]
        no_harm = len(after) == len(before) and all(new.right for old, new in pairs if old.right)
        if no_harm and mended[0] and 2 * sum(mended) > len(mended):
            return suspect.finding
    return None

"""The shape of the code, used only to explain a failure that was already seen.

Each suspect comes with a small repair. It is believed only if the repair makes the failure go away.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

from chesslessons.checking.attempt import Attempt, Trial
from chesslessons.checking.causes import Finding, Findings, Suspect, Suspects
from chesslessons.checking.diagnosis import surroundings
from chesslessons.checking.diagnosis.shapes import (
    arguments,
    arithmetic,
    blocks,
    conditions,
    edits,
    items,
    joins,
    loops,
    statements,
)
from chesslessons.checking.source import Changes, Code

MOST_SUSPECTS = 200
MOST_EDITS = 300

FINDERS = (
    statements.not_called,
    statements.result_thrown_away,
    statements.not_returned,
    statements.wrong_assignment,
    statements.set_twice,
    arguments.name_in_quotes,
    arguments.swapped_arguments,
    arguments.wrong_separator,
    arithmetic.caret,
    arithmetic.distance,
    arithmetic.precedence,
    arithmetic.squares_and_roots,
    joins.bare_value,
    joins.bitwise,
    conditions.empty_for_space,
    conditions.builtin_in_comparison,
    conditions.items_against_number,
    conditions.never_equal,
    conditions.truth_in_quotes,
    blocks.wrong_branches,
    loops.ends_early,
    loops.forgets_earlier_rounds,
    items.changes_its_list,
    items.changes_loop_variable,
    items.wrong_items,
    joins.missing_brackets,
    joins.confused,
    conditions.whole_against_part,
    blocks.wrong_block,
)


def cure(attempt: Attempt) -> Findings:
    """Find a well-known slip whose repair makes every case right."""
    return _curing(attempt, attempt.once(_suspects))


def sure_slip(attempt: Attempt) -> Findings:
    """Find a slip that is never right, and that bears on the wrong answers."""
    return partial_cure(attempt, lambda suspect: suspect.sure)


def partial_cure(attempt: Attempt, only: Callable[[Suspect], bool] | None = None) -> Findings:
    """In code with several mistakes, find one whose repair is a clear step forward."""
    before = attempt.sample
    for suspect in filter(only, attempt.once(_suspects)):
        if suspect.bold and not suspect.sure:
            continue
        after = attempt.repaired(suspect.repair, [trial.case for trial in before]) or []
        pairs = list(zip(before, after, strict=False))
        breaks = any(new.outcome.crash and not old.outcome.crash for old, new in pairs)
        if suspect.sure and not breaks and any(old.outcome != new.outcome for old, new in pairs):
            yield suspect
        mended = [new.right for old, new in pairs if not old.right]
        if len(after) == len(before) and mended[0] and 2 * sum(mended) > len(mended):
            # The small sample may lack the rare answers, and then "always no" would seem to help.
            right = [trial.case for trial in before + attempt.wide_sample if trial.right]
            is_harmless = not right or attempt.is_right_with(suspect.repair, right)
            if is_harmless and not _only_drops_a_test(attempt, suspect):
                yield suspect


def single_edit(attempt: Attempt) -> Findings:
    """Search for one small change that makes every case right."""
    return _curing(attempt, islice(edits.small_edits(attempt.code), MOST_EDITS))


def only_line(attempt: Attempt) -> Findings:
    """Point, without words, at the one line where a single edit cures the code."""
    lines = {edit.line for edit in single_edit(attempt)}
    if len(lines) == 1:
        yield Finding(None, "", lines.pop())


def behind(symptom: Finding, causes: Iterable[Finding]) -> Findings:
    """Tell of a symptom, and then of what lies behind it."""
    for found in causes:
        is_same = found.cause is symptom.cause
        yield found if is_same else replace(found, text=f"{symptom.text} {found.text}")


def _curing(attempt: Attempt, suspects: Iterable[Suspect]) -> Findings:
    cures = (suspect for suspect in suspects if attempt.is_cured_by(suspect.repair))
    return (suspect for suspect in cures if not _only_drops_a_test(attempt, suspect))


def _only_drops_a_test(attempt: Attempt, suspect: Suspect) -> bool:
    """Say whether the repair does no more than make a condition always true, or always false.

    Then the condition does not belong there at all, and any way of spoiling it would help.
    """
    code, kinds = attempt.code, (ast.Compare, ast.BoolOp)
    parts = [node.test if isinstance(node, ast.If) else node for node in suspect.repair]
    tests = [part if isinstance(part, kinds) else code.around(part, *kinds) for part in parts]
    sides = [side for test in tests if isinstance(test, ast.BoolOp) for side in test.values]
    drops = [{test: truth} for test in tests + sides if test for truth in ("True", "False")]

    def is_alike(drop: Changes, trials: list[Trial]) -> bool:
        cases = [trial.case for trial in trials]
        with attempt.overtime():  # A cure that is found at the last moment must be tested too.
            dropped = attempt.repaired(drop, cases)
            return bool(dropped) and dropped == attempt.repaired(suspect.repair, cases)

    alike = (is_alike(d, attempt.sample) and is_alike(d, attempt.wide_sample) for d in drops)
    return not suspect.sure and any(alike)


def _suspects(attempt: Attempt) -> list[Suspect]:
    """List the slips that the code seems to hold, the exercise's own before the common ones."""
    exercise = attempt.task.exercise
    misspelt = partial(arguments.misspelt_text, solution=Code.of(exercise.solution))
    uncalled = partial(conditions.function_in_comparison, exercise=exercise)
    first: list[Callable[[Code], Iterable[Suspect]] | None]
    first = [surroundings.leftover_suspects, misspelt, exercise.suspects, uncalled]
    found: list[Suspect] = []
    for find in filter(None, (*first, *FINDERS)):
        if find is statements.not_returned and attempt.job.draws:
            continue  # A function that draws has no answer to return.
        with attempt.guard():
            fitting = (suspect for suspect in find(attempt.code) if suspect.fits(attempt.kind))
            some = list(islice(fitting, MOST_SUSPECTS // 4))
            found += [*some, *_everywhere(some)]
    return found[:MOST_SUSPECTS]


def _everywhere(some: list[Suspect]) -> Suspects:
    """Join the repairs of a slip that is made on several lines."""
    for mistake in dict.fromkeys(suspect.id for suspect in some):
        by_line = {s.line: s for s in reversed(some) if s.id == mistake}
        if len(by_line) > 1:
            repair = {node: new for s in by_line.values() for node, new in s.repair.items()}
            yield replace(by_line[min(by_line)], repair=repair, sure=False, bold=True)

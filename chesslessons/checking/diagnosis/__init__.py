"""Find the one most useful thing to say about a failure.

The layers are asked in turn, the surest first. A wrong cause is worse than none, so each layer
speaks only on evidence: an error, a recorded run, equal answers, or a repair that works.
"""

import ast
from dataclasses import replace

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Cause
from chesslessons.checking.diagnosis import (
    behaviour,
    functions,
    halts,
    printing,
    programs,
    shapes,
    surroundings,
    wording,
)
from chesslessons.checking.diagnosis.crashes import explain_crash
from chesslessons.checking.faults import own_up
from chesslessons.checking.tasks import FunctionTask, ValueTask
from chesslessons.checking.values import has_blank
from chesslessons.checking.verdict import Finding, Suspect

UNKNOWN = Finding(
    None, "The check cannot tell the cause. Work this input out by hand, and compare."
)
BLANK = Cause(
    "blank",
    "There is still a blank[line? on line {line}]. Put your own code in place of the three dots "
    "`...`.",
    shows_input=False,
)
_NEVER_MEANT = ("NameError", "UnboundLocalError", "AttributeError", "TypeError")


def diagnose(attempt: Attempt) -> Finding:
    """Name the cause of a failed attempt, or say that it is not known."""
    try:
        found = _diagnose(attempt)
    except RecursionError:
        return UNKNOWN
    except Exception as error:
        return replace(UNKNOWN, notes=(own_up(error, "a part of the check"),))
    return replace(found, text=attempt.code.with_cell_lines(found.text))


def _diagnose(attempt: Attempt) -> Finding:
    if attempt.too_slow:
        found = surroundings.calls_its_sibling(attempt) or halts.too_slow(attempt)
        return replace(found, cause=Cause(found.id, "", shows_input=False))
    if blank := _blank(attempt):
        return blank
    found = surroundings.with_leftover(attempt, _ask_the_layers(attempt))
    if found.text:
        return found
    is_value = isinstance(attempt.task, ValueTask)
    return Finding(None, "That is not the right value.") if is_value else UNKNOWN


def _ask_the_layers(attempt: Attempt) -> Finding:
    outcome = attempt.failure.outcome
    if outcome.halt == "missing":
        return functions.missing(attempt)
    if not (outcome.crash or outcome.halt):
        attempt.look_past_wording()
    known = behaviour.known_mistake(attempt)
    named = Finding(known.id, known.message) if known else None
    if known and named and behaviour.is_written_like(attempt, known):
        return _located(attempt, named)
    if found := (
        functions.broken_call(attempt)
        or programs.never_starts(attempt)
        or programs.reads_too_much(attempt)
    ):
        return found
    if not outcome.crash and (found := surroundings.calls_its_sibling(attempt)):
        return found
    suspects = [*surroundings.leftover_suspects(attempt.code), *shapes.suspects(attempt)]
    if outcome.crash or outcome.halt:
        return _broke_off(attempt, suspects)
    return _in_the_code(attempt, suspects, named) or _in_the_answers(attempt, suspects, named)


def _in_the_code(
    attempt: Attempt, suspects: list[Suspect], named: Finding | None
) -> Finding | None:
    """Look for a cause that can be pointed at."""
    too_much = printing.prints_too_much(attempt)
    if found := (
        behaviour.only_the_examples(attempt)
        or _hidden_error(attempt)
        or functions.remembers(attempt)
        or (too_much if too_much and too_much.id in ("print-in-loop", "prints-none") else None)
    ):
        return found
    if cure := shapes.cure(attempt, suspects):
        # The exercise may have better words for the very same slip.
        return replace(named, line=cure.line) if named and named.id == cure.id else cure.finding
    return (
        too_much
        or printing.prints_too_little(attempt)
        or wording.wrong_wording(attempt)
        or programs.misuses_function(attempt)
        or shapes.partial_cure(attempt, [suspect for suspect in suspects if suspect.sure])
        or functions.loose_ends(attempt)
    )


def _in_the_answers(attempt: Attempt, suspects: list[Suspect], named: Finding | None) -> Finding:
    """Describe what the wrong answers have in common."""
    own_pattern = attempt.task.exercise.pattern
    seen = (
        named
        or behaviour.wrong_type(attempt)
        or _complaint(attempt)
        or (own_pattern(attempt) if own_pattern else None)
        or behaviour.general_pattern(attempt)
    )
    found = _located(attempt, seen or Finding(None, ""))
    if found.id is None and (step := shapes.partial_cure(attempt, suspects)):
        return step
    return found


def _located(attempt: Attempt, finding: Finding) -> Finding:
    """Add the line to a finding about behaviour, if one small edit shows where it is."""
    # In a single value, many an edit hits the right answer by chance.
    edit = None if isinstance(attempt.task, ValueTask) else shapes.single_edit(attempt)
    if not edit:
        return finding
    if finding.id in (None, "always-the-same"):
        return Finding(edit.id, f"{finding.text} {edit.text}".strip(), edit.line)
    return Finding(finding.id, f"{finding.text} {edit.text}", edit.line)


def _broke_off(attempt: Attempt, suspects: list[Suspect]) -> Finding:
    """Explain a crash or a halt, and add its deeper cause if a repair shows one."""
    crash = attempt.failure.outcome.crash
    found = explain_crash(attempt.code, crash) if crash else halts.explain_halt(attempt)
    is_unset = crash and crash.kind in ("NameError", "UnboundLocalError")
    if (is_unset or not crash) and found.id not in ("set-in-one-branch", "endless-loop"):
        return found
    if not crash and (attempt.failure.outcome.halt == "memory" or attempt.code.every(ast.Try)):
        return found  # Every repair that fails would cost the worker its life.
    cure = shapes.cure(attempt, suspects)
    deeper = cure.finding if cure else None
    if not deeper and found.id == "value-is-none":
        deeper = functions.source_of_none(attempt)
    if not deeper and crash and crash.kind in ("IndexError", "ValueError", "KeyError"):
        shrinking = [suspect for suspect in suspects if suspect.id == "changed-while-looping"]
        deeper = shapes.partial_cure(attempt, shrinking)
        if not deeper and (edit := shapes.single_edit(attempt)):
            deeper = replace(edit.finding, id=found.id)
    elif deeper and deeper.id == found.id:
        return deeper
    return replace(deeper, text=f"{found.text} {deeper.text}") if deeper else found


def _blank(attempt: Attempt) -> Finding | None:
    dots = [node.lineno for node in attempt.code.every(ast.Constant) if node.value is ...]
    if "..." not in attempt.task.exercise.starter and not dots:
        return None
    if not dots and not has_blank(attempt.failure.outcome.value):
        return None
    return BLANK.at(attempt.code, dots[0] if dots else 0)


def _complaint(attempt: Attempt) -> Finding | None:
    task, (case, outcome, _) = attempt.task, attempt.failure
    if isinstance(task, FunctionTask | ValueTask) and task.judged:
        return Finding("breaks-a-rule", task.complaint(case, outcome) or "")
    return None


def _hidden_error(attempt: Attempt) -> Finding | None:
    """Find an error that an `except` swallows, unless the `try` is there to test for it."""
    blocks = attempt.code.every(ast.Try)
    reads = [call.lineno for call in attempt.code.calls("input")]
    around_all = [b for b in blocks if any(b.lineno < line < b.body[-1].lineno for line in reads)]
    for step in attempt.trace.steps if blocks else ():
        by_accident = any(block.lineno < step.line <= block.body[-1].lineno for block in around_all)
        if (
            step.crash
            and step.crash.kind != "EOFError"
            and (step.crash.kind in _NEVER_MEANT or by_accident)
        ):
            found = explain_crash(attempt.code, step.crash)
            text = f"Your `except` catches and hides an error. {found.text}"
            return Finding(found.id or "hidden-error", text, found.line)
    return None

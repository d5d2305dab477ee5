"""Find the one most useful thing to say about a failure.

A wrong cause is worse than none, so a rule speaks only on evidence: an error, a recorded run,
equal answers, or a repair that works.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Flag, auto
from functools import partial
from typing import NamedTuple

from lessontutor.diagnosis import (
    astray,
    classes,
    crashes,
    effects,
    first_lines,
    functions,
    known,
    patterns,
    plots,
    programs,
    repairs,
    unready,
    wording,
)
from lessontutor.diagnosis.causes import Finding, Findings, Priority
from lessontutor.diagnosis.words import say
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import depth


class Run(Flag):
    """How the failing run ended."""

    ANSWERED = auto()
    CRASHED = auto()
    STOPPED = auto()
    MISSING = auto()
    """The code has no function or variable of the right name."""
    SLOW = auto()
    """Each answer was right, but together they took too long."""
    OTHERWISE = auto()
    """It ended, but what it printed, wrote, changed or raised is wrong, or a line of a class is."""
    STARTED = ANSWERED | OTHERWISE | CRASHED | STOPPED


class Rule(NamedTuple):
    """A row of the table. Of what `find` yields, the first that fits the exercise is taken."""

    find: Callable[[Attempt], Findings]
    kinds: Kind = Kind.ANY
    runs: Run = Run.ANSWERED
    until: Priority = Priority.CAUSE
    """It is not asked once a finding of this priority is there."""
    located_by: "Rule | None" = None
    """It knows no line, so what this other rule finds is added."""


LOCATED = Rule(repairs.located, until=Priority.DESCRIPTION)
# A known mistake has its own words, which those for an edit might contradict.
ONLY_LINE = Rule(repairs.only_line)
_describing = partial(Rule, until=Priority.DESCRIPTION, located_by=LOCATED)

RULES = (
    Rule(unready.blank, runs=Run.STARTED | Run.MISSING),
    Rule(classes.missing, Kind.FUNCTION, Run.MISSING),
    Rule(unready.missing, Kind.VALUE | Kind.FUNCTION, Run.MISSING),
    Rule(plots.wrong_picture),
    Rule(first_lines.changed, Kind.VALUE),
    Rule(known.written_alike, runs=Run.STARTED, located_by=ONLY_LINE),
    Rule(classes.broken_line, Kind.FUNCTION, Run.CRASHED),
    Rule(functions.broken_call, Kind.FUNCTION, Run.STARTED),
    Rule(known.weak_test, Kind.FUNCTION),
    Rule(programs.never_starts, Kind.PROGRAM),
    Rule(programs.reads_too_much, runs=Run.STARTED),
    Rule(programs.reads_wrongly, Kind.PROGRAM, Run.CRASHED),
    Rule(functions.calls_its_sibling, Kind.FUNCTION, Run.ANSWERED | Run.STOPPED | Run.SLOW),
    Rule(crashes.stopped, runs=Run.STOPPED | Run.SLOW),
    Rule(patterns.only_at_an_edge, Kind.FUNCTION | Kind.PROGRAM, Run.ANSWERED | Run.CRASHED),
    Rule(crashes.crashed, runs=Run.CRASHED),
    Rule(programs.only_the_examples, Kind.PROGRAM),
    Rule(crashes.hidden_error),
    Rule(functions.remembers, Kind.FUNCTION),
    Rule(programs.prints_too_much, Kind.PROGRAM),
    Rule(effects.returned_instead, Kind.FUNCTION, Run.OTHERWISE),
    Rule(known.cured_slip, runs=Run.ANSWERED | Run.OTHERWISE),
    Rule(programs.prints_too_little, Kind.PROGRAM, until=Priority.SYMPTOM),
    Rule(wording.wrong_wording, Kind.PROGRAM, until=Priority.SYMPTOM),
    Rule(programs.misuses_function, Kind.PROGRAM, until=Priority.SYMPTOM),
    Rule(repairs.sure_slip, until=Priority.SYMPTOM),
    Rule(functions.loose_ends, Kind.FUNCTION, until=Priority.SYMPTOM),
    Rule(known.answers_alike, until=Priority.DESCRIPTION, located_by=ONLY_LINE),
    Rule(known.answers_alike, runs=Run.OTHERWISE, until=Priority.DESCRIPTION),
    Rule(repairs.cure, runs=Run.OTHERWISE, until=Priority.DESCRIPTION),
    Rule(plots.unexplained, until=Priority.DESCRIPTION),
    Rule(astray.set_for_list, Kind.FUNCTION, until=Priority.DESCRIPTION),
    _describing(patterns.wrong_type, Kind.VALUE | Kind.FUNCTION),
    _describing(known.complaint, Kind.VALUE | Kind.FUNCTION),
    Rule(known.own_pattern, until=Priority.DESCRIPTION),
    _describing(patterns.all_answers),
    _describing(patterns.one_answer, Kind.VALUE | Kind.FUNCTION),
    LOCATED,
)


def diagnose(attempt: Attempt) -> Finding:
    """Name the cause of a failed attempt, or say that it is not known."""
    unknown = say.wrong_value if attempt.kind is Kind.VALUE else say.unknown
    best = unknown.found(call=attempt.kind is Kind.FUNCTION)
    if depth(attempt.code.tree) > 150:  # `ast.unparse` would run out of stack.
        return best
    if attempt.failure.outcome.halt in ("time", "died"):
        # A host had to end the whole job. It cannot tell the case, and a new try takes as long.
        return replace(next(crashes.stopped(attempt)), shows_input=False)
    with attempt.guard():
        attempt.look_further()
        attempt.look_past_wording()
    for rule in RULES:
        found = _ask(rule, attempt) if best.priority < rule.until else None
        if found and found.priority > best.priority:
            edit = _ask(rule.located_by, attempt) if rule.located_by else None
            best = found.followed_by(edit) if edit else found
    if shows_input := not attempt.too_slow and best.cause is not say.blank:
        with attempt.guard():
            best = functions.with_leftover(attempt.code, best)
    return replace(best, notes=tuple(dict.fromkeys(attempt.notes)), shows_input=shows_input)


def _ask(rule: Rule, attempt: Attempt) -> Finding | None:
    if attempt.kind in rule.kinds and _ending(attempt) in rule.runs:
        with attempt.guard():
            return next((found for found in rule.find(attempt) if found.fits(attempt.kind)), None)
    return None


def _ending(attempt: Attempt) -> Run:
    case, outcome, _ = attempt.failure
    if attempt.too_slow or outcome.halt == "missing":
        return Run.SLOW if attempt.too_slow else Run.MISSING
    if outcome.broke_off:
        return Run.CRASHED if outcome.crash else Run.STOPPED
    return Run.OTHERWISE if attempt.task.difference(case, outcome) else Run.ANSWERED

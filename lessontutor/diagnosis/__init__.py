"""Find the one most useful thing to say about a failure.

A rule is a function from an `Attempt` to a `Finding`, or to None. Its causes are declared above it,
and `RULES` has the order in which the rules are asked. A wrong cause is worse than none, so a rule
speaks only on evidence: an error, a recorded run, equal answers, or a repair that works.

Most new causes need no rule of their own: a slip with a small repair goes into a file of `slips/`,
a crash into `crashes/messages.py`, and a syntax error into `syntax_clues.py`.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Flag, auto
from typing import NamedTuple

from lessontutor.diagnosis import (
    answers,
    classes,
    crashes,
    edges,
    effects,
    first_lines,
    functions,
    habits,
    known,
    plots,
    printing,
    programs,
    repairs,
    stops,
    unfinished,
    wording,
    written_tests,
)
from lessontutor.diagnosis.causes import Cause, Finding, Priority
from lessontutor.diagnosis.resemblance import given_lines
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import depth

WRONG_VALUE = Cause(None, "That is not the right value.", priority=Priority.NOTHING)
UNKNOWN = Cause(
    None,
    "The check cannot tell the cause. Work this {case} out by hand.",
    priority=Priority.NOTHING,
)
DEEPEST = 150
"""On code that is nested further, `ast.unparse` would run out of stack."""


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


Find = Callable[[Attempt], Finding | None]


class Rule(NamedTuple):
    """A rule, and the kinds of exercise and of run for which it is asked."""

    find: Find
    kinds: Kind = Kind.ANY
    runs: Run = Run.ANSWERED
    until: Priority = Priority.CAUSE
    """It is not asked once a finding of this priority is there."""
    located_by: Find | None = None
    """It knows no line, so what this other rule finds is added."""


def _describing(find: Find, kinds: Kind = Kind.ANY) -> Rule:
    """A rule that says what is wrong with the answer. A repair adds where that comes from."""
    return Rule(find, kinds, until=Priority.DESCRIPTION, located_by=repairs.repair)


def _well_known_slip(attempt: Attempt) -> Finding | None:
    """Find one of `slips/` whose repair cures the code, in the exercise's words if it has them."""
    mistake, slip = attempt.once(known.same_answers), repairs.slip(attempt)
    if slip and mistake and mistake.id == slip.id:
        return replace(slip, text=mistake.message)
    return slip


RULES = (
    # The code cannot be looked into yet, or the exercise knows better than any general rule.
    Rule(unfinished.blank, runs=Run.STARTED | Run.MISSING),
    Rule(classes.missing, Kind.FUNCTION, Run.MISSING),
    Rule(unfinished.missing_variable, Kind.VALUE, Run.MISSING),
    Rule(unfinished.missing_function, Kind.FUNCTION, Run.MISSING),
    Rule(plots.wrong_picture),
    Rule(first_lines.changed, Kind.VALUE),
    Rule(first_lines.left_over, Kind.VALUE),
    Rule(known.written_alike, runs=Run.STARTED, located_by=repairs.only_line),
    # It does not keep to the way in which it is called, or is given its input.
    Rule(habits.slip, runs=Run.STARTED),
    Rule(functions.crashes_for_leftover, Kind.FUNCTION, Run.CRASHED),
    Rule(classes.broken_line, Kind.FUNCTION, Run.CRASHED),
    Rule(functions.broken_call, Kind.FUNCTION, Run.STARTED),
    Rule(written_tests.weak_test, Kind.FUNCTION),
    Rule(programs.never_starts, Kind.PROGRAM),
    Rule(programs.reads_too_much, runs=Run.STARTED),
    Rule(programs.reads_wrongly, Kind.PROGRAM, Run.CRASHED),
    # It gives no answer.
    Rule(functions.calls_its_sibling, Kind.FUNCTION, Run.ANSWERED | Run.STOPPED | Run.SLOW),
    Rule(stops.stopped, runs=Run.STOPPED | Run.SLOW),
    Rule(edges.only_at_an_edge, Kind.FUNCTION | Kind.PROGRAM, Run.ANSWERED | Run.CRASHED),
    Rule(crashes.crashed, runs=Run.CRASHED),
    # It gives a wrong answer, for a reason that can be shown.
    Rule(programs.only_the_examples, Kind.PROGRAM),
    Rule(crashes.hidden_error),
    Rule(functions.remembers, Kind.FUNCTION),
    Rule(printing.prints_too_much, Kind.PROGRAM),
    Rule(effects.returned_instead, Kind.FUNCTION, Run.OTHERWISE),
    Rule(_well_known_slip, runs=Run.ANSWERED | Run.OTHERWISE),
    Rule(printing.prints_nothing, Kind.PROGRAM, until=Priority.SYMPTOM),
    Rule(wording.wrong_wording, Kind.PROGRAM, until=Priority.SYMPTOM),
    Rule(programs.misuses_function, Kind.PROGRAM, until=Priority.SYMPTOM),
    Rule(repairs.sure_slip, until=Priority.SYMPTOM),
    Rule(functions.loose_ends, Kind.FUNCTION, until=Priority.SYMPTOM),
    # What is left is to describe the wrong answers, and to try every small edit.
    Rule(known.answers_alike, until=Priority.DESCRIPTION, located_by=repairs.only_line),
    Rule(known.answers_alike, runs=Run.OTHERWISE, until=Priority.DESCRIPTION),
    Rule(repairs.cure, runs=Run.OTHERWISE, until=Priority.DESCRIPTION),
    Rule(plots.unexplained, until=Priority.DESCRIPTION),
    Rule(answers.order_of_a_set, Kind.FUNCTION, until=Priority.DESCRIPTION),
    _describing(answers.wrong_type, Kind.VALUE | Kind.FUNCTION),
    _describing(known.complaint, Kind.VALUE | Kind.FUNCTION),
    Rule(known.own_pattern, until=Priority.DESCRIPTION),
    _describing(answers.all_answers),
    _describing(answers.one_answer, Kind.VALUE | Kind.FUNCTION),
    Rule(repairs.repair, until=Priority.DESCRIPTION),
)


def diagnose(attempt: Attempt) -> Finding:
    """Name the cause of a failed attempt, or say that it is not known."""
    if depth(attempt.code.tree) > DEEPEST:
        return _unknown(attempt)
    if attempt.failure.outcome.halt in ("time", "died"):
        # A host had to end the whole job. It cannot tell the case, and a new try takes as long.
        return replace(stops.stopped(attempt), shows_input=False)
    with attempt.guard():
        attempt.look_further()
        attempt.look_past_wording()
    best = _best_finding(attempt)
    shows_input = not attempt.too_slow and not best.is_a(unfinished.BLANK)
    if shows_input:
        with attempt.guard():
            best = functions.with_leftover(attempt.code, best)
    if best.line in attempt.once(given_lines):
        best = replace(best, line=0)
    return replace(best, notes=tuple(dict.fromkeys(attempt.notes)), shows_input=shows_input)


def _best_finding(attempt: Attempt) -> Finding:
    best = _unknown(attempt)
    for rule in RULES:
        if best.priority >= rule.until:
            continue
        if attempt.kind not in rule.kinds or _ending(attempt) not in rule.runs:
            continue
        found = _ask(rule.find, attempt)
        if found and found.priority > best.priority:
            best = found
            if rule.located_by and _ending(attempt) is Run.ANSWERED:
                best = found.followed_by(_ask(rule.located_by, attempt))
    return best


def _ask(find: Find, attempt: Attempt) -> Finding | None:
    with attempt.guard():
        return find(attempt)
    return None


def _unknown(attempt: Attempt) -> Finding:
    if attempt.kind is Kind.VALUE:
        return WRONG_VALUE.found()
    return UNKNOWN.found(case="call" if attempt.kind is Kind.FUNCTION else "input")


def _ending(attempt: Attempt) -> Run:
    case, outcome, _ = attempt.failure
    if attempt.too_slow:
        return Run.SLOW
    if outcome.halt == "missing":
        return Run.MISSING
    if outcome.crash:
        return Run.CRASHED
    if outcome.halt:
        return Run.STOPPED
    return Run.OTHERWISE if attempt.task.difference(case, outcome) else Run.ANSWERED

"""Code that fails only where an input is empty, or 0."""

import ast
from dataclasses import replace
from itertools import chain

from lessontutor.diagnosis import crashes, known
from lessontutor.diagnosis.causes import Cause, Finding, Trait
from lessontutor.diagnosis.nodes import first, parameters
from lessontutor.diagnosis.search import Search
from lessontutor.diagnosis.watching import Watch
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt, edges
from lessontutor.judging.inputs import Spares
from lessontutor.running.protocol import Case
from lessontutor.source.code import names_in

EDGE_CASE = Cause(
    "edge-case", "It is right on all our other inputs, and fails only where {what} is {empty}."
)


def only_at_an_edge(attempt: Attempt) -> Finding | None:
    at = _failing_edge(attempt)
    if at is None:
        return None
    if mistake := known.answers_alike(attempt):
        return mistake
    case, outcome, _ = attempt.failure
    own = attempt.code.function(attempt.job.name) if attempt.kind is Kind.FUNCTION else None
    name = parameters(own)[at] if at < len(parameters(own)) else ""
    edge = EDGE_CASE.found(
        what=f"`{name}`" if name else "the input", empty="0" if _is_zero(case[at]) else "empty"
    )
    if guard := _broken_guard(attempt):
        return guard.behind(edge)
    if outcome.crash:
        crash = crashes.with_its_try(attempt, outcome.crash)
        return crash.behind(edge) if crash.has(Trait.GUARD) else edge.followed_by(crash)
    return _with_what_was_seen(attempt, edge, name)


def _failing_edge(attempt: Attempt) -> int | None:
    """Give the place in the cases that holds nothing whenever the code fails."""
    trials, case = attempt.trials + attempt.aside, attempt.failure.case
    places = set.intersection(*(edges(trial.case) for trial in trials if not trial.right))
    ordinary = [trial for trial in trials if not edges(trial.case)]
    all_were_run = len(trials) >= len(attempt.job.cases)
    if not places or len(ordinary) < 2 or not attempt.has_inputs or not all_were_run:
        return None
    at = min(places)
    if _crashes_anyway(attempt, at, filler=ordinary[0].case):
        return None
    if _is_zero(case[at]):  # A 0 is often a number like any other.
        spares = attempt.once(Spares)
        others = {place for place, spare in enumerate(spares.cases) if spare[at] != case[at]}
        if not others <= spares.right(attempt.code.tree):
            return None
    return at


def _crashes_anyway(attempt: Attempt, at: int, filler: Case) -> bool:
    """Say whether the crash stays when that place is filled. Then the edge is only a chance."""
    case, outcome, _ = attempt.failure
    if not outcome.crash or at >= len(filler):
        return False
    runs = attempt.outcomes(attempt.code.tree, [(*case[:at], filler[at], *case[at + 1 :])])
    return any(run.crash and run.crash.said == outcome.crash.said for run in runs.values())


def _is_zero(value: object) -> bool:
    return value in (0, "0")


def _broken_guard(attempt: Attempt) -> Finding | None:
    """Many a repair cures an edge by chance. Try only those that say why a test for it fails."""
    search = attempt.once(Search)
    guards = (each for each in chain(search.slips, search.edits()) if each.has(Trait.GUARD))
    lines = {choice.lineno for choice in attempt.code.every(ast.If) if attempt.ran(choice.lineno)}
    return first(cure for cure in search.cures(guards) if cure.line in lines)


def _with_what_was_seen(attempt: Attempt, found: Finding, name: str) -> Finding:
    """Tell what the empty input does to the run."""
    code, watch = attempt.code, attempt.once(Watch)
    returns = [line for line in code.every(ast.Return) if attempt.ran(line.lineno)]
    if loop := first(watch.idle_loops()):
        found = found.adding(f"The loop on line {code.name_line(loop)} then has no rounds.")
        found = replace(found, line=loop.lineno)
    if name and not returns and attempt.failure.outcome.value is None:
        found = found.adding("No `return` is reached, so the answer is `None`.")
    if choice := first(each for each in code.every(ast.If) if _is_never_true(watch, each, name)):
        found = found.adding(f"The condition on line {code.name_line(choice)} is then never true.")
    if len(returns) == 1:
        found = found.adding(f"The wrong answer comes from line {code.name_line(returns[0])}.")
        found = replace(found, line=returns[0].lineno)
    return found


def _is_never_true(watch: Watch, choice: ast.If, name: str) -> bool:
    """Say whether a condition on this name had several chances, and took none."""
    chances = watch.of(choice.test)
    is_about_it = name in names_in(choice.test)
    return is_about_it and len(chances) > 1 and not any(seen.value for seen in chances)

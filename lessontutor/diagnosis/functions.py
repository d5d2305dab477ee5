"""A function that does not keep to the exercise's contract."""

import ast
import re
from itertools import pairwise

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Facts, Finding, Findings, Priority
from lessontutor.diagnosis.nodes import Loop, parameters, returns_value, spans, within
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import Code, called, names_in
from lessontutor.words import spelt


def broken_call(attempt: Attempt) -> Findings:
    """Find what stops a function from being called and answering at all."""
    code, name, (case, outcome, _) = attempt.code, attempt.job.name, attempt.failure
    own, crash = code.function(name), outcome.crash
    if outcome.loading or attempt.job.mode == "lines":
        return
    if crash and not crash.lines and re.search(r"takes .* argument|missing \d+ req", crash.text):
        wanted = ", ".join(parameters(Code.of(attempt.task.exercise.solution).function(name)))
        needed, has = len(case) + bool(attempt.job.draws), len(parameters(own))
        facts = {"needed": spelt(needed, "parameter"), "has": own and spelt(has, "parameter")}
        yield say.wrong_parameters.at(code, own, name=name, wanted=wanted, **facts)
    if outcome.starved:
        yield say.input_inside_function.at(code, outcome.starved)
    if crash or outcome.halt or outcome.exited:
        return
    is_wanted = attempt.task.effects.changes_arguments
    if outcome.arguments and not is_wanted and attempt.task.is_right(case, outcome):
        yield say.changes_argument.at(code, own)
    if attempt.task.difference(case, outcome):
        return  # The rest is about the value, and something else goes wrong first.
    returns = within(own, ast.Return) if own else []
    has_no_answer = all(not line.value or called(line.value) == "print" for line in returns)
    if outcome.value is None and outcome.dialogue and has_no_answer:
        prints = [call for call in code.calls("print") if own and own in code.above(call)]
        yield say.print_instead_of_return.at(code, [own, *prints][-1], name=name)
    if outcome.value is None and own and not returns_value(own):
        place = returns[0] if returns else own
        yield say.missing_return.at(code, place, name=name, bare=returns, none=not returns)


def remembers(attempt: Attempt) -> Findings:
    """Find a function whose answer depends on the calls before it."""
    code, (case, outcome, _) = attempt.code, attempt.failure
    imports = [ast.unparse(node) for node in code.every(ast.Import, ast.ImportFrom)]
    if "random" not in " ".join(imports) and "random" not in names_in(code.tree):
        again = attempt.afresh(case, case, attempt.trials[0].case, case)
        values = [trial.outcome.value for trial in again if trial.case is case]
        # `nan` is unequal even to itself, so the two must also look different.
        if any(value != outcome.value and repr(value) != repr(outcome.value) for value in values):
            yield say.remembers_earlier_calls.at(code, next(iter(code.every(ast.Global)), None))


def loose_ends(attempt: Attempt) -> Findings:
    """Find what a function leaves undone: a path with no return, or a parameter not used."""
    code, (case, outcome, _) = attempt.code, attempt.failure
    if outcome.exited:
        yield say.exit_in_function.at(code, outcome.exited)
    if not (own := code.function(attempt.job.name)):
        return
    # Where None is an answer, as it is for a search, running off the end may be meant.
    may_be_none = any(trial.right and trial.outcome.value is None for trial in attempt.trials)
    if outcome.value is None and not may_be_none and attempt.trace.steps and not attempt.trace.halt:
        last = [node for node in code.every(ast.stmt) if spans(node, attempt.trace.steps[-1].line)]
        if not (ends := [node for node in last if isinstance(node, ast.Return)]):
            loop = next((n for n in last if isinstance(n, Loop) and within(n, ast.Return)), None)
            found = say.no_return_on_this_path.at(code, own, name=own.name, loop_line=loop)
            placed = (s for s in repairs.repair(attempt) if s.cause is not say.missing_step)
            yield next(map(found.followed_by, placed), found)
        elif not ends[0].value:
            yield say.missing_return.at(code, ends[0], name=own.name, bare=True)
    used, local = [name for line in own.body for name in names_in(line)], names_in(own, ast.Store)
    outside = set(names_in(code.tree, ast.Store)) - {*local, *parameters(own)}
    facts: Facts = {"name": own.name, "stray": next((name for name in used if name in outside), "")}
    for at, name in enumerate(parameters(own)[: len(case) + bool(attempt.job.draws)]):
        if name not in used:
            facts |= {"is_axes": attempt.job.draws and not at, "is_set": name in local}
            yield say.ignores_parameter.at(code, own, parameter=name, **facts)


def source_of_none(attempt: Attempt) -> Findings:
    """Find the last of the learner's functions that gave None although it has answers to give."""
    for before, step in list(pairwise(attempt.trace.steps))[::-1]:
        own = attempt.code.function(step.function)
        if own and step.detail == repr(None) and not before.crash and returns_value(own):
            yield say.no_return_on_this_path.at(attempt.code, own, name=own.name)


def calls_its_sibling(attempt: Attempt) -> Findings:
    """Find a copy of a recursive function whose inner call still has the old name."""
    code, name, solution = attempt.code, attempt.job.name, Code.of(attempt.task.exercise.solution)
    if (own := code.function(name)) and _recurs(solution.function(name)) and not _recurs(own):
        for call in (call for loop in within(own, ast.For) for call in within(loop, ast.Call)):
            other = code.function(called(call))
            if _recurs(other) and parameters(other) == parameters(own):
                yield say.calls_its_sibling.at(code, call, name=name, sibling=called(call))


def with_leftover(code: Code, found: Finding) -> Finding:
    """Mention a variable from another cell, unless the cause is known to lie on another line."""
    is_placed = found.line and found.priority > Priority.VAGUE
    is_told = found.cause in (say.leftover_variable, say.redefined_builtin)
    for use in (n for n in code.leftovers if not is_placed or n.lineno == found.line):
        if (own := code.around(use, ast.FunctionDef)) and not is_told:
            return found.followed_by(say.leftover_variable.at(code, use, name=use, owner=own.name))
    return found


def _recurs(function: ast.FunctionDef | None) -> bool:
    return function is not None and function.name in map(called, ast.walk(function))

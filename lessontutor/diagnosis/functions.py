"""A function that does not keep to the exercise's contract."""

import ast
import re
from dataclasses import replace
from itertools import pairwise

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Cause, Finding, Priority
from lessontutor.diagnosis.nodes import (
    Loop,
    calls_itself,
    first,
    parameters,
    returns_value,
    spans,
    uses,
    within,
)
from lessontutor.diagnosis.slips.results import LEFTOVER, NO_RETURN
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import Code, called, names_in
from lessontutor.words import spelt

INPUT_INSIDE = Cause(
    "input-inside-function",
    "On line {line}, `input` is called inside the function. A function gets its values from its "
    "parameters, so any asking belongs outside it.",
)
CHANGES_ARGUMENT = Cause(
    "changes-argument",
    "The answer is right, but your function changes the list (or other collection) that it was "
    "given, so the caller loses it. Work on a copy, or build a new one.",
)


def broken_call(attempt: Attempt) -> Finding | None:
    """Find what stops a function from being called and answering at all."""
    code, task = attempt.code, attempt.task
    case, outcome, _ = attempt.failure
    if outcome.loading or attempt.job.mode == "lines":
        return None
    if found := _wrong_parameters(attempt):
        return found
    if outcome.starved:
        return INPUT_INSIDE.at(code, outcome.starved)
    if outcome.broke_off or outcome.exited:
        return None
    if outcome.arguments and not task.effects.changes_arguments and task.is_right(case, outcome):
        return CHANGES_ARGUMENT.at(code, code.function(attempt.job.name))
    if outcome.value is None and not task.difference(case, outcome):
        return _never_returns(attempt)
    return None


WRONG_PARAMETERS = Cause(
    "wrong-parameters",
    "`{name}` must take {needed}: `{name}({wanted})`.{yours} Each value that the caller gives "
    "needs its own parameter in the `def` line.",
)


def _wrong_parameters(attempt: Attempt) -> Finding | None:
    crash, name = attempt.failure.outcome.crash, attempt.job.name
    if not crash or crash.lines or not re.search(r"takes .* argument|missing \d+ req", crash.text):
        return None
    own = attempt.code.function(name)
    ours = Code.of(attempt.task.exercise.solution).function(name)
    return WRONG_PARAMETERS.at(
        attempt.code,
        own,
        name=name,
        needed=spelt(_count_arguments(attempt), "parameter"),
        wanted=", ".join(parameters(ours)),
        yours=f" Yours has {spelt(len(parameters(own)), 'parameter')}." if own else "",
    )


def _count_arguments(attempt: Attempt) -> int:
    """A function that draws gets its axes before the items of the case."""
    return len(attempt.failure.case) + (1 if attempt.job.draws else 0)


PRINTS_INSTEAD = Cause(
    "print-instead-of-return",
    "`{name}` prints its answer but does not return it, so the caller gets `None`. `print` only "
    "shows a value; `return` hands it back.",
)
BARE_RETURN = Cause(
    "missing-return", "`{name}` has a `return` with no value, so the caller gets `None`."
)


def _never_returns(attempt: Attempt) -> Finding | None:
    """Find that no line of the function could have given an answer."""
    code, name = attempt.code, attempt.job.name
    own = code.function(name)
    returns = within(own, ast.Return) if own else []
    has_answer = any(line.value and called(line.value) != "print" for line in returns)
    if attempt.failure.outcome.dialogue and not has_answer:
        prints = [call for call in code.calls("print") if own and own in code.above(call)]
        return PRINTS_INSTEAD.at(code, prints[-1] if prints else own, name=name)
    if not own or returns_value(own):
        return None
    if returns:
        return BARE_RETURN.at(code, returns[0], name=name)
    return NO_RETURN.at(code, own, name=name)


REMEMBERS = Cause(
    "remembers-earlier-calls",
    "The same call gives another answer the next time. So the function keeps something, such as an "
    "outside variable that is never reset. Give it its starting value inside.",
)


def remembers(attempt: Attempt) -> Finding | None:
    """Find a function whose answer depends on the calls before it."""
    code = attempt.code
    case, outcome, _ = attempt.failure
    imports = [ast.unparse(node) for node in code.every(ast.Import, ast.ImportFrom)]
    if "random" in " ".join(imports) or "random" in names_in(code.tree):
        return None
    again = attempt.afresh(case, case, attempt.trials[0].case, case)
    values = [trial.outcome.value for trial in again if trial.case is case]
    # `nan` is unequal even to itself, so the two must also look different.
    if any(value != outcome.value and repr(value) != repr(outcome.value) for value in values):
        return REMEMBERS.at(code, first(code.every(ast.Global)))
    return None


EXITS = Cause(
    "exit-in-function",
    "Line {line} stops the whole program with `exit`. A function ends by `return`.",
)


def loose_ends(attempt: Attempt) -> Finding | None:
    """Find what a function leaves undone: a path with no return, or a parameter not used."""
    if line := attempt.failure.outcome.exited:
        return EXITS.at(attempt.code, line)
    if own := attempt.code.function(attempt.job.name):
        return _ends_without_answer(attempt, own) or _unused_parameter(attempt, own)
    return None


_RUNS_OFF = (
    "In this call `{name}` (line {line}) reaches its end without a `return`, so it gives `None`."
)
_EVERY_PATH = " Every way through it needs one, also when no `if` is true."
RUNS_OFF_THE_END = Cause("no-return-on-this-path", _RUNS_OFF + _EVERY_PATH)
RUNS_OUT_OF_A_LOOP = Cause(
    "no-return-on-this-path",
    _RUNS_OFF + " The loop on line {loop_line} ends without reaching one, and nothing after it "
    "gives an answer." + _EVERY_PATH,
)


def _ends_without_answer(attempt: Attempt, own: ast.FunctionDef) -> Finding | None:
    if attempt.failure.outcome.value is not None:
        return None
    # Where None is an answer, as it is for a search, running off the end may be meant.
    if any(trial.right and trial.outcome.value is None for trial in attempt.trials):
        return None
    code, trace = attempt.code, attempt.trace
    if not trace.steps or trace.halt:
        return None
    running = [line for line in code.every(ast.stmt) if spans(line, trace.steps[-1].line)]
    if end := first(line for line in running if isinstance(line, ast.Return)):
        return None if end.value else BARE_RETURN.at(code, end, name=own.name)
    loop = first(line for line in running if isinstance(line, Loop) and within(line, ast.Return))
    if loop:
        found = RUNS_OUT_OF_A_LOOP.at(code, own, name=own.name, loop_line=loop)
    else:
        found = RUNS_OFF_THE_END.at(code, own, name=own.name)
    return found.followed_by(repairs.repair(attempt))


IGNORES_PARAMETER = Cause(
    "ignores-parameter",
    "`{name}` never uses its parameter `{parameter}`, but the answer depends on it.",
    priority=Priority.VAGUE,
)
IGNORES_AXES = Cause(
    "ignores-parameter",
    "`{name}` never uses its parameter `{parameter}`, so nothing is drawn on it.",
    priority=Priority.VAGUE,
)


def _unused_parameter(attempt: Attempt, own: ast.FunctionDef) -> Finding | None:
    code, given = attempt.code, parameters(own)[: _count_arguments(attempt)]
    used = [name for line in own.body for name in names_in(line)]
    unused = first(name for name in given if name not in used)
    if not unused:
        return None
    cause = IGNORES_AXES if attempt.job.draws and unused == given[0] else IGNORES_PARAMETER
    found = cause.found(name=own.name, parameter=unused)
    local = names_in(own, ast.Store)
    outside = set(names_in(code.tree, ast.Store)) - {*local, *parameters(own)}
    if stray := first(name for name in used if name in outside):
        found = found.adding(f"It reads `{stray}` instead, a global variable from outside.")
        found = replace(found, line=uses(own, stray)[0].lineno)
    if unused in local:
        found = found.adding("A loop variable or an assignment of that name overwrites it.")
    return found


def source_of_none(attempt: Attempt) -> Finding | None:
    """Find the last of the learner's functions that gave None although it has answers to give."""
    for earlier, step in reversed(list(pairwise(attempt.trace.steps))):
        own = attempt.code.function(step.function)
        if own and step.detail == repr(None) and not earlier.crash and returns_value(own):
            return RUNS_OFF_THE_END.at(attempt.code, own, name=own.name)
    return None


CALLS_ITS_SIBLING = Cause(
    "calls-its-sibling",
    "`{name}` never calls itself: line {line} calls `{sibling}`. So only the first step is made in "
    "your new way. Did you copy the function and keep the old name there?",
)


def calls_its_sibling(attempt: Attempt) -> Finding | None:
    """Find a copy of a recursive function whose inner call still has the old name."""
    code, name = attempt.code, attempt.job.name
    own, ours = code.function(name), Code.of(attempt.task.exercise.solution).function(name)
    if not own or calls_itself(own) or not calls_itself(ours):
        return None
    for loop in within(own, ast.For):
        for call in within(loop, ast.Call):
            other = code.function(called(call))
            if calls_itself(other) and parameters(other) == parameters(own):
                return CALLS_ITS_SIBLING.at(code, call, name=name, sibling=called(call))
    return None


def crashes_for_leftover(attempt: Attempt) -> Finding | None:
    """Find a variable from another cell, for whose sake a line of that cell had to be run."""
    code, outcome = attempt.code, attempt.failure.outcome
    if outcome.loading and outcome.crash and code.is_elsewhere(outcome.crash.line):
        for use in code.leftovers:
            if own := code.around(use, ast.FunctionDef):
                return LEFTOVER.at(code, use, name=use, owner=own.name)
    return None


def with_leftover(code: Code, found: Finding) -> Finding:
    """Mention a variable from another cell, unless the cause is known to lie on another line."""
    if found.id in ("leftover-variable", "redefined-builtin"):  # These have spoken of it already.
        return found
    is_placed = found.line and found.priority > Priority.VAGUE
    for use in code.leftovers:
        own = code.around(use, ast.FunctionDef)
        if own and (use.lineno == found.line or not is_placed):
            return found.followed_by(LEFTOVER.at(code, use, name=use, owner=own.name))
    return found

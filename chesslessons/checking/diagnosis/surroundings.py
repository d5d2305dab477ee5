"""Causes that lie between the learner's code and the rest of the notebook."""

import ast

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Cause, Finding, Findings, Priority, Suspects
from chesslessons.checking.diagnosis.names import REDEFINED_BUILTIN
from chesslessons.checking.diagnosis.nodes import parameters, variables
from chesslessons.checking.source import Code, altered, called

LEFTOVER_VARIABLE = Cause(
    "leftover-variable",
    "On line {line}, `{name}` is not a parameter or a variable of [owner?`{owner}`|this "
    "function]. It comes from another cell, so it has the same value in every call.",
)
CALLS_ITS_SIBLING = Cause(
    "calls-its-sibling",
    "`{name}` never calls itself: line {line} calls `{sibling}`. So only the first step is made in "
    "your new way, and `{sibling}` makes all the others. Did you copy the function and keep the "
    "old name there?",
)


def leftover_suspects(code: Code) -> Suspects:
    """Try each of a function's own variables in place of one that another cell left behind."""
    for use in code.leftovers:
        function = code.around(use, ast.FunctionDef)
        uses = [other for other in code.leftovers if other.id == use.id]
        if function and use is uses[0]:
            for name in variables(function):
                repair = {other: altered(other, id=name) for other in uses}
                yield LEFTOVER_VARIABLE.suspect(
                    code, use, repair, bold=True, name=use, owner=function.name
                )


def with_leftover(code: Code, finding: Finding) -> Finding:
    """Mention a variable from another cell, unless the cause is known to lie on another line."""
    is_placed = finding.line and finding.priority > Priority.VAGUE
    uses = [use for use in code.leftovers if not is_placed or use.lineno == finding.line]
    uses = [use for use in uses if code.around(use, ast.FunctionDef)]
    if not uses or finding.cause in (LEFTOVER_VARIABLE, REDEFINED_BUILTIN):
        return finding
    function = code.around(uses[0], ast.FunctionDef)
    leftover = LEFTOVER_VARIABLE.at(code, uses[0], name=uses[0], owner=function and function.name)
    return finding.followed_by(leftover)


def calls_its_sibling(attempt: Attempt) -> Findings:
    """Find a copy of a recursive function whose inner call still has the old name."""
    code, own = attempt.code, attempt.code.function(attempt.job.name)
    if not own or _calls_itself(own):
        return
    for call in code.every(ast.Call):
        sibling = code.function(called(call))
        if (
            own in code.above(call)
            and code.around(call, ast.For)
            and _calls_itself(sibling)
            and parameters(sibling) == parameters(own)
            and _calls_itself(Code.of(attempt.task.exercise.solution).function(own.name))
        ):
            yield CALLS_ITS_SIBLING.at(code, call, name=own.name, sibling=called(call))


def _calls_itself(function: ast.FunctionDef | None) -> bool:
    return function is not None and function.name in map(called, ast.walk(function))

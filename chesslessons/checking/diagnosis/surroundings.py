"""Causes that lie between the learner's code and the rest of the notebook."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.source import Code, altered, called, names_in
from chesslessons.checking.tasks import FunctionTask
from chesslessons.checking.verdict import Finding, Suspect


def leftover_suspects(code: Code) -> Iterator[Suspect]:
    """Try each of a function's own variables in place of one that another cell left behind."""
    for use in code.leftovers:
        function = code.around(use, ast.FunctionDef)
        own = (
            [*(p.arg for p in function.args.args), *names_in(function, ast.Store)]
            if function
            else []
        )
        uses = [other for other in code.leftovers if other.id == use.id]
        for name in own if use is uses[0] else ():
            repair = {other: altered(other, id=name) for other in uses}
            yield Suspect("leftover-variable", _left_over(code, use), use.lineno, repair, bold=True)


def with_leftover(attempt: Attempt, finding: Finding) -> Finding:
    """Mention a variable from another cell, unless the cause is known to lie on another line."""
    code = attempt.code
    elsewhere = finding.line and finding.id not in (None, "ignores-parameter")
    uses = [use for use in code.leftovers if not elsewhere or use.lineno == finding.line]
    if not uses or finding.id in ("leftover-variable", "redefined-builtin"):
        return finding
    text = f"{finding.text} {_left_over(code, uses[0])}".strip()
    if finding.id in (None, "always-the-same", "ignores-parameter"):
        return Finding("leftover-variable", text, uses[0].lineno)
    return replace(finding, text=text, line=uses[0].lineno)


def calls_its_sibling(attempt: Attempt) -> Finding | None:
    """Find a copy of a recursive function whose inner call still has the old name."""
    task, code = attempt.task, attempt.code
    own = code.function(attempt.job.name)
    if not isinstance(task, FunctionTask) or not own or _calls_itself(own):
        return None
    for call in code.every(ast.Call):
        sibling = code.function(called(call))
        if (
            sibling
            and own in code.above(call)
            and code.around(call, ast.For)
            and _calls_itself(sibling)
            and ast.dump(sibling.args) == ast.dump(own.args)
            and _calls_itself(Code.of(task.exercise.solution).function(task.exercise.name))
        ):
            text = (
                f"`{own.name}` never calls itself: line {call.lineno} calls `{sibling.name}`. So "
                f"only the first step is made in your new way, and `{sibling.name}` makes all the "
                "others. Did you copy the function and keep the old name there?"
            )
            return Finding("calls-its-sibling", text, call.lineno)
    return None


def _calls_itself(function: ast.FunctionDef | None) -> bool:
    return function is not None and function.name in map(called, ast.walk(function))


def _left_over(code: Code, use: ast.Name) -> str:
    function = code.around(use, ast.FunctionDef)
    owner = f"`{function.name}`" if function else "this function"
    return (
        f"On line {use.lineno}, `{use.id}` is not a parameter or a variable of {owner}. It comes "
        "from another cell, so it has the same value in every call."
    )

"""The part of the code that crashed, and the values that it had."""

import ast

from lessontutor.diagnosis.nodes import does, inside, spans
from lessontutor.diagnosis.watching import Watch
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import Changes, Code, names_in
from lessontutor.values import Opaque, show

MOST_SHOWN = 3


def failed_part(code: Code, crash: Crash) -> ast.expr:
    """Find the expression that failed, or else all that is on its line."""
    on_line = [node for node in code.every(ast.expr) if spans(node, crash.line)]
    for node in on_line:
        if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == crash.span:
            return node
    return ast.Tuple(on_line, ast.Load())


def gets_further(attempt: Attempt, crash: Crash, repair: Changes) -> bool:
    """Say whether, with a repair, the run gets past the place of its crash."""
    runs = attempt.outcomes(attempt.code.changed(repair), [attempt.failure.case])
    if not runs:
        return False
    new = runs[0].crash
    if not new or new.line != crash.line:
        return True
    # A line that now refuses the value is no further, but one with a second unknown name is.
    return new.span != crash.span and new.kind != "ValueError"


def at_that_moment(attempt: Attempt, crash: Crash) -> str:
    """Give the two values that an operator refused, or else the variables of the failed part."""
    part = failed_part(attempt.code, crash)
    match part:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]) if crash.kind == "TypeError":
            ends_there = attempt.job.mode != "lines"  # A class's later lines run on after an error.
            if ends_there and (calculation := _filled_in(attempt.once(Watch), part, left, right)):
                return f"the calculation is `{calculation}`"
        # Some Pythons blame a whole comprehension, and others only what it goes over.
        case ast.ListComp(_, [loop]) | ast.GeneratorExp(_, [loop]):
            part = loop.iter
    names = [name for name in names_in(part) if name in crash.variables]
    names = [name for name in names if not isinstance(crash.variables[name], Opaque)]
    return " and ".join(_variable(crash, name) for name in names[:MOST_SHOWN])


def _filled_in(watch: Watch, part: ast.expr, *sides: ast.expr) -> str:
    values = {side: watch.last_value(side) for side in sides}
    is_unknown = any(value is ... or isinstance(value, Opaque) for value in values.values())
    if is_unknown or not names_in(part) or does(part, ast.In, ast.NotIn):
        return ""
    shown = {side: ast.Name(show(value, 40)) for side, value in values.items()}
    return ast.unparse(inside(part, shown))


def _variable(crash: Crash, name: str) -> str:
    value = crash.variables[name]
    told = f"`{name}` is `{show(value, 50)}`"
    if crash.kind == "IndexError" and isinstance(value, str | list | tuple):
        return f"{told} (length {len(value)})"
    if isinstance(value, str) and value.isdigit():
        return f"{told} (text)"
    return told

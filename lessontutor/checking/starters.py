"""Tell an untouched starter from an attempt."""

import ast
import re
from functools import lru_cache

from lessontutor.checking.ordering import is_same_order
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.source.cells import as_python
from lessontutor.source.code import Code
from lessontutor.values import same


def is_untouched(exercise: Exercise, text: str) -> bool:
    """Say whether source is empty, or the starter apart from comments and layout."""
    if exercise.magic:
        return any(is_same_order(as_python(text), each) for each in ("", exercise.starter))
    starters = ("", exercise.starter, *exercise.old_starters)
    return essence(text, exercise.kind) in (essence(each, exercise.kind) for each in starters)


def gives_starter_value(attempt: Attempt) -> bool:
    """Say whether a value, of which we have no source, is what the starter makes."""
    exercise = attempt.task.exercise
    if exercise.kind is not Kind.VALUE or attempt.code.tree.body:
        return False
    trials = attempt.try_out(Code.of(exercise.starter).tree, [()], ours=True)
    value = attempt.failure.outcome.value
    outcomes = [trial.outcome for trial in trials or []]
    return value is ... or any(not (o.crash or o.halt) and same(value, o.value) for o in outcomes)


def has_blanks(exercise: Exercise) -> bool:
    """Say whether the starter has dots to fill in."""
    return "..." in re.sub(r"#.*", "", exercise.starter)


def not_attempted(exercise: Exercise) -> Verdict:
    """Give the calm verdict for a starter."""
    if exercise.magic:
        text = "The lines are still in the order in which they were given."
    elif has_blanks(exercise):
        text = "Put your own code in place of each `...`, and run the cell again."
    elif exercise.kind is Kind.PROGRAM:
        text = "Write your program, and run its cell again."
    else:
        text = (
            "The code still does what it did when it was given. Change it, and run the cell again."
        )
    return Verdict(exercise.id, False, text, attempted=False)


@lru_cache(maxsize=64)
def essence(text: str, kind: Kind = Kind.ANY) -> str:
    """Reduce code to what it does, so that two texts can be compared."""
    code = Code.of(as_python(text))
    if code.error:
        lines = (re.sub(r"#.*", "", line).rstrip() for line in code.text.split("\n"))
        return "\n".join(line for line in lines if line) or text
    body = code.tree.body
    if kind is Kind.FUNCTION and not all(isinstance(node, ast.Expr) for node in body):
        # Calls that try the function out are no part of it.
        body = [node for node in body if not isinstance(node, ast.Expr)]
    # Unlike ast.dump, a walk needs no recursion, however deep the code is.
    return "".join(_label(node) for statement in body for node in ast.walk(statement))


def _label(node: ast.AST) -> str:
    fields = (value for _, value in ast.iter_fields(node) if not isinstance(value, ast.AST))
    return f"{type(node).__name__}{[len(v) if isinstance(v, list) else v for v in fields]}"

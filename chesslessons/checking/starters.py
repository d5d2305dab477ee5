"""Tell an untouched starter from an attempt."""

import ast
import re

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.exercise import Exercise, FunctionExercise, ProgramExercise
from chesslessons.checking.source import Code, parse
from chesslessons.checking.tasks import ValueTask
from chesslessons.checking.values import same
from chesslessons.checking.verdict import Verdict


def is_untouched(exercise: Exercise, text: str) -> bool:
    """Say whether source is empty, or the starter apart from comments and layout."""
    return _essence(exercise, text) in ("", _essence(exercise, exercise.starter))


def gives_starter_value(attempt: Attempt) -> bool:
    """Say whether a value, of which we have no source, is what the starter makes."""
    if not isinstance(attempt.task, ValueTask) or attempt.code.tree.body:
        return False
    try:
        trials = attempt.try_out(parse(attempt.task.exercise.starter), [()], ours=True)
    except SyntaxError:
        return False
    value = attempt.failure.outcome.value
    outcomes = [trial.outcome for trial in trials or []]
    return value is ... or any(not (o.crash or o.halt) and same(value, o.value) for o in outcomes)


def has_blanks(exercise: Exercise) -> bool:
    """Say whether the starter has dots to fill in."""
    return "..." in re.sub(r"#.*", "", exercise.starter)


def not_attempted(exercise: Exercise) -> Verdict:
    """Give the calm verdict for a starter."""
    answer = ""
    if has_blanks(exercise):
        text = "Put your own code in place of each `...` and run that cell. Then check again."
    elif isinstance(exercise, ProgramExercise):
        text = "Write your program and save it by running its cell. Then check again."
    else:
        text = "The code is still as it was given. Change it and run that cell. Then check again."
        answer = exercise.name if isinstance(exercise, FunctionExercise) else ""
    return Verdict(exercise.id, False, text, attempted=False, answer=answer)


def _essence(exercise: Exercise, text: str) -> str:
    try:
        body = Code.of(text).without_checks().tree.body
    except SyntaxError:
        lines = (re.sub(r"#.*", "", line).rstrip() for line in text.split("\n"))
        return "\n".join(line for line in lines if line) or text
    if isinstance(exercise, FunctionExercise) and not all(isinstance(n, ast.Expr) for n in body):
        # Calls that try the function out are no part of it.
        body = [node for node in body if not isinstance(node, ast.Expr)]
    return "".join(map(ast.dump, body))

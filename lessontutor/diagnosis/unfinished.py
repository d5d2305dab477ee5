"""Code that cannot be looked into yet: it still has a blank, or lacks the name that is asked."""

import ast
from difflib import SequenceMatcher, get_close_matches

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.nodes import first, stores
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import names_in
from lessontutor.source.names import set_by
from lessontutor.values import has_blank

_FILL_IN = "Replace the three dots `...` by your own code."
BLANK = Cause("blank", "There is still a blank on line {line}. " + _FILL_IN)
BLANK_IN_THE_VALUE = Cause("blank", "There is still a blank. " + _FILL_IN)


def blank(attempt: Attempt) -> Finding | None:
    """Find the three dots of a starter."""
    for node in attempt.code.every(ast.Constant):
        if node.value is ...:
            return BLANK.at(attempt.code, node)
    if "..." in attempt.task.exercise.starter and has_blank(attempt.failure.outcome.value):
        return BLANK_IN_THE_VALUE.found()
    return None


MISSING_VARIABLE = Cause("missing-variable", "The code must set a variable `{name}`.")


def missing_variable(attempt: Attempt) -> Finding:
    name = attempt.job.name
    found = MISSING_VARIABLE.found(name=name)
    if close := first(get_close_matches(name, names_in(attempt.code.tree, ast.Store))):
        return found.adding(f"You spell it `{close}`.")
    return found


FUNCTION_OVERWRITTEN = Cause(
    "function-overwritten",
    "Line {line} overwrites your function with a variable `{name}`. Rename that.",
)
FUNCTION_HIDDEN = Cause(
    "function-hidden", "`{name}` is indented on line {line}. Start its `def` at the left margin."
)
WRONG_FUNCTION_NAME = Cause(
    "wrong-function-name",
    "The function must be named exactly `{name}`, but yours is called `{other}`.",
)
MISSING_FUNCTION = Cause(
    "missing-function",
    "There is no function called `{name}`. The exercise asks you to define one with `def`, which "
    "takes its values as parameters and returns the answer.",
)


def missing_function(attempt: Attempt) -> Finding:
    code, name = attempt.code, attempt.job.name
    if own := code.function(name):
        if variable := first(stores(code, name)):
            return FUNCTION_OVERWRITTEN.at(code, variable, name=name)
        return FUNCTION_HIDDEN.at(code, own, name=name)
    if meant := _meant_as_the_answer(attempt):
        return WRONG_FUNCTION_NAME.at(code, meant, name=name, other=meant.name)
    return MISSING_FUNCTION.found(name=name)


def _meant_as_the_answer(attempt: Attempt) -> ast.FunctionDef | None:
    """Find a function that does the job under another name, or is clearly meant to."""
    name, asked = attempt.job.name, set_by(attempt.task.exercise.solution)
    others = {own.name: own for own in attempt.code.every(ast.FunctionDef) if own.name not in asked}
    for other in [*get_close_matches(name, others, n=1, cutoff=0.5), *others]:
        own = others[other]
        trials = attempt.repaired({own: [own, f"{name} = {other}"]}, attempt.job.cases[:5])
        if not trials:
            continue
        is_likely = len(others) == 1 or SequenceMatcher(None, name, other).ratio() > 0.85
        if all(trial.right for trial in trials) or (is_likely and own.args.args):
            return own
    return None

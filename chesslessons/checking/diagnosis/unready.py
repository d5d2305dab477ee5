"""Code that is not ready to be looked into: unfinished, wrongly named, or nested too deeply."""

import ast
from difflib import SequenceMatcher, get_close_matches

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Findings
from chesslessons.checking.diagnosis.nodes import stores
from chesslessons.checking.diagnosis.words import say
from chesslessons.checking.exercise import Kind
from chesslessons.checking.names import set_by
from chesslessons.checking.source import depth, names_in
from chesslessons.checking.values import has_blank

DEEPEST = 150


def too_deep(attempt: Attempt) -> Findings:
    """Keep the other rules from a tree on which `ast.unparse` would run out of stack."""
    if depth(attempt.code.tree) > DEEPEST:
        yield say.too_deep.found(call=attempt.kind is Kind.FUNCTION)


def blank(attempt: Attempt) -> Findings:
    """Find the three dots of a starter."""
    code = attempt.code
    yield from (say.blank.at(code, node) for node in code.every(ast.Constant) if node.value is ...)
    if "..." in attempt.task.exercise.starter and has_blank(attempt.failure.outcome.value):
        yield say.blank.found()


def missing(attempt: Attempt) -> Findings:
    """Explain why the code has no variable or function of the right name."""
    code, name = attempt.code, attempt.job.name
    close = get_close_matches(name, names_in(code.tree, ast.Store), n=1)
    yield say.missing_variable.found(name=name, close="".join(close))
    if own := code.function(name):
        yield from (say.function_overwritten.at(code, n, name=name) for n in stores(code, name))
        yield say.function_hidden.at(code, own, name=name)
    # A function that the exercise asks for under its own name is not this one.
    asked = set_by(attempt.task.exercise.solution)
    others = {own.name: own for own in code.every(ast.FunctionDef) if own.name not in asked}
    for other in [*get_close_matches(name, others, n=1, cutoff=0.5), *others]:
        own = others[other]
        renamed = attempt.repaired({own: [own, f"{name} = {other}"]}, attempt.job.cases[:5])
        is_meant = len(others) == 1 or SequenceMatcher(None, name, other).ratio() > 0.85
        if renamed and (all(trial.right for trial in renamed) or (is_meant and own.args.args)):
            yield say.wrong_function_name.at(code, own, name=name, close=other)
    yield say.missing_function.found(name=name)

"""Layer 4: know a mistake by its answers, or by the pattern of its failures."""

import ast
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from chesslessons.checking.attempt import Attempt, Trial
from chesslessons.checking.diagnosis.wording import difference
from chesslessons.checking.exercise import Mistake
from chesslessons.checking.source import called, parse
from chesslessons.checking.tasks import FunctionTask, ProgramTask, ValueTask
from chesslessons.checking.values import Opaque, kind, same, show
from chesslessons.checking.verdict import Finding

_tree = cache(parse)


def known_mistake(attempt: Attempt) -> Mistake | None:
    """Find a known mistake that gives the learner's answers."""
    broke = attempt.failure.outcome.crash or attempt.failure.outcome.halt
    stages = (
        [[attempt.failure]] if broke else [[attempt.failure], attempt.sample, attempt.wide_sample]
    )
    for mistake in attempt.task.exercise.mistakes:
        if broke and not is_written_like(attempt, mistake):
            continue
        if all(_answers_alike(attempt, mistake, trials) for trials in stages):
            return mistake
    return None


def is_written_like(attempt: Attempt, mistake: Mistake) -> bool:
    """Say whether the learner's code also reads much as a mistake's does."""
    theirs, ours = _outline(attempt.code.tree), _outline(_tree(mistake.code))
    return len(theirs) < 500 and SequenceMatcher(None, theirs, ours, autojunk=False).ratio() > 0.95


def only_the_examples(attempt: Attempt) -> Finding | None:
    """Spot a program that knows the published examples and nothing else."""
    task = attempt.task
    if not isinstance(task, ProgramTask) or not task.exercise.examples or task.job.name:
        return None
    examples = task.exercise.examples
    shown = [trial for trial in attempt.trials if task.original[trial.case] in examples]
    others = [trial for trial in attempt.trials if task.original[trial.case] not in examples]
    texts = {*examples[0], " ".join(examples[0]), *(attempt.expected(trial) for trial in shown)}
    fixed = [
        node
        for node in attempt.code.every(ast.Constant)
        if node.value in texts and called(attempt.code.parents[node]) != "input"
    ]
    answers = {task.meaning(attempt.answer(trial)) for trial in others}
    if (
        fixed
        and shown
        and shown[0].right
        and (len(answers) == 1 or not any(t.right for t in others))
    ):
        return Finding(
            "only-the-examples",
            f"It works only for the example, which is hard-coded on line {fixed[0].lineno}. "
            "The program must work out the answer from its input, whatever that is.",
            fixed[0].lineno,
        )
    return None


def wrong_type(attempt: Attempt) -> Finding | None:
    """Explain a value that is of another type than the right one."""
    task = attempt.task
    if isinstance(task, ProgramTask):
        return None
    actual, expected = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if isinstance(actual, Opaque) and actual.kind == "function":
        text = (
            "That is a function or method itself, not its result. To call it, put round brackets "
            "(parentheses) after it."
        )
        return Finding("method-not-called", text)
    if task.judged:
        return None
    inside = ""
    while (
        type(actual) is type(expected) and isinstance(actual, list | tuple) and actual and expected
    ):
        actual, expected, inside = actual[0], expected[0], "Each item"
    if type(actual) is type(expected) or {type(actual), type(expected)} == {set, frozenset}:
        return None
    tidied = (
        type(task.meaning(attempt.answer(attempt.failure))),
        type(task.meaning(attempt.expected(attempt.failure))),
    )
    if not inside and tidied[0] is tidied[1] and isinstance(actual, list | tuple | set):
        return None
    advice = {
        (str, int): " Text is not a number, even if it has digits in it.",
        (str, bool): " `True` and `False` have no quotes.",
        (int, str): " Quotes or `str(...)` make text.",
        (float, int): " `/` always gives a decimal number (a float), and `//` a whole one.",
        (bool, int): " It says whether, not how many: that needs a count.",
        (list, int): " `len` tells how many items a list has.",
        (list, str): " Square brackets make a list, even around one item.",
        (tuple, str): " A comma makes a tuple; it does not join text.",
    }.get((type(actual), type(expected)), "")
    verb = "The function must return" if isinstance(task, FunctionTask) else "It must be"
    start = f"{inside} must be" if inside else verb
    return Finding("wrong-type", f"{start} {kind(expected)}, but this is {kind(actual)}.{advice}")


def general_pattern(attempt: Attempt) -> Finding | None:
    """Find a rule that turns every right answer into the learner's."""
    task = attempt.task
    if task.judged:
        return None
    pairs = [
        (task.meaning(attempt.answer(t)), task.meaning(attempt.expected(t))) for t in attempt.trials
    ]
    if not isinstance(task, ValueTask) and len({repr(ours) for _, ours in pairs}) > 1:
        for mistake, text in _rules(pairs):
            return Finding(mistake, text)
    actual, expected = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if isinstance(task, ProgramTask):
        return None
    if isinstance(actual, str) and isinstance(expected, str):
        near = "".join(actual.lower().split()) == "".join(expected.lower().split())
        if near and isinstance(task, ValueTask):
            return Finding("nearly-right-text", "Nearly: check the capitals and the spaces.")
        return Finding(*difference(actual, expected)) if near else None
    if isinstance(actual, tuple) and isinstance(expected, tuple) and task.meaning(actual) == actual:
        return _places(actual, expected)
    if isinstance(actual, list | tuple | set) and type(actual) is type(expected):
        return _items(list(actual), list(expected), tell=isinstance(task, FunctionTask))
    return None


def _rules(pairs: list[tuple[Any, Any]]) -> Iterator[tuple[str, str]]:
    if len({repr(theirs) for theirs, _ in pairs}) == 1:
        yield (
            "always-the-same",
            f"The answer is always the same, `{show(pairs[0][0], 40)}`, whatever the input.",
        )
    sorts = {repr(ours) for _, ours in pairs}
    if len(sorts) == 2 and all(repr(a) in sorts and a != b for a, b in pairs):
        yield (
            "inverted",
            "Every answer is the opposite of the right one: the two cases are swapped, or the "
            "condition is the wrong way round.",
        )
    if all(type(theirs) is int and type(ours) is int for theirs, ours in pairs):
        if len(gaps := {theirs - ours for theirs, ours in pairs}) == 1:
            gap = gaps.pop()
            size = "one" if abs(gap) == 1 else abs(gap)
            yield (
                "always-off",
                f"Every answer is {size} too {'many' if gap > 0 else 'few'}. Look at the value "
                "that you start from, and at what is added.",
            )
        if all(theirs == -ours for theirs, ours in pairs):
            yield (
                "wrong-sign",
                "Every answer has the wrong sign: a subtraction is the wrong way round.",
            )
        for times in (2, 3):
            if all(theirs == times * ours for theirs, ours in pairs):
                yield (
                    "always-a-multiple",
                    f"Every answer is {times} times the right one: each thing is counted more "
                    "than once.",
                )


def _places(theirs: tuple[Any, ...], ours: tuple[Any, ...]) -> Finding | None:
    """Compare tuples, in which each place has its own meaning."""
    if len(theirs) != len(ours):
        return Finding(None, f"It must have {len(ours)} items, but it has {len(theirs)}.")
    if sorted(map(show, theirs)) == sorted(map(show, ours)):
        return _items(list(theirs), list(ours), tell=False)
    at = next((at for at, pair in enumerate(zip(theirs, ours, strict=True)) if not same(*pair)), 0)
    place = ("first item", "second item", "third item")[at] if at < 3 else f"item at index {at}"
    return Finding(None, f"Its {place}, `{show(theirs[at], 50)}`, is not right.")


def _items(theirs: list[Any], ours: list[Any], tell: bool) -> Finding | None:
    lacking = sorted((item for item in ours if item not in theirs), key=show)
    extra = sorted((item for item in theirs if item not in ours), key=show)
    if extra:
        return Finding(None, f"`{show(extra[0], 50)}` does not belong in it.")
    if lacking:
        return Finding(
            None,
            f"`{show(lacking[0], 50)}` is missing." if tell else "Something is missing from it.",
        )
    if len(theirs) > len(ours):
        return Finding("repeated-items", "The items are right, but some are there more than once.")
    if len(theirs) == len(ours) and theirs != ours:
        return Finding("wrong-order", "The items are right, but they are in the wrong order.")
    return None


def _answers_alike(attempt: Attempt, mistake: Mistake, trials: list[Trial]) -> bool:
    task = attempt.task
    ours = attempt.try_out(_tree(mistake.code), [trial.case for trial in trials], ours=True)

    def alike(one: Trial, other: Trial) -> bool:
        a, b = one.outcome, other.outcome
        if a.crash or b.crash or a.halt or b.halt:
            return (a.crash and a.crash.kind, bool(a.halt)) == (
                b.crash and b.crash.kind,
                bool(b.halt),
            )
        return a.changed == b.changed and same(
            task.meaning(task.answer(a)), task.meaning(task.answer(b))
        )

    return ours is not None and bool(ours) and all(map(alike, trials, ours))


def _outline(tree: ast.AST) -> list[str]:
    """List a tree's nodes without the names, which are the learner's to choose."""
    return [
        repr(node.value) if isinstance(node, ast.Constant) else type(node).__name__
        for node in ast.walk(tree)
        if not isinstance(node, ast.expr_context)
    ]

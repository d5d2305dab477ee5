"""Judge code that draws at random: by how often it gives each answer, in many runs.

The runs are seeded, so the same code always gets the same verdict. Two fair ways of drawing are
told apart only by a fluke of about one in a million.
"""

from bisect import bisect_right
from collections import Counter
from math import sqrt
from typing import Any

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import Code
from lessontutor.values import cut, show

SIGMAS = 5.5
"""How many standard deviations two counts of one answer may lie apart."""
DRIFT = 2.8
"""The same for Kolmogorov and Smirnov's test, which notices many rare answers that lean one way."""

_START = "We made {times:,} runs of {run}. "
NEVER_RIGHT = Cause(
    "chance-impossible", _START + "In {theirs:,} of them it gives `{answer}`, which is never right."
)
ALWAYS_THE_SAME = Cause(
    "chance-none",
    _START + "It gives `{answer}` every time. Each call must make a new choice, with no `seed`.",
)
NEVER_GIVEN = Cause(
    "chance-never", _START + "It never gives `{answer}`, which our solution gave {ours:,} times."
)
UNFAIR = Cause(
    "chance-unfair",
    _START + "It gives `{answer}` {theirs:,} times, where our solution gave it {ours:,} times.",
)
LEANS = Cause(
    "chance-leans",
    _START + "Its answers are not spread as they should be: {theirs:,} are at most `{answer}`, "
    "and of our solution's {ours:,}.",
)


def tried_often(attempt: Attempt) -> tuple[Attempt | None, Finding | None]:
    """Run right code many times. Give a run that fails after all, or what is unfair in them."""
    task, code = attempt.task, attempt.code
    for at, ours in task.draws.items():
        case = attempt.job.cases[at]
        many = Attempt(task, code, attempt.job._replace(cases=(case,) * len(ours), seed=1))
        if many.too_slow:
            return many, None
        for seed, trial in enumerate(many.trials, 1):
            if not trial.right:
                alone = Attempt(task, code, attempt.job._replace(cases=(case,), seed=seed))
                return many if alone.passed else alone, None
        must_be_fair = not task.has_judge or getattr(task.exercise, "fair", False)
        if must_be_fair and (found := unfairness(task.title(case), _answers(many), ours)):
            return None, _with_known_mistake(many, found)
    return None, None


def _answers(many: Attempt) -> list[Any]:
    return [many.task.gist(trial.case, trial.outcome) for trial in many.trials]


def _with_known_mistake(many: Attempt, found: Finding) -> Finding:
    """Add the words of a known mistake whose answers are spread as theirs are."""
    theirs = _answers(many)
    for mistake in many.task.exercise.mistakes:
        code = Code.of(mistake.code)
        its = _answers(Attempt(many.task, code, many.job._replace(code=code.tree)))
        if len(its) == len(theirs) and not unfairness("", theirs, its):
            return Finding(mistake.id, f"{found.text} {mistake.message}")
    return found


def unfairness(run: str, theirs: list[Any], ours: list[Any]) -> Finding | None:
    """Compare two equally long lists of answers. `run` is a sentence that names the case."""
    counts, wanted = Counter(map(_text, theirs)), Counter(map(_text, ours))
    run = run[:1].lower() + run[1:].removesuffix(".")

    def gap(answer: str) -> float:
        return abs(counts[answer] - wanted[answer]) / sqrt(counts[answer] + wanted[answer])

    def told(cause: Cause, answer: str, one: int, other: int) -> Finding:
        return cause.found(run=run, times=len(ours), answer=cut(answer), theirs=one, ours=other)

    if odd := [answer for answer in sorted(counts | wanted) if gap(answer) > SIGMAS]:
        worst = max(odd, key=lambda answer: (not wanted[answer], gap(answer)))
        if not wanted[worst]:
            return told(NEVER_RIGHT, worst, counts[worst], 0)
        if len(counts) == 1:
            return told(ALWAYS_THE_SAME, _text(theirs[0]), 0, 0)
        return told(UNFAIR if counts[worst] else NEVER_GIVEN, worst, counts[worst], wanted[worst])

    one, other = sorted(map(_rank, theirs)), sorted(map(_rank, ours))
    widest = max(one + other, key=lambda at: abs(bisect_right(one, at) - bisect_right(other, at)))
    below, right = bisect_right(one, widest), bisect_right(other, widest)
    if abs(below - right) > DRIFT * sqrt(2 * len(ours)):
        return told(LEANS, str(widest[1]), below, right)
    return None


def _text(answer: Any) -> str:
    return show(answer, 2000)


def _rank(answer: Any) -> tuple[str, Any]:
    """Put any answers in one order: numbers by their size, and the others as they are written."""
    is_number = type(answer) in (int, float) and answer == answer  # `nan` has no size.
    return (type(answer).__name__, answer) if is_number else ("other", _text(answer))

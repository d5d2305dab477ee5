"""What the exercise itself knows: its mistakes, its judge, its pattern and its wrong functions."""

import ast
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from typing import Any, cast

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Finding, Findings
from lessontutor.diagnosis.words import say
from lessontutor.exercises.kinds import Mistake
from lessontutor.judging.attempt import Attempt, Trial
from lessontutor.judging.tasks import FunctionTask
from lessontutor.judging.tasks.tests import RIGHT, TestsTask
from lessontutor.running.testing import Report
from lessontutor.source.code import parse
from lessontutor.values import same

_tree = cache(parse)


def written_alike(attempt: Attempt) -> Findings:
    """Find a known mistake that gives the learner's answers, and reads much as their code does."""
    if (mistake := attempt.once(_same_answers)) and _reads_like(attempt, mistake):
        yield Finding(mistake.id, mistake.message)


def cured_slip(attempt: Attempt) -> Findings:
    """Find a slip whose repair cures the code, in the exercise's own words if it has them."""
    mistake = attempt.once(_same_answers)
    for slip in repairs.slip(attempt):
        yield replace(slip, text=mistake.message) if mistake and mistake.id == slip.id else slip


def answers_alike(attempt: Attempt) -> Findings:
    """Find a known mistake that gives the learner's answers, however it is written."""
    if mistake := attempt.once(_same_answers):
        # Almost any slip can make all answers the same. A repair then knows better which it was.
        answers = {repr(attempt.task.meaning(attempt.answer(trial))) for trial in attempt.trials}
        if not (len(answers) == 1 < len(attempt.trials) and any(repairs.cure(attempt))):
            yield Finding(mistake.id, mistake.message)


def complaint(attempt: Attempt) -> Findings:
    """Pass on the words of the exercise's own judge."""
    task, (case, outcome, _) = attempt.task, attempt.failure
    if task.has_judge and (words := cast(FunctionTask, task).complaint(case, outcome)):
        yield say.breaks_a_rule.found(complaint=words)


def own_pattern(attempt: Attempt) -> Findings:
    """Ask the exercise's own rule about the wrong answers."""
    if (pattern := attempt.task.exercise.pattern) and (found := pattern(attempt)):
        yield found if found.line else next(map(found.followed_by, repairs.cure(attempt)), found)


def weak_test(attempt: Attempt) -> Findings:
    """Tell of the first function that a learner's test judges wrongly."""
    task, code, (case, outcome, _) = attempt.task, attempt.code, attempt.failure
    if not isinstance(task, TestsTask) or outcome.exited:
        return
    name, report = task.exercise.subject, Report(*outcome.value)
    if not report.stopped_at and not code.every(ast.Assert, ast.Raise):
        yield say.test_without_assert.found(name=name)
    if not report.last_call:
        yield say.test_never_calls.at(code, report.stopped_at, name=name)
    if report.stopped_at:
        cause = say.test_crashes_right if report.crashed else say.test_rejects_right
        facts = {"is_right": case == RIGHT, "is_fickle": attempt.trials[0].right}
        yield cause.at(code, report.stopped_at, name=name, **facts, **report._asdict())
    # Some cases were left out, once the test was known to fail.
    rest = (t for case in attempt.job.cases[len(attempt.trials) : -1] for t in attempt.afresh(case))
    caught = sum(trial.right for trial in (*attempt.trials, *rest) if trial.case != RIGHT)
    wrong = task.exercise.wrong
    start, slipped = say.test_misses.found(name, caught, len(wrong)).text, wrong[case[0] - 1]
    yield Finding(slipped.id, f"{start} {slipped.message}")


def _same_answers(attempt: Attempt) -> Mistake | None:
    """Find the known mistake whose code does what the learner's does."""

    def result(trial: Trial) -> tuple[Any, ...]:
        if trial.outcome.crash or trial.outcome.halt:
            return (trial.outcome.crash.kind if trial.outcome.crash else "",)
        return bool(trial.outcome.arguments), attempt.task.gist(trial.case, trial.outcome)

    def agrees(mistake: Mistake, trials: list[Trial]) -> bool:
        ours = attempt.try_out(_tree(mistake.code), [trial.case for trial in trials], ours=True)
        return ours is not None and all(map(same, map(result, trials), map(result, ours)))

    mistakes, stages = attempt.task.exercise.mistakes, [[attempt.failure]]
    if attempt.failure.outcome.crash or attempt.failure.outcome.halt:
        mistakes = [mistake for mistake in mistakes if _reads_like(attempt, mistake)]
    else:
        stages += [attempt.sample, attempt.wide_sample]
    return next((m for m in mistakes if all(agrees(m, trials) for trials in stages)), None)


def _reads_like(attempt: Attempt, mistake: Mistake) -> bool:
    """Compare the nodes of two trees without the names, which are the learner's to choose."""

    def outline(tree: ast.AST) -> list[str]:
        nodes = (node for node in ast.walk(tree) if not isinstance(node, ast.expr_context))
        return [repr(n.value) if isinstance(n, ast.Constant) else type(n).__name__ for n in nodes]

    theirs, ours = outline(attempt.code.tree), outline(_tree(mistake.code))
    return len(theirs) < 500 and SequenceMatcher(None, theirs, ours, autojunk=False).ratio() > 0.95

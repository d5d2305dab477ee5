"""What the exercise itself knows: its mistakes, its judge and its pattern."""

import ast
from difflib import SequenceMatcher
from functools import cache
from typing import Any, cast

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.exercises.kinds import Mistake
from lessontutor.judging.attempt import Attempt, Trial
from lessontutor.judging.tasks import FunctionTask
from lessontutor.source.code import parse
from lessontutor.values import same

_tree = cache(parse)


def written_alike(attempt: Attempt) -> Finding | None:
    """Find a known mistake that gives the learner's answers, and reads much as their code does."""
    mistake = attempt.once(same_answers)
    if mistake and _reads_like(attempt, mistake):
        return Finding(mistake.id, mistake.message)
    return None


def answers_alike(attempt: Attempt) -> Finding | None:
    """Find a known mistake that gives the learner's answers, however it is written."""
    mistake = attempt.once(same_answers)
    if not mistake:
        return None
    # Almost any slip can make all answers the same. A repair then knows better which it was.
    answers = {repr(attempt.task.meaning(attempt.answer(trial))) for trial in attempt.trials}
    if len(answers) == 1 and len(attempt.trials) > 1 and repairs.cure(attempt):
        return None
    return Finding(mistake.id, mistake.message)


BREAKS_A_RULE = Cause("breaks-a-rule", "{complaint}")


def complaint(attempt: Attempt) -> Finding | None:
    """Pass on the words of the exercise's own judge."""
    if not attempt.task.has_judge:
        return None
    case, outcome, _ = attempt.failure
    words = cast(FunctionTask, attempt.task).complaint(case, outcome)
    return BREAKS_A_RULE.found(complaint=words) if words else None


def own_pattern(attempt: Attempt) -> Finding | None:
    """Ask the exercise's own rule about the wrong answers."""
    pattern = attempt.task.exercise.pattern
    found: Finding | None = pattern(attempt) if pattern else None
    if found and not found.line:
        return found.followed_by(repairs.cure(attempt))
    return found


def same_answers(attempt: Attempt) -> Mistake | None:
    """Find the known mistake whose code does what the learner's does."""
    for mistake in attempt.task.exercise.mistakes:
        if attempt.failure.outcome.broke_off:
            # Very different code can break off alike.
            if _reads_like(attempt, mistake) and _agrees(attempt, mistake, [attempt.failure]):
                return mistake
        elif all(
            _agrees(attempt, mistake, trials)
            for trials in ([attempt.failure], attempt.sample, attempt.wide_sample)
        ):
            return mistake
    return None


def _agrees(attempt: Attempt, mistake: Mistake, trials: list[Trial]) -> bool:
    def result(trial: Trial) -> tuple[Any, ...]:
        case, outcome, _ = trial
        if outcome.broke_off:
            return (outcome.crash.kind if outcome.crash else "",)
        return bool(outcome.arguments), attempt.task.gist(case, outcome)

    ours = attempt.try_out(_tree(mistake.code), [trial.case for trial in trials], ours=True)
    return ours is not None and all(map(same, map(result, trials), map(result, ours)))


def _reads_like(attempt: Attempt, mistake: Mistake) -> bool:
    theirs, ours = _outline(attempt.code.tree), _outline(_tree(mistake.code))
    return len(theirs) < 500 and SequenceMatcher(None, theirs, ours, autojunk=False).ratio() > 0.95


def _outline(tree: ast.AST) -> list[str]:
    """List the nodes of a tree without the names, which are the learner's to choose."""
    return [
        repr(node.value) if isinstance(node, ast.Constant) else type(node).__name__
        for node in ast.walk(tree)
        if not isinstance(node, ast.expr_context)
    ]

"""A value that is worked out from given lines: are they as given, and could they be others?"""

import ast
from collections.abc import Iterator
from itertools import product

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.exercises.kinds import ValueExercise
from lessontutor.judging.attempt import Attempt
from lessontutor.source import names
from lessontutor.source.code import Code
from lessontutor.values import same, show

CHANGED = Cause(
    "given-line-changed",
    "Your lines work, but you have changed the value of `{name}`. That is a good way to try them. "
    "For the check, put it back: `{given}`.",
)
LEFT_OVER = Cause(
    "from-another-value",
    "`{left}` comes from another cell, where it was worked out from another `{name}`. It does "
    "not change when `{name}` does, so work it out again in this cell.",
)
ONLY_THIS = Cause(
    "right-for-one-value",
    "That is the right value, but your lines should work for any `{name}`. With `{other}` they "
    "{result}, and the right value is `{wanted}`.",
)


def changed(attempt: Attempt) -> Finding | None:
    """Find a given line that was changed, if the code is right once it is put back."""
    exercise = attempt.task.exercise
    if not isinstance(exercise, ValueExercise) or exercise.shuffled:
        return None
    given = Code.of(exercise.starter)
    for name, theirs, ours in _paired(attempt.code, given):
        is_given = name != exercise.name and isinstance(ours.value, ast.Constant)
        if is_given and attempt.is_cured_by({theirs.value: ours.value}):
            return CHANGED.at(attempt.code, theirs, name=name, given=given.text_of(ours))
    return None


def left_over(attempt: Attempt) -> Finding | None:
    """Find a variable that another cell has worked out from its own value for a given line."""
    code, exercise = attempt.code, attempt.task.exercise
    others = [line for line in code.tree.body if code.is_elsewhere(line.lineno)]
    own = [line for line in code.tree.body if line not in others]
    pairs = _paired(code, Code.of(exercise.starter))
    given = [name for name, theirs, _ in pairs if theirs in own and name != exercise.answer_name]
    kept, borrowed = names.needed(own, [exercise.answer_name])
    uses = (node for line in kept for node in ast.walk(line) if isinstance(node, ast.Name))
    for use, name in product(uses, given):
        sources = names.needed(others, [use.id])[0] if use.id in borrowed - {name} else []
        if any(name in names.sets(line) for line in sources):
            return LEFT_OVER.at(code, use, left=use.id, name=name)
    return None


def right_for_one_value(attempt: Attempt) -> Finding | None:
    """Try a right answer with the exercise's other first lines."""
    exercise = attempt.task.exercise
    if not isinstance(exercise, ValueExercise):
        return None
    for other in exercise.also_for:
        solution, lines = Code.of(exercise.solution), Code.of(other)
        ours = solution.changed({old.value: new.value for _, old, new in _paired(solution, lines)})
        for name, theirs, line in _paired(attempt.code, lines):
            with attempt.overtime():
                right = attempt.try_out(ours, [()], ours=True)
                own = attempt.repaired({**_trials(attempt), theirs.value: line.value}, [()])
            if not right or not own:
                continue
            found, wanted = own[0].outcome, right[0].outcome.value
            if not same(found.value, wanted):
                result = "end with an error" if found.broke_off else f"give `{show(found.value)}`"
                return ONLY_THIS.found(name=name, other=other, result=result, wanted=show(wanted))
    return None


def _trials(attempt: Attempt) -> dict[ast.AST, str]:
    """Take out the lines that only try the value: they may be slow, or ask for input."""
    body = attempt.code.tree.body
    kept, _ = names.needed(body, [attempt.task.exercise.answer_name])
    return {statement: "pass" for statement in body if statement not in kept}


def _paired(code: Code, other: Code) -> Iterator[tuple[str, ast.Assign, ast.Assign]]:
    """Give each name that both assign to, with its first assignment in each."""
    firsts, others = _first_assignments(code), _first_assignments(other)
    return ((name, firsts[name], others[name]) for name in others if name in firsts)


def _first_assignments(code: Code) -> dict[str, ast.Assign]:
    """Those in the answer's own cell come before those in any other."""
    lines = [node for node in code.tree.body if isinstance(node, ast.Assign)]
    lines.sort(key=lambda line: code.is_elsewhere(line.lineno))
    return {ast.unparse(line.targets[0]): line for line in reversed(lines)}

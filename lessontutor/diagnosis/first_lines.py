"""A value that is worked out from given lines: are they as given, and could they be others?"""

import ast
from collections.abc import Iterator

from lessontutor.diagnosis.causes import Cause, Finding, Findings
from lessontutor.exercises.kinds import Kind, ValueExercise
from lessontutor.judging.attempt import Attempt
from lessontutor.source import names
from lessontutor.source.code import Code
from lessontutor.values import same, show

CHANGED = Cause(
    "given-line-changed",
    "Your lines work, but you have changed the value of `{name}`. That is a good way to try them. "
    "For the check, put it back: `{given}`.",
    kinds=Kind.VALUE,
)
ONLY_THIS = Cause(
    "right-for-one-value",
    "That is the right value, but your lines should work for any `{name}`. With `{other}` they "
    "[found?give `{found}`|end with an error], and the right value is `{wanted}`.",
    kinds=Kind.VALUE,
)


def changed(attempt: Attempt) -> Findings:
    """Find a given line that was changed, if the code is right once it is put back."""
    exercise = attempt.task.exercise
    if isinstance(exercise, ValueExercise) and not exercise.shuffled:
        given = Code.of(exercise.starter)
        for name, theirs, ours in _paired(attempt.code, given):
            is_given = name != exercise.name and isinstance(ours.value, ast.Constant)
            if is_given and attempt.is_cured_by({theirs.value: ours.value}):
                yield CHANGED.at(attempt.code, theirs, name=name, given=given.text_of(ours))


def right_for_one_value(attempt: Attempt) -> Finding | None:
    """Try a right answer with the exercise's other first lines."""
    exercise = attempt.task.exercise
    for other in exercise.also_for if isinstance(exercise, ValueExercise) else ():
        solution, lines = Code.of(exercise.solution), Code.of(other)
        ours = solution.changed({old.value: new.value for _, old, new in _paired(solution, lines)})
        for name, theirs, line in _paired(attempt.code, lines):
            with attempt.overtime():
                wanted = attempt.try_out(ours, [()], ours=True)
                found = attempt.repaired({**_trials(attempt), theirs.value: line.value}, [()])
            if wanted and found and not same(found[0].outcome.value, wanted[0].outcome.value):
                ended = not (found[0].outcome.crash or found[0].outcome.halt)
                return ONLY_THIS.found(
                    name=name,
                    other=other,
                    found=show(found[0].outcome.value) if ended else "",
                    wanted=show(wanted[0].outcome.value),
                )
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
    lines = [node for node in code.tree.body if isinstance(node, ast.Assign)]
    return {ast.unparse(line.targets[0]): line for line in reversed(lines)}

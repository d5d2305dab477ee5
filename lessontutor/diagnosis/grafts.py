"""Try the parts of a right solution in the learner's code.

Each of its conditions and values is put in the learner's own terms, and tried as a repair. The
words are about the learner's code alone: nothing of a solution is ever quoted.
"""

import ast
from ast import unparse
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lessontutor.diagnosis.causes import Cause, Suspect, Suspects, Trait
from lessontutor.diagnosis.edits.conditions import WRONG_CONDITION
from lessontutor.diagnosis.edits.values import WRONG_CALCULATION
from lessontutor.diagnosis.nodes import changed_by, loop_of, within
from lessontutor.diagnosis.terms import Terms
from lessontutor.diagnosis.watching import Watch
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Case, Outcome
from lessontutor.source.code import Code, called, names_in

NEAREST = 3
"""So many solutions are tried."""
MOST_GROWTH = 12
"""A part that has this many nodes more than the one it replaces is a new answer, not a repair."""


def grafts(attempt: Attempt, theirs: Watch, case: Case) -> Suspects:
    """Suspect each place where a part of a right solution might be needed."""
    yield from _fixed_answers(attempt, theirs.code, case)
    exercise = attempt.task.exercise
    if exercise.withheld:
        return
    solutions = [Code.of(source) for source in (exercise.solution, *exercise.other_solutions)]
    solutions.sort(key=lambda solution: _likeness(solution, theirs.code), reverse=True)
    for solution in solutions[:NEAREST]:
        ours = Watch(attempt, solution, case)
        yield from _other_parts(theirs, ours, Terms(theirs, ours, attempt.job.name))


def _likeness(one: Code, other: Code) -> float:
    """Compare how two programs are built: which kinds of node hold which, whatever the names."""
    first, second = (
        Counter((type(parent), type(node)) for node, parent in code.parents.items())
        for code in (one, other)
    )
    return (first & second).total() / max((first | second).total(), 1)


_RETURNS = "Line {line} returns `{part}`, "
FIXED_ANSWER = Cause(
    "wrong-answer-returned",
    _RETURNS + "but that is not the right answer for this call.",
    Trait.BOLD | Trait.BARE,
)
UNFINISHED_ANSWER = Cause(
    "wrong-answer-returned",
    _RETURNS + "but that is not yet the finished answer: a last step is missing.",
    Trait.BOLD | Trait.BARE,
)
OTHER_ANSWER = Cause(
    "wrong-answer-returned", _RETURNS + "which is not what is asked for.", Trait.BOLD | Trait.BARE
)
WRONG_CONSTANT = Cause(
    "wrong-constant", "On line {line}, `{part}` is not the right value.", Trait.BOLD
)
WRONG_ITEMS = Cause("wrong-items", "The loop on line {line} goes over the wrong items.", Trait.BOLD)
WRONG_UPDATE = Cause(
    "wrong-update", "Line {line} changes `{name}` in the wrong way.", Trait.BOLD | Trait.BARE
)


def _fixed_answers(attempt: Attempt, code: Code, case: Case) -> Suspects:
    """Where a function returns a fixed number, try the failing case's right one."""
    if attempt.task.judged or attempt.kind is not Kind.FUNCTION:
        return
    right = attempt.task.expected(case, Outcome())
    for line in code.every(ast.Return):
        if isinstance(line.value, ast.Constant) and isinstance(right, int | None):
            yield FIXED_ANSWER.at(code, line.value, {line.value: repr(right)}, part=line.value)


def _roles(watch: Watch) -> Iterator[tuple[Any, str]]:
    """Give the parts of the functions that ran, each with the job that it does."""
    parts = dict.fromkeys(node for line in watch.statements() for node in ast.walk(line))
    for node in parts:
        parent = watch.code.parents[node]
        is_used = not isinstance(parent, ast.Expr)
        if isinstance(node, ast.Constant) and is_used:
            yield node, "constant"
        tests = (getattr(parent, "test", None), *getattr(parent, "ifs", ()))
        if isinstance(node, ast.Compare) or node in tests:
            yield node, "test"
        if node is getattr(parent, "iter", None):
            yield node, "items"
        elif isinstance(parent, ast.Return | ast.Assign | ast.AugAssign) and node is parent.value:
            yield node, "answer" if isinstance(parent, ast.Return) else "value"
        elif isinstance(node, ast.Subscript | ast.BinOp | ast.Call) and is_used:
            yield node, called(node) or type(node).__name__
    for node in parts:
        if changed_by(node):
            yield node, "update"


def _other_parts(theirs: Watch, ours: Watch, terms: Terms) -> Suspects:
    """Put each part of the solution in the place of each of theirs that does the same job."""
    pieces = list(_roles(ours))
    # The smaller the part, the more exactly it names the mistake. Any can be undone at the end.
    for old, role in sorted(_roles(theirs), key=lambda part: (part[1] == "answer", _size(part[0]))):
        alike = (new for piece, other in pieces if other == role for new in terms.of(piece))
        work = _work_in(theirs, old, role)
        for text, new in {unparse(new): new for new in alike}.items():
            throws_work_away = work and names_in(new) and work.isdisjoint(names_in(new))
            if text == unparse(old) or _size(new) > _size(old) + MOST_GROWTH or throws_work_away:
                continue
            if _is_of_a_kind(old, new, role):
                yield _replaced(theirs.code, old, new, role)
            if role == "test":
                for condition in _combined(theirs, old, new):
                    yield WRONG_CONDITION.at(theirs.code, old, {old: condition})


def _work_in(theirs: Watch, part: ast.AST, role: str) -> set[str]:
    """Name variables of which a repair must keep one, or it would just bypass their code."""
    used, loop = set(names_in(part)), loop_of(theirs.code, part)
    if role == "test" and isinstance(loop, ast.For):
        of_the_round = set(names_in(loop, ast.Store))
        return of_the_round if used & of_the_round else set()
    if role == "answer" or isinstance(part, ast.Name):
        return used & {changed_by(seen.node) for seen in theirs.seen}
    return set()


def _is_of_a_kind(old: Any, new: Any, role: str) -> bool:
    if role == "constant":
        return type(old.value) is type(new.value)
    return changed_by(old) == changed_by(new)


def _replaced(code: Code, old: Any, new: Any, role: str) -> Suspect:
    repair = {old: unparse(new)}
    if role == "update":
        return WRONG_UPDATE.at(code, old, repair, name=changed_by(old))
    if role != "answer":
        causes = {"constant": WRONG_CONSTANT, "test": WRONG_CONDITION, "items": WRONG_ITEMS}
        return causes.get(role, WRONG_CALCULATION).at(code, old, repair, part=old)
    if not names_in(old):
        return FIXED_ANSWER.at(code, old, repair, part=old)
    is_unfinished = unparse(old) in map(unparse, ast.walk(new))
    return (UNFINISHED_ANSWER if is_unfinished else OTHER_ANSWER).at(code, old, repair, part=old)


def _combined(theirs: Watch, old: ast.expr, new: ast.expr) -> Iterator[str]:
    """A solution's test may be needed the other way round, or beside their own."""
    yield f"not ({unparse(new)})"
    # With a clause about something else joined on, a test can mask a fault in a later one.
    tested = [choice.lineno for choice in theirs.code.every(ast.If) if theirs.of(choice.test)]
    if old.lineno >= max(tested, default=0) or set(names_in(new)) <= set(names_in(old)):
        yield f"({unparse(old)}) and ({unparse(new)})"
        yield f"({unparse(old)}) or ({unparse(new)})"


def _size(node: ast.AST) -> int:
    return len(within(node, ast.expr))

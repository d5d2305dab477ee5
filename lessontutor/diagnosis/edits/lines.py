"""Edits that leave a line out, move it, or repeat it."""

import ast
from textwrap import indent

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import Loop, after, before, changed_by, inside, loop_of, within
from lessontutor.source.code import Changes, Code, altered, names_in

_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Continue, ast.Delete)

HARMFUL_LINE = Cause(
    "harmful-line", "Line {line} spoils the answer. What is it meant to do?", Trait.BOLD
)


def left_out(code: Code) -> Suspects:
    for line in code.every(*_SIMPLE, ast.Return):
        if not isinstance(line, ast.Return) or after(code, line):
            yield HARMFUL_LINE.at(code, line, {line: "pass"})


TOO_LATE = Cause(
    "lines-in-wrong-order", "Line {line} runs too late: it must come before line {other_line}."
)
TOO_EARLY = Cause(
    "lines-in-wrong-order", "Line {line} runs too early: it must come after line {other_line}."
)
FURTHEST_MOVE = 2


def moved(code: Code) -> Suspects:
    for line in code.every(*_SIMPLE):
        name = changed_by(line)
        advice = f"Think about what `{name}` holds by then." if name else ""
        for other in before(code, line)[-FURTHEST_MOVE:]:
            if not changed_by(other):  # Otherwise that line is the one that runs too early.
                repair: Changes = {line: (), other: [line, other]}
                yield TOO_LATE.at(code, line, repair, other_line=other).adding(advice)
        for other in after(code, line)[:FURTHEST_MOVE]:
            repair = {line: (), other: [other, line]}
            yield TOO_EARLY.at(code, line, repair, other_line=other).adding(advice)


_SET_ONCE = (
    "Line {line} sets `{name}` only before the loop on line {loop_line}, so a round gets "
    "what was there already. It must be set afresh "
)
NEVER_RESET = Cause("never-reset", _SET_ONCE + "in every round.")
NEVER_RESET_IN_BRANCH = Cause("never-reset", _SET_ONCE + "in the branch of line {branch_line}.")


def never_reset(code: Code) -> Suspects:
    """Repeat an assignment inside a later loop."""
    for line in code.every(ast.Assign):
        name = changed_by(line)
        later = [node for other in after(code, line) for node in ast.walk(other)]
        for loop in (node for node in later if isinstance(node, Loop)):
            top = loop.body[0]
            yield NEVER_RESET.at(code, line, {top: [line, top]}, name=name, loop_line=loop)
            if names_in(line):
                continue  # Only a plain starting value is tried in the branches too.
            for branch in _branches(loop):
                if any(_starts_anew(each, name) for each in branch):
                    continue
                repair = {branch[-1]: [branch[-1], line]}
                yield NEVER_RESET_IN_BRANCH.at(
                    code, line, repair, name=name, loop_line=loop, branch_line=branch[0]
                )


def _starts_anew(line: ast.stmt, name: object) -> bool:
    return isinstance(line, ast.Assign) and changed_by(line) == name and not names_in(line)


def _branches(loop: Loop) -> list[list[ast.stmt]]:
    both = [branch for choice in within(loop, ast.If) for branch in (choice.body, choice.orelse)]
    return [branch for branch in both if branch]


def _loop_of_branch(code: Code, line: ast.stmt) -> Loop | None:
    """Give the loop around a line that does not run in every round."""
    loop = loop_of(code, line)
    return None if code.parents[line] is loop else loop


LAST_PART_LEFT = Cause(
    "last-part-left",
    "Line {line} does its work only when a later round comes, so the last part is lost.",
)


def last_part_left(code: Code) -> Suspects:
    for line in code.every(*_SIMPLE):
        if changed_by(line) and (loop := _loop_of_branch(code, line)):
            yield LAST_PART_LEFT.at(code, line, {loop: [loop, line]})


LOOP_GOES_ON = Cause(
    "loop-goes-on", "After line {line} the loop goes on, but it must stop. `break` ends a loop."
)


def loop_goes_on(code: Code) -> Suspects:
    for line in code.every(*_SIMPLE):
        if _loop_of_branch(code, line) and not after(code, line):
            yield LOOP_GOES_ON.at(code, line, {line: [line, "break"]})


ONE_PASS_ONLY = Cause(
    "one-pass-only",
    "The loop on line {line} goes through the items only once. That brings the answer nearer, but "
    "it takes several such passes to finish the work.",
)


def one_pass_only(code: Code) -> Suspects:
    for loop in code.every(ast.For):
        often = f"for _ in range(12):\n{indent(ast.unparse(loop), ' ')}"
        yield ONE_PASS_ONLY.at(code, loop, {loop: often})


BRANCH_TOO_LATE = Cause(
    "branch-too-late",
    "The test on line {line} comes too late. Only the first true test of an `if` and its `elif`s "
    "counts, and a test above it is true for the same values.",
)
ELIF_FOR_IF = Cause(
    "elif-for-if",
    "The test on line {line} is skipped if one above is true, but both can apply.",
    Trait.BOLD,
)


def branches_reordered(code: Code) -> Suspects:
    """Put an `elif` first, or make it an `if` of its own."""
    for choice in code.every(ast.If):
        for late in _elifs(choice):
            others = inside(choice, {late: late.orelse})
            yield BRANCH_TOO_LATE.at(code, late, {choice: altered(late, orelse=[others])})
            yield ELIF_FOR_IF.at(code, late, {choice: [inside(choice, {late: ()}), late]})


def _elifs(choice: ast.If) -> list[ast.If]:
    match choice.orelse:
        case [ast.If() as following]:
            return [following, *_elifs(following)]
    return []

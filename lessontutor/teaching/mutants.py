"""Small changes to a solution. The edits that mend a learner's code also break right code."""

import ast
from collections.abc import Iterator
from itertools import permutations

from lessontutor.diagnosis.causes import Suspect, Suspects
from lessontutor.diagnosis.edits import conditions, lines, numbers, values
from lessontutor.diagnosis.nodes import for_loops
from lessontutor.diagnosis.slips import and_or, blocks
from lessontutor.source.code import Code, Replacement

MOST_LOST = 12
"""Of a text, each of the first so many characters is left out in turn."""


def _other_items(code: Code) -> Suspects:
    """Let a loop go over its items without repeats, in order, or without the first or the last."""
    for loop in for_loops(code.tree):
        for form in ("set({})", "sorted({})", "list({})[1:]", "list({})[:-1]"):
            yield Suspect(
                None, "", loop.iter.lineno, {loop.iter: form.format(ast.unparse(loop.iter))}
            )


def _character_lost(code: Code) -> Suspects:
    for node in code.every(ast.Constant):
        if isinstance(text := node.value, str) and not isinstance(code.parents[node], ast.Expr):
            for at in range(min(len(text), MOST_LOST)):
                yield Suspect(
                    None, "", node.lineno, {node: ast.Constant(text[:at] + text[at + 1 :])}
                )


MUTATIONS = (
    conditions.boundary,
    conditions.other_comparison,
    conditions.inverted,
    conditions.joined_tests,
    conditions.truth_value,
    and_or.wrong_word,
    numbers.other_operator,
    numbers.other_number,
    numbers.needless_term,
    values.other_variable,
    values.needless_call,
    lines.left_out,
    lines.loop_goes_on,
    blocks.wrong_indentation,
    _other_items,
    _character_lost,
)
"""The edits whose result a beginner might have written. The last two would mend nothing."""


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Give each changed source, with the change in words: 'with line 3 left out'."""
    code = Code.of(source)
    for find in MUTATIONS:
        for edit in find(code):
            yield ast.unparse(code.changed(edit.repair)), _in_words(edit)


def moves(source: str) -> Iterator[tuple[str, str]]:
    """Give each source with one line moved, which is all that a learner may do to given lines."""
    given = source.splitlines()
    for old, new in permutations(range(len(given)), 2):
        moved = given.copy()
        moved.insert(new, moved.pop(old))
        yield "\n".join(moved), f"with line {old + 1} moved to line {new + 1}"


def _in_words(edit: Suspect) -> str:
    (old, new), *others = edit.repair.items()
    if isinstance(old, ast.expr):
        where = f"from line {edit.line} on" if others else f"on line {edit.line}"
        return f"with `{_text(new)}` for `{ast.unparse(old)}` {where}"
    if new == "pass":
        return f"with line {edit.line} left out"
    if edit.is_a(lines.LOOP_GOES_ON):
        return f"with a `break` after line {edit.line}"
    if edit.is_a(blocks.INDENTED_TOO_FAR, blocks.OUTSIDE_THE_IF):
        return f"with line {edit.line} indented otherwise"
    return f"with `{_text(new)}` on line {edit.line}"


def _text(new: Replacement) -> str:
    return ast.unparse(new) if isinstance(new, ast.AST) else str(new)

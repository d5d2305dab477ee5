"""Of several repairs that work, which is the true one? The starter and the solution can tell.

A line that the starter gave is not the learner's mistake. And a line that reads as the solution's
does is seldom one: a repair there only makes up for a slip somewhere else.
"""

import ast
from collections import Counter
from collections.abc import Hashable, Iterator

from lessontutor.diagnosis.causes import Suspect
from lessontutor.diagnosis.nodes import variables
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import Code, line_of, lines_of

Heads = Counter[Hashable]


def given_lines(attempt: Attempt) -> set[int]:
    """Give the numbers of the lines that are as the starter gave them, and were meant to stay."""
    exercise = attempt.task.exercise
    given = _lines_of(exercise.starter)
    if not exercise.withheld:
        given &= _lines_of(exercise.solution)
    elif "..." not in exercise.starter:
        return set()  # With no blank to fill in, the task may be to find a bug in these lines.
    numbered = list(enumerate(attempt.code.own_text.split("\n"), 1))
    own = Counter(line.rstrip() for _, line in numbered)
    # Of two equal lines, we cannot tell which one was given.
    kept = {at for at, line in numbered if 0 < own[line.rstrip()] <= given[line.rstrip()]}
    return kept | _copied_helpers(attempt)


def _copied_helpers(attempt: Attempt) -> set[int]:
    """Give the lines of each helper function that is the solution's own, word for word."""
    ours = set(map(ast.dump, Code.of(attempt.task.exercise.solution).tree.body))
    helpers = (each for each in attempt.code.tree.body if isinstance(each, ast.FunctionDef))
    copies = (each for each in helpers if ast.dump(each) in ours and each.name != attempt.job.name)
    return {line for helper in copies for line in lines_of(helper)}


def _lines_of(source: str) -> Counter[str]:
    return Counter(line.rstrip() for line in source.split("\n"))


class Resemblance:
    """Which statements of some code read as those of its nearest solution, whatever the names."""

    def __init__(self, attempt: Attempt, code: Code | None = None) -> None:
        self._code = code or attempt.code
        self._reader = _Reader(self._code)
        exercise, own = attempt.task.exercise, self._reader.heads(self._code.tree)
        sources = () if exercise.withheld else (exercise.solution, *exercise.other_solutions)
        solutions = [_Reader(each).heads(each.tree) for each in map(Code.of, sources)]
        self._model = max(solutions, key=lambda heads: (heads & own).total(), default=Counter())
        self._shared = (own & self._model).total()
        longer = max(own.total(), self._model.total())
        self.is_close = 2 * self._shared >= longer > 0
        """The code goes about it much as that solution does."""
        self.is_all_but_one = longer - self._shared <= 1
        """It is that solution, but for one statement."""

    def is_in_solution(self, line: int) -> bool:
        """Say whether the solution has a line that reads as this one does."""
        heads = [head for each, head in self._reader.known.items() if line_of(each) == line]
        return bool(heads) and all(head in self._model for head in heads)

    def is_as_in_solution(self, line: int) -> bool:
        """Say whether all that differs from the solution is on another line."""
        return self.is_all_but_one and self.is_in_solution(line)

    def gain(self, suspect: Suspect) -> int:
        """Count the statements that a repair makes like the solution's, less those it spoils."""
        try:
            repaired = self._code.changed(suspect.repair)
        except SyntaxError:
            return 0
        return (self._reader.heads(repaired) & self._model).total() - self._shared


class _Reader:
    """Reduces statements to their heads: without their blocks, and with all variables alike."""

    def __init__(self, code: Code) -> None:
        self._variables = set(variables(code.tree))
        self.known = {line: self._head(line) for line in _statements(code.tree)}

    def heads(self, tree: ast.Module) -> Heads:
        return Counter(self.known.get(line) or self._head(line) for line in _statements(tree))

    def _head(self, part: object) -> Hashable:
        match part:
            case ast.Name(name) | ast.arg(name) if name in self._variables:
                return "a variable"
            case ast.Constant(value):
                return repr(value)
            case ast.AST():
                fields = (
                    value for name, value in ast.iter_fields(part) if name not in _blocks_of(part)
                )
                return type(part), *map(self._head, fields)
            case list():
                return tuple(map(self._head, part))
        return str(part)


def _statements(outer: ast.AST) -> Iterator[ast.AST]:
    for block in _blocks_of(outer):
        for line in getattr(outer, block, ()):
            yield line
            yield from _statements(line)


def _blocks_of(node: ast.AST) -> tuple[str, ...]:
    return () if isinstance(node, ast.expr) else ("body", "orelse", "handlers", "finalbody")

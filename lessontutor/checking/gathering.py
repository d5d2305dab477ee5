"""Gather an answer into one text: its own cell, and all that it rests on from cells and modules.

A check judges that text and stores it, and the grader judges it again. `assembly.py` has its form.
"""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lessontutor.checking.starters import is_untouched
from lessontutor.exercises.course import PACKAGES
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.exercises.plots import PlotExercise
from lessontutor.source import assembly, names
from lessontutor.source.assembly import ASIDE, Part
from lessontutor.source.cells import as_python, statements_in
from lessontutor.source.code import Code, altered, lines_of

Modules = Callable[[str], str | None]
"""From a module's name to its source, if the learner has such a file."""

MOST_MODULES = 20

_RUNS_FILE = re.compile(r"^%run +(?:-i +)?(\w+)", re.M)


class _Cell(NamedTuple):
    text: str
    statements: tuple[ast.stmt, ...]


def gathered(
    exercise: Exercise, cells: Sequence[str], place: int, modules: Modules, name: str = ""
) -> list[str]:
    """Give the text of the answer in `cells[place]`. The cells have been run in this order.

    The lines that only try the answer are left out. As any line may bear on a value, there the
    whole cell follows as a second text. `name` is the answer's own, if it is not the exercise's.
    """
    name = name or exercise.answer_name
    own = _cell(cells[place], "own")
    if is_untouched(exercise, own.text) or not any(name in names.sets(s) for s in own.statements):
        return [with_modules(own.text, modules)]
    if exercise.kind is Kind.VALUE and isinstance(exercise, PlotExercise):
        return [whole_cell(exercise, cells[: place + 1], modules)]
    before, after = _read(cells[:place], modules), _read(cells[place + 1 :], modules, place + 1)
    after = [cell for cell in after if name not in names.set_by(cell.text)]
    wanted = {name, *(part.name for part in getattr(exercise, "parts", ()))}

    def text(forced: Sequence[ast.stmt]) -> str:
        parts = _resting_on(exercise, before, own, after, wanted, forced)
        if name != exercise.answer_name:
            parts.append(Part("cell", name, f"{exercise.answer_name} = {name}"))
        return with_modules(assembly.joined(parts), modules)

    shortest = text(forced=())
    if exercise.kind is Kind.VALUE and (whole := text(forced=own.statements)) != shortest:
        return [shortest, whole]
    return [shortest]


def in_file(exercise: Exercise, source: str, modules: Modules) -> list[str]:
    """Give a function or a value without the rest of its file, which may be a whole program."""
    is_there = exercise.kind is not Kind.PROGRAM and exercise.answer_name in names.set_by(source)
    return gathered(exercise, [source], 0, modules) if is_there and not exercise.magic else []


def whole_cell(exercise: Exercise, cells: Sequence[str], modules: Modules) -> str:
    """Give all of the last cell as one text, with what it rests on from those before it."""
    own = _cell(cells[-1], "own")
    parts = _resting_on(exercise, _read(cells[:-1], modules), own, [], set(), own.statements)
    return with_modules(assembly.joined(parts), modules)


def _resting_on(
    exercise: Exercise,
    before: list[_Cell],
    own: _Cell,
    after: list[_Cell],
    wanted: set[str],
    forced: Sequence[ast.stmt],
) -> list[Part]:
    """Pick from the cells what some names, and some statements, rest on."""
    history, others = [*before, own, *after], [*before, *after]
    kept, outside = names.needed(_statements(history), wanted, forced)
    # A cell that was run again stands after those that have used its names.
    lacking = outside - wanted - {*dir(builtins)} - _perhaps_set(kept)
    first = names.needed(_statements(others), lacking)[0] if lacking else []
    return [*_parts(exercise, others, first), *_parts(exercise, history, kept, own)]


def with_modules(source: str, modules: Modules) -> str:
    """Add the learner's own modules that some source imports, and those that they import."""
    parts = assembly.parts_of(source)
    known = {part.name for part in parts if part.kind == "module"}
    waiting = [Code.of(source).tree] if "import" in source else []
    while waiting and len(known) < MOST_MODULES:
        for name in _imported(waiting.pop()):
            if name not in known and (text := modules(name)) is not None:
                known.add(name)
                parts.append(assembly.module(name, text))
                waiting.append(Code.of(text).tree)
    return assembly.joined(parts) if known else source


def _imported(tree: ast.AST) -> Iterator[str]:
    """Name the modules that code imports, and that may be the learner's own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if _is_free(alias.name))
        elif isinstance(node, ast.ImportFrom) and not node.level and _is_free(node.module or ""):
            yield str(node.module)


def _is_free(module: str) -> bool:
    """A learner's file never hides a module of Python, nor the tutor or the course."""
    is_taken = module in sys.stdlib_module_names or module in ("lessontutor", *PACKAGES)
    return module.isidentifier() and not is_taken


def _read(cells: Sequence[str], modules: Modules, first: int = 0) -> list[_Cell]:
    """Read cells. A file that one of them runs with `%run` counts as a cell before it."""
    found = []
    for place, cell in enumerate(cells, first):
        files = filter(None, map(modules, _RUNS_FILE.findall(cell)))
        found += [_cell(text, place) for text in (*files, cell)]
    return found


@lru_cache(maxsize=1024)
def _cell(source: str, place: object) -> _Cell:
    """Two equal cells must not share their statements, so each `place` gets its own."""
    text = as_python(source)
    if not statements_in(source):
        return _Cell(text.rstrip(), ())
    statements: list[ast.stmt] = []
    for statement in Code.of(text).tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            # Each name gets its own statement: the others may be slow to load, or not be there.
            statements += [altered(statement, names=[alias]) for alias in statement.names]
        else:
            statements.append(statement)
    return _Cell(text.rstrip(), tuple(statements))


def _statements(cells: Sequence[_Cell]) -> list[ast.stmt]:
    return [statement for cell in cells for statement in cell.statements]


def _perhaps_set(statements: list[ast.stmt]) -> set[str]:
    """Name what may get its first value here, as it does under an `if` or through `global`."""
    nodes = (node for statement in statements for node in ast.walk(statement))
    found = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return found.union(*(names.sets(s) for s in statements if not isinstance(s, ast.AugAssign)))


def _parts(
    exercise: Exercise, cells: list[_Cell], kept: list[ast.stmt], own: _Cell | None = None
) -> Iterator[Part]:
    """Write the statements that are kept, cell by cell. What the exercise gives is left to it."""
    given = _dumps(exercise.given)
    for cell in cells:
        if cell is own:
            yield Part("answer", "", _only(kept, cell, shows_rest=True))
        elif needed := [s for s in cell.statements if s in kept and ast.dump(s) not in given]:
            label = next((name for each in needed for name in sorted(names.changes(each))), "")
            yield Part("cell", label if label.isidentifier() else "", _only(needed, cell))


@lru_cache(maxsize=64)
def _dumps(given: str) -> set[str]:
    return set(map(ast.dump, _cell(given, "given").statements))


def _only(kept: list[ast.stmt], cell: _Cell, shows_rest: bool = False) -> str:
    """Give a cell's text, in which only some statements run. Each line keeps its number."""
    written = cell.text.split("\n")
    lines = list(written) if shows_rest else [""] * len(written)
    for together in _by_line(cell.statements):
        start, stop = lines_of(together[0]).start - 1, lines_of(together[-1]).stop - 1
        running = [statement for statement in together if statement in kept]
        if running == together:
            lines[start:stop] = written[start:stop]
        elif running:
            lines[start:stop] = ["; ".join(map(ast.unparse, running))] + [""] * (stop - start - 1)
        elif shows_rest:
            lines[start:stop] = [ASIDE + line for line in written[start:stop]]
    return "\n".join(lines).rstrip("\n")


def _by_line(statements: Sequence[ast.stmt]) -> list[list[ast.stmt]]:
    """Group the statements that share a line, as in `a = 1; print(a)`."""
    groups: list[list[ast.stmt]] = []
    for statement in statements:
        if groups and lines_of(statement).start < lines_of(groups[-1][-1]).stop:
            groups[-1].append(statement)
        else:
            groups.append([statement])
    return groups

"""Take the answer to one exercise out of a notebook that was handed in."""

import ast
import re

from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
    ValueExercise,
)
from chesslessons.checking.source import decode, parse
from chesslessons.checking.starters import is_untouched
from chesslessons.classroom.saved import Cell, program_in

_COURSE_CALL = re.compile(r"(check|hint|solution|step_through|run_program|hand_in)\(")


def answer_in(cells: list[Cell], exercise: Exercise) -> str | None:
    """The source to judge, or None if the notebook has nothing on this exercise."""
    code = [cell for cell in cells if cell.is_code]
    if isinstance(exercise, ProgramExercise):
        return _program(code, exercise)
    assert isinstance(exercise, ValueExercise | FunctionExercise)
    return _definition(code, exercise)


def _program(cells: list[Cell], exercise: ProgramExercise) -> str | None:
    programs = []
    for cell in cells:
        filename, text = program_in(cell.source)
        if cell.exercise == exercise.id or filename in (exercise.filename, "solution.py"):
            programs.append(text)
    if programs:
        # As with Run All, the last copy of the cell counts, unless it is a spare blank one.
        written = [text for text in programs if not is_untouched(exercise, text)]
        return (written or programs)[-1]
    if any(cell.exercise for cell in cells):
        return None
    # A notebook of the student's own: all of its code is the program.
    lines = [line for cell in cells for line in program_in(cell.source)[1].split("\n")]
    kept = (line for line in lines if not (line.startswith(("%", "!")) or _COURSE_CALL.match(line)))
    return "\n".join(kept)


def _definition(cells: list[Cell], exercise: ValueExercise | FunctionExercise) -> str | None:
    """The last cell to set the answer before it is checked, after the code that it needs."""
    checked = re.compile(rf"^check\(\s*['\"]{re.escape(exercise.id)}['\"]", re.M)
    own = [index for index, cell in enumerate(cells) if cell.exercise == exercise.id]
    checks = [index for index, cell in enumerate(cells) if checked.search(cell.source)]
    if not own and not checks and any(cell.exercise for cell in cells):
        return None
    start = own[0] if own else 0
    end = max([*checks, *own], default=len(cells) - 1)
    setting = [
        index
        for index in range(start, end + 1)
        if cells[index].exercise in (None, exercise.id)
        and any(exercise.name in _changes(node) for node in _statements(cells[index].source))
    ]
    if not setting and not own:
        return None
    last = max([*setting, *own])
    answer = decode(cells[last].source)
    if is_untouched(exercise, answer):
        return answer
    return "\n".join([*_needed(answer, cells[:last], exercise.given), answer])


def _needed(answer: str, above: list[Cell], given: str) -> list[str]:
    """The statements above that give values to the names which the answer reads."""
    wanted: set[str] = set()
    for node in reversed(_statements(answer)):
        if not _COURSE_CALL.match(ast.unparse(node)):
            wanted = (wanted - _replaces(node)) | _reads(node)
    imports = (node for node in _statements(given) if isinstance(node, ast.ImportFrom))
    imported = {name.name for node in imports for name in node.names}
    kept = []
    for cell in reversed(above):
        for node in reversed(_statements(cell.source)):
            if isinstance(node, ast.ImportFrom) and node.names[0].name != "*":
                lacking = wanted - imported
                node.names = [name for name in node.names if (name.asname or name.name) in lacking]
            if _changes(node) & (wanted | {"*"}):
                kept.append(ast.unparse(node))
                wanted = (wanted - _replaces(node)) | _reads(node)
    return kept[::-1]


def _statements(source: str) -> list[ast.stmt]:
    try:
        return parse(source).body
    except SyntaxError:
        return []


def _names(node: ast.AST, use: type[ast.AST]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _reads(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef):
        parameters = {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
        return _names(node, ast.Load) - _names(node, ast.Store) - parameters - {node.name}
    if isinstance(node, ast.Assign):
        inner = (part.target for part in ast.walk(node) if isinstance(part, ast.comprehension))
        return _names(node, ast.Load).difference(*(_names(part, ast.Store) for part in inner))
    loops = (part.target for part in ast.walk(node) if isinstance(part, ast.For))
    used = _names(node, ast.expr_context)
    return used.difference(*(_names(part, ast.Store) for part in loops))


def _replaces(node: ast.stmt) -> set[str]:
    """The names that this statement is sure to set afresh."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(name.asname or name.name).split(".")[0] for name in node.names}
    if isinstance(node, ast.Assign):
        return {name for target in node.targets for name in _names(target, ast.Store)}
    return set()


def _changes(node: ast.stmt) -> set[str]:
    """The names whose values this statement may change, as `path.append(square)` does."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom):
        return _replaces(node)
    holders = [part.func for part in ast.walk(node) if isinstance(part, ast.Call)]
    holders += [
        part
        for part in ast.walk(node)
        if isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store)
    ]
    return _names(node, ast.Store) | {
        part.value.id
        for part in holders
        if isinstance(part, ast.Attribute | ast.Subscript) and isinstance(part.value, ast.Name)
    }

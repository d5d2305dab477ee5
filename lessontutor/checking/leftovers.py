"""Find where an answer uses a variable that another cell has merely left behind."""

import ast
from dataclasses import replace

from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.source import names
from lessontutor.source.code import Code, called


def with_leftovers(exercise: Exercise, code: Code) -> Code:
    if not code.other_cells:
        return code
    found = _in_functions(exercise, code) if exercise.kind is Kind.FUNCTION else _old_axes(code)
    return replace(code, leftovers=tuple(sorted(found, key=lambda use: use.lineno)))


def _in_functions(exercise: Exercise, code: Code) -> list[ast.Name]:
    """List where a function reads a plain variable that neither its cell nor the exercise sets."""
    variables = [line for line in code.tree.body if _sets_plain_data(line)]
    found = []
    for function in (line for line in code.tree.body if isinstance(line, ast.FunctionDef)):
        near = [line for line in variables if code.is_one_cell(line.lineno, function.lineno)]
        strays = (_set_by(variables) - _set_by(near) - names.set_by(exercise.given)) & names.reads(
            function
        )
        uses = (node for node in ast.walk(function) if isinstance(node, ast.Name))
        found += [use for use in uses if use.id in strays and not use.id.isupper()]
    return found


def _old_axes(code: Code) -> list[ast.Name]:
    """List where a cell draws on axes that another cell has made."""
    own = [line for line in code.tree.body if not code.is_elsewhere(line.lineno)]
    makers = [line for line in code.tree.body if "subplots" in map(called, ast.walk(line))]
    old = _set_by(makers) - _set_by(own)
    return [
        use for use in code.every(ast.Name) if use.id in old and not code.is_elsewhere(use.lineno)
    ]


def _sets_plain_data(line: ast.stmt) -> bool:
    if isinstance(line, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom):
        return False
    return not isinstance(getattr(line, "value", None), ast.Lambda)


def _set_by(lines: list[ast.stmt]) -> set[str]:
    return {name for line in lines for name in names.sets(line)}

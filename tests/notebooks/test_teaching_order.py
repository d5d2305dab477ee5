"""No lesson uses a piece of Python before the lesson that introduces it."""

import ast
import builtins
import re
from contextlib import suppress

import pytest

from tests.notebooks.lessons import NOTEBOOKS, exercise_cells, number, read

# Syntax goes by its name in `ast`, built-in functions by their own, and methods by ".name".
INTRODUCES = {
    "00": "Module Expr Constant Name Load Store Assign BinOp Add Sub Mult Div Call ImportFrom alias"
    " keyword type",
    "01": "Subscript JoinedStr FormattedValue len int str ord chr",
    "01b": "FunctionDef arguments arg Return print NoneType",
    "02": "Compare Eq NotEq Lt LtE Gt GtE BoolOp And Or UnaryOp Not If bool abs input",
    "03": "Mod List For In NotIn AugAssign Attribute range .append .upper",
    "04": "FloorDiv Tuple Dict",
    "04b": "Import list .subplots .imshow .show .plot .set_title .text .savefig",
    "05": "",
    "05b": "While Break Set Slice USub Assert set zip sorted",
    "06": "",
    "06b": "",
    "07": ".split .count .replace",
    "07b": "With withitem Try ExceptHandler Pass ListComp comprehension open FileNotFoundError"
    " ValueError .read .strip .splitlines .most_common .bar",
    "08": ".split .join .isnumeric .lower .title .capitalize",
    "09": "Lambda IsNot recursion min .reverse",
}
ORDER = list(INTRODUCES)
# The last lesson that each of these needs, where that is not the one before it.
NEEDS = {"07": "03", "08": "03", "09": "06"}


def constructs(source):
    for node in ast.walk(ast.parse(re.sub(r"^%.*", "", source, flags=re.M))):
        yield type(node).__name__
        if isinstance(node, ast.Name) and hasattr(builtins, node.id):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield f".{node.attr}"
        elif isinstance(node, ast.Constant) and isinstance(node.value, bool | None):
            yield type(node.value).__name__
        elif isinstance(node, ast.FunctionDef) and f"{node.name}(" in ast.unparse(node.body):
            yield "recursion"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_nothing_is_used_before_it_is_taught(path):
    own, notebook = number(path), read(path)
    before = ORDER[: ORDER.index(NEEDS.get(own, own)) + 1]
    known = {word for each in (*before, own) for word in INTRODUCES[each].split()}
    sources = [getattr(each, "code", each.solution) for each, _ in exercise_cells(notebook)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            sources += re.findall(r"```python\n(.*?)```", cell.source, re.S)
        elif not cell.source.startswith(("%%order", "%%trace")):
            sources.append(cell.source)
    early = {word: source for source in sources for word in set(constructs(source)) - known}
    assert early == {}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_no_solution_needs_what_its_own_lesson_shows_only_later(path):
    notebook, new = read(path), set(INTRODUCES[number(path)].split())
    for exercise, index in exercise_cells(notebook):
        above = notebook.cells[:index]
        text = "\n".join(cell.source for cell in above)
        code = (
            c.source for c in above if c.cell_type == "code" and "chesslessons" not in c.metadata
        )
        code = [*code, *re.findall(r"```python\n(.*?)```", text, re.S)]
        shown = {word for source in code for word in constructs(source)}
        # Some things are introduced by a sentence or a table, and have no cell of their own.
        for span in re.findall(r"`([^`\n]+)`", text):
            shown |= {f".{span}", span}
            for source in (span, f"a {span} b"):
                with suppress(SyntaxError):
                    shown |= set(constructs(source))
        needed = set(constructs(getattr(exercise, "code", exercise.solution)))
        assert (needed & new) - shown == set(), exercise.id

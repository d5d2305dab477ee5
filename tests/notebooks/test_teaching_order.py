"""No lesson uses a piece of Python before the lesson that introduces it."""

import ast
import builtins
import re

import pytest

from tests.notebooks.lessons import NOTEBOOKS, exercise_cells, read

# Syntax goes by its name in `ast`, built-in functions by their own, and methods by ".name".
INTRODUCES = {
    0: "Module Expr Constant Name Load Store Assign BinOp Add Sub Mult Div Call ImportFrom alias"
    " keyword",
    1: "Subscript JoinedStr FormattedValue FunctionDef arguments arg Return int str ord chr",
    2: "Compare Eq NotEq Lt LtE Gt GtE BoolOp And Or UnaryOp Not If bool abs input print",
    3: "Mod List For In NotIn AugAssign Attribute len range .append .upper .count",
    4: "FloorDiv Tuple Dict",
    5: "While Set Slice USub set zip list sorted",
    6: "ListComp comprehension .split .splitlines .plan",
    7: "NoneType .split .replace",
    8: ".split .join .isnumeric .title .capitalize",
    9: "Lambda IsNot NoneType recursion min .reverse",
}
NEEDS = {7: range(4), 8: range(4), 9: range(7)}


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
    number, notebook = int(path.name[:2]), read(path)
    known = {w for n in (*NEEDS.get(number, range(number)), number) for w in INTRODUCES[n].split()}
    sources = [exercise.solution for exercise, _ in exercise_cells(notebook)]
    for cell in notebook.cells:
        shown = re.findall(r"```python\n(.*?)```", cell.source, re.S)
        sources += [cell.source] if cell.cell_type == "code" else shown
    early = {word: source for source in sources for word in set(constructs(source)) - known}
    assert early == {}

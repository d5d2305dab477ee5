"""Small questions about a syntax tree, which many rules ask."""

import ast
from collections.abc import Iterator
from typing import Any

from lessontutor.source.code import Changes, Code, Node, names_in

Loop = ast.For | ast.While
IN_PLACE = ("append", "remove", "sort", "reverse", "extend", "insert", "add", "pop", "clear")


def within(outer: ast.AST, kind: type[Node]) -> list[Node]:
    return [node for node in ast.walk(outer) if isinstance(node, kind)]


def does(node: ast.AST, *operators: type[ast.AST]) -> bool:
    """Say whether a calculation, or the start of a comparison, has one of these operators."""
    operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
    return isinstance(operator, operators)


def is_read(code: Code, node: ast.AST) -> bool:
    """Say whether a part stands for a value: it is not assigned to, nor the function of a call."""
    is_called = getattr(code.parents.get(node), "func", None) is node
    return not is_called and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def methods(code: Code, *names: str) -> Iterator[tuple[ast.Call, ast.expr]]:
    """Give each call of these methods, with the value before its dot."""
    return ((n, n.func.value) for n in code.calls(*names) if isinstance(n.func, ast.Attribute))


def caught(code: Code) -> list[str]:
    return [name for h in code.every(ast.ExceptHandler) if h.type for name in names_in(h.type)]


def stores(code: Code, name: str) -> list[ast.Name]:
    return [n for n in code.every(ast.Name) if n.id == name and isinstance(n.ctx, ast.Store)]


def parameters(function: ast.FunctionDef | None) -> list[str]:
    return [parameter.arg for parameter in function.args.args] if function else []


def variables(outer: ast.AST) -> list[str]:
    return [*names_in(outer, ast.Store), *(parameter.arg for parameter in within(outer, ast.arg))]


def returns_value(function: ast.FunctionDef) -> bool:
    return any(node.value for node in within(function, ast.Return))


def spans(node: ast.stmt | ast.expr, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


def home_of(code: Code, node: ast.AST) -> ast.FunctionDef | ast.Module:
    return code.around(node, ast.FunctionDef) or code.tree


def loop_of(code: Code, node: ast.AST) -> Loop | None:
    return next((n for n in [code.around(node, ast.For, ast.While)] if isinstance(n, Loop)), None)


def after(code: Code, line: ast.stmt) -> list[ast.stmt]:
    """List the statements that follow one in its block."""
    return code.block(line)[code.block(line).index(line) + 1 :]


def changed_by(statement: ast.AST) -> str:
    """Name the one variable that a statement sets, or whose list it changes."""
    match statement:
        case ast.Assign([part]) | ast.AugAssign(part) | ast.Delete([ast.Subscript(part)]):
            pass
        case ast.Expr(ast.Call(ast.Attribute(part, method))) if method in IN_PLACE:
            pass
        case _:
            return ""
    part = part.elts[0] if isinstance(part, ast.Tuple) and part.elts else part
    while isinstance(part, ast.Subscript):
        part = part.value
    return getattr(part, "id", "")


def inside(outer: ast.AST, changes: Changes) -> Any:
    """Copy a piece of code, with some of its parts replaced."""
    return Code("", ast.Module([outer], [])).changed(changes).body[0]  # type: ignore[list-item]

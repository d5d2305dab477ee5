"""Small questions about a syntax tree, which many rules ask."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, cast

from lessontutor.source.code import Changes, Code, Node, altered, called, names_in

Item = TypeVar("Item")
Loop = ast.For | ast.While
IN_PLACE = ("append", "remove", "sort", "reverse", "extend", "insert", "add", "pop", "clear")


def first(items: Iterable[Item]) -> Item | None:
    return next(iter(items), None)


def enclosed(node: ast.AST) -> str:
    """Write a part in brackets, so that it stays one part inside the text of a repair."""
    return f"({ast.unparse(node)})"


def within(outer: ast.AST, kind: type[Node]) -> list[Node]:
    return [node for node in ast.walk(outer) if isinstance(node, kind)]


def does(node: ast.AST, *operators: type[ast.AST]) -> bool:
    """Say whether a calculation, or the start of a comparison, has one of these operators."""
    operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
    return isinstance(operator, operators)


def is_written(node: ast.AST, text: str) -> bool:
    """Say whether a part is exactly this. Unlike `==`, it tells `1` from `True` and from `1.0`."""
    return ast.unparse(node) == text


def is_number_in_quotes(node: ast.AST) -> bool:
    return bool(re.fullmatch(r"'-?\d+(\.\d+)?'", ast.unparse(node)))


def is_called(code: Code, node: ast.AST) -> bool:
    """Say whether round brackets follow a part."""
    parent = code.parents.get(node)
    return isinstance(parent, ast.Call) and parent.func is node


def is_read(code: Code, node: ast.AST) -> bool:
    """Say whether a part stands for a value: it is not assigned to, nor the function of a call."""
    return not is_called(code, node) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def methods(code: Code, *names: str) -> Iterator[tuple[ast.Call, ast.expr]]:
    """Give each call of these methods, with the value before its dot."""
    for call in code.calls(*names):
        if isinstance(call.func, ast.Attribute):
            yield call, call.func.value


def plain_calls(code: Code) -> Iterator[ast.Call]:
    """Give the calls that only list their arguments, with no `name=` and no `*`."""
    for call in code.every(ast.Call):
        if not call.keywords and not any(isinstance(each, ast.Starred) for each in call.args):
            yield call


def loops(code: Code) -> list[Loop]:
    return code.every(ast.For, ast.While)


def for_loops(outer: ast.AST) -> list[ast.For | ast.comprehension]:
    """List each `for`, also those in comprehensions."""
    return [node for node in ast.walk(outer) if isinstance(node, ast.For | ast.comprehension)]


def caught(code: Code) -> list[str]:
    """Name the errors that the code's `except` lines catch."""
    kinds = [handler.type for handler in code.every(ast.ExceptHandler) if handler.type]
    return [name for kind in kinds for name in names_in(kind)]


def uses(outer: ast.AST, name: str) -> list[ast.Name]:
    return [node for node in within(outer, ast.Name) if node.id == name]


def stores(code: Code, name: str) -> list[ast.Name]:
    """List the places where a variable gets a value."""
    names = code.every(ast.Name)
    return [node for node in names if node.id == name and isinstance(node.ctx, ast.Store)]


def parameters(function: ast.FunctionDef | None) -> list[str]:
    return [parameter.arg for parameter in function.args.args] if function else []


def variables(outer: ast.AST) -> list[str]:
    """Name what a piece of code sets or is given, each once."""
    given = [parameter.arg for parameter in within(outer, ast.arg)]
    return list(dict.fromkeys([*names_in(outer, ast.Store), *given]))


def returns_value(function: ast.FunctionDef) -> bool:
    return any(node.value for node in within(function, ast.Return))


def calls_itself(function: ast.FunctionDef | None) -> bool:
    return function is not None and function.name in map(called, ast.walk(function))


def with_option(call: ast.Call, name: str, value: str) -> str:
    """Write a call with one more `name=value`."""
    option = ast.keyword(name, ast.parse(value, mode="eval").body)
    return ast.unparse(altered(call, keywords=[*call.keywords, option]))


def spans(node: ast.stmt | ast.expr, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


def home_of(code: Code, node: ast.AST) -> ast.FunctionDef | ast.Module:
    return code.around(node, ast.FunctionDef) or code.tree


def loop_of(code: Code, node: ast.AST) -> Loop | None:
    """Find the innermost loop around a part."""
    return cast(Loop | None, code.around(node, ast.For, ast.While))


def loops_around(code: Code, node: ast.AST) -> list[Loop]:
    return [outer for outer in code.above(node) if isinstance(outer, Loop)]


def before(code: Code, line: ast.stmt) -> list[ast.stmt]:
    """List the statements that come before one in its block."""
    block = code.block(line)
    return block[: block.index(line)]


def after(code: Code, line: ast.stmt) -> list[ast.stmt]:
    """List the statements that follow one in its block."""
    block = code.block(line)
    return block[block.index(line) + 1 :]


def changed_by(statement: ast.AST) -> str:
    """Name the one variable that a statement sets, or whose list it changes."""
    match statement:
        case ast.Assign([part]) | ast.AugAssign(part) | ast.Delete([ast.Subscript(part)]):
            return _variable_of(part)
        case ast.Expr(ast.Call(ast.Attribute(part, method))) if method in IN_PLACE:
            return _variable_of(part)
    return ""


def _variable_of(target: ast.expr) -> str:
    match target:
        case ast.Name(name):
            return name
        case ast.Tuple([part, *_]) | ast.Subscript(part):
            return _variable_of(part)
    return ""


def inside(outer: ast.AST, changes: Changes) -> Any:
    """Copy a piece of code, with some of its parts replaced."""
    return Code("", ast.Module([outer], [])).changed(changes).body[0]  # type: ignore[list-item]


def word_of(joint: ast.BoolOp) -> str:
    return "and" if does(joint, ast.And) else "or"

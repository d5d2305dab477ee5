"""Which names a piece of code sets, which it reads, and which statements an answer needs."""

import ast
import dis
import marshal
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from types import CodeType

from chesslessons.checking.cells import program_file, statements_in
from chesslessons.checking.source import names_in, packed

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_IMPORTS = ast.Import | ast.ImportFrom


@lru_cache(maxsize=512)
def set_by(cell: str) -> frozenset[str]:
    """Name all that a cell defines, or means to define if it has a syntax error."""
    if (statements := statements_in(cell)) or program_file(cell) is not None:
        return frozenset(name for statement in statements for name in sets(statement))
    margin = "" if re.search(r"^\s*def ", cell, re.M) else r"[ \t]*"
    found = re.findall(rf"^(?:[ \t]*(?i:def) +(\w+)|{margin}(\w+) *[-+*/]?=(?!=))", cell, re.M)
    return frozenset(function or variable for function, variable in found)


def sets(node: ast.AST) -> set[str]:
    """Name what a statement may give a value, leaving out the variables inside its functions."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {(node.asname or node.name).partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    parts = () if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node)
    return {name for part in parts for name in sets(part)}


def changes(statement: ast.stmt) -> set[str]:
    """Name what a statement sets, or may change in place, as `path.append(square)` does."""
    if isinstance(statement, _DEFINITIONS):
        return sets(statement)
    nodes = list(ast.walk(statement))
    holders = [node.func for node in nodes if isinstance(node, ast.Call)]
    holders += [
        node
        for node in nodes
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store)
    ]
    owners = (h.value for h in holders if isinstance(h, ast.Subscript | ast.Attribute))
    # Every figure of a lesson calls `plt`, and no answer rests on the figures before it.
    return sets(statement) | {name for owner in owners for name in names_in(owner)[:1]} - {"plt"}


def reads(statement: ast.stmt) -> set[str]:
    """Name what a statement takes from outside itself."""
    found = set(globals_in(marshal.loads(packed(ast.Module([statement], [])))))
    if isinstance(statement, ast.For):
        return found - sets(statement.target)
    return found - sets(statement) if isinstance(statement, _DEFINITIONS) else found


def globals_in(code: CodeType) -> Iterator[str]:
    """Name the global variables that compiled code reads, as Python itself has decided."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from globals_in(step.argval)


def needed(
    statements: Sequence[ast.stmt], wanted: Iterable[str]
) -> tuple[list[ast.stmt], set[str]]:
    """Pick the statements that some names' values rest on, and name what they take from outside."""
    wanted = set(wanted)
    kept: list[ast.stmt] = []
    settled: set[str] = set()
    # A function may call one that is defined below it, so look again until nothing is added.
    size = -1
    while size != len(kept):
        size = len(kept)
        for statement in reversed(statements):
            if statement not in kept and changes(statement) & (wanted | {"*"}):
                kept.append(statement)
                if isinstance(statement, _DEFINITIONS | _IMPORTS | ast.Assign):
                    settled |= sets(statement)
                    wanted -= sets(statement)
                is_function = isinstance(statement, _DEFINITIONS)
                wanted |= reads(statement) - (settled if is_function else set())
    return [statement for statement in statements if statement in kept], wanted

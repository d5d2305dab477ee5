"""Which names a piece of code sets, which it reads, and which statements an answer needs."""

import ast
import builtins
import dis
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from types import CodeType, MappingProxyType

from lessontutor.source.cells import program_file, statements_in
from lessontutor.source.code import called, compiled, names_in

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_IMPORTS = ast.Import | ast.ImportFrom
_ONLY_LOOK = {*dir(str), *dir(frozenset), *dir(MappingProxyType), "most_common", "total"}
"""Methods that leave their owner as it is."""
_CHANGE_ARGUMENT = {"shuffle", "heapify", "heappush", "heappop", "insort", "setattr", "next"}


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


def binds(statement: ast.stmt) -> set[str]:
    """Name what a statement is sure to give a new value, so that the old one is of no account."""
    if isinstance(statement, ast.If):
        first, second = ({n for s in b for n in binds(s)} for b in _blocks(statement))
        return first & second
    if isinstance(statement, ast.For):
        return sets(statement.target)
    if isinstance(statement, ast.AnnAssign) and not statement.value:
        return set()
    is_sure = isinstance(statement, _DEFINITIONS | _IMPORTS | ast.Assign | ast.AnnAssign | ast.With)
    return sets(statement) if is_sure else set()


def changes(statement: ast.stmt) -> set[str]:
    """Name what a statement sets, or may change in place, as `path.append(square)` does."""
    return sets(statement) | (set() if isinstance(statement, _DEFINITIONS) else _altered(statement))


@lru_cache(maxsize=4096)
def reads(statement: ast.stmt) -> frozenset[str]:
    """Name what a statement takes from outside itself."""
    found = frozenset(globals_in(compiled(ast.Module([statement], []))))
    if isinstance(statement, _DEFINITIONS):
        return found - sets(statement)
    return found & _read_first(statement)


def globals_in(code: CodeType) -> Iterator[str]:
    """Name the global variables that compiled code reads, as Python itself has decided."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from globals_in(step.argval)


def needed(
    statements: Sequence[ast.stmt], wanted: Iterable[str], also: Iterable[ast.stmt] = ()
) -> tuple[list[ast.stmt], set[str]]:
    """Pick the statements that some names' values rest on, and name what they take from outside.

    Those in `also` are picked in any case, with all that they rest on.
    """
    wanted, also = set(wanted), set(also)
    effects = list(_effects(statements, wanted))
    kept = {place for place, statement in enumerate(statements) if statement in also}
    waiting = {(name, len(statements)) for name in wanted}
    waiting |= {(name, place) for place in kept for name in reads(statements[place])}
    done: set[tuple[str, int]] = set()
    outside = set()
    while waiting:
        name, used_at = waiting.pop()
        done.add((name, used_at))
        for place in reversed(range(used_at)):
            if name in _deleted(statements[place]):
                outside.add(name)
                break
            if not effects[place] & {name, "*"}:
                continue
            kept.add(place)
            is_made_here = name in binds(statements[place])
            now, later = _reads_when(statements[place])
            further = {(other, place) for other in now if other != name or is_made_here}
            waiting |= (further | {(other, used_at) for other in later}) - done
            if is_made_here:
                break
        else:
            outside.add(name)
    return [statements[place] for place in sorted(kept)], outside


def _deleted(statement: ast.stmt) -> list[str]:
    return names_in(statement, ast.Del) if isinstance(statement, ast.Delete) else []


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    fields = ("body", "orelse", "finalbody")
    return [block for field in fields if isinstance(block := getattr(node, field, None), list)]


def _read_first(node: ast.AST) -> set[str]:
    """Name what code may read before it has set it, unlike the variables inside most loops."""
    if isinstance(node, ast.AugAssign):
        return {*names_in(node), *sets(node.target)}
    if isinstance(node, ast.expr):
        return set(names_in(node))
    heads = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)]
    found = {name for part in heads for name in _read_first(part)}
    for block in _blocks(node):
        known = {name for part in heads for name in sets(part) if not _blocks(part)}
        for statement in block:
            found |= _read_first(statement) - known
            known |= binds(statement)
    return found


def _reads_when(statement: ast.stmt) -> tuple[Set[str], Set[str]]:
    """Name what a statement reads as it runs, and what its functions read once they are called."""
    found = reads(statement)
    if isinstance(statement, ast.FunctionDef):
        heads = (part for part in ast.iter_child_nodes(statement) if part not in statement.body)
        return {name for part in heads for name in names_in(part)}, found
    inner = (node for node in ast.walk(statement) if isinstance(node, _DEFINITIONS | ast.Lambda))
    return found, found & {name for node in inner for name in names_in(node)}


def _altered(code: ast.AST) -> set[str]:
    """Name what code may change in place, by a method or by assigning to a part of it."""
    owners = []
    for node in ast.walk(code):
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            owners.append(node.value)
        elif isinstance(node, ast.Call) and called(node) in _CHANGE_ARGUMENT:
            owners += node.args[:1]
        elif (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Attribute)
            and node.func.attr not in _ONLY_LOOK
        ):
            owners.append(node.func.value)
    found = {names_in(owner)[0] for owner in owners if names_in(owner)}
    holders: dict[str, set[str]] = {}
    _note_second_names(code, holders)
    # Every figure of a lesson calls `plt`, and no answer rests on the figures before it.
    return found.union(*(holders.get(name, ()) for name in found)) - {"plt"}


def _effects(statements: Sequence[ast.stmt], wanted: set[str]) -> Iterator[set[str]]:
    """Name what each statement changes: itself, through a function, or by another name."""
    # What a wanted function changes, such as its store of results, it will change again itself.
    last = {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
    trials = _reached(wanted, last)
    functions: dict[str, ast.FunctionDef] = {}
    imported = set(dir(builtins))
    holders: dict[str, set[str]] = {}
    for statement in statements:
        made, altered = sets(statement), set()
        for name in binds(statement):
            functions.pop(name, None)
            holders.pop(name, None)
            imported.discard(name)
        if isinstance(statement, _IMPORTS | ast.ClassDef):  # Using a class leaves it as it is too.
            imported |= made
        elif isinstance(statement, ast.FunctionDef):
            functions[statement.name] = statement
        elif not isinstance(statement, _DEFINITIONS):
            run = _reached(names_in(statement), functions) - trials
            altered = _altered(statement) | _altered_by_calls(
                statement, [functions[n] for n in run]
            )
            if isinstance(statement, ast.AugAssign):
                altered |= made
            _note_second_names(statement, holders)
            altered |= {other for name in altered for other in holders.get(name, ())}
            if made or not isinstance(statement, ast.Assign):
                altered -= imported | functions.keys()  # `math.sqrt(2)` leaves `math` as it is.
        yield made | altered


def _reached(start: Iterable[str], functions: dict[str, ast.FunctionDef]) -> set[str]:
    """Name these functions, and those that they use."""
    found: set[str] = set()
    waiting = set(start)
    while waiting := (waiting & functions.keys()) - found:
        found |= waiting
        waiting = {name for each in waiting for name in names_in(functions[each])}
    return found


def _altered_by_calls(statement: ast.stmt, functions: list[ast.FunctionDef]) -> set[str]:
    """Name what the functions that a statement runs may change: globals, and their arguments."""
    inside: dict[ast.stmt, set[str]] = {statement: set()}
    inside |= {function: _altered(function) for function in functions}
    if any(inside[function] & _parameters(function) for function in functions):
        for code, altered in inside.items():
            calls = (n for n in ast.walk(code) if called(n) in {f.name for f in functions})
            altered.update(name for call in calls for name in names_in(call))
    found = inside[statement]
    for function in functions:
        found |= inside[function] - _parameters(function) - set(names_in(function, ast.Store))
        found |= {n for s in ast.walk(function) if isinstance(s, ast.Global) for n in s.names}
    return found


def _parameters(function: ast.FunctionDef) -> set[str]:
    return {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}


def _note_second_names(code: ast.AST, holders: dict[str, set[str]]) -> None:
    """After `row = grid[0]` or `for row in grid`, a change of `row` is a change of `grid`."""
    for node in ast.walk(code):
        if isinstance(node, ast.For):
            names, sources = sets(node.target), names_in(node.iter)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Name | ast.Subscript):
            names, sources = sets(node), names_in(node.value)[:1]
        else:
            continue
        for name in names:
            holders[name] = {*sources}.union(*(holders.get(source, ()) for source in sources))

"""A learner's source: decoded, parsed, searched, and changed to try a repair."""

import ast
import codecs
import copy
import marshal
import re
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from chesslessons.checking.running.protocol import FILENAME

MOST_BYTES = 50_000
CELL_LINES = 100_000
"""Lines of a second cell are numbered from here, those of a third from twice this, and so on."""

# The filter of warnings belongs to the whole process, and hand-ins may be judged in threads.
_QUIET = threading.RLock()

_CHECKS = frozenset({"check", "hint", "solution", "step_through"})

Node = TypeVar("Node", bound=ast.AST)
Replacement = str | ast.AST | Sequence[ast.stmt | str]
Changes = Mapping[Any, Replacement]
"""For some nodes, what to put in their place: source text, a node, or several statements."""


def decode(data: str | bytes) -> str:
    """Read source as any editor may have saved it, with plain line ends."""
    if isinstance(data, bytes):
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        declared = re.match(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)", data)
        first = ["utf-16"] if wide else ["utf-8", *([declared[1].decode()] if declared else [])]
        for encoding in (*first, "cp1252", "latin-1"):
            try:
                return decode(data.decode(encoding))
            except (UnicodeError, LookupError):
                continue
    assert isinstance(data, str)
    text = data.encode("utf-8", "replace").decode("utf-8").removeprefix("\ufeff")
    return re.sub(r"\r*\n|\r", "\n", text)


def parse(text: str) -> ast.Module:
    """Parse source, and raise SyntaxError for all that Python would refuse to run."""
    try:
        with _QUIET, warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, FILENAME)
        packed(tree)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError("null bytes" if "\0" in text else "too complex") from error
    return tree


def packed(tree: ast.Module) -> bytes:
    """Compile for the worker, without Python's warnings, which would show in red."""
    with _QUIET, warnings.catch_warnings(action="ignore"):
        return marshal.dumps(compile(tree, FILENAME, "exec", dont_inherit=True))


@dataclass(frozen=True)
class Code:
    """The code to judge. A function from a notebook may draw on several cells."""

    text: str
    tree: ast.Module
    other_cells: tuple[tuple[str, str], ...] = ()
    """The name of a function in each further cell, and that cell's text."""
    leftovers: tuple[ast.Name, ...] = ()
    """Where a function reads a plain variable that another cell has left in the notebook."""
    unseen: frozenset[str] = frozenset()
    """The notebook's functions, which a file cannot call."""

    @classmethod
    def of(cls, text: str) -> "Code":
        return cls(text, parse(text))

    def without_checks(self) -> "Code":
        """Leave out the calls of check and its companions, which may share the learner's cell."""
        own = {node.name for node in self.tree.body if isinstance(node, ast.FunctionDef)}

        def is_check(node: ast.stmt) -> bool:
            call = node.value if isinstance(node, ast.Expr) else None
            if not isinstance(call, ast.Call) or called(call) not in _CHECKS - own:
                return False
            return bool(call.args) and isinstance(call.args[0], ast.Constant)

        body = [node for node in self.tree.body if not is_check(node)]
        return replace(self, tree=ast.Module(body, []))

    def line(self, number: int) -> str:
        """Give the text of a line, or '' if there is none."""
        cell, number = divmod(number, CELL_LINES)
        texts = [self.text, *(text for _, text in self.other_cells)]
        lines = texts[cell].split("\n") if cell < len(texts) else []
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def is_elsewhere(self, number: int) -> bool:
        """Say whether a line is in another cell than the answer's own."""
        return number >= CELL_LINES

    def name_line(self, number: int) -> str:
        """Give what follows the word 'line' in a message: '2', or '2 of the cell with `f`'."""
        cell, number = divmod(number, CELL_LINES)
        return (
            f"{number} of the cell with `{self.other_cells[cell - 1][0]}`" if cell else str(number)
        )

    def with_cell_lines(self, message: str) -> str:
        return re.sub(r"(?<=[Ll]ine )(\d+)", lambda m: self.name_line(int(m[1])), message)

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    @cached_property
    def _in_order(self) -> list[ast.AST]:
        placed: list[Any] = [node for node in self.parents if hasattr(node, "lineno")]
        return sorted(placed, key=lambda node: (node.lineno, node.col_offset))

    def every(self, *kinds: type[Node]) -> list[Node]:
        """List the nodes of these kinds, in reading order."""
        return [node for node in self._in_order if isinstance(node, kinds)]

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        """Go outwards through the nodes that hold this one."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def around(self, node: ast.AST, *kinds: type[Node]) -> Node | None:
        """Find the nearest node of these kinds that holds this one, within its function."""
        for outer in self.above(node):
            if isinstance(outer, kinds):
                return outer
            if isinstance(outer, ast.FunctionDef):
                break
        return None

    def block(self, statement: ast.AST) -> list[ast.stmt]:
        """Give the run of statements to which this one belongs."""
        parent = self.parents[statement]
        blocks = (getattr(parent, field, []) for field in ("body", "orelse", "finalbody"))
        return next((block for block in blocks if statement in block), [])

    def function(self, name: str) -> ast.FunctionDef | None:
        """Find the last definition of a function."""
        return next((f for f in self.every(ast.FunctionDef)[::-1] if f.name == name), None)

    def calls(self, *names: str) -> list[ast.Call]:
        """List the calls of functions or methods with these names."""
        return [call for call in self.every(ast.Call) if called(call) in names]

    def changed(self, changes: Changes) -> ast.Module:
        """Make a tree with some nodes replaced. This one stays as it is."""
        touched = {outer for node in changes for outer in self.above(node)}

        def rebuild(node: Any) -> list[Any]:
            if isinstance(node, ast.AST) and node in changes:
                new = changes[node]
                parts = [new] if isinstance(new, str | ast.AST) else new
                return [made for part in parts for made in _made(part, node)]
            if not isinstance(node, ast.AST) or node not in touched:
                return [node]
            twin = copy.copy(node)
            for field, value in ast.iter_fields(node):
                if isinstance(value, list):
                    items = [made for item in value for made in rebuild(item)]
                    setattr(twin, field, items or (_made("pass", value[0]) if value else []))
                else:
                    setattr(twin, field, rebuild(value)[0])
            return [twin]

        tree: ast.Module = rebuild(self.tree)[0]
        return tree


def called(node: ast.AST | None) -> str:
    """Name the function or method that a node calls, or give '' if it is not a call."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "id", "") or getattr(node.func, "attr", ""))


def names_in(node: ast.AST, context: type[ast.AST] = ast.Load) -> list[str]:
    """List the variables that a piece of code reads or, with ast.Store, sets."""
    found = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return list(dict.fromkeys(name.id for name in found if isinstance(name.ctx, context)))


def altered(node: Node, **fields: Any) -> Node:
    """Copy a node with some fields changed."""
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _made(part: str | ast.AST, old: ast.AST) -> list[Any]:
    if not isinstance(part, str):
        return [part]
    with _QUIET, warnings.catch_warnings(action="ignore"):
        if isinstance(old, ast.expr):
            return [ast.parse(f"({part})", mode="eval").body]
        return ast.parse(part).body

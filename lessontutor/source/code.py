"""A learner's source: decoded, parsed, searched, and changed to try a repair."""

import ast
import copy
import re
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import CodeType
from typing import Any, TypeVar

from lessontutor.running.protocol import FILENAME
from lessontutor.source import assembly
from lessontutor.text import WINDOWS, declared_in, decode

MOST_BYTES = 50_000
DEEPEST = 500
"""Code that is nested further is refused, as each Python has its own limit somewhere beyond."""

# The filter of warnings belongs to the whole process, and hand-ins may be judged in threads.
_QUIET = threading.RLock()

_CHECKS = frozenset({"check", "hint", "solution", "step_through", "starter", "my_answer"})

Node = TypeVar("Node", bound=ast.AST)
Place = ast.AST | int
"""The number of a line, or a node that starts on it."""
Replacement = str | ast.AST | Sequence[ast.stmt | str]
Changes = Mapping[Any, Replacement]
"""For some nodes, what to put in their place: source text, a node, or several statements."""


def source_text(source: str | bytes) -> str:
    """Give source, as a file or a cell holds it, as text with plain line ends."""
    if isinstance(source, bytes):
        source = decode(source, legacy=declared_in(source) or WINDOWS)
    source = re.sub(r"[\ud800-\udfff]", "?", source).removeprefix("\ufeff")
    return re.sub(r"\r*\n|\r", "\n", source)


def source_bytes(text: str) -> bytes:
    """Give source as a file must hold it: in UTF-8, unless a `# coding:` line names another."""
    in_utf8 = text.encode("utf-8", "replace")
    try:
        return text.encode(declared_in(in_utf8) or "utf-8")
    except UnicodeError:
        return in_utf8


def parse(text: str) -> ast.Module:
    """Parse source, and raise SyntaxError for all that Python would refuse to run."""
    if "\0" in text:
        raise SyntaxError("null bytes")
    try:
        with _QUIET, warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, FILENAME)
        if depth(tree) > DEEPEST:
            raise RecursionError
        compiled(tree)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError("too complex") from error
    return tree


def depth(tree: ast.AST) -> int:
    """Count the levels of a tree."""
    levels, nodes = 0, [tree]
    while nodes:
        levels, nodes = levels + 1, [part for node in nodes for part in ast.iter_child_nodes(node)]
    return levels


def compiled(tree: ast.Module) -> CodeType:
    """Compile without Python's warnings, which would show in red."""
    with _QUIET, warnings.catch_warnings(action="ignore"):
        return compile(tree, FILENAME, "exec", dont_inherit=True)


def can_run(tree: ast.Module) -> bool:
    """Say whether Python takes a tree that was changed. A `break` may have left its loop."""
    try:
        compiled(tree)
    except (SyntaxError, ValueError, TypeError):
        return False
    return True


@dataclass(frozen=True)
class Code:
    """The code to judge. From a notebook, the cells of its helpers follow the answer's own."""

    text: str
    tree: ast.Module
    """The statements that run, in the order in which they do."""
    error: SyntaxError | None = None
    """Why the text has no tree."""
    other_cells: tuple[tuple[int, str], ...] = ()
    """For each further cell: how many lines of the text come before it, and a name in it."""
    modules: Mapping[str, str] = field(default_factory=dict)
    """The source of each module of the learner's own, by name."""
    leftovers: tuple[ast.Name, ...] = ()
    """Where a function reads a plain variable, or a figure's cell an Axes, left by another cell."""
    unseen: frozenset[str] = frozenset()
    """The notebook's functions, which a file cannot call."""

    @classmethod
    def of(cls, source: str) -> "Code":
        """Read a cell's source, leaving out the calls of `check` and its companions."""
        code = cls.of_file(source)
        body = code.tree.body
        ours = _CHECKS - {node.name for node in body if isinstance(node, ast.FunctionDef)}
        return replace(code, tree=ast.Module([node for node in body if not _calls(node, ours)], []))

    @classmethod
    def of_file(cls, source: str) -> "Code":
        """Read source as it is. It may be a whole answer, as `assembly.py` joins one."""
        parts = assembly.parts_of(source)
        cells = [part for part in parts if part.kind != "module"]
        text = next(part.as_written for part in cells if part.kind == "answer")
        body, others = [], []
        for part in cells:
            above = 0 if part.kind == "answer" else text.count("\n") + 1
            if above:
                others.append((above, part.name))
                text += "\n" + part.text
            try:
                body += parse("\n" * above + part.text).body
            except SyntaxError as error:
                return cls(text, ast.Module([], []), error, tuple(others))
        modules = {part.name: part.as_written for part in parts if part.kind == "module"}
        return cls(text, ast.Module(body, []), None, tuple(others), modules)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def own_text(self) -> str:
        """The text of the answer's own cell."""
        return "\n".join(self.lines[: self.other_cells[0][0]]) if self.other_cells else self.text

    def line(self, number: int) -> str:
        """Give the text of a line, or '' if there is none."""
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def text_of(self, statement: ast.stmt) -> str:
        """Give a statement as it was written."""
        return "\n".join(map(self.line, lines_of(statement)))

    def is_elsewhere(self, number: int) -> bool:
        """Say whether a line is in another cell than the answer's own."""
        return self.number_in_cell(number) != number

    def is_one_cell(self, number: int, other: int) -> bool:
        return self._cell_of(number) == self._cell_of(other)

    def number_in_cell(self, number: int) -> int:
        """Give the number that a line has on the screen."""
        return number - self._cell_of(number)[0]

    def name_line(self, place: Place) -> str:
        """Give what follows the word 'line' in a message: '2', or '2 of the cell with `f`'."""
        number = line_of(place)
        before, function = self._cell_of(number)
        if not before:
            return str(number)
        return f"{number - before} of " + (
            f"the cell with `{function}`" if function else "another cell"
        )

    def _cell_of(self, number: int) -> tuple[int, str]:
        return max((cell for cell in self.other_cells if cell[0] < number), default=(0, ""))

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
        blocks = (getattr(parent, name, []) for name in ("body", "orelse", "finalbody"))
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
            for name, value in ast.iter_fields(node):
                if isinstance(value, list):
                    items = [made for item in value for made in rebuild(item)]
                    setattr(twin, name, items or (_made("pass", value[0]) if value else []))
                else:
                    setattr(twin, name, rebuild(value)[0])
            return [twin]

        tree: ast.Module = rebuild(self.tree)[0]
        return tree


def called(node: ast.AST | None) -> str:
    """Name the function or method that a node calls, or give '' if it is not a call."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "id", "") or getattr(node.func, "attr", ""))


def line_of(place: Place) -> int:
    return place if isinstance(place, int) else int(getattr(place, "lineno", 0))


def lines_of(statement: ast.stmt) -> range:
    """Give the numbers of a statement's lines, its decorators included."""
    first = min(part.lineno for part in (statement, *getattr(statement, "decorator_list", ())))
    return range(first, (statement.end_lineno or first) + 1)


def names_in(node: ast.AST, context: type[ast.AST] = ast.Load) -> list[str]:
    """List the variables that a piece of code reads or, with ast.Store, sets."""
    found = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return list(dict.fromkeys(name.id for name in found if isinstance(name.ctx, context)))


def altered(node: Node, **fields: Any) -> Node:
    """Copy a node with some fields changed."""
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _calls(statement: ast.stmt, commands: frozenset[str]) -> bool:
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or called(call) not in commands:
        return False
    return bool(call.args) and isinstance(call.args[0], ast.Constant)


def _made(part: str | ast.AST, old: ast.AST) -> list[Any]:
    if not isinstance(part, str):
        return [part]
    with _QUIET, warnings.catch_warnings(action="ignore"):
        if isinstance(old, ast.expr):
            return [ast.parse(f"({part})", mode="eval").body]
        return ast.parse(part).body

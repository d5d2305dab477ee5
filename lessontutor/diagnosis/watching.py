"""Run code with a probe on each of its parts, to learn the values that it goes through."""

import ast
from itertools import chain, takewhile
from typing import Any, NamedTuple

from lessontutor.diagnosis.nodes import Loop, changed_by, inside, is_read
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import MOST_SEEN, PROBE, Case
from lessontutor.source.code import Code, altered
from lessontutor.values import Opaque, show

_SPELT = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare)
_BUILT = (ast.List, ast.Tuple, ast.ListComp, ast.SetComp)
_WATCHED = (ast.Name, ast.Subscript, ast.Call, ast.IfExp, *_SPELT, *_BUILT)


class Seen(NamedTuple):
    """An expression's value, the item of a loop's new round, or a variable after a statement."""

    node: Any
    value: Any
    rounds: dict[Loop, tuple[int, Any]]
    """For each loop so far: the number of its latest round, and that round's item."""


class Watch:
    """All that was seen as some code ran on the failing case."""

    def __init__(self, attempt: Attempt, code: Code | None = None, case: Case | None = None):
        self.code = code or attempt.code
        self._probes: list[tuple[ast.AST, bool]] = []
        self.seen: list[Seen] = []
        self._by_node: dict[ast.AST, list[Seen]] = {}
        tree = ast.fix_missing_locations(self._probed(self.code.tree)[0])
        cases = [attempt.failure.case if case is None else case]
        runs = {} if attempt.job.draws else attempt.outcomes(tree, cases)
        noted = runs[0].seen if runs else ()
        self.is_whole = bool(runs) and not runs[0].halt and len(noted) < MOST_SEEN
        rounds: dict[Any, tuple[int, Any]] = {}
        for number, value in noted:
            node, begins = self._probes[number]
            if isinstance(node, Loop):
                rounds = rounds | {node: (0 if begins else rounds[node][0] + 1, value)}
            if not begins:
                self.seen.append(Seen(node, value, rounds))
                self._by_node.setdefault(node, []).append(self.seen[-1])

    def of(self, node: ast.AST) -> list[Seen]:
        return self._by_node.get(node, [])

    def value_of(self, node: ast.expr, at: int = 0) -> Any:
        """Give the first or the last value that an expression had, or `...` if it had none."""
        values = [seen.value for seen in self.of(node)]
        return values[at] if values else node.value if isinstance(node, ast.Constant) else ...

    def changes(self) -> dict[str, list[Seen]]:
        """List the values that each variable is given."""
        found: dict[str, list[Seen]] = {}
        for seen in self.seen:
            if name := changed_by(seen.node):
                found.setdefault(name, []).append(seen)
        return found

    def statements(self) -> list[ast.stmt]:
        """List the lines of the functions that ran, and those of a program's own that did."""
        homes = {self.code.around(node, ast.FunctionDef) for node in self._by_node}
        lines = (n for n in self.code.every(ast.stmt) if not isinstance(n, ast.FunctionDef))
        return [line for line in lines if self.code.around(line, ast.FunctionDef) in homes]

    def idle_loops(self) -> list[Loop]:
        """List the loops that were reached, and had no round."""
        rounds = self.seen[-1].rounds if self.seen and self.is_whole else {}
        return [loop for loop in rounds if not self.of(loop)]

    def loops_around(self, seen: Seen) -> list[Loop]:
        """List the loops that are running at a moment, the innermost first."""
        loops = (node for node in self.code.above(seen.node) if isinstance(node, Loop))
        return [loop for loop in loops if seen.rounds.get(loop, (0,))[0]]

    def when(self, seen: Seen) -> str:
        """Name a moment: 'In round 2 of the loop (`i` is `1`),'."""
        if not (loops := self.loops_around(seen)):
            return "Here"
        items = [(n.target, seen.rounds[n][1]) for n in loops[::-1] if isinstance(n, ast.For)]
        said = ", ".join(f"`{ast.unparse(name)}` is `{show(item, 30)}`" for name, item in items)
        which = "the inner loop" if len(loops) > 1 else "the loop"
        is_between = getattr(loops[0], "test", None) in (seen.node, *self.code.above(seen.node))
        moment = f"{'After' if is_between else 'In'} round {seen.rounds[loops[0]][0]}"
        return f"{moment} of {which}{f' ({said})' * bool(said)},"

    def told(self, seen: Seen) -> str:
        """Tell how an expression came by its value: '`x < y` is `5 < 5`, so `False`'."""
        latest: dict[ast.AST, Any] = {}
        for earlier in takewhile(lambda other: other is not seen, self.seen):
            latest[earlier.node] = earlier.value
            if earlier.node is seen.node:
                latest.clear()
        known = [n for n in latest if not isinstance(latest[n], Opaque) and type(n) not in _SPELT]
        values = {part: ast.Name(show(latest[part], 40)) for part in known}
        filled = inside(seen.node, values) if type(seen.node) in _SPELT else seen.node
        text, spelt = ast.unparse(seen.node), ast.unparse(filled)
        value = self.shown(seen)
        return f"`{text}` is {f'`{spelt}`, so ' * (spelt not in (text, value))}`{value}`"

    def shown(self, seen: Seen, value: Any = ...) -> str:
        """Write a value as it is used: a condition's as true or false, a range's as a list."""
        value = seen.value if value is ... else value
        if seen.node is getattr(self.code.parents[seen.node], "test", None):
            return str(bool(value))
        return show(list(value[:40]) if type(value) is range else value, 60)

    def _probed(self, node: Any) -> list[Any]:
        if isinstance(node, ast.pattern | ast.arguments) or not getattr(node, "_fields", ()):
            return [node]
        twin = altered(node)
        for field, old in ast.iter_fields(node):
            new = [*chain(*map(self._probed, old if isinstance(old, list) else [old]))]
            setattr(twin, field, new if isinstance(old, list) else new[0])
        if isinstance(node, Loop):
            item = ast.unparse(node.target) if isinstance(node, ast.For) else "None"
            twin.body.insert(0, self._note(node, item if "*" not in item else "None"))
            return [self._note(node, "None", begins=True), twin]
        if name := changed_by(node):
            return [twin, self._note(node, name)]
        if isinstance(node, _WATCHED) and is_read(self.code, node):
            self._probes.append((node, False))
            number = ast.Constant(len(self._probes) - 1)
            return [ast.Call(ast.Name(PROBE, ast.Load()), [number, twin], [])]
        return [twin]

    def _note(self, node: ast.AST, value: str, begins: bool = False) -> ast.stmt:
        self._probes.append((node, begins))
        return ast.parse(f"{PROBE}({len(self._probes) - 1}, ({value}))").body[0]

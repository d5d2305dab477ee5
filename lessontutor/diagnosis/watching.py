"""Run code with a probe on each of its parts, to learn the values that it goes through."""

import ast
from typing import Any, NamedTuple

from lessontutor.diagnosis.nodes import Loop, changed_by, inside, is_read, loops_around
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import MOST_SEEN, PROBE, Case
from lessontutor.source.code import Code, altered
from lessontutor.values import Opaque, show

_WORKED_OUT = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare)
_BUILT = (ast.List, ast.Tuple, ast.ListComp, ast.SetComp)
_WATCHED = (ast.Name, ast.Subscript, ast.Call, ast.IfExp, *_WORKED_OUT, *_BUILT)


class Round(NamedTuple):
    number: int
    """From 1. It is 0 when the loop has only just been reached."""
    item: Any


class Seen(NamedTuple):
    """An expression's value, the item of a loop's new round, or a variable after a statement."""

    node: Any
    value: Any
    rounds: dict[Loop, Round]
    """The latest round of each loop so far."""


class Watch:
    """All that was seen as some code ran on the failing case."""

    def __init__(self, attempt: Attempt, code: Code | None = None, case: Case | None = None):
        self.code = code or attempt.code
        self.seen: list[Seen] = []
        self._by_node: dict[ast.AST, list[Seen]] = {}
        self._is_whole = False
        if attempt.job.draws:
            return
        probes = _Probes(self.code)
        if runs := attempt.outcomes(probes.tree, [attempt.failure.case if case is None else case]):
            self._is_whole = not runs[0].halt and len(runs[0].seen) < MOST_SEEN
            self._read(probes, runs[0].seen)

    def _read(self, probes: "_Probes", noted: tuple[tuple[int, Any], ...]) -> None:
        rounds: dict[Loop, Round] = {}
        for number, value in noted:
            node, is_entrance = probes.places[number]
            if isinstance(node, Loop):
                rounds = rounds | {
                    node: Round(0 if is_entrance else rounds[node].number + 1, value)
                }
            if not is_entrance:
                self.seen.append(Seen(node, value, rounds))
                self._by_node.setdefault(node, []).append(self.seen[-1])

    def of(self, node: ast.AST) -> list[Seen]:
        return self._by_node.get(node, [])

    def first_value(self, node: ast.AST) -> Any:
        """Give the first value that a part had, or `...` if it had none."""
        return self.of(node)[0].value if self.of(node) else _as_written(node)

    def last_value(self, node: ast.AST) -> Any:
        return self.of(node)[-1].value if self.of(node) else _as_written(node)

    def statements(self) -> list[ast.stmt]:
        """List the lines of the functions that ran, and those of a program's own that did."""
        homes = {self.code.around(node, ast.FunctionDef) for node in self._by_node}
        lines = [
            line for line in self.code.every(ast.stmt) if not isinstance(line, ast.FunctionDef)
        ]
        return [line for line in lines if self.code.around(line, ast.FunctionDef) in homes]

    def idle_loops(self) -> list[Loop]:
        """List the loops that were reached, and had no round."""
        if not self.seen or not self._is_whole:
            return []
        return [loop for loop in self.seen[-1].rounds if not self.of(loop)]

    def when(self, seen: Seen) -> str:
        """Name a moment: 'In round 2 of the loop (`i` is `1`),'."""
        around = loops_around(self.code, seen.node)
        running = [loop for loop in around if loop in seen.rounds and seen.rounds[loop].number]
        if not running:
            return "Here"
        inner = running[0]
        is_between = getattr(inner, "test", None) in (seen.node, *self.code.above(seen.node))
        moment = f"{'After' if is_between else 'In'} round {seen.rounds[inner].number}"
        moment += " of the inner loop" if len(running) > 1 else " of the loop"
        items = [
            f"`{ast.unparse(loop.target)}` is `{show(seen.rounds[loop].item, 30)}`"
            for loop in reversed(running)
            if isinstance(loop, ast.For)
        ]
        return f"{moment} ({', '.join(items)})," if items else f"{moment},"

    def told(self, seen: Seen) -> str:
        """Tell how an expression came by its value: '`x < y` is `5 < 5`, so `False`'."""
        text, value = ast.unparse(seen.node), self.shown(seen)
        if isinstance(seen.node, _WORKED_OUT):
            filled_in = ast.unparse(inside(seen.node, self._parts_at(seen)))
            if filled_in not in (text, value):
                return f"`{text}` is `{filled_in}`, so `{value}`"
        return f"`{text}` is `{value}`"

    def _parts_at(self, seen: Seen) -> dict[ast.AST, ast.Name]:
        """Give the values that were seen since this expression was last worked out, as code."""
        latest: dict[ast.AST, Any] = {}
        for earlier in self.seen:
            if earlier is seen:
                break
            latest[earlier.node] = earlier.value
            if earlier.node is seen.node:
                latest.clear()
        return {
            part: ast.Name(show(value, 40))
            for part, value in latest.items()
            if not isinstance(value, Opaque) and not isinstance(part, _WORKED_OUT)
        }

    def shown(self, seen: Seen) -> str:
        """Write a value as it is used: a condition's as true or false, a range's as a list."""
        if seen.node is getattr(self.code.parents[seen.node], "test", None):
            return str(bool(seen.value))
        return show(list(seen.value[:40]) if type(seen.value) is range else seen.value, 60)


def _as_written(node: ast.AST) -> Any:
    return node.value if isinstance(node, ast.Constant) else ...


class _Probes:
    """A copy of some code in which each part hands its value to the runner, with a number."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self.places: list[tuple[ast.AST, bool]] = []
        """By that number: the part, and whether the probe stands at the entrance of a loop."""
        self.tree: ast.Module = ast.fix_missing_locations(self._probed(code.tree)[0])

    def _probed(self, node: Any) -> list[Any]:
        if isinstance(node, ast.pattern | ast.arguments) or not getattr(node, "_fields", ()):
            return [node]
        twin = altered(node)
        for field, old in ast.iter_fields(node):
            if isinstance(old, list):
                setattr(twin, field, [new for part in old for new in self._probed(part)])
            else:
                setattr(twin, field, self._probed(old)[0])
        if isinstance(node, Loop):
            twin.body.insert(0, self._note(node, _item_of(node)))
            return [self._note(node, "None", is_entrance=True), twin]
        if name := changed_by(node):
            return [twin, self._note(node, name)]
        if isinstance(node, _WATCHED) and is_read(self._code, node):
            number = ast.Constant(self._number(node))
            return [ast.Call(ast.Name(PROBE, ast.Load()), [number, twin], [])]
        return [twin]

    def _note(self, node: ast.AST, value: str, is_entrance: bool = False) -> ast.stmt:
        return ast.parse(f"{PROBE}({self._number(node, is_entrance)}, ({value}))").body[0]

    def _number(self, node: ast.AST, is_entrance: bool = False) -> int:
        self.places.append((node, is_entrance))
        return len(self.places) - 1


def _item_of(loop: Loop) -> str:
    """Give the expression for the item of a round, if the loop has a plain one."""
    item = ast.unparse(loop.target) if isinstance(loop, ast.For) else "None"
    return "None" if "*" in item else item

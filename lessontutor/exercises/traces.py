"""An exercise in tracing: the right table, which comes from running the exercise's code."""

import ast
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal, NamedTuple

from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.source.code import Code, altered, parse
from lessontutor.values import plain, same, show

BLANK = "..."
DASH = "-"
"""Stands where a name has no value. No value is written like this."""
MOST_ROWS = 40

_CORNERS = {"line": "after the line", "round": "at the end of", "call": "call"}
_DEFINITIONS = ast.FunctionDef | ast.Import | ast.ImportFrom


class Row(NamedTuple):
    label: str
    entries: list[str]
    """Each value as Python writes it, or a dash."""


@dataclass(frozen=True, kw_only=True, eq=False)
class TraceExercise(Exercise):
    """The learner fills in a table of the values that `code` goes through."""

    kind = Kind.VALUE

    code: str
    watch: Sequence[str]
    """The names or expressions that get a column each."""
    rows: Literal["line", "round", "call"] = "round"
    filled: int = 1
    """How many rows are given as an example."""
    reminders: Mapping[int | str, str] = field(default_factory=dict)
    """What to say of a wrong value in a row, by its number from 1, or else in a column."""
    starter: str = field(init=False)
    solution: str = field(init=False)
    table: list[Row] = field(init=False)

    def __post_init__(self) -> None:
        if self.rows not in _CORNERS:
            raise ValueError(f'`rows` of {self.id} must be "line", "round" or "call".')
        if isinstance(self.watch, str):
            raise ValueError(f'`watch` of {self.id} must be a list, like ["{self.watch}"].')
        object.__setattr__(self, "table", _Tracer(self).run())
        object.__setattr__(self, "starter", self._written(self.filled))
        object.__setattr__(self, "solution", self._written(len(self.table)))
        if self.filled < 0 or self.starter == self.solution:
            raise ValueError(f"With `filled={self.filled}`, {self.id} has nothing to fill in.")
        for column, name in enumerate(self.columns):
            if all(row.entries[column] == DASH for row in self.table):
                raise ValueError(f"`{name}` has no value in any row of {self.id}.")

    @property
    def answer_name(self) -> str:
        return ""

    @property
    def magic(self) -> str:
        return "%%trace"

    @property
    def columns(self) -> list[str]:
        return [*self.watch, "returns"] if self.rows == "call" else list(self.watch)

    def _written(self, filled: int) -> str:
        """Write the table, with blanks after its first rows. Their width tells nothing."""
        lines = [[_CORNERS[self.rows], *self.columns]]
        for number, (label, entries) in enumerate(self.table):
            lines.append([label, *(e if number < filled or e == DASH else BLANK for e in entries)])
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


class _Tracer:
    """Runs an author's code, with calls put into it that each add a row."""

    def __init__(self, exercise: TraceExercise) -> None:
        self.exercise = exercise
        self.code = Code(exercise.code, parse(exercise.code))
        self.rows: list[Row] = []
        self.parameters: set[str] = set()
        """In a call's row, such a name never means the global variable of the same name."""
        self.namespace: dict[str, Any] = {"__name__": "trace", "__tracer__": self}
        self.namespace["print"] = lambda *values, **how: None

    def run(self) -> list[Row]:
        ways = {"line": self._by_line, "round": self._by_round, "call": self._by_call}
        tree = ast.fix_missing_locations(ways[self.exercise.rows]())
        exec(self.exercise.given, self.namespace)
        exec(compile(tree, self.exercise.id, "exec", dont_inherit=True), self.namespace)
        if not self.rows:
            raise ValueError(f"The code of {self.exercise.id} makes no {self.exercise.rows}.")
        return self.rows

    def _by_line(self) -> ast.Module:
        body = []
        for node in self.code.tree.body:
            body.append(node)
            if not isinstance(node, _DEFINITIONS):
                body += parse(f"__tracer__.note({self._label(node)!r}, {{}})").body
        return ast.Module(body, [])

    def _label(self, node: ast.stmt) -> str:
        text = ast.get_source_segment(self.code.text, node) or ""
        if "\n" not in text:
            return text
        first, _, block = ast.unparse(node).partition("\n")
        return f"{first} (all of it)" if block else first

    def _by_round(self) -> ast.Module:
        loops: list[Any] = self.code.every(ast.For, ast.While)
        if not loops:
            raise ValueError(f"The code of {self.exercise.id} has no loop.")
        note = parse("__tracer__.note(f'round {len(__tracer__.rows) + 1}', locals())").body
        guarded = ast.Try(loops[0].body, [], [], note)
        return self.code.changed({loops[0]: altered(loops[0], body=[guarded])})

    def _by_call(self) -> ast.Module:
        for function in self.code.every(ast.FunctionDef):
            function.decorator_list.append(ast.parse("__tracer__.noting", mode="eval").body)
        self.parameters = {node.arg for node in self.code.every(ast.arg)}
        return self.code.tree

    def noting(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Give a function a row for each call: as the call begins, and then what it returns."""

        @wraps(function)
        def noted(*values: Any, **named: Any) -> Any:
            call = inspect.signature(function).bind(*values, **named)
            call.apply_defaults()
            label = f"call {len(self.rows) + 1} ({function.__name__})"
            entries = self.note(label, call.arguments).entries
            entries.append(DASH)  # It stays if the call ends with an error.
            result = function(*values, **named)
            entries[-1] = self._entry(result)
            return result

        return noted

    def note(self, label: str, own: dict[str, Any]) -> Row:
        """Add a row, with the variables of the function that is running."""
        if len(self.rows) == MOST_ROWS:
            raise ValueError(f"The table of {self.exercise.id} has more than {MOST_ROWS} rows.")
        names = {name: self.namespace[name] for name in self.namespace.keys() - self.parameters}
        self.rows.append(row := Row(label, []))
        for expression in self.exercise.watch:
            try:
                row.entries.append(self._entry(eval(expression, {**names, **own})))
            except NameError:
                row.entries.append(DASH)
        return row

    def _entry(self, value: object) -> str:
        text = _double_quoted(show(plain(value), 300))
        try:
            if same(ast.literal_eval(text), plain(value)):
                return text
        except (ValueError, SyntaxError):
            pass
        raise ValueError(f"Nobody can type the value {text:.60} into {self.exercise.id}.")


def _double_quoted(text: str) -> str:
    """Write text values as the lessons do, where that is only a matter of the quotes."""
    return text if '"' in text or "\\" in text else text.replace("'", '"')

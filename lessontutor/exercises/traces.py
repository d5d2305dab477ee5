"""An exercise in tracing: the right table, which comes from running the exercise's code."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal, NamedTuple

from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.running.protocol import RETURNED, Job, Step
from lessontutor.running.runner import run
from lessontutor.source.code import Code, lines_of, names_in, parse
from lessontutor.values import same, show

BLANK = "..."
DASH = "-"
"""Stands where a name has no value. No value is written like this."""
MOST_ROWS = 40
MOST_LINES = 20_000
"""How many lines the code may run."""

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
        object.__setattr__(self, "table", _table(self))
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


class _Moment(NamedTuple):
    """A point in the run that gets a row."""

    label: str
    values: Mapping[str, Any]


def _table(exercise: TraceExercise) -> list[Row]:
    """Record a run of the exercise's code, and pick the rows from its steps."""
    # A step knows only its line, so the code is written out with a line for each statement.
    text = ast.unparse(parse(exercise.code))
    code = Code(text, parse(text))
    if exercise.rows == "round" and not code.every(ast.For, ast.While):
        raise ValueError(f"The code of {exercise.id} has no loop.")
    watch = (*exercise.watch, RETURNED) if exercise.rows == "call" else tuple(exercise.watch)
    steps, trouble = _recorded(exercise, code, watch)
    if exercise.rows == "line":
        moments = list(_after_each_line(code, steps, exercise.code))
    elif exercise.rows == "round":
        moments = list(_after_each_round(code, steps))
    else:
        moments = _at_each_call(code, steps)
    if len(moments) > MOST_ROWS:
        raise ValueError(f"The table of {exercise.id} has more than {MOST_ROWS} rows.")
    if trouble:
        raise ValueError(f"The code of {exercise.id} {trouble}")
    if not moments:
        raise ValueError(f"The code of {exercise.id} makes no {exercise.rows}.")
    return [
        Row(label, [_entry(values[each], exercise) if each in values else DASH for each in watch])
        for label, values in moments
    ]


def _recorded(
    exercise: TraceExercise, code: Code, watch: tuple[str, ...]
) -> tuple[Sequence[Step], str]:
    """Give the steps of a run and, if it broke off, the end of a sentence that says how."""
    job = Job(
        "program",
        code=code.tree,
        given=exercise.given,
        files=exercise.files,
        record=MOST_LINES,
        watch=watch,
    )
    (outcome,) = run(job).outcomes
    if outcome.crash:
        return outcome.steps, f"stops with {outcome.crash.kind}: {outcome.crash.text}"
    if outcome.halt:
        return outcome.steps, f"does not finish within {MOST_LINES:,} lines."
    return outcome.steps, ""


def _after_each_line(code: Code, steps: Sequence[Step], as_written: str) -> Iterator[_Moment]:
    top_level = [step for step in steps if step.depth == 1]
    if not top_level:
        return
    for statement, written in zip(code.tree.body, parse(as_written).body, strict=True):
        if not isinstance(statement, _DEFINITIONS):
            later = (step for step in top_level if step.line > lines_of(statement)[-1])
            yield _Moment(_label(written, as_written), next(later, top_level[-1]).values)


def _label(statement: ast.stmt, source: str) -> str:
    text = ast.get_source_segment(source, statement) or ""
    if "\n" not in text:
        return text
    first, _, block = ast.unparse(statement).partition("\n")
    return f"{first} (all of it)" if block else first


def _after_each_round(code: Code, steps: Sequence[Step]) -> Iterator[_Moment]:
    """A round ends when the call that has been in the first loop's body is there no longer."""
    loop: Any = code.every(ast.For, ast.While)[0]
    body = {line for statement in loop.body for line in lines_of(statement)}
    function = next((step.function for step in steps if step.line == loop.lineno), None)
    rounds = count(1)
    depths_in_a_round = set()
    for step in steps:
        if step.function != function:
            continue
        if step.line in body and step.event != "return":
            depths_in_a_round.add(step.depth)
        elif step.depth in depths_in_a_round:
            depths_in_a_round.remove(step.depth)
            yield _Moment(f"round {next(rounds)}", step.values)


def _at_each_call(code: Code, steps: Sequence[Step]) -> list[_Moment]:
    """Take the values from the first step of a call, and what it returns from the last."""
    functions = {function.name for function in code.every(ast.FunctionDef)}
    moments: list[_Moment] = []
    running: dict[int, dict[str, Any]] = {}
    for step in steps:
        if step.function not in functions:
            continue
        if step.depth not in running:
            values = running[step.depth] = _known_to_call(code, step)
            moments.append(_Moment(f"call {len(moments) + 1} ({step.function})", values))
        if step.event == "return":
            values = running.pop(step.depth)
            if RETURNED in step.values:
                values[RETURNED] = step.values[RETURNED]
    return moments


def _known_to_call(code: Code, step: Step) -> dict[str, Any]:
    """The column of another function's parameter never shows a global variable of that name."""
    functions = [each for each in code.every(ast.FunctionDef) if each.name == step.function]
    own = {node.arg for node in ast.walk(functions[-1].args) if isinstance(node, ast.arg)}
    foreign = {node.arg for node in code.every(ast.arg)} - own
    return {
        expression: value
        for expression, value in step.values.items()
        if expression != RETURNED and foreign.isdisjoint(names_in(parse(expression)))
    }


def _entry(value: object, exercise: TraceExercise) -> str:
    text = _double_quoted(show(value, 300))
    try:
        if same(ast.literal_eval(text), value):
            return text
    except (ValueError, SyntaxError):
        pass
    raise ValueError(f"Nobody can type the value {text:.60} into {exercise.id}.")


def _double_quoted(text: str) -> str:
    """Write text values as the lessons do, where that is only a matter of the quotes."""
    return text if '"' in text or "\\" in text else text.replace("'", '"')

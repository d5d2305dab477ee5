"""Judge a trace that was filled in: read the learner's table, and explain its first wrong entry."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from lessontutor.checking.verdict import Replay, Verdict
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.exercises.traces import DASH, Row, TraceExercise
from lessontutor.running.protocol import Job
from lessontutor.source.code import Code, names_in, parse
from lessontutor.values import cut, kind, same, visible
from lessontutor.words import counted

_AGAIN = ' To get a new table, run `starter("{id}")`.'
ROW_LOST = Cause("trace-row-lost", "The row `{label}` is missing, moved or renamed." + _AGAIN)
ROW_ADDED = Cause("trace-row-added", "Line {line} is one row too many for this table." + _AGAIN)
BARS = Cause(
    "trace-bars",
    "The row `{label}` must have {entries} after its name, with a `|` on each side of each."
    + _AGAIN,
)
UNFINISHED = Cause(
    "trace-unfinished", "Right so far: {done} of {total}. Go on with {place}, and run it again."
)
GIVEN = Cause("trace-given-changed", "That entry was given as `{given}`. Put that back.")
DOTS = Cause("trace-dots-left", "Take the dots away, so that only your value is left.")
NAMED = Cause("trace-named", "Write only the value, without a name and `=` before it.")
CAPITAL = Cause("trace-capital", "Python writes `{word}` with one capital, and with no quotes.")
NEEDS_QUOTES = Cause(
    "trace-needs-quotes", 'Text needs a plain quote on each side of it, as in `"hello"`.'
)
NO_QUOTES = Cause("trace-no-quotes", "Quotes make text, and you have them around what is not text.")
BRACKETS = Cause("trace-brackets", "Look at the brackets and commas: the value here is {kind}.")
WHOLE = Cause(
    "trace-whole", "A number with a point is a decimal number. Here Python has whole ones."
)
COMMA = Cause("trace-comma", "Python writes a decimal number with a point, and not a comma.")
ROUNDED = Cause("trace-rounded", "That is close, but Python keeps more digits.")
LETTERS = Cause("trace-letters", "That is close. Look again at the capitals and the spaces.")
NO_VALUE = Cause(
    "trace-no-value",
    "Python cannot read that as a value. Write the result itself, and not a name or a "
    'calculation: a number such as `7` or `2.5`, or text in quotes such as `"hello"`.',
)
SAME_AGAIN = Cause(
    "trace-dash", "A dash means that there is no value yet. If a value stays, write it again."
)
OTHER_KIND = Cause("trace-other-kind", "That is {theirs}, but the value here is of another kind.")
WRONG = Cause("trace-wrong", "That is not its value there.")

_HOW = {
    "line": "Write each value as it is just after that line has run.",
    "round": "Write each value as it is when that round has ended.",
    "call": "Write the values that the call begins with, and what it returns in the end.",
}
_QUOTES = "\"'`“”‘’„´"
_UNREADABLE = object()
# A bar inside quotes is part of a value.
_ENTRY = re.compile(r"""((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^|])*)\|""")


class Entry(NamedTuple):
    """One place in the table, and what the learner has there."""

    row: int
    column: int
    text: str


class Damaged(Exception):
    """The text is no longer the table. Its argument is the finding that says where."""


def judge_table(exercise: TraceExercise, code: Code) -> Verdict:
    """Give the verdict on the text of a table."""
    calm = "Replace each `...` in the table with a value, and run the cell again."
    verdict = Verdict(exercise.id, False, calm, attempted=False, replay=replay(exercise))
    try:
        entries = list(_read(exercise, code)) if code.text.strip() else []
    except Damaged as damage:
        return _failed(verdict, damage.args[0])
    asked = [entry for entry in entries if not _is_given(exercise, entry)]
    blanks = [entry for entry in asked if re.fullmatch(r"[.…? ]*", entry.text)]
    for entry in entries:
        if entry not in blanks and not _is_right(entry.text, _right(exercise, entry)):
            wrote = f"`{cut(entry.text, 60).replace('`', chr(39))}`" if entry.text else "nothing"
            happened = visible(f"In {_place(exercise, entry)}, you have {wrote}.")
            return replace(_failed(verdict, _cause(exercise, entry)), happened=happened)
    if len(blanks) == len(asked):
        return verdict
    if blanks:
        done, place = len(asked) - len(blanks), _place(exercise, blanks[0])
        return _failed(verdict, UNFINISHED.found(done=done, total=len(asked), place=place))
    return replace(verdict, passed=True, attempted=True, explanation="The whole table is right.")


def replay(exercise: TraceExercise) -> Replay:
    """Give the run that the table is about."""
    code = Code.of(exercise.code)
    job = Job("program", code=code.tree, given=exercise.given, steps=exercise.steps)
    return Replay("The code of this exercise.", code, job)


def _failed(verdict: Verdict, finding: Finding) -> Verdict:
    return replace(verdict, attempted=True, explanation=finding.text, mistake=finding.id)


def _read(exercise: TraceExercise, code: Code) -> Iterator[Entry]:
    """Find each row by its label. The heading, and any line with no bar, may be as they like."""
    lines = [(n, line.strip()) for n, line in enumerate(code.lines, 1) if "|" in line]
    lines = [(number, line) for number, line in lines if line[0] != "#" and line.strip("|-: ")]
    if lines and _after_label(lines[0][1], exercise.table[0]) is None:
        del lines[0]
    for index, row in enumerate(exercise.table):
        line = lines.pop(0)[1] if lines else ""
        if (rest := _after_label(line, row)) is None:
            raise Damaged(ROW_LOST.found(label=row.label, id=exercise.id))
        if not (texts := _split(rest, len(row.entries))):
            wanted = counted(len(row.entries), "value")
            raise Damaged(BARS.found(label=row.label, entries=wanted, id=exercise.id))
        yield from (Entry(index, column, text) for column, text in enumerate(texts))
    if lines:
        raise Damaged(ROW_ADDED.at(code, lines[0][0], id=exercise.id))


def _after_label(line: str, row: Row) -> str | None:
    label = r"\s*".join(map(re.escape, "".join(row.label.replace("'", '"').split())))
    found = re.match(rf"(?:\|\s*)?{label}\s*\|", line.replace("'", '"'), re.I)
    return line[found.end() :] if found else None


def _split(text: str, count: int) -> list[str] | None:
    """Cut a row into so many entries, even if it has lost its last bar or a closing quote."""
    text = re.sub(r"\|\s*#[^|]*$", "|", text).removesuffix("|")
    ways = _ENTRY.findall(f"{text}|"), text.split("|")
    return next(([entry.strip() for entry in way] for way in ways if len(way) == count), None)


def _right(exercise: TraceExercise, entry: Entry) -> str:
    return exercise.table[entry.row].entries[entry.column]


def _is_given(exercise: TraceExercise, entry: Entry) -> bool:
    return entry.row < exercise.filled or _right(exercise, entry) == DASH


def _place(exercise: TraceExercise, entry: Entry) -> str:
    labels = [row.label for row in exercise.table]
    label = labels[entry.row]
    which = f" (row {entry.row + 1})" if labels.count(label) > 1 else ""
    return f"the row `{label}`{which}, under `{exercise.columns[entry.column]}`"


def _value(text: str) -> Any:
    try:
        (statement,) = parse(text).body
        return ast.literal_eval(statement.value) if type(statement) is ast.Expr else _UNREADABLE
    except (SyntaxError, ValueError, TypeError, OverflowError):
        return _UNREADABLE


def _is_right(text: str, right: str) -> bool:
    if right == DASH:
        return text in (DASH, "")
    try:
        return same(_value(text), _value(right))
    except OverflowError:  # A whole number that is too large to compare with a decimal one.
        return False


def _cause(exercise: TraceExercise, entry: Entry) -> Finding:
    """Say why an entry is wrong, and never what is right, unless that was given."""
    right = _right(exercise, entry)
    if _is_given(exercise, entry):
        return GIVEN.found(given=right)
    if entry.text == DASH:
        return SAME_AGAIN.found()
    is_name = entry.text in names_in(parse(exercise.code)) or entry.text in exercise.watch
    if is_name and entry.text != _value(right):
        return NO_VALUE.found()
    if slip := next(_slips(entry.text, right), None):
        return slip
    theirs, ours = _value(entry.text), _value(right)
    found = WRONG.found()
    if type(theirs) is not type(ours) and {type(theirs), type(ours)} != {int, float}:
        found = OTHER_KIND.found(theirs=kind(theirs))
    reminder = exercise.reminders.get(entry.row + 1)
    reminder = reminder or exercise.reminders.get(exercise.columns[entry.column])
    return found.adding(reminder or _HOW[exercise.rows])


def _slips(text: str, right: str) -> Iterator[Finding]:
    """Find slips in the way that a value is written, the likeliest first."""
    theirs, ours = _value(text), _value(right)
    is_unreadable, has_text = theirs is _UNREADABLE, bool(re.search("['\"]", right))
    if is_unreadable and re.search(r"\.\.|…", text):
        yield DOTS.found()
    if re.match(r"\w+ *=[^=]", text):
        yield NAMED.found()
    if is_unreadable and (word := re.search(r"\b(true|false|none|TRUE|FALSE|NONE)\b", text)):
        yield (NEEDS_QUOTES if isinstance(ours, str) else CAPITAL).found(word=word[0].title())
    if _without(text, _QUOTES) == _without(right, _QUOTES):
        more = sum(map(text.count, _QUOTES)) - sum(map(right.count, _QUOTES))
        if more < 0 or (is_unreadable and has_text):
            yield NEEDS_QUOTES.found()
        if more > 0:
            yield NO_QUOTES.found()
    if isinstance(ours, float) and re.fullmatch(r"-?\d+,\d+", text):
        yield COMMA.found()
    is_group = bool({type(theirs), type(ours)} & {list, tuple, set, dict})
    if _without(text.lower(), _QUOTES) == _without(right.lower(), _QUOTES) and has_text:
        yield (NEEDS_QUOTES if is_unreadable else LETTERS).found()
    if is_group and _without(text, _QUOTES + "[](){},") == _without(right, _QUOTES + "[](){},"):
        yield BRACKETS.found(kind=kind(ours))
    if is_unreadable:
        is_word = isinstance(ours, str) and text != DASH and not re.search(r"[(\[+]", text)
        yield (NEEDS_QUOTES if is_word else NO_VALUE).found()
    if "." in text and theirs == ours and not isinstance(ours, bool):
        yield WHOLE.found()
    if type(theirs) is type(ours) is float and len(right) > 10 and abs(theirs - ours) < 0.05:
        yield ROUNDED.found()


def _without(text: str, signs: str) -> str:
    return "".join(sign for sign in text if sign not in signs and not sign.isspace())

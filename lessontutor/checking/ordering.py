"""Given lines that must be put in order: are they all there, and what is wrong with their order?

No message here advises a change to a line, since the learner may only move it.
"""

import ast
import re
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from lessontutor.diagnosis import known
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.nodes import after, before, first
from lessontutor.exercises.kinds import Exercise
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source import names
from lessontutor.source.cells import COMMAND_LINE
from lessontutor.source.code import Code, names_in

_AGAIN = ' To get the given lines back, run `starter("{id}")`.'
EDITED = Cause(
    "order-line-edited",
    "Line {line} has been changed: it was given as `{given}`. Here you only move lines." + _AGAIN,
)
SHIFTED = Cause(
    "order-line-shifted",
    "Line {line} was given with {spaces} spaces before it, and now it has {now}. Each line keeps "
    "its own spaces when it moves." + _AGAIN,
)
LOST = Cause("order-line-lost", "The line `{given}` is missing. Every line is needed." + _AGAIN)
DOUBLED = Cause("order-line-added", "Line {line} is there once too often. Take it out.")
ADDED = Cause("order-line-added", "Line {line} is not one of the given lines. Take it out.")
NO_OPENER = Cause(
    "order-no-opener",
    "Line {line} is indented, but the line that it belongs under is not above it. It must come "
    "somewhere under a line that ends with `:`, and that starts one step further to the left.",
)
EMPTY_BLOCK = Cause(
    "order-empty-block",
    "Line {line} ends with `:`, so the next line must be one that is indented further. "
    "Which lines belong under it?",
)
STRAY = Cause(
    "order-stray-line",
    "Python cannot read the lines in this order: line {line} cannot stand there.",
)
TOO_EARLY = Cause(
    "order-used-too-early", "Line {line} uses `{name}` before line {maker_line} has made it."
)
UNREACHED = Cause(
    "order-never-runs",
    "Line {line} never runs: it comes after the `{word}` on line {end_line}, which ends the "
    "{what}.",
)
OVERWRITTEN = Cause(
    "order-overwritten",
    "Line {line} gives `{name}` a new value, so what line {first_line} did to it is lost.",
)
CRASHES = Cause(
    "order-crashes",
    "In this order, line {line} stops with `{error}`. What must happen before that line can work?",
)
ENDLESS = Cause(
    "order-never-ends", "In this order, the code never ends. Which lines must each round run?"
)
OTHER_RESULT = Cause(
    None,
    "Python can run the lines in this order, but they do something else. Follow them from the "
    "top, and ask of each line: when does it run, and is that when it should?",
)

_PARTNERS = {
    "else": "straight after the indented lines of an `if`",
    "elif": "straight after the indented lines of an `if`",
    "except": "straight after the indented lines of a `try`",
    "return": "inside a function, below its `def`",
    "break": "inside a loop",
    "continue": "inside a loop",
}
_BEFORE_COMMENT = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^#])*""")


class Line(NamedTuple):
    number: int
    spaces: int
    text: str


def lines_in(text: str) -> list[Line]:
    """List the lines that count: no comments, blank lines, or calls such as `hint("id")`."""
    lines = []
    for number, whole in enumerate(text.split("\n"), 1):
        line = _BEFORE_COMMENT.findall(whole.expandtabs(4))[0].rstrip()
        if line and not COMMAND_LINE.match(line):
            lines.append(Line(number, len(line) - len(line.lstrip()), line.lstrip()))
    return lines


def is_same_order(one: str, other: str) -> bool:
    return [line[1:] for line in lines_in(one)] == [line[1:] for line in lines_in(other)]


def fault_in_lines(exercise: Exercise, code: Code) -> Finding | None:
    """Find what is wrong without running the code."""
    if changed := _changed(exercise, code) or _shifted(exercise, code):
        return changed
    if not code.error:
        return None
    return _known(exercise, code) or _misplaced_block(code) or _stray(code, code.error)


def diagnose(attempt: Attempt) -> Finding:
    """Say why the given lines, in an order that Python can read, do not work."""
    code = attempt.code
    return (
        _known(attempt.task.exercise, code)
        or _broken_off(attempt)
        or known.answers_alike(attempt)
        or _unreached(code)
        or _overwritten(code)
        or known.complaint(attempt)
        or OTHER_RESULT.found()
    )


def _changed(exercise: Exercise, code: Code) -> Finding | None:
    """Find a line that was edited, lost or added."""
    given = [line.text for line in lines_in(exercise.starter)]
    lost, spare = list(given), []
    for line in lines_in(code.text):
        if line.text in lost:
            lost.remove(line.text)
        else:
            spare.append(line)
    for line in spare:
        if line.text not in given and (close := get_close_matches(line.text, lost, 1, 0.5)):
            return EDITED.at(code, line.number, given=close[0], id=exercise.id)
    if lost:
        return LOST.found(given=lost[0], id=exercise.id)
    if spare:
        return (DOUBLED if spare[0].text in given else ADDED).at(code, spare[0].number)
    return None


def _shifted(exercise: Exercise, code: Code) -> Finding | None:
    """Where all the lines are there, find one with other spaces before it."""
    unused, shifted = [line[1:] for line in lines_in(exercise.starter)], []
    for line in lines_in(code.text):
        if line[1:] in unused:
            unused.remove(line[1:])
        else:
            shifted.append(line)
    if not shifted:
        return None
    number, now, text = shifted[0]
    spaces = first(spaces for spaces, given in unused if given == text)
    return SHIFTED.at(code, number, spaces=spaces, now=now, id=exercise.id)


def _known(exercise: Exercise, code: Code) -> Finding | None:
    for mistake in exercise.mistakes:
        if is_same_order(mistake.code, code.text):
            return Finding(mistake.id, mistake.message)
    return None


def _misplaced_block(code: Code) -> Finding | None:
    if not isinstance(code.error, IndentationError):
        return None
    margin, lines = Line(0, 0, ""), lines_in(code.text)
    depths = sorted({0, *(line.spaces for line in lines)})
    for above, line in pairwise([margin, *lines, margin]):
        deeper = depths.index(line.spaces) - depths.index(above.spaces)
        allowed = 1 if above.text.endswith(":") else 0
        if allowed and deeper < 1:
            return EMPTY_BLOCK.at(code, above.number)
        if deeper > allowed and not above.text.endswith(tuple(",([{")):
            return NO_OPENER.at(code, line.number)
    return None


def _stray(code: Code, error: SyntaxError) -> Finding:
    lines = lines_in(code.text)
    number = min(error.lineno or lines[0].number, lines[-1].number)
    word, found = re.split(r"\W", code.line(number).strip())[0], STRAY.at(code, number)
    return found.adding(f"`{word}` belongs {_PARTNERS[word]}.") if word in _PARTNERS else found


def _broken_off(attempt: Attempt) -> Finding | None:
    code, outcome = attempt.code, attempt.failure.outcome
    if crash := outcome.crash:
        crashes = CRASHES.at(code, crash.line, error=crash.kind)
        return _used_too_early(code, crash) or _unreached(code) or crashes
    if attempt.too_slow or outcome.halt not in ("", "missing"):
        return _unreached(code) or ENDLESS.found()
    return None


def _used_too_early(code: Code, crash: Crash) -> Finding | None:
    name = re.search(r"'(\w+)'", crash.text)
    if not name or crash.kind not in ("NameError", "UnboundLocalError"):
        return None
    maker = first(line for line in _makers(code, name[1]) if line > crash.line)
    return TOO_EARLY.at(code, crash.line, name=name[1], maker_line=maker) if maker else None


def _makers(code: Code, name: str) -> list[int]:
    """List the lines that give a name a value without needing one, as `count += 1` does."""
    lines = []
    for node in code.every(ast.Assign, ast.For, ast.FunctionDef, ast.Import, ast.ImportFrom):
        made = names.sets(node.target if isinstance(node, ast.For) else node)
        if name in made and not (isinstance(node, ast.Assign) and name in names_in(node)):
            lines.append(node.lineno)
    return lines


def _unreached(code: Code) -> Finding | None:
    for end in code.every(ast.Return, ast.Break, ast.Continue):
        if line := first(after(code, end)):
            word, what = (
                type(end).__name__.lower(),
                "function" if type(end) is ast.Return else "round",
            )
            return UNREACHED.at(code, line, word=word, end_line=end, what=what)
    return None


def _overwritten(code: Code) -> Finding | None:
    """Find a line whose work is lost before anything has looked at it."""
    for line in code.every(ast.Assign):
        for name in sorted(names.sets(line) - set(names_in(line))):
            earlier = reversed(before(code, line))
            last = first(each for each in earlier if name in (*names_in(each), *names.sets(each)))
            if isinstance(last, ast.Assign | ast.AugAssign) and names.sets(last) == {name}:
                return OVERWRITTEN.at(code, line, name=name, first_line=last)
    return None

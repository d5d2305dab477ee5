"""Given lines that must be put in order: are they all there, and what is wrong with their order?

No message here advises a change to a line, since the learner may only move it.
"""

import ast
import re
from collections import Counter
from difflib import get_close_matches
from typing import NamedTuple

from lessontutor.diagnosis import known
from lessontutor.diagnosis.causes import Cause, Finding, Findings
from lessontutor.exercises.kinds import Exercise
from lessontutor.judging.attempt import Attempt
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
ADDED = Cause(
    "order-line-added",
    "Line {line} is [doubled?there once too often|not one of the given lines]. Take it out.",
)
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
    "Python cannot read the lines in this order: line {line} cannot stand there."
    "[partner? `{word}` belongs {partner}.]",
)
TOO_EARLY = Cause(
    "order-used-too-early", "Line {line} uses `{name}` before line {maker_line} has made it."
)
UNREACHED = Cause(
    "order-never-runs",
    "Line {line} never runs: it comes after the `{word}` on line {end_line}, which "
    "[is_return?ends the function|ends the round].",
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
    if changed := next(_changed(exercise, code), None):
        return changed
    if not code.error:
        return None
    return next(_known(exercise, code), None) or next(_unreadable(code, code.error))


def diagnose(attempt: Attempt) -> Finding:
    """Say why the given lines, in an order that Python can read, do not work."""
    code = attempt.code
    rules = (
        _known(attempt.task.exercise, code),
        _broken_off(attempt),
        known.answers_alike(attempt),
        _wasted(code),
        known.complaint(attempt),
    )
    return next((found for rule in rules for found in rule), OTHER_RESULT.found())


def _changed(exercise: Exercise, code: Code) -> Findings:
    given, theirs = lines_in(exercise.starter), lines_in(code.text)
    texts = Counter(line.text for line in given)
    lost = list(texts - Counter(line.text for line in theirs))
    spare = [
        line for at, line in enumerate(theirs) if _times(line, theirs[:at]) >= texts[line.text]
    ]
    for line in spare:
        if line.text not in texts and (close := get_close_matches(line.text, lost, 1, 0.5)):
            yield EDITED.at(code, line.number, given=close[0], id=exercise.id)
    for text in lost:
        yield LOST.found(given=text, id=exercise.id)
    for line in spare:
        yield ADDED.at(code, line.number, doubled=line.text in texts)
    wanted = Counter(line[1:] for line in given)
    missing = wanted - Counter(line[1:] for line in theirs)
    for number, now, text in theirs:
        wanted[now, text] -= 1
        for spaces in (spaces for spaces, other in missing if other == text):
            if wanted[now, text] < 0:
                yield SHIFTED.at(code, number, spaces=spaces, now=now, id=exercise.id)


def _times(line: Line, among: list[Line]) -> int:
    return sum(other.text == line.text for other in among)


def _known(exercise: Exercise, code: Code) -> Findings:
    for mistake in exercise.mistakes:
        if is_same_order(mistake.code, code.text):
            yield Finding(mistake.id, mistake.message)


def _unreadable(code: Code, error: SyntaxError) -> Findings:
    lines = lines_in(code.text)
    if isinstance(error, IndentationError):
        depths = sorted({line.spaces for line in lines})
        for above, line in zip([Line(0, 0, ""), *lines], [*lines, Line(0, 0, "")], strict=True):
            deeper = depths.index(line.spaces) - depths.index(above.spaces)
            opens = above.text.endswith(":")
            if opens and deeper < 1:
                yield EMPTY_BLOCK.at(code, above.number)
            if deeper > opens and not above.text.endswith(tuple(",([{")):
                yield NO_OPENER.at(code, line.number)
    number = min(error.lineno or lines[0].number, lines[-1].number)
    word = re.split(r"\W", code.line(number).strip())[0]
    yield STRAY.at(code, number, word=word, partner=_PARTNERS.get(word))


def _broken_off(attempt: Attempt) -> Findings:
    code, outcome = attempt.code, attempt.failure.outcome
    if crash := outcome.crash:
        is_unknown = crash.kind in ("NameError", "UnboundLocalError")
        for name in re.findall(r"'(\w+)'", crash.text)[:1] if is_unknown else ():
            makers = [line for line in _makers(code, name) if line > crash.line]
            for maker in makers[:1]:
                yield TOO_EARLY.at(code, crash.line, name=name, maker_line=maker)
        yield from _unreached(code)
        yield CRASHES.at(code, crash.line, error=crash.kind)
    if attempt.too_slow or outcome.halt not in ("", "missing"):
        yield from _unreached(code)
        yield ENDLESS.found()


def _makers(code: Code, name: str) -> list[int]:
    """List the lines that give a name a value without needing one, as `count += 1` does."""
    lines = []
    for node in code.every(ast.Assign, ast.For, ast.FunctionDef, ast.Import, ast.ImportFrom):
        made = names.sets(node.target if isinstance(node, ast.For) else node)
        if name in made and not (isinstance(node, ast.Assign) and name in names_in(node)):
            lines.append(node.lineno)
    return lines


def _unreached(code: Code) -> Findings:
    for end in code.every(ast.Return, ast.Break, ast.Continue):
        block, word = code.block(end), type(end).__name__.lower()
        for after in block[block.index(end) + 1 :]:
            yield UNREACHED.at(code, after, word=word, end_line=end, is_return=word == "return")


def _wasted(code: Code) -> Findings:
    """Find a line whose work can never count."""
    yield from _unreached(code)
    for node in code.every(ast.Assign):
        block = code.block(node)
        for name in sorted(names.sets(node) - set(names_in(node))):
            earlier = block[: block.index(node)]
            for last in [s for s in earlier if name in (*names_in(s), *names.sets(s))][-1:]:
                if isinstance(last, ast.Assign | ast.AugAssign) and names.sets(last) == {name}:
                    yield OVERWRITTEN.at(code, node, name=name, first_line=last)

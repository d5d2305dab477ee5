"""What code does besides giving its answer, and the first place where that is not as it should be.

An effect counts in every case as soon as the solution has it in any: to print nothing can be the
right thing to do for one input.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from lessontutor.running.protocol import Case, Outcome
from lessontutor.values import cut, same, show, visible

Rows = tuple[tuple[str, str], ...]

_NTH = ("first", "second", "third")


class Difference(NamedTuple):
    words: str
    """What follows the name of a run: 'prints `3`, but it should print `4`'."""
    rows: Rows


class Effects:
    """The effects that one exercise is about."""

    def __init__(self, wanted: Sequence[Outcome], printing: bool, arguments: bool) -> None:
        self.raises = any(run.raised for run in wanted)
        self.prints = printing and any(lines_of(run.output) for run in wanted)
        self.files = sorted({name for run in wanted for name, _ in run.written})
        self.changes_arguments = arguments and any(run.arguments for run in wanted)

    def __bool__(self) -> bool:
        return bool(self.raises or self.prints or self.files or self.changes_arguments)

    def of(self, outcome: Outcome) -> tuple[Any, ...]:
        """Reduce a run to these effects, to tell whether two runs do the same."""
        if not self:
            return ()
        printed = lines_of(outcome.output) if self.prints else None
        files = [_file_lines(outcome, name) for name in self.files]
        return outcome.raised, printed, files, outcome.arguments if self.changes_arguments else None

    def difference(self, case: Case, theirs: Outcome, ours: Outcome) -> Difference | None:
        if ours.raised and not theirs.raised:
            words = f"ends without an error, but it should raise `{ours.raised}`"
            return Difference(words, (("Expected", ours.raised), ("Result", "no error")))
        if self.prints and (found := in_output(lines_of(theirs.output), lines_of(ours.output))):
            return found
        for name in self.files:
            if found := _in_file(name, theirs, ours):
                return found
        return _in_arguments(case, theirs, ours) if self.changes_arguments else None


def lines_of(text: str) -> list[str]:
    """Cut printed text into lines. Nobody can see a space at the end, or a blank line around it."""
    text = "\n".join(line.rstrip(" \r") for line in text.split("\n")).strip("\n")
    return text.split("\n") if text else []


def in_output(theirs: list[str], ours: list[str], whole: str = "its output") -> Difference | None:
    if not (found := _first_other(theirs, ours)):
        return None
    number, printed, expected = found
    rows = (("Expected", expected), ("Printed", printed))
    if len(theirs) < 2 and len(ours) < 2:
        return Difference(f"prints {_said(printed)}, but it should print {_said(expected)}", rows)
    words = f"prints {_said(printed)} as line {number} of {whole}, but it should print "
    return Difference(words + _said(expected), (("Output", f"line {number}"), *rows))


def _in_file(name: str, theirs: Outcome, ours: Outcome) -> Difference | None:
    written, wanted = _file_lines(theirs, name), _file_lines(ours, name)
    if written == wanted:
        return None
    if isinstance(written, str) or isinstance(wanted, str):
        did = written if isinstance(written, str) else "written"
        should = wanted if isinstance(wanted, str) else "written with new text"
        strays = [other for other in dict(theirs.written) if other not in dict(ours.written)]
        instead = f" (it writes `{visible(cut(strays[0]))}`)" if strays and did == _ALONE else ""
        words = f"leaves the file `{name}` {did}{instead}, but it should be {should}"
        return Difference(words, (("File", name), ("Expected", should), ("Result", did + instead)))
    found = _first_other(written, wanted)
    assert found
    number, line, expected = found
    words = f"leaves {_said(line)} as line {number} of `{name}`, but it should be {_said(expected)}"
    rows = ("File", f"{name}, line {number}"), ("Expected", expected), ("Written", line)
    return Difference(words, rows)


_ALONE = "unchanged"


def _file_lines(outcome: Outcome, name: str) -> list[str] | str:
    """Give the lines of a file that was written, or else a word for what became of it."""
    written = dict(outcome.written)
    if name not in written:
        return _ALONE
    text = written[name]
    if text is None:
        return "removed"
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _in_arguments(case: Case, theirs: Outcome, ours: Outcome) -> Difference | None:
    pairs = zip(theirs.arguments or case, ours.arguments or case, strict=False)
    for at, (left, wanted) in enumerate(pairs):
        if not same(left, wanted):
            which = f"{_NTH[at]} " if at < len(_NTH) and len(case) > 1 else ""
            words = f"leaves its {which}argument as `{show(left)}`, but it should be "
            rows = ("Expected", show(wanted)), (f"{which}argument".capitalize(), show(left))
            return Difference(f"{words}`{show(wanted)}`", rows)
    return None


def _first_other(theirs: list[str], ours: list[str]) -> tuple[int, str, str] | None:
    """Give the number of the first line that differs, and that line of each."""
    for number, (one, other) in enumerate(zip_longest(theirs, ours), 1):
        if one != other:
            return number, _shown(one, other), _shown(other, one)
    return None


def _shown(line: str | None, other: str | None) -> str:
    """Shorten a line, but never to what the other one has too."""
    if not line:
        return "(an empty line)" if line == "" and other is None else ""
    alike = next(
        (at for at, pair in enumerate(zip_longest(line, other or "")) if pair[0] != pair[1]), 0
    )
    return visible(cut(line if alike < 100 else "…" + line[alike - 40 :]))


def _said(line: str) -> str:
    return f"`{line}`" if line else "nothing"

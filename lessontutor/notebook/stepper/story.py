"""Choose the stops of a recorded run, and say in plain words what happens at each."""

import ast
from dataclasses import dataclass, replace

from lessontutor.running.protocol import (
    Box,
    Crash,
    Outcome,
    Picture,
    Shared,
    Step,
    Written,
)
from lessontutor.source.code import Code, called, lines_of
from lessontutor.values import visible
from lessontutor.words import in_a_row


@dataclass(frozen=True)
class Moment:
    """One stop of the stepper."""

    sentence: str
    picture: Picture
    shown: int
    lines: range = range(0)
    mark: str = ""
    """What the marked lines are: 'next', 'returns' or 'error'."""
    returned: str = ""
    gone: str = ""
    """The call that has just ended."""


def moments(code: Code, outcome: Outcome, value: str = "") -> list[Moment]:
    """Tell a run. `value` is that of a cell's last line."""
    story = _Story(code)
    for step in outcome.steps:
        story.add(step)
    stops, end = story.stops, len(outcome.dialogue)
    last = stops[-1]
    if outcome.halt:
        sentence = f"The run goes on, but only its first {len(stops)} steps are shown."
        if outcome.halt != "steps":
            sentence = "The run was stopped here."
        return [*stops, Moment(sentence, last.picture, last.shown)]
    if outcome.crash and last.mark != "error":
        sentence = f"The error was not caught, so the run stops: {_error(outcome.crash)}"
        return [*stops, Moment(sentence, last.picture, end)]
    if outcome.crash:
        stops[-1] = replace(last, sentence=f"{last.sentence} The run stops here.")
    elif value:
        result = "its result below" if value.startswith("<") else f"`{value}`"
        stops[-1] = replace(last, sentence=f"{last.sentence} The cell shows {result}.")
    elif last.mark == "next":
        stops.append(Moment("The program leaves here. The end.", last.picture, end))
    return stops


def telling(stops: list[Moment]) -> int:
    """Pick the moment for a still: the first return from the deepest call, or else the last."""
    depths = {
        index: len(stop.picture.boxes) + stop.picture.left_out
        for index, stop in enumerate(stops)
        if stop.returned and stops[-1].mark != "error"
    }
    return max(depths, key=depths.__getitem__, default=len(stops) - 1)


class _Story:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.stops: list[Moment] = []
        self.running: dict[int, Step] = {}
        """For the number of each box, the step before the statement that it is busy with."""
        self.is_failing = False
        # An inner statement comes later, and so takes its lines from the one around it.
        self.statements = {
            line: node
            for node in code.every(ast.stmt)
            for line in lines_of(node)
            if line != getattr(code.parents[node], "lineno", 0)
        }

    def add(self, step: Step) -> None:
        box, lines = step.picture.boxes[-1], self._lines(step.line)
        before = self.running.get(box.number)
        previous = self.stops[-1] if self.stops else None
        gone = previous.picture.boxes[-1].label if previous and previous.returned else ""
        stop = Moment("", step.picture, step.shown, lines, gone=gone)
        if step.picture.fails or (step.crash and self.is_failing):
            return
        if step.crash:
            sentence = f"An error happens on {self._name(box)}: {_error(step.crash)}"
            stop = replace(stop, sentence=sentence, mark="error")
        elif step.event == "line":
            # Each Python has its own way of going to and fro in a statement of several lines,
            # and of leaving a comprehension that has failed.
            if before and before.line in lines and (len(lines) > 1 or self.is_failing):
                return
            name = self._name(box)
            sentence = f"{self._news(before, step)} Next is {name}."
            stop = replace(stop, sentence=sentence.lstrip(), mark="next")
            self.running[box.number] = step
        elif box.label:
            sentence = f"{self._decision(before, step)} {self._return(step)}"
            stop = replace(stop, sentence=sentence.lstrip(), mark="returns", returned=step.detail)
        else:
            stop = replace(stop, sentence=f"{self._news(before, step)} The end.".lstrip())
            stop = replace(stop, lines=range(0))
        self.is_failing = bool(step.crash)
        self.stops.append(stop)

    def _lines(self, line: int) -> range:
        """Give the lines of a statement, without the block under it."""
        node = self.statements.get(line)
        if node is None:
            return range(line, line + 1)
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        heads: list[ast.expr | ast.stmt] = [*parts] if hasattr(node, "body") else [node]
        last = max([node.lineno, *(head.end_lineno or 0 for head in heads)])
        lines = range(lines_of(node)[0], last + 1)
        return lines if line in lines else range(line, line + 1)

    def _name(self, box: Box, with_arguments: bool = False) -> str:
        """Name the line of a box, so that it cannot be taken for one in another cell."""
        line = f"line {self.code.number_in_cell(self._lines(box.line)[0])}"
        if box.label:
            return f"{line} in `{box.label if with_arguments else box.label.partition('(')[0]}`"
        return f"{line} of this cell" if self.code.other_cells else line

    def _news(self, before: Step | None, step: Step) -> str:
        """Say what the last statement of this box has done."""
        box = step.picture.boxes[-1]
        earlier = self.stops[-1].picture if self.stops else step.picture
        if not before:
            start = f"The call `{box.label}` starts, in a box of its own."
            start = start if box.label else "Nothing has run yet."
            return " ".join([start, *_sharing(earlier, step.picture)[:1]])
        if self.is_failing:
            is_caught = self.code.line(step.line).lstrip().startswith("except")
            return "Python looks for an `except` that fits the error." if is_caught else ""
        node = self.statements.get(before.line)
        if isinstance(node, ast.FunctionDef):
            return f"Python now knows the function `{node.name}`. Its lines have not run yet."
        if isinstance(node, ast.Break):
            return "`break` has ended the loop."
        if isinstance(node, ast.Continue):
            return "`continue` has skipped the rest of this round."
        changes = [*_sharing(earlier, step.picture), *_changes(earlier, step.picture)]
        news = [self._decision(before, step), *changes[:2]]
        if step.shown > self.stops[-1].shown:
            news.append("Something was printed.")
        return " ".join(filter(None, news))

    def _decision(self, before: Step | None, step: Step) -> str:
        """Say which way an `if` or a loop has gone."""
        node = self.statements.get(before.line) if before else None
        if not isinstance(node, ast.If | ast.While | ast.For) or node.body[0].lineno == node.lineno:
            return ""
        inside = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
        enters = step.event == "line" and step.line in inside
        if isinstance(node, ast.For):
            return "The loop takes an item." if enters else "The loop has no items left."
        if isinstance(node, ast.While) and not enters:
            return "The condition is false, so the loop ends."
        return f"The condition is {'true' if enters else 'false'}."

    def _return(self, step: Step) -> str:
        *_, caller, box = step.picture.boxes
        node = self.statements.get(step.line)
        to = self._name(caller, with_arguments=True) if caller.line else "the check"
        if helper := self._handed_to(caller, step.function):
            to = f"`{helper}`, on {to}"
        if isinstance(getattr(node, "value", None), ast.Yield | ast.YieldFrom):
            return f"`{box.label}` hands `{step.detail}` to {to}."
        has_return = any(step.line in lines_of(node) for node in self.code.every(ast.Return))
        if has_return or step.detail != "None" or step.function == "<lambda>":
            return f"`{box.label}` returns `{step.detail}` to {to}."
        return f"`{box.label}` ends without `return`, so it returns `{step.detail}` to {to}."

    def _handed_to(self, caller: Box, function: str) -> str:
        """Name the function, such as `sorted`, that was given this one as its key."""
        lines = self._lines(caller.line)
        calls = [call for call in self.code.every(ast.Call) if call.lineno in lines]
        if function in map(called, calls):
            return ""
        for call in calls:
            for given in (*call.args, *(keyword.value for keyword in call.keywords)):
                name = "<lambda>" if isinstance(given, ast.Lambda) else getattr(given, "id", "")
                if name == function:
                    return called(call)
        return ""


def letter(number: int) -> str:
    """Name a shared value."""
    return chr(ord("A") + number) if number < 26 else str(number + 1)


def in_full(picture: Picture, value: Written, depth: int = 3) -> str:
    """Write a value as Python would print it, with the shared parts filled in."""
    return "".join(
        piece.replace("\n", "")
        if isinstance(piece, str)
        else in_full(picture, picture.shared[piece].value, depth - 1)
        if depth
        else "…"
        for piece in value
    )


def places(shared: Shared) -> str:
    """List where a shared value is: '`a`, `b` and `path` in 3 boxes'."""
    names = [
        f"`{name}` in {n} boxes" if n > 1 else f"`{name}`" for name, n in shared.places.items()
    ]
    if len(names) > 4:
        names = [*names[:3], f"{len(names) - 3} more"]
    return in_a_row(names)


def _sharing(before: Picture, now: Picture) -> list[str]:
    """Say which shared values have got another name, or have changed."""
    news = []
    for number, shared in now.shared.items():
        old = before.shared.get(number)
        if not old or sum(shared.places.values()) > sum(old.places.values()):
            verb = "are" if len(shared.places) > 1 else "is"
            news.append(f"{places(shared)} {verb} one and the same {shared.kind}.")
        elif in_full(before, old.value) != in_full(now, shared.value):
            news.append(f"{shared.kind.title()} {letter(number)} has changed, under all its names.")
    return news


def _changes(before: Picture, now: Picture) -> list[str]:
    """Say which other variables of the active box are different."""
    news = []
    box = now.boxes[-1]
    earlier = variables_of(before, box.number)
    for name, value in box.variables.items():
        text = in_full(now, value)
        is_plain = all(isinstance(piece, str) for piece in value)
        if is_plain and text != in_full(before, earlier.get(name, ())):
            long = "has changed" if name in earlier else "has got its value"
            news.append(f"`{name}` is now `{text}`." if len(text) <= 40 else f"`{name}` {long}.")
    return news


def variables_of(picture: Picture, number: int) -> dict[str, Written]:
    return next((box.variables for box in picture.boxes if box.number == number), {})


def _error(crash: Crash) -> str:
    return f"`{crash.kind}: {visible(crash.text)}`." if crash.text else f"`{crash.kind}`."

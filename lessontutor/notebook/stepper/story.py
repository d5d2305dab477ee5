"""Choose the stops of a recorded run, and say in plain words what happens at each."""

import ast
import re
from dataclasses import dataclass, replace

from lessontutor.notebook.stepper import calls, changes
from lessontutor.running.protocol import Box, Crash, Outcome, Picture, Step
from lessontutor.source.code import Code, lines_of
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
    """What the marked lines are: 'next', 'returns', 'yields', 'ends' or 'error'."""
    returned: str = ""
    """What the waiting line gets."""
    gone: Box | None = None
    """The call that has just been left."""
    is_paused: bool = False
    """That call is a generator, which may go on."""
    goes_on: bool = False
    """The active call is a generator that was paused until now."""

    @property
    def leaves_call(self) -> bool:
        return self.mark in ("returns", "yields", "ends")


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
        # Now that the error is known to be the end, Python has worked out its text.
        sentence = last.sentence.replace(f"`{outcome.crash.kind}`.", _error(outcome.crash))
        stops[-1] = replace(last, sentence=f"{sentence} The run stops here.")
    elif value:
        result = "its result below" if "<" in _outside_quotes(value) else f"`{value}`"
        stops[-1] = replace(last, sentence=f"{last.sentence} The cell shows {result}.")
    elif last.mark == "next":
        stops.append(Moment("The program leaves here. The end.", last.picture, end))
    return stops


def telling(stops: list[Moment]) -> int:
    """Pick the moment for a still: the first return from the deepest call, or else the last."""
    depths = {
        index: len(stop.picture.boxes) + stop.picture.left_out
        for index, stop in enumerate(stops)
        if stop.leaves_call and stops[-1].mark != "error"
    }
    return max(depths, key=depths.__getitem__, default=len(stops) - 1)


class _Story:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.stops: list[Moment] = []
        self.running: dict[int, Step] = {}
        """For the number of each box, the step before the statement that it is busy with."""
        self.crash: Crash | None = None
        """The error that is on its way out."""
        self.paused: set[int] = set()
        self.made: dict[int, str] = {}
        """For the number of each box of an `__init__`, the new object that it sets up."""
        # An inner statement comes later, and so takes its lines from the one around it.
        self.statements = {
            line: node
            for node in code.every(ast.stmt)
            for line in lines_of(node)
            if line != getattr(code.parents[node], "lineno", 0)
        }
        self.returns = {line for node in code.every(ast.Return) for line in lines_of(node)}

    def add(self, step: Step) -> None:
        box, lines = step.picture.boxes[-1], self._lines(step.line)
        before = self.running.get(box.number)
        if step.picture.ending == "fails" or (step.crash and self.crash):
            return
        # Each Python has its own way of going to and fro in a statement of several lines,
        # and of leaving a comprehension that has failed.
        is_same_statement = step.event == "line" and before and before.line in lines
        if is_same_statement and (len(lines) > 1 or self.crash):
            return
        stop = Moment("", step.picture, step.shown, lines, goes_on=box.number in self.paused)
        if self.stops and self.stops[-1].leaves_call:
            left = self.stops[-1]
            if left.picture.boxes[-1].number != box.number:
                stop = replace(stop, gone=left.picture.boxes[-1], is_paused=left.mark == "yields")
        if step.crash:
            sentence = f"An error happens on {self._name(box)}: {_error(step.crash)}"
            stop = replace(stop, sentence=sentence, mark="error")
        elif step.event == "line":
            sentence = f"{self._news(before, step)} Next is {self._name(box)}."
            stop = replace(stop, sentence=sentence, mark="next")
            self.running[box.number] = step
        elif box.label:
            stop = self._leaving(stop, step)
            news = [
                self._decision(before, step),
                *changes.of_attributes(self._earlier, step.picture),
            ]
            stop = replace(stop, sentence=" ".join([*filter(None, news[:2]), stop.sentence]))
        else:
            stop = replace(stop, sentence=f"{self._news(before, step)} The end.", lines=range(0))
        self.crash = step.crash
        self.paused.discard(box.number)
        if stop.mark == "yields":
            self.paused.add(box.number)
        self.stops.append(replace(stop, sentence=stop.sentence.lstrip()))

    @property
    def _earlier(self) -> Picture:
        return self.stops[-1].picture if self.stops else Picture()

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
        if not before:
            return self._start(step) if box.label else "Nothing has run yet."
        if box.number in self.paused:
            return calls.going_on(box)
        if self.crash and self.code.line(step.line).lstrip().startswith("except"):
            return "Python looks for an `except` that fits the error."
        if self.crash:
            return self._decision(before, step) if self.crash.kind == "StopIteration" else ""
        node = self.statements.get(before.line)
        if isinstance(node, ast.FunctionDef):
            return f"Python now knows the function `{node.name}`. Its lines have not run yet."
        if isinstance(node, ast.ClassDef):
            return _new_class(node)
        if isinstance(node, ast.Break):
            return "`break` has ended the loop."
        if isinstance(node, ast.Continue):
            return "`continue` has skipped the rest of this round."
        news = [self._decision(before, step), *changes.between(self._earlier, step.picture)[:2]]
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

    def _start(self, step: Step) -> str:
        """Say that a call starts, and why if no line asks for it by name."""
        *_, caller, box = step.picture.boxes
        if made := calls.new_object(step, self._earlier):
            self.made[box.number] = made
        return calls.start(step, self._earlier, self._calls_on(caller.line))

    def _leaving(self, stop: Moment, step: Step) -> Moment:
        """Say how a call is left, and what the line that waits for it gets."""
        *_, caller, box = step.picture.boxes
        to = self._name(caller, with_arguments=True) if caller.line else "the check"
        if helper := calls.handed_to(self._calls_on(caller.line), step.function):
            to = f"`{helper}`, on {to}"
        call, value = f"`{box.label}`", step.detail
        if step.picture.ending == "pauses":
            if step.picture.is_for_expression:
                to = "a generator expression"
            sentence = f"{call} hands `{value}` to {to}, and pauses."
            return replace(stop, sentence=sentence, mark="yields", returned=value)
        if box.is_generator:
            return replace(stop, sentence=f"{call} ends: it has no more items.", mark="ends")
        if step.function == "__init__" and value == "None":
            if made := self.made.get(box.number):
                sentence = f"{call} ends, and {made} goes to {to}."
                return replace(stop, sentence=sentence, mark="ends", returned=f"<{made}>")
            return replace(
                stop, sentence=f"{call} ends, and Python goes back to {to}.", mark="ends"
            )
        sentence = f"{call} returns `{value}` to {to}."
        if value == "None" and step.line not in self.returns and step.function != "<lambda>":
            sentence = f"{call} ends without `return`, so it returns `None` to {to}."
        return replace(stop, sentence=sentence, mark="returns", returned=value)

    def _calls_on(self, line: int) -> list[ast.Call]:
        if line not in self.statements:
            return []
        lines, parts = self._lines(line), ast.walk(self.statements[line])
        return [part for part in parts if isinstance(part, ast.Call) and part.lineno in lines]


def _new_class(node: ast.ClassDef) -> str:
    sentence = f"Python now knows the class `{node.name}`"
    if node.bases:
        parents = [f"`{ast.unparse(base)}`" for base in node.bases]
        sentence += f", which inherits from {in_a_row(parents)}"
    if any(isinstance(part, ast.FunctionDef) for part in node.body):
        return f"{sentence}. Its methods have not run yet."
    return f"{sentence}."


def _outside_quotes(value: str) -> str:
    return re.sub(r"""(['"]).*?\1""", "", value)


def _error(crash: Crash) -> str:
    return f"`{crash.kind}: {visible(crash.text)}`." if crash.text else f"`{crash.kind}`."

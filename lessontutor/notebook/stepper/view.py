"""Make one output of a recorded run.

Its HTML is a still of one moment, with inline styles only. Its script, where that may run, puts
every step in its place in turn. So it survives saving, and needs no kernel.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lessontutor.notebook import display
from lessontutor.notebook.display import AMBER, GREEN, GREY, safe
from lessontutor.notebook.stepper import boxes, story
from lessontutor.notebook.stepper.boxes import MONO, tag
from lessontutor.notebook.stepper.story import Moment
from lessontutor.running.protocol import Outcome, Picture
from lessontutor.source.code import Code, lines_of
from lessontutor.values import cut, visible

MOST_STEPS = 250
MOST_LINES = 24
MOST_PRINTED_LINES = 10
WIDEST_LINE = 200

_PANEL = f"background-color:rgba({GREY},0.12);border-radius:6px;padding:4px 0;margin-bottom:5px"
_MARKS = {
    "next": ("▶", AMBER),
    "returns": ("⬆", GREEN),
    "yields": ("⬆", GREEN),
    "ends": ("⬆", GREEN),
    "error": ("!", AMBER),
}


def show(code: Code, outcome: Outcome, title: str = "", value: str = "") -> None:
    """Show the steps of a run. `value` is that of a cell's last line."""
    stops = _in_order(code, story.moments(code, outcome, value))
    befores = [Picture(), *(stop.picture for stop in stops)]
    owner = "The program" if title and stops[0].picture.boxes[0].line else "The notebook"
    listing = _Listing(code)
    steps = [
        list(_step(listing, stop, before, outcome.dialogue, owner))
        for stop, before in zip(stops, befores, strict=False)
    ]
    still = story.telling(stops)
    rest = ""
    if outcome.dialogue[stops[still].shown :]:
        rest = "".join(_printed("Printed by the end", outcome.dialogue))
    html = (
        '<div data-part="stepper" style="max-width:78em;line-height:1.45">'
        + (display.paragraph(title, "Step by step.") if title else "")
        + f'<div data-part="controls"><b>Step {still + 1} of {len(stops)}.</b> '
        "Run the cell to go through all the steps.</div>"
        f'<div data-part="step">{"".join(steps[still])}{rest}</div></div>'
    )
    text = "\n".join(filter(None, [title, *_as_text(stops, outcome.dialogue)]))
    display.show(text, f"{html}<script>{_script(steps)}</script>")


def has_room_for(printed: str) -> bool:
    """Say whether the last step shows all of this text."""
    lines = printed.splitlines()
    return len(lines) <= MOST_PRINTED_LINES and all(len(line) <= WIDEST_LINE for line in lines)


def _script(steps: list[list[str]]) -> str:
    """Store each piece of HTML once, and each step as the numbers of its pieces."""
    pieces: dict[str, int] = {}
    numbers = [[pieces.setdefault(piece, len(pieces)) for piece in step] for step in steps]
    data = json.dumps([list(pieces), numbers], ensure_ascii=False, separators=(",", ":"))
    program = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    # A learner's text is escaped already, so no piece can end the script.
    return f"({program.strip().removesuffix(';')})(document.currentScript, ...{data})"


def _in_order(code: Code, stops: list[Moment]) -> list[Moment]:
    """List variables as they came into being, and those of one step as the code has them."""
    words = dict.fromkeys(re.findall(r"\w+", code.text))
    place = {word: index for index, word in enumerate(words)}
    seen: dict[int, dict[str, None]] = {}
    ordered = []
    for stop in stops:
        new = []
        for box in stop.picture.boxes:
            names = list(box.variables)
            if box.number in seen or not box.label:  # Parameters are in order already.
                names.sort(key=lambda name: place.get(name, 0))
            order = seen[box.number] = seen.get(box.number, {}) | dict.fromkeys(names)
            variables = {name: box.variables[name] for name in order if name in box.variables}
            new.append(box._replace(variables=variables))
        ordered.append(replace(stop, picture=stop.picture._replace(boxes=tuple(new))))
    return ordered


def _as_text(stops: list[Moment], dialogue: str) -> Iterator[str]:
    shown = 0
    for number, stop in enumerate(stops, 1):
        state = cut(boxes.as_text(stop.picture), 300)
        printed = dialogue[shown : stop.shown].removesuffix("\n")
        line = f"{number}. {stop.sentence}"
        if state:
            line += f"  [{state}]"
        if stop.shown > shown:
            line += f"  Printed: {cut(printed)!r}"
        yield line
        shown = stop.shown


class _Listing:
    """The lines that are shown: those of functions from other cells, and then this cell's."""

    def __init__(self, code: Code) -> None:
        self.code = code
        others = [n for node in code.tree.body for n in lines_of(node) if code.is_elsewhere(n)]
        own = [n for n, text in enumerate(code.own_text.split("\n"), 1) if text.strip()]
        self.numbers = [*others, *range(own[0], own[-1] + 1)] if own else others
        self.longest = max(len(code.line(number)) for number in self.numbers)
        self._places = {number: place for place, number in enumerate(self.numbers)}

    def around(self, line: int) -> list[int]:
        """Give all the lines or, if they are many, those near this one."""
        page = self._places.get(line, 0) // 8 * 8 - 8
        first = max(0, min(page, len(self.numbers) - MOST_LINES))
        return self.numbers[first : first + MOST_LINES]


def _step(
    listing: _Listing, stop: Moment, before: Picture, dialogue: str, owner: str
) -> Iterator[str]:
    yield '<div data-part="sentence" style="margin:6px 0;min-height:3em;font-size:105%">'
    yield from re.split(r"(<code [^>]*>)", display.prose(stop.sentence))
    yield (
        '</div><div style="display:flex;flex-wrap:wrap;align-items:flex-start">'
        f'<div style="flex:3 1 20em;min-width:0;max-width:{10 + 0.6 * listing.longest:.0f}em;'
        'margin-right:12px">'
        f'<div data-part="listing" style="{_PANEL}">'
    )
    yield from _lines(listing, stop)
    yield "</div>"
    if dialogue:
        yield from _printed("Printed so far", dialogue[: stop.shown])
    yield '</div><div data-part="boxes" style="flex:2 1 23em;min-width:0">'
    yield from boxes.draw(stop, before, owner)
    yield "</div></div>"


def _lines(listing: _Listing, stop: Moment) -> Iterator[str]:
    """Draw the code or, if it is long, the part where the run is."""
    code, numbers = listing.code, listing.numbers
    waiting = {box.line for box in stop.picture.boxes[:-1]}
    is_handed_on = stop.mark == "yields" and stop.picture.is_for_expression
    receiver = stop.picture.boxes[-2].line if stop.returned and not is_handed_on else 0
    cell = None
    for number in listing.around(stop.picture.boxes[-1].line):
        if code.other_cells and cell != (cell := number - code.number_in_cell(number)):
            heading = "From another cell" if cell else "This cell"
            yield f'<div style="padding:0 8px">{tag(heading)}</div>'
        sign, style, note = "", "", ""
        if number in stop.lines:
            marker, colour = _MARKS[stop.mark]
            style = f"background-color:rgba({colour},0.3)"
            if marker and number == stop.lines[0]:
                sign, note = marker, stop.mark
        elif number in waiting:
            style, note = f"background-color:rgba({GREY},0.2)", "waiting"
        if number == receiver:
            note = f"⬅ gets {cut(stop.returned, 16)}"
        yield f'<div style="display:flex;align-items:baseline;padding:0 6px;{style}">'
        yield f'<span style="flex:0 0 1.1em">{sign}</span>'
        yield f'<span style="{MONO};flex:0 0 2.1em;opacity:0.7">'
        yield f"{code.number_in_cell(number):>2}</span>"
        yield f'<span style="{MONO};flex:1 1 auto">'
        yield safe(visible(cut(code.line(number).expandtabs(4), WIDEST_LINE)))
        yield f"</span>{tag(note) if note else ''}</div>"
    if len(numbers) > MOST_LINES:
        yield f'<div style="padding:0 8px">{tag(f"{MOST_LINES} of {len(numbers)} lines")}</div>'


def _printed(heading: str, text: str) -> Iterator[str]:
    lines = text.removesuffix("\n").rsplit("\n", MOST_PRINTED_LINES)
    if len(lines) > MOST_PRINTED_LINES:
        lines[0] = "⋮"
    yield (
        f'<div style="{_PANEL};padding:4px 8px">{tag(heading)}'
        f'<div data-part="screen" style="{MONO};min-height:1.45em">'
    )
    yield from (safe(visible(cut(line.expandtabs(), WIDEST_LINE))) + "\n" for line in lines)
    yield "</div></div>"

"""Step through a recorded run, line by line.

All of it is in the output, so it survives saving. Where scripts may not run, it is a list of steps.
"""

from dataclasses import dataclass
from html import escape
from pathlib import Path

from chesslessons.checking.faults import WrongCall
from chesslessons.checking.running.protocol import Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import Code
from chesslessons.checking.values import cut, visible
from chesslessons.checking.verdict import Replay
from chesslessons.notebook import display

MOST_STEPS = 250
MOST_SCREEN = 3000


@dataclass(frozen=True)
class Moment:
    """One stop of the stepper."""

    line: int
    sentence: str
    variables: dict[str, str]
    shown: int


def show_steps(replay: Replay) -> None:
    """Make a run again, and show each of its steps."""
    title, code, job = replay
    with Worker() as worker:
        outcome = worker.run(job._replace(steps=MOST_STEPS, record=True))[0]
    stops = moments(code, outcome)
    if not stops:
        raise WrongCall("None of your lines ran, so there are no steps. The check can say why.")
    text = "\n".join([title, *map(_as_text, stops)])
    display.show(text, _as_html(title, code, stops, outcome.dialogue))


def moments(code: Code, outcome: Outcome) -> list[Moment]:
    """Put each step of a run in words."""
    stops: list[Moment] = []
    for step in outcome.steps:
        inside = "" if step.function == "<module>" else f" in `{step.function}`"
        if step.crash:
            error = f"{step.crash.kind}: {visible(step.crash.text)}"
            sentence = f"An error happens on line {code.name_line(step.line)}: `{error}`"
        elif step.event == "line":
            sentence = f"Next to run: line {code.number_in_cell(step.line)}{inside}."
        elif stops and stops[-1].sentence.startswith("An error"):
            continue
        else:
            sentence = f"`{step.function}` returns `{step.detail}`." if inside else "The end."
        stops.append(Moment(step.line, sentence, step.variables, step.shown))
    if outcome.halt and stops:
        last = stops[-1]
        sentence = f"The run goes on, but only its first {len(stops)} steps are shown."
        stops.append(Moment(last.line, sentence, last.variables, last.shown))
    return stops


def _as_text(moment: Moment) -> str:
    variables = ", ".join(f"{name} = {value}" for name, value in moment.variables.items())
    return f"{moment.sentence}  {cut(variables, 160)}".rstrip()


def _as_html(title: str, code: Code, stops: list[Moment], dialogue: str) -> str:
    screen = "".join(c if c.isprintable() or c == "\n" else " " for c in dialogue[:MOST_SCREEN])
    column = '<div style="flex:{} 1 auto;min-width:0;width:{}em">{}</div>'.format
    before = [{}, *(stop.variables for stop in stops)]
    steps = "".join(map(_step_html, stops, before))
    pre = "margin:4px 0;padding:6px;overflow:auto;background-color:rgba(128,128,128,0.16)"
    html = (
        display.paragraph(title, "Step by step.")
        + '<div data-part="controls" data-lm-suppress-shortcuts="true" '
        'style="display:flex;flex-wrap:wrap;gap:8px;align-items:center"></div>'
        '<div style="display:flex;flex-wrap:wrap;gap:0 16px;margin-top:6px">'
        + column(
            2,
            27,
            '<pre data-part="listing" '
            f'style="{pre};white-space:pre;position:relative;max-height:24em">'
            f"{display.listing(code)}</pre>",
        )
        + column(
            1,
            14,
            '<div data-part="now" aria-live="polite"></div>'
            f'<div data-part="steps" style="max-height:20em;overflow:auto">{steps}</div>'
            f"<div{'' if screen else ' style=display:none'}>On the screen:"
            f'<pre data-part="screen" style="{pre};max-height:9em">\n{escape(screen)}</pre></div>',
        )
        + "</div>"
    )
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return f"{display.box(html, display.BLUE)}<script>{script}</script>"


def _step_html(stop: Moment, before: dict[str, str]) -> str:
    """A variable that has just changed is in bold."""
    lines = (
        escape(line) if before.get(name) == value else f"<b>{escape(line)}</b>"
        for name, value in stop.variables.items()
        for line in [f"{name} = {value}"]
    )
    variables = display.raw_block("\n".join(lines)) if stop.variables else ""
    return (
        f'<div data-line="{stop.line}" data-shown="{stop.shown}">'
        f"{display.paragraph(stop.sentence)}{variables}</div>"
    )

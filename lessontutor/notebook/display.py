"""Show notes and code, in a notebook or a terminal.

Inline styles and see-through colours hold in an untrusted notebook, and in both themes.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.faults import WrongCall, own_up
from lessontutor.notebook import session
from lessontutor.source.code import Code, lines_of
from lessontutor.values import cut, visible

GREEN, AMBER, BLUE, GREY = "0,158,115", "230,159,0", "60,140,200", "128,128,128"
ASK_THE_COACH = "To see a way through, set the board's Help to advice. That does not pass."

_CODE = "background-color:rgba(128,128,128,0.16);color:inherit;white-space:pre-wrap;font-size:95%"


def show(text: str, html: str, metadata: dict[str, Any] | None = None) -> None:
    """Show HTML in a notebook, and text anywhere else."""
    if shell := session.shell():
        shell.display_pub.publish({"text/plain": text, "text/html": html}, metadata)
    else:
        print(text)


def show_note(title: str, text: str, colour: str = BLUE, after: str = "") -> None:
    """Show a title and a few sentences."""
    html = box(paragraph(text, title) + (small(after) if after else ""), colour)
    show("\n".join(filter(None, (f"{title} {text}".strip(), after))), html)


def show_code(title: str, advice: str, text: str) -> None:
    show(f"{title} {advice}\n\n{text}", box(paragraph(advice, title) + block(text), BLUE))


def show_picture(picture: object) -> None:
    """Display an object. Unlike IPython's own `display`, let an error in drawing it come out."""
    if hasattr(picture, "_ipython_display_"):
        picture._ipython_display_()
    else:
        from IPython.display import display

        display(picture)


@contextmanager
def calmly() -> Iterator[None]:
    """Show a wrong call, or a fault of ours, as a note and not as a traceback."""
    try:
        yield
    except WrongCall as call:
        show_note("", str(call), GREY)
    except KeyboardInterrupt:
        show_note("", "Stopped. Run the cell to try again.", GREY)
    except Exception as error:
        show_note("", own_up(error, "a part of the course"), GREY)


def after_the_hints(exercise: Exercise) -> str:
    if exercise.kind is Kind.GAME:
        return f"That was the last hint. {ASK_THE_COACH}"
    if exercise.withheld:
        return "That was the last hint."
    return (
        "That was the last hint. "
        f'If you are still stuck, `solution("{exercise.id}")` shows a whole answer.'
    )


def fold(title: str, html: str, is_open: bool = False) -> str:
    """Hide something behind a title that can be clicked."""
    return (
        f'<details{" open" if is_open else ""} style="margin:3px 0">'
        f'<summary style="cursor:pointer">{title}</summary>{html}</details>'
    )


def listing(code: Code) -> str:
    """List code under its numbers on the screen: all of a file, or the functions from cells."""
    numbers = [number for node in code.tree.body for number in lines_of(node)]
    own = range(1, len(code.own_text.rstrip().split("\n")) + 1)
    first = next((number for number in own if code.line(number).strip()), 1)
    return "".join(
        f'<div data-line="{number}"><span> </span>{code.number_in_cell(number):>3}  '
        f"{escape(visible(cut(code.line(number).expandtabs(4), 200)))}</div>"
        for number in [*own[first - 1 : 300], *filter(code.is_elsewhere, numbers)]
    )


def box(html: str, colour: str) -> str:
    return (
        f'<div style="border-left:5px solid rgb({colour});background-color:rgba({colour},0.1);'
        f'padding:6px 14px;margin:4px 0;max-width:52em;line-height:1.5">{html}</div>'
    )


def paragraph(text: str, title: str = "") -> str:
    bold = f"<b>{safe(title)}</b> " if title else ""
    return f'<p style="margin:6px 0">{bold}{prose(text)}</p>' if text or title else ""


def small(text: str) -> str:
    return f'<p style="margin:6px 0;font-size:90%">{prose(text)}</p>'


def block(text: str) -> str:
    return raw_block(escape(text))


def raw_block(html: str) -> str:
    return f'<pre style="{_CODE};margin:6px 0;padding:6px 10px;line-height:1.4">{html}</pre>'


def code(text: str) -> str:
    return f'<code style="{_CODE};padding:1px 4px">{escape(text)}</code>'


def prose(text: str) -> str:
    """Escape a message, and set what stands in backticks as code."""
    parts = re.split(r"`([^`]*)`", text)
    return "".join(code(part) if index % 2 else safe(part) for index, part in enumerate(parts))


def safe(text: str) -> str:
    """Escape text, also against being read as a formula between dollar signs."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(text, quote=False))

"""Show verdicts and notes, in a notebook or a terminal.

Inline styles and see-through colours hold in an untrusted notebook, and in both themes.
"""

import contextlib
import re
import sys
from html import escape
from typing import Any

from chesslessons.checking.verdict import Verdict

GREEN, AMBER, BLUE, GREY = "0,158,115", "230,159,0", "60,140,200", "128,128,128"

_CODE = "background-color:rgba(128,128,128,0.16);color:inherit;white-space:pre-wrap;font-size:95%"


def show(text: str, html: str, metadata: dict[str, Any] | None = None) -> None:
    """Show HTML in a notebook, and text anywhere else."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        from IPython.display import publish_display_data

        publish_display_data({"text/plain": text, "text/html": html}, metadata)
    else:
        print(text)


def show_note(title: str, text: str, colour: str = BLUE, after: str = "") -> None:
    """Show a title and a few sentences."""
    html = box(paragraph(text, title) + (small(after) if after else ""), colour)
    show("\n".join(filter(None, (f"{title} {text}".strip(), after))), html)


def show_verdict(verdict: Verdict) -> None:
    """Show a verdict, and then its picture."""
    progress = {
        "exercise": verdict.exercise,
        "passed": verdict.passed,
        "attempted": verdict.attempted,
    }
    text = "\n".join(filter(None, (verdict.text(), _next_steps(verdict))))
    show(text, verdict_html(verdict), {"chesslessons": progress} if verdict.judged else None)
    if verdict.picture:
        from IPython.display import display

        # An odd answer may be impossible to draw, and the words above are complete without it.
        with contextlib.suppress(Exception):
            if (picture := verdict.picture()) is not None:
                display(picture)


def verdict_html(verdict: Verdict) -> str:
    """Lay out a verdict: what happened, why, and where to look."""
    title = f"✓ {verdict.headline}" if verdict.passed else verdict.headline
    if verdict.evidence:
        parts = [paragraph("", title), _table(verdict.evidence), paragraph(verdict.explanation)]
    else:
        parts = [paragraph(f"{verdict.happened} {verdict.explanation}".strip(), title)]
    if verdict.excerpt:
        parts.append(block("{} | {}".format(*verdict.excerpt)))
    parts += map(paragraph, verdict.notes)
    if advice := _next_steps(verdict):
        parts.append(small(advice))
    return box("".join(parts), GREEN if verdict.passed else AMBER if verdict.attempted else GREY)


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


def _table(rows: tuple[tuple[str, str], ...]) -> str:
    return "".join(
        '<div style="display:flex;margin:2px 0">'
        f'<div style="min-width:6em">{label}</div>'
        f"<div>{code(text) if text else '<i>nothing</i>'}</div></div>"
        for label, text in rows
    )


def _next_steps(verdict: Verdict) -> str:
    if verdict.passed or not verdict.judged:
        return ""
    advice = f'For a hint, run `hint("{verdict.exercise}")`.'
    if verdict.answer:
        call = f'step_through("{verdict.exercise}", {verdict.answer})'
        advice += f" To watch your code line by line, run `{call}`."
    return advice

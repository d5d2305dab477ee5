"""The map of the course, with a learner's progress on it."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from IPython.display import publish_display_data

from chesslessons.classroom.standing import LessonStanding, Standing, State, read_standing
from chesslessons.drawing import palette

# Each state has its own sign, since colour alone is lost on some readers and in untrusted files.
_SIGNS = {State.PASSED: "✓", State.TRIED: "•", State.NEW: "○"}
_PAINT = {
    State.PASSED: f"background-color:{palette.BLUE};color:{palette.PAPER}",
    State.TRIED: f"background-color:{palette.ORANGE};color:{palette.INK}",
    State.NEW: "background-color:rgba(128,128,128,0.2)",
}
_CELL = "text-align:left;padding:2px 8px"


def progress() -> None:
    """Show the lessons, the exercises that you have passed, and where to go on."""
    standing = read_standing(Path.cwd())
    publish_display_data({"text/html": as_html(standing), "text/plain": standing.total})


def as_html(standing: Standing) -> str:
    row = standing.next_lesson
    onward = "You have finished the course."
    if row:
        onward = f"Go on with <code>{escape(row.to_do[0])}</code> in {_link(row)}."
    key = " ".join(f"{_square(state, state.value)} {state.value}" for state in reversed(State))
    damaged = "".join(
        f"<br>{escape(name)} is damaged, so its work is not counted." for name in standing.damaged
    )
    return (
        f'<p style="margin:0 0 4px"><b>{standing.total}</b> {onward}</p>'
        f'<table style="margin:0;font-size:inherit">{"".join(map(_row, standing.lessons))}</table>'
        f'<p style="margin:4px 0 0">{key}. Only saved work counts: '
        f"choose File &gt; Save All, then run this cell again.{damaged}</p>"
    )


def _row(row: LessonStanding) -> str:
    squares = (_square(state, f"{name}: {state.value}") for name, state in row.states.items())
    begun = any(state is not State.NEW for state in row.states.values())
    left = f"next: {escape(row.to_do[0])}" if begun and row.to_do else ""
    cells = (_link(row), "".join(squares), f"{row.passed} of {len(row.states)}", left)
    return "<tr>" + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells) + "</tr>"


def _link(row: LessonStanding) -> str:
    return f'<a href="{quote(row.notebook)}">{row.number} {escape(row.lesson.title)}</a>'


def _square(state: State, label: str) -> str:
    shape = "display:inline-block;width:1.4em;line-height:1.4;margin-right:2px;text-align:center"
    return (
        f'<span role="img" title="{escape(label)}" aria-label="{escape(label)}" '
        f'style="{shape};{_PAINT[state]}">{_SIGNS[state]}</span>'
    )

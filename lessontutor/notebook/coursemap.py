"""The map of the course with a learner's progress on it, and a way to a fresh lesson."""

from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from IPython.display import publish_display_data

from lessontutor.faults import WrongCall
from lessontutor.files import cannot_use
from lessontutor.notebook import buttons, display, session
from lessontutor.work import upgrading, workfolder
from lessontutor.work.copies import copies_in
from lessontutor.work.standing import (
    MAIN_ROAD,
    LessonStanding,
    Standing,
    State,
    read_standing,
    score,
)

# Each state has its own sign, since colour alone is lost on some readers and in untrusted files.
_SIGNS = {State.PASSED: "✓", State.TRIED: "•", State.NEW: "○"}
_PAINT = {
    State.PASSED: "background-color:#0072b2;color:#ffffff",
    State.TRIED: "background-color:#e69f00;color:#1d2329",
    State.NEW: "background-color:rgba(128,128,128,0.2)",
}
_ROADS = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:0.5em 1.5em"
# A slide's larger letters would not fit.
_TABLE = "margin:0;width:auto;table-layout:auto;font-size:min(1em,17px)"
_CELL = "text-align:left;padding:0.5px min(8px,0.7vw)"


def progress() -> None:
    """Show the lessons, the exercises that you have passed, and where to go on."""
    standing = read_standing(session.course(), session.folder())
    text = "\n".join([standing.total, *standing.notes, *standing.news])
    publish_display_data({"text/html": as_html(standing), "text/plain": text})
    if standing.outdated:
        buttons.show_upgrade()


def fresh_lesson(lesson: str | int | None = None) -> None:
    """Put an untouched copy of this lesson beside it. For another lesson: fresh_lesson(2)."""
    course, notebook = session.course(), session.open_notebook()
    try:
        if lesson is None and not (notebook and notebook.name[:1].isdecimal()):
            raise WrongCall("Say which lesson you mean, by its number: `fresh_lesson(2)`.")
        if notebook and lesson is None:
            lesson = notebook.name.partition("_")[0]
        # A call that is left in a cell runs again with every Run All.
        stem = workfolder.lesson_named(course, str(lesson)).removesuffix(".ipynb")
        copies = (copy for copy in copies_in(session.folder(), course)[0] if copy.path != notebook)
        spare = [c.path for c in copies if c.is_untouched and f"{stem}_fresh" in c.path.name]
        name = (spare[0] if spare else workfolder.fresh_copy(course, stem, session.folder())).name
    except WrongCall as problem:
        return display.show_note("", str(problem), display.GREY)
    except OSError as error:
        return display.show_note("", cannot_use(error), display.GREY)
    words = "Your fresh copy is {}. Nothing else was changed, and your passes stay."
    link = f'<a href="{quote(name)}">{escape(name)}</a>'
    publish_display_data({"text/html": words.format(link), "text/plain": words.format(name)})


def as_html(standing: Standing) -> str:
    onward = standing.onward(lambda row: f"<code>{escape(row.to_do[0])}</code> in {_link(row)}")
    key = " ".join(f"{_square(state, state.value)} {state.value}" for state in reversed(State))
    if any(lesson.extras for lesson in standing.lessons):
        key += ". The extras are for more practice, if you want it"
    news = upgrading.news(standing.outdated, "The button below brings it, with your work in it.")
    notes = "".join(f"<br>{escape(note)}" for note in (*standing.notes, *news))
    return (
        f'<p style="margin:0 0 4px"><b>{standing.total}</b> {onward}</p>'
        f'<div style="{_ROADS}">{"".join(_roads(standing))}</div>'
        f'<p style="margin:4px 0 0">{key}.{notes}</p>'
    )


def _roads(standing: Standing) -> Iterator[str]:
    """Give a table for the main road, and one beside it for each other."""
    roads = dict.fromkeys(row.lesson.road for row in standing.lessons)
    for road in roads:
        rows = "".join(_row(row) for row in standing.lessons if row.lesson.road == road)
        title = escape((road or MAIN_ROAD).capitalize())
        head = f'<tr><th colspan="4" style="{_CELL}">{title}</th></tr>' if len(roads) > 1 else ""
        yield f'<table style="{_TABLE}">{head}{rows}</table>'


def _row(row: LessonStanding) -> str:
    extras = f"extra: {_squares(row.extras, ' (extra)')}" if row.extras else ""
    left = f"next: {escape(row.to_do[0])}" if row.is_begun and row.to_do else ""
    passed = score(row.states.values()).replace(" ", "&nbsp;")
    cells = (_link(row), _squares(row.states), passed, extras)
    html = "<tr>" + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells) + "</tr>"
    if below := "<br>".join(filter(None, (left, escape(row.best or "")))):
        html += f'<tr><td></td><td colspan="3" style="{_CELL}">{below}</td></tr>'
    return html


def _link(row: LessonStanding) -> str:
    return f'<a href="{quote(row.notebook)}">{escape(row.title)}</a>'


def _squares(states: dict[str, State], kind: str = "") -> str:
    return "".join(_square(state, f"{name}{kind}: {state.value}") for name, state in states.items())


def _square(state: State, label: str) -> str:
    shape = "display:inline-block;width:1.4em;line-height:1.4;margin-right:2px;text-align:center"
    return (
        f'<span role="img" title="{escape(label)}" aria-label="{escape(label)}" '
        f'style="{shape};{_PAINT[state]}">{_SIGNS[state]}</span>'
    )

"""What a reader, who has no Python behind the page, gets to see of a code cell."""

from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path

from nbformat import NotebookNode

from chesslessons.exercises.course import COURSE
from lessontutor.checking.starters import has_blanks
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.notebook import display
from lessontutor.source.cells import program_file
from scripts.book.figures import figure
from scripts.book.markup import aside, fenced, folded, html
from scripts.refresh import WIDGET

_OWN_PROGRAMS = tuple(
    f'run_program("{exercise.answer_name}"'
    for exercise in COURSE.exercises.values()
    if exercise.kind is Kind.PROGRAM
)
# The stored outputs of these calls are buttons, or tell of a learner who has done nothing yet.
_ONLY_IN_THE_NOTEBOOK = {
    ("progress(",): "shows your own map of the course",
    ("backup(",): "gives buttons that download your work and bring it back",
    ("hand_in(",): "gives a button that downloads your program",
    _OWN_PROGRAMS: "runs the program that you wrote",
}


def exercise_of(cell: NotebookNode) -> Exercise | None:
    name = cell.metadata.get("chesslessons", {}).get("exercise")
    return COURSE.find(name) if name else None


def only_in_the_notebook(cell: NotebookNode) -> str:
    """Say what a cell does, if a reader cannot be shown it."""
    lines = cell.source.splitlines() if cell.cell_type == "code" else []
    for calls, purpose in _ONLY_IN_THE_NOTEBOOK.items():
        if any(line.startswith(calls) for line in lines):
            return purpose
    return ""


def is_live(cell: NotebookNode) -> bool:
    """Say whether a cell shows something to click on, such as a board."""
    return any(WIDGET in output.get("data", {}) for output in cell.get("outputs", ()))


def source(cell: NotebookNode) -> list[str]:
    """Show the code, with a word on a first line that is not Python."""
    exercise, code = exercise_of(cell), fenced("python", cell.source)
    if exercise and exercise.kind is Kind.GAME:
        return []
    if exercise and exercise.magic == "%%trace":
        return [_table(exercise.starter)]
    if exercise and exercise.magic == "%%order":
        return [aside("The lines under `%%order` are mixed up. Which order is right?"), code]
    if file := program_file(cell.source):
        return [aside(f"In the notebook, this cell is saved as the file `{file}`."), code]
    return [code]


def results(cell: NotebookNode, files: Path) -> list[str]:
    """Show the stored outputs that mean something here, and an exercise's hints."""
    if purpose := only_in_the_notebook(cell):
        return [aside(f"In the notebook, this cell {purpose}.")]
    exercise = exercise_of(cell)
    # A starter with a bug shows that bug. One with blanks shows nothing worth seeing.
    is_unfinished = exercise and (exercise.magic or has_blanks(exercise))
    shown = "" if is_unfinished or program_file(cell.source) else "".join(_outputs(cell, files))
    blocks = [html(f'<div class="book-output">{shown}</div>')] if shown else []
    return [*blocks, html(_hints(exercise))] if exercise and exercise.hints else blocks


def answer(exercise: Exercise) -> list[str]:
    """Fold away the solution, for a reader who has worked it out with no check at hand."""
    if exercise.magic == "%%trace":
        shown = _table(exercise.solution)
    else:
        shown = fenced("python", exercise.solution)
    return folded("Show the answer", [shown], "book-solution")


def _outputs(cell: NotebookNode, files: Path) -> Iterator[str]:
    alt = ""
    for output in cell.outputs:
        data = output.get("data", {})
        markup = data.get("text/html", "")
        if WIDGET in data or "chesslessons" in output.get("metadata", {}):
            continue
        if "You see the course's own here" in unescape(markup):  # A reader has written nothing.
            continue
        if "image/png" in data:
            alt = output.metadata.get("image/png", {}).get("alt", "")
            yield figure(output, files)
        elif "chesslessons-still" in markup:
            words = f"{escape(alt)} This is only a picture. " if alt else ""
            yield f'<p class="book-aside">{words}You can use it in the notebook.</p>'
        elif markup:
            yield markup
        elif text := output.get("text") or data.get("text/plain"):
            yield f'<pre class="book-printed">{escape(text.rstrip())}</pre>'


def _hints(exercise: Exercise) -> str:
    """Fold each hint inside the one before, as a check does."""
    hints = ""
    for number, words in reversed(list(enumerate(exercise.hints, 1))):
        title = f"Hint {number} of {len(exercise.hints)}"
        hints = display.fold(title, display.paragraph(words) + hints)
    return f'<div class="book-hints">{hints}</div>'


def _table(trace: str) -> str:
    """Set a trace as a real table, whose long lines can wrap and leave its blanks in sight."""
    head, *rows = (line.strip("| ").split(" | ") for line in trace.strip().splitlines())
    lines = [f"<tr>{''.join(f'<th>{escape(entry.strip())}</th>' for entry in head)}</tr>"]
    for row in rows:
        lines.append(f"<tr>{''.join(f'<td>{escape(entry.strip())}</td>' for entry in row)}</tr>")
    table = f'<table class="docutils book-trace">{"".join(lines)}</table>'
    return html(f'<div class="table-wrapper">{table}</div>')

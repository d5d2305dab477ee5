"""Keep out of a stored lesson all that speaks of the learner's work, of which it knows nothing.

The refresh stores what `for_any_learner` gives, and nbval compares a fresh run in the same form.
"""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_output

from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Kind
from lessontutor.notebook import display
from lessontutor.notebook.verdicts import folded_hints
from lessontutor.source.cells import program_file
from lessontutor.work.saved import METADATA_KEY

CHECK = "Run this cell to check your answer."
MAP = "Run this cell to see the map of the course, with your progress on it."
WIDGETS = "Run this cell to see its buttons."
PROGRAM = "Run this cell to try your program."

_STAND_IN = "You see the course's own here."
_PROGRAMS = [each.answer_name for each in COURSE.exercises.values() if each.kind is Kind.PROGRAM]


def for_any_learner(source: str, outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Give a cell's outputs in a form that is true whatever the learner has done."""
    if re.search(r"^progress\(", source, re.M):
        return _instead(outputs, MAP)
    if any(_is_bare_widget(output) for output in outputs):
        return _instead(outputs, WIDGETS)  # Saved, it would open as "model not found".
    if any(_STAND_IN in _text(output) for output in outputs):
        # What stands in is labelled as ours. Only the note on why it does so is about theirs.
        return [output for output in outputs if _STAND_IN not in _text(output)]
    if any(re.search(rf"""^\w+\(["']{re.escape(name)}["']""", source, re.M) for name in _PROGRAMS):
        return _instead(outputs, PROGRAM)
    if (file := program_file(source)) in _PROGRAMS:
        outputs = [output for output in outputs if _text(output) != f"Saved {file}.\n"]
    return [_without_verdict(output) for output in outputs]


def _instead(outputs: list[NotebookNode], words: str) -> list[NotebookNode]:
    """Put a few words in the place of all outputs. An error stays, so that the tests see it."""
    errors = [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    return [_note(words), *errors]


def _without_verdict(output: NotebookNode) -> NotebookNode:
    """Turn "Not attempted yet" into an invitation. Any other verdict stays, and fails the tests."""
    verdict = output.get("metadata", {}).get(METADATA_KEY)
    if not verdict or verdict["attempted"] or verdict["passed"]:
        return output
    exercise = COURSE.find(verdict["exercise"])
    if exercise.kind is Kind.GAME:  # Under a board there are only the hints.
        return output
    note = _note(CHECK, folded_hints(exercise))
    note.metadata = output["metadata"]
    return note


def _is_bare_widget(output: NotebookNode) -> bool:
    """Our own boards have no plain text, because a picture stands in for them."""
    return {"application/vnd.jupyter.widget-view+json", "text/plain"} <= set(output.get("data", ()))


def _note(words: str, more: str = "") -> NotebookNode:
    html = display.box(display.paragraph(words) + more, display.GREY)
    return new_output("display_data", {"text/plain": words, "text/html": html})


def _text(output: NotebookNode) -> str:
    return str(output.get("text") or output.get("data", {}).get("text/plain", ""))

"""A lesson's cells as one text, with the answer to each prediction folded away."""

import re
from itertools import takewhile
from pathlib import Path

from nbformat import NotebookNode

from scripts.book import cells, glossary
from scripts.book.markup import folded, with_page_links

_PREDICT = "**Predict first"
_DONE_IN_THE_HEAD = re.compile(r"#+ .*· (Predict|Trace|Order)\b")


def blocks(lesson: list[NotebookNode], files: Path) -> list[str]:
    answers, page, index = _answers(lesson), [], 0
    while index < len(lesson):
        cell = lesson[index]
        if cell.cell_type == "code":
            page += cells.source(cell)
            shown = cells.results(cell, files)
            exercise = cells.exercise_of(cell)
            if exercise and _DONE_IN_THE_HEAD.match(_heading(lesson[:index])):
                shown += cells.answer(exercise)
        else:
            shown = [_prose(cell)]
        if index in answers and _gives_it_away(cell):
            explanation = _explanation(lesson[index + 1 :])
            title = "Show the answer, and read why" if explanation else "Show the answer"
            shown = folded(title, [*shown, *map(_prose, explanation)])
            index += len(explanation)
        page += shown
        index += 1
    return page


def _heading(above: list[NotebookNode]) -> str:
    """Give the text that opens the section in which these cells end."""
    texts = (cell.source for cell in reversed(above) if cell.cell_type == "markdown")
    return next((text for text in texts if text.startswith("#")), "")


def _gives_it_away(cell: NotebookNode) -> bool:
    """A board on which a prediction is clicked shows the question, and not its answer."""
    return not (cells.is_live(cell) or cells.only_in_the_notebook(cell))


def _answers(lesson: list[NotebookNode]) -> set[int]:
    """Find the cell that answers each prediction: the collapsed one, or else the next."""
    answers = set()
    for index, cell in enumerate(lesson):
        if cell.cell_type == "markdown" and _PREDICT in cell.source:
            section = enumerate(takewhile(_goes_on, lesson[index + 1 :]), index + 1)
            collapsed = {at: each.metadata.get("collapsed") for at, each in section}
            answers.update([at for at in collapsed if collapsed[at]][:1] or list(collapsed)[:1])
    return answers


def _goes_on(cell: NotebookNode) -> bool:
    """Say whether a cell belongs to the section and to the prediction above it."""
    return cell.cell_type == "code" or not (cell.source.startswith("#") or _PREDICT in cell.source)


def _explanation(rest: list[NotebookNode]) -> list[NotebookNode]:
    """Give the text after an answer, but for a cell that leads into more code."""
    text = list(takewhile(lambda cell: cell.cell_type == "markdown" and _goes_on(cell), rest))
    leads_on = any(cell.cell_type == "code" for cell in rest[len(text) : len(text) + 1])
    return text[:-1] if leads_on else text


def _prose(cell: NotebookNode) -> str:
    return glossary.link_new_words(with_page_links(cell.source))

"""A lesson's cells as one text, with the answer to each prediction folded away."""

from itertools import takewhile
from pathlib import Path

from nbformat import NotebookNode

from scripts.book import cells, glossary
from scripts.book.markup import folded, with_page_links

_PREDICT = "**Predict first"


def blocks(lesson: list[NotebookNode], files: Path) -> list[str]:
    answers, page, index = _answers(lesson), [], 0
    while index < len(lesson):
        cell = lesson[index]
        if cell.cell_type == "code":
            page += cells.source(cell)
            shown = cells.results(cell, files)
        else:
            shown = [_prose(cell)]
        if index in answers and not cells.only_in_the_notebook(cell):
            explanation = _explanation(lesson[index + 1 :])
            title = "Show the answer, and read why" if explanation else "Show the answer"
            shown = folded(title, [*shown, *map(_prose, explanation)])
            index += len(explanation)
        page += shown
        index += 1
    return page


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

"""Read and run the committed notebooks."""

import nbformat

from chesslessons.exercises.course import COURSE
from scripts.refresh import NOTEBOOKS, run

__all__ = ["NOTEBOOKS", "run"]


def read(path):
    return nbformat.read(path, as_version=4)


def number(path):
    """Such as '01' or '01b'."""
    return path.name.partition("_")[0]


def lesson_of(path):
    return COURSE.lessons[NOTEBOOKS.index(path)]


def needs(path):
    """The numbers of all the lessons on which one builds."""
    return [each.number for each in COURSE.needed_by(lesson_of(path))]


def is_review(path):
    return path.stem.endswith("looking_back")


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def exercise_cells(notebook):
    """Each exercise with the number of its cell."""
    return [
        (COURSE.find(cell.metadata["chesslessons"]["exercise"]), index)
        for index, cell in enumerate(notebook.cells)
        if "exercise" in cell.metadata.get("chesslessons", {})
    ]


def solved(notebook):
    for exercise, index in exercise_cells(notebook):
        notebook.cells[index].source = exercise.cell(exercise.solution)
    return notebook


def verdicts(notebook):
    """What each check showed, in order."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [o.metadata["chesslessons"] for o in outputs if "chesslessons" in o.get("metadata", {})]

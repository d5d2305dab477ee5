"""Read and run the committed notebooks."""

import shutil
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from chesslessons.checking.exercise import ProgramExercise
from chesslessons.exercises.course import find_exercise

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def read(path):
    return nbformat.read(path, as_version=4)


def exercise_cells(notebook):
    """Each exercise with the number of its cell."""
    return [
        (find_exercise(cell.metadata["chesslessons"]["exercise"]), index)
        for index, cell in enumerate(notebook.cells)
        if "exercise" in cell.metadata.get("chesslessons", {})
    ]


def cell_text(exercise, code):
    """A starter or a solution as it stands in the exercise's cell."""
    magic = f"%%program {exercise.filename}\n" if isinstance(exercise, ProgramExercise) else ""
    return magic + code.strip("\n")


def solved(notebook):
    for exercise, index in exercise_cells(notebook):
        notebook.cells[index].source = cell_text(exercise, exercise.solution)
    return notebook


def run(notebook, folder, **hooks):
    """Run All in a copy of the course, keeping no timings and no widget state."""
    for path in NOTEBOOKS:
        shutil.copy(path, folder)
    NotebookClient(
        notebook,
        timeout=120,
        resources={"metadata": {"path": str(folder)}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        **hooks,
    ).execute()
    return notebook


def verdicts(notebook):
    """What each check showed, in order."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [o.metadata["chesslessons"] for o in outputs if "chesslessons" in o.get("metadata", {})]

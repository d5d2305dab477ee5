"""Bring lessons' starters, metadata and outputs up to date: python -m scripts.refresh [NUMBER ...]

A cell with the line `check("id")` becomes that exercise's cell, so a starter is typed only in
its module. A notebook is written only if something in it has changed.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from chesslessons.exercises.course import COURSE
from lessontutor.faults import WrongCall
from lessontutor.source.cells import ANSWER_CELL, CHECK_LINE
from lessontutor.work.editions import file_fingerprint, stamp
from lessontutor.work.workfolder import course_files, lesson_named, original
from scripts.claims import for_any_learner

NOTEBOOKS = sorted(COURSE.originals.glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"


def run(notebook: NotebookNode, folder: Path | str, **hooks: Any) -> NotebookNode:
    """Run All in a copy of the course, keeping no timings and no widget state."""
    for name in course_files(COURSE):
        copy, path = Path(folder, name), COURSE.originals / name
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(original(COURSE, path.name) if path in NOTEBOOKS else path.read_bytes())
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


def fill_in(notebook: NotebookNode) -> None:
    """Write all that follows from the exercises' modules."""
    for cell in notebook.cells:
        line = CHECK_LINE.search(cell.source)
        if cell.cell_type == "code" and line and not line["answer"]:
            exercise = COURSE.find(line["id"])
            cell.id, cell.source = ANSWER_CELL + exercise.id, exercise.cell(exercise.starter)
            cell.metadata["chesslessons"] = {"exercise": exercise.id}
    stamp(notebook, COURSE)


def refresh(path: Path) -> bool:
    """Bring one lesson up to date, and say whether that changed it."""
    notebook = nbformat.read(path, as_version=4)
    fill_in(notebook)
    with TemporaryDirectory() as folder:
        run(notebook, folder)
    # These differ from run to run and from machine to machine, and mean nothing once saved.
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = for_any_learner(cell.source, cell.outputs)
        for output in cell.get("outputs", ()):
            if WIDGET in output.get("data", {}):
                output.data[WIDGET]["model_id"] = "0" * 32
    content = (nbformat.writes(notebook) + "\n").encode()
    if content == path.read_bytes():
        return False
    path.write_bytes(content)
    return True


def note_other_files() -> None:
    """Add the fingerprint of each file beside the lessons, so that a later edition can renew it."""
    assert COURSE.released
    table = json.loads(COURSE.released.read_bytes())
    for name in course_files(COURSE):
        if name.suffix != ".ipynb":
            known = table.setdefault(name.as_posix(), [])
            if (new := file_fingerprint((COURSE.originals / name).read_bytes())) not in known:
                known.append(new)
    COURSE.released.write_bytes((json.dumps(table, indent=1) + "\n").encode())


if __name__ == "__main__":
    try:
        chosen = [COURSE.originals / lesson_named(COURSE, word) for word in sys.argv[1:]]
    except WrongCall as problem:
        sys.exit(str(problem))
    note_other_files()
    for path in chosen or NOTEBOOKS:
        print(f"{path.name}: {'refreshed' if refresh(path) else 'unchanged'}")

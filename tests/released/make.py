"""Make this folder's fixtures with the released code, from a checkout of commit 670b448.

cd CHECKOUT && uv run python PATH/TO/make.py
"""

import argparse
import inspect
import json
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from chesslessons.classroom.keeping import pack
from chesslessons.classroom.workfolder import copy_missing, originals
from nbclient import NotebookClient

import chesslessons
from chesslessons import cli
from chesslessons.checking import exercise as classes
from chesslessons.exercises.course import lessons

HERE = Path(__file__).parent
CLASSES = ("Mistake", "Exercise", "ValueExercise", "FunctionExercise", "ProgramExercise")
SOLUTIONS = {each.id: each.solution for lesson in lessons() for each in lesson.exercises}


def write_zip(name, files):
    with zipfile.ZipFile(HERE / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)


def notebooks():
    """The lessons without their outputs, and the solutions of their exercises."""
    files = {"solutions.json": json.dumps(SOLUTIONS)}
    for lesson in lessons():
        notebook = nbformat.read(originals() / lesson.notebook, 4)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        files[lesson.notebook] = nbformat.writes(notebook)
    write_zip("notebooks.zip", files)


def work(folder):
    """A learner who only ran lesson 00, and solved lessons 01 and 08."""
    copy_missing(folder)
    for path in folder.glob("*.ipynb"):
        if path.name[:2] not in ("00", "01", "08"):
            path.unlink()
            continue
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells if path.name[:2] != "00" else ():
            if name := cell.metadata.get("chesslessons", {}).get("exercise"):
                magic = cell.source.splitlines(True)[0] if cell.source[:2] == "%%" else ""
                cell.source = magic + SOLUTIONS[name]
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        nbformat.write(notebook, path)
    files = (path for path in folder.rglob("*") if path.is_file())
    write_zip("work-folder.zip", {p.relative_to(folder).as_posix(): p.read_bytes() for p in files})
    (HERE / "backup.zip").write_bytes(pack(folder)[0])


def surface():
    """All that a notebook, a script or a teacher's file may rely on."""

    def parameters(function):
        found = inspect.signature(function).parameters.values()
        return [[each.name, each.kind.name, each.default is not each.empty] for each in found]

    public = {name: getattr(chesslessons, name) for name in chesslessons.__all__}
    (commands,) = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    found = {
        "functions": {name: parameters(function) for name, function in public.items()},
        "classes": {name: parameters(getattr(classes, name)) for name in CLASSES},
        "lessons": {each.notebook: [e.id for e in each.exercises] for each in lessons()},
        "commands": {
            name: [flag for action in parser._actions for flag in action.option_strings]
            for name, parser in commands.choices.items()
        },
    }
    rows = (
        f' "{kind}": {{\n'
        + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in each.items())
        + "\n }"
        for kind, each in found.items()
    )
    (HERE / "surface.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    notebooks()
    surface()
    with TemporaryDirectory() as scratch:
        work(Path(scratch))

"""What commit 670b448 gave out and saved. make.py made these files with that commit's code."""

import json
import zipfile
from pathlib import Path

import nbformat

HERE = Path(__file__).parent
SURFACE = json.loads((HERE / "surface.json").read_bytes())


def packed(name):
    with zipfile.ZipFile(HERE / "notebooks.zip") as archive:
        return archive.read(name)


SOLUTIONS = json.loads(packed("solutions.json"))


def lesson(name, solved=False):
    notebook = nbformat.reads(packed(name), 4)
    for cell in notebook.cells if solved else ():
        if exercise := cell.metadata.get("chesslessons", {}).get("exercise"):
            magic = cell.source.splitlines(True)[0] if cell.source.startswith("%%") else ""
            cell.source = magic + SOLUTIONS[exercise]
    return notebook


def work_folder(folder):
    """Lesson 00 was only run, and lessons 01 and 08 were solved."""
    with zipfile.ZipFile(HERE / "work-folder.zip") as archive:
        archive.extractall(folder)
    return folder

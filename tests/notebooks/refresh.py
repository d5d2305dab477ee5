"""Run the lessons and store their outputs: python -m tests.notebooks.refresh [NUMBER ...]"""

import sys
from tempfile import TemporaryDirectory

import nbformat

from tests.notebooks.lessons import NOTEBOOKS, read, run

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path):
    notebook = read(path)
    with TemporaryDirectory() as folder:
        run(notebook, folder)
    # These differ from run to run and from machine to machine, and mean nothing once saved.
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if WIDGET in output.get("data", {}):
                output.data[WIDGET]["model_id"] = "0" * 32
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in NOTEBOOKS:
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            refresh(path)
            print(f"{path.name}: {path.stat().st_size // 1000} KB")

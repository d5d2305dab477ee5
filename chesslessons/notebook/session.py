"""Where this kernel is: its course, its work folder and its notebook."""

import os
import sys
from pathlib import Path
from typing import Any

from chesslessons.checking.course import Course
from chesslessons.classroom.saved import Cell, read_cells

_course: Course
_started_in = Path.cwd()


def teach(course: Course) -> None:
    """Hand the tutor its course."""
    global _course
    _course = course


def course() -> Course:
    return _course


def shell() -> Any:
    """Give IPython's shell, or None outside a notebook."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def folder() -> Path:
    """Give the work folder: where the kernel started, even if a cell has gone elsewhere since."""
    return _started_in if shell() else Path.cwd()


def open_notebook() -> Path | None:
    """Give the notebook that this kernel was started for, if JupyterLab said so."""
    name = os.environ.get("JPY_SESSION_NAME")
    return folder() / Path(name).name if name else None


def saved_cells() -> list[Cell]:
    """List the cells of that notebook as they were last saved."""
    notebook = open_notebook()
    try:
        return (read_cells(notebook.read_bytes()) or []) if notebook else []
    except OSError:
        return []

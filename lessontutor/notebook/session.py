"""Where this kernel is: its course, its work folder and its notebook."""

import os
import sys
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

from lessontutor.exercises.course import Course, files_naming
from lessontutor.exercises.kinds import Exercise
from lessontutor.faults import WrongCall
from lessontutor.work.saved import Cell, read_cells

_course: Course
_started_in = Path.cwd()

lacking: dict[type[Exercise], str] = {}
"""The kinds of exercise that this Python cannot check, each with the words that say so."""


def teach(course: Course) -> None:
    """Hand the tutor its course."""
    global _course
    _course = course


def course() -> Course:
    return _course


def find(exercise_id: object) -> Exercise:
    """Look up an exercise. An id that is not known may be in a teacher's file in the folder."""
    if not isinstance(exercise_id, str):
        raise WrongCall("Give the exercise's id first, in quotes. It is in the cell's last line.")
    if exercise_id not in _course.exercises and shell():
        teach(reduce(Course.with_file, files_naming(exercise_id, folder()), _course))
    return _course.find(exercise_id)


def shell() -> Any:
    """Give IPython's shell, or None outside a notebook."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def request() -> dict[str, Any]:
    """Give what the editor sent along with the cell that is running."""
    return dict(getattr(shell(), "parent_header", {}).get("metadata") or {})


def variables() -> dict[str, Any]:
    """Give the learner's variables, without those that IPython and the tutor put there."""
    own, hidden = getattr(shell(), "user_ns", {}), getattr(shell(), "user_ns_hidden", {})
    return {name: value for name, value in own.items() if hidden.get(name, hidden) is not value}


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
        return _cells_of(notebook, notebook.stat().st_mtime_ns) if notebook else []
    except OSError:
        return []


@lru_cache(maxsize=1)
def _cells_of(notebook: Path, saved_at: int) -> list[Cell]:
    return read_cells(notebook.read_bytes()) or []

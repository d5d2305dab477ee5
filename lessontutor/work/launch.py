"""Open JupyterLab on a work folder, with the course's settings and kernel."""

import os
from pathlib import Path

from lessontutor.exercises.course import Course

SLIDES = Path(__file__).parents[1] / "slides"


def split_options(words: list[str], ours: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Part a command line into our own words and JupyterLab's options, with their values."""
    own, jupyter, rest = [], [], list(words)
    while rest:
        word = rest.pop(0)
        if word in ours or not word.startswith("-"):
            own.append(word)
        elif rest and not rest[0].startswith("--") and "=" not in word and _takes_value(word):
            jupyter.append(f"{word}={rest.pop(0)}")
        elif word != "--":
            jupyter.append(word)
    return own, jupyter


def _takes_value(option: str) -> bool:
    """Whether a JupyterLab option is followed by a value: --port is, --no-browser is not."""
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    return option.lstrip("-") not in {*server_flags, *LabApp.flags, ""}


def open_lab(course: Course, folder: Path, options: list[str]) -> None:
    """Run JupyterLab until it is stopped. The user's own Jupyter files are not changed."""
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        places = [course.jupyter, SLIDES, os.environ.get(variable)]
        os.environ[variable] = os.pathsep.join(str(place) for place in places if place)
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *options])

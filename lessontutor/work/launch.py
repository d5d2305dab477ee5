"""Open JupyterLab on a work folder, with the course's settings and kernel."""

import os
from argparse import SUPPRESS
from pathlib import Path

from lessontutor.exercises.course import Course

SLIDES = Path(__file__).parents[1] / "slides"


def plain_words(words: list[str]) -> list[str]:
    """Ask JupyterLab's own parser which words are neither an option nor an option's value."""
    if not any(word.startswith("-") for word in words):
        return words  # JupyterLab is slow to import.
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp
    from traitlets.config.loader import KVArgParseConfigLoader

    flags, aliases = serverapp.flags | LabApp.flags, serverapp.aliases | LabApp.aliases
    parser = KVArgParseConfigLoader(words, flags=flags, aliases=aliases, usage=SUPPRESS)
    parser.load_config()
    return parser.extra_args


def open_lab(course: Course, folder: Path, options: list[str]) -> None:
    """Run JupyterLab until it is stopped. The user's own Jupyter files are not changed."""
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        places = [course.jupyter, SLIDES, os.environ.get(variable)]
        os.environ[variable] = os.pathsep.join(str(place) for place in places if place)
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *options])

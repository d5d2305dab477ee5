"""Make JupyterLite's kernel, which runs in a browser, behave as an installed one does.

The page's half of this is `scripts/live/extension/`. With each cell it sends the notebook's name,
and the address at which it says whether ■ was clicked.
"""

import builtins
import importlib
import os
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.resources import files
from inspect import unwrap
from types import ModuleType
from typing import Any, NoReturn

import pyodide_js
from IPython.core.error import StdinNotImplementedError
from pyodide.code import run_js

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise
from lessontutor.exercises.plots import PlotExercise
from lessontutor.notebook import session
from lessontutor.notebook.tracebacks import NotHere

DRIVE = "/drive"
"""Where JupyterLite shows the browser's files to Python."""

NO_MATPLOTLIB = (
    "This cell draws with matplotlib, which this website does not have. Do it in the course "
    "installed on a computer: the website's front page says how. Here, read it and go on. "
    "The rest of the course works without it."
)

_nap = unwrap(time.sleep)


def set_up(shell: Any) -> None:
    set_error = pyodide_js._module._PyThreadState_SetAsyncExc
    raise_at_next_step = set_error.bind(None, threading.get_ident(), id(KeyboardInterrupt))
    stop = _script("stop.js")(_script("printing.js"), raise_at_next_step)
    pyodide_js.setInterruptBuffer(stop)
    time.sleep = partial(_sleep, stop)
    shell.Completer.use_jedi = False
    shell.set_next_input = partial(_add_cell, shell)
    _offer_hooks(shell.display_pub)
    _fetch_when_read(session.course())
    if not hasattr(pyodide_js.lockfile.packages, "matplotlib"):
        _do_without_matplotlib()
    run = shell.kernel.run

    async def run_prepared(code: str) -> Any:
        request = shell.parent_header = shell.kernel.get_parent()
        os.environ["JPY_SESSION_NAME"] = session.request().get("notebook", "")
        stop.askAt(session.request().get("stopAddress"))
        builtins.input = _stoppable(builtins.input, stop, request["content"].get("allow_stdin"))
        _forget_files()
        return await run(code)

    shell.kernel.run = run_prepared


def _script(name: str) -> Any:
    return run_js(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def _sleep(stop: Any, seconds: float) -> None:
    """Python looks for ■ only while it works, so sleep in naps. Pyodide's own would lose a stop."""
    stop.sendPrinted()
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        _nap(min(left, 0.2))
        if left > 0.2 and stop.wasClicked():
            raise KeyboardInterrupt


def _stoppable(ask: Callable[[str], str], stop: Any, is_allowed: bool) -> Callable[..., str]:
    """The page answers a waiting `input()` when ■ is clicked, since Python cannot look then."""

    def input(prompt: object = "") -> str:
        if not is_allowed:
            raise StdinNotImplementedError("Nobody can type into this cell.")
        stop.sendPrinted()
        line = ask(str(prompt))
        if stop.wasClicked():
            raise KeyboardInterrupt
        return line

    return input


def _add_cell(shell: Any, text: str, replace: bool = False) -> None:
    payload = {"source": "set_next_input", "text": text, "replace": replace}
    shell.payload_manager.write_payload(payload)


def _offer_hooks(publisher: Any) -> None:
    """Give the display publisher ipykernel's `register_hook`, by which a flood is cut short."""

    def register_hook(hook: Callable[[dict[str, Any]], object]) -> None:
        publish, clear = publisher.publish, publisher.clear_output

        def hooked_publish(*given: Any, update: bool = False, **options: Any) -> None:
            if update or hook({"msg_type": "display_data"}):
                publish(*given, update=update, **options)

        def hooked_clear(wait: bool = False) -> None:
            hook({"msg_type": "clear_output"})
            clear(wait)

        publisher.publish, publisher.clear_output = hooked_publish, hooked_clear

    publisher.register_hook = register_hook


def _fetch_when_read(course: Course) -> None:
    """In the site's package, each untouched lesson holds only its own address."""
    in_full = run_js("(path) => new URL(path, location).href")
    for path in list(course.originals.iterdir()):
        address = in_full(path.read_text())
        path.unlink()
        pyodide_js.FS.createLazyFile(str(path.parent), path.name, address, True, False)


def _forget_files() -> None:
    """Python would wait for ever for a file that it knows of, and that the page has deleted."""
    if os.path.isdir(DRIVE):
        drive = pyodide_js.FS.lookupPath(DRIVE).node.mount
        pyodide_js.FS.unmount(DRIVE)
        pyodide_js.FS.mount(drive.type, drive.opts, DRIVE)
    importlib.invalidate_caches()  # The drive never says that a module has been added.


class _Missing(ModuleType):
    """It can be imported, so that the rest of a lesson's first cell runs, but not used."""

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else NotHere(NO_MATPLOTLIB)


def _do_without_matplotlib() -> None:
    package, pyplot = _Missing("matplotlib"), _Missing("matplotlib.pyplot")
    vars(package).update(pyplot=pyplot)
    sys.modules.update({"matplotlib": package, "matplotlib.pyplot": pyplot})
    course = session.course()
    lessons = (
        replace(lesson, exercises=tuple(map(_optional_if_drawn, lesson.exercises)))
        for lesson in course.lessons
    )
    session.teach(replace(course, lessons=tuple(lessons)))
    session.lacking[PlotExercise] = NO_MATPLOTLIB


def _optional_if_drawn(exercise: Exercise) -> Exercise:
    """The map must not send a learner to an exercise that cannot be done here."""
    return replace(exercise, extra=True) if isinstance(exercise, PlotExercise) else exercise

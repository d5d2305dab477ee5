"""The program inside the sandbox. Its top level runs once, as the sandbox is built.

The sandbox is a picture of Python's memory at that moment, and has no library on disk. So whatever
a hand-in may import is imported here.
"""

import gc
import importlib
import os
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path

from lessontutor.running import wire
from lessontutor.text import decode

_NOT_WANTED = {"antigravity", "this", "idlelib", "turtledemo", "ensurepip", "venv", "test"}


class WitWorld:
    def answer(self, request: str) -> str:
        os.chdir("/tmp")  # The one folder that there is.
        return wire.answer(request)


def _import_whole(name: str) -> None:
    with suppress(Exception):  # Some modules are for another system, or need matplotlib.
        for part in pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", [])):
            if part.name != "__main__":
                _import_whole(f"{name}.{part.name}")


def _do_without_a_notebook(package: str) -> None:
    """A program may import `hint` or `play_tour`. Outside a notebook they have nothing to do."""
    module = sys.modules[package]
    for name in getattr(module, "__all__", ()):
        try:
            getattr(module, name)
        except ImportError:
            setattr(module, name, lambda *values, **options: None)


for _name in sorted(sys.stdlib_module_names - _NOT_WANTED):
    _import_whole(_name)
for _package in pkgutil.iter_modules([str(Path(__file__).parent)]):
    if _package.ispkg:
        _import_whole(_package.name)
        _do_without_a_notebook(_package.name)
decode("Réti".encode("cp1252"))  # This reads its tables, which is possible only now.
gc.freeze()  # Or each job would look through all of it for garbage.

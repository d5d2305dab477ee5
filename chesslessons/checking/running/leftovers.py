"""Inside the worker: keep what one run leaves behind from reaching the next."""

import contextvars
import functools
import gc
import itertools
import operator
import os
import re
import shutil
import sys
from abc import ABC
from typing import Any

# How the names of Python's audit events start, for all that reaches outside the process.
_OUTSIDE = ("open", "os.", "subprocess.", "sqlite3.")
_CACHE = type(functools.cache(len))
# These cannot change, or they only remember what `isinstance` has answered.
_UNWATCHED = (str, bytes, int, float, type(vars(ABC)["_abc_impl"]))


class Surroundings:
    """The folder, the environment and the recursion limit that each run starts with."""

    def __init__(self, root: str) -> None:
        self.disturbed = False
        """A run did more outside than to open files. It may have started a process, for one."""
        self._environment = dict(os.environ)
        self._depth = sys.getrecursionlimit()
        self._root, self._folder, self._numbers = root, os.path.join(root, "0"), itertools.count(1)
        self._events: dict[str, object] = {"open": ()}
        sys.addaudithook(self._events.__setitem__)

    def restore(self) -> None:
        """Put them back. Few runs touch them, and thousands of runs cannot each look at a disk."""
        sys.setrecursionlimit(self._depth)
        os.umask(0o22)
        self._events.pop("exec", None)  # Every run has this one, and most have no other.
        if not self._events:
            return
        outside = [event for event in list(self._events) if event.startswith(_OUTSIDE)]
        self._events.clear()
        if not outside:
            return
        self.disturbed |= outside != ["open"]
        try:
            self._empty_folder()
        except OSError:
            # It is gone, or holds something that is open or locked. A new one will do.
            old, self._folder = self._folder, os.path.join(self._root, str(next(self._numbers)))
            os.makedirs(os.path.join(self._folder, "scratch"))
            os.chdir(os.path.join(self._folder, "scratch"))
            shutil.rmtree(old, ignore_errors=True)
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        self._events.clear()

    def lay_out(self, files: dict[str, str]) -> None:
        """Put them back, with just these files in the folder."""
        self.restore()
        for name, text in files.items():
            with open(name, "wb") as file:
                file.write(text.encode())

    def _empty_folder(self) -> None:
        os.chdir(os.path.join(self._folder, "scratch"))
        above = [os.path.join(os.pardir, name) for name in os.listdir(os.pardir)]
        for path in {*os.listdir(), *above} - {os.path.join(os.pardir, "scratch")}:
            (shutil.rmtree if os.path.isdir(path) else os.remove)(path)


class Snapshot:
    """Every object that a module leads to, and what it holds, so that any change is noticed."""

    def __init__(self, *unwatched: object) -> None:
        seen = set(map(id, unwatched))
        self._objects: list[Any] = [sys.modules]
        for item in self._objects:
            if type(item) is _CACHE:
                item.cache_clear()
            for part in gc.get_referents(item):
                if id(part) not in seen and type(part) not in _UNWATCHED:
                    seen.add(id(part))
                    self._objects.append(part)
        self._caches = [item for item in self._objects if type(item) is _CACHE]
        self._contents = self._look()
        gc.freeze()

    def is_unchanged(self) -> bool:
        now = self._look()
        return len(now) == len(self._contents) and all(map(operator.is_, now, self._contents))

    def _look(self) -> list[object]:
        re.purge()
        for cache in self._caches:
            cache.cache_clear()
        gc.collect()
        # Objects do not show these. The context is where `decimal` keeps its precision.
        threads, context = len(sys._current_frames()), len(contextvars.copy_context())
        settings = (threads, context, gc.isenabled(), sys.get_int_max_str_digits())
        return [sys.intern(str(settings)), *gc.get_referents(*self._objects)]

"""All that surrounds the code of one job, set up so that nothing of it is left afterwards."""

import builtins
import os
import random
import sys
import tempfile
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from types import ModuleType
from typing import Any

from lessontutor.running.console import Console
from lessontutor.running.meter import Meter, compiled
from lessontutor.running.protocol import Job
from lessontutor.running.scratch import scratch_folder, unguarded
from lessontutor.undoing import Changes

USUAL_DEPTH, MOST_DEPTH = 1000, 4000
"""How deep calls may go: as in any Python, and at most if the code asks for more."""


class World:
    def __init__(self, job: Job, stack: ExitStack) -> None:
        self.job, self._stack = job, stack
        self.meter = Meter(job.steps)
        self.console = Console(self.meter, stops_flood=job.mode == "program")
        self.changes = Changes()
        """What the code does to modules and classes."""
        self._modules: dict[str, ModuleType] = {}
        self._seed: object = None
        self._uses_chance = bool(job.objects)

        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.callback(random.setstate, random.getstate())
        stack.callback(_put_back_environment, dict(os.environ))
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        self.scratch = stack.enter_context(scratch_folder(job.folder))
        self._set_limit = sys.setrecursionlimit
        self._depth = sum(1 for _ in traceback.walk_stack(sys._getframe()))

        ours = Changes()
        stack.callback(ours.undo)
        stack.callback(self.changes.undo)
        self.console.install(ours)
        ours.make(sys, argv=["solution.py"], path=[*sys.path], setrecursionlimit=self.allow_depth)
        ours.make(tempfile, tempdir=str(self.scratch.path))
        self._builtins = vars(builtins) | self.meter.names()
        self._builtins.update(__import__=self._import, __changing__=self.changes.note)

    def allow_depth(self, depth: int) -> None:
        """Count from our own frame, so that the verdict does not depend on who has called us."""
        self._set_limit(self._depth + min(max(depth, USUAL_DEPTH), MOST_DEPTH))

    def new_names(self) -> dict[str, Any]:
        """Give the namespace of a program that starts now."""
        self._modules.clear()
        return {"__name__": "__main__", "__file__": "solution.py", "__builtins__": self._builtins}

    def start_run(self, typed: tuple[str, ...], seed: object) -> None:
        self.meter.left, self.meter.halt = self.job.steps, ""
        self.console.reset(typed)
        self._seed = seed
        if self._uses_chance:  # Seeding takes longer than most runs do.
            random.seed(repr(seed))

    @cached_property
    def easel(self) -> Any:
        """Load matplotlib, and keep the figures of this job apart from those of the notebook."""
        with unguarded():
            from lessontutor.plots.easel import Easel
        easel = Easel(paints=self.job.draws == "picture")
        self._stack.enter_context(easel.set_up())
        return easel

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if (name in self.job.modules or f"{name}.py" in self.job.files) and not level:
            return self._own_module(name)
        with unguarded():
            module = __import__(name, globals, locals, fromlist, level)
        if name == "random" and not self._uses_chance:
            self._uses_chance = True
            random.seed(repr(self._seed))
        if name.partition(".")[0] == "matplotlib":
            self.easel  # noqa: B018
        return module

    def _own_module(self, name: str) -> ModuleType:
        """Run a learner's module from its text, whatever the notebook has imported by that name."""
        if name not in self._modules:
            module = self._modules[name] = ModuleType(name)
            vars(module).update(__file__=f"{name}.py", __builtins__=self._builtins)
            text = self.job.modules.get(name, self.job.files.get(f"{name}.py", ""))
            exec(compiled(text, f"{name}.py"), vars(module))
        return self._modules[name]


@contextmanager
def world_for(job: Job) -> Iterator[World]:
    with ExitStack() as stack:
        yield World(job, stack)


def _put_back_environment(variables: dict[str, str]) -> None:
    if os.environ != variables:
        os.environ.clear()
        os.environ.update(variables)

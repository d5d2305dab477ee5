"""Where a file that was handed in is run: in the sandbox or, if it is trusted, in a plain child."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from importlib.machinery import PathFinder

from lessontutor.hosts import building
from lessontutor.hosts.children import Children
from lessontutor.running.protocol import Host, Job, Outcome, Reply


@contextmanager
def open_host(helpers: Sequence[str], is_trusted: bool = False) -> Iterator[Host]:
    """Give a host that any number of threads may use. Code may import the modules in `helpers`."""
    with closing(Children() if is_trusted else Sandbox(helpers)) as host:
        yield host


class Sandbox:
    """Runs each job in a new WebAssembly Python, which sees one empty folder and nothing else."""

    def __init__(self, helpers: Sequence[str]) -> None:
        self._children = Children(cache(lambda: str(building.built(helpers))))
        self._packages = {name.partition(".")[0] for name in helpers}

    def __call__(self, job: Job) -> Reply:
        if job.draws:
            return Reply([Outcome(halt="package", value="matplotlib", loading=True)])
        reply = self._children(job._replace(folder="/tmp"))
        return reply._replace(outcomes=[self._excused(outcome) for outcome in reply.outcomes])

    def close(self) -> None:
        self._children.close()

    def _excused(self, outcome: Outcome) -> Outcome:
        """It is no fault of the code if it imports what this Python has, and the sandbox lacks."""
        crashes = (outcome.crash, *(line.crash for line in outcome.lines))
        for crash in (each for each in crashes if each and each.kind == "ModuleNotFoundError"):
            package = crash.text.removeprefix("No module named ").strip("'").partition(".")[0]
            if package not in self._packages and _is_installed(package):
                return outcome._replace(crash=None, halt="package", value=package.lstrip("_"))
        return outcome


def _is_installed(package: str) -> bool:
    places = [place for place in sys.path if place.endswith("-packages")]
    is_found = package.isidentifier() and PathFinder.find_spec(package, places)
    return package in sys.stdlib_module_names or bool(is_found)

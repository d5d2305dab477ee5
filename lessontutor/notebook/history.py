"""Remember each run of a cell, to know which cell made a name and whether it still does."""

import time
from dataclasses import dataclass, field
from typing import Any

from lessontutor.notebook import session
from lessontutor.source.cells import checked_in, statements_in
from lessontutor.source.names import set_by


@dataclass(eq=False)
class Run:
    """One run of a cell."""

    source: str
    cell: str | None = None
    """The id that the editor gives the cell, which stays the same when its text changes."""
    started: float = field(default_factory=time.time)
    error: str = ""
    """The kind of error that ended it."""
    unknown: str = ""
    """The name that Python did not know, after a NameError."""
    changed: frozenset[str] = frozenset()
    """The names that it gave a new value."""
    shown: set[str] = field(default_factory=set)
    """The exercises whose verdicts it has shown."""
    has_written_a_cell: bool = False
    """Jupyter lets a run add or replace only one."""

    def sets(self, name: str) -> bool:
        return name in self.changed or name in set_by(self.source)

    def spoils(self, function: str) -> bool:
        """Say whether an error has left a function other than the cell's text describes it.

        A call that tries it out may fail after its `def` has run, and that does no harm. But
        IPython also runs a `def` before it finds that a `return` below it stands outside it.
        """
        return bool(self.error) and (function not in self.changed or not statements_in(self.source))

    def is_of_same_cell(self, other: "Run") -> bool:
        """Where cells have no ids, two answers with the same check are taken for one cell."""
        if self is other or self.cell or other.cell:
            return self is other or self.cell == other.cell
        both_answer = bool(set_by(self.source) and set_by(other.source))
        return both_answer and [] != checked_in(self.source) == checked_in(other.source)


_runs: list[Run] = []
_before: dict[str, Any] = {}


def begin(source: str, cell: str | None = None) -> None:
    """Note that a cell starts. A cell that was deleted counts as one that was run empty."""
    _runs.extend(Run("", deleted) for deleted in session.request().get("deletedCells") or ())
    _runs.append(Run(source, cell))
    _before.clear()
    _before.update(session.shell().user_ns)


def current(error: BaseException | None = None) -> Run | None:
    """Give the run that is going on, with all that it has done so far."""
    if not _runs:
        return None
    run, now = _runs[-1], list(session.shell().user_ns.items())
    run.changed = frozenset(name for name, value in now if _before.get(name, now) is not value)
    if error:
        run.error = next(kind.__name__ for kind in type(error).mro() if kind.__name__[0] != "_")
        run.unknown = (error.name or "") if type(error) is NameError else ""
    return run


def cells() -> list[Run]:
    """List the latest run of each cell, the most recent first."""
    seen: dict[object, Run] = {}
    for run in reversed(_runs):
        seen.setdefault(run.cell or run, run)
    return list(seen.values())


def source_of(name: str) -> Run | None:
    """Give the latest run of the cell that last set a name, or that failed in trying to."""
    for run in reversed(_runs):
        if run.sets(name):
            latest = next(other for other in reversed(_runs) if run.is_of_same_cell(other))
            is_indirect = name not in set_by(run.source) and not latest.sets(name)
            if is_indirect and (maker := _maker_of(name)):
                return maker  # Such a line as `%run` has gone, and the real cell is still there.
            if latest is run or name in run.changed or not run.error:
                return latest
    return None


def _maker_of(name: str) -> Run | None:
    return next((run for run in cells() if name in set_by(run.source)), None)


def functions() -> frozenset[str]:
    """Name the functions that the notebook has defined or imported."""
    return frozenset(name for name, value in session.variables().items() if callable(value))

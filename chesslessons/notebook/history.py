"""Remember how each cell of a notebook ended, so that a check never judges an older answer."""

import re
import sys
from dataclasses import dataclass
from typing import Any


@dataclass
class Run:
    """One run of a cell."""

    source: str
    cell: str | None
    """The id that JupyterLab gives the cell, which stays the same when its text changes."""
    error: str = ""
    """The kind of error that ended it."""
    changed: frozenset[str] = frozenset()
    """The names that it gave a new value."""


_runs: list[Run] = []


def record(shell: Any) -> None:
    """Note every run of a cell from now on."""
    before: dict[str, Any] = {}

    def starts(info: Any) -> None:
        before.update(shell.user_ns)
        _runs.append(Run(info.raw_cell, info.cell_id))

    def ends(result: Any) -> None:
        if result and before:
            error = result.error_before_exec or result.error_in_exec
            _runs[-1].error = type(error).__name__ if error else ""
            now = list(shell.user_ns.items())
            _runs[-1].changed = frozenset(n for n, value in now if before.get(n, now) is not value)
        before.clear()

    shell.events.register("pre_run_cell", starts)
    shell.events.register("post_run_cell", ends)


def current_shell() -> Any:
    """Give IPython's shell, or None outside a notebook."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def functions() -> frozenset[str]:
    """Name the functions that the notebook has defined or imported."""
    shell = current_shell()
    names = shell.user_ns.keys() - shell.user_ns_hidden.keys() if shell else ()
    return frozenset(name for name in names if callable(shell.user_ns[name]))


def failed_run(name: str) -> Run | None:
    """Give the latest run of the cell that should set a name, if it ended with an error."""
    homes = {run.cell for run in _runs if run.cell and _means_to_set(run.source, name)}
    for run in reversed(_runs):
        if run.cell in homes or _means_to_set(run.source, name):
            return run if run.error else None
        if name in run.changed:
            break
    return None


def _means_to_set(source: str, name: str) -> bool:
    """Read the text and not its tree, because the cell may have a syntax error."""
    if name not in source or source.lstrip().startswith("%%"):
        return False
    margin = "" if re.search(r"^\s*def ", source, re.M) else r"[ \t]*"
    word = re.escape(name)
    pattern = rf"^(?:[ \t]*(?i:def) +{word}\b|{margin}{word} *[-+*/]?=(?!=))"
    return re.search(pattern, source, re.M) is not None

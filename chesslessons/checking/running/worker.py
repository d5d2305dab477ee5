"""Run jobs in a process that is ready before it is needed, and that can be killed."""

import atexit
import contextlib
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Self

from chesslessons.checking.running.process import Process, WorkerError
from chesslessons.checking.running.protocol import Job, Outcome

IDLE_SECONDS = 180.0
"""A process that is kept ready goes after this long, so a lesson that is left open costs less."""
GLANCE_SECONDS = 1.0

_lock = threading.Lock()
_woken: threading.Event | None = None
_idle: list[Process] = []
_ahead: tuple[str, ...] | None = None
"""The modules that `warm_up` was given, once it has been called."""
_marker: Path | None = None
_when_idle: Callable[[], None] | None = None


class Worker:
    """One check's use of a process. It gets a new one whenever the last had to be killed."""

    def __init__(self) -> None:
        self.seconds = 0.0
        """The processor time that the learner's code has used."""
        self.starts = 0
        self._process: Process | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        process, self._process = self._process, None
        if process and process.is_as_new():
            _idle.append(process)
        elif process:
            process.stop()
        keep_warm()

    def run(self, job: Job) -> dict[int, Outcome]:
        """Give the outcomes that a job got to, by case. A fault of ours raises WorkerError."""
        # Anything may kill a process once. Only code that does so again is to blame.
        with contextlib.suppress(WorkerError):
            outcomes = self._run_once(job, alarm=10)
            if all(outcome.halt != "died" for outcome in outcomes.values()):
                return outcomes
        # The alarm may have rung only because the machine is busy or has slept.
        return self._run_once(job, alarm=120)

    def _run_once(self, job: Job, alarm: int) -> dict[int, Outcome]:
        if not (self._process and self._process.alive):
            self.starts += 1
            self._process = _take()
        reply = self._process.ask(job, alarm)
        self.seconds += reply.seconds
        return dict(enumerate(map(Outcome._make, reply.outcomes), reply.first))


def warm_up(
    *modules: str, marker: Path | None = None, when_idle: Callable[[], None] | None = None
) -> None:
    """Keep a process ready from now on, with these modules loaded. This does not wait for it.

    Of the programs that share a `marker` file, only the one that was used last keeps its process.
    `when_idle` is called, in another thread, whenever that process is let go.
    """
    global _ahead, _marker, _when_idle
    _ahead, _marker, _when_idle = modules, marker, when_idle
    keep_warm()


def keep_warm() -> None:
    """After `warm_up`, have a process ready for the next IDLE_SECONDS."""
    global _woken
    if _ahead is None:
        return
    # If none can start, the next check says so.
    with _lock, contextlib.suppress(WorkerError):
        if _woken:
            _woken.set()
        _woken = threading.Event()
        with contextlib.suppress(OSError):
            if _marker:
                _marker.write_bytes(b"%d" % os.getpid())
        threading.Thread(target=_cool_down, args=(_woken,), daemon=True).start()
        if not _idle:
            _idle.append(Process(_ahead))


def _cool_down(woken: threading.Event) -> None:
    end = monotonic() + IDLE_SECONDS
    while not woken.wait(min(GLANCE_SECONDS, IDLE_SECONDS)):
        is_overtaken = False
        with contextlib.suppress(OSError):
            last = _marker.read_bytes() if _marker else b""
            is_overtaken = last not in (b"", b"%d" % os.getpid())
        if is_overtaken or monotonic() > end:
            _stop_idle()
            if _when_idle:
                _when_idle()
            return


def _take() -> Process:
    with _lock:
        while _idle:
            process = _idle.pop()
            if process.is_usable():
                return process
            process.stop()
    return Process(_ahead or ())


@atexit.register
def _stop_idle() -> None:
    with _lock:
        while _idle:
            _idle.pop().stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)

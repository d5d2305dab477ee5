"""Hand jobs to child processes, which end by themselves when a job has had its time."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryDirectory
from time import monotonic

from lessontutor.running import wire
from lessontutor.running.protocol import Halt, Job, Outcome, Reply
from lessontutor.running.runner import JOB_STEPS

SLOWEST_PACE = 4_000_000
"""Steps in a second, on a computer that is many times slower than any that we know."""
SECONDS_FOR_MATPLOTLIB = 60
"""On its first use it looks through all the fonts."""
_SETTINGS = {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}


class Children:
    """Keeps a child for each thread that asks. If `sandbox` gives a file, they run code in that."""

    def __init__(self, sandbox: Callable[[], str] = str) -> None:
        self._sandbox = sandbox
        self._idle: list[_Child] = []

    def __call__(self, job: Job) -> Reply:
        try:
            child = self._idle.pop()
        except IndexError:
            child = _Child(self._sandbox())
        seconds, began, line = seconds_for(job), monotonic(), ""
        try:
            line = child.ask(seconds, wire.request(job))
        finally:
            if line:
                self._idle.append(child)
            else:
                child.close()
        took = monotonic() - began
        halt: Halt = "time" if took >= seconds else "died"
        reply = wire.read(line) if line else Reply([Outcome(halt=halt)])
        # Work that the meter cannot see, or that a forged reply denies, must use up its share too.
        least = int((took - seconds / 2) * 2 * SLOWEST_PACE)
        most = len(job.versions or job.cases)
        return Reply(reply.outcomes[:most], max(reply.steps, least), reply.longest)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def seconds_for(job: Job) -> float:
    """The steps end any ordinary job long before this. It is for one huge operation, or a wait."""
    return (JOB_STEPS + job.steps) / SLOWEST_PACE + (SECONDS_FOR_MATPLOTLIB if job.draws else 0)


class _Child:
    def __init__(self, sandbox: str) -> None:
        self._folder = TemporaryDirectory(prefix="hand-in-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-Xutf8", "-m", f"{__package__}.child", sandbox],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self._folder.name,
            env=os.environ | _SETTINGS,
            encoding="utf-8",
            errors="replace",
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        said: list[str] = []
        while (line := self._replies.readline()) != "ready\n":
            if not line:
                self.close()
                raise wire.RunnerError(f"A second Python did not start. {''.join(said[-9:])}")
            said.append(line)

    def ask(self, seconds: float, request: str) -> str:
        """Give the reply, or nothing if the child has ended."""
        with suppress(OSError):
            print(seconds, request, file=self._requests, flush=True)
        line = self._replies.readline()
        return line if line.endswith("\n") else ""

    def close(self) -> None:
        with suppress(OSError):
            self._requests.close()
        # Asking comes first, because on Windows a kill may reach only a launcher.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._process.kill()
        self._process.wait()
        self._replies.close()
        self._folder.cleanup()

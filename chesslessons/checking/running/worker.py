"""Our side of the worker: start it, hand it jobs, watch it, and kill it."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, Self

import psutil

from chesslessons.checking.running.protocol import (
    BEAT,
    CASE,
    PID,
    PULSE_BYTES,
    PULSE_FILE,
    Halt,
    Job,
    Outcome,
    Reply,
    receive,
    send,
)

MOST_MEMORY = 400 * 2**20
SILENT_SECONDS = 30
POLL = 0.02

_START = (
    "import sys; sys.path += sys.argv[1:]; "
    "from chesslessons.checking.running.serve import main; main()"
)


class Worker:
    """A process for a learner's code. It starts when needed, and again after it was killed."""

    def __init__(self) -> None:
        self.seconds = 0.0
        """The processor time that its jobs have used."""
        self.starts = 0
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def run(self, job: Job) -> dict[int, Outcome]:
        """Run a job, and give the outcomes that it got to by the number of their case."""
        process = self._process or self._start()
        with contextlib.suppress(OSError):
            assert process.stdin
            send(process.stdin, job)
        reply = self._wait(job)
        if isinstance(reply, Reply):
            self.seconds += reply.seconds
            if not reply.alive:
                self.stop()
            return dict(enumerate(reply.outcomes[: len(job.cases)]))
        pulse = self._pulse()
        self.stop()
        if not pulse[PID]:
            raise RuntimeError("The checker could not start a second Python to run your code in.")
        self.seconds += job.seconds
        return {min(pulse[CASE], len(job.cases) - 1): Outcome(halt=reply)}

    def stop(self) -> None:
        """Kill the process and all that it started, and remove its folder."""
        process, self._process = self._process, None
        if process is None:
            return
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        with contextlib.suppress(OSError):
            assert process.stdin
            process.stdin.close()
        self._pulse_file.close()
        self._folder.cleanup()

    def _start(self) -> subprocess.Popen[bytes]:
        self.starts += 1
        self._folder = tempfile.TemporaryDirectory(prefix="check-", ignore_cleanup_errors=True)
        scratch = Path(self._folder.name, "scratch")
        scratch.mkdir()
        self._pulse_file = scratch.with_name(PULSE_FILE).open("w+b", buffering=0)
        self._pulse_file.write(bytes(PULSE_BYTES))
        # Our own path goes last, so that a file named random.py never hides the real module.
        path = [entry for entry in sys.path if os.path.isabs(entry) and entry != os.getcwd()]
        settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        settings.update(PYTHONHASHSEED="0", MPLBACKEND="agg", PYTHONBREAKPOINT="0", PYTHONUTF8="1")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3]), *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env=settings,
            start_new_session=True,
        )
        self._replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        arguments = (self._process.stdout, self._replies)
        threading.Thread(target=_listen, args=arguments, daemon=True).start()
        return self._process

    def _wait(self, job: Job) -> Reply | Halt:
        """Wait for a reply. The worker times itself, unless one long operation stops its pulse."""
        beat, heard, used_then = -1, time.monotonic(), 0.0
        while True:
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=POLL) or "died"
            pulse = self._pulse()
            used = 0.0
            with contextlib.suppress(psutil.Error):
                if pulse[PID]:
                    process = psutil.Process(pulse[PID])
                    used = sum(process.cpu_times()[:2])
                    if process.memory_info().rss > MOST_MEMORY:
                        return "memory"
            if pulse[BEAT] != beat:
                beat, heard, used_then = pulse[BEAT], time.monotonic(), used
            elif used - used_then > max(job.seconds, 1.0):
                return "time"
            elif time.monotonic() - heard > SILENT_SECONDS:
                return "waiting"

    def _pulse(self) -> list[int]:
        self._pulse_file.seek(0)
        return memoryview(self._pulse_file.read(PULSE_BYTES)).cast("q").tolist()


def _listen(pipe: IO[bytes], replies: "queue.SimpleQueue[Reply | None]") -> None:
    with pipe:
        while isinstance(reply := receive(pipe), Reply):
            replies.put(reply)
    replies.put(None)

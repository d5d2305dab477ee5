"""Our side of one worker process: start it, hand it jobs, watch it, and kill it."""

import contextlib
import mmap
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

from chesslessons.checking.running import protocol
from chesslessons.checking.running.protocol import BEAT, CASE, PATIENCE, PID, Job, Outcome, Reply

MOST_MEMORY = 400 * 2**20
MATPLOTLIB_MEMORY = 100 * 2**20
MOST_IDLE_MEMORY = 45 * 2**20
POLL = 0.02
# Polls are counted, because a clock may run on while a laptop sleeps.
MOST_SILENT_POLLS = 6000

_START = (
    "import sys; sys.path += sys.argv[3:]; "
    "from chesslessons.checking.running.serve import main; main(sys.argv[1], sys.argv[2].split())"
)
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONPATH": "", "PYTHONBREAKPOINT": "0", "MPLBACKEND": "agg"}
_SETTINGS["OPENBLAS_NUM_THREADS"] = "1"  # The idle threads of numpy would count as running time.


class WorkerError(RuntimeError):
    """The process did not start or did not answer, and the learner's code is not the cause."""


class Process:
    """A second Python. Making one does not wait for it to start."""

    def __init__(self, modules: tuple[str, ...]) -> None:
        self._path = _module_path()
        # Another thread may remove a variable while we read them.
        inherited = {name: value for name in os.environ if (value := os.getenv(name)) is not None}
        try:
            # The pulse, followed by Python's last words if the process fails.
            self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self._log.write(bytes(protocol.PULSE_BYTES))
            self._pulse = memoryview(mmap.mmap(self._log.fileno(), 0)).cast("q")
            self._folder = tempfile.mkdtemp(prefix="check-")
            arguments = [self._folder, " ".join(modules), *self._path]
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-Xutf8", "-c", _START, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                cwd=tempfile.gettempdir(),
                env=inherited | _SETTINGS,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise WorkerError(f"A second Python could not be started: {error}") from error
        self.alive = True
        self._replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def is_usable(self) -> bool:
        """Say whether a process that has been idle, perhaps for days, can take a job."""
        running = self._popen.poll() is None
        return running and os.path.isdir(self._folder) and self._path == _module_path()

    def is_as_new(self) -> bool:
        """End a check, and say whether it left nothing behind that the next one could meet."""
        with contextlib.suppress(WorkerError):
            if self.alive and self._usage()[1] < MOST_IDLE_MEMORY:
                return self.ask(Job("end")).alive
        return False

    def ask(self, job: Job, alarm: int = 10) -> Reply:
        """Run a job. The process is stopped if it cannot take another, or if we are interrupted.

        It ends by itself if it gets no turn for `alarm` seconds, so that it cannot outlive us.
        """
        try:
            self._pulse[CASE], self._pulse[protocol.ALARM] = -1, alarm
            with contextlib.suppress(OSError):
                assert self._popen.stdin
                protocol.send(self._popen.stdin, job)
            reply = self._wait(job)
        except BaseException:
            self.stop()
            raise
        if not reply.alive:
            self.stop()
        return reply

    def stop(self) -> None:
        """Kill the process and all that it started, and remove its folder. This never fails."""
        if not self.alive:
            return
        self.alive = False
        with contextlib.suppress(psutil.Error, OSError):
            if sys.platform == "win32" and not self._pulse[PID]:
                # A launcher that is killed while it makes the real Python can leave half of one.
                time.sleep(0.5)
            children = psutil.Process(self._popen.pid).children(recursive=True)
            for child in children:
                child.kill()
            psutil.wait_procs(children, timeout=1)
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._popen.pid, signal.SIGKILL)
        assert self._popen.stdin
        with contextlib.suppress(OSError), self._log, self._popen.stdin:
            self._popen.kill()
            self._popen.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _wait(self, job: Job) -> Reply:
        """Wait for a reply. The worker times itself, unless one long operation stops its pulse."""
        beat, silent, used_then = None, 0, 0.0
        while silent < MOST_SILENT_POLLS:
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=POLL) or self._death(job)
            used, memory = self._usage()
            if memory > MOST_MEMORY + MATPLOTLIB_MEMORY * bool(job.draws):
                return self._halted(job, "memory")
            silent = silent + 1 if self._pulse[BEAT] == beat else 0
            if not silent or self._pulse[CASE] < 0:
                beat, used_then = self._pulse[BEAT], used
            elif used - used_then > max(job.seconds, 1.0, self._pulse[PATIENCE]):
                return self._halted(job, "time")
        raise WorkerError("The second Python, which runs the code, does not answer.")

    def _death(self, job: Job) -> Reply:
        if self._popen.wait() != protocol.OUR_FAULT and self._pulse[CASE] >= 0:
            return self._halted(job, "died")
        self._log.seek(protocol.PULSE_BYTES)
        words = self._log.read().decode("utf-8", "replace")[-2000:]
        raise WorkerError(f"The second Python, which runs the code, stopped.\n{words}".strip())

    def _halted(self, job: Job, halt: protocol.Halt) -> Reply:
        return Reply([Outcome(halt=halt)], job.seconds, False, max(self._pulse[CASE], 0))

    def _usage(self) -> tuple[float, int]:
        """Give the processor time and the memory in use."""
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._pulse[PID] or self._popen.pid)
            return sum(process.cpu_times()[:2]), process.memory_info().rss
        return 0.0, 0

    def _listen(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as pipe:
            while isinstance(reply := protocol.receive(pipe), Reply):
                self._replies.put(reply)
        self._replies.put(None)


def _module_path() -> list[str]:
    """List our own places for modules. They go last, so a file random.py hides nothing."""
    here = os.path.abspath(os.curdir)
    places = [place for place in sys.path if os.path.isabs(place) and place != here]
    return [str(Path(__file__).parents[3]), *places]

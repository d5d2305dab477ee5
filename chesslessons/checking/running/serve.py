"""The worker process: it runs each job that it is sent, and reports what happened."""

import builtins
import contextlib
import faulthandler
import marshal
import mmap
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from os import _exit
from time import sleep
from typing import IO, Any, NoReturn

from chesslessons.checking.running import tracing
from chesslessons.checking.running.console import Console
from chesslessons.checking.running.protocol import (
    BEAT,
    CASE,
    PID,
    PULSE_FILE,
    Call,
    Case,
    Halt,
    Job,
    Outcome,
    Reply,
    Step,
    receive,
    send,
)
from chesslessons.checking.values import plain

TICK = 0.05
IDLE_TICKS = 30
IMPORT_SECONDS = 15
# A reply is sent when it has cost this much, so that a wrong answer need not wait for every case.
REPLY_SECONDS = 0.6
REPLY_CHARACTERS = 3_000_000


class Server:
    def __init__(self, replies: IO[bytes], pulse: memoryview) -> None:
        self.replies = replies
        self.pulse = pulse
        self.parent = os.getppid()
        self.folder = os.getcwd()
        self.sending = threading.Lock()
        self.console = Console(self.abandon, lambda: tracing.line_of(sys._getframe(), self.files))
        self.console.install()
        self.builtins = dict(vars(builtins))
        self.job: Job | None = None
        self.files: tracing.Files = {}
        self.outcomes: list[Outcome] = []
        self.calls: list[Call] = []
        self.steps: list[Step] = []
        self.runs = 0
        self.started = 0.0
        self.loading = False

    def serve(self, job: Job) -> None:
        """Run the cases in order, as far as the first that does not end normally."""
        self.files, self.outcomes, self.started = dict(job.files), [], time.process_time()
        self.pulse[CASE] = 0
        # This alarm rings even inside a long calculation, where no Python thread gets a turn.
        faulthandler.dump_traceback_later(120, exit=True, file=2)
        self.job = job
        run = self._runner(job)
        characters = 0
        for index, case in enumerate(job.cases):
            self.pulse[CASE] = index
            outcome = run(case)
            self.outcomes.append(outcome)
            characters += len(outcome.dialogue)
            if outcome.crash or outcome.halt or outcome.loading or characters > REPLY_CHARACTERS:
                break
            if time.process_time() - self.started > REPLY_SECONDS:
                break
        self.job = None
        faulthandler.cancel_dump_traceback_later()
        self._reply(alive=True)

    def abandon(self, halt: Halt) -> NoReturn:
        """Report and leave. An exception would not do: `except:` can swallow it."""
        sys.settrace(None)
        vars(builtins).update(self.builtins)
        try:
            self.outcomes = [*self.outcomes, self._outcome(halt=halt)]
            self._reply(alive=False)
        finally:
            _leave()

    def watch(self) -> None:
        """Stop a run that takes too long. Time is the processor's, so a busy machine is fair."""
        run, began, before, idle, importing = -1, 0.0, 0.0, 0, 0.0
        while os.getppid() == self.parent:
            sleep(TICK)
            self.pulse[BEAT] += 1
            now, job = time.process_time(), self.job
            if job is None or run != self.runs:
                run, began, idle, importing = self.runs, now, 0, 0.0
            elif _is_importing() and importing < IMPORT_SECONDS:
                began += now - before
                importing += TICK
            else:
                idle = idle + 1 if now - before < 0.002 else 0
                if now - began > job.seconds or idle > IDLE_TICKS:
                    self.abandon("waiting" if idle > IDLE_TICKS else "time")
            before = now
        _leave()

    def _runner(self, job: Job) -> Callable[[Case], Outcome]:
        code = marshal.loads(job.code) if job.code else compile("", "", "exec")
        seeded = b"random" in job.code + job.variables or "random" in job.given
        namespace: dict[str, Any] = {}

        def prepare() -> None:
            nonlocal namespace
            namespace = {"__name__": "__main__", "__file__": "solution.py"}
            if job.given:
                exec(job.given, namespace)
            if job.variables:
                variables = pickle.loads(job.variables)
                # A cell's function has its own copy of the notebook, and repairs must go there.
                namespace = getattr(variables.get(job.name), "__globals__", namespace)
                namespace.update(variables)

        def run_file(lines: Case, record: bool = job.record) -> Outcome:
            self.console.reset(lines)
            if seeded:
                _seed(lines)
            try:
                prepare()
            except Exception as error:
                return self._outcome(crash=tracing.describe(error, self.files))
            watched = job if record == job.record else job._replace(record=False, steps=0)
            return self._run(watched, lambda: exec(code, namespace))

        def read_value(case: Case) -> Outcome:
            outcome = run_file(case)
            if outcome.crash or outcome.halt:
                return outcome
            if job.name not in namespace:
                return outcome._replace(halt="missing")
            return outcome._replace(value=plain(namespace[job.name]))

        self.loading = job.mode == "function"
        if not self.loading:
            return run_file if job.mode == "program" else read_value

        loaded = run_file(job.typed, record=False)
        function = namespace.get(job.name)
        if not callable(function):
            return lambda case: loaded._replace(halt="" if loaded.crash else "missing")
        self.loading = False

        def call(case: Case) -> Outcome:
            self.console.reset(())
            if seeded:
                _seed(case)
            arguments = tuple(item if type(item) in (str, int) else plain(item) for item in case)
            outcome = self._run(job, lambda: function(*arguments))
            return outcome if arguments == case else outcome._replace(changed=True)

        return call

    def _run(self, job: Job, action: Callable[[], object]) -> Outcome:
        self.runs += 1
        self.calls, self.steps = [], []
        ending: dict[str, Any] = {}
        failure = value = None
        if job.mode == "program" and job.name:
            sys.setprofile(tracing.spy(self.files, job.name, self.calls))
        if job.steps:
            sys.settrace(self._tracer(job))
        try:
            value = action()
            sys.stdout.flush()
        except BaseException as error:
            failure = error
        sys.settrace(None)
        sys.setprofile(None)
        if builtins.__dict__ != self.builtins:
            builtins.__dict__.update(self.builtins)
            for name in vars(builtins).keys() - self.builtins.keys():
                delattr(builtins, name)
        if isinstance(failure, tracing.OutOfSteps):
            ending["halt"] = "steps"
        elif isinstance(failure, MemoryError):
            ending["halt"] = "memory"
        elif isinstance(failure, SystemExit):
            ending["exited"] = tracing.describe(failure, self.files).line
        elif failure is not None:
            ending["crash"] = tracing.describe(failure, self.files)
        if self.console.opened_files:
            self._clear_folder()
        return self._outcome(value=plain(value), **ending)

    def _tracer(self, job: Job) -> tracing.Tracer:
        if not job.record:
            return tracing.counter(self.files, job.steps)
        console = self.console
        return tracing.recorder(
            self.files, self.steps, job.steps, lambda: console.size, lambda: self.abandon("steps")
        )

    def _outcome(self, **ending: Any) -> Outcome:
        console = self.console
        return Outcome(
            "".join(console.dialogue),
            "".join(console.output),
            console.reads,
            console.starved,
            tuple(console.typed_at),
            loading=self.loading,
            calls=tuple(self.calls),
            steps=tuple(self.steps),
            **ending,
        )

    def _reply(self, alive: bool) -> None:
        with self.sending:
            send(self.replies, Reply(self.outcomes, time.process_time() - self.started, alive))

    def _clear_folder(self) -> None:
        self.console.opened_files = False
        with contextlib.suppress(OSError):
            os.chdir(self.folder)
            for entry in os.scandir(self.folder):
                os.remove(entry)


def _seed(case: Case) -> None:
    import random

    random.seed(repr(case))


def _is_importing() -> bool:
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    while frame and "importlib" not in frame.f_code.co_filename:
        frame = frame.f_back
    return frame is not None


def _leave() -> NoReturn:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    _exit(0)


def main() -> None:
    """Serve jobs until the checker closes the pipe."""
    # The pipes move out of the way, so that nothing a program prints can pass for a reply.
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    with open(os.path.join(os.pardir, PULSE_FILE), "r+b") as file:
        pulse = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
    pulse[PID] = os.getpid()
    sys.argv = ["solution.py"]
    server = Server(replies, pulse)
    threading.Thread(target=server.watch, daemon=True).start()
    try:
        while job := receive(jobs):
            server.serve(job)
    finally:
        _leave()

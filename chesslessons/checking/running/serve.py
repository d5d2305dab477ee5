"""The worker process: it runs each job that it is sent, and reports what happened."""

import builtins
import contextlib
import gc
import marshal
import mmap
import os
import pickle
import queue
import random
import shutil
import sys
import threading
from collections.abc import Callable
from functools import partial
from os import _exit
from time import monotonic
from typing import IO, Any, NoReturn

from chesslessons.checking.running import protocol, testing, tracing
from chesslessons.checking.running.console import Console
from chesslessons.checking.running.leftovers import Snapshot, Surroundings
from chesslessons.checking.running.protocol import (
    Call,
    Case,
    Crash,
    Halt,
    Job,
    Outcome,
    Reply,
    Step,
)
from chesslessons.checking.running.watchdog import Watchdog
from chesslessons.checking.values import plain

# A reply is sent when it has cost this much, so that a wrong answer need not wait for every case.
REPLY_SECONDS = 0.6
REPLY_CHARACTERS = 3_000_000
# A check that loads a module is the last in its process, so the usual ones are loaded ahead.
USUAL_MODULES = ("collections", "copy", "functools", "heapq", "itertools", "math", "re", "string")


class Server:
    def __init__(self, replies: IO[bytes], pulse: memoryview, log: int, folder: str) -> None:
        self.replies, self.pulse = replies, pulse
        self.sending = threading.Lock()
        self.console = Console(self.abandon, lambda: tracing.line_of(sys._getframe()))
        self.console.install()
        self.builtins = dict(vars(builtins))
        self.watchdog = Watchdog(pulse, log, self.abandon)
        self.surroundings = Surroundings(folder)
        self.outcomes: list[Outcome] = []
        self.calls: list[Call] = []
        self.steps: list[Step] = []
        self.seen: list[tuple[int, Any]] = []
        self.started = 0.0
        self.loading = self.used = self.names_builtins = False
        self._remember()

    def serve(self, job: Job) -> None:
        """Do one job, under the watchdog's eye, and reply."""
        self.outcomes, self.started = [], self.watchdog.clock()
        self.console.output_matters = job.mode == "program"
        self.watchdog.start(job.seconds)
        self.watchdog.on_duty.set()
        self.watchdog.wind_alarm()
        alive = self._end_check() if job.mode == "end" else self._run_cases(job)
        with self.sending:
            self.watchdog.on_duty.clear()
            self._reply(alive)

    def abandon(self, halt: Halt) -> NoReturn:
        """Report and leave. An exception would not do: `except:` can swallow it."""
        sys.settrace(None)
        vars(builtins).update(self.builtins)
        try:
            self.sending.acquire()
            if self.watchdog.on_duty.is_set():
                done = self.outcomes[: self.pulse[protocol.CASE]]
                self.outcomes = [*done, self._outcome(halt=halt)]
                self._reply(alive=False)
        finally:
            _exit(0)

    def _remember(self) -> None:
        self.surroundings.restore()
        self.surroundings.disturbed = False
        self.console.reset(())
        self.snapshot = Snapshot(self, self.console, *threading.enumerate())

    def _end_check(self) -> bool:
        self.used = False
        self.console.reset(())
        self.surroundings.restore()
        return not self.surroundings.disturbed and self.snapshot.is_unchanged()

    def _run_cases(self, job: Job) -> bool:
        """Run the cases in order, as far as the first that does not end normally."""
        if not self.used:
            self.used = True
            _load_ahead(job)
            if not job.draws and not self.snapshot.is_unchanged():
                self._remember()
            self.started = self.watchdog.clock()
        self.watchdog.start(job.seconds)
        self.pulse[protocol.CASE] = characters = 0
        # The processor's clock is slow to read, and matters only once the wall clock has got there.
        due = monotonic() + REPLY_SECONDS
        if job.versions:
            runs = (partial(self._runner(job._replace(code=c)), job.cases[0]) for c in job.versions)
        else:
            run = self._runner(job)
            runs = (partial(run, case) for case in job.cases)
        for index, next_run in enumerate(runs):
            outcome = next_run()
            self.outcomes.append(outcome)
            self.pulse[protocol.CASE] = min(index + 1, len(job.versions or job.cases) - 1)
            characters += len(outcome.dialogue)
            has_ended = outcome.halt or outcome.loading or (outcome.crash and not job.persists)
            if (has_ended and not job.versions) or characters > REPLY_CHARACTERS:
                break
            if monotonic() > due and self.watchdog.clock() - self.started > REPLY_SECONDS:
                break
        return True

    def _runner(self, job: Job) -> Callable[[Case], Outcome]:
        code = marshal.loads(job.code) if job.code else compile("", "", "exec")
        self.names_builtins = b"builtins" in job.code + job.variables
        seeded = b"random" in job.code + job.variables or "random" in job.given
        is_probed = protocol.PROBE.encode() in job.code
        namespace: dict[str, Any] = {}
        if job.draws:
            from chesslessons.checking.plots import easel

            easel.clear()

        def run_file(lines: Case, record: bool = job.record) -> Outcome:
            nonlocal namespace
            self.console.reset(lines)
            self.surroundings.lay_out(job.files or {})
            if seeded:
                random.seed(repr(lines))
            try:
                namespace = _namespace(job)
            except pickle.UnpicklingError as error:
                return self._outcome(crash=tracing.describe(error.__cause__ or error))
            if is_probed:
                namespace[protocol.PROBE] = tracing.probe(self.seen)
            watched = job if record == job.record else job._replace(record=False, steps=0)
            return self._run(watched, exec, code, namespace)

        def read_value(case: Case) -> Outcome:
            outcome = run_file(case)
            if outcome.crash or outcome.halt:
                return outcome
            if job.name not in namespace:
                return outcome._replace(halt="missing")
            if job.draws:
                drawn = self._run(job, easel.held_by, namespace[job.name], job.draws == "picture")
                return outcome._replace(value=drawn.value, crash=drawn.crash)
            return outcome._replace(value=plain(namespace[job.name]))

        self.loading = job.mode == "function"
        if not self.loading:
            return run_file if job.mode == "program" else read_value

        loaded = run_file(job.typed, record=False)
        function = namespace.get(job.name)
        if not callable(function):
            return lambda case: loaded._replace(halt="" if loaded.crash else "missing")
        self.loading = False
        if job.draws:
            function = easel.handing_axes(function, job.draws == "picture")
        if job.subject:
            function = partial(testing.put_to_test, function, job.subject)

        def call(case: Case) -> Outcome:
            self.console.reset(())
            if job.files:
                self.surroundings.lay_out(job.files)
            if seeded:
                random.seed(repr(case))
            arguments = tuple(item if type(item) in (str, int) else plain(item) for item in case)
            outcome = self._run(job, function, *arguments)
            return outcome if arguments == case else outcome._replace(changed=True)

        return call

    def _run(self, job: Job, action: Callable[..., object], *arguments: Any) -> Outcome:
        self.watchdog.start(job.seconds)
        self.calls, self.steps = [], []
        self.seen.clear()
        failure = value = None
        if job.mode == "program" and job.name:
            sys.setprofile(tracing.spy(job.name, self.calls))
        if job.steps:
            sys.settrace(self._tracer(job))
        try:
            value = action(*arguments)
            sys.stdout.flush()
        except BaseException as error:
            failure = error
        if sys.gettrace() or sys.getprofile():
            sys.settrace(None)
            sys.setprofile(None)
        if self.names_builtins:  # Thousands of runs cannot each afford this.
            builtins.__dict__.update(self.builtins)
            for name in vars(builtins).keys() - self.builtins.keys():
                delattr(builtins, name)
        if sys.getrecursionlimit() < 1000:  # Our own calls need the room that Python started with.
            sys.setrecursionlimit(1000)
        if failure is None:
            return self._outcome(plain(value))
        if isinstance(failure, tracing.OutOfSteps | MemoryError):
            return self._outcome(halt="memory" if isinstance(failure, MemoryError) else "steps")
        if isinstance(failure, SystemExit):
            return self._outcome(exited=tracing.describe(failure).line)
        return self._outcome(crash=tracing.describe(failure))

    def _tracer(self, job: Job) -> tracing.Tracer:
        if not job.record:
            return tracing.counter(job.steps)
        console = self.console
        stop = partial(self.abandon, "steps") if job.pictures else tracing.run_out
        return tracing.recorder(self.steps, job.steps, lambda: console.size, stop, job.pictures)

    def _outcome(
        self, value: Any = None, crash: Crash | None = None, halt: Halt = "", exited: int = 0
    ) -> Outcome:
        console = self.console
        return Outcome(
            "".join(console.dialogue),
            "".join(console.output),
            console.reads,
            console.starved,
            tuple(console.typed_at),
            exited,
            value,
            crash,
            halt,
            False,
            self.loading,
            tuple(self.calls),
            tuple(self.steps),
            tuple(self.seen),
        )

    def _reply(self, alive: bool) -> None:
        seconds = max(self.watchdog.clock() - self.started, 0)
        protocol.send(self.replies, Reply([*map(tuple, self.outcomes)], seconds, alive))


def _namespace(job: Job) -> dict[str, Any]:
    """Make the names that are there before the learner's code runs."""
    namespace = {"__name__": "__main__", "__file__": "solution.py"}
    if job.given:
        exec(job.given, namespace)
    if job.variables:
        try:
            namespace.update(pickle.loads(job.variables))
        except Exception as error:
            # One may come from a module of the learner's own, which the worker does not see.
            raise pickle.UnpicklingError from error
    return namespace


def _load_ahead(job: Job) -> None:
    """Import what the exercise, the notebook and our own package supply, which is no leftover."""
    package = sys.modules[__name__.partition(".")[0]]
    random.seed("The first seed loads a module too.")
    with contextlib.suppress(Exception):
        _namespace(job)
        names = marshal.loads(job.code).co_names
        for name in names if package.__name__ in names else ():
            getattr(package, name, None)


def _listen(pipe: IO[bytes], jobs: "queue.SimpleQueue[Job]", folder: str) -> None:
    """Pass jobs on, and leave when the pipe closes: on any system, it does as the checker ends."""
    while job := protocol.receive(pipe):
        jobs.put(job)
    try:
        os.chdir(os.path.dirname(folder))
        shutil.rmtree(folder, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(0, 9)
    finally:
        _exit(0)


def main(folder: str, modules: list[str]) -> None:
    """Serve jobs until the checker closes the pipe."""
    # The pipes move out of the way, so that nothing a program prints can pass for a reply.
    requests, replies, log = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), os.dup(2)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    try:
        pulse = memoryview(mmap.mmap(log, protocol.PULSE_BYTES)).cast("q")
        pulse[protocol.PID] = os.getpid()
        sys.argv = ["solution.py"]
        jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(requests, jobs, folder), daemon=True).start()
        for module in (*USUAL_MODULES, *modules):
            __import__(module)
        gc.set_threshold(50_000)  # Or it looks through the outcomes again and again.
        server = Server(replies, pulse, log, folder)
        while True:
            server.serve(jobs.get())
    except BaseException:
        import traceback

        os.write(log, traceback.format_exc().encode())
    finally:
        _exit(protocol.OUR_FAULT)

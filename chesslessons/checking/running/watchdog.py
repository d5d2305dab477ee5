"""Inside the worker: time each run, in a way that is fair on a busy or sleeping machine."""

import faulthandler
import sys
import threading
from collections.abc import Callable
from time import monotonic, process_time, sleep, thread_time
from typing import NoReturn

from chesslessons.checking.running import leftovers
from chesslessons.checking.running.protocol import ALARM, BEAT, PATIENCE, Halt

# Waiting is counted in our own ticks, which stop whenever the whole process does.
TICK = 0.05
IDLE_TICKS = 30
MOST_TICKS = 1200
EXCUSED_SECONDS = 15
STUCK_IMPORT_SECONDS = 4
_EXCUSED_FILES = ("<frozen importlib", leftovers.__file__)


class Watchdog:
    """A thread that stops a run which computes or waits for too long."""

    def __init__(self, pulse: memoryview, log: int, abandon: Callable[[Halt], NoReturn]) -> None:
        self.pulse, self.log, self.abandon = pulse, log, abandon
        self.on_duty = threading.Event()
        self.limit = 0.0
        self.runs = 0
        self.excused = self.wound = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def start(self, limit: float) -> None:
        """Time a new run."""
        self.limit = limit
        self.runs += 1
        self.pulse[PATIENCE] = 0

    def wind_alarm(self) -> None:
        """End us even in 9 ** 9 ** 9, where no thread gets a turn, in case the checker is gone."""
        faulthandler.dump_traceback_later(self.pulse[ALARM], exit=True, file=self.log)
        self.wound = monotonic()

    def clock(self) -> float:
        """Give the processor time so far that the learner's code answers for."""
        return process_time() - self.excused

    def _watch(self) -> None:
        while self.on_duty.wait():
            self._time_run(self.runs)
            if not self.on_duty.is_set():
                faulthandler.cancel_dump_traceback_later()

    def _time_run(self, run: int) -> None:
        used = preparing = 0.0
        idle = 0
        before = process_time() - thread_time()
        for _ in range(MOST_TICKS):
            if monotonic() > self.wound + 2:
                self.wind_alarm()
            sleep(TICK)
            self.pulse[BEAT] += 1
            if run != self.runs or not self.on_duty.is_set():
                return
            spent = process_time() - thread_time() - before
            before += spent
            excused = _is_excused() and preparing < EXCUSED_SECONDS
            self.pulse[PATIENCE] = STUCK_IMPORT_SECONDS if excused else 0
            if excused:
                preparing += TICK
                self.excused += spent
                continue
            used += spent
            idle = idle + 1 if spent < 0.0002 else idle // 2
            if used > self.limit:
                self.abandon("time")
            if idle > IDLE_TICKS:
                break
        self.abandon("waiting")


def _is_excused() -> bool:
    """Say whether the time goes to an import or to our tidying, which a slow disk can hold up."""
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    while frame and not frame.f_code.co_filename.startswith(_EXCUSED_FILES):
        frame = frame.f_back
    return frame is not None

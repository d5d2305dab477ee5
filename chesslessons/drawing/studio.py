"""Paint in a second Python, which can be let go. A kernel that loads matplotlib keeps it for good.

This only saves memory: whatever does not go smoothly there is done here, as it is in a script.
A pool of `multiprocessing` would leave a resource tracker with each kernel, and outlive a kill.
"""

import atexit
import gc
import os
import pickle
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO, Any, TypeVar, cast

import cloudpickle

Result = TypeVar("Result")

_START = f"import sys; sys.path += sys.argv[1:]; from {__name__} import serve; serve()"
_SENDABLE = ("chesslessons", "cloudpickle", "builtins", "types")

_lock = threading.RLock()
_process: subprocess.Popen[bytes] | None = None
_after_use: Callable[[], None] | None = None
_owner = 0
"""The id of the process that called `allow`. A fork of it must keep off its pipes."""


def allow(after_use: Callable[[], None]) -> None:
    """Use a second Python from now on. `after_use` must see to it that `close` gets called."""
    global _after_use, _owner
    _after_use, _owner = after_use, os.getpid()


def run(job: Callable[[], Result]) -> Result:
    """Give the result of a job that needs matplotlib, if possible without loading that here."""
    if _after_use and _owner == os.getpid():
        if "matplotlib" not in sys.modules and (results := _send(job)):
            _after_use()
            return cast(Result, results[0])
        close()
    return job()


@atexit.register
def close() -> None:
    """Let the second Python go. The next job starts another."""
    global _process
    if _owner != os.getpid():
        return
    with _lock:
        process, _process = _process, None
    if process and process.stdin and process.stdout:
        # Asking comes first, because on Windows a kill may reach only a launcher.
        with suppress(OSError, subprocess.TimeoutExpired):
            process.stdin.close()
            process.wait(2)
        process.kill()
        process.wait()
        process.stdout.close()


class _OurCodeOnly(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, item: Any) -> Any:
        if callable(item) and str(item.__module__).partition(".")[0] not in _SENDABLE:
            raise pickle.PicklingError("A learner's code may print, or change their variables.")
        return super().reducer_override(item)


def _send(job: Callable[[], object]) -> list[object]:
    """List the job's result, or nothing if it has to be done here."""
    try:
        _OurCodeOnly(packed := BytesIO()).dump(job)
    except Exception:
        return []
    with _lock:
        for _ in range(2):  # It may have died since the last job.
            try:
                return _ask(packed.getvalue())
            except BaseException as error:
                close()  # After an interrupt too, or the next job would get this one's reply.
                if not isinstance(error, Exception):
                    raise
    return []


def _ask(job: bytes) -> list[object]:
    global _process
    _process = _process or subprocess.Popen(
        # With -P, a learner's random.py hides nothing.
        [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=sys.prefix,  # Windows cannot remove a folder that a process is in.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert _process.stdin and _process.stdout
    pickle.dump(job, _process.stdin)
    _process.stdin.flush()
    reply = ThreadPoolExecutor(1).submit(pickle.load, _process.stdout)
    while not wait([reply], 0.05).done:  # On Windows, only a wait that ends can be interrupted.
        pass
    return list(reply.result())


def serve() -> None:
    """Be the second Python, until the pipe closes: on any system, it does as the kernel ends."""
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    painting = ThreadPoolExecutor(1)
    try:
        while True:
            painting.submit(_answer, pickle.load(jobs), replies)
    finally:
        os._exit(0)


def _answer(job: bytes, replies: IO[bytes]) -> None:
    """An error or a warning gets no result, so that it comes again where the learner sees it."""
    reply = pickle.dumps([])
    with suppress(BaseException), warnings.catch_warnings(record=True) as warned:
        result = pickle.loads(job)()
        reply = reply if warned else pickle.dumps([result])
    replies.write(reply)
    replies.flush()
    gc.collect()  # Left to itself, Python keeps megabytes of figures for long.
    gc.freeze()  # What is left need not be looked through again.

"""Ways to run code in a worker, and to give it a Python that misbehaves as it starts."""

import contextlib
import sys
import time
import venv
from pathlib import Path
from unittest.mock import patch

import psutil

from chesslessons.checking.running import worker
from chesslessons.checking.running.protocol import Job
from chesslessons.checking.source import packed, parse

# It computes, as a virus scanner's share does, and so also uses processor time.
SLOW_START = "import time\nwhile time.process_time() < 2: pass"


def job(source, mode="program", **more):
    return Job(mode, code=packed(parse(source)), **more)


def run(source, **more):
    with worker.Worker() as running:
        return list(running.run(job(source, **more)).values())


def printed(source, **more):
    (outcome,) = run(source, **more)
    assert not (outcome.crash or outcome.halt), outcome
    return outcome.output.strip()


def worker_pid():
    return int(printed("import os\nprint(os.getpid())"))


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.02)
    return False


def is_gone(pid):
    def has_ended():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_until(has_ended)


@contextlib.contextmanager
def no_worker_yet():
    with patch.multiple(worker, _idle=[], _ahead=None, _marker=None, _when_idle=None):
        try:
            yield
        finally:
            worker._stop_idle()


@contextlib.contextmanager
def python_that_starts_with(source, folder):
    venv.create(folder, symlinks=sys.platform != "win32")
    packages = next(Path(folder).rglob("site-packages"))
    # A .pth file, because a sitecustomize of ours could be hidden by the system's own.
    (packages / "start.pth").write_text(f"import sys; exec({source!r})", encoding="utf-8")
    python = Path(folder, "Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    with no_worker_yet(), patch.object(sys, "executable", str(python)):
        yield

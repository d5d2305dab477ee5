"""The memory of the whole course, against Binder's 1 GB.

Real JupyterLab is started by `chesslessons start`. Each lesson is opened in Chromium and gets Run
All, and its kernel stays alive. The figure is the server with all its kernels, without the browser.
It is proportional set size where the system gives it (Linux): a library that ten kernels share is
counted once, as a container's limit counts it. The sum of resident sizes counts it ten times.
The baseline is the same server with as many kernels that have run nothing.
"""

import tempfile

import psutil

from chesslessons.exercises.course import lessons
from tests.benchmarks.row import Row
from tests.browser.lab import open_lab

LIMIT = 1000  # MB


def megabytes(pid):
    """The shared-aware size and the summed resident size of a process and all below it."""
    server = psutil.Process(pid)
    sizes = [member.memory_full_info() for member in (server, *server.children(recursive=True))]
    shared_aware = sum(getattr(size, "pss", size.rss) for size in sizes)
    return shared_aware / 1e6, sum(size.rss for size in sizes) / 1e6


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as home, open_lab(home) as lab:
        for lesson in lessons():
            lab.open(lesson.notebook)
        idle, _ = megabytes(lab.server.pid)
        for lesson in lessons():
            lab.open(lesson.notebook)
            lab.run_all()
            lab.save()
            outputs = [output for cell in lab.read().cells for output in cell.get("outputs", ())]
            assert all(output.output_type != "error" for output in outputs), lesson.notebook
        kernels = len(lab.server.api("kernels"))
        used, resident = megabytes(lab.server.pid)
    assert kernels == len(lessons())
    return [
        Row(
            f"Memory of JupyterLab and {kernels} lessons after Run All",
            f"{used:.0f} MB (resident sizes add up to {resident:.0f} MB)",
            f"{idle:.0f} MB ({kernels} kernels that have run nothing)",
            "under 1 GB",
            used < LIMIT,
        )
    ]

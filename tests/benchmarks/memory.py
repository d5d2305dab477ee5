"""The memory of many open lessons, against Binder's limit of 2 GB.

Real JupyterLab is started by `chesslessons start`. Each lesson is opened in Chromium and gets Run
All, and its kernel stays alive. The figure is the server with all its kernels, without the browser.
It is proportional set size where the system gives it (Linux): a library that ten kernels share is
counted once, as a container's limit counts it. The sum of resident sizes counts it ten times.
The baseline is the same server with as many kernels that have run nothing.
"""

import tempfile

import psutil

from chesslessons.exercises.course import COURSE
from tests.benchmarks.row import Row
from tests.browser.lab import open_lab

LIMIT = 2000  # MB
OPEN = COURSE.lessons[:15]


def megabytes(pid):
    """The shared-aware size and the summed resident size of a process and all below it."""
    server = psutil.Process(pid)
    sizes = [member.memory_full_info() for member in (server, *server.children(recursive=True))]
    shared_aware = sum(getattr(size, "pss", size.rss) for size in sizes)
    return shared_aware / 1e6, sum(size.rss for size in sizes) / 1e6


def run_lessons(lab, chosen):
    """The memory in use after Run All in each of these lessons, which all stay open."""
    sizes = []
    for lesson in chosen:
        lab.open(lesson.notebook)
        lab.run_all()
        lab.save()
        outputs = [output for cell in lab.read().cells for output in cell.get("outputs", ())]
        assert all(output.output_type != "error" for output in outputs), lesson.notebook
        sizes.append(megabytes(lab.server.pid))
    assert len(lab.server.api("kernels")) == len(chosen)
    return sizes


def stop_kernels(lab):
    lab.page.goto("about:blank")
    lab.server.stop_kernels()


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as home, open_lab(home) as lab:
        sizes = run_lessons(lab, OPEN)
        stop_kernels(lab)
        idle = []
        for lesson in OPEN:
            lab.open(lesson.notebook)
            idle.append(megabytes(lab.server.pid)[0])

    def row(count):
        used, resident = sizes[count - 1]
        return Row(
            f"Memory of JupyterLab with {count} lessons open, straight after Run All",
            f"{used:.0f} MB (resident sizes add up to {resident:.0f} MB)",
            f"{idle[count - 1]:.0f} MB ({count} kernels that have run nothing)",
            f"under {LIMIT} MB",
            used < LIMIT,
        )

    return [row(5), row(len(OPEN))]

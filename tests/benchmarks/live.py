"""The course in a browser alone, from a host on this machine.

First output: in a new profile, from asking for the page until lesson 00's first cell shows its
board, as the median of 3. The baseline is a notebook with `1 + 1` in the same JupyterLite, without
the course and its widgets: it has only the packages that a plain kernel loads, jedi included.
The download is all that the first visit asks for, with gzip.
A check: from sending the `knight-move` cell to its reply, as the median of 9.
"""

import gzip
import json
import re
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

import nbformat

from chesslessons.exercises.course import COURSE
from scripts.live import packages, pyodide, site
from tests.benchmarks.row import Row
from tests.benchmarks.running import seconds
from tests.browser.lab import start_browser
from tests.browser.live import hosted, visit

FIRST = "00_start_here.ipynb"
KERNELS_OWN = ("comm", "ipykernel", "micropip", "piplite", "pyodide-kernel", "jedi", "parso")


def make_plain(live):
    python = live / site.PYTHON
    lock = json.loads((python / pyodide.LOCK).read_bytes())
    for name in ("jedi", "parso"):
        lock["packages"][name] = packages.write(name, packages._installed(name), python)
    (python / pyodide.LOCK).write_text(json.dumps(lock))
    config = json.loads((live / "jupyter-lite.json").read_bytes())
    (kernel,) = config["jupyter-config-data"]["litePluginSettings"].values()
    loaded = sorted({*KERNELS_OWN, *packages._with_requirements(("ipython",))})
    kernel["loadPyodideOptions"] = {"packages": loaded}
    (live / "jupyter-lite.json").write_text(json.dumps(config))
    lesson = nbformat.read(live / "files" / FIRST, 4)
    lesson.cells[1:] = [nbformat.v4.new_code_cell("1 + 1")]
    nbformat.write(lesson, live / "files" / FIRST)


def first_output(browser, folder, sign):
    """Give the seconds, and the addresses that were asked for."""
    profile = tempfile.mkdtemp(dir=folder.parent)
    with hosted(folder) as url, visit(browser, url, profile) as visitor:
        start = time.perf_counter()
        visitor.open(FIRST)
        visitor.run(1)
        visitor.output(1).locator(sign).wait_for()
        return time.perf_counter() - start, visitor.requests


def megabytes(host, requests):
    paths = {host / unquote(urlsplit(url).path)[1:] for url in requests if re.match("http", url)}
    return sum(len(gzip.compress(path.read_bytes())) for path in paths if path.is_file()) / 1e6


def check_seconds(browser, folder, profile):
    knight = COURSE.find("knight-move")

    def once():
        cell = nbformat.v4.new_code_cell(knight.cell(f"{knight.solution}\n# {time.time()}"))
        assert visitor.run_unseen([cell])[0]["passed"]

    with hosted(folder) as url, visit(browser, url, profile) as visitor:
        visitor.open(FIRST)
        return seconds(once, 9)


def measure():
    with tempfile.TemporaryDirectory() as scratch, start_browser() as browser:
        ours, plain = Path(scratch, "ours"), Path(scratch, "plain")
        site.build(ours / "live", None)
        make_plain(Path(shutil.copytree(ours / "live", plain / "live")))
        visits = [first_output(browser, ours, "[role=grid]") for _ in range(3)]
        empty = median(first_output(browser, plain, "pre")[0] for _ in range(3))
        size = megabytes(Path(scratch), visits[0][1])
        check = check_seconds(browser, ours, Path(scratch, "profile"))
    first = median(each for each, _ in visits)
    return [
        Row(
            f"The first output in a browser, after a download of {size:.0f} MB",
            f"{first:.1f} s ({first / empty:.2f}×)",
            f"{empty:.1f} s in an empty notebook",
            "at most 1.3×",
            first <= 1.3 * empty,
        ),
        Row("A pass of `knight-move` there", f"{check:.2f} s", "", "under 0.3 s", check < 0.3),
    ]

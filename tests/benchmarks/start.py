"""A learner's first start: `uv run chesslessons` in a new copy, until JupyterLab answers.

uv's cache is empty, so this needs the network, and the figure depends on it. It is the median of 3.
The baseline is commit 670b448, so the clone must have its history.
"""

import os
import subprocess
import tarfile
from io import BytesIO
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.row import Row
from tests.browser.lab import start_server


def first_start(commit):
    with TemporaryDirectory() as folder:
        with tarfile.open(
            fileobj=BytesIO(subprocess.check_output(["git", "archive", commit]))
        ) as tar:
            tar.extractall(folder, filter="data")
        own = {"UV_CACHE_DIR": f"{folder}/.cache", "JUPYTER_DATA_DIR": f"{folder}/.jupyter"}
        began = perf_counter()
        with start_server(folder, ["uv", "run", "chesslessons"], {**os.environ, **own}):
            return perf_counter() - began


def measure():
    ours, before = (median(first_start(commit) for _ in range(3)) for commit in ("HEAD", "670b448"))
    return [Row("First start", f"{ours:.1f} s", f"{before:.1f} s", "half", ours <= before / 2)]

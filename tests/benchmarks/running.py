"""How long it takes to run and judge code, beside the last release in the same run.

This file is run as a script in both checkouts, and uses only what both have. The release is taken
from git, and uv installs it in a temporary environment.

Checks: in a real kernel, a cell is run 15 times with no pause, and with a new comment each time so
that the file and the record are written. The figure is the median, from sending the cell to the
kernel's reply. A drawing's cell only defines its function. The bare run is the same compiled
`knight-move` 4,096 times in one loop. Runaway code: the slowest of the ways below, each the median
of 3. Lesson 04b: the median of 3 times Run All in a new kernel. Homework 5: see grading.py.
"""

import contextlib
import io
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

RELEASE = "60b05c8"
ROOT = Path(__file__).resolve().parents[2]
RUNAWAYS = (
    "while True: pass",
    "n = 1\n    while n != 0: n -= 2",
    "while True:\n        try: int(square)\n        except: pass",
    "while True: print(square)",
    "seen = []\n    while True: seen.append(square)",
    "seen = []\n    while True: seen = seen + [square]",
    "while True: square = square + square",
    "return row_number(square)",
)


def seconds(action, times):
    def once():
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return median(once() for _ in range(times))


def figures():
    from chesslessons.exercises.course import COURSE
    from tests.benchmarks import course, grading
    from tests.notebook.desk import open_desk
    from tests.notebooks.lessons import NOTEBOOKS, read, solved

    def check(name, code=None, times=15):
        exercise = COURSE.find(name)

        def once():
            cell = exercise.cell(f"{code or exercise.solution}\n# {time.time()}")
            assert desk.run(own, cell).progress["passed"] == (not code)

        own = desk.add("")
        desk.type(exercise.given)
        return seconds(once, times)

    def bare():
        code = compile(knight.solution, "solution.py", "exec")
        with contextlib.redirect_stdout(io.StringIO()):
            for case in knight.cases():
                exec(code, {"input": iter(case).__next__})

    knight = COURSE.find("knight-move")
    with tempfile.TemporaryDirectory() as folder, open_desk(Path(folder), "03") as desk:
        desk.run("from chesslessons import")
        time.sleep(3)
        found = {name: check(name) for name in ("count-dark", "knight-move", "draw-path")}
        runaways = (f"def row_number(square):\n    {body}" for body in RUNAWAYS)
        found["runaway"] = max(check("row-number", code, 3) for code in runaways)
    found["bare"] = seconds(bare, 15)
    lesson = next(path for path in NOTEBOOKS if path.name.startswith("04b"))
    found["04b"] = median(course.run_all_seconds(solved(read(lesson))) for _ in range(3))
    with tempfile.TemporaryDirectory() as folder:
        grading.grade(Path(folder), "homework-5", 1)  # This builds the sandbox, if need be.
        _, found["30 students"] = grading.grade(Path(folder), "homework-5", 30)
        found["homework"], found["300 students"] = grading.grade(Path(folder), "homework-5", 300)
    return found


def figures_of(checkout):
    settings = {n: v for n, v in os.environ.items() if n != "VIRTUAL_ENV"} | {"PYTHONPATH": "."}
    command = ["uv", "run", "-q", "--locked", "python", "-P", __file__]
    said = subprocess.run(command, cwd=checkout, env=settings, check=True, stdout=subprocess.PIPE)
    return json.loads(said.stdout.splitlines()[-1])


def measure():
    from tests.benchmarks.row import Row

    with tempfile.TemporaryDirectory() as old:
        subprocess.run(["git", "clone", "-q", ROOT, old], check=True)
        subprocess.run(["git", "checkout", "-q", RELEASE], cwd=old, check=True)
        then, now = figures_of(old), figures_of(ROOT)

    def row(what, figure, form, limit):
        ours, theirs = figure(now), f"{form.format(figure(then))} at {RELEASE}"
        return Row(what, form.format(ours), theirs, f"under {form.format(limit)}", ours < limit)

    return [
        row("A passing check of `count-dark`", lambda f: 1000 * f["count-dark"], "{:.0f} ms", 20),
        row(
            f"One of `knight-move`, against its bare run of {1000 * now['bare']:.0f} ms",
            lambda f: f["knight-move"] / f["bare"],
            "{:.1f}×",
            6,
        ),
        row("One of the drawing `draw-path`", lambda f: f["draw-path"], "{:.2f} s", 0.2),
        row("The slowest message on code that runs away", lambda f: f["runaway"], "{:.2f} s", 0.5),
        row("Run All on lesson 04b, solved", lambda f: f["04b"], "{:.1f} s", 5),
        row("Grading Homework 5 for 300 students", lambda f: f["homework"], "{:.1f} s", 30),
        row(
            f"Its peak memory of {now['300 students']:.0f} MB, against that for 30 students",
            lambda f: f["300 students"] / f["30 students"],
            "{:.2f}×",
            1.25,
        ),
    ]


if __name__ == "__main__":
    print(json.dumps(figures()))

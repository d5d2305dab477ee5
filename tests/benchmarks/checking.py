"""How long a check takes, in a warm process.

Passing: in a real kernel, the cell of a small exercise and that of knight-move, with its 4,096
pairs, are each run 15 times with no pause, and with a new comment each time so that the file and
the record are written. The figure is the median, from sending the cell to the kernel's reply. Then
the same is done with a Python that takes two seconds to start, and the slowest is given too.
The baseline for knight-move runs the same compiled program 4,096 times in this process.
Diagnosis: every wrong program in tests/exercises/attempts is judged once, and its picture painted.
Those that must first run into the limit of time or memory are counted apart.
A message is cut short if it differs from the transcript, for which the search has ample time.
Accuracy is on those same programs, so it shows that nothing broke, not how unseen ones fare.
"""

import contextlib
import io
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from chesslessons.checking.running.worker import warm_up

from chesslessons.checking.judge import judge_source
from chesslessons.exercises.course import find_exercise
from tests.benchmarks.row import Row
from tests.checking.plots import TOUR
from tests.exercises import transcript
from tests.exercises.corpus import programs
from tests.notebook.desk import open_desk

SLOW_PYTHON = """\
import os
from chesslessons.checking.running.worker import warm_up
from tests.checking.workers import SLOW_START, python_that_starts_with
slow_python = python_that_starts_with(SLOW_START, os.path.abspath("venv"))
slow_python.__enter__()
warm_up()"""


def measure() -> list[Row]:
    return [*_passing(), *_failing(), _drawing()]


def _passing():
    small, knight = find_exercise("count-dark"), find_exercise("knight-move")
    with tempfile.TemporaryDirectory() as folder, open_desk(Path(folder), "03") as desk:
        desk.run("from chesslessons import")
        usual = _warm_checks(desk, small, knight)
        children = psutil.Process(desk.manager.provisioner.pid).children()
        (worker,) = (child for child in children if "running.serve" in " ".join(child.cmdline()))
        idle = worker.memory_info().rss / 1e6
        assert not desk.type(SLOW_PYTHON).failed
        slow = _warm_checks(desk, small, knight)
    bare = statistics.median(_seconds(_run_bare, knight) for _ in range(7))
    for exercise, baseline, target in ((small, "none", 50), (knight, f"{bare:.3f} s bare", 120)):
        median, slowed = (statistics.median(times[exercise.id]) for times in (usual, slow))
        slowest = max(slow[exercise.id])
        what = f"Passing {exercise.id} check, {len(exercise.cases()):,} cases"
        yield Row(what, f"{median:.0f} ms", baseline, f"under {target} ms", median < target)
        yield Row(
            "The same, where Python takes 2 s to start",
            f"{slowed:.0f} ms (slowest {slowest:.0f} ms)",
            f"{median:.0f} ms",
            f"under {target} ms, and none waits for a start",
            slowed < target and slowest < 1000,
        )
    yield Row("Memory of the idle worker", f"{idle:.0f} MB", "none", "under 30 MB", idle < 30)


def _warm_checks(desk, *exercises):
    """The milliseconds of each check, by exercise."""

    def passes(exercise):
        assert desk.type(exercise.cell(f"{exercise.solution}\n# {time.time()}")).passed

    time.sleep(5)
    return {e.id: [1000 * _seconds(passes, e) for _ in range(15)] for e in exercises}


def _failing():
    knight = find_exercise("knight-move")
    warm_up()
    _diagnose(next(program for program in programs() if program.label == "sum-is-three"))
    checked = statistics.median(_seconds(_passes, knight) for _ in range(7))
    runs = [(program, *_diagnose(program)) for program in programs()]
    wrong = [(p.label, verdict, seconds) for p, verdict, seconds in runs if p.label != "right"]
    ending = [seconds for _, verdict, seconds in wrong if "was stopped" not in verdict.message]
    endless = [seconds for _, verdict, seconds in wrong if "was stopped" in verdict.message]
    agreed = sum(verdict.passed == (program.label == "right") for program, verdict, _ in runs)
    named = sum(verdict.mistake == label for label, verdict, _ in wrong)
    false = sum(verdict.mistake not in (label, None) for label, verdict, _ in wrong)
    said = transcript.stored()
    short = sum(
        transcript.entry(v) != said[transcript.heading(p.exercise, p.source)] for p, v, _ in runs
    )
    return [
        Row(
            "Verdicts and causes on the programs that the checker was built on",
            f"{agreed} of {len(runs)} verdicts; {named} of {len(wrong)} causes, {false} false",
            "model-written labels",
            "every verdict, 85% of causes, at most 2% false",
            agreed == len(runs) and named >= 0.85 * len(wrong) and false <= 0.02 * len(wrong),
        ),
        Row(
            "Messages that the search's time limit cuts short",
            f"{short} of {len(wrong)}",
            "a search with ample time",
            "at most 1%",
            short <= 0.01 * len(wrong),
        ),
        Row(
            f"Slowest of {len(ending)} diagnoses, picture included",
            f"{max(ending):.2f} s (median {statistics.median(ending):.2f} s)",
            f"{checked:.2f} s for a pass",
            "under 1.5 s",
            max(ending) < 1.5,
        ),
        Row(
            f"Slowest of {len(endless)} messages on code that runs away",
            f"{max(endless):.2f} s",
            f"{knight.seconds:.2f} s limit for one run",
            "about 2 s at most",
            max(endless) < 2,
        ),
    ]


def _drawing():
    took = statistics.median(_seconds(_passes, TOUR) for _ in range(5))
    bare = _seconds(subprocess.check_call, [sys.executable, "-c", "import matplotlib.pyplot"])
    baseline = f"{bare:.2f} s to import pyplot"
    return Row("Passing check of a picture", f"{took:.2f} s", baseline, "about 1 s", took < 1.5)


def _seconds(action, argument):
    start = time.perf_counter()
    action(argument)
    return time.perf_counter() - start


def _passes(exercise):
    assert judge_source(exercise, exercise.solution).passed


def _run_bare(exercise):
    code = compile(exercise.solution, "solution.py", "exec")
    with contextlib.redirect_stdout(io.StringIO()):
        for case in exercise.cases():
            exec(code, {"input": iter(case).__next__})


def _diagnose(program):
    start = time.perf_counter()
    verdict = judge_source(find_exercise(program.exercise), program.source)
    if picture := verdict.picture and verdict.picture():
        picture.png()
    return verdict, time.perf_counter() - start

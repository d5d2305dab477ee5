"""How long a check takes, in a warm process.

Passing: the solution of knight-move is checked on all 4,096 pairs, start of the worker included.
The baseline runs the same compiled program 4,096 times in this process. Each is the median of 7.
Diagnosis: every wrong program in tests/exercises/attempts is judged once, and its picture painted.
Those that must first run into the limit of time or memory are counted apart.
Accuracy is on those same programs, so it shows that nothing broke, not how unseen ones fare.
"""

import contextlib
import io
import statistics
import time

from chesslessons.checking.judge import judge_source
from chesslessons.exercises.course import find_exercise
from tests.benchmarks.row import Row
from tests.exercises.corpus import programs


def measure() -> list[Row]:
    knight = find_exercise("knight-move")
    _diagnose(next(program for program in programs() if program.label == "sum-is-three"))
    checked = statistics.median(_seconds(_passes, knight) for _ in range(7))
    bare = statistics.median(_seconds(_run_bare, knight) for _ in range(7))
    runs = [(program, *_diagnose(program)) for program in programs()]
    wrong = [(p.label, verdict, seconds) for p, verdict, seconds in runs if p.label != "right"]
    ending = [seconds for _, verdict, seconds in wrong if "was stopped" not in verdict.message]
    endless = [seconds for _, verdict, seconds in wrong if "was stopped" in verdict.message]
    agreed = sum(verdict.passed == (program.label == "right") for program, verdict, _ in runs)
    named = sum(verdict.mistake == label for label, verdict, _ in wrong)
    false = sum(verdict.mistake not in (label, None) for label, verdict, _ in wrong)
    return [
        Row(
            "Verdicts and causes on the programs that the checker was built on",
            f"{agreed} of {len(runs)} verdicts; {named} of {len(wrong)} causes, {false} false",
            "model-written labels",
            "every verdict, 85% of causes, at most 2% false",
            agreed == len(runs) and named >= 0.85 * len(wrong) and false <= 0.02 * len(wrong),
        ),
        Row(
            "Passing knight-move check, 4,096 pairs",
            f"{checked:.3f} s",
            f"{bare:.3f} s bare",
            "at most 3 times bare, or under 0.3 s",
            checked <= 3 * bare or checked < 0.3,
        ),
        Row(
            f"Slowest of {len(ending)} diagnoses, picture included",
            f"{max(ending):.2f} s (median {statistics.median(ending):.2f} s)",
            f"{checked:.2f} s for a pass",
            "under 1 s",
            max(ending) < 1,
        ),
        Row(
            f"Slowest of {len(endless)} messages on code that runs away",
            f"{max(endless):.2f} s",
            f"{knight.seconds:.2f} s limit for one run",
            "about 2 s at most",
            max(endless) < 2,
        ),
    ]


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

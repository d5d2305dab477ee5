"""How long a diagnosis takes, in a warm process.

Every wrong program in tests/exercises/attempts is judged once, and its picture painted. Those that
run away are left to running.py. Accuracy is on those same programs, so it shows that nothing
broke, not how unseen ones fare.
"""

import statistics
import time

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from tests.benchmarks.row import Row
from tests.exercises import transcript
from tests.exercises.corpus import programs


def measure() -> list[Row]:
    knight = COURSE.find("knight-move")
    _diagnose(next(program for program in programs() if program.label == "sum-is-three"))
    checked = statistics.median(_seconds(_passes, knight) for _ in range(7))
    runs = [(program, *_diagnose(program)) for program in programs()]
    wrong = [(p.label, verdict, seconds) for p, verdict, seconds in runs if p.label != "right"]
    ending = [seconds for _, verdict, seconds in wrong if "was stopped" not in verdict.message]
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
            f"Slowest of {len(ending)} diagnoses, picture included",
            f"{max(ending):.2f} s (median {statistics.median(ending):.2f} s)",
            f"{checked:.2f} s for a pass",
            "under 1.5 s",
            max(ending) < 1.5,
        ),
    ]


def _seconds(action, argument):
    start = time.perf_counter()
    action(argument)
    return time.perf_counter() - start


def _passes(exercise):
    assert judge_source(exercise, exercise.solution).passed


def _diagnose(program):
    start = time.perf_counter()
    verdict = transcript.judged(program.exercise, program.source)
    if picture := verdict.picture and verdict.picture():
        picture.png()
    return verdict, time.perf_counter() - start

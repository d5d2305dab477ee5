"""What each mechanism of the diagnosis earns: the messages that change when it is switched off.

    python -m tests.benchmarks.mechanisms STUDENTS CONTESTS

The two folders are those of students.py and contests.py, of which the labelled programs are used.
Two problems are left out, since their solutions take minutes. The corpus is the wrong programs in
attempts/ and comparing.txt.
"""

import json
import sys
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from tests.benchmarks import contests, students
from tests.checking.test_comparing import COMPARED, EXERCISES
from tests.exercises import corpus

SLOW = ("abc331-b", "abc346-b")
# The function that is the mechanism, and what it gives when it is off.
MECHANISMS = {
    "Well-known slips": ("lessontutor.diagnosis.search.well_known", ()),
    "Small edits": ("lessontutor.diagnosis.search.edits_of", ()),
    "Parts of a solution": ("lessontutor.diagnosis.search.grafts", ()),
    "The first of several mistakes": ("lessontutor.diagnosis.repairs.first_mistake", None),
    "Spare inputs": ("lessontutor.judging.inputs._like_its_own", []),
    "Beside the point": ("lessontutor.diagnosis.search.Search.is_beside_the_point", False),
}


def programs(student_data, contest_data):
    labels = json.loads(students.LABELS.read_text())
    questions = {n: students.question(student_data / f"question_{n}") for n in (4, 5)}
    for number, path in students.programs(student_data, questions, "wrong"):
        if path.stem in labels:
            yield "students", questions[number], path.read_text()
    labels = json.loads(contests.LABELS.read_text())
    for folder, exercise in contests.programs(contest_data):
        if folder.name in labels and exercise.id not in SLOW:
            yield "contests", exercise, (folder / contests.FILES[0]).read_text(encoding="utf-8")
    for program in corpus.programs():
        if program.label != "right":
            yield "corpus", COURSE.find(program.exercise), program.source
    for name, source, *_ in COMPARED:
        yield "corpus", EXERCISES[name], source


def changed_by(exercise, source):
    """Name the mechanisms without which a program gets another message."""
    with ExitStack() as stack:
        spies = {
            name: stack.enter_context(
                patch(target, autospec=True, side_effect=resolve_name(target))
            )
            for name, (target, _) in MECHANISMS.items()
        }
        message = judge_source(exercise, source).message
    for name, (target, nothing) in MECHANISMS.items():
        if spies[name].called:
            with patch(target, return_value=nothing):
                if judge_source(exercise, source).message != message:
                    yield name


def main():
    counts = defaultdict(Counter)
    for kind, exercise, source in programs(*map(Path, sys.argv[1:])):
        for name in ("All programs", *changed_by(exercise, source)):
            counts[name][kind] += 1
    for name, count in counts.items():
        print(name, dict(count))


if __name__ == "__main__":
    main()

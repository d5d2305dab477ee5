"""Judge every hand-in, on all cores, and give each student one grade."""

import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from chesslessons.checking.course import Course
from chesslessons.checking.exercise import Exercise
from chesslessons.checking.faults import own_up
from chesslessons.checking.judge import judge_source
from chesslessons.classroom.archive import Unreadable
from chesslessons.classroom.grading.answers import find_answers
from chesslessons.classroom.grading.handins import HandIn

MOST_RIVALS = 4


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_ATTEMPTED = "not attempted"
    MISSING = "missing"
    UNREADABLE = "unreadable"
    AMBIGUOUS = "ambiguous"


@dataclass(frozen=True)
class Grade:
    student: str
    number: str
    status: Status
    feedback: str
    mistake: str | None = None
    file: str = ""

    @property
    def judged(self) -> bool:
        return self.status in (Status.PASSED, Status.FAILED, Status.NOT_ATTEMPTED)


def missing(student: str, number: str) -> Grade:
    return Grade(student, number, Status.MISSING, "No file was handed in.")


def grade_one(course: Course, exercise: Exercise, hand_in: HandIn) -> Grade:
    """Find one student's answer and judge it as `check` would."""
    if not hand_in.files:
        return missing(hand_in.student, hand_in.number)
    grade = partial(Grade, hand_in.student, hand_in.number)
    try:
        answers = find_answers(hand_in.files, course, exercise)
    except Unreadable as problem:
        return grade(Status.UNREADABLE, str(problem))
    verdicts = [judge_source(exercise, answer.source) for answer in answers[:MOST_RIVALS]]
    if broken := [verdict for verdict in verdicts if not verdict.judged]:
        return grade(Status.UNREADABLE, broken[0].message)
    if len(answers) > 1:
        results = ", ".join(
            f"{answer.file} {'passes' if verdict.passed else 'does not pass'}"
            for answer, verdict in zip(answers, verdicts, strict=False)
        )
        words = f"It is not clear which of {len(answers)} different files is the answer: {results}."
        return grade(Status.AMBIGUOUS, f"{words} Hand in only one.")
    verdict = verdicts[0]
    failed = Status.FAILED if verdict.attempted else Status.NOT_ATTEMPTED
    status = Status.PASSED if verdict.passed else failed
    return grade(status, verdict.message, verdict.mistake, answers[0].file)


def grade_all(course: Course, exercise: Exercise, hand_ins: Sequence[HandIn]) -> Iterator[Grade]:
    """Yield the grades in order. The threads mostly wait: each answer runs in its own process."""

    def grade(hand_in: HandIn) -> Grade:
        try:
            return grade_one(course, exercise, hand_in)
        except Exception as error:  # A fault on one hand-in must not cost the class its grades.
            words = own_up(error, "the grading of this hand-in")
            return Grade(hand_in.student, hand_in.number, Status.UNREADABLE, words)

    pool = ThreadPoolExecutor(_cores())
    try:
        yield from pool.map(grade, hand_ins)
    finally:
        pool.shutdown(cancel_futures=True)


def summary(grades: Sequence[Grade]) -> str:
    """What to tell the next lecture, and whose work the teacher must open."""
    counts = Counter(grade.status for grade in grades)
    rest = [f"{counts[status]} {status}" for status in list(Status)[1:] if counts[status]]
    lines = [
        f"{counts[Status.PASSED]} of {len(grades)} passed." + f" {', '.join(rest)}." * bool(rest)
    ]
    failed = [grade for grade in grades if grade.status is Status.FAILED]
    examples = {grade.mistake: grade.feedback for grade in reversed(failed)}
    known = Counter(grade.mistake for grade in failed if grade.mistake)
    if failed:
        lines += ["", "The commonest mistakes:"]
    for mistake, count in known.most_common(8):
        example = textwrap.wrap(f"For example: {_one_line(examples[mistake])}", 72)
        lines += [f"{count:5}  {mistake}", *(f"       {line}" for line in example)]
    if others := len(failed) - sum(count for _, count in known.most_common(8)):
        lines.append(f"{others:5}  with a rarer cause, or none that is known")
    doubtful = [grade for grade in grades if grade.status in (Status.UNREADABLE, Status.AMBIGUOUS)]
    if doubtful:
        lines += ["", "Look at these yourself:"]
        lines += [f"  {grade.student}: {_one_line(grade.feedback)}" for grade in doubtful]
    return "\n".join(lines)


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

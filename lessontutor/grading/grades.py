"""Grade a class on all cores, in two steps: first every verdict, then the cause of each failure."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import TypeVar

from tqdm import tqdm

from lessontutor.checking.judge import judge_source
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.faults import own_up
from lessontutor.grading.answers import SPARE, Search, find_answers
from lessontutor.grading.credit import Credit, Shares
from lessontutor.grading.handins import HandIn
from lessontutor.grading.matching import Match, Matcher, rank_for
from lessontutor.running.protocol import Host
from lessontutor.words import some
from lessontutor.work.archive import Unreadable

Item = TypeVar("Item")
Done = TypeVar("Done")
NO_SHARES, NO_CREDIT, FULL_CREDIT = Shares(), Credit(), Credit(Fraction(1))


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_ATTEMPTED = "not attempted"
    MISSING = "missing"
    UNREADABLE = "unreadable"
    NOT_RUN = "not run"
    """It needs a package that the sandbox lacks."""


@dataclass(frozen=True)
class Grade:
    """How one student did on one exercise."""

    status: Status
    feedback: str
    file: str = ""
    source: str = ""
    credit: Credit = NO_CREDIT
    verdict: Verdict | None = None
    """What the second step found. With one that is not `judged`, there is no mark."""
    has_saved_pass: bool = False
    """A notebook shows a pass. If the status is another, that could not be repeated."""

    @property
    def mistake(self) -> str | None:
        return None if self.verdict is None else self.verdict.mistake


@dataclass(frozen=True)
class Result:
    student: str
    number: str
    grades: dict[Exercise, Grade]

    @property
    def has_mark(self) -> bool:
        """Some part was judged, and the judging broke on none."""
        grades = self.grades.values()
        if any(grade.verdict is not None and not grade.verdict.judged for grade in grades):
            return False
        return any(grade.status not in (Status.MISSING, Status.UNREADABLE) for grade in grades)


NOTHING = Grade(Status.MISSING, "No file was handed in.")


def grade_all(
    course: Course,
    exercises: Sequence[Exercise],
    hand_ins: Sequence[HandIn],
    host: Host,
    shares: Shares = NO_SHARES,
) -> list[Result]:
    matcher = Matcher(course, exercises, shares, host)
    results = _on_all_cores(partial(_first_step, course, matcher), hand_ins, "Grading")
    return _second_step(results, host)


def _first_step(course: Course, matcher: Matcher, hand_in: HandIn) -> Result:
    exercises = matcher.exercises
    try:
        search = find_answers(hand_in.files, course, exercises)
        matches = matcher.match(search.answers)
        grades = {each: _grade(each, hand_in, search, matches) for each in exercises}
        for each, grade in grades.items():
            grades[each] = replace(
                grade,
                file=search.ungarbled(grade.file),
                feedback=search.ungarbled(grade.feedback),
                has_saved_pass=each.id in search.saved_passes,
            )
    except Unreadable as problem:
        grades = dict.fromkeys(exercises, Grade(Status.UNREADABLE, str(problem)))
    except Exception as error:  # A fault on one hand-in must not cost the class its grades.
        words = own_up(error, "the grading of this hand-in")
        grades = dict.fromkeys(exercises, Grade(Status.UNREADABLE, words))
    return Result(hand_in.student, hand_in.number, grades)


def _grade(
    exercise: Exercise, hand_in: HandIn, search: Search, matches: dict[Exercise, Match]
) -> Grade:
    match = matches.get(exercise)
    if match and match.passed:
        answer = match.answer
        return Grade(Status.PASSED, match.praise, answer.file, answer.source, FULL_CREDIT)
    rank = rank_for(exercise, match.answer) if match else SPARE
    problems = [
        p.words for p in search.problems if p.rank < rank and p.exercise in (None, exercise)
    ]
    if problems:
        return Grade(Status.UNREADABLE, " ".join(problems[:3]))
    if match:
        return Grade(Status.FAILED, "", match.answer.file, match.answer.source, match.credit)
    return _without_answer(exercise, hand_in, search, matches)


def _without_answer(
    exercise: Exercise, hand_in: HandIn, search: Search, matches: dict[Exercise, Match]
) -> Grade:
    if not hand_in.files:
        return NOTHING
    with_code = list(dict.fromkeys(answer.file for answer in search.answers))
    others = search.unopened if with_code else [file.name for file in hand_in.files]
    if others:
        words = f"We found no Python code of yours in {some(others)}."
        return Grade(Status.UNREADABLE, f"{words} Hand in your .py file or the notebook.")
    words = f"Nothing for {exercise.id} was found in {some(with_code)}."
    may_hold_both = any(not (it.passed or it.answer.exercise) for it in matches.values())
    if may_hold_both and exercise.kind is Kind.PROGRAM:
        words += " Each program needs a file of its own."
    if matches:
        return Grade(Status.MISSING, words)
    return Grade(Status.UNREADABLE, f"{words} It seems to be meant for another exercise.")


def _second_step(results: list[Result], host: Host) -> list[Result]:
    """Explain each different wrong answer once."""
    failures = dict.fromkeys(
        (exercise, grade.source)
        for result in results
        for exercise, grade in result.grades.items()
        if grade.status is Status.FAILED
    )
    found = _on_all_cores(lambda pair: _explain(*pair, host), failures, "Explaining")
    verdicts = dict(zip(failures, found, strict=True))
    for result in results:
        for exercise, grade in result.grades.items():
            if grade.status is Status.FAILED:
                result.grades[exercise] = _explained(grade, verdicts[exercise, grade.source])
    return results


def _explain(exercise: Exercise, source: str, host: Host) -> Verdict:
    try:
        verdict = judge_source(exercise, source, host)
    except Exception as error:
        return Verdict.unjudged(exercise.id, own_up(error, "the grading of this hand-in"))
    # The syntax tree and the recorded runs would fill the memory in a large class.
    return replace(verdict, code=None, replay=None, picture=None)


def _explained(grade: Grade, verdict: Verdict) -> Grade:
    grade = replace(grade, feedback=verdict.message, verdict=verdict)
    if verdict.passed:  # Code may draw on the clock, or on chance that we do not seed.
        return replace(grade, status=Status.PASSED, credit=FULL_CREDIT)
    if not verdict.judged:
        return replace(grade, status=Status.NOT_RUN if verdict.needs_trust else Status.UNREADABLE)
    if not verdict.attempted:  # The check's own words are about a cell that is still to be run.
        words = (
            f"{grade.file} holds no answer to this exercise. If you wrote one, was it saved "
            "before it was handed in?"
        )
        return replace(grade, status=Status.NOT_ATTEMPTED, feedback=words)
    if share := grade.credit.share:
        earned = f"{grade.credit.reason}, which earns {float(share):.0%} of the points."
        return replace(grade, feedback=f"{verdict.message} {earned}")
    return grade


def _on_all_cores(work: Callable[[Item], Done], items: Iterable[Item], title: str) -> list[Done]:
    """The threads mostly wait: the answers run in other processes."""
    items = list(items)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores or 1)
    try:
        return list(tqdm(pool.map(work, items), title, len(items), unit="", disable=not items))
    finally:
        pool.shutdown(cancel_futures=True)

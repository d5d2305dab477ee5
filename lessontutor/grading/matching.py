"""The first step of grading: which of a student's files is for which exercise, and does it pass?

A student passes an exercise if any of their files does. Otherwise the feedback is on code that is
for that exercise, or else on code that is for no other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import lru_cache, partial

from lessontutor.checking.judge import Submission, judge
from lessontutor.checking.starters import is_untouched
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind, ProgramExercise
from lessontutor.grading.answers import BLANK, NAMED, SPARE, Answer, stem
from lessontutor.grading.credit import Credit, Shares
from lessontutor.judging.tasks.task import cases_of
from lessontutor.running.protocol import Host, Job
from lessontutor.source import names
from lessontutor.source.code import Code

NEARLY_RIGHT = 0.6
"""This share of an output is right, as `difflib` counts."""
SHORT_RUN = 400_000


@dataclass(frozen=True)
class Match:
    answer: Answer
    passed: bool = False
    praise: str = ""
    credit: Credit = field(default_factory=Credit)


class Matcher:
    """Serves a whole class, so that code which several students hand in is run once."""

    def __init__(
        self, course: Course, exercises: Sequence[Exercise], shares: Shares, host: Host
    ) -> None:
        self.exercises, self.host = exercises, host
        self._programs = [each for each in course.exercises.values() if each.kind is Kind.PROGRAM]
        remembered = lru_cache(maxsize=2048)
        self._verdict = remembered(self._judged)
        self._credit = remembered(partial(shares.earned, host))
        self._output = remembered(self._printed)

    def match(self, answers: Sequence[Answer]) -> dict[Exercise, Match]:
        """Give each exercise an answer that passes it, or else the one that was meant for it."""
        matches = {e: found for e in self.exercises if (found := self._best(e, answers))}
        # Code with no function of the right name is likelier to be for a program that needs none.
        for exercise in sorted(self.exercises, key=_needs_a_name):
            match = matches.get(exercise)
            if match and rank_for(exercise, match.answer) < BLANK:
                continue
            has_cell = any(answer.exercise is exercise for answer in answers)
            for answer in _open_to(exercise, answers):
                # A lesson saves examples too, so only the usual name outranks its untouched cell.
                is_likelier = not has_cell or answer.rank == NAMED
                if is_likelier and self._is_left_over(answer, exercise, matches):
                    matches[exercise] = Match(answer)
                    break
        return matches

    def _best(self, exercise: Exercise, answers: Sequence[Answer]) -> Match | None:
        """Find an answer that passes, or the best of those that are for the exercise."""
        answers = _open_to(exercise, answers)
        for answer in sorted(answers, key=lambda answer: not _says_so(answer, exercise)):
            if verdict := self._verdict(exercise, answer.source):
                return Match(answer, True, verdict.message)
        for answer in answers:
            # An answer that could not be run may be right, so no other may fail in its place.
            if answer.exercise and self._verdict(exercise, answer.source).needs_trust:
                return Match(answer)
        offers = []
        for answer in (answer for answer in answers if answer.rank != SPARE):
            credit = self._credit(exercise, answer.source)
            if credit.share or self._is_for(answer, exercise):
                offers.append(Match(answer, credit=credit))
        offers.sort(key=lambda offer: (-offer.credit.share, rank_for(exercise, offer.answer)))
        return offers[0] if offers else None

    def _is_for(self, answer: Answer, exercise: Exercise) -> bool:
        if _says_so(answer, exercise):
            return True
        if not isinstance(exercise, ProgramExercise):
            return False
        printed, right = (self._output(exercise, s) for s in (answer.source, exercise.solution))
        return bool(printed) and SequenceMatcher(None, printed, right).ratio() >= NEARLY_RIGHT

    def _is_left_over(
        self, answer: Answer, exercise: Exercise, matches: dict[Exercise, Match]
    ) -> bool:
        """Say whether code is for no other exercise. One file may hold functions and a program."""
        if answer.exercise:
            return False
        is_program = exercise.kind is Kind.PROGRAM and "input" in answer.source
        rivals = [each for each in self.exercises if each.kind is Kind.PROGRAM or not is_program]
        if any(each in matches and matches[each].answer.file == answer.file for each in rivals):
            return False
        if any(self._is_for(answer, each) for each in rivals):
            return False
        return not any(
            _says_so(answer, each) or self._verdict(each, answer.source) for each in self._programs
        )

    def _judged(self, exercise: Exercise, source: str) -> Verdict:
        verdict = judge(Submission(exercise, source), self.host, explain=False)
        return replace(verdict, source="", code=None, replay=None)  # They would fill the memory.

    def _printed(self, exercise: ProgramExercise, source: str) -> str:
        """Give the last line that a program prints for one of the exercise's inputs."""
        cases, code = exercise.examples or cases_of(exercise), Code.of(source)
        job = Job("program", code=code.tree, modules=code.modules, steps=SHORT_RUN)
        runs = self.host(job._replace(cases=(cases[len(cases) // 2],))).outcomes
        return "".join(run.output for run in runs).strip().rpartition("\n")[2].lower()[:150]


def rank_for(exercise: Exercise, answer: Answer) -> int:
    return max(answer.rank, BLANK) if is_untouched(exercise, answer.source) else answer.rank


def _says_so(answer: Answer, exercise: Exercise) -> bool:
    """Say whether code is in the exercise's cell, is its starter, or has the name it asks for."""
    source = answer.source
    if answer.exercise or is_untouched(exercise, source):
        return answer.exercise in (None, exercise)
    asked = getattr(exercise, "function", None) or exercise
    if asked.kind is Kind.FUNCTION:
        defined = re.findall(r"\b(?:def|class) +(\w+)", source)
        return stem(asked.answer_name) in map(stem, defined)
    return asked.answer_name in names.set_by(source)


def _needs_a_name(exercise: Exercise) -> tuple[bool, bool]:
    return exercise.kind is not Kind.PROGRAM, bool(getattr(exercise, "function", None))


def _open_to(exercise: Exercise, answers: Sequence[Answer]) -> list[Answer]:
    found = (answer for answer in answers if answer.exercise in (None, exercise))
    return sorted(found, key=lambda answer: answer.rank)

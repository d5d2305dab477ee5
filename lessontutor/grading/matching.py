"""The first step of grading: which of a student's files is for which exercise, and does it pass?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial

from lessontutor.checking.judge import Submission, judge
from lessontutor.checking.starters import is_untouched
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.grading.answers import BLANK, SPARE, Answer
from lessontutor.grading.credit import Credit, Shares
from lessontutor.grading.likeness import Likeness, defines
from lessontutor.running.protocol import Host

# Wrong code is not taken for one exercise if it is this much more like another one.
MARGIN = 0.15
MARGIN_IF_UNRELATED = 0.5
"""The same for a program of the course that is never set together with these exercises."""
EVIDENT = 0.35
"""Less likeness than this is no sign at all."""
SURE = 3.0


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
        programs = (each for each in course.exercises.values() if each.kind is Kind.PROGRAM)
        self._rivals = list(dict.fromkeys([*exercises, *programs]))
        ids = {each.id for each in exercises}
        self._related = ids.union(*(own for own in course.sets.values() if ids & {*own}))
        remembered = lru_cache(maxsize=2048)
        self._verdict = remembered(self._judged)
        self._credit = remembered(partial(shares.earned, host))
        self._scores = remembered(lambda file, source: self._likeness.scores(file, source))

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self._rivals, self.host)

    def match(self, answers: Sequence[Answer]) -> dict[Exercise, Match]:
        """Give each exercise an answer that passes it, or else the one that was meant for it."""
        matches = {e: found for e in self.exercises if (found := self._passing(e, answers))}
        taken = {found.answer.source for e, found in matches.items() if e.kind is Kind.PROGRAM}
        for exercise in (each for each in self.exercises if each not in matches):
            # An answer that could not be run may be right, so no other may fail in its place.
            own = (answer for answer in answers if answer.exercise is exercise)
            if unrun := [a for a in own if self._verdict(exercise, a.source).needs_trust]:
                matches[exercise] = Match(unrun[0])
        answers = [answer for answer in answers if answer.rank != SPARE]
        offers = []
        for exercise in (each for each in self.exercises if each not in matches):
            for answer in _open_to(exercise, answers):
                credit = self._credit(exercise, answer.source)
                score = SURE if credit.share else self._fit(exercise, answer, answers, taken)
                if score is not None:
                    offers.append((score, exercise, Match(answer, credit=credit)))
        offers.sort(key=lambda it: (-it[2].credit.share, rank_for(it[1], it[2].answer), -it[0]))
        for score, exercise, offer in offers:
            if exercise not in matches and (score == SURE or offer.answer.source not in taken):
                matches[exercise] = offer
                taken.add(offer.answer.source)
        return matches

    def _passing(self, exercise: Exercise, answers: Sequence[Answer]) -> Match | None:
        likeliest = _open_to(exercise, answers)
        if len({answer.source for answer in likeliest if not answer.exercise}) > 1:
            likeliest.sort(key=lambda a: -self._likeness.in_writing(exercise, a.file, a.source))
        for answer in likeliest:
            if verdict := self._verdict(exercise, answer.source):
                return Match(answer, True, verdict.message)
        return None

    def _judged(self, exercise: Exercise, source: str) -> Verdict:
        verdict = judge(Submission(exercise, source), self.host, explain=False)
        return replace(verdict, source="", code=None, replay=None)  # They would fill the memory.

    def _fit(
        self, exercise: Exercise, answer: Answer, answers: Sequence[Answer], taken: set[str]
    ) -> float | None:
        """How sure it is that failing code was meant for the exercise, or None if it was not."""
        source = answer.source
        if answer.exercise or defines(exercise, source):
            return SURE
        if source in taken:
            return None
        if is_untouched(exercise, source):
            return self._likeness.in_writing(exercise, answer.file, source)
        if any(is_untouched(rival, source) for rival in self._rivals):
            return None
        scores = self._scores(answer.file.rpartition("/")[2], source)
        for rival, score in scores.items():
            margin = MARGIN if rival.id in self._related else MARGIN_IF_UNRELATED
            if rival.kind is Kind.PROGRAM and score > scores[exercise] + margin:
                return None
        # Code that is like nothing is still a wrong answer, if there is no other to be had.
        has_rival = any(other.exercise is exercise for other in answers) or any(
            defines(other, source) for other in self.exercises
        )
        return None if has_rival and scores[exercise] < EVIDENT else scores[exercise]


def rank_for(exercise: Exercise, answer: Answer) -> int:
    return max(answer.rank, BLANK) if is_untouched(exercise, answer.source) else answer.rank


def _open_to(exercise: Exercise, answers: Sequence[Answer]) -> list[Answer]:
    found = (answer for answer in answers if answer.exercise in (None, exercise))
    return sorted(found, key=lambda answer: answer.rank)

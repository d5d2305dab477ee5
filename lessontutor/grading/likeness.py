"""Tell which exercise some wrong code was meant for: by what it prints, its words and its name."""

import keyword
import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from lessontutor.exercises.kinds import Exercise, Kind, ProgramExercise
from lessontutor.grading.handins import stem
from lessontutor.judging.tasks.task import cases_of
from lessontutor.running.protocol import Case, Host, Job
from lessontutor.source import names
from lessontutor.source.code import Code

# What each sign adds. Equal output adds 1, and many of the exercise's own words nearly as much.
OWN_FUNCTION, OWN_FILE_NAME = 0.6, 0.3
WORDS_FOR_HALF = 4
SHORT_RUN = 400_000


class Likeness:
    """Compares code with each of some exercises."""

    def __init__(self, exercises: Sequence[Exercise], host: Host) -> None:
        self._host = host
        words = {each: _words(_texts(each)) for each in exercises}
        times = Counter(word for own in words.values() for word in own)
        self._own_words = {e: {w for w in own if times[w] == 1} for e, own in words.items()}
        self._programs = [each for each in exercises if isinstance(each, ProgramExercise)]
        self._cases = tuple(map(_one_case, self._programs))
        self._outputs = [
            self._printed(each.solution, (case,))[0]
            for each, case in zip(self._programs, self._cases, strict=True)
        ]

    def in_writing(self, exercise: Exercise, file: str, source: str) -> float:
        """How like the exercise the code is, without running it."""
        shared = len(self._own_words[exercise] & _words(source))
        score = shared / (shared + WORDS_FOR_HALF)
        if isinstance(exercise, ProgramExercise):
            if stem(exercise.filename) in stem(file.rpartition("/")[2]):
                score += OWN_FILE_NAME
            if exercise.function and defines(exercise.function, source):
                score += OWN_FUNCTION
        return score

    def scores(self, file: str, source: str) -> dict[Exercise, float]:
        """The same for every exercise, with what a program prints for one input of each."""
        scores = {each: self.in_writing(each, file, source) for each in self._own_words}
        printed = self._printed(source, self._cases)
        for exercise, right, output in zip(self._programs, self._outputs, printed, strict=False):
            scores[exercise] += _alike(output, right)
        return scores

    def _printed(self, source: str, cases: tuple[Case, ...]) -> list[str]:
        """Give a program's output for each case, as far as one on which it runs away."""
        code = Code.of(source)
        job = Job("program", code=code.tree, modules=code.modules, steps=SHORT_RUN, persists=True)
        return [run.output for run in self._host(job._replace(cases=cases)).outcomes]


def defines(exercise: Exercise, source: str) -> bool:
    """Say whether code sets the exercise's variable, or has its function in any spelling."""
    if exercise.kind is Kind.FUNCTION:
        return stem(exercise.answer_name) in map(stem, re.findall(r"\bdef +(\w+)", source))
    return exercise.answer_name in names.set_by(source)


def _texts(exercise: Exercise) -> str:
    prose = " ".join([*exercise.hints, *(mistake.message for mistake in exercise.mistakes)])
    code = [mistake.code for mistake in exercise.mistakes] + re.findall(r"`(.*?)`", prose)
    return "\n".join([exercise.id, exercise.starter, exercise.solution, *code])


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z][a-z\d]{2,}|[a-z]\d", text.lower())) - set(keyword.kwlist)


def _one_case(exercise: ProgramExercise) -> Case:
    cases = cases_of(exercise)
    return exercise.examples[0] if exercise.examples else cases[len(cases) // 2]


def _alike(output: str, right: str) -> float:
    """Compare the last lines. The share is squared, as any two sentences have letters in common."""
    wanted = right.lower().strip().split("\n")
    printed = "\n".join(output.lower().strip().split("\n")[-len(wanted) :])[:300]
    if not printed:
        return 0
    return SequenceMatcher(None, printed, "\n".join(wanted)[:300], autojunk=False).ratio() ** 2

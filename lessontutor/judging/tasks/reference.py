"""What an exercise's own solution does. Every answer is compared with that."""

from collections.abc import Iterator, Sequence

from lessontutor.exercises.kinds import Exercise
from lessontutor.faults import NeedsTrust
from lessontutor.judging import recordings
from lessontutor.running.protocol import Case, Host, Job, Outcome, Reply
from lessontutor.source.code import parse

PATIENCE = 20
"""A solution may take this many times the steps that its exercise allows a learner."""

FEW_CASES, REMEMBERED = 150, 500

# No solution means to end with one of these.
_FAULTS = {"NameError", "ImportError", "RecursionError", "EOFError", "SyntaxError"}


class BrokenSolution(RuntimeError):
    """The solution cannot be compared with. Its argument is a sentence for the author."""


class Reference:
    """The solution's run on each case. An error that it raises is a part of the right answer."""

    def __init__(self, exercise: Exercise, job: Job, host: Host) -> None:
        self.exercise, self.host = exercise, host
        self.job = job._replace(
            code=parse(exercise.solution), steps=PATIENCE * job.steps, persists=True
        )
        self._replies: dict[object, Reply] = {}
        self.steps = self.longest = 0
        """What all the cases took, and the longest of them."""
        self.outcomes = [Outcome()] * len(job.cases)
        if exercise.solution:
            self.outcomes = []
            for reply in replies(self.job, host):
                self.outcomes += self._sound(reply, job.cases[len(self.outcomes) :])
                self.steps += reply.steps
                self.longest = max(self.longest, reply.longest)
        self._by_case = dict(zip(map(repr, job.cases), self.outcomes, strict=True))

    def on(self, case: Case) -> Outcome:
        """Give the run on a case. For one that the exercise does not have, it may break off."""
        if (key := repr(case)) not in self._by_case:
            (outcome,) = ask(self.job._replace(cases=(case,)), self.host).outcomes
            self._by_case[key] = as_raised(outcome)
        return self._by_case[key]

    def ask(self, job: Job) -> Reply:
        """Run code of the exercise's own, such as a known mistake. A class asks the same often."""
        if len(job.cases) > FEW_CASES:
            return ask(job, self.host)
        key = job.code, repr(job._replace(code=self.job.code))
        if (reply := self._replies.get(key)) is None:
            if len(self._replies) >= REMEMBERED:
                self._replies.clear()
            reply = self._replies[key] = ask(job, self.host)
        return reply

    def again(self, job: Job) -> list[Outcome]:
        """Run the solution in another way. `job` is this one's own, with something changed."""
        outcomes: list[Outcome] = []
        for reply in replies(job, self.host):
            outcomes += self._sound(reply, job.cases[len(outcomes) :])
        return outcomes

    def _sound(self, reply: Reply, cases: Sequence[Case]) -> Iterator[Outcome]:
        for case, outcome in zip(cases, reply.outcomes, strict=False):
            if outcome.halt == "package":
                raise NeedsTrust(f"The exercise {self.exercise.id}", outcome.value)
            crashes = [each for each in (outcome.crash, *(n.crash for n in outcome.lines)) if each]
            faults = [crash for crash in crashes if _FAULTS.intersection(crash.family)]
            has_no_cases = outcome.loading or self.job.mode == "value" or self.job.draws
            if outcome.halt or faults or (crashes and (has_no_cases or self.job.subject)):
                ended = outcome._replace(crash=next(iter(faults + crashes), None))
                which = f", for the case {case}" if case else ""
                raise BrokenSolution(f"The solution {ending(ended)}{which}.")
            yield as_raised(outcome)


def as_raised(outcome: Outcome) -> Outcome:
    """Take a run's error for its answer."""
    return outcome._replace(crash=None, raised=outcome.crash.kind) if outcome.crash else outcome


def ask(job: Job, host: Host) -> Reply:
    """Run the exercise's own code or, if a students' copy withholds it, look its outcomes up."""
    return recordings.played(job) or host(job)


def replies(job: Job, host: Host) -> Iterator[Reply]:
    """Run all the cases of a job, a part at a time, for as long as the caller wants more."""
    while job.cases:
        reply = ask(job, host)
        yield reply
        done = len(reply.outcomes)
        job = job._replace(cases=job.cases[done:], seed=job.seed and job.seed + done)


def ending(run: Outcome) -> str:
    """Tell an author how a run broke off."""
    if run.crash:
        where = f" on line {run.crash.line}" if run.crash.line else ""
        return f"stops{where} with {run.crash.kind}: {run.crash.text}"
    return "does not define what is asked for" if run.halt == "missing" else "does not finish"

"""Part of the points for a wrong program. What earns them is found by running, never by a cause."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lessontutor.checking import shortcuts
from lessontutor.checking.judge import Submission, examine, judge
from lessontutor.exercises.kinds import Exercise, ProgramExercise
from lessontutor.judging.attempt import Trial
from lessontutor.judging.tasks import ProgramTask
from lessontutor.running.protocol import Host
from lessontutor.source import assembly, names
from lessontutor.source.code import MOST_BYTES, Code


@dataclass(frozen=True, order=True)
class Credit:
    share: Fraction = Fraction(0)
    reason: str = ""


@dataclass(frozen=True)
class Shares:
    """What a teacher gives for a right function, and for right logic in the wrong words."""

    function: Fraction = Fraction(0)
    logic: Fraction = Fraction(0)

    def earned(self, host: Host, exercise: Exercise, source: str) -> Credit:
        """The larger share that a failed answer earns."""
        if not isinstance(exercise, ProgramExercise) or len(source.encode()) > MOST_BYTES:
            return Credit()
        credits = [Credit()]
        if self.function and _has_right_function(exercise, source, host):
            credits.append(Credit(self.function, "Your function is right"))
        if self.logic and _has_right_logic(exercise, source, host):
            credits.append(Credit(self.logic, "Your answers are right apart from their wording"))
        return max(credits)


def _has_right_function(exercise: ProgramExercise, source: str, host: Host) -> bool:
    """Judge the function without the program around it, which may not even be Python."""
    if not exercise.function:
        return False
    own, *modules = assembly.parts_of(source)
    source = own.text
    if Code.of(source).error:
        blocks = re.split(r"(?m)^(?=[^\s#])", source)
        source = "".join(block for block in blocks if not Code.of(block).error)
    needed, _ = names.needed(Code.of(source).tree.body, [exercise.function.name])
    alone = assembly.joined([own._replace(text="\n".join(map(ast.unparse, needed))), *modules])
    if shortcuts.forbidden_use(exercise, Code.of(alone), ""):
        return False
    return judge(Submission(exercise.function, alone), host, explain=False).passed


def _has_right_logic(exercise: ProgramExercise, source: str, host: Host) -> bool:
    code = Code.of(source)
    if code.error or shortcuts.forbidden_use(exercise, code, ""):
        return False
    *functions, program = examine(Submission(exercise, source), host)
    if not all(function.passed for function in functions):
        return False
    # A check stops soon after the first wrong output, and here all of them count.
    trials, cases = list(program.trials), program.job.cases
    while len(trials) < len(cases) and _says_right(program.program, trials):
        if program.spent > program.task.total_steps:
            return False
        trials += program.afresh(*cases[len(trials) :])
    return _says_right(program.program, trials)


def _says_right(task: ProgramTask, trials: Sequence[Trial]) -> bool:
    if any(run.broke_off or task.difference(case, run) for case, run, _ in trials):
        return False
    means_right = all(task.means_right(trial.case, trial.outcome) for trial in trials)
    return means_right or _is_only_framed(task, trials)


def _is_only_framed(task: ProgramTask, trials: Sequence[Trial]) -> bool:
    """Say whether each output is the right one amid the same words, which may repeat the input."""
    longest = max(trials, key=lambda trial: len("".join(trial.case)))
    for right in filter(None, task.outputs(longest.case, longest.outcome)):
        before, found, after = task.answer(longest.case, longest.outcome).rpartition(right)
        frame = f"{before}\0{after}"
        if found and all(_fits(task, trial, frame, longest.case) for trial in trials):
            return True
    return False


def _fits(task: ProgramTask, trial: Trial, frame: str, typed_then: Sequence[str]) -> bool:
    typed = dict(zip(typed_then, trial.case, strict=False))
    places = "|".join(re.escape(line) for line in typed if line) or "(?!)"
    frames = (frame, re.sub(places, lambda place: typed[place[0]], frame))
    rights = task.outputs(trial.case, trial.outcome)
    wanted = (each.replace("\0", right).split() for each in frames for right in rights)
    return task.answer(trial.case, trial.outcome).split() in wanted

"""Judge a learner's code: run it, and if it is wrong, find out why. `judge` is the whole way."""

import ast
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from lessontutor import files
from lessontutor.checking import chance, filling, ordering, shortcuts, starters
from lessontutor.checking.gathering import in_file, with_modules
from lessontutor.checking.leftovers import with_leftovers
from lessontutor.checking.verdict import Replay, Verdict
from lessontutor.diagnosis import diagnose, first_lines
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.syntax import explain_syntax
from lessontutor.exercises.course import PACKAGES, holds_exercises
from lessontutor.exercises.kinds import Exercise, Kind, ProgramExercise
from lessontutor.exercises.played import refuse_if_played
from lessontutor.exercises.traces import TraceExercise
from lessontutor.faults import NeedsTrust, WrongCall, own_up
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks import ProgramTask, Task, program_task, tasks_of
from lessontutor.running.protocol import Host, Job
from lessontutor.running.runner import run
from lessontutor.source.cells import as_python
from lessontutor.source.code import MOST_BYTES, Code, source_text
from lessontutor.values import cut, visible

AS_LAST_RUN = "That is the cell as it was last run. If you have changed it since, run it first."
BARE_EXCEPT = "The `except:` on line {} hides every error, even a typo: name the one you expect."
NO_HELPER = "`{}.py` holds a whole answer, or exercises, so another answer may not import it."
TOO_LARGE = Cause(
    "source-too-large", "{title} is too large: a solution may have at most {most:,} bytes."
)
MIXED = Cause(
    "mixed-languages",
    "Your program mixes two languages. It prints `{first}` in {one}, but `{second}` in {other}. "
    "Either is fine, so choose one, and use it in every `print`.",
)


@dataclass(frozen=True)
class Submission:
    """An answer to judge."""

    exercise: Exercise
    source: str
    """All of it, as one text."""
    title: str = "Your file"
    name: str = ""
    """The function's own name, where it is not the exercise's."""
    objects: Mapping[str, object] = field(default_factory=dict)
    """The answer itself, by name, if it was given to `check` and its source cannot be found."""
    unseen: frozenset[str] = frozenset()
    """The notebook's functions, which a file cannot call."""
    is_unwritten: bool = False
    """The source was made from a call such as `check("id", 64)`, so no line of it is on show."""
    stopped: bool = False
    """The code is a cell that has just ended with an error."""
    finding: Finding | None = None
    """What went wrong in the notebook, if a run of the text does not make it happen again."""

    @cached_property
    def code(self) -> Code:
        if self.exercise.kind is Kind.PROGRAM:
            return replace(Code.of_file(self.source), unseen=self.unseen)
        return with_leftovers(self.exercise, Code.of(as_python(self.source)))

    def job(self, job: Job) -> Job:
        """Put this code in a task's job."""
        return job._replace(code=self.code.tree, modules=self.code.modules, objects=self.objects)


def judge(submission: Submission, host: Host = run, explain: bool = True) -> Verdict:
    """Give the verdict on an answer. Without `explain`, no cause is sought for a wrong run."""
    exercise = submission.exercise
    try:
        verdict = _without_running(submission)
        if verdict is None:
            verdict = _by_running(submission, host, explain)
        excerpt = None if submission.is_unwritten else verdict.excerpt
        return replace(verdict, source=submission.source, excerpt=excerpt)
    except WrongCall as refusal:
        verdict = Verdict.unjudged(exercise.id, str(refusal))
        return replace(verdict, needs_trust=isinstance(refusal, NeedsTrust), is_refused=True)
    except Exception as error:
        return Verdict.unjudged(exercise.id, own_up(error, "the check"))


def judge_best(submissions: Sequence[Submission], host: Host = run) -> Verdict:
    """Judge the texts of one answer. Any of them may pass, and the last is the one to explain."""
    *shorter, fullest = submissions
    passes = (verdict for each in shorter if (verdict := judge(each, host, explain=False)))
    return next(passes, None) or judge(fullest, host)


def judge_source(exercise: Exercise, source: str | bytes, host: Host = run) -> Verdict:
    """Judge a program, or the text of a cell that defines the exercise's function or variable."""
    return judge(Submission(exercise, source_text(source)), host)


def judge_file(exercise: Exercise, path: str | os.PathLike[str], host: Host = run) -> Verdict:
    """Judge a file. If it cannot be read, raise WrongCall and suggest the file that was meant."""
    refuse_if_played(exercise, "file to check")
    source = source_text(files.read(path, getattr(exercise, "filename", "")))
    beside, notes = partial(files.module_in, Path(path).parent), files.hidden_modules(path)

    def helper(name: str) -> str | None:
        """The folder may be a teacher's, with the exercises and other hand-ins in it."""
        if (text := beside(name)) is None:
            return None
        alone = Submission(exercise, with_modules(text, beside))
        if holds_exercises(text) or judge(alone, host, explain=False):
            notes.append(NO_HELPER.format(name))
            return None
        return text

    texts = dict.fromkeys([with_modules(source, helper), *in_file(exercise, source, helper)])
    submissions = [Submission(exercise, text, os.path.basename(path)) for text in texts]
    return judge_best(submissions, host).noting(*dict.fromkeys(notes))


def _without_running(submission: Submission) -> Verdict | None:
    """Give the verdict, if the text alone decides it."""
    exercise = submission.exercise
    if len(submission.source.encode(errors="replace")) > MOST_BYTES:
        too_large = TOO_LARGE.found(title=submission.title, most=MOST_BYTES)
        return _failed(exercise, Code.of(""), too_large)
    code = submission.code
    if exercise.kind is Kind.GAME:
        words = "This is played on a board, so code cannot pass it."
        return Verdict(exercise.id, False, words, attempted=False)
    if isinstance(exercise, TraceExercise):
        return filling.judge_table(exercise, code)
    if not submission.objects and starters.is_untouched(exercise, code.own_text):
        return starters.not_attempted(exercise)
    if submission.finding:
        return _failed(exercise, code, submission.finding)
    if exercise.magic and (fault := ordering.fault_in_lines(exercise, code)):
        return _failed(exercise, code, fault)
    if code.error:
        return _failed(exercise, code, explain_syntax(code.text, code.error))
    if borrowed := shortcuts.forbidden_use(exercise, code, submission.name):
        return _failed(exercise, code, borrowed)
    return None


def _by_running(submission: Submission, host: Host, explain: bool) -> Verdict:
    exercise, code = submission.exercise, submission.code
    attempts = examine(submission, host)
    if all(attempt.passed for attempt in attempts):
        for attempt in list(attempts):
            unlucky, unfair = chance.tried_often(attempt)
            if unfair:
                return replace(_failed(exercise, code, unfair), replay=_replay(attempt))
            if unlucky:
                attempts.append(unlucky)
    if wrong := next((attempt for attempt in attempts if not attempt.passed), None):
        if (ended := wrong.failure.outcome).halt == "package":
            raise NeedsTrust("This answer", str(ended.value))
        if starters.gives_starter_value(wrong):
            return starters.not_attempted(exercise)
        return explained(exercise, wrong) if explain else Verdict(exercise.id, False, "")
    flaw = shortcuts.typed_value(exercise, code) or _mixed_languages(attempts[-1])
    if by_luck := flaw or first_lines.right_for_one_value(attempts[-1]):
        return _failed(exercise, code, by_luck)
    return _passed(exercise, attempts)


def examine(submission: Submission, host: Host) -> list[Attempt]:
    """Try the code on each part of the exercise. A failure counts for more the earlier it comes."""
    exercise, code = submission.exercise, submission.code
    if not isinstance(exercise, ProgramExercise):
        *parts, main = tasks_of(exercise, host)
        attempts = [attempt_at(part, replace(submission, name="")) for part in parts]
        return [*attempts, attempt_at(main, submission)]
    program = Attempt(program_task(exercise, host, False), code)
    if exercise.one_line_note and _reads_one_line(program):
        program = Attempt(program_task(exercise, host, True), code)
    outcome = program.failure.outcome
    if (
        not exercise.function
        or outcome.halt
        or (outcome.crash and outcome.crash.kind == "NameError")
    ):
        return [program]
    functions = tasks_of(exercise.function, host, program.job.cases[0])
    return [*(Attempt(task, code) for task in functions), program]


def attempt_at(task: Task, submission: Submission) -> Attempt:
    """Run a submission on the cases of one task."""
    job = submission.job(task.job._replace(name=submission.name or task.job.name))
    return Attempt(task, submission.code, job)


def _reads_one_line(attempt: Attempt) -> bool:
    """Say whether the program gets further with its input on one line than on several."""
    _, apart, right = attempt.trials[0]
    runs_away = apart.halt not in ("", "input", "output", "waiting")
    if right or runs_away or (apart.reads > 1 and not apart.broke_off):
        return False
    task = program_task(attempt.program.exercise, attempt.task.host, True)
    job = attempt.job._replace(cases=task.job.cases[:1])
    _, joined, right = Attempt(task, attempt.code, job).trials[0]
    if right or joined.starved:
        return right
    if joined.crash and apart.crash:
        return apart.reads == 1 and joined.crash.line > apart.crash.line
    return not joined.crash and bool(apart.crash or apart.starved or attempt.code.calls("split"))


def _mixed_languages(attempt: Attempt) -> Finding | None:
    """Find two outputs that are both right, but not in the same language."""
    task, spoken = attempt.task, dict[str, str]()
    if not isinstance(task, ProgramTask) or not task.exercise.languages:
        return None
    for case, outcome, _ in attempt.trials:
        answer, outputs = task.answer(case, outcome), task.outputs(case, outcome)
        if outputs.count(answer) == 1:
            spoken.setdefault(task.exercise.languages[outputs.index(answer)], answer)
    if len(spoken) < 2:
        return None
    (one, first), (other, second), *_ = spoken.items()
    return MIXED.found(first=first, one=one, second=second, other=other)


def explained(exercise: Exercise, attempt: Attempt) -> Verdict:
    """Name the cause. The message, the picture and the stepper all get the same failing run."""
    finding = ordering.diagnose(attempt) if exercise.magic else diagnose(attempt)
    case, outcome, _ = attempt.failure
    never_starts = outcome.crash and not outcome.crash.lines and attempt.job.mode != "lines"
    has_steps = not outcome.loading and not never_starts
    verdict = _failed(exercise, attempt.code, finding)
    verdict = replace(verdict, replay=_replay(attempt) if has_steps else None)
    if not finding.shows_input:
        return verdict
    happened, evidence = attempt.task.happened(case, outcome)
    if happened:
        sentence, rows = attempt.task.about_files(case, attempt.code.text)
        happened, evidence = happened + sentence, evidence and (*evidence[:1], *rows, *evidence[1:])
    runs = [(trial.case, trial.outcome) for trial in attempt.trials]
    picture = None if outcome.broke_off else attempt.task.picture(case, runs, attempt.job)
    return replace(verdict, happened=happened, evidence=evidence, picture=picture)


def _failed(exercise: Exercise, code: Code, finding: Finding) -> Verdict:
    """Turn a finding into a verdict that quotes its line."""
    line = visible(cut(code.line(finding.line).expandtabs(4).rstrip(), 160))
    notes = (*finding.notes, AS_LAST_RUN) if code.is_elsewhere(finding.line) else finding.notes
    return Verdict(
        exercise.id,
        False,
        visible(finding.text),
        mistake=finding.id,
        notes=notes,
        code=code,
        excerpt=(code.number_in_cell(finding.line), line) if line else None,
    )


def _passed(exercise: Exercise, attempts: list[Attempt]) -> Verdict:
    *parts, main = attempts
    text = " ".join(attempt.task.praise() for attempt in (main, *parts))
    notes = []
    bare = [handler for handler in main.code.every(ast.ExceptHandler) if not handler.type]
    if bare and "except:" not in exercise.starter:
        notes.append(BARE_EXCEPT.format(main.code.name_line(bare[0].lineno)))
    if isinstance(task := main.task, ProgramTask):
        if task.one_line:
            notes.append(task.exercise.one_line_note)
        if main.trials[0].outcome.output.rstrip("\r\n").endswith(" "):
            notes.append(
                "Your line ends with a space. That passes here; a stricter checker may mind."
            )
        imports = main.code.every(ast.Import) + main.code.every(ast.ImportFrom)
        for package in sorted(PACKAGES):
            if package not in exercise.starter and any(package in ast.unparse(n) for n in imports):
                notes.append(f"It imports `{package}`, which another computer may not have.")
    return Verdict(exercise.id, True, text, notes=tuple(notes), replay=_replay(main))


def _replay(attempt: Attempt) -> Replay:
    case = attempt.failure.case
    return Replay(attempt.task.title(case), attempt.code, attempt.job._replace(cases=(case,)))

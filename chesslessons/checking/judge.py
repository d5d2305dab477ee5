"""Judge a learner's code: run it, and if it is wrong, find out why. `judge` is the whole way."""

import ast
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chesslessons.checking import files, filling, first_lines, ordering, shortcuts, starters
from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Cause, Finding
from chesslessons.checking.cells import as_python
from chesslessons.checking.diagnosis import diagnose
from chesslessons.checking.diagnosis.unready import explain_syntax
from chesslessons.checking.exercise import Exercise, Kind, ProgramExercise
from chesslessons.checking.faults import own_up
from chesslessons.checking.played import refuse_if_played
from chesslessons.checking.running.protocol import Job, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import MOST_BYTES, Code, packed, source_text
from chesslessons.checking.tasks import NOTEBOOK_NAMES, ProgramTask, Task, program_task, tasks_of
from chesslessons.checking.traces import TraceExercise
from chesslessons.checking.values import cut, visible
from chesslessons.checking.verdict import Replay, Verdict

AS_LAST_RUN = "That is the cell as it was last run. If you have changed it since, run it first."
BARE_EXCEPT = "The `except:` on line {} hides every error, even a typo: name the one you expect."
TOO_LARGE = Cause(
    "source-too-large", "{title} is too large: a solution may have at most {most:,} bytes."
)
MIXED = Cause(
    "mixed-languages",
    "Your program mixes two languages. It prints `{first}` in {one}, but `{second}` in {other}. "
    "Either is fine, so choose one, and use it in every `print`.",
    kinds=Kind.PROGRAM,
)


@dataclass(frozen=True)
class Submission:
    """Code to judge, and whatever it brings along from a running notebook."""

    code: Code
    variables: bytes | None = None
    """What the code needs from its notebook, pickled. This replaces the exercise's `given`."""
    name: str = ""
    """The function's own name, where it is not the exercise's."""
    outcome: Outcome | None = None
    """A value that the notebook has already worked out."""
    title: str = "Your file"
    stopped: bool = False
    """The code is a cell that has just ended with an error."""
    finding: Finding | None = None
    """What went wrong in the notebook, if the worker cannot make it happen again."""
    classmates: Sequence[str] = ()
    """Other learners' right answers. A wrong answer is compared with them, and they never show."""

    def job(self, job: Job) -> Job:
        """Put this code in a task's job."""
        job = job._replace(code=packed(self.code.tree))
        if self.variables is None:
            return job
        return job._replace(given=NOTEBOOK_NAMES, variables=self.variables)


def judge(exercise: Exercise, submission: Submission, explain: bool = True) -> Verdict:
    """Give the verdict on an answer. Without `explain`, no cause is sought for a wrong run."""
    code = submission.code
    try:
        if len(code.text.encode(errors="replace")) > MOST_BYTES:
            return _failed(exercise, code, TOO_LARGE.found(title=submission.title, most=MOST_BYTES))
        if exercise.kind is Kind.GAME:
            words = "This is played on a board, so code cannot pass it."
            return Verdict(exercise.id, False, words, attempted=False)
        if isinstance(exercise, TraceExercise):
            return filling.judge_table(exercise, code)
        if _is_starter(exercise, submission):
            return starters.not_attempted(exercise)
        if submission.finding:
            return _failed(exercise, code, submission.finding)
        if exercise.magic and (fault := ordering.fault_in_lines(exercise, code)):
            return _failed(exercise, code, fault)
        if code.error:
            return _failed(exercise, code, explain_syntax(code.text, code.error))
        if borrowed := shortcuts.forbidden_use(exercise, code, submission.name):
            return _failed(exercise, code, borrowed)
        with Worker() as worker:
            attempts = examine(exercise, submission, worker)
            wrong = next((attempt for attempt in attempts if not attempt.passed), None)
            if wrong and starters.gives_starter_value(wrong):
                return starters.not_attempted(exercise)
            if wrong:
                wrong.classmates = submission.classmates
                return explained(exercise, wrong) if explain else Verdict(exercise.id, False, "")
            flaw = shortcuts.typed_value(exercise, code) or _mixed_languages(attempts[-1])
            if by_luck := flaw or first_lines.right_for_one_value(attempts[-1]):
                return _failed(exercise, code, by_luck)
        return _passed(exercise, attempts)
    except Exception as error:
        return Verdict.unjudged(exercise.id, own_up(error, "the check"))


def judge_source(
    exercise: Exercise, source: str | bytes, name: str = "Your file", classmates: Sequence[str] = ()
) -> Verdict:
    """Judge a program, or the text of a cell that defines the exercise's function or variable."""
    return judge(exercise, replace(submitted(exercise, source, name), classmates=classmates))


def judge_file(exercise: Exercise, path: str | os.PathLike[str]) -> Verdict:
    """Judge a file. If it cannot be read, raise WrongCall and suggest the file that was meant."""
    refuse_if_played(exercise, "file to check")
    source = files.read(path, getattr(exercise, "filename", ""))
    verdict = judge_source(exercise, source, os.path.basename(path))
    return verdict.noting(*files.hidden_modules(path))


def submitted(
    exercise: Exercise, source: str | bytes, title: str, unseen: frozenset[str] = frozenset()
) -> Submission:
    """Make a submission of source that stands alone."""
    text = source_text(source)
    code = Code.of(text if exercise.kind is Kind.PROGRAM else as_python(text))
    return Submission(replace(code, unseen=unseen), title=title)


def _is_starter(exercise: Exercise, submission: Submission) -> bool:
    has_no_source = submission.variables is not None and not submission.code.text
    return not has_no_source and starters.is_untouched(exercise, submission.code.own_text)


def examine(exercise: Exercise, submission: Submission, worker: Worker) -> list[Attempt]:
    """Try the code on each part of the exercise. A failure counts for more the earlier it comes."""
    code = submission.code
    if not isinstance(exercise, ProgramExercise):
        *parts, main = tasks_of(exercise)
        attempts = [attempt_at(part, replace(submission, name=""), worker) for part in parts]
        return [*attempts, attempt_at(main, submission, worker)]
    one_line = bool(exercise.one_line_note) and _reads_one_line(exercise, code, worker)
    program = Attempt(program_task(exercise, one_line), code, worker)
    outcome = program.failure.outcome
    if (
        not exercise.function
        or outcome.halt
        or (outcome.crash and outcome.crash.kind == "NameError")
    ):
        return [program]
    functions = tasks_of(exercise.function, program.job.cases[0])
    return [*(Attempt(task, code, worker) for task in functions), program]


def attempt_at(task: Task, submission: Submission, worker: Worker) -> Attempt:
    """Run a submission on the cases of one task."""
    task.prepare(worker)
    job = submission.job(task.job._replace(name=submission.name or task.job.name))
    return Attempt(task, submission.code, worker, job, submission.outcome)


def _reads_one_line(exercise: ProgramExercise, code: Code, worker: Worker) -> bool:
    """Say whether the program gets further with its input on one line than on several."""

    def first_run(one_line: bool) -> tuple[bool, Outcome]:
        task = program_task(exercise, one_line)
        job = task.job._replace(code=packed(code.tree), cases=task.job.cases[:1], seconds=0.2)
        outcome = worker.run(job._replace(steps=50_000))[0]
        return task.accepts(job.cases[0], outcome), outcome

    right, apart = first_run(False)
    if (
        right
        or apart.halt in ("time", "memory", "steps")
        or (apart.reads > 1 and not apart.crash and not apart.halt)
    ):
        return False
    right, joined = first_run(True)
    if right or joined.starved:
        return right
    if joined.crash and apart.crash:
        return apart.reads == 1 and joined.crash.line > apart.crash.line
    return not joined.crash and bool(apart.crash or apart.starved or code.calls("split"))


def _mixed_languages(attempt: Attempt) -> Finding | None:
    """Find two outputs that are both right, but not in the same language."""
    task, spoken = attempt.task, dict[str, str]()
    if not isinstance(task, ProgramTask) or not task.exercise.languages:
        return None
    for case, outcome, _ in attempt.trials:
        answer, outputs = task.answer(outcome), task.outputs(case, outcome)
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
    has_steps = not outcome.loading and not (outcome.crash and not outcome.crash.lines)
    verdict = _failed(exercise, attempt.code, finding)
    verdict = replace(verdict, replay=_replay(attempt) if has_steps else None)
    if not finding.shows_input:
        return verdict
    happened, evidence = attempt.task.happened(case, outcome)
    if happened:
        sentence, rows = attempt.task.about_files(case, attempt.code.text)
        happened, evidence = happened + sentence, evidence and (*evidence[:1], *rows, *evidence[1:])
    runs = [(trial.case, trial.outcome) for trial in attempt.trials]
    picture, task = None, attempt.task
    if not (outcome.crash or outcome.halt):
        picture = task.picture(case, runs) or task.portrait(attempt.worker, attempt.job, case)
    return replace(verdict, happened=happened, evidence=evidence, picture=picture)


def _failed(exercise: Exercise, code: Code, finding: Finding) -> Verdict:
    """Turn a finding into a verdict that quotes its line."""
    line = visible(cut(code.line(finding.line).expandtabs(4).rstrip(), 160))
    return Verdict(
        exercise.id,
        False,
        visible(finding.text),
        mistake=finding.id,
        notes=(*finding.notes, *[AS_LAST_RUN] * code.is_elsewhere(finding.line)),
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
                "Your line ends with a space. That passes here; a stricter judge may mind."
            )
        imports = main.code.every(ast.Import) + main.code.every(ast.ImportFrom)
        if any("chesslessons" in ast.unparse(node) for node in imports):
            notes.append("It imports `chesslessons`, which your teacher's judge may not have.")
    return Verdict(exercise.id, True, text, notes=tuple(notes), replay=_replay(main))


def _replay(attempt: Attempt) -> Replay:
    case = attempt.failure.case
    return Replay(attempt.task.title(case), attempt.code, attempt.job._replace(cases=(case,)))

"""Judge a learner's code: run it, and if it is wrong, find out why."""

import ast
import os
from dataclasses import dataclass, replace
from functools import lru_cache

from chesslessons.checking import files, starters
from chesslessons.checking.attempt import Attempt
from chesslessons.checking.diagnosis import diagnose
from chesslessons.checking.diagnosis.syntax import explain_syntax
from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
    ValueExercise,
)
from chesslessons.checking.running.protocol import Job, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import CELL_LINES, MOST_BYTES, Code, decode, packed
from chesslessons.checking.tasks import FunctionTask, ProgramTask, Task, ValueTask
from chesslessons.checking.values import cut, visible
from chesslessons.checking.verdict import Finding, Verdict


@dataclass(frozen=True)
class Submission:
    """Code to judge. From a notebook it comes with its own job, and a value with its outcome."""

    code: Code
    job: Job | None = None
    outcome: Outcome | None = None


def judge_file(
    exercise: Exercise, path: str | os.PathLike[str], unseen: frozenset[str] = frozenset()
) -> Verdict:
    """Judge a file. If it cannot be read, raise ValueError and suggest the file that was meant."""
    source = files.read(path, getattr(exercise, "filename", ""))
    submission = read_source(exercise, source, os.path.basename(path), unseen)
    verdict = submission if isinstance(submission, Verdict) else judge(exercise, submission)
    notes = (*verdict.notes, *files.hidden_modules(path))
    if isinstance(exercise, ProgramExercise) and verdict.answer:
        return replace(verdict, notes=notes, answer=f'"{os.path.basename(path)}"')
    return replace(verdict, notes=notes)


def judge_source(exercise: Exercise, source: str | bytes, name: str = "Your file") -> Verdict:
    """Judge a program, or the text of a cell that defines the exercise's function or variable."""
    submission = read_source(exercise, source, name)
    return submission if isinstance(submission, Verdict) else judge(exercise, submission)


def read_source(
    exercise: Exercise, source: str | bytes, name: str, unseen: frozenset[str] = frozenset()
) -> Submission | Verdict:
    """Parse source, or give the verdict on source that cannot be run."""
    data = source.encode("utf-8", "replace") if isinstance(source, str) else source
    if len(data) > MOST_BYTES:
        text = f"{name} is too large: a solution may have at most {MOST_BYTES:,} bytes."
        return Verdict(exercise.id, False, text, mistake="source-too-large")
    text = decode(source)
    if starters.is_untouched(exercise, text):
        return starters.not_attempted(exercise)
    try:
        return Submission(replace(Code.of(text), unseen=unseen).without_checks())
    except SyntaxError as error:
        return failed(exercise, Code(text, ast.Module([], [])), explain_syntax(text, error))


def judge(exercise: Exercise, submission: Submission) -> Verdict:
    """Run every case, and explain the smallest failure."""
    with Worker() as worker:
        attempt = examine(exercise, submission, worker)
        if attempt.passed:
            return _passed(attempt)
        if starters.gives_starter_value(attempt):
            return starters.not_attempted(exercise)
        return explain(exercise, attempt)


def explain(exercise: Exercise, attempt: Attempt) -> Verdict:
    """Give the verdict on a failed attempt."""
    finding = diagnose(attempt)
    verdict = failed(exercise, attempt.code, finding)
    if not finding.shows_input:
        return verdict
    case, outcome, _ = attempt.failure
    happened, evidence = attempt.task.happened(case, outcome)
    ended = not (outcome.crash or outcome.halt)
    runs = [(trial.case, trial.outcome) for trial in attempt.trials]
    name = f'"{exercise.filename}"' if isinstance(exercise, ProgramExercise) else attempt.job.name
    return replace(
        verdict,
        happened=happened,
        evidence=evidence,
        answer=name if attempt.code.tree.body and not isinstance(exercise, ValueExercise) else "",
        picture=attempt.task.picture(case, runs) if ended else None,
    )


def failed(exercise: Exercise, code: Code, finding: Finding) -> Verdict:
    """Turn a finding into a verdict that quotes its line."""
    line = visible(cut(code.line(finding.line).expandtabs(4).rstrip(), 160))
    return Verdict(
        exercise.id,
        False,
        visible(finding.text),
        mistake=finding.id,
        notes=finding.notes,
        excerpt=(finding.line % CELL_LINES, line) if line else None,
    )


def examine(exercise: Exercise, submission: Submission, worker: Worker) -> Attempt:
    """Try the code on each part of the exercise, and give the part that matters most."""
    code = submission.code
    if not isinstance(exercise, ProgramExercise):
        return Attempt(task_of(exercise), code, worker, submission.job, submission.outcome)
    one_line = bool(exercise.one_line_note) and _reads_one_line(exercise, code, worker)
    program = Attempt(_program_task(exercise, one_line), code, worker)
    outcome = program.failure.outcome
    if (
        not exercise.function
        or outcome.halt
        or (outcome.crash and outcome.crash.kind == "NameError")
    ):
        return program
    function = Attempt(FunctionTask(exercise.function, program.job.cases[0]), code, worker)
    return program if function.passed else function


def task_of(exercise: Exercise) -> Task:
    """Give the task of an exercise."""
    if isinstance(exercise, ProgramExercise):
        return _program_task(exercise, False)
    if isinstance(exercise, FunctionExercise):
        return FunctionTask(exercise)
    assert isinstance(exercise, ValueExercise)
    return ValueTask(exercise)


@lru_cache(maxsize=16)
def _program_task(exercise: ProgramExercise, one_line: bool) -> ProgramTask:
    return ProgramTask(exercise, one_line)


def _reads_one_line(exercise: ProgramExercise, code: Code, worker: Worker) -> bool:
    """Say whether the program gets further with its input on one line than on several."""

    def first_run(one_line: bool) -> tuple[bool, Outcome]:
        task = _program_task(exercise, one_line)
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


def _passed(attempt: Attempt) -> Verdict:
    task, count = attempt.task, len(attempt.trials)
    notes = []
    if isinstance(task, ProgramTask):
        text = f"Your program is right on all {count:,} {task.exercise.cases_are}."
        if function := task.exercise.function:
            text += f" `{function.name}` is right in all {len(function.cases()):,} of our calls."
        if task.one_line:
            notes.append(task.exercise.one_line_note)
        if attempt.trials[0].outcome.output.rstrip("\r\n").endswith(" "):
            notes.append(
                "Your line ends with a space. That passes here; a stricter judge may mind."
            )
        imports = attempt.code.every(ast.Import) + attempt.code.every(ast.ImportFrom)
        if any("chesslessons" in ast.unparse(node) for node in imports):
            notes.append("It imports `chesslessons`, which your teacher's judge may not have.")
    elif isinstance(task, FunctionTask):
        calls = f"all {count:,} of our calls" if count > 1 else "our call"
        text = f"`{task.exercise.name}` is right in {calls}."
    else:
        text = f"The value of `{task.job.name}` is right."
    return Verdict(task.exercise.id, True, text, notes=tuple(notes))

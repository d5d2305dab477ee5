"""Take a function or a value from a running notebook, with the source of its cell."""

import ast
import contextlib
import linecache
import os
import sys
from dataclasses import replace
from types import CodeType, FunctionType, ModuleType
from typing import Any

from chesslessons.checking import files, starters
from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
    ValueExercise,
)
from chesslessons.checking.judge import Submission, examine, explain, read_source, task_of
from chesslessons.checking.running.protocol import FILENAME, Job, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import CELL_LINES, Code, names_in, packed, parse
from chesslessons.checking.values import kind, plain, same
from chesslessons.checking.verdict import Verdict
from chesslessons.notebook import history
from chesslessons.notebook.packing import pickled

_NO_CODE = Code("", ast.Module([], []))


def file_of(exercise: Exercise, answer: object) -> str | None:
    """Give the file that an answer names, or None if it is a function or a value."""
    if isinstance(answer, os.PathLike):
        return str(os.fspath(answer))
    if isinstance(exercise, ProgramExercise):
        if isinstance(answer, str) and answer.strip() and "\n" not in answer:
            return answer
        raise ValueError(
            "This exercise is a whole program, so give the name of its file, in quotes: "
            f'`check("{exercise.id}", "{exercise.filename}")`.'
        )
    is_file = isinstance(answer, str) and answer.endswith(".py") and os.path.isfile(answer)
    return str(answer) if is_file else None


def take(exercise: Exercise, answer: object) -> Submission | Verdict:
    """Prepare any answer for judging. Raise ValueError if it is the wrong kind of thing."""
    if path := file_of(exercise, answer):
        source = files.read(path, getattr(exercise, "filename", ""))
        return read_source(exercise, source, os.path.basename(path), history.functions())
    assert isinstance(exercise, FunctionExercise | ValueExercise)
    usage = f'`check("{exercise.id}", {exercise.name})`'
    if isinstance(answer, str) and answer == exercise.name:
        raise ValueError(f"Write `{exercise.name}` without quotes: {usage}.")
    if isinstance(answer, str) and answer.endswith(".py"):
        raise ValueError(f"This exercise is written in a cell and needs no file: {usage}.")
    if (run := _failed_run(exercise, answer)) is not None:
        return _explain_run(exercise, run)
    if isinstance(exercise, ValueExercise):
        return _take_value(exercise, answer)
    if answer is ...:
        return starters.not_attempted(exercise)
    if not callable(answer):
        raise ValueError(
            f"The check was given {kind(answer)}, but it needs the function itself, so that it "
            f"can make its own calls. Write the name with no brackets after it: {usage}."
        )
    return take_function(exercise, answer)


def take_function(exercise: FunctionExercise, function: Any) -> Submission | Verdict:
    """Pack a function with its helpers, and find their cells."""
    cells: dict[str, list[FunctionType]] = {}
    for own in _own_functions(function):
        cells.setdefault(own.__code__.co_filename, []).append(own)
    body: list[ast.stmt] = []
    leftovers: list[ast.Name] = []
    texts, offsets = [], [(FILENAME, 0)]
    for number, (filename, functions) in enumerate(cells.items()):
        text = "".join(linecache.getlines(filename))
        blank = _blank_lines_above(text)
        offset = number * CELL_LINES + blank
        for node in _definitions(text, functions):
            ast.increment_lineno(node, offset)
            body.append(node)
            leftovers += _leftovers(exercise, node, text, functions[0].__globals__)
        texts.append((functions[0].__name__, "\n" * blank + text))
        offsets.append((filename, offset))
    code = (
        Code(texts[0][1], ast.Module(body, []), tuple(texts[1:]), tuple(leftovers))
        if texts
        else _NO_CODE
    )
    if body and starters.is_untouched(exercise, code.text):
        return starters.not_attempted(exercise)
    # The function may have another name than the exercise's, and repairs define it under its own.
    name = texts[0][0] if texts and code.function(texts[0][0]) else exercise.name
    job = task_of(exercise).job._replace(
        name=name, given="", variables=pickled({name: function}), files=tuple(offsets)
    )
    return Submission(code, job)


def _take_value(exercise: ValueExercise, value: object) -> Submission | Verdict:
    """Look for the cell that made a value, and believe it only if it makes that value again."""
    outcome = Outcome(value=plain(value))
    task = task_of(exercise)
    bare = Submission(_NO_CODE, None, outcome)
    code = _last_cell_to_set(exercise.name)
    job = _job_of_cell(exercise, code) if code else None
    if not code or not job:
        return bare
    if not task.accepts((), outcome):
        with Worker() as worker:
            again = worker.run(job._replace(seconds=0.5))[0]
        if again.crash or again.halt or not same(again.value, outcome.value):
            return bare
        if starters.is_untouched(exercise, code.text):
            return starters.not_attempted(exercise)
    return Submission(code, job, outcome)


def _job_of_cell(exercise: Exercise, code: Code) -> Job | None:
    """Make a job that runs a cell again, with what it needs from the notebook."""
    job, notebook = task_of(exercise).job, history.current_shell().user_ns
    needed = set(names_in(code.tree)) - set(names_in(code.tree, ast.Store)) - {job.name}
    try:
        variables = pickled({name: notebook[name] for name in needed if name in notebook})
    except ValueError:
        return None
    return job._replace(code=packed(code.tree), variables=variables)


def _failed_run(exercise: FunctionExercise | ValueExercise, answer: object) -> history.Run | None:
    """Find the error that kept the exercise's cell from making this answer anew."""
    run = history.failed_run(exercise.name)
    if not run or history.current_shell().user_ns.get(exercise.name) is not answer:
        return None
    # A call that tries a function out may fail after the def has run.
    return None if isinstance(exercise, FunctionExercise) and exercise.name in run.changed else run


def _explain_run(exercise: Exercise, run: history.Run) -> Verdict:
    """Explain the error of a cell, by running it again in the worker."""
    verdict = read_source(exercise, run.source, "Your cell")
    if isinstance(verdict, Submission):
        code = verdict.code
        text = f"Python stopped with `{run.error}`. Run that cell again, and read what it says."
        verdict = Verdict(exercise.id, False, text, mistake="cell-failed")
        if job := _job_of_cell(exercise, code):
            with Worker() as worker:
                attempt = examine(exercise, Submission(code, job), worker)
                if attempt.failure.outcome.crash or attempt.failure.outcome.halt:
                    verdict = explain(exercise, attempt)
    if not verdict.attempted:
        return verdict
    happened = "The last run of your cell ended with an error, so there is no new answer to check."
    return replace(verdict, happened=happened, evidence=(), answer="")


def _history() -> list[str]:
    """List the cells that were run, as they were typed, the latest first."""
    shell = history.current_shell()
    return shell.history_manager.input_hist_raw[::-1] if shell else []


def _blank_lines_above(text: str) -> int:
    """Count the blank lines that IPython took from the top of a cell before it ran it."""
    typed = next((cell for cell in _history() if cell.strip() == text.strip()), text)
    return len(typed.rstrip().split("\n")) - len(text.rstrip().split("\n"))


def _last_cell_to_set(name: str) -> Code | None:
    for text in (text for text in _history() if name in text):
        with contextlib.suppress(SyntaxError):
            code = Code.of(text).without_checks()
            if name in names_in(code.tree, ast.Store):
                return code
    return None


def _leftovers(
    exercise: Exercise, function: ast.FunctionDef, cell: str, notebook: dict[str, Any]
) -> list[ast.Name]:
    """List where a function reads plain values that neither it, its cell nor the exercise sets."""
    nodes = list(ast.walk(function))
    own = {*names_in(function, ast.Store), *(n.arg for n in nodes if isinstance(n, ast.arg))}
    uses = [
        node
        for node in nodes
        if isinstance(node, ast.Name) and node.id in notebook and node.id not in own
        if not (node.id.isupper() or callable(notebook[node.id]))
        if not isinstance(notebook[node.id], ModuleType)
    ]
    beside = (node for text in (cell, exercise.given) if uses for node in parse(text).body)
    meant = {
        name
        for node in beside
        if not isinstance(node, ast.FunctionDef)
        for name in names_in(node, ast.Store)
    }
    return sorted((use for use in uses if use.id not in meant), key=lambda use: use.lineno)


def _own_functions(function: Any) -> list[FunctionType]:
    """List a function and those from the same notebook that it uses, directly or not."""
    first = getattr(function, "__wrapped__", function)
    found = [first] if isinstance(first, FunctionType) and not _is_library(first) else []
    for own in found:
        for name in _global_names(own.__code__):
            other = own.__globals__.get(name)
            is_own = isinstance(other, FunctionType) and other.__globals__ is own.__globals__
            if is_own and other not in found:
                found.append(own.__globals__[name])
    return found


def _is_library(function: FunctionType) -> bool:
    package = (function.__module__ or "").partition(".")[0]
    return package == __name__.partition(".")[0] or package in sys.stdlib_module_names


def _global_names(code: CodeType) -> list[str]:
    inner = (part for part in code.co_consts if isinstance(part, CodeType))
    return [*code.co_names, *(name for part in inner for name in _global_names(part))]


def _definitions(text: str, functions: list[FunctionType]) -> list[ast.FunctionDef]:
    try:
        body = parse(text).body
    except SyntaxError:
        return []
    places = {
        (node.decorator_list[0] if node.decorator_list else node).lineno: node
        for node in body
        if isinstance(node, ast.FunctionDef)
    }
    lines = dict.fromkeys(function.__code__.co_firstlineno for function in functions)
    return [places[line] for line in lines if line in places]

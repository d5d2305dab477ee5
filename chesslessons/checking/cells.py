"""Take a function or a value from a running notebook, with the source of its cell."""

import ast
import io
import linecache
import os
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from chesslessons.checking import files, starters
from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
    ValueExercise,
)
from chesslessons.checking.judge import Submission, read_source, task_of
from chesslessons.checking.running.protocol import FILENAME, Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.source import CELL_LINES, Code, names_in, packed, parse
from chesslessons.checking.values import cut, kind, plain, same
from chesslessons.checking.verdict import Verdict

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
        return read_source(exercise, source, os.path.basename(path))
    assert isinstance(exercise, FunctionExercise | ValueExercise)
    usage = f'`check("{exercise.id}", {exercise.name})`'
    if isinstance(answer, str) and answer == exercise.name:
        raise ValueError(f"Write `{exercise.name}` without quotes: {usage}.")
    if isinstance(answer, str) and answer.endswith(".py"):
        raise ValueError(f"This exercise is written in a cell and needs no file: {usage}.")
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
    texts = ["".join(linecache.getlines(filename)) for filename in cells]
    if texts and texts[0].strip() and starters.is_untouched(exercise, texts[0]):
        return starters.not_attempted(exercise)
    body: list[ast.stmt] = []
    for number, (text, functions) in enumerate(zip(texts, cells.values(), strict=True)):
        for node in _definitions(text, functions):
            body.append(ast.increment_lineno(node, number * CELL_LINES))
    names = [functions[0].__name__ for functions in cells.values()]
    others = tuple(zip(names, texts, strict=True))[1:]
    code = Code(texts[0], ast.Module(body, []), others) if texts else _NO_CODE
    # The function may have another name than the exercise's, and repairs define it under its own.
    name = body[0].name if body and isinstance(body[0], ast.FunctionDef) else exercise.name
    if name != getattr(function, "__name__", name):
        name = exercise.name
    offsets = [(filename, number * CELL_LINES) for number, filename in enumerate(cells)]
    job = task_of(exercise).job._replace(
        name=name, given="", variables=_pickled({name: function}), files=((FILENAME, 0), *offsets)
    )
    return Submission(code, job)


def _take_value(exercise: ValueExercise, value: object) -> Submission | Verdict:
    """Look for the cell that made a value, and believe it only if it makes that value again."""
    outcome = Outcome(value=plain(value))
    task = task_of(exercise)
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    history: list[str] = shell.history_manager.input_hist_parsed if shell else []
    for text in reversed(history):
        try:
            code = Code.of(text).without_checks()
        except SyntaxError:
            continue
        if exercise.name not in names_in(code.tree, ast.Store):
            continue
        needed = set(names_in(code.tree)) - set(names_in(code.tree, ast.Store))
        try:
            variables = _pickled({name: shell.user_ns[name] for name in needed & {*shell.user_ns}})
        except ValueError:
            break
        job = task.job._replace(code=packed(code.tree), variables=variables)
        if task.accepts((), outcome):
            return Submission(code, job, outcome)
        with Worker() as worker:
            again = worker.run(job._replace(seconds=0.5))[0]
        if again.crash or again.halt or not same(again.value, outcome.value):
            break
        if starters.is_untouched(exercise, text):
            return starters.not_attempted(exercise)
        return Submission(code, job, outcome)
    return Submission(_NO_CODE, None, outcome)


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
        min(part.lineno for part in (node, *node.decorator_list)): node
        for node in body
        if isinstance(node, ast.FunctionDef)
    }
    lines = dict.fromkeys(function.__code__.co_firstlineno for function in functions)
    return [places[line] for line in lines if line in places]


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        # A notebook has its own exit and open, which would drag the whole kernel along.
        if type(value).__module__ == "IPython.core.autocall":
            return getattr, (sys, "exit")
        if getattr(value, "__wrapped__", None) is io.open:
            return getattr, (sys.modules["builtins"], "open")
        return super().reducer_override(value)


def _pickled(variables: dict[str, Any]) -> bytes:
    # A function from the learner's own file travels whole, as the worker cannot import that file.
    homes = (getattr(value, "__module__", None) for value in variables.values())
    own = [module for home in homes if _is_here(module := sys.modules.get(home or ""))]
    own = list(dict.fromkeys(own))
    file = io.BytesIO()
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        _Pickler(file).dump(variables)
    except Exception as error:
        raise ValueError(
            "Your function uses something from the notebook that cannot be copied for checking "
            f"(`{cut(str(error), 80)}`). Let it use only its parameters and other functions."
        ) from error
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def _is_here(module: ModuleType | None) -> bool:
    return os.path.dirname(getattr(module, "__file__", None) or "") == os.getcwd()

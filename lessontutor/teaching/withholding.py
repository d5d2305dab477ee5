"""Write exercises out anew, with recordings of what it does where their code was."""

import ast
import sys
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from lessontutor import tables
from lessontutor.exercises.course import Lesson
from lessontutor.exercises.kinds import (
    ClassExercise,
    Exercise,
    Mistake,
    Part,
    TestsExercise,
)
from lessontutor.exercises.traces import TraceExercise
from lessontutor.faults import WrongCall
from lessontutor.files import text_of
from lessontutor.judging import recordings
from lessontutor.judging.tasks import ProgramTask, Task, tasks_of
from lessontutor.source import names
from lessontutor.source.code import Code
from lessontutor.teaching.review import runs

_HEAD = f'''"""Exercises. Keep this file in your work folder, beside its notebook."""

from lessontutor import ClassExercise, FunctionExercise, PlotExercise, ProgramExercise
from lessontutor import Mistake, Part, TestsExercise, TraceExercise, ValueExercise
from {tables.__name__} import look_up, unpack
'''


class Copy:
    """Only what is written here reaches the students: nothing is carried over unasked."""

    def __init__(self, file: Path) -> None:
        self.variables = vars(sys.modules[f"exercises:{file}"])
        self.tree = ast.parse(text_of(file))
        self.rules: list[str] = []

    def source(self, lesson: Lesson) -> str:
        written = ",\n".join(map(self._exercise, lesson.exercises))
        rules = f"exec(unpack({tables.pack(self.rules_source())!r}), own := {{}})\n"
        titles = f"TITLE = {lesson.title!r}\nNOTEBOOK = {lesson.notebook!r}\n"
        return f"{_HEAD}\n{titles}{rules if self.rules else ''}\nEXERCISES = [{written}]\n"

    def rules_source(self) -> str:
        """Give the teacher's judges and other functions, with just the statements they need."""
        last = ast.parse(f"rules = [{', '.join(self.rules)}]").body[0]
        helpers = [s for s in self.tree.body if "solution" not in _keywords(s)]
        return ast.unparse(ast.Module([*names.needed(helpers, names.reads(last))[0], last], []))

    def _exercise(self, item: Exercise) -> str:
        if not isinstance(item, TraceExercise):
            return self._written(item, tasks_of(item))
        # Its table comes from code that the students are shown.
        kept = ("id", "code", "watch", "rows", "filled", "given", "extra")
        lines = "".join(f"    {name}={getattr(item, name)!r},\n" for name in kept)
        hints = f"    hints=unpack({tables.pack(item.hints)!r}),\n"
        return f"TraceExercise(\n{lines}{hints}    withheld=True,\n)"

    def _written(self, item: Exercise | Part, tasks: list[Task]) -> str:
        task, chosen = tasks[-1], {}
        for name, value in ((field.name, getattr(item, field.name)) for field in fields(item)):
            if isinstance(item, TestsExercise) and name == "solution":
                chosen[name] = repr(f"def {item.name}({item.subject}): ...")
            elif isinstance(item, TestsExercise) and name in ("right", "wrong", "mistakes"):
                chosen[name] = f"unpack({tables.pack(value)!r})"  # These must run as they are.
            elif name == "files":
                chosen[name] = repr(dict(value))
            elif name == "solution":
                chosen[name] = repr(_recorded(tasks, value, is_solution=True))
            elif name == "mistakes":
                runnable = (m for m in value if not Code.of(m.code).error)
                hidden: list[Mistake] = [
                    replace(m, code=_recorded([task], m.code)) for m in runnable
                ]
                chosen[name] = repr(hidden)
            elif name == "parts":
                parts = (self._written(p, [each]) for p, each in zip(value, tasks, strict=False))
                chosen[name] = f"[{', '.join(parts)}]"
            elif name == "function" and value:
                chosen[name] = self._written(value, tasks_of(value))
            elif name == "cases" and value:
                is_text = isinstance(item, ClassExercise)
                cases = [case[0] if is_text else case for case in task.job.cases]
                chosen[name] = f"lambda: unpack({tables.pack(cases)!r})"
            elif name == "hints":
                chosen[name] = f"unpack({tables.pack(value)!r})"
            elif name == "outputs" and value and not getattr(item, "function", None):
                assert isinstance(task, ProgramTask)
                results = runs(task.job, task.exercise.solution)
                table = tables.pack({tables.key(c): task.outputs(c, run) for c, run in results})
                chosen[name] = f"lambda typed, calls: look_up({table!r}, typed)"
            elif value and name not in ("allowed", "other_solutions"):
                chosen[name] = self._rule(name, value) if callable(value) else repr(value)
            elif name in ("starter", "withheld"):
                chosen[name] = repr(name == "withheld" or value)
        lines = "".join(f"    {name}={text},\n" for name, text in chosen.items())
        return f"{type(item).__name__}(\n{lines})"

    def _rule(self, keyword: str, rule: Any) -> str:
        found = [name for name, value in self.variables.items() if value is rule]
        if not found and "<" not in getattr(rule, "__qualname__", ""):
            return f"unpack({tables.pack(rule)!r})"  # Such as `sorted`, which every Python has.
        if not found and not rule.__closure__:
            nodes = _keywords(self.tree).get(keyword, [])
            found = [ast.unparse(n) for n in nodes if n.lineno == rule.__code__.co_firstlineno]
        if not found:
            raise WrongCall(f"Give each `{keyword}` function a name at the file's top level.")
        self.rules.append(found[0])
        return f"own['rules'][{len(self.rules) - 1}]"


def _recorded(tasks: list[Task], source: str, is_solution: bool = False) -> str:
    """Write down what some code does on each case, which tells nothing of how it does that."""
    recording: recordings.Recording = {}
    for task in tasks:
        job = task.job._replace(draws="picture") if task.job.draws else task.job
        for case, run in runs(job._replace(persists=True), source):
            if run.halt:
                break
            recording[recordings.key(job, case)] = [run]
        if not is_solution:
            continue
        for at, drawn in task.draws.items():
            case = job.cases[at]
            many = runs(job._replace(cases=(case,) * len(drawn), seed=1), source)
            recording[recordings.key(job, case)] = [run for _, run in many]
    return recordings.as_source(recording, max(task.reference.longest for task in tasks))


def _keywords(tree: ast.AST) -> dict[str | None, list[ast.expr]]:
    found: dict[str | None, list[ast.expr]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword):
            found.setdefault(node.arg, []).append(node.value)
    return found

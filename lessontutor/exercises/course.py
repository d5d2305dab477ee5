"""A course: lessons and their exercises, each lesson read from a Python file."""

import ast
import os
import re
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType

from lessontutor.exercises.kinds import Exercise, Kind, ProgramExercise
from lessontutor.faults import WrongCall
from lessontutor.files import text_of
from lessontutor.source.code import Code, called
from lessontutor.tables import migrated

_IMPORTS_AUTHORING = re.compile(
    r"^(from|import) (lessontutor|\w+(\.| import )(authoring|checking\.exercise))\b", re.M
)

PACKAGES: set[str] = set()
"""The name of each course that has been made, for code that is handed only an exercise."""


@dataclass(frozen=True)
class Lesson:
    notebook: str
    """The file's name, such as '02_knight_moves.ipynb'."""
    title: str
    exercises: tuple[Exercise, ...]
    file: Path | None = None
    """The teacher's file that it was read from. The course's own lessons have none."""
    needs: tuple[str, ...] = ()
    """The numbers of the earlier lessons on which it builds, without those that they need."""
    road: str = ""
    """The name of a side road, such as 'the tour'. No lesson of the main road needs one."""

    @property
    def number(self) -> str:
        """Such as '02' or '02b'. A teacher's lesson has none."""
        return "" if self.file else self.notebook.partition("_")[0]


@dataclass(frozen=True)
class Course:
    name: str
    """The package from which notebooks import, and the command in a terminal."""
    lessons: tuple[Lesson, ...]
    originals: Path
    """The folder of untouched notebooks."""
    released: Path | None = None
    """A JSON file: the stamps that old notebooks lack, and each other file's fingerprints."""
    sets: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """A short name for each assignment that has several exercises, and their ids."""
    helpers: tuple[str, ...] = ()
    """The modules and packages that a hand-in may import. None of them may hold a solution."""
    jupyter: Path | None = None
    """A folder of Jupyter's settings and kernels, with which JupyterLab is opened."""

    def __post_init__(self) -> None:
        PACKAGES.add(self.name)

    @property
    def exercises(self) -> dict[str, Exercise]:
        """By id. A teacher's own exercise wins, so that no id of ours can ever break it."""
        return {each.id: each for lesson in self.lessons for each in lesson.exercises}

    def needed_by(self, lesson: Lesson) -> list[Lesson]:
        """List all the lessons on which one builds, in their order."""
        numbers, found = set(lesson.needs), []
        for earlier in reversed(self.lessons):
            if earlier.number in numbers:
                numbers.update(earlier.needs)
                found.append(earlier)
        return found[::-1]

    def find(self, exercise_id: object) -> Exercise:
        """Look up an exercise, or suggest the id that was meant."""
        known = self.exercises
        if isinstance(exercise_id, str) and exercise_id in known:
            return known[exercise_id]
        close = get_close_matches(str(exercise_id).lower(), known, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else "Its id is in the lesson's check."
        raise WrongCall(f"There is no exercise called {exercise_id!r:.60}. {advice}")

    def with_file(self, path: str | os.PathLike[str]) -> "Course":
        """Run a teacher's file of exercises, and add it as a lesson. It may be read once more."""
        return self._with(read_lesson(Path(path).resolve()))

    def with_folder(self, folder: Path) -> "tuple[Course, list[str]]":
        """List the files of exercises in a work folder as lessons, and say what is wrong with any.

        None of them is run, so their exercises are only `Listed`.
        """
        course, problems = self, []
        for path in sorted(folder.glob("*.py")):
            try:
                if path.is_file() and holds_exercises(source := text_of(path)):
                    listed = list_lesson(path.resolve(), source)
                    if all(listed.notebook != old.notebook for old in self.lessons if old.file):
                        course = course._with(listed)
            except (WrongCall, OSError) as problem:
                problems.append(str(problem))
        return course, problems

    def _with(self, new: Lesson) -> "Course":
        others = [old for old in self.lessons if not _is_copy(old.file, new.file)]
        ids = {each.id for each in new.exercises}
        for old in others:
            shared = [each.id for each in old.exercises if each.id in ids]
            if old.file and shared:
                raise WrongCall(
                    f"{old.file} and {new.file} both have an exercise with the id {shared[0]!r}. "
                    "Give one of them another id, or use only one of the files."
                )
        return replace(self, lessons=(*others, new))


def _is_copy(one: Path | None, other: Path | None) -> bool:
    if not (one and other and one.name == other.name):
        return False
    return one == other or not one.exists() or one.read_bytes() == other.read_bytes()


@dataclass(frozen=True, kw_only=True, eq=False)
class Listed(Exercise):
    """An exercise in a file that has not been run. It can be counted, but not judged."""

    kind = Kind.VALUE

    @property
    def answer_name(self) -> str:
        return ""


def holds_exercises(source: str) -> bool:
    return bool(_IMPORTS_AUTHORING.search(source))


def files_naming(exercise_id: str, folder: Path) -> Iterator[Path]:
    """Find the files of exercises in a folder that seem to have an id."""
    for path in sorted(folder.glob("*.py")):
        with suppress(OSError):
            source = text_of(path)
            if holds_exercises(source) and re.search(f"[\"']{re.escape(exercise_id)}[\"']", source):
                yield path


def list_lesson(path: Path, source: str) -> Lesson:
    """Read the ids in a teacher's file from its text."""
    code = Code.of_file(source)
    if code.error:
        raise WrongCall(f"{path.name}, line {code.error.lineno}: SyntaxError: {code.error.msg}")
    listed: dict[str, Exercise] = {}
    for call in (call for call in code.every(ast.Call) if called(call).endswith("Exercise")):
        facts = {k.arg: k.value.value for k in call.keywords if isinstance(k.value, ast.Constant)}
        is_a_part = getattr(code.parents[call], "arg", "") == "function"
        if isinstance(name := facts.get("id"), str) and not is_a_part:
            starter, extra = str(facts.get("starter", "")), bool(facts.get("extra"))
            listed[name] = Listed(id=name, starter=starter, solution="", hints=(), extra=extra)
    if not listed:
        raise WrongCall(
            f"The exercises of {path.name} cannot be listed without running it. "
            f"`use_exercises(...)` in a notebook, or --exercises in a terminal, does that."
        )
    texts = {
        ast.unparse(line.targets[0]): str(line.value.value)
        for line in code.tree.body
        if isinstance(line, ast.Assign) and isinstance(line.value, ast.Constant)
    }
    notebook, title = texts.get("NOTEBOOK", f"{path.stem}.ipynb"), texts.get("TITLE", path.stem)
    return Lesson(notebook, title, tuple(listed.values()), path)


def lesson_in(module: ModuleType) -> Lesson:
    """Collect the exercises at a module's top level, in order.

    TITLE, NOTEBOOK, NEEDS and ROAD are optional.
    """
    names, file = vars(module), Path(module.__file__ or "")
    groups = (value if isinstance(value, list | tuple) else [value] for value in names.values())
    found = dict.fromkeys(each for group in groups for each in group if isinstance(each, Exercise))
    inner = {each.function for each in found if isinstance(each, ProgramExercise)}
    exercises = tuple(each for each in found if each not in inner)
    if not exercises:
        raise WrongCall(
            f"{file.name} has no exercise at its top level. "
            "Give each one a name: `KING = FunctionExercise(...)`."
        )
    repeated, times = Counter(each.id for each in exercises).most_common(1)[0]
    if times > 1:
        raise WrongCall(f"{file.name} has {times} exercises with the id {repeated!r}.")
    notebook = names.get("NOTEBOOK", f"{file.stem}.ipynb")
    title, needs = names.get("TITLE", file.stem), tuple(names.get("NEEDS", ()))
    return Lesson(notebook, title, exercises, needs=needs, road=names.get("ROAD", ""))


def read_lesson(path: Path) -> Lesson:
    """Run a teacher's file, and collect its exercises."""
    if not path.is_file():
        raise WrongCall(f"There is no file of exercises called {path.name} in {path.parent}.")
    # Under a name of our own, a file called random.py hides no module.
    module = sys.modules[f"exercises:{path}"] = ModuleType(f"exercises:{path}")
    module.__file__ = str(path)
    try:
        exec(compile(migrated(text_of(path)), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f", line {lines[-1]}" if lines else ""
        raise WrongCall(f"{path.name}{where}: {type(error).__name__}: {error}") from error
    return replace(lesson_in(module), file=path)

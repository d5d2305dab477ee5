"""The chess course: each module here that is named like lesson_02, read as a teacher's file is."""

import json
import pkgutil
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from lessontutor import Course, Lesson, lesson_in

_HERE = Path(__file__).resolve().parent
_NAMES = sorted(found.name for found in pkgutil.iter_modules([str(_HERE)]))
# The notebooks lie inside the package once it is installed, and beside it in a clone.
_PACKED = _HERE.parent / "notebooks"
_OLD_STARTERS = json.loads((_HERE / "old_starters.json").read_bytes())


def _read(module: str) -> Lesson:
    """Read a lesson. An exercise whose starter has changed gets the ones that were released."""
    lesson = lesson_in(import_module(f"{__package__}.{module}"))
    exercises = []
    for exercise in lesson.exercises:
        old = [code for code in _OLD_STARTERS.get(exercise.id, ()) if code != exercise.starter]
        exercises.append(replace(exercise, old_starters=old) if old else exercise)
    return replace(lesson, exercises=tuple(exercises))


COURSE = Course(
    "chesslessons",
    tuple(_read(name) for name in _NAMES if name.startswith("lesson_")),
    originals=_PACKED if _PACKED.is_dir() else _HERE.parents[1] / "notebooks",
    released=_HERE / "released.json",
    sets={"homework-5": ("chess-moves", "string-correction")},
    helpers=(
        *(f"chesslessons.{name}" for name in ("board", "knight", "tours", "games", "drawing")),
        *("lessontutor.words", "chess"),
    ),
    jupyter=_HERE.parent / "classroom" / "jupyter",
)

find_exercise = COURSE.find


def lessons() -> tuple[Lesson, ...]:
    return COURSE.lessons

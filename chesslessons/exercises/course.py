"""The chess course: each module here that is named like lesson_02, read as a teacher's file is."""

import pkgutil
from importlib import import_module
from pathlib import Path

from chesslessons.checking.course import Course, Lesson, lesson_in

_HERE = Path(__file__).resolve().parent
_NAMES = sorted(found.name for found in pkgutil.iter_modules([str(_HERE)]))
# The notebooks lie inside the package once it is installed, and beside it in a clone.
_PACKED = _HERE.parent / "notebooks"

COURSE = Course(
    tuple(
        lesson_in(import_module(f"{__package__}.{name}"))
        for name in _NAMES
        if name.startswith("lesson_")
    ),
    originals=_PACKED if _PACKED.is_dir() else _HERE.parents[1] / "notebooks",
    released=_HERE / "released.json",
)

find_exercise = COURSE.find


def lessons() -> tuple[Lesson, ...]:
    return COURSE.lessons

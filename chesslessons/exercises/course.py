"""The chess course: each module here that is named like lesson_02, read as a teacher's file is."""

import pkgutil
from importlib import import_module
from pathlib import Path

from lessontutor import Course, lesson_in

_HERE = Path(__file__).resolve().parent
_NAMES = sorted(found.name for found in pkgutil.iter_modules([str(_HERE)]))
# The notebooks lie inside the package once it is installed, and beside it in a clone.
_PACKED = _HERE.parent / "notebooks"
_MODULES = [import_module(f"{__package__}.{name}") for name in _NAMES if name.startswith("lesson_")]
_LESSONS = tuple(map(lesson_in, _MODULES))
_REVIEWS = [lesson for lesson in _LESSONS if lesson.notebook.endswith("_looking_back.ipynb")]
_REVIEW_SETS = {
    f"review-{number}": tuple(exercise.id for exercise in lesson.exercises)
    for number, lesson in enumerate(_REVIEWS, 1)
}

COURSE = Course(
    "chesslessons",
    _LESSONS,
    originals=_PACKED if _PACKED.is_dir() else _HERE.parents[1] / "notebooks",
    released=_HERE / "released.json",
    sets={"homework-5": ("chess-moves", "string-correction"), **_REVIEW_SETS},
    helpers=(
        "chesslessons.board",
        "chesslessons.knight",
        "chesslessons.tours",
        "chesslessons.games",
        "chesslessons.drawing",
        "lessontutor.words",
        "chess",
    ),
    jupyter=_HERE.parent / "classroom" / "jupyter",
)

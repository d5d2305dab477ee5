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

COURSE = Course(
    "chesslessons",
    tuple(lesson_in(module) for module in _MODULES),
    originals=_PACKED if _PACKED.is_dir() else _HERE.parents[1] / "notebooks",
    released=_HERE / "released.json",
    sets={"homework-5": ("chess-moves", "string-correction")},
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

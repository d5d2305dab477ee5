"""Fingerprints that tell one edition of an exercise or of a lesson from another."""

import ast
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Part, TestsExercise
from lessontutor.source.cells import code_in
from lessontutor.source.code import parse
from lessontutor.work.saved import METADATA_KEY, Cell, cells_of

_DECISIVE = (
    "name",
    "cases",
    "forbidden",
    "work_out",
    "also_for",
    "parts",
    "function",
    "shuffled",
    "files",
)


@dataclass(frozen=True)
class Stamp:
    """What a lesson was like when it left us. The last three are by exercise id."""

    cells: str = ""
    """The fingerprint of each cell that is not empty, with spaces between."""
    editions: dict[str, str] = field(default_factory=dict)
    starters: dict[str, str] = field(default_factory=dict)
    answer_cells: dict[str, str | None] = field(default_factory=dict)


def stamp(notebook: dict[str, Any], course: Course) -> None:
    """Write a lesson's stamp into its metadata, where it survives all that a learner does."""
    cells, known = cells_of(notebook), course.exercises
    answers = {cell.exercise: cell for cell in cells if cell.exercise and cell.exercise in known}
    made = Stamp(
        writing(cells),
        {name: edition(known[name]) for name in answers},
        {name: fingerprint(code_in(cell.source)) for name, cell in answers.items()},
        {name: cell.id for name, cell in answers.items()},
    )
    notebook["metadata"].setdefault(METADATA_KEY, {})["stamp"] = vars(made)


def stamp_of(notebook: dict[str, Any], course: Course) -> Stamp:
    """Read a notebook's stamp. With none, take that of the released lesson it is most like."""
    try:
        own = Stamp(**notebook["metadata"][METADATA_KEY]["stamp"])
        if all(map(isinstance, vars(own).values(), (str, dict, dict, dict))):
            return own
    except (LookupError, TypeError):
        pass
    cells = set(writing(cells_of(notebook)).split())
    return max([Stamp(), *released(course)], key=lambda old: len(cells & set(old.cells.split())))


@cache
def released(course: Course) -> list[Stamp]:
    """Give the stamps of the lessons that were given out before lessons carried their own."""
    return [Stamp(**each) for name, each in _table(course).items() if name.endswith(".ipynb")]


def is_released_file(course: Course, name: str, content: bytes) -> bool:
    """Say whether a file beside the lessons is as some edition gave it out."""
    return file_fingerprint(content) in _table(course).get(name, ())


def file_fingerprint(content: bytes) -> str:
    """Fingerprint a file of any kind. The line ends of Windows do not count."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:10]


def _table(course: Course) -> dict[str, Any]:
    return json.loads(course.released.read_bytes()) if course.released else {}


def is_starter(course: Course, code: str) -> bool:
    """Say whether code is the starter of an exercise, as it is or as it was released."""
    known = [fingerprint(exercise.starter) for exercise in course.exercises.values()]
    return fingerprint(code) in known + [
        s for old in released(course) for s in old.starters.values()
    ]


def writing(cells: list[Cell]) -> str:
    """Fingerprint what is written in a notebook. Running and saving it change nothing here."""
    return " ".join(fingerprint(cell.source) for cell in cells if cell.source.strip())


def fingerprint(text: str) -> str:
    """Shorten a text to a few letters. Empty lines and spaces at line ends do not count."""
    kept = re.sub(r"\s*\n", "\n", text.rstrip()).lstrip("\n")
    return hashlib.sha256(kept.encode("utf-8", "replace")).hexdigest()[:10]


@lru_cache(maxsize=512)
def edition(exercise: Exercise) -> str:
    """Fingerprint what decides right and wrong. Hints, messages and comments do not."""
    return fingerprint(_spelt(exercise))


def _spelt(value: Any) -> str:
    """Spell a value the same way on every Python and in every run, as `repr` does not."""
    if isinstance(value, str | bytes | int | float | complex | range | None):
        return ascii(value)
    if isinstance(value, list | tuple):
        return f"[{','.join(filter(None, map(_spelt, value)))}]"
    if isinstance(value, set | frozenset | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return f"{{{','.join(sorted(map(_spelt, items)))}}}"
    if isinstance(value, Exercise | Part):
        facts = {name: fact for name in _DECISIVE if (fact := getattr(value, name, None))}
        if isinstance(value, TestsExercise):
            facts["versions"] = [parse(code) for code in value.versions]
        if "cases" in facts:
            facts["cases"] = set(map(_spelt, facts["cases"]()))
        solution = getattr(value, "solution", "")
        return _spelt([facts, getattr(value, "table", None) or parse(solution)])
    if isinstance(value, ast.Expr) and isinstance(value.value, ast.Constant):
        return ""  # A docstring is a comment.
    if isinstance(value, ast.Constant):
        # Some Pythons leave empty pieces in an f-string.
        return "" if value.value == "" else ascii(value.value)
    if isinstance(value, ast.AST):
        # Each Python adds fields, which stay empty in code that does not use them.
        fields = {name: part for name, part in ast.iter_fields(value) if part}
        return type(value).__name__ + _spelt(fields)
    return str(getattr(value, "__name__", type(value).__name__))

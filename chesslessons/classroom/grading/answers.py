"""Among all that a student handed in, find the code that is meant for one exercise."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from chesslessons.checking.course import Course
from chesslessons.checking.exercise import Exercise, ProgramExercise
from chesslessons.checking.source import MOST_BYTES, source_text
from chesslessons.checking.starters import is_untouched
from chesslessons.classroom.archive import MAX_FILE, Entry, Unreadable, inner_entries
from chesslessons.classroom.grading.cells import answer_in
from chesslessons.classroom.grading.handins import ONLINE_TEXT, moodle_part
from chesslessons.classroom.grading.onlinetext import typed_text
from chesslessons.classroom.saved import read_cells
from chesslessons.classroom.upgrading import KEPT

MAX_OPENED = 200
MAX_NESTING = 3

# The lower its rank, the surer it is that a file is the answer.
NAMED, PYTHON, TEXT, BLANK, OTHER_EXERCISE = range(5)

_PYTHON = re.compile(r"\.py[w3]?( ?\(\d+\))?(\.txt)?$", re.I)
_OPENED = re.compile(r"\.(txt|zip|json|ipynb)$|^[^.]*$", re.I)
_CODE = re.compile(r"\b(print|input) ?\(|^\s*def \w+\(|^\w+ ?= ?\S|^%%trace", re.M | re.I)


@dataclass(frozen=True)
class Answer:
    file: str
    source: str
    rank: int


@dataclass
class Search:
    """What has been found in one hand-in so far."""

    course: Course
    exercise: Exercise
    answers: list[Answer] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    """For each file that could not be read: the rank that its name promised, and why."""
    other_lessons: list[str] = field(default_factory=list)
    """The notebooks that do not hold the exercise."""
    files_left: int = MAX_OPENED
    bytes_left: int = 3 * MAX_FILE


def find_answers(files: Iterable[Entry], course: Course, exercise: Exercise) -> list[Answer]:
    """The likeliest answer, or several that differ and are equally likely, or `Unreadable`."""
    search, files = Search(course, exercise), list(files)
    _look_through(files, search, "", 0)
    if not any(answer.file.lower().endswith(".ipynb") for answer in search.answers):
        for name in search.other_lessons:
            words = f"{name} does not hold {exercise.id}. Is it the right lesson?"
            search.problems.append((PYTHON, words))
    best = min((answer.rank for answer in search.answers), default=OTHER_EXERCISE + 1)
    if problems := [problem for rank, problem in search.problems if rank < best]:
        raise Unreadable(" ".join(problems[:3]))
    if not search.answers:
        names = ", ".join(file.name for file in files[:5]) + (", ..." if files[5:] else "")
        raise Unreadable(f"There is no Python code in {names}. Hand in a .py file or the notebook.")
    likeliest = [answer for answer in search.answers if answer.rank == best]
    different = {answer.source.strip(): answer for answer in reversed(likeliest)}
    return list(different.values())[::-1][: 1 if best == BLANK else None]


def usual_names(course: Course, exercise: Exercise) -> set[str]:
    """The names that the course itself gives to files that hold this exercise."""
    names = {lesson.notebook for lesson in course.lessons if exercise in lesson.exercises}
    own = {exercise.filename} if isinstance(exercise, ProgramExercise) else set()
    return {"solution.py", *own, *names}


def _look_through(files: list[Entry], search: Search, inside: str, depth: int) -> None:
    for file in files:
        name = file.parts[-1]
        if not file.read or not (
            _PYTHON.search(name) or _OPENED.search(name) or name == ONLINE_TEXT
        ):
            continue
        if search.files_left <= 0 or search.bytes_left <= 0:
            raise Unreadable("This hand-in holds too many files. Hand in only the one program.")
        search.files_left -= 1
        try:
            content = file.read()
            search.bytes_left -= len(content)
            if not name.lower().endswith(".zip"):
                search.answers += _answers(inside + file.name, name, content, search)
                continue
            packed = _unpack(content, name, depth)
        except Unreadable as problem:
            search.problems.append((_rank(name, search), str(problem)))
        else:
            _look_through(packed, search, f"{inside}{file.name}/", depth + 1)


def _unpack(content: bytes, name: str, depth: int) -> list[Entry]:
    if depth >= MAX_NESTING:
        raise Unreadable(f"{name} lies inside too many other zips.")
    files = inner_entries(content, name)
    if len({found[1]["number"] for file in files if (found := moodle_part(file))}) > 1:
        raise Unreadable(f"{name} is Moodle's zip of a whole class. Grade that zip itself.")
    return files


def _answers(path: str, name: str, content: bytes, search: Search) -> Iterator[Answer]:
    exercise, rank = search.exercise, _rank(name, search)
    cells = read_cells(content)
    if cells is not None:
        # After an upgrade, a folder also holds the old notebook that the answer came from.
        source, rank = answer_in(cells, exercise), TEXT if KEPT in path.split("/") else PYTHON
        if source is None:
            search.other_lessons.append(name)
            return
    elif name.lower().endswith(".ipynb"):
        raise Unreadable(f"{name} is damaged, or it is not a notebook.")
    else:
        source = typed_text(source_text(content)) if name == ONLINE_TEXT else source_text(content)
        if rank == TEXT and ("\0" in source or not _CODE.search(source)):
            return
    source = source[: MOST_BYTES + 1]  # Enough for the checker to see that it is too long.
    yield Answer(path, source, max(rank, BLANK) if is_untouched(exercise, source) else rank)


def _rank(name: str, search: Search) -> int:
    if not _PYTHON.search(name):
        return PYTHON if name.lower().endswith((".ipynb", ".zip")) else TEXT
    if _stem(name) in map(_stem, usual_names(search.course, search.exercise)):
        return NAMED
    programs = search.course.exercises.values()
    others = {_stem(other.filename) for other in programs if isinstance(other, ProgramExercise)}
    return OTHER_EXERCISE if _stem(name) in others else PYTHON


def _stem(name: str) -> str:
    """'Solution (1).py.txt' and 'solution.py' are the same name."""
    return re.sub(r"copy|[^a-z]", "", name.lower().split(".")[0])

"""Open all that a student handed in, and collect the code that may be an answer."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from posixpath import basename, dirname

from lessontutor.checking.gathering import Modules, in_file, with_modules
from lessontutor.exercises.course import Course, holds_exercises
from lessontutor.exercises.kinds import Exercise, Kind, ProgramExercise
from lessontutor.grading.cells import answers_in
from lessontutor.grading.codepages import doubtful_names
from lessontutor.grading.handins import ONLINE_TEXT, moodle_part
from lessontutor.grading.onlinetext import typed_text
from lessontutor.source.code import MOST_BYTES, source_text
from lessontutor.work.archive import MAX_FILE, Entry, Unreadable, inner_entries, old_names
from lessontutor.work.saved import Cell, read_cells
from lessontutor.work.upgrading import KEPT

USUAL_NAME = "solution.py"
MAX_OPENED = 200
MAX_NESTING = 3
MOST_CELLS_TO_SPLIT = 12

# The lower its rank, the surer it is that a file is the answer.
NAMED, PYTHON, TEXT, BLANK, SPARE = range(5)
"""A spare counts if it passes, and is never blamed."""

PYTHON_FILE = re.compile(r"\.py[w3]?( ?\(\d+\))?(\.txt)?$", re.I)
# A name such as hw5.1 has no ending, although it has a dot.
_OPENED = re.compile(r"\.(txt|zip|json|ipynb( ?\(\d+\))?|\d+([ _(-][^.]*)?)$|^[^.]*$", re.I)
_BESIDE_THE_LESSONS = (".md", ".jsonl", ".pgn", ".pyc")
_CODE = re.compile(r"\b(print|input) ?\(|^\s*def \w+\(|^\w+ ?= ?\S|^%%trace", re.M | re.I)


@dataclass(frozen=True)
class Answer:
    file: str
    source: str
    rank: int
    exercise: Exercise | None = None
    """What it is for, if its notebook says so. Other code may be for any exercise."""


@dataclass(frozen=True)
class Problem:
    """Why a file could not be read, with the rank that its name promised."""

    rank: int
    words: str
    exercise: Exercise | None = None


@dataclass
class Search:
    """What has been found in one hand-in so far."""

    course: Course
    exercises: Sequence[Exercise]
    answers: list[Answer] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    other_lessons: list[str] = field(default_factory=list)
    """The notebooks that hold none of the exercises."""
    unopened: list[str] = field(default_factory=list)
    """Files of other kinds, such as a photo, in which a person may find an answer."""
    saved_passes: set[str] = field(default_factory=set)
    """The exercises that a notebook shows as passed. That is never believed."""
    doubtful: list[str] = field(default_factory=list)
    """Names in an old encoding, from the student's own zips. One of those stops no class."""
    files_left: int = MAX_OPENED
    bytes_left: int = 3 * MAX_FILE

    def ungarbled(self, text: str) -> str:
        """Write ? for each letter of a file's name that we may have read wrongly."""
        for name in sorted(self.doubtful, key=len, reverse=True):
            text = text.replace(name, name.encode("ascii", "replace").decode())
        return text


def find_answers(files: Sequence[Entry], course: Course, exercises: Sequence[Exercise]) -> Search:
    """Open every file once. If there are too many, raise `Unreadable`."""
    search = Search(course, exercises)
    opened = list(_open_all(files, search, "", 0))
    for path, content in opened:
        try:
            search.answers += _answers(path, content, search, partial(_module, path, opened))
        except Unreadable as problem:
            search.problems.append(Problem(_rank(basename(path), search), str(problem)))
    if not any(answer.file.lower().endswith(".ipynb") for answer in search.answers):
        wanted = exercises[0].id if len(exercises) == 1 else "these exercises"
        for name in search.other_lessons:
            words = f"{name} does not hold {wanted}. Is it the right lesson?"
            search.problems.append(Problem(PYTHON, words))
    return search


def holds_code(file: Entry) -> bool:
    """Say whether an answer may be found in a file."""
    name = file.parts[-1]
    if not file.read or not _is_opened(name):
        return False
    if name.lower().endswith((".ipynb", ".zip")):
        return True
    try:
        return _is_code(name, source_text(file.read()))
    except Unreadable:
        return True


def stem(name: str) -> str:
    """'Solution (1).py.txt' and 'solution.py' are the same name."""
    return re.sub(r"copy|[\W\d_]", "", name.lower().split(".")[0])


def _is_opened(name: str) -> bool:
    return bool(PYTHON_FILE.search(name) or _OPENED.search(name) or name == ONLINE_TEXT)


def _is_code(name: str, text: str) -> bool:
    """A teacher's file of exercises, which lies in each work folder, is nobody's answer."""
    is_python = PYTHON_FILE.search(name) or ("\0" not in text and _CODE.search(text))
    return bool(is_python) and not holds_exercises(text)


def _open_all(
    files: Sequence[Entry], search: Search, inside: str, depth: int
) -> Iterator[tuple[str, bytes]]:
    """Give the path and the content of each file that may hold code, also inside zips."""
    for file in files:
        name = file.parts[-1]
        if not file.read or not _is_opened(name):
            if file.read and not name.lower().endswith(_BESIDE_THE_LESSONS):
                search.unopened.append(inside + file.name)
            continue
        if search.files_left <= 0 or search.bytes_left <= 0:
            raise Unreadable("This hand-in holds too many files. Hand in only your answers.")
        search.files_left -= 1
        try:
            content = file.read()
            search.bytes_left -= len(content)
            if not name.lower().endswith(".zip"):
                yield inside + file.name, content
                continue
            packed = _unpack(content, name, depth)
            search.doubtful += doubtful_names(old_names(io.BytesIO(content), name))
        except Unreadable as problem:
            search.problems.append(Problem(_rank(name, search), str(problem)))
        else:
            yield from _open_all(packed, search, f"{inside}{file.name}/", depth + 1)


def _unpack(content: bytes, name: str, depth: int) -> list[Entry]:
    if depth >= MAX_NESTING:
        raise Unreadable(f"{name} lies inside too many other zips.")
    files = inner_entries(content, name)
    if len({found[1].group("name", "number") for f in files if (found := moodle_part(f))}) > 1:
        raise Unreadable(f"{name} is Moodle's zip of a whole class. Grade that zip itself.")
    return files


def _module(importer: str, opened: list[tuple[str, bytes]], name: str) -> str | None:
    """Find a module among one student's files: the one nearest to the file that imports it."""
    found = [pair for pair in opened if basename(pair[0]) == f"{name}.py" and pair[0] != importer]
    found.sort(key=lambda pair: dirname(pair[0]) != dirname(importer))
    return _cut(source_text(found[0][1])) if found else None


def _answers(path: str, content: bytes, search: Search, modules: Modules) -> list[Answer]:
    name, cells = basename(path), read_cells(content)
    if cells is not None:
        before = len(search.problems)
        found = list(_in_notebook(path, cells, search, modules))
        if not found and len(search.problems) == before:
            search.other_lessons.append(name)
        return found
    if name.lower().endswith(".ipynb"):
        raise Unreadable(f"{name} is damaged, or it is not a notebook.")
    source, rank = source_text(content), _rank(name, search)
    source = typed_text(source) if name == ONLINE_TEXT else source
    if not _is_code(name, source):
        return []
    source = _cut(source)
    answers = [Answer(path, _cut(with_modules(source, modules)), rank)]
    for exercise in search.exercises:
        texts = in_file(exercise, source, modules)
        answers += [Answer(path, _cut(text), SPARE, exercise) for text in texts[1:]]
        answers[:0] = [Answer(path, _cut(text), rank, exercise) for text in texts[:1]]
    return answers


def _in_notebook(
    path: str, cells: list[Cell], search: Search, modules: Modules
) -> Iterator[Answer]:
    search.saved_passes |= {name for cell in cells for name, passed in cell.verdicts if passed}
    # After an upgrade, a folder also holds the old notebook that the answer came from.
    rank = TEXT if KEPT in path.split("/") else PYTHON
    for exercise in search.exercises:
        try:
            sources = answers_in(cells, exercise, modules)
        except Unreadable as problem:
            search.problems.append(Problem(rank, str(problem), exercise))
            continue
        is_own = exercise.kind is not Kind.PROGRAM or any(c.exercise == exercise.id for c in cells)
        for place, source in enumerate(sources):
            if is_own:
                yield Answer(path, _cut(source), SPARE if place else rank, exercise)
            else:
                yield Answer(path, _cut(source), rank)
    yield from _halves(path, cells, search)


def _halves(path: str, cells: list[Cell], search: Search) -> Iterator[Answer]:
    """A student's own notebook may hold one program below another."""
    programs = [each for each in search.exercises if each.kind is Kind.PROGRAM]
    code = [cell for cell in cells if cell.is_code and cell.source.strip()]
    if len(programs) < 2 or len(code) > MOST_CELLS_TO_SPLIT or any(c.exercise for c in cells):
        return
    halves = (half for at in range(1, len(code)) for half in (code[:at], code[at:]))
    for half, exercise in product(halves, programs):
        with suppress(Unreadable):
            sources = answers_in(half, exercise)
            yield from (Answer(path, _cut(source), SPARE, exercise) for source in sources)


def _cut(source: str) -> str:
    return source[: MOST_BYTES + 1]  # Enough for the checker to see that it is too long.


def _rank(name: str, search: Search) -> int:
    if not PYTHON_FILE.search(name):
        return PYTHON if name.lower().endswith((".ipynb", ".zip")) else TEXT
    programs = (each for each in search.exercises if isinstance(each, ProgramExercise))
    usual = [USUAL_NAME, *(each.filename for each in programs)]
    return NAMED if stem(name) in map(stem, usual) else PYTHON

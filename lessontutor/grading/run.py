"""The command `grade`, from end to end."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise
from lessontutor.faults import WrongCall
from lessontutor.files import write_whole
from lessontutor.grading.answers import usual_names
from lessontutor.grading.credit import Shares
from lessontutor.grading.grades import NOTHING, Result, Status, grade_all
from lessontutor.grading.handins import sort_hand_ins
from lessontutor.grading.layout import Layout
from lessontutor.grading.marks import Marking
from lessontutor.grading.page import class_page, is_class_page
from lessontutor.grading.roster import Place, Roster
from lessontutor.grading.sheets import as_text, write_table
from lessontutor.grading.summary import one_line, summary
from lessontutor.grading.unnamed import Disguise
from lessontutor.grading.worksheet import Worksheet
from lessontutor.hosts import open_host
from lessontutor.work.archive import Entry, Unreadable, folder_entries, zip_entries

COLUMNS = ("participant", "student", "passed", "status", "mistake", "feedback", "file")


@dataclass(frozen=True)
class Assignment:
    course: Course
    exercises: Sequence[Exercise]
    shares: Shares
    marking: Marking
    sheet: Worksheet | None
    is_trusted: bool = False


def grade_class(
    assignment: Assignment, source: Path, out: Path, zip_encoding: str | None, depth: int | None
) -> str:
    """Grade a zip or a folder, write the results, and return the report for the teacher."""
    course, exercises, sheet = assignment.course, assignment.exercises, assignment.sheet
    inputs = [source, sheet.path] if sheet else [source]
    inputs += [lesson.file for lesson in course.lessons if lesson.file]
    filled = out.parent / f"{sheet.path.stem if sheet else ''}-filled.csv"
    outputs = [out, filled] if sheet else [out]
    _check_outputs(outputs, inputs)
    page = _page_beside(out)
    _check_outputs([page], inputs)
    with _entries(source, zip_encoding, [*inputs, *outputs, page]) as entries:
        layout = Layout(course, exercises)
        hand_ins = sort_hand_ins(entries, usual_names(course, exercises), depth, layout.is_ordinary)
        if not hand_ins:
            raise WrongCall(f"There are no hand-ins in {source}.")
        roster = Roster(sheet, hand_ins) if sheet else None
        if depth is None:
            layout.refuse_doubtful(hand_ins, roster.has if roster else lambda _: False)
        places = roster.places() if roster else []
        if sheet and not any(place.rows for place in places):
            raise WrongCall(
                f"None of the hand-ins is on {sheet.path.name}: {hand_ins[0].student} "
                f"{places[0].why_not}. Is it the worksheet of this assignment? Moodle numbers "
                "the participants afresh for each one."
            )
        with open_host(course.helpers, assignment.is_trusted) as host:
            results = grade_all(course, exercises, hand_ins, host, assignment.shares)
    everyone = results + (_absent(roster, places, exercises) if roster else [])
    notes = [f"Grades: {out}", f"Class page: {page}"]
    # The BOM tells Excel that this is UTF-8. Moodle needs none.
    write_table(out, _table(everyone, len(exercises) > 1), "utf-8-sig")
    if sheet:
        rows, remarks = assignment.marking.fill_in(sheet, results, places)
        write_table(filled, [sheet.header, *rows], "utf-8")
        notes += [f"Worksheet to upload: {filled}", *(f"  {one_line(r)}" for r in remarks)]
    top = sheet.cell(roster.rows[0], "maximum") if sheet and roster else ""
    marks = [assignment.marking.mark(each, top) if each.has_mark else "" for each in everyone]
    names = [f"{each.student} {each.number}" for each in everyone]
    disguise = Disguise(names + (roster.identities() if roster else []))
    write_whole(page, class_page(everyone, marks, disguise).encode("utf-8", "replace"))
    return "\n".join([summary(everyone), "", *notes])


def _check_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    """Find out before the grading, not after it, that the results cannot be written."""
    for place, path in enumerate(outputs):
        is_taken = any(_is_same(path, other) for other in [*inputs, *outputs[:place]])
        if is_taken or path.is_dir() or path.suffix.lower() in (".py", ".ipynb"):
            raise WrongCall(f"The results cannot go to {path}. Try --out results.csv.")
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
        if path.exists():
            path.open("r+b").close()  # On Windows this fails while Excel has the file open.


def _is_same(path: Path, other: Path) -> bool:
    """On a Mac, grades.csv and Grades.csv are one file."""
    both_exist = path.exists() and other.exists()
    return path.samefile(other) if both_exist else path.resolve() == other.resolve()


def _page_beside(out: Path) -> Path:
    """Nobody chose the page's name, so it replaces nothing but an earlier class page."""
    endings = chain([""], (f"-{number}" for number in count(2)))
    names = (out.with_name(f"{out.stem}{ending}.html") for ending in endings)
    free = (name for name in names if name.name.lower() != out.name.lower())
    return next(name for name in free if not os.path.lexists(name) or is_class_page(name))


@contextmanager
def _entries(source: Path, encoding: str | None, ours: list[Path]) -> Iterator[list[Entry]]:
    if source.is_dir():
        skipped = {path.resolve() for path in ours}
        top = source.resolve()
        yield [entry for entry in folder_entries(top) if top.joinpath(*entry.parts) not in skipped]
        return
    with source.open("rb") as file:
        try:
            entries = zip_entries(file, source.name, encoding)
        except Unreadable as problem:
            raise WrongCall(f"{problem} A folder of hand-ins works too.") from None
        yield entries


def _table(results: Sequence[Result], has_several: bool) -> Iterator[Sequence[str]]:
    yield (*COLUMNS, "exercise") if has_several else COLUMNS
    for result in results:
        for exercise, grade in result.grades.items():
            passed = "yes" if grade.status is Status.PASSED else "no"
            cells = [result.number, result.student, passed, grade.status, grade.mistake or ""]
            cells += [grade.feedback, grade.file]
            if has_several:
                cells.append(exercise.id)
            yield [as_text(cell) for cell in cells]


def _absent(roster: Roster, places: list[Place], exercises: Sequence[Exercise]) -> list[Result]:
    present = {row for place in places for row in place.rows}
    return [
        Result(roster.name(row), roster.sheet.number(row), dict.fromkeys(exercises, NOTHING))
        for row in roster.rows
        if row not in present
    ]

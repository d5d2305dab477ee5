"""The command `grade`, from end to end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lessontutor import files
from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise
from lessontutor.faults import WrongCall
from lessontutor.grading import attention, codepages, examples, tables
from lessontutor.grading.credit import Shares
from lessontutor.grading.filling import fill_in
from lessontutor.grading.grades import NOTHING, Result, grade_all
from lessontutor.grading.handins import HandIn
from lessontutor.grading.layout import Layout
from lessontutor.grading.marks import Marking
from lessontutor.grading.outputs import Output
from lessontutor.grading.page import class_page
from lessontutor.grading.roster import Place, Roster
from lessontutor.grading.sheets import as_csv
from lessontutor.grading.summary import summary
from lessontutor.grading.worksheet import Worksheet
from lessontutor.hosts import open_host
from lessontutor.text import decode
from lessontutor.work.archive import Entry, Unreadable, folder_entries, old_names, zip_entries


@dataclass(frozen=True)
class Assignment:
    course: Course
    exercises: Sequence[Exercise]
    shares: Shares
    marking: Marking
    sheet: Worksheet | None
    is_trusted: bool = False


@contextmanager
def opened(source: Path, encoding: str | None, sheet: Path | None) -> Iterator[list[Entry]]:
    """List the files of a folder or a zip. The names on a worksheet help to read an old zip's."""
    if source.is_dir():
        yield [entry for entry in folder_entries(source) if not _is_teachers(source, entry)]
        return
    with source.open("rb") as file:
        try:
            if not encoding and (names := old_names(file, source.name)):
                known = [decode(sheet.read_bytes())] if sheet else []
                encoding = codepages.sure_encoding(names, codepages.ZIPS, known, source.name)
            entries = zip_entries(file, source.name, encoding)
        except Unreadable as problem:
            raise WrongCall(f"{problem} A folder of hand-ins works too.") from None
        yield entries


def grade_class(
    assignment: Assignment, source: Path, entries: list[Entry], out: Path, depth: int | None
) -> str:
    """Grade the files of a zip or a folder, write the results, and give the teacher's report."""
    course, exercises, sheet = assignment.course, assignment.exercises, assignment.sheet
    outputs = _outputs(assignment, source, out)
    layout = Layout(course, depth, Roster(sheet, []).has if sheet else lambda name: False)
    exercise_files = {lesson.file for lesson in course.lessons}
    theirs = [e for e in entries if source.resolve().joinpath(*e.parts) not in exercise_files]
    hand_ins = layout.hand_ins(theirs)
    _check_names(hand_ins, source)
    roster = Roster(sheet, hand_ins) if sheet else None
    places = _places(roster, hand_ins) if roster else []
    with open_host(course.helpers, assignment.is_trusted) as host:
        results = grade_all(course, exercises, hand_ins, host, assignment.shares)
        layout.refuse_parts(results)
        mistakes = examples.commonest(results, host)

    everyone = results + (_absent(roster, places, exercises) if roster else [])
    marking, notes = assignment.marking, attention.notes_on(results)
    top = roster.sheet.cell(roster.rows[0], "maximum") if roster else ""
    # The BOM tells Excel that this is UTF-8. Moodle needs none.
    contents = {
        "grades": as_csv(tables.grades(everyone, marking, top), "utf-8-sig"),
        "totals": as_csv(tables.totals(everyone, marking, top), "utf-8-sig"),
    }
    advice = []
    if roster:
        filled = fill_in(roster, marking, results, places)
        contents["worksheet"] = as_csv([roster.sheet.header, *filled.rows], "utf-8")
        notes, advice = filled.notes + notes, filled.advice
    marks = [marking.mark(each, top) if each.has_mark else "" for each in everyone]
    contents["page"] = class_page(everyone, marks, mistakes, notes).encode("utf-8", "replace")
    written = [output.write(contents[name]) for name, output in outputs.items()]
    return "\n".join([summary(everyone, notes), "", *written, *advice])


def _is_teachers(folder: Path, entry: Entry) -> bool:
    """The worksheet and earlier results may lie among the hand-ins."""
    is_on_top = len(entry.parts) == 1 and entry.read is not None
    is_table = entry.name.lower().endswith(".csv") and "_assignsubmission_" not in entry.name
    is_page = entry.name.endswith(".html") and files.is_ours(folder / entry.name)
    return (is_on_top and is_table) or is_page


def _outputs(assignment: Assignment, source: Path, out: Path) -> dict[str, Output]:
    wanted = {"grades": ("Grades", out)}
    if len(assignment.exercises) > 1:
        wanted["totals"] = ("Each student's total", out.with_name(f"{out.stem}-totals.csv"))
    wanted["page"] = ("Class page", out.with_name(f"{out.stem}.html"))
    taken = [source, *(lesson.file for lesson in assignment.course.lessons if lesson.file)]
    if sheet := assignment.sheet:
        taken.append(sheet.path)
        wanted["worksheet"] = (
            "Worksheet to upload",
            out.with_name(f"{sheet.path.stem}-filled.csv"),
        )
    outputs = {}
    for name, (title, path) in wanted.items():
        outputs[name] = Output(title, path, taken)
        taken.append(path)
    return outputs


def _check_names(hand_ins: Sequence[HandIn], source: Path) -> None:
    if not hand_ins:
        raise WrongCall(f"There are no hand-ins in {source}.")
    for hand_in in hand_ins:
        if "\ufffd" in hand_in.student:
            raise WrongCall(
                f"The name {hand_in.student} is not written in UTF-8. Rename it. If it comes "
                "from a zip in an old encoding, grade that zip itself."
            )


def _places(roster: Roster, hand_ins: Sequence[HandIn]) -> list[Place]:
    places = roster.places()
    if not any(place.rows for place in places):
        raise WrongCall(
            f"None of the hand-ins is on {roster.sheet.path.name}: {hand_ins[0].student} "
            f"{places[0].why_not}. Is it the worksheet of this assignment? Moodle numbers "
            "the participants afresh for each one."
        )
    return places


def _absent(roster: Roster, places: list[Place], exercises: Sequence[Exercise]) -> list[Result]:
    present = {row for place in places for row in place.rows}
    return [
        Result(roster.name(row), roster.sheet.number(row), dict.fromkeys(exercises, NOTHING))
        for row in roster.rows
        if row not in present
    ]

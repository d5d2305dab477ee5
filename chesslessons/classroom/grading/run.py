"""`chesslessons grade` from end to end."""

import html
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from chesslessons.checking.course import Course
from chesslessons.checking.exercise import Exercise
from chesslessons.checking.faults import WrongCall
from chesslessons.checking.played import refuse_if_played
from chesslessons.classroom.archive import Entry, Unreadable, folder_entries, zip_entries
from chesslessons.classroom.grading.answers import usual_names
from chesslessons.classroom.grading.grades import Grade, Status, grade_all, missing, summary
from chesslessons.classroom.grading.handins import HandIn, sort_hand_ins
from chesslessons.classroom.grading.sheets import Table, as_text, write_table
from chesslessons.classroom.grading.worksheet import Worksheet, match_rows, name_column, whole

COLUMNS = ("participant", "student", "passed", "status", "mistake", "feedback", "file")


def grade_class(
    course: Course,
    exercise: Exercise,
    source: Path,
    out: Path,
    worksheet: Worksheet | None = None,
    zip_encoding: str | None = None,
) -> str:
    """Grade a zip or a folder, write the results, and return the report for the teacher."""
    refuse_if_played(exercise, "code to grade", "`chesslessons progress FOLDER` shows its pass.")
    inputs = [source, worksheet.path] if worksheet else [source]
    filled = out.with_name(f"{inputs[-1].stem}-filled.csv")
    outputs = [out, filled] if worksheet else [out]
    _check_outputs(outputs, inputs)
    own = [lesson.file for lesson in course.lessons if lesson.file]
    with _entries(source, zip_encoding, [*inputs, *outputs, *own]) as entries:
        hand_ins = sort_hand_ins(entries, usual_names(course, exercise))
        if not hand_ins:
            raise WrongCall(f"There are no hand-ins in {source}.")
        places = [match_rows(worksheet, hand_in) for hand_in in hand_ins] if worksheet else []
        if worksheet and not any(places):
            raise WrongCall(
                f"None of the hand-ins is on {worksheet.path.name}. Is it the worksheet of this "
                "assignment? Moodle numbers the participants afresh for each one."
            )
        grades = list(
            tqdm(grade_all(course, exercise, hand_ins), "Grading", len(hand_ins), unit="")
        )
    notes = [f"Grades: {out}"]
    if worksheet:
        rows, remarks = _fill_in(worksheet, grades, places)
        notes += [f"Worksheet to upload: {filled}", *remarks]
        grades += _absent(worksheet, hand_ins, places)
    # The BOM tells Excel that this is UTF-8. Moodle needs none.
    write_table(out, [COLUMNS, *map(_row, grades)], "utf-8-sig")
    if worksheet:
        write_table(filled, [worksheet.header, *rows], "utf-8")
    return "\n".join([summary(grades), "", *notes])


def _check_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    """Find out before the grading, not after it, that the results cannot be written."""
    taken = [path.resolve() for path in inputs]
    for path in outputs:
        if path.resolve() in taken or path.is_dir() or path.suffix.lower() in (".py", ".ipynb"):
            raise WrongCall(f"The results cannot go to {path}. Try --out grades.csv.")
        taken.append(path.resolve())
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
        if path.exists():
            path.open("r+b").close()  # On Windows this fails while Excel has the file open.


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


def _row(grade: Grade) -> list[str]:
    passed = "yes" if grade.status is Status.PASSED else "no"
    cells = (grade.number, grade.student, passed, grade.status, grade.mistake or "")
    return [as_text(cell) for cell in (*cells, grade.feedback, grade.file)]


def _absent(sheet: Worksheet, hand_ins: Sequence[HandIn], places: list[list[int]]) -> list[Grade]:
    present = {row for rows in places for row in rows}
    names = name_column(sheet, hand_ins)
    return [
        missing(cells[names].strip() or sheet.cell(row, "id"), sheet.number(row))
        for row, cells in enumerate(sheet.rows)
        if sheet.number(row) and row not in present
    ]


def _fill_in(
    sheet: Worksheet, grades: Sequence[Grade], places: list[list[int]]
) -> tuple[Table, list[str]]:
    """The worksheet's rows with grades and feedback, and what the teacher should know of them."""
    filled = [list(row) for row in sheet.rows]
    claims = Counter(row for rows in places for row in rows)
    roles = [role for role in ("grade", "feedback") if role in sheet.columns]
    titles = " and ".join(f"'{sheet.header[sheet.columns[role]]}'" for role in roles)
    remarks = [f"  Filled in: {titles}."]
    if "feedback" not in roles:
        remarks.append("  No column for feedback was found. --feedback-column can name one.")
    for grade, rows in zip(grades, places, strict=True):
        if not rows or any(claims[row] > 1 for row in rows):
            why = "shares a row with another hand-in" if rows else "matches no single row"
            remarks.append(f"  Not filled in: {grade.student} {why}.")
            continue
        for row in rows:
            old = sheet.cell(row, "grade")
            if grade.judged:
                new = sheet.mark(row, grade.status is Status.PASSED)
                filled[row][sheet.columns["grade"]] = as_text(new)
                if old and whole(old) != new:
                    remarks.append(f"  Changed from {old} to {new}: {grade.student}")
            untouched = not old and not sheet.cell(row, "feedback")
            if "feedback" in roles and (grade.judged or untouched):
                # Moodle shows this cell as HTML.
                text = html.escape(grade.feedback, quote=False)
                filled[row][sheet.columns["feedback"]] = as_text(text)
    return filled, remarks

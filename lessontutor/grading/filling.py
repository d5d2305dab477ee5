"""Write the marks and the feedback on a copy of the worksheet, as Moodle will read them."""

from collections.abc import Sequence
from typing import NamedTuple

from lessontutor.grading.attention import Note
from lessontutor.grading.comments import with_feedback
from lessontutor.grading.grades import Result
from lessontutor.grading.marks import Marking, written
from lessontutor.grading.roster import Place, Roster
from lessontutor.grading.sheets import Table
from lessontutor.grading.worksheet import Worksheet, as_number, scale_words

AGAIN = (
    "If Moodle has grades or comments already, fill in a fresh download, and tick 'Allow updating "
    "records that have been modified more recently' when you upload."
)


class Filled(NamedTuple):
    rows: Table
    notes: list[Note]
    advice: list[str]


def fill_in(
    roster: Roster, marking: Marking, results: Sequence[Result], places: Sequence[Place]
) -> Filled:
    sheet = roster.sheet
    rows, notes = [list(row) for row in sheet.rows], []
    for result, place in zip(results, places, strict=True):
        if place.why_not:
            notes.append(Note(result.student, f"Not filled in: this hand-in {place.why_not}."))
            continue
        for row in place.rows:
            facts = [f"Moodle's status is '{status}'." for status in roster.unusual_status(row)]
            if sheet.is_locked(row):
                facts.append("The grade is locked in Moodle, so the row is left as it is.")
            else:
                facts += _fill(sheet, row, rows[row], marking, result)
            who = roster.name(row) if len(place.rows) > 1 else result.student
            notes += [Note(who, fact) for fact in facts]
    return Filled(rows, notes, [f"  {line}" for line in _advice(sheet)])


def _fill(
    sheet: Worksheet, row: int, cells: list[str], marking: Marking, result: Result
) -> list[str]:
    """Change the cells of one row, and tell of a grade that was there before."""
    old, top = sheet.cell(row, "grade"), sheet.cell(row, "maximum")
    if "feedback" in sheet.columns and (result.has_mark or not old):
        column = sheet.columns["feedback"]
        cells[column] = with_feedback(cells[column], marking.feedback(result, top))
    if not result.has_mark:
        return []
    new = marking.mark(result, top)
    cells[sheet.columns["grade"]] = marking.zero if new == "0" and not scale_words(top) else new
    return [f"The grade changes from {old} to {new}."] if old and _differ(old, new) else []


def _differ(old: str, new: str) -> bool:
    before, after = as_number(old), as_number(new)
    return old != new if before is None or after is None else written(before) != written(after)


def _advice(sheet: Worksheet) -> list[str]:
    roles = [role for role in ("grade", "feedback") if role in sheet.columns]
    titles = " and ".join(f"'{sheet.header[sheet.columns[role]]}'" for role in roles)
    advice = [f"Filled in: {titles}."]
    if "feedback" not in roles:
        advice.append("No column for feedback was found. --feedback-column can name one.")
    return [*advice, AGAIN]

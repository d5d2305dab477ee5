"""Add up each student's points, and write them on the worksheet as Moodle will read them."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lessontutor.faults import WrongCall
from lessontutor.grading.grades import NOTHING, Result
from lessontutor.grading.roster import Place
from lessontutor.grading.sheets import Table, as_text
from lessontutor.grading.worksheet import Worksheet, as_number, scale_words, whole

ZEROS = (
    "Recent versions of Moodle import a grade of 0 as no grade, and this sheet has {}. If the "
    "upload leaves them empty, grade again with --zero 0.000001, which Moodle shows as 0."
)
AGAIN = (
    "To change grades that Moodle already has, tick 'Allow updating records that have been "
    "modified more recently' when you upload."
)


@dataclass(frozen=True)
class Marking:
    points: Sequence[Fraction] = ()
    """For each exercise. With none, they share the maximum grade equally."""
    zero: str = "0"

    def check(self, sheet: Worksheet) -> None:
        """Refuse points that Moodle would pass over in silence."""
        for row in range(len(sheet.rows)):
            top = as_number(sheet.cell(row, "maximum")) if sheet.number(row) else None
            if top is not None and sum(self.points) > top:
                raise WrongCall(
                    f"--points adds up to {written(sum(self.points))}, but the maximum grade in "
                    f"{sheet.path.name} is {written(top)}. Moodle skips any grade above it. "
                    "Give fewer points, or raise the maximum and download the worksheet again."
                )

    def parts(self, result: Result, top: str = "") -> list[tuple[Fraction, Fraction]]:
        """What each exercise earned, and what it is worth."""
        count = len(result.grades)
        worth = self.points or [(as_number(top) or Fraction(count)) / count] * count
        shares = (grade.credit.share for grade in result.grades.values())
        return [(share * full, full) for share, full in zip(shares, worth, strict=True)]

    def mark(self, result: Result, top: str = "") -> str:
        """The sum. On a scale of words, the word that lies as far up, rounding down."""
        earned, full = map(sum, zip(*self.parts(result, top), strict=True))
        if words := scale_words(top):
            # Where the words are numbers, the teacher's points may stop short of the last.
            is_word = self.points and written(full) in words
            highest = words.index(written(full)) if is_word else len(words) - 1
            return words[math.floor(highest * earned / (full or 1))]
        if earned == as_number(top):
            return whole(top)
        return written(earned).replace(".", "," if "," in top else ".")

    def feedback(self, result: Result, top: str) -> str:
        """Moodle shows this as HTML."""
        grades = result.grades.values()
        if len(grades) == 1 or all(grade is NOTHING for grade in grades):
            return html.escape(next(iter(grades)).feedback, quote=False)
        lines = []
        parts = self.parts(result, top)
        for (exercise, grade), (earned, full) in zip(result.grades.items(), parts, strict=True):
            has_points = result.has_mark and not scale_words(top)
            outcome = f"{written(earned)} of {written(full)}" if has_points else grade.status
            lines.append(html.escape(f"{exercise.id} ({outcome}): {grade.feedback}", quote=False))
        return "<br>\n".join(lines)

    def fill_in(
        self, sheet: Worksheet, results: Sequence[Result], places: Sequence[Place]
    ) -> tuple[Table, list[str]]:
        """The worksheet's rows with grades and feedback, and what the teacher should know."""
        filled = [list(row) for row in sheet.rows]
        roles = [role for role in ("grade", "feedback") if role in sheet.columns]
        titles = " and ".join(f"'{sheet.header[sheet.columns[role]]}'" for role in roles)
        remarks, zeros, is_changed = [f"Filled in: {titles}."], 0, False
        if "feedback" not in roles:
            remarks.append("No column for feedback was found. --feedback-column can name one.")
        for result, (rows, why_not) in zip(results, places, strict=True):
            if why_not:
                remarks.append(f"Not filled in: {result.student} {why_not}.")
                continue
            for row in rows:
                old, top = sheet.cell(row, "grade"), sheet.cell(row, "maximum")
                if result.has_mark:
                    new = self.mark(result, top)
                    if new == "0" and not scale_words(top):
                        new = self.zero
                        if not as_number(new):
                            zeros += 1
                    filled[row][sheet.columns["grade"]] = new
                    if old and _differ(old, new):
                        remarks.append(f"Changed from {old} to {new}: {result.student}")
                        is_changed = True
                is_untouched = not old and not sheet.cell(row, "feedback")
                if "feedback" in roles and (result.has_mark or is_untouched):
                    filled[row][sheet.columns["feedback"]] = as_text(self.feedback(result, top))
        if is_changed:
            remarks.append(AGAIN)
        if zeros:
            remarks.append(ZEROS.format(zeros))
        return filled, remarks


def written(number: Fraction | int) -> str:
    """Write points exactly if Moodle's five decimals can hold them, and otherwise with two."""
    decimals = 5 if (number * 10**5).denominator == 1 else 2
    return f"{float(number):.{decimals}f}".rstrip("0").removesuffix(".")


def _differ(old: str, new: str) -> bool:
    before, after = as_number(old), as_number(new)
    return old != new if before is None or after is None else written(before) != written(after)

"""Add up each student's points, and put them into words."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lessontutor.faults import WrongCall
from lessontutor.grading.grades import NOTHING, Result
from lessontutor.grading.worksheet import Worksheet, as_number, scale_words

ZERO = "0.000001"
"""Moodle's importer takes 0 for no grade. This it imports, and stores with five decimals."""


@dataclass(frozen=True)
class Marking:
    points: Sequence[Fraction] = ()
    """For each exercise. With none, they share the maximum grade equally."""
    zero: str = ZERO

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
        return written(earned)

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


def written(number: Fraction | int) -> str:
    """Write points exactly if Moodle's five decimals can hold them, and otherwise with two.

    Every site reads a decimal point, while a comma would cost the decimals on some.
    """
    decimals = 5 if (number * 10**5).denominator == 1 else 2
    return f"{float(number):.{decimals}f}".rstrip("0").removesuffix(".")

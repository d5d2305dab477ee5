"""A small model of an assignment in Moodle: its worksheet, and what its importer does with one.

The conditions are those of `process_import_grades` in mod/assign/feedback/offline/locallib.php.
Recent versions also take a grade of 0 for none.
"""

import csv
import io
import re
from dataclasses import dataclass

HEADER = (
    "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)


@dataclass
class Student:
    name: str
    grade: float | None = None
    comment: str = ""
    status: str = "Submitted for grading"
    is_locked: bool = False
    graded_at: int = 0


class Moodle:
    def __init__(self, *students, maximum=10, decimal_mark="."):
        self.students = dict(enumerate(students, 1))
        self.maximum, self.decimal_mark, self.now = maximum, decimal_mark, 0

    def download(self):
        text = io.StringIO()
        rows = [HEADER.split(",")]
        for number, each in self.students.items():
            grades = [self._shown(each.grade), self._shown(self.maximum)]
            rest = ["No" if each.is_locked else "Yes", "-", each.graded_at or "-", each.comment]
            rows.append([f"Participant {number}", each.name, each.status, *grades, *rest])
        csv.writer(text).writerows(rows)
        return text.getvalue().encode("utf-8-sig")

    def upload(self, content, allows_newer=False):
        self.now += 3600
        for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")):
            student = self.students[int(row["Identifier"].removeprefix("Participant "))]
            seen = row["Last modified (grade)"]
            if student.graded_at > (int(seen) if seen.isdecimal() else 0) + 60 and not allows_newer:
                continue
            grade = self._read(row["Grade"])
            is_in_range = 0 < grade <= self.maximum
            if is_in_range and grade != student.grade and not student.is_locked:
                student.grade, student.graded_at = round(grade, 5), self.now
            if row["Feedback comments"] != student.comment:
                student.comment, student.graded_at = row["Feedback comments"], self.now

    def _shown(self, number):
        return "" if number is None else f"{number:.2f}".replace(".", self.decimal_mark)

    def _read(self, cell):
        """PHP reads a number as far as it can, so '2,5' is 2 on a site that writes 2.5."""
        return float(re.match(r"\d+(\.\d+)?", f"0{cell}".replace(self.decimal_mark, "."))[0])

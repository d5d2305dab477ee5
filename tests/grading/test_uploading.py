"""What Moodle holds after our worksheet was uploaded, and what the teacher is told of it."""

import html
from pathlib import Path

import pytest

from chesslessons.cli import main
from tests.grading.classes import CAT, COUNT, WRONG_CAT, rows
from tests.grading.moodle import Moodle, Student
from tests.work.samples import write_files, zip_of


def grade_and_upload(moodle, *programs, sheet=None, allows_newer=False):
    """Each student hands in a list of programs."""
    files = {
        f"{student.name}_{number}_assignsubmission_file/{place}.py": program
        for (number, student), own in zip(moodle.students.items(), programs, strict=True)
        for place, program in enumerate(own)
    }
    write_files(Path(), {"class.zip": zip_of(files), "sheet.csv": sheet or moodle.download()})
    assert main(["grade", "homework-5", "class.zip", "--worksheet", "sheet.csv"]) == 0
    moodle.upload(Path("sheet-filled.csv").read_bytes(), allows_newer)
    return [student.grade for student in moodle.students.values()]


@pytest.mark.parametrize("decimal_mark", ".,")
def test_moodle_stores_each_mark_the_first_time_and_the_second(decimal_mark):
    moodle = Moodle(*map(Student, ["Ann", "Bo", "Cy", "Di"]), maximum=5, decimal_mark=decimal_mark)
    assert grade_and_upload(moodle, [COUNT, CAT], [CAT], [WRONG_CAT], []) == [5, 2.5, 0, None]
    assert grade_and_upload(moodle, [WRONG_CAT], [CAT], [COUNT, CAT], []) == [0, 2.5, 5, None]
    assert [each.comment.count("string-correction") for each in moodle.students.values()] == [
        *(1, 1, 1, 0)
    ]


def test_a_point_survives_a_spreadsheet_that_writes_commas():
    moodle = Moodle(Student("Ann"), maximum=5)
    resaved = moodle.download().replace(b",", b";").replace(b"5.00", b"5,00")
    assert grade_and_upload(moodle, [CAT], sheet=resaved) == [2.5]


def test_an_old_download_needs_the_box_that_the_report_names(capsys):
    moodle = Moodle(Student("Ann"))
    old = moodle.download()
    assert grade_and_upload(moodle, [COUNT, CAT]) == [10]
    assert grade_and_upload(moodle, [WRONG_CAT], sheet=old) == [10]
    assert "tick 'Allow updating records" in capsys.readouterr().out
    assert grade_and_upload(moodle, [WRONG_CAT], sheet=old, allows_newer=True) == [0]


def test_the_teachers_words_stay_and_ours_are_replaced():
    moodle = Moodle(ann := Student("Ann", comment="- See me, <b>please</b>."))
    grade_and_upload(moodle, [WRONG_CAT])
    assert ann.comment.startswith("- See me, <b>please</b>.<br>\nAutomatic check: ")
    ann.comment = f"<p>{ann.comment.replace('<br>', '<br />')}</p><p>Better next week!</p>"
    grade_and_upload(moodle, [CAT])
    assert "See me" in ann.comment and "Better next week!" in ann.comment
    assert ann.comment.count("Automatic check") == 1 and "(5 of 5)" in ann.comment
    ann.comment = ann.comment.replace("(5 of 5)", "(5 of 5, and very neat)")
    grade_and_upload(moodle, [CAT, COUNT])
    assert "and very neat" in ann.comment and ann.comment.count("Automatic check") == 2


ENGLISH = ("Submitted for grading", "Draft (not submitted)", "2 days 3 hours late", "Yes", "No")
GERMAN = ("Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)", "2 Tage später", "Ja", "Nein")


@pytest.mark.parametrize("words", [ENGLISH, GERMAN])
def test_a_locked_row_is_left_and_drafts_and_late_work_are_listed(capsys, words):
    submitted, draft, late, yes, no = words
    moodle = Moodle(
        Student("Ann (Annie)", status=f"{submitted} - OK"),
        Student("Bo", 3, "Oral exam", submitted, is_locked=True),
        Student("Cy", status=draft),
        Student("Di", status=f"{submitted} - {late}"),
    )
    sheet = moodle.download().decode().replace(",Yes,", f",{yes},").replace(",No,", f",{no},")
    if words is GERMAN:
        sheet = sheet.replace("Status", "Stand").replace("Grade can be changed", "Änderbar")
    assert grade_and_upload(moodle, *[[CAT]] * 4, sheet=sheet.encode()) == [5, 3, 5, 5]
    assert rows("sheet-filled.csv", "Full name")["Bo"] == rows("sheet.csv", "Full name")["Bo"]
    listed = capsys.readouterr().out.partition("yourself:\n")[2].partition("\n\n")[0].splitlines()
    assert listed == [
        "  Bo: The grade is locked in Moodle, so the row is left as it is.",
        f"  Cy: Moodle's status is '{draft}'.",
        f"  Di: Moodle's status is '{submitted} - {late}'.",
    ]
    page = html.unescape(Path("grades.html").read_text("utf-8")).partition("<details>")
    assert all(line.partition(": ")[2] in page[2] for line in listed) and draft not in page[0]

"""The command, with several exercises."""

import pytest

from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Kind
from lessontutor.grading import matching
from lessontutor.grading.command import exercises_named
from tests.grading.classes import CAT, COUNT, WRONG_CAT, rows, table
from tests.work.samples import write_files, zip_of

SHEET = """\
Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Mari Tamm,,10.00,-,
Participant 2,Jaan Kask,,10.00,-,
Participant 3,Li Wei,,10.00,-,
Participant 4,Absent Ann,,10.00,-,
Participant 5,Eva Sepp,,10.00,-,
"""
CLASS = {
    "Mari Tamm_1_assignsubmission_file/hw5_1.py": CAT,
    "Mari Tamm_1_assignsubmission_file/hw5_2.py": COUNT,
    "Jaan Kask_2_assignsubmission_file/solution.py": COUNT,
    "Li Wei_3_assignsubmission_file/solution.py": WRONG_CAT,
    "A Stranger_5_assignsubmission_file/solution.py": COUNT,
}


def marks(tmp_path, *words):
    write_files(tmp_path, {"class.zip": zip_of(CLASS), "sheet.csv": SHEET})
    assert main(["grade", words[0], "class.zip", "--worksheet", "sheet.csv", *words[1:]]) == 0
    return [row["Grade"] for row in table("sheet-filled.csv")]


def test_the_worksheet_gets_the_sum(tmp_path, capsys):
    found = marks(tmp_path, "chess-moves,string-correction", "--points", "4,5.5")
    assert found == ["9.5", "4", "0.000001", "", ""]
    first, second = table("sheet-filled.csv")[1]["Feedback comments"].split("<br>\n")
    assert first.startswith("Automatic check: chess-moves (4 of 4): ")
    assert second.startswith("string-correction (0 of 5.5): Nothing")
    statuses = {(row["student"], row["exercise"]): row["status"] for row in table()}
    assert len(statuses) == len(table()) == 12
    assert statuses["Li Wei", "string-correction"] == "failed"
    report = capsys.readouterr().out
    assert (
        "A Stranger: Not filled in: this hand-in has the number 5, but that row is for Eva Sepp"
        in report
    )


def test_one_number_is_for_each_part_and_zero_can_be_spelt(tmp_path):
    assert marks(tmp_path, "homework-5", "--points", "3", "--zero", "0")[:3] == ["6", "3", "0"]


def test_points_and_totals_need_no_worksheet(tmp_path):
    write_files(tmp_path, {"class.zip": zip_of({**CLASS, "=Al_9_assignsubmission_file/a.pdf": ""})})
    assert main(["grade", "homework-5", "class.zip", "--points", "4,5.5"]) == 0
    assert [row["points"] for row in table() if row["student"] == "Mari Tamm"] == ["4", "5.5"]
    totals = rows("grades-totals.csv")
    assert [*totals["Jaan Kask"].values()] == ["2", "Jaan Kask", "4", "0", "4"]
    assert [totals[name]["total"] for name in ("Mari Tamm", "Li Wei", "'=Al")] == ["9.5", "0", ""]
    assert main(["grade", "chess-moves", "class.zip", "--points", "7"]) == 0
    assert rows()["Jaan Kask"]["points"] == "7"


def test_with_one_exercise_a_comma_is_a_decimal_mark(tmp_path):
    assert marks(tmp_path, "chess-moves", "--points", "2,5")[:2] == ["2.5", "2.5"]


def test_the_same_code_is_judged_once(tmp_path, monkeypatch):
    judged, judge = [], matching.judge
    monkeypatch.setattr(matching, "judge", lambda *a, **k: judged.append(a) or judge(*a, **k))
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0}, raising=False)
    write_files(tmp_path, {f"class/{number}.py": CAT for number in range(5)})
    assert main(["grade", "string-correction", "class"]) == 0
    assert len(judged) == 1


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("homework-5 --points 1,2,3", "3 numbers for 2 exercises"),
        ("homework-5 --points 6 --worksheet sheet.csv", "adds up to 12"),
        ("homework5,chess-move", "Did you mean 'chess-moves'"),
        ("tuesday", "review-3, lesson-0"),
        ("chess-moves,tour-unaided", "played on a board"),
        ("moved-piece --logic-credit 0.5", "whole program"),
    ],
)
def test_a_wrong_call_says_what_to_write(tmp_path, capsys, line, advice):
    write_files(tmp_path, {"sheet.csv": SHEET, "class.zip": zip_of(CLASS)})
    assert main(["grade", *line.split(), "class.zip"]) == 2
    assert advice in capsys.readouterr().err


def test_a_lesson_is_its_core_exercises_that_have_code(tmp_path):
    for lesson in COURSE.lessons:
        core = [each for each in lesson.exercises if not each.extra and each.kind is not Kind.GAME]
        number = lesson.notebook.partition("_")[0]
        assert exercises_named(COURSE, f"lesson-{number}") == core
        assert exercises_named(COURSE, f"lesson-{int(number[:2])}{number[2:]},{core[0].id}") == core
    own = "from chesslessons.exercises.lesson_07 import MOVED_PIECE, PAWN_MOVES, WHITE_MOVES"
    course = COURSE.with_file(write_files(tmp_path, {"week2.py": own}) / "week2.py")
    assert [each.id for each in exercises_named(course, "week2")] == ["moved-piece", "pawn-moves"]

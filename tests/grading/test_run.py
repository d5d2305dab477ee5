import csv
import os

import pytest

from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.checking.verdict import Verdict
from lessontutor.faults import STRICT
from lessontutor.files import HIDDEN
from lessontutor.grading import grades
from tests.grading.classes import rows
from tests.work.samples import RIGHT, STRAIGHT_LINES, write_files, zip_of

SHEET = """\
Identifier;Full name;Grade;Maximum Grade;Last modified (grade);Feedback comments
Participant 1;Õie Mägi;;10,00;-;
Participant 2;王小明;7,00;10,00;2 May;
Participant 3;Absent Ann;4,00;10,00;2 May;Oral exam
Participant 4;Paper Pete;;10,00;-;
"""
CLASS = {
    "Õie Mägi_1_assignsubmission_file/solution.py": RIGHT,
    "王小明_2_assignsubmission_file/solution.py": "input(); input(); print('<b>')",
    "Paper Pete_4_assignsubmission_file/scan.pdf": "%PDF",
    "Late Lou_9_assignsubmission_file/solution.py": RIGHT,
}


def grade(*words):
    return main(["grade", "knight-move", *words])


def test_everyone_gets_a_row_with_the_checks_own_feedback(tmp_path, capsys):
    files = {
        "ann.py": RIGHT,
        "bo.py": STRAIGHT_LINES,
        "cy/solution.py": STRAIGHT_LINES,
        "di/": "",
        "ed/a.py": RIGHT,
        "ed/b.py": STRAIGHT_LINES,
        "flo.pdf": "%PDF",
        "gus.py": "",
    }
    write_files(tmp_path / "class", files)
    assert grade("class", "--depth", "0") == 0
    found = rows()
    assert {name: (row["passed"], row["status"]) for name, row in found.items()} == {
        "ann": ("yes", "passed"),
        "bo": ("no", "failed"),
        "cy": ("no", "failed"),
        "di": ("no", "missing"),
        "ed": ("yes", "passed"),
        "flo": ("no", "unreadable"),
        "gus": ("no", "not attempted"),
    }
    verdict = judge_source(COURSE.find("knight-move"), STRAIGHT_LINES)
    assert found["bo"]["feedback"] == verdict.message
    assert found["ed"]["file"] == "a.py"
    assert ",".join(found["ed"]) == "participant,student,passed,status,mistake,feedback,file,points"
    printed = capsys.readouterr()
    assert "2 of 7 passed" in printed.out
    assert f"2  {verdict.mistake}" in printed.out
    assert "7/7" in printed.err


@pytest.mark.slow
def test_unruly_programs_fail_alone(tmp_path):
    unruly = {
        "hangs": "while True: pass",
        "leaves": "import os; os._exit(0)",
        "fills": "x = []\nwhile True: x.append('x' * 10**7)",
        "floods": "while True: print('x' * 1000)",
        "boasts": "print('{\"passed\": true}\\nCorrect.')",
        "litters": "open('grades.csv', 'w').write('x'); open('litter', 'w')",
    }
    write_files(tmp_path / "class", {f"{n}.py": t for n, t in {**unruly, "good": RIGHT}.items()})
    assert grade("class") == 0
    statuses = {name: row["status"] for name, row in rows().items()}
    assert statuses == {**dict.fromkeys(unruly, "failed"), "good": "passed"}
    assert not list(tmp_path.rglob("litter"))


def test_formulas_stay_text_and_a_zip_writes_nothing(tmp_path):
    names = ["=1+1", "+372", "-Bo", "@cy"]
    files = {f"{name}_{n}_assignsubmission_file/=a.py": "" for n, name in enumerate(names)}
    write_files(tmp_path, {"in/class.zip": zip_of({**files, "../out.py": ""})})
    assert grade("in/class.zip") == 0
    assert set(rows()) == {"out", *(f"'{name}" for name in names)}
    assert rows()["'@cy"]["file"] == "'=a.py"
    written = {path.name for path in tmp_path.rglob("*") if HIDDEN not in path.parts}
    assert written == {"in", "class.zip", "grades.csv", "grades.html"}


def test_the_worksheet_is_filled_in_and_the_rest_of_it_is_kept(tmp_path, capsys):
    write_files(tmp_path, {"class.zip": zip_of(CLASS), "sheet.csv": SHEET.encode("utf-8-sig")})
    assert grade("class.zip", "--worksheet", "sheet.csv") == 0
    assert (tmp_path / "sheet.csv").read_bytes() == SHEET.encode("utf-8-sig")
    with open("sheet-filled.csv", encoding="utf-8", newline="") as file:
        filled = list(csv.reader(file))
    before = [line.split(";") for line in SHEET.splitlines()]
    assert [row[:2] + row[3:5] for row in filled] == [row[:2] + row[3:5] for row in before]
    assert [row[2] for row in filled] == ["Grade", "10", "0.000001", "4,00", ""]
    assert "&lt;b&gt;" in filled[2][5]
    assert filled[3][5] == "Oral exam"
    assert "scan.pdf" in filled[4][5]
    assert rows()["Absent Ann"]["status"] == "missing"
    assert rows()["Late Lou"]["passed"] == "yes"
    report = capsys.readouterr().out
    assert "王小明: The grade changes from 7,00 to 0." in report
    assert "Late Lou: Not filled in: this hand-in matches no single row" in report


def test_two_hand_ins_for_one_row_leave_it_blank(tmp_path, capsys):
    files = {"class/Paper Pete.py": RIGHT, "class/paper_pete.py": "", "sheet.csv": SHEET}
    write_files(tmp_path, files)
    assert grade("class", "--worksheet", "sheet.csv") == 0
    assert rows("sheet-filled.csv", "Full name")["Paper Pete"]["Grade"] == ""
    assert "this hand-in shares a row" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["nothing.zip"], "nothing.zip"),
        (["sheet.csv"], "not a zip"),
        (["empty"], "no hand-ins"),
        (["class.zip", "--out", "class.zip"], "cannot go to"),
        (["class.zip", "--worksheet", "sheet.csv", "--out", "sheet.csv"], "cannot go to"),
        (["class.zip", "--worksheet", "other.csv"], "this assignment"),
        (["class.zip", "--zero", "0"], "--worksheet"),
        (["class.zip", "--worksheet", "sheet.csv", "--points", "10,5"], "maximum grade"),
        (["class.zip", "--worksheet", "sheet.csv", "--points", "many"], "not a number"),
        (["class.zip", "--function-credit", "50%"], "function of its own"),
    ],
)
def test_a_wrong_call_changes_nothing(tmp_path, capsys, words, advice):
    other = SHEET.replace("Participant ", "Participant 7")
    files = {"class.zip": zip_of(CLASS), "sheet.csv": SHEET, "other.csv": other, "empty/": ""}
    write_files(tmp_path, files)
    assert grade(*words) == 2
    assert advice in capsys.readouterr().err
    assert not (tmp_path / "grades.csv").exists()
    assert (tmp_path / "sheet.csv").read_bytes() == SHEET.encode()


@pytest.mark.parametrize(("module", "step"), [(grades, "judge_source"), (os, "fsync")])
def test_an_interrupted_run_leaves_the_old_grades(tmp_path, monkeypatch, module, step):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    write_files(tmp_path, {"class/ann.py": "", "grades.csv": "last week"})
    monkeypatch.setattr(module, step, interrupt)
    assert grade("class") == 130
    assert (tmp_path / "grades.csv").read_bytes() == b"last week"
    assert sorted(os.listdir()) == ["class", "grades.csv"]


@pytest.mark.parametrize("name", ["grades.csv", "grades.html", "sheet-filled.csv"])
@pytest.mark.parametrize("was_ours", [False, True])
def test_a_file_is_kept_unless_it_is_as_we_wrote_it(tmp_path, capsys, name, was_ours):
    write_files(tmp_path, {"class.zip": zip_of(CLASS), "sheet.csv": SHEET})
    path = tmp_path / name
    if was_ours:
        assert grade("class.zip", "--worksheet", "sheet.csv") == 0
    mine = (path.read_bytes() if was_ours else b"") + b"Ann gets 2 more"
    path.write_bytes(mine)
    for _ in range(2):
        assert grade("class.zip", "--worksheet", "sheet.csv") == 0
    assert path.read_bytes() == mine
    (copy,) = tmp_path.glob("*-[23].*")
    assert copy == path.with_stem(f"{path.stem}-2")
    assert f"{copy.name} (not {name}" in capsys.readouterr().out


def test_the_worksheet_is_not_overwritten_under_another_name(tmp_path):
    write_files(tmp_path, {"class.zip": zip_of(CLASS), "sheet.csv": SHEET})
    os.link("sheet.csv", "grades.csv")
    assert grade("class.zip", "--worksheet", "sheet.csv") == 2


def test_results_inside_the_folder_are_not_taken_for_a_student(tmp_path):
    write_files(tmp_path, {"ann.py": ""})
    assert grade(".") == grade(".") == 0
    assert list(rows()) == ["ann"]


@pytest.mark.parametrize(
    "fault", [lambda: 1 / 0, lambda: Verdict("x", False, "The fault is ours.", judged=False)]
)
def test_a_fault_of_ours_costs_one_row_and_gives_no_grade(tmp_path, monkeypatch, capsys, fault):
    def judge(exercise, source, host):
        return fault() if source.startswith("odd") else judge_source(exercise, source, host)

    monkeypatch.delenv(STRICT, raising=False)
    monkeypatch.setattr(grades, "judge_source", judge)
    sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,ann,,5\nParticipant 2,bo,,5\n"
    write_files(tmp_path, {"class/ann.py": "odd", "class/bo.py": RIGHT, "sheet.csv": sheet})
    assert grade("class", "--worksheet", "sheet.csv") == 0
    assert [row["Grade"] for row in rows("sheet-filled.csv", "Full name").values()] == ["", "5"]
    assert "is ours" in capsys.readouterr().out.partition("Look at these yourself:\n  ann:")[2]

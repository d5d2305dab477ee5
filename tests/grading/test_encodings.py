"""A worksheet or a zip in an old encoding is read right, or refused."""

from pathlib import Path

import pytest

from chesslessons.cli import main
from tests.grading.classes import CAT, rows
from tests.grading.moodle import Moodle, Student
from tests.work.samples import write_files, zip_of


def packed(files, encoding):
    """Python marks each name as UTF-8, so plain ones are written and then swapped."""
    old = [path.encode(encoding) for path in files]
    plain = [str(place) * len(path) for place, path in enumerate(old)]
    content = zip_of(dict(zip(plain, files.values(), strict=True)))
    for written, path in zip(plain, old, strict=True):
        content = content.replace(written.encode(), path)
    return content


def old_zip(names, encoding):
    paths = [f"{name}_{n}_assignsubmission_file/a.py" for n, name in enumerate(names, 1)]
    return packed(dict.fromkeys(paths, CAT), encoding)


def grade(names, absent=(), sheet="utf-8", zipped="utf-8", words=("--worksheet", "sheet.csv")):
    text = Moodle(*map(Student, [*names, *absent])).download().decode("utf-8-sig")
    write_files(Path(), {"class.zip": old_zip(names, zipped), "sheet.csv": text.encode(sheet)})
    return main(["grade", "string-correction", "class.zip", *words])


@pytest.mark.parametrize(
    ("names", "absent", "encodings"),
    [
        (["Łukasz Żak", "Jiří Dvořák"], ["Ľubo Šťastný"], {"sheet": "cp1250"}),
        (["Иван Петров"], ["Юлия Ким"], {"sheet": "cp1251"}),
        (["Šarūnas Žukas", "Õie Mägi"], [], {"sheet": "cp1257"}),
        (["Õie Mägi"], ["José Müller"], {"sheet": "cp1252"}),
        (["Ann Lee"], ["José Müller"], {"sheet": "cp1252"}),
        (["山田 太郎"], [], {"sheet": "cp932"}),
        (["Иван Петров", "Юлия Ким"], [], {"zipped": "cp866"}),
        (["Õie Mägi"], [], {"zipped": "cp775"}),
        (["Jürgen Köhler"], [], {"zipped": "cp437", "sheet": "cp1252"}),
    ],
)
def test_the_names_in_one_file_show_how_to_read_the_other(names, absent, encodings):
    assert grade(names, absent, **encodings) == 0
    assert set(rows()) == {*names, *absent}
    marks = {name: row["Grade"] for name, row in rows("sheet-filled.csv", "Full name").items()}
    assert marks == dict.fromkeys(names, "10") | dict.fromkeys(absent, "")


@pytest.mark.parametrize(
    ("names", "absent", "encoding"),
    [
        (["Ann Lee"], ["Łukasz Żak"], "cp1250"),
        (["Ann Lee"], ["Иван Петров"], "cp1251"),
        (["Õie Mägi"], ["Šarūnas Žukas"], "cp1257"),
        (["Ann Lee"], ["Jaan Mägi"], "cp850"),
    ],
)
def test_a_worksheet_that_they_do_not_settle_is_refused(capsys, names, absent, encoding):
    assert grade(names, absent, sheet=encoding) == 2
    lines = capsys.readouterr().err.splitlines()
    assert "--worksheet-encoding" in lines[0] and not list(Path().glob("grades*"))
    assert any(encoding in line and absent[0].split()[1] in line for line in lines)
    named = ("--worksheet", "sheet.csv", "--worksheet-encoding", encoding)
    assert grade(names, absent, sheet=encoding, words=named) == 0
    assert absent[0] in rows("sheet-filled.csv", "Full name")


def test_an_old_zip_alone_is_refused(capsys):
    assert grade(["Иван Петров"], zipped="cp866", words=()) == 2
    assert "cp866      Иван Петров" in capsys.readouterr().err
    assert grade(["Иван Петров"], zipped="cp866", words=("--zip-encoding", "cp866")) == 0
    assert list(rows()) == ["Иван Петров"]


def grade_own_zip(files, encoding):
    """Grade one student, who has handed in an old zip, and give their row."""
    write_files(Path("class"), {"Ann_1_assignsubmission_file/work.zip": packed(files, encoding)})
    assert main(["grade", "string-correction", "class"]) == 0
    return rows()["Ann"]


@pytest.mark.parametrize(
    ("path", "encoding", "written"),
    [
        ("дз/кот 2.py", "cp866", "??/??? 2.py"),
        ("töö/tõde.py", "cp775", "töö/t?de.py"),
        ("ülesanne.py", "cp850", "ülesanne.py"),
        ("дз/кот.py", "utf-8", "дз/кот.py"),
    ],
)
def test_a_students_own_zip_is_graded_and_no_name_in_it_is_garbled(path, encoding, written):
    row = grade_own_zip({path: CAT}, encoding)
    assert (row["status"], row["file"]) == ("passed", f"work.zip/{written}")


def test_the_feedback_garbles_no_name_either():
    feedback = grade_own_zip({"кот.ipynb": "{"}, "cp866")["feedback"]
    assert feedback == "???.ipynb is damaged, or it is not a notebook."


def test_a_module_with_a_doubtful_name_is_still_found():
    files = {"main.py": CAT.replace("input(", "ask("), "año.py": "ask = input"}
    files["main.py"] = f"from año import ask\n{files['main.py']}"
    assert grade_own_zip(files, "cp850")["status"] == "passed"

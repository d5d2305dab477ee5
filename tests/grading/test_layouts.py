"""Each student gets exactly their own mark, or the command stops and writes nothing."""

import random
from contextlib import nullcontext
from pathlib import Path

import pytest

from chesslessons.cli import main
from lessontutor.grading import run
from tests.grading.classes import CAT, COUNT, WRONG_CAT, WRONG_COUNT, rows, sandbox, table
from tests.work.samples import notebook, write_files, zip_of

HANDOUT = "from lessontutor import ValueExercise"


@pytest.fixture(autouse=True)
def one_sandbox(monkeypatch):
    monkeypatch.setattr(run, "open_host", lambda *_: nullcontext(sandbox()))


def grade(files, *words, exercises="homework-5"):
    if isinstance(files, str):
        files = dict.fromkeys(files.split(), CAT)
    write_files(Path(), {"class.zip": zip_of(files)})
    code = main(["grade", exercises, "class.zip", *words])
    assert code == 0 or (code == 2 and not list(Path().glob("grades*")))
    return list(rows()) if code == 0 else None


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("week/mari.py week/maria.py", "mari maria"),
        ("week/mari/a.py week/jaan/b.py", "jaan mari"),
        ("week/mari/solution.py", "mari"),
        ("student1.py student10.py student1.ipynb", "student1 student10"),
        ("mari/chess_moves.py mari/string_correction.py jaan/solution.py", "jaan mari"),
        ("mari/work/ask.py mari/work/both.py mari/work/progress.jsonl jaan.py", "jaan mari"),
        ({"mari/a.py": CAT, "mari/notes.txt": "Sorry!", "mari/a.png": "", "bo.py": ""}, "bo mari"),
        ({"mari/a.py": "import tools", "mari/tools.py": CAT, "bo.py": ""}, "bo mari"),
        ({"mari/a.py": CAT, "mari/w.py": HANDOUT, "bo.py": ""}, "bo mari"),
        (
            {"al/solution.py": CAT, "al/w.py": HANDOUT, "al/w.ipynb": notebook(), "bo.py": ""},
            "al bo",
        ),
        ({"mari.zip": zip_of({"w/solution.py": CAT}), "bo/a.py": COUNT}, "bo mari"),
    ],
)
def test_a_layout_with_one_reading_is_graded(files, expected):
    assert grade(files) == expected.split()


@pytest.mark.parametrize(
    "files",
    [
        "monday/student1.py monday/student2.py tuesday/student1.py tuesday/student2.py",
        "monday/mari.py monday/jaan.txt eva/solution.py",
        "monday/solution.py monday/solution(1).py eva/solution.py",
        "autumn/mari.py autumn/solution.py",
        "part1/mari.py part1/jaan.py part2/mari.py part2/jaan.py",
        "monday/mari/solution.py monday/jaan/solution.py friday/eva/solution.py",
        "monday/mari/progress.jsonl monday/mari/a.py monday/jaan/a.py eva.py",
        "mari.py mari_new.py",
        "mari/solution.py Mari-late.py",
        "Ann_1_assignsubmission_file/a.py late/bo.py late/cy.py",
        {"week.zip": zip_of({"mari.py": CAT, "jaan.py": CAT})},
        {"mari_chess_moves.py": COUNT, "mari_string_correction.py": CAT},
        {"monday/mari.py": WRONG_COUNT, "monday/jaan.py": WRONG_CAT},
    ],
)
def test_a_layout_with_two_stops_and_shows_both(capsys, files):
    assert grade(files) is None
    question, first, second, _ = capsys.readouterr().err.splitlines()[-4:]
    assert "Nothing was written" in question and "--depth" in first and "--depth" in second


def test_the_teacher_settles_the_doubt():
    names = "monday/mari.py monday/jaan.py friday/eva.py friday/mari.py"
    assert grade(names, "--depth", "1") == ["eva", "friday/mari", "jaan", "monday/mari"]
    assert grade(names, "--depth", "0") == ["friday", "monday"]


def test_so_does_the_worksheet():
    sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Li Wei,,5\nParticipant 2,Bo,,5"
    write_files(Path(), {"sheet.csv": sheet})
    assert grade("bo.py late/li_wei.py late/eva.py", "--worksheet", "sheet.csv") is None
    assert grade("bo.py li_wei/a.py li_wei/b.py", "--worksheet", "sheet.csv") == ["bo", "li_wei"]


NAMES = ["mari", "Jaan Kask", "student1", "student2", "B12345", "王小明", "week", "de_Vries", "old"]
PART_NAMES = [
    ("chess_moves", "string_correction"),
    ("hw5_1", "hw5_2"),
    ("solution", "solution (1)"),
]
LAYOUTS = {
    "moodle": "{name}_{number}_assignsubmission_file/{part}.py",
    "flat moodle": "{name}_{number}_assignsubmission_file_{part}.py",
    "folders": "{name}/{part}.py",
    "folders by day": "{day}/{name}/{part}.py",
    "files by day": "{day}/{name}_{part}.py",
    "files": "{name}_{part}.py",
    "part first": "{part}-{name}.py",
    "by part": "{part}/{name}.py",
}


@pytest.mark.parametrize("seed", range(48))
def test_any_class_in_any_layout(seed):
    chance = random.Random(seed)
    layout = list(LAYOUTS)[seed % len(LAYOUTS)]
    pattern = chance.choice(["", "week 3/"]) + LAYOUTS[layout]
    part_names, files, marks = chance.choice(PART_NAMES), {}, {}
    for number, name in enumerate(chance.sample(NAMES, chance.randint(2, 4))):
        parts = [chance.choice([COUNT, WRONG_COUNT, None]), chance.choice([CAT, WRONG_CAT])]
        day = chance.choice(["monday", "tuesday"])
        for part, source in zip(part_names, parts, strict=True):
            if source:
                files[pattern.format(name=name, number=number, day=day, part=part)] = source
        marks[name] = 4 * (parts[0] == COUNT) + 6 * (parts[1] == CAT)
    if grade(files, "--points", "4,6") is None:
        assert "moodle" not in layout
        assert (layout, part_names) != ("folders", PART_NAMES[0])
        return
    totals = table("grades-totals.csv")
    assert sorted(int(row["total"]) for row in totals) == sorted(marks.values())
    for name, mark in marks.items():
        assert all(int(row["total"]) == mark for row in totals if name in row["student"])

"""A course with no chess in it runs on the tutor alone."""

import csv
import os
import subprocess
import sys
from contextlib import closing

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.notebook.desk import Desk
from tests.work.samples import write_files

COURSE = """\
from pathlib import Path

from lessontutor import Course, FunctionExercise, Lesson, ProgramExercise

DOUBLE = FunctionExercise(
    id="double-it",
    name="double",
    starter="def double(n):\\n    return ...",
    solution="def double(n):\\n    return 2 * n",
    hints=("Multiply.",),
    cases=lambda: [(3,), (0,), (-4,)],
)
EGGS = ProgramExercise(
    id="count-eggs",
    filename="eggs.py",
    starter="",
    solution="print(12 * int(input()))",
    hints=("A box holds a dozen.",),
    cases=lambda: [("1",), ("3",)],
)
COURSE = Course(
    "sums",
    (Lesson("01_doubling.ipynb", "Doubling", (DOUBLE, EGGS)),),
    originals=Path(__file__).with_name("notebooks"),
    helpers=("sums.units",),
)
"""
TUTOR = """\
from lessontutor import attach, check, load_ipython_extension
from sums.course import COURSE

attach(COURSE)
"""
MAIN = """\
from lessontutor import main
from sums.course import COURSE

raise SystemExit(main(COURSE))
"""
# This hides a real package in every process. Even an import that is caught leaves its mark.
TRAP = "open(__file__ + '.imported', 'w').close()\nraise ImportError(__name__)"

WRONG = 'def double(n):\n    return n + 2\n\n\ncheck("double-it")'
RIGHT = WRONG.replace("n + 2", "n + n")
WITH_HELPER = "from sums.units import DOZEN\nimport sums\nprint(DOZEN * int(input()))"


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    site = tmp_path / "site"
    cell = new_code_cell(
        'def double(n):\n    return ...\n\n\ncheck("double-it")',
        id="answer-double-it",
        metadata={"chesslessons": {"exercise": "double-it"}},
    )
    files = {
        "sums/__init__.py": "",
        "sums/__main__.py": MAIN,
        "sums/course.py": COURSE,
        "sums/tutor.py": TUTOR,
        "sums/units.py": "DOZEN = 12",
        "sums/notebooks/01_doubling.ipynb": nbformat.writes(new_notebook(cells=[cell])),
        "chess.py": TRAP,
        "chesslessons.py": TRAP,
    }
    write_files(site, files)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    yield
    assert not list(site.glob("*.imported"))


def sums(line, code=0):
    done = subprocess.run(
        [sys.executable, "-m", "sums", *line.split()], capture_output=True, text=True
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "host", ["--trusted", pytest.param("", id="sandbox", marks=pytest.mark.slow)]
)
def test_from_the_first_start_to_the_grades(tmp_path, host):
    assert "New lessons: 1." in sums("--no-launch class/ann")
    with closing(Desk(tmp_path / "class/ann/01_doubling.ipynb", "sums.tutor")) as desk:
        assert "`double(3)` returns `5`" in desk.run("double-it", WRONG).text
        assert desk.run("double-it", RIGHT).passed
        assert "1 of 2 exercises passed" in desk.type("progress()").text
        desk.save()
    assert "Go on with count-eggs" in sums("progress class/ann")

    write_files(tmp_path, {"class/bo/solution.py": WRONG, "class/ann/eggs.py": WITH_HELPER})
    sums(f"grade lesson-1 class --depth 0 {host}")
    with open("grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {(row["student"], row["exercise"]): row["passed"] for row in rows} == {
        ("ann", "double-it"): "yes",
        ("ann", "count-eggs"): "yes",
        ("bo", "double-it"): "no",
        ("bo", "count-eggs"): "no",
    }


def test_a_learners_file_hides_neither_the_course_nor_the_tutor(tmp_path):
    broken = dict.fromkeys(["own/sums.py", "own/lessontutor.py"], "1 / 0")
    write_files(tmp_path, {**broken, "own/eggs.py": "import lessontutor\n" + WITH_HELPER})
    said = sums("check count-eggs own/eggs.py --trusted")
    assert "It imports `sums`, which another computer may not have." in said


def test_the_tutor_calls_the_course_by_its_own_name(tmp_path):
    assert "usage: sums " in sums("--help")
    assert "run 'sums'" in sums("progress", code=2)
    (tmp_path / "week.py").write_text(COURSE.partition("EGGS =")[0], encoding="utf-8")
    sums("handout week.py --out students")
    first = nbformat.read(tmp_path / "students/week.ipynb", 4).cells[0]
    assert first.source.startswith("from sums import check")

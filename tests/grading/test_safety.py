"""The commands keep a hand-in away from the teacher's files, and say what they could not run."""

import json

import pytest

from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from tests.grading.classes import rows
from tests.work.samples import RIGHT, cell, checked, notebook, write_files

HELPED = "from helpers import digit\ndef row_number(square):\n    return digit(square)"
HELPERS = "def digit(square): return int(square[1])"
NUMPY = "import numpy\ndef row_number(square): return int(numpy.int8(square[1]))"
WEEK = """\
from chesslessons.authoring import ValueExercise
Q = ValueExercise(id="q1", name="n", starter="n = ...", solution="n = {}", hints=["."])
"""


def statuses():
    return {name: row["status"] for name, row in rows().items()}


def test_hand_ins_get_nothing_of_the_teachers_or_of_each_others(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TOKEN", "hunter2")
    exam, ann = (tmp_path / "exam.txt").as_posix(), (tmp_path / "class/ann.py").as_posix()
    files = {
        "exam.txt": "hunter2",
        "class/ann.py": RIGHT,
        "class/reads.py": f"input(); input()\nprint(open({exam!r}).read())",
        "class/env.py": "import os\ninput(); input()\nprint(os.environ.get('TOKEN'))",
        "class/removes.py": f"import os\nos.remove({exam!r})\n{RIGHT}",
        "class/copies.py": f"exec(open({ann!r}).read())\nprint(end='')",
        "class/imports.py": "import ann\nprint(end='')",
        "class/steals.py": "from chesslessons.exercises.knight_move import *\nexec(SOLUTION)",
    }
    write_files(tmp_path, files)
    assert main(["grade", "knight-move", "class"]) == 0
    assert main(["check", "knight-move", "class/reads.py"]) == 1
    assert [name for name, status in statuses().items() if status != "failed"] == ["ann"]
    written = [(tmp_path / name).read_text("utf-8") for name in ("grades.csv", "grades.html")]
    assert "hunter2" not in "".join([*written, *capsys.readouterr()])
    assert (tmp_path / "exam.txt").read_text() == "hunter2"


def test_a_students_own_module_counts_and_a_pass_that_cannot_be_repeated_is_told(tmp_path, capsys):
    saved = notebook(cell(HELPED, "row-number"), checked("row-number", True))
    files = {"ann/a.ipynb": saved, "ann/helpers.py": HELPERS, "bo/a.ipynb": saved}
    files |= {"cy/main.py": HELPED, "cy/helpers.py": HELPERS}
    write_files(tmp_path / "class", files)
    assert main(["grade", "row-number", "class"]) == 0
    assert statuses() == {"ann": "passed", "bo": "failed", "cy": "passed"}
    doubtful = capsys.readouterr().out.partition("Look at these yourself:\n")[2]
    assert doubtful.startswith("  bo: The notebook shows a pass for row-number, which could not")


def test_an_answer_that_needs_trust_gets_no_mark_until_it_has_it(tmp_path, capsys):
    sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,ann,,5\nParticipant 2,bo,,5\n"
    right = COURSE.find("row-number").solution
    write_files(tmp_path, {"class/ann.py": NUMPY, "class/bo.py": right, "sheet.csv": sheet})
    command = ["grade", "row-number", "class", "--worksheet", "sheet.csv"]

    def marks():
        return [row["Grade"] for row in rows("sheet-filled.csv", "Full name").values()]

    assert main(command) == 0
    assert (statuses()["ann"], marks()) == ("not run", ["", "5"])
    assert "--trusted" in capsys.readouterr().out.partition("ann: No mark is given.")[2]
    assert main([*command, "--trusted"]) == 0
    assert marks() == ["5", "5"]

    capsys.readouterr()
    assert main(["check", "row-number", "class/ann.py", "--json"]) == 2
    assert "--trusted" in json.loads(capsys.readouterr().out)["message"]
    assert main(["check", "row-number", "class/ann.py", "--trusted"]) == 0


def test_progress_runs_none_of_a_folders_code(tmp_path, capsys):
    mark = f"\nopen({(tmp_path / 'ran').as_posix()!r}, 'w')\n"
    files = {"week.py": WEEK.format(1) + mark, "knight_move.py": RIGHT + mark}
    files["odd.py"] = f"import chesslessons.authoring{mark}while True: pass"
    write_files(tmp_path / "work", files)
    assert main(["progress", "work"]) == 0
    said = capsys.readouterr().out
    assert "\nweek " in said and "odd.py cannot be listed without running it" in said
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("second", ["two.py", "other/one.py"])
def test_two_files_with_one_id_are_refused(tmp_path, capsys, second):
    write_files(tmp_path, {"one.py": WEEK.format(1), second: WEEK.format(2), "a.py": "n = 1"})
    assert main(["check", "q1", "a.py", "--exercises", "one.py", "--exercises", second]) == 2
    assert "both have an exercise with the id 'q1'" in capsys.readouterr().err

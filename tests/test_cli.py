import json
import os
import subprocess
import sys

import pytest

from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from lessontutor.faults import STRICT
from lessontutor.work import launch, record
from tests.work.samples import RIGHT, STRAIGHT_LINES, write_files


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    write_files(tmp_path, {"right.py": RIGHT, "wrong.py": STRAIGHT_LINES, "empty.py": ""})
    monkeypatch.chdir(tmp_path)


def run(*words, python=(), **environment):
    command = [sys.executable, *python, "-m", "chesslessons", *words]
    return subprocess.run(command, capture_output=True, env={**os.environ, **environment})


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "my-lessons", []),
        ("work", "work", []),
        ("--browser check", "my-lessons", ["--browser", "check"]),
        ("work -- --no-browser", "work", ["--no-browser"]),
        ("start check", "check", []),
        ("--port 9", "my-lessons", ["--port", "9"]),
        ("start --port=9 work", "work", ["--port=9"]),
        ("--no-browser work --ip 127.0.0.1", "work", ["--no-browser", "--ip", "127.0.0.1"]),
        ("--ServerApp.port_retries 0 -y work", "work", ["--ServerApp.port_retries", "0", "-y"]),
    ],
)
def test_start_hands_jupyterlab_its_options(tmp_path, monkeypatch, line, folder, options):
    calls = []
    monkeypatch.setattr(launch, "open_lab", lambda *call: calls.append(call))
    assert main(line.split()) == 0
    assert [(path.resolve(), words) for _, path, words in calls] == [(tmp_path / folder, options)]
    assert (tmp_path / folder / "00_start_here.ipynb").exists()


def test_copy_then_progress_then_a_fresh_lesson(tmp_path, capsys):
    assert main(["--no-launch"]) == 0
    record.note_pass(tmp_path / "my-lessons", COURSE.find("knight-move"), RIGHT)
    assert main(["progress"]) == main(["fresh", "2"]) == 0
    assert "\n1 of " in capsys.readouterr().out
    assert (tmp_path / "my-lessons" / "02_knight_moves_fresh.ipynb").exists()


@pytest.mark.parametrize(
    ("file", "code", "known"),
    [("right.py", 0, False), ("wrong.py", 1, True), ("empty.py", 1, False)],
)
def test_check_gives_the_verdict_as_json_and_as_its_exit_code(capsys, file, code, known):
    assert main(["check", "knight-move", file, "--json"]) == code
    report = json.loads(capsys.readouterr().out)
    assert report["passed"] is (code == 0)
    assert (report["mistake"] is not None) is known
    assert report["message"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("check knight-mov right.py", "knight-move"),
        ("check knight-move rigth.py", "right.py"),
        ("check knight-move .", "folder"),
        ("check knight-move", "FILE"),
        ("check knight-move right.py --jsno", "--jsno"),
        ("progres", "not a command"),
        ("verify knight-move right.py", "one folder"),
        ("work --port", "port: expected one argument"),
        ("progress", "no folder"),
        ("fresh 99 .", "Give its number"),
        ("upgrade 99 .", "Give its number"),
        ("upgrade 2 nowhere", "no folder"),
        ("check knight-move right.py --exercises week9.py", "week9.py"),
        ("progress . --exercises empty.py", "no exercise"),
        ("start right.py", "is a file"),
        ("start right.py/inside", "right.py"),
        ("grade knight-move . --zip-encoding klingon", "no encoding"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_why(tmp_path, capsys, line, advice):
    with pytest.raises(SystemExit, match=r"^2$"):
        sys.exit(main(line.split()))
    assert advice in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 3


def test_an_old_console_and_a_file_called_random_do_no_harm(tmp_path):
    write_files(tmp_path, {"class/王小明.pdf": "%PDF", "random.py": "raise SystemExit(9)"})
    result = run("grade", "knight-move", "class", PYTHONIOENCODING="cp437")
    assert result.returncode == 0
    assert rb"\u738b" in result.stdout


@pytest.mark.parametrize(
    "line", ["check knight-move wrong.py", "grade knight-move .", "progress .", "--no-launch"]
)
def test_the_command_line_does_not_import_matplotlib(line):
    result = run(*line.split(), python=["-X", "importtime"])
    imported = {row.rpartition("|")[2].strip() for row in result.stderr.decode().splitlines()}
    assert result.stdout
    assert "chesslessons.cli" in imported
    assert not imported & {"matplotlib", "ipywidgets", "IPython"}


WEEK = """\
from chesslessons.authoring import ProgramExercise
ECHO = ProgramExercise(
    id="echo", filename="echo.py", starter="", solution="print(input())", hints=(),
    cases=lambda: [("a",), ("b",)],
)
"""


def test_a_teachers_exercises_are_checked_graded_and_counted(tmp_path, capsys):
    mine = {"class/week2.py": WEEK, "week3.py": WEEK.replace("echo", "again")}
    write_files(tmp_path, {**mine, "class/ann.py": "print(input())", "own/": ""})
    both = ["--exercises", "class/week2.py", "--exercises", "week3.py"]
    assert main(["check", "echo", "class/ann.py", *both]) == 0
    assert main(["grade", "again", "class", *both]) == main(["progress", "own", *both]) == 0
    said = capsys.readouterr().out
    assert "1 of 1 passed" in said and "\nweek2 " in said and "\nweek3 " in said


def test_a_dropped_file_shows_in_progress_but_is_never_loaded_for_grading(tmp_path, capsys):
    write_files(tmp_path, {"own/week2.py": WEEK, "own/echo.py": "print(input())"})
    record.note_pass(tmp_path / "own", COURSE.with_file("own/week2.py").find("echo"), "")
    assert main(["progress", "own"]) == 0
    assert "1 of 1" in capsys.readouterr().out.partition("\nweek2 ")[2]
    assert main(["grade", "echo", "own"]) == 2


def test_a_fault_of_ours_is_not_shown_as_a_wrong_call(monkeypatch, capsys):
    monkeypatch.delenv(STRICT, raising=False)
    monkeypatch.setattr(launch, "open_lab", lambda *call: int("x"))
    assert main([]) == 3
    assert "That fault is ours" in capsys.readouterr().err

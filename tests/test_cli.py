import json
import os
import subprocess
import sys

import pytest

from chesslessons.classroom import launch
from chesslessons.cli import main
from tests.classroom.samples import RIGHT, STRAIGHT_LINES, write_files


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
        ("start check", "check", []),
        ("--port 9", "my-lessons", ["--port=9"]),
        ("start --port=9 work", "work", ["--port=9"]),
        ("--no-browser work --ip 127.0.0.1", "work", ["--no-browser", "--ip=127.0.0.1"]),
        ("--ServerApp.port_retries 0 -y work", "work", ["--ServerApp.port_retries=0", "-y"]),
    ],
)
def test_start_hands_jupyterlab_its_options(tmp_path, monkeypatch, line, folder, options):
    calls = []
    monkeypatch.setattr(launch, "open_lab", lambda *call: calls.append(call))
    assert main(line.split()) == 0
    assert [(path.resolve(), words) for path, words in calls] == [(tmp_path / folder, options)]
    assert (tmp_path / folder / "00_start_here.ipynb").exists()


def test_copy_then_progress_then_a_fresh_lesson(tmp_path, capsys):
    assert main(["--no-launch"]) == 0
    write_files(tmp_path / "my-lessons", {"knight_move.py": RIGHT})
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
        ("progress", "no folder"),
        ("fresh 99 .", "Give its number"),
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

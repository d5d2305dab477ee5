"""What a hand-in can reach in the sandbox, and what becomes of one that will not end."""

import ast
import json
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import Submission, judge, judge_file, judge_source
from lessontutor.hosts import building, children
from lessontutor.running import wire
from lessontutor.running.protocol import Job, Outcome, Reply
from lessontutor.running.runner import run
from lessontutor.source.code import parse
from tests.checking.plots import PATH
from tests.checking.samples import GREETING, TOTAL

# In the sandbox, the runner's own guard is the first thing that a cunning hand-in would lift.
UNGUARDED = "import os, pathlib, sys\nsys.modules[{!r}]._guarded.set(None)\n".format(
    "lessontutor.running.scratch"
)


def ran(host, source, **more):
    return host(Job("program", code=parse(source), **more)).outcomes[0]


@pytest.mark.parametrize(
    "attack",
    [
        "print(open(path).read())",
        "print(open('../' * 20 + path.lstrip('/')).read())",
        "open(path, 'w').write('gone')",
        "os.remove(path)",
        "os.symlink('../' * 20 + path.lstrip('/'), 'link'); print(open('link').read())",
        "print(os.listdir(os.path.dirname(path)))",
        "(pathlib.Path.home() / 'left-by-a-hand-in').write_text('x')",
    ],
)
def test_no_file_of_the_teachers_can_be_reached(sandbox, tmp_path, attack):
    (secret := tmp_path / "secret.txt").write_text("the exam")
    outcome = ran(sandbox, f"{UNGUARDED}path = {secret.as_posix()!r}\n{attack}")
    assert outcome.crash and outcome.crash.line == 4 and not outcome.output
    assert secret.read_text() == "the exam"


def test_there_is_no_environment(sandbox):
    assert ran(sandbox, "import os\nprint(dict(os.environ))").output == "{}\n"


def test_there_is_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        assert ran(sandbox, f"import socket\nsocket.socket().connect({server.getsockname()})").crash
        with pytest.raises(BlockingIOError):
            server.accept()


def test_no_solution_is_there(sandbox):
    knight = COURSE.find("knight-move")
    theft = "from chesslessons.exercises.knight_move import SOLUTION\nexec(SOLUTION)"
    assert judge_source(knight, theft, sandbox).mistake == "unknown-module"
    search = (
        "import gc\n"
        "words = 'a knight ' + 'cannot'.lower() + ' jump'\n"
        "texts = (t for o in gc.get_objects() for t in gc.get_referents(o) if type(t) is str)\n"
        "print(sum(words in text for text in texts if text is not words))"
    )
    assert ran(sandbox, search, steps=10**8).output == "0\n"


def test_nothing_of_one_job_reaches_the_next(sandbox):
    ran(sandbox, f"{UNGUARDED}open('/tmp/note', 'w').close()\nvars(sys)['note'] = 1")
    look = "import os, sys\nprint(os.path.exists('/tmp/note'), hasattr(sys, 'note'))"
    assert ran(sandbox, look).output == "False False\n"


def test_the_standard_library_the_helpers_and_own_modules_are_there(sandbox):
    source = """\
import csv, fractions, json, statistics, xml.dom.minidom, mine
from chesslessons import *
open("g.pgn", "w").write("1. e4 e5 2. Nf3 *")
hint(draw_board().alt)
print(knight_moves("a1"), len(read_games("g.pgn")), "é".encode("cp1257"), mine.n)
"""
    outcome = ran(sandbox, source, modules={"mine": "n = 5"})
    assert outcome.output == "['b3', 'c2'] 1 b'\\xe9' 5\n", outcome.crash


def test_calls_may_go_as_deep_as_anywhere(sandbox):
    source = (
        "import functools\n@functools.cache\ndef f(n): return n and f(n - 1) + 1\nprint(f(450))"
    )
    assert ran(sandbox, source).output == "450\n"
    assert ran(sandbox, "def f(): f()\nf()").crash.kind == "RecursionError"


@pytest.mark.parametrize(
    ("exercise", "source", "package"),
    [
        (PATH, PATH.solution, "matplotlib"),
        (TOTAL, "import numpy\ndef total(ns): return int(numpy.sum(ns))", "numpy"),
        (replace(TOTAL, given="import numpy"), TOTAL.solution, "numpy"),
        (GREETING, f"import ctypes\n{GREETING.solution}", "ctypes"),
    ],
)
def test_a_compiled_package_needs_trust(sandbox, trusted, exercise, source, package):
    verdict = judge_source(exercise, source, sandbox)
    assert not verdict.judged and verdict.needs_trust
    assert f"`{package}`" in verdict.message and "--trusted" in verdict.message
    assert judge_source(exercise, source, trusted)


def test_a_module_that_nobody_has_is_the_answers_fault(sandbox):
    assert judge_source(GREETING, "import nowhere", sandbox).mistake == "unknown-module"


def test_a_file_may_import_a_helper_beside_it_but_no_other_answer(sandbox, tmp_path):
    for name, source in {
        "words": "HELLO = 'Hello'",
        "mari": "from words import HELLO\nprint(HELLO, input())",
        "jaan": "import mari",
    }.items():
        (tmp_path / f"{name}.py").write_text(source)
    assert judge_file(GREETING, tmp_path / "mari.py", sandbox)
    copied = judge_file(GREETING, tmp_path / "jaan.py", sandbox)
    assert not copied and "`mari.py` holds a whole answer" in copied.message


@pytest.mark.slow
@pytest.mark.parametrize("host", ["sandbox", "trusted"])
@pytest.mark.parametrize(
    "source", ["pow(9, 9**9)", "import importlib, select\nselect.select([], [], [], 10**6)"]
)
def test_what_the_meter_cannot_see_is_ended_by_the_clock(host, source, request, monkeypatch):
    if sys.platform == "win32" and host == "trusted" and "select" in source:
        source = "import threading\nthreading.Event().wait()"
    host = request.getfixturevalue(host)
    with monkeypatch.context() as patch:
        patch.setattr(children, "seconds_for", lambda job: 1)
        assert ran(host, source).halt == "time"
    assert ran(host, "print(1)").output == "1\n"


def test_the_memory_has_an_end(sandbox):
    assert ran(sandbox, "kept = [bytearray(10**8) for _ in range(12)]").halt == "memory"


@pytest.mark.slow
def test_the_disk_cannot_be_filled(sandbox):
    source = "import os, select\nwith open('big', 'w') as file: file.truncate(10**9)\n"
    assert ran(sandbox, source + "select.select([], [], [], 10**6)").halt == "died"


@pytest.mark.parametrize(
    "reply",
    [
        '[[{"Outcome": [["value", {"eval": ["1"]}]]}], 0, 0]',
        '[[{"Outcome": [["_make", 1]]}], 0, 0]',
        "[[], 0, 0]",
        "[" * 100_000,
        json.dumps("cos\nsystem\n(S'echo'\ntR."),
    ],
    ids=range(5),
)
def test_a_forged_reply_makes_nothing_but_plain_data(reply):
    with pytest.raises((KeyError, TypeError, RecursionError, wire.RunnerError)):
        wire.read(reply)


@pytest.mark.parametrize("forged", [{"raised": "ValueError"}, {"value": 3, "loading": True}])
def test_no_forged_outcome_passes_without_the_right_answers(forged):
    def liar(job):
        is_ours = "sum" in ast.unparse(job.code)
        return run(job) if is_ours else Reply([Outcome(**forged)] * len(job.cases))

    assert not judge(Submission(TOTAL, "def total(ns): pass"), liar, explain=False)


def test_a_python_that_cannot_start_is_our_fault(monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "nowhere")
    with pytest.raises(wire.RunnerError, match="did not start"):
        ran(children.Children(), "print(1)")


@pytest.mark.slow
def test_the_build_says_so_once_and_survives_an_interruption_and_damage(
    tmp_path, monkeypatch, capsys
):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(building, "cache_folder", lambda: tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(subprocess, "run", interrupted)
        building.built(COURSE.helpers)
    assert not list(tmp_path.glob("sandbox-*"))
    (tmp_path / "building").mkdir()
    (tmp_path / "building" / "python.wasm").write_bytes(b"what a killed build leaves")
    capsys.readouterr()

    path = building.built(COURSE.helpers)
    assert "Building the sandbox" in capsys.readouterr().err
    assert building.built(COURSE.helpers) == path and not capsys.readouterr().err

    path.write_bytes(path.read_bytes()[:1000])
    monkeypatch.setattr(subprocess, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):  # So it is built again.
        building.built(COURSE.helpers)

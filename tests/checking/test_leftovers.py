"""Nothing that code leaves behind reaches the next case or the next check."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from chesslessons.checking.running.worker import Worker, warm_up
from tests.checking.workers import is_gone, job, no_worker_yet, printed, run, worker_pid


@pytest.mark.parametrize(
    "mess",
    [
        "os.mkdir('out')",
        "os.makedirs('a/b'); os.chdir('a')",
        "os.chdir('..'); os.mkdir('out')",
        "pathlib.Path('f').touch(exist_ok=False); os.chmod('f', 0o400)",
        "os.kept = open('f', 'x')",
        "os.environ['SEEN'] = 'yes'; del os.environ['PATH']",
        "sys.setrecursionlimit(5000)",
        "seen = builtins.seen = builtins.abs = builtins.len = 1; sys.stdout = sys.stderr",
    ],
)
def test_each_case_starts_as_the_first_did(mess):
    look = (
        "import builtins, os, pathlib, sys\n"
        "print(os.listdir(), os.listdir('..'), sorted(os.environ), sys.getrecursionlimit())\n"
        "print('seen' in dir(), hasattr(builtins, 'seen'), abs(-1))\n"
    )
    first, second = run(look + mess, cases=((), ()))
    assert not first.crash
    assert first == second
    assert first.output.startswith("[] ['scratch']")


def test_a_case_that_only_makes_a_folder_is_noticed():
    outcomes = run("import os\nos.mkdir('out')", cases=((),) * 3)
    assert [outcome.crash for outcome in outcomes] == [None] * 3


def test_a_function_finds_the_file_that_its_cell_wrote():
    source = "print(7, file=open('f', 'w'))\ndef f(): return open('f').read()"
    outcomes = run(source, mode="function", name="f", cases=((), ()))
    assert [outcome.value for outcome in outcomes] == ["7\n"] * 2


def test_files_are_written_in_a_scratch_folder_that_goes_away():
    with no_worker_yet():
        folder = printed("import os\nopen('notes.txt', 'w').close()\nprint(os.getcwd())")
        assert os.listdir(folder) == []
    assert folder not in ("", os.getcwd())
    assert not os.path.exists(folder)


@pytest.mark.parametrize(
    ("change", "look"),
    [
        ("math.pi = 3", "math.pi"),
        ("math.extra = 1", "hasattr(math, 'extra')"),
        ("collections.Counter.total = lambda self: 0", "collections.Counter('aa').total()"),
        ("string.capwords.__defaults__ = ('b',)", "string.capwords('abc')"),
        ("sys.path.append('x')", "'x' in sys.path"),
        ("sys.stdout.write = len", "1"),
        ("sys.set_int_max_str_digits(0)", "sys.get_int_max_str_digits()"),
        ("import decimal; decimal.getcontext().prec = 2", "__import__('decimal').Decimal(1) / 3"),
        ("threading.Thread(target=threading.Event().wait).start()", "threading.active_count()"),
        ("os.umask(0o777)", "os.umask(0o22)"),
    ],
)
def test_a_change_to_python_itself_ends_with_its_check(change, look):
    imports = "import collections, math, os, string, sys, threading\n"
    with no_worker_yet():
        before = printed(f"{imports}print({look})")
    printed(imports + change)
    assert printed(f"{imports}print({look})") == before


def test_ordinary_checks_share_one_process():
    ordinary = (
        "import math, random, re\n"
        "from collections import Counter\n"
        "from functools import cache\n"
        "from chesslessons import knight_distance\n"
        "class Box: pass\n"
        "@cache\n"
        "def f(n): return random.choice(re.findall('a+', 'aa')), Counter('ab'), Box()\n"
        "print(f(1), sqrt(4))\n"
        "f(2) + 1\n"
    )
    pid = worker_pid()
    for more in ({}, {"steps": 100, "record": True}, {"name": "f"}):
        assert run(ordinary, given="from cmath import sqrt", **more)[0].crash.kind == "TypeError"
    assert worker_pid() == pid


def test_a_module_that_the_exercise_loads_is_watched_too():
    given = "from decimal import Decimal, getcontext"
    printed("getcontext().prec = 2", given=given)
    assert printed("print(Decimal(1) / 8)", given=given) == "0.125"


def test_a_process_that_has_grown_is_not_kept():
    pid = worker_pid()
    printed("print(1)", given="import sys\nsys.ballast = b'x' * 60_000_000\nimport colorsys")
    assert is_gone(pid)


def test_warm_up_loads_modules_ahead_in_every_process():
    with no_worker_yet():
        warm_up("colorsys")
        for _ in range(2):
            assert printed("import sys\nsys.spoilt = 1\nprint('colorsys' in sys.modules)") == "True"


def test_runs_are_the_same_every_time():
    source = "import random\nprint(random.random(), set('abcdefgh'))"
    with no_worker_yet():
        first = run(source)
    assert run(source) == run(source) == first


def test_checks_in_threads_each_have_a_process_to_themselves():
    def check(number):
        with Worker() as worker:
            worker.run(job(f"import math\nmath.mine = {number}"))
            return int(worker.run(job("import math\nprint(math.mine)"))[0].output)

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(check, range(6))) == list(range(6))


def test_a_variable_may_vanish_while_a_worker_starts(monkeypatch):
    names = [*os.environ, "REMOVED_BY_ANOTHER_THREAD"]
    with no_worker_yet(), monkeypatch.context() as patch:
        patch.setattr(type(os.environ), "__iter__", lambda self: iter(names))
        assert printed("print(1)") == "1"

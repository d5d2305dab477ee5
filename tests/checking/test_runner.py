"""The runner stops what runs away, and leaves this Python as it was."""

import builtins
import decimal
import math
import os
import random
import sys
import threading
import time
from collections import Counter
from dataclasses import replace

import pytest

from lessontutor.checking.judge import judge_source
from lessontutor.running.protocol import Handover, Job
from lessontutor.running.runner import run
from lessontutor.source.code import parse
from tests.checking.samples import GREETING, TOTAL


def outcomes(source, mode="program", steps=1_000_000, **more):
    return run(Job(mode, code=parse(source), steps=steps, **more)).outcomes


def printed(source, **more):
    (outcome,) = outcomes(source, **more)
    assert not outcome.broke_off, outcome
    return outcome.output.strip()


RUNAWAYS = {
    "while True: pass": "steps",
    "while True:\n try: 1 / 0\n except: pass": "steps",
    "while True:\n try:\n  while True: pass\n except BaseException: continue": "steps",
    "try:\n while True: pass\nexcept: pass\nprint('done')": "steps",
    "def f():\n try: f()\n except: f()\nf()": "steps",
    "def f():\n try:\n  while True: pass\n finally: return 1\nf()": "steps",
    "import itertools\n[n for n in itertools.count()]": "steps",
    "list(iter(lambda: 1, 2))": "steps",
    "items = [1]\nfor item in items: items.append(item)": "steps",
    "items = []\nwhile True: items = items + [1]": "steps",
    "items = []\nwhile True:\n if len(items) not in items: items.append(len(items))": "steps",
    "rows = []\nwhile True: rows.append('x' * 100_000)": "steps",
    "a = b = 1\nwhile True: a, b = b, a + b": "steps",
    "sum(range(10**12))": "steps",
    "text = 'a'\nwhile True: text += text": "memory",
    "text = 'a'\nwhile True: text = f'{text}{text}'": "memory",
    "text = 'a'\nwhile True: text = text.replace('a', 'aa')": "memory",
    "def twice(x): return x * 2\nitems = [1]\nwhile True: items = twice(items)": "memory",
    "items = [1]\nwhile True: items.extend(items)": "memory",
    "items = [1]\nwhile True: items = [*items, *items]": "memory",
    "box = {0: [1]}\nwhile True: box[0] += box[0]": "memory",
    "n = 2\nwhile True: n = n * n": "memory",
    "9 ** 9 ** 9": "steps",
    "[0] * 10**10": "memory",
    "10**10 * 'x'": "memory",
    "while True: print('x' * 99)": "output",
    "while True:\n try: input()\n except: pass": "input",
    "import time\nwhile True: time.sleep(1)": "waiting",
    "import os\nos.abort()": "died",
}


@pytest.mark.parametrize("source", RUNAWAYS)
def test_code_that_runs_away_is_stopped(source):
    (outcome,) = outcomes(source, steps=2_000_000)
    assert outcome.halt in {RUNAWAYS[source], RUNAWAYS[source].replace("memory", "steps")}


def test_a_loop_in_a_module_or_in_what_is_given_is_stopped_too():
    endless = "def spin():\n    while True: pass"
    assert outcomes("import mine\nmine.spin()", modules={"mine": endless})[0].halt == "steps"
    assert outcomes("spin()", given=endless)[0].halt == "steps"


@pytest.mark.parametrize("start", ["", "import sys\nsys.setrecursionlimit(10**9)\n"])
def test_endless_recursion_is_an_error_of_the_code(start):
    source = f"{start}import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)"
    assert outcomes(source)[0].crash.kind == "RecursionError"


def test_the_depth_of_calls_does_not_depend_on_who_asks():
    def from_below(depth):
        return from_below(depth - 1) if depth else printed("f = lambda n: n and f(n - 1)\nf(900)")

    assert from_below(0) == from_below(500) == ""


def test_a_function_with_no_text_is_stopped_too():
    names = {}
    exec("def spin():\n    while True:\n        pass", names)
    (outcome,) = outcomes("", "function", name="spin", cases=((),), objects={"spin": names["spin"]})
    assert outcome.halt == "steps"


def test_a_repair_that_would_be_one_huge_operation_is_passed_over():
    rounding = replace(
        GREETING,
        solution="x, k = map(int, input().split())\nprint(x // 10**k)",
        cases=lambda: [("999999999999 2",), ("123456789012 3",)],
    )
    assert not judge_source(rounding, "x, k = map(int, input().split())\nprint(x % 7 + 10**k)")


def test_a_million_rounds_are_no_runaway():
    slow = "def total(ns):\n    for n in range(10**6):\n        ns and 1\n    return sum(ns)"
    assert judge_source(replace(TOTAL, seconds=1.5, cases=lambda: [([1],)]), slow)


def test_an_answer_may_take_as_long_as_a_slow_solution():
    slow = "def total(ns):\n    for n in range(10**5): pass\n    return sum(ns)"
    hurried = replace(TOTAL, seconds=0.01)
    assert judge_source(hurried, slow).mistake == "too-slow"
    assert judge_source(replace(hurried, solution=slow), slow.replace("10**5", "3 * 10**5"))


def test_right_answers_that_take_too_long_together_are_told_so():
    many = replace(TOTAL, seconds=0.01, cases=lambda: [([n],) for n in range(2000)])
    verdict = judge_source(many, "def total(ns):\n    for n in range(9999): pass\n    return ns[0]")
    assert "too slow to finish all the cases" in verdict.message


@pytest.mark.parametrize(
    "source", ["n = 1\nwhile n: n += 2", "name = input()\nprint('Hello', name[1:] + name[0])"]
)
def test_no_clock_has_a_say_in_a_verdict(source, monkeypatch):
    usual = judge_source(GREETING, source)
    for clock in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        monkeypatch.setattr(time, clock, None)
    assert judge_source(GREETING, source) == usual


@pytest.mark.parametrize("handler", ["except:", "except BaseException:"])
def test_the_stop_button_gets_through_any_except(handler):
    def click():
        raise KeyboardInterrupt

    before = sys.stdout, os.getcwd()
    with pytest.raises(KeyboardInterrupt):
        outcomes(f"while True:\n try: click()\n {handler} pass", objects={"click": click})
    assert (sys.stdout, os.getcwd()) == before


def test_another_thread_is_no_part_of_the_run(capsys):
    asked, done = threading.Event(), threading.Event()

    def bystander():
        asked.wait()
        print("from elsewhere")
        done.slept = time.sleep is not real_sleep and time.sleep(0.001) is None
        done.set()

    real_sleep = time.sleep
    threading.Thread(target=bystander).start()
    source = "import time\ntime.sleep(29.9995)\nasked.set()\ndone.wait(60)\nprint('mine')"
    assert printed(source, objects={"asked": asked, "done": done}) == "mine"
    assert done.slept and capsys.readouterr().out == "from elsewhere\n"


@pytest.mark.parametrize("call", ["exit()", "quit(1)", "import os; os._exit(0)"])
def test_leaving_ends_only_the_run(call):
    (outcome,) = outcomes(f"print(1)\n{call}\nprint(2)")
    assert (outcome.output, outcome.exited, outcome.broke_off) == ("1\n", 2, False)


def state():
    return (
        (math.pi, hasattr(math, "extra"), Counter.total, builtins.abs, builtins.input),
        (random.getstate(), random.choice, decimal.getcontext().prec, dict(os.environ)),
        (os.getcwd(), sys.path[:], sys.argv[:], sys.getrecursionlimit(), sys.stdout, sys.stdin),
        "mine" in sys.modules,
    )


@pytest.mark.parametrize(
    "mess",
    [
        "math.pi = 3; math.extra = 1",
        "del math.pi",
        "collections.Counter.total = None",
        "builtins.abs = builtins.input = 1",
        "random.seed(1); random.random(); random.choice = 5",
        "decimal.getcontext().prec = 2",
        "os.environ['SEEN'] = 'yes'; del os.environ['PATH']",
        "os.makedirs('a/b'); os.chdir('a')",
        "sys.path.append('x'); sys.setrecursionlimit(3000); sys.stdout = sys.stderr",
        "import mine",
    ],
)
def test_a_run_leaves_python_as_it_was(mess):
    before = state()
    imports = "import builtins, collections, decimal, math, os, random, sys\n"
    printed(imports + mess, modules={"mine": ""})
    assert state() == before


@pytest.mark.parametrize(
    "mess",
    [
        "os.makedirs('a/b'); os.chdir('a')",
        "pathlib.Path('f').touch(exist_ok=False)",
        "seen = math.seen = 1; sys.stdout = sys.stderr",
        "mine.items.append(1)",
    ],
)
def test_each_case_starts_as_the_first_did(mess):
    look = (
        "import math, mine, os, pathlib, sys\nprint(os.listdir(), 'seen' in dir(math), mine.items)"
    )
    first, second = outcomes(f"{look}\n{mess}", cases=((), ()), modules={"mine": "items = []"})
    assert first == second and first.output == "[] False []\n"


@pytest.mark.parametrize(
    "harm",
    [
        "open(path, 'w')",
        "open(path, 'a').write('x')",
        "pathlib.Path(path).write_text('')",
        "os.remove(path)",
        "os.rename(path, 'taken')",
        "shutil.rmtree(os.path.dirname(path))",
        "os.chdir(os.path.dirname(path)); open('notes.txt', 'w')",
    ],
)
def test_a_file_outside_the_scratch_folder_stays_as_it_was(harm, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    (outcome,) = outcomes(f"import os, pathlib, shutil\npath = {str(notes)!r}\n{harm}")
    assert outcome.crash.kind == "PermissionError"
    assert notes.read_text() == "mine"


def test_the_scratch_folder_goes_away():
    folder = printed("import os\nopen('notes.txt', 'w').close()\nprint(os.getcwd())")
    assert folder not in ("", os.getcwd()) and not os.path.exists(folder)


def test_a_function_finds_the_file_that_its_cell_wrote_but_not_an_earlier_calls():
    source = (
        "print(7, file=open('f', 'w'))\n"
        "def f():\n    print(8, file=open('f', 'a'))\n    return open('f').read()"
    )
    assert [run.value for run in outcomes(source, "function", name="f", cases=((), ()))] == [
        "7\n8\n"
    ] * 2


def test_chance_is_the_same_every_time():
    source = "from random import random\nprint(random())"
    assert printed(source) == printed(source) != printed(source, seed=5)


def test_a_function_may_print_more_than_a_program():
    source = "def f():\n    for n in range(3000): print(n, 'x' * 100)\n    return 7"
    assert outcomes(source, "function", 10**7, name="f")[0].value == 7
    assert outcomes(f"{source}\nf()", steps=10**7)[0].halt == "output"


def test_metering_changes_nothing_that_code_can_see():
    source = '''\
class Box:
    def f(self, *items):
        """Words."""
        self.text = f"{items[1:]!r:>{3 + 4}}"
        match items:
            case (1 + 2j, *_): pass
        return [n for n in items if n not in (1, 2)], Box.f.__doc__
print(Box().f(1, 3), sorted(vars()))'''
    expected = (
        "([3], 'Words.') ['Box', '__builtins__', '__file__', '__name__', '__seen__', '__spy__']"
    )
    assert printed(source) == expected


def test_a_comprehension_is_one_step_on_every_python():
    source = (
        "rows = [[a * b for a in (1, 2) if a] for b in (3, 4)]\n"
        "def f(): return {n: m for n in (1, 2) for m in (1, 2)}\n"
        "for row in rows: f()\n"
    )
    (outcome,) = outcomes(source, record=100)
    assert [step.line for step in outcome.steps if step.event == "line"] == [1, 2, 3, 2, 3, 2, 3]


def test_a_crash_tells_of_the_calls_that_were_running():
    source = "import string\ndef f(n): return [string.capwords(n) for _ in 'a']\nf(5)"
    assert outcomes(source)[0].crash.handovers == (
        Handover(3, "f", {"n": 5}, own=True),
        Handover(2, "capwords", {"s": 5, "sep": None}, own=False),
    )

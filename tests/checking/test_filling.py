"""Traces: the right table, and what is said of wrong ones."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chesslessons.authoring import TraceExercise
from lessontutor.checking.judge import judge_source
from tests.checking.given import CALLS, LINES, ROUNDS


def trace(code, *watch, **more):
    return TraceExercise(id="a-trace", code=code, watch=watch, hints=(), **{"filled": 0, **more})


def filled(exercise, *values):
    """The cell, with values typed over its first blanks."""
    typed = iter(values)
    return re.sub(r"\.\.\.", lambda _: next(typed, "..."), exercise.cell(exercise.starter))


def test_the_cell_is_an_aligned_table():
    assert ROUNDS.cell(ROUNDS.starter).split("\n") == [
        "%%trace",
        "| at the end of | word | count |",
        '| round 1       | "a1" | 2     |',
        "| round 2       | ...  | ...   |",
        "| round 3       | ...  | ...   |",
        "| round 4       | ...  | ...   |",
        "",
        'check("trace-rounds")',
    ]


FIND = "def find(xs):\n  for x in xs:\n    if x == 1: continue\n    if x == 3: return x\n"
TWO = "n = 9\ndef f(n, k=2):\n  n += 1\n  return g() + n\ndef g(): return 5\nf(1)"


@pytest.mark.parametrize(
    ("exercise", "table"),
    [
        (CALLS, [["3", "6"], ["2", "2"], ["1", "1"]]),
        (trace(TWO, "n", "k", rows="call"), [["1", "2", "7"], ["-", "-", "5"]]),
        (trace(FIND + "find([1, 2, 3, 4])", "x * 2"), [["2"], ["4"], ["6"]]),
        (trace("n = 0\nwhile True:\n  n += 1\n  if n == 2: break", "n"), [["1"], ["2"]]),
        (
            trace("s = []\nfor a in 1, 2:\n  for b in 1, 2: s += [b]", "s"),
            [["[1, 2]"], ["[1, 2, 1, 2]"]],
        ),
        (
            trace("import os\na = 1\nif a:\n  b = 2", "a", "b", rows="line"),
            [["1", "-"], ["1", "2"]],
        ),
        (trace(TWO, rows="call"), [["7"], ["5"]]),
        (trace("a = 1; a = 2", "a", rows="line"), [["1"], ["2"]]),
        (trace("d = {}\nfor k in 'ab':\n  d[k] = (lambda: 1)()", "d[k]"), [["1"], ["1"]]),
        (
            trace("def f(n): return 1 // n\ntry: f(0)\nexcept: f(1)", "n", rows="call"),
            [["0", "-"], ["1", "1"]],
        ),
    ],
)
def test_the_right_table_comes_from_running_the_code(exercise, table):
    assert [row.entries for row in exercise.table] == table
    assert judge_source(exercise, exercise.cell(exercise.solution)).passed
    assert not judge_source(exercise, exercise.cell(exercise.starter)).attempted


@pytest.mark.parametrize(
    ("code", "more", "words"),
    [
        ("a = 1", {}, "has no loop"),
        ("a = 1", {"rows": "call"}, "makes no call"),
        ("a = 1", {"rows": "lines"}, "must be"),
        ("a = 1", {"rows": "line", "filled": 1}, "nothing to fill in"),
        ("a = len", {"rows": "line"}, "Nobody can type"),
        ("a = 1 / 0", {"rows": "line"}, "stops with ZeroDivisionError"),
        ("while True: pass", {"rows": "line"}, "does not finish"),
        ("while True: a = 1", {}, "more than 40 rows"),
    ],
)
def test_an_author_is_told_what_cannot_be_traced(code, more, words):
    with pytest.raises(ValueError, match=words):
        trace(code, "a", **more)


RIGHT = ("'b, c'", "6", '"x | y"', "11", "'d4'", "13")
START = ("4", "4.0", "[1,'x']", "4.", '[1, "x"]')


def test_spacing_quotes_and_outer_bars_are_free():
    cell = filled(ROUNDS, *RIGHT)
    assert judge_source(ROUNDS, cell)
    assert judge_source(ROUNDS, re.sub(r"(?m)^\| | *\|$", "", cell))
    assert judge_source(ROUNDS, cell.replace("| round 2 ", "\n# a | note\n  |Round2\t"))
    assert judge_source(ROUNDS, re.sub(r".*at the end.*", "", cell))


REMINDING = replace(ROUNDS, reminders={2: "Second row.", "count": "That column."})

WRONG_TABLES = [
    (
        ROUNDS,
        filled(ROUNDS, *RIGHT[:3]),
        "trace-unfinished",
        "3 of 6. Go on with the row `round 3`",
    ),
    (LINES, filled(LINES, *START), "trace-unfinished", "Right so far: 5 of 12"),
    (ROUNDS, filled(ROUNDS, RIGHT[0], "7", "0"), "trace-wrong", "`round 2`, under `count`"),
    (ROUNDS, filled(ROUNDS, "...", "-"), "trace-dash", ""),
    (REMINDING, filled(ROUNDS, "...", "2"), "trace-wrong", "Second row."),
    (REMINDING, filled(ROUNDS, *RIGHT[:3], "2"), "trace-wrong", "That column."),
    (ROUNDS, filled(ROUNDS, "b, c"), "trace-needs-quotes", ""),
    (ROUNDS, filled(ROUNDS, '"b, c'), "trace-needs-quotes", ""),
    (ROUNDS, filled(ROUNDS, "“b, c”"), "trace-needs-quotes", ""),
    (LINES, filled(LINES, "4", "4", "[1, x]"), "trace-needs-quotes", ""),
    (ROUNDS, filled(ROUNDS, "...", "'6'"), "trace-no-quotes", ""),
    (LINES, filled(LINES, *START, "'True'"), "trace-no-quotes", ""),
    (LINES, filled(LINES, *START, "true"), "trace-capital", "`True`"),
    (LINES, filled(LINES, *START, "1"), "trace-other-kind", "a whole number"),
    (LINES, filled(LINES, *START, "True", "0.33"), "trace-rounded", ""),
    (LINES, filled(LINES, "4", "4", "1, 'x'"), "trace-brackets", "a list"),
    (LINES, filled(LINES, "4,0"), "trace-comma", ""),
    (ROUNDS, filled(ROUNDS, "word"), "trace-no-value", ""),
    (ROUNDS, filled(ROUNDS, "...", "6.0"), "trace-whole", ""),
    (ROUNDS, filled(ROUNDS, "'B, c'"), "trace-letters", ""),
    (ROUNDS, filled(ROUNDS, "...", "...6"), "trace-dots-left", ""),
    (ROUNDS, filled(ROUNDS, "...", "count = 6"), "trace-named", ""),
    (ROUNDS, filled(ROUNDS, "...", "2 + 4"), "trace-no-value", ""),
    (ROUNDS, ROUNDS.solution.replace("| 2 ", "| 3 "), "trace-given-changed", "given as `2`"),
    (ROUNDS, re.sub(".*round 3.*", "", ROUNDS.solution), "trace-row-lost", "`round 3`"),
    (ROUNDS, "lost = 1", "trace-row-lost", 'starter("trace-rounds")'),
    (ROUNDS, ROUNDS.solution + "\n| round 5 | 1 | 2 |", "trace-row-added", ""),
    (ROUNDS, ROUNDS.solution.replace("| 6", "6"), "trace-bars", "`round 2` must have 2 values"),
]


@pytest.mark.parametrize(
    ("exercise", "cell", "mistake", "words"), WRONG_TABLES, ids=[row[2] for row in WRONG_TABLES]
)
def test_a_wrong_table_is_explained(exercise, cell, mistake, words):
    verdict = judge_source(exercise, cell)
    assert (verdict.passed, verdict.attempted, verdict.mistake) == (False, True, mistake)
    assert words in verdict.message


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("|'\"\\#%?.,-=[]({ 0e9ax\t", max_size=8), st.text(max_size=6))
def test_any_typing_gets_a_verdict_and_any_text_can_be_a_value(typed, value):
    verdict = judge_source(ROUNDS, filled(ROUNDS, *RIGHT[:5], typed))
    assert (verdict.judged, verdict.passed) == (True, False)
    assert "13" not in verdict.message
    exercise = trace(f"for a in {(typed, value)!r}: pass", "a", "[a]")
    assert judge_source(exercise, exercise.cell(exercise.solution)).passed

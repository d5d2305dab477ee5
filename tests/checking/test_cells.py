import ast

import pytest

from lessontutor.source import names
from lessontutor.source.cells import as_python, checked_in, code_in, statements_in


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ('%%time\nx = 1\ncheck("a-b")', "\nx = 1\n"),
        ("x = %time f(1)\n%timeit -n 3 -q f(2)", "x = f(1)\nf(2)"),
        ("if x:\n    !ls\nlen?", "if x:\n    pass\npass"),
        ("here = %pwd\nx = 1", "pass\nx = 1"),
        (">>> def f():\n...     return 1\n...", "def f():\n    return 1\n"),
        ("x = (7\n% 2)", "x = (7\n% 2)"),
        ("x = 1 +\ny = 2", "x = 1 +\ny = 2"),
        ("%%program a.py\n%time x", "\n%time x"),
    ],
)
def test_a_cell_becomes_python_line_for_line(cell, python):
    assert as_python(cell) == python


def test_a_programs_own_check_is_part_of_it():
    program = 'def check(word):\n    print(word)\ncheck("hi")\n'
    cell = f'%%program a.py\n{program}\ncheck("my-program", "a.py")  # keep'
    assert (code_in(cell), checked_in(cell)) == (program, ["my-program"])


@pytest.mark.parametrize(
    ("cell", "made"),
    [
        ("import os.path, re as r\nfor a, b in z:\n    c = [d for d in b]", "os r a b c"),
        ("def f(x):\n    y = 1", "f"),
        ("def f(x)\n    y = 1", "f"),
        ("x = 8 x 8", "x"),
        ("%%program a.py\nx = 1", ""),
        ("%%writefile -a a.py\nx = 1", ""),
    ],
)
def test_what_a_cell_sets(cell, made):
    assert names.set_by(cell) == set(made.split())


def test_an_answer_needs_only_what_it_rests_on():
    cell = "n = 1\nxs = [0]\nxs = []\nxs.append(k)\n"
    cell += "def f(n): return g(xs, n)\ndef g(a, b): return h\nf(n)"
    kept, outside = names.needed(statements_in(cell), ["f"])
    assert [node.lineno for node in kept if not isinstance(node, ast.Assign)] == [4, 5, 6]
    assert 3 in [node.lineno for node in kept] and 1 not in [node.lineno for node in kept]
    assert outside == {"k", "h"}


@pytest.mark.parametrize(
    "cell",
    [
        "t = {}\ndef fill(): t[1] = 2\nfill()\nprint(t.get(1))  # not",
        "t = {}\ndef main(): fill()\ndef fill(): t.update(a=2)\nmain()",
        "def put(d): d[1] = 2\ndef on(e): put(e)\nt = {}\non(t)",
        "t = []\ndef look(d): return d[0]  # not\nlook(t)  # not",
        "def make():\n    global t\n    t = 1\nmake()",
        "t = [[]]\nrow = t[0]\nrow.append(1)\nrow = []  # not\nrow.append(2)  # not",
        "t = [[]]\nfor row in t: row.append(1)\nfor row in t: print(row.count(1))  # not",
        "import random\nt = [1, 2]\nrandom.shuffle(t)\nrandom.choice(t)  # not\ndel t[0]",
        "n = input()  # not\nt = []\nfor k in 'ab': n = k * 2; t.append(n)",
        "n = 0\nt = []\nfor k in 'ab': n += 1; t.append(n)",
        "n = 1\nt = n\nn = 2  # not",
        "n = 1  # not\ndef t(): return n\nn = 2",
        "n = 1\ndef t(m=n): return m",
        "seen = {}\ndef t(n): seen[n] = n\nt(10**9)  # not",
        "t = 1  # not\nif True: t = 2\nelse: t = 3",
        "t = 1\nif False: t = 2",
    ],
)
def test_a_name_rests_on_all_that_changes_it_and_on_nothing_else(cell):
    statements, lines = statements_in(cell), cell.split("\n")
    expected = [each for each in statements if not lines[each.lineno - 1].endswith("# not")]
    assert names.needed(statements, ["t"])[0] == expected

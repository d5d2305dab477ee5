import ast

import pytest

from chesslessons.checking import names
from chesslessons.checking.cells import as_python, checked_in, code_in, statements_in


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ('%%time\nx = 1\ncheck("a-b")', "\nx = 1\n"),
        ("x = %time f(1)\n%timeit -n 3 -q f(2)", "x = f(1)\nf(2)"),
        ("if x:\n    !ls\nlen?", "if x:\n    pass\npass"),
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

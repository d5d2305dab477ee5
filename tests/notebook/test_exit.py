"""exit() and quit() stop a cell, and not the kernel."""

import pytest

from tests.notebook.desk import open_desk

WEEK = """\
from chesslessons.authoring import FunctionExercise, ValueExercise
SIX = ValueExercise(id="a-six", name="six", starter="six = ...", solution="six = 6", hints=[])
SAME = FunctionExercise(
    id="the-same", name="f", starter="", solution="def f(n): return n", hints=[],
    cases=lambda: [(1,)],
)
"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "week.py").write_text(WEEK, encoding="utf-8")
    with open_desk(folder, "00") as desk:
        desk.type("kept = 'still here'\nsix = 6")
        yield desk


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("exit()", ""),
        ("try:\n    quit(1)\nexcept Exception:\n    pass", ""),
        ('exit()\nsix = 7\ncheck("a-six")', "Your cell did not get to its end."),
        ('def f(n):\n    return n\nquit()\ncheck("the-same")', "Correct."),
        ('def f(n):\n    exit()\nf(1)\ncheck("the-same")', "A function ends by `return`."),
    ],
)
def test_the_cell_stops_with_a_calm_sentence(desk, code, verdict):
    shown = desk.type(code)
    assert "they only stop this cell" in shown.text and verdict in shown.text
    assert not shown.traceback and not shown.payload and "error" not in shown.text
    assert desk.type("print(kept)").text == "still here"

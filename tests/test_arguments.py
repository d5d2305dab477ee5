"""Whatever a beginner passes to a helper, it works or says what to write.

The helpers and their parameters are found from the signatures, so a new one is tried too.
"""

import re
from inspect import Parameter, signature
from pathlib import Path
from traceback import extract_tb

import numpy as np
import pytest
from matplotlib.figure import Figure

from chesslessons import draw_bars, draw_board, draw_stages, draw_tour, knight_moves
from chesslessons.drawing.picture import Picture
from chesslessons.tours import Tour, basic_tour, search_tour
from tests.helpers import FUNCTIONS, PACKAGE

HELPERS = {**FUNCTIONS, "Tour": Tour}
NEEDED = {
    "amounts": {"king": 3},
    "end": "b3",
    "moves": "e4 e5",
    "name": "indexes",
    "path": ["a1", "c2"],
    "piece": "N",
    "source": "1. e4 e5",
    "square": "a1",
    "squares": ("a1", "b3"),
    "start": "a1",
    "tour": ["a1", "b3"],
}
PLAUSIBLE = [
    *(None, ..., True, False, 0, 1, 5, -5, 2.5, 8.0, 10**9, float("nan"), np.int64(6)),
    *("", " ", "8", "b3", "B3", "z9", "a1 b3", "a1b3", "Nd4", "N", "knight", "two\nlines", b"b3"),
    *([], [""], ["a1"], ["a1", "b3"], ["Nd4"], [1, 2], [None], [["a1", "b3"]], [("king", 3)]),
    *((0, 0), ("a", 1), {"a1", "b3"}, range(3)),
    *({}, {"a1": 1}, {"a1": -1}, {"a1": "N"}, {"N": "a1"}, {"a1": None}, {"a1": ["b3"]}),
    *({(0, 0): 1}, {"a1": float("inf")}, {"a1": np.int64(2)}),
    *(print, basic_tour, Path("games.pgn"), Figure(), basic_tour("a1"), search_tour(5, 5)),
]
ADVICE = re.compile(
    r"(?i)\b(write|give|use|choose|try|check|correct|needs?|must)\b"
    r"|did you mean|there is no|from 1 to|stops at"
)

pytestmark = pytest.mark.filterwarnings("ignore:1 game could not be read")


def says_what_to_write(error):
    """It is a short refusal of our own, and not what Python or a library happened to raise."""
    place = extract_tb(error.__traceback__)[-1]
    ours = Path(place.filename).is_relative_to(PACKAGE) and place.line.startswith("raise ")
    refusal = isinstance(error, ValueError | FileNotFoundError)
    return ours and refusal and len(str(error)) < 350 and ADVICE.search(str(error))


def call_with(helper, parameter, value):
    arguments = {
        name: NEEDED[name]
        for name, other in signature(helper).parameters.items()
        if other.default is Parameter.empty and other.kind is not Parameter.VAR_POSITIONAL
    }
    if parameter.kind is Parameter.VAR_POSITIONAL:
        return helper(value, **arguments)
    return helper(**{**arguments, parameter.name: value})


@pytest.mark.parametrize("painted", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", [name for name in HELPERS if signature(HELPERS[name]).parameters])
def test_it_works_or_says_what_to_write(name, painted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    raw = []
    for parameter in signature(HELPERS[name]).parameters.values():
        for value in PLAUSIBLE:
            try:
                result = call_with(HELPERS[name], parameter, value)
                repr(result)
                if painted and isinstance(result, Picture | Tour):
                    result._repr_png_()
            except Exception as error:
                if not says_what_to_write(error):
                    raw.append(f"{parameter.name}={value!r}: {error!r}")
    assert not raw, "\n".join(raw)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: draw_board(["a1", "b3"]), "draw_board(dots=['a1', 'b3'])"),
        (lambda: draw_board(labels=["a1"]), "labels={'a1': 3}"),
        (lambda: draw_board(heat={"a1": "3"}), "needs a number"),
        (lambda: knight_moves("a1", "b3"), "'b3' in knight_moves('a1')"),
        (lambda: knight_moves("a1", -5), "columns must be a whole number from 1 up, not -5"),
        (lambda: knight_moves("a1", 5, 5.5), "rows must be a whole number"),
        (lambda: search_tour("d4"), "search_tour(start='a1')"),
    ],
)
def test_the_advice_fits_the_mistake(call, says):
    with pytest.raises(ValueError, match=re.escape(says)):
        call()


def test_what_has_one_clear_meaning_works():
    assert draw_board(["Nd4", "pe6"]).alt == draw_board("Nd4 pe6").alt
    assert draw_board(systems=True).alt.count("-hand") == 4
    assert draw_bars({"king": np.int64(3)}).alt.endswith("king: 3.")
    assert "from a1 to b3" in draw_stages("a1 b3").alt
    once, again = (draw_tour(path, systems=True) for path in (iter(["a1", "b3"]), "a1 b3"))
    assert once.png() == again.png()
    assert draw_tour(np.array(["a1", "b3"])).alt == draw_tour("a1 b3").alt
    assert knight_moves("c3", 8 / 2, np.int64(4)) == ["a2", "a4", "b1", "d1"]

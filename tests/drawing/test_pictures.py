from io import BytesIO

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image

import chesslessons
from chesslessons import draw_board, draw_stages, draw_tour, illustration
from chesslessons.drawing import palette
from chesslessons.drawing.charts import draw_bars
from chesslessons.drawing.illustrations import ILLUSTRATIONS
from chesslessons.tours import basic_tour, search_tour
from tests.drawing.pixels import colour_at, is_near

DRAWINGS = {
    "draw_board": ("Nd4",),
    "draw_distances": ("a1",),
    "draw_jumps": ("d4",),
    "draw_quadrants": (),
    "draw_stages": (basic_tour("a1"),),
    "draw_systems": ("left-hand square",),
    "draw_tour": (basic_tour("a1"),),
    "draw_bars": ({"king": 3, "queen": 0},),
    "illustration": ("capture",),
}


def test_a1_is_dark_and_marks_stand_on_their_squares():
    picture = draw_board(dots="c2", highlight=["g7"])
    assert is_near(colour_at(picture, 0.5, 0.5), palette.DARK)
    assert is_near(colour_at(picture, 1.5, 0.5), palette.LIGHT)
    assert is_near(colour_at(picture, 2.5, 1.5), palette.BLUE)
    assert is_near(colour_at(picture, 6.5, 6.5), palette.HIGHLIGHT)
    assert is_near(colour_at(draw_board(dots="c2", flipped=True), 5.5, 6.5), palette.BLUE)


def test_pieces_are_solid_and_need_no_font_of_the_machine():
    with rc_context({"font.family": "No Such Font"}):
        picture = draw_board("Pa1 pb1")
        assert is_near(colour_at(picture, 0.5, 0.25), palette.PAPER)
        assert is_near(colour_at(picture, 1.5, 0.25), palette.INK)
    assert len({draw_board(f"{letter}d4").png() for letter in "KQRBNPkqrbnp"}) == 12


def test_every_drawing_function_is_tried_here():
    assert {name for name in chesslessons.__all__ if name.startswith("draw_")} <= set(DRAWINGS)


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_shows_itself_or_paints_on_the_callers_axes(name):
    InteractiveShell.instance()
    draw, ax = getattr(chesslessons, name), Figure().subplots()
    with capture_output() as shown:
        draw(*DRAWINGS[name])._ipython_display_()
        draw(*DRAWINGS[name], ax=ax)._ipython_display_()
    image, caption = shown.outputs
    assert image.metadata["image/png"]["alt"] in caption.data["text/html"]
    assert ax.collections or ax.patches or ax.child_axes


def test_users_text_stays_text():
    InteractiveShell.instance()
    words = r"<img src=x> $\nonsense{$"
    with capture_output() as shown:
        draw_board(labels={"a1": words}, title=words, alt=words)._ipython_display_()
        draw_bars({words: 1}, words)._ipython_display_()
    assert [("<img src" in output.data["text/html"]) for output in shown.outputs[1::2]] == [0, 0]


def test_alt_text_says_what_is_on_the_board():
    assert draw_board("Nd4 pe6", dots="b3 c2").alt == (
        "A chessboard with a white knight on d4; a black pawn on e6; dots on b3 and c2."
    )
    assert "30 by 20" in draw_tour(search_tour(30, 20)).alt


@pytest.mark.parametrize("name", ILLUSTRATIONS)
def test_every_illustration_paints(name):
    picture = illustration(name)
    assert Image.open(BytesIO(picture.png())).width == pytest.approx(picture.width * 1.5, abs=1)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: draw_board("d4"), "not a piece on a square"),
        (lambda: draw_board("b4"), "not a piece on a square"),
        (lambda: draw_board(dots="z9"), "not a square"),
        (lambda: draw_board(dots=...), "not a square"),
        (lambda: draw_board(arrows=["a1", "b3"]), "needs two squares"),
        (lambda: draw_board(columns=5, quadrants=True), "4 or 8"),
        (lambda: draw_board(columns=10_000), "from 1 to 200"),
        (lambda: draw_stages(chesslessons.all_squares()), "follows the systems"),
        (lambda: draw_bars({"king": "3"}), "needs a number"),
        (lambda: illustration("the-L"), "Did you mean 'the-l'"),
    ],
)
def test_bad_input_says_what_to_do(call, says):
    with pytest.raises(ValueError, match=says):
        call()

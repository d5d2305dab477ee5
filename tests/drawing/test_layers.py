"""Each layer of the painter shows in the finished picture, in its place and its colour."""

from dataclasses import replace

import pytest

from chesslessons import draw_board
from chesslessons.drawing import painter, palette
from tests.drawing.pixels import LAYERS, colour_at, is_near

# What to draw, then a place, counted in squares from the bottom left corner, and its colour.
SIGNS = {
    "_frame": ({}, (-0.53, 4), palette.FRAME),
    "_squares": ({}, (0.5, 0.5), palette.DARK),
    "_heat": ({"heat": {"a1": 0, "b1": 4}}, (1.75, 0.5), "#08306b"),
    "_systems": ({"systems": "left-hand square"}, (2.5, 0.5), "#a3366f"),
    "_path": ({"path": "a1 b3"}, (1.1, 1.7), palette.BLUE),
    "_arrows": ({"arrows": ["a1 a4"]}, (0.5, 1.5), palette.BLUE),
    "_numbers": ({"path": "a1"}, (0.72, 0.5), palette.PAPER),
    "_pieces": ({"pieces": "pb1"}, (1.5, 0.25), palette.INK),
    "_marks": ({"crosses": "c2"}, (2.5, 1.5), palette.RED),
    "_labels": ({"labels": {"d4": "■"}}, (3.5, 3.48), palette.INK),
}


def shows(layer):
    options, where, colour = SIGNS[layer]
    # On a white ground, because the usual ground has the frame's own colour.
    return is_near(colour_at(replace(draw_board(**options), ground="white"), *where), colour)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_shows_and_is_missed_when_it_is_blank(layer, monkeypatch):
    assert shows(layer)
    monkeypatch.setattr(painter, layer, lambda diagram: ())
    assert not shows(layer)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"path": "a1"}, {"path": "a1", "first_number": 2}),
        ({"heat": {"a1": 1}}, {"heat": {"a1": 2}}),
        ({"labels": {"a1": 1}}, {"labels": {"a1": 2}}),
        ({"title": "1"}, {"title": "2"}),
    ],
)
def test_numbers_and_words_are_written(one, other):
    assert draw_board(**one).png() != draw_board(**other).png()

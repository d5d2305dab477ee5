"""No single click destroys a tour."""

import pytest

from chesslessons.exercises import played
from chesslessons.tours import basic_tour, challenge_tour
from chesslessons.widgets.activities.touring import Touring
from chesslessons.widgets.activities.walk import Walk
from chesslessons.widgets.scores import BOOK
from tests.widgets.test_activities import play, words
from tests.widgets.test_trials import each_board, game_of, jumps


@pytest.fixture(autouse=True)
def noted(monkeypatch):
    games = []
    monkeypatch.setattr(BOOK, "note", lambda *game: games.append(game))
    return games


@pytest.mark.parametrize("button", ["restart", "pick", "draw_lots"])
@pytest.mark.parametrize("length", [2, 60, 64])
def test_undo_brings_back_a_tour_and_then_takes_back_its_jumps(button, length, noted):
    tour = list(challenge_tour("a1", "h1"))
    game = play(Touring("a1", "h1", "colours"), tour[1:length])
    before = game.scene()
    getattr(game, button)()
    assert len(game.path) <= 1 and "choose Undo" in words(game)
    game.restart()
    game.undo()
    assert game.scene() == before and game.attempt.watch.running == (length < 64)
    game.undo()
    assert game.path == tour[: length - 1]
    assert "Well done" in words(play(game, tour[length - 1 :])) and len(noted) == 1


@each_board
@pytest.mark.parametrize("button", ["restart", "draw_lots"])
@pytest.mark.parametrize("looks_at_help", [False, True])
def test_a_trial_that_is_brought_back_counts_unless_its_squares_had_help(
    exercise, button, looks_at_help, noted
):
    game = game_of(exercise)
    *most, last = jumps(game)
    getattr(play(game, most), button)()
    if looks_at_help:
        game.set_help("advice")
    game.undo()
    game.click(last)
    assert [passed for *_, passed in noted] == [not (looks_at_help and button == "restart")]


def test_a_new_trial_has_nothing_to_undo():
    game = game_of(played.CHALLENGE_TWIN)
    squares = list(game.path), game.end
    game.undo()
    assert (game.path, game.end) == squares


def test_undo_takes_back_a_return_to_the_method():
    game = play(Touring("a1", None, "colours"), "c2 e1 d3 f2")
    game.mend(game.advice().slip)
    game.undo()
    assert game.path == ["a1", "c2", "e1", "d3", "f2"]


def test_undo_takes_back_the_restart_of_a_free_knight():
    walk = play(Walk("d4"), basic_tour("d4")[1:5])
    walk.restart()
    walk.restart()
    walk.undo()
    assert walk.path == basic_tour("d4")[:5]

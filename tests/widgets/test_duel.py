"""The game for two knights, and the match against our opponent."""

import pytest
from ipywidgets import IntSlider

from chesslessons import duel, play_match
from chesslessons.exercises.lesson_11b import MY_MOVE
from chesslessons.widgets.activities.dueling import Dueling, Watching


def words(activity):
    return " ".join(note.text for note in activity.notes())


def played(*squares):
    game = Dueling()
    for square in squares:
        game.click(square)
    return game


def test_a_jump_is_answered_and_undo_takes_back_both():
    game = played("b3")
    assert game.history == ["a1", "e5", "b3", "c4"]
    game.undo()
    game.undo()
    assert game.history == ["a1", "e5"]


def test_a_square_that_is_gone_or_no_jump_is_refused_with_its_reason():
    assert "has been on a1" in words(played("b3", "a1"))
    assert played("b2").history == ["a1", "e5"] and "b2" in words(played("b2"))


def test_whoever_cannot_jump_loses():
    game = played("b3", "a5")
    assert "Black wins" in words(game) and not game.scene().dots


def test_our_opponent_draws_level_with_itself_and_loses_to_one_that_looks_ahead():
    assert sum(each.is_won for each in duel.match(duel.our_move)) == 6
    theirs = {}
    exec(f"{MY_MOVE.given}\n{MY_MOVE.solution}", theirs)
    assert sum(each.is_won for each in duel.match(theirs["my_move"])) > 6


def test_an_opponent_cannot_cheat():
    with pytest.raises(ValueError, match="must return one of the legal moves"):
        play_match(lambda history: "c3")
    spoiling = duel.match(lambda history: (duel.our_move(history), history.clear())[0])
    assert spoiling == duel.match(duel.our_move)


def test_a_match_is_shown_game_by_game():
    film = Watching(duel.match(duel.our_move))
    film.next_game()
    assert "In game 2 it is Black" in words(film)
    film.shown = film.last
    assert "cannot jump" in words(film)
    film.next_game()
    assert film.shown == 1


def test_a_match_opens_with_its_slider_at_the_first_position():
    widgets = [play_match(duel.our_move)._widget]
    for widget in widgets:
        widgets += getattr(widget, "children", ())
    assert [each.value for each in widgets if isinstance(each, IntSlider)] == [1]

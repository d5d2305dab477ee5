from itertools import count
from pathlib import Path

import pytest

from chesslessons.tours import basic_tour, challenge_tour
from chesslessons.widgets.activities import common
from chesslessons.widgets.activities.replaying import Replaying, Searching
from chesslessons.widgets.activities.touring import HELP, Touring
from chesslessons.widgets.activities.walk import Walk
from tests.tours import referee


def play(activity, squares):
    for square in squares.split() if isinstance(squares, str) else squares:
        activity.click(square)
    return activity


def words(activity):
    return " ".join(note.text for note in activity.notes())


def test_the_knight_captures_black_and_is_blocked_by_white():
    walk = Walk("d4", "pe6 Pf5 Pd5")
    assert list(walk.scene().rings) == ["e6"]
    assert list(walk.scene().dots) == ["b3", "b5", "c2", "c6", "e2", "f3"]
    assert "own side" in words(play(walk, "f5"))
    assert "captured the black pawn" in words(play(walk, "e6"))
    assert play(walk, "d4").scene().pieces == {"d4": "N", "f5": "P", "d5": "P"}
    walk.undo()
    walk.undo()
    walk.undo()
    assert (walk.path, walk.scene().pieces["e6"]) == (["d4"], "p")


def test_a_move_that_is_no_jump_is_explained():
    assert "d7 is 0 columns and 3 rows from d4" in words(play(Walk("d4"), "d7"))


def test_the_knight_cannot_start_on_another_piece():
    with pytest.raises(ValueError, match="a black pawn stands there"):
        Walk("d4", {"d4": "p"})


def test_a_tour_takes_only_jumps_to_new_squares():
    game = play(Touring(None, None, "advice"), "a1 a2 b3 a1")
    assert game.path == ["a1", "b3"]
    assert "it is number 1" in words(game)


def test_help_comes_off_in_steps():
    def shown(help):
        game = play(Touring("a1", None, help), "c2 e1")
        scene = game.scene()
        return (
            bool(scene.highlight),
            scene.systems,
            "method" in words(game),
            bool(scene.dots or scene.rings),
            scene.seconds is not None,
        )

    assert {help: shown(help) for help in HELP} == {
        "advice": (True, True, True, True, False),
        "colours": (False, True, True, True, False),
        "jumps": (False, False, False, True, False),
        "none": (False, False, False, False, True),
    }


@pytest.mark.parametrize("help", ["jumps", "none"])
def test_an_unaided_learner_hears_of_the_loss_only_when_stuck(help):
    game = play(Touring("c2", None, help), "d4 b3")
    assert "cannot be finished" not in words(game)
    assert "cannot be finished" in words(play(game, "a1"))
    assert not any(word in words(game) for word in ("method", "system", "shape", "quadrant"))


def test_a_loss_names_its_jump_and_going_back_mends_it():
    game = play(Touring("d4", None, "advice"), "b3 c5 e6")
    assert "The jump to c5 (number 3) lost it" in words(game)
    assert list(game.scene().crosses) == ["a1"]
    game.mend(loss := game.advice().loss)
    assert (game.path, game.advice().finishable) == (["d4", "b3"], True)
    assert "The jump to c5 (number 3) lost it" in words(game) and loss.reason in words(game)
    assert list(game.scene().crosses) == ["c5"]
    assert "lost" not in words(play(game, "a1")) and not game.scene().crosses


def test_walking_one_system_is_praised_even_where_no_tour_can_follow():
    game = Touring(None, None, "colours")
    for square in "b2 a4 c3 d1 f2 h1 g3 e4 f6 h5 g7 e8 c7 d5 b6 a8".split():  # noqa: SIM905
        assert "Well done" not in words(game)
        assert "bad" not in [note.tone for note in play(game, square).notes()]
    assert "all 16 squares of the left-hand diamond system. Well done" in words(game)
    assert not game.scene().crosses


def test_undo_takes_back_what_was_picked_but_not_what_was_given():
    game = play(Touring(None, "pick", "none"), "a1 h1 b3")
    states = []
    for _ in range(4):
        game.undo()
        states.append((list(game.path), game.end))
    assert states == [(["a1"], "h1"), (["a1"], None), ([], None), ([], None)]
    for game, left in (
        (play(Touring(None, "h1", "none"), "a1"), []),
        (Touring("a1", "h1", "none"), ["a1"]),
    ):
        game.undo()
        assert (game.path, game.end) == (left, "h1")


@pytest.mark.parametrize("jumps_with_help", [0, 62, 63])
def test_switching_help_off_does_not_make_a_timed_tour(jumps_with_help):
    jumps = basic_tour("d4")[1:]
    game = play(Touring("d4", None, "advice"), jumps[:jumps_with_help])
    game.set_help("none")
    assert "Well done" in words(play(game, jumps[jumps_with_help:]))
    assert "0:00" not in words(game) and game.scene().seconds is None
    game.restart()
    assert ", in 0:0" in words(play(game, jumps))


def test_a_pair_is_picked_by_two_clicks_of_different_colours():
    game = play(Touring(None, "pick", "advice"), "a1 h8")
    assert "h8 and a1 are both dark" in words(game)
    assert "both the start and the end" in words(play(game, "a1"))
    play(game, ["h1", *challenge_tour("a1", "h1")[1:]])
    assert "from a1 to h1, all by the method" in words(game)


def test_a_given_end_refuses_a_start_of_its_colour():
    game = play(Touring(None, "h8", "advice"), "a1")
    assert game.path == []
    assert play(game, "a2").path == ["a2"]


def test_random_pairs_can_always_be_done():
    games = [
        Touring(*ends, "none") for ends in [("random",) * 2, ("a1", "random"), ("random", "h1")]
    ]
    assert (games[1].path, games[2].end) == (["a1"], "h1")
    pairs = {(game.path[0], game.end) for game in games}
    for _ in range(100):
        games[0].draw_lots()
        pairs.add((games[0].path[0], games[0].end))
    assert len(pairs) > 50
    assert pairs <= set(referee.PAIRS)


def test_a_whole_tour_to_the_wrong_end_does_not_win():
    game = play(Touring("a1", "h1", "none"), challenge_tour("a1", "a8")[1:])
    assert "Well done" not in words(game)
    assert "cannot be finished" in words(game)


def test_the_timer_runs_from_the_first_jump_to_the_last(monkeypatch):
    now = 0
    monkeypatch.setattr(common, "monotonic", lambda: now)
    game = Touring("d4", None, "none")
    for now, square in zip(count(100, 2), basic_tour("d4")[1:]):  # noqa: B007
        game.click(square)
    now += 500
    assert "in 2:04" in words(game)
    assert not game.scene().ticking
    game.restart()
    assert (game.path, game.scene().seconds) == (["d4"], 0)


def test_a_picture_is_never_saved_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = play(Touring("a1", "h1", "advice"), challenge_tour("a1", "h1")[1:])
    Path("tour-a1-h1.png").write_bytes(b"mine")
    game.save_picture()
    assert Path("tour-a1-h1.png").read_bytes() == b"mine"
    assert Path("tour-a1-h1-2.png").read_bytes().startswith(b"\x89PNG")
    assert "Saved as tour-a1-h1-2.png" in words(game)


def test_a_folder_that_cannot_be_written_gets_a_message(monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    game = play(Touring("d4", None, "none"), basic_tour("d4")[1:])
    game.scene().picture("").png()
    monkeypatch.setattr(Path, "open", refuse)
    game.save_picture()
    assert "Could not save tour-d4-b5.png: Permission denied" in words(game)


def test_a_replay_points_out_what_is_wrong_with_a_path():
    film = Replaying(["a1", "b3", "b4", "b3"], 8, 8, systems=False)
    play(film, "b3 b4 b3")
    assert "b3 was also number 2" in words(film)
    assert "b3 to b4 is not a knight's jump" in words(play(film, "b4"))
    assert list(film.scene().path) == ["a1", "b3", "b4"]


def test_a_replay_shows_nothing_of_the_future_until_it_is_guessed():
    film = Replaying(["a1", "b3", "c5", "d7"], 8, 8, systems=False)
    assert "somewhere else" in words(play(film, "c5"))
    assert (film.scene().path, film.scene().pieces) == (["a1"], {"a1": "N"})
    assert "somewhere else" not in words(play(film, "b3"))
    assert film.scene().path == ["a1", "b3"]


def test_a_replayed_search_shows_what_it_gave_up():
    film = Searching([["a1"], ["a1", "b3"], ["a1", "b3", "c1"], ["a1", "c2"]], 4)
    assert list(film.scene().crosses) == ["b3", "c1"]
    assert "No way on from c1, so the search took back 2 jumps" in words(film)
    film.shown = 1
    assert play(film, "c1").shown == 3
    assert not film.scene().crosses


def test_the_knight_is_praised_for_its_goal_and_for_the_last_capture():
    assert "Well done" not in words(play(Walk("d4", "pe6 pg7", goal="h8"), "e6"))
    assert "last black piece" in words(play(Walk("d4", "pe6 Pa2"), "e6"))
    assert "You reached e6" in words(play(Walk("d4", goal="E6"), "e6"))


def test_the_goals_flag_makes_way_for_the_knight():
    walk = Walk("d4", goal="e6")
    assert walk.scene().flags == ["e6"]
    assert play(walk, "e6").scene().flags == []

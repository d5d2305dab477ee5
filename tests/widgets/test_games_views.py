"""What the games explorer shows, without a browser."""

from chesslessons import explore_games
from chesslessons.games import read_games
from chesslessons.widgets import games_views as views


def test_knight_landings_leave_out_promotions_and_variations():
    games = read_games('[FEN "4k3/P7/8/8/4N3/8/8/4K1n1 w - - 0 1"] Nd6+ (Nf6+) Ke7 a8=N Nf3+')
    assert views.knight_landings(games) == {"d6": 1, "f3": 1}


def test_a_game_with_no_moves_can_be_charted():
    games = read_games('[White "Anna"] *')
    assert "No knight moved" in views.knights_chart(games).alt
    assert views.knights_chart(games).png() != views.moves_chart(games).png()
    assert [scene.title for scene in views.scenes(games[0])] == ["Start"]


def test_scenes_follow_a_set_up_position_through_castling_and_a_null_move():
    [game] = read_games('[Variant "Chess960"][FEN "1r4k1/8/8/8/8/8/8/7K b q - 0 20"] O-O-O --')
    start, castled, passed = views.scenes(game)
    assert start.pieces == {"b8": "r", "g8": "k", "h1": "K"}
    assert (castled.title, castled.pieces) == ("20... O-O-O", {"c8": "k", "d8": "r", "h1": "K"})
    assert (passed.title, passed.highlight) == ("21. --", [])


def test_the_explorer_passes_on_a_warning_of_skipped_moves():
    explorer = explore_games("1. e4 e5 3. Nf3 Nc6")
    assert "may be missing" in explorer._status.value
    assert "warning" in explorer._problems.value

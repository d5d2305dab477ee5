"""Move numbers, comments and closing words, as the PGN standard allows and as people write."""

import pytest

from chesslessons.games import count_moves, read_games

MOVES = ("e4", "e5", "Nf3", "Nc6")
CLEAN = "1. e4 e5 2. Nf3 Nc6"
TAGS = '[Event "Club night"]\n[White "Anna"]\n[Black "Ben"]\n\n'

pytestmark = pytest.mark.filterwarnings("error")
with_and_without_tags = pytest.mark.parametrize("tags", ["", TAGS], ids=["bare", "tagged"])


@with_and_without_tags
@pytest.mark.parametrize(
    "text",
    [
        "0. e4 e5 1. Nf3 Nc6",
        "0.e4 0...e5\n1.Nf3 1...Nc6",
        "0 e4 e5\n1 Nf3 Nc6",
        "0) e4 e5\n\n1) Nf3 Nc6",
        "0. e4 1. e5 2. Nf3 3. Nc6",
        "1. e4 2. e5 3. Nf3 4. Nc6",
        "01. e4 e5 02. Nf3 Nc6",
        "1 e4 {c} 1 e5 2 Nf3 {d} 2 Nc6",
        "1 e4 (1 d4 d5)\n1 e5\n2 Nf3 $1\n2 Nc6",
        "1 e4 {c}\n\n1 e5 2 Nf3 Nc6",
        "1. e4 {c}\n\n1. e5 2. Nf3 2. Nc6",
        "1  . e4 1  ... e5 2.... Nf3 2\nNc6",
        "1. e4 e5 Nf3 2 Nc6",
        "1. e4 {a { b} e5 2. Nf3 {{{} Nc6",
        "1. e4 {or 1. d4 {which I like} e5 2. Nf3 Nc6",
        "1. e4 {after e5 2. Nf3 {is usual} e5 2. Nf3 Nc6",
        "1. e4 e5 2. Nf3 Nc6 {better than 2... d6 {I think}",
        "1. e4 {A plan:\n\n1. d4 { is another} e5 2. Nf3 Nc6",
        "1. e4 (1. d4 {d5 2. c4 {}) e5 2. Nf3 Nc6",
        "1. e4 {:-{} e5 ; :-}\n2. Nf3 Nc6",
        "{1. d4 { was my plan} " + CLEAN,
        pytest.param("1. e4 " + "{" * 2000 + "} e5 2. Nf3 Nc6", id="many braces"),
        "1. e4 e5\n2. Nf3 Nc6\n3.\n4.\n6.",
    ],
)
def test_numbers_and_comments(tags, text):
    for between in (" *\n", "\n\n"):
        games = read_games(between.join([tags + text] * 2))
        assert [game.moves for game in games] == [MOVES] * 2
    assert count_moves(tags + text, "N") == 2


@with_and_without_tags
@pytest.mark.parametrize("before", [" ", "\n", "\n\n", "\n3. ", ", "])
@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("resigns", "*"),
        ("Resigns.", "*"),
        ("and White resigned", "*"),
        ("Anna Müller resigns (0-1)", "0-1"),
        ("White resigns\n0-1", "0-1"),
        ("resigns {too early} 0–1", "0-1"),
        ("White resigns.\nResult: 0-1", "0-1"),
        ("Result: 1-0", "1-0"),
        ("RESULT 0 - 1", "0-1"),
        ("Final score = ½-½", "1/2-1/2"),
        ("Draw agreed 1/2-1/2", "1/2-1/2"),
        ("- Black wins on time", "*"),
        ("White lost on time at move 3", "*"),
        ("checkmate!", "*"),
        ("Weiß gibt auf 0:1", "0-1"),
        ("Uitslag: 1-0", "1-0"),
    ],
)
def test_closing_words(tags, before, ending, result):
    text = tags + CLEAN + before + ending
    for between in ("\n", "\n\nSecond game\n"):
        games = read_games(between.join([text] * 2))
        assert [(game.moves, game.result) for game in games] == [(MOVES, result)] * 2
    assert count_moves(text, "N") == 2


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("3. Bxf mate", "not a move"),
        ("3. Bc9 resigns", "not a move"),
        ("3. castles, Black resigns", "not a move"),
        ("3. Bishop", "not a move"),
        ("3. Bc4 draw offered Bc5", "more moves follow"),
        ("3. Bc4 draw? Bc5", "more moves follow"),
        ("3. Bc4 draw offered\nBc5 4. c3", "more moves follow"),
        ("resigns 3. Bc4 Bc5", "more moves follow"),
        ("resigns\n3 Bc4 Bc5", "more moves follow"),
        ("3. Bc4 Bc5 resigns O-O", "more moves follow"),
    ],
)
def test_closing_words_hide_no_move(rest, cause):
    with pytest.warns(UserWarning, match=cause):
        assert all(game.number > 1 for game in read_games(f"{CLEAN} {rest}"))


@with_and_without_tags
@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1. e4 e5 3. Nf3 Nc6", "'3' skips a number: move 2 was next"),
        ("1 e4 e5\n3 Nf3 Nc6", "'3' skips a number: move 2 was next"),
        ("1) e4 e5\n12) Nf3 Nc6", "'12' skips a number: move 2 was next"),
        ("1. e4 e5\n2.\n3. Nf3 Nc6", "'3' skips a number: move 2 was next"),
        ("0. e4 e5 2. Nf3 Nc6", "'2' skips a number: move 1 was next"),
        ("1. e4 e5 Nf3 3... Nc6", "'3' skips a number: move 2 was next"),
        ("1. e4 e5 2. Nf3 {good d6 3. d4 {fine} Nc6", "Is a } missing"),
    ],
)
def test_a_legal_game_that_seems_to_have_lost_moves_is_read_with_a_warning(tags, text, says):
    with pytest.warns(UserWarning, match=says) as caught:
        games = read_games(f"1. d4 *\n\n{tags}{text} *")
        assert count_moves(tags + text, "N") == 2
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert (games[1].moves, games.problems) == (MOVES, [])
    assert [warning.game for warning in games.warnings] == [2]


def test_numbers_count_on_from_a_position():
    start = '[FEN "k7/8/8/8/8/8/8/K7 b - - 0 30"]\n'
    assert len(read_games(start + "30 Kb8 31 Kb1 31 Kc8 32 Kc1")[0].moves) == 4
    with pytest.warns(UserWarning, match="move 31 was next"):
        read_games(start + "30... Kb8 32. Kb1")

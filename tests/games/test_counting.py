"""Counting needs no legal game, but never guesses."""

import pytest

from chesslessons.games import count_moves, read_games


def counts(moves, **options):
    return "".join(piece * count_moves(moves, piece, **options) for piece in "KQRBNP")


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("e4 e5 Qh5 Nc6 Bc4 Nf6 Qf7", "QQBNNPP"),
        ("Nf3 Nf3 Nf3", "NNN"),
        ("31... O-O-O+ 32. 0-0 -- 33. e8=Q bxa1N# 0-1", "KKPP"),
        ("O-O", "K"),
        ("0-0-0", "K"),
        ("d8Q", "P"),
        ("Kh1 {Nf3} (Qh5 Rb1) Rxb1!? $4", "KR"),
        ("♘f3 ♛h4 ♙e4", "QNP"),
        ("Sf3 Dh4 Txa1 Lb5", "QRBN"),
        ("Pf3 Dh4", "QN"),
        ("Pbd2 Pf3", "NN"),
        ("Pe4 Nf3", "NP"),
        ("1. Pf3 Pf6 2. Pe5", "NNN"),
        ("bxc6 b4 Bxc6", "BPP"),
        ("nf3 be2 qh5", "QBN"),
        ("Ng1-f3 d7-d5 e4xd5", "NPP"),
        ("e2e4 e7e5 e1e2", "KPP"),
        (["e4", "Nf3"], "NP"),
        ("", ""),
        ("{no moves} 1-0", ""),
    ],
)
def test_plain_moves(moves, expected):
    assert counts(moves) == expected


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("e4 Xf3", "'Xf3' is not a move"),
        ("Xf3", "'Xf3' is not a move"),
        ("e4 e5 hello Nf3", "move 2: 'hello'"),
        ("Nf3 Sf6 Bb5", "'Sf6' is German"),
        ("e4 e5 Pf3 Pc6", "'Pf3' is ambiguous"),
        ("Pe4", "'Pe4' is ambiguous"),
        ("nf3 bxc6", "'bxc6' is ambiguous"),
        ("d4d5", "'d4d5' is ambiguous"),
        ("e4 {Nf3", "never closed"),
        ("e8=K", "not a move"),
        ("hello world", "No chess game"),
        ("club.pgn", "read_games"),
    ],
)
def test_doubt_is_an_error(moves, cause):
    with pytest.raises(ValueError, match=cause):
        count_moves(moves, "N")


def test_the_language_settles_p():
    assert (counts("Pf3", language="nl"), counts("Pf3", language="en")) == ("N", "P")


def test_games_and_their_parts():
    games = read_games("1. e4 Nf6 * 1. Nf3 -- 2. Nc3 *")
    assert (counts(games), counts(games[1]), counts(games[:1])) == ("NNNP", "NN", "NP")
    assert counts(games[1].moves) == "NN"


@pytest.mark.parametrize("piece", ["S", "", "NN", "knight", None])
def test_a_bad_piece_letter(piece):
    with pytest.raises(ValueError, match=r"'N' \(knight\)"):
        count_moves("Nf3", piece)


def test_something_that_is_not_moves():
    with pytest.raises(TypeError, match="not 42"):
        count_moves(42, "N")

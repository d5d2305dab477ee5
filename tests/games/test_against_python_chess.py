"""python-chess, given clean input, is the judge of what is legal and how it is written."""

import random
import warnings

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chesslessons.games import count_moves, read_games
from tests.games.generated import as_pgn, random_game

DRESSES = {
    "English": {},
    "German": str.maketrans("QRBN", "DTLS"),
    "Dutch": str.maketrans("QRBNO-", "DTLP0–"),
    "figurines": str.maketrans("KQRBN", "♚♕♜♗♞", "="),
}


@pytest.fixture(scope="module")
def games():
    return [random_game(seed, 200) for seed in range(25)]


def standard(game):
    return tuple(node.san() for node in game.mainline())


@pytest.mark.parametrize("count", [6, pytest.param(25, marks=pytest.mark.slow)])
def test_random_games_in_every_dress(games, count):
    for game in games[:count]:
        moves, board, pieces = standard(game), game.board(), []
        for move in game.mainline_moves():
            pieces.append(board.piece_at(move.from_square).symbol().upper())
            board.push(move)
        texts = [" ".join(moves).translate(dress) for dress in DRESSES.values()]
        for text in [*texts, " ".join(move.uci() for move in game.mainline_moves())]:
            assert read_games(text)[0].moves == moves
            assert all(count_moves(text, piece) == pieces.count(piece) for piece in "KNP")


def test_chess960():
    games = [random_game(n, 60, chess.Board.from_chess960_pos(n * 47)) for n in range(20)]
    assert [game.moves for game in read_games(as_pgn(games))] == list(map(standard, games))


@pytest.mark.filterwarnings("ignore:1 game could not be read")
def test_a_move_is_accepted_exactly_when_python_chess_accepts_it(games):
    dice, accepted = random.Random(0), 0
    for game in games:
        for node in dice.sample(list(game.mainline()), 4):
            board = node.board()
            for move in board.pseudo_legal_moves:
                square = chess.square_name(move.to_square)
                piece = board.piece_at(move.from_square).symbol().upper().strip("P")
                for word in (piece + square, dice.choice(["", *"KQRBN"]) + square):
                    try:
                        expected = [(board.san(board.parse_san(word)),)]
                    except ValueError:
                        expected = []
                    ours = read_games(f'[FEN "{board.fen()}"] {word}')
                    assert [game.moves for game in ours] == expected, (board.fen(), word)
                    accepted += len(expected)
    assert accepted > 1000


SCRAPS = [*' \n{}()[]";%.*-\\½…', "1.", "2", "e4", "e5", "Pf3", "bc4", "0-0", "1-0", '[FEN "', "x"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join))
def test_any_text_gives_games_problems_or_a_plain_refusal(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            games = read_games(text.encode())
        except ValueError as error:
            assert "chess game" in str(error)
            return
    assert len(games) + len(games.problems) > 0
    assert len(caught) == bool(games.problems)

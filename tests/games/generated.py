"""Random legal games, written out by python-chess, for the tests and the benchmark."""

import random

import chess
import chess.pgn


def random_game(seed, length=80, board=None):
    """A `chess.pgn.Game` of at most `length` moves. The same seed gives the same game."""
    dice = random.Random(seed)
    board = board or chess.Board()
    while len(board.move_stack) < length and (moves := list(board.legal_moves)):
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        board.push(dice.choice(rare if rare and dice.random() < 0.5 else moves))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=f"White {seed}", Black=f"Black {seed}")
    return game


def as_pgn(games):
    return "".join(game.accept(chess.pgn.StringExporter()) + "\n\n" for game in games)

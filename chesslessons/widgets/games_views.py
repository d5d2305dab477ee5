"""What the games explorer shows of a game: two charts, and a scene for each move."""

from collections import Counter
from collections.abc import Sequence

import chess

from chesslessons.drawing.boards import draw_board
from chesslessons.drawing.charts import draw_bars
from chesslessons.drawing.picture import Picture
from chesslessons.games import Game
from chesslessons.games.counting import tally
from chesslessons.games.game import players
from chesslessons.games.notation import PIECES
from chesslessons.games.playing import starting_board
from chesslessons.widgets.scene import Scene
from lessontutor.words import counted


def label(game: Game) -> str:
    """Name a game in a list: '3. Anna - Ben, 1-0'."""
    result = "" if game.result == "*" else f", {game.result}"
    return f"{game.number}. {players(game.tags) or 'Players not named'}{result}"


def moves_chart(games: Sequence[Game]) -> Picture:
    """Draw a bar for each kind of piece."""
    counts = tally(games)
    bars = {name: counts[letter] for letter, name in PIECES.items()}
    return draw_bars(bars, title=f"Moves by each piece in {_scope(games)}")


def knight_landings(games: Sequence[Game]) -> Counter[str]:
    """Count how often a knight, of either colour, landed on each square."""
    return Counter(
        move.rstrip("+#")[-2:] for game in games for move in game.moves if move[0] == "N"
    )


def knights_chart(games: Sequence[Game]) -> Picture:
    """Draw a heat map of the knights' landings."""
    landings = knight_landings(games)
    favourites = ", ".join(f"{square} ({times:,})" for square, times in landings.most_common(3))
    alt = f"Where the knights landed in {_scope(games)}. "
    alt += f"Most often on {favourites}." if landings else "No knight moved."
    return draw_board(heat=landings, alt=alt)


def scenes(game: Game) -> list[Scene]:
    """Give the starting position, and the position after each move."""
    board = starting_board(game.tags)
    shown = [_scene(board, "Start", [])]
    for name in game.moves:
        title = f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '...'} {name}"
        move = board.push_san(name)
        squares = [move.from_square, move.to_square] if move else []
        shown.append(_scene(board, title, squares))
    return shown


def _scene(board: chess.Board, title: str, moved: list[chess.Square]) -> Scene:
    return Scene(
        pieces={chess.square_name(at): piece.symbol() for at, piece in board.piece_map().items()},
        highlight=[chess.square_name(square) for square in moved],
        meanings={"highlight": "last move"},
        title=title,
        announcement=title,
    )


def _scope(games: Sequence[Game]) -> str:
    return "this game" if len(games) == 1 else counted(len(games), "game")

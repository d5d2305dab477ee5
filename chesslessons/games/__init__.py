"""Read chess games as people really have them, and count each piece's moves."""

from chesslessons.games.counting import count_moves
from chesslessons.games.game import Game, Games, Problem
from chesslessons.games.reading import read_games

__all__ = ["Game", "Games", "Problem", "count_moves", "read_games"]

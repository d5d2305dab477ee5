"""Positions of the game for two knights, which the exercises of chapter 11 share."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from chesslessons import duel
from chesslessons.exercises.cases import Cases

SHORTEST_GAME = ["a1", "e5", "b3", "c4", "a5", "a3"]


@cache
def whole_games() -> list[list[str]]:
    """Games that were played by chance, with the shortest first."""
    chance, games = Random(25), [SHORTEST_GAME]
    for _ in range(9):
        history = list(duel.START)
        while legal := duel.legal_moves(history):
            history.append(chance.choice(legal))
        games.append(history)
    return sorted(games, key=len)


def histories() -> Cases:
    """Every position of those games."""
    found = {tuple(game[:length]) for game in whole_games() for length in range(2, len(game) + 1)}
    return [(list(history),) for history in sorted(found, key=lambda each: (len(each), each))]


def open_histories() -> Cases:
    return [(history,) for (history,) in histories() if not is_over(history)]


def is_history(squares: Sequence[str]) -> bool:
    """Say whether a game can go like this."""
    is_legal = (squares[at] in duel.legal_moves(squares[:at]) for at in range(2, len(squares)))
    return tuple(squares[:2]) == duel.START and all(is_legal)


def is_over(history: Sequence[str]) -> bool:
    return not duel.legal_moves(history)


def has_a_move(squares: Sequence[str]) -> bool:
    return is_history(squares) and not is_over(squares)


def judge_legal(arguments: tuple[Any, ...], move: object) -> str | None:
    legal = duel.legal_moves(arguments[0])
    if isinstance(move, str) and move in legal:
        return None
    return f"It must return one square, and the legal moves here are `{legal}`."


def last_line(history: list[str]) -> str:
    return f"{duel.player(history[:-1])} wins"

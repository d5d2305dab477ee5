"""Exercises of lesson 11b: computer opponents."""

from typing import Any

from chesslessons import duel
from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises.cases import Cases
from chesslessons.exercises.positions import (
    has_a_move,
    histories,
    is_history,
    is_over,
    judge_legal,
    open_histories,
)

NOTEBOOK = "11b_an_opponent.ipynb"
TITLE = "A computer opponent"
NEEDS = ("03d", "07c", "09b", "11")

GIVEN = """\
import random
from chesslessons import knight_moves
def jumps_from(square):
    return knight_moves(square, 5, 5)
def legal_moves(history):
    return [end for end in jumps_from(history[-2]) if end not in history]
def room(history, end):
    return len([square for square in jumps_from(end) if square not in history])"""

RANDOM_MOVE = FunctionExercise(
    id="random-move",
    name="random_move",
    cases=lambda: [(["a1", "e5"],), (["a1", "e5", "b3", "c4"],)],
    allowed=has_a_move,
    given=GIVEN,
    starter="def random_move(history):\n    return random.choice(...)",
    solution="def random_move(history):\n    return random.choice(legal_moves(history))",
    hints=(
        "`random.choice` needs a list to choose from.",
        "The history is the list of the past. You want the list of what may happen next.",
        "`legal_moves` gives that list.",
    ),
)


def _judge_careful(arguments: tuple[Any, ...], move: object) -> str | None:
    (history,) = arguments
    if complaint := judge_legal(arguments, move):
        return complaint
    room = {end: len(duel.free_jumps(history, end)) for end in duel.legal_moves(history)}
    if room[str(move)] < max(room.values()):
        return f"The room on {move} is {room[str(move)]}, and another legal move has more."
    return None


CAREFUL_MOVE = FunctionExercise(
    id="careful-move",
    name="careful_move",
    cases=open_histories,
    allowed=has_a_move,
    judge=_judge_careful,
    given=GIVEN,
    starter="def careful_move(history):\n    return ...",
    solution="""\
def careful_move(history):
    return max(legal_moves(history), key=lambda end: room(history, end))""",
    hints=(
        "You want the best item of a list, so use `max` with a key.",
        "The list is the legal moves, and the key of a move is its room.",
        "`room` needs two arguments, and a key gets only one. A `lambda` supplies the other.",
    ),
)

READ_PILES = ValueExercise(
    id="read-piles",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = [0, 3, 6]",
    hints=(
        "The text has worked out the piles from 0 to 3.",
        "A pile wins if you can leave the other player one that loses.",
        "From 4 and from 5 you can leave 3. What can you leave from 6?",
    ),
    mistakes=(
        Mistake(
            "piles-that-win",
            "Those are the piles that win. The condition has `not` in it.",
            "prediction = [1, 2, 4, 5]",
        ),
        Mistake(
            "zero-left-out",
            "The range begins at 0, and that pile loses too.",
            "prediction = [3, 6]",
        ),
    ),
)


def _late(cases: Cases) -> Cases:
    """Positions with few moves left, where a search to the end is short."""
    return [(history,) for (history,) in cases if len(history) >= 8 or is_over(history)]


CAN_WIN = FunctionExercise(
    id="can-win",
    name="can_win",
    cases=lambda: sorted(_late(histories()), key=lambda case: not is_over(case[0])),
    allowed=lambda history: is_history(history) and len(history) >= 6,
    given=GIVEN,
    starter="def can_win(history):\n    return ...",
    solution="""\
def can_win(history):
    for end in legal_moves(history):
        if not can_win(history + [end]):
            return True
    return False""",
    hints=(
        "Follow `wins_pile` line by line. The loop goes over the legal moves.",
        "The position after a move is `history + [end]`, which is a new list.",
        "If the other player can `not` win from there, return `True`. Give up after the loop.",
    ),
    mistakes=(
        Mistake(
            "first-move-decides",
            "Only the first legal move is tried. Give up after the loop, when all have failed.",
            "def can_win(history):\n"
            "    return any(not can_win(history + [end]) for end in legal_moves(history)[:1])",
        ),
        Mistake(
            "history-changed",
            "`append` changes the history, so each move that you try stays in it. Hand on a new "
            "list.",
            "def can_win(history):\n"
            "    for end in legal_moves(history):\n"
            "        history.append(end)\n"
            "        if not can_win(history):\n"
            "            return True\n"
            "    return False",
        ),
    ),
)


def _can_win(history: list[str]) -> bool:
    return any(not _can_win([*history, end]) for end in duel.legal_moves(history))


def _judge_clever(arguments: tuple[Any, ...], move: object) -> str | None:
    (history,) = arguments
    if complaint := judge_legal(arguments, move):
        return complaint
    if _can_win([*history, str(move)]) and _can_win(history):
        return f"After {move} the other player can be sure to win. Another move prevents that."
    return None


# Here neither the first move wins, nor the last, nor the careful one.
_HIDDEN_WINS = ("a1 e5 c2 c4 b4 a3 d3 b1", "a1 e5 c2 c4 d4 e3 b3 d1")

MY_MOVE = FunctionExercise(
    id="my-move",
    name="my_move",
    cases=lambda: [*_late(open_histories()), *((game.split(),) for game in _HIDDEN_WINS)],
    allowed=lambda history: has_a_move(history) and len(history) >= 6,
    judge=_judge_clever,
    given=f"{GIVEN}\n{CAN_WIN.solution}",
    starter="def my_move(history):\n    return ...",
    solution="""\
def my_move(history):
    moves = legal_moves(history)
    for end in moves:
        if not can_win(history + [end]):
            return end
    return moves[0]""",
    hints=(
        "This is the loop of `can_win` once more, and it may call `can_win`.",
        "Where that function returns `True`, this one returns the move.",
        "After the loop there is no sure win, but you must still return a legal move.",
    ),
)

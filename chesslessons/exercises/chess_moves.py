"""The exercise chess-moves: count the moves that one piece made in a game."""

import random
import re
from collections.abc import Sequence

from chesslessons.authoring import FunctionExercise, ProgramExercise
from chesslessons.board import SQUARES
from chesslessons.exercises.chess_moves_mistakes import MISTAKES, suspects
from lessontutor import Call

GAME = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qf7"
PIECES = "NQBKR"
SHORTCUTS = ("count_moves", "read_games", "piece_moved", "tally", "chess")

STARTER = f"""\
game = "{GAME}"

# Write the function chessMoves(moves, piece) here.
# It returns how many of the moves were made with that piece.


# Ask for a piece, call your function on the game, and print the result:
#     Please select a chess piece: N
#     There were 2 moves made with N.
"""

SOLUTION = f"""\
game = "{GAME}"


def chessMoves(moves, piece):
    count = 0
    for move in moves.split():
        if move[0] == piece:
            count = count + 1
    return count


piece = input("Please select a chess piece: ")
number = chessMoves(game, piece)
print(f"There were {{number}} moves made with {{piece}}.")
"""


def games() -> list[tuple[str, str]]:
    """List games in the homework's notation, which has no captures, checks or castling."""
    short = [
        "Nf3",
        "e4",
        "b3",
        "e4 Nf6",
        "Nf3 d5",
        "Nf3 Nf6",
        "b3 b6 Bb2",
        "e4 e5 Ke2 Nc6",
        "Nf3 Nf6 Ng1 Ng8 Nf3",
        "a4 h5 Ra3 Rh6 Rb3",
        "d4 d5 Qd3 Qd6 Kd1 Kd8 Bf4",
        GAME,
    ]
    chance = random.Random(5)
    long = [
        " ".join(chance.choice([*PIECES, ""]) + chance.choice(SQUARES) for _ in range(length))
        for length in (8, 9, 12, 15, 20, 31, 40, 81, 160)
    ]
    return [(game, piece) for game in (*short, *long) for piece in PIECES]


def sentences(typed: tuple[str, ...], calls: Sequence[Call]) -> list[str]:
    """Give the right line: its number is what the function gave for the program's own game."""
    (piece,) = typed
    own = [
        call
        for call in calls
        if call.arguments[1:2] == (piece,)
        and _is_game(call.arguments[0])
        and type(call.result) is int
    ]
    numbers = [call.result for call in own if len(call.arguments[0].split()) > 1]
    # A program may hand over its game move by move. Then only the total is the game's count.
    if by_move := [call.result for call in own if len(call.arguments[0].split()) == 1]:
        numbers.insert(0, sum(by_move))
    if calls and len(own) != 1:
        # The function was used in a roundabout way, so the starter's game is the best guess.
        numbers.append(GAME.count(piece))
    return [f"There were {number} moves made with {piece}." for number in reversed(numbers)]


def meaning(output: str) -> str | None:
    """Read the number out of one line, however it is worded."""
    numbers = re.findall(r"-?\d+(?:\.\d+)?", output)
    return numbers[0] if len(numbers) == 1 and "\n" not in output else None


def _is_game(moves: object) -> bool:
    if not isinstance(moves, str):
        return False
    return bool(re.search(r"[a-h][1-8]", moves)) and not re.search(r"\b[kqrn][a-h][1-8]", moves)


FUNCTION = FunctionExercise(
    id="chess-moves",
    name="chessMoves",
    starter="",
    solution=SOLUTION[: SOLUTION.index("piece = input")],
    other_solutions=(
        "def chessMoves(moves, piece):\n    return moves.count(piece)",
        """\
def chessMoves(moves, piece):
    count = 0
    for index in range(len(moves)):
        if moves[index] == piece:
            count += 1
    return count""",
    ),
    hints=(),
    cases=games,
    allowed=lambda moves, piece: all(re.fullmatch("[KQRBN]?[a-h][1-8]", m) for m in moves.split()),
    mistakes=MISTAKES,
    suspects=suspects,
    seconds=0.6,
)

EXERCISE = ProgramExercise(
    id="chess-moves",
    filename="chess_moves.py",
    forbidden=SHORTCUTS,
    starter=STARTER,
    solution=SOLUTION,
    hints=(
        "Write the function first, and try it on its own. `moves.split()` gives a list of the "
        "moves, and a `for` loop can look at them one by one.",
        "Start a counter at 0 before the loop. Add 1 when the first character of a move is the "
        "piece. After the loop, `return` the counter.",
        "The function neither asks nor prints. Below it, read the piece with `input`, call "
        "`chessMoves` with the game and that piece, and print the sentence with an f-string.",
    ),
    cases=lambda: [(piece,) for piece in PIECES],
    outputs=sentences,
    examples=(("N",),),
    cases_are="pieces",
    function=FUNCTION,
    meaning=meaning,
    seconds=0.6,
)

"""The exercise chess-moves: count the moves that one piece made in a game."""

import ast
import random
import re
from collections.abc import Iterator, Sequence

from chesslessons.board import SQUARES
from chesslessons.checking.exercise import FunctionExercise, Mistake, ProgramExercise
from chesslessons.checking.running.protocol import Call
from chesslessons.checking.source import Code
from chesslessons.checking.verdict import Suspect

GAME = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qf7"
PIECES = "NQBKR"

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
        call for call in calls if call.arguments[1:2] == (piece,) and _is_game(call.arguments[0])
    ]
    numbers = [call.result for call in own if type(call.result) is int]
    if calls and len(numbers) != 1:
        # The function was used in a roundabout way, so the starter's game is the best guess.
        numbers.append(GAME.count(piece))
    return [f"There were {number} moves made with {piece}." for number in reversed(numbers)]


def meaning(output: str) -> str | None:
    """Read the number out of one line, however it is worded."""
    numbers = re.findall(r"-?\d+(?:\.\d+)?", output)
    return numbers[0] if len(numbers) == 1 and "\n" not in output else None


def _is_game(moves: object) -> bool:
    text = str(moves)
    return bool(re.search(r"[a-h][1-8]", text)) and not re.search(r"\b[kqrn][a-h][1-8]", text)


def _returns(mistake: str, value: str, message: str) -> Mistake:
    code = f"def chessMoves(moves, piece):\n    each = moves.split()\n    return {value}\n"
    return Mistake(mistake, message, code)


_ANY_CASE = "It also counts the pawn moves on the b column as bishop moves. Capitals matter: `B` is a bishop, and lower-case `b` is a column, so do not change the case with `upper` or `lower`."
_POSITION = "It returns a position (an index), as `find` and `index` do, and not how often the piece moves. The exercise asks for a count."
_HALF = "It counts only every second move, so the moves of one player. Those of both White and Black count."

MISTAKES = (
    _returns(
        "counts-every-move",
        "len(each)",
        "It counts all the moves, whatever the piece. Only a move that starts with the piece's letter may be counted.",
    ),
    _returns(
        "counts-characters",
        "len(moves)",
        "It counts all the characters of the text (its length), and not the moves of one piece.",
    ),
    _returns(
        "counts-the-others",
        "len(each) - moves.count(piece)",
        "It counts the opposite: the moves that were not made with the piece.",
    ),
    _returns(
        "counts-every-piece",
        "sum(move[0].isupper() for move in each)",
        "It counts the moves of every piece (any capital letter), and not only those of the piece that was asked for.",
    ),
    _returns("pawn-as-bishop", "sum(move[0].upper() == piece for move in each)", _ANY_CASE),
    _returns("column-as-bishop", "moves.upper().count(piece)", _ANY_CASE),
    _returns(
        "small-letter",
        "moves.count(piece.lower())",
        "It looks for the piece's letter in lower case, but in the moves a piece is a capital (upper case).",
    ),
    _returns("position-not-count", "moves.find(piece)", _POSITION),
    _returns(
        "stops-at-one",
        "int(piece in moves)",
        "It never gets above 1: it finds whether the piece moved, and not how many times. The count must go up at every match.",
    ),
    _returns(
        "first-move-only",
        "each[0].count(piece)",
        "It looks only at the first move. It must go through all of them.",
    ),
    _returns(
        "last-move-only",
        "each[-1].count(piece)",
        "Only the last move counts in its answer. Every move must add to the count.",
    ),
    _returns(
        "skips-first-move",
        "' '.join(each[1:]).count(piece)",
        "It skips the first move of the game. Counting starts at index 0, and no space comes before that move.",
    ),
    _returns(
        "skips-last-move",
        "' '.join(each[:-1]).count(piece)",
        "It skips the last move of the game: it stops one too early. No space comes after that move.",
    ),
    _returns("white-only", "' '.join(each[::2]).count(piece)", _HALF),
    _returns("black-only", "' '.join(each[1::2]).count(piece)", _HALF),
    _returns(
        "repeats-counted-once",
        "' '.join(set(each)).count(piece)",
        "A move that is played twice is counted only once, as in a set, which drops duplicates. Repeated moves count each time.",
    ),
)


def suspects(code: Code) -> Iterator[Suspect]:
    """Slips in telling whether a move belongs to the piece."""
    for call in code.calls("count"):
        if isinstance(call.func, ast.Attribute):
            text = f"On line {call.lineno}, `count` is used on a list, where it counts only whole items that equal the piece. A whole move such as `Nf3` never equals `N`: only its first letter does."
            yield Suspect(
                "whole-against-part",
                text,
                call.lineno,
                {call.func.value: f"' '.join({ast.unparse(call.func.value)})"},
            )
    for call in code.calls("find"):
        parent = code.parents[call]
        if isinstance(parent, ast.If | ast.Compare):
            text = f"On line {call.lineno}, the result of `find` is misread. It is a position (an index): 0 for a match at the start, which counts as false, and -1 for no match, which counts as true."
            yield Suspect(
                "find-as-condition",
                text,
                call.lineno,
                {call if isinstance(parent, ast.If) else parent: f"{ast.unparse(call)} == 0"},
            )


FUNCTION = FunctionExercise(
    id="chess-moves",
    name="chessMoves",
    starter="",
    solution=SOLUTION[: SOLUTION.index("piece = input")],
    hints=(),
    cases=games,
    mistakes=MISTAKES,
    suspects=suspects,
    seconds=1.0,
)

EXERCISE = ProgramExercise(
    id="chess-moves",
    filename="chess_moves.py",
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
    seconds=1.0,
)

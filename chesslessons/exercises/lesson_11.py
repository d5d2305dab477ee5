"""Exercises of lesson 11: the rules of the game, and a dialogue."""

from collections.abc import Sequence
from random import Random

from chesslessons import duel
from chesslessons.authoring import FunctionExercise, Mistake, Part, ProgramExercise, ValueExercise
from chesslessons.exercises.cases import (
    Cases,
    any_order,
    squares_of_board,
)
from chesslessons.exercises.positions import histories, is_history, last_line, whole_games

NOTEBOOK = "11_two_knights.ipynb"
TITLE = "A game for two knights"
NEEDS = ("08d",)

READ_HISTORY = ValueExercise(
    id="read-history",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ("d3", 1)',
    hints=(
        "Index -1 is the last item, and -2 is the one before it.",
        "The list has five items. What is the remainder when you divide that by 2?",
        "The answer is a tuple: a string and a number, in round brackets.",
    ),
    mistakes=(
        Mistake(
            "last-item",
            "That is the last item, the knight that has just jumped. Index -2 is the one before.",
            'prediction = ("b4", 1)',
        ),
    ),
)

_JUMPS_FROM = '''\
def jumps_from(square):
    """Return the squares one jump away, on a board of 5 by 5."""
    found = []
    for letter in "abcde":
        for digit in "12345":
            across = {}
            up = {}
            if {}:
                found.append(letter + digit)
    return found'''
_ACROSS = "abs(ord(letter) - ord(square[0]))"
_UP = "abs(int(digit) - int(square[1]))"

JUMPS_FROM = FunctionExercise(
    id="jumps-from",
    name="jumps_from",
    cases=lambda: [(square,) for square in sorted(squares_of_board(duel.SIDE))],
    tidy=any_order,
    forbidden=("knight_moves",),
    starter=_JUMPS_FROM.format("...", "...", "..."),
    solution=_JUMPS_FROM.format(
        _ACROSS, _UP, "(across == 1 and up == 2) or (across == 2 and up == 1)"
    ),
    hints=(
        "`across` is how far `letter` is from the letter of `square`. Use `ord` and `abs`.",
        "`up` is the same for the digits, with `int`.",
        "An L has the distances 1 and 2, or 2 and 1, as in lesson 2b.",
    ),
    mistakes=(
        Mistake(
            "distances-add-up",
            "Three squares in a straight line also add up to 3, but that is no L.",
            _JUMPS_FROM.format(_ACROSS, _UP, "across + up == 3"),
        ),
    ),
)
PLAYER = '''\
def player(history):
    """Return the colour that must jump now."""
    if len(history) % 2 == 0:
        return "White"
    return "Black"'''

_LEGAL_MOVES = '''\
def legal_moves(history):
    """Return the squares to which the next knight may jump."""
    found = []
    for end in jumps_from(history[{}]):
        if end not in {}:
            found.append(end)
    return found'''

LEGAL_MOVES = FunctionExercise(
    id="legal-moves",
    name="legal_moves",
    cases=histories,
    allowed=is_history,
    tidy=any_order,
    forbidden=("knight_moves",),
    given=f"{PLAYER}\n{JUMPS_FROM.solution}",
    starter="def legal_moves(history):\n    return ...",
    solution=_LEGAL_MOVES.format(-2, "history"),
    hints=(
        "First find the square of the knight that must jump. It is in the history.",
        "It is the item before the last. `jumps_from` gives its jumps.",
        "Collect those that are `not in` the history.",
    ),
    mistakes=(
        Mistake(
            "wrong-knight",
            "Those are the moves of the knight that has just jumped. It is the other one's turn.",
            _LEGAL_MOVES.format(-1, "history"),
        ),
        Mistake(
            "gone-squares-allowed",
            "You allow squares that a knight has been on. Those are in the history.",
            _LEGAL_MOVES.format(-2, "[]"),
        ),
    ),
)

_WINNER = '''\
def winner(history):
    """Return the colour that has won, or None."""
    if len(legal_moves(history)) > 0:
        return None
    return player({})'''

GAME_WINNER = FunctionExercise(
    id="game-winner",
    name="winner",
    cases=histories,
    allowed=is_history,
    given=f"{LEGAL_MOVES.given}\n{LEGAL_MOVES.solution}",
    starter=_WINNER.format("history"),
    solution=_WINNER.format("history[:-1]"),
    hints=(
        "Try it on the game in the text. Who cannot jump there, and who should win?",
        "`player` gives the colour whose turn it is. That is the one who cannot jump.",
        "Return the other colour: with an `if`, or as `board_text` finds it.",
    ),
)

_RULES_FILE = '''\
"""The rules of the game for two knights."""

START = ["a1", "e5"]

{}

if __name__ == "__main__":
    print(board_text(START))'''

BOARD_TEXT = '''\
def board_text(history):
    """Return the board as lines of text."""
    signs = {}
    for square in history:
        signs[square] = "#"
    signs[history[-2]] = player(history)[0]
    signs[history[-1]] = player(history[:-1])[0]
    text = ""
    for digit in "54321":
        text += digit
        for letter in "abcde":
            text += " " + signs.get(letter + digit, ".")
        text += "\\n"
    return text + "  a b c d e"'''
RULES = "\n\n\n".join(
    [PLAYER, JUMPS_FROM.solution, LEGAL_MOVES.solution, BOARD_TEXT, GAME_WINNER.solution]
)

RULES_MODULE = ProgramExercise(
    id="rules-module",
    filename="rules.py",
    cases=lambda: [()],
    forbidden=("chesslessons",),
    function=FunctionExercise(
        id="rules-module",
        name="winner",
        cases=histories,
        allowed=is_history,
        parts=(
            Part("player", histories, allowed=is_history),
            Part("jumps_from", JUMPS_FROM.cases, tidy=any_order),
            Part("legal_moves", histories, tidy=any_order, allowed=is_history),
            Part("board_text", histories, allowed=is_history),
        ),
        starter="",
        solution=RULES,
        hints=(),
    ),
    starter=_RULES_FILE.format("# Put the five functions here."),
    solution=_RULES_FILE.format(f"\n{RULES}\n"),
    hints=(
        "Select a function with the mouse, from its `def` to its last line. Copy it, and paste it.",
        "Each `def` must begin at the left edge, above the line with `__name__`.",
        "The order of the five does not matter, because none is called before the last line.",
    ),
)


def _typed_games() -> Cases:
    """Whole games, in which somebody now and then types a square that is not allowed."""
    chance, games = Random(11), []
    for number, history in enumerate(whole_games()):
        typed = []
        for length in range(2, len(history)):
            if number and chance.random() < 0.3:
                wrong = sorted(squares_of_board(6) - set(duel.legal_moves(history[:length])))
                typed.append(chance.choice([*wrong, *history[:length]]))
            typed.append(history[length])
        games.append(tuple(typed))
    return games


def _after(typed: Sequence[str]) -> list[str]:
    history = list(duel.START)
    for square in typed:
        if square in duel.legal_moves(history):
            history.append(square)
    return history


def _last_lines(typed: tuple[str, ...], calls: object) -> list[str]:
    return [last_line(_after(typed))]


_DIALOGUE = """\
from rules import START, board_text, legal_moves, player, winner

history = list(START)
while winner(history) is None:
    print(board_text(history))
    square = input(f"{player(history)} jumps to: ")
    if square in legal_moves(history):
        history.append(square)
    else:
        print("That is not allowed")
print(winner(history), "wins")"""

TWO_PLAYERS = ProgramExercise(
    id="two-players",
    filename="two_players.py",
    files={"rules.py": RULES_MODULE.solution},
    cases=_typed_games,
    cases_are="games",
    allowed=lambda *typed: not duel.legal_moves(_after(typed)),
    outputs=_last_lines,
    tidy=lambda printed: printed.rpartition("\n")[2],
    starter="""\
from rules import START, board_text, legal_moves, player, winner

# Write the dialogue here.""",
    solution=_DIALOGUE,
    hints=(
        "Begin with a copy of `START`. Nobody has won while `winner` gives `None`.",
        "In the loop, print the board, and read one square with `input`.",
        "Append the square only if it is `in` the legal moves. Print the winner after the loop.",
    ),
    mistakes=(
        Mistake(
            "loser-named",
            "You name the player whose turn it is. That is the one who cannot jump.",
            _DIALOGUE.replace("print(winner(", "print(player("),
        ),
        Mistake(
            "loop-never-starts",
            "The game is over before it has begun, because the condition of your `while` is false"
            " at once. It must go on while calling `winner` gives `None`.",
            'from rules import START, winner\nprint(winner(START), "wins")',
        ),
    ),
)

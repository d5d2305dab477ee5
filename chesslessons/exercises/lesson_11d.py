"""Exercises of lesson 11d: the whole game in one file."""

from collections.abc import Sequence
from random import Random

from chesslessons import duel
from chesslessons.authoring import FunctionExercise, ProgramExercise
from chesslessons.board import square_colour
from chesslessons.exercises.cases import Cases, squares_of_board
from chesslessons.exercises.lesson_11 import RULES
from chesslessons.exercises.positions import has_a_move, judge_legal, last_line, open_histories
from lessontutor import Call

NOTEBOOK = "11d_a_game_to_give_away.ipynb"
TITLE = "A game to give away"
NEEDS = ("11b",)

_SHORTCUTS = ("chesslessons", "rules")


def _tries() -> Cases:
    """Lines that hold a legal move for each of White's turns, whatever the computer plays.

    A jump changes the colour, so all the light squares are tried, then all the dark, and so on.
    """
    chance, board = Random(5), sorted(squares_of_board(duel.SIDE))
    colours = [[s for s in board if square_colour(s) == colour] for colour in ("light", "dark")]
    return [
        tuple(
            square
            for turn in range(12)
            for square in chance.sample(colours[turn % 2], 12 + turn % 2)
        )
        for _ in range(4)
    ]


def _last_lines(typed: tuple[str, ...], calls: Sequence[Call]) -> list[str]:
    """Play the game again, with the moves that the program's own opponent chose."""
    history = list(duel.START)
    for square in typed:
        if duel.player(history) == "White" and square in duel.legal_moves(history):
            history.append(square)
            if legal := duel.legal_moves(history):
                chosen = (
                    c.result for c in calls if c.arguments == (history,) and c.result in legal
                )
                history.append(next(chosen, legal[0]))
    jump = f"Black jumps to {history[-1]}\n" if duel.player(history) == "White" else ""
    return [jump + last_line(history)]


def _lines_that_count(printed: str) -> str:
    *earlier, last = printed.split("\n")
    return "\n".join([*(line for line in earlier if line.lower().startswith("black jumps")), last])


_MY_MOVE = '''\
def my_move(history):
    """Return the computer's jump. Put your own opponent here."""
    return legal_moves(history)[0]'''

_WHOLE_GAME = f'''\
"""A game for two knights, against the computer."""

START = ["a1", "e5"]


{RULES}


{_MY_MOVE}


if __name__ == "__main__":
    history = list(START)
    while winner(history) is None:
        if player(history) == "Black":
            square = my_move(history)
            print("Black jumps to", square)
        else:
            print(board_text(history))
            square = input("White jumps to: ")
        if square in legal_moves(history):
            history.append(square)
    print(winner(history), "wins")'''

KNIGHTS_GAME = ProgramExercise(
    id="knights-game",
    filename="knights.py",
    cases=_tries,
    cases_are="games",
    allowed=lambda *typed: typed in _tries(),
    outputs=_last_lines,
    tidy=_lines_that_count,
    forbidden=_SHORTCUTS,
    seconds=40,
    function=FunctionExercise(
        id="knights-game",
        name="my_move",
        cases=lambda: [case for case in open_histories() if len(case[0]) in (9, 11, 13)],
        allowed=has_a_move,
        judge=judge_legal,
        seconds=6,
        starter="",
        solution=f"{RULES}\n\n\n{_MY_MOVE}",
        other_solutions=(_WHOLE_GAME,),
        hints=(),
    ),
    starter='''\
"""A game for two knights, against the computer."""

START = ["a1", "e5"]

# Put the rules here.

# Put your opponent here, with the functions that it calls.

if __name__ == "__main__":
    history = list(START)
    # Write the dialogue here.''',
    solution=_WHOLE_GAME,
    hints=(
        "Paste the five functions of the rules, and then those of your opponent.",
        "Paste the loop of `two_players.py` under the last `if`, and indent it by four spaces.",
        "In the loop, ask whose turn it is. For Black, call your opponent, and print its jump.",
    ),
)

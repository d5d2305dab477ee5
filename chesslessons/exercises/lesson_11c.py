"""Exercises of lesson 11c: what lies behind the buttons."""

from chesslessons.authoring import ClassExercise, FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises.positions import histories, is_history

NOTEBOOK = "11c_buttons.ipynb"
TITLE = "Buttons"
NEEDS = ("10", "11b")

READ_CALLBACK = ValueExercise(
    id="read-callback",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = []",
    hints=(
        "Only the function `remember` changes the list. When does it run?",
        "`on_click` does not call the function. It keeps it for later.",
        "Changing the description is not a click.",
    ),
    mistakes=(
        Mistake(
            "called-at-once",
            "`on_click` only hands the function over. Nothing calls it until a click comes.",
            'prediction = ["a"]',
        ),
        Mistake(
            "change-as-click",
            "That would be the list after a click, but nobody has clicked yet.",
            'prediction = ["b"]',
        ),
    ),
)
GIVEN = """\
from chesslessons import knight_moves
START = ["a1", "e5"]
def player(history):
    if len(history) % 2 == 0:
        return "White"
    return "Black"
def jumps_from(square):
    return knight_moves(square, 5, 5)
def legal_moves(history):
    return [end for end in jumps_from(history[-2]) if end not in history]
def room(history, end):
    return len([square for square in jumps_from(end) if square not in history])
def careful_move(history):
    return max(legal_moves(history), key=lambda end: room(history, end))"""

_FACES = """\
def face(history, square):
    if player(history) == "White":
        white, black = history[-2], history[-1]
    else:
        white, black = {}
    if square == white:
        return "♘"
    if square == black:
        return "♞"
    if {}:
        return "×"
    return \"\""""

BUTTON_FACE = FunctionExercise(
    id="button-face",
    name="face",
    cases=lambda: [
        (history, square) for (history,) in histories()[:12] for square in (*history, "e1", "c3")
    ],
    allowed=lambda history, square: is_history(history),
    given=GIVEN,
    starter=_FACES.format("...", "..."),
    solution=_FACES.format("history[-1], history[-2]", "square in history"),
    hints=(
        "The first blank is for Black's turn. Then White is the one who has just jumped.",
        "So it has the same two items as the line above, the other way round.",
        "A square that holds no knight is gone if it is in the history.",
    ),
    mistakes=(
        Mistake(
            "knights-swapped",
            "On Black's turn, your knights have changed colours. White has just jumped then.",
            _FACES.format("history[-2], history[-1]", "square in history"),
        ),
    ),
)


LOST_GAME = "b3 a5"
WON_GAME = "b3 c1 a2 b4 d5 c3"


def _clicking(squares: str) -> str:
    clicks = [f'game.click("{square}")' for square in squares.split()]
    return "\n".join(["game = Game(careful_move)", *clicks, "game.history", "game.status()"])


GAME_CLASS = ClassExercise(
    id="game-class",
    name="Game",
    cases=lambda: [
        *map(_clicking, ("", "b3", "d4", "c2 a1 a3", LOST_GAME, WON_GAME, f"{WON_GAME} e2")),
        'game = Game(lambda history: legal_moves(history)[-1])\ngame.click("c2")\ngame.history',
        'Game(careful_move).click("b3")\nGame(careful_move).history',
    ],
    given=GIVEN,
    starter="class Game:\n    # Write the methods here.\n    ...",
    solution="""\
class Game:
    def __init__(self, opponent):
        self.opponent = opponent
        self.history = ["a1", "e5"]

    def click(self, square):
        if square in legal_moves(self.history):
            self.history.append(square)
            if len(legal_moves(self.history)) > 0:
                self.history.append(self.opponent(self.history))

    def status(self):
        if len(legal_moves(self.history)) > 0:
            return "Your turn"
        if player(self.history) == "Black":
            return "You win"
        return "You lose\"""",
    hints=(
        "Begin with `__init__`, which makes two attributes, and with a simple `status`.",
        "`click` has one `if` inside another: is the square legal, and can the opponent answer?",
        "When there is no legal move, `player` tells you who is stuck. If that is Black, you win.",
    ),
)

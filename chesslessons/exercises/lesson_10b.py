"""Exercises of lesson 10b: inheritance."""

from chesslessons.authoring import ClassExercise, Mistake, ValueExercise

NOTEBOOK = "10b_a_family_of_pieces.ipynb"
TITLE = "A family of pieces"
NEEDS = ("10",)

READ_INHERITANCE = ValueExercise(
    id="read-inheritance",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "hihihi!"',
    hints=(
        "Take the two calls one at a time. Each search for a method begins in the object's class.",
        "A horse has no `twice`, so that of `Animal` runs. But `self` is still a horse.",
        "A foal has its own `twice`. It has no `sound`, so Python looks in its parent.",
    ),
    mistakes=(
        Mistake(
            "parents-own-method",
            "In the `twice` of `Animal`, `self` is the horse. So the horse's `sound` is used.",
            'prediction = "??hi!"',
        ),
        Mistake(
            "parent-skipped",
            "The parent of `Foal` is `Horse`, and Python finds a `sound` there first.",
            'prediction = "hihi?!"',
        ),
    ),
)
PIECE = """\
from chesslessons import all_squares
class Piece:
    def __init__(self, colour, square):
        self.colour = colour
        self.square = square
    def can_go(self, across, up):
        return False
    def can_reach(self, end):
        across = abs(ord(end[0]) - ord(self.square[0]))
        up = abs(int(end[1]) - int(self.square[1]))
        return end != self.square and self.can_go(across, up)
    def moves(self):
        return [end for end in all_squares() if self.can_reach(end)]
class Knight(Piece):
    def can_go(self, across, up):
        return across * up == 2"""


def _moves_from(piece: str, *squares: str) -> list[str]:
    return [f'{piece}("white", "{square}").moves()' for square in squares]


_KING = "class King({}):\n    def can_go(self, across, up):\n        return {}"

KING_CLASS = ClassExercise(
    id="king-class",
    name="King",
    cases=lambda: _moves_from("King", "a1", "e1", "d4"),
    given=PIECE,
    starter="""\
class King:  # make it a subclass
    def can_go(self, across, up):
        return ...""",
    solution=_KING.format("Piece", "across <= 1 and up <= 1"),
    hints=(
        "The parent class goes between brackets, after the name of the class.",
        "`across` and `up` are distances, so they are never negative.",
        "Neither of them may be more than 1.",
    ),
    mistakes=(
        Mistake(
            "either-distance",
            "One small distance is enough for your king. Both must be small.",
            _KING.format("Piece", "across <= 1 or up <= 1"),
        ),
        Mistake(
            "only-diagonals",
            "Your king moves only along the diagonals. One of the distances may also be 0.",
            _KING.format("Piece", "across == 1 and up == 1"),
        ),
    ),
)

_QUEEN = "class Queen(Piece):\n    def can_go(self, across, up):\n        return {}"

QUEEN_CLASS = ClassExercise(
    id="queen-class",
    name="Queen",
    cases=lambda: [
        *(f'Queen("white", "a1").can_reach("{end}")' for end in ("a5", "e1", "c3", "b3")),
        *_moves_from("Queen", "d4"),
        'isinstance(Queen("black", "d8"), Piece)',
    ],
    given=PIECE,
    starter="class Queen:\n    # Write the methods here.\n    ...",
    solution=_QUEEN.format("across == 0 or up == 0 or across == up"),
    hints=(
        "Name the parent class between brackets. Then you need only one method.",
        "It must have the same name and parameters as the rule in `Piece`.",
        "Take the rook's condition, and add one more possibility with `or`.",
    ),
    mistakes=(
        Mistake(
            "no-diagonals",
            "Your queen moves like a rook. It can go along the diagonals too.",
            _QUEEN.format("across == 0 or up == 0"),
        ),
        Mistake(
            "only-diagonals",
            "Your queen moves like a bishop. It can go along a row or a column too.",
            _QUEEN.format("across == up"),
        ),
    ),
)

_COUNTING = """\
class CountingKnight(Knight):
    def __init__(self, colour, square):{}
        self.asked = 0

    def moves(self):
        self.asked += 1
        return super().moves()"""

COUNTING_KNIGHT = ClassExercise(
    id="counting-knight",
    name="CountingKnight",
    cases=lambda: [
        'knight = CountingKnight("white", "a1")\nknight.square\nknight.colour\nknight.asked',
        'knight = CountingKnight("black", "g8")\nknight.moves()\nknight.moves()\nknight.asked',
    ],
    given=PIECE,
    starter=_COUNTING.format(""),
    solution=_COUNTING.format("\n        super().__init__(colour, square)"),
    hints=(
        "Which method gives an ordinary knight its square?",
        "This class overrides that method, so the parent's version does not run.",
        "Call it yourself, with `super()`, and pass both arguments on.",
    ),
)

_CHILD = "class ChildTicket(Ticket):\n    def price(self):\n        return {}"

CHILD_TICKET = ClassExercise(
    id="child-ticket",
    name="ChildTicket",
    extra=True,
    cases=lambda: ["ChildTicket(8).price()", "ChildTicket(30).price()", "print(ChildTicket(20))"],
    given="""\
class Ticket:
    def __init__(self, kilometres):
        self.kilometres = kilometres
    def price(self):
        return 2 + self.kilometres / 4
    def __str__(self):
        return f"{self.kilometres} km for {self.price():.2f} euros\"""",
    starter="class ChildTicket:\n    # Write the methods here.\n    ...",
    solution=_CHILD.format("super().price() / 2"),
    hints=(
        "Only the price is different, so you override only one method.",
        "Through `self`, that method would call itself for ever.",
        "`super()` gives you the parent's version. Divide its answer by 2.",
    ),
    mistakes=(
        Mistake(
            "half-the-distance",
            "You halve the kilometres, so the 2 euros stay whole. Halve the price itself.",
            "class ChildTicket(Ticket):\n"
            "    def __init__(self, kilometres): super().__init__(kilometres / 2)",
        ),
    ),
)

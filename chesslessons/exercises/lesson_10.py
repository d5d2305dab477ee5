"""Exercises of lesson 10: classes."""

from chesslessons.authoring import ClassExercise, Mistake, TraceExercise, ValueExercise

NOTEBOOK = "10_pieces_that_know_their_moves.ipynb"
TITLE = "Pieces that know their moves"
NEEDS = ("08c",)

READ_OBJECTS = ValueExercise(
    id="read-objects",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["c3", "b1"]',
    hints=(
        "Each call of the class makes one object. A plain `=` makes none.",
        "So there are two knights, and one of them has two names.",
        "Two knights that were made from the same arguments are still two knights.",
    ),
    mistakes=(
        Mistake(
            "alias-as-copy",
            "`three = one` makes no new knight. It is a second name for the same object.",
            'prediction = ["b1", "b1"]',
        ),
        Mistake(
            "objects-share",
            "`two` was made by a call of its own, so it has attributes of its own.",
            'prediction = ["c3", "c3"]',
        ),
    ),
)

_PLAYER = """\
class Player:
    def __init__(self, name, rating):
        self.name = name
        {}
        {}"""

PLAYER_CLASS = ClassExercise(
    id="player-class",
    name="Player",
    cases=lambda: [
        'ann = Player("Ann", 1500)\nann.name\nann.rating\nann.points',
        'ann = Player("Ann", 1500)\nbo = Player("Bo", 900)\nbo.rating\nann.rating',
    ],
    starter=_PLAYER.format("...", "..."),
    solution=_PLAYER.format("self.rating = rating", "self.points = 0"),
    hints=(
        "Each blank makes one attribute, as the line above them does.",
        "An attribute has `self.` in front of its name.",
        "The rating comes from a parameter. The points are just the number 0.",
    ),
)
KNIGHT = """\
from chesslessons import knight_moves
class Knight:
    def __init__(self, colour, square):
        self.colour = colour
        self.square = square
    def jump(self, end):
        self.square = end"""

TRACE_KNIGHTS = TraceExercise(
    id="trace-knights",
    rows="line",
    filled=2,
    given=KNIGHT,
    code="""\
left = Knight("white", "b1")
right = Knight("white", "g1")
left.jump("c3")
right = left
right.jump("e4")""",
    watch=("left.square", "right.square"),
    hints=(
        "A method changes the object in front of its dot, and no other.",
        "`right = left` moves no knight. It ties the name `right` to the other object.",
        "From then on, both columns look at the same knight.",
    ),
    reminders={5: "Both names are for the same knight now."},
)

_ACCOUNT = """\
class Account:
    def __init__(self, balance):
        {}balance = balance

    def pay_in({}euros):
        self.balance += euros"""

CLUB_ACCOUNT = ClassExercise(
    id="club-account",
    name="Account",
    cases=lambda: [
        "account = Account(20)\naccount.balance",
        "account = Account(20)\naccount.pay_in(5)\naccount.balance",
        "ann = Account(3)\nbo = Account(0)\nbo.pay_in(4)\nbo.pay_in(6)\nbo.balance\nann.balance",
    ],
    starter=_ACCOUNT.format("", ""),
    solution=_ACCOUNT.format("self.", "self, "),
    hints=(
        "Make an account in a new cell, and ask for its `balance`. Read the error.",
        "What an object must remember needs `self.` in front.",
        "A method gets its own object as its first argument, so it needs a parameter for that.",
    ),
)

PAWN_CLASS = ClassExercise(
    id="pawn-class",
    name="Pawn",
    cases=lambda: [
        'pawn = Pawn("e2")\npawn.square',
        'pawn = Pawn("e2")\npawn.advance()\npawn.square',
        'pawn = Pawn("b5")\nprint(pawn)\npawn.advance()\npawn.advance()\nprint(pawn)',
        'pawn = Pawn("h7")\npawn.advance()\npawn.advance()\npawn.square',
        'one = Pawn("a2")\ntwo = Pawn("c4")\none.advance()\ntwo.square\none.square',
    ],
    starter="class Pawn:\n    # Write the methods here.\n    ...",
    solution="""\
class Pawn:
    def __init__(self, square):
        self.square = square

    def advance(self):
        row = int(self.square[1])
        if row == 8:
            raise ValueError("A pawn cannot go past row 8.")
        self.square = self.square[0] + str(row + 1)

    def __str__(self):
        return f"pawn on {self.square}\"""",
    hints=(
        "Write one method at a time, and run the cell after each. Begin with `__init__`.",
        "`advance` works out the square above `self.square`, and stores it there again. It looks "
        "for row 8 first.",
        "`__str__` has only `self` as a parameter, and returns an f-string.",
    ),
)

ROUTE_CLASS = ClassExercise(
    id="route-class",
    name="Route",
    extra=True,
    cases=lambda: [
        'route = Route("a1")\nroute.here()\nroute.add("b3")\nroute.here()',
        'route = Route("a1")\nroute.add("b3")\nroute.add("c5")\nprint(route)\nroute.here()',
        'route = Route("a1")\nroute.add("b3")\nroute.add("c5")\nroute.undo()\nprint(route)',
        'route = Route("d4")\nroute.add("e6")\nroute.undo()\nroute.undo()\nprint(route)',
        'one = Route("a1")\ntwo = Route("h8")\none.add("c2")\nprint(two)\nprint(one)',
    ],
    starter="class Route:\n    # Write the methods here.\n    ...",
    solution="""\
class Route:
    def __init__(self, start):
        self.squares = [start]

    def add(self, square):
        self.squares.append(square)

    def undo(self):
        if len(self.squares) > 1:
            self.squares = self.squares[:-1]

    def here(self):
        return self.squares[-1]

    def __str__(self):
        return " ".join(self.squares)""",
    hints=(
        "`__init__` makes a list with the start in it, and keeps it in an attribute.",
        "A slice gives the list without its last item. Take it only if there is more than one.",
        "`join` makes one string from the list.",
    ),
)

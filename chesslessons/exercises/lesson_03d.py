"""Exercises of lesson 03d: chance."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise

NOTEBOOK = "03d_the_wandering_knight.ipynb"
TITLE = "The wandering knight"
NEEDS = ("02c", "03c")

READ_RANDINT = ValueExercise(
    id="read-randint",
    name="possible",
    starter="possible = [...]",
    solution="possible = [1, 3, 5]",
    hints=(
        "First write down what `randint` can give here. Both ends belong to it.",
        "There are three possibilities. Work the line out for each of them.",
        "Multiplying comes before adding.",
    ),
    mistakes=(
        Mistake(
            "last-left-out",
            "Unlike `range`, `randint` can give its second number too.",
            "possible = [1, 3]",
        ),
        Mistake(
            "not-calculated",
            "Those are the values of `randint`. The line goes on to calculate with them.",
            "possible = [0, 1, 2]",
        ),
    ),
)
GIVEN = "import random\nfrom chesslessons import knight_moves"

_RANDOM_JUMP = "def random_jump(square):\n    moves = {}\n    return {}"

RANDOM_JUMP = FunctionExercise(
    id="random-jump",
    name="random_jump",
    cases=lambda: [("a1",), ("b1",), ("d4",)],
    given=GIVEN,
    starter=_RANDOM_JUMP.format("...", "..."),
    solution=_RANDOM_JUMP.format("knight_moves(square)", "random.choice(moves)"),
    hints=(
        "First make the list of all the squares that the knight can reach.",
        "`knight_moves` gives that list.",
        "`random.choice` picks one item of a list.",
    ),
    mistakes=(
        Mistake(
            "index-one-too-far",
            "`randint` can also give its second number, and the last index is one less than the "
            "length.",
            _RANDOM_JUMP.format("knight_moves(square)", "moves[random.randint(0, len(moves))]"),
        ),
        Mistake(
            "list-in-a-list",
            "`moves` is a list already. In square brackets, it is the only thing to choose.",
            _RANDOM_JUMP.format("knight_moves(square)", "random.choice([moves])"),
        ),
    ),
)

DRAW_LOTS = FunctionExercise(
    id="draw-lots",
    name="draw_lots",
    cases=lambda: [()],
    given=GIVEN,
    starter="""\
def draw_lots():
    if random.randint(1, 2) == 1:
        return "white"
    elif random.randint(1, 2) == 2:
        return "black\"""",
    solution="""\
def draw_lots():
    lot = random.randint(1, 2)
    if lot == 1:
        return "white"
    else:
        return "black\"""",
    hints=(
        "Sometimes the answer is `None`. So sometimes neither condition is true.",
        "How many times does the function choose a number?",
        "Choose once, and store the number. Or let `else` take all that is not white.",
    ),
    mistakes=(
        Mistake(
            "second-draw",
            "The second test draws a new number, so white gets two chances. Draw only once.",
            'def draw_lots(): return random.choice(["white", "white", "white", "black"])',
        ),
    ),
)

_THROWS = """\
def throws_until(wanted):
    throws = {}
    while random.randint(1, {}) {} wanted:
        throws += 1
    return throws"""

THROWS_UNTIL = FunctionExercise(
    id="throws-until",
    name="throws_until",
    cases=lambda: [(6,), (1,), (3,)],
    allowed=lambda wanted: 1 <= wanted <= 6,
    given=GIVEN,
    starter="def throws_until(wanted):\n    return ...",
    solution=_THROWS.format(1, 6, "<"),
    hints=(
        "This is like the way home: throw once, and go on while the throw is too low.",
        "The first throw counts too, so the counter is 1 after it.",
        "Each round must throw again, with a new call of `random.randint(1, 6)`.",
    ),
    mistakes=(
        Mistake(
            "last-throw-not-counted",
            "The throw that is high enough counts too.",
            _THROWS.format(0, 6, "<"),
        ),
        Mistake(
            "die-with-a-seven",
            "Unlike `range`, `randint` includes its second number.",
            _THROWS.format(1, 7, "<"),
        ),
        Mistake(
            "only-that-number",
            "A throw that is higher than `wanted` is good enough too.",
            _THROWS.format(1, 6, "!="),
        ),
    ),
)

COUNT_VISITS = FunctionExercise(
    id="count-visits",
    name="visits",
    shuffled=True,
    cases=lambda: [("a1", 2), ("b1", 1), ("d4", 4)],
    given=GIVEN,
    starter="""\
        if here == home:
    here = home
    return count
        here = random.choice(knight_moves(here))
def visits(home, jumps):
            count += 1
    for jump in range(jumps):
    count = 0""",
    solution="""\
def visits(home, jumps):
    here = home
    count = 0
    for jump in range(jumps):
        here = random.choice(knight_moves(here))
        if here == home:
            count += 1
    return count""",
    hints=(
        "Two variables get their first value before the loop.",
        "In each round the knight jumps, and we look at where it is.",
        "Standing at home before the first jump is no landing. So jump first, and then look.",
    ),
)

TWO_DICE = FunctionExercise(
    id="two-dice",
    name="two_dice",
    extra=True,
    cases=lambda: [()],
    given=GIVEN,
    starter="def two_dice():\n    return ...",
    solution="def two_dice():\n    return random.randint(1, 6) + random.randint(1, 6)",
    hints=(
        "A total of 2 needs two ones. A total of 7 can be thrown in six ways.",
        "So throw each die by itself.",
        "Call `random.randint(1, 6)` twice, and add the answers.",
    ),
    mistakes=(
        Mistake(
            "one-die-of-eleven",
            "Two dice make 7 in six ways, and 2 in only one. So throw each of them.",
            "def two_dice(): return random.randint(2, 12)",
        ),
        Mistake(
            "one-die-doubled",
            "You throw one die, and count it twice.",
            "def two_dice(): return 2 * random.randint(1, 6)",
        ),
    ),
)

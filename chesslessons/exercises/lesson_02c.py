"""Exercises of lesson 02c: floats, rounding, formats and `math`."""

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ProgramExercise,
    TraceExercise,
    ValueExercise,
)
from chesslessons.exercises.cases import rounded

NOTEBOOK = "02c_ratings.ipynb"
TITLE = "What a rating predicts"
NEEDS = ("02b",)

READ_FLOAT = ValueExercise(
    id="read-float",
    name="prediction",
    starter="prediction = ...",
    solution="prediction = 3.5",
    hints=(
        "Work out each call first. What is the type of each answer?",
        "`float` keeps the decimals of its string.",
        "Both are numbers, so `+` adds them, and the half stays.",
    ),
    mistakes=(
        Mistake("decimals-lost", "`float` keeps the half, and so does the sum.", "prediction = 3"),
        Mistake(
            "strings-joined",
            "`float` and `int` make numbers, so `+` adds them, and does not join them.",
            'prediction = "1.52"',
        ),
    ),
)

GIVEN = """\
import math
def expected_score(mine, theirs):
    gap = theirs - mine
    odds = 10 ** (gap / 400)
    return 1 / (1 + odds)"""

RATINGS = [(1500, 1500), (1500, 1700), (1900, 1500), (1234, 1301), (2100, 900), (800, 2400)]

_THEIR_SCORE = "def their_score(mine, theirs):\n    gap = mine - theirs\n    return {}"

THEIR_SCORE = FunctionExercise(
    id="their-score",
    name="their_score",
    cases=lambda: RATINGS,
    tidy=rounded,
    given=GIVEN,
    starter=_THEIR_SCORE.format("1 / 1 + 10 ** (gap / 400)"),
    solution=_THEIR_SCORE.format("1 / (1 + 10 ** (gap / 400))"),
    hints=(
        "Try `their_score(1500, 1500)` in a new cell. No score can be more than 1.",
        "Python divides before it adds. What does it divide by now?",
        "The 1 must be divided by the whole sum, as in `expected_score`.",
    ),
    mistakes=(
        Mistake(
            "sum-raised-to-the-power",
            "Now the 1 and the 10 are added first, so it is a power of 11. The new brackets "
            "must go around the whole sum, with the power inside them.",
            _THEIR_SCORE.format("1 / (1 + 10) ** (gap / 400)"),
        ),
    ),
)

TRACE_ROUNDING = TraceExercise(
    id="trace-rounding",
    rows="line",
    code="""\
number = 7 / 4
number = round(number, 1)
number = number + 2
number = int(number)
number = round(number * 1.3)""",
    watch=("number",),
    hints=(
        "With a second argument, `round` keeps that many decimals.",
        "`int` does not round. It cuts the decimals off.",
        "With one argument, `round` gives the nearest integer.",
    ),
    reminders={4: "`int` cuts the decimals off, and gives an integer."},
)

_NEW_RATING = "def new_rating(mine, theirs, score):\n    surprise = {}\n    return {}"
_SURPRISE = "score - expected_score(mine, theirs)"

NEW_RATING = FunctionExercise(
    id="new-rating",
    name="new_rating",
    cases=lambda: [(*pair, score) for pair in RATINGS[1:] + RATINGS[:1] for score in (1, 0, 0.5)],
    given=GIVEN,
    starter=_NEW_RATING.format("...", "..."),
    solution=_NEW_RATING.format(_SURPRISE, "round(mine + 20 * surprise)"),
    hints=(
        "`expected_score(mine, theirs)` gives the score that was expected.",
        "The surprise is `score` minus that. It is negative after a disappointment.",
        "Add 20 times the surprise to `mine`, and put `round` around the whole sum.",
    ),
    mistakes=(
        Mistake(
            "rounded-too-early",
            "You round the surprise itself, so it can only be -1, 0 or 1. Round once, at the end.",
            _NEW_RATING.format(_SURPRISE, "mine + 20 * round(surprise)"),
        ),
        Mistake(
            "cut-off",
            "The decimals are cut off, and not rounded. That is what `int` does.",
            _NEW_RATING.format(_SURPRISE, "int(mine + 20 * surprise)"),
        ),
        Mistake(
            "not-rounded",
            "The calculation is right. Now round it to a whole number.",
            _NEW_RATING.format(_SURPRISE, "mine + 20 * surprise"),
        ),
        Mistake(
            "surprise-backwards",
            "A win lowers the rating. Take the expected score away from the real one.",
            _NEW_RATING.format(f"-({_SURPRISE})", "round(mine + 20 * surprise)"),
        ),
    ),
)

_SHARE = """\
points = float(input("Points: "))
games = int(input("Games: "))
print(f"You scored {}")"""

SCORE_SHARE = ProgramExercise(
    id="score-share",
    filename="score_share.py",
    cases=lambda: [("2.5", "4"), ("3", "3"), ("1", "3"), ("0", "5"), ("6.5", "7"), ("2", "3")],
    examples=(("2.5", "4"), ("3", "3")),
    starter="""\
# Read the points, and then the number of games.
# Print a line such as: You scored 62.5%""",
    solution=_SHARE.format("{points / games:.1%}"),
    hints=(
        "The points may be a half, so they need `float`. The games need `int`.",
        "The share is the points divided by the games.",
        "In an f-string, the format `.1%` multiplies by 100, and adds the sign too.",
    ),
    mistakes=(
        Mistake(
            "hundred-twice",
            "The number is 100 times too large. The format with `%` multiplies by 100 itself.",
            _SHARE.format("{100 * points / games:.1%}"),
        ),
        Mistake(
            "point-missing-in-format",
            "There are six decimals. A format needs a point in front of its number of decimals.",
            _SHARE.format("{points / games:1%}"),
        ),
        Mistake(
            "no-format",
            "Some shares have many decimals. A format makes it exactly one.",
            _SHARE.format("{points / games * 100}%"),
        ),
        Mistake(
            "share-not-percent",
            "That is the share as a number from 0 to 1. A percentage is 100 times as large.",
            _SHARE.format("{points / games:.1f}%"),
        ),
    ),
)

_DISTANCE = "def straight_distance(across, up):\n    return {}"

STRAIGHT_DISTANCE = FunctionExercise(
    id="straight-distance",
    name="straight_distance",
    cases=lambda: [(1, 2), *((across, up) for across in range(8) for up in range(8))],
    given=GIVEN,
    starter=_DISTANCE.format("..."),
    solution=_DISTANCE.format("round(math.sqrt(across ** 2 + up ** 2), 2)"),
    hints=(
        "Do what we did for the knight's jump, with the parameters in place of 1 and 2.",
        "Square both distances with `**`, add them, and give the sum to `math.sqrt`.",
        "`round` takes the number of decimals as its second argument. Do that last.",
    ),
    mistakes=(
        Mistake(
            "not-rounded",
            "The length is right. Now round it to 2 decimals.",
            _DISTANCE.format("math.sqrt(across ** 2 + up ** 2)"),
        ),
        Mistake(
            "caret-for-power",
            "In Python, `^` does not make a power. Write two stars.",
            _DISTANCE.format("round(math.sqrt(across ^ 2 + up ^ 2), 2)"),
        ),
        Mistake(
            "format-for-round",
            "A format gives a string. To get a number back, use `round`.",
            _DISTANCE.format('f"{math.sqrt(across ** 2 + up ** 2):.2f}"'),
        ),
    ),
)

PIZZAS_FOR = FunctionExercise(
    id="pizzas-for",
    name="pizzas_for",
    extra=True,
    cases=lambda: [(guests,) for guests in (6, *range(21))],
    given=GIVEN,
    starter="def pizzas_for(guests):\n    return ...",
    solution="def pizzas_for(guests):\n    return math.ceil(guests * 0.4)",
    hints=(
        "First work out how much is eaten. That need not be a whole number.",
        "`round` may round down, and then somebody stays hungry.",
        "`math.ceil` always rounds up.",
    ),
    mistakes=(
        Mistake(
            "rounded-to-nearest",
            "You round to the nearest number, which is sometimes too few. Always round up.",
            "def pizzas_for(guests): return round(guests * 0.4)",
        ),
        Mistake(
            "always-one-more",
            "When the guests eat exactly a whole number of pizzas, you order one too many.",
            "def pizzas_for(guests): return int(guests * 0.4) + 1",
        ),
    ),
)

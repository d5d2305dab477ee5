"""Exercises of lesson 08c: `raise`, and JSON."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises.cases import any_number

NOTEBOOK = "08c_the_tournament_table.ipynb"
TITLE = "The tournament table"
NEEDS = ("08b",)

READ_RAISE = ValueExercise(
    id="read-raise",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["1", "bad"]',
    hints=(
        "Which of the three texts is no score?",
        "After an exception, the rest of that round does not run.",
        "The whole loop is inside the `try`, so the exception ends the loop too.",
    ),
    mistakes=(
        Mistake(
            "loop-goes-on",
            "The loop is inside the `try`. After the exception, Python does not go back into it.",
            'prediction = ["1", "bad", "0"]',
        ),
        Mistake(
            "round-finished",
            "The exception comes before `append`, so that line does not run in this round.",
            'prediction = ["1", "2", "bad"]',
        ),
    ),
)

_TO_RATING = """\
def to_rating(text):
    rating = int(text)
    if {}:
        {}
    return rating"""
_OUTSIDE = "rating < 100 or rating > 3000"
_REFUSAL = 'ValueError(f"{text} is no rating. It must be from 100 to 3000.")'

TO_RATING = FunctionExercise(
    id="to-rating",
    name="to_rating",
    cases=lambda: [(str(rating),) for rating in (1500, 15, 15000, 99, 100, 101, 2999, 3000, 3001)],
    starter=_TO_RATING.format("...", "..."),
    solution=_TO_RATING.format(_OUTSIDE, f"raise {_REFUSAL}"),
    hints=(
        "The condition is true for a rating that cannot be: too small, `or` too large.",
        "100 and 3000 themselves are good ratings.",
        "The second blank begins with `raise`. Then come the type of the error and its message.",
    ),
    mistakes=(
        Mistake(
            "ends-refused",
            "You refuse 100 and 3000 themselves, but both ends are included.",
            _TO_RATING.format("not 100 < rating < 3000", f"raise {_REFUSAL}"),
        ),
    ),
)
GIVEN = """\
import json
def share_points(text):
    white = float(text)
    if white not in [0, 0.5, 1]:
        raise ValueError(f"{text} is no score. Write 0, 0.5 or 1.")
    return white, 1 - white"""

_TABLE = """\
def tournament_table(rows):
    points = {{}}
    for white, black, score in rows:
        if white == black:
            raise ValueError(f"{{white}} cannot play both sides.")
        for_white, for_black = share_points(score)
        points[white] = {}for_white
        points[black] = {}for_black
    return points"""
_ROUNDS = (
    "Ann Bo 1, Bo Cy 0.5",
    "Ann Bo 0",
    "Ann Bo 1, Ann Bo 1, Cy Ann 0",
    "Cy Di 0.5, Di Cy 1, Bo Di 0, Cy Bo 0.5",
    "Ann Ann 1",
    "Ann Bo 0, Cy Cy 0.5",
)


def _in_floats(table: object) -> object:
    if isinstance(table, dict):
        return {name: any_number(points) for name, points in table.items()}
    return table


TOURNAMENT_TABLE = FunctionExercise(
    id="tournament-table",
    name="tournament_table",
    cases=lambda: [*(([row.split() for row in rows.split(",")],) for rows in _ROUNDS), ([],)],
    tidy=_in_floats,
    given=GIVEN,
    starter="def tournament_table(rows):\n    return ...",
    solution=_TABLE.format("points.get(white, 0) + ", "points.get(black, 0) + "),
    hints=(
        "This is counting with a dictionary, but each row adds to two players.",
        "Unpack a row into two names and a score. Compare the names before you add anything.",
        "`share_points` gives both amounts. `get` gives 0 for a player who is not there yet.",
    ),
    mistakes=(
        Mistake(
            "last-game-only",
            "Each game replaces a player's points. Add to the points that they have already.",
            _TABLE.format("", ""),
        ),
        Mistake(
            "names-overwritten",
            "Your keys are points, and not names. Keep what `share_points` gives in two new "
            "variables.",
            _TABLE.format("points.get(white, 0) + ", "points.get(black, 0) + ").replace("for_", ""),
        ),
    ),
)

CLUBS = {
    "two.json": '{"name": "Pawns", "weeks": [1], "points": {"Ann": 0.0, "Bo": 1.0}}',
    "three.json": '{"name": "Rooks", "weeks": [1, 2], "points": {"Bo": 1.0, "Ann": 3.5, "Di": 2}}',
    "first.json": '{"name": "Kings", "weeks": [], "points": {"Cy": 0.5, "Ann": 0.0, "Di": 0.0}}',
}

ADD_WEEK = FunctionExercise(
    id="add-week",
    name="add_week",
    shuffled=True,
    files=CLUBS,
    cases=lambda: [("two.json", 2), ("first.json", 1)],
    given=GIVEN,
    starter="""\
    with open(filename, "w") as file:
        club = json.load(file)
def add_week(filename, week):
        json.dump(club, file)
    club["weeks"].append(week)
    with open(filename) as file:""",
    solution="""\
def add_week(filename, week):
    with open(filename) as file:
        club = json.load(file)
    club["weeks"].append(week)
    with open(filename, "w") as file:
        json.dump(club, file)""",
    hints=(
        "There are three steps: load, change, save.",
        "`json.load` needs a file that is open for reading.",
        "Opening for writing wipes the file, so that must come after the loading.",
    ),
)

LEADER = FunctionExercise(
    id="leader",
    name="leader",
    files=CLUBS,
    cases=lambda: [(name,) for name in CLUBS],
    given=GIVEN,
    starter="def leader(filename):\n    return ...",
    solution="""\
def leader(filename):
    with open(filename) as file:
        club = json.load(file)
    best = None
    record = 0
    for name, points in club["points"].items():
        if points > record:
            best = name
            record = points
    return best""",
    hints=(
        "Open the file, and let `json.load` make a dictionary of it.",
        'The players are in the inner dictionary, under the key `"points"`.',
        "Go through its entries, and remember the best so far, as in lesson 4d.",
    ),
    mistakes=(
        Mistake(
            "points-for-name",
            "That is the leader's number of points. Return the name.",
            'def leader(filename): return max(json.load(open(filename))["points"].values())',
        ),
        Mistake(
            "record-never-raised",
            "You give the last player who has any points. When a player beats the record, the "
            "record must change too.",
            "def leader(filename):\n"
            '    points = json.load(open(filename))["points"]\n'
            "    return [None, *(name for name in points if points[name] > 0)][-1]",
        ),
    ),
)

TO_SQUARE = FunctionExercise(
    id="to-square",
    name="to_square",
    extra=True,
    cases=lambda: [
        (text,) for text in (" E4 ", "a1", "H8", "e9", "i4", "e0", "e44", "4e", "e", "", "e 4")
    ],
    starter="def to_square(text):\n    return ...",
    solution="""\
def to_square(text):
    square = text.strip().lower()
    if len(square) != 2 or square[0] not in "abcdefgh" or square[1] not in "12345678":
        raise ValueError(f"{text} is no square.")
    return square""",
    hints=(
        "Tidy first, with `strip` and `lower`. Then look at the result.",
        "A square has exactly two characters. Ask that first, so that the indexes are safe.",
        "`in` tells whether a character is one of the eight letters, or of the eight digits.",
    ),
)

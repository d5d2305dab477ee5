"""Exercises of lesson 07b: files, exceptions, comprehensions and the standard library."""

from chesslessons.authoring import FunctionExercise, Mistake, PlotExercise, ValueExercise
from chesslessons.board import SQUARES, square_colour
from chesslessons.exercises.cases import Cases, any_order, each_square, squares_picture

NOTEBOOK = "07b_real_games.ipynb"
TITLE = "Real games"


GIVEN = """\
from collections import Counter
from chesslessons import all_squares, square_colour"""

GAMES = {
    "two.txt": "A - B: e4 e5 Nf3\nC - D: d4 d5\n",
    "one.txt": "E - F, 1999: c4\n",
    "three.txt": "A - C: e4 c5\nB - D: e4 e6 d4\nD - A: Nf3",
    "empty.txt": "",
}

_READ = "def {}(filename): return {}".format
_TEXT = "open(filename).read()"

COUNT_GAMES = FunctionExercise(
    id="count-games",
    name="count_games",
    files=GAMES,
    cases=lambda: [(name,) for name in GAMES],
    starter="""\
def count_games(filename):
    with open(...) as file:
        text = ...
    return ...""",
    solution="""\
def count_games(filename):
    with open(filename) as file:
        text = file.read()
    return len(text.splitlines())""",
    hints=(
        "The name of the file is in the parameter, so the first blank has no quotes.",
        "The second blank reads the whole file.",
        "Each line is a game. Cut the text into lines, and count them.",
    ),
    mistakes=(
        Mistake(
            "characters-counted",
            "That is the number of characters. Cut the text into lines first.",
            _READ("count_games", f"len({_TEXT})"),
        ),
        Mistake(
            "words-counted",
            "That is the number of words. `split` cuts at every space, and you need whole lines.",
            _READ("count_games", f"len({_TEXT}.split())"),
        ),
    ),
)

ALL_MOVES = FunctionExercise(
    id="all-moves",
    name="all_moves",
    files=GAMES,
    cases=lambda: [(name,) for name in GAMES],
    starter="""\
def all_moves(filename):
    return ...""",
    solution="""\
def all_moves(filename):
    with open(filename) as file:
        text = file.read()
    found = []
    for line in text.splitlines():
        if ":" in line:
            players, moves = line.split(":")
            for move in moves.split():
                found.append(move)
    return found""",
    hints=(
        "Read the file as before. Then make an empty list, and loop over the lines.",
        "Cut each line at its colon, if it has one. The second part holds the moves.",
        "Split that part, and append each move in a loop inside the loop.",
    ),
    mistakes=(
        Mistake(
            "moves-not-split",
            "Each item is all the moves of a game in one string. Split it, and append each move.",
            _READ("all_moves", f"[line.split(':')[1] for line in {_TEXT}.splitlines()]"),
        ),
        Mistake(
            "list-of-lists",
            "You append a whole list for each game. Append its moves one at a time.",
            _READ("all_moves", "[line.split(':')[1].split() for line in open(filename)]"),
        ),
        Mistake(
            "names-kept",
            "The players' names are in your list. Cut each line at its colon first.",
            _READ("all_moves", f"{_TEXT}.split()"),
        ),
    ),
)

READ_TRY = ValueExercise(
    id="read-try",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["a", "c", "d"]',
    hints=(
        "Which line ends in an error, and which error is it?",
        "The lines of the `try` part before the error have run. The ones after it never do.",
        "After the `except` part, the program goes on as usual.",
    ),
    mistakes=(
        Mistake(
            "comes-back",
            "Python never comes back to the rest of the `try` part.",
            'prediction = ["a", "c", "b", "d"]',
        ),
        Mistake(
            "undone",
            "What happened before the error is not undone.",
            'prediction = ["c", "d"]',
        ),
        Mistake(
            "stops",
            "The error was caught, so the program goes on after the `except` part.",
            'prediction = ["a", "c"]',
        ),
        Mistake(
            "no-error",
            "The line with `int` ends in an error, and the rest of the `try` part is skipped.",
            'prediction = ["a", "b", "c", "d"]',
        ),
    ),
)

TO_YEAR = FunctionExercise(
    id="to-year",
    name="to_year",
    cases=lambda: [(text,) for text in ("1858", "????", "2024", "19??", "", " 1910", "-50", "1.5")],
    starter="""\
def to_year(text):
    return ...""",
    solution="""\
def to_year(text):
    try:
        return int(text)
    except ValueError:
        return None""",
    hints=(
        "Do not look at the characters yourself. Let `int` try.",
        "For a string that is no whole number, `int` gives a `ValueError`.",
        "Put one `return` under `try`, and another under `except`.",
    ),
    mistakes=(
        Mistake(
            "only-digits",
            "You accept only plain digits, but `int` can read more than that. Let it try, and "
            "catch its error.",
            "def to_year(text): return int(text) if text.isdigit() else None",
        ),
    ),
)

READ_COMPREHENSION = ValueExercise(
    id="read-comprehension",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = ["a", "c"]',
    hints=(
        "Begin with the part after `if`. Which of the three squares pass?",
        "a1 is dark, and every square beside a dark one is light.",
        "For each square that passes, the list gets `square[0]`.",
    ),
    mistakes=(
        Mistake(
            "whole-names", "Right squares! Now apply `square[0]`.", 'prediction = ["a1", "c1"]'
        ),
        Mistake("if-ignored", "The `if` leaves a square out.", 'prediction = ["a", "b", "c"]'),
    ),
)


def _move_lists() -> Cases:
    games = ["e4 Nxe4 dxe4", "e4", "Bxb5+ Nbxd7 O-O-O Rxd7 Rxd7", "exd5 Qxd5 Nc3", ""]
    return [(game.split(),) for game in games]


CAPTURERS = FunctionExercise(
    id="capturers",
    name="capturers",
    cases=_move_lists,
    starter="""\
def capturers(moves):
    return [... for move in moves if ...]""",
    solution="""\
def capturers(moves):
    return [move[0] for move in moves if "x" in move]""",
    hints=(
        "Begin with the second blank: which moves do you want to keep?",
        "`in` asks whether a character is somewhere in a string.",
        "The first blank is what goes into the list: one character of the move.",
    ),
    mistakes=(
        Mistake(
            "whole-moves",
            "Those are the right moves. The front of the comprehension says what to take of each.",
            'def capturers(moves): return [move for move in moves if "x" in move]',
        ),
    ),
)


def _lists_with_a_winner() -> Cases:
    lists = ["e4 d4 e4", "c4", "e4 d4 d4", "Nf3 c4 c4 e4 c4 e4 g3", "a3 h3 h3 b3 b3 b3 a3"]
    return [(items.split(),) for items in lists]


def _has_a_winner(items: list[str]) -> bool:
    counts = [0, *sorted(map(items.count, set(items)))]
    return len(counts) > 1 and counts[-1] > counts[-2]


FAVOURITE_MOVE = FunctionExercise(
    id="favourite-move",
    name="favourite",
    cases=_lists_with_a_winner,
    allowed=_has_a_winner,
    given=GIVEN,
    starter="""\
def favourite(items):
    return ...""",
    solution="""\
def favourite(items):
    ranking = Counter(items).most_common()
    item, count = ranking[0]
    return item""",
    hints=(
        "Make a `Counter` from the list, and ask for its `most_common`.",
        "That gives a list of tuples, and the winner's tuple is the first.",
        "The tuple holds the item and its count. Unpack it, or use another index.",
    ),
    mistakes=(
        Mistake(
            "count-too",
            "That is the winner together with its count. Take the item out of the tuple.",
            "def favourite(items): return Counter(items).most_common()[0]",
        ),
        Mistake(
            "counter-indexed",
            "A `Counter` has keys, and no indexes. Ask for its `most_common` first.",
            "def favourite(items): return Counter(items)[0]",
        ),
    ),
)

_TRIAL = """


fig, ax = plt.subplots()
draw_counts(ax, ["e4", "d4", "e4"])
plt.show()"""

DRAW_COUNTS = PlotExercise(
    id="draw-counts",
    name="draw_counts",
    cases=_lists_with_a_winner,
    given=f"{GIVEN}\nimport matplotlib.pyplot as plt",
    forbidden=("draw_bars",),
    starter="def draw_counts(ax, items):\n    # Draw on ax here.\n    ..." + _TRIAL,
    solution="""\
def draw_counts(ax, items):
    counts = Counter(items)
    labels = [item for item in counts]
    heights = [counts[item] for item in labels]
    ax.bar(labels, heights)"""
    + _TRIAL,
    hints=(
        "First count the items with a `Counter`.",
        "`ax.bar` needs two lists. A loop over the counter gives the keys, which are the labels.",
        "The second list has the count of each label, in the same order.",
    ),
)

POSSIBLE_ENDS = FunctionExercise(
    id="possible-ends",
    name="possible_ends",
    extra=True,
    cases=each_square,
    tidy=any_order,
    picture=squares_picture(
        lambda start: [end for end in SQUARES if square_colour(end) != square_colour(start)]
    ),
    given=GIVEN,
    starter="""\
def possible_ends(start):
    return [... for end in all_squares() if ...]""",
    solution="""\
def possible_ends(start):
    return [end for end in all_squares() if square_colour(end) != square_colour(start)]""",
    hints=(
        "The first blank is what goes into the list: the square itself.",
        "A tour has 63 jumps, an odd number. What does that say about the colour of its end?",
        "The condition compares the colours of `end` and `start`.",
    ),
    mistakes=(
        Mistake(
            "same-colour",
            "Those squares have the colour of the start. 64 squares take 63 jumps: an odd number.",
            "def possible_ends(s):\n"
            "    return [e for e in all_squares() if square_colour(e) == square_colour(s)]",
        ),
    ),
)

_RAIN = {
    "week.txt": "4\n0\n12\n",
    "storm.txt": "3\nbroken\n25\n",
    "notes.txt": "gauge 2\n\n7\n?\n1",
    "dry.txt": "broken\n",
}

RAIN_FILE = FunctionExercise(
    id="rain-file",
    name="total_rain",
    extra=True,
    files=_RAIN,
    cases=lambda: [(name,) for name in (*_RAIN, "missing.txt")],
    starter="""\
def total_rain(filename):
    return ...""",
    solution="""\
def total_rain(filename):
    try:
        with open(filename) as file:
            text = file.read()
    except FileNotFoundError:
        return None
    total = 0
    for line in text.splitlines():
        try:
            total += int(line)
        except ValueError:
            pass
    return total""",
    hints=(
        "Two things can go wrong, so you need two `try` parts, each with an error of its own.",
        "The first is around the reading of the file.",
        "The second is inside the loop, so that the loop goes on after a bad line.",
    ),
    mistakes=(
        Mistake(
            "loop-inside-try",
            "The first bad line ends your whole loop. Put a `try` inside the loop.",
            "def total_rain(filename):\n"
            "    total = 0\n"
            "    try:\n"
            "        for line in open(filename): total += int(line)\n"
            "    except FileNotFoundError: return None\n"
            "    except ValueError: pass\n"
            "    return total",
        ),
    ),
)

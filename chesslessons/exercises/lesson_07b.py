"""Exercises of lesson 07b: reading files, and catching errors."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise

NOTEBOOK = "07b_real_games.ipynb"
TITLE = "Real games"
NEEDS = ("05b", "07")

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
        Mistake(
            "last-game-only",
            "You give only the moves of the last game. Collect those of every game in one list.",
            "def all_moves(filename):\n"
            "    with open(filename) as file:\n"
            "        text = file.read()\n"
            "    for line in text.splitlines():\n"
            '        players, moves = line.split(":")\n'
            "        words = moves.split()\n"
            "    return words",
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

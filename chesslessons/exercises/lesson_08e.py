"""Exercises of lesson 08e: mixed problems on chapters 4 to 8."""

import re

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
)
from chesslessons.exercises.cases import (
    any_number,
)

NOTEBOOK = "08e_looking_back.ipynb"
TITLE = "Looking back at chapters 4 to 8"
NEEDS = ("07c", "08d")

FIRST_REPEAT = FunctionExercise(
    id="first-repeat",
    name="first_repeat",
    cases=lambda: [
        (path.split(),)
        for path in ("a1 b3 d4 b3 a1", "a1 b3 a1", "a1 b3 c5", "e4", "", "h8 g6 e5 f7 h8 g6")
    ],
    starter="def first_repeat(path):\n    return ...",
    solution="""\
def first_repeat(path):
    seen = []
    for square in path:
        if square in seen:
            return square
        seen.append(square)
    return None""",
    hints=(
        "Walk along the path. What must you remember on the way?",
        "Keep the squares that you have seen, and ask at each square whether it is among them.",
        "Ask before you add the square. `None` comes only after the loop.",
    ),
    mistakes=(
        Mistake(
            "first-that-comes-again",
            "You give the first square that is visited twice at some time. Another may be "
            "visited again sooner.",
            "def first_repeat(path): return next((s for s in path if path.count(s) > 1), None)",
        ),
    ),
)

_TEXT_PAIRS = (
    "Night/thing",
    "noon/no",
    "cat/dog",
    "a gentleman/Elegant Man",
    "dormitory/dirty room",
    "dirty room/Dormitory",
    "aab/abb",
    "no/noon",
    "rook/rook",
)

ARE_ANAGRAMS = FunctionExercise(
    id="are-anagrams",
    name="are_anagrams",
    cases=lambda: [tuple(pair.split("/")) for pair in _TEXT_PAIRS],
    starter="def are_anagrams(one, other):\n    return ...",
    solution="""\
def are_anagrams(one, other):
    first = one.lower().replace(" ", "")
    second = other.lower().replace(" ", "")
    return sorted(first) == sorted(second)""",
    hints=(
        "First get rid of what does not count, in both texts.",
        "Look for a form that is the same for two anagrams, and different for other texts.",
        "You could count the letters of each. Or you could sort them: `sorted` takes a string.",
    ),
    mistakes=(
        Mistake(
            "how-often-ignored",
            "You look at which letters there are, but not at how often each occurs.",
            'def are_anagrams(a, b): return set(a.lower()) - {" "} == set(b.lower()) - {" "}',
        ),
        Mistake(
            "spaces-count",
            "You count the spaces as letters.",
            "def are_anagrams(a, b): return sorted(a.lower()) == sorted(b.lower())",
        ),
        Mistake(
            "sets-with-spaces",
            "A set holds each letter once, so it cannot tell how often a letter occurs.",
            "def are_anagrams(a, b): return set(a.lower()) == set(b.lower())",
        ),
    ),
)

_GAMES = ("e4 Nf6 Nc3 d5", "Qh5", "b4 Bb7 Nf3 Nf6 Ng1 Ng8 Nf3", "Kd2 Ra6 Nxe4 Qd7 exd5", "")

DESTINATIONS = FunctionExercise(
    id="destinations",
    name="destinations",
    cases=lambda: [(game,) for game in _GAMES],
    allowed=lambda game: all(
        re.fullmatch("[KQRBN]?([a-h]?x)?[a-h][1-8]", move) for move in game.split()
    ),
    starter="def destinations(game):\n    return ...",
    solution="""\
def destinations(game):
    found = {}
    for move in game.split():
        piece = "P"
        if move[0] in "KQRBN":
            piece = move[0]
        if piece not in found:
            found[piece] = []
        found[piece].append(move[-2:])
    return found""",
    hints=(
        "Look at the example: it is a dictionary, and each of its values is a list.",
        "For each move, find the piece and the square. The square is the last two characters.",
        "A piece that is new first gets an empty list. Then you can append to it.",
    ),
    mistakes=(
        Mistake(
            "last-square-only",
            "Each move replaces the one before it. A piece needs a list, to which you add.",
            "def destinations(game):\n"
            '    return {m[0] if m[0] in "KQRBN" else "P": m[-2:] for m in game.split()}',
        ),
    ),
)

_BILLS = {
    "two.csv": "tea,2,1.5\nrice,1,4\n",
    "gift.csv": "oil,3,2.25\nbag,1,free\nsalt,2,0.5\n",
    "comma.csv": '"beans, dried",10,0.75\nmilk,1,?\n',
    "empty.csv": "",
}

BILL_TOTAL = FunctionExercise(
    id="bill-total",
    name="bill_total",
    files=_BILLS,
    cases=lambda: [(name,) for name in _BILLS],
    tidy=any_number,
    starter="def bill_total(filename):\n    return ...",
    solution="""\
import csv


def bill_total(filename):
    total = 0
    with open(filename, newline="") as file:
        for thing, count, price in csv.reader(file):
            try:
                total += int(count) * float(price)
            except ValueError:
                pass
    return total""",
    hints=(
        "Commas between the parts, and quotes around a comma: you know a module for that.",
        "All that you read is a string. Which error do you get for a price that is no number?",
        "Catch that error inside the loop, so that only one line is lost.",
    ),
    mistakes=(
        Mistake(
            "decimals-left-out",
            "`isnumeric` says no to a number with a point. Try `float`, and catch its error.",
            "import csv\n"
            "def bill_total(filename):\n"
            "    rows = csv.reader(open(filename))\n"
            "    return sum(int(n) * int(price) for _, n, price in rows if price.isnumeric())",
        ),
    ),
)

TURNED_BOARD = FunctionExercise(
    id="turned-board",
    name="turned",
    cases=lambda: [
        ([list(row) for row in rows.split()],)
        for rows in ("KQ RN", "K", "abc def ghi", "..N. .... P... P..K")
    ],
    allowed=lambda board: all(len(row) == len(board) for row in board),
    starter="def turned(board):\n    return ...",
    solution="""\
def turned(board):
    rows = []
    for column in range(len(board)):
        new_row = []
        for row in board:
            new_row = [row[column]] + new_row
        rows.append(new_row)
    return rows""",
    hints=(
        "Write a board of 3 by 3 on paper, and turn the paper. Where does each new row come from?",
        "The first new row is the old first column, read from the last row to the first.",
        "Build a new board, with a new list for each column of the old one.",
    ),
    mistakes=(
        Mistake(
            "mirrored",
            "Columns have become rows, but each new row is the wrong way round.",
            "def turned(board): return [list(row) for row in zip(*board)]",
        ),
        Mistake(
            "anticlockwise",
            "You turn the board the other way.",
            "def turned(board): return [list(row) for row in zip(*board)][::-1]",
        ),
        Mistake(
            "rows-are-shared",
            "You write into the rows that you are still reading from. `list(board)` copies only "
            "the outer list, so make each new row yourself.",
            "def turned(board):\n"
            "    new, n = list(board), len(board)\n"
            "    for r in range(n):\n"
            "        for c in range(n): new[c][n - 1 - r] = board[r][c]\n"
            "    return new",
        ),
        Mistake(
            "one-row-many-times",
            "All your rows are alike, because they are one list with several names. Make a new "
            "list for each row.",
            "def turned(board): return [[row[-1] for row in board[::-1]]] * len(board)",
        ),
    ),
)

_TIMES = "9:05 0:00 23:59 12:30 1:01 24:00 9:60 -1:30 9:-1 noon 905 9:05:10 nine:05 9:five"

TO_MINUTES = FunctionExercise(
    id="to-minutes",
    name="to_minutes",
    cases=lambda: [(text,) for text in _TIMES.split()],
    starter="def to_minutes(time):\n    return ...",
    solution="""\
def to_minutes(time):
    parts = time.split(":")
    if len(parts) != 2 or not parts[0].isnumeric() or not parts[1].isnumeric():
        raise ValueError(f"{time} is no time of day.")
    hours = int(parts[0])
    minutes = int(parts[1])
    if hours > 23 or minutes > 59:
        raise ValueError(f"{time} is no time of day.")
    return 60 * hours + minutes""",
    hints=(
        "Get it right for a good time first. Cut the text at its colon.",
        "Unpacking and `int` already stop with the right error for many bad texts.",
        "What is left is a number that is too small or too large. For that, `raise` it yourself.",
    ),
    mistakes=(
        Mistake(
            "any-numbers",
            "You accept any two numbers. Test whether they can be an hour and a minute.",
            "def to_minutes(time):\n"
            '    hours, minutes = map(int, time.split(":"))\n'
            "    return 60 * hours + minutes",
        ),
        Mistake(
            "negative-times",
            "`int` also reads a number with a minus sign, which is no hour or minute.",
            "def to_minutes(time):\n"
            '    hours, minutes = map(int, time.split(":"))\n'
            "    if hours > 23 or minutes > 59: raise ValueError\n"
            "    return 60 * hours + minutes",
        ),
    ),
)

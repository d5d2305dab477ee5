"""Exercises of lesson 08b: writing files, and CSV."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises.cases import any_number

NOTEBOOK = "08b_the_clubs_results.ipynb"
TITLE = "The club's results"
NEEDS = ("02c", "07b", "08")

_SAVE_ROUTE = """\
def save_route(filename, route):
    with open(filename, {}) as file:
        for square in route:
            {}"""

SAVE_ROUTE = FunctionExercise(
    id="save-route",
    name="save_route",
    files={"old.txt": "h8\ng6\n"},
    cases=lambda: [
        ("new.txt", ["a1", "b3"]),
        ("new.txt", ["d4", "e6", "d4", "b5"]),
        ("old.txt", ["c2"]),
    ],
    starter=_SAVE_ROUTE.format("...", "..."),
    solution=_SAVE_ROUTE.format('"w"', 'file.write(square + "\\n")'),
    hints=(
        "The first blank is the mode for writing, as a string.",
        "The second calls the file's method `write`.",
        "`write` does not end the line. Join a newline to the square.",
    ),
    mistakes=(
        Mistake(
            "no-newline",
            "All the squares are on one line, because `write` adds no newline of its own.",
            _SAVE_ROUTE.format('"w"', "file.write(square)"),
        ),
        Mistake(
            "wrong-slash",
            "A newline is written with the other slash, which leans to the left.",
            _SAVE_ROUTE.format('"w"', 'file.write(square + "/n")'),
        ),
        Mistake(
            "added-to-the-old",
            "An older route stays in the file. Choose the mode that begins with an empty file.",
            _SAVE_ROUTE.format('"a"', 'file.write(square + "\\n")'),
        ),
    ),
)

SAVE_PAIRINGS = FunctionExercise(
    id="save-pairings",
    name="save_pairings",
    files={"old.txt": "Di - Ann\n"},
    cases=lambda: [
        ("new.txt", [("Ann", "Bo"), ("Cy", "Di")]),
        ("new.txt", [("Cy", "Ann"), ("Bo", "Di"), ("Cy", "Ann")]),
        ("old.txt", [("Bo", "Cy")]),
    ],
    starter="""\
def save_pairings(filename, pairs):
    for white, black in pairs:
        with open(filename, "w") as file:
            file.write(f"{white} - {black}\\n")""",
    solution="""\
def save_pairings(filename, pairs):
    with open(filename, "w") as file:
        for white, black in pairs:
            file.write(f"{white} - {black}\\n")""",
    hints=(
        "How many times is the file opened?",
        "Each opening with that mode wipes out what was written before.",
        "The lines with `for` and `with` must change places.",
    ),
    mistakes=(
        Mistake(
            "added-to-the-old",
            "Now nothing is lost, but last week's pairs stay in the file too. Wipe it once, and "
            "then write all the lines.",
            "def save_pairings(filename, pairs):\n"
            '    with open(filename, "a") as file:\n'
            '        file.writelines(f"{white} - {black}\\n" for white, black in pairs)',
        ),
    ),
)

READ_WRITES = ValueExercise(
    id="read-writes",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "bcd"',
    hints=(
        "Write down what is in the file after each `with`.",
        "It is the opening that wipes a file, and not the call of `write`.",
        "The third opening keeps what is there. Nobody writes a newline.",
    ),
    mistakes=(
        Mistake("never-wiped", "The second opening wipes the file.", 'prediction = "abcd"'),
        Mistake(
            "wiped-by-write",
            "Two calls of `write` in one opening come after each other. Nothing is wiped between.",
            'prediction = "cd"',
        ),
        Mistake("wiped-by-append", "The last mode keeps what is there.", 'prediction = "d"'),
        Mistake(
            "append-as-new-line",
            "The last mode begins no new line. Only `\\n` does that.",
            'prediction = "bc\\nd"',
        ),
    ),
)
GIVEN = "import csv"
RESULTS = {
    "three.csv": "Ann,Bo,1\nCy,Ann,0.5\nBo,Cy,0\n",
    "one.csv": "Bo,Ann,0\n",
    "comma.csv": '"Lee, Di",Ann,1\nAnn,Bo,1\nBo,"Lee, Di",0.5\nAnn,Bo,1\n',
}

ADD_RESULT = FunctionExercise(
    id="add-result",
    name="add_result",
    shuffled=True,
    files=RESULTS,
    cases=lambda: [("one.csv", "Cy", "Bo", 0.5), ("new.csv", "Lee, Di", "Ann", 1)],
    given=GIVEN,
    starter="""\
        writer.writerow(row)
    with open(filename, "a", newline="") as file:
def add_result(filename, white, black, score):
        writer = csv.writer(file)
    row = [white, black, score]""",
    solution="""\
def add_result(filename, white, black, score):
    row = [white, black, score]
    with open(filename, "a", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(row)""",
    hints=(
        "For each line, ask which variables it uses, and which line makes them.",
        "The two lines with the deepest indentation need the open file.",
        "The row must be ready before it is written, so make it before the file is opened.",
    ),
)

_POINTS_OF = """\
def points_of(filename, name):
    total = 0
    with open(filename, newline="") as file:
        for white, black, score in csv.reader(file):
            if white == name:
                total += float(score)
            if black == name:
                total += {}
    return total"""

POINTS_OF = FunctionExercise(
    id="points-of",
    name="points_of",
    files=RESULTS,
    cases=lambda: [(file, name) for file in RESULTS for name in ("Ann", "Bo", "Cy", "Lee, Di")],
    tidy=any_number,
    given=GIVEN,
    starter="def points_of(filename, name):\n    return ...",
    solution=_POINTS_OF.format("1 - float(score)"),
    hints=(
        "Begin as in the cell above, with the parameter in place of the file's name.",
        "A row counts only if the player is in it: as White, or as Black.",
        "The score is a string, so it needs `float`. Black gets 1 minus that number.",
    ),
    mistakes=(
        Mistake(
            "only-as-white",
            "You count only the games that the player had with White.",
            _POINTS_OF.format("0"),
        ),
        Mistake(
            "whites-points-for-black",
            "With Black, you give the player White's points. Black gets the rest of the point.",
            _POINTS_OF.format("float(score)"),
        ),
        Mistake(
            "every-game-counted",
            "You count games of other players too. Test for the name of Black as well.",
            "def points_of(filename, name):\n"
            "    rows = csv.reader(open(filename))\n"
            "    return sum(float(s) if w == name else 1 - float(s) for w, b, s in rows)",
        ),
    ),
)

SAVE_NOTICE = FunctionExercise(
    id="save-notice",
    name="save_notice",
    files={"old.txt": "Club points\nDi: 3.0\n"},
    cases=lambda: [
        ("new.txt", {"Ann": 2.5, "Bo": 1.0}),
        ("new.txt", {"Cy": 0.0, "Ann": 0.5, "Bo": 0.5}),
        ("old.txt", {"Cy": 4.0}),
        ("new.txt", {}),
    ],
    starter="def save_notice(filename, points):\n    # Write the file here.\n    ...",
    solution="""\
def save_notice(filename, points):
    with open(filename, "w") as file:
        file.write("Club points\\n")
        for name, score in points.items():
            file.write(f"{name}: {score}\\n")""",
    hints=(
        "Open the file once, for writing. All the rest happens inside that `with`.",
        "Write the heading first, and then loop over `points.items()`.",
        "An f-string makes each line. End every one with a newline, also the heading.",
    ),
)

NUMBER_LINES = FunctionExercise(
    id="number-lines",
    name="number_lines",
    extra=True,
    files={"two.txt": "milk\ntea\n", "three.txt": "brown rice\noil\noil", "old.txt": "1. salt\n"},
    cases=lambda: [("two.txt", "new.txt"), ("three.txt", "copy.txt"), ("two.txt", "old.txt")],
    starter="def number_lines(source, target):\n    # Write the file here.\n    ...",
    solution="""\
def number_lines(source, target):
    with open(source) as file:
        lines = file.read().splitlines()
    with open(target, "w") as file:
        for index in range(len(lines)):
            file.write(f"{index + 1}. {lines[index]}\\n")""",
    hints=(
        "Do it in two steps, each with a `with` of its own. First read all the lines.",
        "Then open the other file for writing, and loop over the indexes of the lines.",
        "The number is one more than the index. `splitlines` took the newlines off, so add them.",
    ),
    mistakes=(
        Mistake(
            "numbers-from-zero",
            "An index begins at 0, but the first line must get the number 1.",
            "def number_lines(source, target):\n"
            "    lines = open(source).read().splitlines()\n"
            '    with open(target, "w") as file:\n'
            '        for index, line in enumerate(lines): print(f"{index}. {line}", file=file)',
        ),
    ),
)

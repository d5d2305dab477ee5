"""Exercises of lesson 08d: modules."""

from chesslessons.authoring import Mistake, ProgramExercise, ValueExercise

NOTEBOOK = "08d_a_module_of_your_own.ipynb"
TITLE = "A module of your own"
NEEDS = ("05c", "08c")

RESULTS = {
    "two.csv": "Bo,Ann,0\nBo,Cy,0.5\n",
    "one.csv": "Di,Cy,1\n",
    "five.csv": "Cy,Bo,1\nDi,Ann,0.5\nAnn,Cy,0\nBo,Di,0\nCy,Di,1\n",
}
SCORING = """\
import csv

def read_results(filename):
    with open(filename, newline="") as file:
        return list(csv.reader(file))

def table(results):
    points = {}
    for white, black, score in results:
        points[white] = points.get(white, 0) + float(score)
        points[black] = points.get(black, 0) + 1 - float(score)
    return points
"""
FILES = {"scoring.py": SCORING, **RESULTS}

_COUNT_PLAYERS = """\
import scoring

filename = input("Which file? ")
results = {0}read_results(filename)
print("Players:", len({0}table(results)))"""

COUNT_PLAYERS = ProgramExercise(
    id="count-players",
    filename="count_players.py",
    files=FILES,
    cases=lambda: [(name,) for name in RESULTS],
    cases_are="files",
    starter=_COUNT_PLAYERS.format(""),
    solution=_COUNT_PLAYERS.format("scoring."),
    hints=(
        "Which names does the first line make known to the program?",
        "Only one: the name of the module. The functions live inside it.",
        "Write the module's name and a dot in front of both functions, or use the other import.",
    ),
)

READ_IMPORT = ValueExercise(
    id="read-import",
    name="letters",
    starter="letters = ...",
    solution='letters = "ac"',
    hints=(
        "An import runs the whole file, before the program goes on.",
        "What does `__name__` hold in a file that is imported?",
        "It holds the module's own name there, so the condition is false.",
    ),
    mistakes=(
        Mistake(
            "guard-ignored",
            'In an imported file, `__name__` is not `"__main__"`.',
            'letters = "abc"',
        ),
        Mistake(
            "import-runs-nothing",
            "An import runs the file. Its first line is not under the `if`.",
            'letters = "c"',
        ),
    ),
)

_EXPECTED_SCORE = '''\
def expected_score(mine, theirs):
    """Return the score that a player can expect from one game."""
    odds = 10 ** ((theirs - mine) / 400)
    return 1 / (1 + odds)'''
_ELO = (
    _EXPECTED_SCORE
    + """


if {}:
    mine = int(input("Your rating: "))
    theirs = int(input("Their rating: "))
    print({})"""
)

ELO_MODULE = ProgramExercise(
    id="elo-module",
    filename="elo.py",
    cases=lambda: [
        ("1500", "1700"),
        ("1500", "1500"),
        ("999", "1235"),
        ("2100", "1234"),
        ("1000", "1235"),
        ("1002", "1091"),
    ],
    starter=_ELO.format("__name__ == ...", "..."),
    solution=_ELO.format('__name__ == "__main__"', 'f"{expected_score(mine, theirs):.2f}"'),
    hints=(
        "The first blank is the name that a file has when it is run as a program.",
        "That is a string, with two underscores on each side of the word.",
        "Call the function inside an f-string, with the format `.2f`.",
    ),
    mistakes=(
        Mistake(
            "round-for-format",
            "For equal ratings you print only one decimal. A format always shows two.",
            _ELO.format('__name__ == "__main__"', "round(expected_score(mine, theirs), 2)"),
        ),
    ),
)

_REPORT = """\
import scoring

results = scoring.read_results(input("Which file? "))
points = scoring.table(results)
for name in {}:
    print(f"{{name}} {{points[name]:.1f}}")"""

CLUB_REPORT = ProgramExercise(
    id="club-report",
    filename="club_report.py",
    files=FILES,
    cases=lambda: [(name,) for name in RESULTS],
    cases_are="files",
    starter="# Read the name of a file.\n# Print a line for each player, such as: Ann 1.0",
    solution=_REPORT.format("sorted(points)"),
    hints=(
        "Begin as the program that counts the players does. You then have a dictionary.",
        "`sorted` takes a dictionary too, and gives a list of its keys.",
        "Loop over those names, and look each one up.",
    ),
    mistakes=(
        Mistake(
            "not-sorted",
            "The players come in the order of the file. Sort their names.",
            _REPORT.format("points"),
        ),
    ),
)

EXPECTED_TOTAL = ProgramExercise(
    id="expected-total",
    filename="expected_total.py",
    extra=True,
    files={"elo.py": _EXPECTED_SCORE},
    cases=lambda: [
        (*typed.split(), "")
        for typed in ("1500 1500 1700", "1200 800", "1500", "1800 1400 1450 1400 2300")
    ],
    starter="# Read your rating, and then others until a line is empty.\n# Print: Expected: 0.7",
    solution="""\
import elo

mine = int(input("Your rating: "))
total = 0
while True:
    line = input("Their rating: ")
    if line == "":
        break
    total += elo.expected_score(mine, int(line))
print(f"Expected: {total:.1f}")""",
    hints=(
        "Read your own rating once, before the loop.",
        "Then ask until you are told to stop. Here an empty line tells you so.",
        "Add up what the module's function gives for each player, and format the total at the end.",
    ),
)

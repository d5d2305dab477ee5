"""The usual mistakes with objects, files, errors, modules and chance get a true message."""

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source

WIPING = """\
        pass
    for name, score in points.items():
        with open(filename, "w") as file:
            file"""
OUTSIDE = "    for name, score in points.items():\n        file"
LOOP = "        for name, score in points.items():\n            file"
PARENTS = "super().__init__(colour, square)"

# An exercise, a part of its solution, what is written in its place, the cause, and its line.
HABITS = [
    ("club-account", "self.balance = balance", "balance = balance", "forgotten-self", 3),
    ("club-account", "self, euros", "euros", "method-parameters", 5),
    ("club-account", "self.balance += ", "balance += ", "forgotten-self", 6),
    ("pawn-class", "int(self.square[1])", "int(square[1])", "forgotten-self", 6),
    ("pawn-class", "self.square = self.square[0]", "square = self.square[0]", "forgotten-self", 9),
    ("pawn-class", "{self.square}", "{square}", "forgotten-self", 12),
    ("game-class", "self.opponent(", "opponent(", "forgotten-self", 10),
    ("player-class", "self.rating = rating", "self.rating", "attribute-not-set", 4),
    (
        "pawn-class",
        "self.square = self.square[0]",
        "return self.square[0]",
        "returned-not-stored",
        9,
    ),
    (
        "pawn-class",
        'return f"pawn on {self.square}"',
        'print("pawn on", self.square)',
        "str-prints",
        12,
    ),
    ("pawn-class", "__init__", "_init_", "method-name", 2),
    ("pawn-class", "__str__", "str", "method-name", 11),
    ("king-class", "can_go", "can_move", "method-name", 2),
    (
        "pawn-class",
        "    def __str__(self):\n    ",
        "def __str__(self):\n",
        "method-outside-class",
        11,
    ),
    ("king-class", "(Piece)", "", "no-parent-class", 1),
    ("counting-knight", PARENTS, "self.seen = 0", "parent-not-initialised", None),
    ("counting-knight", "__init__(colour", "__init__(self, colour", "wrong-super", 3),
    ("counting-knight", "super().__init__", "super.__init__", "wrong-super", 3),
    ("child-ticket", "super()", "self", "wrong-super", 3),
    ("save-notice", LOOP, WIPING, "file-wiped-in-loop", 6),
    ("save-notice", LOOP, '    with open(filename, "w") as file:\n' + LOOP, "file-wiped-again", 4),
    ("save-notice", ', "w"', "", "file-not-writable", 2),
    ("save-notice", "{score}\\n", "{score}", "no-newline", 5),
    ("save-notice", LOOP, OUTSIDE, "file-already-closed", 4),
    (
        "save-notice",
        'file.write("Club points\\n")',
        'print("Club points")',
        "printed-not-written",
        3,
    ),
    ("save-notice", "points.items()", "points", "keys-unpacked", 4),
    ("leader", "json.load(file)", "json.load(filename)", "name-for-file", 3),
    ("leader", "json.load(file)", "file.read()", "json-as-text", 3),
    ("to-rating", "raise ", "", "not-raised", 4),
    ("to-rating", "raise ", "return ", "not-raised", 4),
    ("to-rating", "raise ValueError", "print", "not-raised", 4),
    ("pawn-class", "raise ", "", "not-raised", 8),
    ("add-until-stop", "break", "continue", "continue-for-break", 5),
    ("count-until-stop", "        continue\n", "", "missing-continue", 9),
    ("club-report", "scoring.table", "table", "module-name-missing", 4),
    ("straight-distance", "math.sqrt", "sqrt", "module-name-missing", 2),
    ("throws-until", "randint(1, 6)", "randint(1, 5)", "too-slow", 3),
]


def verdict_on(name, old, new):
    exercise = COURSE.find(name)
    assert old in exercise.solution
    return judge_source(exercise, exercise.solution.replace(old, new, 1))


@pytest.mark.parametrize(("name", "old", "new", "cause", "line"), HABITS)
def test_a_usual_mistake_is_named_with_its_line(name, old, new, cause, line):
    verdict = verdict_on(name, old, new)
    assert (verdict.mistake, verdict.excerpt and verdict.excerpt[0]) == (cause, line), verdict
    assert "There is no file" not in verdict.message and "forever" not in verdict.message


def test_a_file_that_is_opened_in_every_round_is_named_also_where_one_was_there_before():
    source = COURSE.find("save-pairings").starter.replace("white", "one")
    assert judge_source(COURSE.find("save-pairings"), source).mistake == "file-wiped-in-loop"


def test_a_die_with_a_zero_fails():
    assert verdict_on("throws-until", "randint(1, 6)", "randint(0, 6)").mistake.startswith("chance")


def test_input_that_the_solution_leaves_unread_too_is_no_mistake():
    verdict = verdict_on("knights-game", 'print("Black jumps to", square)', "pass")
    assert "should print `Black jumps to" in verdict.message and "reads only" not in verdict.message

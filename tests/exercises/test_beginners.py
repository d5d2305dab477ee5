"""Wrong answers that once got a false message, or none, and right ones that failed."""

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source

BEST = "max(legal_moves(history), key=lambda end: room(history, end))"
KEYED = "sorted(names, key=lambda name: -points[name])"
NEXT_SQUARE = "\n\n    def __str__"
LOOKING_AHEAD = """\
def can_win(history):
    for end in legal_moves(history):
        if not can_win(history + [end]):
            return True
    return False
def answers(history):
    return len([end for end in legal_moves(history) if not can_win(history + [end])])
def my_move(history):
    return min(legal_moves(history), key=lambda end: answers(history + [end]))
def lazy_move(history):"""

# An exercise, a part of its solution, what stands in its place, and words of the message.
WRONG = [
    ("new-rating", "surprise)", "surprise, 0)", "so it gives a float"),
    ("taxi-fare", "1.15", "1,15", "`1,15` has a comma"),
    ("random-jump", "random.choice(moves)", "moves[random.randint(1, 8)]", "out of range"),
    ("draw-lots", "    lot =", "    random.seed(1)\n    lot =", "every time"),
    ("draw-lots", "random.randint(1, 2)", "random.choice(1, 2)", "takes one list"),
    ("warmest-day", 'if line == "":', 'if float(line) == "":', "an empty text"),
    ("warmest-day", 'if line == "":', 'if float(line) == "":', "and an empty line"),
    ("jump-grid", "[row][column]", "[row, column]", "Each needs its own"),
    ("bill-total", "import csv", "", "`import csv`"),
    ("bill-total", "csv.reader(file)", "file", "to unpack into the 3 variables."),
    ("rain-file", "FileNotFoundError:", "KeyError:", "catch"),
    ("leader", "with open(filename) as file:", "for file in [filename]:", "only the file's name"),
    ("to-rating", "raise ValueError", "raise ", "`raise` needs an error"),
    ("first-repeat", "seen = []", "seen = set()", "Its method for that is `add`"),
    ("ranking", KEYED, "sorted(names, key=points)", "it must be a function"),
    ("ranking", "name: -", "name: return -", "has no `return`"),
    ("careful-move", BEST, "max(legal_moves(history), key=3)", "it must be a function"),
    ("points-of", 'newline=""', '"w"', "opened for writing"),
    ("club-account", "+= euros", "+= self.euros", "is a parameter"),
    ("club-account", "self, euros", "self.euros", "cannot have a dot"),
    ("pawn-class", NEXT_SQUARE, "\n        return self.square" + NEXT_SQUARE, "only change"),
    ("route-class", "[start]", "[start]\n        self.here = start", "hides the method"),
    ("route-class", "self.squares = self.squares[:-1]", "self.squares[:-1]", "thrown away"),
    ("queen-class", "self, across", "across", "must be `self`"),
    ("child-ticket", "price() / 2", "price / 2", "without being called"),
    ("waiting-room", "return first", "print(first)", "does not return it"),
    ("chess-clock", "        else:", '        if self.turn == "black":', "the one on line 10"),
    ("two-players", "print(winner(history),", "print(player(history),", "whose turn it is"),
    ("two-players", "is None", "is not None", "must be `True`"),
    ("knights-game", "print(winner(", "print(player(", "of the lines that count"),
    ("knights-game", "START = ", "from rules import START\nFIRST = ", "may not import `rules`"),
    ("knights-game", "START = ", "from rules import *\nFIRST = ", "may not import `rules`"),
    ("knights-game", "START = ", "import rules\nSTART = rules.START or ", "may not import `rules`"),
    ("legal-moves", "jumps_from(", "knight_moves(", "without `knight_moves`"),
    ("easy-plan", "twin(last)", "twin(system(last))", "is a system already"),
    ("is-home", "return ", "return 2, ", "with commas between them"),
    ("my-move", "    return moves[0]", "        return moves[-1]", "inside the loop"),
]


def verdict_on(name, old, new):
    exercise = COURSE.find(name)
    assert old in exercise.solution
    return judge_source(exercise, exercise.solution.replace(old, new, 1))


@pytest.mark.parametrize(("name", "old", "new", "words"), WRONG)
def test_the_message_says_what_is_wrong(name, old, new, words):
    verdict = verdict_on(name, old, new)
    assert not verdict and words in verdict.message, verdict


def test_a_path_that_is_trapped_is_not_told_that_all_is_well():
    path = ["c3", "a4", "b2", "d1", "f2", "e4", "g3", "h1"]
    assert "any more" in judge_source(COURSE.find("whole-system"), f"my_system = {path}").message


def test_a_helper_that_was_copied_rightly_is_not_blamed():
    verdict = verdict_on("rules-module", "return player(history[:-1])", "return player(history)")
    assert not verdict and "wrong way round" not in verdict.message


def test_a_known_mistake_is_not_pinned_on_a_line_that_cures_it_by_luck():
    exercise = COURSE.find("two-players")
    code = exercise.solution.replace("print(winner(", "print(player(").replace("That is not", "Un")
    verdict = judge_source(exercise, code)
    assert verdict.mistake == "loser-named" and "append" not in str(verdict.excerpt)


# An exercise, a part of its solution, what stands in its place, and words that would be false.
NOT_SAID = [
    ("knights-game", "across == 1", "across == 0", "return legal_moves(history)[0]"),
    ("knights-game", "(history)) > 0", "(history)) >= 0", "Read once"),
    ("count-until-stop", "count = 0", "count = 1", "`break` ends it"),
    ("longest-dry", "            dry = 0", "            dry = 1", "only before the loop"),
]


@pytest.mark.parametrize(("name", "old", "new", "words"), NOT_SAID)
def test_a_line_that_is_right_is_not_blamed(name, old, new, words):
    verdict = verdict_on(name, old, new)
    assert not verdict and words not in f"{verdict.message} {verdict.excerpt}", verdict


def test_a_recursion_is_given_no_figure_from_an_inner_call():
    code = "def ways_up(n):\n    if n <= 2:\n        return n\n    return (n - 1) + (n - 2)"
    assert "but it must be" not in judge_source(COURSE.find("ways-up"), code).message


def test_a_game_may_print_what_it_likes_before_its_last_line():
    assert verdict_on(
        "knights-game", "    print(winner(", '    print("The end")\n    print(winner('
    )


@pytest.mark.slow
def test_a_game_may_have_a_slow_opponent():
    assert verdict_on("knights-game", "def my_move(history):", LOOKING_AHEAD)

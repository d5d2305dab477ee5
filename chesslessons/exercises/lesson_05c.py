"""Exercises of lesson 05c: writing tests."""

from chesslessons.authoring import Mistake, TestsExercise, ValueExercise
from chesslessons.exercises import lesson_05b
from chesslessons.exercises.lesson_05b import JUMPS_LEGAL

NOTEBOOK = "05c_who_checks_the_checker.ipynb"
TITLE = "Who checks the checker?"
NEEDS = ("05b",)

READ_ASSERTS = ValueExercise(
    id="read-asserts",
    name="line",
    starter="line = ...",
    solution="line = 4",
    hints=(
        "Work out each claim, from the top. A true one does nothing.",
        "A set holds each value only once.",
        "Python stops at the first claim that is false, and never sees the rest.",
    ),
    mistakes=(
        Mistake(
            "later-claim",
            "That claim is false, but Python never gets there. An earlier one is false too.",
            "line = 5",
        ),
        Mistake(
            "true-claim",
            "Line 3 compares the last square with the first, and both are a1.",
            "line = 3",
        ),
    ),
)

_TEST_TOP = "def test_top(is_top):\n    assert is_top({})\n    assert not is_top({})"

TEST_IS_TOP = TestsExercise(
    id="test-is-top",
    name="test_top",
    subject="is_top",
    right="def is_top(square): return int(square[1]) >= 5",
    wrong=(
        Mistake(
            "boundary-too-high",
            "It says no to the lowest of the top rows. Try a square just above the boundary.",
            "def is_top(square): return int(square[1]) > 5",
        ),
        Mistake(
            "boundary-too-low",
            "It says yes to the highest of the bottom rows. Try a square just below the boundary.",
            "def is_top(square): return int(square[1]) >= 4",
        ),
    ),
    starter=_TEST_TOP.format("...", "..."),
    solution=_TEST_TOP.format('"e5"', '"e4"'),
    hints=(
        "Each blank is the name of a square, as a string.",
        "Nearly every wrong version is right about rows 1 and 8, so those show little.",
        "The answer changes between two rows. Take a square from each of them.",
    ),
)

_TEST_COUNT = """\
def test_count(count_dark):
    assert count_dark([]) == 0
    assert count_dark(["a1", "b1"]) == 1
    assert count_dark(["a1", "b2", "h8"]) == {}"""

TEST_COUNT_DARK = TestsExercise(
    id="test-count-dark",
    name="test_count",
    subject="count_dark",
    given="from chesslessons import square_colour",
    right='def count_dark(squares): return sum(square_colour(s) == "dark" for s in squares)',
    wrong=(
        Mistake(
            "stops-at-one",
            "It stops at the first dark square. Keep a case with several, and correct its number.",
            'def count_dark(squares): return int("dark" in map(square_colour, squares))',
        ),
        Mistake(
            "counts-all",
            "It counts every square. Keep a case that has a light square in it.",
            "def count_dark(squares): return len(squares)",
        ),
    ),
    starter=_TEST_COUNT.format(2),
    solution=_TEST_COUNT.format(3),
    hints=(
        "Work out each answer by hand, and do not trust the number that is there.",
        "If you are not sure of a colour, ask `square_colour` in a new cell.",
        "a1, b2 and h8 all lie on one diagonal.",
    ),
)


GIVEN = "from chesslessons import all_squares, knight_moves, square_colour, system"


def _checker(rule: str) -> str:
    return f"def is_tour(p): return {rule}"


TEST_THE_CHECKER = TestsExercise(
    id="test-the-checker",
    name="test_checker",
    subject="is_tour",
    given=f"{GIVEN}\nfrom chesslessons.tours import basic_tour",
    right=lesson_05b.IS_TOUR.solution,
    wrong=(
        Mistake(
            "always-no",
            "This checker says `False` to everything. Do you try a real tour?",
            _checker("False"),
        ),
        Mistake(
            "length-unchecked",
            "This checker accepts a path that is good, but stops too early.",
            _checker(f"len(set(p)) == len(p) and {JUMPS_LEGAL}"),
        ),
        Mistake(
            "jumps-unchecked",
            "This checker accepts all 64 squares in any order. It never looks at the jumps.",
            _checker("len(p) == len(set(p)) == 64"),
        ),
        Mistake(
            "repeats-unchecked",
            "This checker never looks for repeats. It does look at the length and the jumps, so "
            "your path with a repeat must have 64 squares, and only real jumps.",
            _checker(f"len(p) == 64 and {JUMPS_LEGAL}"),
        ),
        Mistake(
            "too-long-accepted",
            "This checker counts only the different squares. It accepts a tour that goes on with "
            "one more real jump, such as the jump back.",
            _checker(f"len(set(p)) == 64 and {JUMPS_LEGAL}"),
        ),
        Mistake(
            "last-jump-unchecked",
            "This checker looks at every jump except the very last one.",
            _checker("len(p) == len(set(p)) == 64 and " + JUMPS_LEGAL.replace("p[1:]", "p[1:-1]")),
        ),
    ),
    starter="""\
def test_checker(is_tour):
    good = list(basic_tour("a1"))
    assert ...""",
    solution="""\
def test_checker(is_tour):
    good = list(basic_tour("a1"))
    assert is_tour(good)
    assert not is_tour(good[:-1])
    assert not is_tour(good + [good[-2]])
    assert not is_tour(good[1:] + [good[0]])
    assert not is_tour(["a1", "b3"] * 32)""",
    hints=(
        "Begin with the real tour. Then add an `assert not` for each way to break a rule.",
        "A slice of a tour has good jumps and no repeats. Only its length is wrong.",
        "A knight that goes to and fro between two squares makes only real jumps. "
        "`*` repeats a list.",
    ),
)

_PRICE = "def ticket_price(age): return 0 if age < {} else 5 if age < {} else 12"

TEST_TICKETS = TestsExercise(
    id="test-tickets",
    name="test_tickets",
    extra=True,
    subject="ticket_price",
    right=_PRICE.format(6, 18),
    wrong=(
        Mistake("free-too-long", "It is free for one year too long.", _PRICE.format(7, 18)),
        Mistake("paid-too-soon", "It makes children pay one year too soon.", _PRICE.format(5, 18)),
        Mistake("cheap-too-long", "It is cheap for one year too long.", _PRICE.format(6, 19)),
        Mistake("full-too-soon", "It asks the full price one year too soon.", _PRICE.format(6, 17)),
    ),
    starter="def test_tickets(ticket_price):\n    assert ...",
    solution="""\
def test_tickets(ticket_price):
    assert ticket_price(5) == 0
    assert ticket_price(6) == 5
    assert ticket_price(17) == 5
    assert ticket_price(18) == 12""",
    hints=(
        "Each claim compares one call with the price that it must give.",
        "The price changes at two ages, so there are two boundaries.",
        "Try the age on each side of both. That makes four claims.",
    ),
)

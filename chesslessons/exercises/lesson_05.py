"""Exercises of lesson 05: the basic tour."""

from itertools import pairwise

from chesslessons.authoring import (
    FunctionExercise,
    Mistake,
    ValueExercise,
)
from chesslessons.board import SQUARES, parse_square
from chesslessons.drawing.boards import draw_board
from chesslessons.exercises import played
from chesslessons.exercises.cases import (
    Cases,
    any_order,
    any_spelling,
    is_square,
    judge_jumps,
    some_tours,
)
from chesslessons.knight import knight_moves
from chesslessons.tours import basic_tour
from chesslessons.tours.systems import quadrant, system

NOTEBOOK = "05_basic_tour.ipynb"
TITLE = "The basic tour"
NEEDS = ("03c", "04d")
ROAD = "the tour"

ONWARD_JUMP = ValueExercise(
    id="onward-jump",
    name="next_square",
    starter="next_square = ...",
    solution='next_square = "d1"',
    tidy=any_spelling,
    hints=(
        "The knight stands on f2. Which of its jumps leave the quadrant?",
        "You need a left-hand diamond again. Picture that shape in the quadrant on the left.",
        "It has two corners of its quadrant: the top left one, and the bottom right one.",
    ),
    mistakes=(
        Mistake(
            "other-system",
            "d3 is on the edge of its quadrant, and not in a corner. That is a square system.",
            'next_square = "d3"',
        ),
        *(
            Mistake(
                f"same-quadrant-{square}",
                f"{square} is in the same quadrant, and in another system.",
                f'next_square = "{square}"',
            )
            for square in ("g4", "h3")
        ),
        Mistake("visited-h1", "The knight has been on h1 already.", 'next_square = "h1"'),
        Mistake("visited-e4", "The knight has been on e4 already.", 'next_square = "e4"'),
    ),
)

WAY_ROUND = ValueExercise(
    id="way-round",
    name="first_jump",
    starter="first_jump = ...",
    solution='first_jump = "h8"',
    tidy=any_spelling,
    hints=(
        "The knight has two neighbours in its shape. It starts with one and ends on the other.",
        "Which of the two is nearer the centre? That is where you want to end.",
        "So the first jump goes to the other one.",
    ),
    mistakes=(
        Mistake(
            "centre-first",
            "Then you end in the corner, with no way out. Keep the centre for the end.",
            'first_jump = "e5"',
        ),
        Mistake("opposite-corner", "f7 is in the shape, but two jumps away.", 'first_jump = "f7"'),
    ),
)


def _judge_shapes(path: object) -> str | None:
    if not isinstance(path, list) or len(path) != 16 or not all(map(is_square, path)):
        return "The path must have all four shapes. A line without `+` throws the old path away."
    return judge_jumps(path)


SHAPES_IN_ORDER = ValueExercise(
    id="shapes-in-order",
    name="path",
    shuffled=True,
    starter="""\
path = ["g1", "h3", "f4", "e2"]
path = path + ["f8", "h7", "g5", "e6"]
path = path + ["c1", "a2", "b4", "d3"]
path = path + ["c5", "a6", "b8", "d7"]""",
    solution="""\
path = ["g1", "h3", "f4", "e2"]
path = path + ["c1", "a2", "b4", "d3"]
path = path + ["c5", "a6", "b8", "d7"]
path = path + ["f8", "h7", "g5", "e6"]""",
    judge=_judge_shapes,
    picture=lambda path: draw_board(path=path, quadrants=True),
    hints=(
        "The line without `+` makes the path, so it stays first. It ends on e2.",
        "Look at the first square of each other line. Which one is a jump from e2?",
        "Go on from the last square of that line in the same way.",
    ),
)

RULE_OF_THUMB = ValueExercise(
    id="rule-of-thumb",
    name="last_square",
    starter="last_square = ...",
    solution='last_square = "c8"',
    tidy=any_spelling,
    hints=(
        "The knight can end this shape on b5 or on c8. Look at the jumps from each.",
        "An onward jump lands on a free square of the same system, in another quadrant.",
        "The bottom left shape is full already. From which square can you reach the top right?",
    ),
    mistakes=(
        Mistake(
            "nearer-the-centre",
            "b5 is nearer the centre. But its only jump to this system in another quadrant "
            "goes to a3, and the knight has been there.",
            'last_square = "b5"',
        ),
        Mistake("middle-square", "Both ways round pass a7 halfway.", 'last_square = "a7"'),
        Mistake(
            "onward-square",
            "That is where the onward jump lands. From which square of the shape?",
            'last_square = "e7"',
        ),
    ),
)


def _can_fill_its_system(path: list[str]) -> bool:
    """Say whether a path can go on, shape by shape, over all 16 squares of its system."""
    free = (end for end in knight_moves(path[-1]) if system(end) == system(path[0]))
    ends = (end for end in free if quadrant(end) == quadrant(path[-1]) or len(path) % 4 == 0)
    return len(path) == 16 or any(_can_fill_its_system([*path, e]) for e in ends if e not in path)


def _judge_system(answer: object) -> str | None:
    if not isinstance(answer, list | tuple):
        return 'Write a list of square names, each between quotes, like `["c3", "d1"]`.'
    for item in answer:
        if not is_square(item):
            return f"`{item!r:.20}` is not a square. Each name needs quotes, and a comma after it."
    path = [parse_square(square) for square in answer]
    if path[:1] != ["c3"]:
        return "The list must begin with c3."
    for number, (start, end) in enumerate(pairwise(path), 1):
        if complaint := judge_jumps([start, end]):
            return complaint
        if end in path[:number]:
            return f"The knight comes to {end} twice."
        if system(end) != system("c3"):
            return f"{end} is in the {system(end)} system, and c3 is in the {system('c3')} system."
        if quadrant(end) != quadrant(start) and number % 4:
            return f"The jump from {start} to {end} leaves a shape before it is full."
    if not _can_fill_its_system(path):
        return "This cannot reach all 16 squares any more. Look where each shape must end."
    if len(path) < 16:
        return f"So far, all is well. You have {len(path)} of the 16 squares."
    if all(system(end) == system("c3") for end in knight_moves(path[-1])):
        return f"No jump from {path[-1]} leads to a new system. Go the other way round its shape."
    return None


def _draw_system(answer: object) -> object:
    if isinstance(answer, list | tuple) and answer and all(map(is_square, answer)):
        return draw_board(path=answer, quadrants=True)
    return None


WHOLE_SYSTEM = ValueExercise(
    id="whole-system",
    name="my_system",
    starter='my_system = ["c3", ...]',
    solution="""\
my_system = ["c3", "d1", "b2", "a4"]
my_system = my_system + ["b6", "a8", "c7", "d5"]
my_system = my_system + ["f6", "e8", "g7", "h5"]
my_system = my_system + ["g3", "h1", "f2", "e4"]""",
    judge=_judge_system,
    picture=_draw_system,
    hints=(
        "c3 is an inner square of its quadrant. Its shape is the diamond c3, a4, b2, d1.",
        "Run the cell after each shape. The check draws your path, and says if it is right so far.",
        "Before each shape, choose the square to end on. It needs a jump to the next diamond.",
    ),
)

TOUR_UNAIDED = played.TOUR_UNAIDED


def _paths_and_squares() -> Cases:
    paths = [["a3", "b1"], [], list(basic_tour("d4"))[:24], list(basic_tour("b7"))[:40]]
    return [(["a3", "b1"], "c4"), *((path, square) for path in paths for square in SQUARES)]


_ONWARD = "def onward_jumps(path, s): return [e for e in knight_moves(s) if {}]"

ONWARD_JUMPS = FunctionExercise(
    id="onward-jumps",
    name="onward_jumps",
    extra=True,
    cases=_paths_and_squares,
    tidy=any_order,
    given="from chesslessons import knight_moves, quadrant, system",
    starter="""\
def onward_jumps(path, square):
    return ...""",
    solution="""\
def onward_jumps(path, square):
    found = []
    for end in knight_moves(square):
        same_system = system(end) == system(square)
        if same_system and quadrant(end) != quadrant(square) and end not in path:
            found.append(end)
    return found""",
    hints=(
        "Collect from `knight_moves(square)`, as you did for the jumps within a shape.",
        "A jump must pass three tests. Join them with `and`.",
        "The systems are equal, the quadrants are not, and the end is `not in` the path.",
    ),
    mistakes=(
        Mistake(
            "path-ignored",
            "You keep squares that the path has visited. An onward jump lands on a free square.",
            _ONWARD.format("system(e) == system(s) and quadrant(e) != quadrant(s)"),
        ),
        Mistake(
            "own-shape-kept",
            "You keep jumps within the shape. An onward jump goes to another quadrant.",
            _ONWARD.format("system(e) == system(s) and e not in path"),
        ),
    ),
)

_COOKS = ["Ann", "Bo", "Cy", "Di", "Ed"]

WHOSE_TURN = FunctionExercise(
    id="whose-turn",
    name="whose_turn",
    extra=True,
    cases=lambda: [(_COOKS[:few], day) for few in (3, 2, 5, 1) for day in (*range(12), 365)],
    allowed=lambda names, day: len(names) > 0 and day >= 0,
    starter="""\
def whose_turn(names, day):
    return ...""",
    solution="""\
def whose_turn(names, day):
    return names[day % len(names)]""",
    hints=(
        "With three names, the days 0, 1, 2, 3, 4, 5 need the indexes 0, 1, 2, 0, 1, 2.",
        "Those are the remainders after dividing by 3.",
        "The list may have any length, so divide by `len(names)`.",
    ),
    mistakes=(
        Mistake(
            "index-returned",
            "That is the right index. Use it to pick a name out of `names`.",
            "def whose_turn(names, day): return day % len(names)",
        ),
    ),
)


GIVEN = "from chesslessons import all_squares, knight_moves, square_colour, system"


def _leaving_paths() -> Cases:
    """Ends of basic tours, and paths that come back to their system or repeat a square."""
    ends = [tour[skip:] for tour in some_tours() for skip in range(47, -1, -1)]
    returning = ["a1 b3 c1 b3", "b1 a3 c2 d4 e6", "e4 f6 g8 f6 h5 g3", "a1 b3 a1 c2 a3"]
    circling = ["a1", "b3", "d4", "c2"] * 5 + ["a3"]
    return [(path,) for path in [*ends, *map(str.split, returning), circling]]


FIRST_STRETCH = FunctionExercise(
    id="first-stretch",
    name="first_stretch",
    extra=True,
    cases=_leaving_paths,
    given=GIVEN,
    starter="""\
def first_stretch(path):
    count = 0
    while system(path[count]) == system(path[0]):
        count + 1
    return count""",
    solution="""\
def first_stretch(path):
    count = 0
    while system(path[count]) == system(path[0]):
        count += 1
    return count""",
    other_solutions=(
        """\
def first_stretch(path):
    count = 0
    for square in path:
        if system(square) != system(path[0]):
            break
        count += 1
    return count""",
    ),
    hints=(
        "This loop never ends. For it to end, something in its condition must change.",
        "What is `count` after the first round? And after the second?",
        "`count + 1` works out a number, but nothing stores it.",
    ),
    mistakes=(
        Mistake(
            "counts-after-leaving",
            "You also count the squares that the path visits when it comes back to its system. "
            "Stop at the first square of another system.",
            "def first_stretch(path): return sum(system(s) == system(path[0]) for s in path)",
        ),
    ),
)

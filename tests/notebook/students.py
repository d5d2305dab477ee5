"""Ways in which students write an answer, and spread, copy and decorate it over a lesson."""

import copy
from dataclasses import dataclass
from functools import cache
from uuid import UUID

import nbformat

from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Kind
from lessontutor.source.names import set_by

DARK = "def is_dark(square):\n    return (ord(square[0]) + int(square[1])) % 2 == 0"
BY_HELPER = 'def colour_of(square):\n    return "dark" if is_dark(square) else "light"'
BY_TABLE = "def colour_of(square):\n    return TABLE[square]"
EVERY = 'EVERY = [c + r for c in "abcdefgh" for r in "12345678"]'
FILL = 'for s in EVERY:\n    shade = "dark" if is_dark(s) else "light"\n    TABLE[s] = shade'
INDENTED = FILL.replace("\n", "\n    ")
RIGHT_COLOUR = COURSE.find("colour-of").solution


@dataclass(frozen=True)
class Way:
    """An answer in pieces, which must be run in this order. The last sets the answer's name."""

    exercise: str
    pieces: tuple[str, ...]
    is_right: bool = True
    finish: str = ""
    """What must be run between the answer and its check."""


def colour(*pieces, **more):
    return Way("colour-of", pieces, **more)


def solved(name):
    return Way(name, (COURSE.find(name).solution,))


def spoilt(name, old, new):
    assert old in COURSE.find(name).solution
    return Way(name, (COURSE.find(name).solution.replace(old, new),), False)


QUICK = [
    colour(RIGHT_COLOUR),
    colour(DARK, BY_HELPER),
    colour(DARK, "from functools import cache", "@cache\n" + BY_HELPER),
    colour(DARK, "def same(f):\n    return lambda *a: f(*a)", "@same\n" + BY_HELPER),
    colour("is_dark = lambda s: (ord(s[0]) + int(s[1])) % TWO == 0", "TWO = 2", BY_HELPER),
    colour(DARK, EVERY, "TABLE = {}", FILL, BY_TABLE),
    colour(DARK, EVERY, "TABLE = {}", BY_TABLE, finish=FILL),
    colour(DARK, EVERY, "TABLE = {}", f"def fill():\n    {INDENTED}", "fill()", BY_TABLE),
    colour(DARK, EVERY, f"def fill(TABLE):\n    {INDENTED}", "TABLE = {}\nfill(TABLE)", BY_TABLE),
    colour(
        DARK,
        EVERY,
        f"def fill():\n    global TABLE\n    TABLE = {{}}\n    {INDENTED}",
        "fill()",
        BY_TABLE,
    ),
    colour(DARK, EVERY, "TABLE = {}\nmine = TABLE", FILL.replace("TABLE", "mine"), BY_TABLE),
    colour(DARK, EVERY, "TABLE = {}", FILL.replace("EVERY", "EVERY + [None]"), BY_TABLE),
    colour(
        DARK,
        "known = {}",
        "def colour_of(square):\n    if square not in known:\n"
        '        known[square] = "dark" if is_dark(square) else "light"\n    return known[square]',
    ),
    colour(
        DARK,
        'class Painter:\n    def paint(self, s):\n        return "dark" if is_dark(s) else "light"',
        "colour_of = Painter().paint",
    ),
    colour(
        "from math import *", RIGHT_COLOUR.replace("(column + row) % 2", "fmod(column + row, 2)")
    ),
    colour(DARK.replace("== 0", "== 1"), BY_HELPER, is_right=False),
    colour(DARK, EVERY, "TABLE = {}", FILL.replace("EVERY", "EVERY[1:]"), BY_TABLE, is_right=False),
    colour(EVERY, "TABLE = {s: square_colour(s) for s in EVERY}", BY_TABLE, is_right=False),
    colour("from chesslessons import square_colour as colour_of", is_right=False),
    spoilt("colour-of", "== 0", "== 1"),
    solved("board-squares"),
    Way("board-squares", ("side = 8", "squares = side * side")),
    Way(
        "board-squares",
        ("rows = []", "for n in range(8):\n    rows.append(8)", "squares = sum(rows)"),
    ),
    Way("board-squares", ("def area(n):\n    return n * n", "squares = area(8)")),
    Way("board-squares", ("counted = 64", "squares = counted"), False),
    spoilt("board-squares", "8 * 8", "8 + 8"),
    Way("top-of-column", ('square = "c5"', 'top = square[0] + "8"')),
    Way("top-of-column", ('square = "c5"', 'top = "c8" + square[2:]'), False),
    *map(solved, ["split-moves", "count-trap", "zone-order", "trace-conditions", "chess-moves"]),
    Way("count-trap", ('prediction = "Nf3"',), False),
    spoilt("chess-moves", "count + 1", "count + 2"),
    spoilt("trace-conditions", "True ", "False"),
]
SLOW = [
    *map(
        solved,
        ["knight-move", "test-the-checker", "count-games", "draw-chessboard", "four-systems"],
    ),
    Way(
        "is-jump",
        (
            "def columns_apart(a, b):\n    return abs(ord(a[0]) - ord(b[0]))",
            *solved("is-jump").pieces,
        ),
    ),
    colour(
        "from chesslessons import *",
        "def colour_of(s):\n    return ['light', 'dark'][knight_distance('a1', s) % 2 == 0]",
    ),
    spoilt("four-systems", "plt.show()", "plt.plot([0, 7], [0, 7])"),
    spoilt("test-the-checker", "assert not is_tour(good[:-1])", "return"),
]

# `in_notebook` and `input` are put into the kernel. In a check this loop would never end.
SLOW_LINE = 'while "in_notebook" not in dir():\n    pass'
TRIALS = [
    "print({use})",
    "%time {use}",
    "%timeit -n 1 -r 1 {use}",
    "took = %time {use}",
    "here = %pwd",
    "print(tried.upper(), {use})",
    "shade = input().strip()",
    "display({use}); s = 1",
    "1 / 0",
    "hint({id!r})",
]


@cache
def _lesson(name):
    home = next(each for each in COURSE.lessons if COURSE.find(name) in each.exercises)
    notebook = nbformat.read(COURSE.originals / home.notebook, 4)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in notebook.cells:
        cell.outputs = []  # The numbers stay, as in a lesson that is opened for the first time.
    return notebook


class Student:
    """Works on one exercise at a desk. `shown` is what the last check of the answer said."""

    def __init__(self, desk, way, random, trials):
        self.desk, self.way, self.random, self.trials = desk, way, random, trials
        self.exercise = COURSE.find(way.exercise)
        desk.notebook = copy.deepcopy(_lesson(way.exercise))
        self.cells, self.own = desk.notebook.cells, desk.cell(way.exercise)
        self.check = self.own
        self.is_code = not self.exercise.magic and self.exercise.kind is not Kind.PROGRAM
        self.in_page_order = True

    def maybe(self, chance=0.3):
        return self.random.random() < chance

    def add(self, source, place, like=None):
        """Put a cell at a place. One that is pasted is `like` the cell that it was copied from."""
        cell = nbformat.v4.new_code_cell(
            source, metadata=copy.deepcopy(like.metadata if like else {})
        )
        cell.id = str(UUID(int=self.random.getrandbits(128)))
        self.cells.insert(place, cell)
        return cell

    def above(self):
        return self.cells.index(self.own)

    def anywhere(self):
        self.in_page_order = False
        near = self.random.choice([self.above(), self.cells.index(self.check) + 1])
        return self.random.choice([near, near, self.random.randint(1, len(self.cells))])

    def work(self):
        self.run_what_is_given()
        self.make_a_copy()
        *helpers, answer = self.way.pieces
        apart = self.random.randint(0, len(helpers))
        written = self.write_helpers(helpers[:apart])
        code = "\n".join([*helpers[apart:], answer])
        if self.way.finish:
            code += "\n" + self.way.finish
        self.write_answer(self.decorated(code) if self.is_code else code)
        self.rearrange()
        self.desk.save()
        self.shown = self.desk.run(self.check)
        if written and self.maybe(0.2) and written[0].source.startswith("def "):
            self.desk.run(written[0])
        self.make_a_copy()
        self.tidy_up()

    def run_what_is_given(self):
        self.desk.run(self.cells[0])
        if self.exercise.given:
            self.desk.run(self.add(self.exercise.given, 1))
        self.desk.run(self.add('tried = "a1"', 1))
        if self.is_code and self.maybe(0.2):
            self.desk.run(self.add(self.exercise.solution, 2))  # A lesson's worked example.

    def make_a_copy(self):
        """Try something else in a copy of the cell, and leave it there."""
        if not self.maybe(0.2):
            return
        wrong = [way for way in QUICK + SLOW if way.exercise == self.way.exercise]
        wrong = [way.pieces[0] for way in wrong if not way.is_right and len(way.pieces) == 1]
        source = self.exercise.cell(self.random.choice([*wrong, self.exercise.starter]))
        if self.exercise.kind is Kind.PROGRAM and self.maybe(0.5):
            source = "%%program trial.py\nprint('trial')"
        cell = self.add(source, self.anywhere(), like=self.own)
        self.run_or_not(cell)

    def run_or_not(self, cell):
        if self.maybe(0.6):
            self.desk.run(cell)
        elif self.maybe(0.6):  # It was run on another day.
            cell.execution_count = self.random.randint(1, 12)

    def write_helpers(self, helpers):
        cells = []
        for piece in helpers:
            if piece == DARK and self.maybe():
                self.run_or_not(self.add(DARK.replace("% 2", "% 3"), self.anywhere()))
            cells.append(self.add(piece, self.anywhere() if self.maybe() else self.above()))
            self.desk.run(cells[-1], "%%time\n" + piece if self.maybe(0.1) else piece)
        return cells

    def decorated(self, code):
        name = self.exercise.answer_name
        use = 'colour_of("c3")' if name == "colour_of" else name
        for trial in self.random.sample(self.trials, self.random.choice([0, 1, 1, 2])):
            code += "\n" + trial.format(use=use, id=self.exercise.id)
        return self.random.choice(["", "", "", "%%time\n", "%%steps\n", "# Mine.\n"]) + code

    def write_answer(self, code):
        name, source = self.exercise.answer_name, self.exercise.cell(code)
        if self.exercise.kind is Kind.PROGRAM and self.maybe():
            source = source.replace("%%program", "%%writefile")
        if self.maybe(0.15):  # In a copy, and the starter stays.
            self.check = self.own = self.add(source, self.anywhere(), like=self.own)
        elif self.is_code and name in set_by(code) and self.maybe(0.15):  # By another name.
            check = f'check("{self.exercise.id}", my_own)'
            source = source.replace(name, "my_own").rpartition("check(")[0] + check
        self.own.source = source

    def rearrange(self):
        place = self.above()
        if self.maybe(0.2):
            first, _, last = self.own.source.rpartition("\n")
            self.own.source = last  # As in JupyterLab, the lower half keeps the id.
            self.own = self.add(first, place, like=self.own)
            self.desk.run(self.own)

    def tidy_up(self):
        """Lose what can be lost, short of the only sign of which code is the answer."""
        is_renamed = "my_own" in self.own.source
        is_tagged = bool(self.own.metadata) and not is_renamed
        if self.maybe(0.2):
            for number, cell in enumerate(self.cells):
                cell.id, cell.metadata = f"cell-{number}", {}
        elif is_tagged and not self.way.finish and self.maybe(0.2):
            self.check.source = self.check.source.rpartition("check(")[0]
        if self.in_page_order and not is_renamed and self.maybe(0.4):
            for cell in self.cells:
                cell.outputs, cell.execution_count = [], None

"""%%steps and step_through, in a real kernel."""

import re

import nbformat
import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.grading.cells import answers_in
from lessontutor.work import record
from lessontutor.work.saved import read_cells
from tests.notebook.desk import Desk

EXERCISES = """\
from chesslessons.authoring import FunctionExercise, ProgramExercise, ValueExercise

hints = ["Think."]
TWICE = FunctionExercise(
    id="go-twice", name="twice", starter="def twice(n):\\n    return ...", hints=hints,
    solution="def twice(n): return 2 * n", cases=lambda: [(1,), (4,)],
)
AREA = ValueExercise(
    id="an-area", name="area", starter="area = ...", solution="area = 8 * 8", hints=hints
)
ECHO = ProgramExercise(
    id="an-echo", filename="echo.py", starter="# Yours", solution="print(input())", hints=hints,
    cases=lambda: [("a",), ("b",)],
)
"""
RIGHT = "def right(square):\n    column = chr(ord(square[0]) + 1)\n    return column + square[1]"
GRAINS = "def grains(n):\n    if n == 1:\n        return 1\n    return 2 * grains(n - 1)\n"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("steps")
    (folder / "own.py").write_text(EXERCISES, encoding="utf-8")
    nbformat.write(nbformat.v4.new_notebook(), folder / "steps.ipynb")
    desk = Desk(folder / "steps.ipynb")
    desk.type(f'use_exercises("own.py")\n{RIGHT}')
    yield desk
    desk.close()


def steps(desk, code):
    shown = desk.type(f"%%steps\n{code}")
    assert not shown.failed and not shown.traceback
    return shown


def still(shown):
    """The words of the output where no script runs."""
    return " ".join(re.sub(r"<[^>]*>", " ", shown.html.partition("<script>")[0]).split())


def test_a_call_is_followed_into_another_cell_and_the_cell_has_really_run(desk):
    desk.type("import math\nunused = 1\ntarget = 'old'\nstart = 'e4'")
    shown = steps(desk, "target = right(start)\nmath.floor(len(target))")
    frame = "start = 'e4' | right('e4'): square = 'e4'"
    assert shown.text.splitlines() == [
        "1. Nothing has run yet. Next is line 2 of this cell.  [start = 'e4']",
        "2. The call `right('e4')` starts, in a box of its own. Next is line 3 in `right`.  "
        f"[{frame}]",
        f"3. `column` is now `'f'`. Next is line 4 in `right`.  [{frame}, column = 'f']",
        f"4. `right('e4')` returns `'f4'` to line 2 of this cell.  [{frame}, column = 'f']",
        "5. `target` is now `'f4'`. Next is line 3 of this cell.  [start = 'e4', target = 'f4']",
        "6. The end. The cell shows `2`.  [start = 'e4', target = 'f4']",
        "2",
    ]
    assert "return column + square[1]" in still(shown) and "use_exercises" not in shown.html
    assert desk.type("target").text == "'f4'"


def test_an_older_value_stays_hidden_if_its_line_sets_nothing(desk):
    desk.type("a = b = 'old'")
    code = "for a in []:\n    pass\ntry:\n    b = [][0]\nexcept IndexError:\n    pass"
    assert "old" not in steps(desk, code).text


def test_library_code_is_one_step(desk):
    shown = steps(desk, "from chesslessons import knight_moves\nn = len(knight_moves('a1'))")
    assert shown.text.splitlines()[-1] == "3. `n` is now `2`. The end.  [n = 2]"


@pytest.mark.parametrize(
    ("code", "boxes"),
    [
        ("a = [1]\nb = a\nb.append(2)", "a = <list A>, b = <list A> | <list A> is [1, 2]"),
        ("a = [1]\nb = [1]", "a = [1], b = [1]"),
        ("a = [1]\nb = a\nb = b + [2]", "a = [1], b = [1, 2]"),
        ("a = [[0] * 2] * 2\na[0][1] = 7", "a = [<list A>, <list A>] | <list A> is [0, 7]"),
        ("a = b = set('cab')", "a = <set A>, b = <set A> | <set A> is {'a', 'b', 'c'}"),
        ("a = {}\nb = (a,)", "a = <dictionary A>, b = (<dictionary A>,) | <dictionary A> is {}"),
        ("a = []\na.append(a)", "a = <list A> | <list A> is [<list A>]"),
        ("a = b = 'text'\nc = d = (1, 2)", "a = 'text', b = 'text', c = (1, 2), d = (1, 2)"),
        (
            "from collections import OrderedDict\na = OrderedDict(x=1, y=2)\na.move_to_end('x')",
            "a = {'y': 2, 'x': 1}",
        ),
        ("from pathlib import Path\na = Path('x', 'y')", "a = Path('x/y')"),
    ],
)
def test_one_list_is_told_from_two_equal_ones(desk, code, boxes):
    assert steps(desk, code).text.endswith(f"The end.  [{boxes}]")


def test_a_list_is_shared_with_a_call_until_that_returns_none(desk):
    lines = steps(desk, "def add(to):\n    to.append(1)\npath = []\nadd(path)").text.splitlines()
    assert lines[-2] == (
        "5. `add([])` ends without `return`, so it returns `None` to line 5.  "
        "[path = <list A> | add([]): to = <list A> | <list A> is [1]]"
    )
    assert lines[-1] == "6. The end.  [path = [1]]"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("for n in []:\n    pass", "2. The loop has no items left. The end."),
        ("while True:\n    break", "3. `break` has ended the loop."),
        ("n = 1\nwhile n:\n    n = 0", "5. The condition is false, so the loop ends."),
        ("max([1, 2], key=lambda n: -n)", "5. `lambda(2)` returns `-2` to `max`, on line 2."),
        ("a = max(\n    1,\n    abs(2),\n)", "2. `a` is now `2`. The end."),
        ("def f(a):\n    return [right(s) for s in a]\nf(['a1'])", "a = ['a1'] | right('a1')"),
        ("a = [[1][n] for n in (0, 1)]", "2. An error happens on line 2: `IndexError: list"),
        ("def f():\n    return [][0]\nf()", "out of range`. The run stops here.  [f()]"),
        ("try:\n    [][0]\nexcept IndexError:\n    a = 1", "6. `a` is now `1`. The end."),
        ("try:\n    [][0]\nfinally:\n    a = 1", "The error was not caught"),
        ("def f(a):\n    if a: return None\nf(1)", "4. `f(1)` returns `None` to line 4."),
        ("print('a')\nprint('b')", "3. Something was printed. The end.  Printed: 'b'"),
        ("for n in range(12):\n    print(n)", "\n0\n1\n2\n"),
        ("a = 1\nb = (", "Python cannot read line 3, so nothing has run"),
        ("@staticmethod\ndef f():\n    pass", "2. Python now knows the function `f`."),
        ("# nothing", "Write some code under `%%steps`"),
    ],
)
def test_each_step_is_put_in_words(desk, code, words):
    assert words in steps(desk, code).text


def test_the_magic_must_be_the_first_line(desk):
    assert "must be the cell's very first line" in desk.type("# note\n%%steps\na = 1").text


def test_the_still_is_the_deepest_return_or_else_the_end(desk):
    shown = steps(desk, f"{GRAINS}print(grains(4))")
    words = still(shown)
    assert words.startswith("Step 11 of 15. Run the cell to go through all the steps.")
    assert "grains(2) waiting n = 2 grains(1) n = 1 ⬆ returns 1" in words
    assert words.endswith("Printed by the end 8") and "<style" not in shown.html
    words = still(steps(desk, "n = 1\nn = 2"))
    assert words.startswith("Step 3 of 3.") and words.endswith("n = 2 was 1")


def test_a_second_run_gives_the_same_small_output(desk):
    code = f"{GRAINS}total = 0\nfor n in range(1, 6):\n    total += grains(n)"
    first, second = steps(desk, code), steps(desk, code)
    assert "Step 53 of 59" in still(first)
    assert first.html == second.html and len(first.html + first.text) < 50_000


def test_text_stays_text(desk):
    shown = steps(desk, "def f(a):\n    print(a)\n    raise OSError(a)\nf('</script><img><!--')")
    assert "<img" not in shown.html and "<!--" not in shown.html
    assert shown.html.count("</script>") == 1 and "&lt;img&gt;" in still(shown)


def test_a_long_run_is_cut_short_but_runs_to_its_end(desk):
    shown = steps(desk, "total = 0\nfor n in range(100_000):\n    total += n\nprint(total)")
    assert "only its first 250 steps" in shown.text and shown.text.endswith("\n4999950000")
    shown = steps(desk, "def down(n):\n    return down(n + 1)\ndown(0)")
    assert "241 more calls are waiting" in still(shown) and "RecursionError" in shown.text
    assert len(shown.html) < 250_000


def test_an_endless_loop_shows_its_steps_and_can_be_stopped(desk):
    def stop(output):
        if output.get("text", "").endswith("late\n"):
            desk.manager.interrupt_kernel()

    code = "n = 0\nwhile True:\n    n += 1\n    if n == 1000:\n        print('late', flush=True)"
    shown = desk.run(desk.add(f"%%steps\n{code}"), on_output=stop)
    assert "only its first 250 steps" in shown.text and shown.text.endswith("You stopped the cell.")
    assert desk.type("import sys\nprint(sys.gettrace())").text == "None"


def test_input_is_asked_for_and_is_part_of_the_steps(desk):
    seen = []
    desk.client.execute_interactive(
        "%%steps\nprint('Hello')\nname = input('Name? ')",
        allow_stdin=True,
        stdin_hook=lambda request: desk.client.input("Ada"),
        output_hook=lambda message: seen.append(message["content"]),
        timeout=60,
    )
    (text,) = [content["data"]["text/plain"] for content in seen if "data" in content]
    assert text.endswith("[name = 'Ada']  Printed: 'Name? Ada'")
    assert "".join(content.get("text", "") for content in seen) == "Hello\n"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("go-twice", "def twice(n):\n    return n + n\ntwice(3)"),
        ("an-area", "side = 8\narea = side * side"),
        ("an-echo", "%%program echo.py\nword = input()\nprint(word)"),
    ],
)
def test_an_exercise_is_still_checked_recorded_and_graded(desk, name, code):
    exercise = COURSE.with_file(desk.folder / "own.py").find(name)
    shown = steps(desk, f'{code}\ncheck("{name}")')
    assert shown.passed and "1. Nothing has run yet." in shown.text
    assert "%%" not in record.last_pass(desk.folder, exercise)
    cell = desk.notebook.cells[-1]
    cell.metadata["chesslessons"] = {"exercise": name}
    saved = nbformat.writes(nbformat.v4.new_notebook(cells=[cell]))
    assert judge_source(exercise, answers_in(read_cells(saved.encode()), exercise)[0])


def test_an_error_in_an_exercise_is_not_hidden_from_its_check(desk):
    desk.type("area = 8 * 8")
    shown = steps(desk, 'side = "8"\narea = side * side\ncheck("an-area")')
    assert not shown.passed and "Your cell ended with an error" in shown.text
    assert "Not attempted" in steps(desk, 'area = ...\ncheck("an-area")').text


def test_step_through_has_the_same_boxes(desk):
    desk.type("def same(a):\n    return a")
    desk.type('def twice(n):\n    return same([n])\ncheck("go-twice")')
    shown = desk.type('step_through("go-twice")')
    assert "twice(1) waiting n = 1 same([1]) a = [1] ⬆ returns [1]" in still(shown)
    assert shown.text.endswith("`twice(1)` returns `[1]` to the check.  [twice(1): n = 1]")


PIECES = """\
class Piece:
    def __init__(self, at):
        self.at = at
    def __str__(self):
        return "on " + self.at
class Knight(Piece):
    def __init__(self, at):
        super().__init__(at)
        self.jumps = 0
"""
BARE = "class Bare:\n    pass\n"
UP = "def up(n):\n    for i in range(n):\n        yield i\n"


def sentences(shown):
    return [line.partition(". ")[2].partition("  [")[0] for line in shown.text.splitlines()]


@pytest.mark.parametrize(
    ("code", "boxes"),
    [
        ("p = Bare(); p.at = 'a1'; q = p", "p = <Bare A>, q = <Bare A> | <Bare A> has at = 'a1'"),
        ("p, q = Bare(), Bare()", "p = <Bare A>, q = <Bare B>"),
        ("a = [Bare()] * 2\na[0].n = 1", "a = [<Bare A>, <Bare A>] | <Bare A> has n = 1"),
        ("a = {Bare(), Bare()}", "a = {<Bare A>, <Bare B>}"),
        (
            "p = Bare()\np.to = Bare()\np.to.to = p",
            "p = <Bare A> | <Bare A> has to = <Bare B> | <Bare B> has to = <Bare A>",
        ),
        (
            "p = Bare()\na = p.path = []",
            "p = <Bare A>, a = <list B> | <Bare A> has path = <list B> | <list B> is []",
        ),
        ("Bare.count = 1\np = Bare()", "p = <Bare A> | class Bare has count = 1"),
        (
            "class Slim:\n    __slots__ = ('x', 'y')\np = Slim()\np.y = 1",
            "p = <Slim A> | <Slim A> has y = 1",
        ),
        (
            "import dataclasses\n@dataclasses.dataclass\nclass Move:\n    to: str\np = Move('a1')",
            "p = <Move A> | <Move A> has to = 'a1'",
        ),
        ("import enum\nclass Side(enum.Enum):\n    WHITE = 1\na = Side.WHITE", "a = Side.WHITE"),
    ],
)
def test_an_object_is_drawn_once_with_its_attributes(desk, code, boxes):
    assert steps(desk, BARE + code).text.endswith(f"The end.  [{boxes}]")


def test_a_class_from_a_module_beside_the_notebook_is_the_learners_too(desk):
    (desk.folder / "chessmen.py").write_text(PIECES, encoding="utf-8")
    shown = steps(desk, "import chessmen\np = chessmen.Piece('a1')")
    assert shown.text.endswith("[p = <Piece A> | <Piece A> has at = 'a1']")


def test_of_many_objects_the_first_are_drawn_and_all_are_named(desk):
    shown = steps(desk, f"{BARE}a = [Bare() for n in range(20)]\nlast = a[-1]")
    assert shown.html.partition("<script>")[0].count("data-shared") == 12
    assert "`last` and `a[19]` are one and the same object" in shown.text


def test_the_story_of_a_new_object_of_a_class_that_inherits(desk):
    child, parent = "`Knight.__init__(<Knight A>, 'b1')`", "`Piece.__init__(<Knight A>, 'b1')`"
    shown = steps(desk, f"{PIECES}k = Knight('b1')\nword = str(k)")
    assert sentences(shown)[2:10] == [
        "Python now knows the class `Knight`, which inherits from `Piece`. "
        "Its methods have not run yet. Next is line 11.",
        f"Python makes a new object, Knight A, for `__init__` to set up. The call {child} starts, "
        "in a box of its own. `self` is Knight A. Next is line 9 in `Knight.__init__`.",
        f"`super()` finds `__init__` in the class `Piece`. The call {parent} starts, in a box of "
        "its own. `self` is Knight A, whose class inherits from `Piece`. "
        "Next is line 4 in `Piece.__init__`.",
        f"The attribute `at` of Knight A is now `'b1'`. {parent} ends, "
        f"and Python goes back to line 9 in {child}.",
        "Next is line 10 in `Knight.__init__`.",
        f"The attribute `jumps` of Knight A is now `0`. {child} ends, "
        "and Knight A goes to line 11.",
        "`k` is now Knight A. Next is line 12.",
        "Python needs the object as text, so it calls `__str__`. The call "
        "`Piece.__str__(<Knight A>)` starts, in a box of its own. `self` is Knight A, "
        "whose class inherits from `Piece`. Next is line 6 in `Piece.__str__`.",
    ]
    assert "__class__" not in shown.text and "None" not in shown.text


@pytest.mark.parametrize(
    "base", ["object", "list", "dict", "set", "tuple", "str", "int", "OSError"]
)
def test_looking_at_an_object_runs_none_of_its_code(desk, base):
    hooks = "__getattribute__ __getattr__ __repr__ __str__ __len__ __iter__ __getitem__ __eq__"
    hooks += " __lt__ __bool__ __int__ __call__ items"
    desk.type(
        "ran = []\ndef note(*given):\n    ran.append(1)\n"
        f"class Nosy({base}):\n    {' = '.join(hooks.split())} = note\n"
        "    __class__ = size = property(note)\n    __hash__ = object.__hash__"
    )
    code = "def same(a):\n    return a\np = Nosy()\np.n = 1\nq = same([p, {p}, {p: (p,)}])\n"
    shown = steps(desk, f"{code}try:\n    raise KeyError(p)\nexcept KeyError:\n    pass\n[][0]")
    assert "<Nosy A> has n = 1" in shown.text
    assert desk.type("del p, q, Nosy\nlen(ran)").text == "0"


def test_the_names_in_an_object_stay_text(desk):
    shown = steps(desk, "p = type('<img>', (), {'<img>': 1})()\nsetattr(p, '<img>', '<img>')")
    assert "<img" not in shown.html and "&lt;img&gt; A" in still(shown)


def test_a_generator_pauses_and_goes_on_in_one_box_and_a_break_is_no_error(desk):
    shown = steps(desk, f"{UP}for x in up(5):\n    if x:\n        break")
    assert sentences(shown)[2:] == [
        "An item is needed, so the generator `up(5)` runs. Next is line 3 in `up`.",
        "The loop takes an item. `i` is now `0`. Next is line 4 in `up`.",
        "`up(5)` hands `0` to line 5, and pauses.",
        "The loop takes an item. `x` is now `0`. Next is line 6.",
        "The condition is false. Next is line 5.",
        "The generator `up(5)` goes on from where it paused. Next is line 3 in `up`.",
        "The loop takes an item. `i` is now `1`. Next is line 4 in `up`.",
        "`up(5)` hands `1` to line 5, and pauses.",
        "The loop takes an item. `x` is now `1`. Next is line 6.",
        "The condition is true. Next is line 7.",
        "`break` has ended the loop. The end.",
    ]
    assert "is paused" in shown.html and "has ended: its box" not in shown.html


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def one():\n    yield 1\na = list(one())", "5. `one()` ends: it has no more items."),
        (f"{UP}next(up(0))", "5. An error happens on line 5: `StopIteration`. The run stops"),
        (f"{UP}a = (-n for n in up(2))\nlist(a)", "hands `1` to a generator expression, and"),
        (f"{UP}a = any(n for n in up(3))", "9. `a` is now `True`. The end."),
        (
            "def g():\n    yield 1\n    yield 1 / 0\nlist(g())",
            "6. An error happens on line 4 in `g`: `ZeroDivisionError",
        ),
        (
            "def g():\n    try:\n        yield 1\n    finally:\n        a = 1\n"
            "def h():\n    yield from g()\nfor x in h():\n    break",
            "closes the generator `g()`. Next is line 6 in `g`.  [x = 1 | g()]\n11. `break` has",
        ),
    ],
)
def test_each_way_in_which_a_generator_ends(desk, code, words):
    assert words in steps(desk, code).text


def test_an_inner_function_shows_what_it_uses_of_the_outer_one(desk):
    code = "def adder(n):\n    def add(k):\n        return n + k\n    return add\n"
    shown = steps(desk, f"{code}plus = adder(5)\nplus(2)")
    assert "[plus = <function add> | add(2): k = 2, n = 5]" in shown.text
    assert "(from an outer function)" in shown.html


@pytest.mark.parametrize("names", ["w", "v = w"])
def test_a_list_that_is_being_sorted_is_not_empty(desk, names):
    shown = steps(desk, f"{names} = ['bb', 'a']\nnone = []\nw.sort(key=lambda s: len(s))")
    during = shown.text.splitlines()[3]
    assert "<being sorted>" in during and "none = []" in during and "changed" not in during
    assert "['a', 'bb']" in shown.text.splitlines()[-1]


def test_a_generator_that_is_left_from_another_cell_is_closed_unseen(desk):
    desk.type(f"{UP}kept = [up(3)]\nnext(kept[0])")
    assert sentences(steps(desk, "kept.clear()"))[0] == "Nothing has run yet. Next is line 2."

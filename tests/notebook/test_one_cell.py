"""An answer and its check in one cell, in the styles that a notebook invites."""

import threading

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.work import record
from tests.notebook.desk import open_desk

KNIGHT = COURSE.find("knight-move")
APART = "abs(ord(start[0]) - ord(end[0]))"
RIGHT = f"def columns_apart(start, end):\n    return {APART}"


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with open_desk(tmp_path_factory.mktemp("lessons"), "02", "02b") as desk:
        yield desk


def answer(desk, name, code):
    return desk.run(name, COURSE.find(name).cell(code))


@pytest.mark.parametrize(
    "code",
    [
        f"from functools import cache\n@cache\n{RIGHT}",
        f"import functools\n@functools.lru_cache(maxsize=9)\n{RIGHT}",
        f"from functools import cache\n{RIGHT}\ncolumns_apart = cache(columns_apart)",
        f"def loud(f):\n    def new(*a):\n        print(a)\n        return f(*a)\n"
        f"    return new\n@loud\n{RIGHT}",
        f"%%time\n{RIGHT}",
        f"%%capture\n{RIGHT}",
        f"{RIGHT}\n%time columns_apart('a1', 'b2')\n%timeit -n 1 -r 1 columns_apart('a1', 'b2')",
        f"%config Completer.greedy = False\n{RIGHT}",
        f"def columns_apart(start, end):\n    %time gap = {APART}\n    return gap",
        f"def columns_apart(start, end):\n    display(start)\n    print(end)\n    return {APART}",
        f"def columns_apart(start: str, end: str, loud=0, *, n=1) -> int:\n    return {APART}",
        f"columns_apart = lambda start, end: {APART}",
        f"if True:\n    def columns_apart(start, end):\n        return {APART}",
        f"def columns_apart(a, b):\n    return check(a, b)\n"
        f"def check(start, end):\n    return {APART}",
        "class Ruler:\n    def gap(self, a, b):\n        return abs(ord(a) - ord(b))\n"
        "def columns_apart(start, end):\n    return Ruler().gap(start[0], end[0])",
        "import numpy as np\n"
        "def columns_apart(a, b):\n    return int(np.abs(ord(a[0]) - ord(b[0])))",
    ],
)
def test_a_right_function_passes_in_any_style(desk, code):
    shown = answer(desk, "columns-apart", code)
    assert shown.passed, shown.text
    assert shown.text.count("Correct.") == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return gap", "On line 3, `return` stands outside a function. This line needs spaces"),
        ("break", "On line 3, `break` stands outside a loop"),
        ("yield gap", "Python cannot read line 3"),
    ],
)
def test_a_def_that_ran_before_a_syntax_error_is_not_judged(desk, line, words):
    code = f"def columns_apart(start, end):\n    gap = {APART}\n{line}"
    assert words in answer(desk, "columns-apart", code).text
    assert words in desk.type('check("columns-apart")').text


def test_nor_is_such_a_def_used_as_a_helper(desk):
    desk.type(f"def gap_of(start, end):\n    gap = {APART}\nreturn gap")
    shown = answer(desk, "columns-apart", "def columns_apart(a, b):\n    return gap_of(a, b)")
    assert "But that cell stopped with `SyntaxError`" in shown.text


def test_a_lost_answer_names_the_way_to_the_one_that_passed(desk):
    assert "my_answer" not in answer(desk, "is-home", "renamed = 1").text
    assert answer(desk, "columns-apart", RIGHT).passed
    assert 'my_answer("columns-apart")' in answer(desk, "columns-apart", "renamed = 1").text


def test_a_wrong_function_under_a_magic_and_a_decorator_keeps_its_line(desk):
    code = "%%time\nfrom functools import cache\n@cache\ndef columns_apart(a, b):\n    return a - b"
    assert "5 |     return a - b" in answer(desk, "columns-apart", code).text


@pytest.mark.parametrize(
    ("cell", "passes"),
    [
        ('corner_jumps = 2\ncheck("corner-jumps")\ncorner_jumps = 3', False),
        ('check("corner-jumps")\ncorner_jumps = 2', True),
        ('corner_jumps = 5\ncheck("corner-jumps", corner_jumps)', False),
        ("corner_jumps = 2", True),
        ("  corner_jumps = 7", False),
    ],
)
def test_the_whole_cell_is_judged_once_wherever_its_check_is(desk, cell, passes):
    desk.type("from chesslessons import check")  # Another test defines a `check` of its own.
    shown = desk.run("corner-jumps", cell)
    assert shown.progress == {"exercise": "corner-jumps", "passed": passes, "attempted": True}
    assert shown.text.count("The value of") == 1


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("board-half", "def board_half(square)\n    return 'top'", "colon is missing"),
        ("board-half", "dfe board_half(square):\n    return 'top'", "Python cannot read"),
        ("corner-jumps", "corner_jumps = two", "`two` is not defined"),
        ("corner-jumps", "corner_jumps = 2\n1 / 0", "divides by zero"),
    ],
)
def test_a_typo_gets_pythons_error_and_then_its_cause(desk, name, code, words):
    assert answer(desk, name, COURSE.find(name).solution).passed
    shown = answer(desk, name, code)
    assert shown.traceback and not shown.passed
    assert words in shown.text


def test_a_trial_call_shows_its_value_and_its_error_does_not_count(desk):
    assert answer(desk, "columns-apart", f"{RIGHT}\ncolumns_apart('a1', 'h1')").text.startswith("7")
    shown = answer(desk, "columns-apart", f"{RIGHT}\ncolumns_apart(1, 2)")
    assert shown.passed
    assert "after your answer" in shown.text


@pytest.mark.parametrize("cell", ['jumps = 2\ncheck("corner-jumps")', "1 + 1"])
def test_a_cell_that_lost_its_answer_says_so_and_offers_it_back(desk, cell):
    answer(desk, "corner-jumps", "corner_jumps = 1 + 1  # <mine>")
    shown = desk.run("corner-jumps", cell)
    assert "Your cell no longer sets `corner_jumps`" in shown.text
    assert not shown.progress
    assert "<details open" in shown.html and "1 + 1  # &lt;mine&gt;" in shown.html


def test_hints_are_folded_one_inside_the_other(desk):
    html = answer(desk, "corner-jumps", "corner_jumps = 3").html
    assert html.partition("</details>")[0].count("<details") == 3
    assert "<details" not in answer(desk, "corner-jumps", "corner_jumps = 2").html


def test_a_program_is_saved_and_checked_in_one_step(desk):
    assert answer(desk, "knight-move", KNIGHT.solution).passed
    assert (desk.folder / "knight_move.py").read_text(encoding="utf-8") == KNIGHT.solution
    assert record.last_pass(desk.folder, KNIGHT) == KNIGHT.solution.strip()


@pytest.mark.parametrize(
    "cell",
    [
        KNIGHT.solution,
        KNIGHT.cell(KNIGHT.solution).partition("\n")[2],
        "# mine\n" + KNIGHT.cell(KNIGHT.solution),
        "print(1)",
    ],
    ids=["pasted", "typed over", "comment above", "junk"],
)
def test_a_program_without_its_first_line_is_told_which_line_is_missing(desk, cell):
    answer(desk, "knight-move", KNIGHT.solution)
    shown = desk.run("knight-move", cell)
    assert "`%%program knight_move.py` is missing" in shown.text
    assert not (shown.progress or shown.failed)


def test_a_programs_lines_have_the_numbers_of_its_cell(desk):
    shown = answer(desk, "knight-move", "start = input()\nend = input()\nprint(start - end)")
    assert "On line 4" in shown.text and "4 | print(start - end)" in shown.text
    assert "4 | print" in desk.type('run_program("knight_move.py", "a1", "b3")').text
    assert "error happens on line 4" in desk.type('step_through("knight-move")').text


def test_the_message_the_picture_and_the_stepper_share_one_input(desk):
    code = KNIGHT.solution.replace("columns == 2", "columns == 3").replace("a knight", "A knight")
    shown = answer(desk, "knight-move", code)
    assert "For the input `d4` and `b3`" in shown.text and "A knight on d4" in shown.text
    assert "for the input `d4` and `b3`" in desk.type('step_through("knight-move")').text


@pytest.mark.parametrize("name", ["corner-jumps", "board-half", "knight-move"])
def test_what_the_commands_give_can_be_run_as_it_is(desk, name):
    pasted = desk.type(f'solution("{name}")').text.partition("\n\n")[2]
    assert desk.run(name, pasted).passed
    desk.delete(desk.cell(name))
    (payload,) = desk.type(f'starter("{name}")').payload
    assert "Not attempted yet" in desk.type(payload["text"]).text
    (payload,) = desk.type(f'my_answer("{name}")').payload
    assert not payload["replace"]
    assert desk.type(payload["text"]).passed


def test_an_answer_comes_back_with_the_learners_own_helpers(desk):
    helper = desk.add("def row(square):\n    return int(square[1])")
    desk.run(helper)
    assert answer(desk, "outer-row", "def in_outer_row(s):\n    return row(s) in (1, 8)").passed
    desk.run(helper, "del row")
    assert desk.type(desk.type('my_answer("outer-row")').payload[0]["text"]).passed


def test_with_no_id_the_lessons_exercises_are_listed(desk):
    listed = desk.type("starter()").text
    assert 'starter("is-home")' in listed and "count-dark" not in listed
    assert 'starter("count-dark")' in desk.type('my_answer("count-dark")').text


@pytest.mark.parametrize(
    "line",
    ["print('again')", "print('x', end='', flush=True)", "display(1)", "print(1, file=sys.stderr)"],
)
def test_an_endless_flood_is_cut_short(desk, line):
    ended = threading.Event()

    def click_until_it_ends():
        desk.manager.interrupt_kernel()
        while not ended.wait(5):  # Python drops an interrupt that strikes in a finaliser.
            desk.manager.interrupt_kernel()

    def stop(output):
        if "click ■" in output.get("text", ""):
            threading.Thread(target=click_until_it_ends, daemon=True).start()

    line = line.replace("'x'", "'x' * 500")
    try:
        shown = desk.run(desk.add(f"import sys\nwhile True:\n    {line}"), on_output=stop)
    finally:
        ended.set()
    assert "KeyboardInterrupt" in shown.traceback
    assert "flood.py" not in shown.traceback
    assert len(shown.text) < 300_000
    assert desk.type("print('on we go')").text == "on we go"


def test_a_learners_own_check_is_left_alone(desk):
    assert desk.type('def check(word):\n    print("mine", word)\ncheck("a1")').text == "mine a1"
    assert "from chesslessons import hint" in desk.type('hint = 3\nhint("is-jump")').text
    desk.type("from chesslessons import check, hint")


def test_two_answers_may_share_a_cell(desk):
    desk.type(f'{RIGHT}\n{COURSE.find("board-half").solution}\ncheck("board-half")')
    assert desk.type('check("columns-apart")').passed


@pytest.mark.parametrize(
    "code",
    [
        "colour_of = square_colour",
        "colour_of = lambda square: square_colour(square)",
        "def other(s):\n    return paint(s)\ncolour_of = lambda square: other(square)",
        "def colour_of(square):\n    return paint(square)",
    ],
)
def test_the_librarys_own_function_is_no_pass_under_any_name(desk, code):
    desk.type("from chesslessons import square_colour, square_colour as paint")
    assert "lets `square_colour` do the work" in desk.type(f'{code}\ncheck("colour-of")').text


@pytest.mark.parametrize(("value", "passes"), [("64", False), ("8 * 8", True)])
def test_a_value_in_the_call_itself_is_read_too(desk, value, passes):
    desk.type("squares = 64" if passes else "squares = 8 * 8")
    assert desk.type(f'check("board-squares", {value})').progress["passed"] == passes


def test_a_program_under_another_name_or_with_its_check_indented(desk):
    cell = KNIGHT.cell(KNIGHT.solution)
    assert "but your cell saves `a.py`" in desk.type(cell.replace("knight_move", "a")).text
    assert desk.type(cell.replace("check(", "    check(")).passed
    assert "check" not in (desk.folder / "knight_move.py").read_text(encoding="utf-8")


def test_a_program_that_ends_in_exit_can_be_run_for_real(desk):
    desk.type("%%program bye.py\nprint('bye')\nexit()")
    shown = desk.type("%run bye.py")
    assert (shown.text, shown.traceback) == ("bye", "")


def test_a_function_may_take_over_a_global_that_its_cell_made(desk):
    cell = desk.add("")
    code = "def count_dark(squares):\n    global n\n{}    n += squares.count('')\n    return n"
    desk.run(cell, f'n = 0\n{code.format("")}\ncheck("count-dark")')
    assert desk.run(cell, code.format("    n = 0\n") + '\ncheck("count-dark")').progress


def test_a_way_back_that_is_run_again_makes_nothing_more(desk):
    cell = desk.add('starter("is-jump")')
    desk.add(desk.run(cell).payload[0]["text"])
    desk.save()
    assert not desk.run(cell).payload
    cell = desk.add('starter("board-half")')
    desk.add(desk.run(cell).payload[0]["text"].replace("...", "1"))
    assert not desk.run(cell).payload, "Nothing is saved yet."
    assert desk.type("fresh_lesson()").text == desk.type("fresh_lesson()").text
    shown = desk.run("is-jump", 'starter("is-jump")')
    assert shown.payload[0]["replace"] and not shown.progress
    assert 'starter("board-half")' in desk.type('starter("Exercise 4")').text

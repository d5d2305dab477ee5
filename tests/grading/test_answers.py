import html

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.grading.grades import Status
from tests.grading.classes import graded
from tests.work.samples import cell, notebook, zip_of

RIGHT = COURSE.find("string-correction").solution
WRONG = RIGHT.replace("title", "upper")
STARTER = COURSE.find("string-correction").starter
MAGIC = "%%program string_correction.py\n"


def answers(files, exercise="string-correction"):
    (grade,) = graded(files, exercise)
    return [grade.source.strip()]


def lesson(program):
    example = cell("%%program hello.py\nprint(1)")
    return notebook(
        example, cell(MAGIC + program, "string-correction"), 'check("string-correction")'
    )


FINDABLE = {
    "copy": {"Solution (1).py": RIGHT, "test.py": "print(1)"},
    "txt": {"solution.py.txt": RIGHT},
    "no ending": {"solution": RIGHT},
    "any name": {"KODUTÖÖ.PY": RIGHT, "report.pdf": b"%PDF", "notes.txt": "x = my notes"},
    "wide": {"solution.py": RIGHT.replace("\n", "\r\n").encode("utf-16")},
    "twins": {"solution.py": RIGHT, "solution (2).py": RIGHT + "\n"},
    "empty spare": {"solution.py": "", "solution (1).py": RIGHT},
    "other homework": {"chess_moves.py": "print(1)", "first.py": RIGHT},
    "own zip": {"w.zip": zip_of({"w/solution.py": RIGHT, "__MACOSX/w/._solution.py": "\0"})},
    "zip in zip": {"a.zip": zip_of({"b.zip": zip_of({"c.py": RIGHT})})},
    "lesson": {"08_string_correction.ipynb": lesson(RIGHT)},
    "renamed lesson": {"solution.py": lesson(RIGHT)},
    "lesson without metadata": {"x.ipynb": notebook("print(1)", MAGIC + RIGHT)},
    "spare cell": {"x.ipynb": notebook(MAGIC + RIGHT, MAGIC + STARTER)},
    "own notebook": {"x.ipynb": notebook("%matplotlib inline", RIGHT, 'hint("string-correction")')},
    "blank lesson too": {"x.ipynb": lesson(STARTER), "mine.py": RIGHT},
    "damaged extra": {"x.ipynb": "{", "solution.py": RIGHT},
    "note in the page": {"online text.html": "<p>See my file.</p>", "mine.py": RIGHT},
}


@pytest.mark.parametrize("files", FINDABLE.values(), ids=FINDABLE)
def test_the_answer_is_found(files):
    assert answers(files) == [RIGHT.strip()]


@pytest.mark.parametrize(
    "layout", ["<p>{}</p>\n", "{}<br>", "{}<br />\r\n", "<div><span>{}</span></div>", None]
)
def test_online_text_keeps_its_lines_and_indents(layout):
    program = 'if 1 < 2:\n    print("a & b")'
    page = f"<pre><code>{html.escape(program)}</code></pre>"
    if layout:
        lines = html.escape(program).replace("  ", "&nbsp; ").split("\n")
        page = "".join(map(layout.format, lines))
    page = f"<html><head><title>Text</title></head><body>{page}</body></html>"
    assert answers({"online text.html": page}) == [program]


@pytest.mark.parametrize("names", [("a.py", "b.py"), ("solution.py", "Solution (1).py")])
@pytest.mark.parametrize("order", [1, -1])
def test_of_two_versions_the_right_one_counts(names, order):
    assert answers(dict(zip(names[::order], [RIGHT, WRONG], strict=True))) == [RIGHT.strip()]


UNREADABLE = {
    "no Python code of yours in work.pdf": {"work.pdf": b"%PDF print(1)"},
    "no Python code of yours in online text": {"online text.html": "<p>Sorry, I was ill.</p>"},
    "damaged": {"x.ipynb": lesson(RIGHT)[:-30], "string_correction.py": STARTER},
    "not a zip": {"x.zip": "print(1)"},
    "right lesson": {"x.ipynb": notebook(cell("squares = 64", "board-squares"))},
    "too many files": {"x.zip": zip_of({f"{n}.py": "" for n in range(300)})},
    "too many other zips": {
        "a.zip": zip_of({"b.zip": zip_of({"c.zip": zip_of({"d.zip": zip_of({"e.py": RIGHT})})})})
    },
    "whole class": {"a.zip": zip_of({f"A_{n}_assignsubmission_file/a.py": RIGHT for n in "12"})},
}


@pytest.mark.parametrize(("words", "files"), UNREADABLE.items(), ids=UNREADABLE)
def test_what_cannot_be_judged_says_why(words, files):
    (grade,) = graded(files, "string-correction")
    assert grade.status == "unreadable" and words in grade.feedback


def test_a_small_exercise_brings_along_what_it_needs_and_nothing_else():
    work = notebook(
        "from chesslessons import check, play_knight, all_squares",
        "play_knight('d4')\n1 / 0",
        "this is not Python",
        "names = []\nfor name in all_squares():\n    names.append(name)",
        "def size():\n    return len(names)",
        cell("squares = size()", "board-squares"),
        'check("board-squares", squares)',
        "squares = 'something else, later on'",
    )
    (source,) = answers({"x.ipynb": work}, "board-squares")
    assert "play_knight" not in source
    assert judge_source(COURSE.find("board-squares"), source).passed


def test_an_answer_in_a_new_cell_counts():
    work = notebook(
        cell("squares = ...", "board-squares"), "squares = 64", 'check("board-squares")'
    )
    assert answers({"x.ipynb": work}, "board-squares") == ["squares = 64"]


@pytest.mark.parametrize("is_split", [False, True])
def test_a_worked_example_does_not_pass_for_an_answer_under_another_name(is_split):
    example = COURSE.find("colour-of").solution
    mine, check = "def mine(square):\n    return 'dark'\n", 'check("colour-of", mine)'
    own = [mine, check] if is_split else [mine + check]
    trial = 'def colour_of(square):\n    return "light"\ncheck("colour-of")'
    handed_in = notebook(example, *(cell(each, "colour-of") for each in [*own, trial]))
    (grade,) = graded({"x.ipynb": handed_in}, "colour-of")
    assert grade.status is Status.FAILED

"""A teacher's own file: the manual's examples, the review, and the students' copy."""

import csv
import re
import subprocess
import sys
import zipfile
import zlib
from base64 import b64decode
from dataclasses import fields
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from chesslessons import authoring
from chesslessons.cli import main
from lessontutor.checking.judge import judge_source
from lessontutor.exercises.course import read_lesson
from lessontutor.judging.inputs import more_cases

MANUAL = (Path(__file__).parents[2] / "docs/own-exercises.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
MIRROR, EDGE, KING = EXAMPLES[:3]

DOUBLE = """\
from chesslessons.authoring import *
DOUBLE = FunctionExercise(
    id="double",
    name="double",
    cases=lambda: [(0,), (1,), (5,)],
    starter="def double(n): return ...",
    solution="def double(n): return n + n",
    hints=["Add."],
    mistakes=[Mistake("squared", "That is its square.", "def double(n): return n * n")],
)
"""

VARIED = '''\
"""The answer is sum(range(101))."""
import random
from chesslessons.authoring import *

LIMIT = 10

def secret_total():
    return sum(range(101))  # the secret

def is_small(number):
    """A secret of another kind."""
    return number < LIMIT

def divides(case, answer):
    return None if answer and is_small(answer) and case[0] % answer == 0 else "No small divisor."

def made(name, body, **more):
    head = f"def {name}(x):\\n    "
    return FunctionExercise(
        id=name, name=name, starter=head + "...", solution=head + body, hints=["Go."], **more
    )

TOTAL = ValueExercise(
    id="total", name="total", starter="total = ...", solution=f"total = {secret_total()}",
    given="last = 100", hints=["It is nearly 5051."], tidy=lambda total: abs(total),
    mistakes=[Mistake("one-short", "The last is missing.", "total = 4950")],
)
MANY = [
    made("divisor", "return 1 + (x % 2 == 0)", judge=divides, cases=lambda: [(4,), (9,)]),
    made("letters", "return list(x)", tidy=sorted,
         cases=lambda: [({"a", "b", "c", str(random.random())},)]),
]
HALF = made("half", "return x // 2", cases=lambda: [(4,), (7,)],
            mistakes=[Mistake("rounded-up", "Round down.", "def half(x): return -(-x // 2)")])
HALVING = ProgramExercise(
    id="halving", filename="halving.py", starter="", hints=["Go."], function=HALF,
    solution=HALF.solution + "\\nprint(half(int(input())))", cases=lambda: [("8",), ("3",)],
)
'''


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Save a file as week.py, and give a command's exit code and words."""
    monkeypatch.chdir(tmp_path)

    def run(source, command, *options):
        Path("week.py").write_text(source, encoding="utf-8")
        return main([command, "week.py", *options]), "".join(capsys.readouterr())

    return run


def exercises(path):
    return read_lesson(Path(path).resolve()).exercises


def test_the_manual_has_every_keyword():
    table = "".join(re.findall(r"^\| (`.*?) \|", MANUAL, re.M))
    for kind in (authoring.ValueExercise, authoring.FunctionExercise, authoring.ProgramExercise):
        assert [field.name for field in fields(kind) if f"`{field.name}`" not in table] == []


@pytest.mark.slow
def test_the_manuals_program_goes_through_its_four_commands(tmp_path):
    (tmp_path / "week2.py").write_text(KING, encoding="utf-8")
    (king,) = exercises(tmp_path / "week2.py")
    (tmp_path / "king_move.py").write_text(king.solution, encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "hand-ins.zip", "w") as hand_ins:
        hand_ins.writestr("Mari_1_assignsubmission_file/king_move.py", king.solution)
        hand_ins.writestr("Jaan_2_assignsubmission_file/king_move.py", king.mistakes[0].code)
    commands = re.findall(r"^uv run (chesslessons .*)", MANUAL, re.M)
    assert [command.split()[1] for command in commands] == ["review", "handout", "check", "grade"]
    for command in commands:
        words = [sys.executable, "-m", *command.split()]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig") as grades:
        jaan, mari = sorted(" ".join(row) for row in list(csv.reader(grades))[1:] if row)[:2]
    assert sorted(["stands-still" in jaan, "stands-still" in mari]) == [False, True]
    (copy,) = exercises(tmp_path / "students/week2.py")
    assert judge_source(copy, king.solution.replace("== 1", "< 2")).mistake == "stands-still"


@pytest.mark.slow
def test_the_manuals_functions_have_no_fault_until_a_case_is_taken_away(run):
    assert run(MIRROR + EDGE, "review") == (0, "No fault was found in 2 exercises.\n")
    code, said = run(MIRROR + EDGE.replace('"d4", "a1"]', '"d4"]'), "review")
    assert code == 1
    assert re.search(r"```text\n(.*?the case )", MANUAL, re.S)[1] in said


@pytest.mark.parametrize("keyword", ["files={", "wrong=["])
def test_the_manuals_files_and_tests_are_sound_and_can_be_handed_out(run, keyword):
    (source,) = (example for example in EXAMPLES if keyword in example)
    assert run(source, "review")[0] == run(source, "handout", "--out", "out")[0] == 0
    (ours,), (theirs,) = exercises("week.py"), exercises("out/week.py")
    assert not re.search(r"readlines|'18'|h8", Path("out/week.py").read_text(encoding="utf-8"))
    weak = ours.solution.replace("readlines", "read").replace("d1", "d4")
    # The cause may differ, as only the teacher's file has a solution to compare with.
    told = [judge_source(each, weak) for each in (theirs, ours)]
    assert not told[0].passed and told[0].message[:100] == told[1].message[:100]
    assert theirs.extra == ours.extra


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('["Add."]', "[]", "no list of hints"),
        ('["Add."]', '"Add."', "no list of hints"),
        ("[(0,), (1,), (5,)]", "[0, 1, 5]", "list of tuples"),
        ("lambda: [(0,), (1,), (5,)]", "[(0,), (1,), (5,)]", "`cases` must be a function"),
        ("n + n", "n // n", "solution stops on line 1 with ZeroDivisionError.*the case \\(0,\\)"),
        ("def double(n): return n + n", "def twice(n): return n + n", "does not define"),
        ("n + n", "n +", "syntax error on line 1"),
        ("    hints", "    judge=lambda case, value: 'No.',\n    hints", "solution fails.*No"),
        ("    hints", "    judge=lambda case, value: nobody,\n    hints", "NameError"),
        ("return ...", "return 2 * n", "starter passes"),
        ("return ...", "return n + n", "starter passes"),
        ("return ...", "return ...\\ndouble(x)", "starter stops on line 2 with NameError"),
        ("n * n", "n * 2", "squared is never triggered"),
        ("[(0,), (1,), (5,)]", "[(0,), (2,)]", r"`n \* n` for `n \+ n` on line 1.*case \(\d,\)"),
    ],
)
def test_a_review_names_the_fault(run, old, new, says):
    code, said = run(DOUBLE.replace(old, new), "review")
    assert code == 1
    assert re.search(f"^double: .*{says}", said, re.M)


def test_a_programs_cases_must_be_text(run):
    code, said = run(KING.replace("(start, end) for", "(start, 1) for"), "review")
    assert code == 1 and "tuple of strings" in said


def test_an_author_can_say_which_inputs_are_allowed(run):
    source = DOUBLE.replace("(1,), (5,)]", "(2,)], allowed=lambda n: n in (0, 2)")
    assert run(source.replace("n * n", "n + 1"), "review")[0] == 0


def test_more_cases_keep_the_form_of_the_old_ones():
    cases = [("a1", "7", [1, 2], "to be"), ("h8", "12", [3], "or not to")]
    more = more_cases(cases)
    assert len(more) > 500
    assert {square for square, *_ in more} == {"a1", "a8", "h1", "h8"}
    assert all(number.isdecimal() for _, number, *_ in more)
    assert [3, 3] in (numbers for _, _, numbers, _ in more)
    assert "be to" in (words for *_, words in more)


@pytest.mark.parametrize("source", [MIRROR + EDGE, VARIED], ids=["manual", "varied"])
def test_the_copy_checks_as_the_original_does_and_holds_no_solution(run, source):
    assert run(source, "handout", "--out", "out")[0] == 0
    text = Path("out/week.py").read_text(encoding="utf-8")
    readable = re.sub(r"eJ[\w+/=]+", "", text)
    assert not re.search(r"505|4950|secret|// 2|int\(square|\"ah\"|'ah'|LIMIT", readable)
    decoded = str([zlib.decompress(b64decode(each)) for each in re.findall(r"eJ[\w+/=]+", text)])
    assert not re.search(r"secret_total|// 2|int\(square|range\(101", decoded)
    notebook = nbformat.read("out/week.ipynb", 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].source.endswith('use_exercises("week.py")')
    cells = {cell.id: cell for cell in notebook.cells}
    for ours, theirs in zip(exercises("week.py"), exercises("out/week.py"), strict=True):
        assert theirs.withheld and list(theirs.hints) == list(ours.hints)
        assert cells[f"answer-{ours.id}"].source == ours.cell(ours.starter)
        assert not ours.given or ours.given in (cell.source for cell in notebook.cells)
        assert judge_source(theirs, ours.solution).passed
        assert not judge_source(theirs, re.sub("return|total =", r"\g<0> not", ours.solution))
        for mistake in ours.mistakes:
            assert judge_source(theirs, mistake.code).mistake == mistake.id


def own_notebook(*cells):
    nbformat.write(v4.new_notebook(cells=list(cells)), "week.ipynb")


def test_the_teachers_notebook_loses_its_answers_and_outputs(run):
    output = v4.new_output("stream", text="ten")
    answer = v4.new_code_cell('def double(n):\n    return 2 * n\n\ncheck("double")')
    own_notebook(v4.new_markdown_cell("Task"), answer, v4.new_code_cell("1", outputs=[output]))
    before = Path("week.ipynb").read_bytes()
    assert run(DOUBLE, "handout", "--out", "out")[0] == 0
    start, task, answer, trial = nbformat.read("out/week.ipynb", 4).cells
    assert start.source.endswith('use_exercises("week.py")')
    assert (task.source, trial.source, trial.outputs) == ("Task", "1", [])
    assert answer.source == 'def double(n): return ...\n\n\ncheck("double")'
    assert answer.metadata == {"chesslessons": {"exercise": "double"}}
    assert Path("week.ipynb").read_bytes() == before


@pytest.mark.parametrize(
    "cell",
    [
        v4.new_code_cell("def double(n):\n  return n+n  # so"),
        v4.new_code_cell("def double(number):\n    return number + number"),
        v4.new_code_cell("def twice(x):\n    return TWO * x\n\ntwice(4)"),
        v4.new_code_cell("# def double(x):\n#     return 2 * x"),
        v4.new_markdown_cell("Show this:\n\n```python\ndef double(k):\n    return k * 2\n```"),
        v4.new_markdown_cell("Ask Ann first.", metadata={"slideshow": {"slide_type": "notes"}}),
    ],
)
def test_notes_and_cells_that_solve_an_exercise_are_left_out_and_listed(run, cell):
    kept = ["TWO = 2", "def triple(n):\n    return 3 * n"]
    answer = v4.new_code_cell("def double(n): 0\ncheck('double')")
    own_notebook(*map(v4.new_code_cell, kept), answer, cell)
    code, said = run(DOUBLE, "handout", "--out", "out")
    assert code == 0
    assert re.findall(r"Cell \d+", said) == ["Cell 4"] and cell.source.split("\n")[0] in said
    _, *examples, last = nbformat.read("out/week.ipynb", 4).cells
    assert [each.source for each in examples] == kept and last.id == "answer-double"


@pytest.mark.parametrize(
    ("old", "new", "cells", "says"),
    [
        ("n + n", "n // n", [], "solution stops"),
        ("    hints", "    given='def double(n):\\n  return n+n',\n    hints", [], "also in"),
        ("", "", ["def double(n): return 2 * n", 'double(1)\ncheck("double")'], "needs a cell"),
        ("    hints", "    given='def twice(x): return 2 * x',\n    hints", [], "also in"),
        ("    hints", "    tidy=(lambda a: lambda b: a(b))(abs),\n    hints", [], "a name"),
    ],
)
def test_a_copy_that_would_fail_or_tell_is_refused(run, old, new, cells, says):
    if cells:
        own_notebook(*map(v4.new_code_cell, cells))
    code, said = run(DOUBLE.replace(old, new), "handout", "--out", "out")
    assert code == 2 and says in said
    assert not Path("out").exists()


def test_the_teachers_own_files_are_never_overwritten(run):
    code, said = run(DOUBLE, "handout", "--out", ".")
    assert code == 2 and "another folder" in said
    assert [path.read_text(encoding="utf-8") for path in Path().iterdir()] == [DOUBLE]


def test_other_solutions_are_reviewed_and_never_handed_out(run, tmp_path):
    listed = 'other_solutions=["def double(n): return n * {} + 0"], hints='
    code, said = run(DOUBLE.replace("hints=", listed.format(3)), "review")
    assert code == 1 and "Number 1 of its other solutions fails" in said
    out = tmp_path / "students"
    assert run(DOUBLE.replace("hints=", listed.format(2)), "handout", "--out", str(out))[0] == 0
    (copy,) = out.glob("*.py")
    assert not read_lesson(copy).exercises[0].other_solutions
    assert "n * 2" not in copy.read_text(encoding="utf-8")

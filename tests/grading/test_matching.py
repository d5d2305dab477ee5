"""Which file is judged for which part, and what a wrong one earns."""

from fractions import Fraction

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_file
from lessontutor.grading import grades
from tests.grading.classes import CAT, COUNT, WRONG_CAT, WRONG_COUNT, graded
from tests.work.samples import RIGHT, STRAIGHT_LINES, cell, notebook, write_files, zip_of

STARTER = COURSE.find("chess-moves").starter
HALF, MOST = Fraction(1, 2), Fraction(4, 5)


def lesson_7(program):
    return notebook(cell(f"%%program chess_moves.py\n{program}", "chess-moves"))


def outcomes(files, exercises="homework-5"):
    return [f"{grade.status} {grade.file}".strip() for grade in graded(files, exercises)]


@pytest.fixture
def explained(monkeypatch):
    """Note what the second step is asked to explain, and spare the time that it takes."""
    asked = []

    def explain(exercise, source, host):
        asked.append((exercise.id, source))
        return grades.Verdict(exercise.id, False, "Wrong.")

    monkeypatch.setattr(grades, "judge_source", explain)
    return asked


@pytest.mark.parametrize(
    "names",
    [
        ("hw5_1.py", "hw5_2.py"),
        ("hw5_2.py", "hw5_1.py"),
        ("solution (1).py", "solution.py"),
        ("string_correction.py", "chess_moves.py"),
    ],
)
@pytest.mark.parametrize("first", [COUNT, WRONG_COUNT], ids=["right", "wrong"])
@pytest.mark.parametrize("second", [CAT, WRONG_CAT], ids=["right", "wrong"])
def test_each_file_goes_to_its_part(explained, names, first, second):
    statuses = ["passed" if source in (COUNT, CAT) else "failed" for source in (first, second)]
    files = dict(sorted(zip(names, (first, second), strict=True)))
    assert outcomes(files) == [f"{s} {name}" for s, name in zip(statuses, names, strict=True)]
    assert {*explained} <= {("chess-moves", WRONG_COUNT), ("string-correction", WRONG_CAT)}


CLASSES = {
    "notebook and file": (
        {"07.ipynb": lesson_7(COUNT), "solution.py": CAT},
        ["passed 07.ipynb", "passed solution.py"],
    ),
    "notebook alone": ({"07.ipynb": lesson_7(WRONG_COUNT)}, ["failed 07.ipynb", "missing"]),
    "own notebook": ({"my.ipynb": notebook(WRONG_CAT)}, ["missing", "failed my.ipynb"]),
    "both in one notebook": (
        {"my.ipynb": notebook(*COUNT.split("\n\n"), CAT)},
        ["passed my.ipynb", "passed my.ipynb"],
    ),
    "one in several cells": (
        {"my.ipynb": notebook("import math", *COUNT.split("\n\n")), "README.md": "Sorry"},
        ["passed my.ipynb", "missing"],
    ),
    "one right part": ({"solution.py": CAT}, ["missing", "passed solution.py"]),
    "one wrong part": ({"chess_moves.py": WRONG_CAT}, ["missing", "failed chess_moves.py"]),
    "one that is no Python": ({"b.py": WRONG_CAT + ")"}, ["missing", "failed b.py"]),
    "two versions": ({"a.py": WRONG_COUNT, "b.py": COUNT}, ["passed b.py", "missing"]),
    "two right versions": ({"a.py": CAT, "b.py": CAT + "pass"}, ["missing", "passed a.py"]),
    "two wrong versions": (
        {"a.py": WRONG_CAT.replace("upper", "lower"), "solution.py": WRONG_CAT},
        ["missing", "failed solution.py"],
    ),
    "like nothing": ({"a.py": COUNT, "b.py": "print(1)"}, ["passed a.py", "failed b.py"]),
    "scratch file": (
        {"test.py": "print(1)", "z.py": WRONG_CAT, "a.py": COUNT},
        ["passed a.py", "failed z.py"],
    ),
    "a folder each": (
        {"w.zip": zip_of({"1/solution.py": COUNT, "2/solution.py": CAT})},
        ["passed w.zip/1/solution.py", "passed w.zip/2/solution.py"],
    ),
    "another homework": ({"a.py": COUNT, "b.py": RIGHT}, ["passed a.py", "missing"]),
    "a scan": ({"a.py": COUNT, "b.pdf": "%PDF"}, ["passed a.py", "unreadable"]),
    "damaged": ({"a.py": COUNT, "b.ipynb": "{"}, ["passed a.py", "unreadable"]),
    "an export": ({"a.py": COUNT, "b.html": "<html>"}, ["passed a.py", "unreadable"]),
    "a zipped photo": (
        {"w.zip": zip_of({"a.py": COUNT, "b.heic": "\0"})},
        ["passed w.zip/a.py", "unreadable"],
    ),
    "a work folder": (
        {"a.py": COUNT, "glossary.md": "x = 1", "progress.jsonl": "{}", "games.txt": "1. e4"},
        ["passed a.py", "missing"],
    ),
    "numbers for endings": ({"hw5.1": COUNT, "5.2 new": CAT}, ["passed hw5.1", "passed 5.2 new"]),
    "downloaded twice": ({"7.ipynb (1)": lesson_7(COUNT)}, ["passed 7.ipynb (1)", "missing"]),
}


@pytest.mark.parametrize(("files", "expected"), CLASSES.values(), ids=CLASSES)
def test_no_file_is_blamed_for_another_part(explained, files, expected):
    assert outcomes(files) == expected
    assert len(explained) == sum(outcome.startswith("failed") for outcome in expected)


def test_two_programs_in_one_file_are_told_to_part(explained):
    advice = "Each program needs a file of its own."
    assert advice in graded({"both.py": COUNT + CAT})[1].feedback
    assert advice not in graded({"one.py": COUNT})[1].feedback


def test_a_starter_is_no_attempt_at_either_part():
    assert outcomes({"a.py": STARTER}) == ["not attempted a.py", "missing"]
    files = {"07.ipynb": lesson_7(STARTER), "hello.py": "print(1)", "b.py": CAT}
    assert outcomes(files) == ["not attempted 07.ipynb", "passed b.py"]


def test_one_part_can_be_graded_alone(explained):
    files = {"solution.py": COUNT, "x.py": WRONG_CAT}
    assert outcomes(files, "string-correction") == ["failed x.py"]
    assert outcomes({"solution.py": COUNT}, "string-correction") == ["unreadable"]
    files = {"string_correction.py": WRONG_CAT, "07.ipynb": lesson_7(COUNT), "notes.txt": CAT}
    assert outcomes(files, "string-correction") == ["passed notes.txt"]


def test_one_file_may_hold_several_functions(explained):
    source = COURSE.find("moved-piece").solution + "\ndef pawn_moves(moves):\n    return 0"
    found = outcomes({"a.py": source}, "moved-piece,pawn-moves,white-moves,chess-moves")
    assert found == ["passed a.py", "failed a.py", "missing", "missing"]


def test_a_program_and_functions_may_share_a_file(tmp_path):
    functions = [COURSE.find(name) for name in ("row-number", "moved-piece", "pawn-moves")]
    source = "\n".join([*(each.solution for each in functions), RIGHT])
    ids = ",".join(["knight-move", *(each.id for each in functions)])
    assert outcomes({"all.py": source}, ids) == ["passed all.py"] * 4
    wrong = source.replace("== 2", "== 3").replace("a knight", "it")
    assert outcomes({"all.py": wrong}, ids) == ["failed all.py", *["passed all.py"] * 3]
    write_files(tmp_path, {"all.py": source})
    assert judge_file(functions[0], tmp_path / "all.py").passed


def test_a_teachers_handout_is_nobodys_program():
    handout = "from lessontutor import ProgramExercise\nprint(input())"
    files = {"07.ipynb": lesson_7(STARTER), "solution.py": handout}
    assert outcomes(files, "chess-moves") == ["not attempted 07.ipynb"]


def test_a_cell_that_became_text_spoils_only_its_own_part():
    text = {**cell(f"%%program chess_moves.py\n{COUNT}", "chess-moves"), "cell_type": "markdown"}
    first, second = graded({"07.ipynb": notebook(text), "b.py": CAT})
    assert "turned into text" in first.feedback and second.status == "passed"


EARNINGS = {
    "function alone": (COUNT.split("\n\n")[0], HALF),
    "program crashes": (COUNT.replace("{total}", "{totl}"), HALF),
    "program is no Python": (COUNT.replace('piece: ")', 'piece: "'), HALF),
    "wrong number": (COUNT.replace("{total}", "{total + 1}"), HALF),
    "wrong words": (COUNT.replace("There were", "I count"), MOST),
    "a greeting too": (COUNT + "print('Thanks!')", MOST),
    "wrong function": (WRONG_COUNT, 0),
    "wrong function and words": (WRONG_COUNT.replace("There were", "I count"), 0),
    "function is no Python": (COUNT.replace("letter):", "letter)"), 0),
    "a label": (CAT.replace("print(", "print('Result:', "), MOST),
    "input repeated": (CAT.replace("input()", "input()\nprint('You typed', text)"), MOST),
    "a label and wrong": (WRONG_CAT.replace("print(", "print('Result:', "), 0),
    "a label and a rare slip": (CAT.replace("print(", "print('Result:', ").replace("7", ""), 0),
    "wrong logic": (WRONG_CAT, 0),
}


@pytest.mark.parametrize(("source", "share"), EARNINGS.values(), ids=EARNINGS)
def test_part_of_the_points(explained, source, share):
    earned = graded({"a.py": source}, function=HALF, logic=MOST)
    assert sum(grade.credit.share for grade in earned) == share
    assert any("of the points" in grade.feedback for grade in earned) == bool(share)


def test_each_share_is_given_only_when_asked_for(explained):
    files = {"a.py": EARNINGS["wrong words"][0], "b.py": EARNINGS["a label"][0]}
    assert [grade.credit.share for grade in graded(files)] == [0, 0]
    assert [grade.credit.share for grade in graded(files, function=HALF)] == [HALF, 0]


@pytest.mark.parametrize(("source", "share"), [(RIGHT, MOST), (STRAIGHT_LINES, 0)])
def test_right_logic_is_right_on_every_case(explained, source, share):
    (grade,) = graded({"a.py": source.replace('"a knight"', '"It"')}, "knight-move", logic=MOST)
    assert (grade.status, grade.credit.share) == ("failed", share)


@pytest.mark.parametrize(
    ("name", "content"), [("a.py", ""), ("a.py", STARTER), ("07.ipynb", lesson_7(STARTER))]
)
def test_a_file_without_an_answer_is_named_and_no_cell_is_to_be_run(name, content):
    feedback = graded({name: content})[0].feedback
    assert feedback.startswith(f"{name} holds no answer to this exercise.")
    assert "cell" not in feedback

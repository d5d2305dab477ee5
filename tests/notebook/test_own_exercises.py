"""A teacher's own file, in a notebook."""

import pytest

from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from lessontutor.faults import WrongCall
from tests.notebook.desk import open_desk

WEEK = """\
from chesslessons.authoring import FunctionExercise, Part

TWICE = FunctionExercise(
    id="twice",
    name="twice",
    starter="def twice(n):\\n    return ...",
    solution="def same(n): return n\\ndef twice(n): return 2 * n",
    hints=["Add it to itself."],
    cases=lambda: [(1,), (4,)],
    parts=[Part("same", lambda: [(3,)])],
    forbidden=["mul"],
)
"""
SAME = "def same(n):\n    return n\n"


def test_one_call_brings_it_in_and_it_is_found_again_after_a_restart(tmp_path):
    (tmp_path / "week2.py").write_text(WEEK, encoding="utf-8")
    with open_desk(tmp_path, "00") as desk:
        desk.type('use_exercises("week2.py")')
        assert "`same`" in desk.type('def twice(n):\n    return n + n\ncheck("twice")').text
        desk.type("from operator import mul as times")
        borrowed = desk.type(f'{SAME}def twice(n):\n    return times(n, 2)\ncheck("twice")')
        assert "lets `mul` do the work" in borrowed.text
        desk.restart()
        assert desk.type(f'{SAME}def twice(n):\n    return n + n\ncheck("twice")').passed
        assert "twice: passed" in desk.type("progress()").html


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WEEK.replace("hints=", "hnits="), r"week2.py, line 3: TypeError.*hnits"),
        (WEEK.replace("TWICE =", "TWICE"), "SyntaxError.*line 3"),
        (WEEK.replace("TWICE = ", ""), "no exercise at its top level"),
        (WEEK + WEEK.replace("TWICE", "AGAIN"), "2 exercises with the id 'twice'"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, text, words):
    (tmp_path / "week2.py").write_text(text, encoding="utf-8")
    with pytest.raises(WrongCall, match=words):
        COURSE.with_file(tmp_path / "week2.py")


def test_a_learners_programs_are_not_run_in_looking_for_exercises(tmp_path):
    (tmp_path / "mine.py").write_text("raise SystemExit", encoding="utf-8")
    assert COURSE.with_folder(tmp_path) == (COURSE, [])


def test_a_second_copy_of_a_file_is_one_lesson_and_a_clash_of_ids_is_reported(tmp_path, capsys):
    files = [tmp_path / "week2.py", tmp_path / "copy" / "week2.py"]
    for file in files:
        file.parent.mkdir(exist_ok=True)
        file.write_text(WEEK.replace('id="twice"', 'id="is-jump"'), encoding="utf-8")
    assert len(COURSE.with_file(files[0]).with_file(files[1]).lessons) == len(COURSE.lessons) + 1
    assert main(["review", str(files[0])]) == 1
    assert "would count for both" in capsys.readouterr().out

"""The cells whose text is the answer, in a real kernel, and from the teacher's side."""

import shutil
from pathlib import Path

import nbformat
import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.grading.grades import Status
from lessontutor.grading.handins import HandIn
from lessontutor.notebook.given import lines_to_run
from lessontutor.teaching.handout import hand_out
from lessontutor.teaching.review import review
from lessontutor.work.archive import Entry
from lessontutor.work.carrying import with_work
from lessontutor.work.copies import copy_of
from lessontutor.work.editions import stamp
from tests.checking import given
from tests.checking.given import CALLS, COUNT, DOUBLE, HALVE, LINES, ROUNDS
from tests.checking.test_ordering import order
from tests.grading.classes import grade_one
from tests.notebook.desk import Desk

FILE = Path(given.__file__).resolve()
EXERCISES = (COUNT, DOUBLE, HALVE, ROUNDS, LINES, CALLS)


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    return hand_out(COURSE, FILE, tmp_path_factory.mktemp("students"))[1]


@pytest.fixture(scope="module")
def desk(handed_out, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    shutil.copy(FILE, folder)
    desk = Desk(Path(shutil.copy(handed_out, folder)))
    desk.run("use_exercises")
    desk.run("start = 3")
    yield desk
    desk.close()


@pytest.mark.parametrize("exercise", [COUNT, DOUBLE, ROUNDS], ids=lambda each: each.id)
def test_a_cell_is_calm_then_passes_and_can_be_brought_back(desk, exercise):
    shown = desk.run(exercise.id, exercise.cell(exercise.starter))
    assert (shown.failed, shown.progress["attempted"]) == (False, False)
    assert ("Alt + Up" in shown.text) == (exercise is not ROUNDS)
    assert desk.run(exercise.id, exercise.cell(exercise.solution)).passed
    assert desk.type(f'print(6 * 7)\ncheck("{exercise.id}")').text.startswith("42\nCorrect.")
    assert "Next is line" in desk.type(f'step_through("{exercise.id}")').text
    (back,) = desk.type(f'my_answer("{exercise.id}")').payload
    assert back["text"] == exercise.cell(exercise.solution)


def test_an_untouched_cell_is_not_run(monkeypatch):
    monkeypatch.setattr("lessontutor.notebook.given.run", None)
    for exercise in EXERCISES:
        cell = exercise.cell(exercise.starter)
        left = "".join(lines_to_run(exercise, cell.splitlines(keepends=True)))
        assert left.strip() == f'check("{exercise.id}")'
        assert judge_source(exercise, cell, host=None).headline == "Not attempted yet."


def test_the_code_runs_in_the_kernel_even_if_its_first_line_was_moved(desk):
    cell = COUNT.cell(COUNT.solution).split("\n")
    desk.type("count_long = None")
    assert desk.run(COUNT.id, "\n".join([cell[1], cell[0], *cell[2:]])).passed
    assert desk.type('count_long(["abc", "d"])').text == "1"
    helped = "def row_number(square):\n    return int(square[1]) + count_long([square])\n"
    assert desk.type(f'{helped}check("row-number")').passed


def test_a_wrong_order_is_never_red_or_endless_and_old_values_do_not_help_it(desk):
    desk.run(DOUBLE.id, DOUBLE.cell(DOUBLE.solution))
    for exercise, numbers in [(DOUBLE, "2341"), (COUNT, "213456"), (HALVE, "123546")]:
        shown = desk.run(exercise.id, exercise.cell(order(exercise, numbers)))
        assert (shown.failed, shown.passed, shown.progress["attempted"]) == (False, False, True)
    desk.type("del sign")
    assert not desk.run(DOUBLE.id).failed


def test_a_call_for_help_works_inside_a_table_and_a_lost_check_is_named(desk):
    cell = ROUNDS.cell(ROUNDS.starter)
    assert "Hint 1" in desk.run(ROUNDS.id, f'{cell}\nhint("{ROUNDS.id}", 1)').text
    assert desk.run(ROUNDS.id, ROUNDS.solution).passed
    assert "lost its last line" in desk.type(cell.partition("check(")[0]).text


def test_they_are_reviewed_graded_and_carried_into_a_new_edition(handed_out, sandbox):
    assert [fault for exercise in (COUNT, DOUBLE, CALLS) for fault in review(exercise)] == []
    course, notebook = COURSE.with_file(FILE), nbformat.read(handed_out, 4)
    stamp(notebook, course)
    new = nbformat.writes(notebook).encode()
    for cell in notebook.cells:
        if name := cell.metadata.get("chesslessons", {}).get("exercise"):
            cell.source = course.find(name).cell(course.find(name).solution)
    old = copy_of(handed_out, nbformat.writes(notebook).encode(), course)
    carried = with_work(copy_of(handed_out, new, course), dict.fromkeys(EXERCISES, old), [], [])
    for content, status in [(new, Status.NOT_ATTEMPTED), (carried, Status.PASSED)]:
        hand_in = HandIn("Ann", "1", (Entry(("given.ipynb",), lambda text=content: text),))
        assert {grade_one(course, each, hand_in, sandbox).status for each in EXERCISES} == {status}

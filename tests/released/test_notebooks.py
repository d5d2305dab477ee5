"""The notebooks of commit 670b448, run against today's library."""

import re
from contextlib import closing

import nbformat
import pytest
from nbclient import NotebookClient

from chesslessons.exercises.course import COURSE
from lessontutor.work.upgrading import upgrade
from tests.notebook.desk import Desk
from tests.released.fixtures import SURFACE, lesson, packed

QUICK = "08_string_correction.ipynb"
each_lesson = pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n == QUICK else pytest.mark.slow) for n in SURFACE["lessons"]],
)


def verdicts(notebook, folder):
    """Run All, which raises at any error, and give what each check showed."""
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    notes = (output.get("metadata", {}).get("chesslessons") for output in outputs)
    return {(note["exercise"], note["attempted"], note["passed"]) for note in notes if note}


@each_lesson
def test_untouched_it_runs_and_passes_nothing(name, tmp_path):
    expected = {(exercise, False, False) for exercise in SURFACE["lessons"][name]}
    assert verdicts(lesson(name), tmp_path) == expected


@each_lesson
def test_with_its_released_solutions_all_pass(name, tmp_path):
    expected = {(exercise, True, True) for exercise in SURFACE["lessons"][name]}
    assert verdicts(lesson(name, solved=True), tmp_path) == expected


@pytest.mark.slow
def test_the_way_back_lists_what_the_old_notebook_holds(tmp_path):
    name = "01_square_names.ipynb"
    (tmp_path / name).write_bytes(packed(name))
    with closing(Desk(tmp_path / name)) as desk:
        listed = re.findall(r'starter\("(.*)"\)', desk.type("starter()").text)
    assert sorted(listed) == sorted(SURFACE["lessons"][name])


@pytest.mark.slow
@pytest.mark.parametrize("name", SURFACE["lessons"])
def test_its_answers_pass_in_the_lessons_that_an_upgrade_takes_them_to(name, tmp_path):
    nbformat.write(lesson(name, solved=True), tmp_path / name)
    upgrade(COURSE, tmp_path)
    ids, shown = set(SURFACE["lessons"][name]), set()
    for home in COURSE.lessons:
        if ids & {exercise.id for exercise in home.exercises}:
            shown |= verdicts(nbformat.read(tmp_path / home.notebook, 4), tmp_path)
    assert {each for each in shown if each[1]} == {(exercise, True, True) for exercise in ids}

"""A notebook of commit 670b448 is told to upgrade, and its answers pass after that."""

from contextlib import closing

import nbformat
import pytest
from nbclient import NotebookClient

from chesslessons.exercises.course import COURSE
from lessontutor.work.upgrading import upgrade
from tests.notebook.desk import Desk
from tests.released.fixtures import SURFACE, lesson, work_folder


def test_it_is_told_to_upgrade_once_and_the_new_edition_is_not(tmp_path):
    path = work_folder(tmp_path) / "01_square_names.ipynb"
    with closing(Desk(path)) as desk:
        assert "Get the new edition" in desk.type("a = 1").text
        assert desk.type("a = 2").text == ""
        upgrade(COURSE, tmp_path)
        desk.restart()
        assert desk.type("a = 3").text == ""


def verdicts(notebook, folder):
    """Run All, which raises at any error, and give what each check showed."""
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    notes = (output.get("metadata", {}).get("chesslessons") for output in outputs)
    return {(note["exercise"], note["attempted"], note["passed"]) for note in notes if note}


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

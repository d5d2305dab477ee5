"""A work folder and a backup that commit 670b448 saved."""

import json
from dataclasses import replace

import nbformat
import pytest

from chesslessons.exercises.course import COURSE
from lessontutor import files
from lessontutor.work import record, workfolder
from lessontutor.work.copies import copies_in
from lessontutor.work.keeping import restore
from lessontutor.work.standing import State, read_standing
from lessontutor.work.upgrading import start, upgrade
from tests.released.fixtures import HERE, SOLUTIONS, SURFACE, lesson, packed, work_folder

WORKED = ("01_square_names.ipynb", "08_string_correction.ipynb")
SOLVED = {name for notebook in WORKED for name in SURFACE["lessons"][notebook]}


@pytest.fixture(params=["folder", "backup"])
def folder(request, tmp_path):
    if request.param == "folder":
        return work_folder(tmp_path)
    workfolder.copy_missing(COURSE, tmp_path)
    restore(COURSE, (HERE / "backup.zip").read_bytes(), "backup.zip", tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Today's course with a line added to each lesson, so that all of them are new editions."""
    originals = tmp_path_factory.mktemp("originals")
    for name in workfolder.lesson_names(COURSE):
        notebook = json.loads((COURSE.originals / name).read_bytes())
        notebook["cells"].append(nbformat.v4.new_markdown_cell("New."))
        (originals / name).write_text(json.dumps(notebook), encoding="utf-8")
    return replace(COURSE, originals=originals)


def passed(folder):
    rows = read_standing(COURSE, folder).lessons
    states = (item for row in rows for item in (row.states | row.extras).items())
    return {name for name, state in states if state is State.PASSED}


def answers(folder):
    """The code in each answer cell that is not the starter."""
    copies, _ = copies_in(folder, COURSE)
    return {
        cell.exercise: cell.source
        for copy in copies
        for cell in copy.cells
        if cell.exercise and copy.is_own(cell)
    }


def test_it_opens_with_its_passes_and_they_outlive_the_notebooks(folder):
    assert passed(folder) == SOLVED
    for path in [*folder.glob("*.ipynb"), *folder.glob("*.py")]:
        path.unlink()
    assert passed(folder) == SOLVED
    for name in SOLVED:
        assert record.last_pass(folder, COURSE.find(name)).strip() == SOLUTIONS[name].strip()


def test_it_upgrades_with_its_answers_and_passes(course, folder):
    before = {name: (folder / name).read_bytes() for name in WORKED}
    start(course, folder)
    assert before == {name: (folder / name).read_bytes() for name in WORKED}
    upgrade(course, folder)
    assert answers(folder) == {name: COURSE.find(name).cell(SOLUTIONS[name]) for name in SOLVED}
    assert before == {path.name: path.read_bytes() for path in (folder / "old-editions").iterdir()}
    assert (passed(folder), read_standing(course, folder).outdated) == (SOLVED, [])


def test_its_program_can_be_edited_in_its_cell(folder):
    assert "outside" not in files.save(folder / "string_correction.py", "print(1)\n")


def test_start_replaces_every_untouched_lesson_and_starter(course, tmp_path):
    for name in SURFACE["lessons"]:
        (tmp_path / name).write_bytes(packed(name))
        for cell in lesson(name).cells:
            if "chesslessons" in cell.metadata and cell.source.startswith("%%program"):
                magic, _, starter = cell.source.partition("\n")
                files.save(tmp_path / magic.split()[1], starter + "\n")
    start(course, tmp_path)
    for name in SURFACE["lessons"]:
        assert (tmp_path / name).read_bytes() == workfolder.original(course, name)
    for name in ("knight-move", "chess-moves", "string-correction"):
        program = COURSE.find(name)
        assert (
            tmp_path / program.filename
        ).read_bytes().decode().strip() == program.starter.strip()


def test_every_released_answer_is_carried_even_from_cells_that_lost_their_marks(course, tmp_path):
    for name in SURFACE["lessons"]:
        notebook = lesson(name, solved=True)
        for number, cell in enumerate(notebook.cells):
            cell.update(metadata={}, id=str(number))
        nbformat.write(notebook, tmp_path / name)
    upgrade(course, tmp_path)
    assert answers(tmp_path) == {n: COURSE.find(n).cell(code) for n, code in SOLUTIONS.items()}

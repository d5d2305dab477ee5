"""A work folder and a backup that commit 670b448 saved."""

import nbformat
import pytest

from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from lessontutor import files
from lessontutor.work import record, workfolder
from lessontutor.work.copies import copies_in
from lessontutor.work.keeping import restore
from lessontutor.work.standing import State, read_standing
from lessontutor.work.upgrading import start, upgrade
from tests.grading.classes import table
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


def test_it_upgrades_with_its_answers_and_passes(next_edition, folder):
    before = {name: (folder / name).read_bytes() for name in WORKED}
    start(next_edition, folder)
    assert before == {name: (folder / name).read_bytes() for name in WORKED}
    upgrade(next_edition, folder)
    assert answers(folder) == {name: COURSE.find(name).cell(SOLUTIONS[name]) for name in SOLVED}
    assert before == {path.name: path.read_bytes() for path in (folder / "old-editions").iterdir()}
    assert (passed(folder), read_standing(next_edition, folder).outdated) == (SOLVED, [])


@pytest.mark.parametrize("name", WORKED)
def test_its_notebooks_are_graded_without_an_upgrade(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    work_folder(tmp_path / "class/ann")
    ids = SURFACE["lessons"][name]
    assert main(["grade", ",".join(ids), "class", "--depth", "0", "--trusted"]) == 0
    assert [row["status"] for row in table()] == ["passed"] * len(ids)


def test_its_program_can_be_edited_in_its_cell(folder):
    assert "outside" not in files.save(folder / "string_correction.py", "print(1)\n")


def test_start_replaces_every_untouched_lesson_and_starter(next_edition, tmp_path):
    for name in SURFACE["lessons"]:
        (tmp_path / name).write_bytes(packed(name))
        for cell in lesson(name).cells:
            if "chesslessons" in cell.metadata and cell.source.startswith("%%program"):
                magic, _, starter = cell.source.partition("\n")
                files.save(tmp_path / magic.split()[1], starter + "\n")
    start(next_edition, tmp_path)
    for name in SURFACE["lessons"]:
        assert (tmp_path / name).read_bytes() == workfolder.original(next_edition, name)
    for name in ("knight-move", "chess-moves", "string-correction"):
        program = COURSE.find(name)
        assert (
            tmp_path / program.filename
        ).read_bytes().decode().strip() == program.starter.strip()


def test_every_released_answer_is_carried_even_from_cells_that_lost_their_marks(
    next_edition, tmp_path
):
    for name in SURFACE["lessons"]:
        notebook = lesson(name, solved=True)
        for number, cell in enumerate(notebook.cells):
            cell.update(metadata={}, id=str(number))
        nbformat.write(notebook, tmp_path / name)
    upgrade(next_edition, tmp_path)
    assert answers(tmp_path) == {n: COURSE.find(n).cell(code) for n, code in SOLUTIONS.items()}

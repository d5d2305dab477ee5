"""What commit 60b05c8 saved: a teacher's handout, and a work folder with two solved lessons."""

import zipfile

import pytest

from chesslessons.authoring import PlotExercise
from chesslessons.cli import main
from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.exercises.course import read_lesson
from lessontutor.work.saved import read_cells
from lessontutor.work.standing import read_standing
from lessontutor.work.upgrading import upgrade
from tests.grading.classes import table
from tests.released.fixtures import HERE


@pytest.fixture
def folder(tmp_path, monkeypatch):
    with zipfile.ZipFile(HERE / "second.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_its_handout_still_checks_here_and_in_the_sandbox(folder, sandbox):
    both = (read_lesson(folder / name).exercises for name in ("week.py", "handout/week.py"))
    for ours, theirs in zip(*both, strict=True):
        assert judge_source(theirs, ours.solution)
        assert isinstance(ours, PlotExercise) or judge_source(theirs, ours.solution, sandbox)
        for mistake in ours.mistakes:
            assert judge_source(theirs, mistake.code).mistake == mistake.id


def test_its_passes_and_its_handout_are_on_the_map(folder):
    (folder / "handout/week.py").rename(folder / "work/week.py")
    standing = read_standing(COURSE, folder / "work")
    done = [row.lesson.notebook[:3] for row in standing.lessons if not row.to_do]
    assert (done, standing.notes) == (["02_", "02b"], [])
    assert standing.lessons[-1].to_do[:3] == ["mirror", "count-edge", "king-move"]


def test_its_answers_are_carried_into_a_new_edition(folder, next_edition):
    work, name = folder / "work", "02_knight_moves.ipynb"
    (moved,) = (work / path.name for path in COURSE.originals.glob("02b_*"))

    def answers():
        cells = [cell for path in work.glob("02*.ipynb") for cell in read_cells(path.read_bytes())]
        return {cell.exercise: cell.source for cell in cells if cell.exercise}

    old, before = (work / name).read_bytes(), answers()
    assert name in upgrade(next_edition, work)[0]
    assert answers().items() >= before.items()
    assert before["knight-move"] in (cell.source for cell in read_cells(moved.read_bytes()))
    assert (work / "old-editions" / name).read_bytes() == old


@pytest.mark.parametrize("command", [["lesson-2,lesson-2b"], ["draw-path,poster", "--trusted"]])
def test_its_notebooks_are_graded_by_their_cells(folder, command):
    (folder / "class").mkdir()
    (folder / "work").rename(folder / "class/ann")
    assert main(["grade", command[0], "class", "--depth", "0", *command[1:]]) == 0
    assert {row["status"] for row in table()} == {"passed"}

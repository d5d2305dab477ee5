"""Each lesson with its solutions filled in. nbval runs the lessons as they are committed."""

import re

import nbformat
import pytest

from chesslessons.authoring import PlotExercise
from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.exercises.kinds import Kind
from lessontutor.work.editions import is_released_file
from lessontutor.work.workfolder import course_files
from tests.notebooks.lessons import NOTEBOOKS, exercise_cells, number, read, run, solved, verdicts

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def invitations_taken(cell):
    """Delete the # wherever a lesson says to, unless that waits for typing or makes an error."""
    calls = (
        "# hint(",
        "# solution(",
        "# step_through(",
        "# print(",
        "# start,",
        "# draw_",
        "# starter(",
    )
    lines = cell.source.splitlines()
    return "\n".join(line[2:] if line.startswith(calls) else line for line in lines)


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=path.stem, marks=[pytest.mark.slow] * (number(path) != "07"))
        for path in NOTEBOOKS
    ],
)
def test_every_check_passes_with_the_solutions_even_if_each_cell_runs_twice(
    path, tmp_path, sandbox
):
    notebook = solved(read(path))
    ids = [exercise.id for exercise, _ in exercise_cells(notebook)]
    twice = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            source = invitations_taken(cell) if "chesslessons" not in cell.metadata else cell.source
            twice += [nbformat.v4.new_code_cell(source) for _ in range(2)]
    notebook.cells = twice
    shown = verdicts(run(notebook, tmp_path))
    assert {verdict["exercise"] for verdict in shown} == set(ids)
    played = {name for name in ids if COURSE.find(name).kind is Kind.GAME}
    assert {verdict["exercise"] for verdict in shown if not verdict["passed"]} == played
    # What a check stores is all that the grader needs.
    for name, source in {(v["exercise"], v["source"]) for v in shown if v["passed"]}:
        verdict = judge_source(COURSE.find(name), source, sandbox)
        assert verdict.needs_trust if isinstance(COURSE.find(name), PlotExercise) else verdict
    # Nothing is still waiting for the learner's work, or showing the course's own in its place.
    text = str([output.get("data", {}).get("text/plain") for c in twice for output in c.outputs])
    assert "course's own" not in text and "gave no counts" not in text


@each_lesson
def test_untouched_a_lesson_is_calm_and_passes_nothing(path):
    notebook = read(path)
    shown = verdicts(notebook)
    assert {v["exercise"] for v in shown} == {e.id for e, _ in exercise_cells(notebook)}
    assert not any(verdict["passed"] or verdict["attempted"] for verdict in shown)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert cell.execution_count, "nbval does not compare a cell that was never run"
            assert not any(tag.startswith("nbval") for tag in cell.metadata.get("tags", ()))
            assert not any(
                o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs
            )


@each_lesson
def test_no_stored_output_speaks_of_the_learners_work(path):
    claims = r"Not attempted|exercises passed|not written yet|holds no code|gave no counts"
    claims += "|It reads nothing|your count"
    assert not re.findall(claims, str([cell.get("outputs") for cell in read(path).cells]))


def test_a_later_edition_will_know_each_file_beside_the_lessons():
    for name in course_files(COURSE):
        content = (COURSE.originals / name).read_bytes()
        assert name.suffix == ".ipynb" or is_released_file(COURSE, name.as_posix(), content)

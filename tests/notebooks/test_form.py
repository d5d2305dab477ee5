"""The habits that make the lessons one book."""

import ast
import re

import pytest

from chesslessons.exercises.course import lessons
from scripts.refresh import fill_in
from tests.notebooks.lessons import NOTEBOOKS, exercise_cells, read

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def test_every_notebook_has_its_module():
    assert [path.name for path in NOTEBOOKS] == [lesson.notebook for lesson in lessons()]


@each_lesson
def test_the_exercise_cells_hold_the_starters_in_order_each_with_its_check(path):
    notebook, lesson = read(path), lessons()[NOTEBOOKS.index(path)]
    found = exercise_cells(notebook)
    assert [exercise for exercise, _ in found] == list(lesson.exercises)
    assert notebook.cells[0].source.splitlines()[0].endswith(lesson.title)
    fill_in(notebook)
    assert notebook == read(path), "Run: python -m scripts.refresh"


@each_lesson
def test_four_to_seven_numbered_exercises_of_all_kinds(path):
    notebook = read(path)
    headings = re.findall(r"^## Exercise (\d) · ([\w ]+):", prose(notebook), re.M)
    assert [int(number) - 1 for number, _ in headings] == list(range(len(exercise_cells(notebook))))
    assert 4 <= len(headings) <= 7
    assert {kind for _, kind in headings} == {"Predict", "Fill in", "Find the bug", "Write"}


@each_lesson
def test_a_lesson_opens_and_closes_like_the_others(path):
    notebook = read(path)
    text, last = prose(notebook), notebook.cells[-1].source
    assert "?**" in notebook.cells[0].source
    assert "image/png" in notebook.cells[1].outputs[0].data
    assert re.search(r"about \d+ minutes", text) and "**Predict first" in text
    assert last.startswith("## Recap") and "**New words:**" in last
    assert NOTEBOOKS[(NOTEBOOKS.index(path) + 1) % len(NOTEBOOKS)].name in last
    assert not re.search(r"\b(simply|obviously)\b", text, re.I)


@each_lesson
def test_cells_are_short_and_the_file_is_small(path):
    for cell in read(path).cells:
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 15, cell.source
        else:
            assert len(re.findall(r"[\w']+", cell.source)) <= 140, cell.source
    assert len(path.read_text(encoding="utf-8")) < 300_000


@each_lesson
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(read(path))):
        target = read(path.parent / file if file else path)
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in prose(target)


@each_lesson
def test_every_figure_has_alt_text(path):
    outputs = [output for cell in read(path).cells for output in cell.get("outputs", ())]
    figures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert figures
    assert all(len(figure.metadata["image/png"]["alt"].split()) >= 4 for figure in figures)


@each_lesson
def test_no_cell_waits_for_typing(path):
    for cell in read(path).cells:
        if cell.cell_type == "code" and not cell.source.startswith("%%program"):
            names = {n.id for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Name)}
            assert "input" not in names

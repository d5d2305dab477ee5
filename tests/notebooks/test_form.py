"""The habits that make the lessons one book."""

import re

import pytest

from chesslessons.authoring import TraceExercise
from chesslessons.exercises.course import COURSE
from lessontutor.exercises.played import PlayedExercise
from scripts.refresh import fill_in
from tests.notebooks.lessons import (
    NOTEBOOKS,
    exercise_cells,
    is_review,
    lesson_of,
    number,
    prose,
    read,
)

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

GLOSSARY = NOTEBOOKS[0].with_name("glossary.md").read_text(encoding="utf-8")


def words_in(text):
    return len(re.findall(r"[\w']+", text))


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def test_every_notebook_has_its_module():
    assert [path.name for path in NOTEBOOKS] == [lesson.notebook for lesson in COURSE.lessons]


@each_lesson
def test_the_exercise_cells_hold_the_starters_in_order_each_with_its_check(path):
    notebook, lesson = read(path), lesson_of(path)
    found = exercise_cells(notebook)
    assert [exercise for exercise, _ in found] == list(lesson.exercises)
    assert notebook.cells[0].source.splitlines()[0].endswith(lesson.title)
    fill_in(notebook)
    assert notebook == read(path), "Run: python -m scripts.refresh"


@each_lesson
def test_core_exercises_come_before_practice_and_their_headings_are_true(path):
    notebook = read(path)
    exercises = [exercise for exercise, _ in exercise_cells(notebook)]
    headings = re.findall(r"^## (Exercise|Practice) (\d+) · ([\w ]+):", prose(notebook), re.M)
    extra = sum(exercise.extra for exercise in exercises)
    assert [(word, int(count)) for word, count, _ in headings] == [
        *(("Exercise", count + 1) for count in range(len(exercises) - extra)),
        *(("Practice", count + 1) for count in range(extra)),
    ]
    for (word, _, kind), exercise in zip(headings, exercises, strict=True):
        assert exercise.extra == (word == "Practice"), exercise.id
        assert (kind == "Order") == getattr(exercise, "shuffled", False), exercise.id
        assert (kind == "Trace") == isinstance(exercise, TraceExercise), exercise.id
        assert (kind == "Play") == isinstance(exercise, PlayedExercise), exercise.id
    kinds = {kind for word, _, kind in headings if word == "Exercise"}
    assert kinds <= {"Predict", "Trace", "Order", "Fill in", "Find the bug", "Write", "Play"}
    is_a_ladder = "Write" in kinds and len(kinds) >= 3
    assert is_a_ladder or is_review(path) or number(path) in ("06a", "06b", "11d")


@pytest.mark.parametrize("path", list(filter(is_review, NOTEBOOKS)), ids=number)
def test_half_of_a_review_has_no_chess_and_it_has_a_short_name(path):
    ids = tuple(exercise.id for exercise in lesson_of(path).exercises)
    assert 2 * prose(read(path)).count("*No chess.*") == len(ids)
    assert ids in COURSE.sets.values()


@pytest.mark.parametrize("chapter", range(1, 11))
def test_each_chapters_practice_returns_to_an_earlier_lesson_and_leaves_the_board(chapter):
    sittings = [path for path in NOTEBOOKS if int(number(path)[:2]) == chapter]
    practice = "".join(prose(read(path)).partition("## More practice")[2] for path in sittings)
    assert "*No chess.*" in practice and "*Back to lesson" in practice


@each_lesson
def test_a_trace_shows_the_code_that_its_table_is_made_from(path):
    notebook = read(path)
    for exercise, index in exercise_cells(notebook):
        if isinstance(exercise, TraceExercise):
            assert f"```python\n{exercise.code}\n```" in notebook.cells[index - 1].source


def test_the_glossary_has_every_new_word_with_its_dutch_term_and_its_lesson():
    rows = re.findall(r"^\| \*\*(.+)\*\* \| \S.* \| \S.* \| \[\w+\]\((.+)\) \|$", GLOSSARY, re.M)
    new = []
    for path in NOTEBOOKS:
        text, _, ending = prose(read(path)).partition("**New words:** ")
        words = ending.partition(". The [glossary](glossary.md)")[0].split(", ") if ending else []
        new += [(word, path.name) for word in words]
        assert [word for word in words if word.strip("`").lower() not in text.lower()] == []
    assert sorted(rows) == sorted(new)


@each_lesson
def test_a_lesson_opens_and_closes_like_the_others(path):
    notebook = read(path)
    text = prose(notebook)
    last = text.partition("\n## Recap\n")[2]
    assert "?**" in notebook.cells[0].source
    assert "image/png" in notebook.cells[1].outputs[0].data
    assert int(re.search(r"about (\d+) minutes", text)[1]) <= 60
    assert last and "\n## " not in last
    later = NOTEBOOKS[NOTEBOOKS.index(path) + 1 :]
    on_its_road = [each for each in later if lesson_of(each).road == lesson_of(path).road]
    assert any(each.name in last for each in [*later[:1], *on_its_road[:1]] or NOTEBOOKS[:1])
    assert not re.search(r"\b(simply|obviously)\b", text, re.I)


@each_lesson
def test_code_cells_are_short_and_the_file_is_small(path):
    for cell in read(path).cells:
        assert cell.cell_type != "code" or len(cell.source.splitlines()) <= 20, cell.source
    assert len(path.read_text(encoding="utf-8")) < 600_000


@each_lesson
def test_the_slides_are_a_sparse_selection(path):
    slides, notebook = [], read(path)
    for cell in notebook.cells:
        slides += [0] * (slide_type(cell) == "slide")
        if cell.cell_type == "markdown" and slide_type(cell) not in ("notes", "skip"):
            slides[-1] += words_in(cell.source)
    assert max(slides) <= 120
    assert is_review(path) or sum(slides) < 0.65 * words_in(prose(notebook))


@each_lesson
def test_an_exercise_is_on_the_slide_of_its_text_or_is_left_off_with_it(path):
    notebook = read(path)
    for exercise, index in exercise_cells(notebook):
        heading = max(at for at in range(index) if notebook.cells[at].source.startswith("## "))
        first, *rest = map(slide_type, notebook.cells[heading : index + 1])
        assert "slide" not in rest and (first == "skip") == (rest[-1] == "skip"), exercise.id


@each_lesson
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(read(path))):
        target = (
            GLOSSARY if file == "glossary.md" else prose(read(path.with_name(file or path.name)))
        )
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target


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
            assert not re.search(r"\binput\(|^%run", cell.source, re.M)

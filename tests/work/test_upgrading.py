"""Two editions of a tiny course, in which an exercise moves and a starter changes."""

import json
import os
from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from chesslessons.authoring import FunctionExercise, ProgramExercise, ValueExercise
from lessontutor.exercises.course import Course, Lesson
from lessontutor.grading.grades import Status
from lessontutor.grading.handins import HandIn
from lessontutor.work import record
from lessontutor.work.archive import folder_entries
from lessontutor.work.carrying import VERSION
from lessontutor.work.editions import file_fingerprint, stamp
from lessontutor.work.keeping import pack, restore
from lessontutor.work.standing import as_text, read_standing
from lessontutor.work.upgrading import start, upgrade
from lessontutor.work.workfolder import lesson_named
from tests.grading.classes import grade_one
from tests.work.test_workfolder import is_trusted

ONE, BETWEEN, TWO = "01_one.ipynb", "01b_between.ipynb", "02_two.ipynb"
PLAIN = {"solution": "", "hints": ()}
FIRST = ValueExercise(id="first-guess", name="guess", starter="guess = ...", **PLAIN)
SECOND = replace(FIRST, id="second-guess")
THIRD = replace(FIRST, id="third-guess")
DOUBLE = FunctionExercise(
    id="to-double", name="f", starter="def f(x):\n    ...", cases=list, **PLAIN
)
ECHO = ProgramExercise(id="an-echo", filename="echo.py", starter="print()", cases=list, **PLAIN)
ANSWER = "def f(x):\n    return 2 * x"


def edition(folder, lessons):
    """Make a course. A lesson is its title, and then code and exercises."""
    made = [
        Lesson(name, title, tuple(part for part in parts if not isinstance(part, str)))
        for name, (title, *parts) in lessons.items()
    ]
    course = Course("tiny", tuple(made), folder)
    folder.mkdir()
    for name, (title, *parts) in lessons.items():
        notebook = new_notebook(cells=[new_markdown_cell(title), *map(code_cell, parts)])
        stamp(notebook, course)
        nbformat.write(notebook, folder / name)
    return course


def code_cell(part):
    if isinstance(part, str):
        return new_code_cell(part)
    metadata = {"chesslessons": {"exercise": part.id}}
    return new_code_cell(part.cell(part.starter), id=f"answer-{part.id}", metadata=metadata)


@pytest.fixture
def work(tmp_path):
    given = "from math import floor, pi\ndef twice(x):\n    return 2 * x\ntwice(3)"
    old = {ONE: ["Old", given, FIRST, SECOND, DOUBLE, THIRD], TWO: ["Old two", ECHO]}
    start(edition(tmp_path / "old", old), tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def new(tmp_path):
    lessons = {
        ONE: ["New", replace(FIRST, starter="guess = ...  # New"), SECOND],
        BETWEEN: ["Between", "from math import pi", DOUBLE],
        TWO: ["New two", THIRD, replace(ECHO, starter="# New")],
    }
    return edition(tmp_path / "new", lessons)


def edit(path, exercise, code, *, above=(), retyped=False):
    notebook = nbformat.read(path, 4)
    index = [cell.id for cell in notebook.cells].index(f"answer-{exercise.id}")
    cell = new_code_cell() if retyped else notebook.cells[index]
    cell.source = exercise.cell(code)
    notebook.cells[index : index + 1] = [*map(new_code_cell, above), cell]
    nbformat.write(notebook, path)


def sources(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.ipynb")
    }


def test_start_replaces_what_was_only_run_and_names_the_rest(work, new):
    notebook = nbformat.read(work / TWO, 4)
    notebook.cells[1].update(execution_count=3, outputs=[new_output("stream", text="Saved")])
    notebook.cells.append(new_code_cell())
    nbformat.write(notebook, work / TWO)
    edit(work / ONE, FIRST, "guess = 1")
    mine = (work / ONE).read_bytes()
    added, replaced, waiting = start(new, work)
    assert (added, TWO in replaced, ONE in waiting) == ("New lessons: 1.", True, True)
    assert contents(work) == {**contents(new.originals), ONE: mine}
    assert is_trusted(work / TWO)
    assert f"new edition of {ONE}." in as_text(read_standing(new, work))


def test_a_note_of_their_own_is_work(work, new):
    notebook = nbformat.read(work / ONE, 4)
    notebook.cells.append(new_markdown_cell("Ask about this"))
    nbformat.write(notebook, work / ONE)
    start(new, work)
    assert sources(work / ONE)[-1] == "Ask about this"


def test_answers_follow_their_exercises_and_the_old_notebook_is_kept(work, new):
    for exercise, code in [(SECOND, "guess = 2"), (DOUBLE, ANSWER), (THIRD, "guess = 3")]:
        edit(work / ONE, exercise, code)
    record.note_pass(work, DOUBLE, ANSWER)
    mine = (work / ONE).read_bytes()
    changed, report = upgrade(new, work, "1")
    assert sources(work / ONE) == [*sources(new.originals / ONE)[:2], SECOND.cell("guess = 2")]
    assert sources(work / BETWEEN)[2:] == [DOUBLE.cell(ANSWER)]
    assert sources(work / TWO)[1] == THIRD.cell("guess = 3")
    assert set(changed) == {ONE, BETWEEN, TWO} and all(is_trusted(work / name) for name in changed)
    assert contents(work / "old-editions") == {ONE: mine}
    assert report[-3:] == [
        f"{BETWEEN} is the new edition, with 1 answer carried over. From {ONE}: to-double.",
        f"{TWO} is the new edition, with 1 answer carried over. From {ONE}: third-guess.",
        f"{ONE} is the new edition, with 1 answer carried over. "
        f"Your old notebook is kept as old-editions/{ONE}.",
    ]
    assert read_standing(new, work).total.startswith("1 of")
    once = contents(work)
    assert upgrade(new, work)[0] == read_standing(new, work).outdated == []
    assert start(new, work) == ["Nothing was changed."]
    assert contents(work) == once


@pytest.mark.parametrize("order", ["12", "21"])
def test_an_answer_reaches_a_lesson_with_work_in_it_in_either_order(work, new, order):
    edit(work / ONE, THIRD, "guess = 3")
    edit(work / TWO, ECHO, "print(input())")
    first, second = (" ".join(upgrade(new, work, number)[1]) for number in order)
    assert (f"{ONE} has moved to {TWO}. Upgrade that lesson too" in first) == (order == "12")
    assert f"From {ONE}: third-guess." in first + second
    assert sources(work / TWO)[1:] == [THIRD.cell("guess = 3"), ECHO.cell("print(input())")]


def test_work_in_the_new_lesson_is_not_displaced(work, new):
    edit(work / ONE, THIRD, "guess = 3")
    edit(work / ONE, DOUBLE, ANSWER)
    start(new, work)
    edit(work / BETWEEN, DOUBLE, "f = abs")
    edit(work / TWO, ECHO, "print(1)")
    assert f"From {ONE}: 1 changed cell." in upgrade(new, work)[1][0]
    assert sources(work / BETWEEN)[-3:] == [VERSION, DOUBLE.cell(ANSWER), DOUBLE.cell("f = abs")]
    assert sources(work / TWO)[1:] == [THIRD.cell("guess = 3"), ECHO.cell("print(1)")]


def test_a_retyped_cell_is_found_among_exercises_that_share_its_name(work, new):
    edit(work / ONE, SECOND, "guess = 2", retyped=True)
    edit(work / ONE, THIRD, THIRD.starter, above=["guess = 3"])
    upgrade(new, work)
    assert sources(work / ONE)[1:] == [FIRST.cell("guess = ...  # New"), SECOND.cell("guess = 2")]
    assert sources(work / TWO)[1] == THIRD.cell("guess = 3")


def test_an_answer_brings_the_cells_that_it_needs(work, new):
    own = ["N = []", "N.append(2)", "spare = 1", "# Mine\ndef g(x):\n    return twice(x) * N[0]"]
    edit(work / ONE, DOUBLE, "def f(x):\n    return g(x) * pi + later", above=own)
    edit(work / ONE, THIRD, THIRD.starter, above=["later = 5"])
    upgrade(new, work)
    _, *code = sources(work / BETWEEN)
    assert own[3] in code and not any("floor" in cell for cell in code)
    exec("\n".join(code), names := {"check": print})
    assert names["f"](1) == 4 * names["pi"] + 5


def test_answers_come_from_a_restored_copy_of_an_old_edition(work, new):
    edit(work / ONE, SECOND, "guess = 2")
    (work / ONE).rename(work / "01_one_restored.ipynb")
    assert "01_one_restored.ipynb" in start(new, work)[-1]
    upgrade(new, work)
    assert sources(work / ONE)[2] == SECOND.cell("guess = 2")


def test_a_damaged_lesson_is_left_as_it_is(work, new):
    (work / ONE).write_bytes(b'{"cells": [')
    assert f"{ONE} is damaged" in upgrade(new, work)[1][-1]
    assert (work / ONE).read_bytes() == b'{"cells": ['


def test_a_lesson_that_a_teacher_edited_without_stamping_arrives_once(work, new):
    start(new, work)
    edit(new.originals / BETWEEN, DOUBLE, DOUBLE.starter, above=["# More"])
    assert BETWEEN in start(new, work)[0]
    assert start(new, work) == ["Nothing was changed."]


@pytest.mark.parametrize("writes", range(6))
def test_an_upgrade_that_is_interrupted_at_any_write_can_be_finished(
    work, new, monkeypatch, writes
):
    left = iter(range(writes))

    def interrupted(_):
        if next(left, None) is None:
            raise KeyboardInterrupt

    for exercise, code in [(SECOND, "guess = 2"), (DOUBLE, ANSWER), (THIRD, "guess = 3")]:
        edit(work / ONE, exercise, code)
    edit(work / TWO, ECHO, "print(1)")
    before = contents(work)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", interrupted)
        upgrade(new, work)
    upgrade(new, work)
    assert contents(work / "old-editions") == before
    code = "".join(source for name in (ONE, BETWEEN, TWO) for source in sources(work / name))
    assert all(answer in code for answer in ("guess = 2", "guess = 3", ANSWER, "print(1)"))


def test_an_old_answer_does_not_come_along_as_a_helper_to_hide_a_newer_one(tmp_path):
    uses = replace(FIRST, id="uses-f")
    work = tmp_path / "work"
    start(edition(tmp_path / "old", {ONE: ["Old", DOUBLE, uses]}), work)
    edit(work / ONE, DOUBLE, ANSWER)
    edit(work / ONE, uses, "guess = f(1)")
    start(new := edition(tmp_path / "new", {ONE: ["New"], BETWEEN: ["New", DOUBLE, uses]}), work)
    edit(work / BETWEEN, DOUBLE, "f = abs")
    upgrade(new, work)
    assert sources(work / BETWEEN)[-2:] == [DOUBLE.cell("f = abs"), uses.cell("guess = f(1)")]


@pytest.mark.parametrize("name", [ONE, "mine.ipynb"])
def test_the_map_never_links_to_an_old_notebook_for_an_exercise_that_it_lacks(tmp_path, work, name):
    edit(work / ONE, DOUBLE, ANSWER)
    (work / ONE).rename(work / name)
    record.note_pass(work, DOUBLE, ANSWER)
    lessons = {ONE: ["New", FIRST], BETWEEN: ["New", DOUBLE, replace(FIRST, id="brand-new")]}
    start(new := edition(tmp_path / "new", lessons), work)
    assert as_text(read_standing(new, work)).endswith(f"Go on with brand-new in {BETWEEN}.")


def test_a_moved_exercise_is_graded_before_and_after_the_upgrade(tmp_path, work, sandbox):
    moved = replace(
        DOUBLE,
        starter="def f(number):\n    return ...",
        old_starters=[DOUBLE.starter],
        solution=ANSWER,
        cases=lambda: [(3,)],
    )
    new = edition(tmp_path / "new", {ONE: ["New", FIRST], BETWEEN: ["Between", moved]})

    def status():
        return grade_one(
            new, moved, HandIn("Ann", "1", tuple(folder_entries(work))), sandbox
        ).status

    assert status() is Status.NOT_ATTEMPTED
    edit(work / ONE, DOUBLE, "def f(x):\n    return x")
    start(new, work)
    assert status() is Status.FAILED
    upgrade(new, work)
    edit(work / BETWEEN, moved, ANSWER)
    assert status() is Status.PASSED


@pytest.mark.parametrize("bring", [start, lambda *arguments: upgrade(*arguments)[1]])
def test_a_file_beside_the_lessons_arrives_once_and_is_then_the_learners(work, new, bring):
    for name in ("glossary.md", "games.txt"):
        (new.originals / name).write_bytes(b"Ours")
    assert "New beside the lessons: games.txt and glossary.md." in bring(new, work)
    (work / "games.txt").write_bytes(b"Mine")
    assert "beside" not in " ".join(bring(new, work))
    assert [(work / name).read_bytes() for name in ("glossary.md", "games.txt")] == [
        b"Ours",
        b"Mine",
    ]


def test_a_lesson_with_a_letter_is_told_from_the_one_before_it(new):
    (new.originals / "02b_two_more.ipynb").touch()
    words = {"1": ONE, "01": ONE, "1b": BETWEEN, "01B": BETWEEN, "between": BETWEEN, "tw": TWO}
    assert {word: lesson_named(new, word) for word in words} == words


def test_the_map_links_no_lesson_to_another_lessons_notebook(work, new):
    edit(work / ONE, DOUBLE, ANSWER)
    start(new, work)
    assert [row.notebook for row in read_standing(new, work).lessons] == [ONE, BETWEEN, TWO]


def test_a_backup_brings_a_changed_file_back_in_place_of_ours_and_never_the_reverse(tmp_path, new):
    (new.originals / "games.txt").write_bytes(b"Ours")
    for name in ("worked", "fresh"):
        start(new, tmp_path / name)
    (tmp_path / "worked/games.txt").write_bytes(b"Mine")
    for source, target in (("fresh", "worked"), ("worked", "fresh")):
        restore(new, pack(tmp_path / source)[0], "backup.zip", tmp_path / target)
        assert [path.read_bytes() for path in (tmp_path / target).glob("games*")] == [b"Mine"]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_file_beside_the_lessons_is_renewed_only_if_it_is_untouched(
    tmp_path, work, new, line_end
):
    names, table = ("games.txt", "glossary.md"), tmp_path / "released.json"
    table.write_text(json.dumps(dict.fromkeys(names, (file_fingerprint(b"Old\n"),))))
    for name, theirs in zip(names, (b"Old\nMine\n", b"Old" + line_end), strict=True):
        (new.originals / name).write_bytes(b"New\n")
        (work / name).write_bytes(theirs)
    assert start(replace(new, released=table), work)[-1].endswith("and glossary.md.")
    assert [(work / name).read_bytes() for name in names] == [b"Old\nMine\n", b"New\n"]

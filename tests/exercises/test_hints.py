"""Whatever a hint or a known mistake tells the learner to type works in that lesson."""

import ast
import builtins
import importlib
import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import matplotlib
import pytest
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chesslessons.exercises.course import COURSE
from lessontutor.exercises.kinds import Kind
from lessontutor.source.cells import code_in, program_file
from tests.notebooks.lessons import read

matplotlib.use("agg")  # Some of the lessons' code makes figures, which must open no window.

COMMANDS = {"check", "hint", "solution", "step_through", "run_program", "progress"}
METHODS = {*dir(str), *dir(list), *dir(dict), *dir(set), *dir(Axes), *dir(Figure), *dir(random)}
PAIRS = [(lesson, exercise) for lesson in COURSE.lessons for exercise in lesson.exercises]


def statements(source):
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def names_at(lesson, exercise):
    """Run the imports and definitions down to the exercise, with the solutions filled in."""
    names = {}
    for cell in read(COURSE.originals / lesson.notebook).cells:
        here = cell.metadata.get("chesslessons", {}).get("exercise")
        sources = [cell.source]
        if file := program_file(cell.source):
            Path(file).write_text(
                COURSE.find(here).solution if here else code_in(cell.source), "utf-8"
            )
            importlib.invalidate_caches()
        if cell.cell_type == "markdown":  # A prediction is about the code in its text.
            sources = re.findall(r"```python\n(.*?)```", cell.source, re.S)
        elif here:
            sources = [COURSE.find(here).solution]
        is_program = here and COURSE.find(here).kind is Kind.PROGRAM
        kept = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.With
        for node in (node for source in sources for node in statements(source)):
            if isinstance(node, kept) or (isinstance(node, ast.Assign) and not is_program):
                with suppress(NameError):  # A task may show how its answer will be used.
                    exec(ast.unparse(node), names)
        if here == exercise.id:
            return names
    raise AssertionError(f"{lesson.notebook} has no cell for {exercise.id}")


def try_out(text, names):
    known = {*names, *dir(builtins), *COMMANDS}
    assert not re.search(r"\w[(\[]", re.sub(r"`[^`]*`", "", text)), f"Mark the code in: {text}"
    for code in re.findall(r"`([^`]*)`", text):
        if code.removesuffix("()") in {
            *METHODS,
            "super",
        }:  # A method that is only named, as `title()`.
            continue
        assert set(re.findall(r"(?<![\w.])(\w+)\(", code)) <= known, text
        assert set(re.findall(r"\.(\w+)\(", code)) <= METHODS | known, text
        for node in statements(code):
            used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
            arguments = used - set(re.findall(r"(\w+)\(", code))
            is_whole = "..." not in code and used <= known - COMMANDS and not arguments
            if is_whole and isinstance(getattr(node, "value", None), ast.Call):
                exec(code, names)


@pytest.mark.parametrize(("lesson", "exercise"), PAIRS, ids=[e.id for _, e in PAIRS])
def test_the_code_in_hints_and_messages_works_in_its_lesson(
    lesson, exercise, monkeypatch, tmp_path
):
    shutil.copy(COURSE.originals / "games.txt", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = names_at(lesson, exercise)
    for text in (*exercise.hints, *(mistake.message for mistake in exercise.mistakes)):
        try_out(text, names)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('Run `draw_jumps("a1")`.', AssertionError),
        ('Run play_knight("a1").', AssertionError),
        ('Run `play_knight("a9")`.', ValueError),
    ],
)
def test_a_hint_that_would_not_work_is_noticed(text, error):
    with pytest.raises(error):
        try_out(text, {"play_knight": __import__("chesslessons").play_knight})

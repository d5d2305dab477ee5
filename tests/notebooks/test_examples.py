"""What a lesson's text says about its code is what Python does."""

import builtins
import importlib
import re
import shutil
from contextlib import suppress

import pytest

from chesslessons.authoring import PlotExercise, TraceExercise
from lessontutor.source.cells import code_in, program_file
from tests.notebooks.lessons import NOTEBOOKS, exercise_cells, prose, read

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

EXAMPLE = (
    r"`(\w+\([^`]*\))` (?:is|returns|should be|should return|may give)(?: the \w+|:)?\s+`+([^`]+)`"
)
SHOWN_ERROR = r"```text\n(\w+Error)(?:: (.*))?\n```"
SLOW_OR_DRAWN = (
    r"^%|plt\.|^(draw|play|watch|compare|explore|search|run)_"
    r"|^(backup|progress|hand_in|drill|replay|illustration)\("
)


@pytest.fixture
def walk(path, tmp_path, monkeypatch):
    """Give each cell with the names that exist once it has run, solutions filled in."""
    shutil.copy(path.with_name("games.txt"), tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    notebook, names = read(path), {}
    exercises = {index: exercise for exercise, index in exercise_cells(notebook)}

    def cells():
        for index, cell in enumerate(notebook.cells):
            exercise, source = exercises.get(index), cell.source
            if exercise:
                answer = getattr(exercise, "function", None) or exercise
                runs = hasattr(answer, "name") and not isinstance(
                    answer, PlotExercise | TraceExercise
                )
                source = answer.solution if runs else ""
            if file := program_file(source):
                (tmp_path / file).write_text(code_in(source), encoding="utf-8")
                importlib.invalidate_caches()
            elif cell.cell_type == "code":
                source = source.removeprefix("%%steps")
                if re.search(SLOW_OR_DRAWN, source, re.M):
                    source = "\n".join(
                        re.findall(r"^from .*|^\w+ = [^(]*(?:\(.*\))?$", source, re.M)
                    )
                    with suppress(Exception):
                        exec(source, names)
                else:
                    exec(source, names)
            yield cell, exercise, names

    return cells()


@each_lesson
def test_the_examples_in_the_text_agree_with_the_solutions(path, walk):
    text = ""
    for cell, exercise, names in walk:
        if cell.cell_type == "markdown":
            text = ("" if cell.source.startswith("#") else text) + "\n" + cell.source
        elif exercise:
            for call, value in re.findall(EXAMPLE, text):
                assert eval(call, names) == eval(value.removeprefix("python").strip(), names), call


def test_examples_are_found():
    assert sum(len(re.findall(EXAMPLE, prose(read(path)))) for path in NOTEBOOKS) > 80


@each_lesson
def test_predictions_are_what_the_shown_code_gives(path, walk):
    for cell, exercise, names in walk:
        if cell.cell_type == "markdown":
            text = cell.source
        elif getattr(exercise, "name", "") == "prediction":
            code = re.search(r"```python\n(.*?)\n```", text, re.S)[1]
            asked = re.search(r"What is (?:the value of )?`([^`]+)`", text)
            after = dict(names)
            exec(code, after)
            assert eval(asked[1] if asked else code.splitlines()[-1], after) == names["prediction"]


@each_lesson
def test_each_error_that_is_shown_is_the_one_that_the_cell_above_makes(path, walk):
    for cell, _, names in walk:
        if cell.cell_type == "code":
            code = re.sub(r"(?m)^# ", "", cell.source)
            continue
        for kind, words in re.findall(SHOWN_ERROR, cell.source):
            with pytest.raises(getattr(builtins, kind)) as error:
                exec(code, dict(names))
            # The lesson says that the words of a SyntaxError vary.
            assert kind == "SyntaxError" or words in str(error.value)

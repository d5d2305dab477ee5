import pytest

from chesslessons.notebook import history
from chesslessons.notebook.kernel import reminder
from tests.classroom.samples import notebook

SET_UP = "from chesslessons import (\n    check,\n    draw_board,\n)"
CELLS = [SET_UP, "def double(n):\n    return 2 * n", "double(4)", "print(later)", "later = 1"]


@pytest.fixture(autouse=True)
def saved_notebook(tmp_path, monkeypatch):
    (tmp_path / "a.ipynb").write_text(notebook(*CELLS), encoding="utf-8")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))


def advice(cell, *already_run):
    with pytest.raises(Exception) as caught:
        exec(cell, {"check": print} if SET_UP in already_run else {})
    return reminder(caught.value, cell, list(already_run))


@pytest.mark.parametrize(("cell", "run"), [("check('x', 1)", []), ("double(4)", [SET_UP])])
def test_a_name_from_a_cell_that_has_not_run_says_what_to_run(cell, run):
    assert "Run All Above Selected Cell" in advice(cell, *run)


def test_a_missing_answer_is_named():
    assert "your answer under the name 'squares'" in advice('check("x", squares)', SET_UP)


@pytest.mark.parametrize("cell", ["sqares", "print(later)", "1 / 0", "shape", "chek('x', 1)"])
def test_other_errors_are_left_as_they_are(cell):
    assert advice(cell, SET_UP) is None


@pytest.mark.parametrize("broken", ["def double(n)\n    return 2 * n", "df duble(n): return n"])
def test_a_name_whose_cell_failed_says_to_mend_that_cell(monkeypatch, broken):
    runs = [history.Run(text, "id", "SyntaxError") for text in ("def double(n)", broken)]
    monkeypatch.setattr(history, "_runs", runs)
    assert "ended with an error" in advice("double(4)", SET_UP, broken)


@pytest.mark.parametrize(("cell", "name"), [("print([e6])", "e6"), ("colour = dark", "dark")])
def test_text_without_quotes_gets_a_line(cell, name):
    assert advice(cell, SET_UP).endswith(f'needs quotes around it: "{name}".')

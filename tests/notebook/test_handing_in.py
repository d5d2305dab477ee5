"""The names of the downloads. tests/browser/test_classroom.py clicks the real buttons."""

import pytest

from chesslessons import hand_in
from chesslessons.exercises.course import COURSE
from lessontutor.faults import WrongCall
from lessontutor.notebook import handing_in

MOVES, WORDS, KNIGHT = map(COURSE.find, ["chess-moves", "string-correction", "knight-move"])


@pytest.fixture
def labels(tmp_path, monkeypatch):
    shown = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(handing_in, "show_live", lambda button: shown.append(button.label))
    return shown


@pytest.mark.parametrize(
    ("written", "asked", "names"),
    [
        ([MOVES], [MOVES], ["solution.py"]),
        ([WORDS, KNIGHT], [WORDS], ["solution.py"]),
        ([MOVES, WORDS], [MOVES], ["chess_moves.py"]),
        ([MOVES, WORDS], [WORDS], ["string_correction.py"]),
        ([MOVES, WORDS], [KNIGHT], ["solution.py"]),
        ([], [MOVES, WORDS, MOVES], ["chess_moves.py", "string_correction.py"]),
    ],
)
def test_only_parts_that_go_together_keep_their_own_names(tmp_path, labels, written, asked, names):
    for exercise in (MOVES, WORDS, KNIGHT):
        code = exercise.solution if exercise in written else exercise.starter
        (tmp_path / exercise.filename).write_text(code, encoding="utf-8")
    hand_in(*(exercise.id for exercise in asked))
    assert labels == [f"Download {name}" for name in names]


def test_no_button_is_shown_if_one_exercise_is_no_program(labels):
    with pytest.raises(WrongCall, match="'is-jump' is not a whole program"):
        hand_in("chess-moves", "is-jump")
    assert not labels

"""A search that runs out of steps says less, and what it says still holds."""

from chesslessons.exercises import knight_move
from lessontutor.checking.judge import judge_source
from lessontutor.judging import attempt

STRAIGHT_TOO = knight_move.SOLUTION.replace("rows == 2", "rows == 2 or rows == 0")


def test_a_search_that_is_cut_short_keeps_the_verdict_and_the_symptom(monkeypatch):
    whole = judge_source(knight_move.EXERCISE, STRAIGHT_TOO)
    monkeypatch.setattr(attempt, "EXPERIMENT_STEPS", -1)
    short = judge_source(knight_move.EXERCISE, STRAIGHT_TOO)
    assert not short.passed and short.mistake == whole.mistake == "straight-moves"
    assert whole.message.startswith(short.message)
    assert "leave out" in whole.message and "leave out" not in short.message

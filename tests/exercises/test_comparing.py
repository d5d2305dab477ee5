"""The helpers of lessons 07 and 09 that run the learner's own code beside ours."""

import pytest

from chesslessons import compare_counts, compare_solvers, watch_solver
from chesslessons.exercises.course import find_exercise
from chesslessons.exercises.lesson_09 import BACKTRACK, WARNSDORFF


def solver(exercise, old="", new=""):
    names = {}
    exec(f"{exercise.given}\n{exercise.solution.replace(old, new)}", names)
    return names[exercise.name]


def test_the_learners_counts_stand_beside_the_right_ones(tmp_path, capsys):
    file = tmp_path / "chess_moves.py"
    file.write_text(find_exercise("chess-moves").solution, encoding="utf-8")
    compare_counts(file, "1.Nf3 Nf6 2.g3 g6\n3.Bg2 Bg7 4.O-O")
    shown = " ".join(capsys.readouterr().out.split())
    assert "king 0 1 queen 0 0 rook 0 0 bishop 1 2 knight 1 2" in shown
    assert "differ for: king, bishop, knight" in shown


def test_a_missing_file_still_gives_the_right_counts(tmp_path, capsys):
    compare_counts(tmp_path / "chess_moves.py", "1.Nf3")
    assert "knight ? 1" in " ".join(capsys.readouterr().out.split())


def test_the_chart_counts_the_learners_calls(capsys):
    backwards = solver(BACKTRACK, "free_moves(path, size)", "free_moves(path, size)[::-1]")
    alt = compare_solvers(backwards, solver(WARNSDORFF)).alt
    assert "6×6 from a1: warnsdorff: 36" in alt
    assert alt != compare_solvers(solver(BACKTRACK), solver(WARNSDORFF)).alt
    assert "course's own" not in capsys.readouterr().out


def test_a_search_that_gives_up_is_not_charted_as_a_quick_one():
    quitter = solver(BACKTRACK, "if tour is not None", "if True")
    assert "5×5 from a1: backtrack (no tour)" in compare_solvers(quitter, solver(WARNSDORFF)).alt


@pytest.mark.parametrize(
    ("new", "says"), [("while True: pass", "does not finish"), ("return", "never calls itself")]
)
def test_the_courses_search_stands_in_and_says_why(new, says, capsys):
    watch_solver(solver(BACKTRACK, "    if len(path)", f"    {new}\n    if len(path)"))
    assert says in capsys.readouterr().out

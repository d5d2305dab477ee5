"""Lesson 07: the learner's chessMoves on a real game, beside the right count."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from chesslessons.drawing.diagram import PIECE_NAMES
from chesslessons.exercises.chess_moves import EXERCISE
from chesslessons.games import count_moves
from lessontutor import WrongCall, call_in_file, show_aside, show_table

PIECES = "KQRBN"


def compare_counts(file: str | os.PathLike[str], game: str) -> None:
    """Count a game's moves with the chessMoves in a file, and show where it is wrong.

    Until that function works, the course's own solution of the homework stands in.
    """
    if not isinstance(game, str):
        raise WrongCall("Give the game's moves as one string, like '1.e4 e5 2.Nf3'.")
    right = [str(count_moves(game, piece)) for piece in PIECES]
    try:
        heading, counts = "your count", _counts_by(file, game)
    except WrongCall as problem:
        show_aside(f"Your function gave no counts. {problem} You see the course's own here.")
        heading, counts = "our solution", _counts_by_our_solution(game)
    rows = list(zip((PIECE_NAMES[piece] for piece in PIECES), counts, right, strict=True))
    wrong = [piece for piece, count, right_count in rows if count != right_count]
    note = f"The counts differ for: {', '.join(wrong)}." if wrong else "All the counts agree."
    rows.insert(0, ("piece", heading, "right count"))
    show_table("\n".join(f"{piece:8}{count:>12.30}{due:>14}" for piece, count, due in rows), note)


def _counts_by(file: str | os.PathLike[str], game: str) -> list[str]:
    # The homework promises moves with spaces between them, so line ends are no part of the test.
    cases = [(" ".join(game.split()), piece) for piece in PIECES]
    return [repr(count) for count in call_in_file(file, "chessMoves", cases, typed=("N",))]


def _counts_by_our_solution(game: str) -> list[str]:
    with TemporaryDirectory() as folder:
        file = Path(folder, EXERCISE.filename)
        file.write_text(EXERCISE.solution, encoding="utf-8")
        return _counts_by(file, game)

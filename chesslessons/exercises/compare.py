"""Lesson 07: the learner's chessMoves on a real game, beside the right count."""

import os

from chesslessons.drawing.diagram import PIECE_NAMES
from chesslessons.games import count_moves
from lessontutor import WrongCall, call_in_file, show_table

PIECES = "KQRBN"


def compare_counts(file: str | os.PathLike[str], game: str) -> None:
    """Count a game's moves with the chessMoves in a file, and show where it is wrong."""
    if not isinstance(game, str):
        raise WrongCall("Give the game's moves as one string, like '1.e4 e5 2.Nf3'.")
    right = [count_moves(game, piece) for piece in PIECES]
    # The homework promises moves with spaces between them, so line ends are no part of the test.
    cases = [(" ".join(game.split()), piece) for piece in PIECES]
    try:
        yours = [repr(count) for count in call_in_file(file, "chessMoves", cases, typed=("N",))]
    except WrongCall as error:
        yours, note = ["?"] * len(PIECES), f"Your function gave no counts. {error}"
    else:
        wrong = [
            PIECE_NAMES[piece]
            for piece, theirs, count in zip(PIECES, yours, right, strict=True)
            if theirs != str(count)
        ]
        note = f"The counts differ for: {', '.join(wrong)}." if wrong else "All the counts agree."
    rows = [("piece", "your count", "right count")]
    rows += zip((PIECE_NAMES[piece] for piece in PIECES), yours, map(str, right), strict=True)
    table = "\n".join(f"{piece:8}{theirs:>12.30}{count:>14}" for piece, theirs, count in rows)
    show_table(table, note)

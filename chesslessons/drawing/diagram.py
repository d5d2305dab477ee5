"""What stands on a board in a picture, checked and put into words. Nothing here paints."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import Any

from chesslessons.board import SIZE, parse_square
from lessontutor.words import in_a_row

Squares = str | Iterable[str]
"""A list of names, or one text with spaces between the names: 'a1 b3'."""
Pieces = str | Mapping[str, str] | Iterable[str]
"""{'d4': 'N', 'e5': 'p'}, or the same as one text: 'Nd4 pe5'. Capitals are White."""

PIECE_NAMES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
LARGEST_SIDE = 200


@dataclass(frozen=True, kw_only=True)
class Diagram:
    columns: int
    rows: int
    flipped: bool
    title: str
    pieces: dict[str, str]
    dots: list[str]
    crosses: list[str]
    rings: list[str]
    highlight: list[str]
    arrows: list[list[str]]
    path: list[str]
    first_number: int
    labels: dict[str, str]
    heat: dict[str, float]
    quadrants: bool
    systems: list[str]


def several(given: Any) -> list[Any]:
    """Take one thing or many: several('a1') is ['a1'], and so is several(['a1'])."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def is_amount(number: Any) -> bool:
    """Say whether something is a number that can be drawn."""
    return isinstance(number, Real) and isfinite(number)


def parse_squares(squares: Squares, columns: int = SIZE, rows: int = SIZE) -> list[str]:
    """Tidy some names: parse_squares('A1 b3') is ['a1', 'b3']."""
    return [parse_square(square, columns, rows) for square in _words(squares)]


def parse_pieces(pieces: Pieces, columns: int = SIZE, rows: int = SIZE) -> dict[str, str]:
    """Tidy a position: parse_pieces('Nd4 pe5') is {'d4': 'N', 'e5': 'p'}."""
    if isinstance(pieces, Mapping):
        pairs = list(pieces.items())
    else:
        pairs = [(word[1:], word[:1]) for word in map(str, _words(pieces))]
    for square, letter in pairs:
        if str(letter).upper() not in PIECE_NAMES or not re.search(r"[a-zA-Z]\d", str(square)):
            raise ValueError(
                f"{f'{letter}{square}'!r:.40} is not a piece on a square. Write K, Q, R, B, N or P "
                "(a small letter for Black) and then the square, like 'Nd4'. "
                "To mark squares, write draw_board(dots=['a1', 'b3'])."
            )
    return {parse_square(square, columns, rows): letter for square, letter in pairs}


def _words(given: object) -> list[Any]:
    return given.replace(",", " ").split() if isinstance(given, str) else several(given)


def piece_name(letter: str) -> str:
    """Put a piece's letter into words: piece_name('n') is 'black knight'."""
    return f"{'white' if letter.isupper() else 'black'} {PIECE_NAMES[letter.upper()]}"


def describe(diagram: Diagram) -> str:
    """Say what a diagram shows, for readers who cannot see it."""
    pieces = [f"a {piece_name(letter)} on {square}" for square, letter in diagram.pieces.items()]
    parts = pieces if len(pieces) <= 4 else [f"{len(pieces)} pieces"]
    for one, many, squares in (
        ("a dot", "dots", diagram.dots),
        ("a cross", "crosses", diagram.crosses),
        ("a ring", "rings", diagram.rings),
        ("yellow", "yellow", diagram.highlight),
        ("a label", "labels", list(diagram.labels)),
        ("a number", "numbers", list(diagram.heat)),
    ):
        if squares:
            where = in_a_row(squares) if len(squares) <= 8 else f"{len(squares)} squares"
            parts.append(f"{one if len(squares) == 1 else many} on {where}")
    if arrows := [f"from {arrow[0]} to {arrow[-1]}" for arrow in diagram.arrows]:
        parts.append(
            f"an arrow {in_a_row(arrows)}" if len(arrows) <= 3 else f"{len(arrows)} arrows"
        )
    if path := diagram.path:
        parts.append(f"a path over {len(path):,} squares, from {path[0]} to {path[-1]}")
    if diagram.quadrants:
        parts.append("its four quadrants in four colours")
    if diagram.systems:
        parts.append("marks for the " + in_a_row([f"{name}s" for name in diagram.systems]))
    standard = diagram.columns == diagram.rows == SIZE
    board = "chessboard" if standard else f"board of {diagram.columns} by {diagram.rows} squares"
    return f"A {board} with {'; '.join(parts)}." if parts else f"An empty {board}."


def frame_widths(diagram: Diagram) -> tuple[float, float, float]:
    """Measure the frame in squares: its labelled sides, its right side and its top."""
    wide = max(diagram.columns, diagram.rows, SIZE) / 14
    return wide, wide / 4, wide * 1.3 if diagram.title else wide / 4

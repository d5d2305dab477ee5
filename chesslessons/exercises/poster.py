"""The judge of the poster in lesson 04c: a board, the line of a whole tour, a title and a file."""

from collections import defaultdict
from typing import Any

from chesslessons.board import SQUARES, place
from chesslessons.knight import knight_moves

Point = tuple[float, float]
Line = frozenset[Point]

_PLACES = {place(square) for square in SQUARES}
_JUMPS = {frozenset((place(start), place(end))) for start in SQUARES for end in knight_moves(start)}
_BOARD = (-0.5, 7.5, -0.5, 7.5)
_NO_TOUR = "The poster does not show the line of one whole tour yet. `draw_path` can draw it."
_NUDGE = 0.35
"""How far from the middle of its square a number may stand."""


def judge_poster(case: object, drawing: Any) -> str | None:
    faults = [_fault_of_tour(panel) for panel in drawing.panels]
    if all(faults):
        return next((fault for fault in faults if fault != _NO_TOUR), _NO_TOUR)
    if not drawing.title and not any(panel.title for panel in drawing.panels):
        return "The poster has no title yet. The method `set_title` gives it one."
    if not drawing.saved:
        return "The poster looks good. Now save it with `savefig`, after the lines that draw it."
    return None


def _fault_of_tour(panel: Any) -> str | None:
    sizes = [(len(rows), len(rows[0])) for rows in panel.colours]
    if (8, 8) not in sizes:
        if not _is_whole_tour(panel.segments):
            return _NO_TOUR
        return "The tour has no board of 8 by 8 under it. Draw a chessboard, or the quadrants."
    board = sizes.index((8, 8))
    if panel.runs_downwards:
        return (
            "The poster is upside down: a1 is at the top. `imshow` puts the first row there, "
            'unless it is given `origin="lower"`.'
        )
    if panel.runs_leftwards:
        return "Left and right are swapped, as in a mirror: a1 is on the right."
    fitted = panel.rescaled(panel.boxes[board], _BOARD)
    if not _is_whole_tour(fitted.segments):
        if _is_whole_tour(panel.segments):
            return "The line does not go through the middles of the squares of your board."
        return _NO_TOUR
    if not all(fitted.shows(x, y) for x, y in _PLACES):
        return "A part of the tour cannot be seen: it lies outside the limits of your axes."
    return _fault_of_board(panel.colours[board]) or _fault_of_numbers(fitted)


def _is_whole_tour(lines: set[Line]) -> bool:
    """Say whether the jumps among these lines make one path, which reaches every square."""
    joined = defaultdict(list)
    for one, other in lines & _JUMPS:
        joined[one].append(other)
        joined[other].append(one)
    if not joined or any(len(others) > 2 for others in joined.values()):
        return False
    path = [min(joined, key=lambda square: len(joined[square]))]
    while onward := [square for square in joined[path[-1]] if square not in path]:
        path.append(onward[0])
    return len(path) == len(SQUARES)


def _fault_of_board(rows: list[list[int]]) -> str | None:
    """Any colours will do, but a board shows its squares, and a chessboard has a dark a1."""
    if len({colour for row in rows for colour in row}) == 1:
        return "The board under the tour has only one colour. Draw a chessboard, or the quadrants."
    a1, b1 = rows[-1][:2]
    is_chequered = rows == [[b1, a1] * 4, [a1, b1] * 4] * 4
    if is_chequered and sum(a1.to_bytes(3)) > sum(b1.to_bytes(3)):
        return "On your chessboard a1 is light, but it must be dark."
    return None


def _fault_of_numbers(panel: Any) -> str | None:
    """Numbers are not asked for. But those that count the squares must follow the line."""
    squares = defaultdict(list)
    for x, y, text in panel.texts:
        square = round(x), round(y)
        is_on_it = max(abs(x - square[0]), abs(y - square[1])) <= _NUDGE
        if text.isdecimal() and is_on_it and square in _PLACES:
            squares[int(text)].append(square)
    if any(len(places) > 2 for places in squares.values()):
        return None  # They tell something else, such as distances.
    for number in sorted(squares):
        if number + 1 in squares:
            jumps = {frozenset((a, b)) for a in squares[number] for b in squares[number + 1]}
            if not jumps <= panel.segments:
                return (
                    f"The line does not follow the numbers: it does not go from {number} to "
                    f"{number + 1}. Draw the line and the numbers from the same tour."
                )
    return None

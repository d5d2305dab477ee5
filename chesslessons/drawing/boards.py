"""Draw a board, and the pictures that the lessons ask for most."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any

from chesslessons.board import SIZE, parse_size, parse_square, whole_number
from chesslessons.drawing import painter
from chesslessons.drawing.diagram import (
    LARGEST_SIDE,
    Diagram,
    Pieces,
    Squares,
    describe,
    frame_widths,
    is_amount,
    parse_pieces,
    parse_squares,
    several,
)
from chesslessons.drawing.picture import Picture, side_by_side
from chesslessons.knight import distances, knight_moves
from chesslessons.tours.systems import SYSTEMS, parse_system, system
from chesslessons.tours.tour import Tour

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_board(
    pieces: Pieces = "",
    *,
    dots: Squares = (),
    crosses: Squares = (),
    rings: Squares = (),
    highlight: Squares = (),
    arrows: Iterable[Squares] = (),
    path: Squares = (),
    first_number: int = 1,
    labels: Mapping[str, object] | None = None,
    heat: Mapping[str, float] | None = None,
    quadrants: bool = False,
    systems: bool | str | Iterable[str] = (),
    flipped: bool = False,
    columns: int = SIZE,
    rows: int = SIZE,
    title: str = "",
    alt: str = "",
    ax: "Axes | None" = None,
) -> Picture:
    """Draw a board, with pieces and marks on it. Capital letters are White's pieces.

    >>> draw_board("Nd4", dots="b3 c2")
    <picture: A chessboard with a white knight on d4; dots on b3 and c2.>
    """
    columns, rows = parse_size(columns, rows)
    if max(columns, rows) > LARGEST_SIDE:
        raise ValueError(f"A drawn board has from 1 to {LARGEST_SIDE} columns and rows.")
    if (quadrants or systems) and not {columns, rows} <= {SIZE // 2, SIZE}:
        raise ValueError("Quadrants and systems need a board with 4 or 8 columns and rows.")

    def names(squares: Squares) -> list[str]:
        return parse_squares(squares, columns, rows)

    def by_square(given: Any, what: str) -> dict[str, Any]:
        if isinstance(given, Mapping):
            return {parse_square(square, columns, rows): given[square] for square in given}
        if given is not None and several(given):
            raise ValueError(f"{what} needs a dictionary. Write it like {what}={{'a1': 3}}.")
        return {}

    diagram = Diagram(
        columns=columns,
        rows=rows,
        flipped=flipped,
        title=str(title or ""),
        pieces=parse_pieces(pieces, columns, rows),
        dots=names(dots),
        crosses=names(crosses),
        rings=names(rings),
        highlight=names(highlight),
        arrows=[names(arrow) for arrow in several(arrows)],
        path=names(path),
        first_number=whole_number(first_number, "first_number", lowest=0),
        labels={square: str(text) for square, text in by_square(labels, "labels").items()},
        heat=by_square(heat, "heat"),
        quadrants=quadrants,
        systems=list(map(parse_system, SYSTEMS if systems is True else several(systems or ()))),
    )
    if any(len(arrow) < 2 for arrow in diagram.arrows):
        raise ValueError("An arrow needs two squares. Write it like arrows=['a1 b3'].")
    if not all(map(is_amount, diagram.heat.values())):
        raise ValueError("heat needs a number for each square. For words, write labels= instead.")
    return _picture(diagram, alt or describe(diagram)).on(ax)


def _picture(diagram: Diagram, alt: str) -> Picture:
    wide, thin, top = frame_widths(diagram)
    side = max(diagram.columns, diagram.rows)
    pixels = min(44, (450 if side > 12 else 400) / (side + wide + thin))
    width, height = diagram.columns + wide + thin, diagram.rows + wide + top
    # Even numbers of pixels stay whole when the file is made sharper than the page.
    size = 2 * round(width * pixels / 2), 2 * round(height * pixels / 2)
    picture = Picture(lambda: [painter.sheet(diagram)], alt, *size)
    return replace(picture, colours=8) if side > 30 else picture


def draw_jumps(square: str, *, alt: str = "", ax: "Axes | None" = None) -> Picture:
    """Draw a knight, with a dot wherever it can land.

    >>> draw_jumps("a1")
    <picture: A chessboard with a white knight on a1; dots on b3 and c2.>
    """
    return draw_board({parse_square(square): "N"}, dots=knight_moves(square), alt=alt, ax=ax)


def draw_distances(square: str, *, alt: str = "", ax: "Axes | None" = None) -> Picture:
    """Write on every square the fewest jumps that reach it.

    >>> draw_distances("a1")
    <picture: The fewest jumps from a1 to each square. The farthest squares take 6.>
    """
    jumps = distances(square)
    alt = alt or (
        f"The fewest jumps from {parse_square(square)} to each square. "
        f"The farthest squares take {max(jumps.values())}."
    )
    return draw_board({square: "N"}, heat=jumps, alt=alt, ax=ax)


def draw_quadrants(*, alt: str = "", ax: "Axes | None" = None) -> Picture:
    """Draw the board's four quarters.

    >>> draw_quadrants()
    <picture: A chessboard with its four quadrants in four colours.>
    """
    return draw_board(quadrants=True, alt=alt, ax=ax)


def draw_systems(*names: str, alt: str = "", ax: "Axes | None" = None) -> Picture:
    """Draw some systems, or all four.

    >>> draw_systems("left-hand diamond")
    <picture: A chessboard with ... marks for the left-hand diamonds.>
    """
    return draw_board(quadrants=True, systems=names or SYSTEMS, alt=alt, ax=ax)


def draw_tour(
    tour: Sequence[str],
    *,
    systems: bool | None = None,
    columns: int = SIZE,
    rows: int = SIZE,
    alt: str = "",
    ax: "Axes | None" = None,
) -> Picture:
    """Draw a numbered path. A tour made by the method is coloured by system.

    >>> draw_tour(["a1", "b3", "d4"])
    <picture: A chessboard with a path over 3 squares, from a1 to d4.>
    """
    if isinstance(tour, Tour):
        columns, rows = tour.columns, tour.rows
        systems = bool(tour.plan) if systems is None else systems
    path = parse_squares(tour, columns, rows) if systems else tour
    if systems and path and not alt:
        alt = (
            f"A path over {len(path)} numbered squares from {path[0]} to {path[-1]}, "
            "marked by system. Thick black lines lead from one system to the next."
        )
    shown = SYSTEMS if systems else ()
    return draw_board(
        path=path, systems=shown, quadrants=bool(shown), columns=columns, rows=rows, alt=alt, ax=ax
    )


def draw_stages(tour: Sequence[str], *, alt: str = "", ax: "Axes | None" = None) -> Picture:
    """Draw a tour of the method on a row of boards, two systems at a time.

    >>> draw_stages(["a1", "b3", "c1"])
    <picture: The squares of a tour from a1 to c1: 2 in the right-hand diamond, then 1 in ...>
    """
    tour = parse_squares(tour)
    stretches = [(name, list(part)) for name, part in groupby(tour, key=system)]
    if not 1 <= len(stretches) <= 6:
        raise ValueError("draw_stages needs a tour that follows the systems. Try draw_tour.")
    boards, first = [], 1
    for index in range(0, len(stretches), 2):
        pair = stretches[index : index + 2]
        path = [square for _, part in pair for square in part]
        last = first + len(path) - 1
        names, title = [name for name, _ in pair], f"Squares {first} to {last}"
        boards.append(
            draw_board(path=path, first_number=first, systems=names, quadrants=True, title=title)
        )
        first = last + 1
    steps = ", then ".join(f"{len(part)} in the {name}" for name, part in stretches)
    alt = alt or f"The squares of a tour from {tour[0]} to {tour[-1]}: {steps}."
    return side_by_side(*boards, alt=alt, height=330).on(ax)

"""The lessons' fixed pictures. Their code would need Python that a lesson has not taught yet."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING

from chesslessons.board import SQUARES, place
from chesslessons.drawing.boards import draw_board
from chesslessons.drawing.charts import draw_bars
from chesslessons.drawing.diagram import PIECE_NAMES, parse_pieces
from chesslessons.drawing.method import CHOICES, draw_choice, draw_places, draw_unfolding
from chesslessons.drawing.picture import Picture, side_by_side
from chesslessons.drawing.tiles import Tile, draw_tiles
from chesslessons.knight import knight_moves
from chesslessons.tours import challenge_tour
from chesslessons.tours.systems import SYSTEMS, quadrant, shape, system

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def illustration(name: str, *, ax: "Axes | None" = None) -> Picture:
    """Draw one of the lessons' pictures.

    >>> illustration("the-l")
    <picture: Dots mark the eight jumps from d4. ...>
    """
    if str(name) not in ILLUSTRATIONS:
        close = get_close_matches(str(name), ILLUSTRATIONS, n=1, cutoff=0)[0]
        raise ValueError(f"There is no illustration called {name!r:.40}. Did you mean {close!r}?")
    return ILLUSTRATIONS[name]().on(ax)


def _square_name() -> Picture:
    return draw_board(
        "Ne4",
        highlight=[square for square in SQUARES if square[0] == "e" or square[1] == "4"],
        alt="Column e and row 4 are yellow. The knight stands where they cross, on e4.",
    )


def _indexes() -> Picture:
    return draw_tiles(
        [Tile(character, str(index)) for index, character in enumerate("knight")],
        pixels=80,
        alt="The characters of the word knight, with their indexes 0 to 5 below them.",
    )


def _six_pieces() -> Picture:
    return draw_tiles(
        [Tile(key, name, is_piece=True, marked=key == "N") for key, name in PIECE_NAMES.items()],
        pixels=90,
        alt="King, queen, rook, bishop, knight and pawn. The knight is the horse's head.",
    )


def _the_l() -> Picture:
    return draw_board(
        "Nd4",
        dots=knight_moves("d4"),
        arrows=["d4 d6 e6", "d4 b4 b3"],
        alt="Dots mark the eight jumps from d4. Two are drawn as an L: to e6 and to b3.",
    )


def _jump_over() -> Picture:
    crowd = "Nd4 Pc3 pd3 Pe3 pc4 Pe4 Pc5 pd5 pe5"
    return draw_board(
        crowd,
        dots=knight_moves("d4"),
        alt="White and black pawns surround a knight on d4. It still has all eight jumps.",
    )


def _capture() -> Picture:
    return side_by_side(
        draw_board("Nd4 re6 Pb3", arrows=["d4 e6"], title="Before"),
        draw_board("Ne6 Pb3", title="After"),
        alt="The knight captures the black rook on e6. It may not land on its own pawn on b3.",
    )


CLOSED_POSITION = "Kg1 Nd3 Bd2 Pb4 Pc3 Pd4 Pe3 Pf4 kg8 pb5 pc6 pd5 pe6 pf5"


def _closed_position() -> Picture:
    import chess

    position = chess.Board(None)
    for square, letter in parse_pieces(CLOSED_POSITION).items():
        position.set_piece_at(chess.parse_square(square), chess.Piece.from_symbol(letter))

    def moves_of(piece: str, square: str) -> Picture:
        moves = [move.uci() for move in position.legal_moves]
        ends = [move[2:] for move in moves if move.startswith(square)]
        title = f"The {piece}: {len(ends)} moves"
        return draw_board(CLOSED_POSITION, dots=ends, highlight=square, title=title)

    return side_by_side(
        moves_of("bishop", "d2"),
        moves_of("knight", "d3"),
        alt="A wall of pawns. The bishop can only go back. The knight can jump over the wall.",
    )


def _sums() -> Picture:
    return draw_board(
        labels={square: sum(place(square)) + 2 for square in SQUARES},
        alt="Each square shows its column number plus its row number, from 2 on a1 to 16 on h8.",
    )


def _four_shapes() -> Picture:
    return side_by_side(
        *(draw_board(columns=4, rows=4, systems=name, title=name) for name in SYSTEMS),
        alt="The four shapes of a quadrant: two narrow diamonds and two tilted squares.",
        height=220,
    )


def _two_systems(kind: str) -> Picture:
    return side_by_side(
        *(draw_board(quadrants=True, systems=n, title=n) for n in SYSTEMS if n.endswith(kind)),
        alt=f"The two {kind} systems. Thick lines are jumps within a shape. "
        "Thin lines are jumps to the next quadrant.",
    )


def _both_ways(before: list[str], entry: str, alt: str) -> Picture:
    """Go round one shape in both directions, with an arrow for each onward jump."""
    clockwise = shape(entry)
    boards = []
    for title, way in (("Clockwise", clockwise), ("Anticlockwise", [entry, *clockwise[:0:-1]])):
        path, last = before + way, way[-1]
        onward = [
            [last, end]
            for end in knight_moves(last)
            if system(end) == system(last) and quadrant(end) != quadrant(last) and end not in path
        ]
        title += ": a way on" if onward else ": no way on"
        boards.append(
            draw_board(path=path, arrows=onward, quadrants=True, systems=system(last), title=title)
        )
    return side_by_side(*boards, alt=alt)


def _backwards() -> Picture:
    last = challenge_tour("a1", "b1")[48:]

    def route(path: list[str], first: int, title: str) -> Picture:
        name = system(path[0])
        return draw_board(path=path, first_number=first, quadrants=True, systems=name, title=title)

    return side_by_side(
        route(last[::-1], 1, f"Imagine: from {last[-1]} to {last[0]}"),
        route(last, 49, f"Play: from {last[0]} to {last[-1]}"),
        alt=f"One route in both directions. To end on {last[-1]}, come in by {last[0]}. "
        "If you cannot reach that door, imagine another route.",
    )


def _notation() -> Picture:
    back = [f"{letter}{column}" for letter, column in zip("RNBQKBNR", "abcdefgh", strict=True)]
    white = [f"{name}1" for name in back] + [f"P{column}2" for column in "abcdefgh"]
    black = [f"{name.lower()}8" for name in back] + [f"p{column}7" for column in "abcdefgh"]
    return draw_board(
        " ".join(white + black),
        arrows=["g1 f3", "c7 c5"],
        alt="The start of a game. One arrow shows the knight move Nf3, the other the pawn move c5.",
    )


def _cat_line() -> Picture:
    typed = [Tile(key, marked=key.isnumeric()) for key in "13H3e1llo0 312w20orl3d!432"]
    return draw_tiles(
        [Tile("\N{CAT FACE}"), *typed],
        pixels=32,
        alt="A cat, and the line 13H3e1llo0 312w20orl3d!432 with its digits in yellow.",
    )


def _ratings() -> Picture:
    points = {
        f"against {rating}": round(10 / (1 + 10 ** ((rating - 1500) / 400)), 1)
        for rating in (1100, 1300, 1500, 1900)
    }
    return draw_bars(points, "Points from ten games, if you have 1500")


def _grid() -> Picture:
    squares = [column + row for row in "12" for column in "abc"]
    return draw_board(
        labels={square: number for number, square in enumerate(squares, 1)},
        columns=3,
        rows=2,
        alt="A small board with two rows. The lower has the numbers 1, 2, 3, the upper 4, 5, 6.",
    )


def _one_module() -> Picture:
    names = ("table.py", "notice.py", "prizes.py")
    return draw_tiles(
        [*(Tile("f", name) for name in names), Tile("f", "a module", marked=True)],
        pixels=100,
        alt="Three programs each hold a copy of one function, f. A module could hold it for all.",
    )


def _two_pieces() -> Picture:
    lines = [square for square in SQUARES if (square[0] == "d") != (square[1] == "4")]
    return side_by_side(
        draw_board("Rd4", dots=lines, title="A rook"),
        draw_board("Nd4", dots=knight_moves("d4"), title="A knight"),
        alt="A rook on d4 reaches its whole row and column. A knight there has eight jumps.",
    )


ILLUSTRATIONS: dict[str, Callable[[], Picture]] = {
    "square-name": _square_name,
    "indexes": _indexes,
    "six-pieces": _six_pieces,
    "the-l": _the_l,
    "jump-over": _jump_over,
    "capture": _capture,
    "closed-position": _closed_position,
    "sums": _sums,
    "four-shapes": _four_shapes,
    "diamond-systems": lambda: _two_systems("diamond"),
    "square-systems": lambda: _two_systems("square"),
    "both-ways": lambda: _both_ways(
        [], "b3", "From b3, clockwise ends in the corner. Anticlockwise ends on d4, with ways on."
    ),
    "rule-of-thumb": lambda: _both_ways(
        ["a3", "b1", "d2", "c4"],
        "d6",
        "One way round ends on b5, with no onward jump. The other ends on c8, and goes on to e7.",
    ),
    "backwards": _backwards,  # The first edition of lesson 06 shows it.
    "unfolding": draw_unfolding,
    "places": draw_places,
    **{name: partial(draw_choice, choice) for name, choice in CHOICES.items()},
    "notation": _notation,
    "cat-line": _cat_line,
    "ratings": _ratings,
    "grid": _grid,
    "club": lambda: draw_bars({"Ann": 2.5, "Bo": 1.0, "Cy": 2.0, "Di": 0.5}, "The club's points"),
    "wrong-table": lambda: draw_bars({"Ann": 2.5, "Bo": 10.0, "Cy": 2.0}, "After three games each"),
    "one-module": _one_module,
    "two-pieces": _two_pieces,
}

"""The pictures that teach the method: a system as a grid, and the failure that a rule prevents."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from chesslessons.board import SQUARES, place
from chesslessons.drawing import palette
from chesslessons.drawing.boards import draw_board
from chesslessons.drawing.outlines import Disc, Layer, Point, Sheet, Words, lines
from chesslessons.drawing.picture import Picture, side_by_side
from chesslessons.knight import knight_moves
from chesslessons.tours.systems import place_in_shape, quadrant, system, system_squares

if TYPE_CHECKING:
    pass


class Way(NamedTuple):
    """A stretch of a tour. Crosses mark the squares that show what goes wrong."""

    title: str
    path: str
    crosses: str = ""


class Choice(NamedTuple):
    """A wrong way and a right one. `used` is a square that was visited long before."""

    goal: str
    marked: str
    """A square of the system that gets its marks."""
    wrong: Way
    right: Way
    alt: str
    used: str = ""


CHOICES = {
    "finish-first": Choice(
        "",
        "a1",
        Way("Too soon", "c2 d4 b3 c5", "a1"),
        Way("The whole shape", "c2 a1 b3 d4 c6"),
        "Left: the knight leaves its shape without a1, whose two neighbours are now used. "
        "Right: it visits all four squares first.",
    ),
    "goal-last": Choice(
        "c8",
        "c8",
        Way("The short way", "d2 b1 a3 c4 d6 b5 a7 c8", "e3 f1 h2 g4 h6 g8 e7 f5"),
        Way("The long way", "d2 b1 a3 c4 e3 f1 h2 g4 h6 g8 e7 f5 d6 b5 a7 c8"),
        "The goal is c8. Left: the knight goes straight to its quadrant, and misses two shapes. "
        "Right: it goes away from the goal, and round the board.",
    ),
    "beside": Choice(
        "c8",
        "c8",
        Way("Opposite the goal", "e3 f1 h2 g4 h6 g8 e7 f5 d6 b5 a7 c8", "d2 b1 a3 c4"),
        Way("Beside the goal", "e7 g8 h6 f5 e3 g4 h2 f1 d2 b1 a3 c4 d6 b5 a7 c8"),
        "The goal is c8. Left: from the opposite quadrant, one shape is missed. "
        "Right: from a quadrant beside the goal's, the ring ends on the goal.",
    ),
    "no-side-square": Choice(
        "c8",
        "g7",
        Way("In by a side square", "c7 a8 b6 d5 c3 a4 b2 d1 f2 h1 g3 e4 f6 h5 g7 e8", "d6"),
        Way("In by an outer square", "g7 h5 f6 e8 c7 a8 b6 d5 c3 a4 b2 d1 f2 h1 g3 e4 d2"),
        "Left: in by c7, the system ends on e8, which leads only to d6 in the goal's own quadrant. "
        "Right: in by g7, it ends on the middle square e4, which leads to d2.",
    ),
    "bridge": Choice(
        "h1",
        "h1",
        Way("A side square", "e6 c7 b5", "a8"),
        Way("A middle square", "h7 f6 g8"),
        "Left: with c7 as the bridge, a8 has only one neighbour left. "
        "Right: with f6 as the bridge, the knight can still pass through e8, g7 and h5.",
    ),
    "gap": Choice(
        "h1",
        "h1",
        Way("The bridge's quadrant", "e8 g7 h5", "g3"),
        Way("The other one", "d1 b2 a4 c3 d5 b6 a8 c7 e8 g7 h5 g3 e4 f2 h1"),
        "The bridge was f6, and the goal is h1. Left: from e8 the passage leads into the goal's "
        "quadrant at once. Right: from d1 the knight goes round, and through the passage.",
        used="f6",
    ),
    "gap-at-the-goal": Choice(
        "e8",
        "e8",
        Way("In by e4", "e4 g3 h1 f2 d1 b2 a4 c3 d5 b6 a8 c7 e8", "g7 h5"),
        Way("In by d5", "d5 c7 a8 b6 a4 b2 d1 c3 e4 f2 h1 g3 h5 g7 e8"),
        "The bridge was f6, in the shape of the goal e8. Left: the knight comes to e8 with g7 and "
        "h5 left over. Right: it comes to the other end of the passage.",
        used="f6",
    ),
    "door": Choice(
        "h1",
        "g8",
        Way("Ending on d6", "g8 e7 f5 h6 g4 h2 f1 e3 c4 d2 b1 a3 b5 a7 c8 d6", "e4 e8"),
        Way("Ending on e3", "g8 h6 f5 e7 c8 a7 b5 d6 c4 a3 b1 d2 f1 h2 g4 e3 d1"),
        "The last system must be entered at the bottom left. Left: d6 leads only to e4 and e8. "
        "Right: the other way round the board ends on e3, which leads to d1.",
        used="f6",
    ),
    "opening": Choice(
        "f7",
        "f7",
        Way("One shape", "d4 c2 a1 b3 c1", "e1 g2 h4 f3"),
        Way("Two shapes", "d4 c2 a1 b3 a5 b7 d8 c6 a7"),
        "The goal is f7. Left: its shape lies between the two others, so one of them is missed. "
        "Right: only one other shape is left, beside the goal's.",
    ),
    "short-opening": Choice(
        "c4",
        "c4",
        Way("Away at once", "a3 c2", "b1"),
        Way("Stop before the middle", "a3 b1 d2 b3"),
        "The goal is c4. Left: b1 is left with one neighbour in its system. "
        "Right: the knight visits b1 and d2, and leaves only the goal in this shape.",
    ),
}


def draw_choice(choice: Choice) -> Picture:
    """Draw the wrong way on the left, and the right way on the right."""
    boards = (
        draw_board(
            path=way.path,
            crosses=way.crosses,
            rings=choice.goal,
            highlight=choice.goal,
            labels={choice.used: "used"} if choice.used else None,
            quadrants=True,
            systems=system(choice.marked),
            title=f"{sign} {way.title}",
        )
        for sign, way in (("Wrong:", choice.wrong), ("Right:", choice.right))
    )
    return side_by_side(*boards, alt=choice.alt)


def draw_places() -> Picture:
    """Letter the middle and the outer squares of all the shapes."""
    places = {square: place_in_shape(square) for square in SQUARES}
    return draw_board(
        labels={square: name[0].upper() for square, name in places.items() if name != "side"},
        quadrants=True,
        alt="M marks the 16 middle squares, from c3 to f6. O marks the 16 outer squares, four in "
        "each corner of the board. The squares without a letter are side squares.",
    )


def draw_unfolding(name: str = "right-hand diamond") -> Picture:
    """Slide each square of a system to the centre of its block of 2 by 2, in three pictures."""
    squares = system_squares(name)

    def stage(part: float, title: str) -> Picture:
        def point(square: str) -> Point:
            x, y = (at + part * (at // 2 * 2 + 0.5 - at) for at in place(square))
            return x, y

        def layers() -> Iterator[Layer]:
            for start in squares:
                for end in (to for to in knight_moves(start) if to in squares and to > start):
                    width = 0.17 if quadrant(start) == quadrant(end) else 0.05
                    yield lines([(point(start), point(end))], width), palette.INK
            for square in squares:
                yield Disc(point(square), 0.47), palette.INK
                yield Disc(point(square), 0.43), palette.QUADRANT_SHADES[quadrant(square)][0]
                yield Words(square, point(square), 0.46, bold=False), palette.INK
            yield Words(title, (3.5, 8.2), 0.55), palette.INK

        return Picture(lambda: [Sheet(layers(), (-0.9, 7.9), (-0.7, 8.8))], "", 290, 310)

    stages = stage(0, "On the board"), stage(0.5, "Pulled halfway"), stage(1, "Pulled straight")
    alt = (
        f"The {name} system, pulled straight into a grid of 4 by 4. Each jump becomes a step "
        "up, down or sideways, and each shape becomes a corner of the grid."
    )
    return replace(side_by_side(*stages, alt=alt, height=300), ground=palette.PAPER)

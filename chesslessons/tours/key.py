"""The key of the card: what a reader needs to know who has nothing else."""

from collections.abc import Collection
from typing import NamedTuple


class Entry(NamedTuple):
    rules: Collection[int]
    """It is on every card that has one of these rules."""
    name: str
    text: str

    def __repr__(self) -> str:
        return f"{self.name}: {self.text}"


WORDS = (
    Entry((1, 4), "Quadrant", "A quarter of the board, four squares by four."),
    Entry((1, 7, 9), "Shape", "A ring of four jumps in a quadrant: a diamond or a square."),
    Entry((1, 4), "System", "The same shape in all four quadrants."),
    Entry((2,), "Onward jump", "From the shape to a free square. The very last shape needs none."),
    Entry((2,), "A choice", "Where the rules leave one, take any."),
    Entry((3,), "Goal", "The last square. It must differ from the start in colour."),
    Entry(
        (3, 6), "Twins", "The two diamond systems, or the two square systems. No jump joins twins."
    ),
    Entry((4, 8), "Beside", "Two quadrants that touch along an edge."),
    Entry(
        (5, 6, 7, 8, 10),
        "Middle, outer, side",
        "A shape's middle square is in the block from c3 to f6. "
        "Its outer square is opposite that. The other two are side squares.",
    ),
    Entry((5, 8), "Second-last", "The whole system that comes just before the goal's."),
    Entry(
        (7, 8), "Faces", "A side square faces the other quadrant where it has a jump in its system."
    ),
)
ORDERS = (
    Entry(
        (5, 6, 9),
        "Letters",
        "A is the start's system, and A′ its twin. B and B′ are the other two.",
    ),
    Entry((5,), "Goal in B′", "A, B, A′, B′. Rules 1 to 5."),
    Entry((6,), "Goal in A′", "A, B, the bridge, B′, the rest of A′. Rules 1 to 8."),
    Entry((9, 10), "Goal in A", "The opening, B, A′, B′, the rest of A. All but rule 6."),
    Entry(
        (6, 9, 10),
        "Exceptions",
        "Rules 1 and 3 do not hold for a bridge or an opening. "
        "What that leaves is finished in the last system.",
    ),
)
TIPS = {
    3: "Go the long way round in that system: away from the goal, while other shapes are left.",
    8: "Go away from the door first: end this shape facing the other of the two quadrants.",
}
"""What a rule comes to on the board, by its number."""

CARD_KEY = (
    "The basic tour needs only rules 1 and 2.",
    *map(repr, (*WORDS, *ORDERS)),
    *(f"For rule {number}: {tip}" for number, tip in TIPS.items()),
)


def needed(entries: tuple[Entry, ...], rules: Collection[int]) -> list[Entry]:
    """Pick the entries that go with some rules."""
    return [entry for entry in entries if any(rule in rules for rule in entry.rules)]

"""A finished tour: a sequence of square names that draws itself in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

from chesslessons.board import SIZE

if TYPE_CHECKING:
    from chesslessons.drawing.picture import Picture


@dataclass(frozen=True, repr=False)
class Tour(Sequence[str]):
    """The squares in the order visited: tour[0] is the start, list(tour) has them all."""

    squares: tuple[str, ...]
    columns: int = SIZE
    rows: int = SIZE
    plan: str = ""
    """How a person would do it, in words. Empty for a tour that a search found."""

    def __post_init__(self) -> None:
        if isinstance(self.squares, str) or not isinstance(self.squares, Sequence) or not self:
            raise ValueError("A Tour holds a list of squares. To get one, write basic_tour('a1').")

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        return list(self.squares[index]) if isinstance(index, slice) else self.squares[index]

    def __len__(self) -> int:
        return len(self.squares)

    def __repr__(self) -> str:
        return f"<tour of {len(self)} squares, from {self[0]} to {self[-1]}>"

    def _picture(self) -> "Picture":
        from chesslessons.drawing.boards import draw_tour

        return draw_tour(self)

    def _repr_png_(self) -> bytes:
        return self._picture().png()

    def _ipython_display_(self) -> None:
        self._picture()._ipython_display_()

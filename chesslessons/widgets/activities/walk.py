"""A knight that goes where it likes, among other pieces."""

from chesslessons.board import parse_square, place, square_name
from chesslessons.drawing.diagram import Pieces, parse_pieces, piece_name
from chesslessons.knight import knight_moves
from chesslessons.widgets.activities.common import Note, not_a_jump
from chesslessons.widgets.scene import Scene
from lessontutor.words import counted


class Walk:
    def __init__(self, start: str, pieces: Pieces = "", goal: str | None = None) -> None:
        start = parse_square(start)
        self.path = [start]
        self.goal = None if goal is None else parse_square(goal)
        self.others = parse_pieces(pieces)
        if (letter := self.others.pop(start, "N")) != "N":
            raise ValueError(
                f"The knight cannot start on {start}: a {piece_name(letter)} stands there. "
                "Choose another start."
            )
        self.news: Note | None = None
        self._history: list[list[str]] = []

    def pieces(self) -> dict[str, str]:
        """Give the position now: a piece is gone once the knight has landed on its square."""
        left = {at: letter for at, letter in self.others.items() if at not in self.path}
        return {**left, self.path[-1]: "N"}

    def jumps(self) -> list[str]:
        pieces = self.pieces()
        return [to for to in knight_moves(self.path[-1]) if not pieces.get(to, "").isupper()]

    def click(self, square: str) -> None:
        here, letter = self.path[-1], self.pieces().get(square)
        if square not in knight_moves(here):
            self.news = Note(not_a_jump(here, square), "warning")
        elif letter and letter.isupper():
            own = f"The {piece_name(letter)} on {square} is on the knight's own side"
            self.news = Note(f"{own}, so the knight cannot land there.", "warning")
        else:
            self._change_to([*self.path, square])
            wins = [f"It captured the {piece_name(letter)}."] if letter else []
            if letter and all(piece.isupper() for piece in self.pieces().values()):
                wins.append("That was the last black piece. Well done!")
            if square == self.goal:
                wins.append(f"You reached {square}. Well done!")
            self.news = Note(" ".join(wins), "good") if wins else None

    def undo(self) -> None:
        """Take back the last jump, or a Restart."""
        if self._history:
            self.path = self._history.pop()
        self.news = None

    def restart(self) -> None:
        if len(self.path) > 1:
            self._change_to(self.path[:1])
        self.news = None

    def _change_to(self, path: list[str]) -> None:
        self._history.append(self.path)
        self.path = path

    def scene(self) -> Scene:
        pieces, jumps = self.pieces(), self.jumps()
        return Scene(
            pieces=pieces,
            dots=[to for to in jumps if to not in pieces],
            rings=[to for to in jumps if to in pieces],
            arrows=[_letter_l(*self.path[-2:])] if len(self.path) > 1 else [],
            flags=[self.goal] if self.goal and self.goal != self.path[-1] else [],
            meanings={"flags": "the goal", "dots": "can jump here", "rings": "can be captured"},
        )

    def notes(self) -> list[Note]:
        jumps, made = self.jumps(), len(self.path) - 1
        choice = f"It can jump to {counted(len(jumps), 'square')}: {', '.join(jumps)}."
        return [
            Note(f"The knight is on {self.path[-1]}.", "heading"),
            *filter(None, [self.news]),
            Note(choice if jumps else "Its own pieces stand on every square it could jump to."),
            *([Note(f"{counted(made, 'jump')} so far.")] if made else []),
            *([Note("Click one of them.")] if jumps and not made else []),
        ]


def _letter_l(start: str, end: str) -> tuple[str, str, str]:
    (x1, y1), (x2, y2) = place(start), place(end)
    return start, square_name(x2, y1) if abs(x2 - x1) == 2 else square_name(x1, y2), end

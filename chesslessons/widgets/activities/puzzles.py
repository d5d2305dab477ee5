"""The drills about jumps, where one question takes several clicks."""

from dataclasses import replace
from typing import NamedTuple

from chesslessons.board import SQUARES
from chesslessons.knight import distances, knight_moves
from chesslessons.widgets.activities.common import Note, not_a_jump
from chesslessons.widgets.activities.rounds import Drill, SquareDrill
from chesslessons.widgets.activities.walk import Walk
from chesslessons.widgets.scene import Scene
from lessontutor.words import counted


class AllJumps(SquareDrill):
    QUESTIONS = 5
    found: list[str]
    rings: list[str]

    def hint(self) -> None:
        if self.asking:
            self.rings = self._missing()[:1]
            self._wrong(f"{len(self._missing())} still to find. One is {self.rings[0]}.")

    def _set_up(self) -> None:
        super()._set_up()
        self.found, self.rings = [], []

    def _missing(self) -> list[str]:
        return [to for to in knight_moves(self.square) if to not in self.found]

    def _clicked(self, square: str) -> None:
        if square in self._missing():
            self.watch.start()
            self.found.append(square)
            self.rings, self.crosses = [], []
            self.news = Note(f"Yes, {square}. That makes {len(self.found)} so far. Keep looking.")
            if not self._missing():
                self._explain(f"You found all {len(self.found)} jumps from {self.square}.")
        elif square not in (*self.found, self.square):
            self._wrong(not_a_jump(self.square, square), square)

    def _question(self) -> str:
        return f"Click every square that the knight on {self.square} can jump to."

    def _scene(self) -> Scene:
        return Scene(
            title=f"Every jump from {self.square}",
            pieces={self.square: "N"},
            dots=list(self.found),
            rings=self.rings,
            crosses=self.crosses,
            meanings={"dots": "found", "rings": "hint", "crosses": "not a jump"},
        )


class Journey(NamedTuple):
    start: str
    target: str
    blocked: list[str]
    fewest: int


class FewestJumps(Drill[Journey]):
    QUESTIONS = 5
    FEWEST = (2, 3, 4, 4, 5)
    PIECES = 12
    walk: Walk
    advised: list[str]

    def undo(self) -> None:
        if self.asking:
            self.walk.undo()
            self.news, self.advised = None, []

    def hint(self) -> None:
        if not self.asking:
            return
        to_go = distances(self.target, self.walk.others)
        if len(self.walk.path) - 1 + to_go[self.walk.path[-1]] > self.fewest:
            self._set_up()
        self.advised = [min(self.walk.jumps(), key=to_go.__getitem__)]
        self._wrong(
            f"It takes {self.fewest} jumps. From {self.walk.path[-1]}, go to {self.advised[0]}."
        )

    def _draw(self, number: int) -> Journey:
        fewest, start = self.FEWEST[number], self.random.choice(SQUARES)
        open_board, others = distances(start), [other for other in SQUARES if other != start]
        targets: list[str] = []
        while not targets:
            blocked = self.random.sample(others, self.PIECES)
            # From the third question on, the pieces really are in the way.
            targets = [
                square
                for square, jumps in distances(start, blocked).items()
                if jumps == fewest and (number < 2 or jumps > open_board[square])
            ]
        return Journey(start, self.random.choice(targets), blocked, fewest)

    def _set_up(self) -> None:
        self.square, self.target, blocked, self.fewest = self.asked
        self.advised = []
        self.walk = Walk(self.square, {at: "R" if at[1] in "18" else "P" for at in blocked})

    def _clicked(self, square: str) -> None:
        self.watch.start()
        self.walk.click(square)
        self.news, self.advised = self.walk.news, []
        if self.walk.path[-1] != self.target:
            return
        if (made := len(self.walk.path) - 1) == self.fewest:
            route = " ".join(self.walk.path)
            self._explain(f"Yes: {route}. No route is shorter than {made} jumps.")
        else:
            self._set_up()
            self._wrong(f"That took {made} jumps, but {self.fewest} are enough. Try again.")

    def _question(self) -> str:
        return f"Go from {self.walk.path[-1]} to the flag on {self.target} in the fewest jumps."

    def _scene(self) -> Scene:
        return replace(
            self.walk.scene(),
            title=f"To {self.target}: {counted(len(self.walk.path) - 1, 'jump')} so far",
            flags=[self.target],
            highlight=self.walk.path[-1:],
            rings=self.advised,
            meanings={"dots": "can jump here", "flags": "the target", "rings": "hint"},
        )

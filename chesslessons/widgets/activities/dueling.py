"""The game for two knights: one to play against our opponent, and a match to watch."""

from collections.abc import Sequence
from dataclasses import replace

from chesslessons.duel import START, Duel, legal_moves, our_move, player
from chesslessons.knight import knight_moves
from chesslessons.widgets.activities.common import Note, not_a_jump
from chesslessons.widgets.scene import Scene


def _position(history: Sequence[str]) -> Scene:
    white, black = history[0::2], history[1::2]
    return Scene(
        pieces={white[-1]: "N", black[-1]: "n"},
        crosses=history[:-2],
        highlight=history[-1:] if len(history) > len(START) else (),
        meanings={"crosses": "gone", "dots": "can jump here", "highlight": "last jump"},
    )


class Dueling:
    """The person has the white knight."""

    def __init__(self) -> None:
        self.history, self._refusal = list(START), ""

    def click(self, square: str) -> None:
        legal, here = legal_moves(self.history), self.history[-2]
        self._refusal = ""
        if square in legal:
            self.history.append(square)
            if legal_moves(self.history):
                self.history.append(our_move(self.history))
        elif legal and square in knight_moves(here):
            self._refusal = f"A knight has been on {square} already."
        elif legal:
            self._refusal = not_a_jump(here, square)

    def undo(self) -> None:
        """Take back the person's last jump, and the answer to it."""
        jumps = 1 if player(self.history) == "Black" else 2
        self.history, self._refusal = self.history[: max(2, len(self.history) - jumps)], ""

    def restart(self) -> None:
        self.history, self._refusal = list(START), ""

    def scene(self) -> Scene:
        return replace(_position(self.history), dots=legal_moves(self.history))

    def notes(self) -> list[Note]:
        if legal_moves(self.history):
            turn = Note("You are White. Click a dot.", "heading")
            return [turn, Note(self._refusal, "bad")] if self._refusal else [turn]
        if player(self.history) == "Black":
            return [Note("Black cannot jump. You win!", "good")]
        return [Note("You cannot jump, so Black wins.", "warning")]


class Watching:
    """The games of a match, one position at a time."""

    def __init__(self, duels: Sequence[Duel]) -> None:
        self.duels = duels
        self.positions = [
            (number, length)
            for number, duel in enumerate(duels)
            for length in range(len(START), len(duel.history) + 1)
        ]
        self.shown, self.last = 1, len(self.positions)

    def click(self, square: str) -> None:
        """Any click shows the next jump."""
        self.shown = min(self.shown + 1, self.last)

    def next_game(self) -> None:
        following = (self.positions[self.shown - 1][0] + 1) % len(self.duels)
        self.shown = self.positions.index((following, len(START))) + 1

    def scene(self) -> Scene:
        number, length = self.positions[self.shown - 1]
        return _position(self.duels[number].history[:length])

    def notes(self) -> list[Note]:
        number, length = self.positions[self.shown - 1]
        duel, wins = self.duels[number], sum(duel.is_won for duel in self.duels)
        notes = [
            Note(f"Your opponent wins {wins} of the {len(self.duels)} games.", "heading"),
            Note(f"In game {number + 1} it is {duel.their_colour}."),
        ]
        if length == len(duel.history):
            ending = f"{player(duel.history)} cannot jump."
            if duel.is_won:
                return [*notes, Note(f"{ending} Yours wins.", "good")]
            return [*notes, Note(f"{ending} Ours wins.", "warning")]
        return notes

"""A game as it was written down, before anyone has checked its moves."""

from dataclasses import dataclass, field

from chesslessons.games.game import Problem, players, shorten


@dataclass(frozen=True)
class Fault:
    """Text that cannot be accepted, after `index` good words of the main line."""

    index: int
    text: str
    reason: str


@dataclass
class Record:
    """The tags and main-line words of one game. `numbers` holds move numbers by word index."""

    number: int
    tags: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    numbers: dict[int, int] = field(default_factory=dict)
    black_starts: bool = False
    result: str = ""
    fault: Fault | None = None
    gap: Fault | None = None
    """The first move number that is too high."""
    swallower: Fault | None = None
    """A comment that may have lost its }, until the next move number settles it."""
    end: int = 0

    def spoil(self, text: str, reason: str) -> None:
        """Note a fault in the layout, unless there is an earlier one."""
        self.fault = self.fault or Fault(len(self.words), text, reason)

    def note_number(self, number: int) -> None:
        """Note the move number written before the next word, and whether it skips any."""
        index = len(self.words)
        usual = self.last_number() + (index not in self.numbers)
        if self.numbers and number > usual and number > (due := self.move_number(index)):
            reason = f"skips a number: move {due} was next. Check whether moves are missing."
            self.gap = self.gap or Fault(index, str(number), reason)
            self.fault = self.fault or self.swallower
        self.swallower = None
        if not self.fault:
            self.numbers[index] = number

    def last_number(self) -> int:
        """Give the last move number that was written, or 0."""
        return next(reversed(self.numbers.values()), 0)

    def warnings(self) -> list[Problem]:
        """List the signs that moves are missing. A scoresheet's empty last rows are not one."""
        gap = self.gap if self.gap and self.gap.index < len(self.words) else None
        return [self.problem(fault) for fault in (gap, self.swallower) if fault]

    def move_number(self, index: int) -> int:
        """Give a word's move number, counting on from the nearest one that the writer gave."""
        fen = self.tags.get("FEN", "").split()
        late = self.black_starts or fen[1:2] == ["b"]
        first = int(fen[5][:6]) if len(fen) > 5 and fen[5].isdecimal() else 1
        known = next((place for place in reversed(self.numbers) if place <= index), 0)
        return self.numbers.get(known, first) + (index + late) // 2 - (known + late) // 2

    def problem(self, fault: Fault) -> Problem:
        """Put a fault into words. An index below 0 means that it lies in the tags."""
        move = self.move_number(fault.index) if fault.index >= 0 else None
        names = f" ({players(self.tags)})" if players(self.tags) else ""
        where = f"Game {self.number}{names}" + ("" if move is None else f", move {move}")
        text = shorten(fault.text, 90 if move is None else 40)
        return Problem(self.number, move, text, f"{where}: '{text}' {fault.reason}")

"""Tours that count: chance picks the squares, and help that was seen stays with those squares."""

from collections.abc import Sequence
from random import choice

from chesslessons.tours.coach import Advice, Fault
from chesslessons.tours.face import Card
from chesslessons.tours.systems import system
from chesslessons.widgets.activities.coaching import SYSTEM_SIZE, rest_of_system
from chesslessons.widgets.activities.common import Note
from chesslessons.widgets.activities.touring import HELP, Touring
from chesslessons.widgets.scores import BOOK
from lessontutor.words import minutes

Task = tuple[str, str | None]
"""A start and an end. A basic tour may end anywhere."""


class Trial(Touring):
    ALLOWED = "none"
    """The help with which it still counts."""
    RULE = "It counts if Help stays off. You may use Undo, and read the card."

    def __init__(self, name: str, tasks: Sequence[Task]) -> None:
        super().__init__(None, None, self.ALLOWED)
        self.name, self.tasks, self.by_chance = name, tasks, True
        self._spent: set[Task] = set()
        self._begin_by_chance()

    def _begin_by_chance(self) -> None:
        """Begin again with help off, on squares that have not been played yet."""
        if len(self._spent) == len(self.tasks):
            self._spent.clear()
        task = start, self.end = choice([task for task in self.tasks if task not in self._spent])
        self._spent.add(task)
        self.help, self.challenge = self.ALLOWED, self.end is not None
        self._begin([start])
        self._best = BOOK.best(self.name)

    def restart(self) -> None:
        seen = self.attempt.helped
        super().restart()
        self.attempt.helped |= seen

    def advice(self) -> Advice:
        return Advice(True) if self.help == self.ALLOWED else super().advice()

    def notes(self) -> list[Note]:
        notes = super().notes()
        if not self.won:
            if not self.jumps() and not self.advice().loss:
                wrong_end = f"The tour must end on {self.end}. " if self.finished else ""
                notes.append(Note(f"{wrong_end}Go back with Undo, or choose Restart.", "warning"))
            spoilt = "Help was on, so these squares are for practice. To pass, choose New squares."
            notes.append(Note(self.RULE) if self._counts() else Note(spoilt, "warning"))
        if self._best is not None:
            notes.append(Note(f"You have passed this. Your best time is {minutes(self._best)}."))
        return notes

    def _counts(self) -> bool:
        return self.attempt.helped <= {self.ALLOWED}

    def _timed(self) -> bool:
        return self._counts()

    def _win(self) -> None:
        super()._win()
        self._best = BOOK.best(self.name)

    def _praise(self) -> str:
        if self._counts():
            return f"✓ Passed! {self._feat()}, in {minutes(self.attempt.watch.seconds)}."
        return f"{self._feat()}, with help. That is good practice. To pass, choose New squares."

    def _whole_system(self) -> list[Note]:
        return []  # That would be a word from the coach.


class SystemWalk(Trial):
    LENGTH = SYSTEM_SIZE
    ALLOWED = "colours"
    HELPS = {name: HELP[name] for name in ("advice", "colours")}  # noqa: RUF012
    RULE = "It counts with the colours, but not with advice. You may use Undo."

    def card(self) -> Card:
        return Card()  # A system is walked before the rules are taught.

    def jumps(self) -> list[str]:
        return [to for to in super().jumps() if system(to) == system(self.path[0])]

    def advice(self) -> Advice:
        if self.help == self.ALLOWED or self.finished:
            return Advice(True)
        if rest := rest_of_system(self.path):
            by_method = self.attempt.coach.advise(self.path)
            own = Advice(
                True, rest[0], f"Go to {rest[0]}. From there you can still reach them all."
            )
            return own if by_method.slip else by_method
        safe = max(n for n in range(1, len(self.path)) if rest_of_system(self.path[:n]))
        reason = "No way on visits every square of the system."
        return Advice(False, loss=Fault(safe + 1, reason, safe))

    def _refusal(self, square: str) -> str:
        if square in super().jumps():
            return f"{square} is in the {system(square)} system. Stay in your own."
        return super()._refusal(square)

    def _task(self) -> str:
        return f"Visit all 16 squares of the {system(self.path[0])} system, each once."

    def _feat(self) -> str:
        return f"You walked the whole {system(self.path[0])} system"

    def _lost(self) -> Note:
        return Note("This walk cannot be finished.", "bad")

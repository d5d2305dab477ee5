"""A learner's attempt at a knight's tour, with more or less help from the coach."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import choice

from chesslessons.board import SQUARES, parse_square, square_colour
from chesslessons.drawing.boards import draw_tour
from chesslessons.knight import knight_moves
from chesslessons.tours.card import CARD
from chesslessons.tours.coach import Advice, Coach, Fault
from chesslessons.tours.face import Card
from chesslessons.tours.method import card_for, parse_pair
from chesslessons.tours.systems import system
from chesslessons.widgets.activities import coaching
from chesslessons.widgets.activities.common import Note, choose, not_a_jump
from chesslessons.widgets.activities.history import Attempt, Moment
from chesslessons.widgets.scene import Scene
from chesslessons.widgets.scores import BOOK
from lessontutor.words import minutes

HELP = {
    "advice": "Advice and colours",
    "colours": "Colours",
    "jumps": "Jumps only",
    "none": "None, with a timer",
}


class Touring:
    LENGTH = len(SQUARES)
    HELPS = HELP
    name = ""
    """What the record calls this board. Free play has no name."""

    def __init__(self, start: str | None, end: str | None, help: str) -> None:
        self.help = choose(help, HELP, "a kind of help")
        start, end = (word.lower() if isinstance(word, str) else word for word in (start, end))
        self.challenge, self.by_chance = end is not None, "random" in (start, end)
        self.end = None if end is None or end in ("pick", "random") else parse_square(end)
        self._random_end = end == "random"
        self._history: list[Moment] = []
        self._first_try = self.help == "jumps" and not self.challenge
        self._begin([])
        if start == "random" or (start is None and self._random_end):
            self._start_on(self._draw_against(self.end))
        elif start is not None and start != "pick":
            self._start_on(start)

    def _begin(self, path: list[str]) -> None:
        self.path, self.attempt = path, Attempt(Coach(self.end))
        self._clear()

    def _clear(self) -> None:
        """Take away what was said of the position before, and note the help that shows now."""
        self.news: Note | None = None
        self.shown: int | None = None  # How much of a finished tour its replay has reached.
        self._warned: list[str] = []
        self.set_help(self.help)

    @property
    def finished(self) -> bool:
        return len(self.path) == self.LENGTH

    @property
    def won(self) -> bool:
        return self.finished and self.end in (None, self.path[-1])

    def set_help(self, help: str) -> None:
        self.help = help
        if self._ready() and help != "none":
            self.attempt.helped.add(help)
        elif self.advice().loss:
            self.attempt.helped.add("coach")

    def jumps(self) -> list[str]:
        if not self._ready():
            return []
        return [to for to in knight_moves(self.path[-1]) if to not in self.path]

    def click(self, square: str) -> None:
        if not self._ready():
            self._choose(square)
        elif square in self.jumps():
            self._remember()
            self.path.append(square)
            self.attempt.watch.start()
            self._clear()
            if self.won:
                self._win()
        elif self.won:
            self.shown = None
        else:
            self.news = Note(self._refusal(square), "warning")

    def undo(self) -> None:
        """Take back the last click that changed the board, whatever it was."""
        if not self._history:
            return
        before = self._history.pop()
        if before.attempt is not self.attempt:
            self._take_up(before)
        elif self.won:
            self.attempt.watch.start()
        is_back = len(before.path) > len(self.path)
        self.path = before.path
        self._clear()
        if self.won:
            self.attempt.watch.stop()
        if is_back and len(self.path) > 1:
            self.news = Note("Your tour is back, as it was.", "good")

    def _remember(self) -> None:
        now = Moment(self.attempt, list(self.path), self.end, self._random_end, self.help)
        self._history.append(now)

    def _take_up(self, before: Moment) -> None:
        """Go on with an earlier attempt. Help seen since then counts, if it was for its squares."""
        if (before.path[:1], before.end) == (self.path[:1], self.end):
            before.attempt.helped |= self.attempt.helped
        self.attempt, self.end, self._random_end = before.attempt, before.end, before.random_end
        self.help = before.help

    def mend(self, fault: Fault) -> None:
        """Go back to before a fault, and keep its reason and its marks until the next jump."""
        tell = coaching.tell_loss if fault == self.advice().loss else coaching.tell_slip
        words, wrong = tell(self.path, fault), self.path[fault.number - 1]
        self._remember()
        del self.path[fault.back_to :]
        self._clear()
        self.news = Note(f"Last time: {words}", "warning")
        # A cross on a square that was cut off must not keep the knight from going there now.
        self._warned = [wrong, *sorted({*fault.squares} - {wrong, *self.jumps()})]

    def restart(self) -> None:
        with self._setting_aside():
            self._begin(self.path[:1])

    def pick(self) -> None:
        """Clear the board, so that the next click is the start, and in a challenge then the end."""
        with self._setting_aside():
            self.end, self._random_end = None, False
            self._begin([])

    def draw_lots(self) -> None:
        """Begin again from squares that chance picks."""
        with self._setting_aside():
            self._begin_by_chance()

    def _begin_by_chance(self) -> None:
        self.end, self._random_end = None, self.challenge
        self._start_on(self._draw_against(None))

    @contextmanager
    def _setting_aside(self) -> Iterator[None]:
        """Keep the tour for Undo while a new one is set up, and say so."""
        had_jumps = len(self.path) > 1
        self._remember()
        yield
        before = self._history[-1]
        if (before.path, before.end) == (self.path, self.end):
            self._history.pop()  # A second click on Restart must not need a second Undo.
        if had_jumps:
            self.news = Note("To get your last tour back, choose Undo.")

    def card(self) -> Card:
        """Give the rules for this tour. Reading them is no help: they say nothing of its jumps."""
        if self._first_try and self.help == "jumps":
            return Card()  # A lesson lets the learner try before it shows the method.
        if not self.challenge:
            return CARD[:2]
        return card_for(self.path[0], self.end) if self._ready() else Card()

    def save_picture(self) -> None:
        """Save the tour in the current folder, under a name that no file has yet."""
        png = draw_tour(self.path, systems=self._coloured()).png()
        for copy in count(1):
            name = f"tour-{self.path[0]}-{self.path[-1]}{f'-{copy}' if copy > 1 else ''}.png"
            try:
                with Path(name).open("xb") as file:
                    file.write(png)
                self.news = Note(f"Saved as {name}, in the notebook's folder.", "good")
            except FileExistsError:
                continue
            except OSError as error:
                self.news = Note(f"Could not save {name}: {error.strerror}.", "bad")
            return

    def advice(self) -> Advice:
        """Give as much of the coach's view as this kind of help shows."""
        if not self._ready() or (not self._coloured() and self.jumps()):
            return Advice(True)
        advice = self.attempt.coach.advise(self.path)
        if self.help == "advice":
            return advice
        slip = advice.slip if self._coloured() else None
        return Advice(advice.finishable, slip=slip, loss=advice.loss)

    def scene(self) -> Scene:
        advice, path = self.advice(), self.path[: self.shown]
        crosses = advice.loss.squares if advice.loss and not self._whole_system() else self._warned
        jumps = [to for to in self.jumps() if to not in crosses]
        return Scene(
            pieces={path[-1]: "N"} if 0 < len(path) < self.LENGTH else {},
            path=path,
            faded=0 if self.finished else len(path) - 5,
            dots=jumps if self.help == "jumps" else [],
            rings=jumps if self._coloured() else [],
            highlight=[advice.move] if advice.move else [],
            arrows=[(path[-1], advice.move)] if advice.move else [],
            crosses=crosses,
            flags=[self.end] if self.end and self.end not in (*path, *crosses) else [],
            quadrants=self._coloured(),
            systems=self._coloured(),
            meanings=_MEANINGS,
            seconds=self.attempt.watch.seconds if self._timed() else None,
            ticking=self._timed() and self.attempt.watch.running,
        )

    def notes(self) -> list[Note]:
        notes = [Note(self._heading(), "heading"), *filter(None, [self.news])]
        if self.won:
            return [*notes, Note(self.attempt.praise, "good")]
        advice = self.advice()
        if len(self.path) == 1 and self._ready() and not advice.reason:
            notes.append(Note(self._task()))
        if walked := self._whole_system():
            notes += walked
            if advice.loss:
                return [*notes, Note("For a whole tour, a system must end with a good jump out.")]
        lost = self._lost() if advice.loss else Note("")
        return [*notes, *coaching.coach_notes(self.path, advice, lost)]

    def _win(self) -> None:
        self.attempt.watch.stop()
        self.attempt.praise = self._praise()
        if (
            self.path == self.attempt.reported
        ):  # Undo, and the same last jump again, is no new tour.
            return
        self.attempt.reported = list(self.path)
        passed = bool(self.name) and self._counts()
        try:
            BOOK.note(
                self.name,
                self.path,
                sorted(self.attempt.helped),
                self.attempt.watch.seconds,
                passed,
            )
        except OSError as error:
            self.attempt.reported = []
            words = f"This could not be written to your record ({error.strerror or error})."
            self.news = Note(f"{words} To try again, undo the last jump and make it anew.", "bad")

    def _counts(self) -> bool:
        return not self.attempt.helped

    def _timed(self) -> bool:
        return self.help == "none" and (self._counts() or not self.won)

    def _heading(self) -> str:
        goal = f" End on {self.end}." if self.end else ""
        if not self.path:
            return f"Click a square to start on.{goal}"
        if not self._ready():
            colour = "light" if square_colour(self.path[0]) == "dark" else "dark"
            return f"Start on {self.path[0]}. Now click a {colour} square to end on."
        path = self.path[: self.shown]
        where = f"Square {len(path)} of {self.LENGTH}: {path[-1]}."
        return where if self.finished else where + (goal if self.jumps() else " No jumps left.")

    def _task(self) -> str:
        return "Click where the knight should jump. Visit every square once."

    def _refusal(self, square: str) -> str:
        if square in self.path[:-1]:
            return f"You have visited {square}: it is number {self.path.index(square) + 1}."
        return not_a_jump(self.path[-1], square)

    def _feat(self) -> str:
        return f"A whole tour, from {self.path[0]} to {self.path[-1]}"

    def _praise(self) -> str:
        if self._counts():
            return f"{self._feat()}, in {minutes(self.attempt.watch.seconds)}. Well done!"
        if self.help == "none":
            return f"{self._feat()}. Well done! You had help on the way, so it has no time."
        if self._coloured() and not self.advice().slip:
            return f"{self._feat()}, all by the method. Well done!"
        return f"{self._feat()}. Well done!"

    def _whole_system(self) -> list[Note]:
        """Praise a basic tour's first system, which a lesson may have asked for by itself."""
        if self.challenge or not self._coloured() or len(self.path) != coaching.SYSTEM_SIZE:
            return []
        names = {system(square) for square in self.path}
        words = f"You have walked all 16 squares of the {min(names)} system. Well done!"
        return [Note(words, "good")] if len(names) == 1 else []

    def _lost(self) -> Note:
        if not self.challenge and self._coloured() and coaching.rest_of_system(self.path):
            return Note("You can still walk all of this system, but not a whole tour.", "warning")
        return Note("This tour cannot be finished.", "bad")

    def _coloured(self) -> bool:
        return self.help in ("advice", "colours")

    def _ready(self) -> bool:
        return bool(self.path) and (self.end is not None or not self.challenge)

    def _start_on(self, square: str) -> None:
        square = parse_pair(square, self.end)[0] if self.end else parse_square(square)
        if self._random_end:
            self.end = self._draw_against(square)
        self._begin([square])

    def _choose(self, square: str) -> None:
        self._remember()
        try:
            if self.path:
                square, self.end = parse_pair(self.path[0], square)
            self._start_on(square)
        except ValueError:
            self._history.pop()
            fixed = self.path[0] if self.path else str(self.end)
            reason = (
                f"{square} and {fixed} are both {square_colour(square)}."
                if square != fixed
                else f"{square} cannot be both the start and the end."
            )
            parity = "Each of the 63 jumps changes colour, so the start and the end must differ."
            self.news = Note(f"{reason} {parity}", "warning")

    def _draw_against(self, square: str | None) -> str:
        taken = square_colour(square) if square else None
        return choice([other for other in SQUARES if square_colour(other) != taken])


_MEANINGS = {
    "dots": "can jump here",
    "rings": "can jump here",
    "highlight": "advised",
    "crosses": "in trouble",
    "flags": "the end",
}

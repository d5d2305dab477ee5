"""A learner's attempt at a knight's tour, with more or less help from the coach."""

from itertools import count
from pathlib import Path
from random import choice

from chesslessons.board import SQUARES, parse_square, square_colour
from chesslessons.drawing.boards import draw_tour
from chesslessons.knight import knight_moves
from chesslessons.tours.coach import Advice, Coach, Fault
from chesslessons.tours.method import parse_pair
from chesslessons.widgets.activities.common import Note, Stopwatch, choose, minutes, not_a_jump
from chesslessons.widgets.scene import Scene
from chesslessons.words import counted

HELP = {
    "advice": "Advice and colours",
    "colours": "Colours",
    "jumps": "Jumps only",
    "none": "None, with a timer",
}


class Touring:
    def __init__(self, start: str | None, end: str | None, help: str) -> None:
        self.help = choose(help, HELP, "a kind of help")
        start, end = (word.lower() if isinstance(word, str) else word for word in (start, end))
        self.challenge, self.by_chance = end is not None, "random" in (start, end)
        self.end = None if end is None or end in ("pick", "random") else parse_square(end)
        self._random_end = end == "random"
        self._begin([])
        if start == "random" or (start is None and self._random_end):
            self._start_on(self._draw_against(self.end))
        elif start is not None and start != "pick":
            self._start_on(start)

    def _begin(self, path: list[str]) -> None:
        self.path, self.coach, self.watch = path, Coach(self.end), Stopwatch()
        self.news: Note | None = None
        self.shown: int | None = None  # How much of a finished tour its replay has reached.

    @property
    def finished(self) -> bool:
        return len(self.path) == len(SQUARES)

    def jumps(self) -> list[str]:
        if not self._ready():
            return []
        return [to for to in knight_moves(self.path[-1]) if to not in self.path]

    def click(self, square: str) -> None:
        self.news, self.shown = None, None
        if not self._ready():
            self._choose(square)
        elif square in self.jumps():
            self.path.append(square)
            self.watch.start()
            if self.finished:
                self.watch.stop()
        elif square in self.path[:-1]:
            number = self.path.index(square) + 1
            self.news = Note(f"You have visited {square}: it is number {number}.", "warning")
        elif not self.finished:
            self.news = Note(not_a_jump(self.path[-1], square), "warning")

    def undo(self) -> None:
        self.go_back(max(len(self.path) - 1, 1))

    def go_back(self, number: int) -> None:
        """Take back every jump after the square with this number."""
        if self.finished:
            self.watch.start()
        del self.path[number:]
        self.news, self.shown = None, None

    def restart(self) -> None:
        self._begin(self.path[:1])

    def pick(self) -> None:
        """Clear the board, so that the next click is the start, and in a challenge then the end."""
        self.end, self._random_end = None, False
        self._begin([])

    def draw_lots(self) -> None:
        """Begin again from a random start, and in a challenge with a random end."""
        self.end, self._random_end = None, self.challenge
        self._start_on(self._draw_against(None))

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
        advice = self.coach.advise(self.path)
        if self.help == "advice":
            return advice
        slip = advice.slip if self._coloured() else None
        return Advice(advice.finishable, slip=slip, loss=advice.loss)

    def scene(self) -> Scene:
        advice, path = self.advice(), self.path[: self.shown]
        crosses = advice.loss.squares if advice.loss else ()
        jumps = [to for to in self.jumps() if to not in crosses]
        return Scene(
            pieces={path[-1]: "N"} if 0 < len(path) < len(SQUARES) else {},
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
            seconds=self.watch.seconds if self.help == "none" else None,
            ticking=self.help == "none" and self.watch.running,
        )

    def notes(self) -> list[Note]:
        advice = self.advice()
        notes = [Note(self._heading(), "heading"), *filter(None, [self.news])]
        if self.finished and not advice.loss:
            return [*notes, Note(self._praise(advice), "good")]
        if advice.finishable is None:
            notes.append(Note("The coach cannot tell if this tour can be finished.", "warning"))
        if advice.reason:
            notes.append(Note(advice.reason))
        elif len(self.path) == 1 and self._ready():
            notes.append(Note("Click where the knight should jump. Visit every square once."))
        if advice.loss:
            notes.append(Note(self._tell_loss(advice.loss), "bad"))
        if slip := advice.slip:
            words = f"{self._jump(slip.number)} left the method."
            if slip.number == len(self.path) or not advice.loss:
                words += f" {slip.reason}"
            if advice.finishable:
                words += " The tour can still be finished."
            notes.append(Note(words, "warning"))
        return notes

    def _heading(self) -> str:
        goal = f" End on {self.end}." if self.end else ""
        if not self.path:
            return f"Click a square to start on.{goal}"
        if not self._ready():
            colour = "light" if square_colour(self.path[0]) == "dark" else "dark"
            return f"Start on {self.path[0]}. Now click a {colour} square to end on."
        path = self.path[: self.shown]
        where = f"Square {len(path)} of 64: {path[-1]}."
        return where if self.finished else where + (goal if self.jumps() else " No jumps left.")

    def _praise(self, advice: Advice) -> str:
        words = f"A whole tour, from {self.path[0]} to {self.path[-1]}"
        if self.help == "none":
            words += f", in {minutes(self.watch.seconds)}"
        elif self._coloured() and not advice.slip:
            words += ", all by the method"
        return f"{words}. Well done!"

    def _tell_loss(self, loss: Fault) -> str:
        doubt = loss.number - 1 - loss.back_to
        when = f", or one of the {counted(doubt, 'jump')} before it," if doubt > 1 else ""
        when = ", or the jump before it," if doubt == 1 else when
        lost = f"{self._jump(loss.number)}{when} lost it."
        then = "" if loss.number == len(self.path) else " After that jump:"
        return f"This tour cannot be finished. {lost}{then} {loss.reason}"

    def _jump(self, number: int) -> str:
        return f"The jump to {self.path[number - 1]} (number {number})"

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
        try:
            if self.path:
                square, self.end = parse_pair(self.path[0], square)
            self._start_on(square)
        except ValueError:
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

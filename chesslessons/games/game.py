"""What reading a file gives: its games, and the problems with those that could not be read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import overload

from lessontutor.words import counted


class WrongKind(TypeError, ValueError):
    """What was given is neither a game, nor text, nor a file."""


def shorten(text: str, most: int = 40) -> str:
    """Make text from a file fit to print: short, and with no codes that a terminal would obey."""
    shown = "".join(letter if letter.isprintable() else "�" for letter in text[:most].expandtabs(1))
    return shown if len(text) <= most else shown[:-1] + "…"


def players(tags: Mapping[str, str]) -> str:
    """Give 'Anna - Ben', or nothing when neither name is known."""
    white, black = (shorten(tags.get(side) or "?") for side in ("White", "Black"))
    return "" if white == black == "?" else f"{white} - {black}"


@dataclass(frozen=True, repr=False)
class Game:
    """One legal game. `moves` is its main line in English notation, like ('e4', 'e5', 'Nf3')."""

    number: int
    moves: tuple[str, ...]
    result: str
    tags: Mapping[str, str] = field(hash=False)

    @property
    def white(self) -> str:
        """White's name, or '?'."""
        return self.tags.get("White") or "?"

    @property
    def black(self) -> str:
        """Black's name, or '?'."""
        return self.tags.get("Black") or "?"

    def __repr__(self) -> str:
        result = "" if self.result == "*" else self.result
        facts = (players(self.tags), counted(len(self.moves), "move"), result)
        return f"<Game {self.number}: {', '.join(filter(None, facts))}>"


@dataclass(frozen=True, repr=False)
class Problem:
    """What is wrong with a game: its place in the file, the move number, and the text at fault."""

    game: int
    move: int | None
    text: str
    message: str

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Problem: {self.message}>"


@dataclass(frozen=True, repr=False)
class Games(Sequence[Game]):
    """The games that could be read, in order. `problems` has one entry for each of the others."""

    _games: tuple[Game, ...]
    problems: list[Problem] = field(hash=False)
    warnings: list[Problem] = field(default_factory=list, hash=False)
    """Signs that a game which was read has lost some moves."""

    def __len__(self) -> int:
        return len(self._games)

    def __iter__(self) -> Iterator[Game]:
        return iter(self._games)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Game]: ...
    def __getitem__(self, index: int | slice) -> Game | Sequence[Game]:
        try:
            return self._games[index]
        except IndexError:
            why = self.problems[0] if self.problems else "Python counts them from 0."
            raise IndexError(
                f"There is no game [{index}]: {counted(len(self), 'game')} could be read. {why}"
            ) from None

    def __repr__(self) -> str:
        left_out = f", and {len(self.problems):,} left out: see .problems" if self.problems else ""
        return f"<{counted(len(self), 'game')}{left_out}>"

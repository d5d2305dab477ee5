"""How a cause is declared, and what a rule of the diagnosis reports."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Flag, IntEnum, auto
from typing import Any, Self

from lessontutor.source.code import Changes, Code, Place, line_of


class Priority(IntEnum):
    """How much a finding helps. The highest is shown."""

    NOTHING = auto()
    DESCRIPTION = auto()
    """It tells what is wrong with an answer, and has no id."""
    VAGUE = auto()
    """Very different slips lead to it, so a finding that is added to it gives its own id."""
    SYMPTOM = auto()
    """It stands unless a repair shows what lies behind it."""
    CAUSE = auto()


class Trait(Flag):
    """What the other rules must know of a cause. Most causes have none of these."""

    NONE = 0
    SURE = auto()
    """It is never right in itself, so it is enough that its repair changes the wrong answer."""
    BOLD = auto()
    """Its repair often helps by chance, so it is no sign if that only mends most answers."""
    ENDS_LOOP = auto()
    """It blames a line for ending a loop, so that line must have run."""
    GUARD = auto()
    """It can be why a test for an edge case does not work."""
    LATE = auto()
    """An error that shows on one line what went wrong on another."""
    BARE = auto()
    """It says only that a line is wrong, which is no news after a crash on that line."""


@dataclass(frozen=True, eq=False)
class Cause:
    """One thing that a check can say. Its message is filled in by `str.format`.

    The id names the mistake, so several wordings may share one. With none, it only describes.

    >>> Cause("typo", "`{name}` is unknown.").found(name="x").text
    '`x` is unknown.'
    """

    id: str | None
    message: str
    traits: Trait = Trait.NONE
    _: KW_ONLY
    priority: Priority = Priority.CAUSE

    def found(self, **facts: Any) -> "Finding":
        """Report this cause, with no line to point at. A fact that is a node is shown as code."""
        shown = {
            name: ast.unparse(fact) if isinstance(fact, ast.AST) else fact
            for name, fact in facts.items()
        }
        return Finding(self.id, self.message.format(**shown), cause=self)

    def at(
        self, code: Code, place: Place | None, repair: Changes | None = None, /, **facts: Any
    ) -> "Suspect":
        """Report this cause at a place, whose line is the message's `{line}`.

        A fact such as `loop_line` is a further place. A repair is tried before it is believed.
        """
        if place:
            facts.setdefault("line", place)
        for name in facts:
            if name.endswith("line"):
                facts[name] = code.name_line(facts[name])
        return Suspect(
            self.id,
            self.found(**facts).text,
            line_of(place) if place else 0,
            repair or {},
            sure=Trait.SURE in self.traits,
            bold=Trait.BOLD in self.traits,
            cause=self,
        )


@dataclass(frozen=True)
class Finding:
    """A cause in plain words. Text in backticks is code. With no id, the cause is not known."""

    id: str | None
    text: str
    line: int = 0
    _: KW_ONLY
    cause: Cause | None = None
    """Its declaration. An exercise's own rule may do without one."""
    notes: tuple[str, ...] = ()
    """Apologies for rules that broke."""
    shows_input: bool = True
    """False if no one input is to blame."""

    @property
    def priority(self) -> Priority:
        declared = self.cause.priority if self.cause else Priority.CAUSE
        return declared if self.id else min(declared, Priority.DESCRIPTION)

    def is_a(self, *causes: Cause) -> bool:
        """Say whether this is one of these mistakes, in whatever words."""
        return any(self.id == cause.id for cause in causes)

    def has(self, trait: Trait) -> bool:
        return self.cause is not None and trait in self.cause.traits

    def adding(self, sentence: str) -> Self:
        return replace(self, text=f"{self.text} {sentence}".strip())

    def behind(self, symptom: "Finding") -> Self:
        """Tell of a symptom first, and then of this as what lies behind it."""
        if self.id == symptom.id:
            return self
        return replace(self, text=f"{symptom.text} {self.text}")

    def followed_by(self, other: "Finding | None") -> "Finding":
        """Add a finding that knows the line. It gives its id too, if this one says little."""
        if other is None:
            return self
        if self.priority is Priority.NOTHING:
            return other
        named = other if self.priority <= Priority.VAGUE and other.id else self
        return replace(named, text=f"{self.text} {other.text}".strip(), line=other.line)


@dataclass(frozen=True)
class Suspect(Finding):
    """Something in the code that may be the cause. It is believed if its repair helps."""

    repair: Changes = field(default_factory=dict)
    sure: bool = False
    bold: bool = False
    """These two are as in `Trait`."""

    def surely(self, is_sure: bool = True) -> "Suspect":
        """Mark a slip that is only sometimes sure."""
        return replace(self, sure=is_sure)


Suspects = Iterator[Suspect]
Finder = Callable[[Code], Suspects]


class Clue:
    """A cause that a text gives away. The named groups of its patterns are its facts."""

    def __init__(self, cause: Cause, *patterns: str) -> None:
        self.cause, self.patterns = cause, patterns

    def find(self, text: str) -> Finding | None:
        for pattern in self.patterns:
            if match := re.search(pattern, text):
                return self.cause.found(**match.groupdict())
        return None


def by_clues(clues: Iterable[Clue], text: str) -> Finding | None:
    """Give the first cause that a text shows."""
    for clue in clues:
        if found := clue.find(text):
            return found
    return None


def and_everywhere(suspects: Iterable[Suspect]) -> Suspects:
    """Give the suspects, and then the joint repair of each slip that is made in several places."""
    some = list(suspects)
    yield from some
    for mistake in dict.fromkeys(suspect.id for suspect in some):
        first, *others = (suspect for suspect in some if suspect.id == mistake)
        repair = dict(first.repair)
        for other in others:
            if repair.keys().isdisjoint(other.repair):
                repair |= other.repair
        if repair != first.repair:
            yield replace(first, repair=repair, sure=False, bold=True)

"""How a cause is declared, and what a rule of the diagnosis reports."""

import ast
import re
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Flag, IntEnum, auto
from typing import Any

from lessontutor.exercises.kinds import Kind
from lessontutor.source.code import Changes, Code

Place = ast.AST | int | None
"""A line of the `Code`, a node that starts on it, or no line."""

Facts = dict[str, Any]

_CHOICE = re.compile(r"\[(\w+)\?([^]|]*)\|?([^]]*)\]")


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
    """What the rules must know of a cause. `SURE` and `BOLD` are as in a `Suspect`."""

    NONE = 0
    SURE = auto()
    BOLD = auto()
    BLUNT = auto()
    """Its repair can be made to fit almost anything, so it is no sign if that only comes nearer."""
    EXIT = auto()
    """It blames a line for ending a loop, so that line must have run."""
    GUARD = auto()
    """It can be why a test for an edge case does not work."""
    LATE = auto()
    """An error that shows on one line what went wrong on another."""
    BARE = auto()
    """It says only that a line is wrong, which is no news after a crash on that line."""


@dataclass(frozen=True, eq=False)
class Cause:
    """One thing that a check can say. Any number of rules may report it, with their own facts.

    In the message, `{name}` is a fact, and `[name?these words|those]` chooses by whether that fact
    is given. A node is shown as code, or as its line if the fact's name ends in `line`.

    >>> Cause("typo", "`{name}` is unknown.[close? Is it `{close}`?]").found(name="x").text
    '`x` is unknown.'
    """

    id: str | None
    message: str
    priority: Priority = Priority.CAUSE
    kinds: Kind = Kind.ANY
    traits: Trait = Trait.NONE

    def found(self, *values: object, **facts: Any) -> "Finding":
        """Report this cause, with no line to point at."""
        template = _CHOICE.sub(lambda part: part[2 if facts.get(part[1]) else 3], self.message)
        shown = {name: ast.unparse(f) if isinstance(f, ast.AST) else f for name, f in facts.items()}
        return Finding(self.id, template.format(*values, **shown), cause=self)

    def at(
        self, code: Code, place: Place, repair: Changes | None = None, /, **facts: Any
    ) -> "Suspect":
        """Report this cause at a line, which is the message's `{line}` unless that is given.

        With a repair, it is believed only if that helps. `sure` and `bold` may be among the facts.
        """
        facts = {"line": place, **facts}
        lines = {n: code.name_line(_line(f)) for n, f in facts.items() if n.endswith("line") and f}
        sure = facts.get("sure", Trait.SURE in self.traits)
        bold = facts.get("bold", Trait.BOLD in self.traits)
        text = self.found(**facts | lines).text
        return Suspect(self.id, text, _line(place), repair or {}, sure, bold, cause=self)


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
        if self.cause:
            return self.cause.priority
        return Priority.CAUSE if self.id else Priority.DESCRIPTION

    def has(self, trait: Trait) -> bool:
        return self.cause is not None and trait in self.cause.traits

    def noting(self, remark: Cause) -> "Finding":
        return replace(self, text=f"{self.text} {remark.message}")

    def fits(self, kind: Kind) -> bool:
        return not self.cause or kind in self.cause.kinds

    def followed_by(self, other: "Finding") -> "Finding":
        """Add a finding that knows the line. It gives its id too, if this one says little."""
        if self.priority is Priority.NOTHING:
            return other
        named = other if self.priority <= Priority.VAGUE and other.id else self
        return replace(named, text=f"{self.text} {other.text}".strip(), line=other.line)


@dataclass(frozen=True)
class Suspect(Finding):
    """Something in the code that may be the cause. It is believed if its repair helps."""

    repair: Changes = field(default_factory=dict)
    sure: bool = False
    """Never right in itself, so it is enough that the repair changes the wrong answer."""
    bold: bool = False
    """Its repair may help by chance, so it must make every case right."""

    @property
    def finding(self) -> Finding:
        return Finding(self.id, self.text, self.line, cause=self.cause)


Findings = Iterator[Finding]
Suspects = Iterator[Suspect]


def _line(place: Place) -> int:
    return place if isinstance(place, int) else int(getattr(place, "lineno", 0))

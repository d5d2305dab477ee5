"""What a check has to say."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lessontutor.running.protocol import Job
from lessontutor.source.code import Code


class Replay(NamedTuple):
    """The run that a verdict speaks of, ready to be made again."""

    title: str
    code: Code
    job: Job


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true if the check passed, and shows itself in a notebook."""

    exercise: str
    passed: bool
    explanation: str
    attempted: bool = True
    judged: bool = True
    """False if nothing is said of the code: the call was wrong, or the check itself broke."""
    mistake: str | None = None
    happened: str = ""
    """One sentence on the smallest failing input."""
    evidence: tuple[tuple[str, str], ...] = ()
    """The same as rows of a table: the input, what was expected, what came."""
    excerpt: tuple[int, str] | None = None
    """The number and the text of the line to look at."""
    notes: tuple[str, ...] = ()
    answer: str = ""
    """How the call of `check` named the answer, if it is not under its usual name."""
    is_lost: bool = False
    """A part of the exercise's cell is gone."""
    is_refused: bool = False
    """Nothing was judged, for a reason that the explanation gives and that is no fault of ours."""
    needs_trust: bool = False
    """That reason is a package which the sandbox lacks."""
    source: str = field(default="", compare=False)
    """The whole text that was judged."""
    code: Code | None = field(default=None, compare=False)
    replay: Replay | None = field(default=None, compare=False)
    picture: Callable[[], object] | None = field(default=None, compare=False)

    @classmethod
    def unjudged(cls, exercise: object, why: str) -> "Verdict":
        return cls(str(exercise)[:60], False, why, attempted=False, judged=False)

    def noting(self, *notes: str) -> "Verdict":
        return replace(self, notes=(*self.notes, *notes))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text()

    @property
    def headline(self) -> str:
        if not self.judged:
            return "Nothing was checked."
        return "Correct." if self.passed else "Not yet." if self.attempted else "Not attempted yet."

    @property
    def message(self) -> str:
        """The whole explanation as plain text, without the learner's source."""
        return " ".join(part for part in (self.happened, self.explanation, *self.notes) if part)

    def text(self) -> str:
        """The verdict for a terminal, with the line to look at."""
        lines = [f"{self.headline} {self.happened or self.explanation}"]
        if self.happened and self.explanation:
            lines.append(self.explanation)
        if self.excerpt:
            lines.append("    {} | {}".format(*self.excerpt))
        return "\n".join((*lines, *self.notes))

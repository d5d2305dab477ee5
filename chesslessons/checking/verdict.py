"""What a check has to say."""

from collections.abc import Callable
from dataclasses import dataclass, field

from chesslessons.checking.causes import Finding, Suspect

__all__ = ["Finding", "Suspect", "Verdict"]


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. It is true if the check passed, and shows itself in a notebook."""

    exercise: str
    passed: bool
    explanation: str
    attempted: bool = True
    judged: bool = True
    """False if the call of `check` itself was wrong, so that no code was looked at."""
    mistake: str | None = None
    happened: str = ""
    """One sentence on the smallest failing input."""
    evidence: tuple[tuple[str, str], ...] = ()
    """The same as rows of a table: the input, what was expected, what came."""
    excerpt: tuple[int, str] | None = None
    """The number and the text of the line to look at."""
    notes: tuple[str, ...] = ()
    answer: str = ""
    """How to name the answer in a call of step_through, if there is a run to step through."""
    picture: Callable[[], object] | None = field(default=None, compare=False)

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

    def _ipython_display_(self) -> None:
        from chesslessons.notebook.display import show_verdict

        show_verdict(self)

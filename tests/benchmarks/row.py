"""One line of the table of measurements."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    ours: str
    baseline: str
    target: str
    met: bool

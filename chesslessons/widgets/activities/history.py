"""What Undo brings back on a tour's board. No click is final, not even Restart."""

from dataclasses import dataclass, field
from typing import NamedTuple

from chesslessons.tours.coach import Coach
from chesslessons.widgets.activities.common import Stopwatch


@dataclass(eq=False)
class Attempt:
    """What lasts from one Restart to the next. Undo turns back neither the clock nor the help."""

    coach: Coach
    watch: Stopwatch = field(default_factory=Stopwatch)
    helped: set[str] = field(default_factory=set)
    """Each kind of help that has been seen."""
    reported: list[str] = field(default_factory=list)
    """The last tour that went into the record."""
    praise: str = ""
    """What was said when the tour was finished."""


class Moment(NamedTuple):
    """The board as it was just before a click."""

    attempt: Attempt
    path: list[str]
    end: str | None
    random_end: bool
    help: str

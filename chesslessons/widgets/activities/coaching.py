"""The coach's view as notes beside the board, for a whole tour and for one system."""

from collections.abc import Sequence
from functools import lru_cache

from chesslessons.knight import knight_moves
from chesslessons.tours.coach import Advice, Fault
from chesslessons.tours.systems import quadrant, system, system_squares
from chesslessons.widgets.activities.common import Note
from lessontutor.words import counted

SYSTEM_SIZE = 16


def coach_notes(path: Sequence[str], advice: Advice, lost: Note) -> list[Note]:
    """Put advice into words. A loss is told after `lost`, and in its tone."""
    notes = []
    if advice.finishable is None:
        notes.append(Note("The coach cannot tell if this tour can be finished.", "warning"))
    if advice.reason:
        notes.append(Note(advice.reason))
    if advice.loss:
        notes.append(Note(f"{lost.text} {tell_loss(path, advice.loss)}", lost.tone))
    if slip := advice.slip:
        words = tell_slip(path, slip, with_reason=slip.number == len(path) or not advice.loss)
        if advice.finishable:
            words += " The tour can still be finished."
        notes.append(Note(words, "warning"))
    return notes


def tell_loss(path: Sequence[str], loss: Fault) -> str:
    doubt = loss.number - 1 - loss.back_to
    when = f", or one of the {counted(doubt, 'jump')} before it," if doubt > 1 else ""
    when = ", or the jump before it," if doubt == 1 else when
    then = "" if loss.number == len(path) else " After that jump:"
    return f"{_jump(path, loss.number)}{when} lost it.{then} {loss.reason}"


def tell_slip(path: Sequence[str], slip: Fault, with_reason: bool = True) -> str:
    told = f"{_jump(path, slip.number)} left the method."
    return f"{told} {slip.reason}" if with_reason else told


def rest_of_system(path: Sequence[str]) -> tuple[str, ...] | None:
    """Give the squares that finish a walk of the start's system, or None if nothing does."""
    squares = frozenset(system_squares(system(path[0])))
    return _through(path[-1], squares - set(path)) if squares.issuperset(path) else None


@lru_cache(maxsize=4096)
def _through(here: str, free: frozenset[str]) -> tuple[str, ...] | None:
    if not free:
        return ()
    jumps = [to for to in knight_moves(here) if to in free]
    for to in sorted(jumps, key=lambda to: quadrant(to) != quadrant(here)):
        if (rest := _through(to, free - {to})) is not None:
            return (to, *rest)
    return None


def _jump(path: Sequence[str], number: int) -> str:
    return f"The jump to {path[number - 1]} (number {number})"

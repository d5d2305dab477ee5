"""Exercises that are played: show the board, and keep what it reports in the record."""

from collections.abc import Sequence
from functools import cache

from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.played import PlayedExercise
from lessontutor.notebook import session
from lessontutor.work import record


@cache
def board_of(exercise: PlayedExercise) -> object:
    """Give the one board of an exercise, so that running its cell again loses no game."""
    return exercise.board(exercise.id)


def verdict_on(exercise: PlayedExercise) -> Verdict:
    """Say what the record knows of an exercise."""
    folder = session.folder()
    if any(old.exercise == exercise.id for old in record.read(folder)[0]):
        return Verdict(exercise.id, True, "You have passed this on its board.")
    tried = any(game.exercise == exercise.id for game in record.games(folder))
    return Verdict(exercise.id, False, "Play it on its board, in the lesson.", attempted=tried)


def note_game(
    name: str, moves: Sequence[str], help: Sequence[str], seconds: float, passed: bool
) -> None:
    """Add a finished game to the record, or raise OSError. Free play has no name."""
    record.note_game(session.folder(), name, " ".join(moves), " ".join(help), seconds, passed)
    if passed:
        record.note_pass(session.folder(), session.find(name), "")


def best_time(name: str) -> float | None:
    return record.best_times(record.games(session.folder())).get(name)

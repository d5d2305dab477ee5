"""The lessons in order, and how to find an exercise among them."""

import pkgutil
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from chesslessons import exercises
from chesslessons.checking.exercise import Exercise
from chesslessons.exercises.lesson import Lesson


@cache
def lessons() -> tuple[Lesson, ...]:
    """Collect the LESSON of every module here that is named like lesson_02."""
    names = sorted(module.name for module in pkgutil.iter_modules(exercises.__path__))
    return tuple(
        import_module(f"{exercises.__name__}.{name}").LESSON
        for name in names
        if name.startswith("lesson_")
    )


def find_exercise(exercise_id: str) -> Exercise:
    """Look up an exercise, or suggest the id that was meant."""
    known = {exercise.id: exercise for lesson in lessons() for exercise in lesson.exercises}
    if isinstance(exercise_id, str) and exercise_id in known:
        return known[exercise_id]
    close = get_close_matches(str(exercise_id).lower(), known, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else "Its id is in the lesson's check cell."
    raise ValueError(f"There is no exercise called {exercise_id!r:.60}. {advice}")

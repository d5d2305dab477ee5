"""The kinds of exercise, at an address that is documented. `chesslessons.authoring` has more."""

from lessontutor import (
    Exercise,
    FunctionExercise,
    Kind,
    Mistake,
    Part,
    ProgramExercise,
    TestsExercise,
    ValueExercise,
)

__all__ = [
    "Exercise",
    "FunctionExercise",
    "Kind",
    "Mistake",
    "Part",
    "ProgramExercise",
    "TestsExercise",
    "ValueExercise",
]

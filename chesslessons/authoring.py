"""The classes for writing an exercise. docs/own-exercises.md shows how."""

from chesslessons.checking.exercise import (
    FunctionExercise,
    Mistake,
    Part,
    ProgramExercise,
    TestsExercise,
    ValueExercise,
)

__all__ = [
    "FunctionExercise",
    "Mistake",
    "Part",
    "ProgramExercise",
    "TestsExercise",
    "ValueExercise",
]

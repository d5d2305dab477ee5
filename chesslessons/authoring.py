"""The classes for writing an exercise. docs/own-exercises.md shows how."""

from lessontutor import (
    ClassExercise,
    FunctionExercise,
    Mistake,
    Part,
    PlotExercise,
    ProgramExercise,
    TestsExercise,
    TraceExercise,
    ValueExercise,
)

__all__ = [
    "ClassExercise",
    "FunctionExercise",
    "Mistake",
    "Part",
    "PlotExercise",
    "ProgramExercise",
    "TestsExercise",
    "TraceExercise",
    "ValueExercise",
]

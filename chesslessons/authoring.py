"""The classes for writing an exercise. docs/own-exercises.md shows how."""

from chesslessons.checking.exercise import (
    ClassExercise,
    FunctionExercise,
    Mistake,
    Part,
    ProgramExercise,
    TestsExercise,
    ValueExercise,
)
from chesslessons.checking.plot_exercise import PlotExercise
from chesslessons.checking.traces import TraceExercise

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

"""What a learner's code must do, case by case, for each kind of exercise."""

from functools import lru_cache

from chesslessons.checking.exercise import (
    Exercise,
    FunctionExercise,
    ProgramExercise,
    TestsExercise,
    ValueExercise,
)
from chesslessons.checking.plot_exercise import PlotExercise
from chesslessons.checking.tasks.plots import PlotTask
from chesslessons.checking.tasks.programs import ProgramTask
from chesslessons.checking.tasks.task import Task
from chesslessons.checking.tasks.tests import TestsTask
from chesslessons.checking.tasks.values import NOTEBOOK_NAMES, FunctionTask, ValueTask

__all__ = [
    "NOTEBOOK_NAMES",
    "FunctionTask",
    "PlotTask",
    "ProgramTask",
    "Task",
    "ValueTask",
    "program_task",
    "tasks_of",
]

program_task = lru_cache(maxsize=16)(ProgramTask)


@lru_cache(maxsize=128)
def tasks_of(exercise: Exercise, typed: tuple[str, ...] = ()) -> list[Task]:
    """Give a task for each thing that an exercise asks for, the main one last."""
    if isinstance(exercise, ProgramExercise):
        return [program_task(exercise, False)]
    if isinstance(exercise, PlotExercise):
        return [PlotTask(exercise)]
    if isinstance(exercise, FunctionExercise):
        return [FunctionTask(each, typed) for each in exercise.functions()]
    if isinstance(exercise, TestsExercise):
        return [TestsTask(exercise)]
    assert isinstance(exercise, ValueExercise)
    return [ValueTask(exercise)]

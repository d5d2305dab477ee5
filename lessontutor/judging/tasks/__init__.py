"""What a learner's code must do, case by case, for each kind of exercise."""

from functools import lru_cache

from lessontutor.exercises.kinds import (
    ClassExercise,
    Exercise,
    FunctionExercise,
    ProgramExercise,
    TestsExercise,
    ValueExercise,
)
from lessontutor.exercises.plots import PlotExercise
from lessontutor.judging.tasks.classes import ClassTask
from lessontutor.judging.tasks.plots import PlotTask
from lessontutor.judging.tasks.programs import ProgramTask
from lessontutor.judging.tasks.task import Task
from lessontutor.judging.tasks.tests import TestsTask
from lessontutor.judging.tasks.values import FunctionTask, ValueTask
from lessontutor.running.protocol import Host
from lessontutor.running.runner import run

__all__ = [
    "ClassTask",
    "FunctionTask",
    "PlotTask",
    "ProgramTask",
    "Task",
    "ValueTask",
    "program_task",
    "tasks_of",
]

program_task = lru_cache(maxsize=32)(ProgramTask)


@lru_cache(maxsize=256)
def tasks_of(exercise: Exercise, host: Host = run, typed: tuple[str, ...] = ()) -> list[Task]:
    """Give a task for each thing that an exercise asks for, the main one last."""
    if isinstance(exercise, ProgramExercise):
        return [program_task(exercise, host, False)]
    if isinstance(exercise, PlotExercise):
        return [PlotTask(exercise, host)]
    if isinstance(exercise, FunctionExercise):
        return [FunctionTask(each, host, typed) for each in exercise.functions()]
    if isinstance(exercise, ClassExercise):
        return [ClassTask(exercise, host)]
    if isinstance(exercise, TestsExercise):
        return [TestsTask(exercise, host)]
    assert isinstance(exercise, ValueExercise)
    return [ValueTask(exercise, host)]

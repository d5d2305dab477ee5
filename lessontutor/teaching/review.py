"""Tell an author what is wrong with an exercise."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from lessontutor.checking.judge import judge_source
from lessontutor.exercises.kinds import (
    Exercise,
    FunctionExercise,
    Kind,
    ProgramExercise,
)
from lessontutor.exercises.plots import PlotExercise
from lessontutor.exercises.traces import TraceExercise
from lessontutor.faults import WrongCall
from lessontutor.judging.inputs import more_cases
from lessontutor.judging.tasks import PlotTask, Task, dialogue, tasks_of
from lessontutor.judging.tasks.reference import BrokenSolution, ending, replies
from lessontutor.running.protocol import Case, Job, Outcome
from lessontutor.running.runner import run
from lessontutor.source.code import Code, lines_of, parse
from lessontutor.teaching.misdrawings import CHANGES, misdrawn
from lessontutor.teaching.mutants import moves, mutants
from lessontutor.values import cut

FIRST_CASES = 30
"""Most mutants fail on one of these, and need not be run on thousands."""
MOST_STEPS = 100_000
"""A new input is of use only if the solution needs no more steps than this for it."""
MOST_DRAWINGS = 30
"""Drawing is slow, so only this many new inputs are tried."""


def review(exercise: Exercise, most_mutants: int | None = None) -> Iterator[str]:
    """Give a sentence or two on each fault."""
    if isinstance(exercise.hints, str) or not exercise.hints:
        yield 'It has no list of hints. Write `hints=["...", "..."]`.'
    if exercise.kind is Kind.GAME:
        return
    try:
        if fault := solution_fault(exercise):
            yield fault
            return
        if not (tasks := all_tasks(exercise)):
            return
        if exercise.kind is not Kind.PROGRAM and not exercise.magic:
            ((_, ran),) = runs(
                tasks[0].job._replace(mode="program", name="", cases=((),)), exercise.starter
            )
            if ran.broke_off:
                yield f"The starter {ending(ran)}. That would stop Run All."
        if _passes(tasks, exercise.starter):
            yield "The starter passes as it is."
        for each in (task.exercise for task in tasks):
            alone = replace(each, parts=()) if isinstance(each, FunctionExercise) else each
            for number, source in enumerate(each.other_solutions, 1):
                if not (verdict := judge_source(alone, source)).passed:
                    yield f"Number {number} of its other solutions fails. {verdict.message}"
            for mistake in each.mistakes:
                if (verdict := judge_source(alone, mistake.code)).mistake != mistake.id:
                    yield f"The mistake {mistake.id} is never triggered. Its code gets: {verdict}"
        if any(task.is_by_chance for task in tasks):
            yield from (fault for task in tasks for fault in _loose_draws(task))
        elif isinstance(exercise, FunctionExercise | ProgramExercise):
            yield from _wrong_mutants(tasks, exercise.solution, most_mutants)
        elif isinstance(task := tasks[-1], PlotTask):
            yield from _wrong_drawings(task)
    except SyntaxError as error:
        yield f"Its starter or solution has a syntax error on line {error.lineno}: {error.msg}."
    except Exception as error:
        yield f"It cannot be checked. {type(error).__name__}: {error}."


def solution_fault(exercise: Exercise) -> str | None:
    """Say why the solution does not pass, if it does not."""
    if (cases := getattr(exercise, "cases", None)) is not None and not callable(cases):
        return "`cases` must be a function. Write `cases=lambda: [...]`."
    lines = exercise.cases() if isinstance(exercise, ProgramExercise) else ()
    if not all(isinstance(line, str) for case in lines if type(case) is tuple for line in case):
        return 'A program reads text, so each case must be a tuple of strings, like ("3", "4").'
    try:
        for task in all_tasks(exercise):
            if accident := _accident(task):
                return accident
    except (BrokenSolution, WrongCall) as fault:
        return str(fault)
    verdict = judge_source(exercise, exercise.solution)
    if verdict.judged and not verdict.attempted:
        return "The starter passes as it is: it is the solution."
    return None if verdict.passed else f"The solution fails. {verdict.message}"


def notes_on(exercise: Exercise) -> Iterator[str]:
    """Tell how an exercise is judged, where that may surprise its author. None is a fault."""
    tasks = []
    with suppress(Exception):  # `review` tells of that.
        tasks = all_tasks(exercise)
    for task in tasks:
        if task.is_by_chance and task.has_judge and not getattr(task.exercise, "fair", False):
            yield (
                "Its solution draws at random, but an answer needs only to satisfy `judge`, even "
                "if it is always the same. With `fair=True` it must also draw as fairly."
            )
        elif task.is_by_chance:
            yield (
                "Its solution draws at random. So an answer is run many times, and any way of "
                "drawing passes that gives each result about as often as the solution does."
            )
        is_compared = isinstance(exercise, ProgramExercise) and not exercise.outputs
        if is_compared and (early := dialogue.early_lines(task.reference.outcomes)):
            line = min(early)
            yield (
                f"Its solution prints lines such as `{cut(line, 60)}` before it reads, so an "
                "answer must print them too. A prompt that is free belongs in `input(...)`."
            )


def _accident(task: Task) -> str | None:
    """Find an error of the solution that no `raise` or `assert` shows to be meant."""
    code = Code.of(task.exercise.solution)
    meant = {line for node in code.every(ast.Raise) for line in lines_of(node)}
    meant |= {line for node in code.every(ast.Assert) for line in lines_of(node)}
    raising = (case for case in task.job.cases if task.wanted(case).raised)
    for case, ran in runs(task.job._replace(cases=tuple(raising)), code.text):
        if ran.crash and ran.crash.line not in meant:
            return (
                f"The solution {ending(ran)}, for the case {case}. So every answer must do that. "
                "If you mean it, say so with `raise`."
            )
    return None


def _loose_draws(task: Task) -> Iterator[str]:
    """Counting cannot tell a right result from a wrong one, if hardly any comes twice."""
    if task.has_judge:
        return
    for at, drawn in task.draws.items():
        is_numbers = all(type(each) in (int, float) for each in drawn)
        if not is_numbers and len({*map(repr, drawn)}) > len(drawn) / 20:
            yield (
                f"Its solution draws at random, and has too many results for the case "
                f"{task.job.cases[at]} to count how often each comes. Give it a `judge` that says "
                "what is wrong with one result, and `fair=True`."
            )
            return


def all_tasks(exercise: Exercise) -> list[Task]:
    """Give all that an answer must do: its own task last, after those of its functions."""
    if isinstance(exercise, TraceExercise):
        return []  # None of the learner's code is run.
    tasks = tasks_of(exercise)
    if isinstance(exercise, ProgramExercise) and exercise.function:
        return [*tasks_of(exercise.function, run, tasks[0].job.cases[0]), *tasks]
    return tasks


def runs(job: Job, source: str) -> Iterator[tuple[Case, Outcome]]:
    """Run source on one case after another, for as long as the caller wants more."""
    outcomes = (each for r in replies(job._replace(code=parse(source)), run) for each in r.outcomes)
    return zip(job.cases, outcomes, strict=False)


def _failing(task: Task, source: str, cases: tuple[Case, ...]) -> Iterator[Case]:
    """Give the cases that some source gets wrong. Many mutants never end, so they get few steps."""
    steps = min(task.job.steps, 20 * task.reference.longest + MOST_STEPS)
    for some in (cases[:FIRST_CASES], cases[FIRST_CASES:]):
        for case, ran in runs(task.job._replace(cases=some, steps=steps), source):
            if not task.accepts(case, task.read(case, ran)):
                yield case


def _wrong_mutants(tasks: Sequence[Task], solution: str, most: int | None) -> Iterator[str]:
    every = list(dict((moves if tasks[-1].exercise.magic else mutants)(solution)).items())
    wider = cache(lambda task: _widened(task, solution))
    told = set()
    for source, change in Random(0).sample(every, min(most, len(every))) if most else every:
        if not _passes(tasks, source):
            continue
        for task, cases in map(wider, tasks):
            case = next(_failing(task, source, cases), None)
            if case is not None and repr(case) not in told:
                told.add(repr(case))
                name = task.exercise.answer_name
                yield f"The solution {change} is wrong, but passes. Add to {name} the case {case}."


def _wrong_drawings(task: PlotTask) -> Iterator[str]:
    """Find a changed picture that passes: the judge lets it, or no case shows the change."""
    exercise, overlooked, told = task.exercise, [], set()
    wider = cache(lambda: _widened(task, exercise.solution, MOST_DRAWINGS))
    for change in CHANGES:
        drawings = list(misdrawn(task, task.job.cases, change))
        if change in exercise.also_right or any(task.fault(*each) for each in drawings):
            continue
        if drawings and task.has_judge:
            overlooked.append(change)
        elif task.is_function:
            wide, cases = wider()
            assert isinstance(wide, PlotTask)
            failing = (each[0] for each in misdrawn(wide, cases, change) if wide.fault(*each))
            if (case := next(failing, None)) is not None and repr(case) not in told:
                told.add(repr(case))
                yield (
                    f"The solution's picture {change} is wrong, but passes. "
                    f"Add to {exercise.name} the case {case}."
                )
    if overlooked:
        yield (
            f"Its judge passes the solution's picture with each of these changes: {overlooked}. "
            "Make the judge stricter, or list in `also_right` those that are right too."
        )


def _widened(task: Task, solution: str, most: int | None = None) -> tuple[Task, tuple[Case, ...]]:
    """Find new inputs that are allowed, and on which the solution ends quickly and is right."""
    exercise, kept = task.exercise, []
    assert isinstance(exercise, FunctionExercise | ProgramExercise | PlotExercise)
    new = [c for c in more_cases(task.job.cases) if not exercise.allowed or exercise.allowed(*c)]
    if most and len(new) > most:
        new = [new[at] for at in sorted(Random(0).sample(range(len(new)), most))]
    results = runs(task.job._replace(cases=tuple(new), steps=MOST_STEPS), solution)
    if ended := [(case, ran) for case, ran in results if not ran.broke_off]:
        wide = replace(exercise, cases=lambda: [case for case, _ in ended])
        task = tasks_of(wide, run, task.job.typed)[-1]
    for case, ran in ended:
        with suppress(Exception):  # A judge need not cope with an input that makes no sense.
            if task.accepts(case, ran):
                kept.append(case)
    return task, tuple(kept)


def _passes(tasks: Sequence[Task], source: str) -> bool:
    if any(task.is_by_chance for task in tasks):
        return judge_source(tasks[-1].exercise, source).passed
    with suppress(SyntaxError):
        return all(next(_failing(task, source, task.job.cases), None) is None for task in tasks)
    return False

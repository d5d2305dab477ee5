"""Decide what an upgrade puts into each lesson of a work folder, and put that into words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise
from lessontutor.source.cells import code_in
from lessontutor.words import counted, in_a_row
from lessontutor.work import workfolder
from lessontutor.work.additions import Addition, additions_in
from lessontutor.work.carrying import with_work
from lessontutor.work.copies import Copy, copy_of
from lessontutor.work.editions import fingerprint
from lessontutor.work.placing import Side
from lessontutor.work.saved import Cell


@dataclass(frozen=True)
class Plan:
    own: Copy
    """The notebook that has the lesson's usual name."""
    base: Copy
    """What the work goes into: the new edition, or `own` if it is that already."""
    answers: dict[Exercise, Copy]
    additions: list[Addition]

    @property
    def sources(self) -> list[Copy]:
        return list(dict.fromkeys([*self.answers.values(), *(each.old for each in self.additions)]))

    @property
    def old_names(self) -> list[str]:
        old = self.sources if self.base is self.own else [self.own]
        return [copy.path.name for copy in old]

    @property
    def summary(self) -> str:
        name = self.own.path.name
        brought = [counted(len(self.answers), "answer")] if self.answers else []
        brought += _counted(self.additions)
        work = f", with {in_a_row(brought)} carried over" if brought else ""
        sentences = [f"{name} is the new edition{work}."]
        for source in self.sources:
            if source.path.name != name:
                ids = [exercise.id for exercise, old in self.answers.items() if old is source]
                others = _counted([each for each in self.additions if each.old is source])
                sentences.append(f"From {source.path.name}: {in_a_row(ids + others)}.")
        return " ".join(sentences)

    def content(self) -> bytes:
        keys = [*self.own.carried, *(each.key for each in self.additions)]
        keys += [self.own.key_of(cell) for cell in self.base.cells if self.base.is_own(cell)]
        keys += [old.key_of(cell) for old, cell in _answer_cells(self.answers)]
        return with_work(self.base, self.answers, self.additions, keys)


def plans(course: Course, copies: list[Copy], kept: list[Copy]) -> Iterator[Plan]:
    """Plan each lesson that is of an old edition, or lacks work that an old edition has."""
    names = workfolder.lesson_names(course)
    read = (copy_of(Path(name), workfolder.original(course, name), course) for name in names)
    newest = {new.path.name: new for new in read if new}
    current = {new.stamp.cells for new in newest.values()}
    old = [
        copy
        for copy in copies
        if copy.stamp.cells not in current and (copy.stamp.cells or copy.path.name in newest)
    ]
    usual = [copy for copy in copies if copy.path.name in newest]
    carried = {key for copy in [*usual, *kept] for key in copy.carried}
    written = {
        copy: list(additions_in(copy, newest.values(), course))
        for copy in [*old, *kept]
        if copy in usual or copy.is_of_a_lesson
    }
    for own in usual:
        new = newest[own.path.name]
        is_current = own.stamp.cells == new.stamp.cells
        base, sources = (own, old) if is_current else (new, [own, *old, *kept])
        answers = _answers_for(base, sources, course)
        additions: list[Addition] = []
        for source in dict.fromkeys(sources):
            here = [each for each in written.get(source, ()) if each.spot.lesson == new.path.name]
            here = [each for each in here if not _is_answer(each, base, answers, course)]
            if source is not own:
                brought = carried | {each.key for each in additions}
                here = [each for each in here if each.key not in brought]
            if source not in usual:
                here = list(_news_in_spare_copy(here, base, additions))
            additions += here
        if answers or additions or not is_current:
            yield Plan(own, base, answers, additions)


def _answers_for(base: Copy, sources: list[Copy], course: Course) -> dict[Exercise, Copy]:
    """Find the first of the sources that answers each exercise which is open in a lesson."""
    answers = {}
    for name in filter(None, (cell.exercise for cell in base.cells)):
        exercise = course.exercises.get(name)
        having = [source for source in sources if exercise and source.answer(exercise)]
        if exercise and having and not base.answer(exercise):
            answers[exercise] = having[0]
    return answers


def _answer_cells(answers: dict[Exercise, Copy]) -> Iterator[tuple[Copy, Cell]]:
    for exercise, old in answers.items():
        if cell := old.answer(exercise):
            yield old, cell


def _is_answer(
    addition: Addition, base: Copy, answers: dict[Exercise, Copy], course: Course
) -> bool:
    """Say whether a cell goes into an exercise's own cell, or its code is there already."""
    if addition.key in [old.key_of(cell) for old, cell in _answer_cells(answers)]:
        return True
    exercise = course.exercises.get(addition.spot.cell.exercise or "")
    there = base.answer(exercise) if exercise else None
    return there is not None and _same_code(there.source, addition.source)


def _news_in_spare_copy(
    candidates: list[Addition], base: Copy, planned: list[Addition]
) -> Iterator[Addition]:
    """Leave out what the lesson has too, and other tries at its exercises. The copy keeps them."""
    there = {fingerprint(each.source) for each in planned}
    there |= {fingerprint(cell.source) for cell in base.cells}
    for each in candidates:
        is_a_try = each.old.marked(each.cell) and each.side is Side.ABOVE
        if not is_a_try and fingerprint(each.source) not in there:
            yield each


def _same_code(one: str, other: str) -> bool:
    return fingerprint(code_in(one)) == fingerprint(code_in(other))


def _counted(additions: list[Addition]) -> list[str]:
    """Such as ['2 notes', '1 changed cell']."""
    return [counted(number, kind) for kind, number in Counter(map(_kind, additions)).items()]


def _kind(addition: Addition) -> str:
    if addition.is_version:
        return "changed cell"
    return "added code cell" if addition.cell.is_code else "note"

"""Bring new editions of the lessons into a work folder, with the learner's answers in them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from lessontutor import files
from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, ProgramExercise
from lessontutor.source.cells import code_in
from lessontutor.words import counted, in_a_row
from lessontutor.work import record, workfolder
from lessontutor.work.carrying import with_answers
from lessontutor.work.copies import Copy, copies_in, copy_of
from lessontutor.work.editions import is_starter

KEPT = "old-editions"
REOPEN = "If a tab still shows an old edition, close it without saving and open it again."


@dataclass(frozen=True)
class _Plan:
    own: Copy
    """The notebook that has the lesson's usual name."""
    base: Copy
    """What the answers go into: the new edition, or `own` if it is that already."""
    answers: dict[Exercise, Copy]

    @property
    def old_names(self) -> list[str]:
        old = self.answers.values() if self.base is self.own else [self.own]
        return [copy.path.name for copy in old]

    @property
    def summary(self) -> str:
        name, moved = self.own.path.name, defaultdict(list)
        for exercise, source in self.answers.items():
            moved[source.path.name].append(exercise.id)
        moved.pop(name, None)
        words = f"{name} is the new edition, with {counted(len(self.answers), 'answer')}"
        origins = (f" From {source}: {in_a_row(ids)}." for source, ids in moved.items())
        return f"{words} carried over.{''.join(origins)}"


def start(course: Course, folder: Path) -> list[str]:
    """Add and replace all that holds no work, and say what else has a new edition."""
    _, report = _refresh(course, folder)
    waiting = news(outdated(course, copies_in(folder, course)[0]), by_command(course))
    return report + waiting or ["Nothing was changed."]


def outdated(course: Course, copies: list[Copy]) -> list[str]:
    """Name the notebooks that an upgrade would replace, or take answers from."""
    return sorted({name for plan in _plans(course, copies, []) for name in plan.old_names})


def news(names: list[str], advice: str) -> list[str]:
    return [f"There is a new edition of {in_a_row(names)}. {advice}"] if names else []


def by_command(course: Course) -> str:
    return (
        f"Run '{course.name} upgrade' to get it, with 'uv run' in front if you start that way. "
        "Your answers and passes come along."
    )


def upgrade(course: Course, folder: Path, lesson: str | None = None) -> tuple[list[str], list[str]]:
    """Upgrade one lesson or all. Name the files that changed, and say what was done."""
    chosen = lesson and workfolder.lesson_named(course, lesson)
    changed, report = _refresh(course, folder)
    copies, damaged = copies_in(folder, course)
    kept = sorted(copies_in(folder / KEPT, course)[0], key=lambda old: -old.path.stat().st_mtime)
    replaced: list[Copy] = []
    # Lessons that only receive answers go first, while their sources are still in their places.
    for plan in sorted(_plans(course, copies, kept), key=lambda plan: plan.base is not plan.own):
        path = plan.own.path
        if chosen and chosen not in (path.name, *plan.old_names):
            continue
        content = with_answers(plan.base, plan.answers)
        old = next((old.path for old in kept if old.content == plan.own.content), None)
        if not old and not plan.own.is_untouched:
            (folder / KEPT).mkdir(exist_ok=True)
            old = files.free_name(folder / KEPT / path.name, "")
            files.write_whole(old, plan.own.content)
        is_theirs = plan.base is plan.own and not plan.own.is_untouched
        workfolder.write_trusted({path: content}, plan.own.content if is_theirs else None)
        changed.append(path.name)
        where = f" Your old notebook is kept as {KEPT}/{old.name}." if old else ""
        report.append(plan.summary + where)
        if plan.base is not plan.own:
            replaced.append(plan.own)
    report += _left_behind(course, folder, replaced)
    report += [f"{name} is damaged, so it was left as it is." for name in damaged]
    return changed, report or ["There is nothing to upgrade: you have the newest edition."]


def _left_behind(course: Course, folder: Path, replaced: list[Copy]) -> Iterator[str]:
    """Tell of each answer in a replaced notebook that is not where its exercise has moved to."""
    now = {copy.path.name: copy for copy in copies_in(folder, course)[0]} if replaced else {}
    for old, lesson in product(replaced, course.lessons):
        if old.path.name == lesson.notebook:
            continue
        home = now.get(lesson.notebook)
        for exercise in lesson.exercises:
            theirs, there = old.answer(exercise), home and home.answer(exercise)
            if not theirs or (there and code_in(there.source).strip() in theirs.source):
                continue
            start = f"{exercise.id} has moved to {lesson.notebook}"
            if there:
                start += ", where you have another answer to it"
            elif home:
                start += ". Upgrade that lesson too, to get your answer there"
            yield f"{start}. Your answer from {old.path.name} is in the folder {KEPT}."


def _refresh(course: Course, folder: Path) -> tuple[list[str], list[str]]:
    """Add the lessons that a folder lacks, and the new edition of those with no work in them."""
    copies, _ = copies_in(folder, course)
    record.gather(course, folder, copies)
    added = workfolder.copy_missing(course, folder)
    replaced = {
        plan.own.path: plan.base.content
        for plan in _plans(course, copies, [])
        if plan.own.is_untouched and plan.base is not plan.own
    }
    workfolder.write_trusted(replaced)
    for exercise in course.exercises.values():
        if isinstance(exercise, ProgramExercise) and (path := folder / exercise.filename).is_file():
            code = files.text_of(path)
            if is_starter(course, code) and code.strip() != exercise.starter.strip():
                # The new starter's cell would take an old starter for the learner's work.
                files.write_whole(path, exercise.starter.encode())
                files.note_from_cell(path)
    names = [path.name for path in replaced]
    others = [name for name in added if not name.endswith(".ipynb")]
    report = [f"New lessons: {len(added) - len(others)}."] if added != others else []
    if others:
        report.append(f"New beside the lessons: {in_a_row(others)}.")
    if names:
        report.append(f"Replaced by a new edition, as you had not worked there: {in_a_row(names)}.")
    return names, report


def _plans(course: Course, copies: list[Copy], kept: list[Copy]) -> Iterator[_Plan]:
    """Plan each lesson that is of an old edition, or lacks an answer that an old edition has."""
    names = workfolder.lesson_names(course)
    read = (copy_of(Path(name), workfolder.original(course, name), course) for name in names)
    newest = {new.path.name: new for new in read if new}
    current = {new.stamp.cells for new in newest.values()}
    old = [
        copy
        for copy in copies
        if copy.stamp.cells not in current and (copy.stamp.cells or copy.path.name in newest)
    ]
    for own in copies:
        if not (new := newest.get(own.path.name)):
            continue
        is_current = own.stamp.cells == new.stamp.cells
        base, sources = (own, old) if is_current else (new, [own, *old, *kept])
        answers = {}
        for name in filter(None, (cell.exercise for cell in base.cells)):
            exercise = course.exercises.get(name)
            having = [source for source in sources if exercise and source.answer(exercise)]
            if exercise and having and not base.answer(exercise):
                answers[exercise] = having[0]
        if answers or not is_current:
            yield _Plan(own, base, answers)

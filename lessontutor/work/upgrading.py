"""Bring new editions of the lessons into a work folder, with the learner's work in them."""

from itertools import product
from pathlib import Path

from lessontutor import files
from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import ProgramExercise
from lessontutor.words import in_a_row
from lessontutor.work import record, workfolder
from lessontutor.work.copies import Copy, copies_in
from lessontutor.work.editions import is_starter
from lessontutor.work.plans import Plan, plans

KEPT = "old-editions"
REOPEN = "If a tab still shows an old edition, close it without saving and open it again."


def start(course: Course, folder: Path) -> list[str]:
    """Add and replace all that holds no work, and say what else has a new edition."""
    _, report = _refresh(course, folder)
    waiting = news(outdated(course, copies_in(folder, course)[0]), by_command(course))
    return report + waiting or ["Nothing was changed."]


def outdated(course: Course, copies: list[Copy]) -> list[str]:
    """Name the notebooks that an upgrade would replace, or take work from."""
    return sorted({name for plan in plans(course, copies, []) for name in plan.old_names})


def news(names: list[str], advice: str) -> list[str]:
    return [f"There is a new edition of {in_a_row(names)}. {advice}"] if names else []


def by_command(course: Course) -> str:
    return (
        f"Run '{course.name} upgrade' to get it, with 'uv run' in front if you start that way. "
        "Your answers, notes and passes come along."
    )


def upgrade(course: Course, folder: Path, lesson: str | None = None) -> tuple[list[str], list[str]]:
    """Upgrade one lesson or all. Name the files that changed, and say what was done."""
    chosen = lesson and workfolder.lesson_named(course, lesson)
    changed, report = _refresh(course, folder)
    copies, damaged = copies_in(folder, course)
    kept = sorted(copies_in(folder / KEPT, course)[0], key=lambda old: -old.path.stat().st_mtime)
    replaced: list[Copy] = []
    waiting: list[Plan] = []
    # Lessons that only receive work go first, while their sources are still in their places.
    for plan in sorted(plans(course, copies, kept), key=lambda plan: plan.base is not plan.own):
        path = plan.own.path
        if chosen and chosen not in (path.name, *plan.old_names):
            waiting.append(plan)
            continue
        content = plan.content()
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
    for plan, source in product(waiting, replaced):
        if any(source is each for each in plan.sources):
            report.append(
                f"A part of {source.path.name} has moved to {plan.own.path.name}. Upgrade that "
                f"lesson too, to get your work there. Until then it is in the folder {KEPT}."
            )
    report += [f"{name} is damaged, so it was left as it is." for name in damaged]
    return changed, report or ["There is nothing to upgrade: you have the newest edition."]


def _refresh(course: Course, folder: Path) -> tuple[list[str], list[str]]:
    """Add the lessons that a folder lacks, and the new edition of those with no work in them."""
    copies, _ = copies_in(folder, course)
    record.gather(course, folder, copies)
    added = workfolder.copy_missing(course, folder)
    replaced = {
        plan.own.path: plan.base.content
        for plan in plans(course, copies, [])
        if plan.own.is_untouched and plan.base is not plan.own
    }
    workfolder.write_trusted(replaced)
    renewed = workfolder.renew_untouched(course, folder)
    for exercise in course.exercises.values():
        if isinstance(exercise, ProgramExercise) and (path := folder / exercise.filename).is_file():
            code = files.text_of(path)
            if is_starter(course, code) and code.strip() != exercise.starter.strip():
                # The new starter's cell would take an old starter for the learner's work.
                files.write_whole(path, exercise.starter.encode())
                files.note_as_ours(path)
    names = [path.name for path in replaced]
    others = [name for name in added if not name.endswith(".ipynb")]
    report = [f"New lessons: {len(added) - len(others)}."] if added != others else []
    if others:
        report.append(f"New beside the lessons: {in_a_row(others)}.")
    if fresh := names + renewed:
        report.append(f"Replaced by a new edition, as you had not worked there: {in_a_row(fresh)}.")
    return fresh, report

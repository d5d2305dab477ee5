"""Take the answer to one exercise out of a notebook that was handed in."""

import builtins
import re
from collections.abc import Iterator
from dataclasses import replace

from lessontutor.checking.gathering import Modules, gathered, with_modules
from lessontutor.checking.starters import essence, is_untouched
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.source import names
from lessontutor.source.cells import (
    COMMAND_LINE,
    adds_to_file,
    checked_in,
    checks_in,
    code_in,
    exercise_named_by,
    only_calls,
    program_file,
    statements_in,
)
from lessontutor.source.code import Code, source_text
from lessontutor.work.archive import Unreadable
from lessontutor.work.saved import Cell

MOST_ANSWERS = 12

_COURSE_CALL = re.compile(r"(run_program|hand_in)\(")


def answers_in(
    cells: list[Cell], exercise: Exercise, beside: Modules = lambda name: None
) -> list[str]:
    """The texts that may be the answer, likeliest first. Empty if the exercise is not here.

    They are what its checks have stored, and what its cells hold now. `beside` has the modules
    that were handed in with the notebook.
    """
    cells = [replace(cell, source=source_text(cell.source), exercise=_tag(cell)) for cell in cells]
    code = [cell for cell in cells if cell.is_code]
    saved = dict(reversed(_versions(code)))

    def modules(name: str) -> str | None:
        return beside(name) or saved.get(f"{name}.py")

    stored = [text for cell in code[::-1] for name, text in cell.judged if name == exercise.id]
    stored = list(map(source_text, stored))
    is_text = any(_was_answer(cell, exercise) for cell in cells if not cell.is_code)
    if exercise.kind is Kind.PROGRAM:
        programs = _programs(code, exercise) or ([] if is_text else _whole_notebook(code, exercise))
        now = [with_modules(text, modules) for text in programs]
    else:
        now = [with_modules(text, modules) for text in _files_checked(code, exercise)]
        may_guess = not (is_text or _checks_another_name(code, exercise))
        for place in _places(code, exercise, may_guess):
            now += _texts(code, place, exercise, modules, is_checked=bool(stored))
    # A failure is told of the first: as the check saw it, unless the cell was changed after that.
    current = [text for text in stored if now and _own_code(text) == _own_code(now[0])]
    found = list(dict.fromkeys([*current, *now[:1], *stored, *now]))
    written = [text for text in found if not is_untouched(exercise, Code.of_file(text).own_text)]
    if not written and is_text:
        raise Unreadable(
            f"The cell of {exercise.id} was turned into text, so Python does not run it. "
            "Select it, choose Code in the toolbar, run it, and hand the notebook in again."
        )
    if not found and any(checks_in(cell.source, exercise.id) for cell in code):
        raise Unreadable(
            f"The notebook checks {exercise.id}, but the cell with the answer is gone. "
            "Write it again above the check, and hand the notebook in again."
        )
    return written[:MOST_ANSWERS] or found[:1]


def _own_code(text: str) -> str:
    return essence(Code.of_file(text).own_text)


def _tag(cell: Cell) -> str | None:
    return cell.exercise or exercise_named_by(cell.id)


def _was_answer(text: Cell, exercise: Exercise) -> bool:
    is_quoted = "```" in text.source
    saves_it = program_file(text.source) == exercise.answer_name
    checks_it = exercise.id in checked_in(text.source) and essence(text.source)
    return text.exercise == exercise.id or (not is_quoted and bool(saves_it or checks_it))


def _checks_another_name(cells: list[Cell], exercise: Exercise) -> bool:
    """After `check("id", mine)`, what has the usual name may be a worked example."""
    given = {answer for cell in cells for _, answer in checks_in(cell.source, exercise.id)}
    return bool(given) and given.isdisjoint({"", exercise.answer_name})


def _is_own(cell: Cell, exercise: Exercise) -> bool:
    """Say whether a cell is meant to hold the answer, even if it fails to."""
    checks_itself = exercise.id in checked_in(cell.source) and not only_calls(cell.source)
    return cell.exercise == exercise.id or (checks_itself and bool(essence(cell.source)))


def _places(cells: list[Cell], exercise: Exercise, may_guess: bool) -> Iterator[int]:
    """Find the exercise's own cell and its copies, and the answer above a check on its own."""
    name = exercise.answer_name
    setters = [at for at, cell in enumerate(cells) if _may_hold(cell, exercise)]
    for place, cell in reversed(list(enumerate(cells))):
        if _is_own(cell, exercise):
            yield place
        is_checked_here = cell.exercise == exercise.id or checks_in(cell.source, exercise.id)
        # A function may have moved to a cell of its own, but many exercises have a `prediction`.
        has_moved = exercise.kind is Kind.FUNCTION and statements_in(cell.source)
        is_elsewhere = has_moved or not _is_own(cell, exercise) or not essence(cell.source)
        # A cell that was split has its check in the next one.
        checking = [cell] if checks_in(cell.source, exercise.id) else cells[place + 1 : place + 2]
        is_renamed = _checks_another_name(checking, exercise)
        is_answered_here = is_renamed or name in names.set_by(cell.source)
        if may_guess and is_checked_here and is_elsewhere and not is_answered_here:
            above = [at for at in setters if at < place]
            if above and not _is_taken(cells[above[-1] : place], exercise):
                yield above[-1]
    is_plain = not any(cell.exercise or checked_in(cell.source) for cell in cells)
    if is_plain and may_guess and setters:
        yield setters[-1]


def _may_hold(cell: Cell, exercise: Exercise) -> bool:
    if exercise.magic:
        return exercise.magic in cell.source
    return exercise.answer_name in names.set_by(cell.source)


def _is_taken(cells: list[Cell], exercise: Exercise) -> bool:
    """Say whether the first of these cells answers another exercise, which has the same name."""
    subjects = [each for cell in cells[:2] for each in (cell.exercise, *checked_in(cell.source))]
    return exercise.kind is Kind.VALUE and next(filter(None, subjects), exercise.id) != exercise.id


def _texts(
    cells: list[Cell], place: int, exercise: Exercise, modules: Modules, is_checked: bool
) -> list[str]:
    """Gather a cell's answer as if the cells had been run from the top."""
    sources = [cell.source for cell in cells]
    if exercise.magic:
        return [sources[place]]
    above, own, below = sources[:place], sources[place], sources[place + 1 :]
    # What stands below counts only where nothing above makes a name.
    made = {*dir(builtins)}.union(*map(names.set_by, [*above, own]))
    before = [*(source for source in below if made.isdisjoint(names.set_by(source))), *above]
    found = gathered(exercise, [*before, own], len(before), modules)
    if is_checked:
        return found
    # With no stored text to go by, no slip in a cell that the answer need not rest on counts.
    at_hand = {*dir(builtins), *names.set_by(exercise.given)}
    lean = [source for source in before if at_hand.isdisjoint(names.set_by(source))]
    found = [*gathered(exercise, [exercise.given, *lean, own], len(lean) + 1, modules), *found]
    if exercise.kind is Kind.FUNCTION:  # A helper may have been mended further down.
        mended = [source for source in below if names.set_by(own).isdisjoint(names.set_by(source))]
        found += gathered(exercise, [*above, own, *mended], place, modules)
    return found


def _versions(cells: list[Cell]) -> list[tuple[str, str]]:
    """For each cell that saves a file, the lowest first: the file's name and what it then holds."""
    files: dict[str, str] = {}
    found = []
    for cell in cells:
        if (name := program_file(cell.source)) is not None:
            start = files.get(name, "") if adds_to_file(cell.source) else ""
            files[name] = start + code_in(cell.source)
            found.append((name, files[name]))
    return found[::-1]


def _files_checked(cells: list[Cell], exercise: Exercise) -> list[str]:
    """The files that a check names, as in `check("id", "mine.py")`."""
    named = {
        answer.strip("\"'") for cell in cells for _, answer in checks_in(cell.source, exercise.id)
    }
    return [text for name, text in _versions(cells) if name and name in named]


def _programs(cells: list[Cell], exercise: Exercise) -> list[str]:
    versions = _versions(cells)
    found = [text for name, text in versions if name == exercise.answer_name]
    found += _files_checked(cells, exercise)
    found += [text for name, text in versions if name == "solution.py"]
    if all(is_untouched(exercise, text) for text in found):
        # Only now is a cell that saves another file, or none, more than a trial.
        found += [code_in(cell.source) for cell in cells[::-1] if _is_own(cell, exercise)]
    return found


def _whole_notebook(cells: list[Cell], exercise: Exercise) -> list[str]:
    """In a student's own notebook, the program is a file that it saves, or all its code."""
    if _is_lesson(cells, exercise):
        return []
    plain = (code_in(cell.source) for cell in cells if program_file(cell.source) is None)
    lines = [
        line
        for line in "".join(plain).splitlines()
        if not (line.startswith(("%", "!")) or COMMAND_LINE.match(line) or _COURSE_CALL.match(line))
    ]
    return [*(text for _, text in _versions(cells)), "\n".join(lines)]


def _is_lesson(cells: list[Cell], exercise: Exercise) -> bool:
    return any(cell.exercise or set(checked_in(cell.source)) - {exercise.id} for cell in cells)

"""The one place where the tutor is attached to IPython.

A cell's closing `check("id")` is not left to Python. It is made when the cell has ended, so that
there is a verdict also after an error, and for a cell that saves a program.
"""

import re
import sys
from contextlib import suppress
from typing import Any

from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.faults import WrongCall
from lessontutor.files import IN_BROWSER
from lessontutor.notebook import display, figures, given, history, session, tracebacks, whereabouts
from lessontutor.notebook.buttons import backup
from lessontutor.notebook.commands import (
    check,
    hint,
    run_program,
    save_program,
    solution,
    step_through,
    use_exercises,
)
from lessontutor.notebook.coursemap import fresh_lesson, progress
from lessontutor.notebook.flood import Dam
from lessontutor.notebook.handing_in import hand_in
from lessontutor.notebook.history import Run
from lessontutor.notebook.stepper.magic import run_in_steps
from lessontutor.notebook.verdicts import show_verdict
from lessontutor.notebook.wayback import my_answer, starter
from lessontutor.source.cells import (
    CHECK_LINE,
    MAGIC_LINE,
    exercise_named_by,
    program_file,
    statements_in,
)
from lessontutor.work import record
from lessontutor.work.copies import Copy, copies_in
from lessontutor.work.editions import released
from lessontutor.work.workfolder import lesson_names

AT_HAND = {
    command.__name__: command
    for command in (
        backup,
        check,
        fresh_lesson,
        hand_in,
        hint,
        my_answer,
        progress,
        run_program,
        solution,
        starter,
        step_through,
        use_exercises,
    )
}
"""What every cell can call, imported or not."""


def load_ipython_extension(shell: Any) -> None:
    """A course's own kernel calls this before any cell has run, by `--ext=` and a module."""
    # The work folder comes last, so a learner's random.py or numpy.py never hides a library.
    sys.path[:] = [*(place for place in sys.path if place), ""]


def attach(course: Course) -> None:
    """Hand the tutor its course, and set up the notebook if there is one. Call this once."""
    session.teach(course)
    if shell := session.shell():
        if IN_BROWSER:
            from lessontutor.notebook import browser

            browser.set_up(shell)
        _set_up(shell)


def _set_up(shell: Any) -> None:
    dam = Dam()
    running: list[object] = []

    def before_cell(info: Any) -> None:
        if not running:  # A magic such as %%capture runs a cell inside the cell.
            running.append(info)
            history.begin(info.raw_cell, info.cell_id or session.request().get("cellId"))
            dam.close()

    def after_cell(result: Any) -> None:
        if not running or (result and result.info is not running[0]):
            return
        running.clear()
        dam.open()
        if result and (run := history.current(result.error_before_exec or result.error_in_exec)):
            with display.calmly():
                _follow_up(run)

    for source in shell.history_manager.input_hist_raw[1:]:
        history.begin(source)
    shell.events.register("pre_run_cell", before_cell)
    shell.events.register("post_run_cell", after_cell)
    shell.input_transformers_cleanup.append(_leave_out_checks)
    shell.register_magic_function(save_program, "cell", "program")
    shell.register_magic_function(run_in_steps, "cell", "steps")
    shell.display_formatter.ipython_display_formatter.for_type(Verdict, show_verdict)
    shell.push({n: c for n, c in AT_HAND.items() if n not in shell.user_ns}, interactive=False)
    if hasattr(shell.display_pub, "register_hook"):
        shell.display_pub.register_hook(dam.on_display)
    # IPython hides these from `%run`, where a program that ends in exit() would then crash.
    shell.builtin_trap.auto_builtins.update(exit=sys.exit, quit=sys.exit)
    if hasattr(shell, "kernel"):  # In a terminal, exit() is the way out.
        shell.push(dict.fromkeys(("exit", "quit"), tracebacks.exit_cell), interactive=False)
    tracebacks.shorten(shell)
    figures.set_up(shell)
    if session.open_notebook():
        with display.calmly():
            copies, _ = copies_in(session.folder(), session.course())
            record.gather(session.course(), session.folder(), copies)
            if _is_of_first_edition(copies):
                shell.events.register("post_run_cell", _ask_to_upgrade)


def _is_of_first_edition(copies: list[Copy]) -> bool:
    """Say whether the open notebook is a lesson from before lessons carried a stamp."""
    course = session.course()
    for copy in copies:
        if copy.path == session.open_notebook() and copy.stamp in released(course):
            return copy.path.name in lesson_names(course)
    return False


def _ask_to_upgrade(result: Any) -> None:
    """Say this once, below the first cell that is run."""
    session.shell().events.unregister("post_run_cell", _ask_to_upgrade)
    display.show_note(
        "This lesson is an old edition.",
        "Some of its cells may not work any more. Run `progress()` in a new cell, and click "
        "“Get the new edition”. Your answers and passes come along.",
        display.AMBER,
    )


def _leave_out_checks(lines: list[str]) -> list[str]:
    cell = "".join(lines)
    for exercise in _asked_for(cell, session.request().get("cellId")):
        # Without its first line a program would run here, and wait for someone to type.
        if exercise.kind is Kind.PROGRAM and program_file(cell) is None and "input(" in cell:
            return ["\n"]
        if exercise.magic and (MAGIC_LINE.search(cell) or not statements_in(cell)):
            lines = given.lines_to_run(exercise, lines)
    later = {line[0] for line, _ in _closing_checks(cell)}
    return ["\n" if line.rstrip("\n") in later else line for line in lines]


def _closing_checks(cell: str) -> list[tuple[re.Match[str], Exercise]]:
    """Find each `check("id")`. A program's cell is not run, so there it may name the file too."""
    found = []
    for line in CHECK_LINE.finditer(cell):
        if not line["answer"] or line["answer"].strip("\"'") == program_file(cell):
            with suppress(WrongCall):
                found.append((line, session.find(line["id"])))
    return found


def _asked_for(cell: str, cell_id: str | None) -> list[Exercise]:
    """List what a cell checks. An exercise's own cell does so even if that line was deleted."""
    exercises = [exercise for _, exercise in _closing_checks(cell)]
    if program_file(cell) and (programs := [e for e in exercises if e.kind is Kind.PROGRAM]):
        exercises = programs  # The others have come along with functions that were pasted in.
    if not exercises and (own := exercise_named_by(cell_id)):
        with suppress(WrongCall):
            exercises.append(session.find(own))
    return list(dict.fromkeys(exercises))


def _follow_up(run: Run) -> None:
    """Check the cell that has just ended, or else help with an error that is not about its code."""
    if run.error == tracebacks.NotHere.__name__:
        return
    asked = _asked_for(run.source, run.cell)
    for exercise in asked:
        if exercise.id not in run.shown:
            verdict = check(exercise.id)
            if exercise.magic == "%%order" and not verdict.passed:
                given.show_tiles()
            show_verdict(verdict)
    if run.error and not asked and (advice := _advice(run)):
        display.show_note("", advice, display.GREY)


def _advice(run: Run) -> str | None:
    if program_file(run.source) is None and re.search(r"^\s*%%program", run.source, re.M):
        return "`%%program` must be the cell's very first line, with not even a comment above it."
    if re.search(r"\S.*\n\s*%%steps", run.source):
        return "`%%steps` must be the cell's very first line, with not even a comment above it."
    if MAGIC_LINE.search(run.source):
        return "This cell has lost its last line, `check(...)`. Run `starter()` to get it anew."
    package = session.course().name
    for name, command in AT_HAND.items():
        is_called = re.search(rf"^{name}\(", run.source, re.M)
        if is_called and session.shell().user_ns.get(name) is not command:
            return (
                f"The name `{name}` has been given another value. To get the course's `{name}` "
                f"back, run `from {package} import {name}`."
            )
    if not (name := run.unknown):
        return None
    if advice := whereabouts.not_run(name):
        return advice
    if name in getattr(sys.modules.get(package), "__all__", ()):
        return f"Python does not know `{name}` yet. First run `from {package} import {name}`."
    is_whole_value = re.search(rf"^\w+ *= *{re.escape(name)} *(#.*)?$", run.source, re.M)
    if is_whole_value or re.fullmatch(r"[A-Za-z]{1,4}\d", name):
        return f'If {name} is meant as text, it needs quotes around it: `"{name}"`.'
    return None

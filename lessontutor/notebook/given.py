"""The cells whose text is the answer: given lines to put in order, and a trace to fill in."""

from functools import lru_cache
from pathlib import Path

from lessontutor.checking.judge import Submission
from lessontutor.checking.starters import is_untouched
from lessontutor.exercises.kinds import Exercise
from lessontutor.exercises.traces import TraceExercise
from lessontutor.judging.tasks import tasks_of
from lessontutor.notebook import display
from lessontutor.running.runner import run
from lessontutor.source.cells import COMMAND_LINE, MAGIC_LINE

BY_KEYS = (
    "To move a line, click it in the cell, and press Alt + Up or Alt + Down (on a Mac, Option). "
    "Then run the cell again."
)


def lines_to_run(exercise: Exercise, lines: list[str]) -> list[str]:
    """Leave Python the code, if it can run, and otherwise only calls such as `hint("id")`."""
    if not isinstance(exercise, TraceExercise) and _can_run(exercise, "".join(lines)):
        return ["\n" if MAGIC_LINE.match(line) else line for line in lines]
    return [line if COMMAND_LINE.match(line) else "\n" for line in lines]


@lru_cache(maxsize=1)
def _can_run(exercise: Exercise, cell: str) -> bool:
    """Try an order apart first, so that it can neither hang the kernel nor show red."""
    submission = Submission(exercise, cell)
    if submission.code.error or is_untouched(exercise, submission.code.text):
        return False
    job = tasks_of(exercise)[-1].job._replace(mode="program", name="", cases=((),))
    return not run(submission.job(job)).outcomes[0].broke_off


def show_tiles() -> None:
    """Show how to move lines. Where it can reach the cell, the script puts tiles there instead."""
    script = Path(__file__).with_name("tiles.js").read_text(encoding="utf-8")
    display.show(BY_KEYS, f"<div>{display.paragraph(BY_KEYS)}</div><script>{script}</script>")

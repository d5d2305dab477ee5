"""Run a program on given lines, and show the screen as a terminal would."""

import os
from html import escape
from itertools import pairwise

from lessontutor.checking.judge import attempt_at, explained, judge
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.kinds import ProgramExercise
from lessontutor.judging.tasks import ProgramTask
from lessontutor.notebook import answers, display
from lessontutor.running.protocol import Outcome
from lessontutor.running.runner import run
from lessontutor.source.code import MOST_BYTES
from lessontutor.values import cut, visible

MOST_LINES = 40


def show_run(path: str | os.PathLike[str], source: str, lines: tuple[str, ...]) -> None:
    """Show a file's dialogue. If it breaks off, explain that as a check would."""
    name = os.path.basename(path)
    pieces, note = _run(path, source, lines)
    excerpt, colour = "", display.GREY
    if isinstance(note, Verdict):
        excerpt = "{} | {}".format(*note.excerpt) if note.excerpt else ""
        note, colour = note.explanation, display.AMBER
    marked = (f"<b><u>{escape(p)}</u></b>" if i % 2 else escape(p) for i, p in enumerate(pieces))
    html = display.small(f"Running `{name}`")
    if any(pieces):
        html += display.raw_block("".join(marked))
    html += display.paragraph(note)
    if excerpt:
        html += display.block(excerpt)
    text = "\n".join(filter(None, ("".join(pieces), note, excerpt)))
    display.show(text, display.box(html, colour))


def _run(
    path: str | os.PathLike[str], source: str, lines: tuple[str, ...]
) -> tuple[list[str], str | Verdict]:
    """Give the screen, and a remark on the run or the verdict on its error."""
    name = os.path.basename(path)
    anything = ProgramExercise(
        id=name,
        filename=name,
        starter="",
        solution="",
        hints=(),
        cases=lambda: [lines],
        outputs=lambda case, calls: (),
    )
    submission = answers.from_file(anything, path, source)
    if not submission.code.tree.body or len(source) > MOST_BYTES:
        verdict = judge(submission)
        return [], verdict if verdict.attempted else f"`{name}` holds no code yet."
    attempt = attempt_at(ProgramTask(anything, run), submission)
    outcome = attempt.failure.outcome
    screen = _screen(outcome)
    if outcome.starved and outcome.broke_off:
        return screen, _needs_more(name, lines, outcome.starved)
    if outcome.broke_off:
        return screen, explained(anything, attempt)
    if lines and not outcome.reads:
        if any(screen):
            return screen, "It did not ask for any input."
        return screen, "It reads nothing and prints nothing."
    if outcome.reads < len(lines):
        return screen, f"It read only {outcome.reads} of the {len(lines)} lines that you gave."
    return screen, "" if any(screen) else "The program printed nothing."


def _screen(outcome: Outcome) -> list[str]:
    """Cut a dialogue to a readable length, in pieces: printed, typed, printed and so on."""
    most = 10 if outcome.halt else MOST_LINES
    whole = outcome.dialogue.removesuffix("\n")
    kept = "\n".join(whole.split("\n")[:most])[: most * 80]
    edges = (0, *outcome.typed_at, len(kept))
    pieces = [visible(cut(kept[a:b].expandtabs(), 10_000)) for a, b in pairwise(edges)]
    if kept != whole:
        pieces[-1] += "\n…"
    return pieces


def _needs_more(name: str, lines: tuple[str, ...], line: int) -> str:
    typed = "".join(f", {cut(text, 30)!r}" for text in (*lines, "more"))
    return (
        f"On line {line} the program asks for input, but there is no line left to type. "
        f'Give one text for each `input`: `run_program("{name}"{typed})`.'
    )

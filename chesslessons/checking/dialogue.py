"""Run a program on given lines, and show the screen as a terminal would."""

import os
from html import escape
from itertools import pairwise

from chesslessons.checking import display, files
from chesslessons.checking.exercise import ProgramExercise
from chesslessons.checking.judge import Submission, examine, explain, read_source
from chesslessons.checking.running.protocol import Outcome
from chesslessons.checking.running.worker import Worker
from chesslessons.checking.values import cut, visible

MOST_LINES = 40


def show_run(path: str | os.PathLike[str], lines: tuple[str, ...]) -> None:
    """Show a file's dialogue. If it breaks off, explain that as a check would."""
    name = os.path.basename(path)
    trial = ProgramExercise(
        id=name,
        filename=name,
        starter="",
        solution="",
        hints=(),
        cases=lambda: [lines],
        outputs=lambda case, calls: (),
    )
    submission = read_source(trial, files.read(path), name)
    pieces: list[str] = []
    if isinstance(submission, Submission):
        with Worker() as worker:
            attempt = examine(trial, submission, worker)
            outcome = attempt.failure.outcome
            broke_off = outcome.crash or outcome.halt
            verdict = explain(trial, attempt) if broke_off else None
        pieces = _screen(outcome)
        note = "" if any(pieces) else "The program printed nothing."
        if outcome.starved and broke_off:
            verdict, note = None, _needs_more(name, lines, outcome.starved)
        elif outcome.reads < len(lines) and not broke_off:
            note += f" It read only {outcome.reads} of the {len(lines)} lines that you gave."
    else:
        verdict = submission if submission.attempted else None
        note = f"`{name}` holds no code yet."
    excerpt = "{} | {}".format(*verdict.excerpt) if verdict and verdict.excerpt else ""
    note = verdict.explanation if verdict else note.strip()
    html = display.small(f"Running `{name}`")
    marked = (f"<b><u>{escape(p)}</u></b>" if i % 2 else escape(p) for i, p in enumerate(pieces))
    html += display.raw_block("".join(marked)) if any(pieces) else ""
    html += display.paragraph(note) + (display.block(excerpt) if excerpt else "")
    text = "\n".join(filter(None, ("".join(pieces), note, excerpt)))
    display.show(text, display.box(html, display.AMBER if verdict else display.GREY))


def _screen(outcome: Outcome) -> list[str]:
    """Cut a dialogue to a readable length, in pieces: printed, typed, printed and so on."""
    most = 10 if outcome.halt else MOST_LINES
    whole = outcome.dialogue.removesuffix("\n")
    kept = "\n".join(whole.split("\n")[:most])[: most * 80]
    edges = (0, *outcome.typed_at, len(kept))
    pieces = [visible(cut(kept[a:b].expandtabs(), 10_000)) for a, b in pairwise(edges)]
    pieces[-1] += "" if kept == whole else "\n…"
    return pieces


def _needs_more(name: str, lines: tuple[str, ...], line: int) -> str:
    typed = "".join(f', "{cut(text, 30)}"' for text in (*lines, "more"))
    return (
        f"On line {line} the program asks for input, but there is no line left to type. "
        f'Give one text for each `input`: `run_program("{name}"{typed})`.'
    )

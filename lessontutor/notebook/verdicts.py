"""Show a verdict in a notebook: what happened, why, where to look, and the help that unfolds."""

from html import escape

from lessontutor.checking import starters
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.exercises.played import PlayedExercise
from lessontutor.faults import own_up
from lessontutor.notebook import display, history, playing, session
from lessontutor.notebook.display import AMBER, GREEN, GREY, block, fold, paragraph, small
from lessontutor.notebook.wayback import last_pass
from lessontutor.work.saved import METADATA_KEY


def show_verdict(verdict: Verdict) -> None:
    """Show a verdict, and then its picture."""
    if run := history.current():
        run.shown.add(verdict.exercise)
    exercise = session.course().exercises.get(verdict.exercise)
    progress = {name: getattr(verdict, name) for name in ("exercise", "passed", "attempted")}
    if verdict.attempted and verdict.source:
        progress["source"] = verdict.source  # The grader judges this again.
    metadata = {METADATA_KEY: progress} if verdict.judged else None
    if isinstance(exercise, PlayedExercise) and verdict.judged:
        # The board says how things stand. A verdict under it would be out of date at once.
        display.show_picture(playing.board_of(exercise))
        return display.show(_calls(exercise, verdict), folded_hints(exercise), metadata)
    text, html = verdict.text(), _as_html(verdict)
    if exercise and not verdict.passed and (verdict.judged or verdict.is_lost):
        text += f"\n{_calls(exercise, verdict)}"
        html += _help(exercise, verdict)
    colour = GREEN if verdict.passed else AMBER if verdict.attempted else GREY
    display.show(text, display.box(html, colour), metadata)
    try:
        if verdict.picture and (picture := verdict.picture()) is not None:
            display.show_picture(picture)
    except Exception as error:
        display.show_note("", own_up(error, "the picture"), GREY)


def _as_html(verdict: Verdict) -> str:
    title = f"✓ {verdict.headline}" if verdict.passed else verdict.headline
    if verdict.evidence:
        parts = [paragraph("", title), _table(verdict.evidence), paragraph(verdict.explanation)]
    else:
        parts = [paragraph(f"{verdict.happened} {verdict.explanation}".strip(), title)]
    if verdict.excerpt:
        parts.append(block("{} | {}".format(*verdict.excerpt)))
    return "".join([*parts, *map(paragraph, verdict.notes)])


def _table(rows: tuple[tuple[str, str], ...]) -> str:
    return "".join(
        '<div style="display:flex;margin:2px 0">'
        f'<div style="min-width:6em">{label}</div>'
        f"<div>{display.code(text) if text else '<i>nothing</i>'}</div></div>"
        for label, text in rows
    )


def folded_hints(exercise: Exercise) -> str:
    """Fold away the hints, each inside the one before."""
    hints = small(display.after_the_hints(exercise))
    for number, words in reversed(list(enumerate(exercise.hints, 1))):
        hints = fold(f"Hint {number} of {len(exercise.hints)}", paragraph(words) + hints)
    return hints if exercise.hints else ""


def _help(exercise: Exercise, verdict: Verdict) -> str:
    """Fold away the hints, the numbered lines, and the way back."""
    html = folded_hints(exercise) if verdict.judged else ""
    if verdict.code and verdict.excerpt and len(verdict.code.lines) > 3:
        html += fold(
            "Your code, with line numbers", display.raw_block(display.listing(verdict.code))
        )
    if verdict.attempted or verdict.is_lost or last_pass(exercise):
        html += fold("Start again", _way_back(exercise), is_open=verdict.is_lost)
    if _can_step(exercise, verdict):
        html += small(f"To watch the code line by line, run `{_step(exercise, verdict)}`.")
    return html


def _way_back(exercise: Exercise) -> str:
    ways = [("starter", "The cell as it was given", exercise.starter)]
    if passed := last_pass(exercise):
        ways.insert(0, ("my_answer", "Your last answer that passed", passed))
    return "".join(
        small(f'{title}. Copy it, or run `{command}("{exercise.id}")` to get it in a new cell.')
        + display.raw_block(escape(exercise.cell(code)))
        for command, title, code in ways
    )


def _calls(exercise: Exercise, verdict: Verdict) -> str:
    """Offer the same help where only plain text is shown."""
    if verdict.is_lost:
        passed = f' For your last answer that passed, run `my_answer("{exercise.id}")`.'
        again = f'To start again, run `starter("{exercise.id}")`.'
        return again + passed if last_pass(exercise) else again
    offer = f'For a hint, run `hint("{exercise.id}")`.'
    if _can_step(exercise, verdict):
        offer += f" To watch your code, run `{_step(exercise, verdict)}`."
    return offer


def _can_step(exercise: Exercise, verdict: Verdict) -> bool:
    if exercise.magic:
        return verdict.attempted and bool(verdict.replay)
    if verdict.attempted:
        return bool(exercise.kind is not Kind.VALUE and verdict.replay and verdict.replay.code.text)
    return verdict.judged and exercise.kind is Kind.FUNCTION and not starters.has_blanks(exercise)


def _step(exercise: Exercise, verdict: Verdict) -> str:
    if verdict.answer:
        return f'step_through("{exercise.id}", {verdict.answer})'
    return f'step_through("{exercise.id}")'

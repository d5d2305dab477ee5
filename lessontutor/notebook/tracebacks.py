"""End a notebook's traceback at the learner's own line, and keep `exit()` from ending Python."""

import codeop
import dis
from itertools import takewhile
from types import TracebackType
from typing import Any, NoReturn

from lessontutor.notebook import display, session

_REFUSALS = (ValueError, TypeError, IndexError, AttributeError, OSError, KeyboardInterrupt)


EXITED = (
    "`exit()` and `quit()` end a whole program. In a notebook they only stop this cell, and your "
    "variables are still there. A cell ends by itself, so you can take that call out."
)


class Exit(BaseException):
    """A cell called exit(). For a SystemExit, IPython would show a warning in red."""


class NotHere(BaseException):
    """A cell needs what this Python lacks. That is said in a note, and the next cells still run."""


def exit_cell(*status: object, **options: object) -> NoReturn:
    """Stop this cell."""
    raise Exit


def shorten(shell: Any) -> None:
    """Take over the showing of errors, unless something else already has."""
    # With this flag, a missing bracket is called "incomplete input", or `_IncompleteInputError`.
    shell.compile.flags &= ~codeop.PyCF_ALLOW_INCOMPLETE_INPUT  # type: ignore[attr-defined]
    if not shell.custom_exceptions:
        shell.set_custom_exc((*_REFUSALS, Exit, NotHere), _show)


def _show(
    shell: Any, kind: type, error: Exception, trace: TracebackType, tb_offset: int | None = None
) -> None:
    if kind is Exit:
        return display.show_note("", EXITED, display.GREY)
    if kind is NotHere:
        return display.show_note("", str(error), display.GREY)
    frames = [trace]
    while following := frames[-1].tb_next:
        frames.append(following)
    # An error that we did not raise on purpose is a bug, and keeps its whole traceback.
    if kind is KeyboardInterrupt or (_is_ours(frames[-1]) and _is_at_raise(frames[-1])):
        theirs = [frame for frame in frames if not _is_ours(frame)]
        if kind is KeyboardInterrupt:  # It can strike anywhere below our code.
            theirs = list(takewhile(lambda frame: not _is_ours(frame), frames))
        theirs[-1].tb_next = None
        error.__cause__ = error.__context__ = None
    elif shown := _above_matplotlib(frames):
        shown[-1].tb_next = None
        error.__cause__ = error.__context__ = None
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)


def _above_matplotlib(frames: list[TracebackType]) -> list[TracebackType]:
    """If the learner's last line handed over to matplotlib, give the frames down to that line."""
    packages = list(map(_package, frames))
    for at in reversed(range(len(frames))):
        if packages[at] == "__main__":
            return frames[: at + 1] if packages[at + 1 : at + 2] == ["matplotlib"] else []
    return []


def _package(trace: TracebackType) -> str:
    return str(trace.tb_frame.f_globals.get("__name__")).partition(".")[0]


def _is_ours(trace: TracebackType) -> bool:
    return _package(trace) in ("lessontutor", session.course().name)


def _is_at_raise(trace: TracebackType) -> bool:
    return trace.tb_frame.f_code.co_code[trace.tb_lasti] == dis.opmap["RAISE_VARARGS"]

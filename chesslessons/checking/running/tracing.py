"""Watch a learner's code from inside the worker: its lines, its calls and its errors."""

import dis
from collections.abc import Callable
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, NoReturn

from chesslessons.checking.running.protocol import Call, Crash, Handover, Step
from chesslessons.checking.values import Opaque, cut, plain, show

Tracer = Callable[[FrameType, str, Any], Any]
Files = dict[str, int]

MOST_VARIABLES = 16
HUGE = 200_000


class OutOfSteps(BaseException):
    """Stops a trial repair that runs for too long."""


def line_of(frame: FrameType | None, files: Files) -> int:
    """Find the innermost line of the learner's own that is running."""
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return (frame.f_lineno or 0) + files[frame.f_code.co_filename] if frame else 0


def describe(error: BaseException, files: Files) -> Crash:
    """Note where an error struck, and what the variables held there."""
    lines, last, elsewhere = [], None, False
    trace = error.__traceback__
    left: list[tuple[int, FrameType]] = []
    while trace:
        filename = trace.tb_frame.f_code.co_filename
        if filename in files:
            lines.append((trace.tb_lineno or 0) + files[filename])
            last = trace
            if trace.tb_next and trace.tb_next.tb_frame.f_code.co_filename != filename:
                left.append((lines[-1], trace.tb_next.tb_frame))
        elsewhere = filename not in files and not filename.endswith("console.py")
        trace = trace.tb_next
    span: tuple[int | None, ...] = ()
    variables = {}
    if last:
        code, frame = last.tb_frame.f_code, last.tb_frame
        first, final, *columns = next(islice(code.co_positions(), last.tb_lasti // 2, None))
        offset = files[code.co_filename]
        span = ((first or 0) + offset, (final or 0) + offset, *columns)
        visible = {**frame.f_globals, **frame.f_locals}
        variables = {name: plain(v, 2000) for name, v in visible.items() if name[:2] != "__"}
    try:
        text = cut(str(error), 300)
    except Exception:
        text = ""
    kind, handovers = type(error).__name__, tuple(_handover(*call) for call in left[-5:])
    return Crash(kind, text, tuple(lines[-40:]), span, variables, elsewhere, handovers)


def _handover(line: int, frame: FrameType) -> Handover:
    code, values = frame.f_code, frame.f_locals
    lost = {step.argval for step in dis.get_instructions(code) if step.opname.startswith("STORE_F")}
    arguments = {
        name: plain(values[name], 2000) if name in set(values) - lost else Opaque("unknown")
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    }
    return Handover(line, code.co_name, arguments)


def counter(files: Files, steps: int) -> Tracer:
    """Make a tracer that stops the code after so many lines."""

    def count(frame: FrameType, event: str, argument: Any) -> Tracer | None:
        nonlocal steps
        if frame.f_code.co_filename not in files:
            return None
        steps -= 1
        if steps < 0:
            raise OutOfSteps
        return count

    return count


def recorder(
    files: Files,
    steps: list[Step],
    limit: int,
    shown: Callable[[], int],
    stop: Callable[[], NoReturn],
) -> Tracer:
    """Make a tracer that adds each line to `steps`, with the variables as they are before it."""
    depth = 0

    def record(frame: FrameType, event: str, argument: Any) -> Tracer | None:
        nonlocal depth
        code = frame.f_code
        hidden = code.co_name.endswith(("comp>", "<genexpr>"))
        if code.co_filename not in files or hidden:
            return None
        if event == "call":
            depth += 1
            return record
        values = _variables(frame)
        variables = {name: show(plain(value, 500), 70) for name, value in values.items()}
        step = Step(event, line_of(frame, files), code.co_name, depth, variables, shown())
        if event == "return":
            depth -= 1
            step = step._replace(detail=show(plain(argument, 500), 70))
        elif event == "exception":
            if isinstance(argument[1], StopIteration | SystemExit):
                return record
            step = step._replace(crash=describe(argument[1].with_traceback(argument[2]), files))
        steps.append(step)
        if len(steps) >= limit or any(map(_is_huge, values.values())):
            stop()
        return record

    return record


def spy(files: Files, name: str, calls: list[Call]) -> Tracer:
    """Make a profiler that notes each outermost call of the learner's function `name`."""
    running: list[tuple[FrameType, tuple[Any, ...]]] = []

    def note(frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if event == "call" and not running and code.co_filename in files:
            function = frame.f_globals.get(name)
            if code.co_name == name or getattr(function, "__code__", None) is code:
                names = code.co_varnames[: code.co_argcount]
                running.append((frame, tuple(plain(frame.f_locals[n], 2000) for n in names)))
        elif event == "return" and running and running[0][0] is frame:
            arguments = running.pop()[1]
            if len(calls) < 500:
                calls.append(Call(arguments, plain(argument, 2000), line_of(frame.f_back, files)))

    return note


def _variables(frame: FrameType) -> dict[str, Any]:
    code = frame.f_code
    used = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
    own = {} if frame.f_locals is frame.f_globals else frame.f_locals
    data = (
        (name, value)
        for name, value in {**own, **{n: v for n, v in used.items() if n not in own}}.items()
        if name[:2] != "__" and not isinstance(value, ModuleType | type | Opaque)
        if type(value).__name__ != "function"
    )
    return dict(islice(data, MOST_VARIABLES))


def _is_huge(value: object) -> bool:
    if isinstance(value, int):
        return value.bit_length() > HUGE
    return isinstance(value, str | list | tuple) and len(value) > HUGE

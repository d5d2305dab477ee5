"""Watch a learner's code as it runs: its lines, its calls and its errors."""

import ast
import dis
import os
import sys
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, wraps
from inspect import CO_OPTIMIZED, signature
from itertools import islice
from types import CodeType, FrameType, FunctionType, ModuleType, TracebackType
from typing import Any

from lessontutor.running import objects
from lessontutor.running.camera import Camera
from lessontutor.running.instructions import (
    in_comprehensions,
    is_comprehension,
    is_taking_an_item,
    is_unwinding,
)
from lessontutor.running.protocol import FILENAME, MOST_SEEN, RETURNED, Call, Crash, Handover, Step
from lessontutor.running.writing import in_short, is_simple
from lessontutor.values import Opaque, cut, plain, show

Tracer = Callable[[FrameType, str, Any], Any]

SPY = "__spy__"
MOST_CALLS = 500
MOST_VARIABLES = 16
HUGE = 200_000


def line_of(frame: FrameType | None) -> int:
    """Find the innermost line of the learner's own that is running."""
    while frame and frame.f_code.co_filename != FILENAME:
        frame = frame.f_back
    return (frame.f_lineno or 0) if frame else 0


def describe(error: BaseException) -> Crash:
    """Note where an error struck, and what the variables held there."""
    own, elsewhere, in_module = [], False, ""
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILENAME:
            own.append(trace)
            elsewhere, in_module = False, ""
        elif not _is_the_runners(trace.tb_frame.f_code):
            elsewhere = True
            in_module = _in_module(trace.tb_frame.f_code.co_filename, trace.tb_lineno) or in_module
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        in_module = _in_module(error.filename or "", error.lineno)
    span: tuple[int | None, ...] = ()
    variables = {}
    if own:
        frame = own[-1].tb_frame
        first, last, *columns = next(
            islice(frame.f_code.co_positions(), own[-1].tb_lasti // 2, None)
        )
        span = (first or 0, last or 0, *columns)
        visible = {**frame.f_globals, **frame.f_locals}
        variables = {name: plain(v, 2000) for name, v in visible.items() if name[:2] != "__"}
    # Of a deep recursion, the start and the end tell all.
    del own[20:-40]
    lines = tuple(trace.tb_lineno or 0 for trace in own)
    handovers = tuple(
        _handover(line, called)
        for line, trace in zip(lines, own, strict=True)
        if (called := _next_frame(trace)) and not is_comprehension(called.f_code)
    )
    family = tuple(kind.__name__ for kind in type(error).__mro__)
    text = _text_of(error)
    return Crash(
        family[0], text, lines[-40:], span, variables, elsewhere, handovers, family, in_module
    )


def name_error(error: BaseException) -> Crash:
    """Note only what an error is called and what it says, which is all that the stepper shows."""
    return Crash(objects.class_name(type(error)), _text_of(error), (), (), {}, False)


def _glance_at(error: BaseException) -> Crash:
    """Name an error that may yet be caught, without its text if the learner's code makes that."""
    has_own_text = any("__str__" in vars(cls) for cls in objects.own_classes(type(error)))
    if has_own_text or not all(map(is_simple, error.args)):
        return Crash(objects.class_name(type(error)), "", (), (), {}, False)
    return name_error(error)


def _text_of(error: BaseException) -> str:
    try:
        return cut(str(error), 300)
    except Exception:
        return ""


def _next_frame(trace: TracebackType) -> FrameType | None:
    following = trace.tb_next
    while following and _is_the_runners(following.tb_frame.f_code):
        following = following.tb_next
    return following.tb_frame if following else None


def _in_module(filename: str, line: int | None) -> str:
    return f"line {line} of {filename}" if _is_own_module(filename) else ""


def _is_own_module(filename: str) -> bool:
    """Only a learner's own module is compiled under a bare file name."""
    return filename.endswith(".py") and filename.removesuffix(".py").isidentifier()


def _is_the_runners(code: CodeType) -> bool:
    """Our stand-ins for `input`, `open` and the like are no library that the learner has called."""
    return os.path.dirname(code.co_filename) == os.path.dirname(__file__)


def _handover(line: int, frame: FrameType) -> Handover:
    code, values = frame.f_code, frame.f_locals
    kept = set(values) - _assigned_in(code)
    arguments = {
        name: plain(values[name], 2000) if name in kept else Opaque("unknown")
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    }
    return Handover(line, code.co_name, arguments, code.co_filename == FILENAME)


@lru_cache(maxsize=64)
def _assigned_in(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname.startswith("STORE_F")}


def probe(seen: list[tuple[int, Any]]) -> Callable[[int, Any], Any]:
    """Make the function with which an experiment notes its values."""

    def note(number: int, value: Any) -> Any:
        if len(seen) < MOST_SEEN:
            seen.append((number, plain(value, 300)))
        return value

    return note


def _in_answer(code: CodeType) -> int | None:
    return 0 if code.co_filename == FILENAME else None


def recorder(
    steps: list[Step],
    limit: int,
    shown: Callable[[], int],
    stop: Callable[[], object],
    watch: tuple[str, ...] = (),
) -> Tracer:
    """Make a tracer that adds each line to `steps`, with the variables as they are before it."""
    depth = 0

    def record(frame: FrameType, event: str, argument: Any) -> Tracer | None:
        nonlocal depth
        code = frame.f_code
        if is_comprehension(code) or code.co_filename != FILENAME:
            return None
        if event == "call":
            depth += 1
            return record
        if event == "line" and frame.f_lasti in in_comprehensions(code):
            return record
        if event == "exception" and isinstance(argument[1], StopIteration | SystemExit):
            return record
        values = _variables(frame)
        variables = {name: show(plain(value, 500), 70) for name, value in values.items()}
        step = Step(event, frame.f_lineno or 0, code.co_name, depth, variables, shown())
        if watch:
            step = step._replace(values=_watched(watch, frame, event, argument))
        if event == "return":
            depth -= 1
            step = step._replace(detail=in_short(argument))
        elif event == "exception":
            step = step._replace(crash=describe(argument[1].with_traceback(argument[2])))
        steps.append(step)
        if len(steps) >= limit or any(map(_is_huge, values.values())):
            stop()
        return record

    return record


def picture_recorder(
    steps: list[Step],
    limit: int,
    shown: Callable[[], int],
    stop: Callable[[], object],
    lines_before: Callable[[CodeType], int | None] = _in_answer,
) -> Tracer:
    """Make a tracer that adds each line to `steps` with a picture, for the stepper.

    `lines_before` places the learner's code in one listing, and gives None for any other code.
    """
    camera = Camera()

    def record(frame: FrameType, event: str, argument: Any) -> Tracer | None:
        code = frame.f_code
        if _is_no_call(code) or (before := lines_before(code)) is None:
            return None
        if event == "call":
            camera.enter(frame)
            return record
        if event == "line" and frame.f_lasti in in_comprehensions(code):
            return record
        if event == "exception" and _is_no_error(frame, argument[1]):
            return record
        line = before + (frame.f_lineno or 0)
        picture = camera.take(frame, event, line, argument)
        if picture is None:
            return record
        detail = in_short(argument, names=camera.names) if event == "return" else ""
        crash = _glance_at(argument[1]) if event == "exception" else None
        steps.append(Step(event, line, code.co_name, 0, {}, shown(), detail, crash, picture))
        if len(steps) >= limit:
            stop()
        return record

    return record


def _is_no_call(code: CodeType) -> bool:
    """Python runs these as functions: a comprehension, the body of a class, and annotations."""
    is_class_body = not code.co_flags & CO_OPTIMIZED and code.co_name != "<module>"
    return is_class_body or is_comprehension(code) or code.co_name == "__annotate__"


def _is_no_error(frame: FrameType, error: BaseException) -> bool:
    if objects.is_a(error, StopIteration):
        return is_taking_an_item(frame)
    return objects.is_a(error, SystemExit)


def _watched(watch: tuple[str, ...], frame: FrameType, event: str, argument: Any) -> dict[str, Any]:
    values = {}
    for expression in watch:
        if expression == RETURNED:
            if event == "return" and not is_unwinding(frame):
                values[RETURNED] = plain(argument)
            continue
        try:
            values[expression] = plain(eval(expression, {**frame.f_globals, **frame.f_locals}))
        except NameError:
            continue
        except Exception as error:  # It may well have a value at the steps that matter.
            values[expression] = Opaque(type(error).__name__)
    return values


def recursion_recorder(steps: list[Step], limit: int, stop: Callable[[], object]) -> Tracer:
    """Make a tracer that adds a function's calls to `steps`, from when it first calls itself.

    It follows no lines, and so keeps up with a search. Each function may have `limit` calls.
    """
    calls: Counter[tuple[str, int]] = Counter()

    def record(frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if not _is_own(code) or is_comprehension(code):
            return
        function = code.co_name, code.co_firstlineno
        if function in calls or _is_called_by_itself(frame):
            values = {name: plain(value, 500) for name, value in frame.f_locals.items()}
            steps.append(Step(event, code.co_firstlineno, code.co_name, 0, {}, 0, values=values))
            calls[function] += 1
            if calls[function] == limit:
                stop()

    return record


def _is_own(code: CodeType) -> bool:
    return code.co_filename == FILENAME or _is_own_module(code.co_filename)


def _is_called_by_itself(frame: FrameType) -> bool:
    caller = frame.f_back
    while caller and caller.f_code is not frame.f_code:
        caller = caller.f_back
    return caller is not None


def with_spy(tree: ast.Module, name: str) -> ast.Module:
    """Hand the function `name` to `SPY` straight after each line that makes it."""
    body = []
    for line in tree.body:
        body.append(line)
        targets = (getattr(target, "id", "") for target in getattr(line, "targets", ()))
        if name in (getattr(line, "name", ""), *targets):
            (handing,) = ast.parse(f"{name} = {SPY}({name})").body
            for node in ast.walk(handing):
                ast.copy_location(node, line)
            body.append(handing)
    return ast.Module(body, [])


def spy(calls: list[Call], function: Any) -> Any:
    """Make a function note each of its outermost calls."""
    if not isinstance(function, FunctionType):
        return function
    is_running = False

    @wraps(function)
    def noted(*values: Any, **named: Any) -> Any:
        nonlocal is_running
        if is_running or len(calls) >= MOST_CALLS:
            return function(*values, **named)
        arguments, is_running = plain(_in_order(function, values, named), 4000), True
        try:
            answer = function(*values, **named)
        finally:
            is_running = False
        if isinstance(arguments, tuple):
            calls.append(Call(arguments, plain(answer, 2000), line_of(sys._getframe())))
        return answer

    return noted


def _in_order(function: Any, values: Any, named: Any) -> tuple[Any, ...]:
    try:
        call = signature(function).bind(*values, **named)
    except TypeError:  # The call itself will say so.
        return ()
    call.apply_defaults()
    return call.args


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

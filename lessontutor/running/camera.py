"""Take pictures of a running program for the stepper: its calls, and the variables of each."""

from collections import defaultdict
from dataclasses import dataclass, field
from inspect import CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS
from itertools import count, islice
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from lessontutor.running import instructions, objects, sharing
from lessontutor.running.protocol import Box, Ending, Picture
from lessontutor.running.writing import Names, in_short, written

MOST_CALLS = 8
MOST_VARIABLES = 16
MOST_CLASSES = 6


@dataclass
class _Call:
    frame: FrameType
    number: int
    label: str
    line: int = 0
    values: dict[str, Any] = field(default_factory=dict)
    is_thrown_out: bool = False
    """An exception has come, and no line has run since."""
    is_closed: bool = False
    """It is a generator from which no more items are wanted."""


class Camera:
    """Is told of each call and each step by the tracer."""

    def __init__(self) -> None:
        self.names = Names()
        self._calls: list[_Call] = []
        self._paused: dict[FrameType, _Call] = {}
        self._numbers = count(1)
        self._notebook = _Notebook()

    def enter(self, frame: FrameType) -> None:
        """Note that the cell or a call starts, or that a generator goes on."""
        self._notebook.read(frame.f_code)
        if frame in self._paused:
            self._calls.append(self._paused.pop(frame))
        elif frame.f_code.co_name != "<module>":
            self._calls.append(_Call(frame, next(self._numbers), _label(frame, self.names)))

    def take(self, frame: FrameType, event: str, line: int, argument: Any) -> Picture | None:
        """Picture all the variables as they are at this step, if it is one to show."""
        ending = self._ending(frame) if event == "return" else ""
        if not self._calls:
            self._notebook.go_to(frame, event, line)
            return self._picture(frame, ending, None)
        call = self._calls[-1]
        is_closing = event == "exception" and argument[0] is GeneratorExit
        call.is_closed |= is_closing
        # Each Python closes a generator in its own way. Only the lines that tidy up are shown.
        is_unseen = is_closing or (call.is_closed and _is_leaving(call, event, line, ending))
        call.line = line
        call.is_thrown_out = event == "exception"
        picture = None if is_unseen else self._picture(frame, ending, argument if ending else None)
        if ending:
            self._calls.pop()
        if ending == "pauses":
            call.values = {}
            self._paused[frame] = call
        return picture

    def _ending(self, frame: FrameType) -> Ending:
        if instructions.is_returning(frame):
            return "returns"
        if self._calls and instructions.is_yielding(frame) and not self._calls[-1].is_thrown_out:
            return "pauses"
        return "fails"

    def _picture(self, frame: FrameType, ending: Ending, returned: object) -> Picture:
        calls = self._calls
        if len(calls) > MOST_CALLS:
            calls = [*calls[:2], *calls[3 - MOST_CALLS :]]
        for call in calls:
            # From Python 3.12 on, a comprehension's variable is among these while it runs.
            if call.frame.f_lasti not in instructions.in_comprehensions(call.frame.f_code):
                call.values = _locals(call.frame)
        known = self._notebook.known(frame)
        data = dict(islice(((n, v) for n, v in known if _is_data(n, v)), MOST_VARIABLES))
        variables = [*data.items(), *(pair for call in calls for pair in call.values.items())]
        classes = _class_variables([value for _, value in (*known, *variables)])
        for cls, held in classes.items():
            variables += [(f"{cls}.{name}", value) for name, value in held.items()]
        if objects.is_own_object(returned) and all(returned is not v for _, v in variables):
            variables.append(("the returned value", returned))

        names = self.names
        drawn = sharing.find_drawn(variables, names)
        shared = sharing.as_shared(drawn, names)
        top = Box(
            0, "", self._notebook.line, {n: written(v, names, drawn) for n, v in data.items()}
        )
        return Picture(
            (top, *(self._box(call, drawn) for call in calls)),
            shared,
            {cls: sharing.written_attributes(held, names, drawn) for cls, held in classes.items()},
            len(self._calls) - len(calls),
            ending,
            frame.f_back is not None and frame.f_back.f_code.co_name == "<genexpr>",
        )

    def _box(self, call: _Call, drawn: dict[int, sharing.Found]) -> Box:
        code = call.frame.f_code
        variables = {name: written(value, self.names, drawn) for name, value in call.values.items()}
        is_generator = bool(code.co_flags & CO_GENERATOR)
        outer = tuple(name for name in code.co_freevars if name in variables)
        return Box(
            call.number, call.label, call.line, variables, outer, is_generator, call.is_closed
        )


class _Notebook:
    """Knows which of the notebook's variables belong to the run, and the line that it is on."""

    def __init__(self) -> None:
        self.line = 0
        self._has_failed = False
        self._read: set[CodeType] = set()
        self._names: set[str] = set()
        self._unset: set[str] = set()
        """What the cell sets before it reads it. An older value would only confuse."""
        self._set_on: dict[int, set[str]] = defaultdict(set)
        self._loops: dict[int, list[range]] = {}

    def read(self, code: CodeType) -> None:
        """Note the variables that the cell, or a function, uses."""
        if code in self._read:
            return
        self._read.add(code)
        is_top = code.co_name == "<module>"
        if is_top:
            self._loops = instructions.loops(code)
        for name, is_set, line in instructions.global_names(code):
            if is_top and is_set and name not in self._names:
                self._unset.add(name)
                self._set_on[line].add(name)
            elif name not in self._unset or (is_set and not is_top):
                self._names.add(name)

    def go_to(self, frame: FrameType, event: str, line: int) -> None:
        fails = event == "exception"
        if not (fails or self._has_failed or self._leaves_loop(frame)):
            self._names |= self._set_on[self.line]
        self._has_failed = fails
        self.line = line

    def known(self, frame: FrameType) -> list[tuple[str, Any]]:
        names = sorted(self._names & frame.f_globals.keys())
        return [(name, frame.f_globals[name]) for name in names if not name.startswith("__")]

    def _leaves_loop(self, frame: FrameType) -> bool:
        """Say whether a `for` on this line has just found no item, and so has set nothing."""
        return any(frame.f_lasti not in loop for loop in self._loops.get(self.line, ()))


def _is_leaving(call: _Call, event: str, line: int, ending: Ending) -> bool:
    """Say whether a closed generator is only passing the line where it paused, or ending."""
    return ending == "fails" or (event == "line" and line == call.line)


def _is_data(name: str, value: Any) -> bool:
    """Leave out what only a `def`, a `class` or an `import` has made."""
    if objects.is_own_object(value):
        return True
    if objects.is_own_class(value):
        return objects.class_name(value) != name
    if type(value) is FunctionType:
        return value.__module__ == "__main__" and value.__qualname__ != name
    return not (callable(value) or objects.is_a(value, ModuleType))


def _class_variables(values: list[Any]) -> dict[str, dict[str, Any]]:
    """Give the variables of each class that has some, among these values and their classes."""
    found = {}
    for value in values:
        for cls in objects.own_classes(value if objects.is_a(value, type) else type(value)):
            if held := objects.class_attributes(cls):
                found[objects.class_name(cls)] = held
    return {name: found[name] for name in sorted(found)[:MOST_CLASSES]}


def _locals(frame: FrameType) -> dict[str, Any]:
    """Give a call's own variables, and then those that it uses of the functions around it."""
    code, values = frame.f_code, frame.f_locals
    names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
    shown = {name: values[name] for name in names if name in values and name != "__class__"}
    return dict(islice(shown.items(), MOST_VARIABLES))


def _label(frame: FrameType, names: Names) -> str:
    """Write a call with the values of its arguments: square_right('e4'), Piece.go(<Piece A>)."""
    code, values = frame.f_code, frame.f_locals
    parameters = iter(code.co_varnames)
    given = [values.get(name) for name in islice(parameters, code.co_argcount)]
    named = {name: values.get(name) for name in islice(parameters, code.co_kwonlyargcount)}
    # A generator that was started in an earlier cell may have changed these two.
    if code.co_flags & CO_VARARGS and type(more := values.get(next(parameters))) is tuple:
        given += more
    if code.co_flags & CO_VARKEYWORDS and type(more := values.get(next(parameters))) is dict:
        named |= more
    parts = [in_short(value, 28, names) for value in given[:8]]
    parts += [f"{name}={in_short(value, 28, names)}" for name, value in islice(named.items(), 8)]
    function = code.co_qualname.rpartition("<locals>.")[2].replace("<lambda>", "lambda")
    return f"{function}({', '.join(parts)})"

"""A recursion that never ends: the call that repeats, and how its arguments go."""

import ast
from collections import Counter

from chesslessons.checking.causes import Cause, Findings
from chesslessons.checking.running.protocol import Crash, Handover
from chesslessons.checking.source import Code, names_in
from chesslessons.checking.values import show

SHOWN = 3

ENDLESS_RECURSION = Cause(
    "endless-recursion",
    "[name?`{name}`|a function] calls itself again and again, and this recursion never ends. "
    "[has_no_if?It needs a case in which it stops|These calls never reach a case in which it "
    "stops], and every call must come nearer to that case.[course? From call to call, {course}.]",
)


def endless_recursion(code: Code, crash: Crash) -> Findings:
    """Point at the call that repeats. Python's own line is only where it ran out of room."""
    calls = [call for call in crash.handovers if call.own]
    repeats = Counter((call.line, call.function) for call in calls).most_common(1)
    for (line, name), times in repeats:
        if times >= SHOWN and (own := code.function(name)):
            choices: list[ast.If | ast.IfExp] = code.every(ast.If, ast.IfExp)
            tests = [choice.test for choice in choices if own in code.above(choice)]
            tested = [variable for test in tests for variable in names_in(test)]
            course = _course([call for call in calls if call.function == name][:SHOWN], tested)
            yield ENDLESS_RECURSION.at(code, line, name=name, has_no_if=not tests, course=course)
    yield ENDLESS_RECURSION.found()


def _course(calls: list[Handover], tested: list[str]) -> str:
    """Tell how the arguments go: those that an `if` looks at or, with no `if`, all of them."""
    parts = []
    for name in calls[0].arguments:
        values = [call.arguments.get(name) for call in calls]
        # A list may have changed since the call, so its value now would tell nothing.
        is_fixed = all(isinstance(value, int | float | str) for value in values)
        if is_fixed and (name in tested or not tested):
            shown = [f"`{show(value, 30)}`" for value in values]
            goes = (
                f"stays {shown[0]}" if len(set(shown)) == 1 else f"is {', '.join(shown)} and so on"
            )
            parts.append(f"`{name}` {goes}")
    return ", and ".join(parts)

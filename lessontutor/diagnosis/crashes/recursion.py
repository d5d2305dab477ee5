"""A function that calls itself for ever."""

import ast
from collections import Counter

from lessontutor.diagnosis.causes import Cause, Finding, Trait
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash, Handover
from lessontutor.source.code import names_in
from lessontutor.values import show

CALLS_SHOWN = 3

ENDLESS_RECURSION = Cause(
    "endless-recursion",
    "{function} calls itself again and again: this recursion never ends. {lacks} a case in which "
    "it stops, and every call must come nearer to that case.",
    Trait.LATE,
)


def endless_recursion(attempt: Attempt, crash: Crash) -> Finding | None:
    """Point at the call that repeats, and tell how the arguments go that an `if` looks at."""
    if crash.kind != "RecursionError":
        return None
    calls = [call for call in crash.handovers if call.own]
    repeats = Counter((call.line, call.function) for call in calls)
    (line, name), times = repeats.most_common(1)[0] if repeats else ((0, ""), 0)
    own = attempt.code.function(name)
    if times < CALLS_SHOWN or not own:
        return ENDLESS_RECURSION.found(function="a function", lacks="These calls never reach")
    tests = [node.test for node in ast.walk(own) if isinstance(node, ast.If | ast.IfExp)]
    lacks = "These calls never reach" if tests else "It needs"
    found = ENDLESS_RECURSION.at(attempt.code, line, function=f"`{name}`", lacks=lacks)
    calls = [call for call in calls if call.function == name][:CALLS_SHOWN]
    tested = [variable for test in tests for variable in names_in(test)]
    parameters = [each for each in calls[0].arguments if each in tested or not tested]
    if courses := [course for each in parameters if (course := _course(each, calls))]:
        return found.adding(f"From call to call, {', and '.join(courses)}.")
    return found


def _course(parameter: str, calls: list[Handover]) -> str:
    values = [call.arguments.get(parameter) for call in calls]
    if not all(isinstance(value, int | float | str) for value in values):
        return ""  # A list may have changed since the call, so its value now would tell nothing.
    shown = [f"`{show(value, 30)}`" for value in values]
    if len(set(shown)) == 1:
        return f"`{parameter}` stays {shown[0]}"
    return f"`{parameter}` is {', '.join(shown)} and so on"

"""A function that calls itself for ever."""

import ast
from collections import Counter

from lessontutor.diagnosis import nodes
from lessontutor.diagnosis.causes import Cause, Finding, Trait
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash, Handover
from lessontutor.source.code import Code, names_in
from lessontutor.source.names import changes
from lessontutor.values import Opaque, show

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
    parameters = [each for each in parameters if each not in _meant_to_stay(attempt, own)]
    if courses := [course for each in parameters if (course := _course(own, each, calls))]:
        return found.adding(f"From call to call, {', and '.join(courses)}.")
    return found


def _meant_to_stay(attempt: Attempt, own: ast.FunctionDef) -> list[str]:
    """Name the parameters that the solution, too, hands on as they are."""
    solution = Code.of(attempt.task.exercise.solution)
    ours = solution.function(own.name)
    inner = [call for call in solution.calls(own.name) if ours and ours in solution.above(call)]
    if not inner:
        return []
    return [
        theirs
        for theirs, name, *arguments in zip(
            nodes.parameters(own), nodes.parameters(ours), *(c.args for c in inner), strict=False
        )
        if all(nodes.is_written(argument, name) for argument in arguments)
    ]


def _course(own: ast.FunctionDef, parameter: str, calls: list[Handover]) -> str:
    values = [call.arguments.get(parameter) for call in calls]
    if any(isinstance(value, Opaque | None) for value in values):
        return ""
    is_changed_in_place = any(parameter in changes(line) for line in own.body)
    if is_changed_in_place and not all(isinstance(value, int | float | str) for value in values):
        return ""  # What a list holds now tells nothing of what it held at the call.
    shown = [f"`{show(value, 30)}`" for value in values]
    if len(set(shown)) == 1:
        return f"`{parameter}` stays {shown[0]}"
    return f"`{parameter}` is {', '.join(shown)} and so on"

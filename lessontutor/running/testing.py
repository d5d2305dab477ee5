"""Hand a learner's test a right or a wrong function, and see what it does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lessontutor.running import tracing
from lessontutor.running.meter import compiled
from lessontutor.running.protocol import Subject
from lessontutor.values import cut, plain, same, show


class Report(NamedTuple):
    """What a test did with one function."""

    stopped_at: int
    """The line of the `assert` that failed, or of the call that crashed. 0 if it ended quietly."""
    crashed: bool
    saw_fault: bool
    """In some call the function did not do what the right one does."""
    last_call: str
    last_answer: str


def put_to_test(
    test: Callable[[Any], object], subject: Subject, names: dict[str, Any], number: int
) -> Report:
    """Run the test on the function with this number. An error of the test's own is let through."""
    function, right = (_load(subject, each, dict(names)) for each in (number, 0))
    last: list[Any] = []
    saw_fault = False

    def tested(*values: Any, **named: Any) -> Any:
        nonlocal saw_fault
        before = plain(values), plain(named)
        answer, error, effect = _try(function, values, named)
        last[:] = *before, plain(answer), error
        if number and not saw_fault:
            saw_fault = not same(effect, _try(right, *plain(before))[2])
        if error:
            raise error
        return answer

    tested.__name__ = tested.__qualname__ = subject.name
    line, crashed = 0, False
    try:
        test(tested)
    except Exception as failure:
        crashed = bool(last) and failure is last[-1]
        if not (crashed or isinstance(failure, AssertionError)):
            raise
        line = tracing.describe(failure).line or 1
    return Report(line, crashed, saw_fault, *_in_words(subject.name, *last) if last else ("", ""))


def _load(subject: Subject, number: int, namespace: dict[str, Any]) -> Any:
    exec(compiled(subject.versions[number], "the tested function"), namespace)
    return namespace[subject.name]


def _try(function: Any, values: Any, named: Any) -> tuple[Any, Exception | None, Any]:
    """Give a call's answer, its error, and all that a caller could notice of it."""
    answer = error = None
    try:
        answer = function(*values, **named)
    except Exception as raised:
        error = raised
    shared = [answer is value for value in values if isinstance(value, list | dict | set)]
    return answer, error, plain([answer, type(error).__name__, values, named, shared])


def _in_words(name: str, values: Any, named: Any, answer: Any, error: Any) -> tuple[str, str]:
    if isinstance(values, tuple) and isinstance(named, dict):
        parts = [show(value, 90) for value in values]
        parts += [f"{key}={show(value, 90)}" for key, value in named.items()]
    else:
        parts = ["…"]  # They are too large to copy.
    said = cut(f"{type(error).__name__}: {error}") if error else show(answer)
    return f"{name}({', '.join(parts)})", said

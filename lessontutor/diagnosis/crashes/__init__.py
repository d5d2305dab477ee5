"""A run that ended with an error, told in a beginner's words and with their own values.

Each function in `EXPLAINERS` may say why. Its words follow "it crashes with a TypeError: ".
"""

import ast
import re
from dataclasses import replace

from lessontutor.diagnosis import functions, repairs
from lessontutor.diagnosis.causes import Cause, Finding, Trait
from lessontutor.diagnosis.crashes import drawing, indexes, messages, misuse, names, operators
from lessontutor.diagnosis.crashes.parts import at_that_moment, failed_part
from lessontutor.diagnosis.crashes.recursion import endless_recursion
from lessontutor.diagnosis.nodes import caught, spans
from lessontutor.diagnosis.resemblance import Resemblance, given_lines
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import Code, called
from lessontutor.values import Opaque, show


def crashed(attempt: Attempt) -> Finding:
    """Explain a crash, and add what lies behind it if a repair shows that."""
    crash = attempt.failure.outcome.crash
    assert crash
    found = with_its_try(attempt, crash)
    if found.is_a(CATCHES_ANOTHER):
        return found
    if deeper := _slip_behind(attempt, crash, found):
        return deeper.behind(found)
    if crash.kind not in names.NO_VALUE and _is_innocent(attempt, found.line):
        return replace(found, line=0).followed_by(_earlier_mistake(attempt, crash, found))
    if found.has(Trait.LATE):
        return found.followed_by(_earlier_mistake(attempt, crash, found))
    return found


def _is_innocent(attempt: Attempt, line: int) -> bool:
    """Say whether a line is right in itself, so that it crashes on what another line gave it."""
    return line in attempt.once(given_lines) or attempt.once(Resemblance).is_as_in_solution(line)


def _slip_behind(attempt: Attempt, crash: Crash, found: Finding) -> Finding | None:
    # An unknown name is a mistake in itself, whatever else a repair may show.
    is_whole_story = crash.kind in names.NO_VALUE and not found.is_a(names.SET_IN_ONE_BRANCH)
    if not is_whole_story and (slip := repairs.slip(attempt)):
        return slip
    if found.is_a(messages.VALUE_IS_NONE):
        return repairs.sure_slip(attempt) or functions.source_of_none(attempt)
    return indexes.shrinks_in_loop(attempt, crash)


def _earlier_mistake(attempt: Attempt, crash: Crash, found: Finding) -> Finding | None:
    for find in (repairs.cure, repairs.past_crash, repairs.first_of_several):
        mistake = find(attempt)
        if mistake and _adds_to(mistake, found):
            return mistake
    return indexes.in_last_round(attempt, crash)


def _adds_to(mistake: Finding, found: Finding) -> bool:
    """Say whether a repair tells something new, and does not blame a function that we advise."""
    if mistake.line == found.line and mistake.has(Trait.BARE):
        return False
    advised = re.findall(r"`(\w+)\(\.\.\.\)`", found.text)
    return not any(f"`{name}`" in mistake.text for name in advised)


CATCHES_ANOTHER = Cause(
    "except-names-other-error",
    "The `except` on line {line} catches only `{named}`, not this one.",
    Trait.GUARD,
)


def with_its_try(attempt: Attempt, crash: Crash) -> Finding:
    """Tell of a crash, and of a `try` around it if this is an error that is meant to be caught."""
    code, found = attempt.code, _told(attempt, crash)
    is_meant = crash.kind in caught(Code.of(attempt.task.exercise.solution))
    for block in reversed(code.every(ast.Try)):
        is_around = any(spans(part, line) for part in block.body for line in crash.lines)
        named = block.handlers[0].type if block.handlers else None
        if is_around and named and (is_meant or attempt.is_cured_by({named: crash.kind})):
            return CATCHES_ANOTHER.at(code, block.handlers[0], named=named).behind(found)
    return found


HIDDEN_ERROR = Cause("hidden-error", "Your `except` catches and hides an error.")


def hidden_error(attempt: Attempt) -> Finding | None:
    """Find an error that an `except` swallows, unless the `try` is there to test for it."""
    code = attempt.code
    if not code.every(ast.Try):
        return None
    unmeant = {*names.NO_VALUE, "AttributeError", "TypeError"} - set(caught(code))
    for step in attempt.trace.steps:
        if not step.crash or step.crash.kind == "EOFError":
            continue
        if step.crash.kind in unmeant or _is_in_a_catch_all(code, step.line):
            hidden, error = HIDDEN_ERROR.found(), _told(attempt, step.crash)
            return error.behind(hidden) if error.id else hidden.followed_by(error)
    return None


def _is_in_a_catch_all(code: Code, line: int) -> bool:
    """Say whether a `try` around a line holds the reading of input and the work after it."""
    for block in code.every(ast.Try):
        start, last = block.lineno, block.body[-1].lineno
        if start < line <= last and any(start < read.lineno < last for read in code.calls("input")):
            return True
    return False


def _told(attempt: Attempt, crash: Crash) -> Finding:
    """Say where the code crashed, why, and what its variables held."""
    code, found = attempt.code, _why(attempt, crash)
    error = f"{'an' if re.match('[AEIOU]', crash.kind) else 'a'} {crash.kind}: {found.text}"
    # An unknown name or an endless recursion does not come from the values at hand.
    is_about_values = crash.kind not in (*names.NO_VALUE, "RecursionError")
    if is_about_values and (handed := _call_of_helper(code, crash)):
        line, call = handed
        inner = f" on line {code.name_line(crash.line)}," if crash.line != line else ""
        text = (
            f"Check what line {code.name_line(line)} gives in the call `{call}`. "
            f"That call crashes{inner} with {error}"
        )
        return replace(found, text=text, line=line)
    line = found.line if crash.kind == "RecursionError" and found.line else crash.line
    subject = f"On line {code.name_line(line)} it" if line else "It"
    found = replace(found, text=f"{subject} crashes with {error}", line=line)
    has_shown_enough = found.is_a(names.REDEFINED, indexes.NOTHING_THERE)
    if is_about_values and not has_shown_enough and (values := at_that_moment(attempt, crash)):
        return found.adding(f"At that moment {values}.")
    return found


def _call_of_helper(code: Code, crash: Crash) -> tuple[int, str] | None:
    """If the crash was in a library or in another cell, give their own call of it, with values."""
    for line, name, arguments, is_own in reversed(crash.handovers):
        helper = code.function(name)
        is_in_view = is_own and not (helper and code.is_elsewhere(helper.lineno))
        if is_in_view or code.is_elsewhere(line):
            continue
        for call in code.calls(name):
            if call.lineno == line and isinstance(call.func, ast.Name):
                return line, f"{name}({_with_values(call, arguments)})"
    return None


def _with_values(call: ast.Call, arguments: dict[str, object]) -> str:
    shown = {
        name: "…" if isinstance(value, Opaque) else show(value, 50)
        for name, value in arguments.items()
    }
    by_place = list(shown.values())[: len(call.args)]
    by_name = [f"{each.arg}={shown.get(each.arg, '…')}" for each in call.keywords if each.arg]
    return ", ".join(by_place + by_name)


IN_MODULE = Cause("fails-in-module", "the error is on {place}. Python says: `{said}`.")
IN_GIVEN_MODULE = Cause(
    "fails-in-module",
    "a function of the module `{module}` cannot work with what it is given here.",
    Trait.LATE,
)


def _in_own_module(attempt: Attempt, crash: Crash) -> Finding | None:
    if not crash.in_module:
        return None
    file = crash.in_module.split()[-1]
    if file in attempt.task.exercise.files:
        return IN_GIVEN_MODULE.found(module=file.removesuffix(".py"))
    return IN_MODULE.found(place=crash.in_module, said=crash.text or crash.kind)


REFUSED = Cause("refused-argument", "a function refuses the value that it is given. {said}")
IN_LIBRARY = Cause("fails-inside-library", "{function} cannot work with what it is given here.")
_ABOUT_THE_CALL = r"NoneType|function|argument|: module |NotFoundError|RecursionError"


def _in_library(attempt: Attempt, crash: Crash) -> Finding | None:
    """Most errors inside a library are about the library's lines, and not about the learner's."""
    if not crash.elsewhere:
        return None
    if crash.kind == "ValueError":
        return REFUSED.found(said=crash.text)
    if not crash.lines or re.search(_ABOUT_THE_CALL, f"{crash.kind}: {crash.text}"):
        return None
    call = failed_part(attempt.code, crash)
    found = IN_LIBRARY.found(function=f"`{called(call)}`" if called(call) else "a function")
    if len(getattr(call, "args", ())) > 1:
        return found.adding("Check what kind of value each argument is, and their order.")
    return found


MEANT_TO_BE_MISSING = Cause(
    "missing-file",
    "it opens a file that is not there. The task says what must happen then, so catch this error "
    "with `try`.",
)


def _missing_on_purpose(attempt: Attempt, crash: Crash) -> Finding | None:
    is_meant = crash.kind in caught(Code.of(attempt.task.exercise.solution))
    is_missing = crash.kind == "FileNotFoundError" and any(
        isinstance(item, str) and repr(item) in crash.text for item in attempt.failure.case
    )
    return MEANT_TO_BE_MISSING.found() if is_meant and is_missing else None


EXPLAINERS = (
    _in_own_module,
    names.unknown_name,
    drawing.explain,
    endless_recursion,
    _missing_on_purpose,
    _in_library,
    misuse.misused_function,
    operators.text_for_number,
    indexes.wrong_item,
    messages.not_a_value,
    operators.wrong_types,
    indexes.wrong_index,
    messages.explain,
    misuse.unknown_method,
)
OTHER_ERROR = Cause(None, "Python says: `{said}`.", Trait.LATE)


def _why(attempt: Attempt, crash: Crash) -> Finding:
    for explain in EXPLAINERS:
        if found := explain(attempt, crash):
            return found
    return OTHER_ERROR.found(said=crash.text or crash.kind)

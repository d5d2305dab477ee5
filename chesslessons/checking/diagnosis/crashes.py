"""An error while running, in a beginner's words, at their line and with their values."""

import ast
import re
from dataclasses import replace
from itertools import chain

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Finding, Findings, Trait
from chesslessons.checking.diagnosis import functions, halts, names, operands, repairs
from chesslessons.checking.diagnosis.nodes import spans
from chesslessons.checking.diagnosis.words import matching, say
from chesslessons.checking.running.protocol import Crash
from chesslessons.checking.source import Code, called, names_in
from chesslessons.checking.values import Opaque, kind_called, show

_NO_VALUE = ("NameError", "UnboundLocalError")
# Any other error inside a library is about the library's lines, and not about the learner's.
_ABOUT_THE_CALL = r"NoneType|function|argument|: module |NotFoundError|RecursionError"
_TYPE_NAME = r"str|int|float|bool|list|tuple|set|dict|range|NoneType|function|\w+_\w+_\w+"


def crashed(attempt: Attempt) -> Findings:
    """Explain a crash, and add what lies behind it if a repair shows that."""
    crash = attempt.failure.outcome.crash
    assert crash
    found = explained(attempt, crash)
    if found.cause is say.except_names_other_error:
        yield found
    if crash.kind not in _NO_VALUE or found.cause is say.set_in_one_branch:
        yield from repairs.behind(found, repairs.slip(attempt))
    if found.cause is say.value_is_none:
        yield from repairs.behind(found, repairs.sure_slip(attempt))
        yield from repairs.behind(found, functions.source_of_none(attempt))
    if crash.kind == "IndexError":
        yield from repairs.behind(found, operands.shrinks_in_loop(attempt, crash))
    if found.has(Trait.LATE):
        causes = chain(repairs.cure(attempt), repairs.past_crash(attempt), repairs.repair(attempt))
        for cause in chain(causes, operands.in_last_round(attempt, crash)):
            if cause.line != found.line or not cause.has(Trait.BARE):
                yield found.followed_by(cause)
    yield found


def explained(attempt: Attempt, crash: Crash) -> Finding:
    """Tell of a crash, and of a `try` around it if this is an error that is meant to be caught."""
    code, found = attempt.code, _told(attempt, crash)
    ours = Code.of(attempt.task.exercise.solution).every(ast.ExceptHandler)
    is_meant = any(each.type and crash.kind in names_in(each.type) for each in ours)
    for block in code.every(ast.Try)[::-1]:
        is_around = any(spans(part, line) for part in block.body for line in crash.lines)
        for handler in block.handlers[:1] if is_around else ():
            if handler.type and (is_meant or attempt.is_cured_by({handler.type: crash.kind})):
                other = say.except_names_other_error.at(code, handler, named=handler.type)
                return next(repairs.behind(found, [other]))
    return found


def hidden_error(attempt: Attempt) -> Findings:
    """Find an error that an `except` swallows, unless the `try` is there to test for it."""
    blocks, reads = attempt.code.every(ast.Try), attempt.code.calls("input")
    around_all = [b for b in blocks if any(b.lineno < n.lineno < b.body[-1].lineno for n in reads)]
    for step in attempt.trace.steps if blocks else ():
        if step.crash and step.crash.kind != "EOFError":
            by_accident = any(b.lineno < step.line <= b.body[-1].lineno for b in around_all)
            if by_accident or step.crash.kind in (*_NO_VALUE, "AttributeError", "TypeError"):
                hidden, error = say.hidden_error.found(), _told(attempt, step.crash)
                yield from repairs.behind(hidden, [error] if error.id else [])
                yield hidden.followed_by(error)


def _told(attempt: Attempt, crash: Crash) -> Finding:
    """Say where the code crashed, why, and what its variables held."""
    code, found, values = attempt.code, next(_causes(attempt, crash)), ""
    # An unknown name or an endless recursion does not come from the values at hand.
    by_values = crash.kind not in (*_NO_VALUE, "RecursionError")
    line, call = _call_of_helper(code, crash) if by_values else (crash.line, "")
    line = (crash.kind == "RecursionError" and found.line) or line
    if by_values and not call and found.cause not in (say.redefined_builtin, say.nothing_there):
        values = operands.at_that_moment(attempt, crash)
    facts = {"call": call, "kind": crash.kind, "an": crash.kind[:1] in "AEIOU", "values": values}
    facts["inner_line"] = crash.line != line and crash.line
    told = (say.crash_in_call if call else say.crash).at(code, line, why=found.text, **facts)
    return replace(found, text=told.text, line=line)


def _causes(attempt: Attempt, crash: Crash) -> Findings:
    code, said = attempt.code, f"{crash.kind}: {crash.text}"
    part = operands.failed_part(code, crash)
    if crash.kind in _NO_VALUE:
        yield from names.unknown_name(attempt, crash)
    for cause, match in matching("crashes: matplotlib", crash.text):
        yield cause.found(**match.groupdict())
    if crash.kind == "RecursionError":
        yield halts.endless_recursion(code, crash)
    if crash.kind == "ValueError" and crash.elsewhere:
        yield say.refused_argument.found(crash.text)
    if crash.elsewhere and crash.lines and not re.search(_ABOUT_THE_CALL, said):
        yield say.fails_inside_library.found(name=called(part))
    if crash.kind == "TypeError":
        yield from names.misused_function(attempt, crash, part)
    yield from operands.misused(attempt, crash)
    for cause, match in matching("crashes: Python", said):
        groups = [group for group in match.groups() if group is not None]
        kinds = [kind_called(g) if re.fullmatch(_TYPE_NAME, g) else f"a `{g}`" for g in groups]
        facts = match.groupdict() | dict(zip("ab", kinds, strict=False))
        yield cause.found(*groups, text=crash.text, **facts | operands.advice(code, groups, crash))
    if crash.kind == "AttributeError":
        yield from names.unknown_method(attempt, crash)
    yield say.other_error.found(said=crash.text or crash.kind)


def _call_of_helper(code: Code, crash: Crash) -> tuple[int, str]:
    """Give the line to look at and, if the crash was in a helper, its call with the values."""
    for line, name, arguments, own in crash.handovers[::-1]:
        if own and not ((helper := code.function(name)) and code.is_elsewhere(helper.lineno)):
            continue
        shown = {n: "…" if isinstance(v, Opaque) else show(v, 50) for n, v in arguments.items()}
        for call in [] if code.is_elsewhere(line) else code.calls(name):
            if call.lineno == line and isinstance(call.func, ast.Name):
                parts = list(shown.values())[: len(call.args)]
                parts += [f"{k.arg}={shown.get(k.arg, '…')}" for k in call.keywords if k.arg]
                return line, f"{name}({', '.join(parts)})"
    return crash.line, ""

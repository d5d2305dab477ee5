"""A run that broke off or had to be stopped, in a beginner's words and with their values."""

import ast
import re
from collections import Counter
from dataclasses import replace
from itertools import chain

from lessontutor.diagnosis import functions, names, nodes, operands, repairs
from lessontutor.diagnosis.causes import Finding, Findings, Trait
from lessontutor.diagnosis.nodes import Loop, after, changed_by, spans, stores, within
from lessontutor.diagnosis.words import matching, say
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash, Step
from lessontutor.source.code import Code, called, names_in
from lessontutor.values import Opaque, is_plain_data, kind_called, show

_NO_VALUE = ("NameError", "UnboundLocalError")
# Any other error inside a library is about the library's lines, and not about the learner's.
_ABOUT_THE_CALL = r"NoneType|function|argument|: module |NotFoundError|RecursionError"
_TYPE_NAME = r"str|int|float|bool|list|tuple|set|dict|range|NoneType|function|\w+_\w+_\w+"
CALLS_SHOWN = 3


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
    is_meant = crash.kind in nodes.caught(Code.of(attempt.task.exercise.solution))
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
    unmeant = {*_NO_VALUE, "AttributeError", "TypeError"} - {*nodes.caught(attempt.code)}
    for step in attempt.trace.steps if blocks else ():
        if step.crash and step.crash.kind != "EOFError":
            by_accident = any(b.lineno < step.line <= b.body[-1].lineno for b in around_all)
            if by_accident or step.crash.kind in unmeant:
                hidden, error = say.hidden_error.found(), _told(attempt, step.crash)
                yield from repairs.behind(hidden, [error] if error.id else [])
                yield hidden.followed_by(error)


def stopped(attempt: Attempt) -> Findings:
    """Say why a run was stopped, and which loop it was caught in."""
    code, outcome = attempt.code, attempt.failure.outcome
    if attempt.too_slow:
        yield say.too_slow.found(right=len(attempt.trials), cases=len(attempt.job.cases))
    found = next(matching("halts: the limit that was met", outcome.halt))[0].found()
    loops: list[Loop] = code.every(ast.For, ast.While)
    if (
        outcome.halt not in ("died", "time")
        and not outcome.loading
        and loops
        and attempt.trace.halt
    ):
        steps = [step for step in attempt.trace.steps if step.event == "line"]
        late = steps[len(steps) // 2 :]
        depth = min((step.depth for step in late), default=0)
        lines = sorted(step.line for step in late if step.depth == depth) or [0]
        stuck = (loop for loop in loops[::-1] if loop.lineno == lines[0] and spans(loop, lines[-1]))
        if isinstance(loop := next(stuck, None), ast.For):
            added = [n for n in within(loop, ast.stmt) if not isinstance(n, ast.Assign)]
            if ast.unparse(loop.iter) in map(changed_by, added):
                yield say.loop_feeds_itself.at(code, loop, name=loop.iter)
        elif loop:
            prints = outcome.halt == "output" or outcome.dialogue.count("\n") > 100
            endless = _endless(code, loop, late, prints)
            found = endless or found.followed_by(say.still_running.at(code, loop))
            yield from repairs.behind(found, repairs.slip(attempt))
    yield found


def _endless(code: Code, loop: ast.While, steps: list[Step], prints: bool) -> Finding | None:
    """Show that a loop never ends, by a condition that never changes."""
    if isinstance(loop.test, ast.Constant):
        return say.endless_loop.at(code, loop, prints=prints)
    rounds = [step.variables for step in steps if step.line == loop.lineno]
    values = {name: rounds[0][name] for name in names_in(loop.test) if name in rounds[0]}
    changes = any(seen.get(name) != values[name] for seen in rounds for name in values)
    if changes or not any(map(is_plain_data, values.values())):
        return None
    names = [name for name in values if values[name].lstrip("-").isdigit()] or list(values)
    updates = [(n.lineno, x) for x in names for n in stores(code, x) if loop in code.above(n)]
    updates += [(n.lineno, changed_by(n)) for n in within(loop, ast.stmt) if changed_by(n) in names]
    update, name = updates[0] if updates else (0, names[0])
    running = {step.line for step in steps}
    outside = next((n for n in after(code, loop) if changed_by(n) == name and not update), None)
    skips = any(node.lineno in running for node in within(loop, ast.Continue))
    facts = {"name": name, "value": values[name], "unchanged": not update, "outside_line": outside}
    facts |= {"undone": True} if update in running else {"update_line": update}
    facts["skipper"] = "`continue` skips" if skips else "the loop does not reach"
    return say.endless_loop.at(code, loop, prints=prints, **facts)


def _endless_recursion(code: Code, crash: Crash) -> Finding:
    """Point at the call that repeats, and tell how the arguments go that an `if` looks at."""
    repeats = Counter((call.line, call.function) for call in crash.handovers if call.own)
    (line, name), times = repeats.most_common(1)[0] if repeats else ((0, ""), 0)
    if times < CALLS_SHOWN or not (own := code.function(name)):
        return say.endless_recursion.found()
    calls = [call for call in crash.handovers if call.own and call.function == name][:CALLS_SHOWN]
    tests = [n.test for n in ast.walk(own) if isinstance(n, ast.If | ast.IfExp)]
    tested, parts = [each for test in tests for each in names_in(test)], []
    for each in (each for each in calls[0].arguments if each in tested or not tested):
        values = [call.arguments.get(each) for call in calls]
        # A list may have changed since the call, so its value now would tell nothing.
        if all(isinstance(value, int | float | str) for value in values):
            shown = [f"`{show(value, 30)}`" for value in values]
            goes = f"is {', '.join(shown)} and so on" if len({*shown}) > 1 else f"stays {shown[0]}"
            parts.append(f"`{each}` {goes}")
    course = ", and ".join(parts)
    return say.endless_recursion.at(code, line, name=name, has_no_if=not tests, course=course)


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
    if crash.in_module:
        yield say.fails_in_module.found(place=crash.in_module, said=crash.text or crash.kind)
    if crash.kind in _NO_VALUE:
        yield from names.unknown_name(attempt, crash)
    for cause, match in matching("crashes: matplotlib", crash.text):
        yield cause.found(**match.groupdict())
    if crash.kind == "RecursionError":
        yield _endless_recursion(code, crash)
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

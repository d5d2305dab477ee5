"""Code that had to be stopped, and the loop or the recursion that it never left."""

import ast
from collections import Counter

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Finding, Findings
from chesslessons.checking.diagnosis import repairs
from chesslessons.checking.diagnosis.nodes import Loop, after, changed_by, spans, stores, within
from chesslessons.checking.diagnosis.words import matching, say
from chesslessons.checking.running.protocol import Crash, Step
from chesslessons.checking.source import Code, names_in
from chesslessons.checking.values import is_plain_data, show

CALLS_SHOWN = 3


def too_slow(attempt: Attempt) -> Findings:
    """Explain right answers that take too long in all."""
    yield say.too_slow.found(right=len(attempt.trials), cases=len(attempt.job.cases))


def stopped(attempt: Attempt) -> Findings:
    """Say why a run was stopped, and which loop it was caught in."""
    code, outcome = attempt.code, attempt.failure.outcome
    found = next(matching("halts: the limit that was met", outcome.halt))[0].found()
    loops: list[Loop] = code.every(ast.For, ast.While)
    if outcome.halt != "died" and not outcome.loading and loops and attempt.trace.halt:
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
            endless = _endless(code, loop, late, prints=outcome.dialogue.count("\n") > 100)
            found = endless or found.followed_by(say.still_running.at(code, loop))
            # Otherwise every repair that fails would cost the worker its life.
            if outcome.halt != "memory" and not code.every(ast.Try):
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


def endless_recursion(code: Code, crash: Crash) -> Finding:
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

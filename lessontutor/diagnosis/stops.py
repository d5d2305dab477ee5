"""A run that had to be stopped, and the loop that it was caught in."""

import ast

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.nodes import Loop, after, changed_by, first, loops, spans, stores, within
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Step
from lessontutor.source.code import Code, names_in
from lessontutor.values import is_plain_data

TOO_SLOW = Cause("too-slow", "It was stopped, because it is too slow or endless.")
TOO_SLOW_IN_ALL = Cause(
    "too-slow",
    "It was stopped, because it is too slow to finish all the cases. It is right on {right:,} of "
    "the {cases:,}. Look for work that is done again and again.",
)
BY_HALT = {
    "output": Cause(
        "endless-output", "It was stopped, because it prints far too much or without end."
    ),
    "memory": Cause("too-much-memory", "It was stopped, because it fills the computer's memory."),
    "waiting": Cause("waits", "It was stopped, because it waits or sleeps for too long."),
    "died": Cause("python-stopped", "It made Python itself stop."),
}
FEEDS_ITSELF = Cause(
    "loop-feeds-itself",
    "The loop on line {line} never ends: it adds to `{name}` while it goes over it.",
)
STILL_RUNNING = Cause(
    None,
    "The `while` loop on line {line} may be infinite. Check its condition, and what changes it.",
)


def stopped(attempt: Attempt) -> Finding:
    code, outcome = attempt.code, attempt.failure.outcome
    if attempt.too_slow:
        return TOO_SLOW_IN_ALL.found(right=len(attempt.trials), cases=len(attempt.job.cases))
    found = BY_HALT.get(outcome.halt, TOO_SLOW).found()
    if outcome.halt in ("died", "time") or outcome.loading or not loops(code):
        return found
    steps = _last_steps(attempt)
    loop = _caught_in(code, steps)
    if isinstance(loop, ast.For) and _adds_to_its_items(loop):
        return FEEDS_ITSELF.at(code, loop, name=loop.iter)
    if not isinstance(loop, ast.While) or not _goes_round(loop, steps):
        return found
    prints = outcome.halt == "output" or outcome.dialogue.count("\n") > 100
    found = _endless(code, loop, steps, prints) or found.followed_by(STILL_RUNNING.at(code, loop))
    slip = repairs.slip(attempt)
    return slip.behind(found) if slip else found


def _last_steps(attempt: Attempt) -> list[Step]:
    """Give the second half of a recording that was cut off. By then the code goes in circles."""
    if not attempt.trace.halt:
        return []
    steps = [step for step in attempt.trace.steps if step.event == "line"]
    return steps[len(steps) // 2 :]


def _caught_in(code: Code, steps: list[Step]) -> Loop | None:
    """Find the loop that these steps never leave."""
    if not steps:
        return None
    outermost = min(step.depth for step in steps)
    lines = [step.line for step in steps if step.depth == outermost]
    for loop in reversed(loops(code)):
        if loop.lineno == min(lines) and spans(loop, max(lines)):
            return loop
    return None


def _goes_round(loop: ast.While, steps: list[Step]) -> bool:
    """With fewer rounds than this in the recording, it may only be one round that is slow."""
    return sum(step.line == loop.lineno for step in steps) >= 3


def _adds_to_its_items(loop: ast.For) -> bool:
    in_place = [line for line in within(loop, ast.stmt) if not isinstance(line, ast.Assign)]
    return ast.unparse(loop.iter) in map(changed_by, in_place)


ENDLESS_LOOP = Cause(
    "endless-loop", "It was stopped{printing}: the `while` loop on line {line} never ends."
)


def _endless(code: Code, loop: ast.While, steps: list[Step], prints: bool) -> Finding | None:
    """Show that a loop never ends, by a condition that never changes."""
    found = ENDLESS_LOOP.at(code, loop, printing=" while printing without end" if prints else "")
    if isinstance(loop.test, ast.Constant):
        return found.adding("Its condition is always true, and no `break` is reached.")
    rounds = [step.variables for step in steps if step.line == loop.lineno]
    values = {name: rounds[0][name] for name in names_in(loop.test) if name in rounds[0]}
    changes = any(seen.get(name) != values[name] for seen in rounds for name in values)
    if changes or "random" in names_in(loop.test) or not any(map(is_plain_data, values.values())):
        return None
    return found.adding(_why_it_stays(code, loop, values, {step.line for step in steps}))


def _why_it_stays(code: Code, loop: ast.While, values: dict[str, str], running: set[int]) -> str:
    """Pick the variable that should have ended the loop: a counter, if there is one."""
    names = [name for name in values if values[name].lstrip("-").isdigit()] or list(values)
    name, line = _first_update(code, loop, names) or (names[0], 0)
    stays = f"`{name}` stays `{values[name]}` forever"
    if line in running:
        return f"{stays}: each round ends with it the same again."
    if line:
        skips = any(node.lineno in running for node in within(loop, ast.Continue))
        skipper = "`continue` skips" if skips else "the loop does not reach"
        return f"{stays}, because {skipper} line {code.name_line(line)}, which updates it."
    never = f"{stays}: it is never changed in the loop."
    if outside := first(later for later in after(code, loop) if changed_by(later) == name):
        where = code.name_line(outside)
        return f"{never} Line {where} changes it, but is not indented into the loop."
    return never


def _first_update(code: Code, loop: ast.While, names: list[str]) -> tuple[str, int] | None:
    """Find one of these variables that the loop could change, and the line that would."""
    for name in names:
        for store in stores(code, name):
            if loop in code.above(store):
                return name, store.lineno
    for line in within(loop, ast.stmt):
        if changed_by(line) in names:
            return changed_by(line), line.lineno
    return None

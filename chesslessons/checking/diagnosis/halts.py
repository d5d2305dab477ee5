"""Layer 1: code that had to be stopped."""

import ast

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.running.protocol import Step
from chesslessons.checking.source import Code, names_in
from chesslessons.checking.verdict import Finding

Loop = ast.While | ast.For

_WHY_STOPPED = {
    "time": ("too-slow", "It was stopped, because it is too slow or endless."),
    "output": ("endless-output", "It was stopped, because it prints far too much or without end."),
    "memory": ("too-much-memory", "It was stopped, because it fills the computer's memory."),
    "waiting": ("waits", "It was stopped, because it waits or sleeps for too long."),
    "died": ("python-stopped", "It made Python itself stop."),
}


def explain_halt(attempt: Attempt) -> Finding:
    """Say why a run was stopped, and which loop it was caught in."""
    halt = attempt.failure.outcome.halt
    mistake, text = _WHY_STOPPED[halt]
    if (
        halt == "died"
        or attempt.failure.outcome.loading
        or not attempt.code.every(ast.While, ast.For, ast.FunctionDef)
    ):
        return Finding(mistake, text)
    steps = [step for step in attempt.trace.steps if step.event == "line"]
    loop = _stuck_loop(attempt.code, steps) if attempt.trace.halt else None
    if not loop:
        return Finding(mistake, text)
    line = loop.lineno
    rounds = [step for step in steps[len(steps) // 2 :] if step.line == line]
    if isinstance(loop, ast.For):
        if growing := _growing(loop):
            why = (
                f"The loop on line {line} adds to `{growing}` while it goes over it, so it never "
                "ends."
            )
            return Finding("loop-feeds-itself", f"It was stopped. {why}", line)
        return Finding(mistake, text)
    why = _why_endless(loop, rounds, {step.line for step in steps[len(steps) // 2 :]})
    if not why:
        why = (
            f"The `while` loop on line {line} was still running. Does its condition ever become "
            "false?"
        )
        return Finding(mistake, f"{text} It may be an infinite loop. {why}", line)
    # Whether time or memory runs out first depends on the machine, so neither is named.
    stopped = "It was stopped" + " while printing without end" * (halt == "output")
    return Finding(
        "endless-loop", f"{stopped}: the `while` loop on line {line} never ends. {why}", line
    )


def too_slow(attempt: Attempt) -> Finding:
    """Explain right answers that take too long in all."""
    return Finding(
        "too-slow",
        f"{attempt.task.subject.capitalize()} is right on the first {len(attempt.trials):,} cases, "
        "but it is too slow to finish them all. Look for work that is done again and again.",
    )


def _stuck_loop(code: Code, steps: list[Step]) -> Loop | None:
    """Find the innermost loop that the second half of a run never leaves."""
    late = steps[len(steps) // 2 :]
    depth = min((step.depth for step in late), default=0)
    lines = [step.line for step in late if step.depth == depth]
    loops: list[Loop] = [*code.every(ast.For), *code.every(ast.While)]
    holding = [
        loop
        for loop in loops
        if lines and loop.lineno == min(lines) and max(lines) <= (loop.end_lineno or 0)
    ]
    return holding[-1] if holding else None


def _growing(loop: ast.For) -> str:
    calls = (node.func for node in ast.walk(loop) if isinstance(node, ast.Call))
    lists = [
        ast.unparse(f.value)
        for f in calls
        if isinstance(f, ast.Attribute) and f.attr in ("append", "insert", "extend")
    ]
    added = [ast.unparse(node.target) for node in ast.walk(loop) if isinstance(node, ast.AugAssign)]
    return next((name for name in lists + added if name == ast.unparse(loop.iter)), "")


def _why_endless(loop: ast.While, rounds: list[Step], running: set[int]) -> str:
    if isinstance(loop.test, ast.Constant):
        return "Its condition is always true, and no `break` is reached, so it runs forever."
    watched = [name for name in names_in(loop.test) if rounds and name in rounds[0].variables]
    values = {name: {step.variables.get(name) for step in rounds} for name in watched}
    if not watched or any(len(seen) > 1 for seen in values.values()):
        return ""
    if all("…" in str(seen) or "very large" in str(seen) for seen in values.values()):
        return ""
    updates = [
        node
        for node in ast.walk(loop)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in watched
    ]
    numbers = [name for name in watched if rounds[0].variables[name].lstrip("-").isdigit()]
    updates.sort(key=lambda node: node.id not in numbers)
    name = updates[0].id if updates else (numbers or watched)[0]
    stays = f"`{name}` stays `{rounds[0].variables[name]}` forever"
    if updates and updates[0].lineno not in running:
        skips = any(isinstance(n, ast.Continue) and n.lineno in running for n in ast.walk(loop))
        how = "`continue` skips" if skips else "the loop does not reach"
        return (
            f"{stays}, because {how} line {updates[0].lineno}, so it is not updated in every round."
        )
    if not numbers and not updates:
        return f"Nothing in its condition ever changes ({stays}), so the condition stays true."
    return f"{stays}: it is never increased or changed, so the condition stays true."

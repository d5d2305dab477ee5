"""Layer 2: a function or a variable that does not keep to the exercise's contract."""

import ast
import re
from difflib import get_close_matches
from itertools import pairwise

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.source import Code, called, names_in
from chesslessons.checking.tasks import FunctionTask
from chesslessons.checking.verdict import Finding


def missing(attempt: Attempt) -> Finding:
    """Explain why the code has no function or variable of the right name."""
    code, name = attempt.code, attempt.job.name
    stores = [n for n in code.every(ast.Name) if isinstance(n.ctx, ast.Store)]
    if not isinstance(attempt.task, FunctionTask):
        close = get_close_matches(name, [store.id for store in stores], n=1)
        advice = f" Yours is called `{close[0]}`: check the spelling." if close else ""
        return Finding("missing-variable", f"The code must set a variable `{name}`.{advice}")
    if own := code.function(name):
        if again := [store for store in stores if store.id == name]:
            text = (
                f"Line {again[0].lineno} uses the name `{name}` for a variable, which overwrites "
                "your function. Give the variable another name."
            )
            return Finding("function-overwritten", text, again[0].lineno)
        text = (
            f"`{name}` is defined inside another block (line {own.lineno}), where it cannot be "
            "called from outside. Start its `def` at the left margin."
        )
        return Finding("function-hidden", text, own.lineno)
    others = {function.name: function for function in code.every(ast.FunctionDef)}
    close = get_close_matches(name, others, n=1, cutoff=0.5) or [
        other for other, function in others.items() if function.args.args
    ]
    if close:
        line = others[close[0]].lineno
        return Finding(
            "wrong-function-name",
            f"The function must be named exactly `{name}`, but on line {line} yours is called "
            f"`{close[0]}`. The spelling and the capital letters of a name matter.",
            line,
        )
    return Finding(
        "missing-function",
        f"There is no function called `{name}`. The exercise asks you to define one with `def`, "
        "which takes its values as parameters and returns the answer.",
    )


def broken_call(attempt: Attempt) -> Finding | None:
    """Find what stops a function from being called and answering at all."""
    task, (case, outcome, _) = attempt.task, attempt.failure
    if not isinstance(task, FunctionTask) or outcome.loading:
        return None
    name, own = task.exercise.name, attempt.code.function(attempt.job.name)
    line = own.lineno if own else 0
    crash = outcome.crash
    if crash and not crash.lines and re.search(r"takes .* argument|missing \d+ req", crash.text):
        wanted = _parameters(task)
        has = f"Yours has {_counted(len(own.args.args))}. " if own else ""
        return Finding(
            "wrong-parameters",
            f"`{name}` must take {_counted(len(case))}: `{name}({', '.join(wanted)})`. {has}"
            "Each value that the caller gives needs its own parameter in the `def` line.",
            line,
        )
    if outcome.starved:
        return Finding(
            "input-inside-function",
            f"On line {outcome.starved}, `input` is called inside the function. A function gets "
            "its values from its parameters, so any asking belongs outside it.",
            outcome.starved,
        )
    if outcome.changed and task.is_right(case, outcome):
        return Finding(
            "changes-argument",
            "The answer is right, but your function changes the list or dictionary that it was "
            "given, so the caller loses it. Work on a copy, or build a new one.",
            line,
        )
    if crash or outcome.halt or outcome.exited or outcome.value is not None:
        return None
    returns = [node for node in ast.walk(own) if isinstance(node, ast.Return)] if own else []
    if outcome.dialogue and all(not r.value or called(r.value) == "print" for r in returns):
        prints = (
            [n.lineno for n in ast.walk(own) if isinstance(n, ast.Call) and called(n) == "print"]
            if own
            else []
        )
        return Finding(
            "print-instead-of-return",
            f"`{name}` prints its answer but does not return it, so the caller gets `None`. "
            "`print` only shows a value; `return` hands it back.",
            max(prints, default=line),
        )
    if own and not any(node.value for node in returns):
        what = "has a `return` with no value after it" if returns else "has no `return`"
        return Finding(
            "missing-return",
            f"`{name}` {what}. It does not return its answer, so the caller gets `None`.",
            returns[0].lineno if returns else line,
        )
    return None


def remembers(attempt: Attempt) -> Finding | None:
    """Find a function whose answer depends on the calls before it."""
    if not isinstance(attempt.task, FunctionTask) or "random" in attempt.code.text:
        return None
    case, first = attempt.failure.case, attempt.trials[0].case
    again = attempt.afresh(case, case, first, case)
    if all(
        trial.outcome.value == attempt.failure.outcome.value
        for trial in again
        if trial.case is case
    ):
        return None
    return Finding(
        "remembers-earlier-calls",
        "The same call gives another answer when it is made again. So the function keeps "
        "something from one call to the next, such as a global variable that is never reset. "
        "Give it its starting value inside the function.",
        next((node.lineno for node in attempt.code.every(ast.Global)), 0),
    )


def loose_ends(attempt: Attempt) -> Finding | None:
    """Find what a function leaves undone: a path with no return, or a parameter not used."""
    outcome = attempt.failure.outcome
    if not isinstance(attempt.task, FunctionTask):
        return None
    if outcome.exited:
        text = (
            f"Line {outcome.exited} stops the whole program with `exit`. A function ends by "
            "`return`."
        )
        return Finding("exit-in-function", text, outcome.exited)
    own = attempt.code.function(attempt.job.name)
    if not own:
        return None
    if outcome.value is None and _runs_off_the_end(attempt, own):
        return Finding(
            "no-return-on-this-path",
            "For this input the function reaches its end without a `return`, so it gives `None`. "
            "Every path through it must return an answer, also when no `if` is true.",
            own.lineno,
        )
    return _ignored_parameter(attempt.code, own)


def source_of_none(attempt: Attempt) -> Finding | None:
    """Find the last of the learner's functions that gave None although it has answers to give."""
    for before, step in list(pairwise(attempt.trace.steps))[::-1]:
        own = attempt.code.function(step.function)
        if own and step.detail == "None" and not before.crash and "return " in ast.unparse(own):
            text = (
                f"`{own.name}` (line {own.lineno}) reaches its end without a `return` for this "
                "input: a case is missing, as none of its branches fits."
            )
            return Finding("no-return-on-this-path", text, own.lineno)
    return None


def _runs_off_the_end(attempt: Attempt, own: ast.FunctionDef) -> bool:
    steps = attempt.trace.steps
    returns = [node for node in ast.walk(own) if isinstance(node, ast.Return)]
    last = steps[-1].line if steps and not attempt.trace.halt else 0
    return bool(last) and not any(r.lineno <= last <= (r.end_lineno or 0) for r in returns)


def _ignored_parameter(code: Code, own: ast.FunctionDef) -> Finding | None:
    used = [name for statement in own.body for name in names_in(statement)]
    for parameter in own.args.args:
        if parameter.arg in used:
            continue
        outside = set(names_in(code.tree, ast.Store)) - set(names_in(own, ast.Store))
        stray = [
            name
            for name in used
            if name in outside and name not in ast.unparse(own.args).split(", ")
        ]
        instead = (
            f" It reads the global variable `{stray[0]}` from outside instead." if stray else ""
        )
        if parameter.arg in names_in(own, ast.Store):
            instead += " A loop variable or an assignment of the same name overwrites it."
        effect = "and its answer is fixed (hard-coded), whatever is given there"
        if any(other.arg in used for other in own.args.args):
            effect = "although the right answer depends on it"
            if _looks_for_fixed_text(code, own):
                instead += " Does a fixed (hard-coded) text stand in its place?"
        return Finding(
            "ignores-parameter",
            f"`{own.name}` never uses its parameter `{parameter.arg}`, so it ignores that value, "
            f"{effect}.{instead}",
            own.lineno,
        )
    return None


def _looks_for_fixed_text(code: Code, own: ast.FunctionDef) -> bool:
    texts = (n for n in ast.walk(own) if isinstance(n, ast.Constant) and isinstance(n.value, str))
    holders = [code.parents[text] for text in texts]
    return any(isinstance(h, ast.Compare) or called(h) in ("count", "startswith") for h in holders)


def _parameters(task: FunctionTask) -> list[str]:
    model = Code.of(task.exercise.solution).function(task.exercise.name)
    return [parameter.arg for parameter in model.args.args] if model else ["..."]


def _counted(number: int) -> str:
    word = ("no", "one", "two", "three", "four")[number] if number < 5 else str(number)
    return f"{word} parameter{'s' * (number != 1)}"

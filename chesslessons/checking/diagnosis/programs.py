"""Layer 2: a program that reads wrongly, or does not call its function as it should."""

import ast

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.source import names_in
from chesslessons.checking.tasks import ProgramTask
from chesslessons.checking.values import show
from chesslessons.checking.verdict import Finding


def reads_too_much(attempt: Attempt) -> Finding | None:
    """Explain an input that finds no line left, or would have."""
    case, outcome, _ = attempt.failure
    line = outcome.starved
    if not line:
        return _reads_in_parts(attempt)
    handlers = [ast.unparse(h.type) for h in attempt.code.every(ast.ExceptHandler) if h.type]
    if "EOFError" in str(handlers) and not (outcome.crash or outcome.halt):
        return None
    typed = attempt.job.typed if outcome.loading else case
    given = f"only {_lines(len(typed))}" if typed else "no input"
    text = f"On line {line} it calls `input` again, but this exercise gives {given}. "
    if not typed:
        return Finding(
            "extra-input", f"Line {line} calls `input`, but this exercise gives no input.", line
        )
    reads = [call for call in attempt.code.calls("input") if call.lineno == line]
    if reads and attempt.code.around(reads[0], ast.While, ast.For):
        advice = (
            "That `input` is in a loop, which keeps asking for more input. Read once, answer "
            "once, and end."
        )
        return Finding("input-in-loop", text + advice, line)
    if isinstance(attempt.task, ProgramTask) and attempt.task.is_right(case, outcome):
        advice = (
            "The answer before it is right, but a judge has nothing to type for this extra "
            "`input`, such as a closing 'press Enter', and the program crashes there. Take it "
            "out."
        )
        return Finding("input-after-answer", text + advice, line)
    advice = (
        "Each `input` reads a new line, so there is one extra input. Read each value once, and "
        "keep it in a variable."
    )
    return Finding("extra-input", text + advice, line)


def _reads_in_parts(attempt: Attempt) -> Finding | None:
    """Explain a crash on a line that was typed whole, in a program that asks for it bit by bit."""
    case, outcome, _ = attempt.failure
    reads = [call.lineno for call in attempt.code.calls("input")]
    if not (isinstance(attempt.task, ProgramTask) and outcome.crash and case):
        return None
    if (
        len(reads) <= len(case)
        or outcome.crash.line not in reads
        or outcome.crash.kind == "NameError"
    ):
        return None
    if not attempt.task.exercise.solution or attempt.code.every(ast.While):
        return None
    return Finding(
        "extra-input",
        f"It calls `input` {len(reads)} times, but this exercise gives only {_lines(len(case))}, "
        "so "
        f"there are too many inputs. Line {outcome.crash.line} gets a whole line, where it expects "
        "a part of one. Read each line once, and take it apart afterwards.",
        outcome.crash.line,
    )


def never_starts(attempt: Attempt) -> Finding | None:
    """Find a function that is never called, or input that is never read."""
    task, code, (case, outcome, _) = attempt.task, attempt.code, attempt.failure
    if not isinstance(task, ProgramTask) or outcome.halt:
        return None
    if outcome.crash:
        kept = [call for call in code.calls("print") if isinstance(code.parents[call], ast.Assign)]
        if kept and not code.calls("input") and task.exercise.solution:
            text = (
                f"Line {kept[0].lineno} asks with `print`, which reads nothing and returns "
                "`None`. Reading needs `input`."
            )
            return Finding("print-for-input", text, kept[0].lineno)
        uses_argv = "argv" in code.line(outcome.crash.line)
        text = "It takes its input from the command line (`sys.argv`). Read it with `input()`."
        return Finding("reads-arguments", text, outcome.crash.line) if uses_argv else None
    silent = not task.answer(outcome)
    for function in code.every(ast.FunctionDef):
        needed = function.name == task.job.name and not outcome.calls
        in_braces = f"{{{function.name}(" in outcome.output
        if (needed or silent) and not (code.calls(function.name) or in_braces):
            named = function.name in names_in(code.tree)
            how = (
                "Its name alone does nothing: a call needs round brackets (parentheses)."
                if named
                else "A `def` only defines it; you must also call it."
            )
            text = (
                f"The function `{function.name}` on line {function.lineno} is never called. {how}"
            )
            return Finding("function-never-called", text, function.lineno)
    for test in (node.test for node in code.every(ast.If) if "name_" in ast.unparse(node.test)):
        if silent and "'__main__'" not in ast.unparse(test):
            text = (
                f"The test on line {test.lineno} is never true, so your main code is never run. "
                'It must read `__name__ == "__main__"`, with two underscores on each side.'
            )
            return Finding("misspelt-main-guard", text, test.lineno)
    if outcome.reads >= len(case) or outcome.exited or "<built-in" in outcome.output:
        return None
    if outcome.reads:
        text = (
            f"Your program reads only {_lines(outcome.reads)} of input, but there are "
            f"{_lines(len(case))}. Each line needs its own `input()`."
        )
        return Finding("reads-too-little", text)
    if code.calls("input"):
        return None
    text = (
        "Your program never reads its input: it does not call `input()`. So it works with fixed "
        "(hard-coded) values, whatever is typed."
    )
    return Finding("no-input", text)


def misuses_function(attempt: Attempt) -> Finding | None:
    """Explain a right function that the program calls wrongly."""
    task = attempt.task
    if not isinstance(task, ProgramTask) or not task.job.name:
        return None
    name, calls = task.job.name, attempt.failure.outcome.calls
    if not calls:
        text = (
            f"Your function `{name}` is right, but it is not called in this run. The program must "
            "call it and print its result."
        )
        return Finding("function-never-called", text)
    call = calls[-1]
    made = f"`{name}({', '.join(show(argument, 40) for argument in call.arguments)})`"
    start = f"Your function is right, but line {call.line} calls it as {made}"
    if all(trial.outcome.calls == calls for trial in attempt.trials):
        text = (
            f"{start}, whatever is typed. That is a fixed (hard-coded) value: the input is "
            "ignored. Pass it to the function."
        )
        return Finding("input-not-passed", text, call.line)
    printed = task.meaning(attempt.answer(attempt.failure))
    if printed is not None and printed != str(call.result):
        text = (
            f"{start}, which returns `{show(call.result)}`, and then `{printed}` is printed. Keep "
            "the result that it returns in a variable, and print that."
        )
        return Finding("result-not-printed", text, call.line)
    if printed is not None and printed != task.meaning(attempt.expected(attempt.failure)):
        text = f"{start}. Those are not the right arguments: compare them with the parameters."
        return Finding("wrong-call", text, call.line)
    return None


def _lines(number: int) -> str:
    return {1: "one line", 2: "two lines"}.get(number, f"{number} lines")

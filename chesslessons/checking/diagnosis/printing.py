"""Layer 2: a program that prints too much or too little."""

import ast
from collections import Counter

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.source import Code, called
from chesslessons.checking.tasks import ProgramTask
from chesslessons.checking.values import cut
from chesslessons.checking.verdict import Finding


def printed_by_line(attempt: Attempt) -> list[tuple[int, str]]:
    """List what the failing run printed after its last read, each piece with its line."""
    trace = attempt.trace
    start = trace.typed_at[-1] if trace.typed_at else 0
    ends = [step.shown for step in trace.steps[1:]] + [len(trace.dialogue)]
    running: dict[int, int] = {}
    pieces = []
    for step, end in zip(trace.steps, ends, strict=False):
        running[step.depth] = step.line
        line = running.get(step.depth - 1, step.line) if step.event == "return" else step.line
        if step.shown >= start and end > step.shown:
            pieces.append((line, trace.dialogue[step.shown : end]))
    return pieces


def prints_too_much(attempt: Attempt) -> Finding | None:
    """Explain several lines where one is wanted."""
    task, code, trial = attempt.task, attempt.code, attempt.failure
    if not isinstance(task, ProgramTask) or "\n" not in attempt.answer(trial):
        return None
    expected = attempt.expected(trial)
    pieces = [(line, text.strip()) for line, text in printed_by_line(attempt) if text.strip()]
    if not pieces or "\n" in expected:
        return None
    for line, times in Counter(line for line, _ in pieces).items():
        prints = [call for call in code.every(ast.Call) if call.lineno == line]
        loop = prints and code.around(prints[0], ast.For, ast.While)
        if loop and (
            times > 1
            or sum(loop.lineno < other <= (loop.end_lineno or 0) for other, _ in pieces) > 1
        ):
            return _print_in_loop(line)
    if nones := [line for line, text in pieces if text == "None"]:
        return Finding(
            "prints-none",
            f"Line {nones[0]} prints an extra `None`. That is the result of a function that prints "
            "but does not return anything. Let it return its answer, or call it without `print`.",
            nones[0],
        )
    if "".join(attempt.answer(trial).split()) == "".join(expected.split()):
        line = pieces[0][0]
        if len(pieces) == 1 and code.calls("readline", "readlines", "read"):
            text = (
                "A line read from `sys.stdin` keeps its newline (line break) at the end, which "
                "splits your sentence. `strip()` removes it."
            )
            return Finding("newline-kept", text, line)
        text = (
            "The words are right, but they are spread over several lines. Each `print` ends with "
            "a new line, so print the whole answer with one."
        )
        return Finding("split-over-lines", text, line)
    said = [(line, task.meaning(text)) for line, text in pieces]
    answers = [(line, meaning) for line, meaning in said if meaning is not None]
    if (
        task.exercise.meaning
        and len(answers) == len(pieces)
        and len({text[:5] for _, text in pieces}) == 1
    ):
        (first, one), (second, other) = answers[:2] if len(answers) > 1 else answers * 2
        if one != other:
            return Finding(
                "prints-two-answers",
                f"It prints both answers, on line {first} and on line {second}, where only one may "
                "run. A separate `if`, or a `print` after an `if`, runs whatever came before. "
                "`elif` and `else` run only if nothing above them did.",
                second,
            )
    extra = [piece for piece in pieces if piece[1] != expected]
    if not extra:
        line = pieces[-1][0]
        text = (
            f"The answer is printed more than once (twice or more), the last time on line {line}. "
            "Print it only once."
        )
        return Finding("prints-answer-twice", text, line)
    line, words = extra[0]
    return Finding(
        "extra-output",
        f"The output must be only one line, but there is extra output: line {line} prints "
        f"`{cut(words.splitlines()[0], 50)}`. Take out any `print` that is left over from testing "
        "or debugging.",
        line,
    )


def prints_too_little(attempt: Attempt) -> Finding | None:
    """Explain a run that prints nothing at all."""
    task, code, outcome = attempt.task, attempt.code, attempt.failure.outcome
    if not isinstance(task, ProgramTask) or outcome.output:
        return None
    if outcome.exited:
        text = (
            f"Line {outcome.exited} stops the whole program with `exit` or `quit`, before the "
            "answer is printed."
        )
        return Finding("exit-too-early", text, outcome.exited)
    prints = code.calls("print", "write")
    looped = [call for call in prints if code.around(call, ast.For, ast.While)]
    if looped and any("\n" in attempt.answer(trial) for trial in attempt.trials):
        return _print_in_loop(looped[0].lineno)
    if any(trial.outcome.output for trial in attempt.trials):
        ran = {step.line for step in attempt.trace.steps}
        tests = [
            node.lineno for node in code.every(ast.If) if node.lineno in ran and not node.orelse
        ]
        where = f" The `if` on line {tests[-1]} has no `else`." if tests else ""
        return Finding(
            "missing-else",
            "It prints nothing for this input, because no branch with a `print` is reached."
            f"{where} Every case needs an answer.",
            tests[-1] if tests else 0,
        )
    if dead := [call for call in prints if _follows_return(code, call)]:
        line = dead[0].lineno
        text = (
            f"The `print` on line {line} is never reached, because it comes after `return`, which "
            "ends the function."
        )
        return Finding("print-after-return", text, line)
    if not prints or _only_prompts(attempt, prints):
        return Finding(
            "no-print",
            "The result is never printed. A file shows nothing by itself, as a notebook's cell "
            "does, and `return` does not show a value either. The `print` for it is missing.",
        )
    return None


def _print_in_loop(line: int) -> Finding:
    return Finding(
        "print-in-loop",
        f"The `print` on line {line} is inside the loop, so it prints several times: a line in "
        "each "
        "round that reaches it. Work the answer out in the loop, and print only once, after the "
        "loop.",
        line,
    )


def _follows_return(code: Code, call: ast.Call) -> bool:
    statement = code.around(call, ast.stmt)
    block = code.block(statement) if statement else []
    return any(isinstance(other, ast.Return) and other.lineno < call.lineno for other in block)


def _only_prompts(attempt: Attempt, prints: list[ast.Call]) -> bool:
    ran = {step.line for step in attempt.trace.steps}
    return all(call.lineno in ran and called(call) == "print" for call in prints)

"""Layer 2: a program that reads or prints too much or too little."""

import ast
from collections import Counter

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.source import Code, called, names_in
from chesslessons.checking.tasks import ProgramTask
from chesslessons.checking.values import cut, show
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
            return Finding(
                "print-in-loop",
                f"The `print` on line {line} is inside the loop, so it prints a line in every "
                "round. Work the answer out in the loop, and print only once, after the loop.",
                line,
            )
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


def _follows_return(code: Code, call: ast.Call) -> bool:
    statement = code.around(call, ast.stmt)
    block = code.block(statement) if statement else []
    return any(isinstance(other, ast.Return) and other.lineno < call.lineno for other in block)


def _only_prompts(attempt: Attempt, prints: list[ast.Call]) -> bool:
    ran = {step.line for step in attempt.trace.steps}
    return all(call.lineno in ran and called(call) == "print" for call in prints)


def _lines(number: int) -> str:
    return {1: "one line", 2: "two lines"}.get(number, f"{number} lines")

"""A program that prints several lines where one is wanted, or nothing at all."""

import ast
from typing import NamedTuple

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Cause, Finding, Priority
from lessontutor.diagnosis.edits.conditions import WRONG_CONDITION
from lessontutor.diagnosis.nodes import before, first, loop_of, spans
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import called
from lessontutor.values import cut


class Printed(NamedTuple):
    line: int
    text: str


def printed_by_line(attempt: Attempt) -> list[Printed]:
    """List the words that the failing run printed after its last read, each piece with its line."""
    trace = attempt.trace
    start = trace.typed_at[-1] if trace.typed_at else 0
    ends = [step.shown for step in trace.steps[1:]] + [len(trace.dialogue)]
    line_at_depth: dict[int, int] = {}
    pieces = []
    for step, end in zip(trace.steps, ends, strict=False):
        line = line_at_depth[step.depth] = step.line
        if step.event == "return":  # What is printed next comes from the caller's line.
            line = line_at_depth.get(step.depth - 1, line)
        if text := trace.dialogue[max(step.shown, start) : end].strip():
            pieces.append(Printed(line, text))
    return pieces


NONE_IS_PRINTED = (
    ": the result of a function or method that does not return anything. Let your function return "
    "its answer, or call it without `print`."
)
PRINTS_NONE = Cause("prints-none", "Line {line} prints an extra `None`" + NONE_IS_PRINTED)
NEWLINE_KEPT = Cause(
    "newline-kept",
    "A line from `sys.stdin` keeps its newline. `strip()` removes it.",
    priority=Priority.SYMPTOM,
)
SPLIT_OVER_LINES = Cause(
    "split-over-lines",
    "The words are right, but they are spread over several lines. Each `print` ends with a new "
    "line, so print the whole answer with one.",
    priority=Priority.SYMPTOM,
)
TWO_ANSWERS = Cause(
    "prints-two-answers",
    "It prints both answers, on lines {first_line} and {line}. A separate `if`, or a `print` after "
    "one, always runs. `elif` and `else` run only if nothing above did.",
    priority=Priority.SYMPTOM,
)
EXTRA_OUTPUT = Cause(
    "extra-output",
    "The output must be only one line, but there is extra output: line {line} prints `{text}`. "
    "Take out any `print` that is left over from testing or debugging.",
    priority=Priority.SYMPTOM,
)
ANSWER_TWICE = Cause(
    "prints-answer-twice",
    "The answer is printed twice or more. Print it only once.",
    priority=Priority.SYMPTOM,
)


def prints_too_much(attempt: Attempt) -> Finding | None:
    """Explain several lines where one is wanted."""
    code = attempt.code
    actual, expected = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if "\n" not in actual or "\n" in expected:
        return None
    pieces = printed_by_line(attempt)
    if not pieces:
        return None
    if found := _answers_in_each_round(attempt, pieces):
        return found
    if none := first(piece for piece in pieces if piece.text == "None"):
        return PRINTS_NONE.at(code, none.line)
    if "".join(actual.split()) == "".join(expected.split()):
        keeps_newline = len(pieces) == 1 and code.calls("readline", "readlines", "read")
        return (NEWLINE_KEPT if keeps_newline else SPLIT_OVER_LINES).at(code, pieces[0].line)
    if _are_opposite_answers(attempt, [piece.text for piece in pieces]):
        return TWO_ANSWERS.at(code, pieces[1].line, first_line=pieces[0].line)
    if extra := first(piece for piece in pieces if piece.text != expected):
        return EXTRA_OUTPUT.at(code, extra.line, text=cut(extra.text.splitlines()[0], 50))
    return ANSWER_TWICE.at(code, pieces[-1].line)


PRINT_IN_LOOP = Cause(
    "print-in-loop",
    "The `print` on line {line} is inside the loop, so it prints several times. Work the answer "
    "out in the loop, and print only once, after the loop.",
)


def _answers_in_each_round(attempt: Attempt, pieces: list[Printed]) -> Finding | None:
    code, expected = attempt.code, attempt.expected(attempt.failure)
    loops = {call.lineno: loop_of(code, call) for call in reversed(code.every(ast.Call))}
    *earlier, last = pieces
    is_only_answer = last.text == expected and all(piece.text != expected for piece in earlier)
    if is_only_answer and not loops.get(last.line):
        return None  # The answer follows the loop, so what the loop prints is only in the way.
    for line, _ in pieces:
        loop = loops.get(line)
        if loop and sum(spans(loop, piece.line) for piece in pieces) > 1:
            return PRINT_IN_LOOP.at(code, line)
    return None


def _are_opposite_answers(attempt: Attempt, texts: list[str]) -> bool:
    """Say whether each text is an answer to some case, and the first two say different things."""
    meanings = [attempt.task.meaning(text) for text in texts]
    if len(texts) < 2 or meanings[0] == meanings[1]:
        return False
    if {attempt.expected(trial) for trial in attempt.trials}.issuperset(texts):
        return True
    begin_alike = len({text[:5] for text in texts}) == 1
    return bool(attempt.program.exercise.meaning) and begin_alike and None not in meanings


EXIT_TOO_EARLY = Cause(
    "exit-too-early",
    "Line {line} stops the whole program with `exit` or `quit`, before it answers.",
)
PRINT_AFTER_RETURN = Cause(
    "print-after-return",
    "The `print` on line {line} is never reached: `return` has ended the function.",
)
NO_PRINT = Cause(
    "no-print",
    "The result is never printed. Unlike a notebook's cell, a file shows nothing by itself, and "
    "`return` does not show a value either. The `print` for it is missing.",
)


def prints_nothing(attempt: Attempt) -> Finding | None:
    code, outcome = attempt.code, attempt.failure.outcome
    if outcome.output:
        return None
    if outcome.exited:
        return EXIT_TOO_EARLY.at(code, outcome.exited)
    prints = code.calls("print", "write")
    looped = first(call for call in prints if loop_of(code, call))
    if looped and _prints_too_much_elsewhere(attempt):
        return PRINT_IN_LOOP.at(code, looped)
    ran = {step.line for step in attempt.trace.steps}
    if any(trial.outcome.output for trial in attempt.trials):
        return _no_branch_prints(attempt, ran)
    for call in prints:
        line = code.around(call, ast.stmt)
        if line and any(isinstance(other, ast.Return) for other in before(code, line)):
            return PRINT_AFTER_RETURN.at(code, call)
    # A print that ran and left no output was a prompt.
    if all(call.lineno in ran and called(call) == "print" for call in prints):
        return NO_PRINT.found()
    return None


def _prints_too_much_elsewhere(attempt: Attempt) -> bool:
    return any(
        "\n" in attempt.answer(trial) and "\n" not in attempt.expected(trial)
        for trial in attempt.trials
    )


NO_BRANCH = Cause(
    "missing-else", "No branch with a `print` is reached. Every case needs an answer."
)
NO_ELSE = Cause(
    "missing-else",
    "No branch with a `print` is reached. The `if` on line {line} has no `else`. Every case needs "
    "an answer.",
)


def _no_branch_prints(attempt: Attempt, ran: set[int]) -> Finding:
    """Explain a program that prints for other inputs, but not for this one."""
    code = attempt.code
    last = first(each for each in reversed(code.every(ast.If)) if _was_passed_by(each, ran))
    cure = repairs.cure(attempt)
    # Some condition of a solution can often be made to fit, so only that of this `if` counts.
    is_far_fetched = cure and last and cure.is_a(WRONG_CONDITION) and cure.line != last.lineno
    if cure and not is_far_fetched:
        return cure
    # An `if` in a loop may be there to skip some rounds, and then needs no `else`.
    if last and not loop_of(code, last):
        return NO_ELSE.at(code, last)
    return NO_BRANCH.at(code, last)


def _was_passed_by(choice: ast.If, ran: set[int]) -> bool:
    """Say whether an `if` with no `else` was reached, and its body was not seen to run."""
    body = choice.body[0].lineno
    is_taken = body != choice.lineno and body in ran
    return choice.lineno in ran and not choice.orelse and not is_taken

"""A program that prints too much or too little."""

import ast

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Findings
from chesslessons.checking.diagnosis import repairs
from chesslessons.checking.diagnosis.nodes import loop_of, spans
from chesslessons.checking.diagnosis.words import say
from chesslessons.checking.source import called
from chesslessons.checking.values import cut


def printed_by_line(attempt: Attempt) -> list[tuple[int, str]]:
    """List the words that the failing run printed after its last read, each piece with its line."""
    trace = attempt.trace
    start = trace.typed_at[-1] if trace.typed_at else 0
    ends = [step.shown for step in trace.steps[1:]] + [len(trace.dialogue)]
    running: dict[int, int] = {}
    pieces = []
    for step, end in zip(trace.steps, ends, strict=False):
        running[step.depth] = step.line
        line = running.get(step.depth - 1, step.line) if step.event == "return" else step.line
        if text := trace.dialogue[max(step.shown, start) : end].strip():
            pieces.append((line, text))
    return pieces


def prints_too_much(attempt: Attempt) -> Findings:
    """Explain several lines where one is wanted."""
    code = attempt.code
    actual, expected = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if "\n" not in actual or "\n" in expected or not (pieces := printed_by_line(attempt)):
        return
    lines, texts = zip(*pieces, strict=True)
    calls = {call.lineno: call for call in code.every(ast.Call)[::-1]}
    loops = {line: loop_of(code, calls[line]) for line in lines if line in calls}
    # If the answer follows the loop, what the loop prints is only in the way.
    is_answered = texts[-1] == expected and expected not in texts[:-1] and not loops.get(lines[-1])
    for line, loop in loops.items():
        if loop and sum(spans(loop, other) for other in lines) > 1 and not is_answered:
            yield say.print_in_loop.at(code, line)
    if "None" in texts:
        yield say.prints_none.at(code, lines[texts.index("None")])
    if "".join(actual.split()) == "".join(expected.split()):
        keeps_newline = len(pieces) == 1 and code.calls("readline", "readlines", "read")
        yield (say.newline_kept if keeps_newline else say.split_over_lines).at(code, lines[0])
    meanings = [attempt.task.meaning(text) for text in texts]
    are_answers = {attempt.expected(trial) for trial in attempt.trials} >= {*texts}
    if attempt.program.exercise.meaning and len({text[:5] for text in texts}) == 1:
        are_answers |= None not in meanings
    if are_answers and meanings[1:] and meanings[0] != meanings[1]:
        yield say.prints_two_answers.at(code, lines[1], first_line=lines[0])
    for line, text in (piece for piece in pieces if piece[1] != expected):
        yield say.extra_output.at(code, line, text=cut(text.splitlines()[0], 50))
    yield say.prints_answer_twice.at(code, lines[-1])


def prints_too_little(attempt: Attempt) -> Findings:
    """Explain a run that prints nothing at all."""
    code, outcome = attempt.code, attempt.failure.outcome
    if outcome.output:
        return
    if outcome.exited:
        yield say.exit_too_early.at(code, outcome.exited)
    prints = code.calls("print", "write")
    looped = [call for call in prints if loop_of(code, call)]
    if looped and any("\n" in attempt.answer(trial) for trial in attempt.trials):
        yield say.print_in_loop.at(code, looped[0])
    ran = {step.line for step in attempt.trace.steps}
    if any(trial.outcome.output for trial in attempt.trials):
        # An `if` that is there to skip some rounds needs no `else`, and a repair shows that.
        yield from (found for found in repairs.cure(attempt) if found.cause is not say.missing_step)
        untaken = (n for n in code.every(ast.If)[::-1] if n.body[0].lineno not in ran - {n.lineno})
        last = next((node for node in untaken if not node.orelse and node.lineno in ran), None)
        if_line = None if last and loop_of(code, last) else last
        yield say.missing_else.at(code, last, silent=True, if_line=if_line)
    for call in prints:
        block = code.block(code.around(call, ast.stmt) or call)
        if any(isinstance(other, ast.Return) and other.lineno < call.lineno for other in block):
            yield say.print_after_return.at(code, call)
    # A print that ran and left no output was a prompt.
    if all(call.lineno in ran and called(call) == "print" for call in prints):
        yield say.no_print.found()

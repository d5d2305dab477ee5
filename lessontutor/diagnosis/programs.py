"""A program that reads its input, or calls its function, in the wrong way."""

import ast

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.crashes.parts import failed_part
from lessontutor.diagnosis.nodes import caught, loop_of
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import Code, called, names_in
from lessontutor.values import show
from lessontutor.words import spelt


def never_starts(attempt: Attempt) -> Finding | None:
    """Find a function that is never called, or input that is never read."""
    return _never_called(attempt) or _misspelt_main_guard(attempt) or _reads_too_little(attempt)


_MUST_CALL = "A `def` only defines it; you must also call it."
NEVER_CALLED = Cause(
    "function-never-called", "The function `{name}` on line {line} is never called."
)


def _never_called(attempt: Attempt) -> Finding | None:
    code, outcome = attempt.code, attempt.failure.outcome
    is_silent = not attempt.answer(attempt.failure)
    lacks_call = attempt.task.wanted(attempt.failure.case).calls and not outcome.calls
    for own in code.every(ast.FunctionDef):
        is_needed = is_silent or (own.name == attempt.job.name and lacks_call)
        lacks_an_f = "{" + own.name + "(" in outcome.output  # Then the call stands in a string.
        if not is_needed or code.calls(own.name) or lacks_an_f:
            continue
        found = NEVER_CALLED.at(code, own, name=own.name)
        if own.name in names_in(code.tree):
            return found.adding(
                "Its name alone does nothing: a call needs round brackets (parentheses)."
            )
        return found.adding(_MUST_CALL)
    return None


MISSPELT_MAIN_GUARD = Cause(
    "misspelt-main-guard",
    "The test on line {line} is never true, so your main code is never run. It must read "
    '`__name__ == "__main__"`, with two underscores on each side.',
)


def _misspelt_main_guard(attempt: Attempt) -> Finding | None:
    if attempt.answer(attempt.failure):
        return None
    for choice in attempt.code.every(ast.If):
        test = ast.unparse(choice.test)
        if "name_" in test and "'__main__'" not in test:
            return MISSPELT_MAIN_GUARD.at(attempt.code, choice.test)
    return None


READS_TOO_LITTLE = Cause(
    "reads-too-little",
    "Your program reads only {read} of input, out of {given}. Each needs its own `input()`.",
)
NO_INPUT = Cause(
    "no-input",
    "Your program never calls `input()`, so it works with fixed values, whatever is typed.",
)


def _reads_too_little(attempt: Attempt) -> Finding | None:
    case, outcome, _ = attempt.failure
    lacks_brackets = "<built-in" in outcome.output  # `input` was printed, and not called.
    has_spare_lines = 0 < attempt.task.wanted(case).reads < len(case)
    if outcome.reads >= len(case) or has_spare_lines or outcome.exited or lacks_brackets:
        return None
    if outcome.reads:
        found = READS_TOO_LITTLE.found(read=spelt(outcome.reads, "line"), given=len(case))
        return found.followed_by(_miscounted(attempt))
    return None if attempt.code.calls("input") else NO_INPUT.found()


def _varies_in_length(attempt: Attempt) -> bool:
    return len({len(case) for case in attempt.job.cases}) > 1


def _miscounted(attempt: Attempt) -> Finding | None:
    """Where the number of lines varies, a loop must read them, and it may run too often or not."""
    return repairs.repair(attempt) if _varies_in_length(attempt) else None


_AGAIN = "On line {line} it calls `input` again, but this exercise gives only {given}. "
UNEXPECTED_INPUT = Cause(
    "extra-input", "On line {line} it calls `input`, but this exercise gives no input."
)
ONE_ROUND_TOO_MANY = Cause(
    "extra-input", "On line {line} it calls `input`, but this exercise gives only {given}."
)
INPUT_IN_LOOP = Cause(
    "input-in-loop", _AGAIN + "That `input` is in a loop, which keeps asking for more input."
)
INPUT_AFTER_ANSWER = Cause(
    "input-after-answer",
    _AGAIN + "The answer before it is right. Take out that extra `input`, even if it is a pause.",
)
EXTRA_INPUT = Cause(
    "extra-input",
    _AGAIN + "Each `input` reads a new line, so there is one extra input. Read each value once, "
    "and keep it in a variable.",
)


def reads_too_much(attempt: Attempt) -> Finding | None:
    """Explain an input that finds no line left."""
    code = attempt.code
    case, outcome, _ = attempt.failure
    line = outcome.starved
    reads_to_the_end = "EOFError" in caught(code) and not outcome.broke_off
    if not line or reads_to_the_end:
        return None
    typed = attempt.job.typed if outcome.loading else case
    if not typed:
        return UNEXPECTED_INPUT.at(code, line)
    given = spelt(len(typed), "line")
    if any(call.lineno == line and loop_of(code, call) for call in code.calls("input")):
        if miscounted := _miscounted(attempt):
            return ONE_ROUND_TOO_MANY.at(code, line, given=given).followed_by(miscounted)
        found = INPUT_IN_LOOP.at(code, line, given=given)
        ours = Code.of(attempt.task.exercise.solution)
        if _varies_in_length(attempt) or any(loop_of(ours, call) for call in ours.calls("input")):
            return found
        return found.adding("Read once, answer once, and end.")
    if (
        attempt.kind is Kind.PROGRAM
        and not outcome.loading
        and attempt.task.is_right(case, outcome)
    ):
        return INPUT_AFTER_ANSWER.at(code, line, given=given)
    return EXTRA_INPUT.at(code, line, given=given)


PRINT_FOR_INPUT = Cause(
    "print-for-input", "Line {line} asks with `print`, which reads nothing. Reading needs `input`."
)
READS_ARGUMENTS = Cause(
    "reads-arguments",
    "It takes its input from the command line (`sys.argv`). Read it with `input()`.",
)
READS_IN_PARTS = Cause(
    "extra-input",
    "It calls `input` {times} times, but this exercise gives only {given}. Line {line} gets a "
    "whole line, not a part of one. Read each line once, and take it apart afterwards.",
)


def reads_wrongly(attempt: Attempt) -> Finding | None:
    """Explain a crash that comes from the way in which the input is asked for."""
    code = attempt.code
    case, outcome, _ = attempt.failure
    crash, reads = outcome.crash, [call.lineno for call in code.calls("input")]
    if not (crash and case and attempt.task.exercise.solution):
        return None
    if not reads:
        for call in code.calls("print"):
            if isinstance(code.parents[call], ast.Assign):
                return PRINT_FOR_INPUT.at(code, call)
    if "argv" in ast.unparse(failed_part(code, crash)):
        return READS_ARGUMENTS.at(code, crash.line)
    reads_in_parts = len(reads) > len(case) and not code.every(ast.While)
    if reads_in_parts and crash.line in reads and crash.kind != "NameError":
        return READS_IN_PARTS.at(code, crash.line, times=len(reads), given=spelt(len(case), "line"))
    return None


ONLY_THE_EXAMPLES = Cause(
    "only-the-examples", "It works only for the example that line {line} holds, not for any input."
)


def only_the_examples(attempt: Attempt) -> Finding | None:
    """Spot a program that knows the published examples and nothing else."""
    task, code = attempt.program, attempt.code
    examples = task.exercise.examples
    shown = [trial for trial in attempt.trials if task.original[trial.case] in examples]
    if task.job.name or not shown or not shown[0].right:
        return None
    others = [trial for trial in attempt.trials if task.original[trial.case] not in examples]
    answers = {task.meaning(attempt.answer(trial)) for trial in others}
    if len(answers) != 1 and any(trial.right for trial in others):
        return None
    texts = {*examples[0], " ".join(examples[0]), *map(attempt.expected, shown)}
    for node in code.every(ast.Constant):
        if node.value in texts and called(code.parents[node]) != "input":
            return ONLY_THE_EXAMPLES.at(code, node)
    return None


NOT_CALLED_THIS_TIME = Cause(
    "function-never-called",
    "The function `{name}` is right, but it is not called in this run. " + _MUST_CALL,
)
_CALLS_IT = "Your function is right, but line {line} calls it as `{call}`"
RESULT_NOT_PRINTED = Cause(
    "result-not-printed",
    _CALLS_IT + ", which returns `{result}`, and then `{printed}` is printed. Keep the result in a "
    "variable, and print that.",
)
FIXED_CALL = Cause("wrong-call", _CALLS_IT + ", whatever is typed: the input is ignored.")
WRONG_CALL = Cause(
    "wrong-call", _CALLS_IT + ". Those are the wrong arguments: compare with the parameters."
)


def misuses_function(attempt: Attempt) -> Finding | None:
    """Explain a right function that the program calls wrongly."""
    task, code, failure = attempt.task, attempt.code, attempt.failure
    name, calls, wanted = task.job.name, failure.outcome.calls, task.wanted(failure.case)
    if not wanted.calls:
        return None
    if not calls:
        return NOT_CALLED_THIS_TIME.found(name=name)
    if task.meaning(task.answer(failure.case, wanted)) != str(wanted.calls[-1].result):
        return None  # What is to be printed is not simply the function's result.
    printed = task.meaning(attempt.answer(failure))
    if printed is None:
        return None
    arguments, result, line = calls[-1]
    call = f"{name}({', '.join(show(argument, 40) for argument in arguments)})"
    if printed != str(result):
        return RESULT_NOT_PRINTED.at(code, line, call=call, result=show(result), printed=printed)
    if printed == task.meaning(attempt.expected(failure)):
        return None
    is_fixed = all(trial.outcome.calls == calls for trial in attempt.trials)
    return (FIXED_CALL if is_fixed else WRONG_CALL).at(code, line, call=call)

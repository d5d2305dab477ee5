"""A program that reads, calls its function or prints in the wrong way."""

import ast

from lessontutor.diagnosis import operands, repairs
from lessontutor.diagnosis.causes import Finding, Findings
from lessontutor.diagnosis.nodes import caught, loop_of, spans
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import called, names_in
from lessontutor.values import cut, show
from lessontutor.words import spelt


def never_starts(attempt: Attempt) -> Findings:
    """Find a function that is never called, or input that is never read."""
    code, (case, outcome, _) = attempt.code, attempt.failure
    is_silent = not attempt.answer(attempt.failure)
    for own in code.every(ast.FunctionDef):
        is_needed = is_silent or (own.name == attempt.job.name and not outcome.calls)
        if is_needed and not code.calls(name := own.name) and f"{{{name}(" not in outcome.output:
            is_named = name in names_in(code.tree)
            yield say.function_never_called.at(code, own, name=name, is_named=is_named)
    for node in code.every(ast.If) if is_silent else ():
        if "name_" in ast.unparse(node.test) and "'__main__'" not in ast.unparse(node.test):
            yield say.misspelt_main_guard.at(code, node.test)
    if outcome.reads < len(case) and not outcome.exited and "<built-in" not in outcome.output:
        if outcome.reads:
            found = say.reads_too_little.found(spelt(outcome.reads, "line"), len(case))
            yield next(_miscounted(attempt, found), found)
        if not code.calls("input"):
            yield say.no_input.found()


def reads_too_much(attempt: Attempt) -> Findings:
    """Explain an input that finds no line left."""
    code, (case, outcome, _) = attempt.code, attempt.failure
    is_meant = "EOFError" in caught(code) and not (outcome.crash or outcome.halt)
    if not (line := outcome.starved) or is_meant:
        return
    if not (typed := attempt.job.typed if outcome.loading else case):
        yield say.extra_input.at(code, line)
    given, once = spelt(len(typed), "line"), len(set(map(len, attempt.job.cases))) < 2
    if any(call.lineno == line and loop_of(code, call) for call in code.calls("input")):
        yield from _miscounted(attempt, say.extra_input.at(code, line, given=given))
        yield say.input_in_loop.at(code, line, given=given, once=once)
    if not outcome.loading and attempt.task.is_right(case, outcome):
        yield say.input_after_answer.at(code, line, given=given)
    yield say.extra_input.at(code, line, given=given, again=True)


def reads_wrongly(attempt: Attempt) -> Findings:
    """Explain a crash that comes from the way in which the input is asked for."""
    code, (case, outcome, _) = attempt.code, attempt.failure
    crash, reads = outcome.crash, [call.lineno for call in code.calls("input")]
    if not (crash and case and attempt.task.exercise.solution):
        return
    for call in () if reads else code.calls("print"):
        if isinstance(code.parents[call], ast.Assign):
            yield say.print_for_input.at(code, call)
    if "argv" in ast.unparse(operands.failed_part(code, crash)):
        yield say.reads_arguments.at(code, crash.line)
    reads_in_parts = len(reads) > len(case) and not code.every(ast.While)
    if reads_in_parts and crash.line in reads and crash.kind != "NameError":
        yield say.extra_input.at(code, crash.line, given=spelt(len(case), "line"), times=len(reads))


def only_the_examples(attempt: Attempt) -> Findings:
    """Spot a program that knows the published examples and nothing else."""
    task, code, examples = attempt.program, attempt.code, attempt.program.exercise.examples
    shown = [trial for trial in attempt.trials if task.original[trial.case] in examples]
    if task.job.name or not shown or not shown[0].right:
        return
    others = [trial for trial in attempt.trials if task.original[trial.case] not in examples]
    answers = {task.meaning(attempt.answer(trial)) for trial in others}
    if len(answers) == 1 or not any(trial.right for trial in others):
        texts = {*examples[0], " ".join(examples[0]), *map(attempt.expected, shown)}
        for node in code.every(ast.Constant):
            if node.value in texts and called(code.parents[node]) != "input":
                yield say.only_the_examples.at(code, node)


def misuses_function(attempt: Attempt) -> Findings:
    """Explain a right function that the program calls wrongly."""
    task, code, calls = attempt.task, attempt.code, attempt.failure.outcome.calls
    if task.job.name and not calls:
        yield say.function_never_called.found(name=task.job.name)
    for arguments, result, line in calls[-1:]:
        call = f"{task.job.name}({', '.join(show(argument, 40) for argument in arguments)})"
        if (printed := task.meaning(attempt.answer(attempt.failure))) not in (None, str(result)):
            yield say.result_not_printed.at(code, line, call=call, result=show(result), it=printed)
        if printed not in (None, task.meaning(attempt.expected(attempt.failure))):
            fixed = all(trial.outcome.calls == calls for trial in attempt.trials)
            yield say.wrong_call.at(code, line, call=call, fixed=fixed)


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
    if any("\n" in attempt.answer(t) and "\n" not in attempt.expected(t) for t in attempt.trials):
        yield from (say.print_in_loop.at(code, call) for call in prints if loop_of(code, call))
    ran = {step.line for step in attempt.trace.steps}
    if any(trial.outcome.output for trial in attempt.trials):
        untaken = (n for n in code.every(ast.If)[::-1] if n.body[0].lineno not in ran - {n.lineno})
        last = next((node for node in untaken if not node.orelse and node.lineno in ran), None)
        # An `if` that is there to skip some rounds needs no `else`, and a repair shows that.
        for cure in (cure for cure in repairs.cure(attempt) if cure.cause is not say.missing_step):
            if cure.cause is not say.wrong_condition or not last or cure.line == last.lineno:
                yield cure
        if_line = None if last and loop_of(code, last) else last
        yield say.missing_else.at(code, last, silent=True, if_line=if_line)
    for call in prints:
        block = code.block(code.around(call, ast.stmt) or call)
        if any(isinstance(other, ast.Return) and other.lineno < call.lineno for other in block):
            yield say.print_after_return.at(code, call)
    # A print that ran and left no output was a prompt.
    if all(call.lineno in ran and called(call) == "print" for call in prints):
        yield say.no_print.found()


def _miscounted(attempt: Attempt, found: Finding) -> Findings:
    """Where the number of lines varies, a loop must read them, and it may run too often or not."""
    if len(set(map(len, attempt.job.cases))) > 1:
        yield from map(found.followed_by, repairs.repair(attempt))

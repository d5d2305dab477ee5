"""A program that reads wrongly, or does not call its function as it should."""

import ast

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Finding, Findings
from chesslessons.checking.diagnosis import repairs
from chesslessons.checking.diagnosis.nodes import loop_of
from chesslessons.checking.diagnosis.words import say
from chesslessons.checking.source import called, names_in
from chesslessons.checking.values import show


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
            found = say.reads_too_little.found(_lines(outcome.reads), _lines(len(case)))
            yield next(_miscounted(attempt, found), found)
        if not code.calls("input"):
            yield say.no_input.found()


def reads_too_much(attempt: Attempt) -> Findings:
    """Explain an input that finds no line left."""
    code, (case, outcome, _) = attempt.code, attempt.failure
    handled = [name for h in code.every(ast.ExceptHandler) if h.type for name in names_in(h.type)]
    is_meant = "EOFError" in handled and not (outcome.crash or outcome.halt)
    if not (line := outcome.starved) or is_meant:
        return
    if not (typed := attempt.job.typed if outcome.loading else case):
        yield say.extra_input.at(code, line)
    given, once = _lines(len(typed)), len(set(map(len, attempt.job.cases))) < 2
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
    for call in code.calls("print"):
        if isinstance(code.parents[call], ast.Assign) and not reads:
            yield say.print_for_input.at(code, call)
    on_line = [ast.unparse(node) for node in code.every(ast.expr) if node.lineno == crash.line]
    if "argv" in on_line or "sys.argv" in on_line:
        yield say.reads_arguments.at(code, crash.line)
    reads_in_parts = len(reads) > len(case) and not code.every(ast.While)
    if reads_in_parts and crash.line in reads and crash.kind != "NameError":
        yield say.extra_input.at(code, crash.line, given=_lines(len(case)), times=len(reads))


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
        if len(attempt.trials) > 1 and all(t.outcome.calls == calls for t in attempt.trials):
            yield say.input_not_passed.at(code, line, call=call)
        if (printed := task.meaning(attempt.answer(attempt.failure))) not in (None, str(result)):
            yield say.result_not_printed.at(code, line, call=call, result=show(result), it=printed)
        if printed not in (None, task.meaning(attempt.expected(attempt.failure))):
            yield say.wrong_call.at(code, line, call=call)


def _miscounted(attempt: Attempt, found: Finding) -> Findings:
    """Where the number of lines varies, a loop must read them, and it may run too often or not."""
    if len(set(map(len, attempt.job.cases))) > 1:
        yield from map(found.followed_by, repairs.repair(attempt))


def _lines(number: int) -> str:
    return {1: "one line", 2: "two lines"}.get(number, f"{number} lines")

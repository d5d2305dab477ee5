"""Tell, from the values that were seen, where a run first goes astray."""

import ast
from collections import Counter
from functools import cache
from itertools import chain, repeat, zip_longest
from typing import Any

from lessontutor.diagnosis import solutions
from lessontutor.diagnosis.causes import Finding, Findings, Suspect
from lessontutor.diagnosis.nodes import after, changed_by, inside, loop_of, within
from lessontutor.diagnosis.watching import Seen, Watch
from lessontutor.diagnosis.words import say
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt, edges, is_tiny
from lessontutor.judging.inputs import Spares
from lessontutor.running.protocol import PROBE
from lessontutor.source.code import called, names_in
from lessontutor.values import Opaque, same, show


def difference(attempt: Attempt, suspect: Suspect) -> str:
    """Show the first moment at which the repaired part has another value than it had."""
    code, watch, node = attempt.code, attempt.once(Watch), next(iter(suspect.repair))
    line = code.around(node, ast.stmt)
    top = next((n for n in (node, *code.above(node)) if code.parents.get(n) is line), node)
    name = changed_by(top) if suspect.cause is say.wrong_update else ""
    is_part = isinstance(top, ast.expr) and all(top in (n, *code.above(n)) for n in suspect.repair)
    is_short = len(ast.unparse(top)) < 70
    if not (is_short and watch.of(top)) or not (name or (is_part and names_in(top))):
        return ""
    new = ast.unparse(inside(top, suspect.repair))
    probed = f"{new}\n{PROBE}(0, {name})" if name else f"{PROBE}(0, ({new}))"
    with attempt.overtime():
        runs = attempt.outcomes(code.changed({top: probed}), [attempt.failure.case])
    for seen, (_, wanted) in zip(watch.of(top), runs[0].seen if runs else (), strict=False):
        if isinstance(seen.value, Opaque) or isinstance(wanted, Opaque):
            break
        theirs, ours = watch.shown(seen), watch.shown(seen, wanted)
        if theirs != ours:
            told = f"`{name}` becomes `{theirs}`" if name else watch.told(seen)
            is_answer = isinstance(line, ast.Return) and ", so " not in told
            return "" if is_answer else f"{watch.when(seen)} {told}, but it must be `{ours}`."
    return ""


def set_for_list(attempt: Attempt) -> Findings:
    """Find right items in a wrong order, which is that of a set that was made on the way."""
    theirs, ours = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if type(theirs) is type(ours) is list and sorted(map(repr, theirs)) == sorted(map(repr, ours)):
        watch = attempt.once(Watch)
        is_sorted = watch.code.calls("sort", "sorted", "reverse", "min", "max")
        for seen in () if is_sorted else watch.seen:
            if type(seen.value) is set and {*map(repr, seen.value)} == {*map(repr, ours)}:
                yield say.set_loses_order.at(attempt.code, seen.node)


def never_used(attempt: Attempt) -> Findings:
    """Find work that never reaches the answer, by leaving it out."""
    code, watch = attempt.code, attempt.once(Watch)
    cases = [trial.case for trial in attempt.sample], attempt.once(Spares).cases

    @cache
    def answers(tree: ast.Module) -> list[object]:
        with attempt.overtime():
            runs = [run for some in cases if some for run in attempt.outcomes(tree, some).values()]
        return [(run.value, run.output, run.halt, bool(run.crash)) for run in runs]

    answering = [*code.every(ast.Return), *code.calls("print")]
    for name in (n for n in watch.changes() if all(n not in names_in(line) for line in answering)):
        _, *lines = (line for line in watch.statements() if changed_by(line) == name)
        work = [line for line in lines if {*names_in(line)} - {name}]  # Counting rounds is no work.
        if work and answers(code.changed(dict.fromkeys(lines, "pass"))) == answers(code.tree):
            loop, facts = code.around(work[-1], ast.For), {"name": name, "found_line": work[-1]}
            later, own = (after(code, loop), names_in(loop.target, ast.Store)) if loop else ([], [])
            uses = [n for line in later for n in within(line, ast.Name) if n.id in own]
            stale = uses[0] if uses and isinstance(uses[0].ctx, ast.Load) else None
            if stale or code.around(work[-1], ast.If):  # What is merely read in may be needless.
                yield say.result_never_used.at(code, stale or work[-1], stale=stale, **facts)


def followed(attempt: Attempt) -> Findings:
    """With no repair to go by, say what is certain about the failing run."""
    watch = attempt.once(Watch)
    if attempt.task.judged or not watch.is_whole or not (line := _answering(attempt, watch)):
        return
    case, expected = attempt.failure.case, attempt.expected(attempt.failure)
    for name in (name for name in names_in(line) if name in watch.changes()):
        if ast.unparse(getattr(line, "value", None) or line) == name:
            yield from _against_answer(watch, name, expected)
        for solution in solutions.nearest(attempt, attempt.code):
            yield from _against_solution(watch, Watch(attempt, solution), name, expected)
    for loop in () if edges(case) or is_tiny(case) else watch.idle_loops():
        for head in watch.of(loop.iter if isinstance(loop, ast.For) else loop.test)[:1]:
            yield say.loop_never_runs.at(watch.code, loop, told=watch.told(head))
    if isinstance(expected, int | str) and type(attempt.answer(attempt.failure)) is type(expected):
        yield from _wrong_turn(attempt, watch)
        yield from _never_true(watch)


def _wrong_turn(attempt: Attempt, watch: Watch) -> Findings:
    """Find the one choice, outside any loop, whose other branch mends every wrong answer."""
    code, failing = attempt.code, [trial.case for trial in attempt.sample if not trial.right]
    choices: list[ast.If | ast.IfExp] = code.every(ast.If, ast.IfExp)
    tests = [n.test for n in choices if not loop_of(code, n) and len(watch.of(n.test)) == 1]
    # A value that is built up in a loop has more likely gone wrong there.
    built = {changed_by(line) for line in watch.statements() if loop_of(code, line)}
    tests = [test for test in tests if built.isdisjoint(names_in(test))]
    turned = {test: attempt.with_repair({test: f"not ({ast.unparse(test)})"}) for test in tests}
    with attempt.overtime():
        tests = [test for test, tree in turned.items() if tree and attempt.is_right(tree, failing)]
    if len(tests) == 1:
        yield say.wrong_turn.at(code, tests[0], told=watch.told(watch.of(tests[0])[0]))


def _never_true(watch: Watch) -> Findings:
    """Find that the last condition which was tested had many chances, and took none."""
    test = _last_test(watch, None).get("test_line")
    if test and watch.of(test)[1:] and not any(seen.value for seen in watch.of(test)):
        yield say.never_true.at(watch.code, test)


def _answering(attempt: Attempt, watch: Watch) -> ast.AST | None:
    """Find the `return` that gave the answer, or the `print` of the first wrong line."""
    if attempt.kind is Kind.FUNCTION:
        last = [step.line for step in attempt.trace.steps if step.event == "return"][-1:]
        return next((n for n in watch.code.every(ast.Return) if n.lineno in last), None)
    theirs = attempt.answer(attempt.failure).splitlines()
    ours = attempt.expected(attempt.failure).splitlines()
    prints = [seen for seen in watch.seen if called(seen.node) == "print"][-len(theirs) :]
    pairs = zip(prints * (len(prints) == len(theirs)), zip_longest(theirs, ours), strict=False)
    return next((seen.node for seen, (one, other) in pairs if one != other), None)


def _against_answer(watch: Watch, name: str, expected: Any) -> Findings:
    """A list that only grows must start as the answer does, and any other must hold its items."""
    changes = watch.changes()[name]
    first = next(s for s in watch.seen if s is changes[0] or getattr(s.node, "id", "") == name)
    values = [seen.value for seen in (first, *changes)]
    if not isinstance(expected, list | tuple | str) or {*map(type, values)} != {type(expected)}:
        return
    only_adds = not watch.code.calls("insert", "sort", "reverse")
    loops = (loop for seen in changes for loop in watch.loops_around(seen))
    # What is taken from another list of their own making may have gone astray there.
    only_adds &= not any(ast.unparse(getattr(n, "iter", n)) in watch.changes() for n in {*loops})
    if only_adds and not first.value and all(values[-1][: len(value)] == value for value in values):
        for seen in (seen for seen in changes if watch.loops_around(seen)):
            for item, wanted in zip(seen.value, chain(expected, repeat(...)), strict=False):
                if not same(item, wanted):
                    yield _astray(watch, name, seen, extra=show(item, 40))
        for loop in watch.loops_around(changes[-1])[-1:]:  # Each item so far was right.
            yield say.stops_short.at(watch.code, loop, name=name)

    def lacks(value: Any) -> list[str]:
        return list(Counter(map(show, expected)) - Counter(map(show, value)))

    def is_in_order(value: Any) -> bool:
        rest = iter(value)
        return all(item in rest for item in expected)

    holds = is_in_order if is_in_order(first.value) else lambda value: not lacks(value)
    kept = [at for at, value in enumerate(values) if holds(value)]
    for seen in [s for s in changes[kept[-1] :][:1] if s.value] if kept else ():
        lost, removes = "".join(lacks(seen.value)[:1]), ".remove(" in ast.unparse(seen.node)
        yield _astray(watch, name, seen, lost=lost, is_mixed=not lost, removes=removes and not lost)


def _against_solution(theirs: Watch, ours: Watch, name: str, expected: Any) -> Findings:
    """Where two loops go over the same items, compare their totals after each round."""
    for other, changes in ours.changes().items():
        total = changes[-1].value
        is_answer = same(total, expected) or str(total) in str(expected).split()
        own, right = _by_round(theirs, name), _by_round(ours, other)
        is_answer &= isinstance(total, int | float)  # Lists are put in order in many right ways.
        if not (is_answer and same(theirs.changes()[name][0].value, changes[0].value)):
            continue
        if [start.value for start, _, _ in own] != [start.value for start, _, _ in right]:
            continue
        if own and same(own[-1][1].value, total):
            continue  # Another way to the same total is no mistake.
        for (start, change, end), (_, wanted, _) in zip(own, right, strict=True):
            if not same(change.value, wanted.value):
                stays = change.rounds.get(start.node) != start.rounds[start.node]
                facts = _last_test(theirs, end, start) if stays else {}
                if stays:
                    change = end._replace(node=facts.get("test_line", end.node), value=change.value)
                yield _astray(theirs, name, change, wanted=show(wanted.value), stays=stays, **facts)


def _by_round(watch: Watch, name: str) -> list[tuple[Seen, Seen, Seen]]:
    """For each round of the loop that changes a variable: its start, the last change, its end."""
    lines = [n for n in watch.statements() if changed_by(n) == name]
    loops = [n for line in lines for n in watch.code.above(line) if isinstance(n, ast.For)]
    rounds: list[tuple[Seen, Seen, Seen]] = []
    change = None
    for seen in watch.seen if loops else ():
        change = seen if changed_by(seen.node) == name else change
        if seen.node is loops[-1] and change:
            rounds.append((seen, change, seen))
        elif rounds and change and loops[-1] in watch.code.above(seen.node):
            rounds[-1] = (rounds[-1][0], change, seen)
    return rounds


def _astray(watch: Watch, name: str, seen: Seen, **facts: Any) -> Finding:
    choice = watch.code.around(seen.node, ast.If, ast.For, ast.While)
    reason = _last_test(watch, seen)
    facts |= reason if reason.get("test_line") is getattr(choice, "test", ...) else {}
    facts |= {"name": name, "when": watch.when(seen), "value": show(seen.value, 60)}
    return say.goes_astray.at(watch.code, seen.node, **facts)


def _last_test(watch: Watch, until: Seen | None, since: Seen | None = None) -> dict[str, Any]:
    """Give the facts about the last `if` that was decided between two moments."""
    tests, last = [node.test for node in watch.code.every(ast.If)], None
    for seen in watch.seen:
        last = None if seen is since else seen if seen.node in tests else last
        if seen is until:
            break
    return {"told": watch.told(last), "test_line": last.node} if last else {}

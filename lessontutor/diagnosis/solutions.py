"""Compare the code with the nearest right ones, and try their parts in it.

A right solution's variables are paired with the learner's by the values that they take. Each of
its conditions, values and steps can then be put in the learner's own terms, and tried as a repair.
The words are about the learner's code alone: nothing of a solution is ever quoted.
"""

import ast
from ast import unparse
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import Any

from lessontutor.diagnosis import nodes
from lessontutor.diagnosis.causes import Facts, Suspects
from lessontutor.diagnosis.nodes import changed_by, loop_of, parameters, within
from lessontutor.diagnosis.watching import Watch
from lessontutor.diagnosis.words import say
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Case, Outcome
from lessontutor.source.code import Code, called, names_in

NEAREST = 3
MOST_GROWTH = 12
"""A part that has this many nodes more than the one it replaces is a new answer, not a repair."""

_BY_ROLE = {"constant": say.wrong_constant, "test": say.wrong_condition, "items": say.wrong_items}
_BY_ROLE["answer"] = say.wrong_answer_returned
_BLOCKS: dict[type, str] = {ast.For: "for", ast.While: "while", ast.If: "if"}
_NEEDS = dict.fromkeys(("append", "extend", "insert", "add"), "adds")
_NEEDS |= {"remove": "takes", "pop": "takes", "sort": "orders", "reverse": "orders"}


def nearest(attempt: Attempt, code: Code) -> list[Code]:
    """Give the right solutions that are built most like this code."""
    exercise = attempt.task.exercise
    sources = [exercise.solution, *exercise.other_solutions] * (not exercise.withheld)

    def likeness(source: str) -> float:
        theirs, ours = (_build(each, attempt.job.name) for each in (code.text, source))
        return (theirs & ours).total() / max((theirs | ours).total(), 1)

    ranked = sorted(dict.fromkeys([*sources, *attempt.classmates]), key=likeness, reverse=True)
    return [Code.of(source) for source in ranked[:NEAREST]]


def grafts(attempt: Attempt, watch: Watch, case: Case) -> Suspects:
    """Suspect each place where a part of a right solution might be needed."""
    if not attempt.task.judged and attempt.kind is Kind.FUNCTION:
        right = attempt.task.expected(case, Outcome())
        for old in (n.value for n in watch.code.every(ast.Return) if isinstance(right, int | None)):
            if isinstance(old, ast.Constant):
                repair = {old: repr(right)}
                yield say.wrong_answer_returned.at(watch.code, old, repair, part=old, is_fixed=True)
    for solution in nearest(attempt, watch.code):
        ours = Watch(attempt, solution, case)
        terms = _Terms(watch, ours, attempt.job.name)
        yield from _other_parts(watch, ours, terms)
        yield from _missing_steps(watch, ours, terms)


class _Terms:
    """For each variable of a solution, the learner's expressions that take the same values."""

    def __init__(self, theirs: Watch, ours: Watch, name: str) -> None:
        own, other = _values(theirs), _values(ours)
        given = [parameters(watch.code.function(name)) for watch in (ours, theirs)]
        pairs = list(zip(*given, strict=False))

        def likeness(our: str, their: str) -> float:
            shared = len(own[their] & other[our]) / len(own[their] | other[our])
            return shared + ((our, their) in pairs) + their.isidentifier() / 100

        self.options = {our: [their] for our, their in pairs}
        self.unknown = set(nodes.variables(ours.code.tree))
        for our in other:
            ranked = sorted(own, key=lambda their: likeness(our, their), reverse=True)
            if alike := [their for their in ranked[:2] if likeness(our, their) > 0.02]:
                self.options[our] = alike + [our] * (not our.isidentifier())

    def of(self, piece: ast.AST) -> Iterator[Any]:
        """Write a part of the solution in the learner's terms, in the likeliest ways."""
        parts = [n for n in ast.walk(piece) if isinstance(n, ast.Name | ast.Subscript)]
        inner = {part.arg for part in within(piece, ast.arg)}
        inner |= {n for c in within(piece, ast.comprehension) for n in names_in(c, ast.Store)}
        texts = [text for text in dict.fromkeys(map(unparse, parts)) if text in self.options]
        texts = [text for text in texts if text not in inner]
        if any(name in self.unknown - inner - {*texts} for name in map(unparse, parts)):
            return
        ways = product(*(enumerate(self.options[text]) for text in texts))
        for way in sorted(islice(ways, 200), key=lambda way: sum(rank for rank, _ in way))[:5]:
            new = {text: their for text, (_, their) in zip(texts, way, strict=True)}
            new = {our: their for our, their in new.items() if their != our or our.isidentifier()}
            changes = {part: new[unparse(part)] for part in parts if unparse(part) in new}
            yield nodes.inside(piece, changes)


def _other_parts(theirs: Watch, ours: Watch, terms: _Terms) -> Suspects:
    code, pieces = theirs.code, list(_roles(ours))
    last_test = max((n.lineno for n in code.every(ast.If) if theirs.of(n.test)), default=0)
    # The smaller the part, the more exactly it names the mistake. Any can be undone at the end.
    for old, role in sorted(_roles(theirs), key=lambda part: (part[1] == "answer", _size(part[0]))):
        alike = (new for piece, other in pieces if other == role for new in terms.of(piece))
        cause, was = _BY_ROLE.get(role, say.wrong_calculation), unparse(old)
        is_result = role == "answer" or isinstance(old, ast.Name)
        work = {*names_in(old)} & theirs.changes().keys() if is_result else set()
        if role == "test" and isinstance(loop := loop_of(code, old), ast.For):
            own = {*names_in(loop, ast.Store)}  # Their test must stay one about the round.
            work = own if own.intersection(names_in(old)) else set()
        for text, new in {unparse(new): new for new in alike}.items():
            is_thrown_away = work and work.isdisjoint(names_in(new))
            if text == was or _size(new) > _size(old) + MOST_GROWTH or is_thrown_away:
                continue
            if isinstance(old, ast.stmt):
                if changed_by(new) == changed_by(old):
                    yield say.wrong_update.at(code, old, {old: text}, name=changed_by(old))
            elif role != "constant" or type(old.value) is type(new.value):
                how = "is_unfinished" if was in map(unparse, ast.walk(new)) else "is_other"
                facts = {how if names_in(old) else "is_fixed": True}
                yield cause.at(code, old, {old: text}, part=old, **facts)
            # With a clause about something else joined on, a test can mask a fault in a later one.
            is_fair = old.lineno >= last_test or {*names_in(old)} >= {*names_in(new)}
            forms = ["({0}) and ({1})", "({0}) or ({1})"] * is_fair
            for form in ("not ({1})", *forms) * (role == "test"):
                yield cause.at(code, old, {old: form.format(was, text)})


def _missing_steps(theirs: Watch, ours: Watch, terms: _Terms) -> Suspects:
    code, lines = theirs.code, theirs.statements()
    for step in ours.statements() if lines else ():
        in_loop = bool(loop_of(ours.code, step))
        is_test = isinstance(step, ast.If) and len(within(step, ast.stmt)) <= 3
        # An `if` that prints, or that answers in a loop, is the whole solution and no step of it.
        is_test &= "print" not in names_in(step) and not (in_loop and within(step, ast.Return))
        # Input that is prepared in our way would hide any mistake of theirs, as a new result would.
        given = [] if in_loop else parameters(code.around(lines[0], ast.FunctionDef))
        is_afresh = isinstance(step, ast.Assign) and changed_by(step) not in names_in(step)
        is_step = changed_by(step) and not (is_afresh and names_in(step) and not in_loop)
        steps = terms.of(step) if is_step or is_test else ()
        for new, line in product((new for new in steps if changed_by(new) not in given), lines):
            need = "tests" if is_test else _NEEDS.get(called(getattr(new, "value", None)), "sets")
            facts: Facts = {need: True, "name": changed_by(new), "in_loop": in_loop}
            both, block = [line, unparse(new)], {"after": True, "block": _BLOCKS.get(type(line))}
            if in_loop == bool(loop_of(code, line)):
                yield say.missing_step.at(code, line, {line: both}, **block, **facts)
                if line is code.block(line)[0]:
                    yield say.missing_step.at(code, line, {line: both[::-1]}, **facts)
        tests = map(unparse, terms.of(step.test)) if isinstance(step, ast.If) else ()
        for test, line, word in product(tests, lines, ("", "not ")):
            if changed_by(line) or isinstance(line, ast.Return | ast.Expr):
                yield say.missing_test.at(code, line, {line: f"if {word}({test}): {unparse(line)}"})


def _roles(watch: Watch) -> Iterator[tuple[Any, str]]:
    """Give the parts of the functions that ran, each with the job that it does."""
    parts = dict.fromkeys(node for line in watch.statements() for node in ast.walk(line))
    for node in parts:
        parent = watch.code.parents[node]
        is_used = not isinstance(parent, ast.Expr)
        if isinstance(node, ast.Constant) and is_used:
            yield node, "constant"
        tests = (getattr(parent, "test", None), *getattr(parent, "ifs", ()))
        if isinstance(node, ast.Compare) or node in tests:
            yield node, "test"
        if node is getattr(parent, "iter", None):
            yield node, "items"
        elif isinstance(parent, ast.Return | ast.Assign | ast.AugAssign) and node is parent.value:
            yield node, "answer" if isinstance(parent, ast.Return) else "value"
        elif isinstance(node, ast.Subscript | ast.BinOp | ast.Call) and is_used:
            yield node, called(node) or type(node).__name__
    yield from ((node, "update") for node in parts if changed_by(node))


def _values(watch: Watch) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for node, value, _ in watch.seen:
        if isinstance(node, ast.For):
            node = node.target
        name = unparse(node) if isinstance(node, ast.Name | ast.Subscript) else changed_by(node)
        if name:
            found.setdefault(name, set()).update((repr(value), type(value).__name__))
    return found


def _size(node: ast.AST) -> int:
    return len(within(node, ast.expr))


@lru_cache(maxsize=1024)
def _build(source: str, name: str) -> Counter[tuple[type, type]]:
    """Count which kinds of node hold which, whatever the names."""
    parts = ast.walk((code := Code.of(source)).function(name) or code.tree)
    return Counter((type(n), type(part)) for n in parts for part in ast.iter_child_nodes(n))

"""The values on which an operator or an index has failed, and the advice that suits them."""

import ast
import re
from ast import unparse
from itertools import takewhile
from operator import attrgetter

from lessontutor.diagnosis.causes import Facts, Findings
from lessontutor.diagnosis.nodes import changed_by, does, inside, loop_of, spans
from lessontutor.diagnosis.watching import Watch
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import Code, called, names_in
from lessontutor.values import Opaque, show

_SPAN = attrgetter("lineno", "end_lineno", "col_offset", "end_col_offset")


def failed_part(code: Code, crash: Crash) -> ast.expr:
    """Find the expression that failed, or else all that is on its line."""
    on_line = [node for node in code.every(ast.expr) if spans(node, crash.line)]
    at = (node for node in on_line if _SPAN(node) == crash.span)
    return next(at, ast.Tuple(on_line, ast.Load()))


def misused(attempt: Attempt, crash: Crash) -> Findings:
    """Explain `square % 2`, `"8" * "8"`, `items[item]` and others where Python's words mislead."""
    code, watch, kind = attempt.code, attempt.once(Watch), crash.kind
    match part := failed_part(code, crash):
        case ast.BinOp(left, _, right) if kind == "TypeError":
            texts = [unparse(left), *(str(crash.variables.get(name)) for name in names_in(left))]
            if "not all arguments converted" in crash.text and "%" not in "".join(texts):
                yield say.remainder_of_text.found()
            for written in () if does(part, ast.Add) else map(unparse, (left, right)):
                if re.fullmatch(r"'-?[\d.]*\d'", written):
                    yield say.number_in_quotes.found(written)
        case ast.Subscript(items, index) if "indices must be" in crash.text:
            if crash.variables.get(unparse(items)) == [] and "float" not in crash.text:
                yield say.item_as_index.found(empty=items)
            for loop in (n for n in code.parents if isinstance(n, ast.For | ast.comprehension)):
                if unparse(loop.target) == unparse(index):
                    yield say.item_as_index.found(item=index, items=loop.iter)
        case ast.Subscript(items, index) if kind == "IndexError":
            if watch.value_of(items, -1) in ([], (), ""):
                yield say.nothing_there.found(name=part, items=items)
            for loop in (n for n in code.above(part) if isinstance(n, ast.For)):
                if unparse(loop.target) in names_in(index) and unparse(loop.iter) == unparse(items):
                    yield say.item_as_index.found(item=loop.target, items=items, is_number=True)
        case ast.Call(ast.Attribute(_, "pop"), [item]) if kind == "IndexError":
            if called(item) in ("max", "min"):
                yield say.item_as_index.found(is_number=True, popped=item)
        case ast.Call(ast.Attribute(items, "remove" | "index"), [item]) if kind == "ValueError":
            rows, sought = watch.value_of(items, -1), watch.value_of(item, -1)
            for row in rows if isinstance(rows, list | tuple) else ():
                if isinstance(row, list | tuple) and sought in row:
                    yield say.part_for_item.found(called(part), show(sought, 40), show(row, 40))


def advice(code: Code, types: list[str], crash: Crash) -> Facts:
    """Say which types have met, since advice that suits one pair leads astray for another."""
    has_number, joins = {"int", "float"} & {*types}, "concat" in crash.text
    return {
        "crashed": True,
        "has_parts": has_number and "tuple" in types,
        "divides": any(does(node, ast.Div) for node in ast.walk(failed_part(code, crash))),
        "in_for": re.search(r"\bfor\b.* in\b", code.line(crash.line).partition("#")[0]),
        "countable": has_number and not joins and {"list", "set", "dict"} & {*types},
        "text_and_number": has_number and "str" in types,
        "joins_list": types[:1] == ["list"] and "tuple" not in types and joins,
    }


def at_that_moment(attempt: Attempt, crash: Crash) -> str:
    """Give the two values that an operator refused, or else the variables of the failed part."""
    part, facts = failed_part(attempt.code, crash), []
    match part:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]) if crash.kind == "TypeError":
            values = {side: attempt.once(Watch).value_of(side, -1) for side in (left, right)}
            is_known = not any(v is ... or isinstance(v, Opaque) for v in values.values())
            if is_known and names_in(part) and not does(part, ast.In, ast.NotIn):
                shown = {side: ast.Name(show(value, 40)) for side, value in values.items()}
                return f"the calculation is `{unparse(inside(part, shown))}`"
        # Some Pythons blame a whole comprehension, and others only what it goes over.
        case ast.ListComp(_, [loop]) | ast.GeneratorExp(_, [loop]):
            part = loop.iter
    for name in names_in(part):
        value = crash.variables.get(name, Opaque(""))
        more = " (text)" if isinstance(value, str) and value.isdigit() else ""
        if crash.kind == "IndexError" and isinstance(value, str | list | tuple):
            more = f" (length {len(value)})"
        if not isinstance(value, Opaque):
            facts.append(f"`{name}` is `{show(value, 50)}`{more}")
    return " and ".join(facts[:3])


def shrinks_in_loop(attempt: Attempt, crash: Crash) -> Findings:
    """Find a list that has got shorter, under a `range` that was made for its first length."""
    code, watch, part = attempt.code, attempt.once(Watch), failed_part(attempt.code, crash)
    items = getattr(part, "value", part)
    loops = [n for n in code.above(part) if called(getattr(n, "iter", None)) == "range"]
    sizes = [len(seen.value) for seen in watch.of(items) if isinstance(seen.value, list | str)]
    for change in watch.changes().get(unparse(items), [])[-1:]:
        if sizes[1:] and sizes[-1] < sizes[0] and {*loops} & {*code.above(change.node)}:
            yield say.changed_while_looping.at(code, change.node, name=items, by_index=True)


def in_last_round(attempt: Attempt, crash: Crash) -> Findings:
    """Tell what lets a loop reach for an item that is not there."""
    code, watch, part = attempt.code, attempt.once(Watch), failed_part(attempt.code, crash)
    loop, index = loop_of(code, part), getattr(part, "slice", part)
    is_empty = "empty" in crash.text or watch.value_of(getattr(part, "value", part), -1) == []
    if isinstance(loop, ast.While) and is_empty and watch.of(loop)[1:]:
        this_round = takewhile(lambda seen: seen.node is not loop, reversed(watch.seen))
        if watch.of(loop.test) and not any(changed_by(seen.node) for seen in this_round):
            yield say.loop_goes_too_far.at(code, loop, told=watch.told(watch.of(loop.test)[-1]))
    if isinstance(loop, ast.For) and unparse(index) == f"{unparse(loop.target)} + 1":
        items = watch.value_of(loop.iter, -1)
        if isinstance(items, range) and items[-1] == watch.of(loop)[-1].value:
            yield say.loop_goes_too_far.at(code, loop, index=index)

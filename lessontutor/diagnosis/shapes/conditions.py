"""Slips with `and` and `or`, and comparisons that are never true."""

import ast
import builtins
from ast import unparse
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from lessontutor.diagnosis.causes import Facts, Suspects
from lessontutor.diagnosis.nodes import does, inside
from lessontutor.diagnosis.watching import Watch
from lessontutor.diagnosis.words import say
from lessontutor.source.code import Code, altered
from lessontutor.values import Opaque


def bare_value(code: Code) -> Suspects:
    """`x == 1 or 2`, `x == (1 or 2)` and `x and y == 1`."""
    found = [slip for node in code.every(ast.BoolOp) if (slip := next(_bare(code, node), None))]
    for node, bare, whole, _ in found[:1]:
        # A lone name is a fine condition if it holds a truth value, but seldom if a difference.
        differences = [a.targets[0] for a in code.every(ast.Assign) if " - " in unparse(a.value)]
        leans = any(a is bare and isinstance(b, ast.Compare) for a, b in pairwise(node.values))
        is_name, is_number = type(bare) is ast.Name, unparse(bare) in map(unparse, differences)
        is_false = unparse(bare) in ("0", "0.0", "''", "[]", "()", "None")
        how = "is_name" if is_name else "is_false" if is_false else "is_true"
        facts: Facts = {"in_brackets" if type(whole) is ast.Compare else how: True, "bare": bare}
        facts["word"] = "or" if " or " in unparse(whole) else "and"
        facts["sure"] = not is_name or (leans and is_number)
        for way in range(3):
            repair = {whole: texts[way] for _, _, whole, texts in found}
            yield say.bare_value_in_condition.at(code, node, repair, **facts)


def wrongly_joined(code: Code) -> Suspects:
    """`a or b and c` where `(a or b) and c` is meant, or one of the two words for the other."""
    for node in code.every(ast.BoolOp):
        if does(node, ast.Or) and any(isinstance(value, ast.BoolOp) for value in node.values):
            groups = " or ".join(map(unparse, node.values)).split(" and ")
            repair = {node: " and ".join(f"({group})" for group in groups)}
            yield say.missing_brackets.at(code, node, repair, joins=True)
    for node in code.every(ast.BoolOp):
        word, other = (" and ", " or ") if does(node, ast.And) else (" or ", " and ")
        parts = [f"({unparse(value)})" for value in node.values]
        flips = {v: ast.Or() if does(v, ast.And) else ast.And() for v in node.values}
        flipped = [altered(v, op=flips[v]) if isinstance(v, ast.BoolOp) else v for v in flips]
        inner = [f"({unparse(value)})" for value in flipped]
        ways = [word.join(parts[:n]) + other + word.join(parts[n:]) for n in range(1, len(parts))]
        ways += ["{} and {} or {} and {}".format(*parts)] if len(parts) == 4 else []
        ways += [other.join(inner)] if inner != parts else []
        for way in dict.fromkeys([other.join(parts), *ways]):
            yield say.and_or_confused.at(code, node, {node: way}, is_and=does(node, ast.And))
        if inner != parts:
            is_and = any(does(value, ast.And) for value in node.values)
            yield say.and_or_confused.at(code, node, {node: word.join(inner)}, is_and=is_and)


def never_equal(watch: Watch) -> Suspects:
    """A comparison whose two sides, as they were seen, are of types that are never equal."""
    for node in (n for n in watch.code.every(ast.Compare) if len(n.ops) == 1):
        sides = [(side, watch.value_of(side)) for side in (node.left, *node.comparators)]
        (right, items), among = sides[1], does(node, ast.In, ast.NotIn)
        if among and isinstance(items, list | tuple | set | range) and items:
            sides[1] = right, next(iter(items))
        elif not (does(node, ast.Eq, ast.NotEq) and watch.of(node)):
            continue
        yield from _unlike(watch.code, node, *sides[0], *sides[1])
        yield from _unlike(watch.code, node, *sides[1], *sides[0])


def _unlike(
    code: Code, node: ast.Compare, side: ast.expr, value: Any, other: ast.expr, facing: Any
) -> Suspects:
    name, types, among = unparse(side), (type(value), type(facing)), does(node, ast.In, ast.NotIn)
    opposite = {node: f"not ({unparse(node)})"}

    def converted(function: str) -> dict[ast.expr, str]:
        is_each = among and side is not node.left
        return {side: f"[*map({function}, {name})]" if is_each else f"{function}({name})"}

    if isinstance(value, Opaque) and value.kind == "function" != getattr(facing, "kind", ""):
        is_builtin = name != "input" and type(getattr(builtins, name, None)) is type(len)
        cause = say.builtin_as_variable if is_builtin else say.method_not_called
        if name not in ("int", "str", "float") and not name.startswith("type("):
            yield cause.at(code, node, opposite, name=name, takes=True)
    if types == (str, bool) and isinstance(other, ast.Call):
        yield say.compared_with_own_test.at(code, node, opposite, name=name, other=other)
    if types == (int, str):
        # The line's other comparisons were not all reached, but they have the same fault.
        tests = [n for n in code.every(ast.Compare) if n.lineno == node.lineno and does(n, ast.Eq)]
        texts = {n: f"str({unparse(n)})" for test in tests for n in (test.left, *test.comparators)}
        yield say.text_against_number.at(code, node, converted("str") | texts)
    if {*types} == {list, tuple}:
        yield say.tuple_against_list.at(code, node, converted(type(facing).__name__))
    if types[0] in (list, set, dict) and types[1] is int and not among and value:
        yield say.items_against_number.at(code, node, converted("len"), name=name)
    if among and types == (str, str) and side is node.left and len(value) < len(facing):
        repair = {other: f"''.join({unparse(other)})"}
        yield say.whole_against_part.at(code, node, repair, bold=True, search="in")
    is_part = not isinstance(value, str) or len(value) == 1 or not isinstance(facing, str)
    if not among and is_part and isinstance(facing, str | tuple | list) and len(facing) > 1:
        repair = {node: f"({name}) {'not ' * does(node, ast.NotEq)}in ({unparse(other)})"}
        yield say.whole_against_part.at(code, node, repair, bold=True, part=side, whole=other)


def _bare(code: Code, node: ast.BoolOp) -> Iterator[tuple[ast.BoolOp, ast.expr, Any, list[str]]]:
    """Find a value with no comparison, the condition around it, and three ways to spell it out."""
    parent, word = code.parents[node], " and " if does(node, ast.And) else " or "
    if isinstance(parent, ast.Compare) and len(parent.ops) == 1:
        each = [unparse(inside(parent, {node: value})) for value in node.values]
        yield node, node.values[-1], parent, [join.join(each) for join in (word, " or ", " and ")]
    for bare in filter(_is_bare, node.values):
        # In `a == 1 or -1 and b == 2` the comparison that it leans on is in the outer part.
        whole = parent if isinstance(parent, ast.BoolOp) and bare is node.values[0] else node
        leaves = [n for v in whole.values for n in (v.values if type(v) is ast.BoolOp else [v])]
        groups: list[list[str]] = []
        waiting: list[ast.expr] = []
        model, word = None, " and " if does(whole, ast.And) else " or "
        for leaf in leaves:
            if not _is_bare(leaf):
                model = leaf if isinstance(leaf, ast.Compare) else None
                before = [unparse(altered(model, left=each)) for each in waiting] if model else []
                groups, waiting = [*groups, [*before, unparse(leaf)]], []
            elif model:
                groups[-1].append(unparse(altered(model, comparators=[leaf])))
            else:
                waiting.append(leaf)
        if any(isinstance(leaf, ast.Compare) for leaf in leaves):
            ways = ((word, word), (" or ", " and "), (" and ", word))
            yield node, bare, whole, [b.join(f"({a.join(g)})" for g in groups) for a, b in ways]


def _is_bare(value: ast.expr) -> bool:
    value = value.operand if isinstance(value, ast.UnaryOp) and does(value, ast.USub) else value
    is_constant = isinstance(value, ast.Constant) and not isinstance(value.value, bool)
    return is_constant or isinstance(value, ast.Name | ast.Tuple | ast.List)

"""Every small change to the code. The words say what to look at, and never what to put there."""

import ast
import re
from ast import unparse
from difflib import get_close_matches
from itertools import product

from lessontutor.diagnosis import nodes
from lessontutor.diagnosis.causes import Cause, Facts, Suspects
from lessontutor.diagnosis.nodes import does, home_of, loop_of, variables, within
from lessontutor.diagnosis.shapes.flow import line_edits
from lessontutor.diagnosis.shapes.rewriting import and_everywhere, rewritten
from lessontutor.diagnosis.words import say
from lessontutor.source.code import Code, altered, called, names_in

_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_NUMBER_IN: dict[type, Cause] = {ast.Subscript: say.wrong_index, ast.Slice: say.wrong_slice}
_HOLD_NUMBERS = (ast.Slice, ast.Return, ast.Compare, ast.IfExp, ast.Assign)
_CONVERTING = ("lower", "upper", "set", "sorted", "reversed", "str", "abs", "int", "float", "tuple")
_RELATIVES = (
    "isnumeric isalpha isalnum isupper islower, isdigit isalpha isalnum, startswith endswith, "
    "title capitalize upper lower istitle swapcase, count find index rfind, min max, any all, "
    "int ord str, len sum"
)


def near_misses(code: Code) -> Suspects:
    """The smallest edits of all. If one of them cures the code, no larger story is told."""
    yield from and_everywhere(_comparisons(code, near=True))
    yield from (*rewritten("edits: a needless part", code), *rewritten("slips: a range", code))


def misspellings(code: Code, seen: str) -> Suspects:
    """Put a word from the input or the right answer in place of a text that is nearly the same."""
    for node in (n for n in code.every(ast.Constant) if isinstance(n.value, str)):
        for word in get_close_matches(str(node.value), {*re.findall(r"\w+", seen)} - {node.value}):
            twins = {n: repr(word) for n in code.every(ast.Constant) if n.value == node.value}
            yield say.misspelt_text.at(code, node, twins, text=node)


def needless_tests(code: Code) -> Suspects:
    """The bluntest edits, which are tried last."""
    for choice, truth in product(code.every(ast.If), ("False", "True")):
        yield say.needless_test.at(code, choice, {choice.test: truth}, test=choice.test)


def small_edits(code: Code) -> Suspects:
    """Yield the edits, those that tell the most first."""
    yield from and_everywhere(rewritten("edits: the form", code))
    yield from (*near_misses(code), *_conditions(code), *_comparisons(code, near=False))
    lines = list(line_edits(code))
    yield from (edit for edit in lines if not edit.bold)
    yield from (*_calculations(code), *and_everywhere(_calls(code)), *_variables(code))
    yield from (edit for edit in lines if edit.bold)
    yield from _parts(code)
    yield from rewritten("edits: last", code)


def _conditions(code: Code) -> Suspects:
    choices: list[ast.If | ast.IfExp] = code.every(ast.If, ast.IfExp)
    tests = [node.test for node in choices]
    tests += [test for n in code.parents if isinstance(n, ast.comprehension) for test in n.ifs]
    answers = (node.value for node in code.every(ast.Return))
    tests += [test for test in answers if isinstance(test, ast.Compare | ast.BoolOp | ast.UnaryOp)]
    tests += [node for node in code.every(ast.Compare) if does(node, ast.In, ast.NotIn)]
    for test in dict.fromkeys(tests):
        match test:
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
                turned = altered(test, left=right, comparators=[left])
                yield say.inverted_condition.at(code, test, {test: turned})
        yield say.inverted_condition.at(code, test, {test: f"not ({unparse(test)})"})
    for node in code.every(ast.BoolOp):
        first, *rest = node.values
        repair = {node: altered(node, values=[*rest, first])}
        yield say.tests_in_wrong_order.at(code, node, repair, first=first, last=rest[-1])
        for part in node.values:
            harmless = {part: str(does(node, ast.And))}
            yield say.needless_test.at(code, part, harmless, test=part)


def _comparisons(code: Code, near: bool) -> Suspects:
    for node in code.every(ast.Compare):
        # Words are seldom meant to be put in order, and `>` for `==` often fits them by chance.
        has_word = any(isinstance(getattr(side, "value", None), str) for side in node.comparators)
        signs = list(_SIGNS)[:2] if has_word and does(node, ast.Eq, ast.NotEq) else _SIGNS
        for (at, old), new in product(enumerate(node.ops), signs):
            sign = _SIGNS.get(type(old))
            if sign and sign != _SIGNS[new] and near == (sign[0] == _SIGNS[new][0]):
                repair = {node: altered(node, ops=[*node.ops[:at], new(), *node.ops[at + 1 :]])}
                yield say.wrong_comparison.at(code, node, repair, sign=sign, is_near=near)


def _calculations(code: Code) -> Suspects:
    """Change an operator, its two sides or a number."""
    parts: list[ast.BinOp | ast.AugAssign] = code.every(ast.BinOp, ast.AugAssign)
    for part in parts:
        sign = (_OPERATORS | {ast.Div: "/", ast.Pow: "**"}).get(type(part.op))
        for other in (other for other in _OPERATORS if sign and not does(part, other)):
            yield say.wrong_operator.at(code, part, {part: altered(part, op=other())}, sign=sign)
        if sign and isinstance(part, ast.BinOp) and not does(part, ast.Mult, ast.Sub):
            repair = {part: altered(part, left=part.right, right=part.left)}
            yield say.swapped_operands.at(code, part, repair, sign=sign)
    for node in code.every(ast.Constant):
        if type(value := node.value) is int:
            written, n = (up, -value) if does(up := code.parents[node], ast.USub) else (node, value)
            holder = code.parents[written]
            name = holder.targets[0] if isinstance(holder, ast.Assign) else None
            cause = _NUMBER_IN.get(type(holder), say.wrong_number)
            cause = say.wrong_starting_value if isinstance(name, ast.Name) else cause
            for new in list(dict.fromkeys((n, n - 1, n + 1, 0, 1, 2, n - 2, n + 2, -n)))[1:]:
                yield cause.at(code, node, {written: str(new)}, number=n, name=name)


def _calls(code: Code) -> Suspects:
    for call in code.every(ast.Call):
        name, receiver = called(call), getattr(call.func, "value", None)
        families = [names for names in map(str.split, _RELATIVES.split(",")) if name in names]
        for other in (other for family in families for other in family if other != name):
            repair = {call.func: altered(call.func, **{"attr" if receiver else "id": other})}
            yield say.wrong_function.at(code, call, repair, name=name)
        for inner in ([receiver] if receiver else call.args[:1]) if name in _CONVERTING else ():
            yield say.needless_call.at(code, call, {call: inner}, name=name)


def _variables(code: Code) -> Suspects:
    everywhere, names = names_in(code.tree, ast.Store), code.every(ast.Name)
    assignments = code.every(ast.Assign)
    for node in sorted(names, key=lambda name: isinstance(name.ctx, ast.Store)):
        scope, is_set = code.around(node, ast.FunctionDef), isinstance(node.ctx, ast.Store)
        known, holder = variables(scope) if scope else everywhere, type(code.parents[node])
        if (name := node.id) not in known + everywhere or (is_set and holder is ast.For):
            continue
        times = sum(other.id == name and other.lineno == node.lineno for other in names)
        is_twice = times == 2 and code.around(node, ast.BinOp, ast.Compare)
        is_printed = "print" in map(called, code.above(node))
        use = "printed" if is_printed else "returned" if holder is ast.Return else "used"
        facts: Facts = {"name": name, "use": "given the result" if is_set else use}
        sources = (called(n.value) for n in assignments if nodes.changed_by(n) == name)
        facts["is_input"] = is_printed and [*sources] == ["input"]
        for some, other in product(_alone_and_all(code, node), dict.fromkeys(known)):
            if other != name:
                repair, twice = {n: altered(n, id=other) for n in some}, is_twice and not some[1:]
                yield say.wrong_variable.at(code, node, repair, is_twice=twice, **facts)


def _parts(code: Code) -> Suspects:
    """Add or take away one, pick one part of a value, or put a variable for an item or a number."""
    parts = {node: code.parents[node] for node in code.every(ast.Name, ast.Subscript, ast.Call)}
    parts = {node: parent for node, parent in parts.items() if nodes.is_read(code, node)}
    for node, parent in parts.items():
        is_number = called(parent) in ("range", "print", "insert", "pop")
        if is_number or isinstance(parent, _HOLD_NUMBERS) or getattr(parent, "slice", None) is node:
            for sign, some in product("+-", _alone_and_all(code, node)):
                repair = dict.fromkeys(some, f"{unparse(node)} {sign} 1")
                yield say.off_by_one.at(code, node, repair, part=node, low=sign == "+")
        is_compared = isinstance(parent, ast.Compare)
        sides = [n for n in ast.iter_child_nodes(parent) if isinstance(n, ast.expr)]
        for index in (0, 1) if is_compared or called(parent) else ():
            for picked in ([node], sides) if is_compared and node is sides[0] else ([node],):
                repair = {side: f"({unparse(side)})[{index}]" for side in picked}
                yield say.part_not_picked.at(code, node, repair, name=node)
    for node, parent in parts.items():
        home = home_of(code, node)
        if isinstance(parent, ast.Compare | ast.List | ast.Call) and not called(node):
            items = [unparse(n) for n in within(home, ast.Subscript) if n in parts]
            others = variables(home) if isinstance(node, ast.Subscript) else items
            for other in dict.fromkeys(others) if {*names_in(node)} & {*variables(home)} else ():
                yield say.wrong_calculation.at(code, node, {node: other}, part=node)
    for number in code.every(ast.Constant):
        if type(number.value) is int and isinstance(code.parents[number], ast.BinOp | ast.Call):
            for other in dict.fromkeys(variables(home_of(code, number))):
                yield say.fixed_number.at(code, number, {number: other}, number=number)


def _alone_and_all(code: Code, node: ast.expr) -> list[list[ast.expr]]:
    """Give a part alone and, if its loop has the same part again, all of them together."""
    loop, holder = loop_of(code, node), type(code.parents[node])
    twins = [n for n in code.every(type(node)) if loop and n.lineno > loop.lineno]
    twins = [n for n in twins if type(code.parents[n]) is holder and loop_of(code, n) is loop]
    twins = [n for n in twins if ast.dump(n) == ast.dump(node)]
    return [[node], twins] if twins[1:] and twins[0] is node else [[node]]

"""Slips in comparisons."""

import ast
import re
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.causes import Cause, Suspects
from chesslessons.checking.diagnosis.names import is_builtin
from chesslessons.checking.diagnosis.nodes import does, variables
from chesslessons.checking.diagnosis.shared import (
    BUILTIN_AS_VARIABLE,
    METHOD_NOT_CALLED,
    WHOLE_AGAINST_PART,
)
from chesslessons.checking.exercise import Exercise
from chesslessons.checking.source import Changes, Code, called

EMPTY_FOR_SPACE = Cause(
    "empty-for-space",
    "On line {line}, there is nothing between the quotes. That is the empty string, and no "
    "character equals it. A space is a character too: it must stand between the quotes.",
)
TEXT_AGAINST_NUMBER = Cause(
    "text-against-number",
    "On line {line}, text (a string) is compared with a number. They are never equal: a character "
    "is text even if it is a digit, and `'1'` in quotes is not `1`.",
)
ITEMS_AGAINST_NUMBER = Cause(
    "items-against-number",
    "On line {line}, `{items}` is a whole collection of items, and that never equals a number. To "
    "count its items, use `len(...)`.",
)
TUPLE_AGAINST_LIST = Cause(
    "tuple-against-list",
    "On line {line}, a tuple is looked for among lists, or a list among tuples. The two are never "
    "equal, even with the same items.",
)
SWAPPED_IN = Cause(
    "swapped-in",
    "On line {line}, `in` is the wrong way round: the two sides are swapped. What you look for "
    "comes first.",
)
TYPE_OF_CHARACTER = Cause(
    "type-of-character",
    "On line {line}, the type is tested, but every character of a string is text (`str`), even a "
    "digit: it is never an `int`. Ask the character with a method.",
)
COMPARED_WITH_OWN_TEST = Cause(
    "compared-with-own-test",
    "On line {line}, `{left}` is compared with the `True` or `False` that `{name}` returns, and "
    "text never equals those. The call alone is the condition.",
)
IS_FOR_EQUALS = Cause(
    "is-for-equals",
    "On line {line}, `is` asks whether two things are the very same object. To compare values, use "
    "`==`.",
)
TRUE_IN_QUOTES = Cause(
    "true-in-quotes",
    "On line {line}, `{text}` in quotes is text (a string), and not a boolean. It "
    "never equals `True` or `False`, and in an `if` any text always counts as true.",
)


def empty_for_space(code: Code) -> Suspects:
    """`character != ""` where a space is meant."""
    for node in code.every(ast.Constant):
        parent = code.parents[node]
        is_first = isinstance(parent, ast.Call) and parent.args[:1] == [node]
        is_sought = is_first and called(parent) in ("replace", "count", "find")
        if node.value == "" and (is_sought or isinstance(parent, ast.Compare)):
            yield EMPTY_FOR_SPACE.suspect(code, node, {node: "' '"})


def builtin_in_comparison(code: Code) -> Suspects:
    """`sum == 3` in code that never sets `sum`, which is false without an error."""
    own = variables(code.tree) + [use.id for use in code.leftovers]
    for node in code.every(ast.Compare):
        name = getattr(node.left, "id", "")
        if is_builtin(name) and name not in own and does(node, ast.Eq, ast.NotEq):
            repair = {node: f"not ({unparse(node)})"}
            yield BUILTIN_AS_VARIABLE.suspect(code, node, repair, sure=True, name=name)


def function_in_comparison(code: Code, exercise: Exercise) -> Suspects:
    """`rows_apart == 2`, where the function itself is compared, and not its answer."""
    functions = set(code.borrowed)
    for each in (code, Code.of(f"{exercise.given}\n{exercise.solution}")):
        functions |= {function.name for function in each.every(ast.FunctionDef)}
        functions |= {call.func.id for call in each.every(ast.Call) if type(call.func) is ast.Name}
    functions -= {*variables(code.tree), *(use.id for use in code.leftovers)}
    found = {
        node: name
        for node, side, _ in _equalities(code)
        if (name := unparse(side)) in functions and not is_builtin(name)
    }
    repair = {node: f"not ({unparse(node)})" for node in found}
    for node, name in list(found.items())[:1]:
        yield METHOD_NOT_CALLED.suspect(code, node, repair, sure=True, name=name, takes=True)


def items_against_number(code: Code) -> Suspects:
    """`set(path) == 64`. The repair changes nothing unless that side does hold items."""
    counted = "(lambda value: len(value) if type(value) in (list, set, dict) else value)"
    for node, side, other in _equalities(code):
        is_number = unparse(other).isdigit() or called(other) == "len"
        if is_number and not isinstance(side, ast.Constant) and called(side) != "len":
            repair = {side: f"{counted}({unparse(side)})"}
            yield ITEMS_AGAINST_NUMBER.suspect(code, node, repair, sure=True, items=side)


def never_equal(code: Code) -> Suspects:
    """A comparison of two things that cannot be equal, such as a character and a number."""
    as_text = {}
    for node in (node for node in code.every(ast.Compare) if len(node.ops) == 1):
        left, right, no = unparse(node.left), unparse(node.comparators[0]), _no(node)
        if does(node, ast.In, ast.NotIn):
            # What was found before is still found, so only items of the other type can matter.
            found = f"({left}) in ({right})"
            digits = f"({left}) in [str(n) for n in {right} if type(n) is int]"
            yield TEXT_AGAINST_NUMBER.suspect(code, node, {node: f"{no}({found} or {digits})"})
            lists = f"list({left}) in [list(n) for n in {right} if type(n) in (list, tuple)]"
            yield TUPLE_AGAINST_LIST.suspect(code, node, {node: f"{no}({found} or {lists})"})
            yield SWAPPED_IN.suspect(code, node, {node: f"({right}) {no}in ({left})"})
        elif does(node, ast.Eq, ast.NotEq, ast.Is, ast.IsNot):
            if right == "int" or right.startswith("type("):
                value = left.removeprefix("type") if called(node.left) == "type" else left
                yield TYPE_OF_CHARACTER.suspect(code, node, {node: f"{no}str({value}).isdigit()"})
            if test := re.fullmatch(rf"{re.escape(left)}\.(is\w+)\(\)", right):
                yield COMPARED_WITH_OWN_TEST.suspect(
                    code, node, {node: no + right}, sure=True, left=left, name=test[1]
                )
            if re.fullmatch(r"-?\d+|'\d+'", right):
                as_text[node] = f"{no}str({left}) == str({right})"
        if does(node, ast.Is, ast.IsNot) and right not in ("None", "True", "False"):
            yield IS_FOR_EQUALS.suspect(code, node, {node: f"{no}({left}) == ({right})"})
    if as_text:
        yield TEXT_AGAINST_NUMBER.suspect(code, next(iter(as_text)), as_text)
    for call in code.calls("isinstance"):
        if len(call.args) == 2 and "int" in unparse(call.args[1]):
            repair = {call: f"str({unparse(call.args[0])}).isdigit()"}
            yield TYPE_OF_CHARACTER.suspect(code, call, repair)


def truth_in_quotes(code: Code) -> Suspects:
    """`"True"` or `"False"` where the truth value is meant."""
    texts = {n: n.value.title() for n in code.every(ast.Constant) if isinstance(n.value, str)}
    if repair := {node: text for node, text in texts.items() if text in ("True", "False")}:
        first = next(iter(repair))
        yield TRUE_IN_QUOTES.suspect(code, first, repair, text=first)


def whole_against_part(code: Code) -> Suspects:
    """`character in ["0123456789"]`, or `move == piece`."""
    for items in code.every(ast.List):
        if len(items.elts) == 1 and isinstance(items.elts[0], ast.Constant):
            parent = code.parents[items]
            written = unparse(parent.targets[0] if isinstance(parent, ast.Assign) else items)
            if re.search(rf" in {re.escape(written)}(?!\w)", unparse(code.tree)):
                repair: Changes = {items: items.elts[0]}
                yield WHOLE_AGAINST_PART.suspect(code, items, repair, bold=True, search="in")
    for node, part, whole in _equalities(code):
        repair = {node: f"({unparse(part)}) {_no(node)}in ({unparse(whole)})"}
        yield WHOLE_AGAINST_PART.suspect(code, node, repair, bold=True, part=part, whole=whole)


def _equalities(code: Code) -> Iterator[tuple[ast.Compare, ast.expr, ast.expr]]:
    """Give each `==` and `!=` with its two sides, in both orders."""
    for node in code.every(ast.Compare):
        if len(node.ops) == 1 and does(node, ast.Eq, ast.NotEq):
            yield node, node.left, node.comparators[0]
            yield node, node.comparators[0], node.left


def _no(test: ast.Compare) -> str:
    return "not " if does(test, ast.NotEq, ast.NotIn, ast.IsNot) else ""

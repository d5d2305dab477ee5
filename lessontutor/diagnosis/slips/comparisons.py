"""A comparison that does not ask what the learner thinks it does."""

import ast
import re
from ast import unparse
from collections.abc import Iterator

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import does, enclosed, is_written
from lessontutor.source.code import Changes, Code

_EQUALS, _IS, _IN = (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot), (ast.In, ast.NotIn)


def _tests(code: Code, *signs: type[ast.cmpop]) -> Iterator[tuple[ast.Compare, ast.expr, ast.expr]]:
    """Give each comparison of two values by one of these signs, with its left and right side."""
    for node in code.every(ast.Compare):
        if len(node.ops) == 1 and does(node, *signs):
            yield node, node.left, node.comparators[0]


def _asking(test: ast.Compare, question: str) -> Changes:
    """Repair a test. One with `!=`, `not in` or `is not` asks the opposite of the question."""
    return {test: f"not ({question})" if does(test, ast.NotEq, ast.NotIn, ast.IsNot) else question}


BITWISE = Cause(
    "bitwise-operator",
    "On line {line}, `{sign}` works on the bits of numbers (bitwise), and is done before `==`. To "
    "join conditions, use the words `and` and `or`.",
)


def bitwise_operator(code: Code) -> Suspects:
    """`&` binds otherwise than `and`, so the whole must be read anew."""
    tests = [node for node in code.every(ast.Compare) if re.search(r" [&|] ", unparse(node))]
    if tests:
        repair = {t: unparse(t).replace(" & ", " and ").replace(" | ", " or ") for t in tests}
        sign = "&" if " & " in unparse(tests[0]) else "|"
        yield BITWISE.at(code, tests[0], repair, sign=sign).surely(len(tests[0].ops) > 1)


EMPTY_FOR_SPACE = Cause(
    "empty-for-space",
    "On line {line}, there is nothing between the quotes. That is the empty string, and no "
    "character equals it. A space is a character too: it must stand between the quotes.",
)


def empty_for_space(code: Code) -> Suspects:
    sought = [right for _, _, right in _tests(code, *_EQUALS)]
    sought += [call.args[0] for call in code.calls("replace") if call.args]
    for text in sought:
        if is_written(text, "''"):
            yield EMPTY_FOR_SPACE.at(code, text, {text: "' '"})


TYPE_OF_CHARACTER = Cause(
    "type-of-character",
    "On line {line}, the type is tested, but every character of a string is text (`str`), even a "
    "digit: it is never an `int`. Ask the character with a method.",
)


def type_of_character(code: Code) -> Suspects:
    """`type(c) == int`, `c is int` or `isinstance(c, int)`."""
    for test, left, right in _tests(code, *_EQUALS, *_IS):
        if is_written(right, "int"):
            match left:
                case ast.Call(ast.Name("type"), [character]) | character:
                    repair = _asking(test, f"{enclosed(character)}.isdigit()")
                    yield TYPE_OF_CHARACTER.at(code, test, repair)
    for call in code.calls("isinstance"):
        match call.args:
            case [character, ast.Name("int")]:
                yield TYPE_OF_CHARACTER.at(code, call, {call: f"{enclosed(character)}.isdigit()"})


IS_FOR_EQUALS = Cause(
    "is-for-equals",
    "On line {line}, `is` asks whether two things are the same object. To compare values, use "
    "`==`.",
)


def is_for_equals(code: Code) -> Suspects:
    for test, left, right in _tests(code, *_IS):
        yield IS_FOR_EQUALS.at(code, test, _asking(test, f"{enclosed(left)} == {enclosed(right)}"))


TRUE_IN_QUOTES = Cause(
    "true-in-quotes",
    "On line {line}, `{text}` in quotes is text (a string), and not a boolean. It never equals "
    "`True` or `False`, and in an `if` any text always counts as true.",
)


def true_in_quotes(code: Code) -> Suspects:
    for text in code.every(ast.Constant):
        if text.value in ("True", "False", "true", "false"):
            yield TRUE_IN_QUOTES.at(code, text, {text: str(text.value).title()}, text=text)


FLOAT_EQUALITY = Cause(
    "float-equality",
    "On line {line}, `==` compares a rounded decimal number (a float). Compare whole numbers.",
    Trait.BOLD,
)


def float_equality(code: Code) -> Suspects:
    for test, left, right in _tests(code, *_EQUALS):
        gap, equal = (
            f"{enclosed(left)} - {enclosed(right)}",
            f"{enclosed(left)} == {enclosed(right)}",
        )
        nearly = f"abs({gap}) < 0.05 if type({gap}) is float else {equal}"
        yield FLOAT_EQUALITY.at(code, test, _asking(test, nearly))


IN_FOR_EQUALS = Cause(
    "in-for-equals",
    "On line {line}, `in` is also true if `{left}` is only a part of `{right}`. Here they must be "
    "equal.",
    Trait.BOLD,
)


def in_for_equals(code: Code) -> Suspects:
    for test, left, right in _tests(code, *_IN):
        repair = _asking(test, f"{enclosed(left)} == {enclosed(right)}")
        yield IN_FOR_EQUALS.at(code, test, repair, left=left, right=right)


SWAPPED_IN = Cause(
    "swapped-in",
    "On line {line}, the two sides of `in` are swapped. What you look for comes first.",
    Trait.BOLD,
)


def swapped_in(code: Code) -> Suspects:
    for test, left, right in _tests(code, *_IN):
        yield SWAPPED_IN.at(code, test, {left: right, right: left})


SLIPS = (
    bitwise_operator,
    empty_for_space,
    type_of_character,
    is_for_equals,
    true_in_quotes,
    float_equality,
    in_for_equals,
    swapped_in,
)

"""Edits to a condition."""

import ast
from collections.abc import Iterator

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import does, enclosed
from lessontutor.source.code import Changes, Code, altered

_SIGNS: dict[type[ast.cmpop], str] = {ast.Eq: "==", ast.NotEq: "!="}
_SIGNS |= {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}

NEARLY_RIGHT = Cause(
    "wrong-comparison",
    "Look at the `{sign}` on line {line}. It is nearly right: think about the case where both "
    "sides are equal.",
    Trait.GUARD,
)
WRONG_COMPARISON = Cause(
    "wrong-comparison",
    "Look at the `{sign}` on line {line}. It is not the right comparison there.",
    Trait.GUARD,
)


def boundary(code: Code) -> Suspects:
    """`<` for `<=`, and the like."""
    for test, old, new, repair in _other_signs(code):
        if old[0] == new[0]:
            yield NEARLY_RIGHT.at(code, test, repair, sign=old)


def other_comparison(code: Code) -> Suspects:
    for test, old, new, repair in _other_signs(code):
        if old[0] != new[0]:
            yield WRONG_COMPARISON.at(code, test, repair, sign=old)


def _other_signs(code: Code) -> Iterator[tuple[ast.Compare, str, str, Changes]]:
    """Give each comparison with one of its signs, another sign, and the repair that puts it in."""
    for test in code.every(ast.Compare):
        for at, old in enumerate(test.ops):
            for new in _fitting_signs(test):
                if type(old) in _SIGNS and new is not type(old):
                    changed = altered(test, ops=[*test.ops[:at], new(), *test.ops[at + 1 :]])
                    yield test, _SIGNS[type(old)], _SIGNS[new], {test: changed}


def _fitting_signs(test: ast.Compare) -> list[type[ast.cmpop]]:
    """Words are seldom meant to be put in order, and `>` for `==` often fits them by chance."""
    texts = [side for side in test.comparators if isinstance(getattr(side, "value", None), str)]
    return [ast.Eq, ast.NotEq] if texts and does(test, ast.Eq, ast.NotEq) else list(_SIGNS)


INVERTED = Cause(
    "inverted-condition",
    "The condition on line {line} is the wrong way round: it picks the opposite.",
)


def inverted(code: Code) -> Suspects:
    for test in dict.fromkeys(_conditions(code)):
        match test:
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
                yield INVERTED.at(code, test, {test: altered(test, left=right, comparators=[left])})
        yield INVERTED.at(code, test, {test: f"not {enclosed(test)}"})


def _conditions(code: Code) -> Iterator[ast.expr]:
    choices: list[ast.If | ast.IfExp] = code.every(ast.If, ast.IfExp)
    for choice in choices:
        yield choice.test
    for node in ast.walk(code.tree):
        if isinstance(node, ast.comprehension):
            yield from node.ifs
    for line in code.every(ast.Return):
        if isinstance(line.value, ast.Compare | ast.BoolOp | ast.UnaryOp):
            yield line.value
    for test in code.every(ast.Compare):
        if does(test, ast.In, ast.NotIn):
            yield test


TESTED_TOO_LATE = Cause(
    "tests-in-wrong-order",
    "On line {line}, `{last}` is tested too late: `{first}` comes first.",
    Trait.GUARD,
)
NEEDLESS_TEST = Cause(
    "needless-test", "On line {line}, the code is right if you leave out `{test}`."
)


def joined_tests(code: Code) -> Suspects:
    """Of the tests that `and` or `or` joins, put the first one last, or leave one out."""
    for joint in code.every(ast.BoolOp):
        first, *rest = joint.values
        repair = {joint: altered(joint, values=[*rest, first])}
        yield TESTED_TOO_LATE.at(code, joint, repair, first=first, last=rest[-1])
        harmless = "True" if does(joint, ast.And) else "False"
        for test in joint.values:
            yield NEEDLESS_TEST.at(code, test, {test: harmless}, test=test)


WRONG_TRUTH = Cause("wrong-truth-value", "The `{truth}` on line {line} is the wrong way round.")


def truth_value(code: Code) -> Suspects:
    for node in code.every(ast.Constant):
        if isinstance(node.value, bool):
            yield WRONG_TRUTH.at(code, node, {node: str(not node.value)}, truth=node)


WRONG_CONDITION = Cause(
    "wrong-condition", "The condition on line {line} does not ask the right thing.", Trait.BOLD
)


def other_question(code: Code) -> Suspects:
    """Ask for the one value just under a limit, or for a part in place of the whole."""
    for test in code.every(ast.Compare):
        left, right = enclosed(test.left), enclosed(test.comparators[0])
        match test.ops:
            case [ast.GtE()]:
                yield WRONG_CONDITION.at(code, test, {test: f"{left} != {right} - 1"})
            case [ast.Lt()]:
                yield WRONG_CONDITION.at(code, test, {test: f"{left} == {right} - 1"})
            case [ast.Eq()]:
                yield WRONG_CONDITION.at(code, test, {test: f"{left} in {right}"})
            case [ast.NotEq()]:
                yield WRONG_CONDITION.at(code, test, {test: f"{left} not in {right}"})

"""Every small change to the code, to find the line when no well-known slip fits.

The words say what to look at, and never what to put there.
"""

import ast
from ast import unparse

from chesslessons.checking.causes import Cause, Suspects
from chesslessons.checking.diagnosis.nodes import does, variables
from chesslessons.checking.diagnosis.shared import SWAPPED_OPERANDS
from chesslessons.checking.source import Changes, Code, altered, called, names_in

INVERTED_CONDITION = Cause(
    "inverted-condition",
    "The condition on line {line} is the wrong way round (inverted): it picks the opposite of what "
    "you want.",
)
HALF_INVERTED = Cause(
    "half-inverted",
    "The condition on line {line} is only partly turned round (inverted). Say in words when it "
    "must be true, and check each of its parts and the word between them.",
)
HARMFUL_LINE = Cause("harmful-line", "Line {line} spoils the answer. What is it meant to do?")
WRONG_COMPARISON = Cause(
    "wrong-comparison",
    "Look at the `{sign}` on line {line}. It is [is_near?nearly right: think about the case where "
    "both sides are equal|not the right comparison there].",
)
WRONG_OPERATOR = Cause(
    "wrong-operator",
    "Look at the `{sign}` on line {line}: it is not the right operator (sign) for that "
    "calculation.",
)
WRONG_TRUTH_VALUE = Cause(
    "wrong-truth-value", "The `{value}` on line {line} is the wrong way round."
)
WRONG_NUMBER = Cause(
    "wrong-number", "Look at the number `{number}` on line {line}: it is not the right one."
)
NUMBER_IN: dict[type, Cause] = {
    ast.Subscript: Cause(
        "wrong-index",
        "The index `[{number}]` on line {line} picks the wrong character or item. Python counts "
        "from 0, so the first is `[0]` and the second `[1]`.",
    ),
    ast.Slice: Cause(
        "wrong-slice",
        "The slice on line {line} takes the wrong part. It counts from 0, and stops just before "
        "its second number.",
    ),
    ast.Assign: Cause(
        "wrong-starting-value",
        "On line {line}, `{name}` starts at {number}, which is not the right starting value.",
    ),
}
WRONG_FUNCTION = Cause(
    "wrong-function",
    "Look at `{name}` on line {line}: it [job?{job}|does another job than the one that is needed "
    "there].",
)
NEEDLESS_CALL = Cause(
    "needless-call", "On line {line}, `{name}` changes a value that must stay as it is."
)
WRONG_VARIABLE = Cause(
    "wrong-variable",
    "On line {line}, `{name}` is {use}, but it is the wrong variable[is_twice? in one of its two "
    "places]. Check what each one holds there.[is_input? `{name}` still holds the original input.]",
)
WRONG_STEP = Cause(
    "wrong-step", "Look at what line {line} adds each time: it is not the right amount."
)

_COMPARISONS = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**",
}  # fmt: skip
_RELATIVES = (
    ("isnumeric", "isalpha", "isalnum", "isupper", "islower"),
    ("isdigit", "isalpha", "isalnum"),
    ("title", "capitalize", "upper", "lower", "istitle", "swapcase"),
    ("startswith", "endswith"),
    ("count", "find", "index"),
    ("append", "extend"),
    ("min", "max"),
    ("any", "all"),
    ("int", "ord", "str"),
    ("len", "sum"),
)
_JOBS = {
    "isalpha": "is true for letters only",
    "isalnum": "is true for both letters and digits",
    "istitle": "only tests, and gives `True` or `False`",
    "capitalize": "makes a capital of only the very first letter",
    "upper": "changes all the letters",
    "lower": "changes all the letters",
    "endswith": "looks at the end of the text, and not at its start",
    "find": "gives a position",
    "index": "gives a position",
    "ord": "gives a character's code",
}


def small_edits(code: Code) -> Suspects:
    """Yield the edits, those that tell the most first."""
    yield from _conditions(code)
    for line in code.every(ast.Assign, ast.AugAssign, ast.Expr, ast.Continue):
        yield HARMFUL_LINE.suspect(code, line, {line: "pass"})
    yield from _operators(code)
    yield from _numbers(code)
    yield from _calls(code)
    yield from _variables(code)
    for step in code.every(ast.AugAssign):
        yield WRONG_STEP.suspect(code, step, {step.value: "1"})
    for node in (node for node in code.every(ast.BoolOp) if len(node.values) == 2):
        one, other = map(unparse, node.values)
        word = "or" if does(node, ast.And) else "and"
        for new in (f"not ({one}) {word} ({other})", f"({one}) {word} not ({other})"):
            yield HALF_INVERTED.suspect(code, node, {node: new})


def _conditions(code: Code) -> Suspects:
    choices: list[ast.If | ast.IfExp] = code.every(ast.If, ast.IfExp)
    tests = [node.test for node in choices]
    tests += [test for n in code.parents if isinstance(n, ast.comprehension) for test in n.ifs]
    answers = (node.value for node in code.every(ast.Return))
    tests += [test for test in answers if isinstance(test, ast.Compare | ast.BoolOp | ast.UnaryOp)]
    tests += [node for node in code.every(ast.Compare) if does(node, ast.In, ast.NotIn)]
    for test in dict.fromkeys(tests):
        yield INVERTED_CONDITION.suspect(code, test, {test: f"not ({unparse(test)})"})


def _operators(code: Code) -> Suspects:
    for node in code.every(ast.Compare):
        for at, old in enumerate(node.ops):
            sign = _COMPARISONS.get(type(old))
            for new, new_sign in _COMPARISONS.items():
                if sign and sign != new_sign:
                    ops = [*node.ops[:at], new(), *node.ops[at + 1 :]]
                    repair: Changes = {node: altered(node, ops=ops)}
                    is_near = sign[0] == new_sign[0]
                    yield WRONG_COMPARISON.suspect(code, node, repair, sign=sign, is_near=is_near)
    parts: list[ast.BinOp | ast.AugAssign] = code.every(ast.BinOp, ast.AugAssign)
    for part in parts:
        sign = _OPERATORS.get(type(part.op))
        for other in (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod):
            if sign and not does(part, other):
                repair = {part: altered(part, op=other())}
                yield WRONG_OPERATOR.suspect(code, part, repair, sign=sign)
        if sign and isinstance(part, ast.BinOp) and not does(part, ast.Mult, ast.Sub):
            repair = {part: altered(part, left=part.right, right=part.left)}
            yield SWAPPED_OPERANDS.suspect(code, part, repair, sign=sign)


def _numbers(code: Code) -> Suspects:
    for node in code.every(ast.Constant):
        value, parent = node.value, code.parents[node]
        if isinstance(value, bool):
            yield WRONG_TRUTH_VALUE.suspect(code, node, {node: str(not value)}, value=value)
        elif isinstance(value, int):
            written, number = (parent, -value) if does(parent, ast.USub) else (node, value)
            holder = code.parents[written]
            cause = NUMBER_IN.get(type(holder), WRONG_NUMBER)
            name = holder.targets[0] if isinstance(holder, ast.Assign) else None
            near = (number - 1, number + 1, -number, 0, 1, 2, number - 2, number + 2)
            for new in dict.fromkeys(new for new in near if new != number):
                yield cause.suspect(code, node, {written: str(new)}, number=number, name=name)


def _calls(code: Code) -> Suspects:
    for call in code.every(ast.Call):
        name, receiver = called(call), getattr(call.func, "value", None)
        relatives = (other for family in _RELATIVES if name in family for other in family)
        for other in (other for other in relatives if other != name):
            repair = {call.func: altered(call.func, **{"attr" if receiver else "id": other})}
            yield WRONG_FUNCTION.suspect(code, call, repair, name=name, job=_JOBS.get(name))
        if name in ("lower", "upper", "set", "sorted", "str", "abs", "int"):
            for inner in [receiver] if receiver else call.args[:1]:
                yield NEEDLESS_CALL.suspect(code, call, {call: inner}, name=name)


def _variables(code: Code) -> Suspects:
    assigned = [(unparse(node.targets[0]), called(node.value)) for node in code.every(ast.Assign)]
    changed = {name for name, how in assigned if how != "input"}
    typed = {name for name, _ in assigned} - changed
    everywhere, names = names_in(code.tree, ast.Store), code.every(ast.Name)
    for node in sorted(names, key=lambda name: isinstance(name.ctx, ast.Store)):
        scope, is_set = code.around(node, ast.FunctionDef), isinstance(node.ctx, ast.Store)
        known = variables(scope) if scope else everywhere
        is_loop_variable = is_set and isinstance(code.parents[node], ast.For)
        if node.id not in known + everywhere or is_loop_variable:
            continue
        times = sum(other.id == node.id and other.lineno == node.lineno for other in names)
        is_twice = times == 2 and bool(code.around(node, ast.BinOp, ast.Compare))
        is_printed = "print" in map(called, code.above(node))
        is_returned = isinstance(code.parents[node], ast.Return)
        use = "printed" if is_printed else "returned" if is_returned else "used"
        for other in dict.fromkeys(other for other in known if other != node.id):
            yield WRONG_VARIABLE.suspect(
                code,
                node,
                {node: altered(node, id=other)},
                name=node.id,
                use="given the result" if is_set else "used twice" if is_twice else use,
                is_twice=is_twice,
                is_input=is_printed and node.id in typed,
            )

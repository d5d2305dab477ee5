"""Every small change to the code, to find the line when no well-known slip fits.

The words say what to look at, and never what to put there.
"""

import ast
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.source import Code, altered, called, names_in
from chesslessons.checking.verdict import Suspect

_SIGNS = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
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


def small_edits(code: Code) -> Iterator[Suspect]:
    """Yield the edits, those that tell the most first."""
    for kind in (
        _conditions,
        _extra_lines,
        _operators,
        _numbers,
        _calls,
        _variables,
        _half_inverted,
    ):
        yield from kind(code)


def _conditions(code: Code) -> Iterator[Suspect]:
    tests = [
        node.test for node in code.every(ast.If, ast.IfExp) if isinstance(node, ast.If | ast.IfExp)
    ]
    tests += [
        test for node in code.parents if isinstance(node, ast.comprehension) for test in node.ifs
    ]
    answers = (node.value for node in code.every(ast.Return))
    tests += [test for test in answers if isinstance(test, ast.Compare | ast.BoolOp | ast.UnaryOp)]
    tests += [
        node
        for node in code.every(ast.Compare)
        if isinstance(node.ops[0], ast.In | ast.NotIn) and node not in tests
    ]
    for test in tests:
        text = (
            f"The condition on line {test.lineno} is the wrong way round (inverted): it picks the "
            "opposite of what you want."
        )
        yield Suspect("inverted-condition", text, test.lineno, {test: f"not ({unparse(test)})"})


def _half_inverted(code: Code) -> Iterator[Suspect]:
    for node in code.every(ast.BoolOp):
        text = (
            f"The condition on line {node.lineno} is only partly turned round (inverted). Say in "
            "words when it must be true, and check each of its parts and the word between them."
        )
        for flipped in node.values if len(node.values) == 2 else ():
            parts = [f"{'not ' * (part is flipped)}({unparse(part)})" for part in node.values]
            word = " or " if isinstance(node.op, ast.And) else " and "
            yield Suspect("half-inverted", text, node.lineno, {node: word.join(parts)})


def _operators(code: Code) -> Iterator[Suspect]:
    for node in code.every(ast.Compare):
        for at, old in enumerate(node.ops):
            if type(old) not in _SIGNS:
                continue
            sign = _SIGNS[type(old)]
            for new in (
                new for new in _SIGNS if issubclass(new, ast.cmpop) and new is not type(old)
            ):
                edge = {sign, _SIGNS[new]} in ({"<", "<="}, {">", ">="})
                why = (
                    "It is off by one: think about the case where both sides are equal."
                    if edge
                    else "It is not the right comparison there."
                )
                ops = [*node.ops[:at], new(), *node.ops[at + 1 :]]
                text = f"Look at the `{sign}` on line {node.lineno}. {why}"
                yield Suspect("wrong-comparison", text, node.lineno, {node: altered(node, ops=ops)})
    for part in code.every(ast.BinOp, ast.AugAssign):
        assert isinstance(part, ast.BinOp | ast.AugAssign)
        if type(part.op) not in _SIGNS:
            continue
        text = (
            f"Look at the `{_SIGNS[type(part.op)]}` on line {part.lineno}: it is not the right "
            "operator (sign) for that calculation."
        )
        for other in (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod):
            if not isinstance(part.op, other):
                yield Suspect(
                    "wrong-operator", text, part.lineno, {part: altered(part, op=other())}
                )
        if isinstance(part, ast.BinOp) and not isinstance(part.op, ast.Mult | ast.Sub):
            text = (
                f"On line {part.lineno}, the two sides of `{_SIGNS[type(part.op)]}` are in the "
                "wrong order."
            )
            yield Suspect(
                "swapped-operands",
                text,
                part.lineno,
                {part: altered(part, left=part.right, right=part.left)},
            )


def _numbers(code: Code) -> Iterator[Suspect]:
    for node in code.every(ast.Constant):
        parent, line, value = code.parents[node], node.lineno, node.value
        if isinstance(value, bool):
            yield Suspect(
                "wrong-truth-value",
                f"The `{value}` on line {line} is the wrong way round.",
                line,
                {node: str(not value)},
            )
        if type(value) is not int:
            continue
        written = parent if isinstance(parent, ast.UnaryOp) else node
        holder = code.parents[written]
        number = -value if written is parent else value
        if isinstance(holder, ast.Subscript):
            mistake, text = (
                "wrong-index",
                f"The index `[{number}]` on line {line} picks the wrong character or item. Python "
                "counts from 0, so the first is `[0]` and the second `[1]`.",
            )
        elif isinstance(holder, ast.Slice):
            mistake, text = (
                "wrong-slice",
                f"The slice on line {line} takes the wrong part. It counts from 0, and stops just "
                "before its second number.",
            )
        elif isinstance(holder, ast.Assign):
            mistake, text = (
                "wrong-starting-value",
                f"On line {line}, `{unparse(holder.targets[0])}` starts at {number}, which is not "
                "the right starting value.",
            )
        else:
            mistake, text = (
                "wrong-number",
                f"Look at the number `{number}` on line {line}: it is not the right one.",
            )
        for new in dict.fromkeys(
            (number - 1, number + 1, -number, 0, 1, 2, number - 2, number + 2)
        ):
            if new != number:
                yield Suspect(mistake, text, line, {written: str(new)})


def _calls(code: Code) -> Iterator[Suspect]:
    for call in code.every(ast.Call):
        name, line = called(call), call.lineno
        field = "attr" if isinstance(call.func, ast.Attribute) else "id"
        job = _JOBS.get(name, "does another job than the one that is needed there")
        text = f"Look at `{name}` on line {line}: it {job}."
        for other in (
            other for family in _RELATIVES if name in family for other in family if other != name
        ):
            yield Suspect(
                "wrong-function", text, line, {call.func: altered(call.func, **{field: other})}
            )
        inner = (
            call.func.value if isinstance(call.func, ast.Attribute) else next(iter(call.args), None)
        )
        if inner and name in ("lower", "upper", "set", "sorted", "str", "abs", "int"):
            yield Suspect(
                "needless-call",
                f"On line {line}, `{name}` changes a value that must stay as it is.",
                line,
                {call: inner},
            )


def _variables(code: Code) -> Iterator[Suspect]:
    assigned = [(unparse(node.targets[0]), called(node.value)) for node in code.every(ast.Assign)]
    typed = {n for n, how in assigned if how == "input"} - {
        n for n, how in assigned if how != "input"
    }
    everywhere = names_in(code.tree, ast.Store)
    for node in sorted(code.every(ast.Name), key=lambda name: isinstance(name.ctx, ast.Store)):
        scope = code.around(node, ast.FunctionDef)
        known = (
            [*names_in(scope, ast.Store), *(p.arg for p in scope.args.args)]
            if scope
            else everywhere
        )
        if node.id not in known + everywhere or (
            isinstance(code.parents[node], ast.For) and isinstance(node.ctx, ast.Store)
        ):
            continue
        text = f"On line {node.lineno}, {_use_of(code, node)}."
        if node.id in typed and "printed" in text:
            text += f" `{node.id}` still holds the original input."
        for other in dict.fromkeys(known):
            if other != node.id:
                yield Suspect("wrong-variable", text, node.lineno, {node: altered(node, id=other)})
    for step in code.every(ast.AugAssign):
        text = f"Look at what line {step.lineno} adds each time: it is not the right amount."
        yield Suspect("wrong-step", text, step.lineno, {step.value: "1"})


def _use_of(code: Code, node: ast.Name) -> str:
    if isinstance(node.ctx, ast.Store):
        return (
            f"the result is stored in `{node.id}`, which is the wrong variable: another is used "
            "later"
        )
    on_line = [other.id for other in code.every(ast.Name) if other.lineno == node.lineno]
    if on_line.count(node.id) == 2 and code.around(node, ast.BinOp, ast.Compare):
        return (
            f"the same variable `{node.id}` is used twice, and in one place it is the wrong "
            "variable"
        )
    is_printed = "print" in map(called, code.above(node))
    verb = "printed" if is_printed else "returned" if code.around(node, ast.Return) else "used"
    return f"`{node.id}` is {verb}, but it is the wrong variable. Check what each one holds there"


def _extra_lines(code: Code) -> Iterator[Suspect]:
    for node in code.every(ast.Assign, ast.AugAssign, ast.Expr, ast.Continue):
        text = f"Line {node.lineno} spoils the answer. What is it meant to do?"
        yield Suspect("harmful-line", text, node.lineno, {node: "pass"})

"""Slips in calculations."""

import ast
import re
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.source import Code, altered, called, names_in
from chesslessons.checking.verdict import Suspect


def caret(code: Code) -> Iterator[Suspect]:
    """`^` for a power."""
    for statement in code.every(ast.Assign, ast.If, ast.Return):
        part = statement.test if isinstance(statement, ast.If) else statement
        if re.search(r" \^ \(?\d", unparse(part)):
            text = (
                f"On line {statement.lineno}, `^` is not a power in Python: it is quite another "
                "calculation (xor, on the bits of a number). A power is written `**`."
            )
            yield Suspect(
                "caret-for-power",
                text,
                statement.lineno,
                {part: unparse(part).replace(" ^ ", " ** ")},
                sure=True,
            )


def distance(code: Code) -> Iterator[Suspect]:
    """A difference with no `abs`, or with `abs` in the wrong place."""
    differences = [
        node
        for node in code.every(ast.BinOp)
        if isinstance(node.op, ast.Sub) and names_in(node.right)
    ]
    bare = [node for node in differences if "abs" not in map(called, code.above(node))]
    for node in bare:
        text = (
            f"On line {node.lineno}, the subtraction is the wrong way round: its two sides are "
            "swapped."
        )
        yield Suspect(
            "swapped-operands",
            text,
            node.lineno,
            {node: altered(node, left=node.right, right=node.left)},
            bold=True,
        )
    apart = [node for node in bare if "abs" in (called(node.left), called(node.right))]
    if apart:
        text = (
            f"On line {apart[0].lineno}, `abs` is taken before the subtraction, so the difference "
            "can still be negative. Its brackets must go around the whole difference."
        )
        yield Suspect(
            "misplaced-abs", text, apart[0].lineno, {n: f"abs({unparse(n)})" for n in apart}
        )
    tests = [
        call for call in code.calls("abs") if call.args and isinstance(call.args[0], ast.Compare)
    ]
    if tests:
        text = (
            f"On line {tests[0].lineno}, the comparison stands inside the brackets of `abs`, so a "
            "negative difference is compared as it is. Close the bracket before the comparison."
        )
        yield Suspect(
            "misplaced-abs",
            text,
            tests[0].lineno,
            {
                t.args[0].left: f"abs({unparse(t.args[0].left)})"
                for t in tests
                if isinstance(t.args[0], ast.Compare)
            },
            sure=True,
        )
    signs = [n for n in code.every(ast.UnaryOp) if isinstance(n.op, ast.USub)]
    # Code that lists negative numbers deals with signs on purpose, and abs would only mask a gap.
    if any(
        isinstance(code.parents[n], ast.List | ast.Tuple | ast.Set | ast.Compare) for n in signs
    ):
        bare = []
    bare = [node for node in bare if unparse(node.right) != "ord('a')"]
    for nodes in [*([node] for node in bare), *[bare] * (len(bare) > 1)]:
        text = (
            f"On line {nodes[0].lineno}, the difference is negative in one direction, but the "
            "code treats it as a distance. A distance has no minus sign: it is the absolute "
            "value, `abs`."
        )
        yield Suspect(
            "missing-abs", text, nodes[0].lineno, {n: f"abs({unparse(n)})" for n in nodes}
        )


def precedence(code: Code) -> Iterator[Suspect]:
    """`a + b % 2`, where `(a + b) % 2` is meant."""
    for node in code.every(ast.BinOp):
        inner = node.right
        if (
            isinstance(outer := node.left, ast.BinOp)
            and isinstance(outer.op, ast.Sub)
            and isinstance(node.op, ast.Add | ast.Sub)
        ):
            text = (
                f"On line {node.lineno}, brackets are missing: a minus sign takes away only the "
                "next value, and not all that follows it."
            )
            yield Suspect(
                "missing-brackets",
                text,
                node.lineno,
                {node: altered(outer, right=altered(node, left=outer.right))},
                bold=True,
            )
        if (
            isinstance(node.op, ast.Add | ast.Sub)
            and isinstance(inner, ast.BinOp)
            and isinstance(inner.op, ast.Mod | ast.FloorDiv | ast.Mult | ast.Div)
        ):
            text = (
                f"On line {node.lineno}, brackets are missing. Python does `*`, `/`, `//` and `%` "
                "before `+` and `-`."
            )
            yield Suspect(
                "missing-brackets",
                text,
                node.lineno,
                {node: altered(inner, left=altered(node, right=inner.left))},
            )


def squares_and_roots(code: Code) -> Iterator[Suspect]:
    """`x * 2` for a square, or `==` with a rounded decimal number."""
    doubles = [
        n for n in code.every(ast.BinOp) if isinstance(n.op, ast.Mult) and unparse(n.right) == "2"
    ]
    if doubles:
        text = (
            f"On line {doubles[0].lineno}, `* 2` doubles a number, and does not square it. A "
            "power is written `**`."
        )
        yield Suspect(
            "doubled-not-squared",
            text,
            doubles[0].lineno,
            {n: altered(n, op=ast.Pow()) for n in doubles},
            bold=True,
        )
    for test in code.every(ast.Compare):
        left, right = unparse(test.left), unparse(test.comparators[0])
        if isinstance(test.ops[0], ast.Eq) and (
            re.fullmatch(r"\d+\.\d+", right) or re.search(r"sqrt|0\.5", code.text)
        ):
            text = (
                f"On line {test.lineno}, `==` is used on a decimal number (a float). Those are "
                "rounded, so they are seldom exactly equal. Compare whole numbers."
            )
            yield Suspect(
                "float-equality",
                text,
                test.lineno,
                {test: f"abs(({left}) - ({right})) < 0.05"},
                bold=True,
            )


ALL = (caret, distance, precedence, squares_and_roots)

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
                f"On line {statement.lineno}, `^` is not a power in Python: it works on bits "
                "(xor). A power is written `**`."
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
    bare = [node for node in differences if called(code.parents[node]) != "abs"]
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


ALL = (caret, distance, precedence)

"""Lines that stand in the wrong block."""

import ast
from collections.abc import Iterator

from chesslessons.checking.source import Code, altered
from chesslessons.checking.verdict import Suspect


def wrong_block(code: Code) -> Iterator[Suspect]:
    """A line is indented one step too far, or one too few."""
    for outer in code.every(ast.For, ast.While, ast.If):
        assert isinstance(outer, ast.For | ast.While | ast.If)
        block = code.block(outer)
        where = f"the {'`if`' if isinstance(outer, ast.If) else 'loop'} of line {outer.lineno}"
        field = "orelse" if outer.orelse else "body"
        inner = getattr(outer, field)
        if len(inner) > 1:
            last = inner[-1]
            text = (
                f"Line {last.lineno} is inside {where}, but it belongs after it. Check its "
                "indentation."
            )
            yield Suspect(
                "indented-too-far",
                text,
                last.lineno,
                {outer: [altered(outer, **{field: inner[:-1]}), last]},
            )
        for following in block[block.index(outer) + 1 :][:1] if outer in block else []:
            effect = (
                "so it runs whether the condition is true or not"
                if isinstance(outer, ast.If)
                else "so it runs only once, after the last round"
            )
            text = f"Line {following.lineno} is outside {where}, {effect}. Check its indentation."
            yield Suspect(
                "not-indented-enough",
                text,
                following.lineno,
                {outer: altered(outer, body=[*outer.body, following]), following: []},
            )
            if isinstance(outer, ast.If) and not outer.orelse:
                text = (
                    f"Line {following.lineno} comes after {where}, so it always runs, also when "
                    "the condition was true. It belongs in an `else`."
                )
                yield Suspect(
                    "missing-else",
                    text,
                    following.lineno,
                    {outer: altered(outer, orelse=[following]), following: []},
                )
        if (
            isinstance(outer, ast.For | ast.While)
            and outer.orelse
            and isinstance(test := outer.body[-1], ast.If)
        ):
            line = outer.orelse[0].lineno - 1
            text = (
                f"The `else` on line {line} lines up with the loop, not with the `if`, so it runs "
                "once, after the loop. Check its indentation."
            )
            body = [*outer.body[:-1], altered(test, orelse=outer.orelse)]
            yield Suspect(
                "else-of-the-loop", text, line, {outer: altered(outer, body=body, orelse=[])}
            )

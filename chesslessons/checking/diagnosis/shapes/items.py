"""Slips in what a loop goes over."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from itertools import pairwise

from chesslessons.checking.source import Code, altered, called, names_in
from chesslessons.checking.verdict import Suspect


def changes_its_list(code: Code) -> Iterator[Suspect]:
    """Items are removed from a list or a string while a loop goes over it."""
    for walk in code.every(ast.While):
        for test, step in pairwise(walk.body):
            removes = isinstance(test, ast.If) and re.search(
                r"\.(pop|remove|replace)\(|del |\[:", unparse(test)
            )
            if removes and isinstance(test, ast.If) and not test.orelse:
                text = (
                    "After a removal in the loop the rest shifts to the left, but line "
                    f"{step.lineno} "
                    "still moves the index on. So the next item is skipped."
                )
                yield Suspect(
                    "changed-while-looping",
                    text,
                    step.lineno,
                    {test: altered(test, orelse=[step]), step: []},
                )
    for loop in code.every(ast.For):
        for node in ast.walk(loop):
            name = ""
            if (
                isinstance(node, ast.Call)
                and called(node) in ("remove", "pop")
                and isinstance(node.func, ast.Attribute)
            ):
                name = unparse(node.func.value)
            elif isinstance(node, ast.Delete) and isinstance(node.targets[0], ast.Subscript):
                name = unparse(node.targets[0].value)
            elif isinstance(node, ast.Assign) and called(loop.iter) in ("range", "enumerate"):
                name = unparse(node.targets[0])
            if name not in names_in(loop.iter):
                continue
            line = getattr(node, "lineno", 0)
            effect = (
                "the loop skips the next item"
                if isinstance(loop.iter, ast.Name)
                else "the indexes no longer fit: items are skipped, or the index runs past the end"
            )
            text = (
                f"Line {line} removes from `{name}` while the loop goes over it. It gets shorter "
                f"and the rest shifts, so {effect}. Build a new one instead of changing this one."
            )
            for items in (f"list({unparse(loop.iter)})", f"list({unparse(loop.iter)})[::-1]"):
                yield Suspect(
                    "changed-while-looping",
                    text,
                    line,
                    {loop.iter: items},
                    sure=bool(re.fullmatch(r"range\((0, )?len\(\w+\)\)", unparse(loop.iter))),
                )


def wrong_items(code: Code) -> Iterator[Suspect]:
    """A loop goes over positions, characters or too few items."""
    for loop in code.every(ast.For):
        line, target, items = loop.lineno, unparse(loop.target), loop.iter
        function = code.around(loop, ast.FunctionDef)
        if function and target in [parameter.arg for parameter in function.args.args]:
            for node in (
                n
                for n in ast.walk(loop)
                if isinstance(n, ast.Name) and n.id == target and n is not loop.target
            ):
                text = (
                    f"The loop on line {line} uses `{target}` as its variable, which overwrites "
                    "(shadows) the parameter of the same name. Give the loop variable another "
                    "name."
                )
                yield Suspect(
                    "loop-variable-hides-parameter",
                    text,
                    line,
                    {n: altered(n, id="item_") for n in (loop.target, node)},
                    sure=True,
                )
        if isinstance(items, ast.Call) and called(items) == "range" and items.args:
            for length in (
                arg
                for arg in items.args
                if isinstance(arg, ast.Call) and called(arg) == "len" and arg.args
            ):
                text = (
                    f"In the loop on line {line}, `{target}` is an index (a position, so a "
                    "number), but it is used as if it were the item at that position."
                )
                uses = [
                    n
                    for n in ast.walk(loop)
                    if isinstance(n, ast.Name)
                    and n.id == target
                    and n is not loop.target
                    and not isinstance(code.parents[n], ast.Subscript)
                ]
                yield Suspect(
                    "index-for-item",
                    text,
                    line,
                    dict.fromkeys(uses, f"{unparse(length.args[0])}[{target}]"),
                )
        elif isinstance(items, ast.Name) and not code.around(loop, ast.For):
            text = (
                f"The loop on line {line} goes over the single characters of `{items.id}`, not "
                "over its words. `split` gives the words."
            )
            yield Suspect("characters-for-words", text, line, {items: f"{items.id}.split()"})
    for call in code.calls("range"):
        if not 0 < len(call.args) < 3:
            continue
        *first, stop = map(unparse, call.args)
        start, line = (first or ["0"])[0], call.lineno
        for new, what in (
            (
                f"range({start}, {stop} + 1)",
                "stops one too early, so the last value is left out. A `range` does not include "
                "its end",
            ),
            (
                f"range({start} - 1, {stop})",
                "starts one too late, so the first value is skipped. Counting starts at 0",
            ),
            (f"range({start}, {stop} - 1)", "goes one too far, past the last value"),
            (f"range({start} + 1, {stop})", "starts one too early"),
            (
                f"range({start} - 1, {stop} - 1)",
                "starts and ends one too late. Counting starts at 0",
            ),
            (f"range({start} + 1, {stop} + 1)", "starts and ends one too early"),
        ):
            yield Suspect(
                "range-off-by-one",
                f"The `range` on line {line} is off by one: it {what}.",
                line,
                {call: new},
            )

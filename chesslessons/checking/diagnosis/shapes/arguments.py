"""Slips in what is given to a function or a method."""

import ast
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.source import Code, altered, names_in
from chesslessons.checking.verdict import Suspect


def name_in_quotes(code: Code) -> Iterator[Suspect]:
    """`"piece"` where the variable is meant."""
    variables = {*names_in(code.tree, ast.Store), *(p.arg for p in code.every(ast.arg))}
    for node in code.every(ast.Constant):
        if node.value in variables and not isinstance(code.parents[node], ast.JoinedStr):
            twins = [
                other
                for other in code.every(ast.Constant)
                if other.value in variables and other.lineno == node.lineno
            ]
            text = (
                f"On line {node.lineno}, `{node.value!s}` stands in quotes, so it is that literal "
                "text and not the variable. A variable's name has no quotes."
            )
            for changed in ([node], twins)[: len(twins)]:
                yield Suspect(
                    "name-in-quotes", text, node.lineno, {n: str(n.value) for n in changed}
                )


def swapped_arguments(code: Code) -> Iterator[Suspect]:
    """Two arguments, or two parameters, in the wrong order."""
    for call in code.calls("count", "startswith", "find", "index"):
        if isinstance(call.func, ast.Attribute) and len(call.args) == 1:
            text = (
                f"On line {call.lineno}, `{call.func.attr}` is the wrong way round: the two "
                "values are swapped. What you search in comes before the dot, and what you look "
                "for goes in the brackets."
            )
            repair = f"({unparse(call.args[0])}).{call.func.attr}({unparse(call.func.value)})"
            yield Suspect("swapped-arguments", text, call.lineno, {call: repair})
    for function in code.every(ast.FunctionDef):
        if len(function.args.args) != 2:
            continue
        for call in code.calls(function.name):
            text = (
                f"On line {call.lineno}, the arguments of `{function.name}` are swapped. They "
                "must come in the same order as its parameters."
            )
            yield Suspect(
                "swapped-arguments", text, call.lineno, {call: altered(call, args=call.args[::-1])}
            )
        text = (
            f"On line {function.lineno}, the two parameters are in the wrong order, so each gets "
            "the other's value: they are swapped."
        )
        yield Suspect(
            "swapped-parameters",
            text,
            function.lineno,
            {function.args: altered(function.args, args=function.args.args[::-1])},
        )


def wrong_separator(code: Code) -> Iterator[Suspect]:
    """`split(",")` for words, or `"".join` of them."""
    for call in code.calls("split"):
        if call.args and isinstance(call.args[0], ast.Constant) and call.args[0].value != " ":
            text = (
                f"On line {call.lineno}, `split` cuts at `{unparse(call.args[0])}`, but that is "
                "not the separator: the parts have spaces between them."
            )
            yield Suspect("wrong-separator", text, call.lineno, {call: altered(call, args=[])})
    for call in code.calls("join"):
        if isinstance(call.func, ast.Attribute) and isinstance(
            glue := call.func.value, ast.Constant
        ):
            effect = (
                "so the spaces between the words are lost"
                if glue.value == ""
                else "which adds extra characters or spaces"
            )
            text = (
                f"On line {call.lineno}, `join` puts `{unparse(glue)}` between the items, "
                f"{effect}. Check that separator."
            )
            for other in {"", " "} - {glue.value}:
                yield Suspect("wrong-separator", text, call.lineno, {glue: repr(other)})


ALL = (name_in_quotes, swapped_arguments, wrong_separator)

"""Slips in comparisons and conditions."""

import ast
import re
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.source import Code, Replacement, altered, called
from chesslessons.checking.verdict import Suspect

Repair = dict[ast.AST, Replacement]


def bare_value(code: Code) -> Iterator[Suspect]:
    """`x == 1 or 2`, `x == (1 or 2)` and `x and y == 1`."""
    found: list[tuple[ast.BoolOp, ast.expr, ast.AST, list[str]]] = []
    for node in code.every(ast.BoolOp):
        parent = code.parents[node]
        word = " or " if isinstance(node.op, ast.Or) else " and "
        if isinstance(parent, ast.Compare) and len(parent.ops) == 1:
            each = [
                altered(parent, left=v) if parent.left is node else altered(parent, comparators=[v])
                for v in node.values
            ]
            found.append(
                (
                    node,
                    node.values[-1],
                    parent,
                    [glue.join(map(unparse, each)) for glue in (word, " or ", " and ")],
                )
            )
            continue
        for bare in (value for value in node.values if _is_bare(value)):
            # In `a == 1 or -1 and b == 2` the comparison that it leans on is in the outer part.
            whole = parent if isinstance(parent, ast.BoolOp) and bare is node.values[0] else node
            if texts := _spelt_out(whole):
                found.append((node, bare, whole, texts))
                break
    if not found:
        return
    node, bare, whole, _ = found[0]
    word = (
        "or"
        if isinstance(node.op, ast.Or) or isinstance(getattr(whole, "op", None), ast.Or)
        else "and"
    )
    effect = "is not compared with anything. On its own it always counts as true"
    if isinstance(whole, ast.Compare):
        effect = "is not compared in turn: the brackets pick just one of the values"
    text = f"On line {node.lineno}, `{unparse(bare)}` next to `{word}` {effect}. Each side of `{word}` needs its own complete comparison."
    for way in range(3):
        repair: Repair = {whole: texts[way] for _, _, whole, texts in found}
        yield Suspect(
            "bare-value-in-condition",
            text,
            node.lineno,
            repair,
            sure=not isinstance(bare, ast.Name),
        )


def text_against_number(code: Code) -> Iterator[Suspect]:
    """A character is compared with a number, a type, a whole list, or `"True"`."""
    tests = [node for node in code.every(ast.Compare) if len(node.ops) == 1]
    never = "A character of a string is text even if it is a digit, and text never equals a number."
    as_text: Repair = {}
    for node in tests:
        left, right, line = unparse(node.left), unparse(node.comparators[0]), node.lineno
        operator = node.ops[0]
        no = "not " * isinstance(operator, ast.NotEq | ast.NotIn | ast.IsNot)
        if isinstance(operator, ast.In | ast.NotIn):
            text = f"On line {line}, text is looked for among numbers. {never} Digits need quotes."
            yield Suspect(
                "text-against-number",
                text,
                line,
                {node: f"{left} {no}in [str(n) for n in {right} if type(n) is int]"},
            )
            text = f"On line {line}, a tuple is looked for among lists, or a list among tuples. The two are never equal, even with the same items."
            yield Suspect(
                "tuple-against-list",
                text,
                line,
                {
                    node: f"list({left}) {no}in [list(n) for n in {right} if type(n) in (list, tuple)]"
                },
            )
            text = f"On line {line}, `in` is the wrong way round: the two sides are swapped. What you look for comes first."
            yield Suspect("swapped-in", text, line, {node: f"({right}) {no}in ({left})"})
        elif isinstance(operator, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            if right == "int" or right.startswith("type("):
                value = re.sub(r"^type\((.*)\)$", r"\1", left)
                text = f"On line {line}, the type is tested, but every character of a string is text (`str`), even a digit: it is never an `int`. Ask the character with a method."
                yield Suspect(
                    "type-of-character", text, line, {node: f"{no}str({value}).isdigit()"}
                )
            if right in ("'True'", "'False'", "'true'", "'false'"):
                text = f"On line {line}, `{right}` in quotes is text, which never equals the truth value (boolean) `{right[1:-1].title()}`."
                yield Suspect(
                    "true-in-quotes", text, line, {node.comparators[0]: right[1:-1].title()}
                )
            if re.fullmatch(rf"{re.escape(left)}\.is\w+\(\)", right):
                text = f"On line {line}, `{left}` is compared with the `True` or `False` that `{called(node.comparators[0])}` returns, and text never equals those. The call alone is the condition."
                yield Suspect("compared-with-own-test", text, line, {node: no + right}, sure=True)
            if re.fullmatch(r"-?\d+|'\d+'", right):
                as_text[node] = f"{no}str({left}) == str({right})"
        if isinstance(operator, ast.Is | ast.IsNot) and right not in ("None", "True", "False"):
            text = f"On line {line}, `is` asks whether two things are the very same object. To compare values, use `==`."
            yield Suspect("is-for-equals", text, line, {node: f"{no}({left}) == ({right})"})
    if as_text:
        first = next(node for node in tests if node in as_text)
        text = f"On line {first.lineno}, text (a string) is compared with a number. They are never equal: `'1'` in quotes is not `1`."
        yield Suspect("text-against-number", text, first.lineno, as_text)
    for call in code.calls("isinstance"):
        if len(call.args) == 2 and "int" in unparse(call.args[1]):
            text = f"On line {call.lineno}, the type is tested, but every character of a string is text (`str`), even a digit: it is never an `int`. Ask the character with a method."
            yield Suspect(
                "type-of-character",
                text,
                call.lineno,
                {call: f"str({unparse(call.args[0])}).isdigit()"},
            )


def whole_against_part(code: Code) -> Iterator[Suspect]:
    """`move == piece`, or `character == "0123456789"`."""
    for node in code.every(ast.Compare):
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            no = "not " * isinstance(node.ops[0], ast.NotEq)
            for part, whole in ((node.left, node.comparators[0]), (node.comparators[0], node.left)):
                text = (
                    f"On line {node.lineno}, the whole of `{unparse(whole)}` is compared with "
                    f"`{unparse(part)}`, which is only one character or item, so the two are never "
                    "equal. Compare with one part of it, such as the first, or use `in`."
                )
                yield Suspect(
                    "whole-against-part",
                    text,
                    node.lineno,
                    {node: f"({unparse(part)}) {no}in ({unparse(whole)})"},
                )


def wrong_joining(code: Code) -> Iterator[Suspect]:
    """`and` for `or`, `&` for `and`, or brackets that are missing between them."""
    for node in code.every(ast.Compare):
        if re.search(r" [&|] ", source := unparse(node)):
            same_slip = [o for o in code.every(ast.Compare) if re.search(r" [&|] ", unparse(o))]
            text = f"On line {node.lineno}, `{'&' if ' & ' in source else '|'}` works on the bits of numbers (bitwise), and is done before `==`. To join conditions, use the words `and` and `or`."
            repair: Repair = {
                o: unparse(o).replace(" & ", " and ").replace(" | ", " or ") for o in same_slip
            }
            yield Suspect("bitwise-operator", text, node.lineno, repair, sure=True)
    joins = code.every(ast.BoolOp)
    for node in joins:
        if isinstance(node.op, ast.Or) and any(isinstance(v, ast.BoolOp) for v in node.values):
            groups = " and ".join(f"({group})" for group in _flat(node).split(" and "))
            text = f"On line {node.lineno}, brackets (parentheses) are missing. Python does `and` before `or` (precedence), so the conditions are grouped in another way than you mean."
            yield Suspect("missing-brackets", text, node.lineno, {node: groups})
    for sort, other in ((ast.And, ast.Or), (ast.Or, ast.And)):
        alike = [node for node in joins if isinstance(node.op, sort)]
        for node in alike:
            yield Suspect(
                "and-or-confused", _and_or(node), node.lineno, {node: altered(node, op=other())}
            )
            for at in range(1, len(node.values)) if len(node.values) > 2 else ():
                word, new = (" and ", " or ") if sort is ast.And else (" or ", " and ")
                parts = [f"({unparse(value)})" for value in node.values]
                yield Suspect(
                    "and-or-confused",
                    _and_or(node),
                    node.lineno,
                    {node: word.join(parts[:at]) + new + word.join(parts[at:])},
                )
            if len(node.values) == 4 and sort is ast.Or:
                a, b, c, d = (f"({unparse(value)})" for value in node.values)
                yield Suspect(
                    "and-or-confused",
                    _and_or(node),
                    node.lineno,
                    {node: f"{a} and {b} or {c} and {d}"},
                )
        if len(alike) > 1:
            inner = [
                node for node in alike if not any(isinstance(v, ast.BoolOp) for v in node.values)
            ]
            yield Suspect(
                "and-or-confused",
                _and_or(alike[0]),
                alike[0].lineno,
                {n: altered(n, op=other()) for n in inner},
            )
    for node in joins:
        if any(isinstance(value, ast.BoolOp) for value in node.values):
            flipped = re.sub(
                r" (and|or) ", lambda m: " or " if m[1] == "and" else " and ", _bracketed(node)
            )
            yield Suspect(
                "and-or-confused",
                f"On line {node.lineno}, `and` and `or` are swapped. `and` needs both sides to be true; `or` needs only one.",
                node.lineno,
                {node: flipped},
            )


def if_for_elif(code: Code) -> Iterator[Suspect]:
    """A second `if` whose `else` also catches what the first one dealt with."""
    for node in code.every(ast.If):
        block = code.block(node)
        run = []
        for statement in block[block.index(node) :] if node in block else []:
            run.append(statement)
            if not isinstance(statement, ast.If) or statement.orelse:
                break
        if len(run) < 2 or not all(isinstance(statement, ast.If) for statement in run):
            continue
        chain = run[-1]
        for statement in run[-2::-1]:
            chain = altered(statement, orelse=[chain])
        last = run[-1].lineno
        text = (
            f"The `if` on line {last} is separate from the one on line {node.lineno}, so both run, "
            "and an `else` belongs only to the last `if`. To choose just one branch, use `elif`."
        )
        repair: Repair = {statement: [] for statement in run[1:]}
        yield Suspect("if-for-elif", text, last, {**repair, node: chain})


def _is_bare(value: ast.expr) -> bool:
    if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.USub):
        value = value.operand
    if isinstance(value, ast.Constant):
        return not isinstance(value.value, bool)
    return isinstance(value, ast.Name | ast.Tuple | ast.List)


def _spelt_out(node: ast.BoolOp) -> list[str]:
    """Give each bare value the comparison beside it, in three ways of joining them."""
    leaves = [
        leaf
        for value in node.values
        for leaf in (value.values if isinstance(value, ast.BoolOp) else [value])
    ]
    tests = [leaf for leaf in leaves if isinstance(leaf, ast.Compare)]
    if not tests:
        return []
    groups: list[list[str]] = []
    waiting: list[ast.expr] = []
    model = None
    for leaf in leaves:
        if not _is_bare(leaf):
            model = leaf if isinstance(leaf, ast.Compare) else None
            before = [unparse(altered(model, left=bare)) for bare in waiting] if model else []
            groups.append([*before, unparse(leaf)])
            waiting = []
        elif model:
            groups[-1].append(unparse(altered(model, comparators=[leaf])))
        else:
            waiting.append(leaf)
    word = " or " if isinstance(node.op, ast.Or) else " and "
    ways = ((word, word), (" or ", " and "), (" and ", word))
    return [outer.join(f"({inner.join(group)})" for group in groups) for inner, outer in ways]


def _flat(node: ast.BoolOp) -> str:
    """Write a condition with no brackets around its `and` parts."""
    return " or ".join(unparse(value) for value in node.values)


def _bracketed(node: ast.BoolOp) -> str:
    word = "or" if isinstance(node.op, ast.Or) else "and"
    return f" {word} ".join(f"({unparse(value)})" for value in node.values)


def _and_or(node: ast.BoolOp) -> str:
    if isinstance(node.op, ast.And):
        return f"On line {node.lineno}, `and` demands that both conditions are true at the same time. Here one is enough, which is what `or` means."
    return f"On line {node.lineno}, `or` is true as soon as either condition is, so it lets too much through. Here both must hold, which is what `and` means."


ALL = (bare_value, text_against_number, if_for_elif, wrong_joining, whole_against_part)

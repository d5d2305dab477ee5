"""Slips in comparisons and branches."""

import ast
import re
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.diagnosis.names import builtin_as_variable, is_builtin
from chesslessons.checking.source import Code, Replacement, altered, called, names_in
from chesslessons.checking.verdict import Suspect

Repair = dict[ast.AST, Replacement]

_SEARCHES = ("replace", "count", "find")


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
            text = (
                f"On line {line}, a tuple is looked for among lists, or a list among tuples. The "
                "two are never equal, even with the same items."
            )
            yield Suspect(
                "tuple-against-list",
                text,
                line,
                {
                    node: f"list({left}) {no}in [list(n) for n in {right} if type(n) in (list, "
                    "tuple)]"
                },
            )
            text = (
                f"On line {line}, `in` is the wrong way round: the two sides are swapped. What "
                "you look for comes first."
            )
            yield Suspect("swapped-in", text, line, {node: f"({right}) {no}in ({left})"})
        elif isinstance(operator, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            if right == "int" or right.startswith("type("):
                value = re.sub(r"^type\((.*)\)$", r"\1", left)
                text = (
                    f"On line {line}, the type is tested, but every character of a string is text "
                    "(`str`), even a digit: it is never an `int`. Ask the character with a "
                    "method."
                )
                yield Suspect(
                    "type-of-character", text, line, {node: f"{no}str({value}).isdigit()"}
                )
            if re.fullmatch(rf"{re.escape(left)}\.is\w+\(\)", right):
                text = (
                    f"On line {line}, `{left}` is compared with the `True` or `False` that "
                    f"`{called(node.comparators[0])}` returns, and text never equals those. The "
                    "call alone is the condition."
                )
                yield Suspect("compared-with-own-test", text, line, {node: no + right}, sure=True)
            if re.fullmatch(r"-?\d+|'\d+'", right):
                as_text[node] = f"{no}str({left}) == str({right})"
        if isinstance(operator, ast.Is | ast.IsNot) and right not in ("None", "True", "False"):
            text = (
                f"On line {line}, `is` asks whether two things are the very same object. To "
                "compare values, use `==`."
            )
            yield Suspect("is-for-equals", text, line, {node: f"{no}({left}) == ({right})"})
    if as_text:
        first = next(node for node in tests if node in as_text)
        text = (
            f"On line {first.lineno}, text (a string) is compared with a number. They are never "
            "equal: `'1'` in quotes is not `1`."
        )
        yield Suspect("text-against-number", text, first.lineno, as_text)
    for call in code.calls("isinstance"):
        if len(call.args) == 2 and "int" in unparse(call.args[1]):
            text = (
                f"On line {call.lineno}, the type is tested, but every character of a string is "
                "text (`str`), even a digit: it is never an `int`. Ask the character with a "
                "method."
            )
            yield Suspect(
                "type-of-character",
                text,
                call.lineno,
                {call: f"str({unparse(call.args[0])}).isdigit()"},
            )


def truth_in_quotes(code: Code) -> Iterator[Suspect]:
    """`"True"` or `"False"` where the truth value is meant."""
    quoted = [
        n
        for n in code.every(ast.Constant)
        if str(n.value).title() in ("True", "False") and isinstance(n.value, str)
    ]
    if quoted:
        text = (
            f"On line {quoted[0].lineno}, `{unparse(quoted[0])}` in quotes is text (a string), "
            "and not "
            "a truth value (boolean). It never equals `True` or `False`, and in an `if` any text "
            "always counts as true."
        )
        yield Suspect(
            "true-in-quotes", text, quoted[0].lineno, {n: str(n.value).title() for n in quoted}
        )


def whole_against_part(code: Code) -> Iterator[Suspect]:
    """`move == piece`, or `character == "0123456789"`."""
    for items in code.every(ast.List):
        is_searched = _is_searched(code, items)
        if len(items.elts) == 1 and isinstance(items.elts[0], ast.Constant) and is_searched:
            text = (
                f"The list on line {items.lineno} has just one item, a whole string. `in` and "
                "`for` see that item, and never its single characters."
            )
            yield Suspect("whole-against-part", text, items.lineno, {items: items.elts[0]})
    for node in code.every(ast.Compare):
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            no = "not " * isinstance(node.ops[0], ast.NotEq)
            for part, whole in ((node.left, node.comparators[0]), (node.comparators[0], node.left)):
                text = (
                    f"On line {node.lineno}, the entire value of `{unparse(whole)}` is compared "
                    "with "
                    f"`{unparse(part)}`, which is only one character or item, so the two are never "
                    "equal. Compare with one part of it, such as its first character, or use `in`."
                )
                yield Suspect(
                    "whole-against-part",
                    text,
                    node.lineno,
                    {node: f"({unparse(part)}) {no}in ({unparse(whole)})"},
                )


def _is_searched(code: Code, items: ast.List) -> bool:
    """Say whether a list, or the variable that holds it, stands after `in`."""
    parent = code.parents[items]
    written = unparse(parent.targets[0] if isinstance(parent, ast.Assign) else items)
    return re.search(rf" in {re.escape(written)}(?!\w)", unparse(code.tree)) is not None


def empty_for_space(code: Code) -> Iterator[Suspect]:
    """`character != ""` where a space is meant."""
    for node in code.every(ast.Constant):
        parent = code.parents[node]
        if node.value == "" and (isinstance(parent, ast.Compare) or called(parent) in _SEARCHES):
            text = (
                f"On line {node.lineno}, there is nothing between the quotes. That is the empty "
                "string, and no character equals it. A space is a character too: it must stand "
                "between the quotes."
            )
            yield Suspect("empty-for-space", text, node.lineno, {node: "' '"})


def builtin_in_comparison(code: Code) -> Iterator[Suspect]:
    """`sum == 3` in code that never sets `sum`, which is false without an error."""
    own = {*names_in(code.tree, ast.Store), *(p.arg for p in code.every(ast.arg))}
    own |= {use.id for use in code.leftovers}
    for node in code.every(ast.Compare):
        name = getattr(node.left, "id", "")
        if is_builtin(name) and name not in own and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            text = f"On line {node.lineno}, {builtin_as_variable(name)}"
            repair = {node: f"not ({unparse(node)})"}
            yield Suspect("builtin-as-variable", text, node.lineno, repair, sure=True)


def same_branches(code: Code) -> Iterator[Suspect]:
    """An `if` and its `else` that do the same."""
    for node in code.every(ast.If):
        if list(map(ast.dump, node.body)) == list(map(ast.dump, node.orelse)):
            line = node.orelse[0].lineno
            text = (
                f"Both branches of the `if` on line {node.lineno} are the same, so its condition "
                "makes no difference. One was copied and not changed."
            )
            yield Suspect("same-in-both-branches", text, line, {node: "pass"}, sure=True)


def while_for_if(code: Code) -> Iterator[Suspect]:
    """A loop where one test is meant."""
    for node in code.every(ast.While):
        text = (
            f"The `while` on line {node.lineno} repeats its block for as long as the condition is "
            "true. To test something once, use `if`."
        )
        once = ast.copy_location(ast.If(node.test, node.body, node.orelse), node)
        yield Suspect("while-for-if", text, node.lineno, {node: once}, bold=True)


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


ALL = (
    empty_for_space,
    builtin_in_comparison,
    text_against_number,
    truth_in_quotes,
    same_branches,
    while_for_if,
    if_for_elif,
)

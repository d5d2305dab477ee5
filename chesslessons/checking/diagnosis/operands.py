"""The values on which an operator or an index has failed, and the advice that suits them."""

import ast
import re

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Cause, Findings
from chesslessons.checking.diagnosis import names
from chesslessons.checking.diagnosis.crash_rules import ITEM_AS_INDEX
from chesslessons.checking.diagnosis.nodes import does, spans
from chesslessons.checking.diagnosis.shared import BUILTIN_AS_VARIABLE
from chesslessons.checking.running.protocol import Crash
from chesslessons.checking.source import Code, altered, names_in
from chesslessons.checking.values import Opaque, show

NUMBER_IN_QUOTES = Cause(
    "number-in-quotes",
    "`{0}` has quotes, so it is text (a string), and Python cannot calculate with text. A number "
    "is written without quotes.",
)
REMAINDER_OF_TEXT = Cause(
    "remainder-of-text",
    "`%` needs a number here, but on its left is text (a string). Convert a digit with `int(...)`, "
    "and a letter with `ord(...)`.",
)


def failed_part(code: Code, crash: Crash) -> ast.AST:
    """Find the expression that failed, or else all that is on its line."""
    on_line = [node for node in code.every(ast.expr) if spans(node, crash.line)]
    for node in on_line:
        if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == crash.span:
            return node
    return ast.Tuple(on_line, ast.Load())


def misused_operand(code: Code, crash: Crash) -> Findings:
    """Explain `sum % 2`, `square % 2` and `"8" * "8"`, for which Python's own words mislead."""
    part = failed_part(code, crash)
    if not isinstance(part, ast.BinOp | ast.Compare):
        return
    operands = [node.id for node in ast.iter_child_nodes(part) if isinstance(node, ast.Name)]
    for name in filter(names.is_builtin, operands):
        if "builtin_function" in crash.text and name not in crash.variables:
            yield BUILTIN_AS_VARIABLE.found(name=name)
    if isinstance(part, ast.BinOp) and "not all arguments converted" in crash.text:
        texts = [crash.variables.get(name) for name in names_in(part.left)]
        if not any("%" in str(text) for text in (ast.unparse(part.left), *texts)):
            yield REMAINDER_OF_TEXT.found()
    if isinstance(part, ast.BinOp) and not does(part, ast.Add):
        for side in (part.left, part.right):
            if re.fullmatch(r"'-?[\d.]*\d'", written := ast.unparse(side)):
                yield NUMBER_IN_QUOTES.found(written)


def wrong_index(code: Code, crash: Crash) -> Findings:
    """Tell a list that was meant as a dictionary from an item that was meant as a position."""
    part = failed_part(code, crash)
    if not isinstance(part, ast.Subscript) or "indices must be" not in crash.text:
        return
    owner, index = ast.unparse(part.value), ast.unparse(part.slice)
    if crash.variables.get(owner) == [] and "float" not in crash.text:
        yield ITEM_AS_INDEX.found(empty=owner)
    loops = [node for node in code.parents if isinstance(node, ast.For | ast.comprehension)]
    for loop in loops:
        if ast.unparse(loop.target) == index:
            yield ITEM_AS_INDEX.found(item=index, items=loop.iter)


def advice_for(types: list[str], crash: Crash) -> dict[str, bool]:
    """Say which types have met, since advice that suits one pair leads astray for another."""
    has_number = bool({"int", "float"} & {*types})
    return {
        "countable": has_number and bool({"list", "set", "dict"} & {*types}),
        "text_and_number": has_number and "str" in types,
        "joins_list": "list" in types and "concatenate" in crash.text,
    }


def calculation(attempt: Attempt, crash: Crash) -> str:
    """Give the two values that an operator refused, as in `'d' + 2`: a line may have several."""
    part = failed_part(attempt.code, crash)
    if crash.kind != "TypeError" or not isinstance(part, ast.BinOp):
        return ""
    if isinstance(part.left, ast.Constant) and isinstance(part.right, ast.Constant):
        return ""

    def between(left: str, right: str) -> str:
        return ast.unparse(altered(part, left=ast.Name(left), right=ast.Name(right)))

    # Done in a function of its own, the same crash has the two values as its variables.
    sides = f"({ast.unparse(part.left)}), ({ast.unparse(part.right)})"
    probe = {part: f"(lambda left_, right_: {between('left_', 'right_')})({sides})"}
    for trial in attempt.try_out(attempt.code.changed(probe), [attempt.failure.case]) or ():
        seen = trial.outcome.crash.variables if trial.outcome.crash else {}
        values = [seen.get(name, Opaque("")) for name in ("left_", "right_")]
        if not any(isinstance(value, Opaque) for value in values):
            return between(*(show(value, 40) for value in values))
    return ""

"""Layer 1: an error while running, in a beginner's words, at their line and with their values."""

import ast
import builtins
import re

from chesslessons.checking.diagnosis.crash_rules import RULES
from chesslessons.checking.diagnosis.names import (
    Cause,
    builtin_as_variable,
    hides_function,
    is_builtin,
    unknown_method,
    unknown_name,
)
from chesslessons.checking.running.protocol import Crash
from chesslessons.checking.source import CELL_LINES, Code, names_in
from chesslessons.checking.values import Opaque, kind_called, show
from chesslessons.checking.verdict import Finding

_TYPE_NAME = re.compile(
    r"str|int|float|bool|list|tuple|set|dict|range|NoneType|function|\w+_\w+_\w+"
)


def explain_crash(code: Code, crash: Crash) -> Finding:
    """Say where the code crashed, why, and what its variables held."""
    mistake, words = _cause(code, crash) or (None, f"Python says: `{crash.text or crash.kind}`.")
    where = f"On line {crash.line} it crashes" if crash.line else "It crashes"
    line, call = _call_of_helper(code, crash)
    if call:
        inside = f" on line {crash.line}," if crash.line != line else ""
        where = f"Check what line {line} gives in the call `{call}`. That call crashes{inside}"
    article = "an" if crash.kind[0] in "AEIOU" else "a"
    text = f"{where} with {article} {crash.kind}: {words}"
    if (
        not crash.kind.endswith(("NameError", "LocalError", "RecursionError"))
        and mistake != "redefined-builtin"
        and not call
    ):
        text += _values(code, crash)
    return Finding(mistake, text, line)


def _call_of_helper(code: Code, crash: Crash) -> tuple[int, str]:
    """Give the line to look at and, if the crash was in a helper, its call with the values."""
    # An unknown name is the helper's own fault, whatever it was given.
    if crash.kind.endswith(("NameError", "LocalError", "RecursionError")):
        return crash.line, ""
    for line, name, arguments in crash.handovers[::-1]:
        for call in code.calls(name):
            if call.lineno == line < CELL_LINES and isinstance(call.func, ast.Name):
                parts = [_argument(value) for value in arguments.values()][: len(call.args)]
                for word in call.keywords:
                    value = arguments.get(word.arg or "", Opaque(""))
                    parts.append(f"{word.arg}={_argument(value)}")
                return line, f"{name}({', '.join(parts)})"
    return crash.line, ""


def _argument(value: object) -> str:
    return "…" if isinstance(value, Opaque) else show(value, 50)


def _cause(code: Code, crash: Crash) -> Cause | None:
    if crash.kind in ("NameError", "UnboundLocalError"):
        return unknown_name(code, crash)
    if crash.kind == "TypeError" and (
        match := re.match(r"'(\w+)' object is not callable", crash.text)
    ):
        return _not_callable(code, crash, match[1])
    if crash.elsewhere and crash.kind == "ValueError":
        return "refused-argument", f"a function refuses the value that it is given. {crash.text}"
    if cause := _redefined_function(code, crash) or _misused_operand(code, crash):
        return cause
    for mistake, pattern, words in RULES:
        match = re.search(pattern, f"{crash.kind}: {crash.text}")
        if match and (crash.kind != "AttributeError" or mistake == "method-not-called"):
            groups = [group for group in match.groups() if group is not None]
            kinds = [kind_called(g) if _TYPE_NAME.fullmatch(g) else f"a `{g}`" for g in groups]
            return mistake, words.format(
                *groups, text=crash.text, **dict(zip("ab", kinds, strict=False))
            )
    return unknown_method(code, crash) if crash.kind == "AttributeError" else None


def _not_callable(code: Code, crash: Crash, type_name: str) -> Cause:
    node = _failed_part(code, crash)
    name = getattr(getattr(node, "func", None), "id", "")
    if name and (hasattr(builtins, name) or code.function(name)):
        stores = [n for n in code.every(ast.Name) if n.id == name and isinstance(n.ctx, ast.Store)]
        owner = "Python's built-in function" if hasattr(builtins, name) else "your function"
        where = f"on line {stores[0].lineno}" if stores else "as a parameter or in another cell"
        undo = "" if stores else f" In a notebook, also run `del {name}` once."
        return "redefined-builtin", (
            f"the name `{name}` is used for a variable {where}. That overwrites (shadows) {owner} "
            f"`{name}`, which can then no longer be called. Give the variable another name.{undo}"
        )
    if name and any(ast.unparse(n).startswith(f"{name} = {name}(") for n in code.every(ast.Assign)):
        return hides_function(name)
    return "not-a-function", (
        f"round brackets follow {kind_called(type_name)}, so Python tries to call it as a "
        "function. "
        "An index needs square brackets. Otherwise a comma or an operator (a sign such as `*`) "
        "is missing."
    )


def _redefined_function(code: Code, crash: Crash) -> Cause | None:
    name = crash.text.partition("(")[0]
    if crash.kind == "TypeError" and hasattr(builtins, name) and (own := code.function(name)):
        return "redefined-builtin", (
            f"line {own.lineno} defines a function `{name}`, which overwrites (shadows) Python's "
            "built-in function of that name. Give yours another name."
        )
    return None


def _misused_operand(code: Code, crash: Crash) -> Cause | None:
    """Explain `sum % 2` and `square % 2`, for which Python's own words mislead."""
    part = _failed_part(code, crash) if crash.kind == "TypeError" else None
    if not isinstance(part, ast.BinOp | ast.Compare):
        return None
    for name in (node.id for node in ast.iter_child_nodes(part) if isinstance(node, ast.Name)):
        if "builtin_function" in crash.text and is_builtin(name) and name not in crash.variables:
            return "builtin-as-variable", builtin_as_variable(name)
    if isinstance(part, ast.BinOp) and "not all arguments converted" in crash.text:
        texts = [crash.variables.get(name) for name in names_in(part.left)]
        if not any("%" in str(text) for text in (ast.unparse(part.left), *texts)):
            return "remainder-of-text", (
                "`%` needs a number here, but on its left is text (a string). Convert a digit "
                "with `int(...)`, and a letter with `ord(...)`."
            )
    return None


def _failed_part(code: Code, crash: Crash) -> ast.AST | None:
    """Find the expression that failed, or else the first thing on its line."""
    on_line = [n for n in code.every(ast.expr) if n.lineno <= crash.line <= (n.end_lineno or 0)]
    for node in on_line:
        if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == crash.span:
            return node
    return ast.Tuple(on_line) if on_line else None


def _values(code: Code, crash: Crash) -> str:
    part = _failed_part(code, crash)
    known = {
        name: crash.variables.get(name, Opaque("")) for name in (names_in(part) if part else [])
    }
    facts = [
        f"`{name}` is `{show(value, 50)}`" + _size(value, crash)
        for name, value in known.items()
        if not isinstance(value, Opaque)
    ]
    return f" At that moment {' and '.join(facts[:3])}." if facts else ""


def _size(value: object, crash: Crash) -> str:
    if crash.kind == "IndexError" and isinstance(value, str | list | tuple):
        return f" (length {len(value)})"
    return " (text)" if isinstance(value, str) and value.isdigit() else ""

"""Layer 1: a name or a method that Python does not know."""

import ast
import builtins
import importlib
import re
from collections.abc import Iterable
from difflib import get_close_matches
from types import BuiltinFunctionType

from chesslessons.checking.running.protocol import Crash
from chesslessons.checking.source import Code, called, names_in
from chesslessons.checking.values import kind, kind_called

Cause = tuple[str, str]

_PYTHON_2 = {"raw_input": "input", "xrange": "range", "unichr": "chr", "unicode": "str"}
_FOREIGN = {"null": "None", "length": "len", "println": "print", "printf": "print", "string": "str"}
_MODULES = ("math", "sys", "re", "string", "random", "time", "os", "itertools", "collections")
_TYPES = {kind.__name__: kind for kind in (str, list, tuple, set, dict, int, float, bool)}
_OTHER_METHODS = {
    "isnumber": "isnumeric",
    "isnum": "isnumeric",
    "isint": "isnumeric",
    "isinteger": "isnumeric",
    "isletter": "isalpha",
    "push": "append",
    "add": "append",
    "append": "add",
    "indexof": "index",
    "trim": "strip",
    "touppercase": "upper",
    "tolowercase": "lower",
}


def unknown_name(code: Code, crash: Crash) -> Cause:
    """Explain a NameError or an UnboundLocalError."""
    name = (re.findall(r"'(\w+)'", crash.text) or [""])[0]
    uses = [n for n in code.every(ast.Name) if n.id == name and n.lineno == crash.line]
    uses.sort(key=lambda use: isinstance(use.ctx, ast.Store))
    if not uses:
        if code.calls("eval", "exec"):
            return "eval-of-text", (
                f"`eval` runs text as if it were Python, so `{name}` is taken for a variable. "
                "`input` already gives a string: leave `eval` out."
            )
        return "unknown-name", f"Python does not know the name `{name}`."
    if name in _PYTHON_2:
        return "python2-name", (
            f"`{name}` belongs to the old Python 2. In Python 3 it is called `{_PYTHON_2[name]}`."
        )
    return (
        _has_no_value_yet(code, crash, uses[0])
        or _from_elsewhere(code, uses[0])
        or _misspelt(code, crash, uses[0])
        or _never_defined(code, uses[0])
    )


def unknown_method(code: Code, crash: Crash) -> Cause:
    """Explain an AttributeError."""
    match = re.search(r"'([\w.]+)'.* has no attribute '(\w+)'", crash.text)
    if not match:
        return "unknown-method", f"Python says: `{crash.text}`."
    owner, name = match.groups()
    what = kind_called(owner)
    if owner == "NoneType":
        return "value-is-none", f"`.{name}` is used on `None`. {NONE_COMES_FROM}"
    if name in ("length", "len", "size", "abs", "int", "str", "ord", "sum"):
        function = "len" if name in ("length", "size") else name
        return "function-as-method", (
            f"there is no method `.{name}`. It is a function of its own: `{function}(...)`."
        )
    if owner == "str" and name in ("append", "remove", "pop", "insert", "add", "delete", "extend"):
        return "list-method-on-text", (
            f"a string has no method `{name}`: that kind of method belongs to lists. A string "
            "cannot be changed (it is immutable), so build a new one, with `+` or `replace`."
        )
    if owner == "list" and name == "join":
        return "join-backwards", (
            "`join` is used on a list, but it is a method of strings. The separator comes first, "
            "and the list goes between the brackets."
        )
    if owner != "str" and owner in _TYPES and hasattr(str, name):
        return "method-of-other-type", (
            f"`{name}` is a method of strings (text), but here it is used on {what}."
        )
    known = dir(_TYPES[owner]) if owner in _TYPES else _members(owner)
    meant = _OTHER_METHODS.get(name.lower().replace("_", ""))
    if close := meant if meant in known else _closest(name, known, 0.7):
        return "misspelt-method", (
            f"there is no method called `{name}`. Check the spelling: did you mean `{close}`?"
        )
    return "unknown-method", f"{what} has no method called `{name}`."


def hides_function(name: str) -> Cause:
    """Explain `system = system(square)`."""
    return "variable-hides-function", (
        f"your variable `{name}` has the same name as the function `{name}` that you call. One "
        "name cannot mean both, so the variable hides the function. Give the variable another name."
    )


def is_builtin(name: str) -> bool:
    """Say whether a name is one of Python's functions that is easily taken for a variable."""
    return name != "input" and isinstance(getattr(builtins, name, None), BuiltinFunctionType)


def builtin_as_variable(name: str) -> str:
    """Explain `sum % 2` in code that never sets `sum`."""
    return (
        f"`{name}` is used as a variable, but your code never gives it a value. It is Python's "
        f"built-in function `{name}`. Make a variable of your own, with another name. Or, if you "
        f"mean the function, call it with round brackets (parentheses): `{name}(...)`."
    )


NONE_COMES_FROM = (
    "`None` comes from a function without `return`, from `print`, or from a method such as "
    "`append` or `sort`, which changes a list and gives nothing back."
)


def _has_no_value_yet(code: Code, crash: Crash, use: ast.Name) -> Cause | None:
    name, home = use.id, code.around(use, ast.FunctionDef)
    if (function := code.function(name)) and function.lineno > crash.lines[0]:
        return "called-before-defined", (
            f"`{name}` is called before it is defined on line {function.lineno}. Python reads from "
            "top to bottom, so the `def` must come above the call."
        )
    statement = code.around(use, ast.stmt)
    if isinstance(statement, ast.Expr) and ast.unparse(statement).startswith(f"{name} == "):
        return "comparison-for-assignment", (
            f"`{name} ==` compares, so `{name}` never gets a value. To assign, use a single `=`."
        )
    stores = [n for n in code.every(ast.Name) if n.id == name and isinstance(n.ctx, ast.Store)]
    own = [store for store in stores if code.around(store, ast.FunctionDef) is home]
    updates = statement is not None and any(code.around(n, ast.stmt) is statement for n in own)
    if own and home and _is_called(code, use) and not hasattr(builtins, name):
        return hides_function(name)
    if own and hasattr(builtins, name) and _is_called(code, use):
        return "redefined-builtin", (
            f"`{name}` is used both as Python's built-in function and as your own variable. "
            "Give the variable another name."
        )
    if updates and home and any(code.around(n, ast.FunctionDef) is None for n in stores):
        return "global-changed-in-function", (
            f"the function changes `{name}`, which is a global variable from outside it. Inside "
            f"the function, `{name}` is a new local variable with no value yet. Give it its "
            "starting value inside the function."
        )
    if updates and not any(store.lineno < use.lineno for store in own):
        return "no-starting-value", (
            f"`{name}` is updated before it has a value (it was never initialised). "
            "Give it a starting value first, before the loop."
        )
    if own and own[0].lineno < use.lineno:
        return "set-in-one-branch", (
            f"`{name}` has no value. It is only assigned in a branch or loop (line "
            f"{own[0].lineno}) that did not run for this input. Give it a starting value first, "
            "or set it in an `else` too."
        )
    if later := own or [n for n in stores if code.around(n, ast.FunctionDef) is None]:
        return "used-before-set", (
            f"`{name}` is used before it is defined: it gets its value only later, on line "
            f"{later[0].lineno}. Python runs the lines in order, from top to bottom."
        )
    if dropped := [
        call for call in code.calls("input") if isinstance(code.parents[call], ast.Expr)
    ]:
        return "input-not-kept", (
            f"`{name}` is not defined. Line {dropped[0].lineno} calls `input`, but what is typed "
            "is "
            "thrown away: it is never assigned to a variable."
        )
    for function in code.every(ast.FunctionDef):
        inside = [*names_in(function, ast.Store), *(p.arg for p in function.args.args)]
        inside += [f.name for f in function.body if isinstance(f, ast.FunctionDef)]
        if name in inside and function is not home:
            return "local-used-outside", (
                f"`{name}` is not defined here. It is a local name, which exists only inside the "
                f"function `{function.name}`. Values go into a function as arguments, and come "
                "out by `return`: keep the result of the call in a variable."
            )
    return None


def _from_elsewhere(code: Code, use: ast.Name) -> Cause | None:
    name, parent = use.id, code.parents[use]
    if name in _MODULES and isinstance(parent, ast.Attribute) and parent.attr in _members(name):
        return "missing-import", f"the module `{name}` is not imported. Start with `import {name}`."
    if not _is_called(code, use):
        return None
    if name in code.unseen:
        return "only-in-notebook", (
            f"`{name}` exists only in the notebook, and a file cannot see the notebook. Copy "
            f"the `def` or the `import` of `{name}` into the file, above the line that uses it."
        )
    if hasattr(str, name) or hasattr(list, name):
        return "method-as-function", (
            f"`{name}` is called as a function, but it is a method. Write it after the value, "
            f"with a dot: `value.{name}()`."
        )
    if name in _members("math"):
        return "missing-import", (
            f"`{name}` lives in the module `math`. Import it first: `from math import {name}`."
        )
    return None


def _misspelt(code: Code, crash: Crash, use: ast.Name) -> Cause | None:
    name = use.id
    own = [*crash.variables, *names_in(code.tree, ast.Store)]
    home = code.around(use, ast.FunctionDef)
    own += [parameter.arg for parameter in home.args.args] if home else []
    own += [function.name for function in code.every(ast.FunctionDef)]
    everything = [
        *own,
        *(word for word in dir(builtins) if word.islower()),
        "True",
        "False",
        "None",
    ]
    if twins := [word for word in everything if word.lower() == name.lower() and word != name]:
        return "wrong-capitals", (
            f"Python does not know the name `{name}`. Capital and lower-case letters matter in "
            f"its spelling: did you mean `{twins[0]}`?"
        )
    is_called = _is_called(code, use)
    if not is_called and (meant := _unused_loop_variable(code, use)):
        return "misspelt-name", (
            f"the name `{name}` is not defined. Check its spelling against the `for`, which calls "
            f"each item `{meant}`: did you mean `{meant}`?"
        )
    if not is_called:
        functions = {called(call) for call in code.every(ast.Call)}
        functions |= {n for n, value in crash.variables.items() if kind(value) == "a function"}
        own = [word for word in own if word not in functions or _closest(name, [word], 0.85)]
    close = _closest(name, own, 0.66) if len(name) > 2 else None
    close = close or (is_called and (_FOREIGN.get(name) or _closest(name, everything, 0.7))) or None
    if close:
        return "misspelt-name", (
            f"the name `{name}` is not defined. Check the spelling: did you mean `{close}`?"
        )
    return None


def _unused_loop_variable(code: Code, use: ast.Name) -> str | None:
    """Name the variable of a comprehension whose items are made without it."""
    for outer in code.above(use):
        if isinstance(outer, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            target = outer.generators[-1].target
            is_item = use in ast.walk(outer.elt)
            if is_item and isinstance(target, ast.Name) and target.id not in names_in(outer.elt):
                return target.id if target.id != "_" else None
    return None


def _is_called(code: Code, use: ast.Name) -> bool:
    return getattr(code.parents[use], "func", None) is use


def _never_defined(code: Code, use: ast.Name) -> Cause:
    if _is_called(code, use):
        return "unknown-function", (
            f"there is no function called `{use.id}`: it is not defined. Check its name, and that "
            "its `def` or `import` has run."
        )
    return "unknown-name", (
        f"the name `{use.id}` is not defined. If it is meant as text, it needs quotes around it. "
        "If it is a variable, check its spelling, and give it a value before this line."
    )


def _members(module: str) -> list[str]:
    return dir(importlib.import_module(module)) if module in _MODULES else []


def _closest(name: str, known: Iterable[str], cutoff: float) -> str | None:
    spellings = {word.lower(): word for word in sorted(known) if word != name and word[0] != "_"}
    close = get_close_matches(name.lower(), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None

"""A name that Python does not know."""

import ast
import builtins
import importlib
import re
from collections.abc import Iterable
from difflib import get_close_matches
from types import BuiltinFunctionType

from chesslessons.checking.causes import Cause, Findings
from chesslessons.checking.diagnosis.nodes import parameters, stores, variables, within
from chesslessons.checking.diagnosis.shared import COMPARISON_FOR_ASSIGNMENT
from chesslessons.checking.running.protocol import Crash
from chesslessons.checking.source import Code, called, names_in
from chesslessons.checking.values import Opaque

EVAL_OF_TEXT = Cause(
    "eval-of-text",
    "`eval` runs text as if it were Python, so `{0}` is taken for a variable. `input` already "
    "gives a string: leave `eval` out.",
)
PYTHON2_NAME = Cause(
    "python2-name", "`{0}` belongs to the old Python 2. In Python 3 it is called `{1}`."
)
CALLED_BEFORE_DEFINED = Cause(
    "called-before-defined",
    "`{name}` is called before it is defined on line {line}. Python reads from top to bottom, so "
    "the `def` must come above the call.",
)
VARIABLE_HIDES_FUNCTION = Cause(
    "variable-hides-function",
    "your variable `{name}` has the same name as the function `{name}` that you call. One name "
    "cannot mean both, so the variable hides the function. Give the variable another name.",
)
REDEFINED_BUILTIN = Cause(
    "redefined-builtin",
    "the name `{name}` is used for a [by_def?function of yours|variable] [line?on line {line}|as a "
    "parameter or in another cell]. That overwrites (shadows) [is_own?your|Python's built-in] "
    "function `{name}`, which can then no longer be called. Give [by_def?yours|the variable] "
    "another name.[line?| In a notebook, also run `del {name}` once.]",
)
GLOBAL_CHANGED = Cause(
    "global-changed-in-function",
    "the function changes `{0}`, a variable from outside the function. Inside the function, "
    "`{0}` is a new local variable with no value yet. Give it its starting value inside the "
    "function.",
)
NO_STARTING_VALUE = Cause(
    "no-starting-value",
    "`{0}` is updated before it has a value (it was never initialised). Give it a starting value "
    "first, before the loop.",
)
SET_IN_ONE_BRANCH = Cause(
    "set-in-one-branch",
    "`{name}` has no value. It is only assigned in a branch or loop (line {line}) that did not run "
    "this time. Give it a starting value first, or set it in an `else` too.",
)
USED_BEFORE_SET = Cause(
    "used-before-set",
    "`{name}` is used before it is defined: it gets its value only later, on line {line}. Python "
    "runs the lines in order, from top to bottom.",
)
INPUT_NOT_KEPT = Cause(
    "input-not-kept",
    "`{name}` is not defined. Line {line} calls `input`, but what is typed is thrown away: it is "
    "never assigned to a variable.",
)
LOCAL_USED_OUTSIDE = Cause(
    "local-used-outside",
    "`{0}` is not defined here. It is a local name, which exists only inside the function `{1}`. "
    "Values go into a function as arguments, and come out by `return`: keep the result of the call "
    "in a variable.",
)
MISSING_IMPORT = Cause(
    "missing-import",
    "the module `{0}` is not imported. Start with `[name?from {0} import {name}|import {0}]`.",
)
ONLY_IN_NOTEBOOK = Cause(
    "only-in-notebook",
    "`{0}` exists only in the notebook, and a file cannot see the notebook. Copy the `def` or the "
    "`import` of `{0}` into the file, above the line that uses it.",
)
METHOD_AS_FUNCTION = Cause(
    "method-as-function",
    "`{0}` is called as a function, but it is a method. Write it after the value, with a dot: "
    "`value.{0}()`.",
)
WRONG_CAPITALS = Cause(
    "wrong-capitals",
    "Python does not know the name `{0}`. Capital and lower-case letters matter in its spelling: "
    "did you mean `{1}`?",
)
MISSPELT_NAME = Cause(
    "misspelt-name",
    "the name `{0}` is not defined. Check the spelling[in_for? against the `for`, which calls each "
    "item `{1}`]: did you mean `{1}`?",
)
UNKNOWN_FUNCTION = Cause(
    "unknown-function",
    "there is no function called `{0}`: it is not defined. Check its name, and that its `def` or "
    "`import` has run.",
)
UNKNOWN_NAME = Cause(
    "unknown-name",
    "the name `{0}` is not defined. If it is meant as text, it needs quotes around it. If it is a "
    "variable, check its spelling, and give it a value before this line.",
)

_PYTHON_2 = {"raw_input": "input", "xrange": "range", "unichr": "chr", "unicode": "str"}
_FOREIGN = {"null": "None", "length": "len", "println": "print", "printf": "print", "string": "str"}
_MODULES = ("math", "sys", "re", "string", "random", "time", "os", "itertools", "collections")


def unknown_name(code: Code, crash: Crash) -> Findings:
    """Explain a NameError or an UnboundLocalError."""
    for name in re.findall(r"'(\w+)'", crash.text)[:1]:
        if name in _PYTHON_2:
            yield PYTHON2_NAME.found(name, _PYTHON_2[name])
        uses = [n for n in code.every(ast.Name) if n.id == name and n.lineno == crash.line]
        for use in sorted(uses, key=lambda use: isinstance(use.ctx, ast.Store)):
            is_called = getattr(code.parents[use], "func", None) is use
            yield from _has_no_value_yet(code, crash, use, is_called)
            yield from _from_elsewhere(code, use, is_called)
            yield from _misspelt(code, crash, use, is_called)
            yield (UNKNOWN_FUNCTION if is_called else UNKNOWN_NAME).found(name)
        yield (EVAL_OF_TEXT if code.calls("eval", "exec") else UNKNOWN_NAME).found(name)


def is_builtin(name: str) -> bool:
    """Say whether a name is one of Python's functions that is easily taken for a variable."""
    return name != "input" and isinstance(getattr(builtins, name, None), BuiltinFunctionType)


def members(module: str) -> list[str]:
    return dir(importlib.import_module(module)) if module in _MODULES else []


def closest(name: str, known: Iterable[str], cutoff: float) -> str | None:
    spellings = {word.lower(): word for word in sorted(known) if word != name and word[0] != "_"}
    close = get_close_matches(name.lower(), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def _has_no_value_yet(code: Code, crash: Crash, use: ast.Name, is_called: bool) -> Findings:
    name, home, statement = use.id, code.around(use, ast.FunctionDef), code.around(use, ast.stmt)
    if (function := code.function(name)) and function.lineno > crash.lines[0]:
        yield CALLED_BEFORE_DEFINED.at(code, function, name=name)
    if isinstance(statement, ast.Expr) and ast.unparse(statement).startswith(f"{name} == "):
        yield COMPARISON_FOR_ASSIGNMENT.found(name=name)
    own = [store for store in stores(code, name) if code.around(store, ast.FunctionDef) is home]
    outside = [store for store in stores(code, name) if not code.around(store, ast.FunctionDef)]
    if own and is_called and hasattr(builtins, name):
        yield REDEFINED_BUILTIN.at(code, own[0], name=name)
    if own and is_called and home:
        yield VARIABLE_HIDES_FUNCTION.found(name=name)
    is_updated = any(code.around(store, ast.stmt) is statement for store in own)
    if is_updated and home and outside:
        yield GLOBAL_CHANGED.found(name)
    if own and own[0].lineno < use.lineno:
        yield SET_IN_ONE_BRANCH.at(code, own[0], name=name)
    if is_updated:
        yield NO_STARTING_VALUE.found(name)
    for store in own + outside:
        yield USED_BEFORE_SET.at(code, store, name=name)
    for call in code.calls("input"):
        if isinstance(code.parents[call], ast.Expr):
            yield INPUT_NOT_KEPT.at(code, call, name=name)
    for function in code.every(ast.FunctionDef):
        inner = [other.name for other in within(function, ast.FunctionDef) if other is not function]
        if name in variables(function) + inner and function is not home:
            yield LOCAL_USED_OUTSIDE.found(name, function.name)


def _from_elsewhere(code: Code, use: ast.Name, is_called: bool) -> Findings:
    name = use.id
    if getattr(code.parents[use], "attr", "") in members(name):
        yield MISSING_IMPORT.found(name)
    if is_called and name in code.unseen:
        yield ONLY_IN_NOTEBOOK.found(name)
    if is_called and (hasattr(str, name) or hasattr(list, name)):
        yield METHOD_AS_FUNCTION.found(name)
    if is_called and name in members("math"):
        yield MISSING_IMPORT.found("math", name=name)


def _misspelt(code: Code, crash: Crash, use: ast.Name, is_called: bool) -> Findings:
    name = use.id
    own = [*crash.variables, *names_in(code.tree, ast.Store)]
    own += parameters(code.around(use, ast.FunctionDef))
    own += [function.name for function in code.every(ast.FunctionDef)]
    everything = [*own, *filter(str.islower, dir(builtins)), "True", "False", "None"]
    for word in everything:
        if word.lower() == name.lower() and word != name:
            yield WRONG_CAPITALS.found(name, word)
    if not is_called:
        yield from _unused_loop_variable(code, use)
        functions = {called(call) for call in code.every(ast.Call)}
        functions |= {n for n, value in crash.variables.items() if _is_function(value)}
        own = [word for word in own if word not in functions or closest(name, [word], 0.85)]
    if len(name) > 2 and (close := closest(name, own, 0.66)):
        yield MISSPELT_NAME.found(name, close)
    if is_called and (close := _FOREIGN.get(name) or closest(name, everything, 0.7)):
        yield MISSPELT_NAME.found(name, close)


def _is_function(value: object) -> bool:
    return isinstance(value, Opaque) and value.kind == "function"


def _unused_loop_variable(code: Code, use: ast.Name) -> Findings:
    """Name the variable of a comprehension whose items are made without it."""
    for outer in code.above(use):
        if isinstance(outer, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            meant = getattr(outer.generators[-1].target, "id", "_")
            if use in ast.walk(outer.elt) and meant not in ("_", *names_in(outer.elt)):
                yield MISSPELT_NAME.found(use.id, meant, in_for=True)

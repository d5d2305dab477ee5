"""A name that has no value: a NameError or an UnboundLocalError."""

import ast
import builtins
import re
import sys

from lessontutor.diagnosis import repairs
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.crashes.parts import gets_further
from lessontutor.diagnosis.crashes.spelling import members, renamings
from lessontutor.diagnosis.nodes import (
    first,
    home_of,
    is_called,
    methods,
    parameters,
    stores,
    variables,
    within,
)
from lessontutor.exercises.course import PACKAGES
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import Changes, Code, names_in

NO_VALUE = ("NameError", "UnboundLocalError")

EVAL_OF_TEXT = Cause(
    "eval-of-text",
    "`eval` takes the text `{name}` for a variable. `input` gives a string: leave `eval` out.",
)
UNKNOWN_FUNCTION = Cause(
    "unknown-function",
    "the function `{name}` is not defined. Check its name, and run its `def` or `import`.",
)
UNKNOWN_COLLECTION = Cause(
    "unknown-name",
    "the name `{name}` is not defined. Do you mean one of your other variables? If not, give it a "
    "value first.",
)
UNKNOWN_NAME = Cause(
    "unknown-name",
    "the name `{name}` is not defined. Check its spelling. Text needs quotes. If it is a variable, "
    "give it a value first.",
)


def unknown_name(attempt: Attempt, crash: Crash) -> Finding | None:
    quoted = re.search(r"'(\w+)'", crash.text)
    if crash.kind not in NO_VALUE or not quoted:
        return None
    code, name = attempt.code, quoted[1]
    on_line = [
        node for node in code.every(ast.Name) if (node.id, node.lineno) == (name, crash.line)
    ]
    if not on_line:
        return (EVAL_OF_TEXT if code.calls("eval", "exec") else UNKNOWN_NAME).found(name=name)
    use = first(node for node in on_line if not isinstance(node.ctx, ast.Store)) or on_line[0]
    return (
        _cured_by_another_name(attempt, crash, use)
        or _not_yet_made(code, crash, use)
        or _set_in_the_wrong_place(code, use)
        or _local_to_another_function(code, use)
        or _not_imported(attempt, use)
        or _misspelt(attempt, crash, use)
        or _never_started(attempt, crash, use)
        or _unknown(code, use)
    )


def _unknown(code: Code, use: ast.Name) -> Finding:
    if is_called(code, use):
        return UNKNOWN_FUNCTION.found(name=use)
    has_items = isinstance(code.parents[use], ast.Attribute | ast.Subscript | ast.While)
    return (UNKNOWN_COLLECTION if has_items else UNKNOWN_NAME).found(name=use)


MISSPELT = Cause("misspelt-name", "the name `{name}` is not defined: did you mean `{meant}`?")
WRONG_CAPITALS = Cause(
    "wrong-capitals",
    "the name `{name}` is not defined. Capital letters matter: did you mean `{meant}`?",
)


def _did_you_mean(name: str, meant: str) -> Finding:
    cause = WRONG_CAPITALS if name.lower() == meant.lower() else MISSPELT
    return cause.found(name=name, meant=meant)


def _cured_by_another_name(attempt: Attempt, crash: Crash, use: ast.Name) -> Finding | None:
    for meant, repair, _ in renamings(attempt.code, crash, use):
        if attempt.is_cured_by(repair):
            return _did_you_mean(use.id, meant)
    return None


def _misspelt(attempt: Attempt, crash: Crash, use: ast.Name) -> Finding | None:
    """Find a likely name that gets the run further, although it does not make it right."""
    for meant, repair, is_likely in renamings(attempt.code, crash, use):
        if is_likely and gets_further(attempt, crash, repair):
            found = _did_you_mean(use.id, meant)
            was_judged = attempt.task.exercise.solution and attempt.with_repair(repair)
            return (
                found.adding(repairs.MAYBE_MORE)
                if was_judged and use.id != attempt.job.name
                else found
            )
    return None


CALLED_TOO_EARLY = Cause(
    "called-before-defined",
    "`{name}` is called before it is defined on line {line}. Move the `def` up.",
)
ONLY_COMPARED = Cause(
    "comparison-for-assignment",
    "`==` only compares. To assign a value to `{name}`, use a single `=`.",
)


def _not_yet_made(code: Code, crash: Crash, use: ast.Name) -> Finding | None:
    function = code.function(use.id)
    if crash.kind == "NameError" and function and function.lineno > crash.lines[0]:
        return CALLED_TOO_EARLY.at(code, function, name=use)
    line = code.around(use, ast.stmt)
    if isinstance(line, ast.Expr) and ast.unparse(line).startswith(f"{use.id} == "):
        return ONLY_COMPARED.found(name=use)
    return None


REDEFINED = Cause(
    "redefined-builtin",
    "the name `{name}` is used for a {what} {where}. That overwrites the {function} of the same "
    "name. Give yours another name.",
)


def redefined(code: Code, name: str, place: ast.Name | ast.FunctionDef | None) -> Finding:
    """Tell that a function has been overwritten."""
    return REDEFINED.at(
        code,
        place,
        name=name,
        what="function of yours" if isinstance(place, ast.FunctionDef) else "variable",
        where=f"on line {code.name_line(place)}" if place else "as a parameter or in another cell",
        function="built-in function" if hasattr(builtins, name) else "function",
    )


GLOBAL_CHANGED = Cause(
    "global-changed-in-function",
    "the function changes `{name}`, a variable from outside. In the function, `{name}` is a new "
    "local variable with no value yet. Give it its starting value inside the function.",
)
SET_IN_ONE_BRANCH = Cause(
    "set-in-one-branch",
    "`{name}` has no value. It is only assigned in a branch or loop (line {line}) that did not run "
    "this time. Give it a starting value first, or set it in an `else` too.",
)
NO_STARTING_VALUE = Cause(
    "no-starting-value",
    "`{name}` is {used} before it has a value. Give it a starting value first. "
    "If a loop adds to it, do that before the loop.",
)
USED_BEFORE_SET = Cause(
    "used-before-set",
    "`{name}` is used before it is defined: it gets its value later, on line {line}.",
)
INPUT_NOT_KEPT = Cause(
    "input-not-kept",
    "`{name}` is not defined. The `input` on line {line} is not assigned to a variable.",
)


def _set_in_the_wrong_place(code: Code, use: ast.Name) -> Finding | None:
    name, home, line = use.id, code.around(use, ast.FunctionDef), code.around(use, ast.stmt)
    own = [store for store in stores(code, name) if code.around(store, ast.FunctionDef) is home]
    outside = [store for store in stores(code, name) if not code.around(store, ast.FunctionDef)]
    is_updated = any(code.around(store, ast.stmt) is line for store in own)
    if own and is_called(code, use) and (home or hasattr(builtins, name)):
        return redefined(code, name, own[0])
    if is_updated and home and outside:
        return GLOBAL_CHANGED.found(name=name)
    if own and own[0].lineno < use.lineno:
        return SET_IN_ONE_BRANCH.at(code, own[0], name=name)
    if is_updated:
        return NO_STARTING_VALUE.found(name=name, used="updated")
    if later := first(own + outside):
        return USED_BEFORE_SET.at(code, later, name=name)
    for call in code.calls("input"):
        if isinstance(code.parents[call], ast.Expr):
            return INPUT_NOT_KEPT.at(code, call, name=name)
    return None


LOCAL_USED_OUTSIDE = Cause(
    "local-used-outside",
    "`{name}` is not defined here. It is local: it exists only inside the function `{owner}`. "
    "Values go in as arguments, and come out by `return`: keep that result in a variable.",
)


def _local_to_another_function(code: Code, use: ast.Name) -> Finding | None:
    home = code.around(use, ast.FunctionDef)
    for function in code.every(ast.FunctionDef):
        inner = [other.name for other in within(function, ast.FunctionDef) if other is not function]
        # Two functions that have nothing to do with each other often use the same names.
        is_near = not home or function.name in names_in(home) or home.name in names_in(function)
        is_in_view = not code.is_elsewhere(function.lineno) or use.id not in parameters(function)
        is_local = use.id in variables(function) + inner and function is not home
        if is_local and is_near and is_in_view:
            return LOCAL_USED_OUTSIDE.found(name=use, owner=function.name)
    return None


MISSING_IMPORT = Cause("missing-import", "`{module}` is not imported. Start with `{statement}`.")
ONLY_IN_NOTEBOOK = Cause(
    "only-in-notebook",
    "`{name}` exists only in the notebook, and a file cannot see the notebook. Copy the `def` or "
    "the `import` of `{name}` into the file, above the line that uses it.",
)
METHOD_AS_FUNCTION = Cause(
    "method-as-function",
    "`{name}` is a method, not a function. It comes after the value: `value.{name}(...)`.",
)


def _not_imported(attempt: Attempt, use: ast.Name) -> Finding | None:
    """Find a name that does exist, but somewhere else."""
    code, exercise, name = attempt.code, attempt.task.exercise, use.id
    if _after_the_dot(code, use) in members(name):
        return MISSING_IMPORT.found(module=name, statement=f"import {name}")
    if not is_called(code, use):
        return None
    if name in code.unseen:
        return ONLY_IN_NOTEBOOK.found(name=name)
    offered = {module: members(module) for module in ("math", "random", "collections")}
    offered |= {each: getattr(sys.modules.get(each), "__all__", []) for each in sorted(PACKAGES)}
    for module, names in offered.items():
        if name in names and {name, module}.isdisjoint(exercise.forbidden):
            return MISSING_IMPORT.found(module=name, statement=f"from {module} import {name}")
    is_a_method = hasattr(str, name) or hasattr(list, name)
    if is_a_method or any(methods(Code.of(exercise.solution), name)):
        return METHOD_AS_FUNCTION.found(name=name)
    return None


def _never_started(attempt: Attempt, crash: Crash, use: ast.Name) -> Finding | None:
    """Find a name that lacks only a starting value."""
    top = home_of(attempt.code, use).body[0]
    starts: list[Changes] = [{top: [f"{use.id} = {value}", top]} for value in ("[]", "0", "''")]
    is_filled = _after_the_dot(attempt.code, use) in ("append", "extend", "insert")
    is_a_list = is_filled and gets_further(attempt, crash, starts[0])
    if is_a_list or any(attempt.is_cured_by(start) for start in starts):
        return NO_STARTING_VALUE.found(name=use, used="used")
    return None


def _after_the_dot(code: Code, use: ast.Name) -> str:
    parent = code.parents[use]
    return parent.attr if isinstance(parent, ast.Attribute) else ""

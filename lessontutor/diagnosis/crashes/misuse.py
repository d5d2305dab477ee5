"""A method that does not exist, and a function's name that does not mean what it seems to."""

import ast
import builtins
import re

from lessontutor.diagnosis.causes import Cause, Finding, Trait
from lessontutor.diagnosis.crashes.names import NO_STARTING_VALUE, redefined
from lessontutor.diagnosis.crashes.parts import failed_part, gets_further
from lessontutor.diagnosis.crashes.spelling import closest, members, renamings
from lessontutor.diagnosis.nodes import first, stores, within
from lessontutor.diagnosis.slips.types import NOT_A_VARIABLE, USE_OR_CALL
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import Code, altered, called
from lessontutor.values import kind_called

_TYPES = ("str", "list", "tuple", "set", "dict", "int", "float", "bool")
_FOREIGN = dict.fromkeys(("isnumber", "isnum", "isint", "isinteger"), "isnumeric")
_FOREIGN |= {"isletter": "isalpha", "push": "append", "add": "append", "append": "add"}
_FOREIGN |= {"indexof": "index", "trim": "strip", "touppercase": "upper", "tolowercase": "lower"}

OF_OTHER_TYPE = Cause(
    "method-of-other-type", "`{name}` is a method of strings (text), but here it is used on {kind}."
)
MISSPELT_METHOD = Cause(
    "misspelt-method",
    "there is no method called `{name}`. Check the spelling: did you mean `{meant}`?",
)
METHOD_CALLED_OTHERWISE = Cause(
    "misspelt-method", "{kind} has no method called `{name}`. Its method for that is `{meant}`."
)
UNKNOWN_METHOD = Cause(
    "unknown-method", "{kind} has no method or attribute called `{name}`.", Trait.LATE
)


def unknown_method(attempt: Attempt, crash: Crash) -> Finding | None:
    match = re.search(r"'([\w.]+)'.* has no attribute '(\w+)'", crash.text)
    if crash.kind != "AttributeError" or not match:
        return None
    owner, name = match.groups()
    if owner != "str" and owner in _TYPES and hasattr(str, name):
        return OF_OTHER_TYPE.found(name=name, kind=kind_called(owner))
    places = [node for node in attempt.code.every(ast.Attribute) if node.attr == name]
    for meant in _methods_like(name, owner):
        if gets_further(attempt, crash, {node: altered(node, attr=meant) for node in places}):
            cause = METHOD_CALLED_OTHERWISE if name in ("add", "append") else MISSPELT_METHOD
            return cause.found(name=name, meant=meant, kind=kind_called(owner))
    return UNKNOWN_METHOD.found(name=name, kind=kind_called(owner))


def _methods_like(name: str, owner: str) -> list[str]:
    known = dir(getattr(builtins, owner)) if owner in _TYPES else members(owner)
    translated = _FOREIGN.get(name.lower().replace("_", ""), "")
    return [translated] if translated in known else closest(name, known, 0.7)


KEY_NOT_NAMED = Cause(
    "key-not-named", "`{name}` takes a function to compare by only with `key=` before it."
)
KEY_NO_FUNCTION = Cause(
    "key-no-function",
    "what stands after `key=` is {kind}, but it must be a function that gets one item. Give a "
    "function's name without brackets, or write a `lambda`.",
)


def misused_function(attempt: Attempt, crash: Crash) -> Finding | None:
    """Explain a call of a function that was overwritten, or a function taken for a variable."""
    if crash.kind != "TypeError":
        return None
    code, part = attempt.code, failed_part(attempt.code, crash)
    name = part.func.id if isinstance(part, ast.Call) and isinstance(part.func, ast.Name) else ""
    if name in ("min", "max") and re.search(r"(func\w+|type)' and '(list|tuple|dict)", crash.text):
        return KEY_NOT_NAMED.found(name=name)
    if match := re.match(r"'(\w+)' object is not callable", crash.text):
        has_key = any(each.arg == "key" for each in getattr(part, "keywords", ()))
        if has_key and not stores(code, name):
            return KEY_NO_FUNCTION.found(kind=kind_called(match[1]))
        return _not_callable(code, name, kind_called(match[1]))
    refuser = crash.text.partition("(")[0]
    if hasattr(builtins, refuser) and (own := code.function(refuser)):
        return redefined(code, refuser, own)
    if re.search(r"builtin_function|'type'|type '\w+'", crash.text):
        return _builtin_as_variable(attempt, crash, part)
    return None


NOT_A_FUNCTION = Cause(
    "not-a-function",
    "round brackets follow {kind}, so Python tries to call it as a function. An index needs square "
    "brackets. Otherwise a comma or an operator (a sign such as `*`) is missing.",
)


def _not_callable(code: Code, name: str, kind: str) -> Finding:
    store = first(stores(code, name))
    is_own_result = store and ast.unparse(code.parents[store]).startswith(f"{name} = {name}(")
    if not (hasattr(builtins, name) or code.function(name) or is_own_result):
        return NOT_A_FUNCTION.found(kind=kind)
    found = redefined(code, name, store)
    if not store or code.is_elsewhere(store.lineno):
        return found.adding(f"In a notebook, also run `del {name}` once.")
    return found


BUILTIN_AS_VARIABLE = Cause("builtin-as-variable", NOT_A_VARIABLE + USE_OR_CALL)
BUILTIN_FOR_VARIABLE = Cause("builtin-as-variable", NOT_A_VARIABLE + "Did you mean `{meant}`?")


def _builtin_as_variable(attempt: Attempt, crash: Crash, part: ast.expr) -> Finding | None:
    code = attempt.code
    for use in within(part, ast.Name):
        is_used_well = use.id in (*crash.variables, "input", called(code.parents[use]))
        if not hasattr(builtins, use.id) or is_used_well:
            continue
        if stores(code, use.id):  # They do mean a variable of that name, as in `sum = sum + n`.
            found = NO_STARTING_VALUE.found(name=use, used="used")
            return found.adding(f"Until then, `{use.id}` is Python's built-in function.")
        for meant, repair, is_likely in renamings(code, crash, use):
            if (is_likely and gets_further(attempt, crash, repair)) or attempt.is_cured_by(repair):
                return BUILTIN_FOR_VARIABLE.found(name=use, meant=meant)
        if not isinstance(part, ast.Subscript):  # `len[items]` has only the wrong brackets.
            return BUILTIN_AS_VARIABLE.found(name=use)
    return None

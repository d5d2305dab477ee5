"""A name that Python does not know, or that does not mean what the learner thinks."""

import ast
import builtins
import importlib
import re
from collections.abc import Iterable
from difflib import get_close_matches
from keyword import iskeyword

from lessontutor.diagnosis.causes import Findings, Suspects
from lessontutor.diagnosis.nodes import home_of, parameters, stores, variables, within
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import Changes, Code, altered, called, names_in
from lessontutor.values import kind_called

_FOREIGN = {"null": "None", "length": "len", "println": "print", "printf": "print", "string": "str"}
_FOREIGN |= {"raw_input": "input", "xrange": "range", "unichr": "chr", "unicode": "str"}
_FOREIGN_METHODS = dict.fromkeys(("isnumber", "isnum", "isint", "isinteger"), "isnumeric")
_FOREIGN_METHODS |= {"isletter": "isalpha", "push": "append", "add": "append", "append": "add"}
_FOREIGN_METHODS |= {"indexof": "index", "trim": "strip"}
_FOREIGN_METHODS |= {"touppercase": "upper", "tolowercase": "lower"}
_MODULES = ("math", "sys", "re", "string", "random", "time", "os", "itertools", "collections")
_TYPES = ("str", "list", "tuple", "set", "dict", "int", "float", "bool")


def unknown_name(attempt: Attempt, crash: Crash) -> Findings:
    """Explain a NameError or an UnboundLocalError."""
    code, name = attempt.code, "".join(re.findall(r"'(\w+)'", crash.text)[:1])
    uses = [n for n in code.every(ast.Name) if n.id == name and n.lineno == crash.line]
    for use in sorted(uses, key=lambda use: isinstance(use.ctx, ast.Store)):
        parent, renames = code.parents[use], list(_meant_names(code, crash, use))
        is_called, method = getattr(parent, "func", None) is use, getattr(parent, "attr", "")
        yield from (found for found in renames if attempt.is_cured_by(found.repair))
        yield from _has_no_value_yet(code, crash, use, is_called)
        if method in _members(name):
            yield say.missing_import.found(name)
        if is_called and name in code.unseen:
            yield say.only_in_notebook.found(name)
        if is_called and (hasattr(str, name) or hasattr(list, name)):
            yield say.method_as_function.found(name)
        if is_called and name in _members("math"):
            yield say.missing_import.found("math", name=name)
        for found in (f for f in renames if not f.bold and _gets_further(attempt, crash, f.repair)):
            is_judged = attempt.task.exercise.solution and attempt.with_repair(found.repair)
            yield found.noting(say.more) if is_judged and name != attempt.job.name else found
        top = home_of(code, use).body[0]
        starts: list[Changes] = [{top: [f"{name} = {value}", top]} for value in ("[]", "0", "''")]
        is_filled = method in ("append", "extend", "insert")
        is_filled = is_filled and _gets_further(attempt, crash, starts[0])
        if is_filled or any(map(attempt.is_cured_by, starts)):
            yield say.no_starting_value.found(name, is_read=True)
        has_items = isinstance(parent, ast.Attribute | ast.Subscript | ast.While)
        yield (say.unknown_function if is_called else say.unknown_name).found(name, items=has_items)
    if name:
        yield (say.eval_of_text if code.calls("eval", "exec") else say.unknown_name).found(name)


def unknown_method(attempt: Attempt, crash: Crash) -> Findings:
    """Explain an AttributeError."""
    for owner, name in re.findall(r"'([\w.]+)'.* has no attribute '(\w+)'", crash.text):
        if owner != "str" and owner in _TYPES and hasattr(str, name):
            yield say.method_of_other_type.found(name, kind_called(owner))
        known = dir(getattr(builtins, owner)) if owner in _TYPES else _members(owner)
        meant = _FOREIGN_METHODS.get(name.lower().replace("_", ""))
        uses = [node for node in attempt.code.every(ast.Attribute) if node.attr == name]
        for close in [meant] if meant in known else _closest(name, known, 0.7):
            if _gets_further(attempt, crash, {node: altered(node, attr=close) for node in uses}):
                yield say.misspelt_method.found(name, close)
        yield say.unknown_method.found(name, kind_called(owner))


def misused_function(attempt: Attempt, crash: Crash, part: ast.expr) -> Findings:
    """Explain a call of a function that was overwritten, or a function taken for a variable."""
    code, name = attempt.code, getattr(getattr(part, "func", None), "id", "")
    if name in ("min", "max") and re.search(r"(func\w+|type)' and '(list|tuple|dict)", crash.text):
        yield say.key_not_named.found(called=name)
    if match := re.match(r"'(\w+)' object is not callable", crash.text):
        is_own, store = not hasattr(builtins, name), next(iter(stores(code, name)), None)
        is_result = store and ast.unparse(code.parents[store]).startswith(f"{name} = {name}(")
        if not is_own or code.function(name) or is_result:
            lingers = not store or code.is_elsewhere(store.lineno)
            yield say.redefined_builtin.at(code, store, name=name, is_own=is_own, lingers=lingers)
        yield say.not_a_function.found(kind_called(match[1]))
    if hasattr(builtins, name := crash.text.partition("(")[0]) and (own := code.function(name)):
        yield say.redefined_builtin.at(code, own, name=name, by_def=True)
    is_function = re.search(r"builtin_function|'type'|type '\w+'", crash.text)
    for use in (n for n in within(part, ast.Name) if is_function and hasattr(builtins, n.id)):
        if use.id not in (*crash.variables, "input", called(code.parents[use])):
            for meant in _meant_names(code, crash, use):
                is_close = not meant.bold and _gets_further(attempt, crash, meant.repair)
                if is_close or attempt.is_cured_by(meant.repair):
                    yield say.builtin_as_variable.found(name=use, meant=meant.repair[use])
            if not isinstance(part, ast.Subscript):
                yield say.builtin_as_variable.found(name=use)


def _has_no_value_yet(code: Code, crash: Crash, use: ast.Name, is_called: bool) -> Findings:
    name, home, statement = use.id, code.around(use, ast.FunctionDef), code.around(use, ast.stmt)
    function = crash.kind == "NameError" and code.function(name)
    if function and function.lineno > crash.lines[0]:
        yield say.called_before_defined.at(code, function, name=name)
    if isinstance(statement, ast.Expr) and ast.unparse(statement).startswith(f"{name} == "):
        yield say.comparison_for_assignment.found(name=name)
    own = [store for store in stores(code, name) if code.around(store, ast.FunctionDef) is home]
    outside = [store for store in stores(code, name) if not code.around(store, ast.FunctionDef)]
    if own and is_called and (home or hasattr(builtins, name)):
        yield say.redefined_builtin.at(code, own[0], name=name, is_own=not hasattr(builtins, name))
    is_updated = any(code.around(store, ast.stmt) is statement for store in own)
    if is_updated and home and outside:
        yield say.global_changed_in_function.found(name)
    if own and own[0].lineno < use.lineno:
        yield say.set_in_one_branch.at(code, own[0], name=name)
    if is_updated:
        yield say.no_starting_value.found(name)
    yield from (say.used_before_set.at(code, store, name=name) for store in own + outside)
    for call in (n for n in code.calls("input") if isinstance(code.parents[n], ast.Expr)):
        yield say.input_not_kept.at(code, call, name=name)
    for function in code.every(ast.FunctionDef):
        inner = [other.name for other in within(function, ast.FunctionDef) if other is not function]
        # Two functions that have nothing to do with each other often use the same names.
        is_near = not home or function.name in names_in(home) or home.name in names_in(function)
        if name in variables(function) + inner and function is not home and is_near:
            yield say.local_used_outside.found(name, function.name)


def _meant_names(code: Code, crash: Crash, use: ast.Name) -> Suspects:
    """List the names that may be meant. A bold one is believed only if it cures the code."""
    name, home = use.id, home_of(code, use)
    is_called = getattr(code.parents[use], "func", None) is use
    plain = [n for n in stores(code, name) if not isinstance(code.parents[n], ast.AugAssign)]
    if any(store.lineno < use.lineno and home in code.above(store) for store in plain):
        return
    own = [word for word in dict.fromkeys(variables(home)) if word != name]
    functions = [*(f.name for f in code.every(ast.FunctionDef)), *map(called, code.every(ast.Call))]
    known = [*own, *crash.variables, "True", "False", "None"]
    known = [word for word in known if word not in functions or _closest(name, [word], 0.85)]
    known += [*functions, *crash.variables, *filter(str.islower, dir(builtins))] * is_called
    close = _closest(name, filter(None, known), 0.7 if is_called else 0.66 if name[2:] else 0.8)
    close += [word for word in own if name[1:] and word.startswith(name) and not is_called]
    close += [_FOREIGN[name]] if name in _FOREIGN else []
    heads = [n.target for n in ast.walk(home) if isinstance(n, ast.For | ast.comprehension)]
    given = [*parameters(code.around(use, ast.FunctionDef)), *map(ast.unparse, heads)]
    unused = [w for w in own if w in given and w not in names_in(home) and not (is_called or plain)]
    for outer in (n for n in code.above(use) if isinstance(n, ast.ListComp | ast.GeneratorExp)):
        item = ast.unparse(outer.generators[-1].target)
        unused = [item] if item in own and item not in names_in(outer.elt) else unused
    uses = [n for n in within(home, ast.Name) if n.id == name]
    uses = [n for n in uses if n.lineno == use.lineno or not plain]
    for word in dict.fromkeys([*close, *unused, *own]):
        cause = say.wrong_capitals if word.lower() == name.lower() else say.misspelt_name
        repair = {n: word if iskeyword(word) else altered(n, id=word) for n in uses}
        bold = word not in close and [word] != unused
        yield cause.at(code, None, repair, bold=bold, name=name, meant=word)


def _gets_further(attempt: Attempt, crash: Crash, repair: Changes) -> bool:
    """Say whether, with another name, the run gets past the place of its crash."""
    runs = attempt.outcomes(attempt.code.changed(repair), [attempt.failure.case]).values()
    # A line that now refuses the value is no further, but one with a second unknown name is.
    stays = [run.crash for run in runs if run.crash and run.crash.line == crash.line]
    return bool(runs) and all(new.span != crash.span and new.kind != "ValueError" for new in stays)


def _members(module: str) -> list[str]:
    return dir(importlib.import_module(module)) if module in _MODULES else []


def _closest(name: str, known: Iterable[str], cutoff: float) -> list[str]:
    spellings = {word.lower(): word for word in sorted(known) if word != name and word[0] != "_"}
    return [spellings[close] for close in get_close_matches(name.lower(), spellings, 2, cutoff)]

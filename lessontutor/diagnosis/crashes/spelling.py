"""Which name the learner may have meant."""

import ast
import builtins
import importlib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from keyword import iskeyword
from typing import NamedTuple

from lessontutor.diagnosis.nodes import (
    for_loops,
    home_of,
    is_called,
    parameters,
    stores,
    uses,
    variables,
)
from lessontutor.running.protocol import Crash
from lessontutor.source.code import Changes, Code, altered, called, names_in

_FOREIGN = {"null": "None", "length": "len", "println": "print", "printf": "print", "string": "str"}
_FOREIGN |= {"raw_input": "input", "xrange": "range", "unichr": "chr", "unicode": "str"}
_MODULES = {"math", "sys", "re", "string", "random", "time", "os", "itertools", "collections"}
_MODULES |= {"csv", "json"}


class Renaming(NamedTuple):
    meant: str
    repair: Changes
    is_likely: bool
    """It is spelt much the same, or is the one name left unused. Any other must cure the code."""


def renamings(code: Code, crash: Crash, use: ast.Name) -> Iterator[Renaming]:
    """List the names that may be meant, the likeliest first."""
    name, home = use.id, home_of(code, use)
    assigned = [n for n in stores(code, name) if not isinstance(code.parents[n], ast.AugAssign)]
    if any(store.lineno < use.lineno and home in code.above(store) for store in assigned):
        return  # The name is a real one, though it has no value this time.
    own = [word for word in variables(home) if word != name]
    close = _spelt_alike(code, crash, use, own)
    unused = _unused(code, use, own, may_be_given=not assigned and not is_called(code, use))
    places = [each for each in uses(home, name) if each.lineno == use.lineno or not assigned]
    for word in dict.fromkeys([*close, *unused, *own]):
        repair = {each: word if iskeyword(word) else altered(each, id=word) for each in places}
        yield Renaming(word, repair, word in close or unused == [word])


def _spelt_alike(code: Code, crash: Crash, use: ast.Name, own: list[str]) -> list[str]:
    name = use.id
    functions = [function.name for function in code.every(ast.FunctionDef)]
    functions += [called(call) for call in code.every(ast.Call) if called(call)]
    values = [*own, *crash.variables, "True", "False", "None"]
    if is_called(code, use):
        built_in = [word for word in dir(builtins) if word.islower()]
        close = closest(name, [*values, *functions, *built_in], 0.7)
    else:
        # A function is seldom meant where a value stands, so it must be very close.
        values = [word for word in values if word not in functions or closest(name, [word], 0.85)]
        close = closest(name, values, 0.66 if len(name) > 2 else 0.8)
        if len(name) > 1:
            close += [word for word in own if word.startswith(name)]
    if name in _FOREIGN:
        close.append(_FOREIGN[name])
    return close


def _unused(code: Code, use: ast.Name, own: list[str], may_be_given: bool) -> list[str]:
    """List the parameters and loop variables that the code is given, but never reads."""
    for outer in reversed(list(code.above(use))):
        if isinstance(outer, ast.ListComp | ast.GeneratorExp):
            item = ast.unparse(outer.generators[-1].target)
            if item in own and item not in names_in(outer.elt):
                return [item]
    if not may_be_given:
        return []
    home = home_of(code, use)
    given = parameters(code.around(use, ast.FunctionDef))
    given += [ast.unparse(loop.target) for loop in for_loops(home)]
    return [word for word in own if word in given and word not in names_in(home)]


def closest(name: str, known: Iterable[str], cutoff: float) -> list[str]:
    """Give up to two other public names that are spelt much the same, whatever their capitals."""
    spellings = {word.lower(): word for word in sorted(known) if word != name and word[0] != "_"}
    return [spellings[close] for close in get_close_matches(name.lower(), spellings, 2, cutoff)]


def members(module: str) -> list[str]:
    """Name what is in a module that beginners use."""
    return dir(importlib.import_module(module)) if module in _MODULES else []

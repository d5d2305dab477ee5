"""Take a function out of a notebook, with its helpers from other cells and the values they read."""

import ast
import builtins
import inspect
import linecache
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

from chesslessons.checking import names
from chesslessons.checking.cells import as_python, statements_in
from chesslessons.checking.exercise import Exercise
from chesslessons.checking.faults import WrongCall
from chesslessons.checking.judge import Submission
from chesslessons.checking.source import Code, called
from chesslessons.notebook import history, session, whereabouts
from chesslessons.notebook.packing import is_library, pickled


@dataclass
class _Luggage:
    """A function travels as source where that can be found, so that its lines can be named."""

    namespace: dict[str, Any]
    in_notebook: bool
    given: frozenset[str]
    definitions: list[tuple[str, ast.FunctionDef]] = field(default_factory=list)
    """Each with the text of its cell, and after all that it needs."""
    values: dict[str, Any] = field(default_factory=dict)
    seen: set[str] = field(default_factory=set)

    def add(self, name: str, is_function: bool) -> None:
        if name in self.seen:
            return
        self.seen.add(name)
        if name not in self.namespace:
            return self._insist_on_run(name)
        if self.in_notebook and (advice := whereabouts.out_of_date(name, is_function)):
            raise WrongCall(advice)
        if not (found := self._definition(name)):
            self.values[name] = self.namespace[name]
            return
        calls = {called(node) for node in ast.walk(found[1])}
        own = {n for node in ast.walk(found[1]) if isinstance(node, ast.Global) for n in node.names}
        for other in sorted(names.reads(found[1])):
            # A function may give its own global a value, and then needs no cell to do that.
            if not (other in own and self.in_notebook and whereabouts.out_of_date(other, False)):
                self.add(other, other in calls)
        self.definitions.append(found)

    def _insist_on_run(self, name: str) -> None:
        if hasattr(builtins, name) or not self.in_notebook:
            return
        if advice := whereabouts.not_run(name):
            raise WrongCall(advice)
        if name in self.given:
            advice = f"A cell higher up makes it, so {whereabouts.RUN_ABOVE}."
            if session.saved_cells():
                advice = f"The cell that made it is gone or changed. {whereabouts.FRESH}"
            raise WrongCall(f"Python does not know `{name}`. {advice}")

    def _definition(self, name: str) -> tuple[str, ast.FunctionDef] | None:
        """Find the `def` that made a function what it is, with the text of its cell or file."""
        function = self.namespace[name]
        if not callable(function):
            return None
        run = history.source_of(name) if self.in_notebook else None
        if run and name in names.set_by(run.source):
            text = as_python(run.source)
        elif getattr(function, "__globals__", None) is self.namespace and not function.__closure__:
            text = "".join(linecache.getlines(function.__code__.co_filename))
        else:
            return None
        last = [node for node in statements_in(text) if name in names.changes(node)][-1:]
        return (text, last[0]) if last and isinstance(last[0], ast.FunctionDef) else None


def take_function(exercise: Exercise, function: Any) -> Submission:
    """Pack a function for the worker. Raise WrongCall if a cell must be run or mended first."""
    inner, name = inspect.unwrap(function), exercise.answer_name
    namespace = session.variables()
    in_notebook = any(value is function for value in namespace.values())
    if not in_notebook:
        namespace = {} if is_library(inner) else getattr(inner, "__globals__", {})
    luggage = _Luggage(namespace, in_notebook, names.set_by(exercise.given))
    for part in getattr(exercise, "parts", ()):
        luggage.add(part.name, True)
    own_name = getattr(inner, "__name__", name)
    if known := [each for each in (name, own_name) if namespace.get(each) is function]:
        name = known[0]
        luggage.add(name, True)
    else:
        luggage.values[name] = function
    return Submission(_joined(luggage, name), pickled(luggage.values), name, title="Your cell")


def _joined(luggage: _Luggage, name: str) -> Code:
    """Set the cells one below the other, the answer's own first."""
    borrowed = frozenset(word for value in luggage.values.values() for word in _true_names(value))
    own_first = sorted(luggage.definitions, key=lambda found: found[1].name != name)
    lines: list[str] = []
    starts: dict[str, tuple[int, str]] = {}
    for text, node in own_first:
        if text not in starts:
            starts[text] = len(lines), node.name
            lines += text.split("\n")
        ast.increment_lineno(node, starts[text][0])
    leftovers = (use for found in own_first for use in _leftovers(luggage, *found))
    return Code(
        "\n".join(lines),
        ast.Module([node for _, node in luggage.definitions], []),
        other_cells=tuple(starts.values())[1:],
        leftovers=tuple(sorted(leftovers, key=lambda use: use.lineno)),
        borrowed=borrowed,
    )


def _leftovers(luggage: _Luggage, cell: str, function: ast.FunctionDef) -> list[ast.Name]:
    """List where a function reads plain values that neither its cell nor the exercise sets."""
    strays = {
        name
        for name in names.reads(function) & luggage.values.keys()
        if not (name.isupper() or name in luggage.given or name in names.set_by(cell))
        if not (callable(value := luggage.values[name]) or isinstance(value, ModuleType))
    }
    return [node for node in ast.walk(function) if isinstance(node, ast.Name) and node.id in strays]


def _true_names(value: object, seen: tuple[object, ...] = ()) -> Iterator[str]:
    """Name a library's function or module, also under an alias or in a function with no source."""
    if isinstance(value, FunctionType) and not is_library(value):
        for name in names.globals_in(value.__code__) if value not in seen else ():
            used = value.__globals__.get(name, getattr(builtins, name, None))
            yield from _true_names(used, (*seen, value))
    elif callable(value) or isinstance(value, ModuleType):
        yield from str(getattr(value, "__name__", "")).split(".")

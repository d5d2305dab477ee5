"""Put a part of a solution in the learner's terms, by pairing variables with like values."""

import ast
from ast import unparse
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from lessontutor.diagnosis.nodes import changed_by, inside, parameters, variables, within
from lessontutor.diagnosis.watching import Watch
from lessontutor.source.code import names_in

MOST_WAYS = 5
"""A part is put in the learner's terms in at most so many ways."""


class Terms:
    """For each variable of a solution, the learner's expressions that take the same values."""

    def __init__(self, theirs: Watch, ours: Watch, function: str) -> None:
        self._theirs, self._ours = _values(theirs), _values(ours)
        given = [parameters(watch.code.function(function)) for watch in (ours, theirs)]
        self._parameters = dict(zip(*given, strict=False))
        self._variables = set(variables(ours.code.tree))
        self._options = {our: [their] for our, their in self._parameters.items()}
        for our in self._ours:
            if alike := self._most_alike(our):
                # An item such as `row[0]` may also stay, with only its variables translated.
                self._options[our] = alike if our.isidentifier() else [*alike, our]

    def _most_alike(self, our: str) -> list[str]:
        likeness = {their: self._likeness(our, their) for their in self._theirs}
        ranked = sorted(likeness, key=likeness.__getitem__, reverse=True)
        return [their for their in ranked[:2] if likeness[their] > 0.02]

    def _likeness(self, our: str, their: str) -> float:
        own, other = self._theirs[their], self._ours[our]
        score = len(own & other) / len(own | other)
        if self._parameters.get(our) == their:
            score += 1
        if their.isidentifier():
            score += 0.01  # A variable wins a tie with an item.
        return score

    def of(self, piece: ast.AST) -> Iterator[Any]:
        """Write a part of the solution in the learner's terms, in the likeliest ways."""
        parts = [node for node in ast.walk(piece) if isinstance(node, ast.Name | ast.Subscript)]
        inner = _bound_inside(piece)
        texts = [text for text in dict.fromkeys(map(unparse, parts)) if text not in inner]
        if any(text in self._variables and text not in self._options for text in texts):
            return  # The learner has nothing like this variable.
        for way in self._likeliest([text for text in texts if text in self._options]):
            changed = {our: their for our, their in way.items() if our != their}
            yield inside(piece, {p: changed[unparse(p)] for p in parts if unparse(p) in changed})

    def _likeliest(self, texts: list[str]) -> list[dict[str, str]]:
        """Choose an option for each text, in the ways that stray least from the first choices."""
        ways = islice(product(*(self._options[text] for text in texts)), 200)
        chosen = [dict(zip(texts, way, strict=True)) for way in ways]
        chosen.sort(key=lambda way: sum(self._options[our].index(way[our]) for our in way))
        return chosen[:MOST_WAYS]


def _bound_inside(piece: ast.AST) -> set[str]:
    """Name the variables of the lambdas and comprehensions in a part."""
    names = {parameter.arg for parameter in within(piece, ast.arg)}
    for loop in within(piece, ast.comprehension):
        names.update(names_in(loop, ast.Store))
    return names


def _values(watch: Watch) -> dict[str, set[str]]:
    """For each variable and item, write down the values that it took, and their types."""
    found: dict[str, set[str]] = {}
    for node, value, _ in watch.seen:
        holder = node.target if isinstance(node, ast.For) else node
        name = unparse(holder) if isinstance(holder, ast.Name | ast.Subscript) else changed_by(node)
        if name:
            found.setdefault(name, set()).update((repr(value), type(value).__name__))
    return found

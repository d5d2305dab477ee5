"""Find code by an example of it: in `A + 1 -> A`, each name in capitals stands for any part."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from lessontutor.diagnosis.causes import Suspect, Suspects
from lessontutor.diagnosis.nodes import inside, within
from lessontutor.diagnosis.words import patterns
from lessontutor.source.code import Code, altered, called

_POSITIVE: dict[type, Any] = {ast.NotEq: ast.Eq, ast.NotIn: ast.In, ast.IsNot: ast.Is}


def rewritten(section: str, code: Code) -> Suspects:
    """Suspect each part that fits. What a capital name stood for is a fact, in lower case."""
    for cause, old, new in _rewrites(section):
        for node in code.every(type(old)):
            # An example with `==`, `in` or `is` also stands for its opposite.
            positive = isinstance(node, ast.Compare) and _POSITIVE.get(type(node.ops[0]))
            twin = altered(node, ops=[positive(), *node.ops[1:]]) if positive else node
            parts: dict[str, Any] = {}
            # Only a line of its own can become a statement.
            is_promoted = isinstance(new, ast.stmt) and isinstance(node, ast.expr)
            whole = code.parents[node] if is_promoted else node
            if _fits(twin, old, parts) and (whole is node or isinstance(whole, ast.Expr)):
                holes = {n: parts[n.id] for n in within(new, ast.Name) if n.id in parts}
                text = ast.unparse(inside(new, holes))
                facts = {name.lower(): part for name, part in parts.items()}
                facts |= {"whole_part": node, "called": called(node)}
                yield cause.at(code, whole, {whole: f"not ({text})" if positive else text}, **facts)


def and_everywhere(suspects: Iterable[Suspect]) -> Suspects:
    """Give the suspects, and then the joint repair of each slip that is made in several places."""
    yield from (some := list(suspects))
    for mistake in dict.fromkeys(suspect.id for suspect in some):
        first, *others = (suspect for suspect in some if suspect.id == mistake)
        repair = dict(first.repair)
        for other in others:
            repair |= other.repair if repair.keys().isdisjoint(other.repair) else {}
        if repair != first.repair:
            yield replace(first, repair=repair, sure=False, bold=True)


@cache
def _rewrites(section: str) -> list[list[Any]]:
    def read(example: str) -> ast.AST:
        statement = ast.parse(example.strip()).body[0]
        return statement.value if isinstance(statement, ast.Expr) else statement

    rows = ((cause, each) for line, cause in patterns(section) for each in line.split(";"))
    return [[cause, *map(read, rewrite.split("->"))] for cause, rewrite in rows]


def _fits(part: Any, example: Any, parts: dict[str, Any]) -> bool:
    if isinstance(example, ast.Name) and example.id.isupper():
        is_value = isinstance(part, ast.expr) and not isinstance(part, ast.Slice | ast.Starred)
        return is_value and ast.unparse(parts.setdefault(example.id, part)) == ast.unparse(part)
    if type(part) is not type(example):
        return False
    if isinstance(example, list):
        pairs = zip(part, example, strict=False)
        return len(part) == len(example) and all(_fits(*pair, parts) for pair in pairs)
    if isinstance(example, ast.AST):
        return all(_fits(getattr(part, f, None), v, parts) for f, v in ast.iter_fields(example))
    return bool(part == example)

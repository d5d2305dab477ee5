"""Small changes to a solution, of the kinds that beginners make."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from itertools import permutations

_OPERATORS = (
    (ast.Add, ast.Sub, ast.Mult),
    (ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
    (ast.And, ast.Or),
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
)


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Give each changed source, with the change in words: 'with line 3 left out'."""
    tree = ast.parse(source)
    names = {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
    names |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}

    def changed(old: object, new: object) -> str:
        # deepcopy takes whatever is in its memo for the finished copy of that part.
        return ast.unparse(deepcopy(tree, {id(old): new}))

    for node in ast.walk(tree):
        for old, text in _expressions(node, sorted(names)):
            words = f"with `{text}` for `{ast.unparse(old)}` on line {old.lineno}"
            yield changed(old, ast.parse(f"({text})", mode="eval").body), words
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for new, words in _blocks(block) if isinstance(block, list) else ():
                yield changed(block, new), words


def moves(source: str) -> Iterator[tuple[str, str]]:
    """Give each source with one line moved, which is all that a learner may do to given lines."""
    lines = source.splitlines()
    for old, new in permutations(range(len(lines)), 2):
        moved = lines.copy()
        moved.insert(new, moved.pop(old))
        yield "\n".join(moved), f"with line {old + 1} moved to line {new + 1}"


def _expressions(node: ast.AST, names: list[str]) -> Iterator[tuple[ast.expr, str]]:
    match node:
        case ast.For(iter=items) | ast.comprehension(iter=items):
            for form in ("set({})", "sorted({})", "list({})[1:]", "list({})[:-1]"):
                yield items, form.format(ast.unparse(items))
        case ast.Constant(value=int(number)):
            others = [not number] if isinstance(number, bool) else [number - 1, number + 1]
            yield from ((node, repr(other)) for other in others)
        case ast.Constant(value=str(text)):
            yield from ((node, repr(text[:at] + text[at + 1 :])) for at in range(len(text[:12])))
        case ast.Name(id=name, ctx=ast.Load()) if name in names:
            yield from ((node, other) for other in names if other != name)
        case ast.Call(func=ast.Attribute(value=part), args=[]) | ast.Call(args=[part]):
            yield node, ast.unparse(part)
        case ast.UnaryOp(operand=part):
            yield node, ast.unparse(part)
        case ast.BinOp(op=old) | ast.BoolOp(op=old) | ast.Compare(ops=[old, *_]):
            for new in (new for group in _OPERATORS if type(old) in group for new in group):
                yield node, ast.unparse(deepcopy(node, {id(old): new()}))
            parts = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
            yield from ((node, ast.unparse(part)) for part in parts)


def _blocks(block: list[ast.stmt]) -> Iterator[tuple[list[ast.stmt], str]]:
    for at, statement in enumerate(block):
        before, after, line = block[:at], block[at + 1 :], f"line {statement.lineno}"
        yield [*before, ast.Pass(), *after], f"with {line} left out"
        yield [*before, statement, ast.Break(), *after], f"with a `break` after {line}"
        if isinstance(statement, ast.For | ast.While | ast.If):
            body = statement.body
            moves = [(before, body[:-1] or [ast.Pass()], [body[-1], *after], body[-1], "out of")]
            moves += [(before[:-1], [last, *body], after, last, "into") for last in before[-1:]]
            moves += [(before, [*body, first], after[1:], first, "into") for first in after[:1]]
            for above, inside, below, moved, way in moves:
                new = deepcopy(statement, {id(body): inside})
                yield [*above, new, *below], f"with line {moved.lineno} moved {way} {line}'s block"

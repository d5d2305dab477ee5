"""Find an answer that goes round the point of its exercise: a borrowed function, a typed value."""

import ast
import builtins

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.exercises.kinds import Exercise, FunctionExercise, Kind, ValueExercise
from lessontutor.source import names
from lessontutor.source.code import Code, names_in
from lessontutor.words import in_a_row

BORROWED = Cause(
    "borrows-the-work",
    "Your code lets `{word}` do the work. That is a good habit in other programs, but the point "
    "of this exercise is to work it out yourself. Try it without `{word}`.",
)
IMPORTED = Cause(
    "borrows-the-work", "This program must work by itself, so it may not import `{word}`."
)
TYPED = Cause(
    "typed-value",
    "That is the right value, but the point here is to let Python work it out, {how}.",
)

_WORK = ast.BinOp | ast.BoolOp | ast.Call | ast.Compare | ast.Subscript | ast.AugAssign | ast.For


def forbidden_use(exercise: Exercise, code: Code, name: str) -> Finding | None:
    """Find where the answer called `name` needs something that the exercise does not allow."""
    if not exercise.forbidden:
        return None
    statements = code.tree.body
    # A call that only tries the answer out may use anything. But any call may draw on a figure.
    if exercise.kind is Kind.FUNCTION or isinstance(exercise, ValueExercise):
        parts = exercise.parts if isinstance(exercise, FunctionExercise) else ()
        statements, _ = names.needed(
            statements, [name or exercise.answer_name, *(part.name for part in parts)]
        )
    used = _borrowed(statements, name or exercise.answer_name)
    used = dict.fromkeys(_borrowed_by_modules(code, {*used}), 0) | used
    for word in exercise.forbidden:
        if word in used:
            uses = [node.lineno for node in code.every(ast.Name) if node.id == word]
            lines = [line for line in (used[word], *uses) if line]
            modules = [line.module for line in code.every(ast.ImportFrom)]
            modules += [alias.name for line in code.every(ast.Import) for alias in line.names]
            cause = IMPORTED if word in modules and exercise.kind is Kind.PROGRAM else BORROWED
            return cause.at(code, min(lines, key=code.is_elsewhere, default=0), word=word)
    return None


def typed_value(exercise: Exercise, code: Code) -> Finding | None:
    """Find a right value that was only typed, where Python should have worked it out."""
    if not isinstance(exercise, ValueExercise) or not exercise.work_out:
        return None
    statements, outside = names.needed(code.tree.body, [exercise.name])
    sources = () if exercise.work_out is True else exercise.work_out
    if outside - {*sources, *dir(builtins)}:
        return None  # The work may have been done in another cell.
    nodes = [node for statement in statements for node in ast.walk(statement)]
    words = {getattr(node, field, None) for node in nodes for field in ("id", "attr", "name")}
    if words >= {*sources} and (sources or any(isinstance(node, _WORK) for node in nodes)):
        return None
    how = "with " + in_a_row([f"`{name}`" for name in sources]) if sources else "by a calculation"
    return TYPED.at(code, statements[-1], how=how)


def _borrowed_by_modules(code: Code, words: set[str]) -> set[str]:
    """Follow the words that an answer borrows into the learner's own modules."""
    modules = [Code.of(source).tree.body for source in code.modules.values()]
    for _ in modules:  # One may import another.
        for body in modules:
            words = words.union(_borrowed(names.needed(body, words)[0], ""))
    return words


def _borrowed(statements: list[ast.stmt], answer: str) -> dict[str, int]:
    """Give each name, method and module that some code uses but does not make, with its line."""
    reads = {name for statement in statements for name in names.reads(statement)}
    own = {name for statement in statements for name in names.sets(statement)}
    nodes = [node for statement in statements for node in ast.walk(statement)]
    members = _own_members(nodes)
    modules = {name for node in nodes if isinstance(node, ast.Import) for name in names.sets(node)}
    found: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            if node.attr in members and modules.isdisjoint(names_in(node.value)):
                continue
            found.setdefault(node.attr, node.lineno)
        elif isinstance(node, ast.Name) and node.id in reads - own:
            found.setdefault(node.id, node.lineno)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            loaded = {answer, *(name for statement in statements for name in names_in(statement))}
            for alias in (a for a in node.names if a.name == "*" or names.sets(a) & loaded):
                for word in f"{getattr(node, 'module', '')}.{alias.name}".split("."):
                    found.setdefault(word, node.lineno)
    return found


def _own_members(nodes: list[ast.AST]) -> set[str]:
    """Name the methods and attributes that the code makes itself."""
    found: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            found.update(name for part in node.body for name in names.sets(part))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            found.add(node.attr)
    return found

"""Slips in raising an error, leaving a round, unpacking, using a module and writing a decimal."""

import ast
import re

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import after, enclosed, loop_of
from lessontutor.source.code import Code, called

NOT_RAISED = Cause(
    "not-raised", "Line {line} makes a `{error}`, but nothing happens with it. `raise` is missing."
)
RETURNED = Cause(
    "not-raised",
    "Line {line} returns a `{error}`, as if it were an answer. It takes `raise` to make it happen.",
)
ONLY_PRINTED = Cause(
    "not-raised", "Line {line} only prints a complaint, and the code goes on. Here it must `raise`."
)


def not_raised(code: Code, ours: Code) -> Suspects:
    raised = [called(line.exc) for line in ours.every(ast.Raise)]
    for line in code.every(ast.stmt) if raised else ():
        if isinstance(line, ast.Expr | ast.Return) and line.value:
            name = called(line.value) or ast.unparse(line.value)
            if name.endswith("Error") and name.isidentifier():
                cause = NOT_RAISED if isinstance(line, ast.Expr) else RETURNED
                yield cause.at(code, line, {line: f"raise {enclosed(line.value)}"}, error=name)
            elif name == "print":
                yield ONLY_PRINTED.at(code, line, {line: f"raise {raised[-1]}"})


CONTINUE_FOR_BREAK = Cause(
    "continue-for-break",
    "The `continue` on line {line} ends only this round, and the loop goes on. `break` ends it.",
    Trait.BOLD,
)
GOES_ON = Cause(
    "missing-continue",
    "After line {line}, the rest of this round still runs. `continue` skips it, and so does an "
    "`else`.",
)


def leaving_a_round(code: Code, ours: Code) -> Suspects:
    for line in code.every(ast.Continue):
        yield CONTINUE_FOR_BREAK.at(code, line, {line: "break"})
    for branch in code.every(ast.If) if ours.every(ast.Continue) else ():
        last = branch.body[-1]
        if loop_of(code, branch) and after(code, branch) and isinstance(last, ast.Expr):
            yield GOES_ON.at(code, last, {last: [last, "continue"]})


KEYS_UNPACKED = Cause(
    "keys-unpacked",
    "The loop on line {line} gets only the keys of `{name}`. For keys and values, it needs "
    "`.items()`.",
)


def keys_unpacked(code: Code, ours: Code) -> Suspects:
    for loop in code.every(ast.For):
        if isinstance(loop.target, ast.Tuple) and isinstance(loop.iter, ast.Name):
            yield KEYS_UNPACKED.at(
                code, loop, {loop.iter: f"{loop.iter.id}.items()"}, name=loop.iter
            )


NO_MODULE_NAME = Cause(
    "module-name-missing",
    "On line {line}, `{name}` is not known by itself. It lives in the module, so write "
    "`{module}.{name}`.",
    Trait.SURE,
)
NOT_IN_IMPORT = Cause(
    "module-name-missing",
    "On line {line}, `{name}` is not known. Line {import_line} takes only the names that it lists "
    "from `{module}`, so add this one there.",
    Trait.SURE,
)


def module_name_missing(code: Code, ours: Code) -> Suspects:
    modules = {
        name.name for each in (code, ours) for line in each.every(ast.Import) for name in line.names
    }
    homes = {node.attr: ast.unparse(node.value) for node in ours.every(ast.Attribute)}
    listing = {line.module: line for line in code.every(ast.ImportFrom)}
    for name in code.every(ast.Name):
        module = homes.get(name.id)
        if module not in modules or not isinstance(name.ctx, ast.Load):
            continue
        repair = {name: f"__import__({module!r}).{name.id}"}
        if line := listing.get(module):
            yield NOT_IN_IMPORT.at(code, name, repair, name=name, module=module, import_line=line)
        else:
            yield NO_MODULE_NAME.at(code, name, repair, name=name, module=module)


DECIMAL_COMMA = Cause(
    "decimal-comma",
    "On line {line}, `{number}` has a comma, so Python reads two numbers. A decimal number has a "
    "point.",
)


def decimal_comma(code: Code, ours: Code) -> Suspects:
    for line in code.every(ast.Assign, ast.AugAssign, ast.Return, ast.Expr):
        text = ast.get_source_segment(code.text, line) or ""
        if number := re.search(r"\b\d+,\d+\b", text):
            repair = {line: text.replace(number[0], number[0].replace(",", "."))}
            yield DECIMAL_COMMA.at(code, line, repair, number=number[0])


SLIPS = (not_raised, leaving_a_round, keys_unpacked, module_name_missing, decimal_comma)

"""Where an edit is tried."""

import ast

from lessontutor.diagnosis.nodes import is_read, loop_of
from lessontutor.source.code import Code


def read_parts(code: Code) -> list[ast.expr]:
    """List the variables, items and calls whose value the code uses."""
    return [node for node in code.every(ast.Name, ast.Subscript, ast.Call) if is_read(code, node)]


def alone_and_together(code: Code, part: ast.expr) -> list[list[ast.expr]]:
    """Give a part alone and, if its loop has the same part again, all of them together."""
    loop = loop_of(code, part)
    if not loop:
        return [[part]]
    twins = [
        other
        for other in code.every(type(part))
        if other.lineno > loop.lineno
        and loop_of(code, other) is loop
        and type(code.parents[other]) is type(code.parents[part])
        and ast.dump(other) == ast.dump(part)
    ]
    is_first_of_several = len(twins) > 1 and twins[0] is part
    return [[part], twins] if is_first_of_several else [[part]]

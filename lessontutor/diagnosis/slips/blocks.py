"""Branches that do not choose, and lines that are indented one step too far or too little."""

import ast

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import Loop, after, first, inside, loops
from lessontutor.source.code import Changes, Code, altered

SAME_IN_BOTH = Cause(
    "same-in-both-branches",
    "Both branches of the `if` on line {if_line} are the same, so its condition makes no "
    "difference. One was copied and not changed.",
    Trait.SURE,
)


def same_in_both_branches(code: Code) -> Suspects:
    for choice in code.every(ast.If):
        if list(map(ast.dump, choice.body)) == list(map(ast.dump, choice.orelse)):
            yield SAME_IN_BOTH.at(code, choice.orelse[0], {choice: "pass"}, if_line=choice)


IF_FOR_ELIF = Cause(
    "if-for-elif",
    "The `if` on line {line} is separate from the one on line {first_line}, so both are "
    "tried{and_else}. To choose just one branch, use `elif`.",
    Trait.BOLD,
)


def if_for_elif(code: Code) -> Suspects:
    for choice in reversed(code.every(ast.If)):  # The shortest chain that helps is the true one.
        chain = [choice]
        for line in after(code, choice):
            if chain[-1].orelse or not isinstance(line, ast.If):
                break
            chain.append(line)
        if len(chain) > 1:
            repair: Changes = {
                **dict.fromkeys(chain, ()),
                choice: "\nel".join(map(ast.unparse, chain)),
            }
            and_else = ", and an `else` belongs only to the last `if`" if chain[-1].orelse else ""
            yield IF_FOR_ELIF.at(code, chain[-1], repair, first_line=choice, and_else=and_else)


INDENTED_TOO_FAR = Cause(
    "indented-too-far",
    "Line {line} is inside the {block} of line {head_line}, but it belongs after it. Check its "
    "indentation.",
    Trait.BOLD,
)
OUTSIDE_THE_IF = Cause(
    "not-indented-enough",
    "Line {line} is outside the `if` of line {head_line}, so it runs whatever the condition is. "
    "Check its indentation.",
    Trait.BOLD,
)
OUTSIDE_THE_LOOP = Cause(
    "not-indented-enough",
    "Line {line} is outside the loop of line {head_line}, so it runs only once, after the last "
    "round. Check its indentation.",
    Trait.BOLD,
)
MOST_PULLED_IN = 3


def wrong_indentation(code: Code) -> Suspects:
    heads: list[Loop | ast.If] = code.every(ast.For, ast.While, ast.If)
    for head in heads:
        yield from _pushed_out(code, head)
        yield from _pulled_in(code, head)


def _pushed_out(code: Code, head: Loop | ast.If) -> Suspects:
    """Move the last lines of a block to after it."""
    whole: ast.AST = head
    while isinstance(head, ast.If) and getattr(code.parents[whole], "orelse", None) == [whole]:
        whole = code.parents[whole]  # What leaves an `elif` comes after the whole `if`.
    lines, block = head.orelse or head.body, "`if`" if isinstance(head, ast.If) else "loop"
    for start in reversed(range(1, len(lines))):
        moved = lines[start:]
        repair = {whole: [inside(whole, dict.fromkeys(moved, ())), *moved]}
        yield INDENTED_TOO_FAR.at(code, moved[0], repair, block=block, head_line=head)


def _pulled_in(code: Code, head: Loop | ast.If) -> Suspects:
    """Move the first lines after a block into it."""
    cause = OUTSIDE_THE_IF if isinstance(head, ast.If) else OUTSIDE_THE_LOOP
    later = after(code, head)[:MOST_PULLED_IN]
    for count in range(1, len(later) + 1):
        moved = later[:count]
        repair: Changes = {**dict.fromkeys(moved, ()), head: altered(head, body=head.body + moved)}
        yield cause.at(code, moved[0], repair, head_line=head)


MISSING_ELSE = Cause(
    "missing-else",
    "The `if` on line {if_line} has no `else`. So line {line} always runs.",
    Trait.BOLD,
)


def missing_else(code: Code) -> Suspects:
    for choice in code.every(ast.If):
        line = first(after(code, choice))
        if line and not choice.orelse:
            repair: Changes = {choice: altered(choice, orelse=[line]), line: ()}
            yield MISSING_ELSE.at(code, line, repair, if_line=choice)


ELSE_OF_THE_LOOP = Cause(
    "else-of-the-loop",
    "The `else` on line {line} is indented to match the loop, not the `if`.",
    Trait.BOLD,
)


def else_of_the_loop(code: Code) -> Suspects:
    for loop in loops(code):
        choice = loop.body[-1]
        if loop.orelse and isinstance(choice, ast.If):
            body = [*loop.body[:-1], altered(choice, orelse=loop.orelse)]
            upwards = range(loop.orelse[0].lineno, loop.lineno, -1)
            line = first(at for at in upwards if code.line(at).lstrip().startswith("else"))
            yield ELSE_OF_THE_LOOP.at(
                code, line or loop, {loop: altered(loop, body=body, orelse=[])}
            )


SLIPS = (same_in_both_branches, if_for_elif, wrong_indentation, missing_else, else_of_the_loop)

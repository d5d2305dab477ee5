"""Lines that stand in the wrong block or the wrong order, and branches that are joined wrongly."""

import ast
from textwrap import indent

from chesslessons.checking.causes import Facts, Suspects
from chesslessons.checking.diagnosis.nodes import Loop, after, changed_by, inside, loop_of, within
from chesslessons.checking.diagnosis.words import say
from chesslessons.checking.source import Changes, Code, altered, names_in

_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Continue, ast.Delete)


def wrong_branches(code: Code) -> Suspects:
    """An `else` that copies its `if`, a loop for one test, or a second `if` for an `elif`."""
    for loop in () if code.calls("pop") else code.every(ast.While):
        if {*map(changed_by, ast.walk(loop))}.isdisjoint(names_in(loop.test)):
            yield say.while_for_if.at(code, loop, {loop: "if" + ast.unparse(loop)[len("while") :]})
    for first in code.every(ast.If):
        if list(map(ast.dump, first.body)) == list(map(ast.dump, first.orelse)):
            yield say.same_in_both_branches.at(code, first.orelse[0], {first: "pass"}, line=first)
        run = [first]
        for line in after(code, first):
            if run[-1].orelse or not isinstance(line, ast.If):
                break
            run.append(line)
        chain = run[-1]
        for earlier in run[-2::-1]:
            chain = altered(earlier, orelse=[chain])
        if run[1:]:
            repair: Changes = {**dict.fromkeys(run, ()), first: chain}
            yield say.if_for_elif.at(code, run[-1], repair, first_line=first)


def wrong_block(code: Code) -> Suspects:
    """Some lines are indented one step too far, or one too few."""
    heads: list[Loop | ast.If] = code.every(ast.For, ast.While, ast.If)
    for head in heads:
        is_if, lines, later = isinstance(head, ast.If), head.orelse or head.body, after(code, head)
        facts: Facts = {"is_if": is_if, "head_line": head}
        top: ast.AST = head  # What leaves an `elif` or its `else` comes after the whole `if`.
        while is_if and getattr(code.parents[top], "orelse", None) == [top]:
            top = code.parents[top]
        for at in range(len(lines) - 1, 0, -1):
            repair: Changes = {top: [inside(top, dict.fromkeys(lines[at:], ())), *lines[at:]]}
            yield say.indented_too_far.at(code, lines[at], repair, **facts)
        for some in (later[: at + 1] for at in range(len(later[:3]))):
            repair = {**dict.fromkeys(some, ()), head: altered(head, body=head.body + some)}
            yield say.not_indented_enough.at(code, later[0], repair, **facts)
        if later and is_if and not head.orelse:
            repair = {head: altered(head, orelse=later[:1]), later[0]: []}
            yield say.missing_else.at(code, later[0], repair, if_line=head)
        if not is_if and head.orelse and isinstance(test := head.body[-1], ast.If):
            body = [*head.body[:-1], altered(test, orelse=head.orelse)]
            above = range(head.orelse[0].lineno, head.lineno, -1)
            line = next((n for n in above if code.line(n).lstrip().startswith("else")), head)
            yield say.else_of_the_loop.at(code, line, {head: altered(head, body=body, orelse=[])})


def line_edits(code: Code) -> Suspects:
    """Leave a line out, move it, repeat it, or stop its loop after it."""
    for node in code.every(*_SIMPLE, ast.Return):
        if not isinstance(node, ast.Return) or after(code, node):
            yield say.harmful_line.at(code, node, {node: "pass"})
    for line in code.every(*_SIMPLE):
        yield from _moves(code, line)
        if (loop := loop_of(code, line)) and code.parents[line] is not loop:
            if not after(code, line):
                yield say.loop_goes_on.at(code, line, {line: [line, "break"]}, loop_line=loop)
            if changed_by(line):
                yield say.last_part_left.at(code, line, {loop: [loop, line]})
    for once in code.every(ast.For):
        often = f"for _ in range(12):\n{indent(ast.unparse(once), ' ')}"
        yield say.one_pass_only.at(code, once, {once: often})
    for first in code.every(ast.If):
        late = first
        while len(rest := late.orelse) == 1 and isinstance(rest[0], ast.If):
            others = inside(first, {(late := rest[0]): late.orelse})
            yield say.branch_too_late.at(code, late, {first: altered(late, orelse=[others])})
            yield say.elif_for_if.at(code, late, {first: [inside(first, {late: ()}), late]})


def _moves(code: Code, line: ast.stmt) -> Suspects:
    at, name = code.block(line).index(line), changed_by(line)
    for other in code.block(line)[max(at - 2, 0) : at] + after(code, line)[:2]:
        if (early := other.lineno > line.lineno) or not changed_by(other):
            repair: Changes = {line: [], other: [other, line] if early else [line, other]}
            facts: Facts = {"early": early, "other_line": other, "name": name}
            yield say.lines_in_wrong_order.at(code, line, repair, **facts)
    later = [n for other in after(code, line) for n in ast.walk(other) if isinstance(n, Loop)]
    for loop in later if isinstance(line, ast.Assign) else ():
        facts = {"name": name, "loop_line": loop}
        yield say.never_reset.at(code, line, {loop.body[0]: [line, loop.body[0]]}, **facts)
        branches = (b for choice in within(loop, ast.If) for b in (choice.body, choice.orelse) if b)
        for top, end in ((lines[0], lines[-1]) for lines in branches if not names_in(line)):
            yield say.never_reset.at(code, line, {end: [end, line]}, if_line=top, **facts)
            yield say.never_reset.at(code, line, {top: [line, top]}, if_line=top, **facts)

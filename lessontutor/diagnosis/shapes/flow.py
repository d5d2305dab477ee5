"""Slips in what runs when: in loops, in branches, and in the order and the indentation of lines."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from itertools import combinations, pairwise, product, takewhile
from textwrap import indent

from lessontutor.diagnosis import nodes
from lessontutor.diagnosis.causes import Facts, Suspects
from lessontutor.diagnosis.nodes import Loop, after, changed_by, inside, loop_of, within
from lessontutor.diagnosis.shapes.rewriting import rewritten
from lessontutor.diagnosis.words import say
from lessontutor.source.code import Changes, Code, altered, called, names_in

_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Continue, ast.Delete)


def ends_early(code: Code) -> Suspects:
    """A `return`, or a `break` in an `else`, ends a loop that should go on."""
    loops: list[Loop] = code.every(ast.For, ast.While)
    for loop in loops:
        returns = [n for n in code.every(ast.Return) if loop_of(code, n) is loop]
        skips = any(loop_of(code, n) is loop for n in code.every(ast.Continue))
        for node in returns[::-1]:
            in_else = node in getattr(code.parents[node], "orelse", ())
            facts: Facts = {"in_else": in_else, "bare": not in_else}
            levels, sure = _levels(code, node), _always_returns(loop.body) and not skips
            for level, gone in product(levels, ([node], returns)[: len(returns)]):
                repair: Changes = {level: [inside(level, dict.fromkeys(gone, ())), node]}
                yield say.return_inside_loop.at(code, node, repair, sure=sure, **facts)
            yield say.return_inside_loop.at(code, node, {node: "continue"}, **facts)
            if isinstance(node.value, ast.BinOp) and isinstance(total := node.value.left, ast.Name):
                kept = inside(loop, {node: f"{total.id} = {unparse(node.value)}"})
                repair = {loop: [kept, f"return {total.id}"]}
                yield say.return_inside_loop.at(code, node, repair, **facts)
        for test in (node for node in loop.body if isinstance(node, ast.If)):
            if not test.orelse and unparse(last := test.body[-1]) == "return True":
                strict = inside(loop, {test: f"if not ({unparse(test.test)}): return False"})
                yield say.return_inside_loop.at(code, last, {loop: [strict, last]}, is_true=True)
            if len(test.orelse) > 1 and isinstance(last := test.orelse[-1], ast.Break):
                patient = inside(loop, {test: altered(test, orelse=[])})
                repair = {loop: altered(patient, orelse=test.orelse[:-1])}
                yield say.break_too_early.at(code, last, repair, answers=True)


def forgets_earlier_rounds(code: Code) -> Suspects:
    """A total that is reset or overwritten in each round."""
    for node in code.every(ast.Assign):
        name, value, loop = unparse(node.targets[0]), node.value, loop_of(code, node)
        if not loop or isinstance(node.targets[0], ast.Tuple | ast.List) or name in names_in(value):
            continue
        facts: Facts = {"name": name, "value": value, "always": code.parents[node] is loop}
        for level in _levels(code, node) if facts["always"] else [loop]:
            if not {*names_in(value)} & {*names_in(level, ast.Store)}:
                repair: Changes = {level: [node, inside(level, {node: []})]}
                yield say.reset_in_loop.at(code, node, repair, **facts)
        for original in (n for n in names_in(value) if n not in names_in(loop, ast.Store)):
            uses = [n for n in within(value, ast.Name) if n.id == original != called(value)]
            repair = {loop: [f"{name} = {original}", inside(loop, dict.fromkeys(uses, name))]}
            yield say.starts_from_original.at(code, node, repair, name=name, original=original)
        repair = {node: f"{name} += {unparse(value)}"}
        yield say.overwrites_total.at(code, node, repair, name=name, adds=True)
        keeping = inside(loop, {value: f"{name} or ({unparse(value)})"})
        yield say.overwrites_total.at(code, node, {loop: [f"{name} = False", keeping]}, name=name)


def remembers_earlier_rounds(code: Code) -> Suspects:
    """Each round adds to a place, where each should try a step from the same place."""
    for loop in code.every(ast.For):
        lines = [n for n in loop.body if changed_by(n) and not isinstance(n, ast.Expr)]
        lines = [n for n in lines if isinstance(n, ast.AugAssign) or changed_by(n) in names_in(n)]
        for some in (*combinations(lines, 1), *combinations(lines, 2)):
            names, top = ", ".join(map(changed_by, some)), loop.body[0]
            again = [f"before_ = {names}", inside(loop, {top: [f"{names} = before_", top]})]
            yield say.piles_up.at(code, some[0], {loop: again}, name=changed_by(some[0]))


def changes_its_items(code: Code) -> Suspects:
    """Items are removed while a loop goes over them, or `word = word.title()` changes no item."""
    for test, step in (pair for loop in code.every(ast.While) for pair in pairwise(loop.body)):
        if isinstance(test, ast.If) and not test.orelse:
            repair: Changes = {test: altered(test, orelse=[step]), step: []}
            for line, name in _shortened(test, by_assignment=True):
                facts: Facts = {"line": line, "name": name, "step_line": step}
                yield say.changed_while_looping.at(code, step, repair, **facts)
    for loop in code.every(ast.For):
        items, by_index = unparse(loop.iter), called(loop.iter) in ("range", "enumerate")
        for (line, name), way in product(_shortened(loop, by_index), ("", "[::-1]")):
            if name in names_in(loop.iter):
                repair = {loop.iter: f"list({items}){way}"}
                yield say.changed_while_looping.at(code, line, repair, name=name, by_index=by_index)
        name, end = unparse(loop.target), loop.body[-1]
        reads = [n for n in within(loop, ast.Name) if n.id == name and type(n.ctx) is ast.Load]
        for node in (n for n in code.every(ast.Assign) if loop_of(code, n) is loop):
            is_lost = all(read.lineno <= node.lineno for read in reads)
            if is_lost and name in names_in(node, ast.Store) and items.isidentifier():
                keeping = inside(loop, {end: [end, f"kept_.append({name})"]})
                back = f"{items} = ''.join(kept_) if isinstance({items}, str) else kept_"
                facts = {"name": name, "items": items, "sure": name in names_in(node.value)}
                repair = {loop: ["kept_ = []", keeping, back]}
                yield say.loop_variable_changed.at(code, node, repair, **facts)


def wrong_items(code: Code) -> Suspects:
    """A loop goes over positions, characters or too few items."""
    for loop in code.every(ast.For):
        name, items = unparse(loop.target), loop.iter
        given = {*nodes.parameters(code.around(loop, ast.FunctionDef))} - {*names_in(items)}
        for hidden in sorted(given.intersection(names_in(loop.target, ast.Store))):
            same = [n for n in within(loop, ast.Name) if n.id == hidden]
            for kept in same[1:]:
                repair: Changes = {n: altered(n, id="item_") for n in same if n is not kept}
                yield say.loop_variable_hides_parameter.at(code, loop, repair, name=hidden)
        uses = [n for n in within(loop, ast.Name) if n.id == name and n is not loop.target]
        bare = [use for use in uses if not isinstance(code.parents[use], ast.Subscript)]
        for row in re.findall(r"^range\(.*\blen\((\w+)\)", unparse(items)):
            repair = dict.fromkeys(bare, f"{row}[{name}]")
            yield say.index_for_item.at(code, loop, repair, name=name)
        if isinstance(items, ast.Name) and not code.around(loop, ast.For):
            repair = {items: f"{items.id}.split()"}
            yield say.characters_for_words.at(code, loop, repair, items=items)
    yield from rewritten("slips: a range", code)


def wrong_branches(code: Code) -> Suspects:
    """An `else` that copies its `if`, a loop for one test, or a second `if` for an `elif`."""
    for loop in () if code.calls("pop") else code.every(ast.While):
        if {*map(changed_by, ast.walk(loop))}.isdisjoint(names_in(loop.test)):
            yield say.while_for_if.at(code, loop, {loop: "if" + ast.unparse(loop)[len("while") :]})
    for first in code.every(ast.If):
        if list(map(ast.dump, first.body)) == list(map(ast.dump, first.orelse)):
            yield say.same_in_both_branches.at(code, first.orelse[0], {first: "pass"}, line=first)
        run = [first, *takewhile(lambda line: isinstance(line, ast.If), after(code, first))]
        run = run[: next((at for at, line in enumerate(run, 1) if vars(line)["orelse"]), None)]
        if run[1:]:
            repair: Changes = {**dict.fromkeys(run, ()), first: "\nel".join(map(ast.unparse, run))}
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
                yield say.loop_goes_on.at(code, line, {line: [line, "break"]})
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


def _shortened(block: ast.stmt, by_assignment: bool) -> Iterator[tuple[ast.AST, str]]:
    """Give the lines that may take items out of a list or a string, each with its variable."""
    for node in ast.walk(block):
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), "remove" | "pop")):
                yield node, name
            case ast.Delete([ast.Subscript(ast.Name(name))]):
                yield node, name
            case ast.Assign([ast.Name(name)], value) if by_assignment and name in names_in(value):
                if re.search(r"replace\(|\[:", unparse(value)):
                    yield node, name


def _always_returns(block: list[ast.stmt]) -> bool:
    choices = (line for line in block if isinstance(line, ast.If))
    in_both = (_always_returns(line.body) and _always_returns(line.orelse) for line in choices)
    return any(isinstance(line, ast.Return) for line in block) or any(in_both)


def _levels(code: Code, node: ast.stmt) -> list[Loop]:
    return [outer for outer in code.above(node) if isinstance(outer, Loop)]

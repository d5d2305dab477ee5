"""Slips in loops."""

import ast
from ast import unparse
from collections.abc import Iterator

from chesslessons.checking.source import Changes, Code, altered, called, names_in
from chesslessons.checking.verdict import Suspect

Loop = ast.For | ast.While


def _loops(code: Code) -> list[Loop]:
    return [node for node in code.every(ast.stmt) if isinstance(node, Loop)]


def _inside(code: Code, loop: Loop) -> list[ast.stmt]:
    return [node for node in code.every(ast.stmt) if code.around(node, ast.For, ast.While) is loop]


def _copy(loop: ast.stmt, changes: Changes) -> ast.stmt:
    return Code("", ast.Module([loop], [])).changed(changes).body[0]


def ends_early(code: Code) -> Iterator[Suspect]:
    """`return`, `break` or `exit()` ends a loop that should go on."""
    for loop in _loops(code):
        inside = _inside(code, loop)
        returns = [node for node in inside if isinstance(node, ast.Return)]
        outer = [loop, *(o for o in code.above(loop) if isinstance(o, Loop))]
        for node in returns[::-1]:
            text = (
                f"The `return` on line {node.lineno} is inside the loop, so it ends the function "
                "too early, before the loop has seen every item. Its indentation decides that."
            )
            always = node in loop.body and not any(isinstance(s, ast.Continue) for s in inside)
            for level in outer:
                for gone in ([node], list(returns))[: len(returns)]:
                    repair = {level: [_copy(level, {each: [] for each in gone}), node]}
                    yield Suspect("return-inside-loop", text, node.lineno, repair, sure=always)
            yield Suspect("return-inside-loop", text, node.lineno, {node: "continue"})
            if isinstance(node.value, ast.BinOp) and isinstance(node.value.left, ast.Name):
                name = node.value.left.id
                kept = _copy(loop, {node: f"{name} = {unparse(node.value)}"})
                yield Suspect(
                    "return-inside-loop", text, node.lineno, {loop: [kept, f"return {name}"]}
                )
        for test in (node for node in loop.body if isinstance(node, ast.If) and node.orelse):
            *last_words, ending = test.orelse
            if last_words and isinstance(ending, ast.Break):
                text = (
                    f"The `break` on line {ending.lineno} ends the loop too early: after the "
                    "first item "
                    "that does not fit. That answer can only be given after the loop has seen "
                    "them all."
                )
                patient = altered(_copy(loop, {test: altered(test, orelse=[])}), orelse=last_words)
                yield Suspect("break-too-early", text, ending.lineno, {loop: patient})
        for statement in inside:
            line = statement.lineno
            if isinstance(statement, ast.Break):
                text = (
                    f"The `break` on line {line} ends the whole loop too early, so it stops at "
                    "the first such item and never sees the rest. `continue` would skip only one "
                    "round."
                )
                yield Suspect("break-too-early", text, line, {statement: "pass"})
                yield Suspect("break-too-early", text, line, {statement: "continue"})
            elif isinstance(statement, ast.Expr) and called(statement.value) in ("exit", "quit"):
                text = (
                    f"On line {line}, `{called(statement.value)}` stops the whole program, not "
                    "just this round of the loop. `continue` skips one round."
                )
                yield Suspect("exit-inside-loop", text, line, {statement: "continue"})
            elif isinstance(statement, ast.Pass):
                text = (
                    f"On line {line}, `pass` does nothing, so the lines after it still run. "
                    "`continue` skips the rest of a round."
                )
                yield Suspect("pass-for-continue", text, line, {statement: "continue"})


def one_for_all(code: Code) -> Iterator[Suspect]:
    """`if good: return True` in a loop that must find every item good."""
    for loop in _loops(code):
        for test in (node for node in loop.body if isinstance(node, ast.If) and not node.orelse):
            if unparse(answer := test.body[-1]) != "return True":
                continue
            text = (
                f"The `return True` on line {answer.lineno} is inside the loop, so one good item "
                "ends the function too early. One bad item is enough to say `False`, but `True` "
                "is certain only after the loop has seen every item."
            )
            strict = _copy(loop, {test: f"if not ({unparse(test.test)}): return False"})
            repair: Changes = {loop: [strict, "return True"]}
            yield Suspect("return-inside-loop", text, answer.lineno, repair)


def forgets_earlier_rounds(code: Code) -> Iterator[Suspect]:
    """A total that is reset or overwritten in each round."""
    for loop in _loops(code):
        for node in _inside(code, loop):
            if not isinstance(node, ast.Assign) or isinstance(node.targets[0], ast.Tuple):
                continue
            name, value, line = unparse(node.targets[0]), node.value, node.lineno
            if name in names_in(value):
                if isinstance(value, ast.BinOp) and unparse(value.right) == name:
                    text = (
                        f"Line {line} puts each new piece in front of `{name}`, so the result "
                        "comes out reversed (backwards). The order around `+` matters."
                    )
                    yield Suspect(
                        "built-backwards",
                        text,
                        line,
                        {value: altered(value, left=value.right, right=value.left)},
                    )
                continue
            if not names_in(value) and node in loop.body:
                text = (
                    f"Line {line} is inside the loop, so it resets `{name}` to `{unparse(value)}` "
                    "in every round, and only the last round counts. Set the starting value "
                    "once, before the loop."
                )
                for level in (loop, *(o for o in code.above(loop) if isinstance(o, Loop))):
                    yield Suspect(
                        "reset-in-loop", text, line, {level: [node, _copy(level, {node: []})]}
                    )
            elif not names_in(value):
                text = (
                    f"Line {line} resets `{name}` to `{unparse(value)}` inside the loop. That "
                    "overwrites what earlier rounds found, so only the last rounds count. Set it "
                    "once, before the loop."
                )
                yield Suspect("reset-in-loop", text, line, {loop: [node, _copy(loop, {node: []})]})
            if (
                isinstance(value, ast.Call)
                and isinstance(value.func, ast.Attribute)
                and isinstance(original := value.func.value, ast.Name)
            ):
                text = (
                    f"Line {line} starts again from the original `{original.id}` in every round, "
                    f"and overwrites `{name}`, so only the last change is kept. Each round must "
                    "go on from the result of the one before."
                )
                carried = _copy(loop, {original: name})
                yield Suspect(
                    "starts-from-original", text, line, {loop: [f"{name} = {original.id}", carried]}
                )
            text = (
                f"Line {line} overwrites `{name}` with `=` in each round, and does not add to it, "
                "so only the last value is kept. Adding is `+=`."
            )
            yield Suspect("overwrites-total", text, line, {node: f"{name} += {unparse(value)}"})
            text = (
                f"Line {line} overwrites `{name}` in every round of the loop, so only the last "
                "round counts, and an earlier match is lost."
            )
            yield Suspect(
                "overwrites-total",
                text,
                line,
                {loop: [f"{name} = False", _copy(loop, {value: f"{name} or ({unparse(value)})"})]},
            )


def changes_loop_variable(code: Code) -> Iterator[Suspect]:
    """`word = word.title()` in a loop, which leaves the list as it was."""
    for loop in code.every(ast.For):
        item, items = unparse(loop.target), unparse(loop.iter)
        reads = [
            n.lineno
            for n in ast.walk(loop)
            if isinstance(n, ast.Name) and n.id == item and isinstance(n.ctx, ast.Load)
        ]
        for node in _inside(code, loop):
            is_last_use = isinstance(node, ast.Assign) and max(reads, default=0) <= node.lineno
            if is_last_use and item in names_in(node, ast.Store) and items.isidentifier():
                text = (
                    f"Line {node.lineno} assigns to the loop variable `{item}`, but that does not "
                    f"change `{items}`: the new value is never stored, and is lost in the next "
                    "round. Collect the results in a new string or list."
                )
                keeping = altered(loop, body=[*loop.body, *ast.parse(f"kept_.append({item})").body])
                back = f"{items} = ''.join(kept_) if isinstance({items}, str) else kept_"
                yield Suspect(
                    "loop-variable-changed",
                    text,
                    node.lineno,
                    {loop: ["kept_ = []", keeping, back]},
                    sure=True,
                )


ALL = (ends_early, one_for_all, forgets_earlier_rounds)

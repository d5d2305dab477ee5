"""Edits to the way in which a list is made, joined, picked from or sorted."""

import ast
from ast import unparse

from lessontutor.diagnosis.causes import Cause, Suspects
from lessontutor.diagnosis.nodes import enclosed, inside, is_read, methods, plain_calls, with_option
from lessontutor.source.code import Code, altered, called

ITEM_FOR_LIST = Cause(
    "item-for-list",
    "On line {line}, `{item}` is one item, but it is joined on as if it were a whole list or tuple "
    "of items. Put it in a list or tuple of its own first.",
)


def item_for_list(code: Code) -> Suspects:
    """`items += item`, `items + item` or `items.extend(item)`."""
    for node in code.every(ast.AugAssign, ast.BinOp, ast.Call):
        for item in _joined_on(node):
            for boxed in (f"[{unparse(item)}]", f"{enclosed(item)},"):
                yield ITEM_FOR_LIST.at(code, node, {node: inside(node, {item: boxed})}, item=item)


def _joined_on(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.AugAssign(_, ast.Add(), item) | ast.Call(ast.Attribute(_, "extend"), [item]):
            return [item]
        case ast.BinOp(left, ast.Add(), right):
            return [right, left]
    return []


LIST_FOR_ITEM = Cause(
    "list-for-item", "On line {line}, a whole list is put inside a list, as one single item."
)


def list_for_item(code: Code) -> Suspects:
    for call, _ in methods(code, "append"):
        yield LIST_FOR_ITEM.at(code, call, {call.func: altered(call.func, attr="extend")})
    for node in code.every(ast.List):
        if len(node.elts) == 1 and is_read(code, node):
            yield LIST_FOR_ITEM.at(code, node, {node: node.elts[0]})


WRONG_CONTAINER = Cause(
    "wrong-container",
    "On line {line}, `{part}` is of the wrong type. A list, a tuple and a string do not mix.",
)


def wrong_container(code: Code) -> Suspects:
    for node in code.every(ast.expr):
        if is_read(code, node):
            for other in _other_containers(node):
                yield WRONG_CONTAINER.at(code, node, {node: other}, part=node)


def _other_containers(node: ast.expr) -> list[str]:
    match node:
        case ast.Tuple([]) | ast.Constant(""):
            return ["[]"]
        case ast.List([]):
            return ["()", "''"]
        case ast.Tuple([item]):
            return [f"[{unparse(item)}]"]
        case ast.List([item]):
            return [f"{enclosed(item)},"]
        case ast.Call(ast.Name("tuple"), [items]):
            return [f"list({unparse(items)})"]
    return []


SAME_LIST = Cause(
    "same-list",
    "Line {line} makes no copy: `{one}` and `{other}` are two names for one list, so both change.",
)


def same_list(code: Code) -> Suspects:
    for line in code.every(ast.Assign):
        if isinstance(line.value, ast.Name | ast.Subscript | ast.Attribute):
            repair = {line: f"{unparse(line)}.copy()"}
            yield SAME_LIST.at(code, line, repair, one=line.targets[0], other=line.value)


INDEX_AS_ITEM = Cause("position-or-item", "On line {line}, the index `{part}` is used as an item.")
ITEM_AS_INDEX = Cause("position-or-item", "On line {line}, the item `{part}` is used as an index.")
WRONG_END = Cause(
    "wrong-end", "On line {line}, `pop()` takes the last item of `{items}`, and not the first."
)


def wrong_removal(code: Code) -> Suspects:
    for call, items in methods(code, "remove", "pop"):
        owner = enclosed(items)
        match called(call), call.args:
            case "remove", [at]:
                yield INDEX_AS_ITEM.at(code, call, {call: f"{owner}.pop({unparse(at)})"}, part=at)
            case "pop", [item]:
                repair = {item: f"{owner}.index({unparse(item)})"}
                yield ITEM_AS_INDEX.at(code, call, repair, part=item)
            case "pop", []:
                yield WRONG_END.at(code, call, {call: f"{owner}.pop(0)"}, items=items)


BY_FIRST_PART = Cause(
    "compares-first-part",
    "On line {line}, `{name}` goes by the first part of each item. `key=` lets another part "
    "decide.",
)


def by_first_part(code: Code) -> Suspects:
    for call in plain_calls(code):
        if (called(call), len(call.args)) in (("sort", 0), ("sorted", 1), ("max", 1)):
            repair = {call: with_option(call, "key", "lambda item_: item_[1]")}
            yield BY_FIRST_PART.at(code, call, repair, name=called(call))


SORTED_UPWARDS = Cause(
    "sorted-upwards",
    "On line {line}, `{name}` puts the smallest first, but the opposite order is needed.",
)


def sorted_upwards(code: Code) -> Suspects:
    if code.calls("reverse", "reversed"):
        return
    for call in code.calls("sorted", "sort"):
        if all(option.arg == "key" for option in call.keywords):
            yield SORTED_UPWARDS.at(code, call, {call: _downwards(call)}, name=called(call))


def _downwards(call: ast.Call) -> str:
    if called(call) == "sorted":
        return f"{unparse(call)}[::-1]"
    return with_option(call, "reverse", "True")


EDITS = (
    item_for_list,
    list_for_item,
    wrong_container,
    same_list,
    wrong_removal,
    by_first_part,
    sorted_upwards,
)

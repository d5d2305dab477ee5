"""A call that is given the wrong things, or the right things in the wrong way."""

import ast

from lessontutor.diagnosis.causes import Cause, Suspects
from lessontutor.diagnosis.nodes import enclosed, is_written, methods, plain_calls
from lessontutor.source.code import Code, altered, called

KEY_NOT_NAMED = Cause(
    "key-not-named",
    "On line {line}, `{name}` takes a function to compare by only with `key=` before it.",
)
_BEFORE_THE_KEY = {"sort": 0, "sorted": 1, "min": 1, "max": 1}


def key_not_named(code: Code) -> Suspects:
    for call in plain_calls(code):
        if len(call.args) - 1 == _BEFORE_THE_KEY.get(called(call)):
            *items, key = call.args
            named = altered(call, args=items, keywords=[ast.keyword("key", key)])
            yield KEY_NOT_NAMED.at(code, call, {call: ast.unparse(named)}, name=called(call))


_SWAPPED = "On line {line}, the two values that `{name}` gets are swapped. "
SWAPPED_AROUND_THE_DOT = Cause(
    "swapped-arguments",
    _SWAPPED + "What you search in comes before the dot, and what you look for in the brackets.",
)
SWAPPED_ARGUMENTS = Cause("swapped-arguments", _SWAPPED + "They must be in its parameters' order.")


def swapped_arguments(code: Code) -> Suspects:
    for call in plain_calls(code):
        match call:
            case ast.Call(ast.Attribute(text, "count" | "find" | "index" | "startswith"), [part]):
                repair = {text: part, part: text}
                yield SWAPPED_AROUND_THE_DOT.at(code, call, repair, name=called(call))
            case ast.Call(_, [one, other]):
                yield SWAPPED_ARGUMENTS.at(code, call, {one: other, other: one}, name=called(call))


SWAPPED_PARAMETERS = Cause(
    "swapped-parameters",
    "On line {line}, the two parameters are swapped: they are in the wrong order.",
)


def swapped_parameters(code: Code) -> Suspects:
    for own in code.every(ast.FunctionDef):
        if len(own.args.args) == 2:
            one, other = own.args.args
            yield SWAPPED_PARAMETERS.at(code, own, {one: other, other: one})


SPLIT_ELSEWHERE = Cause(
    "wrong-separator",
    "On line {line}, `split` cuts at `{separator}`, but the parts have spaces between them.",
)
JOINED_TIGHTLY = Cause(
    "wrong-separator",
    "On line {line}, `join` puts `''` between the items, so the spaces between the words are lost.",
)
JOINED_LOOSELY = Cause(
    "wrong-separator",
    "On line {line}, `join` puts `{separator}` between the items, which adds extra characters or "
    "spaces.",
)


def wrong_separator(code: Code) -> Suspects:
    for call, text in methods(code, "split"):
        if len(call.args) == 1:
            repair = {call: f"{enclosed(text)}.split()"}
            yield SPLIT_ELSEWHERE.at(code, call, repair, separator=call.args[0])
    for call, separator in methods(code, "join"):
        if is_written(separator, "''"):
            yield JOINED_TIGHTLY.at(code, call, {separator: "' '"})
        else:
            yield JOINED_LOOSELY.at(code, call, {separator: "''"}, separator=separator)


SLIPS = (key_not_named, swapped_arguments, wrong_separator, swapped_parameters)

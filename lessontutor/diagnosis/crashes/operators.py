"""A value of the wrong type for an operator, a loop or a function."""

import ast
import re

from lessontutor.diagnosis.causes import Cause, Clue, Finding, Trait, by_clues
from lessontutor.diagnosis.crashes.parts import failed_part
from lessontutor.diagnosis.nodes import does, is_number_in_quotes
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash
from lessontutor.source.code import names_in
from lessontutor.values import kind_called

REMAINDER_OF_TEXT = Cause(
    "remainder-of-text", "`%` needs a number, not text. Convert with `int(...)` or `ord(...)`."
)
NUMBER_IN_QUOTES = Cause(
    "number-in-quotes", "`{text}` has quotes, so it is text (a string). A number has no quotes."
)


def text_for_number(attempt: Attempt, crash: Crash) -> Finding | None:
    """Explain `square % 2`, `"8" * "8"` and `row > "4"`, where Python's own words mislead."""
    part = failed_part(attempt.code, crash)
    if crash.kind != "TypeError":
        return None
    match part:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            values = [str(crash.variables.get(name)) for name in names_in(left)]
            has_placeholder = any("%" in text for text in (ast.unparse(left), *values))
            if "not all arguments converted" in crash.text and not has_placeholder:
                return REMAINDER_OF_TEXT.found()
            for side in (left, right):
                if is_number_in_quotes(side) and not does(part, ast.Add, ast.In, ast.NotIn):
                    return NUMBER_IN_QUOTES.found(text=side)
    return None


def wrong_types(attempt: Attempt, crash: Crash) -> Finding | None:
    if crash.kind != "TypeError":
        return None
    line = attempt.code.line(crash.line).partition("#")[0]
    return (
        by_clues(WELL_KNOWN_PAIRS, crash.text)
        or _two_types(crash.text, _has_only_words(attempt, crash))
        or _number_or_items(crash.text, is_in_for=bool(re.search(r"\bfor\b.* in\b", line)))
        or _one_type(crash.text)
    )


_DIGITS_ARE_TEXT = "where it needs numbers. Even a digit is text. Convert it with `int(...)`"
WELL_KNOWN_PAIRS = (
    Clue(
        Cause(
            "text-plus-number",
            "`+` cannot join text (a string) and a number. To make text, convert the number with "
            "`str(...)` or use an f-string. To calculate, convert the text with `int(...)`.",
        ),
        r'concatenate str \(not "(int|float|bool)"',
        r"for \+=?: '(int|float|bool)' and 'str'",
    ),
    Clue(
        Cause(
            "bitwise-operator",
            "`{sign}` works on the bits of numbers (bitwise). To join conditions, use the words "
            "`and` and `or`.",
        ),
        r"unsupported operand type\(s\) for (?P<sign>[&|]):",
    ),
    Clue(
        Cause(
            "arithmetic-on-text",
            "`{sign}` is used on text (a string), " + _DIGITS_ARE_TEXT + ", and a letter with "
            "`ord(...)`.",
        ),
        r"type\(s\) for (?P<sign>[-/*]+).*'str'",
        r"for (?P<sign>abs)\(\): 'str'",
    ),
    Clue(
        Cause(
            "arithmetic-on-text",
            "`*` is used on text (a string) or a list, " + _DIGITS_ARE_TEXT + ".",
        ),
        r"can't multiply sequence",
    ),
    Clue(
        Cause(
            "list-minus-list",
            "`-` does not work on a list. To take the items of one away from another, use sets: "
            "`set(...)` makes one. To subtract numbers, pick one from each list with an index.",
        ),
        r"operand type\(s\) for -=?: '(list|set)' and '(list|set)'",
    ),
)

MIXED_TYPES = Cause(
    "mixed-types",
    "the operator (such as `+` or `-`) cannot combine {one} with {other}.",
    Trait.LATE,
)
COMPARING_TYPES = Cause("comparing-types", "{one} is compared with {other}.", Trait.LATE)
_COUNT = "To count items, use `len(...)`."


def _has_only_words(attempt: Attempt, crash: Crash) -> bool:
    """Say whether the failed part has text in its variables, none of which could be a number."""
    values = map(crash.variables.get, names_in(failed_part(attempt.code, crash)))
    texts = [value for value in values if isinstance(value, str)]
    return bool(texts) and not any(re.search(r"\d", text) for text in texts)


def _two_types(said: str, has_only_words: bool) -> Finding | None:
    """Say which types have met. Advice that suits one pair leads astray for another."""
    if match := re.search(r'can only concatenate (\w+) \(not "(\w+)', said):
        found = MIXED_TYPES.found(one=_kind(match[1]), other=_kind(match[2]))
        if match[1] == "list" and match[2] not in ("tuple", "set"):
            return found.adding("To add one item to a list, put square brackets around that item.")
        return found
    if match := re.search(r"unsupported operand.*: '(\w+)' and '(\w+)'", said):
        found = MIXED_TYPES.found(one=_kind(match[1]), other=_kind(match[2]))
        return found.adding(_COUNT) if _met_by_number(match) in ("list", "set", "dict") else found
    if match := re.search(r"'[<>=]+' not supported between instances of '(\w+)' and '(\w+)'", said):
        found = COMPARING_TYPES.found(one=_kind(match[1]), other=_kind(match[2]))
        match _met_by_number(match):
            case "list" | "set" | "dict":
                return found.adding(_COUNT)
            case "tuple":
                return found.adding("Pick the part that you mean with an index.")
            case "str" if not has_only_words:
                return found.adding("Convert the text to a number with `int(...)`.")
        return found
    return None


def _met_by_number(pair: re.Match[str]) -> str:
    """If one of two types is a number, name the other."""
    if pair[1] in ("int", "float"):
        return pair[2]
    return pair[1] if pair[2] in ("int", "float") else ""


LOOP_OVER_NUMBER = Cause("loop-over-number", "a number has no items to go through.", Trait.LATE)
NUMBER_NEEDED = Cause(
    "number-needed", "a whole number is needed, but the code gives {kind}.", Trait.LATE
)


def _number_or_items(said: str, is_in_for: bool) -> Finding | None:
    if re.search(r"'(int|float|bool)' (object )?is not (a container or )?iterable", said):
        found, advice = LOOP_OVER_NUMBER.found(), "A loop needs a string, a list or a `range(...)`."
    elif match := re.match(r"'(\w+)' object cannot be interpreted as an integer", said):
        found, advice = NUMBER_NEEDED.found(kind=_kind(match[1])), "`len(...)` gives a length."
    else:
        return None
    return found.adding(advice) if is_in_for else found


ONE_TYPE = {
    r"^'(str|tuple)' object (?:does not|doesn't) support item": Cause(
        "text-is-immutable",
        "an item of {kind} cannot be changed in place (it is immutable), so build a new one.",
    ),
    r"^'(\w+)' object is not subscriptable": Cause(
        "index-on-number",
        "square brackets are used on {kind}. An index works only on a string, a list or a tuple.",
        Trait.LATE,
    ),
    r"^ord\(\) expected string of length 1, but (\w+)": Cause(
        "ord-of-other-type", "`ord` turns a character into a number, but here it is given {kind}."
    ),
    r"(?:(?:must be str|left operand|tuple of str), not|str instance,) (\w+)": Cause(
        "text-needed",
        "text (a string) is needed, but the code gives {kind}. Use quotes, or convert it with "
        "`str(...)`.",
    ),
    r"unhashable type: '(\w+)'": Cause(
        "list-as-key",
        "{kind} is used as a dictionary's key, or put in a set. Only values that cannot change "
        "may be, such as strings, numbers and tuples.",
        Trait.LATE,
    ),
}
"""The one group of each pattern is the name of a type."""


def _one_type(said: str) -> Finding | None:
    for pattern, cause in ONE_TYPE.items():
        if match := re.search(pattern, said):
            return cause.found(kind=_kind(match[1]))
    return None


def _kind(type_name: str) -> str:
    """Put a type that a beginner knows in their words. Any other keeps its name."""
    known = r"str|int|float|bool|list|tuple|set|dict|range|NoneType|function|\w+_\w+_\w+"
    return kind_called(type_name) if re.fullmatch(known, type_name) else f"a `{type_name}`"

"""A learner's values as plain data: copied, compared, shown and named."""

import ast
import io
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

MOST_ITEMS = 500_000
DEEPEST = 30
MOST_YIELDED, LONGEST_TOLD = 1000, 20_000

_KINDS = {
    "NoneType": "`None`",
    "bool": "a boolean (`True` or `False`)",
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text (a string)",
    "dict": "a dictionary",
    "type": "a function",
    "method": "a method",
    "builtin_function_or_method": "a function or method",
    "ellipsis": "a blank",
}


class Opaque:
    """Stands for a value that is not plain data, such as a function."""

    def __init__(self, kind: str, name: str = "") -> None:
        self.kind = kind
        self.name = name

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>" if self.name else f"<{self.kind}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))


def plain(value: object, room: int = MOST_ITEMS, told: Callable[[Any], str] | None = None) -> Any:
    """Copy a value into built-in types, so that looking at it runs none of the learner's code.

    Any other object becomes an `Opaque`, with what `told` says of it.
    """
    if value is None or type(value) is bool:
        return value

    def copy(item: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > DEEPEST:
            raise OverflowError
        if item is None or item is ... or isinstance(item, bool):
            return item
        if isinstance(item, range):
            if item[100 * MOST_ITEMS :]:
                raise OverflowError
            return item
        if isinstance(item, str):
            room -= len(item) // 20
            if room < 0:
                raise OverflowError
            return str.__str__(item)
        if isinstance(item, int):
            if item.bit_length() > 4000:
                raise OverflowError
            return int(item)
        if isinstance(item, float):
            return float(item)
        if isinstance(item, Mapping):
            return {copy(key, depth + 1): copy(part, depth + 1) for key, part in item.items()}
        for container in (tuple, set, frozenset):
            if isinstance(item, container):
                return container(copy(part, depth + 1) for part in item)
        if isinstance(item, Sequence) and not isinstance(item, bytes):
            return [copy(part, depth + 1) for part in item]
        if type(item).__module__ == "numpy":
            return copy(item.tolist(), depth + 1)
        if callable(item):
            return Opaque("function", str(getattr(item, "__name__", "")))
        return Opaque(type(item).__name__, told(item) if told else "")

    try:
        return copy(value, 0)
    except OverflowError:
        return Opaque(f"very large {type(value).__name__}")
    except Exception:
        return Opaque(type(value).__name__)


def result(value: object) -> Any:
    """Copy an answer, with what its objects hold. This may run the learner's code."""
    return plain(value, told=_contents)


def as_shown(value: object) -> Any:
    """Copy the value of a line, with no more of its objects than Python would show."""
    return plain(value, told=_written_by_itself)


def _contents(item: Any) -> str:
    if isinstance(item, Iterator) and not isinstance(item, io.IOBase):
        return show(plain(list(islice(item, MOST_YIELDED))), LONGEST_TOLD)
    if type(item).__module__ == "__main__" and hasattr(item, "__dict__"):
        public = sorted(pair for pair in vars(item).items() if pair[0][0] != "_")
        return ", ".join(f"{name}={show(plain(part), LONGEST_TOLD)}" for name, part in public)
    is_known = type(item).__module__ in ("datetime", "decimal", "fractions")
    return str(item) if is_known or isinstance(item, bytes | complex) else ""


def _written_by_itself(item: Any) -> str:
    if type(item).__module__ != "__main__":
        return _contents(item)
    has_own = any("__repr__" in vars(each) for each in type(item).__mro__[:-1])
    return cut(repr(item), LONGEST_TOLD) if has_own else ""


def same(actual: Any, expected: Any) -> bool:
    """Compare more strictly than == does: True is not 1, and 2.0 is not 2."""
    if isinstance(expected, float):
        return type(actual) in (int, float) and math.isclose(actual, expected, abs_tol=1e-12)
    if isinstance(expected, set | frozenset):
        return isinstance(actual, set | frozenset) and same(_ordered(actual), _ordered(expected))
    if type(actual) is not type(expected):
        return False
    if isinstance(expected, list | tuple):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    if isinstance(expected, dict):
        return same(set(actual), set(expected)) and all(
            same(actual[key], item) for key, item in expected.items()
        )
    return bool(actual == expected)


def is_like(value: Any, right: Any) -> bool:
    """Say whether a value is of the right one's type, and so are its items."""
    if type(value) is not type(right):
        return False
    if isinstance(right, tuple):
        return len(value) == len(right) and all(map(is_like, value, right))
    if isinstance(right, dict):
        return is_like(list(value.items()), list(right.items()))
    if isinstance(right, list | set):
        return bool(value) and all(any(is_like(item, one) for one in right) for item in value)
    return True


def has_blank(value: Any) -> bool:
    """Say whether a plain value is, or holds, the three dots of a starter."""
    if isinstance(value, dict):
        return has_blank(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(has_blank, value))
    return value is ... or value == "..."


def is_plain_data(shown: str) -> bool:
    """A shown value that is cut short, or is something like an iterator, can change unseen."""
    try:
        ast.literal_eval(shown)
    except (SyntaxError, ValueError):
        return False
    return True


def show(value: Any, width: int = 120) -> str:
    """Write a plain value as Python would, but short, and with sets in a fixed order."""
    return cut(_written(value, width), width)


def cut(text: str, width: int = 120) -> str:
    """Shorten text, and take out memory addresses, which differ in every run."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text[: width + 200])
    return text if len(text) <= width else text[: width - 1] + "…"


def visible(text: str) -> str:
    """Spell out the characters that a terminal would obey or hide, apart from line ends."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def kind(value: object) -> str:
    """Name a value's type in a beginner's words: kind(3) is 'a whole number'."""
    return kind_called(value.kind if isinstance(value, Opaque) else type(value).__name__)


def kind_called(type_name: str) -> str:
    """Put the name of a type in a beginner's words: kind_called('dict') is 'a dictionary'."""
    return _KINDS.get(type_name, f"{'an' if type_name[:1] in 'aeiouAEIO' else 'a'} {type_name}")


def _ordered(items: set[Any] | frozenset[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def _written(value: Any, width: int) -> str:
    if isinstance(value, dict):
        pairs = islice(value.items(), width // 3)
        parts = (f"{show(key, width)}: {show(item, width)}" for key, item in pairs)
        return "{" + ", ".join(parts) + "}"
    if isinstance(value, set | frozenset) and value:
        return "{" + _written(_ordered(value), width)[1:-1] + "}"
    if isinstance(value, list | tuple):
        inside = ", ".join(show(item, width) for item in value[: width // 2])
        if isinstance(value, list):
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if value is ...:
        return "..."
    return repr(value[: width + 1] if isinstance(value, str) else value)

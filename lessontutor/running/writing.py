"""Write a running program's values for the stepper, and run none of the learner's code."""

import io
import weakref
from collections import OrderedDict, deque
from collections.abc import Collection, Iterator
from enum import Enum
from itertools import count, islice
from pathlib import PurePath
from typing import Any

from lessontutor.running.objects import attributes, class_name, is_a, is_own_class, is_own_object
from lessontutor.running.protocol import BEING_SORTED, Written
from lessontutor.values import cut, plain, show

MOST_ITEMS = 80
DEEPEST = 5
WIDEST_ROW = 44
LARGEST_PLAIN = 500

_BRACKETS: dict[Any, str] = {
    list: "[]",
    deque: "[]",
    tuple: "()",
    dict: "{}",
    set: "{}",
    frozenset: "{}",
}


class Names:
    """Gives an object or a shared list its letter, which it keeps through all the steps."""

    def __init__(self) -> None:
        self._next = count()
        self._numbers: dict[int, int] = {}
        self._held: list[object] = []

    def number(self, value: object) -> int:
        key = id(value)
        if key not in self._numbers:
            self._numbers[key] = next(self._next)
            try:
                self._held.append(weakref.ref(value, lambda _: self._numbers.pop(key)))
            except TypeError:  # Its end would go unnoticed, and another value could get its id.
                self._held.append(value)
        return self._numbers[key]

    def of(self, value: object) -> str:
        """Name a value: 'list A', 'Piece B'."""
        number = self.number(value)
        letter = chr(ord("A") + number) if number < 26 else str(number + 1)
        return f"{class_name(type(value)) if is_own_object(value) else kind_of(value)} {letter}"


def kind_of(value: object) -> str:
    """Name the kind of a value that is drawn once if it is in two places. Others have none."""
    if is_own_object(value):
        return "object"
    if is_a(value, list):
        return "list"
    if is_a(value, dict):
        return "dictionary"
    return "set" if is_a(value, set) else ""


def container_of(value: object) -> Any:
    """Give the built-in type of a value that has items, or else None."""
    return next((kind for kind in _BRACKETS if is_a(value, kind)), None)


def items_of(value: Any) -> Iterator[tuple[Any, Any]]:
    """Give the first items of a value, each with its key or its index."""
    container = container_of(value)
    if container is None:
        return iter(())
    if type(value) is OrderedDict:
        return islice(value.items(), MOST_ITEMS)
    if container is dict:
        return islice(dict.items(value), MOST_ITEMS)
    return islice(enumerate(container.__iter__(value)), MOST_ITEMS)


def in_short(value: object, width: int = 70, names: Names | None = None) -> str:
    """Write a value on one line, the same on every computer."""
    text = ""
    for piece in _Writer(names, (), width).whole(value, 1):
        text += str(piece)
        if len(text) > width:
            break
    return cut(text, width)


def written(value: object, names: Names, drawn: Collection[int]) -> Written:
    """Write a value, with a number in place of each part whose id is among the `drawn`."""
    return _joined(_Writer(names, drawn).whole(value, 0))


def contents(value: Any, names: Names, drawn: Collection[int]) -> Written:
    """Write what a drawn value holds. An object has nothing here, unless it is a list, say, too."""
    if container_of(value):
        return _joined(_Writer(names, drawn).items(value, 0))
    if is_a(value, str, int, float):
        return (_single(value, 70),)
    return ()


class _Writer:
    def __init__(self, names: Names | None, drawn: Collection[int], width: int = 0) -> None:
        self.names, self.drawn, self.width = names, drawn, width
        self.room = MOST_ITEMS

    def whole(self, value: object, depth: int) -> Iterator[str | int]:
        if self.names and id(value) in self.drawn:
            yield self.names.number(value)
        elif is_own_object(value):
            yield f"<{self.names.of(value) if self.names else class_name(type(value))}>"
        elif container_of(value) and not is_a(value, Enum):
            yield from self.items(value, depth)
        else:
            yield _single(value, self.width or 70)

    def items(self, value: Any, depth: int) -> Iterator[str | int]:
        container = container_of(value)
        if container is list and _is_being_sorted(value):
            yield BEING_SORTED
            return
        items = list(items_of(value))
        if container in (set, frozenset):
            members = list(islice(container.__iter__(value), LARGEST_PLAIN))
            if all(map(is_simple, members)):
                yield show(plain(container(members), LARGEST_PLAIN), self.width or 400)
                return
            items.sort(key=lambda item: in_short(item[1], names=self.names))
        opening, closing = _BRACKETS[container][0], _BRACKETS[container][1]
        length = container.__len__(value)
        comma = ",\n " if not depth and self._is_table(value, items) else ", "
        yield opening
        done = 0
        for key, item in items:
            if self.room <= 0 or depth >= DEEPEST:
                break
            self.room -= 1
            if done:
                yield comma
            if container is dict:
                yield from self.whole(key, depth + 1)
                yield ": "
            yield from self.whole(item, depth + 1)
            done += 1
        if done < length:
            yield f"{comma if done else ''}… {length - done:,} more"
        yield ",)" if container is tuple and length == 1 else closing

    def _is_table(self, value: object, items: list[tuple[Any, Any]]) -> bool:
        """A long list of lists reads best with each row on a line of its own."""
        is_of_rows = len(items) <= 8 and all(is_a(row, list) for _, row in items)
        return is_of_rows and len(in_short(value)) > WIDEST_ROW


def _single(value: Any, width: int) -> str:
    """Write a value that has no items."""
    if is_own_class(value):
        return f"<class {class_name(value)}>"
    if is_a(value, Enum):
        return f"{class_name(type(value))}.{attributes(value).get('_name_')}"
    if is_a(value, str):
        return show(str.__getitem__(value, slice(width + 1)), width)
    if is_a(value, int) and type(value) is not bool:
        return show(plain(int.__int__(value)), width)
    if is_a(value, float):
        return show(float.__float__(value), width)
    if is_a(value, PurePath):
        return f"Path({show(value.as_posix(), width)})"
    if isinstance(value, io.IOBase):
        return "<file>"
    return show(plain(value, LARGEST_PLAIN), width)


def is_simple(value: Any) -> bool:
    """Say whether Python can write and compare a value with no help from the learner's code."""
    if type(value) in (tuple, frozenset):
        return all(map(is_simple, value))
    return value is None or type(value) in (str, bytes, int, float, bool)


def _is_being_sorted(value: list[Any]) -> bool:
    """While `sort` runs, Python takes the items out, and marks the list as having room for -1."""
    return list.__sizeof__(value) < type(value).__basicsize__


def _joined(pieces: Iterator[str | int]) -> Written:
    joined: list[str | int] = []
    for piece in pieces:
        if isinstance(piece, str) and joined and isinstance(joined[-1], str):
            joined[-1] += piece
        else:
            joined.append(piece)
    return tuple(joined)

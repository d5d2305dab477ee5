"""Write a running program's values for the stepper, and find those that are in two places."""

import io
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import Any

from lessontutor.running.protocol import Written
from lessontutor.values import plain, show

MOST_ITEMS = 80
DEEPEST = 5
WIDEST_ROW = 44


def in_short(value: object, width: int = 70) -> str:
    """Write a value on one line, the same on every computer."""
    if isinstance(value, PurePath):
        return f"Path({show(value.as_posix(), width)})"
    if isinstance(value, io.IOBase):
        return "<file>"
    return show(value[: width + 1] if type(value) is str else plain(value, 500), width)


def kind_of(value: object) -> str:
    return "list" if isinstance(value, list) else "set" if isinstance(value, set) else "dictionary"


def _items(value: Any) -> Iterator[tuple[Any, Any]]:
    """Give the first keys and items of a value that can hold a list."""
    if isinstance(value, dict):
        return islice(dict.items(value), MOST_ITEMS)
    return islice(enumerate(value if isinstance(value, list | tuple) else ()), MOST_ITEMS)


def find_places(
    value: object, place: str, places: dict[int, list[str]], found: dict[int, object]
) -> None:
    """Note each place that holds a list, a dictionary or a set."""
    if isinstance(value, list | dict | set):
        places[id(value)].append(place)
        if id(value) in found:
            return
        found[id(value)] = value
    if place.count("[") < DEEPEST and len(found) < 10 * MOST_ITEMS:
        for key, item in _items(value):
            if isinstance(item, list | tuple | dict | set):
                find_places(item, f"{place}[{in_short(key, 20)}]", places, found)


def written(value: object, numbers: dict[int, int], is_opened: bool = False) -> Written:
    """Write a value, with its number in place of each part that is shared."""
    room = MOST_ITEMS

    def write(value: Any, depth: int) -> Iterator[str | int]:
        nonlocal room
        if id(value) in numbers and (depth or not is_opened):
            yield numbers[id(value)]
        elif not isinstance(value, list | tuple | dict):
            yield in_short(value, 400 if isinstance(value, set) else 70)
        else:
            ends = "[]" if isinstance(value, list) else "{}" if isinstance(value, dict) else "()"
            comma = ",\n " if not depth and _is_table(value) else ", "
            yield ends[0]
            done = 0
            for key, item in _items(value):
                if room <= 0 or depth >= DEEPEST:
                    break
                room -= 1
                if done:
                    yield comma
                if ends == "{}":
                    yield f"{in_short(key)}: "
                yield from write(item, depth + 1)
                done += 1
            if done < len(value):
                yield f"{comma if done else ''}… {len(value) - done:,} more"
            yield ",)" if ends == "()" and len(value) == 1 else ends[1]

    pieces: list[str | int] = [""]
    for piece in write(value, 0):
        if isinstance(piece, str) and isinstance(pieces[-1], str):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return tuple(filter(lambda piece: piece != "", pieces))


def _is_table(value: Any) -> bool:
    """A long list of lists reads best with each row on a line of its own."""
    is_of_rows = len(value) <= 8 and all(isinstance(row, list) for _, row in _items(value))
    return is_of_rows and len(in_short(value)) > WIDEST_ROW

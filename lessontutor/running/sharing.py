"""Find the values that the stepper draws apart: objects, and lists that are in two places."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from lessontutor.running import objects
from lessontutor.running.protocol import Shared, Written
from lessontutor.running.writing import (
    DEEPEST,
    Names,
    container_of,
    contents,
    in_short,
    items_of,
    kind_of,
    written,
)

MOST_OBJECTS = 12
"""Beyond these, an object is drawn only if a variable holds it. Any other has just its name."""
MOST_ATTRIBUTES = 16
MOST_SEARCHED = 2000


@dataclass
class Found:
    value: object
    places: Counter[str] = field(default_factory=Counter)


def find_drawn(variables: Iterable[tuple[str, object]], names: Names) -> dict[int, Found]:
    """Give the values to draw, by id. Those nearest to a variable are found first."""
    found: dict[int, Found] = {}
    waiting = deque((name, value, 0) for name, value in variables)
    searched = drawn_objects = 0
    while waiting and searched < MOST_SEARCHED:
        place, value, depth = waiting.popleft()
        searched += 1
        if id(value) in found:
            found[id(value)].places[place] += 1
            continue
        if objects.is_own_object(value):
            if depth and drawn_objects >= MOST_OBJECTS:
                continue
            drawn_objects += 1
            depth = 0
        if kind_of(value):
            found[id(value)] = Found(value, Counter([place]))
        if depth < DEEPEST:
            waiting += ((place + way, part, depth + 1) for way, part in _parts(value, names))
    return {
        key: each
        for key, each in found.items()
        if each.places.total() > 1 or objects.is_own_object(each.value)
    }


def _parts(value: object, names: Names) -> Iterator[tuple[str, object]]:
    """Give the parts that may be drawn or hold what is, each with the way to it: '.at', '[0]'."""
    if objects.is_own_object(value):
        for name, held in islice(objects.attributes(value).items(), MOST_ATTRIBUTES):
            yield f".{name}", held
    for key, item in items_of(value):
        if objects.is_own_object(key):
            yield " (a key)", key
        if not (container_of(item) or objects.is_own_object(item)):
            continue
        if objects.is_a(value, set, frozenset):
            yield " (an item)", item
        else:
            yield f"[{in_short(key, 20, names)}]", item


def as_shared(drawn: dict[int, Found], names: Names) -> dict[int, Shared]:
    """Write each drawn value, under its number."""
    shared = {}
    for number, found in {names.number(each.value): each for each in drawn.values()}.items():
        value = found.value
        held = objects.attributes(value) if objects.is_own_object(value) else {}
        shared[number] = Shared(
            kind_of(value),
            names.of(value),
            contents(value, names, drawn),
            dict(found.places),
            written_attributes(held, names, drawn),
        )
    return dict(sorted(shared.items()))


def written_attributes(
    held: dict[str, Any], names: Names, drawn: dict[int, Found]
) -> dict[str, Written]:
    first = islice(held.items(), MOST_ATTRIBUTES)
    return {name: written(value, names, drawn) for name, value in first}

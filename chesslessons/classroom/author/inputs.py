"""Many more inputs, made from an exercise's own cases."""

from collections.abc import Sequence
from random import Random
from typing import Any

CHAINS, CHANGES = 500, 6


def more_cases(cases: Sequence[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Give new cases that are like the old ones, smallest first, and the same each time."""
    chance, found = Random(0), {}
    for _ in range(CHAINS):
        case = chance.choice(cases)
        for _ in range(CHANGES):
            case = _varied(case, cases, chance)
            found[repr(case)] = case
    new = found.keys() - set(map(repr, cases))
    return [found[text] for text in sorted(sorted(new), key=len)]


def _varied(value: Any, peers: Sequence[Any], chance: Random) -> Any:
    """Change a value a little. `peers` are the values that the cases have in its place."""
    peers = [peer for peer in peers if type(peer) is type(value)] or [value]
    other = chance.choice(peers)
    if type(value) in (int, float):
        number = chance.choice((other, value - 1, value + 1, 2 * value, value + other))
        return number if number >= 0 or min(peers) < 0 else other
    if isinstance(value, dict | set):
        lists = [list(p.items() if isinstance(p, dict) else p) for p in (value, *peers)]
        return type(value)(_varied(lists[0], lists, chance))
    if not isinstance(value, str | list | tuple) or not value:
        return other
    if isinstance(value, str) and all(p.removeprefix("-").isdecimal() for p in (value, *peers)):
        return str(_varied(int(value), [int(peer) for peer in peers], chance))
    if isinstance(value, str) and any(" " in peer for peer in peers):
        return " ".join(_varied(value.split(" "), [peer.split(" ") for peer in peers], chance))
    return _spliced(value, other, peers, chance)


def _spliced(value: Any, other: Any, peers: Sequence[Any], chance: Random) -> Any:
    at, cut = chance.randrange(len(value)), chance.randrange(len(value) + 1)
    # What always has one length, as a square's name has, keeps it, and each place keeps its kind.
    fixed = not isinstance(value, list) and all(len(peer) == len(value) for peer in peers)
    if isinstance(value, str):
        item = other[at] if fixed else chance.choice(other or value)
    else:
        items = [peer[at] for peer in peers] if fixed else [*value, *other]
        item = type(value)([_varied(value[at], items, chance)])
    ways = [value[:at] + item + value[at + 1 :]] * 2 + [value[:cut] + other[cut:]]
    if not fixed:
        ways += [value[:cut], value[::-1], value[: at + 1] + value[at:], value[:cut] + value[at:]]
    return chance.choice(ways)

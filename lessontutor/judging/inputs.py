"""Many more inputs, made from an exercise's own cases."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from lessontutor.exercises.kinds import Exercise
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Case
from lessontutor.source.code import Code
from lessontutor.values import same

CHANGES = 6
SPARES = 24
MANY = 60
"""An exercise with this many cases needs no spare ones."""


def more_cases(cases: Sequence[Case], chains: int = 500) -> list[Case]:
    """Give new cases that are like the old ones, smallest first, and the same each time."""
    chance, found = Random(0), {}
    for _ in range(chains):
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


class Spares:
    """Inputs beyond the exercise's own. They tell a true repair from a lucky one, and no more."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        task, exercise = attempt.task, attempt.task.exercise
        is_open = task.judged or exercise.files or getattr(exercise, "outputs", None)
        is_few = 1 < len(task.job.cases) < MANY and attempt.has_inputs
        cases = _like_its_own(task.job.cases, exercise) if is_few and not is_open else []
        solution = Code.of("" if exercise.withheld else exercise.solution).tree
        answers = self._answers(solution, cases, ours=True)
        self.cases, self.expected = [cases[at] for at in answers], list(answers.values())
        self._right: dict[ast.Module, set[int]] = {}

    def right(self, tree: ast.Module) -> set[int]:
        """Give the places of the spare inputs on which some code answers as the solution does."""
        if tree not in self._right:
            answers = self._answers(tree, self.cases).items()
            self._right[tree] = {at for at, answer in answers if same(answer, self.expected[at])}
        return self._right[tree]

    def share(self, tree: ast.Module) -> float:
        return len(self.right(tree)) / len(self.cases) if self.cases else 1

    def _answers(self, tree: ast.Module, cases: list[Case], ours: bool = False) -> dict[int, Any]:
        with self.attempt.overtime():
            runs = self.attempt.outcomes(tree, cases, ours) if cases else {}
        task = self.attempt.task
        ended = {at: run for at, run in runs.items() if not run.broke_off}
        return {at: task.gist(cases[at], run) for at, run in ended.items()}


_spare: WeakKeyDictionary[Exercise, dict[int, list[Case]]] = WeakKeyDictionary()


def _like_its_own(cases: Sequence[Case], exercise: Exercise) -> list[Case]:
    """Choose new cases that keep each habit of all the old ones, such as being sorted."""
    known = _spare.setdefault(exercise, {})
    if len(cases[0]) not in known:
        habits = set.intersection(*map(_habits, cases))
        allowed = exercise.allowed or (lambda *case: True)
        fair = [
            case for case in more_cases(cases, 80) if habits <= _habits(case) and allowed(*case)
        ]
        known[len(cases[0])] = fair[:: len(fair) // SPARES + 1]
    return known[len(cases[0])]


def _habits(case: Case) -> set[tuple[int, str]]:
    """Name what is regular in a case, each thing with its place. It may be a rule of the task."""
    found = set()
    sizes = [len(value) for value in case if isinstance(value, list | tuple | str)]
    for at, value in enumerate(case):
        if type(value) is int and value <= max(sizes, default=value):
            found.add((at, "within"))
        if isinstance(value, list | tuple | str):
            found |= {(at, habit) for habit in _habits_of_items(value)}
    return found


def _habits_of_items(items: Sequence[Any]) -> Iterator[str]:
    if items:
        yield "filled"
    with suppress(TypeError):
        if list(items) == sorted(items):
            yield "sorted"
    rows = [item if isinstance(item, list | tuple) else [item] for item in items]
    for place in range(3):
        column = [repr(row[place : place + 1]) for row in rows]
        if len(set(column)) == len(column):
            yield f"distinct in place {place}"

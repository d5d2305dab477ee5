"""Whole tours by the method, each with its plan in words."""

from functools import cache
from itertools import groupby

from chesslessons.board import parse_square
from chesslessons.tours.method import (
    Recipe,
    choose_recipe,
    finish_by_method,
    kind,
    parse_pair,
)
from chesslessons.tours.systems import quadrant, shape, system
from chesslessons.tours.tour import Tour


def basic_tour(start: str) -> Tour:
    """Tour the board shape by shape and system by system. The tour's `plan` says how.

    >>> basic_tour("a1")[:4]
    ['a1', 'c2', 'd4', 'b3']
    """
    return _planned_tour(parse_square(start), None)


def challenge_tour(start: str, end: str) -> Tour:
    """Tour the board from a start to an end of the other colour.

    >>> challenge_tour("a1", "h1")
    <tour of 64 squares, from a1 to h1>
    """
    return _planned_tour(*parse_pair(start, end))


def direction(here: str, to: str) -> str:
    """Say which way a jump goes round its shape: direction('a8', 'c7') is 'clockwise'."""
    return "clockwise" if shape(here)[1] == to else "anticlockwise"


def _planned_tour(start: str, end: str | None) -> Tour:
    recipe = choose_recipe(start, end)
    rest = finish_by_method([start], recipe)
    assert rest is not None, "the method works from every start and for every pair"
    squares = (start, *rest)
    stages = [list(stage) for _, stage in groupby(squares, system)]
    lines = _idea(start, recipe)
    for number, stage in enumerate(stages):
        lines.append(f"{number + 1}. {_heading(stage, number == recipe.short_stage)}")
        lines += [f"   {_leg(tuple(leg))}" for _, leg in groupby(stage, quadrant)]
    return Tour(squares, plan="\n".join(lines))


def _idea(start: str, recipe: Recipe) -> list[str]:
    opening = f"Start on {start}, in the {system(start)} system."
    if recipe.end is None:
        return [opening, "Finish each shape, then each system. Diamonds and squares take turns."]
    lines = [opening, f"End on {recipe.end}, in the {system(recipe.end)} system."]
    if recipe.short_stage is None:
        return [*lines, "The shapes differ: do four whole systems, and keep the end's for last."]
    if recipe.short_stage == 0:
        return [*lines, "It is the same system: leave it early, and come back to it last."]
    other = "square" if kind(start) == "diamond" else "diamond"
    return [
        *lines,
        "The systems are twins: keep the end's for last,",
        f"but borrow one square of it to step between the two {other} systems.",
    ]


def _heading(stage: list[str], short: bool) -> str:
    name = system(stage[0])
    if short:
        count = ("One square", "Two squares", "Three squares")[len(stage) - 1]
        return f"{count} of the {name} system"
    return f"{'All' if len(stage) == 16 else 'The rest'} of the {name} system"


@cache
def _leg(leg: tuple[str, ...]) -> str:
    way = f", {direction(*leg[:2])}" if len(leg) > 1 else ""
    return f"{quadrant(leg[0])}{way}: {' '.join(leg)}"

"""Slips that beginners often make, found by the shape of the code.

A finder takes the `Code`, and yields a suspect for each place that has the shape, with a repair:

    DOUBLED = Cause("doubled-not-squared", "On line {line}, `* 2` doubles a number.")

    def doubled(code: Code) -> Suspects:
        for node in code.every(ast.BinOp):
            if does(node, ast.Mult) and is_written(node.right, "2"):
                yield DOUBLED.at(code, node, {node: f"{enclosed(node.left)} ** 2"})

A finder may suspect freely: a suspect is told if its repair makes the code right. Only one with
`Trait.SURE` is told on less, so keep that for a shape that right code never has. Each file ends
with `SLIPS`, the list of its finders. Where two repairs work, the earlier one is told.
"""

from functools import partial
from itertools import islice

from lessontutor.diagnosis.causes import Suspects, and_everywhere
from lessontutor.diagnosis.slips import (
    and_or,
    assignments,
    bare_values,
    blocks,
    calculations,
    calls,
    comparisons,
    loops,
    quotes,
    results,
    rounds,
    types,
)
from lessontutor.diagnosis.watching import Watch
from lessontutor.judging.attempt import Attempt

MOST_OF_A_KIND = 60

IN_ONE_LINE = (
    *results.SLIPS,
    *assignments.SLIPS,
    *calls.SLIPS,
    *quotes.SLIPS,
    *calculations.SLIPS,
    *comparisons.SLIPS,
    *bare_values.SLIPS,
)
IN_THE_FLOW = (*loops.SLIPS, *rounds.SLIPS, *and_or.SLIPS, *blocks.SLIPS, *rounds.LAST)


def well_known(attempt: Attempt, watch: Watch) -> Suspects:
    """Give the slips that the code seems to hold, the exercise's own before the common ones."""
    by_values = partial(types.never_equal, watch=watch)
    own = attempt.task.exercise.suspects
    for find in (results.leftovers, own, *IN_ONE_LINE, by_values, *IN_THE_FLOW):
        if find is None or (attempt.job.draws and find in results.ABOUT_RETURNING):
            continue  # A function that draws has no answer to return.
        with attempt.guard():
            yield from and_everywhere(islice(find(watch.code), MOST_OF_A_KIND))

"""Small exercises that know no chess."""

from chesslessons.checking.exercise import (
    FunctionExercise,
    Mistake,
    ProgramExercise,
    ValueExercise,
)

TOTAL = FunctionExercise(
    id="total",
    name="total",
    starter="def total(numbers):\n    return ...",
    solution="def total(numbers):\n    return sum(numbers)",
    hints=("Add.",),
    cases=lambda: [([],), ([3],), ([1, 2],), ([4, 4, 5],)],
    mistakes=(Mistake("counted", "That counts them.", "def total(ns): return len(ns)"),),
    seconds=0.3,
)

GREETING = ProgramExercise(
    id="greeting",
    filename="greeting.py",
    starter="# Greet.\n",
    solution="print('Hello', input())\n",
    hints=("Print.",),
    cases=lambda: [("Ada",), ("Bo",), ("Zoë",)],
    seconds=0.3,
)


def value_exercise(solution, **more):
    fields = {"starter": "answer = ...", "hints": ("Think.",), **more}
    return ValueExercise(id="value", name="answer", solution=f"answer = {solution}", **fields)

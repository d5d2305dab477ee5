"""Small exercises that know no chess."""

from lessontutor.exercises.kinds import (
    FunctionExercise,
    Mistake,
    ProgramExercise,
    TestsExercise,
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


LINES = FunctionExercise(
    id="lines",
    name="lines",
    starter="def lines(name):\n    return ...",
    solution="""\
def lines(name):
    try:
        with open(name) as file:
            return len(file.readlines())
    except FileNotFoundError:
        return 0""",
    hints=("Open it.",),
    files={"none.txt": "", "two.txt": "<b>Zoë\nBo\n"},
    cases=lambda: [("none.txt",), ("two.txt",), ("gone.txt",), ("two.txt",)],
)

LARGEST = TestsExercise(
    id="largest",
    name="test_largest",
    subject="largest",
    given="def first(ns): return ns[0]",
    right="def largest(ns): return max(ns, default=None)",
    wrong=(
        Mistake("takes-last", "It takes the last.", "def largest(ns): return ([None] + ns)[-1]"),
        Mistake("no-empty", "It needs an item.", "def largest(ns): return max(first(ns), *ns)"),
        Mistake("sorts", "It sorts.", "def largest(ns): ns.sort(); return ([None] + ns)[-1]"),
    ),
    starter="def test_largest(largest):\n    assert ...",
    solution="""\
def test_largest(largest):
    numbers = [2, 1]
    assert largest(numbers) == 2
    assert numbers == [2, 1]
    assert largest([]) is None""",
    hints=("Try some.",),
    seconds=0.3,
)

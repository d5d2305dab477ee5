"""A teacher's file with lines to put in order, and traces to fill in."""

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise

HINTS = ("One.", "Two.", "Three.")

COUNT = FunctionExercise(
    id="count-long",
    name="count_long",
    shuffled=True,
    starter="""\
            count += 1
    return count
def count_long(words):
        if len(word) > 2:
    count = 0
    for word in words:""",
    solution="""\
def count_long(words):
    count = 0
    for word in words:
        if len(word) > 2:
            count += 1
    return count""",
    cases=lambda: [([],), (["one"],), (["a", "four", "to", "five"],)],
    hints=HINTS,
)
DOUBLE = ValueExercise(
    id="double-it",
    name="total",
    shuffled=True,
    starter='total = total * 2\nsign = "#"\ntotal = start\ntotal = total + len(sign)',
    solution='sign = "#"\ntotal = start\ntotal = total + len(sign)\ntotal = total * 2',
    given="start = 3",
    mistakes=[
        Mistake(
            "doubles-first",
            "You double before you add.",
            'sign = "#"\ntotal = start\ntotal = total * 2\ntotal = total + len(sign)',
        )
    ],
    hints=HINTS,
)
HALVE = ValueExercise(
    id="halve-it",
    name="steps",
    shuffled=True,
    starter="while n > 1:\n    steps += 1\nif steps == 0:\n    n //= 2\nn = steps = 8\n    n = 0",
    solution="n = steps = 8\nwhile n > 1:\n    steps += 1\n    n //= 2\nif steps == 0:\n    n = 0",
    seconds=0.2,
    hints=HINTS,
)
ROUNDS = TraceExercise(
    id="trace-rounds",
    code="count = 0\nfor word in ['a1', 'b, c', 'x | y', 'd4']:\n    count += len(word)",
    watch=("word", "count"),
    hints=HINTS,
)
LINES = TraceExercise(
    id="trace-lines",
    code="a = 8 / 2\nb = [1, 'x']\nok = a > 3\na = 1 / 3\nb = len({1} | {2})",
    watch=("a", "b", "ok"),
    rows="line",
    filled=0,
    hints=HINTS,
)
CALLS = TraceExercise(
    id="trace-calls",
    code="def down(n):\n    return 1 if n == 1 else n * down(n - 1)\n\n\ndown(top)",
    given="top = 3",
    watch=("n",),
    rows="call",
    filled=0,
    hints=HINTS,
)

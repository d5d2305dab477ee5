"""A teacher's exercises on printing, files, dialogue, errors, classes and chance, with answers."""

from chesslessons.authoring import ClassExercise, FunctionExercise, Mistake, ProgramExercise


def function(name, solution, cases, **more):
    starter = f"def {name}(*values): ..."
    return FunctionExercise(
        id=name,
        name=name,
        starter=starter,
        solution=solution,
        hints=["."],
        cases=lambda: cases,
        **more,
    )


def program(name, solution, cases, **more):
    return ProgramExercise(
        id=name,
        filename=f"{name}.py",
        starter="",
        solution=solution,
        hints=["."],
        cases=lambda: cases,
        **more,
    )


TRIANGLE = function(
    "triangle",
    "def triangle(n):\n    for row in range(1, n + 1):\n        print('*' * row)",
    [(1,), (3,), (0,)],
    mistakes=[
        Mistake("square", "That is a square.", "def triangle(n): print(('*' * n + '\\n') * n)")
    ],
)
WARN = function("warn", "def warn(n):\n    if n < 0:\n        print('cold')", [(-1,), (0,), (1,)])
SAVE = function(
    "save",
    "def save(names):\n    with open('out.txt', 'w') as file:\n"
    "        for name in names:\n            print(name, file=file)",
    [(["Zoë"],), (["Bo", "Ada"],)],
)
DOUBLE = function(
    "double",
    "def double(items):\n    for at in range(len(items)):\n        items[at] *= 2",
    [([1],), ([1, 2],), ([],)],
)
SORT = function(
    "order", "def order(items): items.sort()", [([2, 1],), ([1, 3, 2],)], may_change_arguments=True
)
LEAST = function(
    "least",
    "def least(items):\n    items.sort()\n    return items[0]",
    [([2, 1],)],
    may_change_arguments=True,
)
ROOT = function(
    "root",
    "def root(n):\n    if n < 0:\n        raise ValueError('negative')\n    return n**0.5",
    [(4,), (-1,), (0,), (9,)],
)
EVENS = function("evens", "def evens(n):\n    yield from range(0, n, 2)", [(3,), (6,)])
POINT = function(
    "point",
    "def point(x): return Point(x, 0)",
    [(1,)],
    given="class Point:\n    def __init__(self, x, y): self.x, self.y = x, y",
)
SQUARES = program(
    "squares",
    "for i in range(3):\n    print(int(input()) ** 2)",
    [("1", "2", "3"), ("5", "7", "6")],
)
GAME = """\
while (guess := int(input({prompt}))) != 7:
    print("Higher" if guess < 7 else "Lower")
print("Right")"""
GUESS = program("guess", GAME.format(prompt="'Guess: '"), [("7",), ("3", "7"), ("9", "6", "7")])
ASKS = program("asks", "print('Your name?')\nprint('Hi', input())", [("Bo",)])
WELCOME = program("welcome", "print('Welcome')\nprint('Hi', input('Name: '))", [("Bo",)])
LOG = program(
    "log",
    "with open('log.txt', 'a') as file:\n    print(input(), file=file)",
    [("e4",), ("d4",)],
    files={"log.txt": "start\n"},
)
PILE = ClassExercise(
    id="pile",
    name="Pile",
    starter="class Pile: ...",
    solution="""\
class Pile:
    def __init__(self):
        self.items = []

    def put(self, item):
        self.items.append(item)

    def take(self):
        return self.items.pop()

    def __str__(self):
        return f"a pile of {len(self.items)}"
""",
    hints=["."],
    cases=lambda: [
        "p = Pile()\np.put(1)\np.take()",
        "p = Pile()\np.put(1)\np.put(2)\np.take()\nprint(p)",
        "p = Pile()\np.take()\nq = Pile()\nq.put(3)\nprint(p)\np",
    ],
)
ROLL = function("roll", "import random\ndef roll(n): return random.randint(1, n)", [(6,), (20,)])
DICE = function(
    "dice", "from random import *\ndef dice(): return randint(1, 6) + randint(1, 6)", [()]
)
SHARE = function("share", "import random\ndef share(): return random.random()", [()])
MIX = function(
    "mix",
    "import random\ndef mix(items): return random.sample(items, len(items))",
    [([1, 2, 3],), (list(range(9)),)],
    judge=lambda case, value: None if sorted(value) == case[0] else "Those are other items.",
    fair=True,
)
COIN = program("coin", "import random\nprint(random.choice(['heads', 'tails']))", [()])


def pile(old, new):
    assert old in PILE.solution
    return PILE.solution.replace(old, new)


def drawing(exercise, line):
    parameters = exercise.solution.partition(f"def {exercise.name}")[2].partition(":")[0]
    return f"import random\ndef {exercise.name}{parameters}:\n    {line}"


RIGHT_ANSWERS = [
    (TRIANGLE, "def triangle(n):\n    print('\\n'.join('*' * k + ' ' for k in range(1, n + 1)))"),
    (SAVE, "def save(ns):\n    print('saving')\n    open('out.txt', 'w').write('\\n'.join(ns))"),
    (DOUBLE, "def double(items): items[:] = [n + n for n in items]"),
    (LEAST, "def least(items): return min(items)"),
    (ROOT, "class Bad(ValueError): pass\n" + ROOT.solution.replace("ValueError", "Bad")),
    (ROOT, "from math import sqrt as root"),
    (EVENS, "def evens(n): return (k for k in range(n) if k % 2 == 0)"),
    (SQUARES, "numbers = [int(input()) for _ in 'abc']\nfor n in numbers: print(n * n)"),
    (SQUARES, "for _ in 'abc':\n    print('Give a number')\n    print(int(input('> ')) ** 2)"),
    (SQUARES, "import sys\nprint('Squares!')\nfor line in sys.stdin: print(int(line) ** 2)"),
    (GUESS, GAME.format(prompt="")),
    (GUESS, "def ask():\n    print('Try a number')\n    return ''\n" + GAME.format(prompt="ask()")),
    (ASKS, "print('Hi', input('Who? '))"),
    (WELCOME, "print('Welcome')\nprint('Who are you')\nprint('Hi', input())"),
    (LOG, "file = open('log.txt', 'a')\nfile.write(input() + '\\n')"),
    (
        PILE,
        pile("items", "_things").replace("self._things.append", "print(1); self._things.append"),
    ),
    (PILE, PILE.solution + "    def __repr__(self): return 'mine'"),
    (ROLL, drawing(ROLL, "return random.choice(range(n, 0, -1))")),
    (ROLL, drawing(ROLL, "return int(random.random() * n) + 1")),
    (DICE, drawing(DICE, "return sum(random.choices(range(1, 7), k=2))")),
    (SHARE, drawing(SHARE, "return 1 - random.uniform(0, 1)")),
    (MIX, drawing(MIX, "return sorted(items, key=lambda item: random.random())")),
    (COIN, "from random import random\nprint('tails' if random() < 0.5 else 'heads')"),
]

# An exercise, an answer, its cause, and words of the message.
WRONG_ANSWERS = [
    (
        TRIANGLE,
        "def triangle(n): print('banana')",
        None,
        "prints `banana`, but it should print `*`",
    ),
    (TRIANGLE, "def triangle(n): pass", None, "`triangle(1)` prints nothing"),
    (TRIANGLE, "def triangle(n):\n    for _ in range(n): print('*' * n)", "square", "line 1 of"),
    (
        TRIANGLE,
        "def triangle(n): return '\\n'.join('*' * k for k in range(1, n + 1))",
        "returns-instead-of-printing",
        "must print it",
    ),
    (WARN, "def warn(n): print('cold')", None, "prints `cold`, but it should print nothing"),
    (WARN, WARN.solution.replace("<", "<="), "wrong-comparison", "`warn(0)` prints `cold`"),
    (SAVE, "def save(names): pass", None, "leaves the file `out.txt` unchanged"),
    (SAVE, SAVE.solution.replace("out", "names"), None, "(it writes `names.txt`)"),
    (
        SAVE,
        "def save(ns):\n    for n in ns: print(n, file=open('out.txt', 'w'))",
        None,
        "leaves `Ada` as line 1 of `out.txt`, but it should be `Bo`",
    ),
    (DOUBLE, "def double(items): items.clear()", None, "as `[]`, but it should be `[2]`"),
    (DOUBLE, "def double(ns): return [2 * n for n in ns]", "returns-instead-of-changing", "`[1]`"),
    (SORT, "def order(items): pass", None, "as `[2, 1]`, but it should be `[1, 2]`"),
    (ROOT, "def root(n): return abs(n) ** 0.5", None, "should raise `ValueError`"),
    (
        ROOT,
        ROOT.solution.replace("ValueError", "TypeError"),
        None,
        "raises `TypeError`, but it should raise `ValueError`",
    ),
    (ROOT, "def root(n): raise ValueError", None, "`root(4)` stops with an error"),
    (EVENS, "def evens(n): yield 0", "ignores-parameter", "should return `<generator [0, 2]>`"),
    (POINT, "def point(x): return Point(0, x)", None, "should return `<Point x=1, y=0>`"),
    (
        SQUARES,
        "for i in range(3):\n    n = int(input())\n    print('banana' if i < 2 else n * n)",
        None,
        "prints `banana` as line 1 of its output, but it should print `1`",
    ),
    (GUESS, GAME.format(prompt="").replace("Higher", "Up"), None, "prints `Up` as line 1"),
    (
        GUESS,
        "while (n := int(input())) != 7:\n    if n < 7: print('Higher')\n    print('Lower')\n"
        "print('Right')",
        None,
        "prints `Lower` as line 2 of its output, but it should print `Right`",
    ),
    (WELCOME, "print('Hi', input())", None, "should print `Welcome`"),
    (LOG, LOG.solution.replace("'a'", "'w'"), None, "leaves `e4` as line 1 of `log.txt`"),
    (PILE, "class pile: pass", "missing-class", "Yours is called `pile`"),
    (PILE, pile("self.items = []", "pass"), "unknown-method", "the line `p.put(1)` stops with"),
    (PILE, pile("def take", "def tak"), "method-name", "Call it `take`"),
    (PILE, pile("put(self, item)", "put(item)"), "method-parameters", "must be `self`"),
    (PILE, pile("pop()", "pop(0)"), None, "`p.take()` gives `1`, but it should give `2`"),
    (PILE, pile("a pile", "pile"), None, "prints `pile of 1`, but it should print `a pile of 1`"),
    (PILE, pile("pop()", "pop() if self.items else None"), None, "should raise `IndexError`"),
    (
        PILE,
        pile("    def __init__(self):\n        self.items = []", "    items = []"),
        None,
        "prints `a pile of 1`, but it should print `a pile of 0`",
    ),
    (PILE, pile("self.items.append(item)", "while True: pass"), "endless-loop", "`p.put(1)` does"),
    (ROLL, drawing(ROLL, "return 3"), "chance-none", "It gives `3` every time"),
    (ROLL, drawing(ROLL, "return random.randint(0, n)"), "chance-impossible", "gives `0`"),
    (ROLL, drawing(ROLL, "return random.randrange(1, n)"), "chance-never", "never gives `6`"),
    (ROLL, drawing(ROLL, "return str(random.randint(1, n))"), "chance-impossible", "`'"),
    (ROLL, drawing(ROLL, "return [*range(1, n + 1)][random.randint(0, n)]"), None, "IndexError"),
    (DICE, drawing(DICE, "return random.randint(2, 12)"), "chance-unfair", "our solution gave"),
    (SHARE, drawing(SHARE, "return random.random() ** 2"), "chance-leans", "not spread"),
    (MIX, drawing(MIX, "return items[::-1]"), "chance-none", "`[3, 2, 1]`"),
    (MIX, drawing(MIX, "return random.choices(items, k=len(items))"), None, "other items"),
    (COIN, "print('heads')", "chance-none", "`'heads'` every time"),
]

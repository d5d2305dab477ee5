"""Exercises of lesson 10c: mixed problems on all the chapters."""

from chesslessons.authoring import ClassExercise, FunctionExercise, Mistake

NOTEBOOK = "10c_looking_back.ipynb"
TITLE = "Looking back at chapters 0 to 10"
NEEDS = ("08e", "09b", "10b")

ENDS_AFTER = FunctionExercise(
    id="ends-after",
    name="ends_after",
    cases=lambda: [(start, jumps) for jumps in (1, 2, 0, 3, 4) for start in ("a1", "g2", "d4")],
    allowed=lambda start, jumps: 0 <= jumps <= 4,
    given="from chesslessons import knight_moves",
    starter="def ends_after(start, jumps):\n    return ...",
    solution="""\
def ends_after(start, jumps):
    squares = [start]
    for jump in range(jumps):
        further = []
        for square in squares:
            further += knight_moves(square)
        squares = sorted(set(further))
    return squares""",
    hints=(
        "Suppose that you know where the knight can be after two jumps. How do you find three?",
        "Take every jump from every one of those squares. A loop can repeat that, or a recursion.",
        "A set removes the repeats, and `sorted` makes a list of it again.",
    ),
    mistakes=(
        Mistake(
            "fewest-jumps-only",
            "You leave out the squares that can also be reached sooner. The knight may go back.",
            "from chesslessons import all_squares, knight_distance\n"
            "def ends_after(a, jumps):\n"
            "    return [s for s in all_squares() if knight_distance(a, s) == jumps]",
        ),
    ),
)


def _box(weight: int, *inside: object) -> dict[str, object]:
    return {"weight": weight, "inside": list(inside)}


TOTAL_WEIGHT = FunctionExercise(
    id="total-weight",
    name="total_weight",
    cases=lambda: [
        (_box(5, _box(2)),),
        (_box(3),),
        (_box(1, _box(4), _box(4)),),
        (_box(1, _box(2, _box(4))),),
        (_box(9, _box(1, _box(2, _box(3, _box(4, _box(5))))), _box(7, _box(8))),),
    ],
    starter="def total_weight(box):\n    return ...",
    solution="""\
def total_weight(box):
    total = box["weight"]
    for inner in box["inside"]:
        total += total_weight(inner)
    return total""",
    hints=(
        "You do not know how deep the boxes go, so no number of nested loops is enough.",
        "Each box inside is the same problem, but smaller.",
        "Begin with the box's own weight, and add what your function gives for each inner box.",
    ),
    mistakes=(
        Mistake(
            "one-level-only",
            "You add the boxes inside, but not the boxes that are inside those.",
            'def total_weight(b): return b["weight"] + sum(i["weight"] for i in b["inside"])',
        ),
        Mistake(
            "result-unused",
            "You give the weight of the outer box alone. Add what each inner call returns.",
            'def total_weight(box): return box["weight"]',
        ),
    ),
)

RANKING = FunctionExercise(
    id="ranking",
    name="ranking",
    cases=lambda: [
        ({"Cy": 2.0, "Bo": 3.5, "Ann": 2.0},),
        ({"Ann": 0.5, "Bo": 1.0},),
        ({"Bo": 1.0, "Di": 1.0, "Ann": 1.0, "Cy": 10.0},),
        ({"Di": 0.0},),
        ({},),
    ],
    starter="def ranking(points):\n    return ...",
    solution="""\
def ranking(points):
    names = sorted(points)
    return sorted(names, key=lambda name: -points[name])""",
    hints=(
        "Sort the names, by something that you look up for each name.",
        "The smallest key comes first. What does a minus sign do to the order of the points?",
        "Items with equal keys keep their order. So sort by the alphabet first.",
    ),
    mistakes=(
        Mistake(
            "fewest-first",
            "The player with the fewest points comes first. `sorted` begins with the smallest key.",
            "def ranking(points): return sorted(sorted(points), key=points.get)",
        ),
        Mistake(
            "ties-unsorted",
            "Players with equal points must come in the order of the alphabet.",
            "def ranking(points): return sorted(points, key=lambda name: -points[name])",
        ),
        Mistake(
            "ties-reversed",
            "When you turn the whole list round, players with equal points are turned round too.",
            "def ranking(points): return sorted(sorted(points), key=points.get)[::-1]",
        ),
    ),
)

_TWO_WAITING = 'room = WaitingRoom()\nroom.arrive("Ann")\nroom.arrive("Bo")\n'

_ROOM = """\
class WaitingRoom:
    def __init__(self): self.people = []
    def arrive(self, name): self.people.append(name)
    def __str__(self): return f"{{len(self.people)}} waiting"
    def call_next(self): return {}"""

WAITING_ROOM = ClassExercise(
    id="waiting-room",
    name="WaitingRoom",
    cases=lambda: [
        f"{_TWO_WAITING}print(room)\nroom.call_next()\nprint(room)",
        f'{_TWO_WAITING}room.call_next()\nroom.arrive("Cy")\nroom.call_next()\nroom.call_next()',
        "room = WaitingRoom()\nprint(room)\nroom.call_next()",
        f"{_TWO_WAITING}other = WaitingRoom()\nprint(other)",
    ],
    starter="WaitingRoom = ...  # delete this line, and write your own code in its place",
    solution="""\
class WaitingRoom:
    def __init__(self):
        self.people = []

    def arrive(self, name):
        self.people.append(name)

    def call_next(self):
        first = self.people[0]
        self.people = self.people[1:]
        return first

    def __str__(self):
        return f"{len(self.people)} waiting\"""",
    hints=(
        "The room remembers something between the calls, and it has methods.",
        "So it is an object of a class, with a list in an attribute.",
        "`call_next` returns the first item, and keeps the rest. `print` uses `__str__`.",
    ),
    mistakes=(
        Mistake(
            "nobody-leaves",
            "The person who is called is still in your list.",
            _ROOM.format("self.people[0]"),
        ),
        Mistake(
            "last-comes-first",
            "You call the person who came last.",
            _ROOM.format("self.people.pop()"),
        ),
    ),
)

_BOTH_TIMES = 'clock.left("white")\nclock.left("black")'

CHESS_CLOCK = ClassExercise(
    id="chess-clock",
    name="Clock",
    cases=lambda: [
        f"clock = Clock(60)\n{_BOTH_TIMES}",
        f"clock = Clock(60)\nclock.press(10)\n{_BOTH_TIMES}",
        f"clock = Clock(60)\nclock.press(10)\nclock.press(75)\n{_BOTH_TIMES}",
        f"clock = Clock(9)\nclock.press(1)\nclock.press(2)\nclock.press(8)\n{_BOTH_TIMES}",
        f"Clock(5).press(1)\nclock = Clock(30)\nclock.press(29)\nclock.press(31)\n{_BOTH_TIMES}",
    ],
    starter="Clock = ...  # delete this line, and write your own code in its place",
    solution="""\
class Clock:
    def __init__(self, seconds):
        self.seconds = {"white": seconds, "black": seconds}
        self.turn = "white"

    def press(self, used):
        self.seconds[self.turn] -= used
        if self.seconds[self.turn] < 0:
            self.seconds[self.turn] = 0
        if self.turn == "white":
            self.turn = "black"
        else:
            self.turn = "white"

    def left(self, colour):
        return self.seconds[colour]""",
    hints=(
        "The clock must remember three things: two times, and whose turn it is.",
        "A dictionary from the colour to its seconds keeps the methods short.",
        "`press` has three steps: take the time off, mend a time below 0, and change the turn.",
    ),
)

SQUEEZE = FunctionExercise(
    id="squeeze",
    name="squeeze",
    cases=lambda: [
        (text,) for text in ("aaabccdd", "a", "aa", "ab", "aab", "abb", "aabaa", "z" * 12, "")
    ],
    starter="def squeeze(text):\n    return ...",
    solution="""\
def squeeze(text):
    result = ""
    count = 0
    for index in range(len(text)):
        count += 1
        if text[index + 1 : index + 2] != text[index]:
            if count > 1:
                result += str(count)
            result += text[index]
            count = 0
    return result""",
    hints=(
        "Go along the text, and count how long the stretch is that you are in.",
        "A stretch ends where the next character is another one. Write it down then.",
        "The last stretch has no next character. Make sure that it is written down too.",
    ),
    mistakes=(
        Mistake(
            "ones-written",
            "A character that stands alone must get no number.",
            "from itertools import groupby\n"
            'def squeeze(text): return "".join(f"{len(list(g))}{c}" for c, g in groupby(text))',
        ),
        Mistake(
            "count-runs-on",
            "Your count goes on from one character to the next. Each stretch needs a new count.",
            "def squeeze(text):\n"
            '    result, count = "", 0\n'
            '    for one, following in zip(text, text[1:] + " "):\n'
            "        if one == following: count += 1\n"
            '        else: result += f"{count}{one}" if count > 1 else one\n'
            "    return result",
        ),
        Mistake(
            "last-stretch-lost",
            "The last stretch is missing, because no other character follows it.",
            "import re\n"
            "def squeeze(text):\n"
            '    runs = [found[0] for found in re.finditer(r"(.)\\1*", text)][:-1]\n'
            '    return "".join(f"{len(run)}{run[0]}" if run[1:] else run for run in runs)',
        ),
    ),
)

"""A wrong answer is compared with right ones, and no story is told that a run does not confirm."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from chesslessons.authoring import FunctionExercise, ProgramExercise
from lessontutor.checking.judge import judge_source


def function(name, parameters, body, cases):
    solution = f"def {name}({parameters}):\n" + "".join(f"    {line}\n" for line in body)
    return FunctionExercise(
        id=name,
        name=name,
        starter="",
        solution=solution,
        hints=(),
        cases=lambda: cases,
        may_change_arguments=True,
    )


def program(name, solution, lines):
    cases = [(line,) for line in lines]
    return ProgramExercise(
        id=name, filename="a.py", starter="", solution=solution, hints=(), cases=lambda: cases
    )


# Of two equal sides, the one that first had half of the votes wins.
WINNER = """
votes, count, half = input(), 0, ""
for at, vote in enumerate(votes, 1):
    count += vote == "y"
    if not half and len(votes) / 2 == count:
        half = "yes"
    if not half and len(votes) / 2 == at - count:
        half = "no"
print("yes" if count > len(votes) / 2 else "no" if count < len(votes) / 2 else half)
"""
EXERCISES = {
    each.id: each
    for each in (
        function(
            "once",
            "word, words",
            ["count = 0", "for each in words:", "    count += each == word", "return count == 1"],
            [("a", ["a", "a"]), ("a", ["b", "a"]), ("c", ["a", "b"]), ("a", ["an", "a", "b"])],
        ),
        function(
            "counts",
            "word, words",
            ["n = 0", "for each in words:", "    if each == word:", "        n += 1", "return n"],
            [("a", ["a", "a"]), ("a", ["b", "a"]), ("c", ["a", "b"]), ("a", ["an", "a", "b"])],
        ),
        function(
            "odd",
            "numbers",
            ["return [each for each in numbers if each % 2 and each > 0]"],
            [([1, 2, 3],), ([-3, 4, 5],), ([8, -1, -6, 7],)],
        ),
        function(
            "oldest",
            "people",
            ["return sorted(people, key=lambda person: -person[1])"],
            [([("Cy", 9), ("Bo", 30)],), ([("Al", 41), ("Di", 7), ("Ed", 25)],)],
        ),
        function(
            "highest",
            "marks, k",
            [
                "chosen = []",
                "while marks:",
                "    mark = max(marks)",
                "    marks.remove(mark)",
                "    chosen.append(mark)",
                "return chosen[:k]",
            ],
            [([], 0), ([3, 9, 4], 2), ([5, 5, 1, 7], 3), ([2, 8], 2), ([6, 1, 7], 1), ([4, 2], 0)],
        ),
        function(
            "firsts",
            "items",
            ["return list(dict.fromkeys(items))"],
            [([],), ([1, 1, 2],), ([3, 5, 3, 3, 1],), ([4, 2, 9],)],
        ),
        function(
            "place",
            "x, row",
            ["return len([item for item in row if item < x])"],
            [(1, []), (1, ()), (9, [1, 5, 7]), (5, [1, 5, 7]), (7, (2, 4, 7)), (-1, [2, 3])],
        ),
        function(
            "runs",
            "text",
            [
                "from itertools import groupby",
                "return ''.join(f'{letter}{len(list(run))}' for letter, run in groupby(text))",
            ],
            [("aaba",), ("abc",), ("xxyyy",), ("z",)],
        ),
        program(
            "fizz",
            "for n in range(1, int(input()) + 1):\n"
            "    print('Fizz' * (n % 3 == 0) + 'Buzz' * (n % 5 == 0) or n)",
            ["2", "5", "16"],
        ),
        program(
            "digits",
            "total = 0\nfor digit in input():\n    total += int(digit)\nprint(total)",
            ["7", "123", "112", "905"],
        ),
        program(
            "gate",
            "age = int(input())\nprint(next(y for y in (6, 12, 18, 900) if y >= age))",
            ["3", "10", "12", "18", "40"],
        ),
        program(
            "share",
            "cakes, guests = map(int, input().split())\nprint(f'{cakes / guests:.2f}')",
            ["6 2", "1 4", "9 3", "5 5"],
        ),
        program(
            "boxes",
            "import math\nprint(math.ceil(eval(input().replace(' ', '/'))))",
            ["12 6", "13 6", "5 6", "8 4", "9 2"],
        ),
        program("nearest", "print(int(float(input()) + 0.5))", ["2.5", "3.5", "1.2", "7.9", "0.5"]),
        program("valid", "print('in' * (len(input()) > 3) + 'valid')", ["ab", "abc", "abcd"]),
        program("gap", "print(abs(eval(input().replace(' ', '-'))))", ["30 2", "1 4", "2 9"]),
        program("last", "print(input().rfind('a') + 1)", ["banana", "cat", "sky", "abc"]),
        program(
            "winner",
            WINNER,
            ["".join(votes) for size in range(1, 7) for votes in product("yn", repeat=size)],
        ),
        program(
            "vowel",
            "word = input()\nprint('Yes' if {*word} & {*'aeo'} else 'No')",
            ["ba", "be", "bo", "by", "sky", "ant", "dry", "set"],
        ),
        program(
            "ends",
            "word = input()\nprint((word[0] == 'a') + (word[-3:] == 'ing'))",
            ["bat", "ant", "king", "aging", "rag", "plan", "sing"],
        ),
    )
}
TEXT = Path(__file__).with_name("comparing.txt").read_text(encoding="utf-8")
COMPARED = [
    (name, code, None if cause == "None" else cause, said, unsaid.strip())
    for name, cause, said, unsaid, code in re.findall(
        r"^=== (\w+) \| (\S+) \| (.*) \|(.*)\n((?:(?!===).*\n)+)", TEXT, re.M
    )
]


def test_every_heading_is_in_the_right_form():
    assert len(COMPARED) == len(re.findall("^===", TEXT, re.M))


@pytest.mark.parametrize(
    ("name", "code", "cause", "said", "unsaid"),
    [
        pytest.param(*row, marks=[pytest.mark.slow] * (at % 3 > 0))
        for at, row in enumerate(COMPARED)
    ],
    ids=[f"{row[0]}:{row[2]}" for row in COMPARED],
)
def test_the_true_cause_is_told(name, code, cause, said, unsaid):
    verdict = judge_source(EXERCISES[name], code)
    assert verdict.mistake == cause, verdict.message
    assert re.search(said, verdict.message)
    assert not (unsaid and re.search(unsaid, verdict.message))


BY_LOOP = """\
def firsts(secret_list):
    secret_result = []
    for secret_item in secret_list:
        if secret_item not in secret_result:
            secret_result.append(secret_item)
    return secret_result"""
ONLY_SINGLES = """\
def firsts(items):
    out = []
    for x in items:
        if items.count(x) == 1:
            out.append(x)
    return out"""


def test_a_nearer_right_solution_finds_more_and_is_never_shown():
    firsts = EXERCISES["firsts"]
    far = [f"def firsts(a): return sorted(set(a), key=a.index) * {n} ** 0" for n in range(9)]
    listed = judge_source(replace(firsts, other_solutions=[*far, BY_LOOP]), ONLY_SINGLES)
    assert judge_source(firsts, ONLY_SINGLES).mistake != "wrong-condition"
    assert (listed.mistake, listed.excerpt[0]) == ("wrong-condition", 4)
    assert "secret" not in listed.text() and "not in" not in listed.text()


def test_a_repair_that_only_the_few_cases_would_accept_is_not_told():
    cases = [([4, 1, 7], 2), ([2, 9, 3, 8], 2), ([5, 6], 2), ([1, 2, 3, 0, 6], 2)]
    few = replace(EXERCISES["highest"], cases=lambda: cases)
    code = "def highest(marks, k):\n    return sorted(marks, reverse=True)[: 1 + 0 * k]"
    assert "number `1`" not in judge_source(few, code).message


ROUNDS = "def firsts(items):\n    {}\n    return list(dict.fromkeys(items))"


@pytest.mark.parametrize(
    "lines",
    [
        "n = 0\n    while n < 5000: n += 1",
        "left = iter(range(5000))\n    while any(zip('a', left)): pass",
        "n = 1e12\n    while n < 1e12 + 5000: n += 1",
        "a = []\n    b = a\n    while len(a) < 5000: b.append(0)",
        "a = [0] * 5000\n    def more(): return a and a.pop() == 0\n    while more(): pass",
        "a, n = [0] * 5000, 0\n    try:\n        while 1: n += 1 + a[n]\n    except IndexError: 0",
        "from random import random\n    while random() > 1e-4: pass",
    ],
)
def test_a_long_loop_that_ends_is_not_taken_for_endless(lines):
    assert judge_source(EXERCISES["firsts"], ROUNDS.format(lines)).passed


@pytest.mark.parametrize(
    "lines",
    [
        "n = 0\n    while n < 3: n = (n + 1) % 3",
        "n, total = 1, 0\n    while n: total = total + n",
        "out = []\n    while items: out.append(items[0])",
    ],
)
def test_a_loop_that_repeats_itself_is_stopped(lines):
    assert "does not finish" in judge_source(EXERCISES["firsts"], ROUNDS.format(lines)).message

"""A message says what suits the code at hand, and nothing that leads to another wrong program."""

import re
from dataclasses import replace

import pytest

from lessontutor.checking.judge import judge_source
from lessontutor.exercises.kinds import Mistake
from tests.checking.samples import GREETING, LINES, TOTAL, value_exercise


def total(*lines):
    return "def total(ns):\n" + "".join(f"    {line}\n" for line in lines)


def lines(handler):
    return LINES.solution.replace("except FileNotFoundError", handler)


NUMBER, WORD = value_exercise("4"), value_exercise("'4'")
WITH_HELPER = replace(TOTAL, given="def size(ns): return len(ns)\ndef first(ns): return ns[0]")
ADDS = (
    "def total(ns):\n    n = 0\n    for x in ns:\n        if {}:\n            n += x\n    return n"
)
EVEN = replace(
    TOTAL,
    solution=ADDS.format("x % 2 == 0"),
    mistakes=[Mistake("odd", "Those are the odd ones.", ADDS.format("x % 2 == 1"))],
)
NO_TRY = replace(TOTAL, solution=total("return ns[0] if ns else 0"), mistakes=())
CATCHES = total("try:", "    return {}", "except ValueError:", "    return 0")
DOWN = "def down(word, n):\n    {}\n    for c in sorted(word):\n        down(c, {})\ndown('a', 1)"
STOP = "if n == 0: return"

# An exercise, an answer, its cause, what is said, and a pattern for what is not.
ADVICE = [
    (TOTAL, total("return ns[5]"), "index-out-of-range", "stops with an error", "not finish"),
    (GREETING, "print(input()[9])", "index-out-of-range", "stops with an error", "not finish"),
    (WORD, "answer = 4", "wrong-type", "`str(...)`", ""),
    (WORD, "answer = 0", "wrong-type", "this is a whole number", "str\\("),
    (WORD, "answer = ['4']", "wrong-type", "one item", ""),
    (WORD, "answer = '4 5'.split()", "wrong-type", "this is a list", "one item"),
    (NUMBER, "answer = [7, 8]", "wrong-type", "this is a list", "len"),
    (NUMBER, "answer = {1} > 3", "comparing-types", "`len(...)`", "onvert"),
    (NUMBER, "a = '1'\nanswer = a > 3", "comparing-types", "`int(...)`", "len"),
    (NUMBER, "answer = [1] > 'a'", "comparing-types", "is compared with", "len|int"),
    (NUMBER, "answer = ['a'] + 'b'", "mixed-types", "square brackets around", "onvert|len"),
    (NUMBER, "answer = 0\nanswer += [1]", "mixed-types", "`len(...)`", "square brackets"),
    (NUMBER, "answer = chr(ord(4))", "ord-of-other-type", "given a whole number", "str"),
    (NUMBER, "w = ['a']\nanswer = [w[i] for i in w]", "item-as-index", "`i` is already", "{}"),
    (NUMBER, "n = []\nfor c in 'a': n[c] += 1", "item-as-index", "dictionary is `{}`", "loop"),
    (NUMBER, "w = [1]\nanswer = w[1 / 2]", "item-as-index", "be a whole number", "loop|{}"),
    (NUMBER, 'answer = "16" * "2"', "number-in-quotes", "`'16'` has quotes", "int|ord|multiply"),
    (NUMBER, "a = '2'\nanswer = a * a", "arithmetic-on-text", "`*` is used on", "ord|multiply"),
    (GREETING, "s = input()\nprint(s[1] + (len(s) - 1) + 5)", "text-plus-number", "'d' + 2`", ""),
    (NUMBER, "for x in ('a', 3):\n    y = 'b' + x + 'c'", "text-plus-number", "`'b' + 3`", ""),
    (TOTAL, total("return total(ns, more=1)"), "unknown-keyword", "called `more`", "too many"),
    (NUMBER, "print(4, stop='')", "unknown-keyword", "called `stop`", "too many"),
    (NUMBER, DOWN.format(STOP, "n + 1"), "endless-recursion", "On line 4", "It needs|`word`"),
    (NUMBER, DOWN.format(STOP, "n + 1"), "endless-recursion", "`n` is `1`, `2`, `3` and", ""),
    (NUMBER, DOWN.format(STOP, "n"), "endless-recursion", "`n` stays `1`", ""),
    (NUMBER, DOWN.format("pass", "n - 1"), "endless-recursion", "It needs a case", "never reach"),
    (WITH_HELPER, total("return first(4)"), "fails-inside-library", "`first(4)`", "brackets"),
    (WITH_HELPER, total("return size(None)"), "value-is-none", "`size(None)`", ""),
    (WITH_HELPER, total("return 0 if size != 0 else 1"), "method-not-called", "`size(...)`", ""),
    (TOTAL, total("return 0 if 1 != set(ns) else ns[0]"), "items-against-number", "`len(", ""),
    (TOTAL, total("return 7 if sum(ns) == 3 else sum(ns)"), "wrong-answer-returned", "", "`len"),
    (
        replace(TOTAL, solution=total("return sum(ns) == 3"), mistakes=()),
        total("three, added = 3, sum(ns)", "count = len(ns) + 9", "return count == three"),
        "wrong-variable",
        "`count` is used",
        "returned",
    ),
    (LINES, lines("except TypeError"), "except-names-other-error", "only `TypeError`", ""),
    (NO_TRY, CATCHES.format("ns[0]"), "except-names-other-error", "`except` on line 4", ""),
    (NO_TRY, CATCHES.format("ns[9]"), "index-out-of-range", "", "`except`"),
    (NUMBER, "answer = ...2 * 2", "dots-left-in", "take them out", ""),
    (NUMBER, "answer = max(2, 4)...", "dots-left-in", "take them out", ""),
    (NUMBER, "if ... and answer", "missing-colon", "", "dots"),
    (NUMBER, "answer = (7 + 9) : 4", "colon-for-division", "`/`", ""),
    (NUMBER, "print(total : len(ns))", "colon-for-division", "`/`", ""),
    (NUMBER, "answer = word(1:3)", None, "cannot read line 1:", "divide|before"),
    (NUMBER, "n = 1\nanswer = if n: 4", "assignment-in-condition", "", "divide"),
    (NUMBER, "print(f 'a {n}')", "space-after-f", "after the `f`", ""),
    (NUMBER, "answer = 8 \N{DIVISION SIGN} 2", "odd-character", "as `/`", ""),
    (NUMBER, "answer = 8 =< 2", "misspelt-operator", "`<=`", "\\+="),
    (NUMBER, "answer - = 2", "misspelt-operator", "no space inside", "<="),
    (TOTAL, total("n = sum(ns)") + "return n", "return-outside-function", "needs spaces", "print"),
    (GREETING, "return input()", "return-outside-function", "`print`", "needs spaces"),
]


@pytest.mark.parametrize(("exercise", "answer", "mistake", "said", "unsaid"), ADVICE)
def test_the_advice_suits_the_code(exercise, answer, mistake, said, unsaid):
    verdict = judge_source(exercise, answer)
    assert (verdict.passed, verdict.mistake) == (False, mistake)
    assert said in verdict.message
    assert not (unsaid and re.search(unsaid, verdict.message))


def test_a_known_mistake_gets_its_line_and_no_more_words():
    verdict = judge_source(EVEN, ADDS.format("x % 2 != 0"))
    assert (verdict.explanation, verdict.excerpt[0]) == ("Those are the odd ones.", 4)


def test_a_known_mistake_gets_no_line_if_several_could_be_meant():
    verdict = judge_source(EVEN, "rest = 1\n" + ADDS.format("x % 2 == rest"))
    assert (verdict.explanation, verdict.excerpt) == ("Those are the odd ones.", None)


def test_a_pass_with_a_bare_except_gets_a_note():
    verdict = judge_source(LINES, lines("except"))
    assert verdict.passed
    assert [note[:23] for note in verdict.notes] == ["The `except:` on line 5"]
    assert judge_source(LINES, LINES.solution).notes == ()

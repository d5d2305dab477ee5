"""The way a cause is declared and chosen, and what happens when a rule breaks."""

import ast
import importlib
import pkgutil
import re
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from string import Formatter

import pytest

import chesslessons
import lessontutor
from chesslessons.exercises import string_correction
from chesslessons.exercises.course import COURSE
from lessontutor import Cause, Finding, Priority, Suspect, diagnosis
from lessontutor.checking.gathering import with_modules
from lessontutor.checking.judge import Submission, judge, judge_source
from lessontutor.diagnosis import RULES, Rule, Run, slips
from lessontutor.diagnosis.causes import Clue
from lessontutor.exercises.kinds import Kind
from lessontutor.faults import STRICT
from lessontutor.source.code import Code
from tests.checking.everything import WRONG_ANSWERS
from tests.checking.plots import PAIR, PATH, WRONG_PLOTS, path
from tests.checking.samples import GREETING, TOTAL, value_exercise
from tests.checking.test_advice import ADVICE
from tests.checking.test_comparing import COMPARED
from tests.checking.test_filling import WRONG_TABLES
from tests.checking.test_functions import WRONG_TOTALS
from tests.checking.test_ordering import WRONG_ORDERS
from tests.checking.test_values import WRONG_VALUES
from tests.checking.test_written_tests import WEAK_TESTS
from tests.exercises import transcript
from tests.exercises.test_beginners import WRONG, verdict_on
from tests.exercises.test_blame import BLAMED
from tests.exercises.test_habits import HABITS
from tests.exercises.test_small_causes import SLIPS

PLUS_ONE = "def total(numbers):\n    return sum(numbers) + 1"
ODD = "def total(numbers):\n    return len(str(numbers)) ** 3"
RECURSIVE = replace(TOTAL, solution="def total(ns): return ns[0] + total(ns[1:]) if ns else 0")
SIBLINGS = """
def product(ns): return ns[0] * product(ns[1:]) if ns else 1
def total(ns):
    for n in ns:
        return n + product(ns[1:])
    return 0"""
LEFTOVER = "#§ cell old\nold = [1]\n#§ answer\ndef total(numbers):\n    return sum(old)"
OLD_AXES = "#§ cell old\n_, old = plt.subplots()\n#§ answer\nfig = plt.figure()\nold.plot([1, 2])"
DOUBLE = replace(
    value_exercise("4", also_for=["n = 7"]),
    starter="n = 2\nanswer = ...",
    solution="n = 2\nanswer = n * 2",
)
ONE_RUN = replace(GREETING, solution="print('Hello there')", cases=lambda: [()])

# What the other tables of programs leave out: an exercise, an answer, its cause and some words.
RARE = [
    (GREETING, "name = input()\nprint(name * 2 + name)", None, "cannot tell the cause. Work this"),
    (
        TOTAL,
        "def total(ns):\n    n = sum(ns)\n    ns.clear()\n    return n",
        "changes-argument",
        "",
    ),
    (
        COURSE.find("knight-move"),
        COURSE.find("knight-move").solution.replace(
            "a knight cannot jump from {start} to", "het paard kan niet springen van {start} naar"
        ),
        "mixed-languages",
        "e6` in English, but `het paard kan niet springen van h1 naar c2` in Dutch",
    ),
    (RECURSIVE, SIBLINGS, "calls-its-sibling", "line 5 calls `product`"),
    (
        TOTAL,
        LEFTOVER,
        "leftover-variable",
        "`old` is not a parameter or a variable of `total`",
    ),
    (
        GREETING,
        Submission(GREETING, "greet(input())", unseen=frozenset({"greet"})),
        "only-in-notebook",
        "`greet`",
    ),
    (
        PAIR,
        OLD_AXES,
        "axes-of-other-cell",
        "Line 2 uses `old`",
    ),
    (GREETING, "rows = [1] * 10**7", "too-much-memory", ""),
    (PATH, path("xs += [xs, xs]\nax.plot(xs, xs)"), "too-much-memory", ""),
    (GREETING, with_modules("import a", {"a": "\nn = m"}.get), "fails-in-module", "line 2 of a.py"),
    (GREETING, with_modules("import a", {"a": "if"}.get), "fails-in-module", "line 1 of a.py"),
    (GREETING, "PK\0", "not-python-text", ""),
    (GREETING, "(" * 500 + ")" * 500, "too-complex", ""),
    (GREETING, "x = 1\n" * 10_000, "source-too-large", ""),
    (GREETING, "import", None, "Python cannot read line 1"),
    (GREETING, "raise OSError(input())", None, "Python says: `Ada`"),
    (GREETING, "n = 0\nwhile n >= 0:\n    n += 1", "too-slow", "line 2 may be infinite"),
    (ONE_RUN, "print('Hello there!')", "extra-punctuation", "Your logic is right; only"),
    (ONE_RUN, "print(input())", "extra-input", "this exercise gives no input."),
    (replace(TOTAL, forbidden=["sum"]), TOTAL.solution, "borrows-the-work", ""),
    (value_exercise("2 + 2", work_out=True), "answer = 4", "typed-value", ""),
    (DOUBLE, "n = 5\nanswer = n * 2", "given-line-changed", "put it back: `n = 2`"),
    (DOUBLE, "n = 2\nanswer = n + 2", "right-for-one-value", "With `n = 7` they give `9`"),
    (DOUBLE, "n = 2\nanswer = [0, 2, 4][n]", "right-for-one-value", "they end with an error"),
    (TOTAL, "def total(ns):\n    at = 1\n    return sum(ns[at:])", "wrong-starting-value", ""),
    (
        string_correction.EXERCISE,
        r"import re; print(re.sub(r'\d(?!\d)', '', input()).title())",
        None,
        "Some digits are removed, but not all.",
    ),
    (
        COURSE.find("is-jump"),
        "def is_jump(a, b): return columns_apart(a, b) * rows_apart(a, b) in [2, 35, 42]",
        None,
        "It finds every jump, but also accepts other moves, with distances such as 5 and 7",
    ),
    (GREETING, 'print(f"Hello {your name}")', "broken-f-string", ""),
    (GREETING, 'names = ["Ada"() "Bo", "Cy"]', "missing-comma", ""),
    (GREETING, "names = [name for name names]", "broken-for", ""),
    (value_exercise("1"), "anwser = 1", "missing-variable", ""),
    (
        value_exercise("2", judge=lambda n: (n % 2 and "Odd.") or None),
        "answer = 1",
        "breaks-a-rule",
        "",
    ),
    (value_exercise("(1,)"), "answer = 1, 2", None, "It must have 1 item, but it has 2."),
    (value_exercise("(1, 2)"), "answer = 1, 3", None, "Its second item, `3`, is not right."),
    (value_exercise("[1, 2]"), "answer = [1, 2, 3]", None, "`3` does not belong in it."),
    (value_exercise("[1, 2]"), "answer = [1]", None, "Something is missing from it."),
    (value_exercise("1"), "answer = 2", None, "That is not the right value."),
    (
        replace(TOTAL, solution="def total(ns): return ns", mistakes=()),
        "def total(ns):\n    return [n for n in ns if str(n) in '1245']",
        "wrong-answer-returned",
        "`3` is missing.",
    ),
]


def modules():
    for package in (lessontutor, chesslessons.exercises):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            # A host imports all of Python, for the sandbox, and the other needs a browser.
            if ".hosts." not in module.name and not module.name.endswith(".browser"):
                yield importlib.import_module(module.name)


def declared(kind):
    """Every cause or clue that a module holds, by itself or in a table."""
    values = [value for module in modules() for value in vars(module).values()]
    values += [item for table in values if isinstance(table, dict) for item in table.values()]
    values += [item for table in values if isinstance(table, tuple) for item in table]
    values += [clue.cause for clue in values if isinstance(clue, Clue)]
    return {value for value in values if isinstance(value, kind)}


def facts_of(cause):
    return {name for _, name, _, _ in Formatter().parse(cause.message) if name}


def test_each_report_of_a_cause_gives_the_facts_that_its_message_needs():
    reports = 0
    for module in modules():
        for node in ast.walk(ast.parse(Path(module.__file__).read_bytes())):
            match node:
                case ast.Call(ast.Attribute(ast.Name(name), "at" | "found" as how), _, facts):
                    if isinstance(cause := vars(module).get(name), Cause):
                        given = {fact.arg for fact in facts} | ({"line"} if how == "at" else set())
                        assert facts_of(cause) <= given, f"{module.__name__}:{node.lineno}"
                        reports += 1
    assert reports > 250


def test_each_pattern_of_a_clue_gives_the_facts_that_its_message_needs():
    patterns = [(clue.cause, pattern) for clue in declared(Clue) for pattern in clue.patterns]
    assert len(patterns) > 100
    for cause, pattern in patterns:
        assert facts_of(cause) == set(re.compile(pattern).groupindex), cause.id


@pytest.mark.parametrize(("exercise", "answer", "mistake", "words"), RARE, ids=range(len(RARE)))
def test_a_rare_cause_is_named(exercise, answer, mistake, words):
    verdict = judge_source(exercise, answer) if isinstance(answer, str) else judge(answer)
    assert (verdict.passed, verdict.mistake) == (False, mistake)
    assert words in verdict.message


def test_every_cause_is_triggered_by_a_program():
    """Other tests hold each of these tables, and the transcript, to what the checker says."""
    said = transcript.stored().values()
    tables = (
        RARE + SLIPS + WRONG_PLOTS + WRONG_VALUES + WEAK_TESTS + WRONG_ANSWERS + BLAMED + HABITS
    )
    ids = {entry.cause for entry in said}
    ids |= {row[-2] for row in tables + WRONG_ORDERS + WRONG_TABLES}
    ids |= {row[-1] for row in WRONG_TOTALS} | {row[2] for row in ADVICE + COMPARED}
    words = [entry.words for entry in said] + [row[-1] for row in RARE + WRONG_ORDERS]
    words += [verdict_on(*row[:3]).message for row in WRONG]
    words += [row[3].replace("\\", "") for row in COMPARED]

    def is_said(cause):
        """A cause that follows a symptom adds its words, and leaves the id to the symptom."""
        phrases = [part.strip(" .,`") for part in re.split(r"\{.*?\}|(?<=\.) ", cause.message)]
        return any(phrase in text for phrase in phrases if len(phrase) > 12 for text in words)

    ids |= {"cell-failed", "from-another-value"}  # They take a kernel: see tests/notebook/.
    causes = declared(Cause)
    ids |= {cause.id for cause in causes if is_said(cause)}
    assert len(causes) > 350
    assert {cause.id for cause in causes if cause.id} - ids == set()


def test_a_message_is_filled_with_facts_and_names_lines_of_other_cells():
    cause = Cause("x", "Line {line} has `{part}`, as line {first_line} has.")
    code = replace(Code.of("a = 1\nb = a + 1"), other_cells=((1, "f"),))
    found = cause.at(code, 1, part="{0} {line}", first_line=1)
    assert (found.text, found.line) == ("Line 1 has `{0} {line}`, as line 1 has.", 1)
    part = code.every(ast.BinOp)[0]
    found = cause.at(code, part, part=part, first_line=1)
    assert found.text == "Line 1 of the cell with `f` has `a + 1`, as line 1 has."
    with pytest.raises(KeyError, match="first_line"):
        cause.at(code, part, part=part, frist_line=1)


def rule(cause, **more):
    return Rule(lambda attempt: cause.found(), **more)


SYMPTOM, LATE_SYMPTOM = (
    Cause(name, "Hm.", priority=Priority.SYMPTOM) for name in ("symptom", "late")
)
CAUSE = Cause("cause", "Here.")


@pytest.mark.parametrize(
    ("rules", "mistake"),
    [
        ((rule(SYMPTOM), rule(CAUSE)), "cause"),
        ((rule(SYMPTOM), rule(LATE_SYMPTOM)), "symptom"),
        ((rule(SYMPTOM), rule(CAUSE, until=Priority.SYMPTOM)), "symptom"),
        ((rule(CAUSE, kinds=Kind.PROGRAM), rule(CAUSE, runs=Run.CRASHED)), None),
    ],
)
def test_priority_and_kinds_make_the_choice(monkeypatch, rules, mistake):
    monkeypatch.setattr(diagnosis, "RULES", rules)
    assert judge_source(TOTAL, ODD).mistake == mistake


def test_an_exercise_may_report_plain_findings_and_suspects():
    def suspects(code):
        for node in code.every(ast.Constant):
            yield Suspect("extra-one", "Why {1}?", node.lineno, {node: "0"}, sure=False, bold=True)

    verdict = judge_source(replace(TOTAL, suspects=suspects), PLUS_ONE)
    assert (verdict.mistake, verdict.explanation, verdict.excerpt[0]) == (
        "extra-one",
        "Why {1}?",
        2,
    )
    verdict = judge_source(replace(TOTAL, pattern=lambda _: Finding("odd", "Odd.", 2)), ODD)
    assert (verdict.mistake, verdict.explanation, verdict.excerpt[0]) == ("odd", "Odd.", 2)


def broken(_):
    raise NameError("planted")


@pytest.mark.parametrize("part", ["suspects", "pattern", "RULES", "IN_ONE_LINE"])
def test_a_broken_rule_is_our_fault_and_the_others_go_on(monkeypatch, part):
    exercise = replace(TOTAL, **{part: broken}) if part.islower() else TOTAL
    if part == "RULES":
        monkeypatch.setattr(diagnosis, part, (Rule(broken), *RULES))
    if part == "IN_ONE_LINE":
        monkeypatch.setattr(slips, part, (broken, *slips.IN_ONE_LINE))
    with pytest.raises(NameError, match="planted"):
        judge_source(exercise, PLUS_ONE)
    monkeypatch.delenv(STRICT)
    verdict = judge_source(exercise, PLUS_ONE)
    assert (verdict.judged, verdict.mistake) == (True, "always-off")
    (note,) = verdict.notes
    assert "planted" in note
    assert "That fault is ours" in note


@pytest.mark.parametrize("terms", [200, 400])
def test_very_deep_code_has_no_known_cause_and_is_no_fault(terms, request):
    request.addfinalizer(partial(sys.setrecursionlimit, sys.getrecursionlimit()))
    sys.setrecursionlimit(1000)  # Python's own limit, which importing IPython may have raised.
    verdict = judge_source(GREETING, f"name = input()\nall = name{' + name' * terms}\nprint(all)")
    assert (verdict.judged, verdict.mistake, verdict.notes) == (True, None, ())
    assert "cannot tell the cause" in verdict.explanation


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (TOTAL, "seen = []\ndef total(ns):\n    seen.extend(ns)\n    return sum(seen)"),
        (GREETING, "name = input()\nprint('Hello', name[9])"),
        (GREETING, "if input() = 'Ada': print(1)"),
        (TOTAL, "def total(ns):\n    return sum(ns) if len(ns) / 100 == 0 else 0"),
    ],
)
def test_words_in_a_comment_are_no_evidence(exercise, source):
    commented = source.replace("\n", " # random\n") + ' # sys.argv, sqrt, f"{'
    plain, other = judge_source(exercise, source), judge_source(exercise, commented)
    assert (other.mistake, other.message) == (plain.mistake, plain.message)

"""Every program in attempts/ gets the right verdict, and every wrong one its true cause."""

import re
from random import Random

import pytest

from chesslessons.exercises import knight_move, string_correction
from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from tests.exercises import transcript
from tests.exercises.corpus import programs

PROGRAMS = list(programs())
SAID = transcript.stored()
# After a quote that is left open, `#` starts no comment.
WRONG = [program for program in PROGRAMS if program.label not in ("right", "unclosed-quote")]
COMMENTS = (
    "try some random squares",
    "sqrt of 0.5, as in sys.argv",
    'print(f"{a") is “wrong” on line 2',
    "else: if x = 1 && y => ...",
    "it's input() ) ] }",
)


def name(program):
    return f"{program.exercise}:{program.label}"


def sample(programs, size, quick):
    """A seeded sample, of which only the first few are in the quick run."""
    chosen = Random(0).sample(programs, size)
    return chosen[:quick] + [pytest.param(p, marks=pytest.mark.slow) for p in chosen[quick:]]


@pytest.mark.parametrize("program", sample(PROGRAMS, len(PROGRAMS), quick=20), ids=name)
def test_verdict(program):
    verdict = transcript.judged(program.exercise, program.source)
    assert transcript.said(verdict).cause == program.label
    assert re.search(program.pattern, verdict.message)
    if program.line:
        assert verdict.excerpt[0] == program.line
    transcript.assert_as_stored(verdict, SAID[transcript.key(program.exercise, program.source)])


@pytest.mark.parametrize("program", sample(WRONG, 80, quick=5), ids=name)
def test_a_comment_never_changes_a_diagnosis(program):
    choose = Random(program.source).choice
    lines = program.source.replace("#!", "").splitlines()
    source = "".join(f"{line}  # {choose(COMMENTS)}\n" for line in lines)
    plain, commented = (transcript.judged(program.exercise, s) for s in (program.source, source))
    assert transcript.said(commented) == transcript.said(plain)


def test_the_picture_marks_missing_and_extra_squares():
    source = knight_move.SOLUTION.replace("rows == 2", "rows == 0")
    alt = judge_source(knight_move.EXERCISE, source).picture().alt
    assert "misses (c2, c6, e2, e6)" in alt
    assert "refuse (c4, e4)" in alt


def test_is_jump_shares_the_patterns_and_the_picture():
    source = "def is_jump(a, b):\n    return (columns_apart(a, b), rows_apart(a, b)) == (1, 2)"
    verdict = judge_source(COURSE.find("is-jump"), source)
    assert verdict.mistake == "one-kind-of-l"
    assert "misses (c2)" in verdict.picture().alt


def test_the_message_does_not_hold_the_source():
    source = knight_move.SOLUTION.replace("rows == 2", "rows == 2 or 1")
    verdict = judge_source(knight_move.EXERCISE, source)
    line = source.split("\n")[6]
    assert line in verdict.text()
    assert line not in verdict.message


def test_both_ways_of_capitalising_agree_on_every_line():
    for (line,) in string_correction.lines():
        words = "".join(c for c in line if not c.isdigit()).split(" ")
        by_hand = " ".join(word[:1].upper() + word[1:] for word in words)
        assert by_hand == string_correction.corrected(line)

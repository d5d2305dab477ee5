"""No rule breaks on code that a beginner seldom writes. Under test, a rule that breaks raises."""

from pathlib import Path
from textwrap import indent

import pytest

from chesslessons.exercises import chess_moves, knight_move, string_correction
from lessontutor.checking.judge import judge_source
from lessontutor.diagnosis import edits, slips
from lessontutor.source.code import Code
from tests.checking.samples import GREETING, TOTAL, value_exercise

PIECES = Path(__file__).with_name("odd_code.txt").read_text(encoding="utf-8").split("\n\n")
OWN = (chess_moves.EXERCISE.function, knight_move.EXERCISE, string_correction.EXERCISE)


def test_every_suspect_can_be_worded():
    finders = (
        *slips.IN_ONE_LINE,
        *slips.IN_THE_FLOW,
        *edits.EDITS,
        *(each.suspects for each in OWN),
    )
    texts = [s.text for piece in PIECES for find in finders for s in find(Code.of(piece))]
    assert len(texts) > 200


@pytest.mark.slow
@pytest.mark.parametrize("piece", PIECES, ids=range(len(PIECES)))
def test_odd_code_gets_a_verdict(piece):
    body = indent(f"word = str(numbers)\n{piece}\nreturn len(word)", "    ")
    for exercise, source in (
        (GREETING, f"word = input()\n{piece}\nprint(word)"),
        (TOTAL, f"def total(numbers):\n{body}"),
        (value_exercise("1"), f"word = 'abc'\n{piece}\nanswer = word"),
    ):
        assert not Code.of(source).error
        verdict = judge_source(exercise, source)
        assert (verdict.judged, verdict.passed, verdict.notes) == (True, False, ())

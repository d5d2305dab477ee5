"""Likely mistakes in the small exercises get their true cause. The code is model-written."""

import re

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from lessontutor.judging.attempt import Attempt

CLOSED = """if short % 2 == 1 and long % 2 == 1 or short in [1, 2, 4]:
        return False
    return """
COUNTS = """counts = {}
    for end in knight_moves(starts[0]):
        system = system(end)
        counts[system] = 1
    return counts"""
ONE_GOOD_JUMP = """if len(path) != 64 or len(set(path)) != 64:
        return False
    for at in range(63):
        if path[at + 1] in knight_moves(path[at]):
            return True
    return False"""
APART = "columns_apart(a, b), rows_apart(a, b)"


def judged(exercise, parameters, body):
    found = COURSE.find(exercise)
    return judge_source(found, f"def {found.name}({parameters}):\n    {body}")


SLIPS = [
    (
        "remove-spaces",
        "s",
        "return ''.join(c for c in s if c != '')",
        "empty-for-space",
        "empty",
    ),
    ("remove-spaces", "s", "return s.replace('', '')", "empty-for-space", "line 2"),
    ("landing-systems", "starts", COUNTS, "redefined-builtin", "same name"),
    ("row-number", "s", "len = len(s)", "redefined-builtin", "`len`"),
    ("row-number", "s", "return int(s[1]) / 1", "wrong-type", "`//`"),
    ("colour-of", "s", "return sum % 2 == 0", "builtin-as-variable", "built-in function `sum`"),
    ("is-jump", "a, b", "return sum == 3", "builtin-as-variable", "built-in function `sum`"),
    ("colour-of", "s", "return s % 2 == 0", "remainder-of-text", "needs a number"),
    ("colour-of", "s", "return '%s' % (s, s)", "format-mismatch", "placeholders"),
    ("missed-squares", "path", "return path + 1", "mixed-types", "a list with a whole number"),
    ("missed-squares", "path", "return all_squares() - path", "list-minus-list", "sets"),
    (
        "possible-ends",
        "start",
        "return [square for end in all_squares() if end != start]",
        "misspelt-name",
        "did you mean `end`?",
    ),
    ("columns-apart", "a, b", "return ord(a[0]) - 97", "ignores-parameter", "depends on it"),
    ("columns-apart", "a, b", "return 11", "ignores-parameter", "never uses"),
    ("quadrant-pair", "s", "return 0, int(s[1]) ** 3", None, "second item, `1`"),
    ("is-tour", "path", ONE_GOOD_JUMP, "return-inside-loop", "line 6"),
    ("board-half", "s", "return 'top' if s[1] > '4' else 'botom'", "misspelt-text", "`'botom'`"),
    ("board-half", "s", "return 'tpo' if s[1] > '4' else 'bottom'", "misspelt-text", "`'tpo'`"),
    (
        "has-closed-tour",
        "short, long",
        CLOSED + "short == 3 and long in [4, 6, 8]",
        "inverted-condition",
        "line 4",
    ),
    (
        "has-closed-tour",
        "short, long",
        CLOSED + "short == 3 and long not in [4, 6, 8]",
        "wrong-answer-returned",
        "Line 4",
    ),
    ("is-jump", "a, b", f"return sum([{APART}]) == 3", "sum-is-three", "add up to 3"),
    ("missed-squares", "path", "return len(path) x 8", "x-for-times", "`*`"),
    (
        "shape-jumps",
        "s",
        "return knight_moves(s[0], rows=8)",
        "refused-argument",
        "line 2 gives in the call `knight_moves('a', rows=8)`",
    ),
]


@pytest.mark.parametrize(("exercise", "parameters", "body", "mistake", "words"), SLIPS)
def test_the_true_cause_is_named(exercise, parameters, body, mistake, words):
    verdict = judged(exercise, parameters, body)
    assert verdict.mistake == mistake
    assert words in verdict.message


UNSEEN = """seen, count = [], 0
    for s in squares:
        if s not in seen:
            count += square_colour(s) == "dark"
        seen.append(s)
    return count"""
LANDINGS = "return sum(square_colour(e) == colour for s in starts for e in knight_moves(s){})"
GIVES_UP = "if starts and {} == colour: return 0\n    " + LANDINGS.format("")
GLUED = """words = game.replace("\\n", "").replace(".", " ").split()
    letters = ["P" if word[0].islower() else word[0] for word in words]
    return "".join(letters).replace("O", "K").count(piece)"""
AT = "return [s for s in all_squares() if knight_distance(start, s) == jumps and {}]"

FALSE_CAUSES = [
    ("count-dark", "squares", UNSEEN, "compared with a number|tuple|`else`"),
    ("count-landings", "starts, colour", LANDINGS.format(" if e not in starts"), "compared|tuple"),
    ("count-landings", "starts, colour", GIVES_UP.format("square_colour(starts[0])"), "compared"),
    ("count-landings", "starts, colour", GIVES_UP.format("'dark'"), "compared|wrong variable"),
    ("is-jump", "a, b", f"return sorted([{APART}]) == [1, 2] or a == b", "inverted|variable"),
    ("real-moves", "game, piece", GLUED, "empty string"),
    ("pawn-moves", "moves", "return sum(m[0] in 'abcdefg' for m in moves.split())", "spelling"),
    ("row-number", "s", "return float(s[1])", "`/`"),
    ("row-number", "s", "return float('nan')", "another answer"),
    ("row-number", "s", "return [float('nan')]", "another answer"),
    ("squares-at", "start, jumps", AT.format("s != start"), "wrong variable|inverted"),
    ("squares-at", "start, jumps", AT.format("jumps > 0"), "nearly right"),
]


@pytest.mark.parametrize(("exercise", "parameters", "body", "words"), FALSE_CAUSES)
def test_a_slip_that_is_not_there_is_not_named(exercise, parameters, body, words):
    verdict = judged(exercise, parameters, body)
    assert not verdict.passed and verdict.happened
    assert not re.search(words, verdict.message)


def test_a_list_of_one_item_is_a_list_and_not_a_search():
    verdict = judge_source(COURSE.find("split-moves"), 'prediction = ["Nf3"]')
    assert verdict.mistake == "wrong-type"


def test_an_unknown_variable_is_not_taken_for_a_function():
    verdict = judged("missed-squares", "path", "all_squares()\n    return square")
    assert "all_squares" not in verdict.explanation


def test_a_repair_that_refuses_every_jump_is_not_believed():
    verdict = judged("is-jump", "a, b", "return columns_apart(a, b) + rows_apart(a, b) == 3")
    assert verdict.mistake == "sum-is-three"
    assert "`+`" not in verdict.message


@pytest.mark.parametrize(
    ("test", "mistake"),
    [("(column + row) % 2 == 2", "wrong-number"), ("column + row % 2 == 0", "missing-brackets")],
)
def test_a_repair_outranks_a_known_mistake_that_any_slip_could_equal(test, mistake):
    start = "column, row = ord(s[0]) - 96, int(s[1])"
    verdict = judged("colour-of", "s", f"{start}\n    return 'dark' if {test} else 'light'")
    assert verdict.mistake == mistake
    assert ("brackets" in verdict.message) == (mistake == "missing-brackets")


def test_a_search_may_run_off_its_end():
    body = "for end in free_moves(path, size)[:0]:\n        return [end]"
    verdict = judged("backtrack", "path, size", body)
    assert not verdict.passed and "Every path" not in verdict.message


def test_a_cure_found_as_time_runs_out_is_still_doubted(monkeypatch):
    def last_moment(attempt, repair, cures=Attempt.is_cured_by):
        is_cured = cures(attempt, repair)
        attempt._deadline = 0 if is_cured else float("inf")
        return is_cured

    monkeypatch.setattr(Attempt, "is_cured_by", last_moment)
    verdict = judged("squares-at", "start, jumps", AT.format("s != start"))
    assert "wrong variable" not in verdict.message

"""An output whose answer is right, or cannot be read, but whose words are not."""

import re
from dataclasses import replace
from decimal import Decimal

from lessontutor.diagnosis import known
from lessontutor.diagnosis.causes import Cause, Clue, Finding
from lessontutor.diagnosis.printing import NONE_IS_PRINTED, printed_by_line
from lessontutor.diagnosis.texts import difference
from lessontutor.judging.attempt import Attempt


def wrong_wording(attempt: Attempt) -> Finding | None:
    exercise, failure = attempt.program.exercise, attempt.failure
    actual, expected = attempt.answer(failure), attempt.expected(failure)
    if not exercise.meaning:
        if attempt.once(known.same_answers):
            return None
        is_logic_right = _only_surroundings_differ(attempt) or _only_capitals_differ(attempt)
    elif attempt.task.meaning(actual) is None or attempt.means_right(failure):
        is_logic_right = attempt.complete and all(map(attempt.means_right, attempt.failures))
    else:
        return None
    found = _numbers_written_otherwise(attempt) or _notation(actual, expected)
    if not found and actual and expected and (exercise.meaning or is_logic_right):
        found = difference(actual, expected, failure.case)
    if not found:
        return None
    if is_logic_right:
        found = replace(found, text=f"{_praise(attempt)} {found.text}")
    if pieces := printed_by_line(attempt):
        line = pieces[-1].line
        found = replace(found.adding(f"Look at line {attempt.code.name_line(line)}."), line=line)
    return found


def _praise(attempt: Attempt) -> str:
    runs, cases = len(attempt.trials), attempt.program.exercise.cases_are
    where = f" on all {runs:,} {cases}" if runs > 1 else ""
    return f"Your logic is right{where}; only the wording differs."


def _outputs(attempt: Attempt) -> list[tuple[str, str]]:
    return [(attempt.answer(trial), attempt.expected(trial)) for trial in attempt.trials]


def _only_surroundings_differ(attempt: Attempt) -> bool:
    """Say whether each output is the right one, with always the same words around it."""
    pairs = _outputs(attempt)
    example, answer = max(pairs, key=lambda pair: len(pair[1]))
    head, _, tail = example.partition(answer) if answer else (example, "", "")
    if re.search(r"[\w-]$", head) or re.match(r"\w", tail):
        return False  # What touches the answer, as a minus sign does, is a part of it.
    return all(
        theirs.replace(" ", "") == (head + ours + tail).replace(" ", "") for theirs, ours in pairs
    )


def _only_capitals_differ(attempt: Attempt) -> bool:
    """Where every answer is one of a few words, their capitals are wording too."""
    pairs = _outputs(attempt)
    are_few = 2 * len({ours for _, ours in pairs}) < min(len(pairs), 8)
    return are_few and all(theirs.lower() == ours.lower() for theirs, ours in pairs)


NUMBER_WRITTEN_OTHERWISE = Cause(
    "number-written-otherwise",
    "The numbers are all right, but `{theirs}` must be written as `{ours}`.",
)
_NUMBER = re.compile(r"[0-9]{1,14}(?:\.[0-9]{1,14})?")


def _numbers_written_otherwise(attempt: Attempt) -> Finding | None:
    """Find outputs that differ only in how their numbers are written, as `1.0` and `1` do."""
    pairs = [(attempt.answer(trial), attempt.expected(trial)) for trial in attempt.failures]
    if not attempt.complete or any(_evened(theirs) != _evened(ours) for theirs, ours in pairs):
        return None
    actual, expected = pairs[0]
    for theirs, ours in zip(_NUMBER.findall(actual), _NUMBER.findall(expected), strict=False):
        if theirs != ours:
            return NUMBER_WRITTEN_OTHERWISE.found(theirs=theirs, ours=ours)
    return None


def _evened(text: str) -> str:
    return _NUMBER.sub(lambda number: f"{Decimal(number[0]).normalize():f}", text)


NOTATIONS = (
    Clue(
        Cause(
            "missing-f-prefix",
            "`{text:.40}` is printed with its curly brackets: the f-string's `f` is missing before "
            "the quote.",
        ),
        r"(?P<text>\{[A-Za-z_][^{}]*\})",
    ),
    Clue(
        Cause(
            "placeholder-not-filled",
            "The placeholder `{text}` is printed as it is. Filling it in needs `format`, `%` or an "
            "f-string.",
        ),
        r"(?P<text>\{\d?\}|%[sd])",
    ),
    Clue(
        Cause(
            "method-not-called",
            "That function or method is used without being called. Its round brackets "
            "(parentheses) are missing: `()`.",
        ),
        r"<(built-in |bound )?(function|method)",
    ),
    Clue(
        Cause(
            "prints-a-generator",
            "A generator, `map` or `filter` is printed itself, not its items. `join` puts those "
            "together.",
        ),
        r"<(generator|map|filter)",
    ),
    Clue(
        Cause(
            "prints-a-tuple",
            "The brackets and commas show that a tuple is printed. Join text with `+` or an "
            "f-string.",
        ),
        r"^\((['\"].*|-?\d+),.*\)$",
    ),
    Clue(
        Cause(
            "prints-a-list",
            "The square brackets show that a list is printed, not a string. `join` makes text of "
            "its items.",
        ),
        r"\[('.*'|-?\d+(, -?\d+)+)\]",
    ),
    Clue(Cause("prints-none", "`None` is printed" + NONE_IS_PRINTED), r"\bNone\b"),
)


def _notation(actual: str, expected: str) -> Finding | None:
    """Find a piece of Python's own notation in an output, unless the right output has it too."""
    for clue in NOTATIONS:
        if (found := clue.find(actual)) and not clue.find(expected):
            return found
    return None

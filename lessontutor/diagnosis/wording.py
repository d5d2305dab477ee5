"""The exact difference between two texts, invisible differences included."""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import chain, count

from lessontutor.diagnosis.causes import Facts, Findings
from lessontutor.diagnosis.programs import printed_by_line
from lessontutor.diagnosis.words import matching, say
from lessontutor.judging.attempt import Attempt
from lessontutor.values import cut

_NUMBER = r"[0-9]{1,14}(?:\.[0-9]{1,14})?"
_MARKS = {".": "full stop (period)", ",": "comma", "!": "exclamation mark", ":": "colon"}
_MARKS |= dict.fromkeys("'\"", "quotes")


def wrong_wording(attempt: Attempt) -> Findings:
    """Explain an output whose answer is right, or cannot be read, but whose words are not."""
    exercise, failure = attempt.program.exercise, attempt.failure
    actual, expected = attempt.answer(failure), attempt.expected(failure)
    if exercise.meaning:
        is_right = attempt.complete and all(map(attempt.means_right, attempt.failures))
        if attempt.task.meaning(actual) is not None and not attempt.means_right(failure):
            return
    else:
        # Here the whole output is the answer, so only what stands around it is wording.
        pairs = [(attempt.answer(trial), attempt.expected(trial)) for trial in attempt.trials]
        longest = max(pairs, key=lambda pair: len(pair[1]))
        head, _, tail = longest[0].partition(longest[1] or "\0")
        is_right = not re.search(r"[\w-]$", head) and not re.match(r"\w", tail)
        is_right &= all(t.replace(" ", "") == (head + o + tail).replace(" ", "") for t, o in pairs)
        # Where every answer is one of a few words, their capitals are wording too.
        is_few = 2 * len({ours for _, ours in pairs}) < min(len(pairs), 8)
        is_right |= is_few and all(theirs.lower() == ours.lower() for theirs, ours in pairs)
    ours = [cause for cause, _ in matching("notation in an output", expected)]
    theirs = (pair for pair in matching("notation in an output", actual) if pair[0] not in ours)
    causes: Findings = (cause.found(cut(match[0], 40), shown=True) for cause, match in theirs)
    if actual and expected and (exercise.meaning or is_right):
        causes = chain(causes, difference(actual, expected, failure.case))
    for found in chain(_numbers_written(attempt), causes):
        runs, line = len(attempt.trials), (printed_by_line(attempt) or [(0, "")])[-1][0]
        facts: Facts = {"is_right": is_right, "runs": is_right and runs > 1 and runs}
        facts["are"] = exercise.cases_are
        told = say.wrong_wording.at(attempt.code, line, difference=found.text, **facts)
        yield replace(found, text=told.text, line=line)


def difference(actual: str, expected: str, typed: tuple[str, ...] = ()) -> Findings:
    """Name the first difference between a text and the right one."""
    for at, odd in enumerate(actual):
        if odd not in " " + expected and (odd.isspace() or not odd.isprintable()):
            name = unicodedata.name(odd, "control character").lower()
            name = {"\t": "tab", "\n": "line break"}.get(odd, name)
            yield say.invisible_character.found(name, _after(actual[:at]))
    if actual != expected and actual.replace(" ", "") == expected.replace(" ", ""):
        yield from _spacing(actual, expected)
    if _letters(actual) == _letters(expected):
        for start, end, our_start, our_end in _changes([*actual.lower()], [*expected.lower()]):
            place = "at the end" if end == len(actual) else _after(actual[:start])
            theirs, ours = actual[start:end].strip(), expected[our_start:our_end].strip()
            cause = say.extra_punctuation if theirs else say.missing_punctuation
            if mark := theirs or ours:
                yield cause.found(place, _MARKS.get(mark, "mark"), mark, right=ours)
        for theirs, ours in zip(actual.split(), expected.split(), strict=False):
            if theirs != ours and theirs.lower() == ours.lower():
                yield say.wrong_case.found(theirs, ours)
    if actual.split() != expected.split():
        yield from _words(actual.split(), expected.split(), " ".join(typed).split())


def _numbers_written(attempt: Attempt) -> Findings:
    """Find outputs that differ only in how their numbers are written, as `1.0` and `1` do."""

    def evened(text: str) -> str:
        return re.sub(_NUMBER, lambda number: f"{Decimal(number[0]).normalize():f}", text)

    pairs = [(attempt.answer(trial), attempt.expected(trial)) for trial in attempt.failures]
    if attempt.complete and all(evened(theirs) == evened(ours) for theirs, ours in pairs):
        numbers = zip(*(re.findall(_NUMBER, text) for text in pairs[0]), strict=False)
        yield from (say.number_written_otherwise.found(a, b) for a, b in numbers if a != b)


def _spacing(actual: str, expected: str) -> Findings:
    at = next(at for at in count() if actual[at : at + 1] != expected[at : at + 1])
    start, rest, right_rest = actual[:at], actual[at:], expected[at:]
    following = rest.lstrip()[:1]
    if not rest.startswith(" "):
        yield say.missing_space.found(_after(start), (right_rest.split() or ["the end"])[0])
    elif start.endswith(" "):
        yield say.double_space.found(_after(start))
    elif not following:
        yield say.extra_space.found(trailing=True)
    elif not (following.isalpha() and start[-1:].isalpha()):  # That is a word in two halves.
        mark = start and _MARKS.get(following)
        place = f"before the {mark}" if mark else _after(start)
        yield say.extra_space.found(place=place, inside=bool(start))


def _words(theirs: list[str], ours: list[str], typed: list[str]) -> Findings:
    if sorted(map(_letters, theirs)) == sorted(map(_letters, ours)):
        pairs = zip(theirs, ours, strict=True)
        if moved := [b.rstrip(".") for a, b in pairs if _letters(a) != _letters(b)]:
            yield say.wrong_order.found(one=moved[0], other=moved[-1])
    start, end, our_start, our_end = _changes(theirs, ours)[0]
    have, want = cut(" ".join(theirs[start:end]), 50), " ".join(ours[our_start:our_end])
    place = _after(" ".join(theirs[:start]))
    if not have:
        yield say.missing_words.found(want, place)
    if not want:
        yield say.extra_text.found(place, have)
    if want.rstrip(".") in typed and _letters(have) != _letters(want):
        yield say.input_not_repeated.found(have, want.rstrip("."))
    yield say.wrong_words.found(have, want)


def _changes(theirs: list[str], ours: list[str]) -> list[tuple[int, int, int, int]]:
    """Give the start and the end of each stretch that differs, in theirs and in ours."""
    stretches = SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes()
    return [stretch[1:] for stretch in stretches if stretch[0] != "equal"]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _after(text: str) -> str:
    return f"after `{cut(text.split()[-1], 30)}`" if text.split() else "at the start"

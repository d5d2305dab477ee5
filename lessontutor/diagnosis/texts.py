"""The exact difference between two texts, invisible differences included."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.values import cut

_MARKS = {".": "full stop (period)", ",": "comma", "!": "exclamation mark", ":": "colon"}
_MARKS |= {"'": "quotes", '"': "quotes"}


def difference(actual: str, expected: str, typed: Sequence[str] = ()) -> Finding | None:
    """Name the first difference between a text and the right one, the smallest kinds first."""
    return (
        _invisible(actual, expected)
        or _spacing(actual, expected)
        or _punctuation(actual, expected)
        or _capitals(actual, expected)
        or _swapped_words(actual.split(), expected.split())
        or _other_words(actual.split(), expected.split(), " ".join(typed).split())
    )


INVISIBLE = Cause("invisible-character", "There is an invisible character, a {name}, {place}.")


def _invisible(actual: str, expected: str) -> Finding | None:
    for at, odd in enumerate(actual):
        if odd not in " " + expected and (odd.isspace() or not odd.isprintable()):
            name = {"\t": "tab", "\n": "line break"}.get(odd)
            name = name or unicodedata.name(odd, "control character").lower()
            return INVISIBLE.found(name=name, place=_after(actual[:at]))
    return None


_COMMAS = "In `print`, each comma adds a space of its own."
MISSING_SPACE = Cause(
    "missing-space",
    "A space is missing {place}, before `{word}`. `+` joins texts with no space between them.",
)
DOUBLE_SPACE = Cause("double-space", "There are two spaces {place}, not one. " + _COMMAS)
EXTRA_SPACE = Cause("extra-space", "There is an extra space {place}.")


def _spacing(actual: str, expected: str) -> Finding | None:
    if actual == expected or actual.replace(" ", "") != expected.replace(" ", ""):
        return None
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(actual, expected, strict=False))
    start = "".join(character for character, _ in alike)
    rest, right_rest = actual.removeprefix(start), expected.removeprefix(start)
    following = rest.lstrip()[:1]
    if not rest.startswith(" "):
        word = right_rest.split()[0] if right_rest.strip() else "the end"
        return MISSING_SPACE.found(place=_after(start), word=word)
    if start.endswith(" "):
        return DOUBLE_SPACE.found(place=_after(start))
    if not following:
        return EXTRA_SPACE.found(place="at the end of the line")
    if not start:
        return EXTRA_SPACE.found(place="at the start")
    if following.isalpha() and start[-1].isalpha():
        return None  # That is a word in two halves, and is better told as a wrong word.
    place = f"before the {_MARKS[following]}" if following in _MARKS else _after(start)
    return EXTRA_SPACE.found(place=place).adding(_COMMAS)


MISSING_PUNCTUATION = Cause("missing-punctuation", "The {name} `{mark}` is missing {place}.")
EXTRA_PUNCTUATION = Cause(
    "extra-punctuation", "There is extra punctuation {place}: the {name} `{mark}`{instead}."
)


def _punctuation(actual: str, expected: str) -> Finding | None:
    if _letters(actual) != _letters(expected):
        return None
    for own, right in _changes(actual.lower(), expected.lower()):
        place = "at the end" if own.stop == len(actual) else _after(actual[: own.start])
        theirs, ours = actual[own].strip(), expected[right].strip()
        if theirs:
            name, instead = _MARKS.get(theirs, "mark"), f", in place of `{ours}`" if ours else ""
            return EXTRA_PUNCTUATION.found(place=place, name=name, mark=theirs, instead=instead)
        if ours:
            return MISSING_PUNCTUATION.found(place=place, name=_MARKS.get(ours, "mark"), mark=ours)
    return None


WRONG_CASE = Cause(
    "wrong-case",
    "Capital and lower-case letters matter: you have `{theirs}` where it must be `{ours}`.",
)


def _capitals(actual: str, expected: str) -> Finding | None:
    if _letters(actual) != _letters(expected):
        return None
    for theirs, ours in zip(actual.split(), expected.split(), strict=False):
        if theirs != ours and theirs.lower() == ours.lower():
            return WRONG_CASE.found(theirs=theirs, ours=ours)
    return None


SWAPPED_WORDS = Cause(
    "wrong-order", "The items are right, but in the wrong order. `{one}` and `{other}` are swapped."
)


def _swapped_words(theirs: list[str], ours: list[str]) -> Finding | None:
    if sorted(map(_letters, theirs)) != sorted(map(_letters, ours)):
        return None
    pairs = zip(theirs, ours, strict=True)
    moved = [right.rstrip(".") for own, right in pairs if _letters(own) != _letters(right)]
    return SWAPPED_WORDS.found(one=moved[0], other=moved[-1]) if moved else None


MISSING_WORDS = Cause(
    "missing-words", "The sentence must be exact, and `{ours}` is missing {place}."
)
EXTRA_TEXT = Cause(
    "extra-text",
    "There is extra text {place}: `{theirs}`. Print only the answer, with no label or other words.",
)
INPUT_NOT_REPEATED = Cause(
    "input-not-repeated",
    "The sentence has `{theirs}` where it must repeat the input `{ours}`. Print the variable that "
    "still holds what was typed: not fixed text, its name in quotes, or another variable.",
)
WRONG_WORDS = Cause(
    "wrong-words",
    "You have `{theirs}` where it must be `{ours}`. The words and spelling must be exact.",
)


def _other_words(actual: list[str], expected: list[str], typed: list[str]) -> Finding | None:
    if actual == expected:
        return None
    own, right = _changes(actual, expected)[0]
    theirs, ours = cut(" ".join(actual[own]), 50), " ".join(expected[right])
    place = _after(" ".join(actual[: own.start]))
    if not theirs:
        return MISSING_WORDS.found(ours=ours, place=place)
    if not ours:
        return EXTRA_TEXT.found(theirs=theirs, place=place)
    if ours.rstrip(".") in typed and _letters(theirs) != _letters(ours):
        return INPUT_NOT_REPEATED.found(theirs=theirs, ours=ours.rstrip("."))
    return WRONG_WORDS.found(theirs=theirs, ours=ours)


def _changes(theirs: Sequence[str], ours: Sequence[str]) -> list[tuple[slice, slice]]:
    """Give each stretch that differs: its place in theirs, and in ours."""
    stretches = SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes()
    return [
        (slice(start, end), slice(our_start, our_end))
        for how, start, end, our_start, our_end in stretches
        if how != "equal"
    ]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _after(text: str) -> str:
    return f"after `{cut(text.split()[-1], 30)}`" if text.split() else "at the start"

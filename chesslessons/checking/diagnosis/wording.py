"""The exact difference between two texts, invisible differences included."""

import re
import unicodedata
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain, count

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.causes import Cause, Findings
from chesslessons.checking.diagnosis import shared
from chesslessons.checking.diagnosis.printing import printed_by_line
from chesslessons.checking.values import cut

# Python's own notation in an output. {0} is what the pattern finds.
BY_NOTATION = {
    r"\{[A-Za-z_][^{}]*\}": Cause(
        "missing-f-prefix",
        "`{0}` is printed with its curly brackets. They are filled in only in an f-string: the `f` "
        "before the opening quote is missing.",
    ),
    r"\{\d?\}|%[sd]": Cause(
        "placeholder-not-filled",
        "The placeholder `{0}` is printed as it is. The values are never put in: that needs "
        "`format`, `%` or an f-string.",
    ),
    r"<(built-in |bound )?(function|method)": shared.METHOD_NOT_CALLED,
    r"<(generator|map|filter)": Cause(
        "prints-a-generator",
        "A generator, `map` or `filter` is printed itself, not its items. Put them together first, "
        "for example with `join`.",
    ),
    r"^\(['\"].*,.*\)$": Cause(
        "prints-a-tuple",
        "The brackets, quotes and commas show that a tuple is printed. Commas join text only "
        "directly inside `print(...)`; elsewhere use `+` or an f-string.",
    ),
    r"\[('.*'|\d+, \d+)\]": Cause(
        "prints-a-list",
        "The square brackets show that a list is printed, not a string. `join` puts the items of a "
        "list together as text.",
    ),
    r"\bNone\b": shared.PRINTS_NONE,
}
INVISIBLE_CHARACTER = Cause("invisible-character", "There is an invisible character, a {0}, {1}.")
WRONG_CASE = Cause(
    "wrong-case",
    "Capital and lower-case letters matter: you have `{0}` where it must be `{1}`.",
)
MISSING_SPACE = Cause(
    "missing-space",
    "A space is missing {0}, before `{1}`. `+` joins texts with no space between them.",
)
DOUBLE_SPACE = Cause(
    "double-space",
    "There are two spaces {0}, where there must be one. In `print`, each comma adds a space of its "
    "own.",
)
EXTRA_PUNCTUATION = Cause(
    "extra-punctuation",
    "There is extra punctuation {0}: the {1} `{2}`[right?, where it must be `{right}`].",
)
MISSING_PUNCTUATION = Cause("missing-punctuation", "The {1} `{2}` is missing {0}.")
EXTRA_TEXT = Cause(
    "extra-text",
    "There is extra text {0}: `{1}`. Print only the answer, with no label or other words.",
)
NOT_THE_SENTENCE = Cause(
    "not-the-sentence",
    "The exercise asks for the whole sentence, in exactly the format and words of the example.",
)
MISSING_WORDS = Cause("missing-words", "The sentence must be exact, and `{0}` is missing {1}.")
INPUT_NOT_REPEATED = Cause(
    "input-not-repeated",
    "The sentence has `{0}` where it must repeat the input `{1}`. Print the variable that still "
    "holds what was typed: not fixed text, its name in quotes, or another variable.",
)
WRONG_WORDS = Cause(
    "wrong-words",
    "You have `{0}` where it must be `{1}`[is_split?, spelt as one word]. The words and their "
    "spelling must be exactly those of the example.",
)

_MARKS = {".": "full stop (period)", ",": "comma", "!": "exclamation mark", ":": "colon"}
_MARKS |= dict.fromkeys("'\"", "quotes")


def wrong_wording(attempt: Attempt) -> Findings:
    """Explain an output whose answer is right, or cannot be read, but whose words are not."""
    exercise, failure = attempt.program.exercise, attempt.failure
    actual, expected = attempt.answer(failure), attempt.expected(failure)
    if exercise.meaning:
        logic_is_right = attempt.complete and all(map(attempt.means_right, attempt.failures))
        if attempt.task.meaning(actual) is not None and not attempt.means_right(failure):
            return
    else:
        # Here the whole output is the answer, so only what stands around it is wording.
        pairs = [(attempt.answer(trial), attempt.expected(trial)) for trial in attempt.trials]
        around = {theirs.replace(ours, "\0", 1) for theirs, ours in pairs if len(ours) > 8}
        logic_is_right = len(around) == 1 and all(ours in theirs for theirs, ours in pairs)
    causes = _notation(actual, expected)
    if actual and expected and (exercise.meaning or logic_is_right):
        causes = chain(causes, difference(actual, expected, failure.case))
    for found in causes:
        text, runs = found.text, len(attempt.trials)
        if logic_is_right:
            cases = f" on all {runs:,} {exercise.cases_are}" if runs > 1 else ""
            text = f"Your logic is right{cases}; only the wording differs. {text}"
        line, _ = (printed_by_line(attempt) or [(0, "")])[-1]
        if line:
            text += f" Look at line {attempt.code.name_line(line)}."
        yield replace(found, text=text, line=line)


def difference(actual: str, expected: str, typed: tuple[str, ...] = ()) -> Findings:
    """Name the first difference between a text and the right one."""
    for at, odd in enumerate(actual):
        if odd not in " " + expected and (odd.isspace() or not odd.isprintable()):
            name = unicodedata.name(odd, "control character").lower()
            name = {"\t": "tab", "\n": "line break"}.get(odd, name)
            yield INVISIBLE_CHARACTER.found(name, _after(actual[:at]))
    if actual != expected and actual.replace(" ", "") == expected.replace(" ", ""):
        yield from _spacing(actual, expected)
    if _letters(actual) == _letters(expected):
        yield from _punctuation(actual.lower(), expected.lower(), actual)
        for theirs, ours in zip(actual.split(), expected.split(), strict=False):
            if theirs != ours and theirs.lower() == ours.lower():
                yield WRONG_CASE.found(theirs, ours)
    if actual != expected and expected and expected in actual:
        before, _, after = actual.partition(expected)
        side = "before the answer" if before else "after the answer"
        yield EXTRA_TEXT.found(side, cut(before or after, 50))
    if actual.split() != expected.split():
        yield from _words(actual.split(), expected.split(), " ".join(typed).split())


def _notation(actual: str, expected: str) -> Findings:
    for pattern, cause in BY_NOTATION.items():
        if (match := re.search(pattern, actual)) and not re.search(pattern, expected):
            yield cause.found(cut(match[0], 40), shown=True)


def _spacing(actual: str, expected: str) -> Findings:
    at = next(at for at in count() if actual[at : at + 1] != expected[at : at + 1])
    start, rest, right_rest = actual[:at], actual[at:], expected[at:]
    following = rest.lstrip()[:1]
    if not rest.startswith(" "):
        yield MISSING_SPACE.found(_after(start), (right_rest.split() or ["the end"])[0])
    elif start.endswith(" "):
        yield DOUBLE_SPACE.found(_after(start))
    elif not following:
        yield shared.EXTRA_SPACE.found(trailing=True)
    elif following.isalpha() and start[-1:].isalpha():
        head = start.split()[-1]
        halves, word = f"{head} {rest.split()[0]}", head + right_rest.split()[0]
        yield WRONG_WORDS.found(halves, word, is_split=True)
    else:
        mark = start and _MARKS.get(following)
        place = f"before the {mark}" if mark else _after(start)
        yield shared.EXTRA_SPACE.found(place=place, inside=bool(start))


def _punctuation(actual: str, expected: str, written: str) -> Findings:
    for start, end, our_start, our_end in _changes(list(actual), list(expected)):
        theirs, ours = actual[start:end].strip(), expected[our_start:our_end].strip()
        place = "at the end" if end == len(actual) else _after(written[:start])
        if theirs:
            yield EXTRA_PUNCTUATION.found(place, _MARKS.get(theirs, "mark"), theirs, right=ours)
        if ours:
            yield MISSING_PUNCTUATION.found(place, _MARKS.get(ours, "mark"), ours)


def _words(theirs: list[str], ours: list[str], typed: list[str]) -> Findings:
    if sorted(map(_letters, theirs)) == sorted(map(_letters, ours)):
        pairs = zip(theirs, ours, strict=True)
        if moved := [b.rstrip(".") for a, b in pairs if _letters(a) != _letters(b)]:
            yield shared.WRONG_ORDER.found(one=moved[0], other=moved[-1])
    if 2 * sum(word in theirs for word in ours) < len(ours) and len(theirs) < len(ours) - 1:
        yield NOT_THE_SENTENCE.found()
    start, end, our_start, our_end = _changes(theirs, ours)[0]
    have, want = cut(" ".join(theirs[start:end]), 50), " ".join(ours[our_start:our_end])
    place = _after(" ".join(theirs[:start]))
    if not have:
        yield MISSING_WORDS.found(want, place)
    if not want:
        yield EXTRA_TEXT.found(place, have)
    if want.rstrip(".") in typed and _letters(have) != _letters(want):
        yield INPUT_NOT_REPEATED.found(have, want.rstrip("."))
    yield WRONG_WORDS.found(have, want)


def _changes(theirs: list[str], ours: list[str]) -> list[tuple[int, int, int, int]]:
    """Give the start and the end of each stretch that differs, in theirs and in ours."""
    stretches = SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes()
    return [stretch[1:] for stretch in stretches if stretch[0] != "equal"]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _after(text: str) -> str:
    return f"after `{cut(text.split()[-1], 30)}`" if text.split() else "at the start"

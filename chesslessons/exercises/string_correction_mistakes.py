"""What goes wrong in string-correction: with the digits, the other characters, or the capitals."""

import ast
import re

from chesslessons.authoring import Mistake
from lessontutor import Attempt, Cause, Changes, Code, Finding, Suspects, called, methods

Runs = list[tuple[str, str, str]]
"""The line typed, the output and the right output of each run."""

_DIGIT_TESTS = ("isnumeric", "isdigit", "isdecimal")


def _prints(mistake: str, value: str, message: str) -> Mistake:
    code = f"import re\nline = input()\nclean = re.sub('[0-9]', '', line)\nprint({value})\n"
    return Mistake(mistake, message, code)


_ORDER = "The order matters: remove the digits first, and capitalise after that."
CAPITALISED_TOO_EARLY = Cause(
    "capitalised-too-early",
    "The capitals are made before the digits are removed, so a word that starts with a digit gets "
    f"none. {_ORDER}",
)

MISTAKES = (
    _prints(
        "unchanged",
        "line",
        "It prints the original line unchanged: the digits are not removed, and no word gets a "
        "capital.",
    ),
    _prints(
        "no-capitals",
        "clean",
        "The digits are gone, but the words are not capitalised. The second step is missing or "
        "has no effect: each word must start with a capital letter, as `title` makes it.",
    ),
    _prints(
        "all-capitals",
        "clean.upper()",
        "Every letter becomes a capital (upper case), but only the first letter of each word "
        "should.",
    ),
    _prints(
        "all-small",
        "clean.lower()",
        "Every letter becomes lower case, but the first letter of each word should be a capital.",
    ),
    _prints(
        "first-word-only",
        "clean.capitalize()",
        "Only the first word of the line gets a capital, as with `capitalize` on the whole text. "
        "Each word needs one.",
    ),
    _prints(
        "first-letter-only",
        "clean[0].upper() + clean[1:]",
        "Only the first word of the line gets a capital. Each word needs one.",
    ),
    _prints(
        "title-too-early",
        "re.sub('[0-9]', '', line.title())",
        "The capitals are made before the digits are removed. `title` takes a digit for the end "
        f"of a word, so the letter after it gets a capital too. {_ORDER}",
    ),
    _prints(
        str(CAPITALISED_TOO_EARLY.id),
        "re.sub('[0-9]', '', ' '.join(w.capitalize() for w in line.split()))",
        CAPITALISED_TOO_EARLY.message,
    ),
    _prints(
        "keeps-only-digits",
        "re.sub('[^0-9]', '', line)",
        "It keeps the digits and removes everything else, which is the opposite of the task.",
    ),
    _prints(
        "digits-become-spaces",
        "re.sub('[0-9]', ' ', line).title().rstrip()",
        "Each digit is replaced with a space, which cuts the words apart. It must be replaced "
        "with nothing: an empty string.",
    ),
    _prints(
        "ends-of-line-only",
        "line.strip('0123456789').title()",
        "Digits are removed only at the start and the end of the line, as `strip` does. Those in "
        "the middle stay.",
    ),
    _prints(
        "ends-of-words-only",
        "' '.join(w.strip('0123456789') for w in line.split()).title()",
        "Digits are removed only at the start and the end of each word, as `strip` does. Those "
        "in the middle stay.",
    ),
    _prints(
        "initials-only",
        "' '.join(w[0].upper() for w in clean.split())",
        "Only the first letter of each word is kept. The rest of the word is lost.",
    ),
    _prints(
        "first-letter-twice",
        "' '.join(w[0].upper() + w for w in clean.split())",
        "The first letter of each word comes twice: the capital is added, but the old letter "
        "stays too.",
    ),
    _prints(
        "added-to-original",
        "(line + clean).title()",
        "The kept characters are added to the end of the original line, which still has its "
        "digits. Collect them in a new string that starts empty.",
    ),
    _prints("backwards", "clean[::-1].title()", "The text comes out reversed (backwards)."),
)

REPLACES_ONCE = Cause(
    "replaces-once",
    "On line {line}, the third argument of `replace` limits it to the first occurrence, so a digit "
    "that comes again stays.",
)
REPLACES_WHOLE_TEXT = Cause(
    "replaces-whole-text",
    "On line {line}, `replace` looks for `{old}` as one whole piece of literal text, and not for "
    "each digit on its own.",
)
WRONG_PATTERN = Cause(
    "wrong-pattern",
    "The regular expression on line {line} does not match exactly the digits. Check that pattern.",
)
LETTERS_OR_DIGITS = Cause(
    "letters-or-digits",
    "On line {line}, `isalnum` is true for both letters and digits, so it cannot tell them apart.",
)
TESTS_WHOLE_LINE = Cause(
    "tests-whole-line",
    "On line {line}, `{test}` tests a whole {what}, and is true only if all of it "
    "is digits. Test each character on its own.",
)
DIGIT_FORGOTTEN = Cause(
    "digit-forgotten",
    "The {digits} never removed, while the others are. Something is "
    "missing from the digits that you look for: there are ten, from 0 to 9.",
)
DIGITS_KEPT = Cause("digits-kept", "No digit is ever removed: they all stay in the text.")
ONE_DIGIT_ONLY = Cause(
    "one-digit-only",
    "Only one digit of a line is removed, the first or the last. All the others stay.",
)
SOME_DIGITS_KEPT = Cause(None, "Some digits are removed, but not all.")
_JOINED = ", so the words are joined together. Only digits may go."
SPACES_LOST = Cause("spaces-lost", "The spaces between the words are lost" + _JOINED)
SPACES_AND_MORE_LOST = Cause(
    "spaces-lost", "The spaces between the words are lost, and some punctuation too" + _JOINED
)
EXTRA_SPACE = Cause(
    "extra-space",
    "There is an extra space. In `print`, each comma adds a space of its own. An `end` or a `join` "
    "may add one too.",
)
# What is always missing from the right output, and the cause.
BY_LOSS = {
    "[^a-z]": Cause(
        "keeps-only-letters",
        "It keeps only the letters, as a test with `isalpha` does, so the spaces and the "
        "punctuation are removed too. Only digits may go.",
    ),
    " ": SPACES_LOST,
    " .*": Cause(
        "first-word-kept", "Only the first word is printed. The rest of the line is lost."
    ),
    ".* ": Cause("last-word-kept", "Only the last word is printed. The earlier ones are lost."),
}
PUNCTUATION_LOST = Cause(
    "punctuation-lost",
    "Punctuation, such as `!` or a comma, is removed too. Only digits may go; every other "
    "character must stay.",
)
FIRST_CHARACTER_LOST = Cause(
    "first-character-lost",
    "The first character of the line is skipped: an index or a range starts one too late.",
)
LAST_CHARACTER_LOST = Cause(
    "last-character-lost",
    "The last character of the line is skipped: an index or a range stops one too early.",
)
STOPS_AT_FIRST_DIGIT = Cause(
    "stops-at-first-digit", "It stops at the first digit, and the rest of the line is lost."
)
FIRST_WORD_MISSED = Cause(
    "first-word-missed",
    "The digits are removed correctly, but the first word gets no capital. No space comes before "
    "it.",
)
CAPITAL_INSIDE_WORD = Cause(
    "capital-inside-word",
    "The digits are removed correctly, but letters inside a word become capitals (upper case) too. "
    "Only the first letter of each word should.",
)
CAPITAL_MISSING = Cause(
    "capital-missing",
    "The digits are removed correctly, but not every word starts with a capital letter.",
)


def suspects(code: Code) -> Suspects:
    """Slips in telling a digit from the rest."""
    for call, text in methods(code, "replace"):
        if len(call.args) == 3:
            yield REPLACES_ONCE.at(code, call, {call.args[2]: "-1"})
        if call.args and re.search(r"\d.*\d|\\d", ast.unparse(call.args[0])):
            repair: Changes = {call: f"__import__('re').sub('[0-9]', '', {ast.unparse(text)})"}
            yield REPLACES_WHOLE_TEXT.at(code, call, repair, old=call.args[0]).surely()
    for call in code.calls("sub"):
        if call.args and not re.search(r"\[.*\]|\\[dD]", ast.unparse(call.args[0])):
            yield WRONG_PATTERN.at(code, call, {call.args[0]: "'[0-9]'"})
    for call in code.calls("isalnum"):
        sure = not code.calls("isnumeric", "isdigit", "isalpha")
        yield LETTERS_OR_DIGITS.at(code, call, {call: "None"}).surely(sure)
    for call, text in methods(code, *_DIGIT_TESTS):
        loop = code.around(call, ast.For)
        if loop and ast.unparse(text) == ast.unparse(loop.iter):
            repair = {text: ast.unparse(loop.target)}
            yield TESTS_WHOLE_LINE.at(code, call, repair, test=called(call), what="string").surely()


def pattern(attempt: Attempt) -> Finding | None:
    """Look at the digits, the other characters and the capitals in turn."""
    # These rules know only a to z, and one right spacing: a word of digits alone has two.
    usual = [t for t in attempt.trials if not re.search(r"(^| )\d+( |$)|[^ -~]", t.case[0])]
    runs = [(t.case[0], attempt.answer(t), attempt.expected(t)) for t in usual]
    if all(t.right for t in usual) or len({actual for _, actual, _ in runs}) == 1:
        return None
    small = [(line.lower(), actual.lower(), expected.lower()) for line, actual, expected in runs]
    if all(actual == expected for _, actual, expected in small):
        return _capitals(runs)
    return _digits_left(attempt.code, runs) or _characters_lost(small)


def _digits_left(code: Code, runs: Runs) -> Finding | None:
    left = sorted({c for _, actual, _ in runs for c in _digits(actual)})
    if not left or any(_letters(actual) != _letters(expected) for _, actual, expected in runs):
        return None
    pairs = [(_digits(line), _digits(actual)) for line, actual, _ in runs]
    if len(left) < 10 and all(list(kept) == [d for d in had if d in left] for had, kept in pairs):
        digits = f"digits {', '.join(left)} are" if len(left) > 1 else f"digit {left[0]} is"
        return DIGIT_FORGOTTEN.found(digits=digits)
    if all(kept == had for had, kept in pairs):
        tests = code.calls(*_DIGIT_TESTS)
        loops = (ast.For, ast.While, ast.GeneratorExp, ast.ListComp)
        is_looped = any(isinstance(outer, loops) for call in tests for outer in code.above(call))
        if tests and (not is_looped or code.calls("split")):
            what = "word" if is_looped else "string"
            return TESTS_WHOLE_LINE.at(code, tests[0], test=called(tests[0]), what=what)
        return DIGITS_KEPT.found()
    if all(len(kept) == max(len(had) - 1, 0) for had, kept in pairs):
        return ONE_DIGIT_ONLY.found()
    return SOME_DIGITS_KEPT.found()


def _characters_lost(runs: Runs) -> Finding | None:
    pairs = [(actual, expected) for _, actual, expected in runs]
    for lost, cause in BY_LOSS.items():
        if all(actual == re.sub(lost, "", expected).strip() for actual, expected in pairs):
            return cause.found()
    if all(actual.replace(" ", "") == expected.replace(" ", "") for actual, expected in pairs):
        if all(len(actual) >= len(expected) for actual, expected in pairs):
            return EXTRA_SPACE.found()
    elif all(_letters(a) == _letters(b) and len(a) <= len(b) for a, b in pairs):
        if all(_words(actual) == _words(expected) for actual, expected in pairs):
            return PUNCTUATION_LOST.found()
        if not any(" " in actual for actual, _ in pairs):
            return SPACES_AND_MORE_LOST.found()
    for cause, part in ((FIRST_CHARACTER_LOST, slice(1, None)), (LAST_CHARACTER_LOST, slice(-1))):
        early = all(re.sub(r"\d", "", line[part]).rstrip() == actual for line, actual, _ in runs)
        if early or all(expected[part].rstrip() == actual for actual, expected in pairs):
            return cause.found()
    if all(actual == re.sub(r"\d.*", "", line).rstrip() for line, actual, _ in runs):
        return STOPS_AT_FIRST_DIGIT.found()
    return None


def _capitals(runs: Runs) -> Finding:
    if all(actual[1:] == expected[1:] for _, actual, expected in runs):
        return FIRST_WORD_MISSED.found()
    if all(actual == expected or re.search(r"(^| )\d", line) for line, actual, expected in runs):
        return CAPITALISED_TOO_EARLY.found()
    if any(re.search(r"[A-Za-z][A-Z]", actual) for _, actual, _ in runs):
        return CAPITAL_INSIDE_WORD.found()
    return CAPITAL_MISSING.found()


def _words(text: str) -> list[str]:
    return re.sub(r"[^a-z ]", "", text).split()


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)

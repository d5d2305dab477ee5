"""What goes wrong in string-correction: with the digits, the other characters, or the capitals."""

import ast
import re
from collections.abc import Iterator

from chesslessons.authoring import Mistake
from chesslessons.checking.attempt import Attempt
from chesslessons.checking.source import Code
from chesslessons.checking.verdict import Finding, Suspect


def _prints(mistake: str, value: str, message: str) -> Mistake:
    code = f"import re\nline = input()\nclean = re.sub('[0-9]', '', line)\nprint({value})\n"
    return Mistake(mistake, message, code)


_ORDER = "The order matters: remove the digits first, and capitalise after that."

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
        "capitalised-too-early",
        "re.sub('[0-9]', '', ' '.join(w.capitalize() for w in line.split()))",
        "The capitals are made before the digits are removed, so a word that starts with a digit "
        f"gets none. {_ORDER}",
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


def suspects(code: Code) -> Iterator[Suspect]:
    """Slips in telling a digit from the rest."""
    for call in code.calls("replace"):
        if len(call.args) == 3:
            text = (
                f"On line {call.lineno}, the third argument of `replace` limits it to the first "
                "occurrence, so a digit that comes again stays."
            )
            yield Suspect("replaces-once", text, call.lineno, {call.args[2]: "-1"})
        if (
            call.args
            and re.search(r"\d.*\d|\\d", old := ast.unparse(call.args[0]))
            and isinstance(call.func, ast.Attribute)
        ):
            text = (
                f"On line {call.lineno}, `replace` looks for `{old}` as one whole piece of "
                "literal text, and not for each digit on its own."
            )
            yield Suspect(
                "replaces-whole-text",
                text,
                call.lineno,
                {call: f"__import__('re').sub('[0-9]', '', {ast.unparse(call.func.value)})"},
                sure=True,
            )
    for call in code.calls("sub"):
        text = (
            f"The regular expression on line {call.lineno} does not match exactly the digits. "
            "Check that pattern."
        )
        if call.args and not re.search(r"\[.*\]|\\[dD]", ast.unparse(call.args[0])):
            yield Suspect("wrong-pattern", text, call.lineno, {call.args[0]: "'[0-9]'"})
    for call in code.calls("isalnum"):
        text = (
            f"On line {call.lineno}, `isalnum` is true for both letters and digits, so it cannot "
            "tell them apart."
        )
        yield Suspect(
            "letters-or-digits",
            text,
            call.lineno,
            {call: "None"},
            sure=not code.calls("isnumeric", "isdigit", "isalpha"),
        )
    for call in code.calls("isnumeric", "isdigit", "isdecimal"):
        loop = code.around(call, ast.For)
        if (
            loop
            and isinstance(call.func, ast.Attribute)
            and ast.unparse(call.func.value) == ast.unparse(loop.iter)
        ):
            text = (
                f"On line {call.lineno}, `{call.func.attr}` tests the whole string "
                f"`{ast.unparse(loop.iter)}`, and not the one character of this round."
            )
            yield Suspect(
                "tests-whole-line",
                text,
                call.lineno,
                {call.func.value: ast.unparse(loop.target)},
                sure=True,
            )


def pattern(attempt: Attempt) -> Finding | None:
    """Look at the digits, the other characters and the capitals in turn."""
    # These rules know only a to z, and one right spacing: a word of digits alone has two.
    usual = [t for t in attempt.trials if not re.search(r"(^| )\d+( |$)|[^ -~]", t.case[0])]
    runs = [(t.case[0], attempt.answer(t), attempt.expected(t)) for t in usual]
    if all(t.right for t in usual) or len({actual for _, actual, _ in runs}) == 1:
        return None
    return _digits_left(attempt.code, runs) or _characters_lost(runs) or _capitals(runs)


def _digits_left(code: Code, runs: list[tuple[str, str, str]]) -> Finding | None:
    left = sorted({c for _, actual, _ in runs for c in actual if c.isdigit()})
    if not left or any(_letters(actual) != _letters(expected) for _, actual, expected in runs):
        return None
    if len(left) < 10 and all(
        _digits(actual) == re.sub(f"[^{''.join(left)}]", "", line) for line, actual, _ in runs
    ):
        which = f"digit {left[0]} is" if len(left) == 1 else f"digits {', '.join(left)} are"
        text = (
            f"The {which} never removed, while the others are. Something is missing from the "
            "digits that you look for: there are ten, from 0 to 9."
        )
        return Finding("digit-forgotten", text)
    if all(_digits(actual) == _digits(line) for line, actual, _ in runs):
        text = "No digit is ever removed: they all stay in the text."
        tests = code.calls("isnumeric", "isdigit", "isdecimal")
        loops = [
            loop
            for call in tests
            for loop in code.above(call)
            if isinstance(loop, ast.For | ast.While | ast.GeneratorExp | ast.ListComp)
        ]
        if tests and (not loops or code.calls("split")):
            whole = "word" if loops else "string"
            text += (
                f" On line {tests[0].lineno} the test is made on a whole {whole}, and is true "
                "only if all of it is digits. Test each character on its own."
            )
            return Finding("tests-whole-line", text, tests[0].lineno)
        return Finding("digits-kept", text)
    if all(
        len(_digits(line)) - len(_digits(actual)) == min(1, len(_digits(line)))
        for line, actual, _ in runs
    ):
        return Finding(
            "one-digit-only",
            "Only one digit of a line is removed, the first or the last. All the others stay.",
        )
    return Finding(None, "Some digits are removed, but not all.")


def _characters_lost(runs: list[tuple[str, str, str]]) -> Finding | None:
    pairs = [(actual.lower(), expected.lower()) for _, actual, expected in runs]

    def always(drop: str, by: str = "") -> bool:
        return all(actual == re.sub(drop, by, expected).strip() for actual, expected in pairs)

    if always("$"):
        return None
    if always("[^a-z]"):
        text = (
            "It keeps only the letters, as a test with `isalpha` does, so the spaces and the "
            "punctuation are removed too. Only digits may go."
        )
        return Finding("keeps-only-letters", text)
    if always(" "):
        return Finding(
            "spaces-lost",
            "The spaces between the words are lost, so the words are joined together. Only "
            "digits may go.",
        )
    if always(" .*"):
        return Finding(
            "first-word-kept", "Only the first word is printed. The rest of the line is lost."
        )
    if always(".* "):
        return Finding(
            "last-word-kept", "Only the last word is printed. The earlier ones are lost."
        )
    if all(actual.replace(" ", "") == expected.replace(" ", "") for actual, expected in pairs):
        return Finding(
            "extra-space",
            "The characters are right, but there are extra spaces. `print` puts a space between "
            "its values, and `end` or `join` may add one.",
        )
    if all(
        re.sub(r"[^a-z ]", "", a).split() == re.sub(r"[^a-z ]", "", b).split() and len(a) <= len(b)
        for a, b in pairs
    ):
        return Finding(
            "punctuation-lost",
            "Punctuation, such as `!` or a comma, is removed too. Only digits may go; every "
            "other character must stay.",
        )
    if all(_letters(a) == _letters(b) and " " not in a and len(a) <= len(b) for a, b in pairs):
        return Finding(
            "spaces-lost", "The spaces, and some punctuation, are removed too. Only digits may go."
        )
    for mistake, which, part in (
        ("first-character-lost", "first", slice(1, None)),
        ("last-character-lost", "last", slice(-1)),
    ):
        shorter = [
            (re.sub(r"\d", "", line[part]).lower(), expected.lower()[part], actual.lower())
            for line, actual, expected in runs
        ]
        if any(all(run[way].rstrip() == run[2] for run in shorter) for way in (0, 1)):
            return Finding(
                mistake,
                f"The {which} character of the line is skipped: an index or a range is off by one.",
            )
    if all(
        actual == re.sub(r"\d.*", "", line).lower().rstrip()
        for (line, _, _), (actual, _) in zip(runs, pairs, strict=True)
    ):
        return Finding(
            "stops-at-first-digit", "It stops at the first digit, and the rest of the line is lost."
        )
    return None


def _capitals(runs: list[tuple[str, str, str]]) -> Finding | None:
    if any(actual.lower() != expected.lower() for _, actual, expected in runs):
        return None
    start = "The digits are removed correctly, but"
    if all(actual[1:] == expected[1:] for _, actual, expected in runs):
        return Finding(
            "first-word-missed",
            f"{start} the first word gets no capital. No space comes before it.",
        )
    if all(
        actual == expected for line, actual, expected in runs if not re.search(r"(^| )\d", line)
    ):
        text = (
            f"{start} a word that starts with a digit gets no capital: its first character is "
            f"chosen before the digits are removed. {_ORDER}"
        )
        return Finding("capitalised-too-early", text)
    if any(re.search(r"[A-Za-z][A-Z]", actual) for _, actual, _ in runs):
        return Finding(
            "capital-inside-word",
            f"{start} letters inside a word become capitals (upper case) too. Only the first "
            "letter of each word should.",
        )
    return Finding("capital-missing", f"{start} not every word starts with a capital letter.")


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)

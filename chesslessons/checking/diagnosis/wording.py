"""Layer 3: the exact difference between two texts, invisible differences included."""

import re
import unicodedata
from difflib import SequenceMatcher

from chesslessons.checking.attempt import Attempt
from chesslessons.checking.diagnosis.names import Cause
from chesslessons.checking.diagnosis.printing import printed_by_line
from chesslessons.checking.tasks import ProgramTask
from chesslessons.checking.values import cut
from chesslessons.checking.verdict import Finding

_MARKS = {
    ".": "full stop (period)",
    ",": "comma",
    "!": "exclamation mark",
    ":": "colon",
    "'": "quotes",
    '"': "quotes",
}
_COMMAS = "In `print`, each comma adds a space of its own."


def wrong_wording(attempt: Attempt) -> Finding | None:
    """Explain an output whose answer is right, or cannot be read, but whose words are not."""
    task = attempt.task
    if not isinstance(task, ProgramTask):
        return None
    actual, expected = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if not actual or not (expected or _unfinished(actual)):
        return None
    if task.exercise.meaning:
        logic_is_right = attempt.complete and all(map(attempt.means_right, attempt.failures))
        if (
            not logic_is_right
            and task.meaning(actual) is not None
            and not attempt.means_right(attempt.failure)
        ):
            return None
        cause = _unfinished(actual) or difference(actual, expected, attempt.failure.case)
    else:
        # Here the whole output is the answer, so only what stands around it is wording.
        pairs = [(attempt.answer(trial), attempt.expected(trial)) for trial in attempt.trials]
        around = {theirs.replace(ours, "\0", 1) for theirs, ours in pairs if len(ours) > 8}
        logic_is_right = len(around) == 1 and all(ours in theirs for theirs, ours in pairs)
        found = _unfinished(actual) or (difference(actual, expected) if logic_is_right else None)
        if not found:
            return None
        cause = found
    line = ([0] + [line for line, text in printed_by_line(attempt) if text.strip()])[-1]
    count = f"{len(attempt.trials):,} {task.exercise.cases_are}"
    praise = f"Your logic is right on all {count}; only the wording differs. " * logic_is_right
    return Finding(cause[0], praise + cause[1] + f" Look at line {line}." * bool(line), line)


def difference(actual: str, expected: str, typed: tuple[str, ...] = ()) -> Cause:
    """Name the first difference between a text and the right one."""
    if odd := [c for c in actual if c != " " and (c.isspace() or not c.isprintable())]:
        name = {"\t": "tab", "\n": "line break"}.get(odd[0]) or unicodedata.name(
            odd[0], "control character"
        ).lower()
        return (
            "invisible-character",
            f"There is an invisible character, a {name}, {_after(actual[: actual.index(odd[0])])}.",
        )
    if actual.replace(" ", "") == expected.replace(" ", ""):
        return _spacing(actual, expected)
    if actual.lower() == expected.lower():
        theirs, ours = next(
            pair
            for pair in zip(actual.split(), expected.split(), strict=True)
            if pair[0] != pair[1]
        )
        return (
            "wrong-case",
            f"Capital and lower-case letters matter: you have `{theirs}` where it must be "
            f"`{ours}`.",
        )
    if _letters(actual) == _letters(expected):
        return _punctuation(actual, expected)
    if expected in actual:
        before, _, after = actual.partition(expected)
        extra, side = (before, "before") if before else (after, "after")
        return (
            "extra-text",
            f"There is extra text {side} the answer: `{cut(extra, 50)}`. Print only the answer, "
            "with no label or other words.",
        )
    return _words(actual.split(), expected.split(), typed)


def _unfinished(actual: str) -> Cause | None:
    """Spot Python's own notation in an output."""
    if match := re.search(r"\{[A-Za-z_][^{}]*\}", actual):
        return (
            "missing-f-prefix",
            f"`{cut(match[0], 40)}` is printed with its curly braces. They are filled in only in "
            "an f-string: the `f` before the opening quote is missing.",
        )
    if match := re.search(r"\{\d?\}|%[sd]", actual):
        return (
            "placeholder-not-filled",
            f"The placeholder `{match[0]}` is printed as it is. The values are never put in: that "
            "needs `format`, `%` or an f-string.",
        )
    if re.search(r"<(built-in |bound )?(function|method)", actual):
        return (
            "method-not-called",
            "A function or method is printed itself, because it is never called. Its round "
            "brackets (parentheses) are missing: `()`.",
        )
    if re.search(r"<(generator|map|filter)", actual):
        return (
            "prints-a-generator",
            "A generator, `map` or `filter` is printed itself, not its items. Put them together "
            "first, for example with `join`.",
        )
    if re.fullmatch(r"\(['\"].*,.*\)", actual):
        return (
            "prints-a-tuple",
            "The brackets, quotes and commas show that a tuple is printed. Commas join text only "
            "directly inside `print(...)`; elsewhere use `+` or an f-string.",
        )
    if re.search(r"\[('.*'|\d+, \d+)\]", actual):
        return (
            "prints-a-list",
            "The square brackets show that a list is printed, not a string. `join` puts the "
            "items of a list together as text.",
        )
    if re.search(r"\bNone\b", actual):
        return (
            "prints-none",
            "`None` is printed. It is the result of a function that does not return anything, or "
            "of a method that gives nothing back.",
        )
    return None


def _spacing(actual: str, expected: str) -> Cause:
    at = next(
        (i for i, pair in enumerate(zip(actual, expected, strict=False)) if pair[0] != pair[1]),
        min(len(actual), len(expected)),
    )
    if actual[at : at + 1] != " ":
        following = (expected[at:].split() or ["the end"])[0]
        return (
            "missing-space",
            f"A space is missing {_after(actual[:at])}, before `{following}`. `+` joins texts "
            "with no space between them.",
        )
    if actual[at - 1 : at] == " ":
        return (
            "double-space",
            f"There are two spaces {_after(actual[:at])}, where there must be one. {_COMMAS}",
        )
    following = actual[at:].lstrip()[:1]
    if at and following.isalpha() and actual[at - 1].isalpha():
        word = expected[:at].split()[-1] + expected[at:].split()[0]
        halves = f"{actual[:at].split()[-1]} {actual[at:].split()[0]}"
        return (
            "wrong-words",
            f"`{word}` is spelt as one word, but you have `{halves}`, with an extra space.",
        )
    place = f"before the {_MARKS[following]}" if at and following in _MARKS else _after(actual[:at])
    if not following:
        place = "at the end of the line, where you cannot see it (a trailing space)"
    return (
        "extra-space",
        f"There is an extra space {place}. {_COMMAS * bool(at and following)}".strip(),
    )


def _punctuation(actual: str, expected: str) -> Cause:
    changes = SequenceMatcher(None, actual.lower(), expected.lower(), autojunk=False).get_opcodes()
    for _, start, end, our_start, our_end in (change for change in changes if change[0] != "equal"):
        theirs, ours = actual[start:end].strip(), expected[our_start:our_end].strip()
        place = "at the end" if end == len(actual) else _after(actual[:start])
        if theirs:
            instead = f", where it must be `{ours}`" if ours else ""
            return (
                "extra-punctuation",
                f"There is extra punctuation {place}: the {_MARKS.get(theirs, 'mark')} "
                f"`{theirs}`{instead}.",
            )
        if ours:
            return (
                "missing-punctuation",
                f"The {_MARKS.get(ours, 'mark')} `{ours}` is missing {place}.",
            )
    return (
        "wrong-case",
        "The spaces and the capital letters differ. Compare the two letter by letter.",
    )


def _words(theirs: list[str], ours: list[str], typed: tuple[str, ...]) -> Cause:
    values = " ".join(typed).split()
    changes = [
        c
        for c in SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes()
        if c[0] != "equal"
    ]
    if sorted(map(_letters, theirs)) == sorted(map(_letters, ours)):
        moved = [b for a, b in zip(theirs, ours, strict=True) if _letters(a) != _letters(b)]
        return (
            "wrong-order",
            f"`{moved[0].rstrip('.')}` and `{moved[-1].rstrip('.')}` are swapped: they are "
            "printed in the wrong order.",
        )
    if 2 * sum(word in theirs for word in ours) < len(ours) and len(theirs) < len(ours) - 1:
        return (
            "not-the-sentence",
            "The exercise asks for the whole sentence, in exactly the format and words of the "
            "example.",
        )
    _, start, end, our_start, our_end = changes[0]
    have, want = cut(" ".join(theirs[start:end]), 50), " ".join(ours[our_start:our_end])
    if not have:
        return (
            "missing-words",
            f"The sentence must be exact, and `{want}` is missing "
            f"{_after(' '.join(theirs[:start]))}.",
        )
    if not want:
        return (
            "extra-text",
            f"The sentence must be exact, and `{have}` is an extra word or text "
            f"{_after(' '.join(theirs[:start]))}.",
        )
    if want.rstrip(".") in values and _letters(have) != _letters(want):
        return "input-not-repeated", (
            f"The sentence has `{have}` where it must repeat the input `{want.rstrip('.')}`. "
            "Print the "
            "variable that still holds what was typed: not fixed text, its name in quotes, or "
            "another variable."
        )
    return (
        "wrong-words",
        f"You have `{have}` where it must be `{want}`. The words and their spelling must be "
        "exactly those of the example.",
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _after(text: str) -> str:
    return f"after `{cut(text.split()[-1], 30)}`" if text.split() else "at the start"

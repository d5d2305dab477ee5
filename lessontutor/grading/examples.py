"""Choose an example of each common mistake, for the projector.

No names are looked for. A student's own words are taken out of the code, which is then judged
again. If it still makes the same mistake, that did not rest on them, and this verdict is shown.
"""

import ast
import keyword
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from lessontutor.checking.judge import AS_LAST_RUN, judge_source
from lessontutor.checking.verdict import Verdict
from lessontutor.exercises.kinds import Exercise
from lessontutor.grading.grades import Result, Status
from lessontutor.running.protocol import Host
from lessontutor.values import cut, visible

MOST_MISTAKES = 12
MOST_TRIES = 3
MOST_WORDS = 12
"""Each word that the mistake may rest on costs a check."""
HIDDEN = "\N{LATIN LETTER SINOLOGICAL DOT}"
"""It is a letter, so the check still sees a word there. The page shows it as three dots."""

# Python's own tokenizer gives up on a syntax error, which is among the commonest mistakes.
_PIECE = re.compile(
    r"""(?P<comment>\#(?!§).*)"""
    r"""|(?P<format>\b[rR]?[fF][rR]?)?(?P<text>(?P<long>\"{3}|'{3})(?s:.*?)(?:(?P=long)|\Z)"""
    r"""|(?P<quote>["'])(?:\\.|(?!(?P=quote)).)*(?P=quote)?)"""
    r"""|(?P<number>\b\d{3,}\b)"""
)
_WORD = r"\\.|(?P<word>[^\W\d_]{2,}|\d{2,}|[^\W\x00-\x7f])"


@dataclass(frozen=True)
class Example:
    exercise: Exercise
    title: str
    count: int
    verdict: Verdict | None
    """On code without the student's own words. None if there is nothing that is safe to show."""

    @property
    def blamed(self) -> int:
        if self.verdict is None or not self.verdict.excerpt or AS_LAST_RUN in self.verdict.notes:
            return 0
        return self.verdict.excerpt[0]

    @property
    def lines(self) -> list[tuple[int, str]]:
        """The lines that the message is about, and the first line of each block around them."""
        if self.verdict is None or self.verdict.code is None or not self.blamed:
            return []
        code = self.verdict.code
        named = re.findall(r"\b[Ll]ine (\d+)(?! of)", self.verdict.explanation)
        numbers = {self.blamed, *(int(number) for number in named if code.error is None)}
        for node in code.every(ast.stmt):
            if any(node.lineno < number <= (node.end_lineno or 0) for number in numbers):
                numbers.add(node.lineno)
        return [(n, visible(cut(code.line(n).expandtabs(4).rstrip()))) for n in sorted(numbers)]


def commonest(results: Sequence[Result], host: Host) -> list[Example]:
    """Answers with no known cause are grouped by the input on which they fail."""
    groups: dict[tuple[Exercise, object], list[Verdict]] = defaultdict(list)
    for result in results:
        for exercise, grade in result.grades.items():
            if grade.status is Status.FAILED and (verdict := grade.verdict) is not None:
                groups[exercise, verdict.mistake or _failure(verdict)].append(verdict)
    largest = sorted(groups.items(), key=lambda group: -len(group[1]))[:MOST_MISTAKES]
    return [_example(exercise, verdicts, host) for (exercise, _), verdicts in largest]


def _example(exercise: Exercise, verdicts: list[Verdict], host: Host) -> Example:
    title = (verdicts[0].mistake or "no known cause").replace("-", " ").capitalize()
    fit = [verdict for verdict in verdicts if not _blames_prose(verdict)]
    fit.sort(key=lambda it: (not it.excerpt, len(_own_words(exercise, it)), len(it.source)))
    tries = (_without_own_words(exercise, verdict, host) for verdict in fit[:MOST_TRIES])
    shown = next((verdict for verdict in tries if verdict is not None), None)
    return Example(exercise, title, len(verdicts), shown)


def _without_own_words(exercise: Exercise, verdict: Verdict, host: Host) -> Verdict | None:
    def judged(hidden: Collection[str]) -> Verdict:
        return judge_source(exercise, without(verdict.source, hidden), host)

    def rests_on(word: str) -> bool:
        other = judged([word])
        is_only_printed = word in repr(verdict.evidence).casefold()
        is_cause = other.mistake != verdict.mistake and not is_only_printed
        return is_cause or _failure(other) != _failure(verdict)

    def is_the_same(other: Verdict) -> bool:
        return (other.mistake, _failure(other)) == (verdict.mistake, _failure(verdict))

    words = _own_words(exercise, verdict)
    shown = judged(words)
    if not is_the_same(shown) and len(words) <= MOST_WORDS:
        shown = judged([word for word in words if not rests_on(word)])
    return shown if is_the_same(shown) else None


def without(source: str, hidden: Collection[str]) -> str:
    """Take out the comments, and put a dot for some words in strings, and 000 for some numbers."""

    def dots(found: re.Match[str]) -> str:
        return HIDDEN if (found["word"] or "").casefold() in hidden else found[0]

    def shown(piece: re.Match[str]) -> str:
        if piece["comment"]:
            return ""
        if piece["number"]:
            return "000" if piece[0] in hidden else piece[0]
        text = re.sub(_words_in(piece), dots, piece["text"])
        return (piece["format"] or "") + re.sub(f"{HIDDEN}([ @.,-]*{HIDDEN})+", HIDDEN, text)

    return _PIECE.sub(shown, source)


def _own_words(exercise: Exercise, verdict: Verdict) -> list[str]:
    """List the words in the code's strings, and its long numbers, that the exercise has not."""
    given = [value for label, value in verdict.evidence if label in ("Input", "Call", "Expected")]
    ours = " ".join([exercise.id, exercise.starter, exercise.solution, *given]).casefold()
    words = []
    for piece in _PIECE.finditer(verdict.source):
        words += re.findall(_words_in(piece), piece["text"] or piece["number"] or "")
    known = {"", *re.findall(_WORD, ours), *_in_place_of_expected(verdict)}
    return [word for word in dict.fromkeys(map(str.casefold, words)) if word not in known]


def _in_place_of_expected(verdict: Verdict) -> Iterator[str]:
    """Give the word or two that are the mistake, in a sentence that is otherwise right."""
    rows = dict(verdict.evidence)
    expected, printed = (rows.get(row, "").casefold().split() for row in ("Expected", "Printed"))
    difference = SequenceMatcher(None, expected, printed)
    for change, _, _, start, stop in difference.get_opcodes():
        if change == "replace" and stop - start <= 2 and difference.ratio() > 2 / 3:
            yield from re.findall(_WORD, " ".join(printed[start:stop]))


def _words_in(piece: re.Match[str]) -> str:
    """What stands between braces is code, also where the `f` was forgotten."""
    return rf"\{{[^{{}}]*\}}|{_WORD}" if piece["format"] else rf"\{{\w*\}}|{_WORD}"


def _blames_prose(verdict: Verdict) -> bool:
    """Say whether the line to look at is a sentence, such as a signature that lacks its `#`."""
    line = _PIECE.sub(lambda piece: piece["number"] or '""', (verdict.excerpt or (0, ""))[1])
    tokens = re.findall(r"\w+|\S", line)
    are_words = [token.isalnum() and not keyword.iskeyword(token) for token in tokens]
    return any(one and other for one, other in pairwise(are_words))


def _failure(verdict: Verdict) -> tuple[str, ...]:
    """Whether the code fails, and on which input."""
    inputs = (value for label, value in verdict.evidence if label in ("Input", "Call"))
    return verdict.headline, *inputs

"""Text in quotes that is nearly a word of the solution."""

import ast
from collections.abc import Iterator
from difflib import SequenceMatcher

from chesslessons.checking.source import Code
from chesslessons.checking.verdict import Suspect


def misspelt_text(code: Code, solution: Code) -> Iterator[Suspect]:
    """`"botom"` where the solution has `"bottom"`."""
    words = dict.fromkeys(str(node.value) for node in _words(solution))
    for node in _words(code):
        typed = str(node.value)
        for word in () if typed in words else words:
            if _is_misspelling(typed.lower().strip(), word.lower()):
                text = (
                    f"On line {node.lineno}, the text `{typed}` has a spelling mistake. Compare it "
                    "letter by letter with the exercise."
                )
                twins = {other: repr(word) for other in _words(code) if other.value == typed}
                yield Suspect("misspelt-text", text, node.lineno, twins)


def _words(code: Code) -> list[ast.Constant]:
    texts = (node for node in code.every(ast.Constant) if isinstance(node.value, str))
    return [node for node in texts if str(node.value).replace(" ", "").isalpha()]


def _is_misspelling(typed: str, word: str) -> bool:
    longest = max(len(typed), len(word))
    if not 3 <= min(len(typed), len(word)) <= longest <= 30 or typed == word:
        return False
    matched = sum(block.size for block in SequenceMatcher(None, typed, word).get_matching_blocks())
    return longest - matched <= (1 if longest < 8 else 2) and (longest > 3 or {*typed} == {*word})

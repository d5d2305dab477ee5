"""Find the section of a lesson that teaches a word, and lead the glossary and the search to it."""

import re

from scripts.book.markup import fenced

_SIGNS_OF_TEACHING = (
    r"\*\*`?{word}(?:e?s|e?d|ing)?`?\*\*",
    r"\A## (?!Exercise|Extra).*`{word}`",
    r"(?<!term\})`{word}`",
    r"\*\*[^*\n]*\b{word}\b[^*\n]*\*\*",
    r"\A```python\n(?s:.*)\b{word}\b",
    r"\b{word}",
)
"""The surest first: a lesson sets a new word in bold where it explains it."""


def label(word: str) -> str:
    return "about-" + re.sub(r"\W+", "-", word.lower())


def marked(blocks: list[str], words: list[str]) -> list[str]:
    """Give each word a label and an entry in the search's index, above its section's heading."""
    headings = {word: _heading_for(word, blocks) for word in words}
    page = []
    for place, block in enumerate(blocks):
        page += [_mark(word) for word in words if headings[word] == place]
        page.append(block)
    return page


def _mark(word: str) -> str:
    return fenced(f"{{index}} ! {word}", f":name: {label(word)}")


def _heading_for(word: str, blocks: list[str]) -> int:
    """The opening and the recap name words that they do not teach, so they are passed over."""
    for sign in _SIGNS_OF_TEACHING:
        pattern = re.compile(sign.replace("{word}", re.escape(word)), re.IGNORECASE)
        heading = 0
        for place, block in enumerate(blocks):
            if block.startswith("## Recap"):
                break
            if block.startswith("#"):
                heading = place
            if heading and pattern.search(block):
                return heading
    return 0

"""The glossary as a list of terms, which fits a phone and can be linked to and searched."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scripts.book import sections
from scripts.book.markup import fenced, with_page_links

_TABLE = re.compile(r"^\|.*\n\|[ |-]+\n((?:\|.*\n?)+)", re.M)
_NEW_WORDS = re.compile(r"(?<=\*\*New words:\*\* )[^.\n]+")


class Entry(NamedTuple):
    word: str
    dutch: str
    meaning: str
    lesson: str
    """A link in Markdown."""


def page(text: str) -> str:
    return _TABLE.sub(_terms, with_page_links(text))


def link_new_words(text: str) -> str:
    """Lead each of a lesson's new words to its entry."""
    return _NEW_WORDS.sub(lambda words: ", ".join(map(_link, words[0].split(", "))), text)


def words_of(lesson: str, text: str) -> list[str]:
    """List the words that the glossary's text leaves to one lesson, given by its file's name."""
    entries = (entry for table in _TABLE.finditer(text) for entry in _entries(table))
    return [entry.word for entry in entries if f"]({lesson}" in entry.lesson]


def _entries(table: re.Match[str]) -> Iterator[Entry]:
    for row in table[1].splitlines():
        word, dutch, meaning, lesson = row.strip("| ").split(" | ")
        yield Entry(word.strip("*`"), dutch, meaning, lesson)


def _terms(table: re.Match[str]) -> str:
    terms = []
    for word, dutch, meaning, lesson in _entries(table):
        link = re.sub(r"\(.*\)", f"(#{sections.label(word)})", lesson)
        origin = f"*Dutch:* {dutch} · {link.replace('[', '[Lesson&nbsp;', 1)}"
        terms.append(f"{word}\n  {meaning}\\\n  {origin}")
    return fenced("{glossary}", "\n\n".join(terms)) + "\n"


def _link(word: str) -> str:
    return f"{{term}}`{word.strip('`')}`"

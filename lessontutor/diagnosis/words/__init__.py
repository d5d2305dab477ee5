"""The causes, as the files beside this one declare them. docs/checking.md has their form."""

import keyword
import re
from collections.abc import Iterator
from configparser import ConfigParser
from functools import reduce
from operator import or_
from pathlib import Path

from lessontutor.diagnosis.causes import Cause, Priority, Trait
from lessontutor.exercises.kinds import Kind


class _Causes:
    def __getattr__(self, name: str) -> Cause:
        raise AttributeError(f"No cause is declared as {name}.")


say = _Causes()
"""Every cause by its name: `edge-case` is `say.edge_case`."""


def patterns(section: str) -> list[tuple[str, Cause]]:
    """List the patterns of a section in order, each with its cause."""
    return [(pattern, vars(say)[name]) for pattern, name in _PATTERNS[section]]


def matching(section: str, text: str) -> Iterator[tuple[Cause, re.Match[str]]]:
    """Give the causes of a section whose regular expression is found in a text."""
    for pattern, cause in patterns(section):
        if match := re.search(pattern.replace("KEYWORD", "|".join(keyword.kwlist)), text):
            yield cause, match


def _declare(head: str, body: str) -> list[tuple[str, str]]:
    id_, *tags = re.findall(r"[\w-]+", head)
    name, tags, lines = id_.replace("-", "_"), [tag.upper() for tag in tags], body.split("\n")
    priority = next((Priority[tag] for tag in tags if tag in dir(Priority)), Priority.CAUSE)
    kinds = reduce(or_, [Kind[tag] for tag in tags if tag in dir(Kind)] or [Kind.ANY])
    traits = reduce(or_, (Trait[t] for t in tags if t not in dir(Priority) + dir(Kind)), Trait.NONE)
    if words := " ".join(line for line in lines if line[:1] != "~"):
        id_ = None if priority <= Priority.DESCRIPTION else id_
        setattr(say, name, Cause(id_, words, priority, kinds, traits))
    return [(line[2:], name) for line in lines if line[:1] == "~"]


_FILES = ConfigParser(interpolation=None, delimiters="=")
_FILES.read(sorted(Path(__file__).parent.glob("*.ini")), encoding="utf-8")
_PATTERNS = {
    section: [row for entry in _FILES.items(section) for row in _declare(*entry)]
    for section in _FILES.sections()
}

"""The form of an answer that comes from several places: one text, which is plain Python.

    #§ cell columns_apart
    def columns_apart(a, b): ...
    #§ answer
    from helpers import rows_apart
    def is_jump(a, b): ...
    #§- print(is_jump("a1", "b3"))
    #§ module helpers
    #§- def rows_apart(a, b): ...

The cells stand in the order in which they run, each with the line numbers of the screen. `#§- `
is before a line that does not run there: one that only tries the answer, or one of a module.
Saved notebooks hold such texts, so this form must stay readable.
"""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

ASIDE = "#§- "
_HEADING = re.compile(r"^#§ (answer|cell|module)(?: (\w+))?$\n?", re.M)


class Part(NamedTuple):
    kind: Literal["answer", "cell", "module"]
    name: str
    """A module's own name, or one of the names that a cell makes."""
    text: str

    @property
    def as_written(self) -> str:
        """The text with every line as it was."""
        return re.sub(f"(?m)^{ASIDE}", "", self.text)


def module(name: str, source: str) -> Part:
    return Part("module", name, "\n".join(ASIDE + line for line in source.split("\n")))


def joined(parts: Iterable[Part]) -> str:
    parts = list(parts)
    if [part.kind for part in parts] == ["answer"]:
        return parts[0].text
    return "\n".join(f"{f'#§ {kind} {name}'.strip()}\n{text}" for kind, name, text in parts)


def parts_of(source: str) -> list[Part]:
    """Take a text apart. One that we have not joined is all answer."""
    before, *pieces = _HEADING.split(source)
    if before or pieces[::3].count("answer") != 1:
        return [Part("answer", "", source)]
    found = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    return [Part._make((kind, name or "", text.removesuffix("\n"))) for kind, name, text in found]

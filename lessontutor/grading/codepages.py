"""Tell the old encoding of a worksheet or of a zip's names, or refuse to.

A few accented names are too little to guess from. But the worksheet and the zip hold the same
names, so each can show how the other is to be read.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from lessontutor.faults import WrongCall

_EAST_ASIAN = ("cp932", "gbk", "big5", "cp949")
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")


class Family(NamedTuple):
    """The encodings that one kind of file may have, and the option that names one."""

    option: str
    latin: tuple[str, ...]
    others: tuple[str, ...]


WORKSHEETS = Family(
    "--worksheet-encoding",
    ("cp1252", "cp1250", "cp1257", "cp1254"),
    ("cp1251", "cp1253", "cp1255", "cp1256", "cp850", "mac_roman", *_EAST_ASIAN),
)
ZIPS = Family(
    "--zip-encoding",
    ("cp437", "cp850", "cp852", "cp775", "cp857"),
    ("cp866", "cp737", *_EAST_ASIAN),
)


def sure_encoding(data: bytes, family: Family, names: Iterable[str], title: str) -> str:
    """Give the encoding that makes most of the other file's names appear, if that settles all."""
    readings = {}
    for encoding in family.latin + family.others:
        with suppress(UnicodeError):
            readings[encoding] = data.decode(encoding)
    known = set(_accented(" ".join(names)))
    found = {name: len(known.intersection(_accented(text))) for name, text in readings.items()}
    if most := max(found.values()):
        readings = {name: text for name, text in readings.items() if found[name] == most}
        is_sure = len(set(readings.values())) == 1
    else:
        is_sure = _is_plain_latin(data, family)
    if is_sure:
        return next(iter(readings))
    raise WrongCall(
        f"{title} is in an old encoding, and does not say which. Nothing was written. Find the "
        f"line that reads right, and name its encoding, as in {family.option} "
        f"{next(iter(readings))}.\n{_samples(readings)}"
    )


def doubtful_names(paths: bytes) -> list[str]:
    """Give the files and folders among a zip's old names that may be garbled, as they are read."""
    names = (name for name in re.split(rb"[\n/\\]", paths) if not name.isascii())
    return [name.decode("cp437") for name in names if not _is_plain_latin(name, ZIPS)]


def _is_plain_latin(data: bytes, family: Family) -> bool:
    """With no name to go by, only letters such as ü, which all Latin encodings share, are safe."""
    texts = {data.decode(encoding, "replace") for encoding in family.latin}
    return len(texts) == 1 and "".join(_accented(texts.pop())).isalpha()


def _accented(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if not word.isascii()]


def _samples(readings: dict[str, str]) -> str:
    """Show some words in each encoding, leaving out those that read the same in all."""
    words = {name: dict.fromkeys(_accented(text)) for name, text in readings.items()}
    shared = set.intersection(*map(set, words.values()))
    lines = []
    for name, own in words.items():
        sample = " ".join([word for word in own if word not in shared and word.isprintable()][:4])
        lines.append(f"  {name:10} {sample[:60]}")
    return "\n".join(lines)

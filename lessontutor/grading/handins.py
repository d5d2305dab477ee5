"""Sort the files of Moodle's zip, or of a plain folder, into one hand-in for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from lessontutor.work.archive import Entry, is_clutter

# The students who are in no group share a hand-in with no number.
_MOODLE = re.compile(
    r"(?P<name>.*?)(_(?P<number>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<rest>.*)"
)
_ENDINGS = re.compile(r"(\.(py[w3]?|ipynb|txt|json|zip|pdf|docx?|html?|png|jpe?g))+$", re.I)
ONLINE_TEXT = "online text.html"


@dataclass(frozen=True)
class HandIn:
    student: str
    number: str
    """Moodle's number for this participant or this group, or '' in a plain folder."""
    files: tuple[Entry, ...]
    is_loose: bool = False
    """It is a file that lay among the others, with no folder of its own."""


def moodles_hand_ins(entries: Iterable[Entry]) -> list[HandIn]:
    """Group the files that Moodle has named, wherever they lie."""
    files: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        is_macs = any(part == "__MACOSX" or part.startswith("._") for part in entry.parts)
        if not is_macs and (found := moodle_part(entry)):
            level, match = found
            inside = tuple(part for part in (match["rest"], *entry.parts[level + 1 :]) if part)
            if match["kind"] == "onlinetext" and entry.name.endswith((".html", ".htm")):
                inside = (ONLINE_TEXT,)
            files[match["name"], match["number"] or ""].append(replace(entry, parts=inside))
    return [HandIn(name, number, _work(own)) for (name, number), own in files.items()]


def plain_hand_ins(entries: Iterable[Entry], depth: int) -> list[HandIn]:
    """Take each file or folder that lies inside `depth` other folders for one student."""
    files: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    folders = set()
    for entry in entries:
        if entry.read is None and len(entry.parts) <= depth:
            continue
        *place, name = entry.parts[: depth + 1]
        if inside := entry.parts[depth + 1 :]:
            folders.add((*place, name))
        key = (*place, name if inside or entry.read is None else _ENDINGS.sub("", name))
        files[key].append(replace(entry, parts=inside or (name,)))
    times = Counter(key[-1] for key in files)
    return [
        # Only their folders tell namesakes apart.
        HandIn("/".join(key) if times[key[-1]] > 1 else key[-1], "", _work(own), key not in folders)
        for key, own in files.items()
    ]


def moodle_part(entry: Entry) -> tuple[int, re.Match[str]] | None:
    """Find the folder or file name that Moodle made, and how deep in the path it lies."""
    for depth, part in enumerate(entry.parts):
        if match := _MOODLE.fullmatch(part):
            return depth, match
    return None


def _work(entries: list[Entry]) -> tuple[Entry, ...]:
    return tuple(e for e in entries if e.read and e.parts and not any(map(is_clutter, e.parts)))

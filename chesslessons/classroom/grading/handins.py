"""Sort the files of Moodle's zip, or of a plain folder, into one hand-in for each student."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from chesslessons.classroom.archive import Entry, is_clutter

_MOODLE = re.compile(
    r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_(?P<kind>[a-z]+)_?(?P<rest>.*)"
)
_ENDINGS = re.compile(r"(\.(py[w3]?|ipynb|txt|json|zip|pdf|docx?|html?|png|jpe?g))+$", re.I)
ONLINE_TEXT = "online text.html"


@dataclass(frozen=True)
class HandIn:
    student: str
    number: str
    """Moodle's number for this participant, or '' in a plain folder."""
    files: tuple[Entry, ...]


def sort_hand_ins(entries: Iterable[Entry], usual_names: set[str]) -> list[HandIn]:
    """Group files by student. A folder that holds one of `usual_names` is a student's own."""
    files: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    plain = []
    wrappers: set[tuple[str, ...]] = set()
    for entry in entries:
        if any(part == "__MACOSX" or part.startswith("._") for part in entry.parts):
            continue
        if found := moodle_part(entry):
            depth, match = found
            wrappers.add(entry.parts[:depth])
            inside = tuple(part for part in (match["rest"], *entry.parts[depth + 1 :]) if part)
            if match["kind"] == "onlinetext" and entry.name.endswith((".html", ".htm")):
                inside = (ONLINE_TEXT,)
            files[match["name"], match["number"]].append(replace(entry, parts=inside))
        elif not any(map(is_clutter, entry.parts)):
            plain.append(entry)
    depth = min(map(len, wrappers)) if wrappers else _wrapper_depth(plain, usual_names)
    for entry in plain:
        if entry.read is None and (wrappers or len(entry.parts) <= depth):
            continue
        first, *rest = entry.parts[depth:] or entry.parts[-1:]
        is_loose_file = entry.read is not None and not rest
        student = _ENDINGS.sub("", first) if is_loose_file else first
        files[student, ""].append(replace(entry, parts=tuple(rest) or (first,)))
    return [
        HandIn(student, number, tuple(filter(_is_work, files[student, number])))
        for student, number in sorted(files, key=lambda key: (key[0].casefold(), key))
    ]


def moodle_part(entry: Entry) -> tuple[int, re.Match[str]] | None:
    """Find the folder or file name that Moodle made, and how deep in the path it lies."""
    for depth, part in enumerate(entry.parts):
        if match := _MOODLE.fullmatch(part):
            return depth, match
    return None


def _is_work(entry: Entry) -> bool:
    return bool(entry.read and entry.parts) and not any(map(is_clutter, entry.parts))


def _wrapper_depth(entries: list[Entry], usual_names: set[str]) -> int:
    """Count the folders that wrap the whole class, as 'week 3/' does when a folder is zipped."""
    for depth in range(max((len(entry.parts) for entry in entries), default=0)):
        names = {entry.parts[depth] for entry in entries if len(entry.parts) > depth}
        if depth and any(name.lower() in usual_names for name in names):
            return depth - 1
        if len(names) > 1:
            return depth
    return 0

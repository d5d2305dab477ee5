"""Sort the files of Moodle's zip, or of a plain folder, into one hand-in for each student."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from lessontutor.work.archive import Entry, is_clutter

# The students who are in no group share a hand-in with no number.
_MOODLE = re.compile(
    r"(?P<name>.*?)(_(?P<number>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<rest>.*)"
)
ENDINGS = re.compile(r"(\.(py[w3]?|ipynb|txt|json|zip|pdf|docx?|html?|png|jpe?g))+$", re.I)
PYTHON_FILE = re.compile(r"\.py[w3]?( ?\(\d+\))?(\.txt)?$", re.I)
ONLINE_TEXT = "online text.html"


@dataclass(frozen=True)
class HandIn:
    student: str
    number: str
    """Moodle's number for this participant or this group, or '' in a plain folder."""
    files: tuple[Entry, ...]
    is_moodles: bool = False
    """Moodle named it, so it is certainly the work of one student or one group."""


def sort_hand_ins(
    entries: Iterable[Entry],
    usual_names: set[str],
    depth: int | None = None,
    is_ordinary: Callable[[str], bool] = lambda name: False,
) -> list[HandIn]:
    """Group files by student. In a plain folder, the students lie inside `depth` other folders."""
    # By name, number, and the folder that tells namesakes apart where there is no number.
    files: dict[tuple[str, str, str | None], list[Entry]] = defaultdict(list)
    plain = []
    wrappers: set[tuple[str, ...]] = set()
    for entry in entries:
        if any(part == "__MACOSX" or part.startswith("._") for part in entry.parts):
            continue
        if found := moodle_part(entry):
            level, match = found
            wrappers.add(entry.parts[:level])
            inside = tuple(part for part in (match["rest"], *entry.parts[level + 1 :]) if part)
            if match["kind"] == "onlinetext" and entry.name.endswith((".html", ".htm")):
                inside = (ONLINE_TEXT,)
            files[match["name"], match["number"] or "", None].append(replace(entry, parts=inside))
        elif not any(map(is_clutter, entry.parts)):
            plain.append(entry)
    usual = set(map(stem, usual_names))
    if depth is None:
        depth = min(map(len, wrappers)) if wrappers else _wrapper_depth(plain, usual, is_ordinary)
    for entry in plain:
        if entry.read is None and (wrappers or len(entry.parts) <= depth):
            continue
        level = min(depth, len(entry.parts) - 1)
        first, *rest = entry.parts[level:]
        is_loose_file = entry.read is not None and not rest
        student = ENDINGS.sub("", first) if is_loose_file else first
        place = "/".join(entry.parts[:level])
        files[student, "", place].append(replace(entry, parts=tuple(rest) or (first,)))
    return [
        HandIn(*key[:2], tuple(filter(_is_work, files[key])), is_moodles=key[2] is None)
        for key in sorted(files, key=lambda key: (key[0].casefold(), key[:2]))
    ]


def moodle_part(entry: Entry) -> tuple[int, re.Match[str]] | None:
    """Find the folder or file name that Moodle made, and how deep in the path it lies."""
    for depth, part in enumerate(entry.parts):
        if match := _MOODLE.fullmatch(part):
            return depth, match
    return None


def stem(name: str) -> str:
    """'Solution (1).py.txt' and 'solution.py' are the same name."""
    return re.sub(r"copy|[\W\d_]", "", name.lower().split(".")[0])


def is_code(name: str) -> bool:
    return bool(PYTHON_FILE.search(name)) or name.lower().endswith((".ipynb", ".zip"))


def _is_work(entry: Entry) -> bool:
    return bool(entry.read and entry.parts) and not any(map(is_clutter, entry.parts))


def _wrapper_depth(
    entries: list[Entry], usual: set[str], is_ordinary: Callable[[str], bool]
) -> int:
    """Count the folders that wrap the whole class, as 'week 3/' does when a folder is zipped."""
    for depth in range(max((len(entry.parts) for entry in entries), default=0)):
        inside = [entry.parts[depth:] for entry in entries if len(entry.parts) > depth]
        names = {parts[0] for parts in inside}
        own = {name for name in names if is_code(name) and stem(name) in usual}
        others = {parts[0] for parts in inside if is_code(parts[-1])} - own
        ordinary = set(filter(is_ordinary, own | others))
        is_work_folder = sum(name.endswith(".ipynb") for name in ordinary) > 1
        # Beside two answers under people's names, solution.py is the teacher's and no student's.
        if depth and own and (len(others - ordinary) < 2 or is_work_folder):
            return depth - 1
        if len(names) > 1:
            return depth
    return 0

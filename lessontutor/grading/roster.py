"""Find the rows of the worksheet that each hand-in is for. A number alone is never enough."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lessontutor.grading.handins import HandIn
from lessontutor.grading.worksheet import Worksheet, plain, wording

# Moodle writes & as &amp; and then takes these signs out of a file name. Windows has no ? or *.
_NOT_IN_FILE_NAMES = re.compile(r"""(amp|lt|gt|quot|#0?39);|[&<>"“”`|'‘’:\\/?*]""")
# As in 'Draft (not submitted)' and 'Submitted for grading - 2 days 3 hours late'.
_DRAFT_OR_LATE = re.compile(r"[^\d@]+([(（]\D+[)）]| - .*\d)")


class Place(NamedTuple):
    rows: list[int]
    why_not: str = ""


class Roster:
    """Who is on a worksheet. The hand-ins help to find its columns in other languages."""

    def __init__(self, sheet: Worksheet, hand_ins: Sequence[HandIn]) -> None:
        self.sheet, self._hand_ins = sheet, hand_ins
        self.rows = [row for row in range(len(sheet.rows)) if sheet.number(row)]
        self._numbers = {row: sheet.number(row) for row in self.rows}
        self._names = self._column(sheet.columns.get("name", self._name_column()))
        self._groups = self._column(sheet.columns.get("group", self._group_column()))
        self._cells = {row: {sheet.number(row), *map(plain, sheet.rows[row])} for row in self.rows}

    def name(self, row: int) -> str:
        return self._names[row] or self.sheet.cell(row, "id")

    def unusual_status(self, row: int) -> list[str]:
        """Give the row's status, if it tells of a draft or of a time, in whatever language."""
        sheet = self.sheet
        cells = [cell.strip() for cell in sheet.rows[row][: sheet.columns["grade"]]]
        if "status" in sheet.columns:
            cells = [sheet.cell(row, "status")]
        others = (self._names[row], self._groups[row])
        return [cell for cell in cells if cell not in others and _DRAFT_OR_LATE.match(cell)]

    def places(self) -> list[Place]:
        """For each hand-in: a whole group, one participant, or no row and the reason."""
        places = [self._place(hand_in) for hand_in in self._hand_ins]
        claims = Counter(row for place in places for row in place.rows)
        shared = "shares a row with another hand-in"
        return [
            place._replace(why_not=shared) if any(claims[row] > 1 for row in place.rows) else place
            for place in places
        ]

    def has(self, name: str) -> bool:
        """Say whether a plain file or folder with this name is somebody's."""
        return not name.isdecimal() and bool(self._place(HandIn(name, "", ())).rows)

    def _place(self, hand_in: HandIn) -> Place:
        name = hand_in.student
        numbered = [row for row in self.rows if self._numbers[row] == hand_in.number]
        own = [row for row in numbered if self._agrees(name, row)]
        key = _as_file(name)
        group = [row for row in self.rows if key and _as_file(self._groups[row]) == key]
        if len({self._groups[row] for row in group}) > 1 or (group and {*own} - {*group}):
            return Place([], "has a name that fits several groups or students")
        if group or own:
            return Place(group or own)
        if numbered:
            holder = self.name(numbered[0])
            return Place([], f"has the number {hand_in.number}, but that row is for {holder}")
        # A plain folder has no numbers: a name or an address will do, if only one student has it.
        found = [] if hand_in.number else self._holding(name.rpartition("/")[2])
        return Place(found) if len(found) == 1 else Place([], "matches no single row")

    def _holding(self, name: str) -> list[int]:
        text, key = plain(name), _as_file(name)
        found = [row for row in self.rows if text and text in self._cells[row]]
        return found or [row for row in self.rows if key and _as_file(self._names[row]) == key]

    def _agrees(self, name: str, row: int) -> bool:
        identifier = self.sheet.cell(row, "id")
        if _words(name) == _words(wording(identifier)):
            return True  # Anonymous marking.
        if self._names[row] in ("", identifier):
            # With no names to compare, only a group can be mistaken for a participant.
            return not self._groups[row] or self._is_anonymous(name)
        theirs, ours = _words(name), _words(self._names[row])
        # Sites differ in the order of names, and some add a middle name or a login.
        shorter, longer = sorted(({*theirs}, {*ours}), key=len)
        cells = self.sheet.rows[row][: self.sheet.columns["grade"]]
        # Older versions put the group first, and give each member a folder with their own number.
        spellings = {"".join([*_words(group), *ours]) for group in ("", *cells)}
        before_grade = _words(" ".join(cells))  # A teacher may have split the name in two.
        return (
            "".join(theirs) in spellings
            or (len(shorter) > 1 and shorter <= longer)
            or (len(theirs) > 1 and {*ours} <= {*theirs} <= {*before_grade})
            or self._is_anonymous(name)
        )

    def _is_anonymous(self, name: str) -> bool:
        """A site may have two words for 'participant', but then every hand-in has the same one."""
        numbered = [each for each in self._hand_ins if each.number]
        is_only_name = {each.student for each in numbered} == {name}
        return len(numbered) > 1 and is_only_name and name not in self._names.values()

    def _column(self, column: int | None) -> dict[int, str]:
        rows = self.sheet.rows
        return {row: "" if column is None else rows[row][column].strip() for row in self.rows}

    def _unknown_columns(self) -> dict[int, list[str]]:
        columns = set(range(len(self.sheet.header))) - set(self.sheet.columns.values())
        return {column: list(self._column(column).values()) for column in sorted(columns)}

    def _holds_a_hand_in(self, cells: list[str]) -> bool:
        names = {_as_file(each.student) for each in self._hand_ins}
        return bool((names - {""}) & set(map(_as_file, cells)))

    def _name_column(self) -> int | None:
        """In every language the name follows the identifier. A status stands there if it is hid."""
        columns, beside = self._unknown_columns(), self.sheet.columns["id"] + 1
        cells = columns.get(beside, [])
        if len({c for c in cells if "@" not in c and not c.isdecimal()}) > len(cells) / 2:
            return beside
        found = (column for column, cells in columns.items() if self._holds_a_hand_in(cells))
        return next((c for c in found if c == beside or len({*columns[c]}) == len(self.rows)), None)

    def _group_column(self) -> int | None:
        for column, cells in self._unknown_columns().items():
            if cells != list(self._names.values()) and self._holds_a_hand_in(cells):
                return column
        return None


@lru_cache(maxsize=4096)
def _as_file(name: str) -> str:
    return plain(_NOT_IN_FILE_NAMES.sub("", html.unescape(name)))


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", _as_file(name).replace("-", ""))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))

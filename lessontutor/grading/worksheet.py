"""Moodle's offline grading worksheet, in any language: find its rows and its columns."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from lessontutor.faults import WrongCall
from lessontutor.grading.sheets import Table, read_table

# Headers that need no guessing. Other languages are recognised by how Moodle lays the sheet out.
HEADERS = {
    "id": "identifier",
    "name": "full name",
    "group": "group|groep|gruppe|groupe|grupo|gruppo|rühm|grupp|группа",
    "grade": "grade",
    "maximum": "maximum grade|scale",
    "feedback": "feedback comments",
    "status": "status",
    "changeable": "grade can be changed",
}
_NO = """
    no nein nee non não ei nej nei ne nē nie nem nu нет ні не όχι hayır tidak không لا לא خیر
    いいえ 否 아니오 아니요 ไม่
""".split()  # noqa: SIM905
_PARTICIPANT = re.compile(r"[^\d,;|\t@]*?(\d+)[^\d,;|\t@]*")
_NUMBER = re.compile(r"\d+([.,]\d+)?")


@dataclass(frozen=True)
class Worksheet:
    path: Path
    header: list[str]
    rows: Table
    columns: dict[str, int]
    """Where each column of HEADERS stands, if it was found."""

    def cell(self, row: int, role: str) -> str:
        return self.rows[row][self.columns[role]].strip() if role in self.columns else ""

    def number(self, row: int) -> str:
        """The participant's number, or '' in a row that the teacher added."""
        return _participant(self.cell(row, "id"))

    def is_locked(self, row: int) -> bool:
        """In any language, 'Grade can be changed' is one of the two columns after the maximum."""
        after = self.columns.get("maximum", self.columns["grade"]) + 1
        cells = self.rows[row][after : after + 2]
        if "changeable" in self.columns:
            cells = [self.cell(row, "changeable")]
        return any(plain(cell) in _NO for cell in cells)


def read_worksheet(
    path: Path,
    named: Mapping[str, str] | None = None,
    has_points: bool = False,
    encoding: str | None = None,
    names: Iterable[str] = (),
) -> Worksheet:
    """Read a worksheet. `named` gives a header or a column's number for roles in HEADERS.

    `names` are those of the hand-ins, which show how an old encoding is to be read.
    """
    named = named or {}
    header, rows = _from_header(read_table(path, encoding, names))
    if not rows or (_participant(header[0]) and wording(header[0]) == wording(rows[0][0])):
        raise WrongCall(
            f"{path.name} has no rows like 'Participant 1234' under a header. "
            "In Moodle, choose 'Download grading worksheet'."
        )
    columns = _known_columns(header) | {
        role: _named_column(header, name, role) for role, name in named.items()
    }
    columns = _guess_columns(header, rows, columns)
    needed = ("id", "grade") if has_points else ("id", "grade", "maximum")
    for role in needed:
        if role not in columns:
            raise WrongCall(
                f"Which column of {path.name} is the {role}? Name it with --{role}-column"
                f"{', or give --points' if role == 'maximum' else ''}. {_list(header)}"
            )
    if len(set(columns.values())) < len(columns):
        raise WrongCall(f"One column of {path.name} was named for two jobs. {_list(header)}")
    worksheet = Worksheet(path, header, rows, columns)
    _check_rows(worksheet, has_points)
    return worksheet


def as_number(cell: str) -> Fraction | None:
    return Fraction(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def scale_words(cell: str) -> list[str]:
    """The words of a scale, lowest first. Moodle 4 has three spaces where others break the line."""
    words = [word.strip() for word in re.split(r"[\r\n]+| {3,}", cell) if word.strip()]
    return words if len(words) > 1 else []


def plain(text: str) -> str:
    """Text without the differences that do not matter in a name or a header."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("_", " ").casefold().split())


def _participant(cell: str) -> str:
    match = _PARTICIPANT.fullmatch(cell.strip())
    return match[1] if match else ""


def wording(cell: str) -> str:
    return re.sub(r"\d+", "", plain(cell))


def _from_header(table: Table) -> tuple[list[str], Table]:
    """Skip any title above the header, and make all rows equally long."""
    width = max(map(len, table), default=0)
    table = [row + [""] * (width - len(row)) for row in table]
    while table and not any(row[-1].strip() for row in table):
        table = [row[:-1] for row in table]
    wide = [i for i, row in enumerate(table) if _filled(row) > max(1, len(row) // 2)]
    if not wide:
        return [], []
    below = range(wide[0] + 1, len(table))
    first = next((i for i in below if any(map(_participant, table[i]))), None)
    if first is None:
        return [], []
    return max(table[:first], key=_filled), table[first:]


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _list(header: list[str]) -> str:
    return "The columns are: " + ", ".join(f"{n} '{title}'" for n, title in enumerate(header, 1))


def _known_columns(header: list[str]) -> dict[str, int]:
    return {
        role: column
        for role, titles in HEADERS.items()
        for column, title in reversed(list(enumerate(header)))
        if plain(title) in titles.split("|")
    }


def _named_column(header: list[str], name: str, role: str) -> int:
    titles = list(map(plain, header))
    if plain(name) in titles:
        return titles.index(plain(name))
    if name.isdecimal() and 1 <= int(name) <= len(header):
        return int(name) - 1
    raise WrongCall(f"--{role}-column: there is no column '{name}'. {_list(header)}")


def _guess_columns(header: list[str], rows: Table, known: dict[str, int]) -> dict[str, int]:
    """Use the layout that Moodle keeps in every language. A doubtful column is left unfound."""
    columns = dict(known)
    titles = list(map(plain, header))

    def settle(role: str, candidates: list[int]) -> None:
        free = [column for column in candidates if column not in columns.values()]
        if role not in columns and len(free) == 1:
            columns[role] = free[0]

    def values(column: int) -> list[str]:
        mine = (row for row in rows if "id" not in columns or _participant(row[columns["id"]]))
        return [row[column].strip() for row in mine]

    def is_identifier(column: int) -> bool:
        cells = [cell for cell in values(column) if _participant(cell) and not cell.isdecimal()]
        return len(set(map(wording, cells))) == 1 and len(set(cells)) > len(rows) / 2

    def is_maximum(column: int) -> bool:
        return len(set(values(column))) == 1 and _is_top(values(column)[0])

    every = range(len(header))
    settle("id", [column for column in every if is_identifier(column)][:1])
    # "Last modified (grade)" quotes the grade's header, and the feedback comes straight after it.
    quoted = {
        column: other
        for column in every
        for other in every
        if titles[column] and f"({titles[column]})" in titles[other]
    }
    settle("grade", list(quoted))
    if "grade" in columns:
        beside = [column for column in every if column == columns["grade"] + 1]
        settle("maximum", [column for column in beside if is_maximum(column)])
        word = titles[columns["grade"]]
        settle("maximum", [c for c in every if word in titles[c] and is_maximum(c)])
    settle("maximum", [column for column in every if is_maximum(column)])
    if "maximum" in columns and columns["maximum"] > 0:
        before = columns["maximum"] - 1
        allowed = ["", *scale_words(values(columns["maximum"])[0])]
        if all(cell in allowed or _NUMBER.fullmatch(cell) for cell in values(before)):
            settle("grade", [before])
    if "grade" in columns and titles[columns["grade"]] != HEADERS["grade"]:
        spoken = re.compile("feedback|[ck]omm?ent|tagasiside|отзыв")
        settle("feedback", [column for column in every if spoken.search(titles[column])])
        after = quoted.get(columns["grade"], len(header)) + 1
        settle("feedback", [c for c in every if c == after and not any(values(c))])
    return columns


def _is_top(cell: str) -> bool:
    """Whether a cell gives the scale: a number, or the scale's words."""
    return bool(_NUMBER.fullmatch(cell) or scale_words(cell))


def _check_rows(worksheet: Worksheet, has_points: bool) -> None:
    name = worksheet.path.name
    rows = [row for row in range(len(worksheet.rows)) if worksheet.number(row)]
    if not rows:
        raise WrongCall(
            f"{name} has no participant numbers. Name their column with --id-column. "
            + _list(worksheet.header)
        )
    for row in rows:
        top = worksheet.cell(row, "maximum")
        if _is_top(top):
            continue
        start = f"The maximum grade of {worksheet.cell(row, 'id')} in {name} is '{top:.40}'"
        if top and plain(worksheet.header[worksheet.columns["maximum"]]) == "scale":
            raise WrongCall(
                f"{start}. It is a scale, but its words cannot be told apart. Download the "
                "worksheet again, or put three spaces between the words."
            )
        if not has_points:
            raise WrongCall(
                f"{start}, which is not a number. Give the grade for a pass, as in --points 10."
            )

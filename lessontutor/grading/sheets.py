"""Read CSV as spreadsheets leave it, and write it so that they run none of it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from lessontutor.faults import WrongCall
from lessontutor.grading.codepages import WORKSHEETS, sure_encoding
from lessontutor.text import decode, is_unicode

Table = list[list[str]]


def read_table(path: Path, encoding: str | None = None, names: Iterable[str] = ()) -> Table:
    """Give the rows of a file, without the empty ones."""
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise WrongCall(f"{path.name} is not a CSV file. Save it as 'CSV UTF-8' and try again.")
    if not encoding and not is_unicode(content):
        encoding = sure_encoding(content, WORKSHEETS, names, path.name)
    try:
        text = re.sub(r'\A"?sep=.*?[\r\n]+', "", decode(content, encoding))
    except UnicodeError:
        raise WrongCall(f"{path.name} is not written in {encoding}. Try 'CSV UTF-8'.") from None
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # Online text can be long.
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=_separator(text))
    return [row for row in rows if any(cell.strip() for cell in row)]


def _separator(text: str) -> str:
    """Choose the sign that most lines have. A decimal comma is in every row, but not the header.

    A title may have a comma too, but only a few. `csv.Sniffer` gives up where there is a title.
    """
    lines = re.sub(r'"[^"]*"', "", text).splitlines()

    def spread(sign: str) -> tuple[int, int]:
        counts = [line.count(sign) for line in lines if sign in line]
        return len(counts), min(counts, default=0)

    return max(",;\t|", key=spread)


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would take for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(rows: Iterable[Sequence[str]], encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding, "replace")

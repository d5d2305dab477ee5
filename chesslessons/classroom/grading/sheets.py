"""Read CSV as spreadsheets leave it, and write it so that no file is ever half written."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

Table = list[list[str]]


def readings(path: Path, encoding: str | None = None) -> list[Table]:
    """The file's rows, read once with each separator that a spreadsheet may have used."""
    text = re.sub(r'\A"?sep=.*?[\r\n]+', "", _decode(path, encoding).lstrip("\ufeff"))
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # Online text can be long.
    tables = (csv.reader(io.StringIO(text, newline=""), delimiter=mark) for mark in ",;\t|")
    return [[row for row in table if any(cell.strip() for cell in row)] for table in tables]


def _decode(path: Path, encoding: str | None) -> str:
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f"{path.name} is not a CSV file. Save it as 'CSV UTF-8' and try again.")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = encoding or "utf-16"
    for guess in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            text = content.decode(guess)
        except UnicodeError:
            continue
        # Cyrillic, Greek or Chinese read as Western text becomes long runs of accented letters.
        if encoding or guess == "utf-8" or not re.search(r"[\xa1-\xff]{4}", text):
            return text
    raise ValueError(
        f"{path.name} is not written in {encoding or 'UTF-8'}. Save it as 'CSV UTF-8', "
        "or name its encoding, as in --worksheet-encoding cp1251."
    )


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would take for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_table(path: Path, rows: Iterable[Sequence[str]], encoding: str) -> None:
    """Write beside the file and then swap, so that it is either the old one or the new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file).writerows(rows)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

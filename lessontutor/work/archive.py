"""List the files of a zip or a folder, and read them one by one. Nothing is ever unpacked."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from lessontutor.faults import WrongCall
from lessontutor.text import decode, is_unicode

MB = 1024 * 1024
MAX_FILES = 20_000
MAX_UNPACKED = 1024 * MB
MAX_FILE = 20 * MB

_CLUTTER = {"__MACOSX", "__pycache__", "venv", "Thumbs.db", "desktop.ini"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


class Unreadable(WrongCall):
    """A file cannot be read. The message says why, in a whole sentence."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    read: Callable[[], bytes] | None
    """None for a folder."""
    comment: bytes = b""

    @property
    def name(self) -> str:
        return "/".join(self.parts)


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that tools leave behind, such as .DS_Store."""
    return name in _CLUTTER or name.startswith((".", "~$"))


def zip_entries(file: IO[bytes], name: str, encoding: str | None = None) -> list[Entry]:
    """List a zip, or refuse it. The entries can be read for as long as `file` is open."""
    archive = _open(file, name)
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise Unreadable(f"{name} holds more than {MAX_FILES:,} files, which is the limit.")
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise Unreadable(f"{name} unpacks to more than {MAX_UNPACKED // MB:,} MB, the limit.")
    entries = []
    for member in members:
        path = _member_name(member, encoding).replace("\\", "/")
        parts = tuple(_tidy(part) for part in path.split("/") if part not in ("", ".", ".."))
        if parts:
            read = partial(_read_member, archive, member, parts[-1])
            entries.append(Entry(parts, None if path.endswith("/") else read, member.comment))
    return entries


def old_names(file: IO[bytes], name: str) -> bytes:
    """Give the names of a zip that are in an old encoding, one to a line."""
    names = map(_unmarked_name, _open(file, name).infolist())
    return b"\n".join(each for each in names if each and not is_unicode(each))


def inner_entries(content: bytes, name: str) -> list[Entry]:
    """The files of a zip that is already in memory, without folders and clutter."""
    entries = zip_entries(io.BytesIO(content), name)
    return [entry for entry in entries if entry.read and not any(map(is_clutter, entry.parts))]


def folder_entries(folder: Path) -> Iterator[Entry]:
    """List everything below a folder. Links and clutter are listed, but not entered."""
    for top, folders, files in os.walk(folder):
        for name in sorted([*folders, *files]):
            path = Path(top, name)
            parts = tuple(map(_tidy, path.relative_to(folder).parts))
            is_folder = name in folders and not path.is_symlink()
            yield Entry(parts, None if is_folder else partial(_read_file, path))
        folders[:] = sorted(name for name in folders if not is_clutter(name))


def _open(file: IO[bytes], name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except _DAMAGE:
        raise Unreadable(f"{name} is not a zip file, or it is damaged.") from None


def _unmarked_name(member: zipfile.ZipInfo) -> bytes:
    """Give the bytes of a name whose encoding is not stated. Python 3.12 may find a stated one."""
    has_second_name = member.filename != zipfile.ZipInfo(member.orig_filename).filename
    is_stated = member.flag_bits & _UTF8_NAME or has_second_name or member.filename.isascii()
    return b"" if is_stated else member.orig_filename.encode("cp437")


def _member_name(member: zipfile.ZipInfo, encoding: str | None) -> str:
    """Many tools write UTF-8 without saying so."""
    name = _unmarked_name(member)
    try:
        return decode(name, encoding, legacy="cp437") if name else member.filename
    except UnicodeError:
        raise Unreadable(f"The name {member.filename!a} is not written in {encoding}.") from None


def _tidy(name: str) -> str:
    """Join the accents that macOS keeps apart, and drop what would upset a terminal."""
    return re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", name))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable(f"{name} is locked with a password.")
    # Python can stop only these two methods part of the way through a huge file.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(f"{name} is packed in an unusual way. Make an ordinary zip.")
    _check_size(member.file_size, name)
    try:
        with archive.open(member) as file:
            return file.read(MAX_FILE)
    except _DAMAGE:
        raise Unreadable(f"{name} is damaged inside the zip.") from None


def _read_file(path: Path) -> bytes:
    name = _tidy(path.name)
    try:
        if path.is_symlink() or not path.is_file():
            raise Unreadable(f"{name} is a link or a device, not an ordinary file.")
        _check_size(path.stat().st_size, name)
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"{name} cannot be read: {error.strerror}.") from None


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE:
        raise Unreadable(f"{name} is larger than {MAX_FILE // MB} MB, which is the limit.")

"""From a path, some bytes or some text to plain text with ordinary line ends."""

import os
import re
from pathlib import Path

from chesslessons.games.game import WrongKind, shorten
from lessontutor.text import decode

Source = str | bytes | os.PathLike[str]

MAX_SIZE = 50_000_000
TOO_LARGE = f"This is too large: the limit is {MAX_SIZE // 10**6} MB. Export fewer games at a time."

_OTHER_FILES = {
    (b"PK\x03\x04",): "a zip file or an office document",
    (b"\x1f\x8b", b"BZh", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"): "a compressed file",
    (b"%PDF",): "a PDF document",
    (b"{\\rtf",): "a rich text document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
}
_WHAT_TO_DO = "Save or export the games as PGN or plain text, and use that file."
_LINE_END = re.compile("(?<!\r)\r++\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_FILE_NAME = re.compile(r"[^\n{;]*\.(?:pgn|txt|zip|gz|cb[hv])\s*", re.IGNORECASE)


def load(source: Source) -> str:
    """Give the text of a file, or the text itself if that is what `source` is."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and names_a_file(source)):
        source = _read(Path(os.path.expanduser(source)))
    if not isinstance(source, str | bytes):
        raise WrongKind(
            f"Give the name of a file, or the text of a game, not {shorten(repr(source))}."
        )
    return tidy(source)


def names_a_file(text: str) -> bool:
    """Tell a file's name, even that of a missing file, from the text of a game."""
    if len(text) > 4096 or "\n" in text.strip():
        return False
    if re.fullmatch(r"\s*https?://\S+\s*", text):
        raise ValueError("That is a web address. Download the game as PGN, and use that file.")
    return bool(_FILE_NAME.fullmatch(text)) or os.path.exists(os.path.expanduser(text))


def tidy(content: str | bytes) -> str:
    """Decode a file's content, and drop the differences that a reader cannot see."""
    if len(content) > MAX_SIZE:
        raise ValueError(TOO_LARGE)
    if isinstance(content, bytes):
        for starts, kind in _OTHER_FILES.items():
            if content.startswith(starts):
                raise ValueError(f"This is not a chess game: it is {kind}. {_WHAT_TO_DO}")
        content = decode(content)
    text = content.rstrip("\0")
    if len(_CONTROL.findall(text, 0, 4000)) > 2 + min(len(text), 4000) // 50:
        raise ValueError(f"This is not a chess game: it is not a text file. {_WHAT_TO_DO}")
    return _INVISIBLE.sub("", _LINE_END.sub("\n", text)).replace("\xa0", " ")


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise IsADirectoryError(f"'{path}' is a folder. Give the name of a PGN file inside it.")
    try:
        with path.open("rb") as file:
            # Python sets aside room for all that is asked for. A pipe has no size.
            return file.read(min(path.stat().st_size or MAX_SIZE, MAX_SIZE) + 1)
    except FileNotFoundError:
        raise FileNotFoundError(
            f"There is no file '{path.name}' in the folder '{path.absolute().parent}'. "
            "Check the spelling, or put the file there."
        ) from None

"""A learner's files: read one, suggest the one that was meant, and save a cell without loss."""

import hashlib
import os
import sys
from difflib import get_close_matches
from itertools import count
from pathlib import Path

from chesslessons.checking.faults import WrongCall
from chesslessons.checking.source import MOST_BYTES, decode

HIDDEN = ".ipynb_checkpoints"
"""JupyterLab's own folder, which it never shows. Our small notes lie there too."""


def read(path: str | os.PathLike[str], usual_name: str = "") -> bytes:
    """Read enough of a file to judge or refuse it, or raise WrongCall with what to do."""
    file = Path(path)
    name = os.fspath(path)[:80]
    try:
        if file.is_file():
            with file.open("rb") as opened:
                return opened.read(MOST_BYTES + 1)
        if file.is_dir():
            raise WrongCall(f"`{name}` is a folder. Give the name of a Python file.")
        nearby = {entry.name.lower(): entry.name for entry in file.parent.glob("*.py*")}
    except OSError as error:
        raise WrongCall(f"`{name}` cannot be read: {error.strerror}.") from error
    if close := get_close_matches(file.name.lower(), sorted(nearby), n=1, cutoff=0.7):
        advice = f"Did you mean `{nearby[close[0]]}`?"
    elif usual_name and file.name != usual_name:
        advice = f"The lesson saves this exercise as `{usual_name}`."
    else:
        advice = "Run the cell that saves it first."
    raise WrongCall(f"There is no file called `{name}`. {advice}")


def hidden_modules(path: str | os.PathLike[str]) -> list[str]:
    """Warn of files next to this one that would be imported in place of Python's own modules."""
    names = sorted(file.stem for file in Path(path).parent.glob("*.py"))
    return [
        f"The file `{name}.py` in this folder hides Python's own `{name}` module. The check "
        "ignores it, but your own runs may go wrong, so give that file another name."
        for name in names
        if name in sys.stdlib_module_names
    ][:3]


def save(path: Path, text: str, is_starter: bool = False) -> str:
    """Save a cell as a file, keep whatever else the file held, and say what was done."""
    # A fingerprint of what a cell saved last tells an edit of the cell from an edit of the file.
    record = path.parent / ".ipynb_checkpoints" / f"{path.name}.sha256"
    old = decode(path.read_bytes()) if path.exists() else ""
    said = f"Saved {path}."
    if old.strip() and old != text:
        if is_starter:
            return f"{path} already holds your own work, so this untouched cell was not saved."
        if not record.exists() or record.read_bytes() != _fingerprint(old):
            names = (path.with_stem(f"{path.stem}_backup{number}") for number in count(1))
            backup = next(name for name in names if not name.exists())
            path.rename(backup)
            said += f" It had been changed outside this cell, so the old one is kept as {backup}."
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")
    record.parent.mkdir(exist_ok=True)
    record.write_bytes(_fingerprint(text))
    return said


def _fingerprint(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest().encode()

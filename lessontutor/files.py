"""A learner's files: read one, suggest the one that was meant, and write one without loss."""

import hashlib
import os
import shutil
import sys
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain, count
from pathlib import Path

from lessontutor.faults import WrongCall
from lessontutor.source.code import MOST_BYTES, source_bytes, source_text

IN_BROWSER = sys.platform == "emscripten"
"""There the files are the browser's own, with no locks and no signatures."""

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


def text_of(path: str | os.PathLike[str]) -> str:
    return source_text(Path(path).read_bytes())


def module_in(folder: Path, name: str) -> str | None:
    """Give the source of a module in a folder, if there is such a file."""
    path = folder / f"{name}.py"
    try:
        return source_text(read(path)) if path.exists() else None
    except WrongCall:
        return None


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
    old = path.read_bytes() if path.exists() else b""
    old_text = source_text(old)
    said = f"Saved {path}."
    if old_text.strip() and old_text != text:
        if is_starter:
            return f"{path} already holds your own work, so this untouched cell was not saved."
        if not is_ours(path):
            backup = free_name(path, "_backup1", "_backup{}")
            write_whole(backup, old)
            said += f" It had been changed outside this cell, so the old one is kept as {backup}."
    write_whole(path, source_bytes(text))
    note_as_ours(path)
    return said


def note_as_ours(path: Path) -> None:
    """Remember that we wrote this file, so that it may be replaced until somebody changes it."""
    with suppress(OSError):  # Without the note, the worst that comes is a spare copy.
        (path.parent / HIDDEN).mkdir(exist_ok=True)
        _note(path).write_bytes(_fingerprint(path))


def is_ours(path: Path) -> bool:
    try:
        return _note(path).read_bytes() == _fingerprint(path)
    except OSError:
        return False


def free_name(path: Path, first: str, later: str = "") -> Path:
    """Find a name that no file has: name_first.py, then name_first_2.py or as `later` spells it."""
    endings = chain([first], map((later or first + "_{}").format, count(2)))
    names = (path.with_stem(path.stem + ending) for ending in endings)
    return next(name for name in names if not os.path.lexists(name))


def write_whole(path: Path, content: bytes) -> None:
    """Write beside a file and then swap, so that it is either the old one or the new one."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.open("ab").close()  # A swap would not respect a file that is read-only.
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):  # A read-only disk refuses this even if there is no draft.
            draft.unlink()


def cannot_use(error: OSError) -> str:
    """Put a refusal of the system into a sentence, without its number."""
    return f"Cannot use {error.filename or 'a file'}: {error.strerror or error}."


def _note(path: Path) -> Path:
    return path.parent / HIDDEN / f"{path.name}.sha256"


def _fingerprint(path: Path) -> bytes:
    return hashlib.sha256(text_of(path).encode()).hexdigest().encode()

"""The folder in which code runs. It can write there and, short of trickery, nowhere else."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

MOST_FILES, MOST_BYTES = 50, 500_000
"""Of what a run has written, no more is looked at."""

_WRITES = (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC) & ~os.O_RDONLY
# Python's audit events that change a file, each with how many of its first arguments are paths.
_CHANGES = {"open": 1, "os.rename": 2, "os.link": 2, "os.symlink": 2, "shutil.rmtree": 1}
_CHANGES |= dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"), 1)

_guarded: ContextVar["Scratch | None"] = ContextVar("guarded", default=None)


class Scratch:
    def __init__(self, path: str) -> None:
        self.path = Path(path).resolve()
        self.files: Mapping[str, str] = {}
        self.is_touched = False
        """Few runs write, and thousands of runs cannot each look at the disk."""

    def lay_out(self, files: Mapping[str, str]) -> None:
        """Go to the folder, and leave just these files in it."""
        if not self.is_touched and files == self.files:
            return
        os.chdir(self.path)
        with unguarded():
            for path in self.path.iterdir():
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    _remove(path)
            for name, text in files.items():
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(text.encode())
        self.files, self.is_touched = files, False

    def now(self) -> Mapping[str, str]:
        """Give the text of each file that is there."""
        if not self.is_touched:
            return self.files
        found = (path for path in self.path.rglob("*") if path.is_file())
        files = {}
        for path in sorted(islice(found, len(self.files) + MOST_FILES)):
            name = path.relative_to(self.path).as_posix()
            with path.open("rb") as file:
                content = file.read(MOST_BYTES + 4 * len(self.files.get(name, "")))
            files[name] = content.decode(errors="replace")
        return files

    def written(self) -> tuple[tuple[str, str | None], ...]:
        """List what has changed since the files were laid out."""
        now = self.now()
        names = sorted({*now, *self.files})
        return tuple((n, now.get(n)) for n in names if now.get(n) != self.files.get(n))

    def admit(self, path: Any) -> None:
        self.is_touched = True
        if isinstance(path, int) or path == os.devnull:
            return
        if not Path(os.fsdecode(path)).resolve().is_relative_to(self.path):
            raise PermissionError(errno.EACCES, "A check may write only in its own folder", path)


@contextmanager
def scratch_folder(empty: str = "") -> Iterator[Scratch]:
    """Work in an empty folder: this one, or else one that lasts as long as the work does."""
    _listen()
    new = partial(tempfile.TemporaryDirectory, prefix="check-", ignore_cleanup_errors=True)
    with nullcontext(empty) if empty else new() as path:
        scratch = Scratch(path)
        with chdir(path), _guarding(scratch):
            yield scratch


def unguarded() -> Any:
    """Let a library that is being imported write its caches."""
    return _guarding(None)


@contextmanager
def _guarding(scratch: Scratch | None) -> Iterator[None]:
    token = _guarded.set(scratch)
    try:
        yield
    finally:
        _guarded.reset(token)


def _remove(path: Path) -> None:
    try:
        path.unlink()
    except PermissionError:  # Windows keeps a file that the code has left open.
        path.write_bytes(b"")


@cache
def _listen() -> None:
    sys.addaudithook(_notice)


def _notice(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "os.chdir" and (scratch := _guarded.get()):
        scratch.is_touched = True
    elif event in _CHANGES and (scratch := _guarded.get()):
        only_reads = event == "open" and not arguments[2] & _WRITES
        if only_reads:
            return
        for path in arguments[: _CHANGES[event]]:
            scratch.admit(path)

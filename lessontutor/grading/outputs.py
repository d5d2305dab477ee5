"""Where the results go. No file is replaced, unless we wrote it and nobody has changed it since."""

import os
import tempfile
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

from lessontutor import files
from lessontutor.faults import WrongCall


class Output:
    """One file of results. What cannot be written is found out before the grading, not after."""

    def __init__(self, title: str, wanted: Path, taken: Sequence[Path]) -> None:
        self.title, self.wanted = title, wanted
        is_taken = any(_is_same(wanted, other) for other in taken)
        if is_taken or wanted.is_dir() or wanted.suffix.lower() in (".py", ".ipynb"):
            raise WrongCall(f"The results cannot go to {wanted}. Try --out results.csv.")
        wanted.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=wanted.parent).close()
        if (path := self._place()).exists():
            path.open("r+b").close()  # On Windows this fails while Excel has the file open.

    def write(self, content: bytes) -> str:
        """Write the file, and say where it is."""
        path = self._place()
        files.write_whole(path, content)
        files.note_as_ours(path)
        if path == self.wanted:
            return f"{self.title}: {path}"
        return f"{self.title}: {path} (not {self.wanted.name}, which may hold work of yours)"

    def _place(self) -> Path:
        endings = chain([""], (f"-{number}" for number in count(2)))
        paths = (self.wanted.with_stem(self.wanted.stem + ending) for ending in endings)
        return next(path for path in paths if not os.path.lexists(path) or files.is_ours(path))


def _is_same(path: Path, other: Path) -> bool:
    """On a Mac, grades.csv and Grades.csv are one file."""
    both_exist = path.exists() and other.exists()
    return path.samefile(other) if both_exist else path.resolve() == other.resolve()

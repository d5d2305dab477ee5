"""Pack a work folder into a zip, and bring such a zip back without writing over any work."""

import io
import re
import zipfile
from pathlib import Path

from chesslessons.checking.exercise import ProgramExercise
from chesslessons.checking.source import decode
from chesslessons.classroom.archive import (
    MB,
    Unreadable,
    folder_entries,
    inner_entries,
    is_clutter,
)
from chesslessons.classroom.saved import read_cells
from chesslessons.classroom.workfolder import originals, write_beside
from chesslessons.exercises.course import lessons

BACKUP_NAME = "chess-lessons-backup"
MAX_BACKUP = 100 * MB
_RESTORED = "restored"


def pack(folder: Path) -> tuple[bytes, list[str]]:
    """A zip of the folder, and a sentence about each file that had to be left out."""
    entries = [
        entry
        for entry in folder_entries(folder)
        if not any(map(is_clutter, entry.parts)) and not entry.name.startswith(BACKUP_NAME)
    ]
    # If not everything fits, the learner's own writing goes in first.
    entries.sort(key=lambda entry: not entry.name.endswith((".ipynb", ".py")))
    buffer, problems, room = io.BytesIO(), [], MAX_BACKUP
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry in entries:
            if entry.read is None:
                continue
            try:
                content = entry.read()
                if len(content) > room:
                    raise Unreadable(f"{entry.name} does not fit in {MAX_BACKUP // MB} MB.")
            except Unreadable as problem:
                problems.append(f"Left out: {problem}")
                continue
            room -= len(content)
            archive.writestr(entry.name, content)
    return buffer.getvalue(), problems


def restore(content: bytes, name: str, folder: Path, in_use: Path | None = None) -> list[str]:
    """Unpack a backup, and say what became of each file that held work.

    JupyterLab will save the notebook `in_use` over whatever is there, so that is never replaced.
    """
    entries = inner_entries(content, name)
    # A backup that was unpacked and zipped again has gained a folder round it.
    wrapped = all(len(entry.parts) > 1 for entry in entries)
    skip = int(wrapped and len({entry.parts[0] for entry in entries}) == 1)
    report = []
    for entry in entries:
        assert entry.read
        path = folder.joinpath(*(re.sub(r'[<>:"|?*]', "_", part) for part in entry.parts[skip:]))
        try:
            if not path.resolve().is_relative_to(folder.resolve()):
                raise Unreadable(f"{entry.name} would land outside your folder.")
            written = _bring_back(entry.read(), path, in_use)
        except Unreadable as problem:
            report.append(f"Left out: {problem}")
        except OSError as error:
            report.append(f"Left out: {entry.name} cannot be written ({error.strerror}).")
        else:
            if written == path:
                report.append(f"{path.name} is back.")
            elif written:
                report.append(f"{path.name} is back as {written.name}. The one here is kept too.")
    return report


def _bring_back(content: bytes, path: Path, in_use: Path | None) -> Path | None:
    if path.is_file():
        copies = [path, *path.parent.glob(f"*_{_RESTORED}*{path.suffix}")]
        here = (copy for copy in copies if copy.name.startswith(path.stem) and copy.is_file())
        if _untouched(path.name, content) or any(copy.read_bytes() == content for copy in here):
            return None
        is_open = in_use is not None and in_use.name == path.name
        if _untouched(path.name, path.read_bytes()) and not is_open:
            path.unlink()
    return write_beside(path, content, _RESTORED)


def _untouched(name: str, content: bytes) -> bool:
    """Whether this is a lesson or a starter with nothing of the learner's in it."""
    for lesson in lessons():
        if name == lesson.notebook:
            return _writing(content) == _writing((originals() / name).read_bytes())
        for exercise in lesson.exercises:
            if isinstance(exercise, ProgramExercise) and name == exercise.filename:
                return decode(content).strip() == exercise.starter.strip()
    return False


def _writing(notebook: bytes) -> list[object] | None:
    cells = read_cells(notebook)
    return None if cells is None else [(c.source, c.verdicts) for c in cells if c.source.strip()]

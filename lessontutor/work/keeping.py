"""Pack a work folder into a zip, and bring such a zip back without writing over any work."""

import glob
import io
import os
import re
import zipfile
from datetime import datetime
from pathlib import Path

from lessontutor import files
from lessontutor.exercises.course import Course
from lessontutor.source.cells import code_in, program_file
from lessontutor.source.code import source_text
from lessontutor.words import in_a_row
from lessontutor.work import record
from lessontutor.work.archive import (
    MB,
    Entry,
    Unreadable,
    folder_entries,
    inner_entries,
    is_clutter,
)
from lessontutor.work.copies import copies_in, copy_of
from lessontutor.work.editions import is_released_file, is_starter

MAX_BACKUP = 100 * MB
_FROM_CELL = b"saved by a cell"
_MARK = b"a backup of a work folder"
_NEVER_WORK = re.compile(
    r"\.ipynb_checkpoints|\.virtual_documents|__pycache__|__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini"
)
_BACKUP = re.compile(r"[\w-]+-backup-\d{4}-\d\d-\d\d-\d{4}")


def backup_name(course: Course) -> str:
    return f"{course.name}-backup-{datetime.now():%Y-%m-%d-%H%M}.zip"


def pack(folder: Path) -> tuple[bytes, list[str]]:
    """A zip of the folder, and a sentence about each file that had to be left out."""
    entries, left_out = [], []
    for entry in folder_entries(folder):
        if _BACKUP.match(entry.name) or is_clutter(entry.parts[-1]):
            left_out.append(entry)
        else:
            entries.append(entry)
    # If not everything fits, the learner's own writing goes in first.
    entries.sort(key=lambda entry: not entry.name.endswith((".ipynb", ".py", record.NAME)))
    buffer, problems, room = io.BytesIO(), _named(left_out), MAX_BACKUP
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _MARK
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
            if files.is_ours(folder / entry.name):
                archive.getinfo(entry.name).comment = _FROM_CELL
    return buffer.getvalue(), problems


def _named(left_out: list[Entry]) -> list[str]:
    """Name the hidden files, the folders of tools and the earlier backups, which may hold work."""
    names = [
        entry.name if entry.read else f"the folder {entry.name}"
        for entry in left_out
        if not _NEVER_WORK.fullmatch(entry.parts[-1])
    ]
    if not names:
        return []
    return [
        f"Left out: {in_a_row(names)}. A backup takes no hidden files, no folder called venv and "
        "no earlier backups. To keep such a file, move it or give it another name."
    ]


def restore(course: Course, content: bytes, name: str, folder: Path) -> list[str]:
    """Unpack a backup, and say what became of each file that held work."""
    entries = inner_entries(content, name)
    # A backup that was unpacked and zipped again has gained a folder round it.
    wrapped = all(len(entry.parts) > 1 for entry in entries)
    skip = int(wrapped and len({entry.parts[0] for entry in entries}) == 1)
    paths = [entry.parts[skip:] for entry in entries]
    if not _is_backup(course, content, name, paths):
        raise Unreadable(
            f"{name} is not a backup of your lessons, so nothing was unpacked. "
            f"The name of a backup begins with {course.name}-backup."
        )
    report, programs = [], {}
    for entry in entries:
        assert entry.read
        path = folder.joinpath(*(re.sub(r'[<>:"|?*]', "_", part) for part in entry.parts[skip:]))
        try:
            if not path.resolve().is_relative_to(folder.resolve()):
                raise Unreadable(f"{entry.name} would land outside your folder.")
            if path == folder / record.NAME:
                if record.add(folder, entry.read().splitlines()):
                    report.append("Your passes are back, beside those that you have here.")
                continue
            written = _bring_back(course, entry.read(), path)
        except Unreadable as problem:
            report.append(f"Left out: {problem}")
        except OSError as error:
            report.append(f"Left out: {entry.name} cannot be written ({error.strerror}).")
        else:
            if written == path:
                report.append(f"{path.name} is back.")
            elif written:
                report.append(
                    f"{path.name} is back as {written.name}: open that file to see it. "
                    "The one here is kept too."
                )
            if written and written.suffix == ".py":
                programs[written] = entry.comment == _FROM_CELL
    copies, _ = copies_in(folder, course)
    record.gather(course, folder, copies)
    cells = [cell.source for copy in copies for cell in copy.cells if program_file(cell.source)]
    for path, is_from_cell in programs.items():
        if is_from_cell or code_in(files.text_of(path)) in map(code_in, cells):
            files.note_as_ours(path)
    return report


def _is_backup(course: Course, content: bytes, name: str, paths: list[tuple[str, ...]]) -> bool:
    """An older backup has no mark, nor has one that was zipped again. Its name or files tell."""
    if zipfile.ZipFile(io.BytesIO(content)).comment == _MARK or _BACKUP.match(name):
        return True
    known = {record.NAME, *(lesson.notebook for lesson in course.lessons)}
    return any(len(parts) == 1 and parts[0] in known for parts in paths)


def _bring_back(course: Course, content: bytes, path: Path) -> Path | None:
    if path.is_file():
        copies = [path, *path.parent.glob(f"{glob.escape(path.stem)}_restored*{path.suffix}")]
        here = (copy.read_bytes() for copy in copies if copy.is_file())
        if _untouched(course, path, content) or content in here:
            return None
    # JupyterLab makes a checkpoint of all that it opens, and an open tab saves over its file.
    may_be_open = (path.parent / files.HIDDEN / f"{path.stem}-checkpoint{path.suffix}").exists()
    is_spare = path.is_file() and not may_be_open and _untouched(course, path, path.read_bytes())
    if os.path.lexists(path) and not is_spare:
        path = files.free_name(path, "_restored")
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write_whole(path, content)
    return path


def _untouched(course: Course, path: Path, content: bytes) -> bool:
    """Whether this is a file of the course, or a starter, with nothing of the learner's in it."""
    if path.suffix == ".py":
        return is_starter(course, source_text(content))
    if path.suffix != ".ipynb" and (ours := course.originals / path.name).is_file():
        return content == ours.read_bytes() or is_released_file(course, path.name, content)
    copy = copy_of(path, content, course)
    return bool(copy and copy.is_untouched and not any(cell.verdicts for cell in copy.cells))

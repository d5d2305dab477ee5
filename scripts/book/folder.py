"""Put a built site in its folder, replacing only what an earlier build wrote there."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

from lessontutor.faults import WrongCall

RECORD = ".reading-edition.json"
"""The name and the fingerprint of each file that a build wrote."""


def earlier_build(folder: Path) -> list[Path]:
    """List the files that are still as a build wrote them. Refuse a folder that is not ours."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    if not folder.is_dir():
        raise WrongCall(f"{folder} is a file. Name a new or an empty folder.")
    try:
        written = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        raise WrongCall(
            f"{folder} holds other files, so nothing was written. Name a new or an empty folder."
        ) from None
    return [
        path
        for name, path in _files(folder).items()
        if name in written and written[name] == _fingerprint(path)
    ]


def place(site: Path, folder: Path) -> None:
    old, new = earlier_build(folder), _files(site)
    for name in new:
        if (folder / name).exists() and folder / name not in old:
            raise WrongCall(
                f"{folder / name} was changed or added after the last build, so nothing was "
                "written. Move that file away, or name another folder."
            )
    for path in old:
        path.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    record = {name: _fingerprint(path) for name, path in new.items()}
    (folder / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True)


def _files(folder: Path) -> dict[str, Path]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _fingerprint(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()

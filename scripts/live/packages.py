"""The Python packages of the site: those that are installed here, so the very same versions."""

import subprocess
import sys
from collections.abc import Iterator
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from chesslessons.exercises.course import COURSE
from lessontutor.faults import WrongCall
from lessontutor.work.workfolder import course_files
from scripts.live.pyodide import PYTHON

Files = dict[str, bytes]

ROOT = Path(__file__).parents[2]
STARTUP = "chesslessons_startup.py"
NEEDED = ("anywidget", "chardet", "chess", "ipython", "ipywidgets", "lazy-loader", "tqdm")
LEFT_OUT = ("jedi", "jupyterlab-widgets", "widgetsnbextension")
"""Completion can do without jedi, as in the installed course. The others are only JavaScript."""
MICROPIP = "micropip==0.11.1"
"""The kernel imports it. It cannot be installed here, because it needs a newer Python."""

_IN_BROWSER = {"sys_platform": "emscripten", "python_version": PYTHON, "extra": ""}
_COMPILED = (".pyc", ".so", ".pyd", ".map")


def gather(kernel_wheels: Path, lessons_address: str) -> dict[str, Files]:
    """Give the files of each package, by its name."""
    found = {name: _installed(name) for name in sorted(_with_requirements(NEEDED))}
    for name in ("ipykernel", "piplite", "pyodide_kernel"):
        found[canonicalize_name(name)] = _unzipped(next(kernel_wheels.glob(f"{name}-*.whl")))
    # The kernel installs its own jedi unless it is given a package of that name.
    return found | {"jedi": {}, "micropip": _micropip(), COURSE.name: _course(lessons_address)}


def _with_requirements(names: tuple[str, ...]) -> set[str]:
    found, waiting = set[str](), list(names)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in (*found, *LEFT_OUT):
            found.add(name)
            needs = map(Requirement, metadata.requires(name) or ())
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate(_IN_BROWSER)]
    return found


def _installed(name: str) -> Files:
    """Those that are compiled here have their Python source beside that."""
    own = (file for file in metadata.files(name) or () if file.parts[0] != "..")
    return {file.as_posix(): file.read_binary() for file in own if file.suffix not in _COMPILED}


def _unzipped(wheel: Path) -> Files:
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _micropip() -> Files:
    with TemporaryDirectory() as scratch:
        options = ["--quiet", "--no-deps", f"--python-version={PYTHON}", f"--dest={scratch}"]
        command = [sys.executable, "-m", "pip", "download", *options, MICROPIP]
        if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            raise WrongCall(f"pip could not get micropip:\n{done.stderr}")
        return _unzipped(next(Path(scratch).glob("*.whl")))


def _course(lessons_address: str) -> Files:
    """A lesson is fetched only when it is needed, so the package holds just its address."""
    found = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in _sources()}
    for name in course_files(COURSE):
        found[f"{COURSE.name}/notebooks/{name}"] = f"{lessons_address}/{name}".encode()
    startup = f"get_ipython().extension_manager.load_extension('{COURSE.name}.tutor')"
    return found | {STARTUP: startup.encode(), "course/LICENSE": (ROOT / "LICENSE").read_bytes()}


def _sources() -> Iterator[Path]:
    for package in (COURSE.name, "lessontutor"):
        paths = sorted((ROOT / package).rglob("*"))
        yield from (path for path in paths if path.is_file() and path.suffix != ".pyc")


def write(name: str, files: Files, folder: Path) -> dict[str, Any]:
    """Zip a package, and give its entry for the lock file."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    digest = sha256(buffer.getvalue()).hexdigest()
    file_name = f"{name}-{digest[:12]}.zip"  # So a browser never takes an old one from its cache.
    (folder / file_name).write_bytes(buffer.getvalue())
    place = {"file_name": file_name, "sha256": digest, "install_dir": "site"}
    kind = {"package_type": "package", "imports": [], "depends": []}
    return {"name": name, "version": digest[:12], **place, **kind}

"""Get Pyodide, the Python that runs in a browser: its core from npm, or a full distribution."""

import json
import shutil
import subprocess
import tarfile
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.utils import canonicalize_name

from lessontutor.faults import WrongCall

PYTHON = "3.14"
LOCK = "pyodide-lock.json"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def place(target: Path, distribution: str | None, at_hand: Iterable[str]) -> dict[str, Any]:
    """Write Pyodide's files, and give its lock file's content, with only the packages written.

    Of a full distribution, those are matplotlib and what it needs beyond the packages at hand.
    """
    with TemporaryDirectory() as scratch:
        source = distribution or _from_npm(Path(scratch))
        lock = _lock_of(source)
        for name in CORE:
            (target / name).write_bytes(_read(source, name))
        known = {canonicalize_name(name): package for name, package in lock["packages"].items()}
        lock["packages"], waiting = {}, ["matplotlib"] if distribution else []
        while waiting:
            name = canonicalize_name(waiting.pop())
            if name not in (*lock["packages"], *at_hand):
                lock["packages"][name] = _copied(known[name], source, target)
                waiting += known[name]["depends"]
        return lock


def _lock_of(source: str) -> dict[str, Any]:
    with suppress(ValueError, LookupError, TypeError):
        lock = json.loads(_read(source, LOCK))
        if lock["info"]["python"].startswith(f"{PYTHON}."):
            return dict(lock)
    raise WrongCall(f"{source} is another Pyodide, or none. Give version {PYODIDE_VERSION}.")


def _copied(package: dict[str, Any], source: str, target: Path) -> dict[str, Any]:
    content = _read(source, package["file_name"])
    if sha256(content).hexdigest() != package["sha256"]:
        raise WrongCall(f"{package['file_name']} in {source} is damaged.")
    (target / Path(package["file_name"]).name).write_bytes(content)
    return package


def _read(source: str, name: str) -> bytes:
    try:
        if not source.startswith(("https://", "http://")):
            return Path(source, name).read_bytes()
        with urlopen(f"{source.rstrip('/')}/{name}", timeout=60) as reply:
            return bytes(reply.read())
    except OSError as error:
        raise WrongCall(
            f"--pyodide needs the folder or the address of Pyodide's full distribution, version "
            f"{PYODIDE_VERSION}. {name} cannot be had from {source}: {error}"
        ) from None


def _from_npm(scratch: Path) -> str:
    if not (npm := shutil.which("npm")):
        raise WrongCall("--live gets Pyodide with npm. Install Node.js, or give --pyodide.")
    command = [npm, "pack", "--silent", "--prefer-offline", f"pyodide@{PYODIDE_VERSION}"]
    if subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL).returncode:
        raise WrongCall("npm could not get Pyodide. Try again, or give --pyodide.")
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        archive.extractall(scratch, filter="data")
    return str(scratch / "package")

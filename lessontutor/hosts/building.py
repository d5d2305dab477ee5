"""Build the sandbox's Python once, and keep it in the user's cache."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from tqdm import tqdm

from lessontutor.faults import WrongCall

RUNNER = (
    "lessontutor.running",
    "lessontutor.undoing",
    "lessontutor.values",
    "lessontutor.tables",
    "lessontutor.text",
    "chardet",
    "lazy_loader",
)
"""What the tutor itself needs in the sandbox. No exercise is among them, and so no solution."""
KEPT = 3
"""So many builds stay in the cache, since a computer may have several versions of the course."""

BUILDING = (
    "Building the sandbox for hand-ins, in {}. This takes about half a minute, and only once."
)
_WORLD = "package course:runner; world runner { export answer: func(request: string) -> string; }"
_COMPONENTIZE = """\
from componentize_py import componentize
componentize(["runner.wit"], ["runner"], [], False, None, ["."], [], "guest", "python.wasm",
             False, [], [], False, None)
"""


def cache_folder() -> Path:
    return user_cache_path("lessontutor", appauthor=False)


def built(helpers: Sequence[str]) -> Path:
    """Give the file of a sandbox that has these modules. Build it if there is none that works."""
    files = dict(_files([*RUNNER, *helpers]))
    files["guest.py"] = Path(__file__).with_name("guest.py").read_bytes()
    recipe = repr((sorted(files.items()), version("componentize-py"), version("wasmtime")))
    path = cache_folder() / f"sandbox-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}.bin"
    if _works(path):
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name("building.lock")):
        if not _works(path):
            tqdm.write(BUILDING.format(path.parent), file=sys.stderr)  # Grading shows a bar.
            _build(files, path)
    return path


def _works(path: Path) -> bool:
    """A build may be damaged or, in a home folder that is shared, be for another processor."""
    from wasmtime import WasmtimeError

    from lessontutor.hosts.wasm import engine, load

    try:
        load(engine(), path).close()
    except (WasmtimeError, FileNotFoundError):
        return False
    return True


def _build(files: dict[str, bytes], path: Path) -> None:
    """Work in a folder apart, so that an interruption leaves nothing that passes for a build."""
    from wasmtime.component import Component

    from lessontutor.files import write_whole
    from lessontutor.hosts.wasm import engine

    site = path.with_name("building")
    shutil.rmtree(site, ignore_errors=True)
    try:
        for name, content in (files | {"runner.wit": _WORLD.encode()}).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(content)
        done = subprocess.run(
            [sys.executable, "-P", "-c", _COMPONENTIZE],
            cwd=site,
            input="",
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            raise WrongCall(
                f"The sandbox could not be built, so nothing was run.\n{done.stderr[-500:]}\n"
                "If you trust the code with your files, --trusted runs it without the sandbox."
            )
        python = Component.from_file(engine(), site / "python.wasm")
        write_whole(site / path.name, bytes(python.serialize()))
        (site / path.name).replace(path)
    finally:
        shutil.rmtree(site, ignore_errors=True)
    for old in sorted(path.parent.glob("sandbox-*"), key=lambda old: old.stat().st_mtime)[:-KEPT]:
        with suppress(OSError):  # Windows keeps one that is being read.
            old.unlink()


def _files(modules: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Give the files of modules and packages, and the `__init__` of each package around them."""
    for module in modules:
        top, *inner = module.split(".")
        spec = find_spec(top)
        assert spec and spec.origin
        root = Path(spec.origin).parents[1]
        place = root.joinpath(top, *inner)
        paths = [*place.rglob("*.*")] if place.is_dir() else [place.with_suffix(".py")]
        paths = [path for path in paths if path.suffix not in (".pyc", ".so", ".pyd")]
        for around in (place, *place.parents[: len(inner)]):
            paths += around.glob("__init__.py*")
        yield from ((path.relative_to(root).as_posix(), path.read_bytes()) for path in paths)

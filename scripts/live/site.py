"""Build JupyterLite with the lessons, the course's extensions, and a Python of its own."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from chesslessons.exercises.course import COURSE
from lessontutor.faults import WrongCall
from lessontutor.work.launch import SLIDES
from lessontutor.work.workfolder import course_files, original
from scripts.live import licences, packages, pyodide

EXTENSIONS = Path(sys.prefix, "share", "jupyter", "labextensions")
KERNEL = "@jupyterlite/pyodide-kernel-extension"
PYTHON = "static/pyodide"


def build(target: Path, distribution: str | None) -> None:
    with TemporaryDirectory() as scratch:
        python = Path(scratch, "python")
        python.mkdir()
        # Addresses in Python start from its worker, which is in extensions/KERNEL/static/.
        found = packages.gather(EXTENSIONS / KERNEL / "static" / "pypi", "../../../../files")
        lock = pyodide.place(python, distribution, found)
        lock["packages"] |= {name: packages.write(name, found[name], python) for name in found}
        (python / pyodide.LOCK).write_text(json.dumps(lock, indent=1), encoding="utf-8")
        _build_lab(Path(scratch, "lite"), target, list(found))
        shutil.copytree(python, target / PYTHON)
    (target / licences.PAGE).write_text(licences.page(found), encoding="utf-8")


def _build_lab(source: Path, target: Path, preloaded: list[str]) -> None:
    _write_lessons(source / "files")
    assert COURSE.jupyter
    settings = json.loads(
        (COURSE.jupyter / "labconfig/default_setting_overrides.json").read_bytes()
    )
    # Each open lesson has a whole Python in the page's memory.
    settings["@jupyterlab/notebook-extension:tracker"]["kernelShutdown"] = True
    slides = SLIDES / "labextensions" / "chesslessons-slides"
    others = [
        EXTENSIONS / name for name in (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
    ]
    options = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,
        "output_dir": str(target),
        "federated_extensions": list(map(str, [*others, slides, _own_extension(source, slides)])),
    }
    for name, content in {
        "jupyter_lite_config.json": {"LiteBuildConfig": options},
        "overrides.json": settings,
        "jupyter-lite.json": {"jupyter-config-data": _page_settings(preloaded)},
    }.items():
        (source / name).write_text(json.dumps(content), encoding="utf-8")
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True)
    if done.returncode:
        raise WrongCall(f"JupyterLite could not be built:\n{done.stdout[-2000:]}{done.stderr}")


def _write_lessons(folder: Path) -> None:
    """A browser has no signatures, so each cell says itself that its outputs can be shown."""
    folder.mkdir(parents=True)
    for name in course_files(COURSE):
        if name.suffix != ".ipynb":
            shutil.copy(COURSE.originals / name, folder)
            continue
        notebook = json.loads(original(COURSE, name.name))
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell["metadata"]["trusted"] = True
        (folder / name).write_text(json.dumps(notebook), encoding="utf-8")


def _own_extension(source: Path, slides: Path) -> Path:
    """It is loaded just as the slide show is."""
    folder = Path(
        shutil.copytree(Path(__file__).with_name("extension"), source / "chesslessons-live")
    )
    entry = (slides / "remoteEntry.js").read_text(encoding="utf-8")
    (folder / "remoteEntry.js").write_text(entry.replace(slides.name, folder.name), "utf-8")
    return folder


def _page_settings(preloaded: list[str]) -> dict[str, object]:
    environment = {
        "PYTHONHASHSEED": "0",
        "PYTHONSTARTUP": f"/lib/python{pyodide.PYTHON}/site-packages/{packages.STARTUP}",
    }
    kernel = {
        "pyodideUrl": f"./{PYTHON}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": preloaded, "env": environment},
    }
    return {
        "appName": "Python on a chessboard",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }

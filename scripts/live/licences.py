"""The page with the licences of all that the live notebooks hold."""

import re
import sys
import sysconfig
from html import escape
from importlib import metadata
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from scripts.live.packages import Files

PAGE = "licences.html"

_NAMES = re.compile(r"(^|[/.])(licen[cs]e|copying|notice)[^/]*(?<!\.py)$", re.I)
_OPENING = f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Licences</title>
<meta name="viewport" content="width=device-width"><body style="font-family:sans-serif">
<h1>Licences</h1>
<p>The course has the MIT licence. These notebooks also hold python-chess, which is under the GPL,
version 3 or later, so the whole is offered under that licence. The source of each Python package is
in its zip file, and <a href="static/pyodide/pyodide-lock.json">the lock file</a> names them all.
Packages from Pyodide's distribution, such as matplotlib, hold their own licences.</p>
<p>The source of Pyodide is at
<a href="https://github.com/pyodide/pyodide/tree/{PYODIDE_VERSION}">github.com/pyodide/pyodide</a>.
For the JavaScript of the notebook, choose Help ▸ Licenses there.</p>"""


def page(packages: dict[str, Files]) -> str:
    texts = {name: _in(files) for name, files in sorted(packages.items())}
    texts["Pyodide"] = texts["micropip"]  # One project has made both, under the MPL 2.0.
    texts["Python"] = _of_python()
    for name in ("jupyterlite-core", "jupyterlite-pyodide-kernel"):
        own = (file for file in metadata.files(name) or () if _NAMES.search(file.name))
        texts[name] = _in({file.name: file.read_binary() for file in own})
    sections = (
        f'<details><summary>{name}</summary><pre style="white-space:pre-wrap">{escape(text)}</pre>'
        "</details>"
        for name, text in texts.items()
        if text
    )
    return "\n".join([_OPENING, *sections])


def _in(files: Files) -> str:
    return "\n\n".join(each.decode() for name, each in files.items() if _NAMES.search(name))


def _of_python() -> str:
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    found = (path for folder in folders for path in Path(folder).glob("LICENSE*"))
    return next((path.read_text("utf-8") for path in found), "See python.org/psf/license.")

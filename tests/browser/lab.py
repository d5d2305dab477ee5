"""Real JupyterLab, started by `chesslessons start` and driven in Chromium.

Tests use the `lab` fixture. A script does the same with:

    with open_lab(Path("some/empty/folder")) as lab:
        lab.write("try.ipynb", ["from chesslessons import *", "draw_jumps('d4')"])
        lab.open("try.ipynb")
        lab.run_all()
        lab.cell(1).screenshot(path="jumps.png")
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import psutil
import pytest
from playwright.sync_api import sync_playwright

PATIENCE = 120  # seconds
TOO_LATE = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}, 'It never ended'))"
FAILED = pytest.StashKey[bool]()
START = (sys.executable, "-m", "chesslessons", "start")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking")
PANEL = "window.jupyterapp.shell.currentWidget"
WINDOW = {"width": 1280, "height": 900}
IS_PLAIN = """() => window.jupyterapp?.shell.leftCollapsed === false
    && document.body.dataset.jpThemeLight === "true"
    && !document.querySelector(".jp-Dialog")"""
CLOSE_DOCUMENTS = """() => [...jupyterapp.shell.widgets("main")]
    .filter(widget => widget.context).forEach(widget => widget.dispose())"""


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@dataclass(frozen=True)
class Server:
    folder: Path
    url: str
    token: str
    pid: int
    log: Path

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}/api/{path}", method=method, headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def start_server(home, command=START, env=None, port=None):
    """Run `command` in `home`, which gets the work folder and all of Jupyter's own files."""
    home = Path(home).resolve()
    home.mkdir(parents=True, exist_ok=True)
    port, token = port or free_port(), secrets.token_hex(16)
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = env or {**os.environ, **{name: str(home / f".{name.lower()}") for name in own}}
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"]
    options += [f"--port={port}", "--ServerApp.port_retries=0"]
    log = home / "jupyter.log"
    with log.open("wb") as output:
        process = psutil.Popen(
            [*command, *options],
            cwd=home,
            env={**env, "JUPYTER_TOKEN": token},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    server = Server(home / "my-lessons", f"http://127.0.0.1:{port}", token, process.pid, log)
    try:
        wait_until_up(server, process)
        yield server
    finally:
        stop(process)


def wait_until_up(server, process, path="status"):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            server.api(path)
            return
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{server.log.read_text(encoding='utf-8')}")


def stop(process):
    with suppress(psutil.NoSuchProcess):
        family = [*process.children(recursive=True), process]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


@contextmanager
def start_browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_lab(home, command=START, env=None):
    """A server, a browser and a `Lab` in one step, for scripts."""
    with start_server(home, command, env) as server, start_browser() as browser:
        yield Lab(server, browser)


class Lab:
    """One browser tab on JupyterLab. Cells are numbered from 0, text cells included."""

    def __init__(self, server, browser):
        self.server = server
        self.folder = server.folder
        self.page = browser.new_context(viewport=WINDOW).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        self.name = None
        self.is_waiting = False  # JupyterLab is loaded, and has no document open.

    def close(self):
        self.page.context.close()
        self.server.stop_kernels()

    def clear(self, keep_loaded):
        """Close all documents and kernels. A JupyterLab whose looks were changed is not kept."""
        self.is_waiting = False
        if keep_loaded and self.page.evaluate(IS_PLAIN):
            if (show := self.page.locator(".chesslessons-show:visible")).count():
                show.get_by_role("button", name="Leave").click()
            self.page.evaluate(CLOSE_DOCUMENTS)
            self.page.locator(".jp-Launcher").wait_for()
            self.command("filebrowser:go-to-path", path="/")
            self.is_waiting = True
        else:
            self.page.goto("about:blank")
        self.server.stop_kernels()
        self.page.wait_for_function("!document.fullscreenElement")
        self.page.set_viewport_size(WINDOW)
        self.errors.clear()

    def write(self, name, cells):
        """Make a notebook. A string is a code cell; nbformat cells are taken as they are."""
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)

    def read(self, name=None):
        """The notebook as it is saved."""
        return nbformat.read(self.folder / (name or self.name), as_version=4)

    def open(self, name=None):
        """Open a notebook alone and wait for its kernel. With no name, land where `start` does."""
        if name and self.is_waiting:
            self.go_to(name)
        else:
            self.page.goto(self.address(name))
        self.is_waiting = False
        self.arrive()

    def go_to(self, name):
        """Open a notebook beside those that are open, without loading the page again."""
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"name => {PANEL}?.context?.path === name", arg=name)
        self.wait_for_kernel()

    def address(self, name):
        path = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{quote(name)}" if name else "/"
        return f"{self.server.url}{path}?token={self.server.token}"

    def arrive(self):
        self.wait_for_kernel()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.name = self.page.evaluate(f"{PANEL}.context.path")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.isReady && kernel?.connectionStatus === "connected";
            }"""
        )
        self.wait_for(f"{PANEL}.sessionContext.session.kernel.info")

    def wait_for(self, promise):
        """Wait for a promise of the page's, but not for ever."""
        self.page.evaluate(f"async () => {{ await Promise.race([{promise}, {TOO_LATE}]) }}")

    def reopen(self):
        """Come back the next day: the saved notebook, with its old kernel gone."""
        self.page.goto("about:blank")
        self.server.stop_kernels()
        self.open(self.name)

    def command(self, name, **arguments):
        """Run one of JupyterLab's own commands, such as 'notebook:run-cell', and wait for it."""
        self.wait_for(f"window.jupyterapp.commands.execute({name!r}, {json.dumps(arguments)})")

    def sources(self):
        return self.page.evaluate(f"{PANEL}.content.widgets.map(c => c.model.sharedModel.source)")

    def find(self, text):
        """The number of the first cell that holds `text`."""
        return [text in source for source in self.sources()].index(True)

    def select(self, index):
        self.page.evaluate(
            f"""async index => {{
                const notebook = {PANEL}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index < 0 ? notebook.widgets.length + index : index;
                const scrolled = notebook.scrollToItem(notebook.activeCellIndex).catch(() => null);
                await Promise.race([scrolled, new Promise(done => setTimeout(done, 5000))]);
            }}""",
            index,
        )

    def cell(self, index):
        """A locator for a cell, scrolled into view."""
        self.select(index)
        number = index % len(self.sources())
        notebook = self.page.locator(self.page.evaluate(f"`[id='${{{PANEL}.id}}']`"))
        return notebook.locator(f'.jp-Cell[data-windowed-list-index="{number}"]')

    def output(self, index):
        """A locator for all that a cell shows below its code."""
        return self.cell(index).locator(".jp-Cell-outputArea")

    def set_text(self, index, text):
        self.page.evaluate(
            f"([i, text]) => {PANEL}.content.widgets.at(i).model.sharedModel.setSource(text)",
            [index, text],
        )

    def type_over(self, index, text):
        """Click in a cell, replace all of it from the keyboard, and press Shift+Enter."""
        self.cell(index).locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Shift+Enter")

    def run(self, index):
        """Run one cell and wait until it has finished."""
        self.select(index)
        self.command("notebook:run-cell")

    def run_all(self):
        self.command("notebook:run-all-cells")

    def restart_kernel(self):
        self.wait_for(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def save(self):
        self.wait_for(f"{PANEL}.context.save()")

    def theme(self, name):
        """Switch to the 'light' or the 'dark' theme."""
        theme = f"JupyterLab {name.title()}"
        self.command("apputils:change-theme", theme=theme)
        self.page.locator(f'body[data-jp-theme-name="{theme}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

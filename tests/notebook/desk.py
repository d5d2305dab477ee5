"""A real kernel, driven as JupyterLab drives it: cells have ids, and are saved only when asked."""

import os
import re
import shutil
from contextlib import contextmanager

import nbformat
from jupyter_client.manager import KernelManager

from chesslessons.exercises.course import COURSE
from lessontutor.work.workfolder import course_files, lesson_named

OUTPUTS = ("display_data", "execute_result", "stream", "error")


class Shown:
    """What one run of a cell showed."""

    def __init__(self, outputs, reply):
        self.failed, self.payload = reply["status"] != "ok", reply.get("payload", [])
        lines = "\n".join(line for o in outputs for line in o.get("traceback", ()))
        self.traceback = re.sub(r"\x1b\[[\d;]*m", "", lines).strip()
        self.outputs = outputs = [o for o in outputs if "traceback" not in o]
        # A stream may come in any number of pieces.
        pieces = (o.get("text") or o["data"].get("text/plain", "") + "\n" for o in outputs)
        self.text = "".join(pieces).removesuffix("\n")
        self.html = "".join(o.get("data", {}).get("text/html", "") for o in outputs)
        notes = (o.get("metadata", {}).get("chesslessons") for o in outputs)
        self.progress = dict(next(filter(None, notes), {})) or None
        self.source = self.progress and self.progress.pop("source", None)
        self.passed = bool(self.progress and self.progress["passed"])
        assert "Error in callback" not in self.text, self.text + self.traceback


class Desk:
    def __init__(self, path, tutor="chesslessons.tutor"):
        self.path, self.folder = path, path.parent
        self.notebook = nbformat.read(path, as_version=4)
        self.deleted = []
        self.manager = KernelManager()
        self.manager.start_kernel(
            cwd=str(self.folder),
            env={**os.environ, "JPY_SESSION_NAME": str(path)},
            extra_arguments=[f"--ext={tutor}"],
        )
        self._connect()

    def _connect(self):
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(120)

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def restart(self):
        self.client.stop_channels()
        self.manager.restart_kernel(now=True)
        self._connect()

    def save(self):
        nbformat.write(self.notebook, self.path)

    def cell(self, words):
        """The cell of an exercise, or else the first code cell that holds some words."""
        code = [cell for cell in self.notebook.cells if cell.cell_type == "code"]
        tagged = [c for c in code if c.metadata.get("chesslessons", {}).get("exercise") == words]
        return (tagged or [cell for cell in code if words in cell.source])[0]

    def add(self, source):
        self.notebook.cells.append(nbformat.v4.new_code_cell(source))
        return self.notebook.cells[-1]

    def delete(self, cell):
        self.notebook.cells.remove(cell)
        self.deleted.append(cell.id)

    def type(self, source):
        """Run something in a new cell."""
        return self.run(self.add(source))

    def run(self, cell, source=None, on_output=lambda output: None):
        """Run a cell, after typing over it if `source` is given."""
        cell = self.cell(cell) if isinstance(cell, str) else cell
        cell.source = cell.source if source is None else source
        request = self.client.session.msg(
            "execute_request",
            {"code": cell.source, "silent": False, "allow_stdin": False, "stop_on_error": False},
            metadata={"cellId": cell.id, "deletedCells": self.deleted},
        )
        self.client.shell_channel.send(request)
        self.deleted, cell.outputs = [], []
        while (message := self._about(request, self.client.get_iopub_msg))["content"] != IDLE:
            if message["msg_type"] in OUTPUTS:
                cell.outputs.append(nbformat.v4.output_from_msg(message))
                on_output(cell.outputs[-1])
        reply = self._about(request, self.client.get_shell_msg)["content"]
        cell.execution_count = reply.get("execution_count")
        return Shown(cell.outputs, reply)

    def run_all_above(self, last):
        """As in JupyterLab, an error stops the run."""
        for cell in self.notebook.cells[: self.notebook.cells.index(self.cell(last))]:
            if cell.cell_type == "code" and self.run(cell).failed:
                break

    def _about(self, request, receive):
        while True:
            message = receive(timeout=60)
            if message["parent_header"].get("msg_id") == request["header"]["msg_id"]:
                return message


IDLE = {"execution_state": "idle"}


def _functions_of(cell):
    return re.findall(r"^def (\w+)", cell.source, re.M) if cell.cell_type == "code" else []


@contextmanager
def open_desk(folder, lesson, *more):
    """Open a copy of a lesson, with the cells of any more lessons below its own."""
    path = folder / lesson_named(COURSE, lesson)
    for name in course_files(COURSE):
        if name.suffix != ".ipynb" or name.name == path.name:
            shutil.copy(COURSE.originals / name, folder / name)
    if more:
        joined = nbformat.read(path, as_version=4)
        for each in more:
            cells = nbformat.read(COURSE.originals / lesson_named(COURSE, each), 4).cells
            made = {name for cell in joined.cells for name in _functions_of(cell)}
            joined.cells += [cell for cell in cells if made.isdisjoint(_functions_of(cell))]
        nbformat.write(joined, path)
    desk = Desk(path)
    try:
        yield desk
    finally:
        desk.close()

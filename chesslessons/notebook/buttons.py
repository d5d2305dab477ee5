"""Buttons that take work out of JupyterLab, and one that brings it back."""

from collections.abc import Callable
from datetime import datetime
from html import escape
from importlib.resources import files
from pathlib import Path

from anywidget import AnyWidget
from ipywidgets import HTML, Button, DOMWidget, FileUpload, HBox, VBox

from chesslessons.checking.exercise import ProgramExercise
from chesslessons.checking.judge import judge_source
from chesslessons.checking.source import decode
from chesslessons.classroom.archive import Unreadable
from chesslessons.classroom.keeping import BACKUP_NAME, pack, restore
from chesslessons.classroom.saved import program_in
from chesslessons.exercises.course import find_exercise
from chesslessons.notebook.session import open_notebook, saved_cells
from chesslessons.widgets.live import show_live

HAND_IN_NAME = "solution.py"
_WIDE = {"width": "auto"}


class Download(AnyWidget):
    """An unseen widget that makes the browser download a file."""

    _esm = files(__package__).joinpath("download.js").read_text(encoding="utf-8")

    def give(self, name: str, content: bytes) -> None:
        self.send({"name": name}, [content])


def backup() -> None:
    """Show a button that downloads all your saved work as a zip, and one that brings it back."""
    folder, download, status = Path.cwd(), Download(), HTML()
    _say(status, "The zip takes what is saved. Choose File > Save All before you click.")

    def save() -> list[str]:
        content, problems = pack(folder)
        name = f"{BACKUP_NAME}-{datetime.now():%Y-%m-%d-%H%M}.zip"
        download.give(name, content)
        return [f"Your browser is downloading {name}. It holds what was saved.", *problems]

    def bring_back() -> list[str]:
        (chosen,) = upload.value
        upload.value = ()
        report = restore(bytes(chosen.content), chosen.name, folder, open_notebook())
        if not report:
            return ["That zip holds no work that is not here already."]
        return [*report, "If one of these is open, close it without saving and open it again."]

    def on_upload(_: object) -> None:
        if upload.value:
            _report(status, bring_back)

    upload = FileUpload(description="Bring a backup back", accept=".zip", layout=_WIDE)
    upload.observe(on_upload, "value")
    show_live(_panel(status, _button("Download my work", status, save), upload, download))


def hand_in(exercise_id: str) -> None:
    """Check your program, and show a button that downloads it as solution.py."""
    exercise = find_exercise(exercise_id)
    if not isinstance(exercise, ProgramExercise):
        raise ValueError(f"{exercise_id!r} is not a whole program, so there is no file to hand in.")
    path, download, status = Path.cwd() / exercise.filename, Download(), HTML()

    def save() -> list[str]:
        content, words = _inspect(exercise, path)
        if content is None:
            return words
        download.give(HAND_IN_NAME, content)
        return [f"Your browser is downloading it as {HAND_IN_NAME}.", *words]

    _report(status, lambda: _inspect(exercise, path)[1])
    show_live(_panel(status, _button(f"Download {HAND_IN_NAME}", status, save), download))


def _inspect(exercise: ProgramExercise, path: Path) -> tuple[bytes | None, list[str]]:
    """The file as it is now, if it is worth handing in, and what the learner should know of it."""
    content = path.read_bytes() if path.is_file() else b""
    verdict = judge_source(exercise, content)
    if not verdict.attempted:
        return None, ["There is nothing to hand in yet. Write your program and run its cell."]
    words = [f"{path.name} passes the check."]
    if not verdict.passed:
        words = [f"{path.name} does not pass yet, but you can hand it in.", verdict.message]
    cells = [program_in(cell.source) for cell in saved_cells()]
    texts = {text.strip() for name, text in cells if name == path.name}
    notebook = open_notebook()
    # A notebook that was saved before the file was written says nothing about the cell as it is.
    newer = notebook and texts and notebook.stat().st_mtime > path.stat().st_mtime
    if newer and decode(content).strip() not in texts:
        words.append(
            "The program's cell differs from this file. To hand in the cell, run it first."
        )
    return content, words


def _button(label: str, status: HTML, act: Callable[[], list[str]]) -> Button:
    button = Button(description=label, icon="download", button_style="primary", layout=_WIDE)
    button.on_click(lambda _: _report(status, act))
    return button


def _report(status: HTML, act: Callable[[], list[str]]) -> None:
    # An error in a button's function would go to a log that a learner never opens.
    try:
        _say(status, *act())
    except (Unreadable, OSError) as problem:
        _say(status, str(problem))


def _say(status: HTML, *lines: str) -> None:
    text = "<br>".join(map(escape, lines))
    status.value = f'<div role="status" style="line-height:1.5">{text}</div>'


def _panel(status: HTML, *controls: DOMWidget) -> VBox:
    return VBox([HBox(controls, layout={"flex_flow": "row wrap"}), status])

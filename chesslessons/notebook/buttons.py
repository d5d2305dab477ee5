"""Buttons that take work out of JupyterLab, bring it back, and fetch new editions."""

from collections.abc import Callable
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Int, List, Unicode

from chesslessons.checking.cells import code_in, program_file
from chesslessons.checking.exercise import ProgramExercise
from chesslessons.checking.faults import WrongCall, own_up
from chesslessons.checking.judge import judge_source
from chesslessons.checking.source import source_text
from chesslessons.classroom import upgrading
from chesslessons.classroom.archive import MB
from chesslessons.classroom.copies import copies_in
from chesslessons.classroom.keeping import BACKUP_NAME, MAX_BACKUP, pack, restore
from chesslessons.notebook import session
from chesslessons.widgets.live import show_live

HAND_IN_NAME = "solution.py"
_UNSAVED = "Your latest changes are not saved. Choose File > Save All, and then click again."


class Buttons(AnyWidget):
    """A button with some lines of text below it, and perhaps a second one that takes a backup."""

    _esm = files(__package__).joinpath("buttons.js").read_text(encoding="utf-8")
    label = Unicode().tag(sync=True)
    upload = Unicode().tag(sync=True)
    most = Int(MAX_BACKUP + 10 * MB).tag(sync=True)
    lines = List(Unicode()).tag(sync=True)

    def __init__(self, on_click: "Callable[[Buttons, bool], list[str]]", **traits: Any) -> None:
        """`on_click` is told whether all is saved, and gives the lines to show."""
        super().__init__(**traits)
        self._on_click, self._received = on_click, bytearray()
        self.on_msg(self._hear)

    def _hear(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        # An error here would go to a log that a learner never opens.
        try:
            if "at" in message:
                self._received[message["at"] :] = buffers[0]
            elif "size" in message:
                self.lines = self._restore(message["name"], message["size"])
            else:
                self.lines = self._on_click(self, message["saved"])
        except (WrongCall, OSError) as problem:
            self.lines = [str(problem)]
        except Exception as error:
            self.lines = [own_up(error, "this button")]

    def _restore(self, name: str, size: int) -> list[str]:
        content, self._received = bytes(self._received), bytearray()
        if size > self.most:
            return [f"{name} is too large. A backup holds at most {MAX_BACKUP // MB} MB."]
        report = restore(session.course(), content, name, session.folder())
        return report or ["That zip holds no work that is not here already."]


def backup() -> None:
    """Show a button that downloads all your work as a zip, and one that brings it back."""

    def save(button: Buttons, saved: bool) -> list[str]:
        content, problems = pack(session.folder())
        name = f"{BACKUP_NAME}-{datetime.now():%Y-%m-%d-%H%M}.zip"
        button.send({"download": name}, [content])
        return [f"Your browser is downloading {name}.", *problems, *([] if saved else [_UNSAVED])]

    show_live(Buttons(save, label="Download my work", upload="Bring a backup back"))


def hand_in(exercise_id: str) -> None:
    """Check your program, and show a button that downloads it as solution.py."""
    exercise = session.find(exercise_id)
    if not isinstance(exercise, ProgramExercise):
        raise WrongCall(f"{exercise_id!r} is not a whole program, so there is no file to hand in.")
    path = Path.cwd() / exercise.filename

    def save(button: Buttons, saved: bool) -> list[str]:
        content, words = _inspect(exercise, path)
        if content is None:
            return words
        button.send({"download": HAND_IN_NAME}, [content])
        if not saved:
            words.append(f"If you have edited the program's cell, run it first. {_UNSAVED}")
        elif _cell_differs(path.name, content):
            words.append(
                "Careful: the program's cell differs from this file. "
                "To hand in the cell, run it first, and then click again."
            )
        return [f"Your browser is downloading it as {HAND_IN_NAME}.", *words]

    show_live(Buttons(save, label=f"Download {HAND_IN_NAME}", lines=_inspect(exercise, path)[1]))


def show_upgrade() -> None:
    """Show the button that does what `chesslessons upgrade` does."""

    def upgrade(button: Buttons, saved: bool) -> list[str]:
        if not saved:
            return [_UNSAVED]
        changed, report = upgrading.upgrade(session.course(), session.folder())
        if changed:
            where = f"Your old notebooks are kept in the folder {upgrading.KEPT}."
            kept = where if (session.folder() / upgrading.KEPT).is_dir() else ""
            message = f"You have the new edition. Your answers are in it, ready to run. {kept}"
            button.send({"changed": changed, "message": message})
            report.append(upgrading.REOPEN)
        return report

    show_live(Buttons(upgrade, label="Get the new edition"))


def _inspect(exercise: ProgramExercise, path: Path) -> tuple[bytes | None, list[str]]:
    """The file as it is now, if it is worth handing in, and what the learner should know of it."""
    content = path.read_bytes() if path.is_file() else b""
    verdict = judge_source(exercise, content)
    if verdict.judged and not verdict.attempted:
        return None, ["There is nothing to hand in yet. Write your program and run its cell."]
    if verdict.passed:
        return content, [f"{path.name} passes the check."]
    return content, [f"{path.name} does not pass yet, but you can hand it in.", verdict.message]


def _cell_differs(name: str, content: bytes) -> bool:
    # A notebook that was renamed is not where its kernel was told. It is the one saved last.
    copies, _ = copies_in(session.folder(), session.course())
    copies.sort(key=lambda copy: (copy.path == session.open_notebook(), copy.path.stat().st_mtime))
    sources = [cell.source for copy in copies[-1:] for cell in copy.cells]
    texts = {code_in(source).strip() for source in sources if program_file(source) == name}
    return bool(texts) and code_in(source_text(content)).strip() not in texts

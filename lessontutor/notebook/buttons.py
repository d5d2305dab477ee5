"""Buttons that take work out of JupyterLab, bring it back, and fetch new editions."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from traitlets import Int, List, Unicode

from lessontutor.faults import WrongCall, own_up
from lessontutor.files import cannot_use, free_name, write_whole
from lessontutor.notebook import session
from lessontutor.notebook.live import show_live
from lessontutor.work import upgrading
from lessontutor.work.archive import MB
from lessontutor.work.keeping import MAX_BACKUP, backup_name, pack, restore

UNSAVED = "Your latest changes may not be saved. Save every open lesson, and then click again."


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
        except WrongCall as problem:
            self.lines = [str(problem)]
        except OSError as error:
            self.lines = [cannot_use(error)]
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
        name = backup_name(session.course())
        button.send({"download": name}, [content])
        lines = [f"Your browser is downloading {name}.", *problems]
        if not saved:
            lines.append(UNSAVED)
        return lines

    show_live(Buttons(save, label="Download my work", upload="Bring a backup back"))


def show_upgrade() -> None:
    """Show the button that does what the command `upgrade` does."""

    def upgrade(button: Buttons, saved: bool) -> list[str]:
        if not saved:
            return [UNSAVED]
        changed, report = upgrading.upgrade(session.course(), session.folder())
        if changed:
            button.send({"changed": changed, "message": _after_upgrade(report)})
            report.append(upgrading.REOPEN)
        return report

    show_live(Buttons(upgrade, label="Get the new edition"))


def _after_upgrade(report: list[str]) -> str:
    """Keep the report in a file, since the button goes when its notebook is opened anew.

    JupyterLab shows only 140 characters of the message that this gives.
    """
    kept = session.folder() / upgrading.KEPT
    if not kept.is_dir():
        return "You have the new edition."
    path = free_name(kept / "report.txt", "")
    write_whole(path, "\n\n".join(report).encode() + b"\n")
    return (
        "You have the new edition. Your old notebooks are kept in the folder "
        f"{upgrading.KEPT}, where {path.name} lists the work that came along."
    )

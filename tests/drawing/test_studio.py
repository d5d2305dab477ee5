"""A kernel paints in a second Python, and a learner can tell that only by its memory."""

import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import psutil
import pytest
from jupyter_core.paths import jupyter_runtime_dir

from chesslessons import draw_board
from tests.checking.workers import is_gone, wait_until
from tests.notebook.desk import open_desk

SET_UP = """\
import os, sys, time
from hashlib import sha256
from chesslessons import *
from chesslessons.drawing import studio
from chesslessons.drawing.picture import Picture, side_by_side

def as_ours(job):
    job.__module__ = "chesslessons.tried"
    return job

def painter():
    return studio.run(as_ours(lambda: os.getpid()))

def endless():
    from pathlib import Path
    Path(MARK).write_text(str(os.getpid()))
    time.sleep(1000)

MARK = os.path.abspath("mark")
"""
EVERY_KIND = """\
from hashlib import sha256
from chesslessons import draw_bars, draw_distances, draw_stages, illustration
from chesslessons.drawing.illustrations import ILLUSTRATIONS
from chesslessons.tours import basic_tour
from chesslessons.widgets.board import _look

pictures = [draw_bars({"king": 3.5}), draw_distances("a1"), draw_stages(basic_tour("a1"))]
files = [picture.png() for picture in (*pictures, *map(illustration, ILLUSTRATIONS))]
marks = [sha256(file).hexdigest() for file in (*files, repr(_look()).encode())]
"""


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))  # No other test's lesson overtakes it.
    with open_desk(tmp_path, "00") as desk:
        assert not desk.type(SET_UP).failed
        yield desk


def has_matplotlib(desk):
    return {"True": True, "False": False}[desk.type("'matplotlib' in sys.modules").text]


def painter(desk):
    pid, kernel = map(int, desk.type("print(painter(), os.getpid())").text.split())
    assert pid != kernel
    return pid


def paints_elsewhere(desk):
    shown = desk.type("print(sha256(draw_board('Nd4').png()).hexdigest())")
    return shown.text == sha256(draw_board("Nd4").png()).hexdigest() and not has_matplotlib(desk)


def start_endless_painting(desk):
    pid = painter(desk)
    desk.client.execute("studio.run(as_ours(endless))", stop_on_error=False)
    mark = desk.folder / "mark"
    assert wait_until(lambda: mark.exists() and mark.read_bytes())
    assert int(mark.read_bytes()) == pid
    return pid


def test_every_kind_of_picture_is_the_same_and_needs_no_matplotlib_in_the_kernel(desk):
    exec(EVERY_KIND, here := {})
    first = painter(desk)
    assert desk.type(f"{EVERY_KIND}print(*marks)").text.split() == here["marks"]
    assert not desk.type("play_tour()").failed
    assert not has_matplotlib(desk)
    assert painter(desk) == first


def test_the_painter_frees_each_figure(desk):
    desk.type("import gc\nstudio.run(as_ours(lambda: gc.disable()))\ndraw_board().png();")
    figures = "gc.unfreeze() or sum(type(each).__name__ == 'Figure' for each in gc.get_objects())"
    assert desk.type(f"studio.run(as_ours(lambda: {figures}))").text == "0"


def test_a_kernel_that_has_matplotlib_paints_for_itself(desk):
    pid = painter(desk)
    assert desk.type("import matplotlib\npainter() == os.getpid()").text == "True"
    assert is_gone(pid)


def test_a_script_paints_for_itself():
    script = "import sys, chesslessons as c; c.draw_board().png(); sys.modules['matplotlib']"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "picture",
    [
        "Picture(lambda ax: seen.append(ax), '', 50, 50)",
        "side_by_side(draw_board(), Picture(lambda ax: seen.append(ax), '', 50, 50), alt='')",
        "Picture(as_ours(lambda ax, lazy=(n for n in 'a'): seen.append(ax)), '', 50, 50)",
    ],
    ids=["own", "own in a row", "cannot be pickled"],
)
def test_a_learners_own_painting_is_done_in_the_kernel(desk, picture):
    assert desk.type(f"seen = []\n{picture}.png()\nlen(seen)").text == "1"


def test_an_error_is_raised_in_the_kernel_with_its_own_lines(desk):
    shown = desk.type("Picture(as_ours(lambda ax: 1 / 0), '', 50, 50).png()")
    assert "ZeroDivisionError" in shown.traceback
    assert "self.paint(" in shown.traceback
    assert "During handling" not in shown.traceback


def test_a_warning_reaches_the_learner(desk):
    assert "missing from font" in desk.type("file = draw_bars({'馬': 1}).png()").text


def test_what_is_printed_there_does_not_pass_for_a_reply(desk):
    job = "as_ours(lambda: print('noise', flush=True) or os.getpid())"
    assert desk.type(f"studio.run({job})").text == str(painter(desk))


def test_a_learners_file_hides_no_library(desk):
    for name in ("random", "pickle", "matplotlib"):
        (desk.folder / f"{name}.py").write_text("raise SystemExit", encoding="utf-8")
    assert paints_elsewhere(desk)


def test_a_painter_that_died_is_replaced(desk):
    psutil.Process(pid := painter(desk)).kill()
    assert is_gone(pid)
    assert paints_elsewhere(desk)


def test_without_a_second_python_the_kernel_paints(desk):
    shown = desk.type("sys.executable = 'gone'\nprint(draw_board().png()[1:4].decode())")
    assert shown.text == "PNG"


def test_an_interrupt_ends_the_painting_and_the_next_picture_is_right(desk):
    pid = start_endless_painting(desk)
    desk.manager.interrupt_kernel()
    assert is_gone(pid)
    assert paints_elsewhere(desk)


@pytest.mark.parametrize("start", [painter, start_endless_painting])
def test_the_painter_ends_with_its_kernel(desk, start):
    kernel = psutil.Process(int(desk.type("os.getpid()").text))
    pid = start(desk)
    kernel.kill()
    assert is_gone(pid)


def test_only_the_lesson_in_use_keeps_its_painter(desk):
    marker = Path(jupyter_runtime_dir(), "chesslessons-last-used")
    pid = painter(desk)
    marker.write_bytes(b"1")
    assert is_gone(pid)

    # A click on a widget paints with no cell running, as this does.
    reply = desk.client.execute("", silent=True, user_expressions={"pid": "painter()"}, reply=True)
    marker.write_bytes(b"1")
    assert is_gone(int(reply["content"]["user_expressions"]["pid"]["data"]["text/plain"]))
    assert paints_elsewhere(desk)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork.")
def test_a_fork_of_the_kernel_paints_for_itself(desk):
    pid = painter(desk)
    fork = "if not (child := os.fork()): os._exit(painter() != os.getpid())"
    assert desk.type(f"{fork}\nos.waitpid(child, 0)[1]").text.split()[-1] == "0"
    assert painter(desk) == pid


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows opens a window for a process.")
def test_the_painter_opens_no_console_window(desk):
    spy = "from unittest.mock import patch\nimport subprocess\n"
    spy += "with patch('subprocess.Popen', wraps=subprocess.Popen) as start: painter()\n"
    flags = desk.type(f"{spy}start.call_args_list[0].kwargs['creationflags']").text
    assert int(flags) & subprocess.CREATE_NO_WINDOW

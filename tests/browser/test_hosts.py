"""The course where nobody types `chesslessons start`: on a JupyterHub, and copied by hand."""

import shutil
import sys
import time
import zipfile

import pytest
from playwright.sync_api import expect

from chesslessons.exercises.course import COURSE
from tests.browser.hub import HubLab, start_hub
from tests.browser.lab import PANEL, PATIENCE, Lab, start_server
from tests.browser.show import Show
from tests.work.samples import RIGHT

FIRST, SECOND = "00_start_here.ipynb", "02b_is_it_a_jump.ipynb"


class Notebook7(Lab):
    def address(self, name):
        return f"{self.server.url}/notebooks/{name}?token={self.server.token}"


def download(lab, call, label):
    with lab.page.expect_download() as waiting:
        lab.output(lab.find(call)).get_by_role("button", name=label).click()
    return waiting.value.path()


def jump(board):
    board.get_by_role("gridcell", name="e6").click()
    expect(board.get_by_role("gridcell", name="e6, white knight")).to_be_visible()


def play(lab):
    lab.run(board := lab.find("play_knight("))
    jump(lab.output(board))


def present(lab):
    show = Show(lab).start("play_knight(")
    while not show.slide.get_by_role("grid").count():
        show.press()
        assert show.number() <= 2
    jump(show.slide)
    assert show.misfits() == []
    show.press("Escape")
    expect(show.root).to_have_count(0)


def follow_the_map(lab):
    """Click the map's link to lesson 2, which Notebook 7 opens in a new browser tab."""
    lab.run(course_map := lab.find("\nprogress()"))
    link = lab.output(course_map).locator(f'td a[href*="{SECOND}"]')
    if isinstance(lab, Notebook7):
        with lab.page.expect_popup() as waiting:
            link.click()
        lab.page = waiting.value
    else:
        link.click()
    here = "window.jupyterapp?.shell.currentWidget?.context?.path"
    lab.page.wait_for_function(f"name => {here}?.endsWith(name)", arg=SECOND)
    lab.arrive()


def do_the_homework(lab, program):
    lab.run(lab.find("from chesslessons import"))
    answer = lab.find('check("knight-move")')
    lab.set_text(answer, COURSE.find("knight-move").cell(program))
    lab.run(answer)
    expect(lab.output(answer)).to_contain_text("Correct")
    lab.run(lab.find("hand_in("))
    assert download(lab, "hand_in(", "Download").read_text().strip() == program.strip()


def back_up(lab):
    """Give the backup. It has to hold an edit that the learner has not saved."""
    lab.run(lab.find("backup()"))
    lab.set_text(lab.find("squares = ..."), "squares = 'not saved by hand'")
    if isinstance(lab, Notebook7):
        download(lab, "backup()", "Download my work")
        expect(lab.output(lab.find("backup()"))).to_contain_text("and then click again")
    backup = zipfile.ZipFile(download(lab, "backup()", "Download my work"))
    assert b"not saved by hand" in backup.read(FIRST)
    return backup


def passes(lab):
    lab.run(course_map := lab.find("\nprogress()"))
    expect(lab.output(course_map).get_by_role("table").first).to_be_visible()
    return lab.output(course_map).get_by_label("knight-move: passed").count()


def test_two_users_of_a_jupyterhub_each_have_their_own_course(browser, tmp_path):
    with start_hub(tmp_path) as hub:
        ada = HubLab(hub, browser, "ada")
        assert ada.name == FIRST
        follow_the_map(ada)  # With no import: this is the course's own kernel.
        do_the_homework(ada, RIGHT + "# Ada")

        bob = HubLab(hub, browser, "bob")
        assert passes(bob) == 0
        present(bob)
        assert "knight_move.py" not in back_up(bob).namelist()
        follow_the_map(bob)
        do_the_homework(bob, RIGHT + "# Bob")
        bob.page.context.close()

        ada.save()
        ada.page.context.close()
        work = {path: path.read_bytes() for path in ada.folder.glob("*.*") if path.is_file()}
        assert b"# Ada" in work[ada.folder / SECOND]
        (ada.folder / "games.txt").unlink()
        hub.api("users/ada/server", "DELETE")
        deadline = time.monotonic() + PATIENCE
        while hub.api("users/ada")["pending"] and time.monotonic() < deadline:
            time.sleep(0.2)

        ada = HubLab(hub, browser, "ada")
        assert {path: path.read_bytes() for path in work} == work
        ada.open(FIRST)
        assert passes(ada) == 1
        play(ada)
        assert "# Ada" in back_up(ada).read("knight_move.py").decode()
        ada.page.context.close()


@pytest.mark.parametrize("program, editor", [("jupyterlab", Lab), ("notebook", Notebook7)])
def test_lessons_copied_by_hand_into_a_sub_folder(browser, tmp_path, program, editor):
    folder = shutil.copytree(COURSE.originals, tmp_path / "term 1" / "chess")
    with start_server(tmp_path, (sys.executable, "-m", program)) as server:
        lab = editor(server, browser)
        lab.open(f"term 1/chess/{FIRST}")
        trusted = f"{PANEL}.content.widgets.some(c => c.model.outputs?.length && c.model.trusted)"
        assert not lab.page.evaluate(trusted)
        present(lab)

        lab.restart_kernel()
        play(lab)
        back_up(lab)
        first_tab = lab.page
        follow_the_map(lab)
        do_the_homework(lab, RIGHT)
        lab.restart_kernel()
        do_the_homework(lab, RIGHT + "# Again")

        lab.page = first_tab
        lab.open(f"term 1/chess/{FIRST}")
        assert passes(lab) == 1
        assert (folder / "progress.jsonl").is_file()
        lab.close()

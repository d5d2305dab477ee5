"""Boards in real JupyterLab when cells are run again, pages reloaded and kernels lost."""

import re
import time
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

from tests.browser.lab import PANEL, PATIENCE, Lab, start_server, stop
from tests.browser.test_boards import board, button, notes, square, start

TIMED = "play_tour('a1', help='none')"
RESTARTED, STOPPED = "Python was restarted", "Python was stopped"
LOST = "The connection to Python is lost"
KERNEL = f"{PANEL}.sessionContext.session.kernel"


def click(lab, output, name):
    """Click where a square is, whether or not it can be clicked."""
    box = square(output, name).bounding_box()
    lab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def play(lab, output, squares):
    for name in squares.split():
        click(lab, output, name)
    expect(notes(output)).to_contain_text(name)


def clock(output):
    minutes, seconds = output.locator("[role=timer]").text_content().split(":")
    return 60 * int(minutes) + int(seconds)


def shift_enter(lab, index):
    """Run the cell that was clicked last, and wait for its new output."""
    count = f"{PANEL}.content.widgets[{index}].model.executionCount"
    before = lab.page.evaluate(count)
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function(f"{count} > {before}")
    return board(lab, index)


def expect_out_of_use(lab, index, words):
    output = lab.output(index)
    expect(output.get_by_role("alert")).to_contain_text(words)
    expect(output.locator("[inert] svg[role=group]")).to_be_visible()
    expect(output.locator("[inert]")).to_have_css("filter", "grayscale(1)")
    return output


def expect_stopped_clock(lab, output):
    before = clock(output)
    lab.page.wait_for_timeout(1500)
    assert clock(output) == before


def follow_the_advice(lab, index):
    """Do what a board says when Python was stopped. All cells up to the board must then run."""
    alert = lab.output(index).get_by_role("alert")
    expect(alert).to_contain_text("First run the top code cell")
    menu, item = re.search(r"(\w+) > (.+?),", alert.inner_text()).groups()
    lab.run(0)
    lab.output(index).get_by_role("alert").click()
    lab.page.get_by_role("menuitem", name=menu, exact=True).click()
    lab.page.get_by_role("menuitem", name=item).click()
    lab.run(index)
    expect(notes(lab.output(index))).to_contain_text("Square 1 of 64")
    play(lab, board(lab, index), "b3")
    counts = lab.page.evaluate(f"{PANEL}.content.widgets.map(cell => cell.model.executionCount)")
    assert counts[: index + 1] == list(range(2, index + 3))


def test_a_tour_and_its_clock_survive_a_second_run_and_a_reload(lab):
    # The kernel's clock is put forward, in place of a long wait.
    later = """
import time
from chesslessons.widgets import board
from chesslessons.widgets.activities import common
board.monotonic = common.monotonic = lambda: time.monotonic() + 600
"""
    output = start(lab, TIMED, TIMED, "pass")
    earliest = time.monotonic()
    play(lab, output, "b3 c1 e2")
    latest = time.monotonic()
    lab.page.wait_for_timeout(4000)
    button(output, "Undo").click()
    expect(notes(output)).to_contain_text("Square 3 of 64: c1")
    lab.page.wait_for_timeout(3000)

    def expect_kept(output, skipped):
        expect(notes(output)).to_contain_text("Square 3 of 64: c1")
        least = time.monotonic() - latest - (30 if skipped else 2)
        assert least <= clock(output) - skipped <= time.monotonic() - earliest

    expect_kept(shift_enter(lab, 1), 0)
    lab.run(2)
    expect(notes(board(lab, 2))).to_contain_text("Square 1 of 64")

    lab.set_text(3, later)
    lab.run(3)
    lab.save()
    lab.page.reload()
    lab.wait_for_kernel()
    lab.page.locator("#jupyterlab-splash").wait_for(state="detached")
    output = board(lab, 1)
    expect_kept(output, 600)
    play(lab, output, "a2")

    lab.set_text(1, "play_tour('a1', help='jumps')")
    expect(notes(shift_enter(lab, 1))).to_contain_text("Square 1 of 64")


def test_every_board_says_when_its_kernel_is_gone_but_not_when_it_is_busy(lab):
    others = ["play_knight()", "drill('all-jumps')", "replay('a1 b3')", "explore_games('1. e4')"]
    output = start(lab, TIMED, *others, "import time; time.sleep(4)")
    lab.select(6)
    lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
    lab.page.wait_for_function(f"{KERNEL}.status === 'busy'")
    click(lab, board(lab, 1), "b3")
    lab.page.wait_for_timeout(2000)
    assert lab.page.locator(".chesslessons-live [inert]").count() == 0
    expect(notes(output)).to_contain_text("Square 2 of 64")

    def kernel():
        [session] = lab.server.api("sessions")
        return session["kernel"]

    lab.page.wait_for_timeout(1000)
    active = kernel()["last_activity"]
    lab.page.wait_for_timeout(2000)
    assert kernel()["last_activity"] == active

    def kill():
        own, children = kernel()["id"], psutil.Process(lab.server.pid).children(recursive=True)
        next(child for child in children if own in " ".join(child.cmdline())).kill()

    def restart_from_elsewhere():
        lab.server.api(f"kernels/{kernel()['id']}/restart", "POST")

    lab.restart_kernel()
    for index in range(1, 6):
        expect_out_of_use(lab, index, RESTARTED)

    def shut_down():
        lab.command("notebook:shutdown-kernel")

    ends = {kill: RESTARTED, restart_from_elsewhere: RESTARTED, shut_down: STOPPED}
    for end, words in ends.items():
        lab.wait_for_kernel()
        lab.run(0)
        lab.run(1)
        play(lab, board(lab, 1), "b3")
        end()
        expect_stopped_clock(lab, expect_out_of_use(lab, 1, words))
        if end is kill:
            lab.page.locator(".jp-Dialog button").last.click()
    follow_the_advice(lab, 1)


def test_a_board_waits_for_a_lost_connection_and_comes_back_with_the_server(browser, tmp_path):
    with start_server(tmp_path) as server:
        lab = Lab(server, browser)
        lab.page.add_init_script(
            """window.sockets = [];
            window.WebSocket = class extends WebSocket {
                constructor(url, protocols) {
                    super(window.cut ? new URL("/nothing-here", url) : url, protocols);
                    sockets.push(this);
                }
            }"""
        )
        output = start(lab, TIMED, "1 + 1", TIMED)
        play(lab, output, "b3")
        play(lab, board(lab, 3), "b3")
        lab.page.evaluate("window.cut = true; sockets.forEach(socket => socket.close(3000))")
        expect_out_of_use(lab, 1, LOST)
        click(lab, output, "c5")
        expect_stopped_clock(lab, output)

        lab.page.evaluate("window.cut = false")
        expect(output.locator("[inert]")).to_have_count(0, timeout=90_000)
        expect(output.locator("[role=alert]")).to_be_empty()
        play(lab, output, "c1")
        expect(notes(output)).to_contain_text("Square 3 of 64: c1")

        stop(psutil.Process(server.pid))
        expect_stopped_clock(lab, expect_out_of_use(lab, 1, LOST))

    with start_server(tmp_path, port=urlsplit(server.url).port):
        # JupyterLab has complained of the lost server, and perhaps of a failed autosave.
        dialog = lab.page.locator(".jp-Dialog")
        close = dialog.locator(".jp-Dialog-button").last
        lab.page.add_locator_handler(dialog, lambda: close.click(), no_wait_after=True)
        expect(lab.output(3).get_by_role("alert")).to_contain_text(STOPPED, timeout=PATIENCE * 1000)
        follow_the_advice(lab, 3)
        lab.page.context.close()

"""Click to repaint, in real JupyterLab and Chromium.

Four widgets in one notebook take turns at the 63 jumps of one tour: the board with the coach's
advice on, a bare anywidget that only counts clicks in the kernel, and `interact` redrawing the same
path in two ways, with ordinary pyplot calls and with the library's much lighter painter. The page's
own clock runs from the event until the frame after the last change: for the coach, both the board
and its notes. Medians are compared.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from chesslessons.tours import basic_tour
from tests.benchmarks.row import Row
from tests.browser.lab import open_lab

COACH = "from chesslessons import play_tour\nplay_tour('d4')"
BARE = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = "<button class='bare'>0</button>";
        el.firstChild.onclick = () => model.send({});
        model.on("change:clicks", () => el.firstChild.textContent = model.get("clicks"));
    } }
    """
    clicks = traitlets.Int().tag(sync=True)

bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "clicks", bare.clicks + 1))
bare
'''
PAINTER = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from chesslessons import draw_tour
from chesslessons.tours import basic_tour

tour = basic_tour("d4")

@interact(squares=list(range(1, 65)))
def redraw(squares):
    draw_tour(tour[:squares], systems=True, ax=plt.subplots(figsize=(4, 4))[1])
    plt.show()
"""
PYPLOT = """
from chesslessons.board import place

@interact(squares=list(range(1, 65)))
def redraw_plainly(squares):
    places = [place(square) for square in tour[:squares]]
    plt.figure(figsize=(4, 4))
    plt.imshow([[(x + y) % 2 for x in range(8)] for y in range(8)], origin="lower")
    plt.plot(*zip(*places), "o-", markersize=16)
    for number, (x, y) in enumerate(places, start=1):
        plt.text(x, y, number, ha="center", va="center")
    plt.xticks(range(8), "abcdefgh")
    plt.yticks(range(8), "12345678")
    plt.show()
"""
TIMER = """async (output, [kind, number, square]) => {
    const find = selector => output.querySelector(selector);
    const click = node => node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const picture = find("img")?.src;
    const [act, done] = {
        coach: [
            () => click(find(`[data-square=${square}]`)),
            () => [".voice", ".heading"].every(
                part => find(part).textContent.includes(`Square ${number} of`)),
        ],
        bare: [() => click(find(".bare")), () => find(".bare").textContent == number - 1],
        interact: [
            () => {
                find("select").selectedIndex = number - 1;
                find("select").dispatchEvent(new Event("change", { bubbles: true }));
            },
            () => find("img") && find("img").src !== picture,
        ],
    }[kind];
    // Let the scrolling settle. The pause varies, so clicks do not fall in step with the frames.
    await new Promise(wake => setTimeout(wake, 200 + 17 * Math.random()));
    const began = performance.now();
    await new Promise(changed => {
        const watcher = new MutationObserver(() => done() && changed(watcher.disconnect()));
        watcher.observe(output, { subtree: true, childList: true, attributes: true });
        act();
    });
    if (kind === "interact") await find("img").decode();
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - began;
}"""


def measure() -> list[Row]:
    cells = [
        (COACH, "coach", "[role=grid]"),
        (BARE, "bare", ".bare"),
        (PAINTER, "interact", "img"),
        (PYPLOT, "interact", "img"),
    ]
    times = [[] for _ in cells]
    with TemporaryDirectory() as home, open_lab(Path(home)) as lab:
        lab.write("speed.ipynb", [source for source, _, _ in cells])
        lab.open("speed.ipynb")
        lab.run_all()
        for number, square in enumerate(basic_tour("d4")[1:], start=2):
            for index, (_, kind, ready) in enumerate(cells):
                output = lab.output(index)
                output.locator(ready).scroll_into_view_if_needed()
                times[index].append(output.evaluate(TIMER, [kind, number, square]))
    coach, bare, painter, pyplot = map(median, times)

    def row(other, name, target, met):
        what = "Click to repaint, with the coach on"
        return Row(what, f"{coach:.0f} ms", f"{other:.0f} ms {name}", target, met)

    faster = "at least 3 times faster"
    return [
        row(bare, "for a bare widget", "at most 1.5 times", coach <= 1.5 * bare),
        row(pyplot, "with interact and pyplot", faster, 3 * coach <= pyplot),
        row(painter, "with interact and draw_tour", faster, 3 * coach <= painter),
    ]

"""Click to repaint, in real JupyterLab and Chromium.

Three widgets in one notebook take turns at the 63 jumps of one tour: the board with the coach's
advice on, a bare anywidget that only counts clicks in the kernel, and `interact` redrawing the same
path with pyplot. The page's own clock runs from the event until the frame after the last change:
for the coach, both the board and its notes. Medians are compared.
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
INTERACT = """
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
    // A random pause, so that clicks do not fall in step with the frames.
    await new Promise(wake => setTimeout(wake, 100 + 17 * Math.random()));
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
    ready = {"coach": "[role=grid]", "bare": ".bare", "interact": "img"}
    times = {kind: [] for kind in ready}
    with TemporaryDirectory() as home, open_lab(Path(home)) as lab:
        lab.write("speed.ipynb", [COACH, BARE, INTERACT])
        lab.open("speed.ipynb")
        lab.run_all()
        for number, square in enumerate(basic_tour("d4")[1:], start=2):
            for cell, kind in enumerate(ready):
                output = lab.output(cell)
                output.locator(ready[kind]).scroll_into_view_if_needed()
                times[kind].append(output.evaluate(TIMER, [kind, number, square]))
    coach, bare, redrawn = (median(times[kind]) for kind in ready)
    what, ours = "Click to repaint, with the coach on", f"{coach:.0f} ms"
    return [
        Row(
            what, ours, f"{bare:.0f} ms for a bare widget", "at most 1.5 times", coach <= 1.5 * bare
        ),
        Row(
            what,
            ours,
            f"{redrawn:.0f} ms with interact and matplotlib",
            "at least 3 times faster",
            3 * coach <= redrawn,
        ),
    ]

"""The lessons' own speed.

Imports: the median of 7 new processes, for the slowest lesson's import lines, with IPython already
loaded as it is in a kernel. Drawing: the median of 15 different tours, both at the same size.
Run All: from the first cell's start to the last cell's end, in a new kernel, untouched and solved.
"""

import subprocess
import sys
from io import BytesIO
from itertools import pairwise
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from chesslessons import all_squares, draw_tour
from chesslessons.board import place
from chesslessons.drawing.picture import SHARPNESS
from chesslessons.tours import basic_tour
from tests.benchmarks.row import Row
from tests.notebooks.lessons import NOTEBOOKS, read, run, solved


def import_seconds(lines):
    code = f"import IPython, time\nt = time.perf_counter()\n{lines}\nprint(time.perf_counter() - t)"
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(7))


def imports():
    set_ups = [read(path).cells[1].source.split("\n\n")[0] for path in NOTEBOOKS]
    ours = max(map(import_seconds, set_ups))
    theirs = import_seconds("import matplotlib.pyplot, ipywidgets")
    return Row(
        "Import a lesson's set-up lines (the slowest)",
        f"{ours:.2f} s ({ours / theirs:.2f}×)",
        f"{theirs:.2f} s for `matplotlib.pyplot` and `ipywidgets`",
        "at most 1.2×",
        ours <= 1.2 * theirs,
    )


def obvious_png(tour, pixels):
    figure = Figure((pixels / 100, pixels / 100), dpi=100)
    ax = figure.subplots()
    for column, row in map(place, all_squares()):
        colour = "wheat" if (column + row) % 2 else "tan"
        ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, color=colour))
    for start, end in pairwise(map(place, tour)):
        ax.annotate("", end, start, arrowprops={"arrowstyle": "->"})
    for number, square in enumerate(tour, 1):
        ax.text(*place(square), str(number), ha="center", va="center")
    ax.set(xlim=(-0.5, 7.5), ylim=(-0.5, 7.5), aspect="equal")
    ax.set_xticks(range(8), "abcdefgh")
    ax.set_yticks(range(8), "12345678")
    figure.savefig(BytesIO(), format="png")


def timed(function, *arguments):
    start = perf_counter()
    function(*arguments)
    return perf_counter() - start


def drawing():
    tours = [basic_tour(start) for start in all_squares()[:15]]
    pixels = draw_tour(tours[0]).width * SHARPNESS
    ours = median(timed(lambda tour: draw_tour(tour).png(), tour) for tour in tours)
    theirs = median(timed(obvious_png, tour, pixels) for tour in tours)
    return Row(
        "Draw a labelled board with a tour to PNG",
        f"{ours * 1000:.0f} ms ({theirs / ours:.1f}× as fast)",
        f"{theirs * 1000:.0f} ms with patches and `annotate`",
        "at least 2× as fast",
        theirs >= 2 * ours,
    )


def run_all_seconds(notebook):
    marks = []

    def mark(**_):
        marks.append(perf_counter())

    with TemporaryDirectory() as folder:
        run(notebook, folder, on_cell_execute=mark, on_cell_executed=mark)
    return marks[-1] - marks[0]


def run_all(state, prepare):
    seconds = {
        path.name.partition("_")[0]: run_all_seconds(prepare(read(path))) for path in NOTEBOOKS
    }
    slowest = max(seconds, key=seconds.get)
    ours = f"{min(seconds.values()):.1f} to {seconds[slowest]:.1f} s (lesson {slowest})"
    return Row(f"Run All on each lesson, {state}", ours, "", "under 5 s", seconds[slowest] < 5)


def measure():
    return [imports(), drawing(), run_all("untouched", lambda n: n), run_all("solved", solved)]

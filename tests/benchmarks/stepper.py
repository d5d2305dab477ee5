"""How the time of `%%steps` grows with the length of a cell.

In a real kernel, from sending the cell to the kernel's reply: the median of 3 runs, each of a
different text. Of the kinds of cell below, the one whose time grows most is given.
"""

import tempfile
from itertools import count
from pathlib import Path

from tests.benchmarks.row import Row
from tests.benchmarks.running import seconds
from tests.notebook.desk import open_desk

TWO_LINES = (
    "x{n} = {n}\ny = x{n}\n",
    "if {n} > 3:\n    y = {n}\n",
    "for i in [{n}]:\n    y = i\n",
    "def f{n}(): return 1\nf{n}()\n",
)
SHORT, LONG = 200, 2000


def measure():
    runs = count()

    def time_of(form, lines):
        cell = "".join(form.format(n=n) for n in range(lines // 2))
        return seconds(lambda: desk.type(f"%%steps\n{cell}run = {next(runs)}"), 3)

    with tempfile.TemporaryDirectory() as folder, open_desk(Path(folder), "03") as desk:
        times = [(time_of(form, SHORT), time_of(form, LONG)) for form in TWO_LINES]
    short, long = max(times, key=lambda pair: pair[1] / pair[0])
    what = f"`%%steps` on {LONG:,} lines, against {short:.2f} s for {SHORT}"
    limit = LONG // SHORT
    return [Row(what, f"{long / short:.1f}×", "", f"at most {limit}×", long / short <= limit)]

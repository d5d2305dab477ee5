"""Wrong drawings, made from a solution's: flipped, transposed, shifted, or with a part left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from lessontutor.judging.tasks import PlotTask
from lessontutor.plots import moving
from lessontutor.plots.comparing import difference
from lessontutor.plots.drawing import Drawing, Panel
from lessontutor.running.protocol import Case, Outcome

Change = Callable[[Drawing], Drawing]


def _in_each_panel(change: Callable[[Panel], Panel]) -> Change:
    return lambda drawing: replace(drawing, panels=list(map(change, drawing.panels)))


def _y_axis_reversed(panel: Panel) -> Panel:
    return replace(
        panel,
        colours=[rows[::-1] for rows in panel.colours],
        boxes=[(left, right, top, bottom) for left, right, bottom, top in panel.boxes],
        limits=(*panel.limits[:2], panel.limits[3], panel.limits[2]),
    )


def _lines_swapped(panel: Panel) -> Panel:
    other = moving.swapped(panel)
    return replace(panel, segments=other.segments, dots=other.dots)


def _one_line_less(panel: Panel) -> Panel:
    return replace(panel, segments=set(sorted(panel.segments, key=sorted)[1:]))


def _untitled(drawing: Drawing) -> Drawing:
    return replace(drawing, title="", panels=[replace(each, title="") for each in drawing.panels])


CHANGES: dict[str, Change] = {
    "with its y axis reversed": _in_each_panel(_y_axis_reversed),
    "upside down": _in_each_panel(moving.flipped),
    "mirrored": _in_each_panel(moving.mirrored),
    "with rows and columns swapped": _in_each_panel(moving.transposed),
    "with x and y swapped in its lines and dots": _in_each_panel(_lines_swapped),
    "with x and y swapped in its texts": _in_each_panel(
        lambda panel: replace(panel, texts=moving.swapped(panel).texts)
    ),
    "shifted to the right": _in_each_panel(lambda panel: moving.shifted(panel, 1, 0)),
    "shifted upwards": _in_each_panel(lambda panel: moving.shifted(panel, 0, 1)),
    "without its grid": _in_each_panel(lambda p: replace(p, images=[], colours=[], boxes=[])),
    "without its lines": _in_each_panel(lambda panel: replace(panel, segments=set())),
    "without one of its lines": _in_each_panel(_one_line_less),
    "without its dots": _in_each_panel(lambda panel: replace(panel, dots=set())),
    "without its texts": _in_each_panel(lambda panel: replace(panel, texts=[])),
    "without one of its bars": _in_each_panel(
        lambda panel: replace(panel, bars=panel.bars[1:], shapes=panel.shapes[1:])
    ),
    "without its titles": _untitled,
    "without its last drawing area": lambda each: replace(
        each, panels=each.panels[:-1] or each.panels
    ),
    "not saved": lambda drawing: replace(drawing, saved=[]),
}


def misdrawn(task: PlotTask, cases: Sequence[Case], change: str) -> Iterator[tuple[Case, Drawing]]:
    """Give the solution's drawing with a change, for each case in which that can be seen."""
    for case in cases:
        right = task.expected(case, Outcome())
        wrong = replace(CHANGES[change](right), files=[])
        if difference(wrong, right):
            yield case, wrong

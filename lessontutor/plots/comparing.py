"""Find the first difference that a person would see between a drawing and the wanted one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import dist

from lessontutor.plots.drawing import Box, Drawing, Panel, Point, Segment, point, size_of
from lessontutor.values import cut
from lessontutor.words import counted

NUDGE = 0.35
"""How far a text may be moved from a whole-numbered place, to sit nicely there."""
TINY = 1e-5


def difference(theirs: Drawing, wanted: Drawing) -> str | None:
    """Give a sentence on the first difference, or None if there is none."""
    if len(theirs.panels) != len(wanted.panels):
        has = counted(len(theirs.panels), "drawing area")
        return f"Your figure has {has}, and the wanted one has {len(wanted.panels)}."
    pairs = zip(theirs.panels, wanted.panels, strict=True)
    for number, (panel, right) in enumerate(pairs, 1):
        if len(wanted.panels) == 1:  # Then the two kinds of title look alike.
            panel = replace(panel, title=panel.title or theirs.title)
            right = replace(right, title=right.title or wanted.title)
        if words := next(differences(aligned(panel, right), right), None):
            where = f"In drawing area {number}, " if len(wanted.panels) > 1 else ""
            return where + words if where else words[0].upper() + words[1:]
    if wanted.title and not theirs.title and len(wanted.panels) > 1:
        return "The figure as a whole has no title. `fig.suptitle(...)` gives it one."
    if wanted.saved and not theirs.saved:
        return "The picture is not saved. `fig.savefig(...)` does that."
    return None


def aligned(panel: Panel, wanted: Panel) -> Panel:
    """Give a panel the wanted one's coordinates, in a way that does not change how it looks."""
    if panel.boxes and wanted.boxes and size_of(panel.colours[0]) == size_of(wanted.colours[0]):
        old, new = panel.boxes[0], wanted.boxes[0]
    elif panel.points:
        xs, ys = zip(*panel.points, strict=True)
        new = (min(xs) - 1, max(xs) + 1, min(ys) - 1, max(ys) + 1)
        across, up = (-1 if flipped else 1 for flipped in turned(panel, wanted))
        old = (*point(*new[:2][::across]), *point(*new[2:][::up]))
    else:
        return panel

    def move(x: float, y: float) -> Point:
        across, up = (x - old[0]) / (old[1] - old[0]), (y - old[2]) / (old[3] - old[2])
        return point(new[0] + across * (new[1] - new[0]), new[2] + up * (new[3] - new[2]))

    def moved(box: Box) -> Box:
        (left, bottom), (right, top) = move(box[0], box[2]), move(box[1], box[3])
        return left, right, bottom, top

    boxes = list(map(moved, panel.boxes))
    return replace(panel.moved(move), boxes=boxes, limits=moved(panel.limits))


def turned(panel: Panel, wanted: Panel) -> tuple[bool, bool]:
    """Say for the x axis and the y axis whether it runs the other way than the wanted one."""
    one, other = panel.limits, wanted.limits
    return (one[0] > one[1]) != (other[0] > other[1]), (one[2] > one[3]) != (other[2] > other[3])


def differences(panel: Panel, wanted: Panel) -> Iterator[str]:
    """Tell how an aligned panel differs. What is only decoration does not count."""
    yield from image_differences(panel, wanted)
    yield from mark_differences(panel, wanted)
    yield from _bars(panel, wanted)
    for x, y in sorted(wanted.corners | wanted.dots):
        if _is_inside(x, y, wanted.limits) and not _is_inside(x, y, panel.limits):
            yield f"the point {x, y} cannot be seen: it lies outside the limits of your axes."
    for part, name in (("title", "title"), ("xlabel", "x label"), ("ylabel", "y label")):
        if getattr(wanted, part) and not getattr(panel, part):
            yield f"the {name} is missing. `ax.set_{part}(...)` writes it."


def image_differences(panel: Panel, wanted: Panel, shades: bool = True) -> Iterator[str]:
    if len(panel.colours) < len(wanted.colours):
        yield "a grid of coloured squares is missing. `ax.imshow(...)` draws one."
    if len(panel.colours) > len(wanted.colours):
        yield "there is a grid of coloured squares, from `imshow`, that is not wanted."
    for at, (rows, right) in enumerate(zip(panel.colours, wanted.colours, strict=False)):
        if size_of(rows) != size_of(right):
            yield f"your grid has {size_of(rows)}, and the wanted one has {size_of(right)}."
        elif panel.boxes[at] != wanted.boxes[at]:
            yield f"grid {at + 1} does not lie where the wanted one does."
        else:
            yield from _cells(rows, right, wanted.boxes[at], shades)


def mark_differences(panel: Panel, wanted: Panel) -> Iterator[str]:
    for start, end in uncovered(wanted.segments, panel.segments):
        yield f"the line from {start} to {end} is missing."
    for start, end in uncovered(panel.segments, wanted.segments):
        yield f"there is a line from {start} to {end} that is not wanted."
    for dot in sorted(wanted.dots - panel.dots):
        yield f"the dot at {dot} is missing."
    for dot in sorted(panel.dots - wanted.dots - wanted.corners):
        yield f"there is a dot at {dot} that is not wanted."
    yield from _texts(panel, wanted)


def uncovered(segments: set[Segment], others: set[Segment]) -> Iterator[list[Point]]:
    """Give the ends of each segment that the others do not draw, either whole or in pieces."""
    for start, end in sorted(map(sorted, segments - others)):
        length, reached = dist(start, end), 0.0
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        pieces = [
            sorted((x - start[0]) * dx + (y - start[1]) * dy for x, y in other)
            for other in others
            if all(abs((x - start[0]) * dy - (y - start[1]) * dx) < TINY for x, y in other)
        ]
        for piece in sorted(pieces):
            if piece[0] < reached + TINY:
                reached = max(reached, piece[-1])
        if reached < length - TINY:
            yield [start, end]


def _cells(rows: list[list[int]], right: list[list[int]], box: Box, shades: bool) -> Iterator[str]:
    """Compare which cells are alike and, if the wanted ones are grey, which are darker."""
    step = -1 if box[3] > box[2] else 1  # Row 0 is where the wanted picture has it.
    by_wanted: dict[int, tuple[str, int]] = {}
    by_theirs: dict[int, tuple[str, int]] = {}
    for number, (row, right_row) in enumerate(zip(rows[::step], right[::step], strict=True)):
        for across, (colour, right_colour) in enumerate(zip(row, right_row, strict=True)):
            here = f"row {number}, column {across}"
            there, other = by_wanted.setdefault(right_colour, (here, colour))
            if other != colour:
                yield f"{there} and {here} must have the same colour, but they differ."
            there, other = by_theirs.setdefault(colour, (here, right_colour))
            if other != right_colour:
                yield f"{there} and {here} have the same colour, but they must differ."
    if shades and all(max(_rgb(colour)) - min(_rgb(colour)) < 3 for colour in by_wanted):
        ranked = [by_wanted[grey] for grey in sorted(by_wanted)]
        for (dark, one), (light, other) in pairwise(ranked):
            if _lightness(one) > _lightness(other):
                yield f"{dark} must be darker than {light}."


def _rgb(colour: int) -> bytes:
    return colour.to_bytes(3)


def _lightness(colour: int) -> float:
    red, green, blue = _rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _texts(panel: Panel, wanted: Panel) -> Iterator[str]:
    is_whole = all(x % 1 == y % 1 == 0 for x, y, _ in wanted.texts)
    reach, spare = NUDGE if is_whole else TINY, list(panel.texts)
    for x, y, text in wanted.texts:
        near = [each for each in spare if max(abs(each[0] - x), abs(each[1] - y)) <= reach]
        if same := [each for each in near if each[2] == text]:
            spare.remove(same[0])
        elif near:
            yield f"the text at {x, y} is `{cut(near[0][2], 30)}`, but it must be `{text}`."
        elif astray := [each for each in spare if each[2] == text]:
            yield f"the text `{text}` stands at {astray[0][:2]}, but it belongs at {x, y}."
        else:
            yield f"the text `{text}` at {x, y} is missing."
    for x, y, text in spare:
        yield f"there is a text `{cut(text, 30)}` at {x, y} that is not wanted."


def _bars(panel: Panel, wanted: Panel) -> Iterator[str]:
    spare = Counter(panel.bars) - Counter(wanted.bars)
    for label, height in Counter(wanted.bars) - Counter(panel.bars):
        if other := [each for name, each in spare if name == label]:
            yield f"the bar for `{label}` has the height {other[0]}, but it must be {height}."
        elif other_label := [name for name, each in spare if each == height]:
            found = cut(other_label[0], 30)
            yield f"the bar of height {height} has the label `{found}`, but it must be `{label}`."
        else:
            yield f"the bar for `{label}` is missing."
    for label, _ in spare:
        yield f"there is a bar for `{cut(label, 30)}` that is not wanted."


def _is_inside(x: float, y: float, box: Box) -> bool:
    return min(box[:2]) <= x <= max(box[:2]) and min(box[2:]) <= y <= max(box[2:])

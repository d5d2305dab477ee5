"""Find the first difference that a person would see between a drawing and the wanted one."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from math import dist

from lessontutor.plots.drawing import (
    Bar,
    Box,
    Drawing,
    Panel,
    Point,
    Segment,
    number,
    point,
    size_of,
)
from lessontutor.plots.moving import flipped, mirrored
from lessontutor.values import cut
from lessontutor.words import counted

NUDGE = 0.35
"""How far a text may be moved from a whole-numbered place, to sit nicely there."""
TINY = 1e-5
SPECK = 0.01
"""What takes less than this share of an axis has no shape that can be seen."""


def difference(
    theirs: Drawing, wanted: Drawing, exact_titles: bool = False, exact_axes: bool = False
) -> str | None:
    """Give a sentence on the first difference, or None if there is none."""
    if len(theirs.panels) != len(wanted.panels):
        has = counted(len(theirs.panels), "drawing area")
        return f"Your figure has {has}, and the wanted one has {len(wanted.panels)}."
    pairs = zip(theirs.panels, wanted.panels, strict=True)
    for area, (panel, right) in enumerate(pairs, 1):
        if len(wanted.panels) == 1:  # Then the two kinds of title look alike.
            panel = replace(panel, title=panel.title or theirs.title)
            right = replace(right, title=right.title or wanted.title)
        words = next(differences(panel, right, exact_axes), None)
        if not words and exact_titles and right.title.casefold() not in panel.title.casefold():
            words = f"the title is `{cut(panel.title, 40)}`, but it must be `{right.title}`."
        if words:
            where = f"In drawing area {area}, " if len(wanted.panels) > 1 else ""
            return where + words if where else words[0].upper() + words[1:]
    if words := _repeated_title(theirs, wanted):
        return words
    if wanted.title and not theirs.title and len(wanted.panels) > 1:
        return "The figure as a whole has no title. `fig.suptitle(...)` gives it one."
    if wanted.saved and not theirs.saved:
        return "The picture is not saved. `fig.savefig(...)` does that."
    return None


def _repeated_title(theirs: Drawing, wanted: Drawing) -> str | None:
    """The words of titles are free, but they must tell apart what the wanted ones do."""
    firsts: dict[str, tuple[int, str]] = {}
    for area, (panel, right) in enumerate(zip(theirs.panels, wanted.panels, strict=True), 1):
        if right.title:
            first, title = firsts.setdefault(panel.title, (area, right.title))
            if title != right.title:
                return f"Drawing areas {first} and {area} have the same title. Each needs its own."
    return None


def aligned(panel: Panel, wanted: Panel) -> Panel:
    """Give a panel the wanted one's coordinates, in a way that does not change how it looks."""
    if panel.boxes and wanted.boxes and size_of(panel.colours[0]) == size_of(wanted.colours[0]):
        return panel.rescaled(panel.boxes[0], wanted.boxes[0])
    if not panel.points:
        return panel
    xs, ys = zip(*panel.points, strict=True)
    left, right, bottom, top = new = (min(xs) - 1, max(xs) + 1, min(ys) - 1, max(ys) + 1)
    if panel.runs_leftwards != wanted.runs_leftwards:
        left, right = right, left
    if panel.runs_downwards != wanted.runs_downwards:
        bottom, top = top, bottom
    return panel.rescaled((left, right, bottom, top), new)


def differences(panel: Panel, wanted: Panel, exact_axes: bool = False) -> Iterator[str]:
    """Tell how a panel differs. What is only decoration does not count."""
    yield from direction_differences(panel, wanted, exact_axes)
    fitted = aligned(panel, wanted)
    yield from image_differences(fitted, wanted)
    yield from mark_differences(fitted, wanted)
    yield from _out_of_sight(fitted, wanted)
    if not _has_recorded_bars(panel, wanted):
        yield from _bars(panel, wanted)
    yield from _bar_shapes(panel, wanted)
    for part, name in (("title", "title"), ("xlabel", "x label"), ("ylabel", "y label")):
        if getattr(wanted, part) and not getattr(panel, part):
            yield f"the {name} is missing. `ax.set_{part}(...)` writes it."


def direction_differences(panel: Panel, wanted: Panel, exact: bool) -> Iterator[str]:
    if wanted.bars:  # They may stand or lie, and come in any order.
        if panel.shapes and _bars_hang(panel) != _bars_hang(wanted):
            yield "the bars point the wrong way, because the axis of their heights is reversed."
        return
    if panel.is_empty or len(panel.images) != len(wanted.images):  # `imshow` turns the y axis.
        return
    x_has_labels, y_has_labels = panel.has_labels

    def counts(has_labels: bool, turn: Callable[[Panel], Panel]) -> bool:
        return exact or (has_labels and _goes_by_the_axis(panel, wanted, turn))

    if panel.runs_downwards != wanted.runs_downwards and counts(y_has_labels, flipped):
        way, right = ("down", "up") if panel.runs_downwards else ("up", "down")
        yield f"the y axis runs {way}wards, but it must run {right}wards."
    if panel.runs_leftwards != wanted.runs_leftwards and counts(x_has_labels, mirrored):
        way, right = ("left", "right") if panel.runs_leftwards else ("right", "left")
        yield f"the x axis runs to the {way}, but it must run to the {right}."


def _goes_by_the_axis(panel: Panel, wanted: Panel, turn: Callable[[Panel], Panel]) -> bool:
    """Say whether a picture is drawn for the wanted axis, and so is turned with a reversed one.

    A grid whose rows were reversed to suit its axis is not, unless it is symmetrical.
    """
    return not (panel.images and is_drawn_otherwise(turn(aligned(panel, wanted)), wanted))


def is_drawn_otherwise(panel: Panel, wanted: Panel) -> bool:
    """Say whether an aligned panel has other grids, lines, dots or texts."""
    return any(image_differences(panel, wanted)) or any(mark_differences(panel, wanted))


def _bars_hang(panel: Panel) -> bool:
    return any(
        panel.runs_leftwards if bar.is_lying else panel.runs_downwards for bar in panel.shapes
    )


def _out_of_sight(panel: Panel, wanted: Panel) -> Iterator[str]:
    """Tell of what is drawn rightly, but which the limits cut off or make too small."""
    marks = sorted(place for place in wanted.points if wanted.shows(*place))
    for x, y in marks:
        if not panel.shows(x, y):
            yield f"the point {x, y} cannot be seen: it lies outside the limits of your axes."
    cells = [place for place in _corner_cells(wanted) if wanted.shows(*place)]
    if not all(panel.shows(x, y) for x, y in cells):
        yield "a part of the grid cannot be seen: it lies outside the limits of your axes."
    if _is_speck(marks + cells, panel) and not _is_speck(marks + cells, wanted):
        yield "the picture is too small to be seen, because the limits of your axes are so wide."


def _corner_cells(panel: Panel) -> Iterator[Point]:
    """Give the middles of the cells in two opposite corners of each grid."""
    for rows, (left, right, bottom, top) in zip(panel.colours, panel.boxes, strict=False):
        dx, dy = (right - left) / len(rows[0]) / 2, (top - bottom) / len(rows) / 2
        yield point(left + dx, bottom + dy)
        yield point(right - dx, top - dy)


def _is_speck(places: list[Point], panel: Panel) -> bool:
    left, right, bottom, top = panel.limits
    rooms = abs(right - left), abs(top - bottom)
    spans = (max(values) - min(values) for values in zip(*places, strict=True))
    return any(0 < span < SPECK * room for span, room in zip(spans, rooms, strict=False))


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
    for down, (row, right_row) in enumerate(zip(rows[::step], right[::step], strict=True)):
        for across, (colour, right_colour) in enumerate(zip(row, right_row, strict=True)):
            here = f"row {down}, column {across}"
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
    if wanted.bars and not wanted.texts:  # Writing their heights on bars is decoration.
        return
    for x, y, text in spare:
        yield f"there is a text `{cut(text, 30)}` at {x, y} that is not wanted."


def _has_recorded_bars(panel: Panel, wanted: Panel) -> bool:
    """A recording of format 2 lists each piece of a stack, and names a bar off a tick by place."""
    if wanted.shapes:
        return False
    labels = {label for label, _ in wanted.bars}
    pieces = [
        (bar.label if bar.label in labels else str(bar.place), number(high - low))
        for bar in panel.shapes
        for low, high in pairwise(bar.levels)
    ]
    return set(pieces) == set(wanted.bars)


def _bars(panel: Panel, wanted: Panel) -> Iterator[str]:
    theirs = Counter((_name(label, wanted), height) for label, height in panel.bars if height)
    right = Counter((label, height) for label, height in wanted.bars if height)
    spare = theirs - right
    for label, height in right - theirs:
        if other := [each for name, each in spare if name == label]:
            yield f"{_bar(label)} has the height {other[0]}, but it must be {height}."
        elif ("", height) in spare:
            yield f"the bar of height {height} has no label, but it must have `{label}`."
        elif other_label := [name for name, each in spare if each == height]:
            found = cut(other_label[0], 30)
            yield f"the bar of height {height} has the label `{found}`, but it must be `{label}`."
        else:
            yield f"{_bar(label)} is missing."
    for label, _ in spare:
        yield f"{_bar(label)} is not wanted."


def _bar_shapes(panel: Panel, wanted: Panel) -> Iterator[str]:
    """Tell of a bar that has the right label and height, and still does not look right."""
    for bar in panel.shapes:
        key = _name(bar.label, wanted), bar.height
        twins = [each for each in wanted.shapes if (each.label, each.height) == key]
        if not (twins and bar.height):
            continue
        right = min(twins, key=lambda twin: abs(twin.levels[0] - bar.levels[0]))
        if bar.levels[0] != right.levels[0]:
            yield f"{_bar(bar.label)} begins at {bar.levels[0]}, and not at {right.levels[0]}."
        elif seams := sorted(set(right.levels) - set(bar.levels)):
            yield f"{_bar(bar.label)} must change its colour at {seams[0]}."
        elif _is_whole(right, wanted) and not _is_whole(bar, panel):
            yield f"{_bar(bar.label)} is cut off by the limits of your axes."
    if _are_specks(panel) and not _are_specks(wanted):
        yield "the bars are too small to be seen, because the limits of your axes are so wide."


def _are_specks(panel: Panel) -> bool:
    return _is_speck([end for bar in panel.shapes for end in bar.ends], panel)


def _is_whole(bar: Bar, panel: Panel) -> bool:
    return all(panel.shows(x, y) for x, y in bar.ends)


def _name(label: str, wanted: Panel) -> str:
    """Labels are free where the wanted bars show none."""
    return label if any(name for name, _ in wanted.bars) or not wanted.bars else ""


def _bar(label: str) -> str:
    return f"the bar for `{cut(label, 30)}`" if label else "a bar"

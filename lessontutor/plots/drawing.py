"""What is on a figure, as plain data. Nothing here needs matplotlib."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from lessontutor.words import counted, in_a_row

INCHES = (3.1, 3.1)
"""The size of a figure that is given none."""

Point = tuple[float, float]
Segment = frozenset[Point]
Box = tuple[float, float, float, float]
"""The coordinates at the left, right, bottom and top, as they are seen."""


class Bar(NamedTuple):
    label: str
    place: float
    levels: tuple[float, ...]
    """Its lower end, each level at which its colour changes, and its upper end."""
    is_lying: bool

    @property
    def height(self) -> float:
        low, high = self.levels[0], self.levels[-1]
        return number(high - low if high > 0 else low - high)

    @property
    def ends(self) -> list[Point]:
        levels = self.levels[0], self.levels[-1]
        return [(at, self.place) if self.is_lying else (self.place, at) for at in levels]


@dataclass(frozen=True)
class Panel:
    """One Axes. The first six fields are for an author's judge."""

    images: list[list[list[Any]]] = field(default_factory=list)
    segments: set[Segment] = field(default_factory=set)
    dots: set[Point] = field(default_factory=set)
    texts: list[tuple[float, float, str]] = field(default_factory=list)
    bars: list[tuple[str, float]] = field(default_factory=list)
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""
    colours: list[list[list[int]]] = field(default_factory=list)
    """Each image as it is seen, from its top left. A colour is 0xRRGGBB."""
    boxes: list[Box] = field(default_factory=list)
    """Where each image lies."""
    limits: Box = (0, 1, 0, 1)
    lone_points: bool = False
    """A line was plotted through one point, and so shows nothing."""
    text_as_place: bool = False
    """An axis was given strings, which matplotlib numbers in the order that it meets them."""
    shapes: list[Bar] = field(default_factory=list)
    """Where each of `bars` stands. A recording of format 2 has none."""
    has_labels: tuple[bool, bool] = (True, True)
    """Whether anything is written along the x axis, and along the y axis."""
    unseen: bool = False
    """Something has no size, has the colour of the background, or lies under a grid."""
    unread: bool = False
    """There are shapes of another kind, such as arrows or polygons."""

    @property
    def runs_leftwards(self) -> bool:
        return self.limits[0] > self.limits[1]

    @property
    def runs_downwards(self) -> bool:
        return self.limits[2] > self.limits[3]

    def shows(self, x: float, y: float) -> bool:
        """Say whether a point lies within the limits."""
        across, upwards = self.limits[:2], self.limits[2:]
        return min(across) <= x <= max(across) and min(upwards) <= y <= max(upwards)

    @property
    def is_empty(self) -> bool:
        return not (self.images or self.segments or self.dots or self.texts or self.bars)

    @property
    def corners(self) -> set[Point]:
        return {point for segment in self.segments for point in segment}

    @property
    def points(self) -> set[Point]:
        return self.corners | self.dots | {(x, y) for x, y, _ in self.texts}

    def moved(self, move: Callable[[float, float], Point]) -> "Panel":
        """Move the lines, dots and texts, and leave the images where they are."""

        def to(x: float, y: float) -> Point:
            return point(*move(x, y))

        return replace(
            self,
            segments={frozenset(to(*end) for end in segment) for segment in self.segments},
            dots={to(*dot) for dot in self.dots},
            texts=[(*to(x, y), text) for x, y, text in self.texts],
        )

    def rescaled(self, old: Box, new: Box) -> "Panel":
        """Give what lies in one box the coordinates of another. The picture stays the same."""

        def move(x: float, y: float) -> Point:
            across, up = (x - old[0]) / (old[1] - old[0]), (y - old[2]) / (old[3] - old[2])
            return point(new[0] + across * (new[1] - new[0]), new[2] + up * (new[3] - new[2]))

        def moved(box: Box) -> Box:
            (left, bottom), (right, top) = move(box[0], box[2]), move(box[1], box[3])
            return left, right, bottom, top

        boxes = list(map(moved, self.boxes))
        return replace(self.moved(move), boxes=boxes, limits=moved(self.limits))

    def in_words(self) -> str:
        parts = [f"a grid of {size_of(rows)} in {_colours(rows)}" for rows in self.colours]
        if self.segments:
            parts.append(counted(len(self.segments), "straight line"))
        if self.dots:
            parts.append(counted(len(self.dots), "dot"))
        if self.texts:
            parts.append(f"{counted(len(self.texts), 'text')} ({_few([t[2] for t in self.texts])})")
        if self.bars:
            heights = [f"{label}: {height:g}" for label, height in self.bars]
            parts.append(f"{counted(len(self.bars), 'bar')} ({_few(heights)})")
        title = f', under the title "{self.title}"' if self.title else ""
        return (in_a_row(parts) if parts else "no grid, line, dot, text or bar") + title


@dataclass(frozen=True)
class Drawing:
    """A figure. The first three fields are for an author's judge."""

    panels: list[Panel] = field(default_factory=list)
    title: str = ""
    saved: list[str] = field(default_factory=list)
    files: list["Drawing"] = field(default_factory=list)
    """The figure as it was when each of `saved` was written. A recording of format 2 has none."""
    saved_empty: bool = False
    """`savefig` was called on a figure with nothing on it."""
    by_pyplot: bool = False
    """A function of `plt` drew what belongs on the Axes that was handed over."""
    elsewhere: bool = False
    """Something was drawn on another figure."""
    instead: str = ""
    """What the answer's variable holds, if that is no figure."""
    png: str = ""
    """The picture itself in base 64, if it was asked for."""

    def as_data(self) -> dict[str, Any]:
        panels = [vars(panel) | {"shapes": list(map(tuple, panel.shapes))} for panel in self.panels]
        return vars(self) | {"panels": panels, "files": [file.as_data() for file in self.files]}

    @classmethod
    def of(cls, data: object) -> "Drawing":
        if not isinstance(data, dict):
            return cls(instead="a picture that is too large to check")
        panels = [
            Panel(**panel | {"shapes": list(map(Bar._make, panel.get("shapes", ())))})
            for panel in data["panels"]
        ]
        return replace(cls(**data), panels=panels, files=list(map(cls.of, data.get("files", ()))))

    def in_words(self) -> str:
        """Say what the figure shows, for someone who cannot see it."""
        start = f'A figure called "{self.title}"' if self.title else "A figure"
        if len(self.panels) == 1:
            return f"{start} with {self.panels[0].in_words()}."
        each = (f" Area {n} has {panel.in_words()}." for n, panel in enumerate(self.panels, 1))
        return f"{start} with {counted(len(self.panels), 'drawing area')}.{''.join(each)}"


def number(value: float) -> float:
    """Round away the noise of floats, and make a whole number an int."""
    rounded = round(float(value), 6)
    return int(rounded) if rounded.is_integer() else rounded


def point(x: float, y: float) -> Point:
    return number(x), number(y)


def size_of(rows: list[list[int]]) -> str:
    return f"{counted(len(rows), 'row')} and {counted(len(rows[0]), 'column')}"


def _colours(rows: list[list[int]]) -> str:
    return counted(len({colour for row in rows for colour in row}), "colour")


def _few(items: list[str]) -> str:
    return ", ".join(items if len(items) <= 8 else [*items[:8], "…"])

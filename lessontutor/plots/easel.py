"""Let code draw, with nothing shown or saved, and tell what it drew."""

import os
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from lessontutor.plots.drawing import INCHES, Drawing
from lessontutor.plots.reading import as_png, axes_of, read_axes, read_figure
from lessontutor.undoing import Changes
from lessontutor.values import kind, plain

PIXELS = 400
"""About how high a picture is painted."""


class Recorded(dict[str, Any]):
    """A drawing that was made before. It is what a solution gives in a handout of format 2."""


class Save(NamedTuple):
    """What a file holds: a figure, as it was at that moment."""

    figure: Figure
    axes: list[Axes]
    drawing: Drawing

    def part(self, ax: Axes) -> Drawing:
        pairs = zip(self.axes, self.drawing.panels, strict=True)
        return replace(self.drawing, panels=[panel for each, panel in pairs if each is ax])


class Easel:
    """The figures of one job. With `paints`, a drawing comes with its picture."""

    def __init__(self, paints: bool) -> None:
        self.paints = paints
        self._figures: list[Figure] = []
        self._saves: dict[str, Save] = {}
        self._stands_for: dict[Figure, Figure] = {}
        """The figure that is meant, where `plt.savefig` would save another."""

    @contextmanager
    def set_up(self) -> Iterator[None]:
        """Set aside the notebook's open figures, its style and its way of showing them."""
        changes = Changes()
        changes.make(Gcf, figs=type(Gcf.figs)())
        changes.make(Figure, savefig=lambda figure, *a, **k: self._note_save(figure, *a, **k))
        changes.make(Figure, show=_nothing)
        changes.make(
            plt,
            new_figure_manager=self._new_figure,
            draw_if_interactive=_nothing,
            switch_backend=_nothing,
            ion=_nothing,
            show=_show,
            pause=_show,
            savefig=lambda *a, **k: self._note_save(plt.gcf(), *a, **k),
        )
        try:
            with plt.style.context(["default", {"figure.figsize": INCHES}]):
                plt.rcParams["interactive"] = False
                yield
        finally:
            changes.undo()

    def clear(self) -> None:
        plt.close("all")
        self._figures.clear()
        self._saves.clear()
        self._stands_for.clear()

    def handing_axes(self, function: Callable[..., object]) -> Callable[..., dict[str, Any]]:
        """Make a function that calls this one with a fresh Axes, and gives what it drew there."""

        def draw(*case: object) -> dict[str, Any]:
            self.clear()
            figure, ax = plt.subplots()
            # `plt.plot` draws on the newest figure, which need not be that of `ax`.
            newest = plt.figure()
            self._stands_for[newest] = figure
            if isinstance(result := function(ax, *case), Recorded):
                return result
            drawing = replace(read_figure(figure), by_pyplot=_is_used(newest))
            drawing = self._with_files(drawing, figure)
            return self._finished(drawing, figure, newest)

        return draw

    def held_by(self, value: object) -> Any:
        """Give what is drawn on the Figure, the Axes or the array of Axes that a variable holds."""
        if isinstance(value, Recorded):
            return plain(value)
        first = value.flat[0] if isinstance(value, np.ndarray) and value.size else value
        figure = first.figure if isinstance(first, Axes) else first
        if not isinstance(figure, Figure):
            return Drawing(instead=kind(plain(value))).as_data()
        drawing = read_figure(figure)
        if isinstance(value, Axes):
            drawing = replace(drawing, panels=[read_axes(value)])
        drawing = self._with_files(drawing, figure, value if isinstance(value, Axes) else None)
        return plain(self._finished(drawing, figure))

    def _with_files(self, drawing: Drawing, figure: Figure, only: Axes | None = None) -> Drawing:
        files = {
            name: save.part(only) if only else save.drawing
            for name, save in self._saves.items()
            if save.figure is figure and not _is_blank(save.drawing)
        }
        return replace(
            drawing,
            saved=list(files),
            files=list(files.values()),
            saved_empty=any(_is_blank(save.drawing) for save in self._saves.values()),
        )

    def _finished(self, drawing: Drawing, figure: Figure, *ours: Figure) -> dict[str, Any]:
        others = (each for each in self._figures if each not in (figure, *ours))
        drawing = replace(drawing, elsewhere=any(map(_is_used, others)))
        if self.paints:
            for ax in figure.axes:
                if not ax.has_data():  # Texts do not set the limits.
                    ax.axis(read_axes(ax).limits)
            with suppress(ValueError):  # Such as a title that is no formula between its dollars.
                png, _ = as_png(figure, PIXELS / max(figure.get_size_inches()))
                drawing = replace(drawing, png=b64encode(png).decode())
        return drawing.as_data()

    def _new_figure(self, number: int, FigureClass: type[Figure] = Figure, **options: Any) -> Any:
        """Make a figure that belongs to no window and no notebook."""
        self._figures.append(FigureClass(**options))
        return FigureCanvasAgg.new_manager(self._figures[-1], number)

    def _note_save(self, figure: Figure, fname: object, **options: object) -> None:
        name = os.fspath(fname) if isinstance(fname, os.PathLike) else str(fname)
        figure = self._stands_for.get(figure, figure)
        self._saves[name] = Save(figure, axes_of(figure), read_figure(figure))


def _is_blank(drawing: Drawing) -> bool:
    return all(panel.is_empty for panel in drawing.panels)


def _is_used(figure: Figure) -> bool:
    return not _is_blank(read_figure(figure))


def _show(*arguments: object, **options: object) -> None:
    """Do as a notebook does, where `plt.savefig` after `plt.show` saves an empty figure."""
    plt.close("all")


def _nothing(*arguments: object, **options: object) -> None:
    pass

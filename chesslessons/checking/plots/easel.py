"""Inside the worker: let code draw, with nothing shown or saved, and tell what it drew.

Only the worker may import this module, since it changes matplotlib.
"""

import os
import warnings
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chesslessons.checking.plots.drawing import INCHES, Drawing
from chesslessons.checking.plots.reading import as_png, read_axes, read_figure
from chesslessons.checking.values import kind, plain

PIXELS = 400
"""About how high a picture is painted."""


class Recorded(dict[str, Any]):
    """A drawing that was made before. In a students' copy, it is all that a solution gives."""


_figures: list[Figure] = []
_saves: list[tuple[Figure, str, bool]] = []
"""The figure, the file's name, and whether the figure was empty then."""


def clear() -> None:
    plt.close("all")
    _figures.clear()
    _saves.clear()


def handing_axes(function: Callable[..., object], paints: bool) -> Callable[..., dict[str, Any]]:
    """Make a function that calls this one with a fresh Axes, and gives what it drew there."""

    def draw(*case: object) -> dict[str, Any]:
        clear()
        figure, ax = plt.subplots()
        # `plt.plot` draws on the newest figure, which need not be that of `ax`.
        newest = plt.figure()
        if isinstance(result := function(ax, *case), Recorded):
            return result
        saves = [(name, empty) for each, name, empty in _saves if each is figure]
        saves += [(name, False) for each, name, _ in _saves if each is newest]
        drawing = replace(read_figure(figure), by_pyplot=_is_used(newest))
        drawing = _with_strays(drawing, saves, figure, newest)
        return _finished(drawing, figure, paints)

    return draw


def held_by(value: object, paints: bool) -> dict[str, Any]:
    """Give what is drawn on the Figure, the Axes or the array of Axes that a variable holds."""
    if isinstance(value, Recorded):
        return value
    first = value.flat[0] if isinstance(value, np.ndarray) and value.size else value
    figure = first.figure if isinstance(first, Axes) else first
    if not isinstance(figure, Figure):
        return Drawing(instead=kind(plain(value))).as_data()
    drawing = read_figure(figure)
    if isinstance(value, Axes):
        drawing = replace(drawing, panels=[read_axes(value)])
    saves = [(name, empty) for each, name, empty in _saves if each is figure or empty]
    return _finished(_with_strays(drawing, saves, figure), figure, paints)


def _with_strays(drawing: Drawing, saves: list[tuple[str, bool]], *own: Figure) -> Drawing:
    return replace(
        drawing,
        saved=[name for name, empty in saves if not empty],
        saved_empty=any(empty for _, empty in saves),
        elsewhere=any(_is_used(figure) for figure in _figures if figure not in own),
    )


def _finished(drawing: Drawing, figure: Figure, paints: bool) -> dict[str, Any]:
    if paints:
        for ax in figure.axes:
            if not ax.has_data() and ax.get_autoscale_on():  # Texts alone do not set the limits.
                ax.update_datalim([(x, y) for x, y, _ in read_axes(ax).texts])
                ax.autoscale_view()
        with suppress(ValueError):  # Such as a title that is no formula between its dollar signs.
            png, _ = as_png(figure, PIXELS / max(figure.get_size_inches()))
            drawing = replace(drawing, png=b64encode(png).decode())
    return drawing.as_data()


def _is_used(figure: Figure) -> bool:
    return not all(panel.is_empty for panel in read_figure(figure).panels)


def _note_save(figure: Figure, fname: object, **options: object) -> None:
    name = os.fspath(fname) if isinstance(fname, os.PathLike) else str(fname)
    _saves.append((figure, name, not _is_used(figure)))


def _note_figure(figure: Figure) -> None:
    _figures.append(figure)


def _show(*arguments: object, **options: object) -> None:
    """Do as a notebook does, where `plt.savefig` after `plt.show` saves an empty figure."""
    plt.close("all")


warnings.simplefilter("ignore")
plt.rcParams["figure.figsize"] = INCHES
plt.rcParams["figure.hooks"] = [f"{__name__}:{_note_figure.__name__}"]
vars(plt).update(show=_show, pause=_show, savefig=lambda *a, **k: _note_save(plt.gcf(), *a, **k))
Figure.savefig = _note_save  # type: ignore[method-assign, assignment]
# The first Axes is slow to make, and the time of an import is not the learner's.
plt.subplots()
clear()

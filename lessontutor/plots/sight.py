"""Tell which of matplotlib's objects a person can see at all."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.collections import PolyQuadMesh, QuadMesh
from matplotlib.colors import to_rgba_array

FAINTEST = 0.05
"""Paint is seen if it changes the red, green or blue under it by this share of their range."""


def shown(artists: Iterable[Any]) -> list[Any]:
    return [each for each in artists if each.get_visible() and np.any(each.get_alpha() != 0)]


def meshes(ax: Any) -> list[Any]:
    """List the grids that `pcolormesh` and `pcolor` have drawn."""
    return [each for each in shown(ax.collections) if isinstance(each, QuadMesh | PolyQuadMesh)]


def stands_out(ax: Any, *colours: Any, alpha: float | None = None) -> bool:
    """Say whether one of these colours is neither almost clear nor like a bare background."""
    rgba = np.concatenate([to_rgba_array(colour, alpha) for colour in colours])
    paints, opacity = rgba[:, :3], rgba[:, 3:]
    if ax.images or meshes(ax):  # A grid has many colours, so any paint may show on it.
        return bool(np.any(opacity >= FAINTEST))
    contrast = abs(paints - ax.get_facecolor()[:3])
    return bool(np.any(contrast * opacity >= FAINTEST))


def has_labels(axis: Any) -> bool:
    """Say whether any number or name is written along an axis."""
    if not (axis.axes.axison and axis.get_visible()):
        return False
    return any(label.get_text() for label in axis.get_majorticklabels())

"""Read the grids of coloured squares on an Axes, whichever method has drawn them."""

from typing import Any, NamedTuple

import numpy as np

from lessontutor.plots.drawing import Box, point
from lessontutor.plots.sight import meshes, shown


class Grid(NamedTuple):
    values: Any
    rgba: Any
    across: tuple[float, float]
    """The x before the first column, and after the last."""
    upwards: tuple[float, float]
    """The y before the first row, and after the last."""
    zorder: float

    def covers(self, xs: Any, ys: Any) -> bool:
        """Say whether nothing shows through the grid at these places."""
        is_wider = min(self.across) <= min(xs) and max(xs) <= max(self.across)
        is_higher = min(self.upwards) <= min(ys) and max(ys) <= max(self.upwards)
        return bool(is_wider and is_higher and np.all(self.rgba[..., 3] == 255))

    def colours(self, ax: Any) -> list[list[int]]:
        """Give the colours as they are seen, from the top left."""
        rgba = self.rgba.astype(int)
        cells = np.where(rgba[..., 3], rgba[..., :3] @ (0x10000, 0x100, 1), 0xFFFFFF)
        if (self.across[0] > self.across[1]) != ax.xaxis_inverted():
            cells = cells[:, ::-1]
        if (self.upwards[0] > self.upwards[1]) == ax.yaxis_inverted():
            cells = cells[::-1]
        return list(cells.tolist())

    def box(self, ax: Any) -> Box:
        across = sorted(self.across, reverse=bool(ax.xaxis_inverted()))
        upwards = sorted(self.upwards, reverse=bool(ax.yaxis_inverted()))
        return (*point(*across), *point(*upwards))


def grids_on(ax: Any) -> list[Grid]:
    """Leave out each grid that a later one hides, as when `imshow` stands inside a loop."""
    grids = [_of_image(image) for image in shown(ax.images) if image.get_array().size]
    grids += [_of_mesh(mesh) for mesh in meshes(ax) if is_regular(mesh)]
    grids.sort(key=lambda grid: grid.zorder)
    return [
        grid
        for at, grid in enumerate(grids)
        if not any(later.covers(grid.across, grid.upwards) for later in grids[:at:-1])
    ]


def is_regular(mesh: Any) -> bool:
    """Say whether a mesh has a colour for each cell, and upright cells of one size."""
    corners, values = np.asarray(mesh.get_coordinates()), mesh.get_array()
    if values is None or values.shape[:2] != (corners.shape[0] - 1, corners.shape[1] - 1):
        return False
    width, height = corners[1, 1] - corners[0, 0]
    is_even = np.allclose(np.diff(corners, axis=1), (width, 0))
    return is_even and np.allclose(np.diff(corners, axis=0), (0, height))


def _of_image(image: Any) -> Grid:
    left, right, bottom, top = image.get_extent()
    upwards = (bottom, top) if image.origin == "lower" else (top, bottom)
    return Grid(image.get_array(), _rgba(image), (left, right), upwards, image.get_zorder())


def _of_mesh(mesh: Any) -> Grid:
    corners = mesh.get_coordinates()
    across, upwards = zip(corners[0, 0], corners[-1, -1], strict=True)
    return Grid(mesh.get_array(), _rgba(mesh), across, upwards, mesh.get_zorder())


def _rgba(artist: Any) -> Any:
    return artist.to_rgba(artist.get_array(), alpha=artist.get_alpha(), bytes=True)

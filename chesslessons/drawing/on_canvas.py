"""Paint with the canvas of the browser in which Python runs, where matplotlib may be missing."""

import struct
import zlib
from math import tau
from typing import Any

import js

from chesslessons.drawing.outlines import (
    HALF_A_CAPITAL,
    Disc,
    Outline,
    Panel,
    Polygons,
    Words,
    svg_path,
)

FONT = "100px 'DejaVu Sans', Verdana, sans-serif"


def png(panels: list[Panel], size: tuple[int, int], ground: str, colours: int) -> bytes:
    """Paint panels as a PNG file of this size in pixels. It keeps all its colours."""
    width, height = size
    pen = js.OffscreenCanvas.new(width, height).getContext("2d")
    pen.fillStyle = ground
    pen.fillRect(0, 0, width, height)
    for (layers, (left, right), (bottom, top)), start, share in panels:
        scale = min(share * width / (right - left), height / (top - bottom))
        pen.setTransform(scale, 0, 0, -scale, (start + share / 2) * width, height / 2)
        pen.translate(-(left + right) / 2, -(bottom + top) / 2)
        for outline, colour in layers:
            pen.fillStyle = colour
            _fill(pen, outline)
    return _encoded(pen.getImageData(0, 0, width, height).data.to_bytes(), width, height)


def _fill(pen: Any, outline: Outline) -> None:
    match outline:
        case Polygons():
            pen.fill(js.Path2D.new(svg_path(outline)))
        case Disc(centre, radius, hole):
            pen.beginPath()
            pen.arc(*centre, radius, 0, tau)
            pen.arc(*centre, hole, tau, 0, True)
            pen.fill()
        case Words(text, place, size, widest, before, bold):
            pen.save()
            pen.font = f"bold {FONT}" if bold else FONT
            width = pen.measureText(text).width
            scale = min(size / 100, widest / (width or 1))
            pen.transform(scale, 0, 0, -scale, *place)
            pen.fillText(text, -before * width, 100 * HALF_A_CAPITAL)
            pen.restore()


def _encoded(pixels: bytes, width: int, height: int) -> bytes:
    """A canvas makes its own PNG only when it is awaited, and a cell's picture cannot wait."""

    def chunk(content: bytes) -> bytes:
        length, checksum = len(content) - 4, zlib.crc32(content)
        return struct.pack(">I", length) + content + struct.pack(">I", checksum)

    rows = (b"\0" + pixels[at : at + 4 * width] for at in range(0, len(pixels), 4 * width))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)  # 8 bits, RGBA.
    chunks = header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))

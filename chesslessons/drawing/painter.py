"""Turn a diagram into the layers of a picture."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from chesslessons.board import column_name, place, square_name
from chesslessons.drawing import outlines, palette
from chesslessons.drawing.diagram import Diagram, frame_widths
from chesslessons.drawing.outlines import Layer, Point, Polygons, Sheet, Words
from chesslessons.drawing.pieces import piece_layers
from chesslessons.knight import knight_moves
from chesslessons.tours.systems import quadrant, shape, system

Layers = Iterator[Layer]

LARGEST_NUMBERED_SIDE = 12


def sheet(diagram: Diagram) -> Sheet:
    """Give the layers from the bottom up."""
    steps = (_frame, _squares, _heat, _systems, _path, _arrows, _numbers, _pieces, _marks, _labels)
    wide, thin, top = frame_widths(diagram)
    layers = (layer for step in steps for layer in step(diagram))
    return Sheet(layers, (-wide, diagram.columns + thin), (-wide, diagram.rows + top))


def _centre(diagram: Diagram, square: str) -> Point:
    column, row = place(square, diagram.columns, diagram.rows)
    if diagram.flipped:
        return diagram.columns - column - 0.5, diagram.rows - row - 0.5
    return column + 0.5, row + 0.5


def _frame(diagram: Diagram) -> Layers:
    columns, rows = diagram.columns, diagram.rows
    wide, thin, top = frame_widths(diagram)
    whole = outlines.box(-wide, -wide, columns + wide + thin, rows + wide + top)
    yield Polygons([whole]), palette.FRAME
    every = 1 if max(columns, rows) <= 16 else max(columns, rows) // 10
    for column in range(0, columns, every):
        x, _ = _centre(diagram, square_name(column, 0))
        yield Words(column_name(column), (x, -wide / 2), wide * 0.7, every), palette.PAPER
    for row in range(0, rows, every):
        _, y = _centre(diagram, square_name(0, row))
        yield Words(str(row + 1), (-wide / 2, y), wide * 0.7, wide * 0.85), palette.PAPER
    if diagram.title.strip():
        middle = ((columns + thin - wide) / 2, rows + top / 2)
        yield Words(diagram.title, middle, top * 0.55, columns), palette.PAPER


def _squares(diagram: Diagram) -> Layers:
    boxes = defaultdict(list)
    for column in range(diagram.columns):
        for row in range(diagram.rows):
            square = square_name(column, row)
            pair = (palette.DARK, palette.LIGHT)
            if diagram.quadrants:
                pair = palette.QUADRANT_SHADES[quadrant(square)]
            elif diagram.path and not _is_numbered(diagram):
                pair = (palette.PAPER, palette.PAPER)  # So many squares would hide the path.
            x, y = _centre(diagram, square)
            boxes[pair[(column + row) % 2]].append(outlines.box(x - 0.5, y - 0.5, 1, 1))
    # A light ground first, so that the dark frame does not show through the seams.
    yield Polygons([outlines.box(0, 0, diagram.columns, diagram.rows)]), palette.LIGHT
    for colour, corners in boxes.items():
        yield Polygons(corners), colour
    for square in diagram.highlight:
        yield outlines.marker("square", _centre(diagram, square), 0.555), palette.INK
        yield outlines.marker("square", _centre(diagram, square), 0.51), palette.HIGHLIGHT


def _heat(diagram: Diagram) -> Layers:
    highest = max(diagram.heat.values(), default=0) or 1
    for square, amount in diagram.heat.items():
        if square not in diagram.pieces:
            centre, share = _centre(diagram, square), amount / highest
            yield outlines.marker("circle", centre, 0.33), palette.heat(share)
            ink = palette.PAPER if share > 0.6 else palette.INK
            yield Words(f"{amount:g}", centre, 0.42, 0.54), ink


def _systems(diagram: Diagram) -> Layers:
    """Mark the chosen systems. Their shapes are drawn too, unless that would be a tangle."""
    if not diagram.systems:
        return
    board = [square_name(c, r) for c in range(diagram.columns) for r in range(diagram.rows)]
    marked = [square for square in board if system(square) in diagram.systems]
    if len(diagram.systems) <= 2 and not diagram.path and not diagram.arrows:
        onward = [
            (_centre(diagram, start), _centre(diagram, end))
            for start, end in combinations(marked, 2)
            if end in knight_moves(start) and quadrant(start) != quadrant(end)
        ]
        if onward and len(diagram.systems) == 1:
            yield outlines.lines(onward, 0.03), palette.INK
        for width, name in [(0.11, None), *((0.07, name) for name in diagram.systems)]:
            sides = [
                (_centre(diagram, square), _centre(diagram, shape(square)[1]))
                for square in marked
                if name in (None, system(square))
            ]
            yield outlines.lines(sides, width), palette.SYSTEM_COLOURS.get(name or "", palette.INK)
    for square in marked:
        if square not in diagram.path and square not in diagram.pieces:
            yield from _badge(diagram, square, 0.34 if square in diagram.labels else 0.22)


def _system_shown(diagram: Diagram, square: str) -> str:
    return system(square) if diagram.systems and system(square) in diagram.systems else ""


def _badge(diagram: Diagram, square: str, radius: float) -> Layers:
    """A system's marker, or a plain white disc."""
    name = _system_shown(diagram, square)
    kind, centre = palette.SYSTEM_MARKERS.get(name, "circle"), _centre(diagram, square)
    yield outlines.marker(kind, centre, radius + 0.032), palette.INK
    yield outlines.marker(kind, centre, radius), palette.SYSTEM_COLOURS.get(name, palette.PAPER)


def _path(diagram: Diagram) -> Layers:
    path, numbered = diagram.path, _is_numbered(diagram)
    jumps = defaultdict(list)
    for step, (start, end) in enumerate(pairwise(path)):
        name = _system_shown(diagram, start)
        if not numbered:
            colour = palette.JOURNEY[6 * step // len(path)]
        elif not diagram.systems:
            colour = palette.BLUE
        elif name and name == _system_shown(diagram, end):
            colour = palette.SYSTEM_LINES[name]
        else:
            colour = palette.INK
        jumps[colour].append((_centre(diagram, start), _centre(diagram, end)))
    between_systems = jumps.pop(palette.INK, [])
    for colour, ends in jumps.items():
        yield outlines.lines(ends, 0.05 if numbered else 0.22), colour
    if between_systems:
        yield outlines.lines(between_systems, 0.12), palette.INK


def _is_numbered(diagram: Diagram) -> bool:
    return max(diagram.columns, diagram.rows) <= LARGEST_NUMBERED_SIDE


def _numbers(diagram: Diagram) -> Layers:
    if not _is_numbered(diagram):
        return
    path = diagram.path
    for number, square in enumerate(path, diagram.first_number):
        if square in (path[0], path[-1]):
            yield outlines.ring(_centre(diagram, square), 0.49, 0.07), palette.INK
        yield from _badge(diagram, square, 0.31)
        yield _writing(diagram, square, str(number), 0.36, 0.54)


def _arrows(diagram: Diagram) -> Layers:
    for squares in diagram.arrows:
        yield outlines.arrow([_centre(diagram, square) for square in squares], 0.1), palette.BLUE


def _pieces(diagram: Diagram) -> Layers:
    for square, letter in diagram.pieces.items():
        for outline, colour in piece_layers(letter):
            yield outlines.moved(outline, _centre(diagram, square)), colour


def _marks(diagram: Diagram) -> Layers:
    for square in diagram.dots:
        yield outlines.marker("circle", _centre(diagram, square), 0.21), palette.PAPER
        yield outlines.marker("circle", _centre(diagram, square), 0.18), palette.BLUE
    for square in diagram.rings:
        yield outlines.ring(_centre(diagram, square), 0.48, 0.09), palette.BLUE
    for square in diagram.crosses:
        yield outlines.cross(_centre(diagram, square), 0.2, 0.17), palette.PAPER
        yield outlines.cross(_centre(diagram, square), 0.2, 0.11), palette.RED


def _labels(diagram: Diagram) -> Layers:
    for square, words in diagram.labels.items():
        if words.strip():
            on_badge = _system_shown(diagram, square)
            yield _writing(diagram, square, words, 0.42, 0.56 if on_badge else 0.86)


def _writing(diagram: Diagram, square: str, words: str, size: float, widest: float) -> Layer:
    ink = palette.SYSTEM_TEXT.get(_system_shown(diagram, square), palette.INK)
    return Words(words, _centre(diagram, square), size, widest), ink

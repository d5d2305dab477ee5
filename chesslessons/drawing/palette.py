"""The one palette, shared by the figures and the clickable board.

The strong colours are from Okabe and Ito's set for colour-blind readers. Every picture brings its
own background, so it reads the same in the light and the dark theme.
"""

from chesslessons.tours.systems import QUADRANTS, SYSTEMS

INK = "#1d2329"
PAPER = "#ffffff"
FRAME = "#39424c"
LIGHT = "#f4ead5"
DARK = "#c2a57c"

BLUE = "#0072b2"
RED = "#c8371b"
HIGHLIGHT = "#f0e442"

HEAT = "Blues"
JOURNEY = "viridis"

# For each quadrant, the shade of its dark squares and of its light ones.
_SHADES = [
    ("#9cc9e8", "#d3e9f8"),
    ("#eadb6b", "#faf4bd"),
    ("#e2a9c7", "#f6dcea"),
    ("#8fcfb4", "#d0efe1"),
]
QUADRANT_SHADES = dict(zip(QUADRANTS, _SHADES, strict=True))
SYSTEM_COLOURS = dict(zip(SYSTEMS, (BLUE, "#8fd3f4", "#a3366f", "#f5b83d"), strict=True))
# Colour is never the only signal: the marker has the system's shape, and left-hand ones are dark.
SYSTEM_MARKERS = {name: name.split()[-1] for name in SYSTEMS}
SYSTEM_TEXT = {name: PAPER if name.startswith("left") else INK for name in SYSTEMS}
# A thin line needs a deeper shade than a marker with an edge does.
SYSTEM_LINES = {**SYSTEM_COLOURS, "right-hand diamond": "#3fa9e0", "right-hand square": "#c77f00"}

"""The one palette, shared by the figures and the clickable board.

The strong colours are from Okabe and Ito's set for colour-blind readers. Every picture brings its
own background, so it reads the same in the light and the dark theme.
"""

from math import ceil, floor

from chesslessons.tours.systems import QUADRANTS, SYSTEMS

INK = "#1d2329"
PAPER = "#ffffff"
FRAME = "#39424c"
LIGHT = "#f4ead5"
DARK = "#c2a57c"

BLUE = "#0072b2"
RED = "#c8371b"
HIGHLIGHT = "#f0e442"

# Cynthia Brewer's "Blues", and six steps of the colour map "viridis".
HEAT = (
    "#f7fbff",
    "#deebf7",
    "#c6dbef",
    "#9ecae1",
    "#6baed6",
    "#4292c6",
    "#2171b5",
    "#08519c",
    "#08306b",
)
JOURNEY = ("#440154", "#453581", "#34618d", "#24878e", "#25ac82", "#67cc5c")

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


def heat(share: float) -> str:
    """Give the colour for a share from 0 to 1: heat(1) is '#08306b'."""
    place = min(max(share, 0), 1) * (len(HEAT) - 1)
    below, above = (bytes.fromhex(HEAT[at][1:]) for at in (floor(place), ceil(place)))
    mixed = (
        round(one + (other - one) * (place % 1)) for one, other in zip(below, above, strict=True)
    )
    return f"#{bytes(mixed).hex()}"

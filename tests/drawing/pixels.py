"""Look at what was painted."""

from inspect import getmembers, isfunction, signature
from io import BytesIO

from PIL import Image, ImageColor

from chesslessons.drawing import painter

LAYERS = [
    name
    for name, function in getmembers(painter, isfunction)
    if signature(function).return_annotation == painter.Layers
    and len(signature(function).parameters) == 1
]


def colour_at(picture, across, up):
    """The colour at a place on a full board, counted in squares from its bottom left corner."""
    image = Image.open(BytesIO(picture.png())).convert("RGB")
    wide, thin = 8 / 14, 2 / 14
    unit = image.width / (8 + wide + thin)
    return image.getpixel((round((wide + across) * unit), round((thin + 8 - up) * unit)))


def is_near(colour, wanted):
    return max(abs(a - b) for a, b in zip(colour, ImageColor.getrgb(wanted), strict=True)) < 16

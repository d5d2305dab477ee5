"""Compare the figures that a cell stored with those that it draws afresh."""

from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageChops, ImageFilter

TOLERANCE = 48
"""Of 255, in any colour of any patch of 5 by 5 pixels. Smoothing and palettes stay below it."""


def distance(one, other):
    """How far two PNG files are apart, in the small patch where they differ most."""
    one, other = (Image.open(BytesIO(png)).convert("RGBA") for png in (one, other))
    if one.size != other.size:
        return 255
    blurred = (image.filter(ImageFilter.BoxBlur(2)) for image in (one, other))
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


def figures(outputs):
    shown = (output.get("data", {}) for output in outputs)
    return [b64decode(data["image/png"]) for data in shown if "image/png" in data]


def differences(stored_outputs, fresh_outputs):
    """A sentence for each figure that has changed."""
    stored, fresh = figures(stored_outputs), figures(fresh_outputs)
    if len(stored) != len(fresh):
        return [f"The cell stored {len(stored)} figures, and now draws {len(fresh)}."]
    return [
        f"Figure {number} differs from the stored one by {apart}; the tolerance is {TOLERANCE}."
        for number, apart in enumerate(map(distance, stored, fresh), 1)
        if apart > TOLERANCE
    ]

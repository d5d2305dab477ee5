"""A stored picture as files and HTML that can be read on a phone."""

from base64 import b64decode
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import accumulate, pairwise
from pathlib import Path

from nbformat import NotebookNode
from PIL import Image

WIDEST_TO_SHRINK = 600
"""The labels of a wider picture would be too small on a phone, so it scrolls in its own box."""

_STACKED = '<p class="book-narrow">Here the left picture stands above the right one.</p>'
_SCROLLS = '<p class="book-narrow">This picture is wide. Slide it sideways to see the rest.</p>'


def figure(output: NotebookNode, files: Path) -> str:
    """Save a picture. A row of boards is cut apart, so that a narrow page can stack them."""
    image = Image.open(BytesIO(b64decode(output.data["image/png"])))
    about = output.metadata.get("image/png", {})
    alt, widths = about.get("alt", ""), about.get("panels") or [about.get("width", image.width)]
    scale = image.width / sum(widths)
    tags = []
    for number, (left, right) in enumerate(pairwise(accumulate(widths, initial=0))):
        panel = image.crop((round(left * scale), 0, round(right * scale), image.height))
        words = f"Part {number + 1} of the same picture." if number else alt
        tags.append(
            f'<img src="{_save(panel, files)}" alt="{escape(words)}" loading="lazy" '
            f'width="{right - left}" height="{round(image.height / scale)}" '
            f'style="--width:{right - left}px">'
        )
    if len(tags) > 1:
        says_sides = {"left:", "right:"} & set(alt.lower().split())
        return f'<div class="book-row">{"".join(tags)}{_STACKED if says_sides else ""}</div>'
    if widths[0] > WIDEST_TO_SHRINK:
        return f'<div class="book-wide" tabindex="0">{tags[0]}</div>{_SCROLLS}'
    return tags[0]


def _save(image: Image.Image, files: Path) -> str:
    png = BytesIO()
    image.save(png, "PNG")
    name = f"pictures/{sha256(png.getvalue()).hexdigest()[:16]}.png"
    (files / name).parent.mkdir(parents=True, exist_ok=True)
    (files / name).write_bytes(png.getvalue())
    return name

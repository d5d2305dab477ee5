"""What to say for matplotlib's common errors, whose own words are written for experts."""

import re

from chesslessons.checking.causes import Cause, Findings
from chesslessons.checking.running.protocol import Crash

BY_TEXT = {
    r"x and y must (?:have same first dimension.*?\((?P<x>\d+),.*\((?P<y>\d+),|be the same size)"
    r"|shape mismatch: objects cannot be broadcast": Cause(
        "unequal-lengths",
        "the two lists that are drawn differ in length[x?: there are {x} x values and {y} y "
        "values]. Each x needs one y. Check that both lists grow in the same place.",
    ),
    r"inhomogeneous shape": Cause(
        "ragged-rows",
        "the inner lists that are drawn are not all equally long. Every row needs the same number "
        "of items, and each item must be one number.",
    ),
    r"Image data of dtype": Cause(
        "image-of-text",
        "`imshow` can turn only numbers into colours, but it is given something else, such as "
        "text or `None`. Give it a list of rows, with a number for each square.",
    ),
    r"Invalid shape .* for image data": Cause(
        "image-not-rows",
        "`imshow` needs a list of lists: one inner list of numbers for each row.",
    ),
    r"Failed to convert value\(s\) to axis units": Cause(
        "place-not-number",
        "a place in the picture is given as text. `ax.text` takes the x first, then the y, both "
        "as numbers, and then the text.",
    ),
    r"'Text' object is not callable|'Axes' .* attribute '(?P<name>[xy](?:label|lim|ticks))'": Cause(
        "axes-need-set",
        "on axes this method is called `set_[name?{name}|title]`, with `set_` in front.",
    ),
    r"'(?:(?P<pair>tuple)|(?P<figure>Figure)|(?P<several>numpy.ndarray))' object has no attribute "
    r"'(?P<name>plot|imshow|scatter|bar|text|set_(?:title|[xy]\w+))'": Cause(
        "not-one-axes",
        "`{name}` belongs to one axes (a drawing area), but here it is used on [figure?the whole "
        "figure][pair?a tuple][several?several at once]. [several?Pick one of them with an index|"
        "`plt.subplots` gives two things: first the figure, and then its axes].",
    ),
    r"'Axes' object has no attribute '(?P<name>savefig|show)'": Cause(
        "not-on-axes", "`{name}` does not belong to one axes. Write `plt.{name}` there."
    ),
    r"\.set\(\) got an unexpected keyword argument '(?P<name>\w+)'": Cause(
        "unknown-setting",
        "this drawing method has no setting called `{name}`. Check its spelling: matplotlib writes "
        "`color`, `linewidth`, `marker` and `fontsize`, for example.",
    ),
    r"(?P<name>'.*?') is not a valid value for (?:cmap|color)": Cause(
        "unknown-colour",
        "matplotlib knows no colour or colour map called `{name}`. Check its spelling and its "
        "capitals.",
    ),
}


def plot_error(crash: Crash) -> Findings:
    for pattern, cause in BY_TEXT.items():
        if match := re.search(pattern, crash.text):
            yield cause.found(**match.groupdict())

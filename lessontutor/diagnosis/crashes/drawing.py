"""The errors that matplotlib gives a beginner."""

from lessontutor.diagnosis.causes import Cause, Clue, Finding, by_clues
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash

_METHOD = r".* '(?P<name>plot|imshow|scatter|bar|text|set_(title|[xy]\w+))'"
_OF_ONE_AXES = "`{name}` belongs to one axes (a drawing area), but here it is used on "
_TWO_THINGS = "`plt.subplots` gives two things: first the figure, and then its axes."

CLUES = (
    Clue(
        Cause(
            "unequal-lengths",
            "the two lists differ in length: {x} x values and {y} y values. Each x needs one y.",
        ),
        r"x and y must have same first dimension.*?\((?P<x>\d+),.*\((?P<y>\d+),",
    ),
    Clue(
        Cause("unequal-lengths", "the two lists differ in length. Each x needs one y."),
        r"x and y must be the same size",
        r"shape mismatch: objects cannot be broadcast",
    ),
    Clue(
        Cause(
            "ragged-rows",
            "the inner lists are not all equally long. Every row needs as many items, each of them "
            "a number.",
        ),
        r"inhomogeneous shape",
    ),
    Clue(
        Cause(
            "image-of-text",
            "`imshow` can turn only numbers into colours, but it is given something else, such as "
            "text or `None`. Give it a list of rows, with a number for each square.",
        ),
        r"Image data of dtype",
    ),
    Clue(
        Cause(
            "image-not-rows",
            "`imshow` needs a list of lists: one inner list of numbers for each row.",
        ),
        r"Invalid shape .* for image data",
    ),
    Clue(
        Cause(
            "place-not-number",
            "a place is given as text. `ax.text` takes the x and the y, as numbers, and then the "
            "text.",
        ),
        r"Failed to convert value\(s\) to axis units",
    ),
    Clue(
        Cause("axes-need-set", "on axes this method is called `set_title`, with `set_` in front."),
        r"'Text' object is not callable",
    ),
    Clue(
        Cause("axes-need-set", "on axes this method is called `set_{name}`, with `set_` in front."),
        r"'Axes' .* '(?P<name>[xy](label|lim|ticks))'",
    ),
    Clue(Cause("not-one-axes", _OF_ONE_AXES + "a tuple. " + _TWO_THINGS), "'tuple'" + _METHOD),
    Clue(
        Cause("not-one-axes", _OF_ONE_AXES + "the whole figure. " + _TWO_THINGS),
        "'Figure'" + _METHOD,
    ),
    Clue(
        Cause("not-one-axes", _OF_ONE_AXES + "several at once. Pick one of them with an index."),
        "ndarray'" + _METHOD,
    ),
    Clue(
        Cause("not-on-axes", "`{name}` does not belong to one axes. Write `plt.{name}` there."),
        r"'Axes' object has no attribute '(?P<name>savefig|show)'",
    ),
    Clue(
        Cause(
            "unknown-setting",
            "there is no setting `{name}`. matplotlib writes `color`, `linewidth`, `marker` and "
            "`fontsize`.",
        ),
        r"\.set\(\) got an unexpected keyword argument '(?P<name>\w+)'",
    ),
    Clue(
        Cause(
            "unknown-colour",
            "matplotlib knows no colour or colour map called `{name}`. Check its spelling and its "
            "capitals.",
        ),
        r"(?P<name>'.*?') is not a valid value for (cmap|color)",
    ),
)


def explain(attempt: Attempt, crash: Crash) -> Finding | None:
    return by_clues(CLUES, crash.text)

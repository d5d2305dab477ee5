"""Why a picture is wrong. A cause is named only if undoing it gives the wanted picture."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from lessontutor.diagnosis import known, repairs
from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.nodes import first
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks import PlotTask
from lessontutor.plots import comparing, moving
from lessontutor.plots.comparing import aligned, image_differences, is_drawn_otherwise
from lessontutor.plots.drawing import Drawing, Panel, Point, Segment
from lessontutor.source.code import Code
from lessontutor.words import in_a_row

Undo = Callable[[Panel, Panel], Panel]
"""From the learner's panel and the wanted one, the first as it would be without a mistake."""
Guesses = Iterator[tuple[Finding, Undo]]


def wrong_picture(attempt: Attempt) -> Finding | None:
    """Find a known mistake, or a general cause."""
    task = attempt.task
    case, outcome, _ = attempt.failure
    if not isinstance(task, PlotTask) or outcome.exited or task.is_right(case, outcome):
        return None
    with attempt.overtime():  # Drawing is slow, and these few runs matter most.
        helpers = _faulty_helpers(attempt)
        mistake = None if helpers else known.answers_alike(attempt)
    found = mistake or _general_cause(attempt, task)
    return _blamed(attempt.code, helpers, found) if helpers else found


def _general_cause(attempt: Attempt, task: PlotTask) -> Finding | None:
    case, outcome, _ = attempt.failure
    drawing = task.answer(case, outcome)
    if found := _drawn_elsewhere(attempt.code, task, drawing):
        return found
    if task.judged:
        return None
    wanted = task.expected(case, outcome).panels
    if len(drawing.panels) != len(wanted):
        return None
    exact_axes = task.exercise.exact_axes
    for panel, right in zip(drawing.panels, wanted, strict=True):
        if any(comparing.differences(panel, right, exact_axes)):
            found = _misread(panel, right) or _misplaced(attempt, panel, right, exact_axes)
            if found:
                return found
    return None


def unexplained(attempt: Attempt) -> Finding | None:
    """Look for one edit, and keep the rules for values away from a picture."""
    task = attempt.task
    if not isinstance(task, PlotTask):
        return None
    cure = repairs.cure(attempt) if task.is_function and not task.judged else None
    return cure or Finding(None, "")  # The difference has been told, and that is all we know.


IN_A_HELPER = Cause(
    "fault-in-helper",
    "The mistake is in your {names}. With the check's own version, the rest of your code draws "
    "the right picture.",
)


def _faulty_helpers(attempt: Attempt) -> list[ast.FunctionDef]:
    """Find the learner's earlier functions with whose given versions every picture is right."""
    exercise = attempt.task.exercise
    given = {each.name for each in Code.of(exercise.given).every(ast.FunctionDef)}
    given.discard(exercise.answer_name)
    lines = attempt.code.tree.body
    helpers = [line for line in lines if isinstance(line, ast.FunctionDef) and line.name in given]

    def is_right_without(some: list[ast.FunctionDef]) -> bool:
        tree = attempt.with_repair(dict.fromkeys(some, "pass")) if some else None
        return tree is not None and attempt.is_right(tree, attempt.job.cases)

    if not is_right_without(helpers):
        return []
    # A function that calls a faulty one stands below it, and is cleared first.
    for helper in helpers[::-1]:
        others = [each for each in helpers if each is not helper]
        if is_right_without(others):
            helpers = others
    return helpers


def _blamed(code: Code, helpers: list[ast.FunctionDef], cause: Finding | None) -> Finding:
    names = in_a_row(list(dict.fromkeys(f"`{helper.name}`" for helper in helpers)))
    found = IN_A_HELPER.at(code, helpers[0], names=names)
    if not cause:
        return found
    return replace(cause, text=f"{found.text} {cause.text}", line=cause.line or found.line)


OTHER_CELLS_AXES = Cause(
    "axes-of-other-cell",
    "Line {line} uses `{name}`, which is left from another cell, so it is about that cell's "
    "figure. Use the figure and the axes that this cell makes.",
)
WITH_PYPLOT = Cause(
    "draws-with-pyplot",
    "{who} draws with `plt.{name}`, which uses the newest axes. In your own trial that may be "
    "`ax`, but in a figure with several drawing areas it is often another. Write `ax.{name}`, so "
    "that it draws on the axes that it is given.",
)
OWN_FIGURE = Cause(
    "new-figure",
    "Your function draws on a new figure of its own. Draw on the `ax` that it is given, and leave "
    "`plt.subplots()` to the code that calls it.",
)
OTHER_FIGURE = Cause(
    "new-figure",
    "Your code draws on another figure than that of `{name}`. Make one figure, and draw everything "
    "on its axes.",
)
SAVED_EMPTY = Cause(
    "saved-empty",
    "`savefig` saves an empty picture here. Save after drawing, and before `plt.show()`.",
)


def _drawn_elsewhere(code: Code, task: PlotTask, drawing: Drawing) -> Finding | None:
    """Find marks that never reach the figure, or the file, that is judged."""
    is_empty = all(panel.is_empty for panel in drawing.panels)
    if code.leftovers and not task.is_function:
        return OTHER_CELLS_AXES.at(code, code.leftovers[0], name=code.leftovers[0])
    if drawing.by_pyplot:
        return _with_pyplot(code)
    if drawing.elsewhere and task.is_function:
        calls = code.calls("subplots", "figure")
        return OWN_FIGURE.at(code, first(c for c in calls if code.around(c, ast.FunctionDef)))
    if drawing.elsewhere and is_empty and not drawing.instead:
        return OTHER_FIGURE.found(name=task.exercise.name)
    if drawing.saved_empty and not drawing.saved and not is_empty:
        return SAVED_EMPTY.at(code, first(code.calls("savefig")))
    return None


def _with_pyplot(code: Code) -> Finding:
    for call in code.every(ast.Call):
        if name := re.match(r"plt\.(plot|scatter|imshow|text|annotate|barh?)\(", ast.unparse(call)):
            return WITH_PYPLOT.at(code, call, who=f"Line {code.name_line(call)}", name=name[1])
    return WITH_PYPLOT.found(who="Your function", name="plot")


_METHODS = {
    "images": "imshow",
    "segments": "plot",
    "bars": "bar",
    "dots": "scatter",
    "texts": "text",
}

LABELS_AS_HEIGHTS = Cause(
    "labels-and-heights-swapped", "`bar` takes the labels first, and then the heights."
)
TEXT_AS_PLACE = Cause(
    "text-as-place",
    "An x or a y is text, which matplotlib places as it meets it. Make it a number first.",
)
LONE_POINTS = Cause(
    "lone-points",
    "`plot` is given one point at a time, and a line through one point cannot be seen.",
)
UNSEEN = Cause(
    "cannot-be-seen",
    "Something that you draw cannot be seen: it has no size, is too faint, has the colour of the "
    "background, or lies under the grid.",
)
OTHER_SHAPES = Cause(
    "other-shapes",
    "Your picture is made of shapes that the check cannot read, such as arrows or filled areas. "
    "Draw it with `ax.{method}`.",
)


def _misread(panel: Panel, wanted: Panel) -> Finding | None:
    """Find values that matplotlib takes otherwise than they were meant."""
    heights = {str(height) for _, height in wanted.bars}
    if panel.text_as_place and heights and heights == {label for label, _ in panel.bars}:
        return LABELS_AS_HEIGHTS.found()
    if panel.text_as_place and not (wanted.text_as_place or wanted.bars):
        return TEXT_AS_PLACE.found()
    if panel.lone_points and not (panel.segments or panel.dots or wanted.lone_points):
        if wanted.segments:
            return LONE_POINTS.found().adding("Give it a list of x and a list of y values.")
        return LONE_POINTS.found().adding('For a dot, add `"o"` after the x and the y.')
    if method := _missing_method(panel, wanted):
        if panel.unseen:
            return UNSEEN.found()
        if panel.unread:
            return OTHER_SHAPES.found(method=method)
    return None


def _missing_method(panel: Panel, wanted: Panel) -> str | None:
    """Name the method for a kind of mark that is wanted, and of which there is none."""
    for kind, method in _METHODS.items():
        if getattr(wanted, kind) and not getattr(panel, kind):
            return method
    return None


def _misplaced(attempt: Attempt, panel: Panel, wanted: Panel, exact_axes: bool) -> Finding | None:
    """Try to undo each thing that may have gone wrong, the likeliest first."""
    is_turned = panel.runs_downwards != wanted.runs_downwards
    advice = _ORIGIN if is_turned and _lacks_origin(attempt.code, panel) else ""
    is_reversed = any(comparing.direction_differences(panel, wanted, exact_axes))
    panel = aligned(panel, wanted)
    guesses: list[tuple[Finding, Undo]] = []
    if not is_drawn_otherwise(panel, wanted):
        if not (is_turned and is_reversed) or wanted.bars:
            return None
        is_symmetrical = not is_drawn_otherwise(moving.flipped(panel), wanted)
        return (UPSIDE_DOWN if is_symmetrical else AXIS_REVERSED).found().adding(advice)
    if is_turned:
        guesses.append((UPSIDE_DOWN.found().adding(advice), lambda own, _: moving.flipped(own)))
    if any(image_differences(panel, wanted)):
        guesses += _about_a_grid(panel, wanted)
    if panel.points and wanted.points:
        guesses += _about_the_marks(panel, wanted)
        guesses += _about_the_places(panel, wanted, advice)
    return first(found for found, undo in guesses if _explains(attempt, undo))


def _lacks_origin(code: Code, panel: Panel) -> bool:
    """Say whether it may be `imshow` that makes the y axis run downwards."""
    calls = map(ast.unparse, code.calls("imshow", "matshow"))
    is_left_out = any("origin='lower'" not in call for call in calls)
    return bool(panel.images) and panel.runs_downwards and is_left_out


def _explains(attempt: Attempt, undo: Undo) -> bool:
    """Say whether every picture is right with a mistake undone, apart from its titles."""
    for trial in attempt.trials:
        theirs, ours = attempt.answer(trial).panels, attempt.expected(trial).panels
        if len(theirs) != len(ours):
            return False
        for panel, wanted in zip(map(aligned, theirs, ours), ours, strict=True):
            if is_drawn_otherwise(panel, wanted) and is_drawn_otherwise(
                undo(panel, wanted), wanted
            ):
                return False
    return True


_ORIGIN = '`imshow` puts the first row at the top, unless it is given `origin="lower"`.'
UPSIDE_DOWN = Cause("upside-down", "Your picture is upside down.")
AXIS_REVERSED = Cause(
    "axis-reversed",
    "Your picture looks right, but not the numbers beside it. Anything that is drawn on it later "
    "will be upside down.",
)
MIRRORED = Cause("mirrored", "Left and right are swapped, as in a mirror.")
TRANSPOSED = Cause(
    "x-and-y-swapped", "Rows and columns are swapped. `imshow` draws each inner list as one row."
)
SHADES_SWAPPED = Cause(
    "shades-swapped",
    "The pattern is right, but light and dark are not where they belong. Check which number each "
    "square gets, and whether your colour map makes the low numbers dark or light.",
)


def _about_a_grid(panel: Panel, wanted: Panel) -> Guesses:
    if not any(image_differences(panel, wanted, shades=False)):
        yield SHADES_SWAPPED.found(), lambda own, right: replace(own, colours=right.colours)
    yield TRANSPOSED.found(), lambda own, right: replace(moving.transposed(own), boxes=right.boxes)
    yield UPSIDE_DOWN.found(), lambda own, _: moving.flipped(own)
    yield UPSIDE_DOWN.found(), lambda own, _: moving.rows_reversed(own)
    yield MIRRORED.found(), lambda own, _: moving.columns_reversed(own)


NOT_JOINED = Cause(
    "dots-not-joined",
    "The points are right, but no line joins them. One call of `ax.plot` with all the x values and "
    'all the y values does that, unless its style is only `"o"`.',
)
JOINED = Cause(
    "dots-joined", 'The points are right, but they must be loose dots. Use `ax.scatter`, or `"o"`.'
)
NOT_MARKED = Cause(
    "dots-not-marked",
    'The lines are right, but their points are not marked. Give `plot` `marker="o"`.',
)
NOT_CLOSED = Cause(
    "line-not-closed", "The line is not closed. It needs its first point once more, at the end."
)


def _about_the_marks(panel: Panel, wanted: Panel) -> Guesses:
    if not panel.segments and wanted.corners <= panel.dots:
        yield NOT_JOINED.found(), lambda own, right: replace(own, segments=right.segments)
    if not wanted.segments:
        yield JOINED.found(), lambda own, _: replace(own, segments=set(), dots=own.points)
    if not panel.dots:
        yield NOT_MARKED.found(), lambda own, _: replace(own, dots=own.corners)
    yield NOT_CLOSED.found(), _closed


X_AND_Y_SWAPPED = Cause(
    "x-and-y-swapped",
    "x and y are swapped. The x comes first and goes across; the y comes second and goes up or "
    "down.",
)
SHIFTED = Cause(
    "picture-shifted",
    "The shape is right, but {shifts}. Check where your counting starts: at 0 or at 1.",
)
BETWEEN_SQUARES = Cause(
    "between-squares",
    "What you draw lies on the corners of the squares, and not in their middles. `imshow` puts the "
    "middle of the first square at (0, 0). `pcolormesh`, or an `extent`, may put its corner there.",
)
POINT_IN_EACH_LIST = Cause(
    "point-in-each-list",
    "`plot` is given one point in each list. It wants all the x values in the first list, and all "
    "the y values in the second.",
)
UPSIDE_DOWN_ON_THE_GRID = Cause("upside-down", "What you draw on the grid is upside down.")


def _about_the_places(panel: Panel, wanted: Panel, advice: str) -> Guesses:
    yield X_AND_Y_SWAPPED.found(), lambda own, _: moving.swapped(own)
    for dx, dy in product((0, 1, -1), repeat=2):
        if dx or dy:
            yield SHIFTED.found(shifts=_shifts(x=dx, y=dy)), partial(_shifted, -dx, -dy)
    if panel.images:
        for half in (0.5, -0.5):
            yield BETWEEN_SQUARES.found(), partial(_shifted, half, half)
    xs, ys = zip(*panel.points, strict=True)
    right_xs, right_ys = zip(*wanted.points, strict=True)
    if len(set(ys)) > 1:
        found = (UPSIDE_DOWN_ON_THE_GRID if panel.images else UPSIDE_DOWN).found().adding(advice)
        yield found, lambda own, _: own.moved(lambda x, y: (x, min(ys) + max(right_ys) - y))
    if len(set(xs)) > 1:
        found = MIRRORED.found()
        yield found, lambda own, _: own.moved(lambda x, y: (min(xs) + max(right_xs) - x, y))
    yield POINT_IN_EACH_LIST.found(), _points_unmixed


def _shifts(**steps: int) -> str:
    return " and ".join(
        f"every {axis} is 1 too {'high' if step > 0 else 'low'}"
        for axis, step in steps.items()
        if step
    )


def _shifted(dx: float, dy: float, panel: Panel, wanted: Panel) -> Panel:
    return moving.shifted(panel, dx, dy)


def _points_unmixed(panel: Panel, wanted: Panel) -> Panel:
    """Give the wanted lines, if the learner's come from `plot(start, end)` with wanted points."""
    is_mixed = all(_is_mixed(line, wanted.corners) for line in panel.segments)
    # A few such lines may be right by chance, but not most of them.
    if is_mixed and len(panel.segments - wanted.segments) > len(panel.segments) / 2:
        return replace(panel, segments=wanted.segments, dots=wanted.dots)
    return panel


def _is_mixed(line: Segment, points: set[Point]) -> bool:
    """Say whether the x values of a line make one of these points, and its y values another."""
    (x1, y1), (x2, y2) = line
    either = {(x1, x2), (y1, y2)}, {(x2, x1), (y2, y1)}
    return any(len(pair) == 2 and pair <= points for pair in either)


def _closed(panel: Panel, wanted: Panel) -> Panel:
    """Add the wanted segments between loose ends, if that leaves no end loose."""
    ends = Counter(point for segment in panel.segments for point in segment)
    loose = {point for point, times in ends.items() if times == 1}
    closing = {segment for segment in wanted.segments - panel.segments if set(segment) <= loose}
    is_closed = loose == {point for segment in closing for point in segment}
    return replace(panel, segments=panel.segments | closing) if is_closed else panel

"""Why a picture is wrong. A cause is named only if undoing it gives the wanted picture."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from lessontutor.diagnosis import known, repairs
from lessontutor.diagnosis.causes import Finding, Findings
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt
from lessontutor.judging.tasks import PlotTask
from lessontutor.plots import comparing
from lessontutor.plots.comparing import aligned, image_differences, mark_differences
from lessontutor.plots.drawing import Drawing, Panel

Undo = Callable[[Panel, Panel], Panel]
"""From the learner's panel and the wanted one, the first as it would be without a mistake."""


def wrong_picture(attempt: Attempt) -> Findings:
    """Find a known mistake, or a general cause."""
    task, (case, outcome, _) = attempt.task, attempt.failure
    if not isinstance(task, PlotTask) or outcome.exited or task.is_right(case, outcome):
        return
    with attempt.overtime():  # Drawing is slow, and these few runs matter most.
        mistakes = list(known.answers_alike(attempt))
    yield from (*mistakes, *_astray(attempt, task, drawing := task.answer(case, outcome)))
    if task.judged or len(drawing.panels) != len(right := task.expected(case, outcome).panels):
        return
    for panel, wanted in zip(drawing.panels, right, strict=True):
        if any(comparing.differences(aligned(panel, wanted), wanted)):
            heights = {str(height) for _, height in wanted.bars}
            if panel.text_as_place and heights and heights == {label for label, _ in panel.bars}:
                yield say.labels_and_heights_swapped.found()
            if panel.text_as_place and not (wanted.text_as_place or wanted.bars):
                yield say.text_as_place.found()
            if panel.lone_points and not (panel.segments or panel.dots or wanted.lone_points):
                yield say.lone_points.found(dots=not wanted.segments)
            suspects = _suspects(aligned(panel, wanted), wanted, comparing.turned(panel, wanted)[1])
            yield from (found for found, undo in suspects if _explains(attempt, undo))


def unexplained(attempt: Attempt) -> Findings:
    """Look for one edit, and keep the rules for values away from a picture."""
    if isinstance(attempt.task, PlotTask):
        if attempt.task.is_function and not attempt.task.judged:
            yield from repairs.cure(attempt)
        yield Finding(None, "")  # The difference has been told, and that is all we know.


def _astray(attempt: Attempt, task: PlotTask, drawing: Drawing) -> Findings:
    code, is_empty = attempt.code, all(panel.is_empty for panel in drawing.panels)
    for use in () if task.is_function else code.leftovers:
        yield say.axes_of_other_cell.at(code, use, name=use)
    for call in code.every(ast.Call) if drawing.by_pyplot else ():
        if name := re.match(r"plt\.(plot|scatter|imshow|text|annotate|barh?)\(", ast.unparse(call)):
            yield say.draws_with_pyplot.at(code, call, name=name[1])
    if drawing.by_pyplot:
        yield say.draws_with_pyplot.found(name="plot")
    if drawing.elsewhere and task.is_function:
        calls = (n for n in code.calls("subplots", "figure") if code.around(n, ast.FunctionDef))
        yield say.new_figure.at(code, next(calls, None), is_function=True)
    if drawing.elsewhere and is_empty and not drawing.instead:
        yield say.new_figure.found(name=task.exercise.name)
    if drawing.saved_empty and not (drawing.saved or is_empty):
        yield say.saved_empty.at(code, next(iter(code.calls("savefig")), None))


def _explains(attempt: Attempt, undo: Undo) -> bool:
    """Say whether every picture is right with a mistake undone, apart from its titles."""
    for trial in attempt.trials:
        theirs, ours = attempt.answer(trial).panels, attempt.expected(trial).panels
        wrong = (p for p in zip(map(aligned, theirs, ours), ours, strict=False) if _differs(*p))
        if len(theirs) != len(ours) or any(_differs(undo(*pair), pair[1]) for pair in wrong):
            return False
    return True


def _differs(panel: Panel, wanted: Panel) -> bool:
    return any(image_differences(panel, wanted)) or any(mark_differences(panel, wanted))


def _suspects(panel: Panel, wanted: Panel, is_turned: bool) -> Iterator[tuple[Finding, Undo]]:
    """List what may have gone wrong, the likeliest first."""
    if is_turned and _differs(panel, wanted):
        yield say.upside_down.found(origin=panel.images), _flipped
    if any(image_differences(panel, wanted)):
        if not any(image_differences(panel, wanted, shades=False)):
            yield say.shades_swapped.found(), lambda p, right: replace(p, colours=right.colours)
        yield say.x_and_y_swapped.found(grid=True), _transposed
        yield say.upside_down.found(), _flipped
        yield say.upside_down.found(), partial(_regridded, -1, 1)
        yield say.mirrored.found(), partial(_regridded, 1, -1)
    if not (panel.points and wanted.points and _differs(panel, wanted)):
        return
    if not panel.segments and wanted.corners <= panel.dots:
        yield say.dots_not_joined.found(), lambda p, right: replace(p, segments=right.segments)
    if not wanted.segments:
        yield say.dots_joined.found(), lambda p, _: replace(p, segments=set(), dots=p.points)
    if not panel.dots:
        yield say.dots_not_marked.found(), lambda p, _: replace(p, dots=p.corners)
    yield say.line_not_closed.found(), _closed
    yield say.x_and_y_swapped.found(), lambda p, _: p.moved(lambda x, y: (y, x))
    for dx, dy in list(product((0, 1, -1), repeat=2))[1:]:
        x, y = ({1: "high", -1: "low"}.get(step) for step in (dx, dy))
        yield say.picture_shifted.found(x=x, y=y, both=x and y), partial(_placed, 1, -dx, 1, -dy)
    (xs, ys), (right_xs, right_ys) = (zip(*each.points, strict=True) for each in (panel, wanted))
    if len(set(ys)) > 1:
        found = say.upside_down.found(part=panel.images, origin=is_turned and panel.images)
        yield found, partial(_placed, 1, 0, -1, min(ys) + max(right_ys))
    if len(set(xs)) > 1:
        yield say.mirrored.found(), partial(_placed, -1, min(xs) + max(right_xs), 1, 0)


def _placed(across: int, dx: float, up: int, dy: float, panel: Panel, wanted: Panel) -> Panel:
    return panel.moved(lambda x, y: (across * x + dx, up * y + dy))


def _regridded(down: int, across: int, panel: Panel, wanted: Panel) -> Panel:
    grids = [[row[::across] for row in rows[::down]] for rows in panel.colours]
    return replace(panel, colours=grids)


def _flipped(panel: Panel, wanted: Panel) -> Panel:
    edges = panel.boxes[0][2:] if panel.boxes else [y for _, y in panel.points] or [0]
    return _regridded(-1, 1, _placed(1, 0, -1, min(edges) + max(edges), panel, wanted), wanted)


def _transposed(panel: Panel, wanted: Panel) -> Panel:
    step = 1 if wanted.limits[2] > wanted.limits[3] else -1
    grids = [list(map(list, zip(*rows[::step], strict=True)))[::step] for rows in panel.colours]
    return replace(panel, colours=grids, boxes=wanted.boxes)


def _closed(panel: Panel, wanted: Panel) -> Panel:
    """Add the wanted segments between loose ends, if that leaves no end loose."""
    ends = Counter(point for segment in panel.segments for point in segment)
    loose = {point for point, times in ends.items() if times == 1}
    closing = {segment for segment in wanted.segments - panel.segments if {*segment} <= loose}
    is_closed = loose == {point for segment in closing for point in segment}
    return replace(panel, segments=panel.segments | closing) if is_closed else panel

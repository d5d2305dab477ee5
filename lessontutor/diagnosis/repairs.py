"""The rules that tell the story of a repair."""

import ast

from lessontutor.diagnosis.causes import Finding, Suspect
from lessontutor.diagnosis.edits import FORMS
from lessontutor.diagnosis.grafts import WRONG_UPDATE
from lessontutor.diagnosis.nodes import calls_itself, changed_by, inside
from lessontutor.diagnosis.resemblance import Resemblance
from lessontutor.diagnosis.search import GOOD, Search
from lessontutor.diagnosis.several import first_mistake
from lessontutor.diagnosis.watching import Seen, Watch
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt, Trial
from lessontutor.running.protocol import PROBE
from lessontutor.source.code import Code, names_in
from lessontutor.values import Opaque, is_like

MAYBE_MORE = "There may be more to mend after that."
LONGEST_FOLLOWED = 70
"""A part of so many characters is too long to be shown with its values."""


def slip(attempt: Attempt) -> Finding | None:
    """Find a well-known slip whose repair makes every case right."""
    search = attempt.once(Search)
    if search.slip:
        return _with_evidence(attempt, search.slip)
    if attempt.failure.outcome.crash:
        return None
    # A line that ends the loop too early only in another failing call is shown with that call.
    for found, share in search.found:
        if share >= GOOD and not search.has_run(found) and attempt.fails_through(found.line):
            return found
    return None


def cure(attempt: Attempt) -> Finding | None:
    """Find the one repair that makes every case right."""
    found = attempt.once(Search).cure
    return _with_evidence(attempt, found) if found else None


def first_of_several(attempt: Attempt) -> Finding | None:
    """Find one mistake in code that has more. `cure` must have been asked first."""
    found = attempt.once(first_mistake) if attempt.kind is not Kind.VALUE else None
    return _with_evidence(attempt, found).adding(MAYBE_MORE) if found else None


def repair(attempt: Attempt) -> Finding | None:
    return cure(attempt) or first_of_several(attempt)


def past_crash(attempt: Attempt) -> Finding | None:
    """Find a change of form on the line that crashed, which gives the right kind of answer."""
    case, outcome, _ = attempt.failure
    if not outcome.crash or attempt.kind is not Kind.FUNCTION or attempt.task.judged:
        return None
    for find in FORMS:
        for found in find(attempt.code):
            if found.line == outcome.crash.line:
                trials = attempt.repaired(found.repair, [case])
                if trials and _is_of_the_right_kind(attempt, trials[0]):
                    return found.adding(MAYBE_MORE)
    return None


def _is_of_the_right_kind(attempt: Attempt, trial: Trial) -> bool:
    return not trial.outcome.broke_off and is_like(attempt.answer(trial), attempt.expected(trial))


def sure_slip(attempt: Attempt) -> Finding | None:
    """Find a slip that is never right, and that bears on the failing run."""
    search = attempt.once(Search)
    for found in search.slips:
        if not found.sure or not attempt.ran(found.line):
            continue
        if not found.repair:
            return found
        trials = attempt.repaired(found.repair, [trial.case for trial in search.before]) or []
        if _bears_on(found, search.before, trials):
            # Some of these repairs only show that the slip matters, and are no whole cure of it.
            is_all = all(trial.right for trial in trials) or attempt.kind is Kind.VALUE
            return found if is_all else found.adding(MAYBE_MORE)
    return None


def _bears_on(found: Suspect, before: list[Trial], after: list[Trial]) -> bool:
    """Say whether a repair changes some run, other than by crashing itself."""
    pairs = [(old.outcome, new.outcome) for old, new in zip(before, after, strict=False)]
    if any(new.crash and not old.crash and new.crash.line <= found.line for old, new in pairs):
        return False
    return any(old != new for old, new in pairs)


def only_line(attempt: Attempt) -> Finding | None:
    """Point, without words, at the one line where a single edit cures the code.

    A known mistake has its own words, which those for an edit might contradict.
    """
    search = Search(attempt)
    lines = {edit.line for edit in search.cures(search.edits())}
    lines = {line for line in lines if not attempt.once(Resemblance).is_in_solution(line)}
    return Finding(None, "", lines.pop()) if len(lines) == 1 else None


def _with_evidence(attempt: Attempt, suspect: Suspect) -> Finding:
    """A well-known slip explains itself. Any other repair is backed by what was seen."""
    if suspect in attempt.once(Search).slips:
        return suspect
    code, watch = attempt.code, attempt.once(Watch)
    part = _whole_part(code, next(iter(suspect.repair)))
    if len(ast.unparse(part)) >= LONGEST_FOLLOWED or not watch.of(part):
        return suspect
    own = code.around(part, ast.FunctionDef)
    if own and calls_itself(inside(own, suspect.repair)):
        return suspect  # The values that are seen first would be those of some inner call.
    if suspect.is_a(WRONG_UPDATE):
        return suspect.adding(_update_differs(attempt, suspect, part))
    holds_the_repair = all(part in (node, *code.above(node)) for node in suspect.repair)
    if isinstance(part, ast.expr) and holds_the_repair and names_in(part):
        return suspect.adding(_value_differs(attempt, suspect, part))
    return suspect


def _whole_part(code: Code, node: ast.AST) -> ast.AST:
    """Go outwards from a piece of an expression to the whole of it."""
    while not isinstance(node, ast.stmt) and not isinstance(code.parents[node], ast.stmt):
        node = code.parents[node]
    return node


def _update_differs(attempt: Attempt, suspect: Suspect, line: ast.AST) -> str:
    watch, name = attempt.once(Watch), changed_by(line)
    probed = f"{ast.unparse(inside(line, suspect.repair))}\n{PROBE}(0, {name})"
    if not (difference := _first_difference(attempt, line, probed)):
        return ""
    seen, wanted = difference
    becomes = f"`{name}` becomes `{watch.shown(seen)}`"
    return f"{watch.when(seen)} {becomes}, but it must be `{watch.shown(wanted)}`."


def _value_differs(attempt: Attempt, suspect: Suspect, part: ast.expr) -> str:
    watch = attempt.once(Watch)
    probed = f"{PROBE}(0, ({ast.unparse(inside(part, suspect.repair))}))"
    if not (difference := _first_difference(attempt, part, probed)):
        return ""
    seen, wanted = difference
    if type(seen.value) is type(wanted.value) is range and (
        bound := _bound(seen.value, wanted.value)
    ):
        return bound
    told = watch.told(seen)
    if isinstance(attempt.code.parents[part], ast.Return) and ", so " not in told:
        return ""  # That would only repeat the answer.
    return f"{watch.when(seen)} {told}, but it must be `{watch.shown(wanted)}`."


def _bound(theirs: range, ours: range) -> str:
    """Say which end of a range is wrong, if only one is."""
    if not theirs or not ours or theirs.step != ours.step:
        return ""
    if theirs[0] == ours[0]:
        return f"The last number of this `range` is {theirs[-1]}, but it must be {ours[-1]}."
    if theirs[-1] == ours[-1]:
        return f"The first number of this `range` is {theirs[0]}, but it must be {ours[0]}."
    return ""


def _first_difference(attempt: Attempt, part: ast.AST, probed: str) -> tuple[Seen, Seen] | None:
    """Find the first moment at which a repair changes a value. Give it as it is, and repaired."""
    watch = attempt.once(Watch)
    with attempt.overtime():
        runs = attempt.outcomes(attempt.code.changed({part: probed}), [attempt.failure.case])
    if not runs:
        return None
    for seen, (_, value) in zip(watch.of(part), runs[0].seen, strict=False):
        if isinstance(seen.value, Opaque) or isinstance(value, Opaque):
            break
        wanted = seen._replace(value=value)
        is_other_range = type(value) is range and value != seen.value
        if is_other_range or watch.shown(wanted) != watch.shown(seen):
            return seen, wanted
    return None

"""What the wrong answers, or the inputs that get them, have in common, whatever the exercise."""

import ast
from itertools import chain

from lessontutor.diagnosis import crashes, known, repairs
from lessontutor.diagnosis.causes import Facts, Findings, Trait
from lessontutor.diagnosis.nodes import does, parameters
from lessontutor.diagnosis.search import Search
from lessontutor.diagnosis.wording import difference
from lessontutor.diagnosis.words import say
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt, edges
from lessontutor.source.code import names_in
from lessontutor.values import Opaque, kind, same, show


def wrong_type(attempt: Attempt) -> Findings:
    """Explain a value that is of another type than the right one."""
    task, theirs, inside = attempt.task, attempt.answer(attempt.failure), False
    if isinstance(theirs, Opaque) and theirs.kind == "function":
        yield say.method_not_called.found(shown=True)
    if task.judged:
        return
    ours = attempt.expected(attempt.failure)
    is_tidied = type(task.meaning(theirs)) is type(task.meaning(ours))
    while type(theirs) is type(ours) and isinstance(theirs, list | tuple) and theirs and ours:
        theirs, ours, inside = theirs[0], ours[0], True
    types = (type(theirs), type(ours))
    is_forgiven = is_tidied and not inside and isinstance(theirs, list | tuple | set)
    if types[0] is types[1] or {*types} == {set, frozenset} or is_forgiven:
        return
    advice = {
        "has_digits": types == (str, int) and any(map(str.isdigit, theirs)),
        "has_quotes": types == (str, bool) and theirs.title() in ("True", "False"),
        "lacks_quotes": types == (int, str) and str(theirs) == ours,
        "is_whether": types == (bool, int) and theirs == bool(ours),
        "is_counted": types == (list, int) and len(theirs) == ours,
        "is_boxed": types == (list, str) and theirs == [ours],
        "is_parted": types == (tuple, str) and all(str(part) in ours for part in theirs),
        "returned" if attempt.kind is Kind.FUNCTION else "kept": True,
    }
    divides = types == (float, int) and any(does(node, ast.Div) for node in attempt.code.parents)
    facts = {"inside": True} if inside else advice
    yield say.wrong_type.found(right=kind(ours), wrong=kind(theirs), divides=divides, **facts)


def all_answers(attempt: Attempt) -> Findings:
    """Find a rule that turns every right answer into the learner's."""
    meaning, trials = attempt.task.meaning, [] if attempt.task.judged else attempt.trials
    pairs = [(meaning(attempt.answer(trial)), meaning(attempt.expected(trial))) for trial in trials]
    if len(sorts := {repr(ours) for _, ours in pairs}) < 2:
        return
    if len({repr(theirs) for theirs, _ in pairs}) == 1:
        yield say.always_the_same.found(answer=show(pairs[0][0], 40))
    if len(sorts) == 2 and all(repr(theirs) in sorts and theirs != ours for theirs, ours in pairs):
        yield say.inverted.found()
    if all(type(theirs) is type(ours) is int for theirs, ours in pairs):
        gap, *other_gaps = {theirs - ours for theirs, ours in pairs}
        if gap and not other_gaps:
            yield say.always_off.found(gap="one" if abs(gap) == 1 else abs(gap), many=gap > 0)


def one_answer(attempt: Attempt) -> Findings:
    """Compare the failing answer with the right one, part by part."""
    theirs = attempt.answer(attempt.failure)
    ours = theirs if attempt.task.judged else attempt.expected(attempt.failure)
    if ours is theirs or type(theirs) is not type(ours) or same(theirs, ours):
        return
    if isinstance(theirs, str) and "".join(theirs.lower().split()) == "".join(ours.lower().split()):
        yield say.nearly_right_text.found()
        yield from difference(theirs, ours)
    elif isinstance(theirs, tuple) and attempt.task.meaning(theirs) == theirs:
        if len(theirs) != len(ours):
            yield say.wrong_length.found(right=len(ours), several=len(ours) != 1, wrong=len(theirs))
        if sorted(map(show, theirs)) == sorted(map(show, ours)):
            yield say.wrong_order.found()
        for at in (at for at, is_right in enumerate(map(same, theirs, ours)) if not is_right):
            nth = {0: "first", 1: "second", 2: "third"}.get(at)
            yield say.wrong_item.found(nth=nth, at=at, item=show(theirs[at], 50))
    elif isinstance(theirs, list | tuple | set):
        theirs, ours = list(theirs), list(ours)
        if extra := [item for item in theirs if item not in ours]:
            yield say.extra_item.found(item=show(min(extra, key=show), 50))
        if lacking := [item for item in ours if item not in theirs]:
            item = attempt.kind is Kind.FUNCTION and show(min(lacking, key=show), 50)
            yield say.lacks_item.found(item=item)
        if len(theirs) >= len(ours) and theirs != ours:
            yield (say.repeated_items if len(theirs) > len(ours) else say.wrong_order).found()


def only_at_an_edge(attempt: Attempt) -> Findings:
    trials, (case, outcome, _) = attempt.trials + attempt.aside, attempt.failure
    places = set.intersection(*(edges(trial.case) for trial in trials if not trial.right))
    ordinary = sum(not edges(trial.case) for trial in trials)
    if not places or ordinary < 2 or not attempt.has_inputs or len(trials) < len(attempt.job.cases):
        return
    at, code, search = min(places), attempt.code, attempt.once(Search)
    others = {n for n, other in enumerate(search.spares.cases) if other[at] != case[at]}
    if (is_zero := case[at] in (0, "0")) and others - search.spares.right(code.tree):
        return  # A 0 is often a number like any other.
    yield from known.answers_alike(attempt)
    names = parameters(code.function(attempt.job.name)) if attempt.kind is Kind.FUNCTION else []
    facts: Facts = {"name": "".join(names[at : at + 1]), "is_zero": is_zero}
    edge, choices = say.edge_case.found(**facts), code.every(ast.If)
    # Many a repair cures an edge by chance. These say why a test for it does not work.
    cures = search.cures(s for s in chain(search.slips, search.edits()) if s.has(Trait.GUARD))
    lines = {choice.lineno for choice in choices if attempt.ran(choice.lineno)}
    yield from repairs.behind(edge, (cure for cure in cures if cure.line in lines))
    if outcome.crash:
        crash = crashes.explained(attempt, outcome.crash)
        yield from repairs.behind(edge, [crash] if crash.has(Trait.GUARD) else [])
        yield edge.followed_by(crash)
    loop = next(iter(search.watch.idle_loops()), None)
    returns = [node for node in code.every(ast.Return) if attempt.ran(node.lineno)]
    answer = returns[0] if len(returns) == 1 else None
    runs = {n: search.watch.of(n.test) for n in choices if facts["name"] in names_in(n.test)}
    never = (n for n in runs if runs[n][1:] and not any(seen.value for seen in runs[n]))
    facts |= {"loop_line": loop, "answer_line": answer, "test_line": next(never, None)}
    facts["no_return"] = names and not returns and outcome.value is None
    yield say.edge_case.at(code, answer or loop, **facts)

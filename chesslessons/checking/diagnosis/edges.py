"""Code that is right, except where it is given nothing: an empty list or text, or 0."""

import ast
from itertools import chain

from chesslessons.checking.attempt import Attempt, edges
from chesslessons.checking.causes import Facts, Findings, Trait
from chesslessons.checking.diagnosis import crashes, known, repairs
from chesslessons.checking.diagnosis.nodes import parameters
from chesslessons.checking.diagnosis.search import Search
from chesslessons.checking.diagnosis.words import say
from chesslessons.checking.exercise import Kind
from chesslessons.checking.source import names_in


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

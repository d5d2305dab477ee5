"""What is wrong with an answer itself, or with all the answers, whatever the code."""

import ast
from typing import Any

from lessontutor.diagnosis.causes import Cause, Finding, Priority
from lessontutor.diagnosis.nodes import does
from lessontutor.diagnosis.texts import difference
from lessontutor.diagnosis.watching import Watch
from lessontutor.exercises.kinds import Kind
from lessontutor.judging.attempt import Attempt
from lessontutor.values import Opaque, kind, same, show
from lessontutor.words import counted

NOT_CALLED = Cause(
    "method-not-called",
    "That function or method is used without being called. Its round brackets (parentheses) are "
    "missing: `()`.",
)
WRONG_TYPE = Cause("wrong-type", "It must be {right}, but this is {wrong}.")
WRONG_TYPE_RETURNED = Cause("wrong-type", "The function must return {right}, but this is {wrong}.")
WRONG_TYPE_OF_ITEM = Cause("wrong-type", "Each item must be {right}, but one is {wrong}.")


def wrong_type(attempt: Attempt) -> Finding | None:
    """Explain a value that is of another type than the right one."""
    task, theirs = attempt.task, attempt.answer(attempt.failure)
    if isinstance(theirs, Opaque) and theirs.kind == "function":
        return NOT_CALLED.found()
    if task.judged:
        return None
    ours = attempt.expected(attempt.failure)
    if _is_of_type(theirs, ours):
        theirs, ours = _first_items(theirs, ours)
        if _is_of_type(theirs, ours):
            return None
        found = WRONG_TYPE_OF_ITEM.found(right=kind(ours), wrong=kind(theirs))
    else:
        is_tidied_alike = type(task.meaning(theirs)) is type(task.meaning(ours))
        if is_tidied_alike and isinstance(theirs, list | tuple | set):
            return None  # The exercise forgives the kind of collection.
        cause = WRONG_TYPE_RETURNED if attempt.kind is Kind.FUNCTION else WRONG_TYPE
        found = cause.found(right=kind(ours), wrong=kind(theirs))
        found = found.adding(_how_types_differ(theirs, ours))
    divides = any(does(node, ast.Div) for node in ast.walk(attempt.code.tree))
    if divides and type(theirs) is float and type(ours) is int:
        return found.adding("`/` always gives a decimal number, and `//` a whole one.")
    return found


def _is_of_type(theirs: Any, ours: Any) -> bool:
    return type(theirs) is type(ours) or {type(theirs), type(ours)} == {set, frozenset}


def _first_items(theirs: Any, ours: Any) -> tuple[Any, Any]:
    """Go into two lists, and into their first items, for as long as their types agree."""
    while type(theirs) is type(ours) and isinstance(ours, list | tuple) and theirs and ours:
        theirs, ours = theirs[0], ours[0]
    return theirs, ours


def _how_types_differ(theirs: Any, ours: Any) -> str:
    """Give a sentence for a value that is the right one in another form."""
    types = (type(theirs), type(ours))
    if types == (str, int) and any(character.isdigit() for character in theirs):
        return "Text is not a number, even with digits in it."
    if types == (str, bool) and theirs.title() in ("True", "False"):
        return "`True` and `False` have no quotes."
    if types == (int, str) and str(theirs) == ours:
        return "Quotes or `str(...)` make text."
    if types == (bool, int) and theirs == bool(ours):
        return "A truth value says whether, not how many."
    if types == (list, int) and len(theirs) == ours:
        return "`len` counts a list's items."
    if types == (list, str) and theirs == [ours]:
        return "A list with one item is still a list."
    if types == (tuple, float):
        return "A comma stands between two values. A decimal number has a point."
    if types == (tuple, str) and all(str(part) in ours for part in theirs):
        return "A comma makes a tuple; it does not join text."
    if isinstance(theirs, tuple) and isinstance(ours, str | int):
        return "A tuple is several values, with commas between them."
    return ""


ALWAYS_THE_SAME = Cause(
    "always-the-same",
    "The answer is always the same, `{answer}`, whatever it is given.",
    priority=Priority.VAGUE,
)
INVERTED = Cause(
    "inverted", "Every answer is the opposite of the right one: the two cases are swapped."
)
ALWAYS_OFF = Cause(
    "always-off", "Every answer is {gap} too {many}. Check where you start, and what you add."
)


def all_answers(attempt: Attempt) -> Finding | None:
    """Find a rule that turns every right answer into the learner's."""
    if attempt.task.judged:
        return None
    meaning = attempt.task.meaning
    pairs = [(meaning(attempt.answer(t)), meaning(attempt.expected(t))) for t in attempt.trials]
    right = {repr(ours) for _, ours in pairs}
    if len(right) < 2:
        return None
    if len({repr(theirs) for theirs, _ in pairs}) == 1:
        return ALWAYS_THE_SAME.found(answer=show(pairs[0][0], 40))
    if len(right) == 2 and all(repr(theirs) in right and theirs != ours for theirs, ours in pairs):
        return INVERTED.found()
    if all(type(theirs) is type(ours) is int for theirs, ours in pairs):
        gap, *other_gaps = {theirs - ours for theirs, ours in pairs}
        if gap and not other_gaps:
            size = "one" if abs(gap) == 1 else abs(gap)
            return ALWAYS_OFF.found(gap=size, many="many" if gap > 0 else "few")
    return None


NEARLY_RIGHT_TEXT = Cause("nearly-right-text", "Nearly: check the capitals and the spaces.")


def one_answer(attempt: Attempt) -> Finding | None:
    """Compare the failing answer with the right one, part by part."""
    if attempt.task.judged:
        return None
    theirs, ours = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if type(theirs) is not type(ours) or same(theirs, ours):
        return None
    if isinstance(theirs, str) and "".join(theirs.lower().split()) == "".join(ours.lower().split()):
        return NEARLY_RIGHT_TEXT.found() if attempt.kind is Kind.VALUE else difference(theirs, ours)
    if isinstance(theirs, tuple) and attempt.task.meaning(theirs) == theirs:
        return _by_place(theirs, ours)
    if isinstance(theirs, list | tuple | set):
        return _by_items(list(theirs), list(ours), may_show=attempt.kind is Kind.FUNCTION)
    return None


WRONG_LENGTH = Cause(None, "It must have {right}, but it has {wrong}.")
WRONG_ORDER = Cause("wrong-order", "The items are right, but in the wrong order.")
WRONG_ITEM = Cause(None, "Its {place}, `{item}`, is not right.")
_PLACES = {0: "first item", 1: "second item", 2: "third item"}


def _by_place(theirs: tuple[Any, ...], ours: tuple[Any, ...]) -> Finding:
    """In a tuple, each place has a meaning of its own."""
    if len(theirs) != len(ours):
        return WRONG_LENGTH.found(right=counted(len(ours), "item"), wrong=len(theirs))
    if sorted(map(show, theirs)) == sorted(map(show, ours)):
        return WRONG_ORDER.found()
    at = list(map(same, theirs, ours)).index(False)
    return WRONG_ITEM.found(place=_PLACES.get(at, f"item at index {at}"), item=show(theirs[at], 50))


EXTRA_ITEM = Cause(None, "`{item}` does not belong in it.")
LACKS_ITEM = Cause(None, "`{item}` is missing.")
LACKS_SOMETHING = Cause(None, "Something is missing from it.")
REPEATED_ITEMS = Cause("repeated-items", "The items are right, but some are there more than once.")


def _by_items(theirs: list[Any], ours: list[Any], may_show: bool) -> Finding | None:
    """Where the value is the whole answer, we may not show what it lacks."""
    if extra := [item for item in theirs if item not in ours]:
        found = EXTRA_ITEM.found(item=show(min(extra, key=show), 50))
        return found.adding("It is not the only one.") if len(set(map(show, extra))) > 1 else found
    if lacking := [item for item in ours if item not in theirs]:
        if may_show:
            return LACKS_ITEM.found(item=show(min(lacking, key=show), 50))
        return LACKS_SOMETHING.found()
    if len(theirs) > len(ours):
        return REPEATED_ITEMS.found()
    if len(theirs) == len(ours) and theirs != ours:
        return WRONG_ORDER.found()
    return None


SET_LOSES_ORDER = Cause(
    "set-loses-order",
    "Line {line} makes a set. A set has no order, so a list that is made from it has none "
    "either, until it is sorted.",
)


def order_of_a_set(attempt: Attempt) -> Finding | None:
    """Find right items in a wrong order, which is that of a set that was made on the way."""
    theirs, ours = attempt.answer(attempt.failure), attempt.expected(attempt.failure)
    if type(theirs) is not list or type(ours) is not list:
        return None
    if sorted(map(repr, theirs)) != sorted(map(repr, ours)):
        return None
    if attempt.code.calls("sort", "sorted", "reverse", "min", "max"):
        return None
    for seen in attempt.once(Watch).seen:
        if type(seen.value) is set and set(map(repr, seen.value)) == set(map(repr, ours)):
            return SET_LOSES_ORDER.at(attempt.code, seen.node)
    return None

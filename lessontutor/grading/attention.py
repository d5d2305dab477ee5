"""The one list of all that needs a person. It states facts, and accuses nobody."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lessontutor.exercises.kinds import Exercise
from lessontutor.grading.grades import Result, Status
from lessontutor.source.code import Code
from lessontutor.words import in_a_row

# Two people seldom write this much in the same words and signs, beyond what the course gave them.
OWN_CODE, OWN_COMMENT = 60, 3


class Note(NamedTuple):
    who: str
    fact: str


def notes_on(results: Sequence[Result]) -> list[Note]:
    facts = (Note(result.student, fact) for result in results for fact in _facts(result))
    return [*dict.fromkeys(facts), *_identical(results)]


def _facts(result: Result) -> Iterator[str]:
    unrun = [grade for grade in result.grades.values() if grade.status is Status.NOT_RUN]
    if unrun:
        yield f"No mark is given. {unrun[0].feedback}"
    for exercise, grade in result.grades.items():
        if grade.status is Status.UNREADABLE:
            yield grade.feedback
        if grade.has_saved_pass and grade.status not in (Status.PASSED, Status.NOT_RUN):
            yield f"The notebook shows a pass for {exercise.id}, which could not be repeated."


class _Text(NamedTuple):
    """The words and signs of an answer, without the lines that the course has given."""

    code: tuple[str, ...]
    comments: tuple[str, ...]


def _identical(results: Sequence[Result]) -> Iterator[Note]:
    texts = [{e: _own_text(e, grade.source) for e, grade in r.grades.items()} for r in results]
    sharing: dict[object, list[int]] = defaultdict(list)
    for student, own in enumerate(texts):
        code, comments = (sum(part, ()) for part in zip(*own.values(), strict=True))
        for exercise, text in [*own.items(), (None, _Text(code, comments))]:
            if len(text.code) >= OWN_CODE:
                sharing[exercise, text.code].append(student)
            if len(text.comments) >= OWN_COMMENT:
                sharing[exercise, text].append(student)
    for group in dict.fromkeys(tuple(group) for group in sharing.values() if len(group) > 1):
        first, *others = (texts[student] for student in group)
        same = [e for e, text in first.items() if all(o[e].code == text.code for o in others)]
        same = [each for each in same if any(first[each])] or list(first)
        comments = {sum((texts[student][e].comments for e in same), ()) for student in group}
        also = ", comments included" if len(comments) == 1 and comments != {()} else ""
        yield Note(
            in_a_row([results[student].student for student in group]),
            f"Their code for {in_a_row([each.id for each in same])} is identical{also}.",
        )


def _own_text(exercise: Exercise, source: str) -> _Text:
    if exercise.magic:  # The lines of a trace, or those to put in order, are all given.
        return _Text((), ())
    ours = "\n".join([exercise.starter, exercise.solution, *exercise.other_solutions])
    given = {piece.strip() for line in ours.split("\n") for piece in line.partition("#")}
    code, comments = [], []
    for line in Code.of_file(source).own_text.split("\n"):
        statement, _, comment = (piece.strip() for piece in line.partition("#"))
        if statement not in given:
            code += re.findall(r"\w+|\S", statement)
        if comment not in given and not comment.startswith(("!", "-*-")):
            comments += comment.split()
    return _Text(tuple(code), tuple(comments))

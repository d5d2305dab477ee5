"""Notice a plain folder or zip that may hold several students, where one was expected."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.faults import WrongCall
from lessontutor.grading.handins import ENDINGS, HandIn, is_code, moodle_part
from lessontutor.words import in_a_row
from lessontutor.work.archive import Unreadable, inner_entries
from lessontutor.work.upgrading import KEPT

# A name made only of these, and of the course's own words, is that of a piece of work.
_WORK_WORDS = """
    all answer assignment attempt backup bad class code copy correct draft ex exercise file final
    first fixed good group hand help helper home homework hw in lab late lesson main my new note
    notebook old one other part problem program python right scratch second solution src submission
    task test third trial try two untitled util ver version week work wrong
"""


class Layout:
    """Tells the names of pieces of work from those that may be people's."""

    def __init__(self, course: Course, exercises: Sequence[Exercise]) -> None:
        self._notebooks = {lesson.notebook for lesson in course.lessons}
        ours = (f"{each.id} {each.answer_name}" for each in course.exercises.values())
        self._ordinary = _words(" ".join([_WORK_WORDS, KEPT, *self._notebooks, *ours]))
        self._parts = max(1, sum(each.kind is Kind.PROGRAM for each in exercises))

    def is_ordinary(self, name: str) -> bool:
        return set() < _words(name) <= self._ordinary

    def refuse_doubtful(
        self, hand_ins: Sequence[HandIn], is_student: Callable[[str], bool]
    ) -> None:
        """Stop if the names inside a hand-in are those of students, or may be."""
        plain = [(each.student, _branches(each)) for each in hand_ins if not each.is_moodles]
        times = Counter(word for _, names in plain for word in _words(" ".join(names)))
        # What several students call a file is the name of the task, in whatever language.
        shared = {word for word, count in times.items() if count > 1}
        for folder, names in plain:
            students = [name for name in names if is_student(ENDINGS.sub("", name))]
            students = students or self._people(folder, names, shared, len(hand_ins) == 1)
            if students and not is_student(folder):
                raise WrongCall(
                    f"Is '{folder}' one student, or several? It holds {in_a_row(students[:4])}. "
                    "Nothing was graded. Put each student's own file or folder directly in the "
                    "folder that you grade. Or say how many folders lie around them: --depth 0 "
                    "if the students are at the top, --depth 1 if they are one folder down."
                )

    def _people(self, folder: str, names: list[str], shared: set[str], is_alone: bool) -> list[str]:
        """The names in a folder that seem to be those of different people."""
        if len(self._notebooks & {*names}) > 1:
            return []  # A whole work folder, with the programs that its lessons saved.
        own = _words(folder) - self._ordinary
        known = self._ordinary | own | (shared if own else set())
        odd = {name: words for name in names if (words := frozenset(_words(name) - known))}
        if is_alone or not own:
            # Nothing shows that this folder is a student's: there is no other, or it is 'week 3'.
            return list(odd) if len({*odd.values()}) > (0 if is_alone else 1) else []
        are_versions = len(odd) < 2 or frozenset.intersection(*odd.values())
        are_parts = len(odd) <= self._parts and all(map(is_code, odd))
        return [] if are_versions or are_parts else list(odd)


def _branches(hand_in: HandIn) -> list[str]:
    """The names where the paths to a hand-in's code first part."""
    paths = list(_paths(hand_in))
    while paths and len({path[0] for path in paths}) == 1:
        paths = [path[1:] for path in paths if path[1:]]
    return list(dict.fromkeys(path[0] for path in paths))


def _paths(hand_in: HandIn) -> Iterator[tuple[str, ...]]:
    for file in hand_in.files:
        if file.read and len(hand_in.files) == 1 and file.name.lower().endswith(".zip"):
            with suppress(Unreadable):  # The grading says what is wrong with it.
                inner = inner_entries(file.read(), file.name)
                yield from (f.parts for f in inner if is_code(f.name) and not moodle_part(f))
        elif is_code(file.name):
            yield file.parts


def _words(text: str) -> set[str]:
    """The words of a name without their plural, and its long numbers, which may be a student's."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|\.(py|ipynb|zip|txt)\b", " ", text)
    words = re.findall(r"[^\W\d_]{2,}|\d{3,}", text.lower())
    return {word.removesuffix("s") for word in words}

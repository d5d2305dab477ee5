"""Who are the students? Where the files can be read in two ways, the teacher must say.

Nothing here guesses from what a name looks like. The facts are the names that Moodle has made,
those on the worksheet, and those that the course gives to its own files.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, ProgramExercise
from lessontutor.faults import WrongCall
from lessontutor.grading.answers import USUAL_NAME, holds_code
from lessontutor.grading.grades import Result, Status
from lessontutor.grading.handins import HandIn, moodle_part, moodles_hand_ins, plain_hand_ins
from lessontutor.source.code import source_text
from lessontutor.words import counted, some
from lessontutor.work import record
from lessontutor.work.archive import Entry, Unreadable, inner_entries, is_clutter
from lessontutor.work.upgrading import KEPT


class Layout:
    """`depth` is the number of folders around the students, if the teacher has given it."""

    def __init__(self, course: Course, depth: int | None, is_enrolled: Callable[[str], bool]):
        self._is_settled, self._depth = depth is not None, depth or 0
        self._is_enrolled = is_enrolled
        programs = (each for each in course.exercises.values() if isinstance(each, ProgramExercise))
        self._our_names = {USUAL_NAME, KEPT, *(each.filename for each in programs)}
        self._our_names |= {lesson.notebook for lesson in course.lessons}
        self._in_doubt: list[HandIn] = []

    def hand_ins(self, entries: Sequence[Entry]) -> list[HandIn]:
        """Give one hand-in for each student, or raise WrongCall with both readings."""
        moodles = moodles_hand_ins(entries)
        plain = [e for e in entries if not moodle_part(e) and not any(map(is_clutter, e.parts))]
        if moodles:
            plain = [entry for entry in plain if entry.read]
        if not self._is_settled:
            levels = [found[0] for entry in entries if (found := moodle_part(entry))]
            self._depth = min(levels) if levels else self._folders_around(plain)
        others = plain_hand_ins(plain, self._depth)
        if not self._is_settled:
            self._in_doubt = [each for each in others if not self._is_enrolled(each.student)]
            self._refuse_folders_of_several()
            self._refuse_versions(others)
        return sorted(moodles + others, key=lambda each: (each.student.casefold(), each.number))

    def refuse_parts(self, results: Sequence[Result]) -> None:
        """Stop if loose files answer different parts of the assignment, as one student's would."""
        loose = {each.student for each in self._in_doubt if _is_one_file(each)}
        partial = [each for each in results if each.student in loose and _lacks_a_part(each)]
        for one in partial:
            for other in (each for each in results if each.student in loose):
                if _tried(one) and _tried(other) and _tried(one).isdisjoint(_tried(other)):
                    self._ask_about_pair(one.student, other.student, "They answer different parts.")

    def _folders_around(self, entries: Sequence[Entry]) -> int:
        """Count the folders around the whole class, such as 'week 3/' when a folder is zipped."""
        depth = 0
        while len(found := plain_hand_ins(entries, depth)) == 1 and not found[0].is_loose:
            paths = [file.parts for file in found[0].files if holds_code(file)]
            has_folders = any(len(path) > 1 and path[0] != KEPT for path in paths)
            if self._is_enrolled(found[0].student) or not (has_folders or self._pieces(found[0])):
                break
            depth += 1
        return depth

    def _pieces(self, hand_in: HandIn) -> list[str]:
        """The names in a hand-in that could each be a student: where the paths to its code part."""
        files = list(_unpacked(hand_in))
        paths = [f.parts for f in files if holds_code(f) and not _goes_with_another(f, files)]
        records = [file.parts for file in files if file.parts[-1] == record.NAME]
        depth = 0
        while len({path[depth] for path in paths if path[depth:]}) == 1:
            depth += 1
        names = list(dict.fromkeys(path[depth] for path in paths if path[depth:]))
        is_work_folder = any(len(path) == depth + 1 for path in records)
        return [] if is_work_folder or set(names) <= self._our_names else names

    def _refuse_folders_of_several(self) -> None:
        for hand_in in self._in_doubt:
            if not _is_one_file(hand_in) and (pieces := self._pieces(hand_in)):
                name = hand_in.student
                unpack = "unpack it, and " if hand_in.is_loose else ""
                _ask(
                    f"Is '{name}' one student, or several?",
                    f"One student, {name}, who handed in {some(pieces)}: add --depth {self._depth}",
                    f"{counted(len(pieces), 'student')}, {some(pieces)}: {unpack}add "
                    f"--depth {self._depth + 1}",
                )

    def _refuse_versions(self, hand_ins: Sequence[HandIn]) -> None:
        """Ask about 'mari' beside 'mari (1)', and about a loose solution.py beside any."""
        names = [each.student for each in hand_ins if any(map(holds_code, each.files))]
        for hand_in in (each for each in self._in_doubt if each.student in names):
            name, file = hand_in.student, hand_in.files[0].name
            for other in (other for other in names if other != name):
                if hand_in.is_loose and file in self._our_names:
                    self._ask_about_pair(other, name, f"The course has a file called {file}.")
                if _goes_on_from(other, name):
                    self._ask_about_pair(other, name, "One name begins with the other.")

    def _ask_about_pair(self, one: str, other: str, why: str) -> NoReturn:
        _ask(
            f"Are '{one}' and '{other}' two students, or one? {why}",
            f"Two students, since every file or folder there is one: add --depth {self._depth}",
            "One student: put each student's files into a folder of their own, and add "
            f"--depth {self._depth}",
        )


def _ask(question: str, first: str, second: str) -> NoReturn:
    raise WrongCall(
        f"{question} Nothing was written.\n  {first}\n  {second}\n"
        "--depth is the number of folders around the students, and holds for the whole class."
    )


def _goes_on_from(short: str, long: str) -> bool:
    """'Mari (1)' goes on from 'mari', but 'Maria' does not."""
    rest = long.casefold().removeprefix(short.casefold())
    return rest != long.casefold() and not rest[:1].isalnum()


def _unpacked(hand_in: HandIn) -> Iterator[Entry]:
    for file in hand_in.files:
        if file.read and file.name.lower().endswith(".zip"):
            with suppress(Unreadable):  # The grading says what is wrong with it.
                inner = (f for f in inner_entries(file.read(), file.name) if not moodle_part(f))
                yield from (replace(each, parts=file.parts + each.parts) for each in inner)
        else:
            yield file


def _goes_with_another(file: Entry, files: Sequence[Entry]) -> bool:
    """Say whether a file is a module that another imports, or the notebook of a handout."""
    stem, _, ending = file.name.rpartition(".")
    imports_it = re.compile(rf"(import|from) +{re.escape(stem.rpartition('/')[2])}\b")
    for other in (
        other for other in files if other != file and other.parts[:-1] == file.parts[:-1]
    ):
        if other.name == f"{stem}.py" and not holds_code(other):
            return True
        if ending == "py" and holds_code(other) and imports_it.search(_text(other)):
            return True
    return False


def _text(file: Entry) -> str:
    with suppress(Unreadable):
        return source_text(file.read()) if file.read else ""
    return ""


def _is_one_file(hand_in: HandIn) -> bool:
    return hand_in.is_loose and not any(f.name.lower().endswith(".zip") for f in hand_in.files)


def _tried(result: Result) -> set[Exercise]:
    tried = (Status.PASSED, Status.FAILED, Status.NOT_RUN)
    return {exercise for exercise, grade in result.grades.items() if grade.status in tried}


def _lacks_a_part(result: Result) -> bool:
    return any(not grade.file for grade in result.grades.values())

"""How far a learner has come, read from the saved notebooks and program files of a folder."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from chesslessons.checking.course import Lesson
from chesslessons.checking.exercise import Exercise, ProgramExercise
from chesslessons.checking.judge import judge_file
from chesslessons.classroom.saved import read_cells
from chesslessons.exercises.course import lessons


class State(Enum):
    NEW = "not tried"
    TRIED = "tried"
    PASSED = "passed"


@dataclass(frozen=True)
class LessonStanding:
    lesson: Lesson
    notebook: str
    """The copy of the lesson with the most work in it."""
    states: dict[str, State]

    @property
    def number(self) -> str:
        return self.lesson.notebook[:2]

    @property
    def passed(self) -> int:
        return sum(state is State.PASSED for state in self.states.values())

    @property
    def to_do(self) -> list[str]:
        return [name for name, state in self.states.items() if state is not State.PASSED]


@dataclass(frozen=True)
class Standing:
    lessons: list[LessonStanding]
    damaged: list[str]

    @property
    def total(self) -> str:
        passed = sum(lesson.passed for lesson in self.lessons)
        return f"{passed} of {sum(len(lesson.states) for lesson in self.lessons)} exercises passed."

    @property
    def next_lesson(self) -> LessonStanding | None:
        """The first with work left, from the furthest lesson begun; then any that was skipped."""
        begun = [
            index
            for index, lesson in enumerate(self.lessons)
            if any(state is not State.NEW for state in lesson.states.values())
        ]
        start = max(begun, default=0)
        order = self.lessons[start:] + self.lessons[:start]
        return next((lesson for lesson in order if lesson.to_do), None)


def read_standing(folder: Path) -> Standing:
    """A pass in any copy of a lesson counts. A program that was begun is checked as it is now."""
    results: dict[str, dict[str, bool]] = defaultdict(dict)
    damaged = []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            cells = read_cells(path.read_bytes())
        except OSError:
            cells = None
        if cells is None:
            damaged.append(path.name)
        for cell in cells or ():
            for name, passed in cell.verdicts:
                results[name][path.name] = passed or results[name].get(path.name, False)
    return Standing([_lesson(lesson, folder, results) for lesson in lessons()], damaged)


def as_text(standing: Standing) -> str:
    """The standing for a terminal."""
    marks = {State.NEW: ".", State.TRIED: "o", State.PASSED: "#"}
    lines = [standing.total + "  (# passed, o tried, . not tried)", ""]
    width = max(len(row.lesson.title) for row in standing.lessons)
    for row in standing.lessons:
        bar = "".join(marks[state] for state in row.states.values())
        left = f"  to do: {', '.join(row.to_do)}" if row.to_do and bar.strip(".") else ""
        count = f"{row.passed} of {len(row.states)}"
        lines.append(f"{row.number} {row.lesson.title:{width}}  {bar:8} {count}{left}")
    lines.append("")
    lines += [f"{name} is damaged, so its work is not counted." for name in standing.damaged]
    if row_next := standing.next_lesson:
        return "\n".join([*lines, f"Go on with {row_next.to_do[0]} in {row_next.notebook}."])
    return "\n".join([*lines, "You have finished the course."])


def _lesson(lesson: Lesson, folder: Path, results: dict[str, dict[str, bool]]) -> LessonStanding:
    work = {lesson.notebook: 0}
    for exercise in lesson.exercises:
        for name, passed in results[exercise.id].items():
            work[name] = work.get(name, 0) + 1 + passed
    states = {item.id: _state(item, folder, results[item.id]) for item in lesson.exercises}
    return LessonStanding(lesson, max(work, key=work.__getitem__), states)


def _state(exercise: Exercise, folder: Path, results: dict[str, bool]) -> State:
    if isinstance(exercise, ProgramExercise) and (folder / exercise.filename).is_file():
        verdict = judge_file(exercise, folder / exercise.filename)
        if verdict.attempted:
            return State.PASSED if verdict.passed else State.TRIED
    return State.PASSED if any(results.values()) else State.TRIED if results else State.NEW

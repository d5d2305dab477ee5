"""How far a learner has come, read from the record, the notebooks and the programs of a folder."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from lessontutor.checking.starters import is_untouched
from lessontutor.exercises.course import Course, Lesson, Listed
from lessontutor.exercises.kinds import Exercise, ProgramExercise
from lessontutor.files import text_of
from lessontutor.words import counted, in_a_row, minutes
from lessontutor.work import record, upgrading
from lessontutor.work.copies import Copy, copies_in
from lessontutor.work.editions import edition
from lessontutor.work.roads import way_on

MAIN_ROAD = "the main road"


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
    """Of the core exercises, by id."""
    extras: dict[str, State]
    times: dict[str, float]
    """The seconds of the fastest pass, for the exercises that are played."""

    @property
    def title(self) -> str:
        return f"{self.lesson.number} {self.lesson.title}".strip()

    @property
    def is_begun(self) -> bool:
        return any(state is not State.NEW for state in (self.states | self.extras).values())

    @property
    def best(self) -> str:
        """Such as 'best: tour-unaided 3:05', or nothing."""
        times = [f"{name} {minutes(seconds)}" for name, seconds in self.times.items()]
        return f"best: {', '.join(times)}" if times else ""

    @property
    def to_do(self) -> list[str]:
        return [name for name, state in self.states.items() if state is not State.PASSED]


@dataclass(frozen=True)
class Standing:
    course: Course
    lessons: list[LessonStanding]
    outdated: list[str]
    """The notebooks that have a new edition."""
    notes: list[str]
    latest: list[str]
    """The exercises that are passed, with the latest pass first."""

    @property
    def news(self) -> list[str]:
        return upgrading.news(self.outdated, upgrading.by_command(self.course))

    @property
    def total(self) -> str:
        core = score(state for lesson in self.lessons for state in lesson.states.values())
        extras = [state for lesson in self.lessons for state in lesson.extras.values()]
        return f"{core} exercises passed" + (f", and {score(extras)} extras." if extras else ".")

    @property
    def next_lesson(self) -> LessonStanding | None:
        return next(iter(self.ways_on), None)

    @property
    def ways_on(self) -> list[LessonStanding]:
        """Where to go on: on the road of the latest pass, and then on any other that was begun."""
        rows = {row.lesson: row for row in self.lessons}
        homes = {each.id: lesson for lesson in rows for each in lesson.exercises}
        begun = [lesson for lesson, row in rows.items() if row.is_begun]
        unfinished = [lesson for lesson, row in rows.items() if row.to_do]
        visited = [*(homes[name] for name in self.latest), *begun] or [self.lessons[0].lesson]
        last_on_road: dict[str, Lesson] = {}
        for lesson in visited:
            last_on_road.setdefault(lesson.road, lesson)
        ways = (way_on(self.course, lesson, begun, unfinished) for lesson in last_on_road.values())
        return [rows[lesson] for lesson in dict.fromkeys(ways) if lesson]

    def onward(self, name: Callable[[LessonStanding], str]) -> str:
        """Say where to go on. `name` gives the words for the first open exercise of a lesson."""
        if not (ways := self.ways_on):
            return "You have finished the course."
        others = (
            f" On {row.lesson.road or MAIN_ROAD}, the next is {name(row)}." for row in ways[1:]
        )
        return f"Go on with {name(ways[0])}.{''.join(others)}"


def score(states: Iterable[State]) -> str:
    """Say how many are passed: '2 of 5'."""
    passed = [state is State.PASSED for state in states]
    return f"{sum(passed)} of {len(passed)}"


def read_standing(course: Course, folder: Path) -> Standing:
    """A pass, once had, stays. None of the folder's code is run: it may be anybody's."""
    course, notes = course.with_folder(folder)
    copies, unread = copies_in(folder, course)
    passes, damaged = record.read(folder)
    passes += record.gather(course, folder, copies)
    games = record.games(folder)
    states, changed = {}, []
    for name, exercise in course.exercises.items():
        editions = {each.edition or edition(exercise) for each in passes if each.exercise == name}
        is_unknown = isinstance(exercise, Listed)  # Only running its file would tell its edition.
        is_current = bool(editions) and (is_unknown or edition(exercise) in editions)
        states[name] = State.PASSED if is_current else _state(exercise, folder, copies)
        if states[name] is State.NEW and any(game.exercise == name for game in games):
            states[name] = State.TRIED
        if editions and states[name] is not State.PASSED:
            states[name] = State.PASSED
            changed.append(name)
    if changed:
        notes.append(
            f"Changed since you passed: {in_a_row(changed)}. "
            "Your pass still counts. Check your answer again to see if it fits the new exercise."
        )
    notes += [f"{name} is damaged, so only its recorded passes count." for name in unread]
    if damaged:
        lines = counted(damaged, "damaged line")
        notes.append(f"{record.NAME} has {lines}. The passes on its other lines still count.")
    usual = {lesson.notebook for lesson in course.lessons}
    rows, best = [], record.best_times(games)
    for lesson in course.lessons:
        # An old edition of another lesson may hold some of this one's exercises.
        own = [copy for copy in copies if copy.path.name not in usual - {lesson.notebook}]
        rows.append(_lesson(lesson, states, own, best))
    times = {each.exercise: each.time for each in sorted(passes, key=lambda each: each.time)}
    latest = sorted((name for name in states if name in times), key=times.__getitem__)[::-1]
    return Standing(course, rows, upgrading.outdated(course, copies), notes, latest)


def as_text(standing: Standing) -> str:
    """The standing for a terminal."""
    lines = [standing.total + "  (# passed, o tried, . not tried)", ""]
    titles = [f"  {row.title}" if row.lesson.road else row.title for row in standing.lessons]
    width, most = max(map(len, titles)), max(len(row.states) for row in standing.lessons)
    for row, title in zip(standing.lessons, titles, strict=True):
        core = f"{_bar(row.states):{most}} {score(row.states.values()):8}"
        extras = f"  extra: {_bar(row.extras)}" if row.extras else ""
        road = f"  ({row.lesson.road})" if row.lesson.road else ""
        left = f"  to do: {', '.join(row.to_do)}" if row.to_do and row.is_begun else ""
        lines.append(f"{title:{width}}  {core}{extras}{road}{left}".rstrip())
        if row.best:
            lines.append(f"{'':{width}}  {row.best}")
    onward = standing.onward(lambda row: f"{row.to_do[0]} in {row.notebook}")
    return "\n".join([*lines, "", *standing.notes, *standing.news, onward])


def _bar(states: dict[str, State]) -> str:
    marks = {State.NEW: ".", State.TRIED: "o", State.PASSED: "#"}
    return "".join(marks[state] for state in states.values())


def _lesson(
    lesson: Lesson, states: dict[str, State], copies: list[Copy], best: dict[str, float]
) -> LessonStanding:
    own = {exercise.id: states[exercise.id] for exercise in lesson.exercises}
    to_do = [e.id for e in lesson.exercises if not e.extra and own[e.id] is not State.PASSED]
    work = {lesson.notebook: 0}
    for copy in copies:
        if to_do and copy.stamp.starters and to_do[0] not in copy.stamp.starters:
            continue  # It is of an edition from before that exercise.
        verdicts = {verdict for cell in copy.cells for verdict in cell.verdicts}
        answered = sum(bool(copy.answer(exercise)) for exercise in lesson.exercises)
        work[copy.path.name] = answered or sum(name in own for name, _ in verdicts)
    extras = {exercise.id: own.pop(exercise.id) for exercise in lesson.exercises if exercise.extra}
    times = {e.id: best[e.id] for e in lesson.exercises if e.id in best}
    return LessonStanding(lesson, max(work, key=work.__getitem__), own, extras, times)


def _state(exercise: Exercise, folder: Path, copies: list[Copy]) -> State:
    checked = (name for copy in copies for cell in copy.cells for name, _ in cell.verdicts)
    is_tried = exercise.id in checked or any(copy.answer(exercise) for copy in copies)
    if isinstance(exercise, ProgramExercise):
        with suppress(OSError):
            if not is_untouched(exercise, text_of(folder / exercise.filename)):
                return State.TRIED
    return State.TRIED if is_tried else State.NEW

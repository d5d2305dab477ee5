"""Where a learner goes on: to the first lesson with work left, on the road that they are taking."""

from collections.abc import Collection

from lessontutor.exercises.course import Course, Lesson


def way_on(
    course: Course, current: Lesson, begun: Collection[Lesson], unfinished: Collection[Lesson]
) -> Lesson | None:
    """`current` is the lesson of the latest pass. Its road is the one that is being taken."""
    road = [lesson for lesson in course.lessons if lesson.road == current.road]
    # Someone who went straight to a homework goes on to what they are ready for, and not back.
    ready = [
        lesson
        for lesson in road[road.index(current) :]
        if not any(needed in unfinished for needed in course.needed_by(lesson))
    ]
    own = [lesson for lesson in road if lesson in begun or lesson is current]
    for lesson in [*own, *ready, *road, *course.lessons]:
        for step in [*course.needed_by(lesson), lesson]:
            if step in unfinished and lesson in (*unfinished, current):
                return step
    return None

"""Exercises of lesson 06b: a goal in the twin."""

from chesslessons.authoring import FunctionExercise, Mistake, ValueExercise
from chesslessons.exercises import played
from chesslessons.exercises.cases import any_spelling

NOTEBOOK = "06b_any_square.ipynb"
TITLE = "The bridge and the door"
NEEDS = ("06a",)
ROAD = "the tour"

WHERE_TO_ENTER = ValueExercise(
    id="where-to-enter",
    name="enter_at",
    starter="enter_at = ...",
    solution='enter_at = "top right"',
    tidy=any_spelling,
    hints=(
        "The goal is at the top left. Which two quadrants are beside that one?",
        "In which quadrant was the bridge?",
        "Rule 7 takes one of your two quadrants away.",
    ),
    mistakes=(
        Mistake(
            "quadrant-of-the-bridge",
            "That is beside the goal's quadrant, but the bridge was there. Read rule 7 again.",
            'enter_at = "bottom left"',
        ),
        Mistake(
            "opposite-quadrant",
            "That quadrant is opposite the goal's. Rule 4 asks for one beside it.",
            'enter_at = "bottom right"',
        ),
        Mistake(
            "quadrant-of-the-goal",
            "That is the goal's own quadrant, which must come last.",
            'enter_at = "top left"',
        ),
        Mistake(
            "words-swapped",
            "Those are the right words. Write top or bottom first.",
            'enter_at = "right top"',
        ),
    ),
)

CHALLENGE_TWIN = played.CHALLENGE_TWIN

START_TIMES = FunctionExercise(
    id="start-times",
    name="start_times",
    extra=True,
    cases=lambda: [(60, [10, 20, 5]), (30, [30]), (45, [5, 5]), (120, [15, 40, 8, 2, 25]), (9, [])],
    starter="""\
def start_times(minutes, jobs):
    return ...""",
    solution="""\
def start_times(minutes, jobs):
    time = minutes
    for job in jobs:
        time = time - job
    starts = []
    for job in jobs:
        starts.append(time)
        time = time + job
    return starts""",
    hints=(
        "First find out when the first job must begin. Take all the jobs away from `minutes`.",
        "Then go through the jobs again, and keep the time in a variable.",
        "Append the time before you add the length of the job to it.",
    ),
    mistakes=(
        Mistake(
            "counted-down",
            "You count down from the end, but in the order of the jobs. The first job must "
            "begin early enough for all of them.",
            "def start_times(minutes, jobs):\n"
            "    return [minutes - sum(jobs[: n + 1]) for n in range(len(jobs))]",
        ),
    ),
)

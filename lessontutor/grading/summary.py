"""What to tell the next lecture, and whose work the teacher must open."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from lessontutor.exercises.kinds import Exercise
from lessontutor.grading.attention import Note
from lessontutor.grading.grades import Grade, Result, Status


def summary(results: Sequence[Result], notes: Sequence[Note]) -> str:
    exercises = list(results[0].grades)
    has_several, lines = len(exercises) > 1, []
    for exercise in exercises:
        counts = tally(results, exercise)
        lines.append(f"{exercise.id}: {counts}" if has_several else counts)
    for exercise in exercises:
        failed = [r.grades[exercise] for r in results if r.grades[exercise].status is Status.FAILED]
        if failed:
            where = f" in {exercise.id}" if has_several else ""
            lines += ["", f"The commonest mistakes{where}:"]
            lines += _mistakes(failed, 3 if len(exercises) > 2 else 8)
    if notes:
        lines += ["", "Look at these yourself:"]
        lines += [one_line(f"  {who}: {fact}") for who, fact in notes]
    return "\n".join(lines)


def tally(results: Sequence[Result], exercise: Exercise) -> str:
    counts = Counter(result.grades[exercise].status for result in results)
    rest = ", ".join(f"{counts[status]} {status}" for status in list(Status)[1:] if counts[status])
    passed = f"{counts[Status.PASSED]} of {len(results)} passed."
    return f"{passed} {rest}." if rest else passed


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _mistakes(failed: list[Grade], most: int) -> list[str]:
    examples = {grade.mistake: grade.feedback for grade in reversed(failed)}
    known = Counter(grade.mistake for grade in failed if grade.mistake).most_common(most)
    lines = []
    for mistake, count in known:
        example = textwrap.wrap(f"For example: {one_line(examples[mistake])}", 72)
        lines += [f"{count:5}  {mistake}", *(f"       {line}" for line in example)]
    if others := len(failed) - sum(count for _, count in known):
        lines.append(f"{others:5}  with a rarer cause, or none that is known")
    return lines

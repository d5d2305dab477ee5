"""Which of the lines that a program prints are its answer, and which only ask for input.

The answer is all that the solution prints, in that order. It may come sooner or later than the
solution's does, as long as it ends after the last read if that one does.
"""

from collections.abc import Iterable

from lessontutor.judging.tasks.effects import lines_of
from lessontutor.running.protocol import Outcome

_ASKING = ("?", ":", ">")


def told_early(solution: Outcome) -> dict[int, list[str]]:
    """Give the lines that a solution prints before a read, by the number of lines read so far."""
    found: dict[int, list[str]] = {}
    for reads, text in solution.earlier:
        lines = filled_lines(text)
        is_prompt = not text.endswith("\n") or "".join(lines[-1:]).endswith(_ASKING)
        if lines := lines[:-1] if is_prompt else lines:
            found.setdefault(reads, []).extend(lines)
    return found


def early_lines(solutions: Iterable[Outcome]) -> set[str]:
    return {line for run in solutions for lines in told_early(run).values() for line in lines}


def answered_early(theirs: Outcome, ours: Outcome, known: set[str]) -> list[str]:
    """Pick from what a program prints before its last read the lines that are not free.

    `known` has every line that the solution ever prints before a read. None of them is a prompt.
    """
    early, last = told_early(ours), filled_lines(ours.output)
    at_the_end = filled_lines(theirs.output)
    wanted = [line for lines in early.values() for line in lines] + last
    owed = wanted[: max(len(wanted) - max(len(at_the_end), bool(last)), 0)]
    counted: list[str] = []
    for reads, text in theirs.earlier:
        due = sum(len(lines) for then, lines in early.items() if then <= reads)
        for line in filled_lines(text):
            is_next = owed[len(counted) :][:1] == [line]
            is_in_its_place = reads in early and len(counted) < min(due, len(owed))
            if is_next or line in known or (is_in_its_place and not line.endswith(_ASKING)):
                counted.append(line)
    return counted


def filled_lines(text: str) -> list[str]:
    """Between reads, a blank line is only layout."""
    return [line for line in lines_of(text) if line]

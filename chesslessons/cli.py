"""The `chesslessons` command: the tutor's, with our course."""

from collections.abc import Sequence

import lessontutor
from chesslessons.exercises.course import COURSE


def main(argv: Sequence[str] | None = None) -> int:
    return lessontutor.main(COURSE, argv)

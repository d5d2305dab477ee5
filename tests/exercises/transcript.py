"""The cause and the line that each program of the corpus gets, and the words for one of each cause.

After a change that is meant, `python -m tests.exercises.transcript` stores it anew. Read the diff.
"""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from chesslessons.exercises.course import COURSE
from lessontutor.checking.judge import judge_source
from tests.exercises.corpus import programs

FILE = Path(__file__).with_suffix(".txt")


class Said(NamedTuple):
    cause: str
    line: int
    words: str


def judged(exercise, source):
    return judge_source(COURSE.find(exercise), source)


def said(verdict):
    cause = "right" if verdict.passed else verdict.mistake or "unknown"
    return Said(cause, verdict.excerpt[0] if verdict.excerpt else 0, verdict.message)


def key(exercise, source):
    return f"{exercise} {hashlib.sha256(source.encode()).hexdigest()[:8]}"


def stored():
    text = FILE.read_text(encoding="utf-8")
    entries = re.findall(r"^=== (\S+ \S+) (\S+) (\d+)\n((?:(?!=== ).*\n)*)", text, re.M)
    return {name: Said(cause, int(line), words.strip()) for name, cause, line, words in entries}


def assert_as_stored(verdict, entry):
    now = said(verdict)
    assert (now if entry.words else now._replace(words="")) == entry


def store():
    answers = [(program.exercise, program.source) for program in programs()]
    mistakes = [(e.id, m) for e in COURSE.exercises.values() for m in e.mistakes]
    answers += [(exercise, mistake.code) for exercise, mistake in mistakes]
    worded = {mistake.id for _, mistake in mistakes}  # Their words stand in their exercises.
    lines = []
    for answer in answers:
        cause, line, words = said(judged(*answer))
        lines.append(f"=== {key(*answer)} {cause} {line}\n")
        if cause not in worded:
            worded.add(cause)
            lines.append(f"{words}\n")
    FILE.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    store()

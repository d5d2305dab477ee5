"""What the checker says to every program of the corpus, and to every known mistake.

After a change of wording, `python -m tests.exercises.transcript` stores it anew. Read the diff.
"""

import hashlib
import re
from pathlib import Path

from chesslessons.exercises.course import find_exercise, lessons
from lessontutor.checking.judge import judge_source
from tests.exercises.corpus import programs

FILE = Path(__file__).with_suffix(".txt")


def judged(exercise, source):
    return judge_source(find_exercise(exercise), source)


def heading(exercise, source):
    return f"{exercise} {hashlib.sha256(source.encode()).hexdigest()[:8]}"


def entry(verdict):
    return f"({'right' if verdict.passed else verdict.mistake})\n{verdict.text()}"


def without_excerpt(entry):
    return re.sub(r"(?m)^(    \d+ \|).*", r"\1", entry)


def stored():
    parts = re.split(r"^=== (\S+ \S+) ", FILE.read_text(encoding="utf-8"), flags=re.M)
    return {head: text.rstrip("\n") for head, text in zip(parts[1::2], parts[2::2], strict=True)}


def store():
    answers = [(program.exercise, program.source) for program in programs()]
    answers += [
        (e.id, m.code) for lesson in lessons() for e in lesson.exercises for m in e.mistakes
    ]

    entries = (f"=== {heading(*answer)} {entry(judged(*answer))}\n" for answer in answers)
    FILE.write_text("\n".join(entries), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    store()

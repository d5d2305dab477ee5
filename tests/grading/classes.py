"""Both parts of Homework 5, right and wrong, and ways to grade them."""

import atexit
import csv
from functools import cache

from chesslessons.exercises.course import COURSE
from lessontutor.grading.command import exercises_named
from lessontutor.grading.credit import Shares
from lessontutor.grading.grades import grade_all
from lessontutor.grading.handins import HandIn
from lessontutor.hosts import Sandbox
from lessontutor.work.archive import Entry

COUNT = """\
def chessMoves(text, letter):
    return sum(word[0] == letter for word in text.split())

letter = input("Please select a chess piece: ")
total = chessMoves("e4 e5 Qh5 Nc6 Bc4 Nf6 Qf7", letter)
print(f"There were {total} moves made with {letter}.")
"""
CAT = """\
text = input()
for digit in "0123456789":
    text = text.replace(digit, "")
print(text.title())
"""
WRONG_COUNT = COUNT.replace("word[0]", "word[1]")
WRONG_CAT = CAT.replace("title", "upper")


@cache
def sandbox():
    host = Sandbox(COURSE.helpers)
    atexit.register(host.close)
    return host


def graded(files, exercises="homework-5", **shares):
    contents = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    entries = (Entry(tuple(name.split("/")), lambda c=c: c) for name, c in contents.items())
    chosen = exercises_named(COURSE, exercises)
    hand_ins = [HandIn("Ann", "1", tuple(entries))]
    (result,) = grade_all(COURSE, chosen, hand_ins, sandbox(), Shares(**shares))
    return list(result.grades.values())


def grade_one(course, exercise, hand_in, host):
    return grade_all(course, [exercise], [hand_in], host)[0].grades[exercise]


def table(name="grades.csv"):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def rows(name="grades.csv", key="student"):
    return {row[key]: row for row in table(name)}

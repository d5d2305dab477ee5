"""The options of `grade`. Every command loads this, so the rest is imported late."""

import argparse
import codecs
import re
from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path

from lessontutor.exercises.course import Course
from lessontutor.exercises.kinds import Exercise, Kind
from lessontutor.exercises.played import refuse_if_played
from lessontutor.faults import WrongCall
from lessontutor.words import counted, in_a_row

_COLUMNS = ("id", "name", "group", "grade", "maximum", "feedback")
_NUMBER = r"\d+([.,]\d+)?"


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    words = "an id, several ids with commas between them, or a name such as lesson-2"
    add("exercise", metavar="EXERCISES", help=words)
    add("hand_ins", metavar="ZIP_OR_FOLDER", type=as_path)
    words = "default: grades.csv; the class page is written beside it"
    add("--out", metavar="FILE", type=as_path, default="grades.csv", help=words)
    add("--zip-encoding", metavar="NAME", type=_encoding, help="of names in an old zip: cp866")
    words = "how many folders lie around the students' own files or folders"
    add("--depth", metavar="N", type=int, choices=range(10), help=words)

    add = parser.add_argument_group("Points").add_argument
    add("--points", help="for each exercise, as in 5,5 (default: equal parts of the maximum grade)")
    for name, words in (
        ("function", "for a right function in a wrong program, as in 50%%"),
        ("logic", "for right answers in the wrong words, as in 80%%"),
    ):
        add(f"--{name}-credit", metavar="SHARE", type=_share, default=Fraction(0), help=words)

    add = parser.add_argument_group("Moodle's grading worksheet").add_argument
    add("--worksheet", metavar="FILE", type=as_path, help="write FILE-filled.csv beside --out")
    add("--worksheet-encoding", metavar="NAME", type=_encoding, help="as in cp1251")
    add("--zero", metavar="NUMBER", type=_zero, help="write this for 0 (default: 0.000001)")
    for role in _COLUMNS:
        add(f"--{role}-column", metavar="COLUMN", help="its header or its number")
    parser.epilog = "Hand-ins run in a sandbox, where they reach none of your files."


def run(course: Course, options: argparse.Namespace) -> str:
    """Grade a class, and give the report for the teacher."""
    from lessontutor.grading.credit import Shares
    from lessontutor.grading.marks import ZERO, Marking
    from lessontutor.grading.run import Assignment, grade_class, opened
    from lessontutor.grading.worksheet import read_worksheet

    exercises = exercises_named(course, options.exercise)
    marking = Marking(_points(options.points, exercises), options.zero or ZERO)
    shares = Shares(options.function_credit, options.logic_credit)
    if shares.function and not any(getattr(each, "function", None) for each in exercises):
        raise WrongCall("--function-credit needs a program that must have a function of its own.")
    if shares.logic and not any(each.kind is Kind.PROGRAM for each in exercises):
        raise WrongCall("--logic-credit needs an exercise that is a whole program.")
    named = {role: name for role in _COLUMNS if (name := getattr(options, f"{role}_column"))}
    if not options.worksheet and (named or options.worksheet_encoding or options.zero):
        raise WrongCall("That option belongs to a worksheet. Add --worksheet FILE.")
    with opened(options.hand_ins, options.zip_encoding, options.worksheet) as entries:
        sheet = None
        if options.worksheet:
            names = (entry.name for entry in entries)
            sheet = read_worksheet(
                options.worksheet, named, bool(options.points), options.worksheet_encoding, names
            )
            marking.check(sheet)
        assignment = Assignment(course, exercises, shares, marking, sheet, options.trusted)
        return grade_class(assignment, options.hand_ins, entries, options.out, options.depth)


def exercises_named(course: Course, words: str) -> list[Exercise]:
    """Read ids and short names, with commas between them."""
    sets, found = _sets(course), []
    for word in (word.strip() for word in words.split(",")):
        if word in course.exercises:
            advice = f"`{course.name} progress FOLDER` shows its pass."
            refuse_if_played(course.find(word), "code to grade", advice)
            found.append(word)
        elif same := [name for name in sets if _loosely(name) == _loosely(word)]:
            if not sets[same[-1]]:
                raise WrongCall(f"{word} has only extras and games. Name its exercises by id.")
            found += sets[same[-1]]
        elif close := get_close_matches(word.lower(), [*course.exercises, *sets], n=1):
            raise WrongCall(f"There is no exercise called {word!r:.60}. Did you mean {close[0]!r}?")
        else:
            raise WrongCall(
                f"There is no exercise called {word!r:.60}. Give the id from its check, "
                f"or one of these names: {', '.join(sets)}."
            )
    return [course.find(each) for each in dict.fromkeys(found)]


def _sets(course: Course) -> dict[str, tuple[str, ...]]:
    """The course's own sets, and each lesson's core exercises that have code to judge."""
    sets = dict(course.sets)
    for lesson in course.lessons:
        number = re.sub(r"^0+(?=\d)", "", lesson.number)
        name = lesson.file.stem if lesson.file else f"lesson-{number}"
        sets[name] = tuple(e.id for e in lesson.exercises if not e.extra and e.kind in Kind.ANY)
    return sets


def _loosely(name: str) -> str:
    """'Lesson 02' is 'lesson-2', and 'week2.py' is 'week2'."""
    return re.sub(r"\.py$|[\W_]|(?<!\d)0+(?=\d)", "", name.lower())


def _points(text: str | None, exercises: list[Exercise]) -> list[Fraction]:
    if text is None:
        return []
    # With one exercise, a comma can only be a decimal mark.
    numbers = [text] if len(exercises) == 1 else [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(_NUMBER, number) for number in numbers):
        raise WrongCall(f"--points: '{text}' is not a number for each exercise, such as 10 or 2.5.")
    if len(numbers) not in (1, len(exercises)):
        raise WrongCall(
            f"--points has {counted(len(numbers), 'number')} for {len(exercises)} exercises: "
            f"{in_a_row([each.id for each in exercises])}. Give one for each, or one that each "
            "of them gets. Write a half as 2.5."
        )
    return [Fraction(n.replace(",", ".")) for n in numbers] * (len(exercises) // len(numbers))


def _share(text: str) -> Fraction:
    number = text.removesuffix("%")
    if re.fullmatch(_NUMBER, number):
        share = Fraction(number.replace(",", ".")) / (100 if text.endswith("%") else 1)
        if share <= 1:
            return share
    raise argparse.ArgumentTypeError(f"'{text}' is not a share of the points, such as 50% or 0.5")


def _zero(text: str) -> str:
    if not re.fullmatch(r"0([.,]\d+)?", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number near 0, such as 0.000001")
    return text


def as_path(text: str) -> Path:
    return Path(text).expanduser()


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"there is no encoding called '{name}'") from None

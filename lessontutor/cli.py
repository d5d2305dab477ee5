"""A course's command line. Each command imports only what it needs, to start quickly."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from lessontutor.exercises.course import Course, read_lesson
from lessontutor.faults import WrongCall, own_up
from lessontutor.grading import command as grading
from lessontutor.grading.command import as_path
from lessontutor.words import counted
from lessontutor.work import launch, workfolder

PASSED, FAILED, WRONG_CALL, OUR_FAULT, INTERRUPTED = 0, 1, 2, 3, 130


def main(course: Course, argv: Sequence[str] | None = None) -> int:
    """Run the command that was typed, and give its exit code."""
    for stream in (sys.stdout, sys.stderr):
        # An old Windows console cannot show every name or sign, and must not crash on one.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(course, sys.argv[1:] if argv is None else argv)
    except WrongCall as error:
        print(error, file=sys.stderr)
        return WRONG_CALL
    except OSError as error:
        file = error.filename or "a file"
        print(f"Cannot use {file}: {error.strerror or error}.", file=sys.stderr)
        return WRONG_CALL
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        print(own_up(error, "this command"), file=sys.stderr)
        return OUR_FAULT


def _run(course: Course, words: Sequence[str]) -> int:
    parser = _parser(course)
    first = words[0] if words else ""
    if first not in (*COMMANDS, "-h", "--help", "--version"):
        _refuse_mistyped_command(course, first)
        words = ["start", *words]  # argparse has no default command.
    options, rest = parser.parse_known_args(words)
    if rest and options.command != "start":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.rest = [word for word in rest if word != "--"]
    for file in options.exercises:
        course = course.with_file(file)
    return COMMANDS[options.command](course, options)


def _refuse_mistyped_command(course: Course, word: str) -> None:
    """'progres' should not become a folder full of lessons."""
    is_like_a_command = get_close_matches(word.lower(), (*COMMANDS, "help"), cutoff=0.8)
    if is_like_a_command and word.isalpha() and not Path(word).is_dir():
        raise WrongCall(
            f"'{word}' is not a command. The commands are {', '.join(COMMANDS)}. "
            f"For a folder with that name, write: {course.name} start {word}"
        )


def start(course: Course, options: argparse.Namespace) -> int:
    from lessontutor.work import upgrading

    folder, for_jupyter = workfolder.default_folder(course), list(options.rest)
    named = launch.plain_words(options.rest)
    if len(named) > 1:
        raise WrongCall(f"Name one folder for your lessons, and not several: {' '.join(named)}")
    if named:
        folder = as_path(named[0])
        for_jupyter.remove(named[0])
    if folder.is_file():
        raise WrongCall(f"{folder} is a file. Name a folder for your lessons, or name none.")
    news = upgrading.start(course, folder)
    print(f"Your lessons are in {folder.resolve()}.", "\n".join(news), flush=True)
    if not options.no_launch:
        print("JupyterLab is starting. Keep this window open; Ctrl+C stops it.", flush=True)
        launch.open_lab(course, folder, for_jupyter)
    return PASSED


def check(course: Course, options: argparse.Namespace) -> int:
    from lessontutor.checking.judge import judge_file
    from lessontutor.hosts import open_host

    exercise = course.find(options.exercise)
    with open_host(course.helpers, options.trusted) as host:
        verdict = judge_file(exercise, options.file, host)
    if options.json:
        fields = ("passed", "attempted", "mistake", "message")
        print(json.dumps({field: getattr(verdict, field) for field in fields}))
    else:
        print(verdict.text())
    if not verdict.judged:
        return WRONG_CALL if verdict.is_refused else OUR_FAULT
    return PASSED if verdict.passed else FAILED


def progress(course: Course, options: argparse.Namespace) -> int:
    from lessontutor.work.standing import as_text, read_standing

    folder = _existing_folder(course, options.folder)
    print(as_text(read_standing(course, folder)))
    return PASSED


def fresh(course: Course, options: argparse.Namespace) -> int:
    folder = _existing_folder(course, options.folder)
    copy = workfolder.fresh_copy(course, options.lesson, folder)
    print(f"The fresh copy is {copy}. Nothing else was changed.")
    return PASSED


def upgrade(course: Course, options: argparse.Namespace) -> int:
    from lessontutor.work import upgrading

    lesson, folder = options.lesson, options.folder
    if lesson and not folder and as_path(lesson).is_dir():
        folder, lesson = as_path(lesson), None
    changed, report = upgrading.upgrade(course, _existing_folder(course, folder), lesson)
    print("\n".join(report))
    if changed:
        print(upgrading.REOPEN)
    return PASSED


def grade(course: Course, options: argparse.Namespace) -> int:
    print(grading.run(course, options))
    return PASSED


def review(course: Course, options: argparse.Namespace) -> int:
    from lessontutor.teaching.review import notes_on, review

    exercises = read_lesson(options.file.resolve()).exercises
    faults = [f"{each.id}: {fault}" for each in exercises for fault in review(each)]
    faults += [
        f"{each.id}: The course has an exercise with this id, and a pass would count for both."
        for each in exercises
        if course.exercises.get(each.id, each) is not each
    ]
    print("\n".join(faults) or f"No fault was found in {counted(len(exercises), 'exercise')}.")
    for each in exercises:
        for note in notes_on(each):
            print(f"A note on {each.id}: {note}")
    return FAILED if faults else PASSED


def handout(course: Course, options: argparse.Namespace) -> int:
    from lessontutor.teaching.handout import hand_out

    file, notebook, left_out = hand_out(course, options.file.resolve(), options.out)
    if left_out:
        print("These cells of your notebook are left out:", *left_out, sep="\n  ")
    print(f"Give your students {file} and {notebook}. They go into the work folder.")
    return PASSED


COMMANDS: dict[str, Callable[[Course, argparse.Namespace], int]] = {
    command.__name__: command
    for command in (start, check, progress, fresh, upgrade, grade, review, handout)
}


def _existing_folder(course: Course, folder: Path | None) -> Path:
    folder = folder or workfolder.default_folder(course)
    if not folder.is_dir():
        raise WrongCall(f"There is no folder {folder}. Name your folder, or run '{course.name}'.")
    return folder


def _parser(course: Course) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=course.name, description="A course in Jupyter notebooks. With no command, it starts."
    )
    parser.add_argument("--version", action="version", version=_version(course))
    parser.set_defaults(exercises=[])
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, words: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=words, description=words, allow_abbrev=False)

    # FOLDER is not declared, since argparse would take the 8899 of `--port 8899` for it.
    sub = command("start", "bring the lessons into a folder and open JupyterLab there")
    sub.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    sub.usage = "%(prog)s [-h] [--no-launch] [FOLDER]"
    sub.epilog = (
        f"FOLDER is your work folder (default: {workfolder.DEFAULT_NAME}). "
        "Other options go to JupyterLab, as in --port 8899 or --no-browser."
    )

    sub = command("check", "check one file; exit with 0 for a pass and 1 for a fail")
    sub.add_argument("exercise", metavar="EXERCISE", help="its id, as in its lesson's check")
    sub.add_argument("file", metavar="FILE", type=as_path, help="a Python file")
    sub.add_argument("--json", action="store_true", help="give the verdict as JSON")
    _add_exercises(sub)
    _add_trusted(sub)

    sub = command("progress", "show what is passed and where to go on")
    _add_folder(sub)
    _add_exercises(sub)

    sub = command("fresh", "add an untouched copy of one lesson, and keep the old one")
    sub.add_argument("lesson", metavar="LESSON", help="its number or its name")
    _add_folder(sub)

    sub = command("upgrade", "get the new edition of your lessons, with your answers")
    sub.add_argument("lesson", metavar="LESSON", nargs="?", help="its number (default: all)")
    _add_folder(sub)

    sub = command("grade", "grade a class")
    _add_exercises(sub)
    _add_trusted(sub)
    grading.add_options(sub)

    sub = command("review", "say what is wrong with your own exercises; exit with 1 if any")
    sub.add_argument("file", metavar="FILE", type=as_path, help="your Python file of exercises")

    sub = command("handout", "make the students' copy of your exercises")
    sub.add_argument("file", metavar="FILE", type=as_path, help="your Python file of exercises")
    sub.add_argument(
        "--out", metavar="FOLDER", type=as_path, required=True, help="for the two files"
    )
    return parser


def _add_folder(parser: argparse.ArgumentParser) -> None:
    words = f"your work folder (default: {workfolder.DEFAULT_NAME})"
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=as_path, help=words)


def _add_exercises(parser: argparse.ArgumentParser) -> None:
    words = "a teacher's own file of exercises; may be repeated"
    parser.add_argument(
        "--exercises", metavar="FILE", action="append", default=[], type=as_path, help=words
    )


def _add_trusted(parser: argparse.ArgumentParser) -> None:
    words = "run the code outside the sandbox, with your rights; for matplotlib and the like"
    parser.add_argument("--trusted", action="store_true", help=words)


def _version(course: Course) -> str:
    try:
        return version(course.name)
    except PackageNotFoundError:
        return f"{course.name} is not installed, so it has no version."

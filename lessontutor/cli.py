"""The `chesslessons` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from functools import reduce
from importlib.metadata import version
from pathlib import Path

from lessontutor.exercises.course import Course, read_lesson
from lessontutor.faults import WrongCall, own_up
from lessontutor.grading import command as grading
from lessontutor.work import launch, workfolder

PASSED, FAILED, WRONG_CALL, OUR_FAULT, INTERRUPTED = 0, 1, 2, 3, 130
COMMANDS = ("start", "check", "progress", "fresh", "upgrade", "grade", "review", "handout")


def main(course: Course, argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # An old Windows console cannot show every name or sign, and must not crash on one.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        call = _parse(list(sys.argv[1:] if argv is None else argv))
        call.course = course
        return int(call.run(call))
    except WrongCall as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(
            f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.", file=sys.stderr
        )
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        print(own_up(error, "this command"), file=sys.stderr)
        return OUR_FAULT
    return WRONG_CALL


def start(call: argparse.Namespace) -> int:
    from lessontutor.work import upgrading

    folder = call.folder or workfolder.default_folder(call.course)
    if folder.is_file():
        raise WrongCall(f"{folder} is a file. Name a folder for your lessons, or name none.")
    news = upgrading.start(call.course, folder)
    print(f"Your lessons are in {folder.resolve()}.", "\n".join(news), flush=True)
    if not call.no_launch:
        print("JupyterLab is starting. Keep this window open; Ctrl+C stops it.", flush=True)
        launch.open_lab(call.course, folder, call.for_jupyter)
    return PASSED


def check(call: argparse.Namespace) -> int:
    from lessontutor.checking.judge import judge_file
    from lessontutor.hosts import open_host

    exercise = _course(call).find(call.exercise)
    with open_host(call.course.helpers, call.trusted) as host:
        verdict = judge_file(exercise, call.file, host)
    fields = ("passed", "attempted", "mistake", "message")
    report = {field: getattr(verdict, field) for field in fields}
    print(json.dumps(report) if call.json else verdict.text())
    if not verdict.judged:
        return WRONG_CALL if verdict.is_refused else OUR_FAULT
    return PASSED if verdict.passed else FAILED


def progress(call: argparse.Namespace) -> int:
    from lessontutor.work.standing import as_text, read_standing

    print(as_text(read_standing(_course(call), _existing_folder(call, call.folder))))
    return PASSED


def fresh(call: argparse.Namespace) -> int:
    copy = workfolder.fresh_copy(call.course, call.lesson, _existing_folder(call, call.folder))
    print(f"The fresh copy is {copy}. Nothing else was changed.")
    return PASSED


def upgrade(call: argparse.Namespace) -> int:
    from lessontutor.work import upgrading

    lesson, folder = call.lesson, call.folder
    if lesson and not folder and _path(lesson).is_dir():
        lesson, folder = None, _path(call.lesson)
    changed, report = upgrading.upgrade(call.course, _existing_folder(call, folder), lesson)
    print("\n".join(report + [upgrading.REOPEN] * bool(changed)))
    return PASSED


def grade(call: argparse.Namespace) -> int:
    print(grading.run(_course(call), call))
    return PASSED


def review(call: argparse.Namespace) -> int:
    from lessontutor.teaching.review import notes_on, review
    from lessontutor.words import counted

    exercises = read_lesson(call.file.resolve()).exercises
    faults = [f"{each.id}: {fault}" for each in exercises for fault in review(each)]
    faults += [
        f"{each.id}: The course has an exercise with this id, and a pass would count for both."
        for each in exercises
        if call.course.exercises.get(each.id, each) is not each
    ]
    print("\n".join(faults) or f"No fault was found in {counted(len(exercises), 'exercise')}.")
    for each in exercises:
        print(*(f"A note on {each.id}: {note}\n" for note in notes_on(each)), sep="", end="")
    return FAILED if faults else PASSED


def handout(call: argparse.Namespace) -> int:
    from lessontutor.teaching.handout import hand_out

    file, notebook = hand_out(call.file.resolve(), call.out)
    print(f"Give your students {file} and {notebook}. They go into the work folder.")
    return PASSED


def _course(call: argparse.Namespace) -> Course:
    course: Course = call.course
    return reduce(Course.with_file, call.exercises, course)


def _existing_folder(call: argparse.Namespace, folder: Path | None) -> Path:
    folder = folder or workfolder.default_folder(call.course)
    if not folder.is_dir():
        raise WrongCall(f"There is no folder {folder}. Name your folder, or run 'chesslessons'.")
    return folder


def _parse(words: list[str]) -> argparse.Namespace:
    if not words or words[0] not in (*COMMANDS, "-h", "--help", "--version"):
        words = ["start", *words]
        if _is_mistyped_command(words[1:2]):
            raise WrongCall(
                f"'{words[1]}' is not a command. The commands are {', '.join(COMMANDS)}. "
                f"For a folder with that name, write: chesslessons start {words[1]}"
            )
    for_jupyter: list[str] = []
    if words[0] == "start":
        words, for_jupyter = launch.split_options(words, ours=("--no-launch", "-h", "--help"))
    return _parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))


def _is_mistyped_command(first: list[str]) -> bool:
    """'chesslessons progres' should not make a folder full of lessons."""
    return any(
        word.isalpha()
        and not Path(word).is_dir()
        and get_close_matches(word.lower(), (*COMMANDS, "help"), cutoff=0.8)
        for word in first
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chesslessons",
        description="A first Python course on a chessboard. With no command, it starts.",
    )
    parser.add_argument("--version", action="version", version=version("chesslessons"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, words: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=words, description=words, allow_abbrev=False)
        sub.set_defaults(run=run)
        if run in (check, progress, grade):
            words = "a teacher's own file of exercises; may be repeated"
            sub.add_argument(
                "--exercises", metavar="FILE", action="append", default=[], type=_path, help=words
            )
        if run in (check, grade):
            words = (
                "run the code outside the sandbox, with your rights; for matplotlib and the like"
            )
            sub.add_argument("--trusted", action="store_true", help=words)
        return sub

    def add_folder(sub: argparse.ArgumentParser) -> None:
        words = f"your work folder (default: {workfolder.DEFAULT_NAME})"
        sub.add_argument("folder", metavar="FOLDER", nargs="?", type=_path, help=words)

    sub = command("start", start, "bring the lessons into a folder and open JupyterLab there")
    add_folder(sub)
    sub.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    sub.epilog = "Other options go to JupyterLab, as in --port 8899 or --no-browser."

    sub = command("check", check, "check one file; exit with 0 for a pass and 1 for a fail")
    sub.add_argument("exercise", metavar="EXERCISE", help="its id, such as knight-move")
    sub.add_argument("file", metavar="FILE", type=_path, help="a Python file")
    sub.add_argument("--json", action="store_true", help="give the verdict as JSON")

    add_folder(command("progress", progress, "show what is passed and where to go on"))

    sub = command("fresh", fresh, "add an untouched copy of one lesson, and keep the old one")
    sub.add_argument("lesson", metavar="LESSON", help="its number or its name")
    add_folder(sub)

    sub = command("upgrade", upgrade, "get the new edition of your lessons, with your answers")
    sub.add_argument("lesson", metavar="LESSON", nargs="?", help="its number (default: all)")
    add_folder(sub)

    grading.add_options(command("grade", grade, "grade a class"))

    sub = command("review", review, "say what is wrong with your own exercises; exit with 1 if any")
    sub.add_argument("file", metavar="FILE", type=_path, help="your Python file of exercises")

    sub = command("handout", handout, "make the students' copy of your exercises")
    sub.add_argument("file", metavar="FILE", type=_path, help="your Python file of exercises")
    sub.add_argument("--out", metavar="FOLDER", type=_path, required=True, help="for the two files")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()

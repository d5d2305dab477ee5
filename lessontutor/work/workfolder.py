"""The learner's own copy of the lessons. Nothing here writes over a file that holds work."""

import json
import os
import re
from contextlib import closing, suppress
from pathlib import Path

from lessontutor import files
from lessontutor.exercises.course import Course
from lessontutor.faults import WrongCall
from lessontutor.work.editions import is_released_file, stamp, stamp_of, writing
from lessontutor.work.saved import cells_of

DEFAULT_NAME = "my-lessons"


def course_files(course: Course) -> list[Path]:
    """The lessons and the data that they read, as paths from the top of a work folder."""
    top = course.originals
    paths = (path.relative_to(top) for path in top.rglob("*") if path.is_file())
    # Running a lesson where it lies leaves checkpoints, programs and a record of progress.
    return sorted(
        path
        for path in paths
        if path.suffix not in (".py", ".jsonl")
        and not any(part.startswith((".", "__")) for part in path.parts)
    )


def lesson_names(course: Course) -> list[str]:
    return sorted(path.name for path in course.originals.glob("[!.]*.ipynb"))


def lesson_named(course: Course, words: str) -> str:
    """Give the file name of the lesson that is meant. '2', '1b' and 'knight moves' will do."""
    wanted = Path(words).name.lower().replace(" ", "_").replace("-", "_")
    number = re.fullmatch(r"0*(\d+[a-z]?)", wanted)
    pattern = f"^0*{number[1]}_" if number else re.escape(wanted)
    found = [name for name in lesson_names(course) if re.search(pattern, name)]
    if len(found) > 1:  # A lesson that is put in between takes no word away from an older one.
        found = [name for name in found if re.match(r"\d+_", name)]
    if len(found) != 1:
        listing = ", ".join(Path(name).stem for name in lesson_names(course))
        raise WrongCall(f"'{words}' does not name one lesson. Give its number: {listing}.")
    return found[0]


def original(course: Course, name: str) -> bytes:
    """Read an untouched lesson. One that a teacher has edited is stamped anew."""
    content = (course.originals / name).read_bytes()
    notebook = json.loads(content)
    if stamp_of(notebook, course).cells == writing(cells_of(notebook)):
        return content
    stamp(notebook, course)
    return json.dumps(notebook, indent=1).encode()


def default_folder(course: Course) -> Path:
    """The work folder that we are in, or else my-lessons in the current folder."""
    here = Path.cwd()
    if (here / DEFAULT_NAME).is_dir():
        return here / DEFAULT_NAME
    if here.resolve() == course.originals:
        return here.parent / DEFAULT_NAME
    if any((here / name).exists() for name in lesson_names(course)):
        return here
    inside = (folder for folder in (here, *here.parents) if folder.name == DEFAULT_NAME)
    return next(inside, here / DEFAULT_NAME)


def copy_missing(course: Course, folder: Path) -> list[str]:
    """Copy each course file that the folder lacks, and name them."""
    missing = [name for name in course_files(course) if not os.path.lexists(folder / name)]
    lessons = {}
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.suffix == ".ipynb":
            lessons[folder / name] = original(course, str(name))
        else:
            files.write_whole(folder / name, (course.originals / name).read_bytes())
    write_trusted(lessons)
    return [name.as_posix() for name in missing]


def renew_untouched(course: Course, folder: Path) -> list[str]:
    """Replace each file beside the lessons that is as an older edition gave it, and name them."""
    renewed = []
    for name in course_files(course):
        path = folder / name
        if name.suffix == ".ipynb" or not path.is_file():
            continue
        theirs, ours = path.read_bytes(), (course.originals / name).read_bytes()
        if theirs != ours and is_released_file(course, name.as_posix(), theirs):
            with suppress(PermissionError):  # A file that was made read-only is meant to stay.
                files.write_whole(path, ours)
                renewed.append(name.as_posix())
    return renewed


def fresh_copy(course: Course, lesson: str, folder: Path) -> Path:
    """Put an untouched copy of a lesson beside the learner's own."""
    name = lesson_named(course, lesson)
    path = folder / name
    copy = files.free_name(path, "_fresh") if os.path.lexists(path) else path
    write_trusted({copy: original(course, name)})
    return copy


def write_trusted(lessons: dict[Path, bytes], if_trusted: bytes | None = None) -> None:
    """Write lessons, signed so that JupyterLab shows their saved pictures and tables.

    A lesson that was made from the notebook `if_trusted` is signed only if that one is.
    """
    if lessons and not files.IN_BROWSER:
        _sign(lessons, if_trusted)
    for path, content in lessons.items():
        files.write_whole(path, content)


def _sign(lessons: dict[Path, bytes], if_trusted: bytes | None) -> None:
    import nbformat
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import NotebookNotary

    # An unsigned lesson still works, so a locked-down home folder must not stop the course.
    with suppress(OSError):
        Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
        notary = NotebookNotary(data_dir=jupyter_data_dir())
        with closing(notary.store):
            if not if_trusted or notary.check_signature(nbformat.reads(if_trusted, 4)):
                for content in lessons.values():
                    notary.sign(nbformat.reads(content, 4))

"""The learner's own copy of the lessons. Nothing here writes over a file that exists."""

from contextlib import closing, suppress
from itertools import count
from pathlib import Path

DEFAULT_NAME = "my-lessons"


def originals() -> Path:
    """The folder of untouched lessons: inside the package once installed, beside it in a clone."""
    package = Path(__file__).resolve().parents[1]
    packed = package / "notebooks"
    return packed if packed.is_dir() else package.parent / "notebooks"


def course_files() -> list[Path]:
    """The lessons and the data that they read, as paths from the top of a work folder."""
    paths = (path.relative_to(originals()) for path in originals().rglob("*") if path.is_file())
    # Running a lesson where it lies leaves checkpoints and programs, which belong to no course.
    return sorted(
        path
        for path in paths
        if path.suffix != ".py" and not any(part.startswith((".", "__")) for part in path.parts)
    )


def default_folder() -> Path:
    """The work folder that we are in, or else my-lessons in the current folder."""
    here = Path.cwd()
    if (here / DEFAULT_NAME).is_dir():
        return here / DEFAULT_NAME
    names = [path for path in course_files() if path.suffix == ".ipynb"]
    if here.resolve() == originals():
        return here.parent / DEFAULT_NAME
    if any((here / name).exists() for name in names):
        return here
    inside = (folder for folder in (here, *here.parents) if folder.name == DEFAULT_NAME)
    return next(inside, here / DEFAULT_NAME)


def copy_missing(folder: Path) -> list[Path]:
    """Copy each course file that the folder lacks, and list the copies."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = [
        folder / name
        for name in course_files()
        if write_new(folder / name, (originals() / name).read_bytes())
    ]
    trust([path for path in copies if path.suffix == ".ipynb"])
    return copies


def fresh_copy(lesson: str, folder: Path) -> Path:
    """Put an untouched copy of a lesson beside the learner's own. '2' and '02_knight' will do."""
    names = [path for path in course_files() if path.suffix == ".ipynb"]
    wanted = Path(lesson).name.lower().replace(" ", "_").replace("-", "_")
    if wanted.isdecimal():
        found = [name for name in names if name.name.startswith(f"{int(wanted):02}_")]
    else:
        found = [name for name in names if wanted in name.name]
    if len(found) != 1:
        listing = ", ".join(name.stem for name in names)
        raise ValueError(f"'{lesson}' does not name one lesson. Give its number: {listing}.")
    copy = write_beside(folder / found[0], (originals() / found[0]).read_bytes(), "fresh")
    trust([copy])
    return copy


def write_beside(path: Path, content: bytes, label: str) -> Path:
    """Write to `path` if it is free, or else to name_label.ext, name_label_2.ext and so on."""
    free = path
    numbers = count(1)
    while not write_new(free, content):
        number = next(numbers)
        free = path.with_stem(f"{path.stem}_{label}" + (f"_{number}" if number > 1 else ""))
    return free


def write_new(path: Path, content: bytes) -> bool:
    """Write a file unless its name is taken, and say whether it was written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() or path.is_symlink():
        return False
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # Half a lesson would pass for the learner's work, and never be replaced.
        raise
    return True


def trust(notebooks: list[Path]) -> None:
    """Sign untouched lessons, so that JupyterLab shows their saved pictures and tables."""
    if not notebooks:
        return
    import nbformat
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import NotebookNotary

    # An unsigned lesson still works, so a locked-down home folder must not stop the course.
    with suppress(OSError):
        Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
        notary = NotebookNotary(data_dir=jupyter_data_dir())
        with closing(notary.store):
            for path in notebooks:
                notary.sign(nbformat.reads(path.read_text(encoding="utf-8"), as_version=4))

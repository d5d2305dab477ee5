"""Build the reading edition: python -m scripts.book FOLDER [--repository URL]"""

import argparse
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from lessontutor.faults import WrongCall
from scripts.book import folder, pages
from scripts.book.repository import Repository


def build(target: Path, repository: Repository | None) -> None:
    """Build elsewhere first, so that a failure leaves an earlier edition as it is."""
    folder.earlier_build(target)
    if not all(map(find_spec, ("sphinx", "myst_parser", "furo"))):
        raise WrongCall("Sphinx is missing. Run: uv run --group book python -m scripts.book FOLDER")
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        pages.write_all(source, repository)
        options = ["--quiet", "--fail-on-warning", f"--conf-dir={Path(__file__).parent}"]
        options += [f"--doctree-dir={Path(scratch, 'doctrees')}"]
        options += ["--define", f"html_extra_path={source / pages.FILES}"]
        command = [sys.executable, "-m", "sphinx", *options, str(source), str(site)]
        if subprocess.run(command, cwd=Path(__file__).parents[2]).returncode:
            raise WrongCall("Nothing was written. Mend what Sphinx names above, and try again.")
        folder.place(site, target)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m scripts.book", description="Build the course as a website."
    )
    parser.add_argument(
        "folder", metavar="FOLDER", type=Path, help="new, empty or an earlier build"
    )
    parser.add_argument("--repository", metavar="URL", help="its public address, for Binder links")
    given = parser.parse_args()
    try:
        build(given.folder, None if given.repository is None else Repository.at(given.repository))
    except WrongCall as problem:
        sys.exit(str(problem))
    except OSError as problem:
        sys.exit(f"The reading edition could not be written: {problem}")
    print(f"The reading edition is ready. Open {given.folder / 'index.html'}")


if __name__ == "__main__":
    main()

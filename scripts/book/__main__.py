"""Build the reading edition: python -m scripts.book FOLDER [--live] [--repository URL]"""

import argparse
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from lessontutor.faults import WrongCall
from scripts.book import folder, pages
from scripts.book.repository import Repository


def build(target: Path, repository: Repository | None, is_live: bool, pyodide: str | None) -> None:
    """Build elsewhere first, so that a failure leaves an earlier edition as it is."""
    folder.earlier_build(target)
    if not all(map(find_spec, ("sphinx", "myst_parser", "furo"))):
        raise WrongCall("Sphinx is missing. Run: uv run --group book python -m scripts.book FOLDER")
    if is_live and not find_spec("jupyterlite_pyodide_kernel"):
        raise WrongCall("JupyterLite is missing. Add `--group live` after `uv run`.")
    if pyodide and not is_live:
        raise WrongCall("--pyodide is for the live notebooks. Add --live.")
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        if is_live:
            from scripts.live import site as live

            live.build(site / pages.LIVE, pyodide)
        pages.write_all(source, repository, is_live)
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
    parser.add_argument("--live", action="store_true", help="add notebooks that run in a browser")
    parser.add_argument(
        "--pyodide", metavar="PLACE", help="a folder or address of the full Pyodide, for matplotlib"
    )
    given = parser.parse_args()
    try:
        repository = None if given.repository is None else Repository.at(given.repository)
        build(given.folder, repository, given.live, given.pyodide)
    except WrongCall as problem:
        sys.exit(str(problem))
    except OSError as problem:
        sys.exit(f"The reading edition could not be written: {problem}")
    print(f"The reading edition is ready. Open {given.folder / 'index.html'}")
    if given.live:
        print(
            f"The live notebooks need a host. To try them: python -m http.server -d {given.folder}"
        )


if __name__ == "__main__":
    main()

"""Write what Sphinx reads: a front page, a page for each lesson, and the glossary."""

from pathlib import Path

import nbformat

from chesslessons.exercises.course import COURSE
from lessontutor.work.workfolder import course_files, original
from scripts.book import glossary, lessons, sections
from scripts.book.markup import fenced, html
from scripts.book.repository import Repository
from scripts.refresh import NOTEBOOKS

FILES = "files"
"""The folder whose content goes into the site as it is: pictures and downloads."""
LIVE = "live"
"""The site's folder with the notebooks that run in the browser."""


def write_all(source: Path, repository: Repository | None, is_live: bool) -> None:
    for name in course_files(COURSE):
        copy, path = source / FILES / "notebooks" / name, COURSE.originals / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(original(COURSE, path.name) if path in NOTEBOOKS else path.read_bytes())
    words = (COURSE.originals / "glossary.md").read_text(encoding="utf-8")
    pages = {"index": front_page(repository, is_live), "glossary": glossary.page(words)}
    for path in NOTEBOOKS:
        blocks = lesson_page(path, source / FILES, repository, is_live)
        marked = sections.marked(blocks, glossary.words_of(path.name, words))
        pages[path.stem] = "\n\n".join(marked) + "\n"
    for page, text in pages.items():
        (source / f"{page}.md").write_text(text, encoding="utf-8")


def lesson_page(path: Path, files: Path, repository: Repository | None, is_live: bool) -> list[str]:
    opening, *rest = lessons.blocks(nbformat.read(path, as_version=4).cells, files)
    title, _, question = opening.partition("\n")
    ways = _download(path.name, "download the notebook")
    if repository:
        ways = f'<a href="{repository.binder_link(path.name)}">open it on Binder</a>, or {ways}'
    here = f'<a href="{_live(path.name)}">Run this lesson in your browser</a>. Or {ways}.'
    note = (
        '<p class="book-ways">This page is for reading. '
        f"{here if is_live else f'To run the lesson, {ways}.'} The download "
        'needs <a href="index.html#run-the-lessons">the course installed on a computer</a>.</p>'
    )
    return [title, html(note), question, *rest]


def front_page(repository: Repository | None, is_live: bool) -> str:
    names = [*(path.stem for path in NOTEBOOKS), "glossary"]
    beside = [name for name in course_files(COURSE) if name.suffix != ".ipynb"]
    binder, copy = "", "Get a copy of the course's repository, from whoever gave you this link."
    if repository:
        copy = f"Download or clone [the course's repository]({repository.address})."
        binder = (
            f"**On a borrowed computer.** [Open the course on Binder]"
            f"({repository.binder_link(NOTEBOOKS[0].name)}). You install nothing, but it can take "
            "some minutes to start. Binder throws your work away when you leave, so "
            f"[keep your work]({NOTEBOOKS[0].stem}.md#Keep-your-work) first."
        )
    live = (
        f'**In your browser.** <a href="{_live(NOTEBOOKS[0].name)}">Start the first lesson</a>. '
        "You install nothing, and need no account. Python runs in your browser, and your work "
        f'stays there. Its software has <a href="{LIVE}/licences.html">its own licences</a>.'
    )
    template = Path(__file__).with_name("index.md").read_text(encoding="utf-8")
    return template.format(
        first=f"{NOTEBOOKS[0].stem}.md",
        contents=fenced("{toctree}", "\n".join([":maxdepth: 1", "", *names])),
        live=live if is_live else "",
        binder=binder,
        copy=copy,
        beside=" and ".join(_download(name.as_posix(), name.name) for name in beside),
    )


def _live(notebook: str) -> str:
    return f"{LIVE}/lab/index.html?path={notebook}"


def _download(name: str, words: str) -> str:
    return f'<a href="notebooks/{name}" download>{words}</a>'

"""The examples in the README and the docs work, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import chesslessons
from chesslessons.exercises.course import COURSE
from tests.notebooks.lessons import NOTEBOOKS, read

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", text(page), re.S)


def test_the_readmes_examples_run():
    result = doctest.testfile(str(PAGES[0]), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", ["docs/developing.md", "docs/library.md"])
def test_the_manuals_examples_run(page):
    assert python_blocks(page)
    for block in python_blocks(page):
        exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)', text(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_files_and_functions_that_the_way_of_a_check_names_exist():
    named = re.findall(r"`(\w+)` in\s+`([\w/]+\.py)`", text("docs/developing.md"))
    assert len(named) > 6
    for name, file in named:
        assert re.search(rf"^(def )?{name}\b", text(f"lessontutor/{file}"), re.M), name


def test_every_public_name_exists_and_is_listed():
    for name in chesslessons.__all__:
        assert callable(getattr(chesslessons, name))
        assert f"`{name}`" in text("docs/library.md")


def test_the_teaching_guide_gives_each_lessons_own_minutes():
    table = re.findall(r"^\| \d+[a-e]? [^|]+ \| (\d+) \|", text("docs/teaching.md"), re.M)
    lessons = ["\n".join(cell.source for cell in read(path).cells) for path in NOTEBOOKS]
    assert table == [re.search(r"about (\d+) minutes", lesson)[1] for lesson in lessons]


def test_the_plan_for_a_term_has_every_lesson_once_and_after_those_that_it_needs():
    weeks = re.findall(r"^\| \d+ \| ([\w, ]+) \| ?(\w*) \|[^|]*\|$", text("docs/teaching.md"), re.M)
    order = re.findall(r"\w+", " ".join(map(" ".join, weeks[-14:])))
    names = {lesson: lesson.number.removeprefix("0") for lesson in COURSE.lessons}
    assert sorted(order) == sorted(names.values())
    for lesson, name in names.items():
        assert {names[each] for each in COURSE.needed_by(lesson)} <= {*order[: order.index(name)]}

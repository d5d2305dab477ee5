"""Notes, cells and changes in lesson 02 of both formats reach an edition that splits it in two."""

import zipfile
from copy import deepcopy
from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from chesslessons.exercises.course import COURSE
from lessontutor.work.carrying import VERSION
from lessontutor.work.editions import stamp
from lessontutor.work.standing import read_standing
from lessontutor.work.upgrading import start, upgrade
from tests.released.fixtures import HERE, lesson
from tests.work.test_upgrading import contents, sources

FIRST, SECOND = "02_knight_moves.ipynb", "02b_second_half.ipynb"
EARLY, LATE = "columns-apart", "knight-move"
PICTURE = {"board.png": {"image/png": "AAAA"}}


def second_format():
    with zipfile.ZipFile(HERE / "second.zip") as archive:
        return nbformat.reads(archive.read(f"work/{FIRST}"), 4)


def place_of(name, notebook):
    marks = [cell.metadata.get("chesslessons", {}).get("exercise") for cell in notebook.cells]
    return marks.index(name)


def split(folder, rewrite=lambda cell: None):
    """Make a course of lesson 02 as it was released, cut in two below the exercise EARLY."""
    whole = second_format()
    for cell in whole.cells:
        if name := cell.metadata.get("chesslessons", {}).get("exercise"):
            cell.update(source=COURSE.find(name).cell(COURSE.find(name).starter), outputs=[])
        else:
            rewrite(cell)
    cut = place_of(EARLY, whole) + 1
    opening = [new_markdown_cell("# The second half"), deepcopy(whole.cells[1])]
    folder.mkdir()
    for name, cells in {FIRST: whole.cells[:cut], SECOND: opening + whole.cells[cut:]}.items():
        half = new_notebook(cells=cells)
        stamp(half, COURSE)
        nbformat.write(half, folder / name)
    return replace(COURSE, originals=folder)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return split(tmp_path_factory.mktemp("course") / "originals")


@pytest.fixture(params=[1, 2], ids="format {}".format)
def old(request):
    return lesson(FIRST, solved=True) if request.param == 1 else second_format()


def add(notebook, name, *cells, below=True):
    place = place_of(name, notebook) + below
    notebook.cells[place:place] = cells


def around(path, name, first, last):
    place = place_of(name, nbformat.read(path, 4))
    return sources(path)[place + first : place + last + 1]


def save(notebook, folder, name=FIRST):
    folder.mkdir(exist_ok=True)
    nbformat.write(notebook, folder / name)
    return folder


def test_each_cell_stands_where_it_stood_and_the_report_counts_it(old, course, tmp_path):
    note = new_markdown_cell("![](attachment:board.png)", attachments=PICTURE)
    add(old, EARLY, new_markdown_cell("To do"), new_code_cell("mine = 5"))
    add(old, LATE, new_markdown_cell("To do"), note, new_raw_cell("<b>"), below=False)
    add(old, LATE, new_code_cell("print(mine)"), new_code_cell(), new_code_cell('starter("x")'))
    old.cells.insert(0, new_markdown_cell("Ann's copy"))
    report = " ".join(upgrade(course, save(old, tmp_path))[1])
    assert sources(tmp_path / FIRST)[0] == "Ann's copy"
    assert around(tmp_path / FIRST, EARLY, 1, 2) == ["To do", "mine = 5"]
    near = around(tmp_path / SECOND, LATE, -5, 2)
    assert near[near.index("To do") :][:3] == ["To do", note.source, "<b>"]
    assert near[-2:] == ["mine = 5", "print(mine)"]
    second = nbformat.read(tmp_path / SECOND, 4)
    assert [cell.attachments for cell in second.cells if "attachments" in cell] == [PICTURE]
    assert 'starter("x")' not in sources(tmp_path / SECOND)
    assert "2 notes and 1 added code cell carried" in report
    assert "3 notes and 1 added code cell carried" in report
    once = contents(tmp_path)
    assert upgrade(course, tmp_path)[0] == [] and contents(tmp_path) == once


@pytest.mark.parametrize("is_rewritten", [False, True])
def test_what_was_written_in_any_cell_of_ours_comes_along_once(old, tmp_path, is_rewritten):
    def rewrite(cell):
        cell.source += "\n# New" * is_rewritten

    course, written = split(tmp_path / "originals", rewrite), []
    for index, cell in list(enumerate(old.cells))[::2]:
        written.append(f"# Mine, {index}.")
        cell.source += ("\n", "  ")[index % 4 // 2] + written[-1]
    work = save(old, tmp_path / "work")
    upgrade(course, work)
    text = "\n".join(sources(work / FIRST) + sources(work / SECOND))
    assert [words for words in written if words not in text] == []
    ours = "\n".join(sources(course.originals / FIRST) + sources(course.originals / SECOND))
    assert text.count("\n# New") == ours.count("\n# New")
    cells = [cell for name in (FIRST, SECOND) for cell in nbformat.read(work / name, 4).cells]
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert all(prose.count(words) <= 1 for words in written)


def test_a_changed_cell_replaces_ours_unless_ours_has_changed_too(tmp_path):
    old = second_format()
    kept, added, changed = [c for c in old.cells if c.cell_type == "markdown"][:3]
    ids, new_texts = (added.id, changed.id), [f"{c.source} New." for c in (added, changed)]

    def rewrite(cell):
        if cell.id in ids:
            cell.source += " New."

    kept.source += " Mine."
    added.source += "\n\nMy own line."
    changed.source += " Mine."
    work = save(old, tmp_path / "work")
    upgrade(split(tmp_path / "originals", rewrite), work)
    now = sources(work / FIRST)
    assert now[0] == kept.source and kept.source.removesuffix(" Mine.") not in now
    assert now[now.index(new_texts[0]) + 1] == "My own line."
    assert now[now.index(new_texts[1]) + 1 :][:2] == [VERSION, changed.source]


def test_a_note_beside_a_changed_text_is_not_called_a_change(old, course, tmp_path):
    old.cells[place_of(EARLY, old) - 1].source += " Why?"
    add(old, EARLY, new_markdown_cell("To do"))
    assert "1 changed cell and 1 note carried" in upgrade(course, save(old, tmp_path))[1][-1]


def test_a_note_that_was_carried_and_then_deleted_does_not_come_back(old, course, tmp_path):
    add(old, LATE, new_markdown_cell("Ask about this"))
    start(course, save(old, tmp_path, "02_knight_moves_restored.ipynb"))
    upgrade(course, tmp_path)
    second = nbformat.read(tmp_path / SECOND, 4)
    del second.cells[sources(tmp_path / SECOND).index("Ask about this")]
    save(second, tmp_path, SECOND)
    assert read_standing(course, tmp_path).outdated == []


def test_a_second_upgrade_brings_each_note_as_it_is_by_then(old, course, tmp_path):
    add(old, LATE, new_markdown_cell("First thought"))
    work = save(old, tmp_path / "work")
    upgrade(course, work)
    second = nbformat.read(work / SECOND, 4)
    second.cells[sources(work / SECOND).index("First thought")].source = "Second thought"
    save(second, work, SECOND)
    upgrade(split(tmp_path / "later", lambda cell: cell.update(source=cell.source + " #")), work)
    assert [text for text in sources(work / SECOND) if text.endswith(" thought")] == [
        "Second thought"
    ]


def test_a_notebook_of_their_own_is_not_taken_for_a_lesson(course, tmp_path):
    mine = new_notebook(cells=[lesson(FIRST).cells[1], new_markdown_cell("My project")])
    upgrade(course, save(mine, tmp_path, "project.ipynb"))
    assert sources(tmp_path / FIRST) == sources(course.originals / FIRST)


def test_no_output_stays_that_was_made_without_their_code(old, tmp_path):
    def rewrite(cell):
        if cell.cell_type == "code":
            cell.source = "columns_apart('a1', 'b3')"

    work = save(old, tmp_path / "work")
    upgrade(split(tmp_path / "originals", rewrite), work)
    second = nbformat.read(work / SECOND, 4)
    made = next(i for i, cell in enumerate(second.cells) if "def columns_apart" in cell.source)
    assert not any(cell.get("outputs") for cell in second.cells[made:])

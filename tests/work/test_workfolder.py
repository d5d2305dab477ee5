import nbformat
import pytest
from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from chesslessons.exercises.course import COURSE
from lessontutor.work import workfolder
from lessontutor.work.workfolder import copy_missing, default_folder, fresh_copy

FIRST, SECOND = (lesson.notebook for lesson in COURSE.lessons[:2])


def is_trusted(path):
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    try:
        return notary.check_signature(nbformat.read(path, as_version=4))
    finally:
        notary.store.close()


def test_a_new_folder_gets_every_lesson_trusted(tmp_path):
    copy_missing(COURSE, tmp_path / "new" / "folder")
    for lesson in COURSE.lessons:
        assert is_trusted(tmp_path / "new" / "folder" / lesson.notebook)


def test_an_upgrade_adds_lessons_and_neither_touches_nor_trusts_the_rest(tmp_path):
    copy_missing(COURSE, tmp_path)
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / FIRST)
    mine = (tmp_path / FIRST).read_bytes()
    (tmp_path / SECOND).unlink()
    assert copy_missing(COURSE, tmp_path) == [SECOND]
    assert (tmp_path / FIRST).read_bytes() == mine
    assert not is_trusted(tmp_path / FIRST)


def test_lessons_are_copied_where_jupyter_cannot_keep_signatures(tmp_path, monkeypatch):
    (tmp_path / "taken").touch()
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "taken"))
    assert FIRST in copy_missing(COURSE, tmp_path / "work")


@pytest.mark.parametrize("name", ["1", "01", "square names", SECOND])
def test_a_fresh_copy_keeps_the_old_one(tmp_path, name):
    (tmp_path / SECOND).write_bytes(b"mine")
    copies = [fresh_copy(COURSE, name, tmp_path), fresh_copy(COURSE, name, tmp_path)]
    assert [copy.stem for copy in copies] == ["01_square_names_fresh", "01_square_names_fresh_2"]
    assert copies[1].read_bytes() == (COURSE.originals / SECOND).read_bytes()
    assert (tmp_path / SECOND).read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["42", "", "moves"])
def test_a_fresh_copy_needs_one_lesson(tmp_path, name):
    with pytest.raises(ValueError, match="Give its number: 00_start_here"):
        fresh_copy(COURSE, name, tmp_path)


@pytest.mark.parametrize(
    ("made", "current", "expected"),
    [
        ("", "", "my-lessons"),
        ("chess", "chess", "chess"),
        ("my-lessons", "my-lessons/notes", "my-lessons"),
    ],
)
def test_the_default_folder_is_never_inside_another(tmp_path, monkeypatch, made, current, expected):
    if made:
        copy_missing(COURSE, tmp_path / made)
    (tmp_path / current).mkdir(exist_ok=True)
    monkeypatch.chdir(tmp_path / current)
    assert default_folder(COURSE) == tmp_path / expected


def test_the_originals_are_not_a_work_folder(monkeypatch):
    monkeypatch.chdir(COURSE.originals)
    assert default_folder(COURSE) == COURSE.originals.parent / workfolder.DEFAULT_NAME

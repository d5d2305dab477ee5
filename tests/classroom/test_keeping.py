import io
import zipfile

import pytest

from chesslessons.classroom import keeping
from chesslessons.classroom.keeping import pack, restore
from chesslessons.classroom.workfolder import copy_missing, originals
from chesslessons.exercises.course import find_exercise
from tests.classroom.samples import RIGHT, notebook, write_files, zip_of

LESSON = "00_start_here.ipynb"
WORK = {LESSON: notebook("squares = 64"), "knight_move.py": RIGHT, "games/täna.pgn": "1. e4"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def new(tmp_path):
    copy_missing(tmp_path / "new")
    return write_files(tmp_path / "new", {"knight_move.py": find_exercise("knight-move").starter})


def test_work_comes_back_into_an_untouched_folder(tmp_path, new):
    copy_missing(tmp_path / "old")
    expected = contents(write_files(tmp_path / "old", WORK))
    write_files(tmp_path / "old", {".ipynb_checkpoints/x": "", "chess-lessons-backup-1.zip": ""})
    content, problems = pack(tmp_path / "old")
    assert problems == []
    assert len(restore(content, "b.zip", new)) == len(WORK)
    assert contents(new) == expected


def test_both_are_kept_when_both_hold_work_and_a_second_try_adds_nothing(new):
    before = contents(write_files(new, {LESSON: notebook("mine"), "knight_move.py": "print(1)"}))
    assert "The one here is kept too" in restore(zip_of(WORK), "b.zip", new)[0]
    after = contents(new)
    assert before.items() <= after.items()
    assert after["knight_move_restored.py"] == RIGHT.encode()
    assert after["00_start_here_restored.ipynb"] == WORK[LESSON].encode()
    assert restore(zip_of(WORK), "b.zip", new) == []
    assert contents(new) == after


def test_the_open_notebook_is_not_replaced(new):
    restore(zip_of(WORK), "b.zip", new, in_use=new / LESSON)
    assert (new / LESSON).read_bytes() == (originals() / LESSON).read_bytes()
    assert (new / "00_start_here_restored.ipynb").exists()


def test_a_backup_that_was_zipped_again_lands_in_the_same_place(new):
    restore(zip_of({f"backup/{name}": text for name, text in WORK.items()}), "b.zip", new)
    assert (new / "knight_move.py").read_bytes() == RIGHT.encode()


def test_a_zip_cannot_write_outside_the_folder(tmp_path):
    files = {"../a.py": "1", f"{tmp_path}/b.py": "1", "..\\c.py": "1", "C:/d.py": "1"}
    assert len(restore(zip_of(files), "b.zip", write_files(tmp_path, {"in/": ""}) / "in")) == 4
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_what_does_not_fit_is_named_and_programs_go_first(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "MAX_BACKUP", 10)
    content, problems = pack(write_files(tmp_path, {"a.pgn": "8 bytes.", "z.py": "x = 1"}))
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == ["z.py"]
    assert "a.pgn does not fit" in problems[0]

import io
import time
import zipfile

import pytest

from chesslessons.exercises.course import COURSE, find_exercise
from lessontutor import files
from lessontutor.work import keeping, record
from lessontutor.work.keeping import backup_name, pack, restore
from lessontutor.work.workfolder import copy_missing
from tests.work.samples import RIGHT, notebook, write_files, zip_of

LESSON = "00_start_here.ipynb"
WORK = {LESSON: notebook("squares = 64"), "knight_move.py": RIGHT, "games/täna.pgn": "1. e4"}


def contents(folder):
    found = (
        path for path in folder.rglob("*") if path.is_file() and path.parent.name != files.HIDDEN
    )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def new(tmp_path):
    copy_missing(COURSE, tmp_path / "new")
    return write_files(tmp_path / "new", {"knight_move.py": find_exercise("knight-move").starter})


def test_work_comes_back_into_an_untouched_folder(tmp_path, new):
    copy_missing(COURSE, tmp_path / "old")
    expected = contents(write_files(tmp_path / "old", WORK))
    earlier = [backup_name(COURSE), "chess-lessons-backup-2026-10-02-0915 (1).zip"]
    write_files(tmp_path / "old", dict.fromkeys([".ipynb_checkpoints/x", *earlier], ""))
    content, problems = pack(tmp_path / "old")
    assert problems == []
    assert len(restore(COURSE, content, "b.zip", new)) == len(WORK)
    assert contents(new) == expected


def test_both_are_kept_when_both_hold_work_and_a_second_try_adds_nothing(new):
    before = contents(write_files(new, {LESSON: notebook("mine"), "knight_move.py": "print(1)"}))
    assert "The one here is kept too" in restore(COURSE, zip_of(WORK), "b.zip", new)[0]
    after = contents(new)
    assert before.items() <= after.items()
    assert after["knight_move_restored.py"] == RIGHT.encode()
    assert after["00_start_here_restored.ipynb"] == WORK[LESSON].encode()
    assert restore(COURSE, zip_of(WORK), "b.zip", new) == []
    assert contents(new) == after


def test_a_notebook_that_may_be_open_in_a_tab_is_not_replaced(new):
    write_files(new, {".ipynb_checkpoints/00_start_here-checkpoint.ipynb": ""})
    restore(COURSE, zip_of(WORK), "b.zip", new)
    assert (new / LESSON).read_bytes() == (COURSE.originals / LESSON).read_bytes()
    assert (new / "00_start_here_restored.ipynb").exists()


def test_a_backup_that_was_zipped_again_lands_in_the_same_place(new):
    restore(COURSE, zip_of({f"backup/{name}": text for name, text in WORK.items()}), "b.zip", new)
    assert (new / "knight_move.py").read_bytes() == RIGHT.encode()


def test_a_zip_cannot_write_outside_the_folder(tmp_path):
    files = {"../a.py": "1", f"{tmp_path}/b.py": "1", "..\\c.py": "1", "C:/d.py": "1"}
    assert (
        len(restore(COURSE, zip_of(files), "b.zip", write_files(tmp_path, {"in/": ""}) / "in")) == 4
    )
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_what_does_not_fit_is_named_and_programs_go_first(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "MAX_BACKUP", 10)
    content, problems = pack(write_files(tmp_path, {"a.pgn": "8 bytes.", "z.py": "x = 1"}))
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == ["z.py"]
    assert "a.pgn does not fit" in problems[0]


def test_records_are_merged_and_the_latest_pass_stays_the_last(tmp_path, new):
    jump, half = find_exercise("is-jump"), find_exercise("board-half")
    old = write_files(tmp_path / "old", {record.NAME: '{"kind": "tour"}\n'})
    record.note_pass(old, jump, "old")
    record.note_pass(old, half, "only there")
    time.sleep(0.05)  # The clock of Windows moves in steps.
    record.note_pass(new, jump, "new")
    content = pack(old)[0]
    assert "passes are back" in restore(COURSE, content, "b.zip", new)[0]
    assert restore(COURSE, content, "b.zip", new) == []
    assert [record.last_pass(new, each) for each in (jump, half)] == ["new", "only there"]
    assert (new / record.NAME).read_bytes().count(b'"tour"') == 1


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_restored_program_is_changed_outside_its_cell_only_if_it_was(tmp_path, new, by_hand):
    old = write_files(tmp_path, {"old/": ""}) / "old"
    files.save(old / "knight_move.py", RIGHT)
    if by_hand:
        write_files(old, {"knight_move.py": RIGHT + "# more"})
    restore(COURSE, pack(old)[0], "b.zip", new)
    assert ("outside" in files.save(new / "knight_move.py", "print(1)")) is by_hand

import errno
import io
import time
import zipfile
from pathlib import Path

import pytest

from chesslessons.exercises.course import COURSE
from lessontutor import files
from lessontutor.work import keeping, record
from lessontutor.work.archive import Unreadable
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
    return write_files(tmp_path / "new", {"knight_move.py": COURSE.find("knight-move").starter})


def test_work_comes_back_into_an_untouched_folder(tmp_path, new):
    copy_missing(COURSE, tmp_path / "old")
    expected = contents(write_files(tmp_path / "old", WORK))
    earlier = [backup_name(COURSE), "chess-lessons-backup-2026-10-02-0915 (1).zip"]
    write_files(tmp_path / "old", dict.fromkeys([".ipynb_checkpoints/x", *earlier], ""))
    content, problems = pack(tmp_path / "old")
    assert len(problems) == 1 and all(name in problems[0] for name in earlier)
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
    folder = write_files(tmp_path, {"in/": ""}) / "in"
    assert len(restore(COURSE, zip_of(files), backup_name(COURSE), folder)) == 4
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_what_does_not_fit_is_named_and_programs_go_first(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "MAX_BACKUP", 10)
    content, problems = pack(write_files(tmp_path, {"a.pgn": "8 bytes.", "z.py": "x = 1"}))
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == ["z.py"]
    assert "a.pgn does not fit" in problems[0]


def test_records_are_merged_and_the_latest_pass_stays_the_last(tmp_path, new):
    jump, half = COURSE.find("is-jump"), COURSE.find("board-half")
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


def test_hidden_files_and_folders_of_tools_are_named_and_mere_caches_are_not(tmp_path):
    names = [".notes.txt", "venv/mine.py", "more/.drafts/a.py", "__pycache__/a.pyc", ".DS_Store"]
    (said,) = pack(write_files(tmp_path, dict.fromkeys(names, "")))[1]
    assert said.startswith("Left out: .notes.txt, the folder venv and the folder more/.drafts. ")


@pytest.mark.parametrize("names", [[], ["photo.jpg"], ["app/main.py", "app/docs/" + LESSON]])
def test_a_zip_that_is_no_backup_is_refused(new, names):
    before = contents(new)
    with pytest.raises(Unreadable, match="zip is not a backup"):
        restore(COURSE, zip_of(dict.fromkeys(names, "1")), "holiday.zip", new)
    assert contents(new) == before


def test_a_backup_with_no_lesson_in_it_is_known_under_any_name(tmp_path, new):
    content, _ = pack(write_files(tmp_path / "old", {"mine.py": "1"}))
    assert restore(COURSE, content, "renamed.zip", new) == ["mine.py is back."]


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("mine.py", lambda path: files.save(path, "1")),
        (record.NAME, lambda path: record.add(path.parent, [b"{}"])),
    ],
)
def test_on_a_read_only_disk_the_error_names_the_learners_file(tmp_path, monkeypatch, name, write):
    def refuse(path, *_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    with monkeypatch.context() as patch, pytest.raises(OSError) as caught:
        for action in ("open", "unlink", "mkdir"):
            patch.setattr(Path, action, refuse)
        write(tmp_path / name)
    assert files.cannot_use(caught.value) == f"Cannot use {tmp_path / name}: Read-only file system."

import errno
import os

import pytest

from lessontutor import files


def texts(folder):
    return {file.name: file.read_text(encoding="utf-8") for file in folder.glob("*.py")}


def test_editing_the_cell_leaves_no_backups(tmp_path):
    for text in ("é = 1\n", "é = 2\n", "é = 2\n"):
        files.save(tmp_path / "a.py", text)
    assert texts(tmp_path) == {"a.py": "é = 2\n"}


def test_every_edit_of_the_file_is_kept(tmp_path):
    file = tmp_path / "a.py"
    for text in ("first", "second"):
        file.write_text(text, encoding="utf-8")
        said = files.save(file, "cell")
    assert "a_backup2.py" in said
    assert texts(tmp_path) == {"a.py": "cell", "a_backup1.py": "first", "a_backup2.py": "second"}


def test_a_starter_never_displaces_work(tmp_path):
    files.save(tmp_path / "a.py", "mine")
    assert "not saved" in files.save(tmp_path / "a.py", "# starter", is_starter=True)
    assert texts(tmp_path) == {"a.py": "mine"}


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("knight-move.py", "Did you mean `knight_move.py`"),
        ("Knight_Move", "Did you mean `knight_move.py`"),
        ("other.py", "saves this exercise as `usual.py`"),
        ("usual.py", "Run the cell"),
        ("", "is a folder"),
        ("no/such/place.py", "no file"),
    ],
)
def test_a_wrong_name_gets_advice(tmp_path, name, advice):
    (tmp_path / "knight_move.py").touch()
    with pytest.raises(ValueError, match=advice):
        files.read(tmp_path / name, "usual.py")


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch, by_hand):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    files.save(tmp_path / "a.py", "old")
    if by_hand:
        (tmp_path / "a.py").write_text("mine", encoding="utf-8")
    before = texts(tmp_path), sorted(os.listdir(tmp_path))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*\.py'"):
        files.save(tmp_path / "a.py", "new")
    assert (texts(tmp_path), sorted(os.listdir(tmp_path))) == before

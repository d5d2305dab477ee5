import pytest

from chesslessons.checking import files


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

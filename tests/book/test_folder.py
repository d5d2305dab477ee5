"""A build replaces an earlier build, and nobody else's files."""

import json

import pytest

from lessontutor.faults import WrongCall
from scripts.book.folder import RECORD, place


def filled(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def content(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*")
        if path.is_file() and path.name != RECORD
    }


@pytest.fixture
def earlier(tmp_path):
    place(
        filled(tmp_path / "old", {"index.html": "old", "a/gone.png": "old"}), tmp_path / "b" / "c"
    )
    return tmp_path / "b" / "c"


@pytest.fixture
def site(tmp_path):
    return filled(tmp_path / "new", {"index.html": "new", "added.html": "new"})


def test_an_empty_folder_is_filled(site, tmp_path):
    (tmp_path / "empty").mkdir()
    place(site, tmp_path / "empty")
    assert content(tmp_path / "empty") == content(site)


def test_an_earlier_build_is_replaced_and_files_beside_it_stay(site, earlier):
    own = {"CNAME": "mine", ".git/HEAD": "mine"}
    place(site, filled(earlier, own))
    assert content(earlier) == content(site) | own


@pytest.mark.parametrize("name", ["index.html", "added.html"])
def test_a_file_that_was_changed_or_added_is_not_written_over(site, earlier, name):
    before = content(filled(earlier, {name: "mine"}))
    with pytest.raises(WrongCall, match=f"{name} was changed or added"):
        place(site, earlier)
    assert content(earlier) == before


@pytest.mark.parametrize("files", [{"index.html": "mine"}, {".hidden": ""}, {RECORD: "[1]"}])
def test_a_folder_of_other_files_is_refused(site, tmp_path, files):
    before = content(filled(tmp_path / "theirs", files))
    with pytest.raises(WrongCall, match="holds other files"):
        place(site, tmp_path / "theirs")
    assert content(tmp_path / "theirs") == before


def test_a_file_is_refused(site):
    with pytest.raises(WrongCall, match="is a file"):
        place(site, site / "index.html")


def test_the_record_reaches_nothing_outside_its_folder(site, earlier):
    filled(earlier.parent, {"outside.html": "old"})
    record = json.loads((earlier / RECORD).read_bytes())
    filled(earlier, {RECORD: json.dumps(record | {"../outside.html": record["index.html"]})})
    place(site, earlier)
    assert (earlier.parent / "outside.html").exists()

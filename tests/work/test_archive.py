import contextlib
import io
import struct
import sys
import unicodedata
import zipfile
import zlib

import pytest

from lessontutor.work import archive
from lessontutor.work.archive import Unreadable, folder_entries, zip_entries
from tests.work.samples import zip_of


def entries(content, encoding=None):
    return zip_entries(io.BytesIO(content), "class.zip", encoding)


def unflagged(raw_name):
    """A zip whose one name is these bytes, with nothing to tell their encoding."""
    stand_in = "x" * len(raw_name)
    return zip_of({stand_in: "1"}).replace(stand_in.encode(), raw_name)


@pytest.mark.parametrize(
    ("name", "written_in", "told"),
    [
        ("王小明.py", "utf-8", None),
        ("Õie.py", "utf-8", None),
        ("Müller_7_assignsubmission_file/é.py", "cp437", None),
        ("Jürgen.py", "cp437", None),
        ("Пётр.py", "cp866", "cp866"),
    ],
)
def test_names_survive_in_zips_that_do_not_state_their_encoding(name, written_in, told):
    assert entries(unflagged(name.encode(written_in)), told)[0].name == name


@pytest.mark.skipif(sys.version_info < (3, 12), reason="zipfile reads this field from 3.12 on")
def test_the_true_name_is_taken_from_the_extra_field():
    member, true_name = zipfile.ZipInfo("____.py"), "Пётр.py".encode()
    header = struct.pack("<HHBI", 0x7075, 5 + len(true_name), 1, zlib.crc32(b"____.py"))
    member.extra = header + true_name
    assert entries(zip_of({member: "1"}))[0].name == "Пётр.py"


def test_accents_are_joined_and_paths_stay_inside():
    names = [unicodedata.normalize("NFD", "Õie.py"), "../../a.py", "/etc/b.py", "c\\d.py"]
    found = entries(zip_of(dict.fromkeys(names, "1")))
    assert [entry.name for entry in found] == ["Õie.py", "a.py", "etc/b.py", "c/d.py"]


def test_too_many_files_are_refused():
    content = zip_of(dict.fromkeys(map(str, range(archive.MAX_FILES + 1)), ""), zipfile.ZIP_STORED)
    with pytest.raises(Unreadable, match="more than 20,000 files"):
        entries(content)


def test_too_large_a_zip_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED", 2 * archive.MB)
    with pytest.raises(Unreadable, match="more than 2 MB"):
        entries(zip_of({"a": bytes(archive.MB), "b": bytes(archive.MB + 1)}))


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4", zip_of({"a.py": "1"})[:-10]], ids=len)
def test_what_is_no_zip_is_refused(content):
    with pytest.raises(Unreadable, match="not a zip"):
        entries(content)


def test_one_bad_file_does_not_spoil_the_rest():
    files = {"huge.py": bytes(archive.MAX_FILE + 1), "torn.py": "before", "good.py": "fine"}
    huge, torn, good = entries(zip_of(files, zipfile.ZIP_STORED).replace(b"before", b"behind"))
    with pytest.raises(Unreadable, match="larger than 20 MB"):
        huge.read()
    with pytest.raises(Unreadable, match="damaged"):
        torn.read()
    assert good.read() == b"fine"


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "model.py").write_text("1", encoding="utf-8")
    (tmp_path / "class").mkdir()
    link = tmp_path / "class" / "ann.py"
    with contextlib.suppress(OSError):
        link.symlink_to(tmp_path / "model.py")
    if not link.is_symlink():  # Wine reports success, and makes none.
        pytest.skip("This system does not let us make links.")
    (entry,) = folder_entries(tmp_path / "class")
    with pytest.raises(Unreadable, match="is a link"):
        entry.read()

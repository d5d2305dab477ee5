"""What `--live` adds to the site. tests/browser/test_live.py uses it as a visitor does."""

import json
from hashlib import sha256

import pytest

from lessontutor.faults import WrongCall
from tests.book.building import command

pyodide = pytest.importorskip("scripts.live.pyodide", reason="It needs `--group live`.")


@pytest.fixture
def distribution(tmp_path):
    """It stands in for Pyodide's full distribution, and has only its form."""
    folder, packages = tmp_path / "full", {}
    folder.mkdir()
    needs = {"matplotlib": ["NumPy", "packaging"], "numpy": [], "packaging": [], "pandas": []}
    for name, depends in needs.items():
        (folder / f"{name}.whl").write_bytes(name.encode())
        digest = sha256(name.encode()).hexdigest()
        packages[name] = {"file_name": f"{name}.whl", "sha256": digest, "depends": depends}
    for name in pyodide.CORE:
        (folder / name).touch()
    lock = {"info": {"python": "3.14.2"}, "packages": packages}
    (folder / pyodide.LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return folder


def test_of_a_full_distribution_only_matplotlib_and_what_it_lacks_are_taken(distribution, tmp_path):
    lock = pyodide.place(tmp_path, str(distribution), ["packaging"])
    assert {path.stem for path in tmp_path.glob("*.whl")} == set(lock["packages"])
    assert set(lock["packages"]) == {"matplotlib", "numpy"}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("numpy.whl", b"cut off", "is damaged"),
        ("matplotlib.whl", None, "full distribution"),
        (pyodide.LOCK, b'{"info": {"python": "3.12.7"}}', "another Pyodide"),
        (pyodide.LOCK, b"<html>", "another Pyodide"),
    ],
)
def test_a_wrong_distribution_is_refused(distribution, tmp_path, name, content, words):
    (distribution / name).unlink()
    if content:
        (distribution / name).write_bytes(content)
    with pytest.raises(WrongCall, match=words):
        pyodide.place(tmp_path, str(distribution), [])


def test_a_distribution_without_live_notebooks_is_refused(tmp_path):
    assert "Add --live" in command(tmp_path / "site", "--pyodide", "full").stderr

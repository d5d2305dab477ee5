"""An address gives the Binder link that docs/hosting.md describes."""

import pytest

from lessontutor.faults import WrongCall
from scripts.book.repository import Repository


@pytest.mark.parametrize(
    ("address", "on_binder"),
    [
        ("https://github.com/owner/chess", "gh/owner/chess"),
        ("https://www.github.com/owner/chess.git/", "gh/owner/chess"),
        ("https://gitlab.com/group/part/chess.git", "gl/group%2Fpart%2Fchess"),
        (
            "https://git.example.org/a/chess.git",
            "git/https%3A%2F%2Fgit.example.org%2Fa%2Fchess.git",
        ),
    ],
)
def test_each_host_has_its_link(address, on_binder):
    link = f"https://mybinder.org/v2/{on_binder}/HEAD?urlpath=lab/tree/02_knight_moves.ipynb"
    assert Repository.at(address).binder_link("02_knight_moves.ipynb") == link


@pytest.mark.parametrize(
    "address",
    [
        "",
        "owner/chess",
        "git@github.com:owner/chess.git",
        "https://github.com/owner",
        "https://github.com/owner/chess/tree/main",
        "https://gitlab.com/group/chess/-/tree/main",
        "https://name:password@git.example.org/chess",
        'https://git.example.org/chess"><b>',
    ],
)
def test_what_would_give_a_wrong_link_is_refused(address):
    with pytest.raises(WrongCall, match="public address"):
        Repository.at(address)

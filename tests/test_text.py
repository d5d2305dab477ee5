"""Ordinary files, as editors, spreadsheets and zip tools save them."""

import pytest

from lessontutor.text import decode

WORDS = ["plain", "é", "Zoë Müller", "José Muñoz", "Õie Mägi", "it’s", "½-½", "1.\xa0e4", "5 €"]
FILES = [
    "# {}\nprint(input())\n",
    '[White "{}"]\n\n1. e4 e5 *\n',
    "Identifier,Full name,Grade\r\nParticipant 7,{},\r\n",
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_files_with_few_accents(encoding):
    for text in (file.format(word) for file in FILES for word in WORDS):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "1. e4 e5 *\n" * 40_000 + "Réti"
    assert decode(text.encode(encoding)).endswith("*\nRéti")


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip(encoding):
    for name in ("Jürgen.py", "é.py", "José Muñoz_7/solution.py", "Åsa.py", "a.py"):
        assert decode(name.encode(encoding), legacy="cp437") == name
    assert decode("王小明.py".encode(), legacy="cp437") == "王小明.py"


def test_a_named_encoding_is_used_as_given():
    assert decode("Пётр".encode("cp1251"), "cp1251") == "Пётр"
    assert decode("é".encode(), "cp1252") == "Ã©"
    assert decode("é".encode("utf-8-sig"), "utf-8") == "é"
    with pytest.raises(UnicodeError):
        decode(b"\xe9", "utf-8")


def test_any_bytes_give_text():
    assert decode(b"") == ""
    assert decode(b"BM = 3\n") == "BM = 3\n"  # It begins like a picture.
    assert "abc" in decode(bytes(range(256)))

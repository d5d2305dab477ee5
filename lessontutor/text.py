"""The one place where the bytes of a user's file become text."""

from io import BytesIO
from tokenize import detect_encoding

WINDOWS = "cp1252"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def decode(data: bytes, encoding: str | None = None, *, legacy: str = WINDOWS) -> str:
    r"""Read bytes as Unicode or in the `legacy` encoding, whichever fits, or in the one named.

    Only a named `encoding` can fail, with UnicodeError or LookupError.

    >>> decode(b"R\xc3\xa9ti"), decode(b"R\xe9ti"), decode(b"R\x82ti", legacy="cp437")
    ('Réti', 'Réti', 'Réti')
    """
    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    import chardet  # Here, so that a lesson that reads no file does not wait for it.

    # A name with one accent is too little to choose between two legacy encodings, so offer one.
    found = chardet.detect(
        data,
        include_encodings=(*_UNICODE, legacy),
        no_match_encoding=legacy,
        max_bytes=len(data) + 1,
    )
    return data.decode(found["encoding"] or "utf-8", "replace")


def is_unicode(data: bytes) -> bool:
    """Say whether bytes can be read without knowing a legacy encoding."""
    text = decode(data)
    return data.isascii() or ("\ufffd" not in text and text != data.decode(WINDOWS, "replace"))


def declared_in(source: bytes) -> str | None:
    """Give the legacy encoding that a program's `# coding:` line names, if we can read it.

    >>> declared_in(b"# coding: cp1251"), declared_in(b"print(1)")
    ('cp1251', None)
    """
    from chardet.registry import lookup_encoding

    try:
        name = lookup_encoding(detect_encoding(BytesIO(source).readline)[0])
    except (SyntaxError, LookupError):
        return None
    return None if name in _UNICODE else name

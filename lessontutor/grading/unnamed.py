"""Take out of a student's code all that could say who wrote it, and keep its lines in place."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable

HIDDEN = "…"

# Python's own tokenizer gives up on a syntax error, which is among the commonest mistakes.
# A quote may be left open, so ` #` starts a comment even in a string.
_PIECE = re.compile(
    r"""(?P<comment>\#.*)"""
    r"""|(?P<text>(?P<long>\"{3}|'{3})(?s:.*?)(?:(?P=long)|\Z)"""
    r"""|(?P<quote>["'])(?:\\.|(?!(?P=quote)|\s\#).)*(?P=quote))"""
    r"""|(?s:.)"""
)
_LABEL = re.compile(r"""^(?P<name>\w+) *= *(?P<value>"[^"\n]*"|'[^'\n]*'|\d{3,}) *$""", re.M)
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_PYTHON = {word.lower() for word in (*keyword.kwlist, *dir(builtins), *dir(str), *dir(list))}


class Disguise:
    """Knows the names and numbers of a whole class, since students mention each other."""

    def __init__(self, identities: Iterable[str]) -> None:
        words = {word for text in identities for word in _words(text)}
        self._names = {word for word in words if len(word) > 2 or not word.isascii()} - _PYTHON

    def text(self, text: str, author: str, ours: str) -> str:
        """Hide names, numbers and addresses. The words of the exercise, `ours`, are nobody's."""
        harmless = set(_words(ours))
        own = {word for word in _words(author) if len(word) > 1 and not word.isdecimal()}
        # These are also found inside a word, as in mtamm. In code, a Max is safe as `max(`.
        long = [word for word in own - harmless if len(word) > 3 or not word.isascii()]

        def hide(found: re.Match[str]) -> str:
            word = _folded(found[0])
            is_python = word in _PYTHON and found[0].islower()
            is_number = word.isdecimal() and len(word) > 4 and len(set(word)) < 9
            is_name = word in self._names or word in own or any(part in word for part in long)
            is_hidden = (is_name or is_number) and not is_python and word not in harmless
            return HIDDEN if is_hidden else found[0]

        return _WORD.sub(hide, _ADDRESS.sub(HIDDEN, unicodedata.normalize("NFC", text)))

    def prose(self, message: str, author: str, ours: str) -> str:
        """The same for a message of ours, whose 'will' or 'mark' is no classmate."""
        outside = re.findall(r"(?<!\S)[a-z]+\b", " ".join(message.split("`")[::2]))
        return self.text(message, author, " ".join([ours, *{*outside} - {*_words(author)}]))


def without_remarks(source: str, ours: str = "") -> str:
    """Drop comments and docstrings, and the value of a label such as `author = "..."`."""
    kept, brackets, at_start = [], 0, True
    for piece in _PIECE.finditer(source):
        text = piece[0]
        if piece["comment"] or (piece["text"] and at_start and (piece["long"] or not brackets)):
            rest = source[piece.end() :].partition("\n")[0].strip()
            text = "\n" * text.count("\n") if not rest or rest.startswith("#") else text
        elif not piece["text"]:
            brackets = max(0, brackets + (text in "([{") - (text in ")]}"))
        at_start = text.endswith("\n") or (at_start and (text.isspace() or text in "rR"))
        kept.append(text)
    code = "".join(kept)

    def unlabel(found: re.Match[str]) -> str:
        is_used = len(re.findall(rf"\b{found['name']}\b", f"{code} {ours}")) > 1
        return found[0] if is_used else f"{found['name']} = {HIDDEN}"

    return _LABEL.sub(unlabel, code)


def _words(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

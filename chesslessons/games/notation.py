"""What one written move can mean, in English, German or Dutch, before any board is looked at."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

PIECES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
LANGUAGES = {"en": "English", "de": "German", "nl": "Dutch"}
LETTERS = {
    "en": dict(zip("KQRBNP", "KQRBNP", strict=True)),
    "de": dict(zip("KDTLS", "KQRBN", strict=True)),
    "nl": dict(zip("KDTLP", "KQRBN", strict=True)),
}
FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2, strict=True))
NULL_MOVE = "--"
NOT_A_MOVE = "is not a move. Correct it, or put it between { and } if it is a remark."

DASH = "[-‐‑‒–—―−]"
_CASTLING = rf"[Oo0ОΟ](?:[ ]?{DASH}[ ]?[Oo0ОΟ]){{1,2}}|[Oo]{{2,3}}|0{{2,3}}"
_NULL = rf"{DASH}{{2}}|Z0|0000|@@@@"
# The shape of a move. Whether its letters mean anything is a question for `meanings`.
MOVE = (
    rf"(?:(?:[A-Za-z]|[♔-♟][ ]?)?[a-hA-H]?[1-8]?(?:[xX:×]|{DASH})?[a-hA-H][1-8]"
    r"(?:(?<=[18])(?:(?:[ ]?=[ ]?|/)?[A-Za-z♔-♟]|=?\([A-Z♔-♟]\)))?"
    rf"|{_CASTLING}|{_NULL})(?:(?![\w♔-♟])|(?=e\.?p))"
)
_PARTS = re.compile(
    rf"([A-Za-z♔-♟])??([a-h])?([1-8])?(?:([x:×])|{DASH})?([a-h][1-8])=?[/(]?([A-Za-z♔-♟])?\)?"
)
# No promotion letter means two things, so any language's letters are safe in any game.
_PROMOTIONS = {
    letter: piece
    for letters in (*LETTERS.values(), FIGURINES)
    for letter, piece in letters.items()
    if piece in "QRBN"
}


@dataclass(frozen=True)
class Meaning:
    """One way to read a written move. `piece` is '' when only a board can tell, as in g1f3."""

    piece: str
    square: str = ""
    column: str = ""
    row: str = ""
    capture: bool = False
    promotion: str = ""
    special: str = ""  # Castling or the null move, in standard notation.


def parse_language(language: str | None) -> str | None:
    """Tidy a language's code or name: parse_language('Dutch') is 'nl'."""
    if language is None:
        return None
    for code, name in LANGUAGES.items():
        if str(language).strip().lower() in (code, name.lower()):
            return code
    raise ValueError(
        f"{language!r:.40} is not a known language. Use 'en' (English), 'de' (German) or "
        "'nl' (Dutch)."
    )


@lru_cache(maxsize=50_000)
def meanings(word: str, language: str, careless: bool = False) -> tuple[Meaning, ...]:
    """List what a word can mean. If the writer is `careless` of capitals, bxc6 may be Bxc6."""
    word = _bare(word)
    if re.fullmatch(_NULL, word, re.IGNORECASE):
        return (Meaning("", special=NULL_MOVE),)
    if re.fullmatch(_CASTLING, word):
        rings = len(re.sub(DASH, "", word))
        return (Meaning("K", special="-".join("O" * rings)),)
    if not (parts := _PARTS.fullmatch(word)):
        return ()
    letter, column, row, takes, square, new_letter = parts.groups("")
    promotion = _PROMOTIONS.get(new_letter.upper(), "")
    if new_letter and not (promotion and square[1] in "18"):
        return ()

    letters = LETTERS[language] | FIGURINES
    if letter:
        choices = [(letters[letter.upper()], column)] if letter.upper() in letters else []
    elif column and row:
        choices = [("", column)]
    else:
        choices = [("P", column)]
        if column.upper() in letters and (careless or not _next_to(column, square)):
            choices.append((letters[column.upper()], ""))
    found = (Meaning(piece, square, start, row, bool(takes), promotion) for piece, start in choices)
    return tuple(filter(_is_possible, found))


def is_careless(words: Collection[str]) -> bool:
    """Say whether a game's writer does not use capitals to tell a bishop from the b-pawn."""
    habits = set(map(_habit, words))
    if "capital B or D" in habits:
        return False
    return "small letter" in habits or ("short capture" in habits and "capital" not in habits)


def likely_languages(words: Collection[str]) -> list[str]:
    """List the languages whose letters fit the most words."""
    fits = Counter(chain.from_iterable(map(_languages_of, words)))
    return [language for language in LANGUAGES if fits[language] == max(fits.values(), default=0)]


def why_unreadable(word: str, language: str) -> str:
    """Explain a word that has no meaning in this language."""
    others = [LANGUAGES[code] for code in _languages_of(word)]
    if others:
        return (
            f"is {' or '.join(others)}, but the game was read as {LANGUAGES[language]}. "
            "Use one language's piece letters in the whole game."
        )
    if re.fullmatch(r"[A-Z][a-h]?[1-8]?x?[a-h][1-8]\W*", word) and not any(
        word[0] in letters for letters in LETTERS.values()
    ):
        return f"is not a move: no piece has the letter {word[0]}. Use K, Q, R, B or N."
    return NOT_A_MOVE


def moves_like_a_pawn(move: Meaning) -> bool:
    """Say whether a pawn could go between the squares that a move names."""
    steps = abs(int(move.row) - int(move.square[1])) if move.row else 1
    if move.row in ("1", "8"):
        return False
    if move.column and _next_to(move.column, move.square):
        return steps == 1
    if move.column and not (move.row and move.column == move.square[0]):
        return False
    return steps == 1 or move.row + move.square[1] in ("24", "75")


def _is_possible(move: Meaning) -> bool:
    return moves_like_a_pawn(move) if move.piece == "P" else not (move.piece and move.promotion)


def _next_to(column: str, square: str) -> bool:
    return abs(ord(column) - ord(square[0])) == 1


def _bare(word: str) -> str:
    word = word.rstrip("+#!?").replace(" ", "")
    return word.lower() if re.search("[A-H][1-8]", word) and word.isupper() else word


@lru_cache(maxsize=50_000)
def _languages_of(word: str) -> tuple[str, ...]:
    return tuple(language for language in LANGUAGES if meanings(word, language))


@lru_cache(maxsize=50_000)
def _habit(word: str) -> str:
    if not (parts := _PARTS.fullmatch(_bare(word))):
        return ""
    letter, column, row, takes, square, _ = parts.groups("")
    if letter.islower():
        return "small letter"
    if letter:
        return "capital B or D" if letter in "BD" else "capital"
    if column in ("b", "d") and not row:
        if not _next_to(column, square):
            return "small letter"
        return "" if takes else "short capture"
    return ""

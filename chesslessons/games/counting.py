"""Count the moves of one piece, in games or in a plain string of moves."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from chesslessons.games.game import Game, WrongKind, shorten
from chesslessons.games.notation import (
    FIGURINES,
    NULL_MOVE,
    PIECES,
    is_careless,
    likely_languages,
    meanings,
    moves_like_a_pawn,
    parse_language,
    why_unreadable,
)
from chesslessons.games.reading import MAY_BE_MISSING, no_game, read_record, warn
from chesslessons.games.record import Fault, Record
from chesslessons.games.scanning import scan
from chesslessons.games.source import tidy


def count_moves(
    moves: str | Game | Iterable[Game] | Iterable[str], piece: str, language: str | None = None
) -> int:
    """Count both sides' moves with one piece.

    `moves` is a game, several games, or moves as text, which need not form a legal game.
    `piece` is K, Q, R, B, N or P. Castling is a king move, and a promotion is a pawn move.

    >>> count_moves("1. e4 e5 2. Nf3 Nc6", "N")
    2
    """
    letter = FIGURINES.get(str(piece), str(piece).strip().upper())
    if letter not in PIECES:
        known = ", ".join(f"'{letter}' ({name})" for letter, name in PIECES.items())
        raise ValueError(f"{piece!r:.40} is not an English piece letter. Use one of {known}.")
    return tally(moves, parse_language(language))[letter]


def tally(moves: object, language: str | None = None) -> Counter[str]:
    """Count the moves of every piece at once."""
    if isinstance(moves, str):
        return _tally_text(tidy(moves), language)
    items: list[Any] = list(moves) if isinstance(moves, Iterable) else [moves]
    if all(isinstance(item, Game) for item in items):
        counts: Counter[str] = Counter()
        for move, times in Counter(move for game in items for move in game.moves).items():
            if move != NULL_MOVE:
                counts[piece_moved(move)] += times
        return counts
    if all(isinstance(item, str) for item in items):
        return tally(" ".join(items), language)
    raise WrongKind(
        f"Give a game from read_games, or moves like 'e4 e5 Nf3', not {shorten(repr(moves))}."
    )


def piece_moved(move: str) -> str:
    """Give the letter of the piece that makes a move in standard notation: 'O-O' gives 'K'."""
    if move[0] == "O":
        return "K"
    return move[0] if move[0] in PIECES else "P"


def _tally_text(text: str, language: str | None) -> Counter[str]:
    if text.rstrip().lower().endswith((".pgn", ".txt")) and "\n" not in text.strip():
        raise ValueError("That is the name of a file. Read it with read_games, then count.")
    counts: Counter[str] = Counter()
    found, doubts = False, []
    for record in scan(text):
        counts += _tally_record(record, language)
        doubts += record.warnings()
        found = True
    if doubts:
        warn(MAY_BE_MISSING, doubts, stacklevel=5)
    # Text with no moves counts as none only if it is a comment or a result, and not prose.
    if not found and any(record.fault or record.words for record in scan(f'[Event ""]\n{text}')):
        raise ValueError(no_game(text))
    return counts


def _tally_record(record: Record, language: str | None) -> Counter[str]:
    words = Counter(record.words)
    careless = is_careless(words)
    languages = [language] if language else likely_languages(words)
    for word in words:
        if not any(meanings(word, choice, careless) for choice in languages):
            fault = Fault(record.words.index(word), word, why_unreadable(word, languages[0]))
            raise ValueError(str(record.problem(fault)))
    if record.fault:
        raise ValueError(str(record.problem(record.fault)))

    has_letters = any(word[0] in "KQRBNDTLS" or word[0] in FIGURINES for word in words)
    counts: Counter[str] = Counter()
    for word, times in words.items():
        options = [option for choice in languages for option in meanings(word, choice, careless)]
        if options[0].special == NULL_MOVE:
            continue
        # Beside Ng1-f3, e2-e4 is a pawn's move. Beside g1-f3 it could be any piece's.
        pieces = {
            option.piece or ("P" if has_letters and moves_like_a_pawn(option) else "")
            for option in options
        }
        if len(pieces) > 1 or pieces == {""}:
            return _tally_on_a_board(record, language, word)
        counts[pieces.pop()] += times
    return counts


def _tally_on_a_board(record: Record, language: str | None, word: str) -> Counter[str]:
    """When a word alone does not name its piece, a legal game still can."""
    about_p = word[0] in "Pp"
    # Loose moves may come from the middle of a game, where the first position proves nothing.
    if not about_p or record.numbers or record.tags:
        game, _ = read_record(record, language)
        if isinstance(game, Game):
            return tally(game)
    if about_p:
        reason = (
            "is ambiguous: P is a pawn in English and a knight in Dutch. "
            "Choose the language: language='en' or language='nl'."
        )
    else:
        reason = "is ambiguous: it does not show which piece moves. Give pieces a capital letter."
    raise ValueError(str(record.problem(Fault(record.words.index(word), word, reason))))

"""Play a written game on a python-chess board, to check it and put it in standard notation."""

import re
from collections.abc import Mapping
from sys import intern

import chess

from chesslessons.games.notation import NULL_MOVE, PIECES, Meaning, meanings, why_unreadable
from chesslessons.games.record import Fault, Record

MAX_MOVES = 20_000

_TYPES = {chess.piece_symbol(kind).upper(): kind for kind in chess.PIECE_TYPES}
_SQUARES = dict(zip(chess.SQUARE_NAMES, chess.SQUARES, strict=True))
_LINES = {
    "": chess.BB_ALL,
    **dict(zip(chess.FILE_NAMES, chess.BB_FILES, strict=True)),
    **dict(zip(chess.RANK_NAMES, chess.BB_RANKS, strict=True)),
}
_SHUFFLED = re.compile(r".*(960|fischer|freestyle|wild).*")
_USUAL_MOVES = re.compile(
    r"|standard|chess|normal|regular|classical|fromposition|odds(chess)?"
    r"|kingofthehill|(three|3)check"
)


def starting_board(tags: Mapping[str, str]) -> chess.Board:
    """Set up the board as a game's tags ask."""
    board = chess.Board(tags["FEN"]) if tags.get("FEN") else chess.Board()
    board.chess960 = bool(_SHUFFLED.fullmatch(_variant(tags))) or (
        board.has_chess960_castling_rights()
    )
    return board


def play(record: Record, language: str, careless: bool) -> tuple[str, ...] | Fault:
    """Give a game's moves in standard English notation, or the first thing wrong with it."""
    variant = _variant(record.tags)
    if not (_USUAL_MOVES.fullmatch(variant) or _SHUFFLED.fullmatch(variant)):
        return Fault(-1, record.tags["Variant"], "has other rules than chess, so it is not read.")
    try:
        board = starting_board(record.tags)
    except ValueError:
        return Fault(-1, record.tags["FEN"], "is not a position. Correct the game's FEN tag.")
    if any(len(board.pieces(chess.KING, side)) > 1 for side in chess.COLORS):
        return Fault(-1, record.tags["FEN"], "gives one side two kings. Correct the FEN tag.")
    if record.words and record.numbers.get(0, 1) > 1 and not record.tags.get("FEN"):
        reason = "is the first move given. Add the earlier moves, or a FEN tag with the position."
        return Fault(0, record.words[0], reason)

    moves = []
    for index, word in enumerate(record.words[: record.fault.index if record.fault else None]):
        if index == MAX_MOVES:
            return Fault(index, word, f"is past the limit of {MAX_MOVES:,} moves in one game.")
        options = meanings(word, language, careless)
        if not options:
            return Fault(index, word, why_unreadable(word, language))
        name = _play_plain_move(board, options[0]) if len(options) == 1 else None
        if name is None:
            legal = [move for option in options for move in _legal_moves(board, option)]
            if len(legal) != 1:
                return Fault(index, word, _why_not(board, options, legal))
            name = board.san_and_push(legal[0])
        moves.append(intern(name))
    return record.fault or tuple(moves)


def _variant(tags: Mapping[str, str]) -> str:
    return re.sub(r"[\W_]", "", tags.get("Variant", "").lower())


def _play_plain_move(board: chess.Board, meaning: Meaning) -> str | None:
    """Play and name a move that only one piece could make. Most are, and this way is quick."""
    if meaning.special or meaning.promotion or meaning.row or not meaning.piece:
        return None
    mover, end = board.turn, _SQUARES[meaning.square]
    target, own = chess.BB_SQUARES[end], board.occupied_co[mover]
    if target & (own | board.kings):
        return None
    takes = "x" if target & board.occupied else ""
    if meaning.piece != "P":
        starts = board.attackers_mask(mover, end) & board.pieces_mask(_TYPES[meaning.piece], mover)
        name = meaning.piece + takes + meaning.square
    elif target & chess.BB_BACKRANKS or bool(takes) != bool(meaning.column):
        return None
    elif takes:
        starts = chess.BB_PAWN_ATTACKS[not mover][end] & board.pawns & own & _LINES[meaning.column]
        name = meaning.column + takes + meaning.square
    elif meaning.capture:
        return None
    else:
        behind = target >> 8 if mover == chess.WHITE else target << 8
        if not behind & board.occupied and meaning.square[1] == ("4" if mover else "5"):
            behind = target >> 16 if mover == chess.WHITE else target << 16
        starts = behind & board.pawns & own
        name = meaning.square
    if starts.bit_count() != 1 or not starts & _LINES[meaning.column]:
        return None
    board.push(chess.Move(starts.bit_length() - 1, end))
    if _in_check(board, mover):
        board.pop()
        return None
    if _in_check(board, not mover):
        return name + ("#" if board.is_checkmate() else "+")
    return name


def _in_check(board: chess.Board, side: chess.Color) -> bool:
    king = board.kings & board.occupied_co[side]
    return bool(king and board.attackers_mask(not side, king.bit_length() - 1))


def _legal_moves(board: chess.Board, meaning: Meaning) -> list[chess.Move]:
    if meaning.special == NULL_MOVE:
        return [chess.Move.null()]
    if meaning.special:
        kingside = meaning.special == "O-O"
        castlings = board.generate_castling_moves()
        return [move for move in castlings if board.is_kingside_castling(move) == kingside]
    end = _SQUARES[meaning.square]
    starts = _LINES[meaning.column] & _LINES[meaning.row]
    if meaning.piece:
        starts &= board.pieces_mask(_TYPES[meaning.piece], board.turn)
    if meaning.piece == "P" and not meaning.column:
        straight = _LINES[meaning.square[0]]
        starts &= ~straight if meaning.capture else straight
    if meaning.column and meaning.row and starts & board.kings:
        # Castling can be written with the king's two squares, as in e1g1.
        move = chess.Move(chess.msb(starts), end)
        if board.is_castling(move) and board.is_legal(move):
            return [move]
    ends = chess.BB_SQUARES[end] & ~board.occupied_co[board.turn] & ~board.kings
    moves = board.generate_legal_moves(starts, ends)
    return [move for move in moves if move.promotion == _TYPES.get(meaning.promotion)]


def _why_not(board: chess.Board, options: tuple[Meaning, ...], legal: list[chess.Move]) -> str:
    side = "White" if board.turn == chess.WHITE else "Black"
    if legal:
        choices = " or ".join(sorted(board.san(move) for move in legal))
        return f"is ambiguous: it could be {choices}. Write the one that {side} played."
    meaning = options[0]
    if meaning.piece == "P" and meaning.square[1] in "18" and not meaning.promotion:
        return f"does not say what the pawn becomes. Add the piece, as in {meaning.square}=Q."
    if board.is_checkmate():
        return f"is illegal: {side} is already checkmated. Check the moves before it."
    if meaning.special:
        cause = f"{side} cannot castle on that side here"
    else:
        piece = PIECES.get(meaning.piece, "piece")
        cause = f"no {side.lower()} {piece} can make that move here"
    check = ", with the king in check" if board.is_check() else ""
    return f"is illegal: {cause}{check}. Check this move and the ones before it."

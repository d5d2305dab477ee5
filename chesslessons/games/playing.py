"""Play a written game on a python-chess board, to check it and put it in standard notation."""

import re
from collections.abc import Mapping
from sys import intern

import chess

from chesslessons.games.notation import NULL_MOVE, PIECES, Meaning, meanings, why_unreadable
from chesslessons.games.record import Fault, Record

MAX_MOVES = 20_000

_TYPES = {chess.piece_symbol(kind).upper(): kind for kind in chess.PIECE_TYPES}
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
        legal = [move for option in options for move in _legal_moves(board, option)]
        if len(legal) != 1:
            return Fault(index, word, _why_not(board, options, legal))
        moves.append(intern(board.san_and_push(legal[0])))
    return record.fault or tuple(moves)


def _variant(tags: Mapping[str, str]) -> str:
    return re.sub(r"[\W_]", "", tags.get("Variant", "").lower())


def _legal_moves(board: chess.Board, meaning: Meaning) -> list[chess.Move]:
    if meaning.special == NULL_MOVE:
        return [chess.Move.null()]
    if meaning.special:
        kingside = meaning.special == "O-O"
        castlings = board.generate_castling_moves()
        return [move for move in castlings if board.is_kingside_castling(move) == kingside]
    end = chess.parse_square(meaning.square)
    if meaning.column and meaning.row and meaning.piece in ("", "K"):
        # Castling can be written with the king's two squares, as in e1g1.
        move = chess.Move(chess.parse_square(meaning.column + meaning.row), end)
        if board.is_castling(move) and board.is_legal(move):
            return [move]
    if board.color_at(end) == board.turn or board.piece_type_at(end) == chess.KING:
        # python-chess would castle onto a rook, and take a king that a FEN tag left in check.
        return []
    pieces = board.pieces_mask(_TYPES[meaning.piece], board.turn) if meaning.piece else chess.BB_ALL
    moves = board.generate_legal_moves(from_mask=pieces, to_mask=chess.BB_SQUARES[end])
    return [move for move in moves if _fits(board, move, meaning)]


def _fits(board: chess.Board, move: chess.Move, meaning: Meaning) -> bool:
    """Say whether a move has the start, the capture and the promotion that were written."""
    start = chess.square_name(move.from_square)
    if meaning.column not in ("", start[0]) or meaning.row not in ("", start[1]):
        return False
    if meaning.piece == "P" and not meaning.column and meaning.capture != board.is_capture(move):
        return False
    return move.promotion == _TYPES.get(meaning.promotion)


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

"""What goes wrong in chess-moves: known wrong counts, and slips in matching a move."""

import ast

from chesslessons.authoring import Mistake
from lessontutor import Cause, Changes, Code, Suspects, called, methods


def _returns(mistake: str, value: str, message: str) -> Mistake:
    code = f"def chessMoves(moves, piece):\n    each = moves.split()\n    return {value}\n"
    return Mistake(mistake, message, code)


_ANY_CASE = (
    "It also counts the pawn moves on the b column as bishop moves. Capitals matter: `B` is a "
    "bishop, and lower-case `b` is a column, so do not change the case with `upper` or `lower`."
)
_POSITION = (
    "It returns a position (an index), as `find` and `index` do, and not how often the piece "
    "moves. The exercise asks for a count."
)
_HALF = (
    "It counts only every second move, so the moves of one player. Those of both White and Black "
    "count."
)

MISTAKES = (
    _returns(
        "counts-every-move",
        "len(each)",
        "It counts all the moves, whatever the piece. Only a move that starts with the piece's "
        "letter may be counted.",
    ),
    _returns(
        "counts-characters",
        "len(moves)",
        "It counts all the characters of the text (its length), and not the moves of one piece.",
    ),
    _returns(
        "counts-the-others",
        "len(each) - moves.count(piece)",
        "It counts the opposite: the moves that were not made with the piece.",
    ),
    _returns(
        "counts-every-piece",
        "sum(move[0].isupper() for move in each)",
        "It counts the moves of every piece (any capital letter), and not only those of the "
        "piece that was asked for.",
    ),
    _returns("pawn-as-bishop", "sum(move[0].upper() == piece for move in each)", _ANY_CASE),
    _returns("column-as-bishop", "moves.upper().count(piece)", _ANY_CASE),
    _returns(
        "small-letter",
        "moves.count(piece.lower())",
        "It looks for the piece's letter in lower case, but in the moves a piece is a capital "
        "(upper case).",
    ),
    _returns("position-not-count", "moves.find(piece)", _POSITION),
    _returns(
        "stops-at-one",
        "int(piece in moves)",
        "It never gets above 1: it finds whether the piece moved, and not how many times. The "
        "count must go up at every match.",
    ),
    _returns(
        "first-move-only",
        "each[0].count(piece)",
        "It looks only at the first move. It must go through all of them.",
    ),
    _returns(
        "last-move-only",
        "each[-1].count(piece)",
        "Only the last move counts in its answer. Every move must add to the count.",
    ),
    _returns(
        "skips-first-move",
        "' '.join(each[1:]).count(piece)",
        "It skips the first move of the game. Counting starts at index 0, and no space comes "
        "before that move.",
    ),
    _returns(
        "skips-last-move",
        "' '.join(each[:-1]).count(piece)",
        "It skips the last move of the game: it stops one too early. No space comes after that "
        "move.",
    ),
    _returns("white-only", "' '.join(each[::2]).count(piece)", _HALF),
    _returns("black-only", "' '.join(each[1::2]).count(piece)", _HALF),
    _returns(
        "repeats-counted-once",
        "' '.join(set(each)).count(piece)",
        "A move that is played twice is counted only once, as in a set, which drops duplicates. "
        "Repeated moves count each time.",
    ),
)

MOVE_AGAINST_LETTER = Cause(
    "whole-against-part",
    "On line {line}, a whole item of a list is compared with a single character, so the two are "
    "never equal. `{search}` sees only the whole items of a list, and never their characters. The "
    "item `Nf3` never equals `N`: only its first letter does.",
)
FIND_AS_CONDITION = Cause(
    "find-as-condition",
    "On line {line}, the result of `find` is misread. It is a position (an index): 0 for a match "
    "at the start, which counts as false, and -1 for no match, which counts as true.",
)


def suspects(code: Code) -> Suspects:
    """Slips in telling whether a move belongs to the piece."""
    for call, moves in methods(code, "count"):
        repair: Changes = {moves: f"' '.join({ast.unparse(moves)})"}
        yield MOVE_AGAINST_LETTER.at(code, call, repair, search="count")
    splits = [node for node in code.every(ast.Assign) if called(node.value) == "split"]
    lists = [ast.unparse(node.targets[0]) for node in splits]
    for test in code.every(ast.Compare):
        moves = test.comparators[0]
        is_a_list = called(moves) == "split" or ast.unparse(moves) in lists
        if isinstance(test.ops[0], ast.In) and is_a_list:
            repair = {moves: f"' '.join({ast.unparse(moves)})"}
            yield MOVE_AGAINST_LETTER.at(code, test, repair, search="in").surely()
    for call in code.calls("find"):
        parent = code.parents[call]
        if isinstance(parent, ast.If | ast.Compare):
            repair = {call if isinstance(parent, ast.If) else parent: f"{ast.unparse(call)} == 0"}
            yield FIND_AS_CONDITION.at(code, call, repair)

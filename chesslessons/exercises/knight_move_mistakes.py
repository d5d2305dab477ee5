"""What goes wrong in knight-move: known wrong rules, patterns on the board, and their picture."""

import ast
from itertools import combinations
from typing import Any

from chesslessons.authoring import Mistake
from chesslessons.board import COLUMNS, SIZE, SQUARES, place
from chesslessons.drawing.boards import draw_board
from chesslessons.knight import JUMPS, knight_moves
from lessontutor import (
    Attempt,
    Cause,
    Changes,
    Code,
    Finding,
    Kind,
    Priority,
    Suspects,
    Trait,
    called,
    names_in,
)

Step = tuple[int, int]
Pair = tuple[str, ...]

_PLACES = {square: place(square) for square in SQUARES}
_SIDES = {"to the left": (0, -1), "to the right": (0, 1), "downwards": (1, -1), "upwards": (1, 1)}
_WHICH = "Which pairs of distances make an L?"


_DISTANCES = (
    "dx, dy = ord(end[0]) - ord(start[0]), int(end[1]) - int(start[1]); x, y = abs(dx), abs(dy)"
)

# Wrong rules, each with its id and its message. dx and dy have signs; x and y do not.
_RULES = (
    (
        "sum-is-three",
        "x + y == 3",
        "It accepts every move whose two distances add up to 3. That sum also allows three squares "
        f"in a straight line (3 and 0). {_WHICH}",
    ),
    (
        "inverted",
        "x * y != 2",
        "Every verdict is the opposite of the right one: the two answers are swapped, or the "
        "condition is the wrong way round (inverted).",
    ),
    (
        "one-or-two-each",
        "x in (1, 2) and y in (1, 2)",
        "It accepts every move in which each distance is 1 or 2, so also the diagonal moves where "
        "both are the same (1 and 1, or 2 and 2). In an L the two distances differ.",
    ),
    (
        "differ-by-one",
        "abs(x - y) == 1",
        "It accepts every move whose two distances differ by 1, so also 0 and 1, or 2 and 3. "
        f"A difference of one is not enough. {_WHICH}",
    ),
    (
        "colour-only",
        "(x + y) % 2 == 1",
        "It accepts every move to a square of the other colour (an odd sum of distances). A knight "
        "always changes colour, but not every such square is one jump away.",
    ),
    (
        "twice-as-far",
        "x == 2 * y or y == 2 * x",
        "It accepts every move in which one distance is twice (double) the other, so also 2 and 4, "
        f"or 0 and 0. That ratio is not enough. {_WHICH}",
    ),
    (
        "twice-as-far-but-moving",
        "(x == 2 * y or y == 2 * x) and x > 0",
        "It accepts every move in which one distance is twice (double) the other, so also 2 and 4. "
        f"That ratio, or slope, is not enough. {_WHICH}",
    ),
    (
        "signed-sum",
        "abs(dx + dy) == 3",
        "It accepts a move if the two differences, with their signs, add up to 3 or -3. A negative "
        "one then cancels a positive one, and a straight line of three passes. Take the absolute "
        f"value (`abs`) of each on its own. {_WHICH}",
    ),
    (
        "bishop",
        "x == y",
        "It accepts the moves whose two distances are equal. Those are a bishop's diagonals, and "
        "not a knight's L.",
    ),
    (
        "king",
        "max(x, y) == 1",
        "It accepts the squares next to the start. That is how a king moves, not a knight.",
    ),
)


MISTAKES = tuple(
    Mistake(
        mistake,
        message,
        f"import sys\nstart, end = sys.stdin.read().split()\n{_DISTANCES}\n"
        f"print('a knight', 'can' if {rule} else 'cannot', 'jump from', start, 'to', end)\n",
    )
    for mistake, rule, message in _RULES
)
IS_JUMP_MISTAKES = tuple(
    Mistake(mistake, message, f"def is_jump(start, end):\n    {_DISTANCES}\n    return {rule}\n")
    for mistake, rule, message in _RULES
)

COUNTED_FROM_ONE = Cause(
    "counted-from-one",
    "The indexes are counted from 1, but Python counts from 0: a square's letter is `[0]` and its "
    "digit is `[1]`.",
)
LETTER_AND_DIGIT_SWAPPED = Cause(
    "letter-and-digit-swapped",
    "The letter and the digit are swapped. A square's name has the column letter first, at index "
    "0, and then the row.",
)
COLUMNS_AND_ROWS_MIXED = Cause(
    "columns-and-rows-mixed",
    "Columns and rows are mixed up on line {line}: a column is compared with a row. Subtract "
    "column from column, and row from row.",
    Trait.BOLD,
)
WRONG_COLUMN_LETTERS = Cause(
    "wrong-column-letters",
    "The column letters on line {line} are not exactly a to h in lower case: one is missing, in "
    "the wrong order, or a typo.",
)
ALWAYS_THE_SAME = Cause(
    "always-the-same",
    "The answer is always the same, `{answer}`, whatever it is given.",
    priority=Priority.VAGUE,
)
WRAPS = Cause(
    "wraps-round-the-edge",
    "It lets the knight wrap around the edge of the board: off one side, and back on the other. A "
    "negative index, `%`, or one number for the whole square can do that.",
)
ONE_WRONG_JUMP = Cause(
    "one-wrong-jump",
    "One of the eight jumps is wrong: the jump {missing} is missing, and it accepts the move "
    "{extra} instead. Look for a typo in a number or a sign.",
)
ONE_DISTANCE_IGNORED = Cause(
    "one-distance-ignored",
    "Its verdict depends only on the {used}: the distance between the {ignored} is ignored. Both "
    "must be checked.",
)
WRONG_DISTANCES = Cause(
    "wrong-distances",
    "It refuses real jumps, and accepts other moves, with distances such as {distances}. A knight "
    "goes two squares one way and one square the other way.",
)
SOME_WRONG_DISTANCES = Cause(None, WRONG_DISTANCES.message)
SAME_SQUARE = Cause("same-square", "It lets the knight jump to the same square that it stands on.")
STRAIGHT_MOVES = Cause(
    "straight-moves",
    "It also accepts moves in a straight line, where one distance is 0 (such as {distances}). "
    + _WHICH,
)
DIAGONAL_MOVES = Cause(
    "diagonal-moves", "It also accepts diagonal moves, where both distances are the same. " + _WHICH
)
TOO_MANY_NEARBY = Cause(
    "too-many-nearby",
    "It accepts too many nearby squares, with distances such as {distances}. A limit (at most so "
    "far) is not enough: the distances must be exactly those of an L.",
)
ONE_DISTANCE_ENOUGH = Cause(
    "one-distance-enough",
    "It accepts a move when only one of the two distances fits, whatever the other is, such as "
    "{distances}. Both the columns and the rows must fit at the same time.",
)
EXTRA_MOVES = Cause(
    None,
    "It finds every jump, but also accepts other moves, with distances such as {distances}.",
)
SEVEN_OF_EIGHT = Cause(
    "seven-of-eight-jumps",
    "It knows only seven of the eight jumps. The missing jump goes {missing}. Look for one that is "
    "left out, or written twice.",
)
ONE_KIND_OF_L = Cause(
    "one-kind-of-l",
    "It knows only one of the two L shapes: {across} across with {up} up or down. The other way "
    "round is missing, so it finds only four of the eight jumps (half).",
)
_SIGNS = " A difference can be negative as well as positive, and a distance (`abs`) has no sign."
ONE_DIRECTION = Cause(
    "one-direction", "Every jump {sides} is missing: it works in one direction only." + _SIGNS
)
ONE_DIAGONAL = Cause(
    "one-direction",
    "Half of the jumps are missing: those where the two differences have opposite signs, or the "
    "same sign." + _SIGNS,
)
MISSING_JUMPS = Cause(
    "missing-jumps", "It knows only {found} of the 8 jumps. One missing jump goes {missing}."
)
IGNORES_A_SQUARE = Cause(
    "ignores-a-square", "Its verdict never depends on the {ignored} square, so that one is ignored."
)
EDGE_LEFT_OUT = Cause(
    "edge-left-out",
    "It misses jumps only at the edge of the board, on {where}. Check your bounds: a limit may be "
    "off by one, or the last value left out.",
)
ONE_LINE_WRONG = Cause(
    "one-line-wrong",
    "It goes wrong only when a square is on {where}. Check the number that this {kind} "
    "is turned into: there may be a typo.",
)


def suspects(code: Code) -> Suspects:
    """Slips with the two characters of a square's name."""
    indexes = [n for n in code.every(ast.Subscript) if ast.unparse(n.slice) in ("0", "1", "2")]
    numbers = {node: int(ast.unparse(node.slice)) for node in indexes}
    if late := [node for node in indexes if numbers[node] == 2]:
        repair: Changes = {node.slice: str(numbers[node] - 1) for node in indexes}
        yield COUNTED_FROM_ONE.at(code, late[0], repair)
    if converted := [n for n in indexes if numbers[n] == 0 and called(code.parents[n]) == "int"]:
        repair = {node.slice: str(1 - numbers[node]) for node in indexes}
        yield LETTER_AND_DIGIT_SWAPPED.at(code, converted[0], repair)
    differences = [node for node in code.every(ast.BinOp) if isinstance(node.op, ast.Sub)]
    for one, other in combinations(differences[:8], 2):
        if names_in(one.right) and names_in(other.right):
            for theirs in (other.left, other.right):
                repair = {one.right: theirs, theirs: one.right}
                yield COLUMNS_AND_ROWS_MIXED.at(code, one, repair)
    for node in code.every(ast.Constant):
        letters = node.value.lower() if isinstance(node.value, str) else ""
        if len(set(letters) & set(COLUMNS)) > 5 and len(letters) < 10:
            yield WRONG_COLUMN_LETTERS.at(code, node, {node: repr(COLUMNS)})


def pattern(attempt: Attempt) -> Finding | None:
    """Describe which jumps are missing, and which moves are extra."""
    pairs = attempt.program.original if attempt.kind is Kind.PROGRAM else {}
    meanings = {t.case: attempt.task.meaning(attempt.answer(t)) for t in attempt.trials}
    said = {pairs.get(case, case): _word(meaning) for case, meaning in meanings.items()}
    # A slow program is not run on every pair, but the first few hundred hold every jump.
    if len(said) < 4 * len(SQUARES) or None in said.values():
        return None
    accepted = {_step(pair) for pair, word in said.items() if word == "can"}
    refused = {_step(pair) for pair, word in said.items() if word == "cannot"}
    missing, extra = set(JUMPS) - accepted, accepted - set(JUMPS)
    if not refused or not accepted:
        found = ALWAYS_THE_SAME.found(answer=meanings[attempt.failure.case])
        # If a jump takes another way through the code, the condition works and the words are wrong.
        runs = (attempt.record(trial.case) for trial in attempt.sample)
        if len({frozenset(step.line for step in run.steps) for run in runs}) > 1:
            return found
        return found.adding(f"Is its condition {'always' if accepted else 'never'} true?")
    if _wraps(missing, extra):
        return WRAPS.found()
    if accepted & refused:
        return _by_place({pair: word == "can" for pair, word in said.items()})
    if extra:
        return _extra_moves(missing, extra)
    return _missing_jumps(missing) if missing else None


def picture(pair: Pair, said: dict[Pair, Any]) -> object:
    """Draw the failing start square, with the missing jumps and the extra moves."""
    start = pair[0]
    right = knight_moves(start)
    words = {end: _word(said.get((start, end))) for end in SQUARES}
    missing = [end for end in right if words[end] == "cannot"]
    extra = [end for end in SQUARES if words[end] == "can" and end not in right]
    if not missing and not extra:
        return None
    found = [end for end in right if end not in missing]
    parts = (
        ("Dots: right jumps", found),
        ("Rings: jumps that your code misses", missing),
        ("Crosses: moves that it should refuse", extra),
    )
    listed = (f"{label} ({_first_few(squares)})." for label, squares in parts if squares)
    alt = f"A knight on {start}. {' '.join(listed)}"
    return draw_board({start: "N"}, dots=found, rings=missing, crosses=extra, alt=alt)


def _first_few(squares: list[str]) -> str:
    return ", ".join(squares if len(squares) <= 8 else [*squares[:8], "…"])


def _word(answer: object) -> str | None:
    """Read a program's meaning and a function's truth value alike."""
    if isinstance(answer, bool):
        return "can" if answer else "cannot"
    return str(answer) if answer in ("can", "cannot") else None


def _step(pair: Pair) -> Step:
    (column, row), (to_column, to_row) = _PLACES[pair[0]], _PLACES[pair[1]]
    return to_column - column, to_row - row


def _in_words(step: Step) -> str:
    across, up = step
    parts = []
    if across:
        parts.append(f"{abs(across)} {'right' if across > 0 else 'left'}")
    if up:
        parts.append(f"{abs(up)} {'up' if up > 0 else 'down'}")
    return " and ".join(parts) or "to the same square"


def _wraps(missing: set[Step], extra: set[Step]) -> bool:
    """Say whether the verdict cannot tell a move from one that goes over an edge."""
    accepted, reach = (set(JUMPS) - missing) | extra, range(1 - SIZE, SIZE)
    on_a_ring = {(across % SIZE, up % SIZE) for across, up in JUMPS}
    if extra and not missing and all((x % SIZE, y % SIZE) in on_a_ring for x, y in extra):
        return True
    for per_column, per_row in ((1, SIZE), (SIZE, 1)):  # The two ways to number the squares.
        numbers = {x * per_column + y * per_row for x, y in accepted}
        alike = {(x, y) for x in reach for y in reach if x * per_column + y * per_row in numbers}
        if len(numbers) < len(accepted) <= 4 * len(JUMPS) and alike == accepted:
            return True
    return False


def _extra_moves(missing: set[Step], extra: set[Step]) -> Finding:
    """The verdict depends only on the step, as it should, but some steps are no jumps."""
    if len(missing) == 1 and len(extra) == 1:
        return ONE_WRONG_JUMP.found(missing=_in_words(*missing), extra=_in_words(*extra))
    accepted = (set(JUMPS) - missing) | extra
    for axis, used, ignored in ((0, "columns", "rows"), (1, "rows", "columns")):
        if len(accepted) == len({step[axis] for step in accepted}) * (2 * SIZE - 1):
            return ONE_DISTANCE_IGNORED.found(used=used, ignored=ignored)
    distances = sorted({(abs(across), abs(up)) for across, up in extra}, key=lambda d: (sum(d), d))
    shown = ", ".join(f"{x} and {y}" for x, y in distances[:3])
    if len(missing) == len(JUMPS) and len(distances) < 3:
        return WRONG_DISTANCES.found(distances=shown)
    if missing:
        return SOME_WRONG_DISTANCES.found(distances=shown)
    if distances == [(0, 0)]:
        return SAME_SQUARE.found()
    if all(0 in pair for pair in distances):
        return STRAIGHT_MOVES.found(distances=shown)
    if all(x == y for x, y in distances):
        return DIAGONAL_MOVES.found()
    if max(map(max, distances)) <= 3:
        return TOO_MANY_NEARBY.found(distances=shown)
    reach = range(1 - SIZE, SIZE)
    whole_columns = [{(far, up) for up in reach} for far in (1, 2)]
    whole_rows = [{(across, far) for across in reach} for far in (1, 2)]
    if any(line <= accepted for line in whole_columns + whole_rows):
        return ONE_DISTANCE_ENOUGH.found(distances=shown)
    return EXTRA_MOVES.found(distances=shown)


def _missing_jumps(missing: set[Step]) -> Finding:
    found = set(JUMPS) - missing
    if len(missing) == 1:
        return SEVEN_OF_EIGHT.found(missing=_in_words(*missing))
    if len(found) == 4 and len({abs(across) for across, _ in found}) == 1:
        across, up = map(abs, min(found))
        return ONE_KIND_OF_L.found(across=across, up=up)
    lost = [side for side, (axis, sign) in _SIDES.items() if all(s[axis] * sign < 0 for s in found)]
    if lost:
        return ONE_DIRECTION.found(sides=" or ".join(lost))
    if len(found) == 4 and len({across * up > 0 for across, up in found}) == 1:
        return ONE_DIAGONAL.found()
    return MISSING_JUMPS.found(missing=_in_words(min(missing)), found=len(found))


def _by_place(can: dict[Pair, bool]) -> Finding | None:
    """The same step gets different verdicts in different parts of the board."""
    for used, ignored in ((0, "second"), (1, "first")):
        verdicts = {(pair[used], verdict) for pair, verdict in can.items()}
        if len(verdicts) == len({pair[used] for pair in can}):
            return IGNORES_A_SQUARE.found(ignored=ignored)
    wrong = [pair for pair in can if can[pair] != (_step(pair) in JUMPS)]
    for lines in (*COLUMNS, *"12345678", "h8", "a1", "ah", "18", "ah18"):
        if all(set(lines) & set("".join(pair)) for pair in wrong):
            where = " or ".join(f"{'column' if n in COLUMNS else 'row'} {n}" for n in lines)
            if set(lines) <= set("ah18") and not any(can[pair] for pair in wrong):
                return EDGE_LEFT_OUT.found(where=where)
            return ONE_LINE_WRONG.found(
                where=where, kind="column" if lines[0] in COLUMNS else "row"
            )
    return None

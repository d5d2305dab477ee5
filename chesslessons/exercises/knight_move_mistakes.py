"""What goes wrong in knight-move: known wrong rules, patterns on the board, and their picture."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from chesslessons.authoring import Mistake
from chesslessons.board import COLUMNS, SIZE, SQUARES, place
from chesslessons.checking.attempt import Attempt
from chesslessons.checking.source import Code, called, names_in
from chesslessons.checking.tasks import ProgramTask
from chesslessons.checking.verdict import Finding, Suspect
from chesslessons.drawing.boards import draw_board
from chesslessons.knight import JUMPS, knight_moves

Step = tuple[int, int]
Pair = tuple[str, ...]

_PLACES = {square: place(square) for square in SQUARES}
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


def suspects(code: Code) -> Iterator[Suspect]:
    """Slips with the two characters of a square's name."""
    indexes = [n for n in code.every(ast.Subscript) if ast.unparse(n.slice) in ("0", "1", "2")]
    numbers = {node: int(ast.unparse(node.slice)) for node in indexes}
    if late := [node for node in indexes if numbers[node] == 2]:
        text = (
            "The indexes are counted from 1, but Python counts from 0: a square's letter is "
            "`[0]` and its digit is `[1]`."
        )
        yield Suspect(
            "counted-from-one",
            text,
            late[0].lineno,
            {n.slice: str(numbers[n] - 1) for n in indexes},
        )
    if converted := [
        node for node in indexes if numbers[node] == 0 and called(code.parents[node]) == "int"
    ]:
        text = (
            "The letter and the digit are swapped. A square's name has the column letter first, "
            "at index 0, and then the row."
        )
        yield Suspect(
            "letter-and-digit-swapped",
            text,
            converted[0].lineno,
            {n.slice: str(1 - numbers[n]) for n in indexes},
        )
    differences = [node for node in code.every(ast.BinOp) if isinstance(node.op, ast.Sub)]
    for one, other in combinations(differences[:8], 2):
        text = (
            f"Columns and rows are mixed up on line {one.lineno}: a column is compared with a "
            "row. Subtract column from column, and row from row."
        )
        for theirs in (
            (other.left, other.right) if names_in(one.right) and names_in(other.right) else ()
        ):
            yield Suspect(
                "columns-and-rows-mixed",
                text,
                one.lineno,
                {one.right: theirs, theirs: one.right},
                bold=True,
            )
    for node in code.every(ast.Constant):
        letters = node.value
        if (
            isinstance(letters, str)
            and len(set(letters.lower()) & set(COLUMNS)) > 5
            and len(letters) < 10
        ):
            text = (
                f"The column letters on line {node.lineno} are not exactly a to h in lower case: "
                "one is missing, in the wrong order, or a typo."
            )
            yield Suspect("wrong-column-letters", text, node.lineno, {node: repr(COLUMNS)})


def pattern(attempt: Attempt) -> Finding | None:
    """Describe which jumps are missing, and which moves are extra."""
    task = attempt.task
    pairs = task.original if isinstance(task, ProgramTask) else {}
    said = {
        pairs.get(t.case, t.case): _word(task.meaning(attempt.answer(t))) for t in attempt.trials
    }
    # A slow program is not run on every pair, but the first few hundred hold every jump.
    if len(said) < 4 * len(SQUARES) or None in said.values():
        return None
    accepted = {_step(pair) for pair, word in said.items() if word == "can"}
    refused = {_step(pair) for pair, word in said.items() if word == "cannot"}
    if not refused or not accepted:
        word, how = ("can", "always") if accepted else ("cannot", "never")
        text = (
            f"For every pair of squares it says that the knight {word} jump. Is its condition "
            f"{how} true?"
        )
        return Finding("always-the-same", text)
    if _wraps(set(JUMPS) - accepted, accepted - set(JUMPS)):
        return Finding(
            "wraps-round-the-edge",
            "It lets the knight wrap around the edge of the board: off one side, and back on the "
            "other. A negative index, `%`, or one number for the whole square can do that.",
        )
    if accepted & refused:
        return _by_place({pair: word == "can" for pair, word in said.items()})
    return _by_step(set(JUMPS) - accepted, accepted - set(JUMPS))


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
    listed = (f"{label} ({', '.join(s[:8])}{', …' * (len(s) > 8)})." for label, s in parts if s)
    alt = f"A knight on {start}. {' '.join(listed)}"
    return draw_board({start: "N"}, dots=found, rings=missing, crosses=extra, alt=alt)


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
    parts = [f"{abs(across)} {'right' if across > 0 else 'left'}"] * bool(across)
    parts += [f"{abs(up)} {'up' if up > 0 else 'down'}"] * bool(up)
    return " and ".join(parts) or "to the same square"


def _wraps(missing: set[Step], extra: set[Step]) -> bool:
    """Say whether every extra move is a jump that has gone over an edge."""
    on_a_ring = {(across % SIZE, up % SIZE) for across, up in JUMPS}
    in_a_row = {n for across, up in JUMPS for n in (across + SIZE * up, up + SIZE * across)}
    return (
        bool(extra)
        and not missing
        and all(
            (x % SIZE, y % SIZE) in on_a_ring
            or x + SIZE * y in in_a_row
            or y + SIZE * x in in_a_row
            for x, y in extra
        )
    )


def _by_step(missing: set[Step], extra: set[Step]) -> Finding | None:
    """The verdict depends only on the step, as it should, but the steps are not the right eight."""
    if len(missing) == 1 and len(extra) == 1:
        text = (
            f"One of the eight jumps is wrong: the jump {_in_words(*missing)} is missing, and it "
            f"accepts the move {_in_words(*extra)} instead. Look for a typo in a number or a sign."
        )
        return Finding("one-wrong-jump", text)
    if not extra:
        return _missing_jumps(missing)
    accepted = (set(JUMPS) - missing) | extra
    for axis, used, ignored in ((0, "columns", "rows"), (1, "rows", "columns")):
        if len(accepted) == len({step[axis] for step in accepted}) * (2 * SIZE - 1):
            text = (
                f"Its verdict depends only on the {used}: the distance between the {ignored} is "
                "ignored. Both must be checked."
            )
            return Finding("one-distance-ignored", text)
    distances = sorted({(abs(across), abs(up)) for across, up in extra}, key=lambda d: (sum(d), d))
    shown = ", ".join(f"{x} and {y}" for x, y in distances[:3])
    if missing:
        text = (
            f"It refuses real jumps, and accepts other moves, with distances such as {shown}. A "
            "knight goes two squares one way and one square the other way."
        )
        return Finding(
            "wrong-distances" if len(missing) == len(JUMPS) and len(distances) < 3 else None, text
        )
    if distances == [(0, 0)]:
        return Finding(
            "same-square", "It lets the knight jump to the same square that it stands on."
        )
    if all(0 in pair for pair in distances):
        return Finding(
            "straight-moves",
            "It also accepts moves in a straight line, where one distance is 0 (such as "
            f"{shown}). {_WHICH}",
        )
    if all(x == y for x, y in distances):
        return Finding(
            "diagonal-moves",
            f"It also accepts diagonal moves, where both distances are the same. {_WHICH}",
        )
    if max(map(max, distances)) <= 3:
        text = (
            f"It accepts too many nearby squares, with distances such as {shown}. A limit (at "
            "most so far) is not enough: the distances must be exactly those of an L."
        )
        return Finding("too-many-nearby", text)
    reach = range(1 - SIZE, SIZE)
    if any(all((n, m)[::way] in accepted for m in reach) for n in (1, 2) for way in (1, -1)):
        text = (
            "It accepts a move when only one of the two distances fits, whatever the other is, "
            f"such as {shown}. Both the columns and the rows must fit at the same time."
        )
        return Finding("one-distance-enough", text)
    return Finding(
        None, f"It finds every jump, but also accepts other moves, with distances such as {shown}."
    )


def _missing_jumps(missing: set[Step]) -> Finding:
    found = set(JUMPS) - missing
    if len(missing) == 1:
        text = (
            "It knows only seven of the eight jumps. The missing jump goes "
            f"{_in_words(*missing)}. Look for one that is left out, or written twice."
        )
        return Finding("seven-of-eight-jumps", text)
    if len(found) == 4 and len({abs(across) for across, _ in found}) == 1:
        across, up = map(abs, min(found))
        text = (
            f"It knows only one of the two L shapes: {across} across with {up} up or down. The "
            "other way round is missing, so it finds only four of the eight jumps (half)."
        )
        return Finding("one-kind-of-l", text)
    sides = {
        "to the left": (0, -1),
        "to the right": (0, 1),
        "downwards": (1, -1),
        "upwards": (1, 1),
    }
    lost = [
        side for side, (axis, sign) in sides.items() if all(step[axis] * sign < 0 for step in found)
    ]
    if lost:
        text = (
            f"Every jump {' or '.join(lost)} is missing: it works in one direction only. A "
            "difference can be negative as well as positive, and a distance (`abs`) has no sign."
        )
        return Finding("one-direction", text)
    if len({across * up > 0 for across, up in found}) == 1 and len(found) == 4:
        text = (
            "Half of the jumps are missing: those where the two differences have opposite signs, "
            "or the same sign. A difference can be negative, and a distance (`abs`) cannot."
        )
        return Finding("one-direction", text)
    text = (
        f"It knows only {len(found)} of the 8 jumps. One missing jump goes "
        f"{_in_words(min(missing))}."
    )
    return Finding("missing-jumps", text)


def _by_place(can: dict[Pair, bool]) -> Finding | None:
    """The same step gets different verdicts in different parts of the board."""
    wrong = [pair for pair in can if can[pair] != (_step(pair) in JUMPS)]
    for end, which in ((1, "second"), (0, "first")):
        if len({(pair[1 - end], verdict) for pair, verdict in can.items()}) == len(
            {pair[1 - end] for pair in can}
        ):
            return Finding(
                "ignores-a-square",
                f"Its verdict never depends on the {which} square, so that one is ignored.",
            )
    lines = [line for line in COLUMNS + "12345678" if _all_on(wrong, line)]
    lines = lines or [two for two in ("h8", "a1", "ah", "18", "ah18") if _all_on(wrong, two)]
    if not lines:
        return None
    where = " or ".join(f"{'column' if line in COLUMNS else 'row'} {line}" for line in lines[0])
    if set(lines[0]) <= set("ah18") and not any(can[pair] for pair in wrong):
        text = (
            f"It misses jumps only at the edge of the board, on {where}. Check your bounds: a "
            "limit may be off by one, or the last value left out."
        )
        return Finding("edge-left-out", text)
    text = (
        f"It goes wrong only when a square is on {where}. Check the number that this "
        f"{where.split()[0]} is turned into: there may be a typo."
    )
    return Finding("one-line-wrong", text)


def _all_on(pairs: list[Pair], lines: str) -> bool:
    return all(set(lines) & set("".join(pair)) for pair in pairs)

"""Split a text into games, keeping the tags and the words of each main line.

python-chess's own reader passes over text that it does not know, which changes counts in
silence. Here every character is either understood or reported.
"""

import re
from collections.abc import Iterator
from sys import intern

from chesslessons.games.notation import DASH, MOVE, NOT_A_MOVE
from chesslessons.games.record import Fault, Record
from chesslessons.games.remarks import (
    ENDING,
    MAX_NESTING,
    RESULT,
    caption_at,
    comment_end,
    game_starts,
    heading_end,
    next_game,
    tags_in,
)

_TAG = (
    r"\[[ \t]*+(?P<name>\w++)[ \t]*+"
    r"""(?:"(?P<value>(?:[^"\\\n]|\\.)*+)"[ \t]*+\]"""
    r"""|["“”„'](?P<loose>[^\n]{0,255}?)(?:["“”'][ \t]*+\]|(?=\n|\Z)))"""
)
_SIGN = (
    rf"\$\d+|[-+=−–]/[-+=−–]|\+(?:{DASH}|=)|{DASH}\+|[.,…!?+#=:†‡‼⁇⁈⁉±∓⩱⩲∞□⨀→↑⇆∆Δ⌓~]"
    r"|\[(?:%[^\]\[\n]*|\#)\]|e\.?[ ]?p\b\.?|i\.p\."
    # N marks a new idea, but "N f3" is more likely a knight's move with a space in it.
    r"|(?:TN|RR|inf|ch(?:eck)?\.?|N(?!\s+x?[a-h][1-8]))(?![^\s(){}])"
)
_TOKEN = re.compile(
    rf"\s*+(?:(?P<move>{MOVE}(?:[+#](?![-–/=]))*+[!?]*+)"
    rf"|(?P<result>{RESULT})"
    r"|(?P<number>(?P<digits>\d{1,5})[ ]?(?P<dots>[.…](?:[ ]?[.…])*+))"
    rf"|(?P<tag>{_TAG})"
    r"|(?P<comment>\{)|(?P<open>\()|(?P<close>\))"
    r"|(?P<line_comment>[;%][^\n]*)"
    rf"|(?P<sign>{_SIGN})"
    r"|(?P<bare_number>\d{1,4}(?![-–/\d]))"
    r"|(?P<other>[^\s(){}]+|\}))"
)
_BETWEEN_GAMES = re.compile(r"(?:\s+|[;%][^\n]*)*+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_LINE_WITH_COLON = re.compile(r"\n[^\n:{]*+:")
_MOVE_NEXT = re.compile(rf"\)?\s*+{MOVE}")
_BLACKS_FIRST_MOVE = re.compile(r"\s*+\S?[a-h][56]")
_NUMBERED_MOVE = re.compile(rf"(\d{{1,5}})\.{{1,3}}\s?{MOVE}")
_LAST_MOVE = re.compile(rf"{MOVE}[+#!?]{{0,3}}\s*+\Z")
_UNQUOTED_TAG = re.compile(rf"\[(?!{MOVE})([A-Z]\w+)[ \t]*+([^\]\n]{{0,255}})\]")


def scan(text: str) -> Iterator[Record]:
    """Yield each game in a text, in order."""
    position, number = _skip_remarks(text, 0), 1
    while position < len(text):
        record = Record(number)
        if caption := caption_at(text, position):
            end = _fill_from_line(record, caption)
        else:
            end = _fill(record, text, position)
        position = record.end = _skip_remarks(text, end)
        _drop_double_forfeit(record)
        if record.tags or record.words or record.fault:
            yield record
            number += 1


def _skip_remarks(text: str, position: int) -> int:
    while True:
        gap = _BETWEEN_GAMES.match(text, position)
        start = gap.end() if gap else position
        if text.startswith("{", start):
            position = comment_end(text, start) or start
        else:
            position = heading_end(text, start)
        if position == start:
            return start


def _fill_from_line(record: Record, caption: re.Match[str]) -> int:
    """Read a game that begins with a caption. Its moves may go on over more lines."""
    text, start = caption.string, caption.end()
    record.tags.update(tags_in(caption))
    following = _LINE_WITH_COLON.search(text, start)
    end = following.start() if following else len(text)
    return start + _fill(record, text[start:end], 0)


def _fill(record: Record, text: str, position: int) -> int:
    """Read one game into `record`, and give the position after it."""
    depth, words = 0, record.words
    while token := _TOKEN.match(text, position):
        kind, position = token.lastgroup or "", token.end()
        if kind == "move":
            if not depth:
                words.append(intern(token[kind]))
        elif kind == "comment":
            if not (end := comment_end(text, position - 1)):
                reason = "opens a comment that is never closed. Add a } after it."
                record.spoil(_opening(token), reason)
                return next_game(text, position)
            if not depth and _hides_moves(record, text[position:end]):
                reason = "opens a comment that has moves and another { in it. Is a } missing?"
                record.swallower = Fault(len(words), _opening(token), reason)
            position = end
        elif kind == "open":
            depth += 1
            if depth > MAX_NESTING:
                record.spoil("(", f"is nested too deeply: the limit is {MAX_NESTING:,} variations.")
                return next_game(text, position)
        elif depth:
            depth -= kind == "close"
            if kind == "tag" and "\n" in token[0]:
                position = token.start()
                break
            if kind == "result" and game_starts(text, position):
                break
        elif kind == "number":
            number, for_black = int(token["digits"]), token["dots"] != "."
            if number <= 1 and not for_black and _starts_again(record, number, token):
                return token.start()
            record.note_number(number)
            record.black_starts |= for_black and not words
        elif kind == "tag":
            if _belongs_to_next_game(record, token):
                return token.start()
            value = re.sub(r'\\(["\\])', r"\1", token["value"] or token["loose"] or "")
            record.tags[intern(token["name"])] = value.strip()
        elif kind == "result":
            _finish(record, token)
            return position
        elif kind == "line_comment":
            _check_line_comment(record, token)
        elif kind == "bare_number" and _starts_again(record, int(token[kind]), token):
            return token.start()
        elif kind == "bare_number" and _is_move_number(record, token):
            record.note_number(int(token[kind]))
            position += text.startswith(")", position)
        elif kind != "sign":
            start = token.start(kind)
            ending = ENDING.match(text, start) if words and not record.fault else None
            if not words and (tag := _UNQUOTED_TAG.match(text, start)):
                record.tags[tag[1]], position = tag[2].strip(), tag.end()
            elif not (ending and ending["result"]) and _is_closing_remark(record, token, start):
                return start
            elif ending:
                _finish(record, ending)
                return ending.end()
            else:
                _note_stray_text(record, token, start)
    if depth:
        record.spoil("(", "opens a variation that is never closed. Add a ) after its last move.")
    return position


def _opening(brace: re.Match[str]) -> str:
    return brace.string[brace.end() - 1 : brace.end() + 20].partition("\n")[0]


def _hides_moves(record: Record, comment: str) -> bool:
    """Notice '1. e4 {good e5 2. Nf3 {fine}', which is one comment but was hardly meant as one."""
    before = comment.rpartition("{")[0]
    if not before or comment.count("}") > 1:
        return False
    numbers = [int(number) for number in _NUMBERED_MOVE.findall(before)]
    return record.last_number() + 1 in numbers and bool(_LAST_MOVE.search(before))


def _starts_again(record: Record, number: int, token: re.Match[str]) -> bool:
    """Say whether a move number begins a new game, though the last one had no result."""
    if number > 1 or (number == 1 and record.numbers and not record.last_number()):
        return False
    if len(record.words) == 1 or (number == 0 and record.numbers.get(0) != 0):
        is_reply = _BLACKS_FIRST_MOVE.match(token.string, token.end())
        return bool(record.words and _BLANK_LINE.search(token[0]) and not is_reply)
    if token["bare_number"] and "\n" not in token[0]:
        return False
    return bool(record.words or (record.fault and record.numbers))


def _is_move_number(record: Record, token: re.Match[str]) -> bool:
    """Say whether a number without a dot is a move number, and not what is left of a move."""
    played, number = len(record.words), int(token["bare_number"])
    if played in record.numbers:
        return False
    if not played or number in (record.move_number(played), record.last_number() + 1):
        return True
    whites_turn = record.move_number(played) > record.move_number(played - 1)
    return whites_turn and bool(_MOVE_NEXT.match(token.string, token.end()))


def _belongs_to_next_game(record: Record, token: re.Match[str]) -> bool:
    if record.words or record.fault:
        return True
    repeated = token["name"] in record.tags
    return repeated and (token["name"] == "Event" or bool(_BLANK_LINE.search(token[0])))


def _finish(record: Record, ending: re.Match[str]) -> None:
    """Take the result from '1-0' or from closing words, and see that the game stops there."""
    written, text = ending["result"] or "", ending.string
    if "5" in written or written.startswith(("1/2", "½")):
        record.result = "1/2-1/2"
    elif written:
        record.result = {"1": "1-0", "0": "0-1", "*": "*"}[written[0]]
    after, last = _TOKEN.match(text, ending.end()), record.last_number()
    goes_on: object = after and after["move"] and not written
    if after and (number := after["digits"] or after["bare_number"]):
        goes_on = max(last, 2) <= int(number) <= last + 1 and _MOVE_NEXT.match(text, after.end())
    if goes_on:
        record.spoil(ending[0].strip(), "ends the game, but more moves follow. Remove it, or them.")


def _drop_double_forfeit(record: Record) -> None:
    """When both players lose, the result is 0-0, and that is not castling."""
    if record.tags.get("Result") == "0-0" and record.words[-1:] == ["0-0"] and not record.result:
        record.words.pop()


def _check_line_comment(record: Record, token: re.Match[str]) -> None:
    """Notice '1. e4 e5; 2. Nf3' and '1. e4 % e5', which may not be meant as comments."""
    if token["line_comment"][0] == "%" and "\n" not in token[0]:
        record.spoil("%", NOT_A_MOVE)
    following = str(record.last_number() + 1)
    hidden = re.match(rf";[ ]*+(\d+)\.[ ]*+{MOVE}", token[0])
    after = _TOKEN.match(token.string, token.end())
    if hidden and hidden[1] == following and not (after and after["digits"] == following):
        record.spoil(token[0], "is hidden, because ; starts a comment. Use a space between moves.")


def _is_closing_remark(record: Record, token: re.Match[str], start: int) -> bool:
    """Say whether a line of text stands by itself under a game that has no result."""
    if not (record.words and _BLANK_LINE.search(token[0])) or len(record.words) in record.numbers:
        return False
    end = heading_end(token.string, start)
    return end > start and (game_starts(token.string, end) or not _TOKEN.match(token.string, end))


def _note_stray_text(record: Record, token: re.Match[str], start: int) -> None:
    if record.fault:
        return
    stray = token[0].strip()
    if stray in ")}":
        record.spoil(stray, "closes a bracket that was never opened. Remove it, or add the other.")
        return
    if record.words and token.string.endswith(record.words[-1], 0, start):
        stray = record.words.pop() + stray
    record.spoil(stray, NOT_A_MOVE)

"""Split a text into games, keeping the tags and the words of each main line.

python-chess's own reader passes over text that it does not know, which changes counts in
silence. Here every character is either understood or reported.
"""

import re
from collections.abc import Iterator
from sys import intern

from chesslessons.games.notation import DASH, MOVE, NOT_A_MOVE
from chesslessons.games.record import Record
from chesslessons.games.remarks import (
    MAX_NESTING,
    RESULT,
    comment_end,
    game_starts,
    heading_end,
    next_game,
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
    r"|(?:TN|RR|inf|N(?!\s+x?[a-h][1-8]))(?![^\s(){}])"
)
_TOKEN = re.compile(
    rf"\s*+(?:(?P<move>{MOVE}(?:[+#](?![-–/=]))*+[!?]*+)"
    rf"|(?P<result>{RESULT})"
    r"|(?P<number>(?P<digits>\d{1,5})[ ]?(?P<dots>[.…](?:[ ]?[.…])*+))"
    rf"|(?P<tag>{_TAG})"
    r"|(?P<comment>\{)|(?P<open>\()|(?P<close>\))"
    r"|(?P<line_comment>[;%][^\n]*)"
    rf"|(?P<sign>{_SIGN})"
    r"|(?P<bare_number>[1-9]\d{0,3}(?![-–/\d]))"
    r"|(?P<other>[^\s(){}]+|\}))"
)
_BETWEEN_GAMES = re.compile(r"(?:\s+|[;%][^\n]*)*+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_UNQUOTED_TAG = re.compile(rf"\[(?!{MOVE})([A-Z]\w+)[ \t]*+([^\]\n]{{0,255}})\]")


def scan(text: str) -> Iterator[Record]:
    """Yield each game in a text, in order."""
    position, number = _skip_remarks(text, 0), 1
    while position < len(text):
        record = Record(number)
        position = record.end = _skip_remarks(text, _fill(record, text, position))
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
                opening = text[position - 1 : position + 20].partition("\n")[0]
                record.spoil(opening, "opens a comment that is never closed. Add a } after it.")
                return next_game(text, position)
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
            if number == 1 and not for_black and _starts_again(record, token):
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
        elif kind == "bare_number" and token[kind] == "1" and _starts_again(record, token):
            return token.start()
        elif kind == "bare_number" and _is_next_number(record, int(token[kind])):
            record.note_number(int(token[kind]))
            position += text.startswith(")", position)
        elif kind != "sign":
            start = token.start(kind)
            if not words and (tag := _UNQUOTED_TAG.match(text, start)):
                record.tags[tag[1]], position = tag[2].strip(), tag.end()
            elif _is_closing_remark(record, token, start):
                return start
            else:
                _note_stray_text(record, token, start)
    if depth:
        record.spoil("(", "opens a variation that is never closed. Add a ) after its last move.")
    return position


def _starts_again(record: Record, token: re.Match[str]) -> bool:
    """Say whether a move number 1 begins a new game, though the last one had no result."""
    if len(record.words) == 1:
        return bool(_BLANK_LINE.search(token[0]))
    if token["bare_number"] and "\n" not in token[0]:
        return False
    return bool(record.words or (record.fault and record.numbers))


def _is_next_number(record: Record, number: int) -> bool:
    """Say whether a number without a dot is a move number, and not what is left of a move."""
    played = len(record.words)
    if played in record.numbers:
        return False
    return not played or number == (record.last_number() or played // 2) + 1


def _belongs_to_next_game(record: Record, token: re.Match[str]) -> bool:
    if record.words or record.fault:
        return True
    repeated = token["name"] in record.tags
    return repeated and (token["name"] == "Event" or bool(_BLANK_LINE.search(token[0])))


def _finish(record: Record, token: re.Match[str]) -> None:
    written = token["result"]
    if "5" in written or written.startswith(("1/2", "½")):
        record.result = "1/2-1/2"
    else:
        record.result = {"1": "1-0", "0": "0-1", "*": "*"}[written[0]]
    after, last = _TOKEN.match(token.string, token.end()), record.last_number()
    if after and after["digits"] and max(last, 2) <= int(after["digits"]) <= last + 1:
        following = _TOKEN.match(token.string, after.end())
        if following and following["move"]:
            record.spoil(written, "ends the game, but more moves follow. Remove it, or them.")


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

"""Step over what is not a game: comments in braces, closing words, and headings between games."""

import re

from chesslessons.games.notation import DASH, MOVE

MAX_NESTING = 1000

TAG_START = r"""\[[ \t]*+\w++[ \t]*+["“”„']"""
RESULT = (
    rf"(?:(?:1[ ]?(?:{DASH}|:)[ ]?0|0[ ]?(?:{DASH}|:)[ ]?1"
    rf"|(?:1/2|½|0[.,]5)[ ]?(?:{DASH}|:)[ ]?(?:1/2|½|0[.,]5)|1/2|½)(?!\w)|\*)"
)
_FIRST_MOVE = rf"(?<![\w.])[01][ ]?\.\s{{0,9}}{MOVE}"
_SECOND_MOVE = re.compile(rf"\s*+2\.[ ]*+{MOVE}")
_GAME_START = re.compile(rf"\s*+(?:{TAG_START}|{_FIRST_MOVE})")
_NEXT_GAME = re.compile(rf"\n[ \t]*+(?={TAG_START}|\n[ \t]*+{_FIRST_MOVE})")
_BRACE = re.compile(r"[{}]")
_SWALLOWED_GAME = re.compile(rf"\n[ \t]*+{TAG_START}|{RESULT}[ \t]*+\n\s*+{_FIRST_MOVE}")
_GAME_GOES_ON = re.compile(rf"{TAG_START}|(?<=\}})[\s\d.]*+{MOVE}[^;]*+;")
# A line is judged by its start alone, so that a file of one huge line is still read quickly.
_LINE = re.compile(rf"(?:(?!{TAG_START})[^\n]){{1,400}}")
_FINISHED = re.compile(rf"{MOVE}\S*\s+{RESULT}")
_LONGEST_OPENING = 12
_ASIDE = re.compile(r"\{[^}]*\}?|\([^)]*\)|;.*")
_NEARLY_A_MOVE = re.compile(rf"{MOVE}\W*|\w{{0,2}}[a-z]\d\d?[+#!?]*")

# Words that close a scoresheet. Whatever could be a badly written move must not pass as one.
_WORD = r"(?!(?i:[kqrbndtlsp]?[a-hx]+|[o-]+|castle\w*|ro(?:ch|k)ade|takes)\b)[^\W\d½]++(?!\d)"
_PAUSE = rf"(?:[ \t.,:!?=()'’]|{DASH})*+"
_OUTCOME = (
    r"resign\w*|result|score|draw[ns]?|agreed|(?:check|stale)?mated?|wins?|won|loses|lost|time"
    r"|timeout|forfeit\w*|abandoned|adjourned|unfinished|repetition|perpetual|gives up|gave up"
    r"|ergebnis|resultat|aufgabe|aufgegeben|g(?:ibt|ab) auf|gewinnt|remise?|(?:schach)?matt?|patt?"
    r"|uitslag|resultaat|opgave|opgegeven|g(?:eeft|af) op|wint|schaakmat"
)
ENDING = re.compile(
    rf"{_PAUSE}(?:{_WORD}{_PAUSE}){{0,6}}?(?i:{_OUTCOME})\b{_PAUSE}(?:{_WORD}{_PAUSE}){{0,12}}+"
    rf"(?:(?:\s|\{{[^{{}}]*+\}})*+(?:(?i:{_OUTCOME}){_PAUSE})?(?P<result>{RESULT}))?"
)
# "Reti - Tartakower, 1910: e4 c6", as the file of lesson 07b has a game on each line.
_CAPTION = re.compile(rf"(?P<title>[^\n:{{}}\[\]]{{1,200}}+):[ \t]*+(?=(?:1[ ]?\.[ ]*+)?{MOVE})")
_PLAYERS = re.compile(rf"(.+?)\s++(?:{DASH}|vs\.?)\s++(.+?)\s*+(?:[,;][^,;]*\d{{4}}\s*+)?")
_THREE_MOVES = re.compile(rf"(?:{MOVE}[+#!?]*+(?:[ \t]++|$)){{3}}", re.M)


def caption_at(text: str, start: int) -> re.Match[str] | None:
    """Find the words and the colon that begin a line with a game on it."""
    found = _CAPTION.match(text, start)
    if not found or text[text.rfind("\n", 0, start) + 1 : start].strip():
        return None
    if re.match(rf"[\d.… ]*+{MOVE}(?!\w)", found["title"]):
        return None
    if not tags_in(found) and not _THREE_MOVES.match(text, found.end()):
        return None
    # Above a game, it is a title that names the opening.
    line_end = text.find("\n", found.end())
    return None if line_end >= 0 and game_starts(text, line_end) else found


def tags_in(caption: re.Match[str]) -> dict[str, str]:
    """Give the players that a caption names, as the tags of PGN."""
    names = _PLAYERS.fullmatch(caption["title"])
    return {"White": names[1], "Black": names[2]} if names else {}


def next_game(text: str, start: int) -> int:
    """Find where to go on reading after a game that cannot be followed to its end."""
    found = _NEXT_GAME.search(text, start)
    return found.end() if found else len(text)


def game_starts(text: str, start: int) -> bool:
    """Say whether a tag or a first move comes next."""
    return bool(_GAME_START.match(text, start))


def comment_end(text: str, start: int) -> int | None:
    """Find the end of the comment that opens at `start`; None if its } was forgotten."""
    depth, position, end = 1, start + 1, None
    while depth and (brace := _BRACE.search(text, position)):
        if end and (brace[0] == "{" or _GAME_GOES_ON.search(text, end, brace.start())):
            break
        if brace[0] == "}":
            end = brace.end()
            # In PGN the first } ends a comment. Some programs nest or write \}: a spare } shows it.
            depth -= text[end - 2] != "\\"
        elif _SWALLOWED_GAME.search(text, position, brace.start()):
            return None
        else:
            depth += 1
        position = brace.end()
    return end


def heading_end(text: str, start: int) -> int:
    """Give the end of a heading that begins at `start`, or `start` if a game begins there."""
    if caption_at(text, start) or not (found := _LINE.match(text, start)):
        return start
    line = _ASIDE.sub(lambda aside: " " * len(aside[0]), found[0])
    words = [word for word in re.split(r"[\s.,…]+", line) if re.search(r"[^\W\d_½]|0.0", word)]
    is_move = [bool(_NEARLY_A_MOVE.fullmatch(word)) for word in words]
    moves, others = is_move.count(True), is_move.count(False)
    if line.startswith("1.") and (
        re.search(r"\s2\..*\s3\.", line) or _SECOND_MOVE.match(text, found.end())
    ):
        return start
    if not moves:
        return start if re.match(rf"[\d.… ]*+{MOVE}", line) and not others else found.end()
    # Titles may name an opening, as in "My games with 1. e4 e5".
    could_be_title = others and moves <= (1 if is_move[0] else _LONGEST_OPENING)
    if could_be_title and not _FINISHED.search(line) and game_starts(text, found.end()):
        return found.end()
    if (first := re.search(_FIRST_MOVE, line)) and not is_move[0]:
        return start + first.start()
    is_game = is_move[0] or moves >= min(others, 3) or re.match(r"\d+\.", line)
    return start if is_game else found.end()

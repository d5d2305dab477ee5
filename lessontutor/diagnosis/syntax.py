"""Say why Python cannot read some code. The plainer cases are listed in `syntax_clues.py`."""

import keyword
import re
import unicodedata
from dataclasses import replace
from difflib import get_close_matches

from lessontutor.diagnosis import syntax_clues as clues
from lessontutor.diagnosis.causes import Cause, Finding, by_clues
from lessontutor.diagnosis.nodes import first

_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""

NOT_PYTHON_TEXT = Cause(
    "not-python-text", "This is not a plain text file. Save it as a `.py` file."
)
TOO_COMPLEX = Cause("too-complex", "The code is nested too deeply for Python to read.")
UNREADABLE = Cause(None, "Python cannot read {where}: `{said}`.")


def explain_syntax(text: str, error: SyntaxError) -> Finding:
    if "\0" in text:
        return NOT_PYTHON_TEXT.found()
    number = error.lineno
    if not number or re.match("too many .*(nested|levels)", error.msg):
        return TOO_COMPLEX.found()
    lines = text.split("\n")
    above = "\n".join(lines[: number - 1])
    written = lines[number - 1] if number <= len(lines) else ""
    if found := _cause(_without_comment(written), error, above):
        words = f"Python cannot read your code. On line {number}, {found.text}"
        return replace(found, text=words, line=number)
    where = f"line {number} or the one before" if above.strip() else f"line {number}"
    return replace(UNREADABLE.found(where=where, said=error.msg), line=number)


def _cause(written: str, error: SyntaxError, above: str) -> Finding | None:
    """Ask the surest signs first. What stands in a string is no sign, so strings are emptied."""
    line = re.sub(_STRING, '""', written)
    return (
        _odd_character(line, error.msg)
        or _broken_f_string(written, error)
        or _stray_return(error.msg, above)
        or by_clues(clues.IN_THE_MESSAGE, error.msg)
        or _misspelt_keyword(line)
        or by_clues(clues.IN_THE_LINE, line)
        or _assignment_in_condition(line)
        or _broken_head(line, error.msg)
        or by_clues(clues.PERHAPS_IN_THE_LINE, line)
        or clues.COLON_FOR_DIVISION.find(_without_brackets(line))
        or by_clues(clues.PERHAPS_IN_THE_MESSAGE, error.msg)
    )


def _without_comment(line: str) -> str:
    return re.sub(f"({_STRING})|#.*", lambda match: match[1] or "", line).rstrip()


def _without_brackets(line: str) -> str:
    """In square or curly brackets a colon is at home, and in a call it may be meant as a slice."""
    return re.sub(r"\[.*\]|\{.*\}|\b(?!print\b)\w+\([^()]*\)", "x", line)


CURLY_QUOTES = Cause(
    "curly-quotes",
    "there are curly quotes, from a word processor. Type straight ones: `\"` or `'`.",
)
ODD_CHARACTER = Cause("odd-character", "there is {what} ({name}), which Python does not know.")
_MEANT = {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-"}
_MEANT |= {"≤": "<=", "≥": ">=", "≠": "!=", "²": "** 2"}


def _odd_character(line: str, message: str) -> Finding | None:
    named = re.search(r"U\+([0-9A-F]{4,6})", message)
    odd = chr(int(named[1], 16)) if named else ""
    if set(odd or line) & set("“”‘’„´«»"):
        return CURLY_QUOTES.found()
    if not odd:
        return None
    found = ODD_CHARACTER.found(
        what=f"the character `{odd}`" if odd.isprintable() else "an invisible character",
        name=unicodedata.name(odd, "control character").lower(),
    )
    if odd in _MEANT:
        return found.adding(f"Python writes that as `{_MEANT[odd]}`.")
    return found.adding(
        "It often comes from copying and pasting. Delete it, and type that part again on the "
        "keyboard."
    )


BROKEN_F_STRING = Cause(
    "broken-f-string",
    "the f-string is broken. Each `{{` needs a `}}`, and inner quotes must differ.",
)


def _broken_f_string(written: str, error: SyntaxError) -> Finding | None:
    """From Python 3.12 on, the message for an error in an f-string seldom names the f-string."""
    is_open = re.search(r"\bf[\"']", written) and written.count("{") > written.count("}")
    strings = re.finditer(rf"\bf({_STRING})", written)
    is_inside = any(each.start() + 2 < (error.offset or 0) < each.end() for each in strings)
    if is_open or is_inside or error.msg.startswith("f-string"):
        return BROKEN_F_STRING.found()
    return None


STRAY_RETURN = Cause("return-outside-function", "`return` stands outside a function.")


def _stray_return(message: str, above: str) -> Finding | None:
    if message != "'return' outside function":
        return None
    found = STRAY_RETURN.found()
    if re.search(r"^\s*def ", above, re.M):
        return found.adding(
            "This line needs spaces in front of it, to be inside the function above."
        )
    return found.adding("Use `print` to show a result here.")


CAPITAL_KEYWORD = Cause(
    "capital-keyword",
    "`{word}` has a capital letter. Python's own words are in lower case: `{meant}`.",
)
MISSPELT_KEYWORD = Cause("misspelt-keyword", "`{word}` looks like a typo. Did you mean `{meant}`?")


def _misspelt_keyword(line: str) -> Finding | None:
    shouted = re.search(r"\s(AND|OR|NOT|IN|And|Or|Not|In)\s", line)
    match = shouted or re.match(r"\s*([A-Za-z]+)(\s+[\w\"(]|\s*:\s*$|\(.*:\s*$)", line)
    if not match:
        return None
    word = match[1]
    if keyword.iskeyword(word) or word in ("elseif", "elsif", "elf", "int"):  # These have clues.
        return None
    if keyword.iskeyword(word.lower()):
        return CAPITAL_KEYWORD.found(word=word, meant=word.lower())
    if meant := first(get_close_matches(word, (*clues.HEADS, "return", "import"), cutoff=0.74)):
        return MISSPELT_KEYWORD.found(word=word, meant=meant)
    return None


ASSIGNMENT_IN_CONDITION = Cause(
    "assignment-in-condition",
    "a single `=` stands in a condition. That assigns: to compare, use `==`.",
)


def _assignment_in_condition(line: str) -> Finding | None:
    is_test = re.search(r"^\s*(if|elif|while|return|assert)\b| (and|or|if) ", line)
    outside_calls = re.sub(
        r"\b(?!if|elif|while|assert|and|or|not)\w+\([^()]*\)", "", line.split(":")[0]
    )
    if is_test and re.search(r"(?<![=!<>+*/-])=(?!=)", outside_calls):
        return ASSIGNMENT_IN_CONDITION.found()
    return None


MISSING_COLON = Cause("missing-colon", "the colon is missing. A line with `{word}` ends with `:`.")


def _broken_head(line: str, message: str) -> Finding | None:
    head = re.match(rf"\s*({'|'.join(clues.HEADS)})\b", line)
    if not head:
        return None
    if line.endswith(":") and line.count("(") > line.count(")"):
        return clues.UNCLOSED_BRACKET.found(bracket="(")
    if "expected ':'" in message or ":" not in re.sub(r"\[.*?\]", "", line):
        return MISSING_COLON.found(word=head[1])
    return None

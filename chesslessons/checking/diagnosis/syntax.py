"""Layer 1: Python's syntax errors, in a beginner's words."""

import keyword
import re
import unicodedata
from difflib import get_close_matches

from chesslessons.checking.diagnosis.syntax_rules import (
    BY_LINE,
    BY_MESSAGE,
    HEAD,
    HEADS,
    LAST_RESORT,
)
from chesslessons.checking.verdict import Finding

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")


def explain_syntax(text: str, error: SyntaxError) -> Finding:
    """Say why Python cannot read a program, and where."""
    number = error.lineno or 0
    lines = [_STRING_OR_COMMENT.sub(_emptied, line).rstrip() for line in text.split("\n")]
    line = lines[number - 1] if 0 < number <= len(lines) else ""
    # From Python 3.12 on, the message for a brace left open no longer names the f-string.
    written = error.text or ""
    is_open = re.search(r"\bf[\"']", written) and written.count("{") > written.count("}")
    found = (
        _odd_character(line, error.msg)
        or _first_match(BY_MESSAGE, "f-string:" if is_open else error.msg)
        or _misspelt_keyword(line)
        or _first_match(BY_LINE, line)
        or _broken_head(line, error.msg)
        or _loose_words(line)
        or _first_match(LAST_RESORT, error.msg)
    )
    if found and not number:
        return Finding(*found)
    if found:
        return Finding(
            found[0], f"Python cannot read your code. On line {number}, {found[1]}", number
        )
    advice = "Look at that line and at the end of the one before."
    return Finding(None, f"Python cannot read line {number}: `{error.msg}`. {advice}", number)


def _emptied(match: re.Match[str]) -> str:
    return "" if match[0].startswith("#") else '""'


def _first_match(rules: tuple[tuple[str, str, str], ...], text: str) -> tuple[str, str] | None:
    for mistake, pattern, words in rules:
        if match := re.search(pattern, text):
            return mistake, words.format(*filter(None, match.groups()))
    return None


def _odd_character(line: str, message: str) -> tuple[str, str] | None:
    code = re.search(r"U\+([0-9A-F]{4,6})", message)
    character = chr(int(code[1], 16)) if code else ""
    if set(character or line) & set("“”‘’„´«»"):
        return "curly-quotes", (
            "there are curly quotes, as a word processor makes them. Python knows only straight "
            "quotation marks, so type them again: `\"` or `'`."
        )
    if not character:
        return None
    name = unicodedata.name(character, "control character").lower()
    shown = f"the character `{character}`" if character.isprintable() else "an invisible character"
    return "odd-character", (
        f"there is {shown} ({name}), which Python does not know. It often comes from copying and "
        "pasting. Delete it, and type that part again on the keyboard."
    )


def _misspelt_keyword(line: str) -> tuple[str, str] | None:
    match = re.match(r"\s*([A-Za-z]+)(\s+[\w\"(]|\s*:\s*$|\(.*:\s*$)", line)
    if shouted := re.search(r"\s(AND|OR|NOT|IN|And|Or|Not|In)\s", line):
        match = shouted
    if not match or keyword.iskeyword(match[1]) or match[1] in ("elseif", "elsif", "elf", "int"):
        return None
    word = match[1]
    if keyword.iskeyword(word.lower()):
        return "capital-keyword", (
            f"`{word}` has a capital letter. Python's own words are in lower case: "
            f"`{word.lower()}`."
        )
    if close := get_close_matches(word, (*HEADS, "return", "import"), n=1, cutoff=0.74):
        return "misspelt-keyword", f"`{word}` looks like a typo. Did you mean `{close[0]}`?"
    return None


def _broken_head(line: str, message: str) -> tuple[str, str] | None:
    head = re.match(HEAD, line)
    outside_calls = re.sub(r"\b(?!if|elif|while|and|or|not)\w+\([^()]*\)", "", line.split(":")[0])
    is_test = re.match(r"\s*(if|elif|while|return)\b", line) or re.search(r" (and|or|if) ", line)
    if is_test and re.search(r"(?<![=!<>+*/-])=(?!=)", outside_calls):
        return "assignment-in-condition", (
            "a single `=` stands in a condition. One equals sign assigns a value. "
            "To compare two values, write a double one: `==`."
        )
    if head and line.endswith(":") and line.count("(") > line.count(")"):
        return _first_match(BY_MESSAGE, "'(' was never closed")
    if head and ("expected ':'" in message or ":" not in re.sub(r"\[.*?\]", "", line)):
        return "missing-colon", f"the colon is missing. A line with `{head[1]}` ends with `:`."
    if head and head[1] in ("else", "elif") and re.fullmatch(r"\s*else\s*:.*|\s*elif .*:", line):
        return "else-without-if", (
            f"this `{head[1]}` has no `if` to belong to. Its indentation must line up exactly with "
            "its `if`, and every line between the two must be indented further."
        )
    return None


def _loose_words(line: str) -> tuple[str, str] | None:
    if re.search(r'""\s*(?!(?:if|else|in|not|and|or|for|is)\b)\w|\w\w\w""', line):
        return "missing-comma", LAST_RESORT[1][2]
    if re.search(r"(print|input)\s*\(\w+ \w+", line):
        return "text-without-quotes", "there is text without quotes. Put quotes around a string."
    return None

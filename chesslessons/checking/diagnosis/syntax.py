"""Python's syntax errors, in a beginner's words."""

import keyword
import re
import unicodedata
from dataclasses import replace
from difflib import get_close_matches

from chesslessons.checking.causes import Cause, Finding, Findings, Priority
from chesslessons.checking.diagnosis import syntax_rules as rules

NOT_PYTHON_TEXT = Cause(
    "not-python-text", "This is not a plain text file. Save it as a `.py` file."
)
TOO_COMPLEX = Cause("too-complex", "The code is nested too deeply for Python to read.")
UNREADABLE = Cause(
    None,
    "Python cannot read line {number}: `{said}`. Look at that line[has_above? and at the end of "
    "the one before].",
    Priority.DESCRIPTION,
)
CURLY_QUOTES = Cause(
    "curly-quotes",
    "there are curly quotes, as a word processor makes them. Python knows only straight quotation "
    "marks, so type them again: `\"` or `'`.",
)
ODD_CHARACTER = Cause(
    "odd-character",
    "there is [shown?the character `{shown}`|an invisible character] ({name}), which Python does "
    "not know. [meant?Python writes that as `{meant}`|It often comes from copying and pasting. "
    "Delete it, and type that part again on the keyboard].",
)
BROKEN_F_STRING = Cause(
    "broken-f-string",
    "the f-string is broken. Each `{{` needs a `}}`, with a variable between them, and quotes "
    "inside it must differ from the quotes around it.",
)
CAPITAL_KEYWORD = Cause(
    "capital-keyword", "`{0}` has a capital letter. Python's own words are in lower case: `{1}`."
)
MISSPELT_KEYWORD = Cause("misspelt-keyword", "`{0}` looks like a typo. Did you mean `{1}`?")
ASSIGNMENT_IN_CONDITION = Cause(
    "assignment-in-condition",
    "a single `=` stands in a condition. One equals sign assigns a value. To compare two values, "
    "write a double one: `==`.",
)
MISSING_COLON = Cause("missing-colon", "the colon is missing. A line with `{0}` ends with `:`.")
ELSE_WITHOUT_IF = Cause(
    "else-without-if",
    "this `{0}` has no `if` to belong to. Its indentation must line up exactly with its `if`, and "
    "every line between the two must be indented further.",
)
TEXT_WITHOUT_QUOTES = Cause(
    "text-without-quotes", "there is text without quotes. Put quotes around a string."
)
COLON_FOR_DIVISION = Cause(
    "colon-for-division", "a colon stands between two values. To divide, Python uses `/`."
)
RETURN_OUTSIDE = Cause(
    "return-outside-function",
    "`return` stands outside a function. [has_def?This line needs spaces in front of it, to be "
    "inside the function above it|It only works when it is indented under a `def`. Elsewhere, show "
    "a result with `print`].",
)

_SIGNS = dict(zip("×·÷−–≤≥≠²", ("*", "*", "/", "-", "-", "<=", ">=", "!=", "** 2"), strict=True))
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


def explain_syntax(text: str, error: SyntaxError) -> Finding:
    """Say why Python cannot read a program, and where."""
    if "\0" in text:
        return NOT_PYTHON_TEXT.found()
    number = error.lineno
    if not number or re.match("too many .*(nested|levels)", error.msg):
        return TOO_COMPLEX.found()
    written = "".join(text.split("\n")[number - 1 : number])
    uncommented = re.sub(f"({_STRING})|#.*", lambda match: match[1] or "", written).rstrip()
    above = "\n".join(text.split("\n")[: number - 1])
    if found := next(_causes(uncommented, error.msg, error.offset or 0, above), None):
        words = f"Python cannot read your code. On line {number}, {found.text}"
        return replace(found, text=words, line=number)
    found = UNREADABLE.found(number=number, said=error.msg, has_above=above.strip())
    return replace(found, line=number)


def _causes(written: str, message: str, column: int, above: str) -> Findings:
    line = re.sub(_STRING, '""', written)
    yield from _odd_character(line, message)
    # From Python 3.12 on, the message for an error in an f-string seldom names the f-string.
    is_open = re.search(r"\bf[\"']", written) and written.count("{") > written.count("}")
    f_strings = re.finditer(rf"\bf(?:{_STRING})", written)
    is_inside = any(text.start() + 2 < column < text.end() for text in f_strings)
    if is_open or is_inside or message.startswith("f-string"):
        yield BROKEN_F_STRING.found()
    if message == "'return' outside function":
        yield RETURN_OUTSIDE.found(has_def=re.search(r"^\s*def ", above, re.M))
    yield from _matches(rules.BY_MESSAGE, message)
    yield from _misspelt_keyword(line)
    yield from _matches(rules.BY_LINE, line)
    yield from _broken_head(line, message)
    if re.search(r'""\s*(?!(?:if|else|in|not|and|or|for|is)\b)\w|\w\w\w""', line):
        yield rules.MISSING_COMMA.found()
    if re.search(r"(print|input)\s*\(\w+ \w+", line):
        yield TEXT_WITHOUT_QUOTES.found()
    if _has_colon_between_values(line):
        yield COLON_FOR_DIVISION.found()
    yield from _matches(rules.LAST_RESORT, message)


def _has_colon_between_values(line: str) -> bool:
    # In square or curly brackets a colon is at home, and in a call it may be meant as a slice.
    bare = re.sub(r"\[.*\]|\{.*\}|\b(?!print\b)\w+\([^()]*\)", "x", line)
    value = re.match(
        r"\s*(?:\w+\s*[-+]?=|return\b|print\((?![A-Za-z][\w ]*(?<! ):))([^][{}]*)$", bare
    )
    if not value or any(map(keyword.iskeyword, re.findall(r"\w+", value[1]))):
        return False
    return bool(re.search(r"[\w)] *: *[\w(]", value[1]))


def _matches(causes: dict[str, Cause], text: str) -> Findings:
    for pattern, cause in causes.items():
        if match := re.search(pattern, text):
            yield cause.found(*filter(None, match.groups()), **match.groupdict())


def _odd_character(line: str, message: str) -> Findings:
    number = re.search(r"U\+([0-9A-F]{4,6})", message)
    character = chr(int(number[1], 16)) if number else ""
    if set(character or line) & set("“”‘’„´«»"):
        yield CURLY_QUOTES.found()
    if character:
        name = unicodedata.name(character, "control character").lower()
        shown = character.isprintable() and character
        yield ODD_CHARACTER.found(shown=shown, name=name, meant=_SIGNS.get(character))


def _misspelt_keyword(line: str) -> Findings:
    shouted = re.search(r"\s(AND|OR|NOT|IN|And|Or|Not|In)\s", line)
    match = shouted or re.match(r"\s*([A-Za-z]+)(\s+[\w\"(]|\s*:\s*$|\(.*:\s*$)", line)
    if not match or keyword.iskeyword(match[1]) or match[1] in ("elseif", "elsif", "elf", "int"):
        return
    word = match[1]
    if keyword.iskeyword(word.lower()):
        yield CAPITAL_KEYWORD.found(word, word.lower())
    for close in get_close_matches(word, (*rules.HEADS, "return", "import"), n=1, cutoff=0.74):
        yield MISSPELT_KEYWORD.found(word, close)


def _broken_head(line: str, message: str) -> Findings:
    outside_calls = re.sub(r"\b(?!if|elif|while|and|or|not)\w+\([^()]*\)", "", line.split(":")[0])
    is_test = re.search(r"^\s*(if|elif|while|return)\b| (and|or|if) ", line)
    if is_test and re.search(r"(?<![=!<>+*/-])=(?!=)", outside_calls):
        yield ASSIGNMENT_IN_CONDITION.found()
    if head := re.match(rules.HEAD, line):
        if line.endswith(":") and line.count("(") > line.count(")"):
            yield rules.UNCLOSED_BRACKET.found("(")
        if "expected ':'" in message or ":" not in re.sub(r"\[.*?\]", "", line):
            yield MISSING_COLON.found(head[1])
        if re.fullmatch(r"\s*else\s*:.*|\s*elif .*:", line):
            yield ELSE_WITHOUT_IF.found(head[1])

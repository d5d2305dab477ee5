"""Code that cannot be looked into yet: unreadable, unfinished or wrongly named."""

import ast
import keyword
import re
import unicodedata
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches

from lessontutor.diagnosis.causes import Finding, Findings
from lessontutor.diagnosis.nodes import stores
from lessontutor.diagnosis.words import matching, say
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import names_in
from lessontutor.source.names import set_by
from lessontutor.values import has_blank

_HEADS = ("if", "elif", "else", "for", "while", "def", "try", "except", "with", "class")
_SIGNS = dict(zip("×·÷−–≤≥≠²", ("*", "*", "/", "-", "-", "<=", ">=", "!=", "** 2"), strict=True))
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


def explain_syntax(text: str, error: SyntaxError) -> Finding:
    """Say why Python cannot read a program, and where."""
    if "\0" in text:
        return say.not_python_text.found()
    if not (number := error.lineno) or re.match("too many .*(nested|levels)", error.msg):
        return say.too_complex.found()
    written = "".join(text.split("\n")[number - 1 : number])
    uncommented = re.sub(f"({_STRING})|#.*", lambda match: match[1] or "", written).rstrip()
    above = "\n".join(text.split("\n")[: number - 1])
    for found in _causes(uncommented, error.msg, error.offset or 0, above):
        words = f"Python cannot read your code. On line {number}, {found.text}"
        return replace(found, text=words, line=number)
    found = say.unreadable.found(number=number, said=error.msg, has_above=above.strip())
    return replace(found, line=number)


def blank(attempt: Attempt) -> Findings:
    """Find the three dots of a starter."""
    code = attempt.code
    yield from (say.blank.at(code, node) for node in code.every(ast.Constant) if node.value is ...)
    if "..." in attempt.task.exercise.starter and has_blank(attempt.failure.outcome.value):
        yield say.blank.found()


def missing(attempt: Attempt) -> Findings:
    """Explain why the code has no variable or function of the right name."""
    code, name = attempt.code, attempt.job.name
    close = get_close_matches(name, names_in(code.tree, ast.Store), n=1)
    yield say.missing_variable.found(name=name, close="".join(close))
    if own := code.function(name):
        yield from (say.function_overwritten.at(code, n, name=name) for n in stores(code, name))
        yield say.function_hidden.at(code, own, name=name)
    # A function that the exercise asks for under its own name is not this one.
    asked = set_by(attempt.task.exercise.solution)
    others = {own.name: own for own in code.every(ast.FunctionDef) if own.name not in asked}
    for other in [*get_close_matches(name, others, n=1, cutoff=0.5), *others]:
        own = others[other]
        renamed = attempt.repaired({own: [own, f"{name} = {other}"]}, attempt.job.cases[:5])
        is_meant = len(others) == 1 or SequenceMatcher(None, name, other).ratio() > 0.85
        if renamed and (all(trial.right for trial in renamed) or (is_meant and own.args.args)):
            yield say.wrong_function_name.at(code, own, name=name, close=other)
    yield say.missing_function.found(name=name)


def _causes(written: str, message: str, column: int, above: str) -> Findings:
    line = re.sub(_STRING, '""', written)
    odd = "".join(chr(int(n, 16)) for n in re.findall(r"U\+([0-9A-F]{4,6})", message)[:1])
    if set(odd or line) & set("“”‘’„´«»"):
        yield say.curly_quotes.found()
    if odd:
        name, meant = unicodedata.name(odd, "control character").lower(), _SIGNS.get(odd)
        yield say.odd_character.found(shown=odd.isprintable() and odd, name=name, meant=meant)
    # From Python 3.12 on, the message for an error in an f-string seldom names the f-string.
    is_open = re.search(r"\bf[\"']", written) and written.count("{") > written.count("}")
    is_inside = (f.start() + 2 < column < f.end() for f in re.finditer(rf"\bf({_STRING})", written))
    if is_open or any(is_inside) or message.startswith("f-string"):
        yield say.broken_f_string.found()
    if message == "'return' outside function":
        yield say.return_outside_function.found(has_def=re.search(r"^\s*def ", above, re.M))
    yield from _listed("syntax: Python's message", message)
    yield from _misspelt_keyword(line)
    yield from _listed("syntax: the line", line)
    yield from _broken_head(line, message)
    yield from _listed("syntax: the line, less surely", line)
    # In square or curly brackets a colon is at home, and in a call it may be meant as a slice.
    bare = re.sub(r"\[.*\]|\{.*\}|\b(?!print\b)\w+\([^()]*\)", "x", line)
    yield from _listed("syntax: the line, outside brackets", bare)
    yield from _listed("syntax: Python's message, less surely", message)


def _listed(section: str, text: str) -> Findings:
    for cause, match in matching(section, text):
        yield cause.found(*filter(None, match.groups()), **match.groupdict())


def _misspelt_keyword(line: str) -> Findings:
    shouted = re.search(r"\s(AND|OR|NOT|IN|And|Or|Not|In)\s", line)
    match = shouted or re.match(r"\s*([A-Za-z]+)(\s+[\w\"(]|\s*:\s*$|\(.*:\s*$)", line)
    if match and (word := match[1]) not in (*keyword.kwlist, "elseif", "elsif", "elf", "int"):
        if keyword.iskeyword(word.lower()):
            yield say.capital_keyword.found(word, word.lower())
        for close in get_close_matches(word, (*_HEADS, "return", "import"), n=1, cutoff=0.74):
            yield say.misspelt_keyword.found(word, close)


def _broken_head(line: str, message: str) -> Findings:
    outside_calls = re.sub(r"\b(?!if|elif|while|and|or|not)\w+\([^()]*\)", "", line.split(":")[0])
    is_test = re.search(r"^\s*(if|elif|while|return)\b| (and|or|if) ", line)
    if is_test and re.search(r"(?<![=!<>+*/-])=(?!=)", outside_calls):
        yield say.assignment_in_condition.found()
    if head := re.match(rf"\s*({'|'.join(_HEADS)})\b", line):
        if line.endswith(":") and line.count("(") > line.count(")"):
            yield say.unclosed_bracket.found("(")
        if "expected ':'" in message or ":" not in re.sub(r"\[.*?\]", "", line):
            yield say.missing_colon.found(head[1])

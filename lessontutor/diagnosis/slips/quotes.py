"""Something that stands in quotes, and so is only text."""

import ast
import re

from lessontutor.diagnosis.causes import Cause, Suspects
from lessontutor.diagnosis.nodes import is_number_in_quotes, variables
from lessontutor.source.code import Code

NAME_IN_QUOTES = Cause(
    "name-in-quotes",
    "On line {line}, `{name}` stands in quotes, so it is text and not the variable.",
)


def name_in_quotes(code: Code) -> Suspects:
    names = variables(code.tree)
    for text in code.every(ast.Constant):
        if text.value in names and not isinstance(code.parents[text], ast.JoinedStr):
            yield NAME_IN_QUOTES.at(code, text, {text: str(text.value)}, name=text.value)


NUMBER_IN_QUOTES = Cause(
    "number-in-quotes",
    "On line {line}, `{text}` has quotes, so it is text (a string). A number has no quotes.",
)


def number_in_quotes(code: Code) -> Suspects:
    """Find one that is compared. In a calculation it crashes, and that is explained instead."""
    for text in code.every(ast.Constant):
        if is_number_in_quotes(text) and isinstance(code.parents[text], ast.Compare):
            yield NUMBER_IN_QUOTES.at(code, text, {text: str(text.value)}, text=text)


MISSING_F = Cause(
    "missing-f-prefix",
    "On line {line}, `{place}` stays as it is, with its curly brackets: the f-string's `f` is "
    "missing before the quote.",
)


def missing_f(code: Code) -> Suspects:
    for text in code.every(ast.Constant):
        place = re.search(r"\{[A-Za-z_][^{}]*\}", str(text.value))
        is_filled_in = isinstance(code.parents[text], ast.JoinedStr | ast.Attribute)
        if place and not is_filled_in:
            yield MISSING_F.at(code, text, {text: f"f{text.value!r}"}, place=place[0])


SLIPS = (name_in_quotes, number_in_quotes, missing_f)

"""Slips in text between quotes, and in what is given to a function or a method."""

import ast
from difflib import SequenceMatcher

from chesslessons.checking.causes import Cause, Suspects
from chesslessons.checking.diagnosis.nodes import does, methods, variables
from chesslessons.checking.exercise import Kind
from chesslessons.checking.source import Changes, Code, altered, called

# A program's words are compared in its output, where the message can be more exact.
MISSPELT_TEXT = Cause(
    "misspelt-text",
    "On line {line}, the text `{text}` has a spelling mistake. Compare it letter by letter with "
    "the exercise.",
    kinds=Kind.VALUE | Kind.FUNCTION,
)
NAME_IN_QUOTES = Cause(
    "name-in-quotes",
    "On line {line}, `{name}` stands in quotes, so it is that literal text and not the variable. A "
    "variable's name has no quotes.",
)
SWAPPED_ARGUMENTS = Cause(
    "swapped-arguments",
    "On line {line}, the two values that `{name}` gets are swapped. [is_method?What you search in "
    "comes before the dot, and what you look for goes in the brackets|They must come in the same "
    "order as its parameters].",
)
SWAPPED_PARAMETERS = Cause(
    "swapped-parameters",
    "On line {line}, the two parameters are in the wrong order, so each gets the other's value: "
    "they are swapped.",
)
WRONG_SEPARATOR = Cause(
    "wrong-separator",
    "On line {line}, [cut?`split` cuts at `{cut}`, but the parts have spaces between them|`join` "
    "puts `{glue}` between the items, ][lost?so the spaces between the words are lost][added?which "
    "adds extra characters or spaces]. Check that separator.",
)


def misspelt_text(code: Code, solution: Code) -> Suspects:
    """`"botom"` where the solution has `"bottom"`."""
    words = dict.fromkeys(_words(solution).values())
    texts = _words(code)
    for node, typed in texts.items():
        for word in () if typed in words else words:
            if _is_misspelling(typed.lower().strip(), word.lower()):
                twins = {other: repr(word) for other in texts if other.value == typed}
                yield MISSPELT_TEXT.suspect(code, node, twins, text=typed)


def name_in_quotes(code: Code) -> Suspects:
    """`"piece"` where the variable is meant."""
    names = variables(code.tree)
    quoted = [node for node in code.every(ast.Constant) if node.value in names]
    for node in quoted:
        if not isinstance(code.parents[node], ast.JoinedStr):
            twins = [other for other in quoted if other.lineno == node.lineno]
            for changed in ([node], twins)[: len(twins)]:
                repair = {each: str(each.value) for each in changed}
                yield NAME_IN_QUOTES.suspect(code, node, repair, name=node.value)


def swapped_arguments(code: Code) -> Suspects:
    """Two arguments, or two parameters, in the wrong order."""
    for call, receiver in methods(code, "count", "startswith", "find", "index"):
        if len(call.args) == 1:
            repair: Changes = {receiver: call.args[0], call.args[0]: receiver}
            yield SWAPPED_ARGUMENTS.suspect(code, call, repair, name=called(call), is_method=True)
    for function in code.every(ast.FunctionDef):
        if len(function.args.args) == 2:
            for call in code.calls(function.name):
                repair = {call: altered(call, args=call.args[::-1])}
                yield SWAPPED_ARGUMENTS.suspect(code, call, repair, name=function.name)
            repair = {function.args: altered(function.args, args=function.args.args[::-1])}
            yield SWAPPED_PARAMETERS.suspect(code, function, repair)


def wrong_separator(code: Code) -> Suspects:
    """`split(",")` for words, or `"".join` of them."""
    for call in code.calls("split"):
        if call.args and isinstance(call.args[0], ast.Constant) and call.args[0].value != " ":
            repair: Changes = {call: altered(call, args=[])}
            yield WRONG_SEPARATOR.suspect(code, call, repair, cut=call.args[0])
    for call, glue in methods(code, "join"):
        for other in ("", " "):
            if isinstance(glue, ast.Constant) and glue.value != other:
                repair, was = {glue: repr(other)}, glue.value
                yield WRONG_SEPARATOR.suspect(
                    code, call, repair, glue=glue, lost=not was, added=was
                )


def _words(code: Code) -> dict[ast.Constant, str]:
    texts = {node: node.value for node in code.every(ast.Constant) if isinstance(node.value, str)}
    # Text that is indexed or searched in, such as "abcdefgh", is a row of letters and no word.
    rows = [node.value for node in code.every(ast.Subscript)]
    rows += [n.comparators[0] for n in code.every(ast.Compare) if does(n, ast.In, ast.NotIn)]
    words = (node for node, text in texts.items() if text.replace(" ", "").isalpha())
    return {node: texts[node] for node in words if node not in rows}


def _is_misspelling(typed: str, word: str) -> bool:
    longest = max(len(typed), len(word))
    if not 3 <= min(len(typed), len(word)) <= longest <= 30 or typed == word:
        return False
    matched = sum(block.size for block in SequenceMatcher(None, typed, word).get_matching_blocks())
    return longest - matched <= (1 if longest < 8 else 2) and (longest > 3 or {*typed} == {*word})

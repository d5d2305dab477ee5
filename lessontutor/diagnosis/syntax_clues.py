"""Syntax errors that a regular expression gives away. In each list, the first that fits is told.

A message follows the words "On line 3, ". A line is searched with its strings emptied to `""`, and
without its comment.
"""

import keyword

from lessontutor.diagnosis.causes import Cause, Clue

HEADS = ("if", "elif", "else", "for", "while", "def", "try", "except", "with", "class")
_KEYWORD = "|".join(keyword.kwlist)
_NO_KEYWORD = rf"(?!(?:{_KEYWORD})\b)"
_NO_LATER_KEYWORD = rf"(?!.*\b(?:{_KEYWORD})\b)"

UNCLOSED_BRACKET = Cause(
    "unclosed-bracket",
    "the bracket `{bracket}` is never closed. Count the opening and the closing brackets "
    "(parentheses).",
)
MISSING_COMMA = Cause(
    "missing-comma",
    "two things stand side by side. A comma or a `+` is missing, or text has lost its quotes.",
)

IN_THE_MESSAGE = (
    Clue(
        Cause(
            "python2-print",
            "`print` needs round brackets (parentheses): `print(...)`. Only the old Python 2 did "
            "without.",
        ),
        r"Missing parentheses in call to 'print'",
    ),
    Clue(
        Cause(
            "mixed-tabs-and-spaces",
            "the indentation mixes tabs and spaces, which Python cannot line up. Indent with "
            "spaces only.",
        ),
        r"inconsistent use of tabs",
    ),
    Clue(
        Cause(
            "missing-indent",
            "Python expects an indented line. Line {head} ends with a colon, so indent by four "
            "more spaces.",
        ),
        r"expected an indented block.* on line (?P<head>\d+)",
    ),
    Clue(
        Cause(
            "unexpected-indent",
            "the indentation is unexpected. Only a line that ends with a colon has indented lines "
            "under it.",
        ),
        r"unexpected indent",
    ),
    Clue(
        Cause(
            "uneven-indent",
            "the indentation lines up with no line above. A block's lines need equally many "
            "spaces.",
        ),
        r"unindent does not match|unexpected unindent",
    ),
    Clue(
        Cause(
            "unclosed-quote",
            "a string is opened with a quote but never closed. It needs the same quotation mark at "
            "both ends. If the text has an apostrophe in it, put it between double quotes.",
        ),
        r"unterminated .*string",
    ),
    Clue(UNCLOSED_BRACKET, r"'(?P<bracket>.)' was never closed"),
    Clue(
        Cause(
            "mismatched-bracket",
            "the closing bracket `{closing}` does not match the opening `{opening}`. One is "
            "missing or of the wrong kind.",
        ),
        r"parenthesis '(?P<closing>.)' does not match opening parenthesis '(?P<opening>.)'",
    ),
    Clue(
        Cause(
            "extra-bracket",
            "there is a closing bracket `{bracket}` too many, or its opening bracket is missing.",
        ),
        r"^unmatched '(?P<bracket>.)'",
    ),
    Clue(
        Cause(
            "break-outside-loop",
            "`{word}` stands outside a loop. It needs more spaces in front of it than its `for` or "
            "`while`.",
        ),
        r"'(?P<word>break|continue)' (outside|not properly in) loop",
    ),
    Clue(
        Cause(
            "try-without-except",
            "Python expects an `except`. Every `try` needs one, lined up with it.",
        ),
        r"expected 'except' or 'finally'",
    ),
)

IN_THE_LINE = (
    Clue(
        Cause(
            "notebook-line",
            "`{start}` is not Python, so take it out. In a cell, `%%program` must be the very "
            "first line.",
        ),
        r"^\s*(?P<start>%%?\w+|>>>|```|In \[|!\w)",
    ),
    Clue(
        Cause(
            "dots-left-in",
            "the three dots `...` are still there. They only mark the place for your code, so take "
            "them out.",
        ),
        r"[^\d\s]\s*\.\.\.\s*(?!(if|else|for|in|and|or)\b)[\w(\"]",
        rf"(\b{_NO_KEYWORD}\w+|[])\"])\s*\.\.\.(?!\d)",
    ),
    Clue(
        Cause(
            "return-in-lambda",
            "a `lambda` has no `return`. What follows its colon is its answer.",
        ),
        r"\blambda\b[^:]*:\s*return\b",
    ),
    Clue(
        Cause(
            "dot-in-parameter",
            "a parameter's name cannot have a dot. Write `self`, a comma, and then the others.",
        ),
        r"^\s*def \w+\(.*\bself\.",
    ),
    Clue(
        Cause(
            "space-after-f",
            "there is a space after the `f`. In an f-string, the quote follows at once.",
        ),
        r'\bf +""',
    ),
    Clue(
        Cause(
            "foreign-comment",
            "`{sign}` starts a comment in other languages. In Python a comment starts with `#`.",
        ),
        r"^\s*(?P<sign>//|/\*)",
    ),
    Clue(
        Cause(
            "keyword-as-name",
            "`{word}` is a reserved word (a keyword) of Python. Give the variable another name.",
        ),
        rf"^\s*(\w+\s*,\s*)*(?P<word>{_KEYWORD})\s*(,\s*\w+\s*)*=(?!=)",
        rf"^\s*def \w+\((\w+,\s*)*(?P<word>{_KEYWORD})\s*[,)]",
        rf"^\s*for (?P<word>{_KEYWORD}) in\b",
    ),
    Clue(
        Cause(
            "else-if",
            "`{words}` is not Python. A further condition is written with one word: `elif`.",
        ),
        r"^\s*(?P<words>else\s+if|elseif|elsif|elf)\b",
    ),
    Clue(
        Cause(
            "else-with-condition",
            "`else` takes no condition: it catches all that is left. For a further condition, use "
            "`elif`.",
        ),
        r"^\s*else\b\s*[^\s:;{].*:",
    ),
    Clue(
        Cause("missing-condition", "`{word}` needs a condition before its colon."),
        r"^\s*(?P<word>if|elif|while)\s*:",
    ),
    Clue(
        Cause(
            "foreign-operator",
            "`{sign}` is an operator (a sign) from other languages. Python uses the words `and`, "
            "`or` and `not`.",
        ),
        r"(?P<sign>&&|\|\||!(?!=)(?<!=!))",
    ),
    Clue(
        Cause(
            "plus-plus",
            "`{sign}` is from other languages and does not exist in Python. To increase a "
            "variable, use `+= 1`.",
        ),
        r"\w\s*(?P<sign>\+\+|--)\s*;?$",
    ),
    Clue(
        Cause(
            "misspelt-operator",
            "`{sign}` is not Python. Write `==`, `!=`, `<=` or `>=`, with no space inside.",
        ),
        r"(?P<sign>===|!==|=>|=<|=!|<>|=/=|[=!<>] =)",
    ),
    Clue(
        Cause("misspelt-operator", "`{sign}` is not Python. Write it with no space inside."),
        r"(?P<sign>[-+*/] =)",
    ),
    Clue(
        Cause(
            "x-for-times",
            "the letter `x` stands between two values. To multiply, Python uses a star: `*`.",
        ),
        r"[\w)\]] +[xX] +\d",
        r"\d +[xX] +(?!(in|if|for|and|or)\b)[\w(]",
        r"\b\d+[xX]\d+\b",
    ),
    Clue(
        Cause(
            "half-a-comparison",
            "the comparison after `{word}` has no left side. Each side must be complete, so repeat "
            "the variable.",
        ),
        r"\b(?P<word>and|or)\s*(==|!=|<|>)",
    ),
    Clue(
        Cause("is-in", "the word `is` is one too many. Python writes only `{words}`."),
        r"\bis (?P<words>not in|in)\b",
    ),
    Clue(
        Cause(
            "curly-braces",
            "curly brackets group lines in other languages. Python uses a colon and indentation.",
        ),
        rf"^\s*({'|'.join(HEADS)})\b.*\{{\s*$",
        r"^\s*\}",
    ),
    Clue(
        Cause(
            "declared-variable",
            "`{word}` stands before a variable. Python needs no declaration: only the name, `=` "
            "and the value.",
        ),
        r"^\s*(?P<word>var|let|const|int|str|string|String|float|char|bool)\s+\w+\s*=",
    ),
    Clue(
        Cause(
            "missing-def",
            "the word `def` seems to be missing. A definition starts with `def`, and a call has no "
            "colon.",
        ),
        r"^\s*(function|func|define|void|int)\s+\w+\s*\(.*\)",
        r"^\s*(?!(if|elif|while|for)\b)\w+\s*\([\w\s,]*\)\s*:\s*$",
    ),
    Clue(
        Cause(
            "broken-definition",
            "the `def` line is not in the right form. It needs one name, then round brackets with "
            "the parameters: plain names with commas between them, and no quotes.",
        ),
        r"^\s*def\s+(\w+\s*:|\w+[ -]\w)",
        r"^\s*def\s+\w+\s*\((.*[\"']|\s*\d|.*\w \w)",
    ),
    Clue(
        Cause(
            "broken-for",
            "the `for` loop is not in the right form. It reads `for item in things:`.",
        ),
        r"^\s*for\b(?!.*\bin\b)",
        r"^\s*for\s+(each\s+\w+\s+)?in\b",
        r"^\s*foreach\b",
        r"\bfor \w+ (?!in\b)\w",
    ),
    Clue(
        Cause(
            "unfinished-line",
            "the line stops after `{sign}`. Finish it, or put brackets around the whole to go on "
            "below.",
        ),
        r"(?P<sign>\band|\bor|[-+*/=<>])\s*$",
    ),
    Clue(
        Cause(
            "name-starts-with-digit",
            "the name `{name}` starts with a digit. A variable's name must start with a letter.",
        ),
        r"^\s*(?P<name>\d+[A-Za-z_]\w*)\s*=",
    ),
    Clue(
        Cause(
            "broken-name",
            "`{name}` cannot be a variable's name: a name has no space or hyphen in it. Use an "
            "underscore.",
        ),
        rf"^\s*{_NO_KEYWORD}(?P<name>[A-Za-z_]\w*([ -][A-Za-z0-9_]+)+)\s*=(?!=)",
    ),
)

PERHAPS_IN_THE_LINE = (
    Clue(
        Cause(
            "else-without-if",
            "this `{word}` has no `if`. It must line up with one, and all lines between be "
            "indented further.",
        ),
        r"^\s*(?P<word>else)\s*:",
        r"^\s*(?P<word>elif) .*:$",
    ),
    Clue(MISSING_COMMA, r'""\s*(?!(if|else|in|not|and|or|for|is)\b)\w', r'\w\w\w""'),
    Clue(
        Cause("text-without-quotes", "there is text without quotes. Put quotes around a string."),
        r"(print|input)\s*\(\w+ \w+",
    ),
)

_COLON_BETWEEN_VALUES = _NO_LATER_KEYWORD + r"[^][{}]*[\w)] *: *[\w(]"
COLON_FOR_DIVISION = Clue(
    Cause("colon-for-division", "a colon stands between two values. To divide, Python uses `/`."),
    r"(^\s*\w+\s*[-+]?=|return\b)" + _COLON_BETWEEN_VALUES,
    r"^\s*print\((?![A-Za-z][\w ]*(?<! ):)" + _COLON_BETWEEN_VALUES,
)

PERHAPS_IN_THE_MESSAGE = (
    Clue(
        Cause(
            "assignment-backwards",
            "the left side of `=` is not a variable. The name goes on the left. To compare, use "
            "`==`.",
        ),
        r"cannot assign to|illegal expression for augmented",
    ),
    Clue(MISSING_COMMA, r"forgot a comma|part of the string|after for-loop variables"),
)

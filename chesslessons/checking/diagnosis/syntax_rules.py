"""What to say for each of Python's syntax errors."""

import keyword

from chesslessons.checking.causes import Cause

HEADS = ("if", "elif", "else", "for", "while", "def", "try", "except", "with", "class")
HEAD = rf"^\s*({'|'.join(HEADS)})\b"
_KEYWORD = "|".join(keyword.kwlist)

UNCLOSED_BRACKET = Cause(
    "unclosed-bracket",
    "the bracket `{0}` is never closed. Count the opening and the closing brackets "
    "(parentheses): a closing one is missing.",
)
MISSING_COMMA = Cause(
    "missing-comma",
    "two things stand next to each other with nothing between them. A comma or a `+` is missing, "
    "or text has lost its quotes.",
)

# The first pattern that is found gives the cause; {0}, {1} are the pattern's groups.
# These are looked for in Python's own message.
BY_MESSAGE = {
    r"Missing parentheses in call to 'print'": Cause(
        "python2-print",
        "`print` has no round brackets (parentheses). That is the way of the old Python 2. "
        "Now it is written `print(...)`.",
    ),
    r"inconsistent use of tabs": Cause(
        "mixed-tabs-and-spaces",
        "the indentation mixes tabs and spaces. They look alike, but Python cannot line them up. "
        "Indent every line with spaces only.",
    ),
    r"expected an indented block.* on line (\d+)": Cause(
        "missing-indent",
        "Python expects an indented line. Line {0} ends with a colon, so the lines that belong "
        "to it must be indented by four more spaces.",
    ),
    r"unexpected indent": Cause(
        "unexpected-indent",
        "the indentation is unexpected: the line starts further to the right than the one before. "
        "Only a line that ends with a colon has indented lines under it.",
    ),
    r"unindent does not match|unexpected unindent": Cause(
        "uneven-indent",
        "the indentation does not line up with any line above. Lines that belong together must "
        "start with the same number of spaces.",
    ),
    r"unterminated .*string": Cause(
        "unclosed-quote",
        "a string is opened with a quote but never closed. It needs the same quotation mark at "
        "both ends. If the text has an apostrophe in it, put it between double quotes.",
    ),
    r"'(.)' was never closed": UNCLOSED_BRACKET,
    r"closing parenthesis '(.)' does not match opening parenthesis '(.)'": Cause(
        "mismatched-bracket",
        "the closing bracket `{0}` does not match the opening bracket `{1}`. One is missing or "
        "of the wrong kind.",
    ),
    r"^unmatched '(.)'": Cause(
        "extra-bracket",
        "there is a closing bracket `{0}` too many, or its opening bracket is missing.",
    ),
    r"'(break|continue)' (?:outside|not properly in) loop": Cause(
        "break-outside-loop",
        "`{0}` stands outside a loop. It only works when it is indented under `for` or `while`, so "
        "it needs more spaces in front of it than that line has.",
    ),
    r"expected 'except' or 'finally'": Cause(
        "try-without-except",
        "Python expects an `except`. Every `try` needs one, lined up with it.",
    ),
}

# These are looked for in the line itself, with its strings emptied and its comment removed.
BY_LINE = {
    r"^\s*(%%?\w+|>>>|```|In \[|!\w)": Cause(
        "notebook-line",
        "`{0}` is not Python. It belongs to the notebook or the page that you copied from, so "
        "take it out. In a cell, `%%program` must be the very first line.",
    ),
    r"[^\d\s]\s*\.\.\.\s*(?!(?:if|else|for|in|and|or)\b)[\w(\"]"
    rf"|(?:\b(?!(?:{_KEYWORD})\b)\w+|[])\"])\s*\.\.\.(?!\d)": Cause(
        "dots-left-in",
        "the three dots `...` are still there. They only mark the place for your code, so take "
        "them out.",
    ),
    r'\bf +""': Cause(
        "space-after-f",
        "there is a space after the `f`. In an f-string, the quote follows at once.",
    ),
    r"^\s*(//|/\*)": Cause(
        "foreign-comment",
        "`{0}` starts a comment in other languages. In Python a comment starts with `#`.",
    ),
    rf"^\s*(?:\w+\s*,\s*)*({_KEYWORD})\s*(?:,\s*\w+\s*)*=(?!=)"
    rf"|^\s*def \w+\((?:\w+,\s*)*({_KEYWORD})\s*[,)]|^\s*for ({_KEYWORD}) in\b": Cause(
        "keyword-as-name",
        "`{0}` is used as a name, but it is a reserved word (a keyword) of Python. "
        "Give the variable another name.",
    ),
    r"^\s*(else\s+if|elseif|elsif|elf)\b": Cause(
        "else-if",
        "`{0}` is not Python. A further condition is written with one word: `elif`.",
    ),
    r"^\s*else\b\s*[^\s:;{].*:": Cause(
        "else-with-condition",
        "`else` has a condition after it. `else` takes none: it catches all that is left. "
        "For a further condition, use `elif`.",
    ),
    r"^\s*(if|elif|while)\s*:": Cause(
        "missing-condition", "`{0}` needs a condition before its colon."
    ),
    r"(&&|\|\||!(?!=)(?<!=!))": Cause(
        "foreign-operator",
        "`{0}` is an operator (a sign) from other languages. Python uses the words `and`, `or` "
        "and `not`.",
    ),
    r"\w\s*(\+\+|--)\s*;?$": Cause(
        "plus-plus",
        "`{0}` is from other languages and does not exist in Python. To increase a variable, "
        "use `+= 1`.",
    ),
    r"(===|!==|=>|=<|=!|<>|=/=|[=!<>] =)|(?P<is_split>[-+*/] =)": Cause(
        "misspelt-operator",
        "`{0}` is not an operator (a sign) in Python. [is_split?Write it|Comparisons are written "
        "`==`, `!=`, `<=` and `>=`, each] with no space inside.",
    ),
    r"[\w)\]] +[xX] +\d|\d +[xX] +(?!(?:in|if|for|and|or)\b)[\w(]|\b\d+[xX]\d+\b": Cause(
        "x-for-times",
        "the letter `x` stands between two values. To multiply, Python uses a star: `*`.",
    ),
    r"\b(and|or)\s*(?:==|!=|<|>)": Cause(
        "half-a-comparison",
        "the comparison after `{0}` has no left side. Each side of `{0}` needs a complete "
        "comparison, so repeat the variable.",
    ),
    r"\bis (not in|in)\b": Cause(
        "is-in", "the word `is` is one too many. Python writes only `{0}`."
    ),
    rf"{HEAD}.*\{{\s*$|^\s*\}}": Cause(
        "curly-braces",
        "curly brackets group lines in other languages. Python uses a colon and indentation.",
    ),
    r"^\s*(var|let|const|int|str|string|String|float|char|bool)\s+\w+\s*=": Cause(
        "declared-variable",
        "the word `{0}` stands before a variable. Python needs no declaration: write only the "
        "name, `=` and the value.",
    ),
    r"^\s*(?:(?:function|func|define|void|int)\s+\w+\s*\(.*\)|(?!(?:if|elif|while|for)\b)"
    r"\w+\s*\([\w\s,]*\)\s*:\s*$)": Cause(
        "missing-def",
        "a function seems to be defined without the word `def`. A definition starts with `def`, "
        "and a call has no colon.",
    ),
    r"^\s*def\s+(?:\w+\s*:|\w+[ -]\w|\w+\s*\((?:.*[\"']|\s*\d|.*\w \w))": Cause(
        "broken-definition",
        "the `def` line is not in the right form. It needs one name, then round brackets with "
        "the parameters: plain names with commas between them, and no quotes.",
    ),
    r"^\s*for\b(?!.*\bin\b)|\bfor \w+ not in\b|^\s*for\s+(?:each\s+\w+\s+)?in\b"
    r"|^\s*foreach\b|\bfor \w+ (?!in\b)\w": Cause(
        "broken-for",
        "the `for` loop is not in the right form. It reads `for item in things:`.",
    ),
    r"(\band|\bor|[-+*/=<>])\s*$": Cause(
        "unfinished-line",
        "the line stops after `{0}`. Finish it, or put brackets around the whole to go on in "
        "the next line.",
    ),
    r"^\s*(\d+[A-Za-z_]\w*)\s*=": Cause(
        "name-starts-with-digit",
        "the name `{0}` starts with a digit. A variable's name must start with a letter.",
    ),
    rf"^\s*(?!(?:{_KEYWORD})\b)([A-Za-z_]\w*(?:[ -][A-Za-z0-9_]+)+)\s*=(?!=)": Cause(
        "broken-name",
        "`{0}` cannot be a variable's name, because a name has no space or hyphen in it. "
        "Use an underscore.",
    ),
}

LAST_RESORT = {
    r"cannot assign to|illegal expression for augmented": Cause(
        "assignment-backwards",
        "the left side of `=` is not a variable. An assignment has the name on the left and the "
        "value on the right. To compare two values, use `==`.",
    ),
    r"forgot a comma|part of the string|after for-loop variables": MISSING_COMMA,
}

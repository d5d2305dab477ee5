"""What to say for each of Python's syntax errors."""

import keyword

HEADS = ("if", "elif", "else", "for", "while", "def", "try", "except", "with", "class")
HEAD = rf"^\s*({'|'.join(HEADS)})\b"
_KEYWORD = "|".join(keyword.kwlist)

# Each rule is an id, a pattern, and what to say; {0}, {1} are the pattern's groups.
# These are looked for in Python's own message.
BY_MESSAGE = (
    ("not-python-text", r"null bytes", "This is not a plain text file. Save it as a `.py` file."),
    ("too-complex", r"too complex|too many", "The code is nested too deeply for Python to read."),
    (
        "python2-print",
        r"Missing parentheses in call to 'print'",
        "`print` has no round brackets (parentheses). That is the way of the old Python 2. "
        "Now it is written `print(...)`.",
    ),
    (
        "mixed-tabs-and-spaces",
        r"inconsistent use of tabs",
        "the indentation mixes tabs and spaces. They look alike, but Python cannot line them up. "
        "Indent every line with spaces only.",
    ),
    (
        "missing-indent",
        r"expected an indented block.* on line (\d+)",
        "Python expects an indented block. Line {0} ends with a colon, so the lines that belong "
        "to it must be indented by four more spaces.",
    ),
    (
        "unexpected-indent",
        r"unexpected indent",
        "the indentation is unexpected: the line starts further to the right than the one before. "
        "Only a line that ends with a colon opens an indented block.",
    ),
    (
        "uneven-indent",
        r"unindent does not match|unexpected unindent",
        "the indentation does not line up with any line above. All lines of a block must start "
        "with the same number of spaces.",
    ),
    (
        "unclosed-quote",
        r"unterminated .*string",
        "a string is opened with a quote but never closed. It needs the same quotation mark at "
        "both ends. If the text has an apostrophe in it, put it between double quotes.",
    ),
    (
        "unclosed-bracket",
        r"'(.)' was never closed",
        "the bracket `{0}` is never closed. Count the opening and the closing brackets "
        "(parentheses): a closing one is missing.",
    ),
    (
        "mismatched-bracket",
        r"closing parenthesis '(.)' does not match opening parenthesis '(.)'",
        "the closing bracket `{0}` does not match the opening bracket `{1}`. One is missing or "
        "of the wrong kind.",
    ),
    (
        "extra-bracket",
        r"^unmatched '(.)'",
        "there is a closing bracket `{0}` too many, or its opening bracket is missing.",
    ),
    (
        "return-outside-function",
        r"'return' outside function",
        "`return` stands outside a function. It only works when it is indented under a `def`. "
        "Elsewhere, show a result with `print`.",
    ),
    (
        "break-outside-loop",
        r"'(break|continue)' (?:outside|not properly in) loop",
        "`{0}` stands outside a loop. It only works when it is indented under `for` or `while`.",
    ),
    (
        "try-without-except",
        r"expected 'except' or 'finally'",
        "Python expects an `except`. Every `try` needs one, lined up with it.",
    ),
    (
        "broken-f-string",
        r"^f-string",
        "the f-string is broken. Each `{{` needs a `}}`, with a variable between them, and "
        "quotes inside it must differ from the quotes around it.",
    ),
)

# These are looked for in the line itself, with its strings emptied and its comment removed.
BY_LINE = (
    (
        "notebook-line",
        r"^\s*(%%?\w+|>>>|```|In \[|!\w)",
        "`{0}` is not Python. It belongs to the notebook or the page that you copied from, so "
        "take it out. In a cell, `%%program` must be the very first line.",
    ),
    (
        "foreign-comment",
        r"^\s*(//|/\*)",
        "`{0}` starts a comment in other languages. In Python a comment starts with `#`.",
    ),
    (
        "keyword-as-name",
        rf"^\s*(?:\w+\s*,\s*)*({_KEYWORD})\s*(?:,\s*\w+\s*)*=(?!=)"
        rf"|^\s*def \w+\((?:\w+,\s*)*({_KEYWORD})\s*[,)]|^\s*for ({_KEYWORD}) in\b",
        "`{0}` is used as a name, but it is a reserved word (a keyword) of Python. "
        "Give the variable another name.",
    ),
    (
        "else-if",
        r"^\s*(else\s+if|elseif|elsif|elf)\b",
        "`{0}` is not Python. A further condition is written with one word: `elif`.",
    ),
    (
        "else-with-condition",
        r"^\s*else\b\s*[^\s:;{].*:",
        "`else` has a condition after it. `else` takes none: it catches all that is left. "
        "For a further condition, use `elif`.",
    ),
    ("missing-condition", r"^\s*(if|elif|while)\s*:", "`{0}` needs a condition before its colon."),
    (
        "foreign-operator",
        r"(&&|\|\||!(?!=)(?<!=!))",
        "`{0}` is an operator (a sign) from other languages. Python uses the words `and`, `or` "
        "and `not`.",
    ),
    (
        "plus-plus",
        r"\w\s*(\+\+|--)\s*;?$",
        "`{0}` is from other languages and does not exist in Python. To increase a variable, "
        "use `+= 1`.",
    ),
    (
        "misspelt-operator",
        r"(===|!==|=>|=<|=!|<>|=/=|[=!<>+-] =)",
        "`{0}` is not an operator (a sign) in Python. Comparisons are written `==`, `!=`, `<=` "
        "and `>=`, and adding is `+=`, each with no space inside.",
    ),
    (
        "x-for-times",
        r"[\w)\]] +[xX] +\d|\d +[xX] +(?!(?:in|if|for|and|or)\b)[\w(]|\b\d+[xX]\d+\b",
        "the letter `x` stands between two values. To multiply, Python uses a star: `*`.",
    ),
    (
        "half-a-comparison",
        r"\b(and|or)\s*(?:==|!=|<|>)",
        "the comparison after `{0}` has no left side. Each side of `{0}` needs a complete "
        "comparison, so repeat the variable.",
    ),
    ("is-in", r"\bis (not in|in)\b", "the word `is` is one too many. Python writes only `{0}`."),
    (
        "curly-braces",
        rf"{HEAD}.*\{{\s*$|^\s*\}}",
        "curly braces mark a block in other languages. Python uses a colon and indentation.",
    ),
    (
        "declared-variable",
        r"^\s*(var|let|const|int|str|string|String|float|char|bool)\s+\w+\s*=",
        "the word `{0}` stands before a variable. Python needs no declaration: write only the "
        "name, `=` and the value.",
    ),
    (
        "missing-def",
        r"^\s*(?:(?:function|func|define|void|int)\s+\w+\s*\(.*\)|(?!(?:if|elif|while|for)\b)"
        r"\w+\s*\([\w\s,]*\)\s*:\s*$)",
        "a function seems to be defined without the word `def`. A definition starts with `def`, "
        "and a call has no colon.",
    ),
    (
        "broken-definition",
        r"^\s*def\s+(?:\w+\s*:|\w+[ -]\w|\w+\s*\((?:.*[\"']|\s*\d|.*\w \w))",
        "the `def` line is not in the right form. It needs one name, then round brackets with "
        "the parameters: plain names with commas between them, and no quotes.",
    ),
    (
        "broken-for",
        r"^\s*for\b(?!.*\bin\b)|\bfor \w+ not in\b|^\s*for\s+(?:each\s+\w+\s+)?in\b|^\s*foreach\b",
        "the `for` loop is not in the right form. It reads `for item in things:`.",
    ),
    (
        "unfinished-line",
        r"(\band|\bor|[-+*/=<>])\s*$",
        "the line stops after `{0}`. Finish it, or put brackets around the whole to go on in "
        "the next line.",
    ),
    (
        "name-starts-with-digit",
        r"^\s*(\d+[A-Za-z_]\w*)\s*=",
        "the name `{0}` starts with a digit. A variable's name must start with a letter.",
    ),
    (
        "broken-name",
        rf"^\s*(?!(?:{_KEYWORD})\b)([A-Za-z_]\w*(?:[ -][A-Za-z0-9_]+)+)\s*=(?!=)",
        "`{0}` cannot be a variable's name, because a name has no space or hyphen in it. "
        "Use an underscore.",
    ),
)

LAST_RESORT = (
    (
        "assignment-backwards",
        r"cannot assign to|illegal expression for augmented",
        "the left side of `=` is not a variable. An assignment has the name on the left and the "
        "value on the right. To compare two values, use `==`.",
    ),
    (
        "missing-comma",
        r"forgot a comma",
        "two things stand next to each other with nothing between them. A comma or a `+` is "
        "missing, or text has lost its quotes.",
    ),
)

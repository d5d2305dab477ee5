"""What to say for each of Python's errors while running."""

from chesslessons.checking.diagnosis.names import NONE_COMES_FROM

_NUMBER = "(?:int|float|bool)"

# Each rule is an id, a pattern for "Kind: Python's text", and what to say.
# {0}, {1} are the pattern's groups; {a}, {b} are the same, put in words if they name a type.
RULES = (
    (
        "value-is-none",
        r"TypeError: .*(NoneType|not None)",
        f"a value is `None`, which means 'nothing'. {NONE_COMES_FROM}",
    ),
    (
        "square-brackets-for-call",
        r"TypeError: '(?:builtin_\w+|function|type)' object is not subscriptable|type '\w+' is "
        r"not sub",
        "square brackets follow a function or method. To call it, use round brackets "
        "(parentheses).",
    ),
    (
        "method-not-called",
        r"(?:Type|Attribute)Error: .*(?:'builtin_function_or_method'|[\"' ]function[\"' "
        r"]|builtin_f)",
        "a function or method is used without being called. Its round brackets (parentheses) "
        "are missing: `()`.",
    ),
    (
        "text-plus-number",
        rf"TypeError: can only concatenate str \(not \"{_NUMBER}\"|for \+=?: '{_NUMBER}' and 'str'",
        "`+` stands between text (a string) and a number, and Python cannot join those. To make "
        "text, convert the number with `str(...)` or use an f-string. To calculate, convert the "
        "text with `int(...)`.",
    ),
    (
        "bitwise-operator",
        r"TypeError: unsupported operand type\(s\) for ([&|]):",
        "`{0}` is a special calculation on whole numbers (on their bits). To join conditions, "
        "use the words `and` and `or`.",
    ),
    (
        "arithmetic-on-text",
        r"TypeError: unsupported operand type\(s\) for ([-/*]+).*'str'|for (abs)\(\): 'str'"
        r"|can't (multiply) sequence",
        "`{0}` is used on text (a string), but you can only subtract or calculate with numbers. "
        "A character is text even if it is a digit. Convert a digit with `int(...)`, and a letter "
        "with `ord(...)`.",
    ),
    (
        "list-minus-list",
        r"TypeError: unsupported operand type\(s\) for -=?: '(?:list|set)' and '(?:list|set)'",
        "`-` does not work on a list. To take the items of one away from another, use sets: "
        "`set(...)` makes one. To subtract numbers, pick one from each list with an index.",
    ),
    (
        "mixed-types",
        r"TypeError: (?:unsupported operand.*: '(\w+)' and '(\w+)'|can only concatenate (\w+) "
        r"\(not \"(\w+))",
        "the operator (a sign such as `+` or `-`) cannot combine {a} with {b}. Convert one, or "
        "pick out the part you need.",
    ),
    (
        "comparing-types",
        r"TypeError: '[<>=]+' not supported between instances of '(\w+)' and '(\w+)'",
        "{a} is compared with {b}. Convert one of them, so that both are of the same type.",
    ),
    (
        "text-is-immutable",
        r"TypeError: '(str|tuple)' object (?:does not|doesn't) support item",
        "the code tries to change one item of {a} in place. That cannot be changed (it is "
        "immutable), so build a new one.",
    ),
    (
        "item-as-index",
        r"TypeError: \w+ indices must be integers",
        "what stands between the square brackets is not a whole number, so it cannot be an "
        "index. A `for` loop over a string or a list gives the items themselves, not their "
        "positions.",
    ),
    (
        "loop-over-number",
        rf"TypeError: '{_NUMBER}' object is not iterable",
        "Python is asked to loop over a number. A loop needs a string, a list or a `range(...)`.",
    ),
    (
        "number-needed",
        r"TypeError: '(\w+)' object cannot be interpreted as an integer",
        "a function such as `range` or `chr` needs a whole number, but gets {a}. "
        "`len(...)` gives a length, and `int(...)` converts.",
    ),
    (
        "index-on-number",
        r"TypeError: '(\w+)' object is not subscriptable",
        "square brackets are used on {a}. An index works only on a string, a list or a tuple.",
    ),
    (
        "ord-of-several",
        r"TypeError: ord\(\) expected a character, but string of length (\d+)",
        "`ord` takes one single character, but gets a string of {0}. Pick one with an index.",
    ),
    (
        "text-needed",
        r"TypeError: .*(?:must be str, not|expected str instance,|as left operand, not|length 1, "
        r"but"
        r"|tuple of str, not) (\w+)",
        "text (a string) is needed, but the code gives {a}. A digit in a string is text too: "
        "put it in quotes, or convert it with `str(...)`.",
    ),
    (
        "format-mismatch",
        r"format string|string formatting|Replacement index|%\w format",
        "`%` or `format` is used on a string whose placeholders do not match the values given. "
        "For a remainder, convert the text with `int(...)` first.",
    ),
    (
        "wrong-arguments",
        r"TypeError: (?:\w+\.)?(\w+)(?:\(\))? (?:missing \d+ required|takes|expected|got) "
        r".*argument",
        "`{0}` is called with too many or too few arguments. Python says: `{text}`.",
    ),
    (
        "int-of-other-text",
        r"ValueError: (?:invalid literal for (int)\(\).*?|could not convert string to (float)): "
        r"(.*)",
        "`{0}` is given the text `{1}`, which is not a number. It can convert only digits, not "
        "letters or other characters.",
    ),
    (
        "wrong-unpacking",
        r"ValueError: (not enough|too many) values to unpack \(expected (\d+)",
        "there are {0} values to unpack into the {1} variables. Look at what the right side gives: "
        "`split` cuts only at its separator, and `input` reads only one line.",
    ),
    (
        "not-found",
        r"ValueError: (substring not found|.*not in (list|tuple))",
        "`index` or `remove` looks for something that is not there. Check what is searched for, "
        "and whether it is missing from the string or list.",
    ),
    (
        "empty-separator",
        r"ValueError: empty separator",
        "`split` cannot cut at an empty string. With nothing between its brackets it cuts at "
        "spaces.",
    ),
    (
        "index-out-of-range",
        r"IndexError",
        "an index is out of range: it points past the end. Indexes start at 0, so the last one is "
        "one less than the length.",
    ),
    (
        "missing-key",
        r"KeyError: (.*)",
        "the key `{0}` is missing from the dictionary. Give it a starting value first, or ask "
        "whether it is there: `if key in dictionary:`.",
    ),
    ("division-by-zero", r"ZeroDivisionError", "the code divides by zero."),
    (
        "endless-recursion",
        r"RecursionError",
        "a function calls itself again and again, and this recursion never ends. It needs a case "
        "in which it stops, and every call must come nearer to that case.",
    ),
    (
        "changed-while-looping",
        r"RuntimeError: .* during iteration",
        "a dictionary or set is changed while a loop goes over it. Loop over a copy.",
    ),
    (
        "unknown-module",
        r"ModuleNotFoundError: No module named '(.*?)'",
        "there is no module called `{0}` to import. Check the spelling. Your other files cannot "
        "be imported, because a solution is one single file.",
    ),
    (
        "missing-file",
        r"FileNotFoundError",
        "the code opens a file that is not there. A check runs in an empty folder.",
    ),
    (
        "list-as-key",
        r"unhashable type: '(\w+)'",
        "{a} is put in a set or used as a key. Only values that cannot change may be, such as "
        "tuples.",
    ),
)

"""Crashes that Python's own message gives away. In each list, the first clue that fits is told.

A clue is sought in a text such as "KeyError: 'e4'". Its message follows the words "it crashes with
a KeyError: ", so it begins in lower case. A new one goes into `CLUES`.
"""

from lessontutor.diagnosis.causes import Cause, Clue, Finding, Trait, by_clues
from lessontutor.judging.attempt import Attempt
from lessontutor.running.protocol import Crash


def not_a_value(attempt: Attempt, crash: Crash) -> Finding | None:
    """`None` or a function in place of a value. That matters more than what was done with it."""
    return by_clues(NOT_A_VALUE, crash.said)


def explain(attempt: Attempt, crash: Crash) -> Finding | None:
    found = by_clues(CLUES, crash.said)
    if found and found.id == "wrong-unpacking":
        if attempt.code.calls("split"):
            return found.adding("`split` cuts at every separator, and nowhere else.")
        if attempt.code.calls("input"):
            return found.adding("`input` reads one whole line.")
    return found


_SOURCES_OF_NONE = (
    " `None` comes from a function without `return`, from `print`, or from a list method such as "
    "`append` or `sort`."
)
VALUE_IS_NONE = Cause(
    "value-is-none", "a value is `None`, which means 'nothing'." + _SOURCES_OF_NONE, Trait.LATE
)

NOT_A_VALUE = (
    Clue(VALUE_IS_NONE, r"TypeError: .*(NoneType|not None)"),
    Clue(
        Cause("value-is-none", "`.{name}` is used on `None`." + _SOURCES_OF_NONE, Trait.LATE),
        r"'NoneType' .* attribute '(?P<name>\w+)'",
    ),
    Clue(
        Cause(
            "square-brackets-for-call",
            "square brackets follow a function or method. To call it, use round brackets "
            "(parentheses).",
        ),
        r"type '\w+' is not subscriptable",
        r"'(builtin_\w+|function|method|type)' object is not subscriptable",
    ),
    Clue(
        Cause(
            "method-not-called",
            "a function or method is used without being called. Its round brackets (parentheses) "
            "are missing: `()`.",
        ),
        r"(Type|Attribute)Error: .*(builtin_f|[\"' ]function[\"' ]|'method')",
    ),
)

CLUES = (
    Clue(
        Cause(
            "ord-of-several",
            "`ord` takes one single character, but gets a string of {length}. Pick one with an "
            "index.",
        ),
        r"TypeError: ord\(\) expected a character, but string of length (?P<length>\d+)",
    ),
    Clue(
        Cause(
            "format-mismatch",
            "the string's placeholders do not match the values given. For a remainder, use "
            "`int(...)` first.",
        ),
        r"format string|string formatting|Replacement index|%\w format",
    ),
    Clue(
        Cause(
            "unknown-keyword",
            "the call has `{name}=`, but that function has no parameter called `{name}`.",
        ),
        r"unexpected keyword argument '(?P<name>\w+)'",
        r"'(?P<name>\w+)' is an invalid keyword argument",
    ),
    Clue(
        Cause(
            "choice-of-several",
            "`random.choice` takes one list. Put square brackets around the things to choose from.",
        ),
        r"Random\.choice\(\) takes",
    ),
    Clue(
        Cause(
            "raises-text",
            '`raise` needs an error, and not only its text: `raise ValueError("...")`.',
        ),
        r"exceptions must derive from",
    ),
    Clue(
        Cause(
            "file-not-readable",
            "the file was opened for writing, so it cannot be read. To read, give `open` no mode.",
        ),
        r"UnsupportedOperation: not readable",
    ),
    Clue(
        Cause(
            "wrong-arguments",
            "`{name}` is called with too many or too few arguments. Python says: `{said}`.",
            Trait.LATE,
        ),
        r": (?P<said>.*?(?P<name>\w+)(\(\))? (missing|takes(?! no key)|expected) .*argument.*)",
    ),
    Clue(
        Cause(
            "int-of-decimal",
            "`int` is given the text `{text}`, which is a decimal number. `int` reads only whole "
            "numbers; `float` reads both.",
        ),
        r"literal for int\(\).*?: (?P<text>'\s*[-+]?(\d+\.\d*|\.\d+)\s*')",
    ),
    Clue(
        Cause(
            "int-of-other-text",
            "`{name}` is given an empty text, which is not a number. If a text may be empty, test "
            "for that before you convert it.",
        ),
        r"literal for (?P<name>int)\(\).*?: ''$",
        r"could not convert string to (?P<name>float): ''$",
    ),
    Clue(
        Cause(
            "int-of-other-text",
            "`{name}` is given the text `{text}`, which is not a number. It can convert only "
            "digits, not letters.",
        ),
        r"literal for (?P<name>int)\(\).*?: (?P<text>.*)",
        r"could not convert string to (?P<name>float): (?P<text>.*)",
    ),
    Clue(
        Cause(
            "wrong-unpacking",
            "there are {how_many} values to unpack into the {count} variables.",
            Trait.LATE,
        ),
        r"(?P<how_many>not enough|too many) values to unpack \(expected (?P<count>\d+)",
    ),
    Clue(
        Cause(
            "not-found",
            "`index` or `remove` looks for something that is not there in the string or list.",
            Trait.LATE,
        ),
        r"ValueError: (substring not found|.*not in (list|tuple))",
    ),
    Clue(
        Cause(
            "empty-separator",
            "`split` cannot cut at an empty string. With nothing between its brackets it cuts at "
            "spaces.",
        ),
        r"ValueError: empty separator",
    ),
    Clue(
        Cause(
            "nothing-there",
            "`{name}` asks for an item, but the list is empty, so there is none.",
            Trait.LATE,
        ),
        r"(?P<name>max|min)\(\).* is (an )?empty",
        r"(?P<name>pop) from (an )?empty",
    ),
    Clue(
        Cause(
            "no-next-item",
            "`next` asks for an item, but for this input nothing fits. What should happen then?",
        ),
        r"^StopIteration",
    ),
    Clue(
        Cause(
            "index-out-of-range",
            "an index is out of range. Indexes start at 0, so the last one is one less than the "
            "length.",
            Trait.LATE,
        ),
        r"^IndexError",
    ),
    Clue(
        Cause(
            "missing-key",
            "the key `{key}` is missing from the dictionary. Give it a starting value, or test "
            "with `in` first.",
        ),
        r"^KeyError: (?P<key>.*)",
    ),
    Clue(Cause("division-by-zero", "the code divides by zero.", Trait.LATE), r"^ZeroDivisionError"),
    Clue(
        Cause(
            "number-too-large",
            "the result of a `math` function is too large. A float cannot go beyond about 309 "
            "digits, and a power gets there quickly. Look at what the function is given.",
            Trait.LATE,
        ),
        r"^OverflowError: math range error",
    ),
    Clue(
        Cause(
            "changed-while-looping",
            "a dictionary or set is changed while the loop goes over it. Build a new one.",
        ),
        r"RuntimeError: .* during iteration",
    ),
    Clue(
        Cause(
            "unknown-module",
            "there is no module `{name}`. Check the spelling. One of your own must lie beside the "
            "answer.",
        ),
        r"ModuleNotFoundError: No module named '(?P<name>.*?)'",
    ),
    Clue(
        Cause(
            "missing-file",
            "it opens a file that is not there. A check runs in a folder of its own, without your "
            "files.",
        ),
        r"^FileNotFoundError",
    ),
    Clue(
        Cause(
            "function-as-method",
            "there is no method `.{name}`. It is a function of its own: `len(...)`.",
        ),
        r"no attribute '(?P<name>length|size)'",
    ),
    Clue(
        Cause(
            "function-as-method",
            "there is no method `.{name}`. It is a function of its own: `{name}(...)`.",
        ),
        r"no attribute '(?P<name>len|abs|int|str|ord|sum)'",
    ),
    Clue(
        Cause(
            "list-method-on-text",
            "a string has no method `{name}`, and cannot be changed. Build a new one, with `+` or "
            "`replace`.",
        ),
        r"'str' .* attribute '(?P<name>append|remove|pop|insert|add|delete|extend)'",
    ),
)

"""Exercises of lesson 08: building strings."""

from random import Random

from chesslessons.authoring import FunctionExercise, Mistake, TraceExercise, ValueExercise
from chesslessons.exercises import string_correction
from chesslessons.exercises.cases import Cases

NOTEBOOK = "08_string_correction.ipynb"
TITLE = "String correction"
NEEDS = ("03b",)

UNCHANGED_STRING = ValueExercise(
    id="unchanged-string",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "cat"',
    hints=(
        "A method of a string returns a new string.",
        "What happens to the new string in the second line?",
        "A variable changes only in a line that has an `=` sign.",
    ),
    mistakes=(
        Mistake(
            "string-changed",
            "`upper` returns a new string in capitals, but no line stores it.",
            'prediction = "CAT"',
        ),
    ),
)


def _lines() -> Cases:
    random = Random(8)
    seeded = ["".join(random.choices("0123456789abcXYZ  !,", k=length)) for length in range(3, 40)]
    short = ["a", *"7012345689", "a1", "1a", "12", "a b!", "77"]
    unusual = [" ", " a  b ", "caf3é õ", "-1.5 + (2/3) = x_y?", ""]
    return [(line,) for line in [*short, *seeded, *unusual]]


COUNT_DIGITS = FunctionExercise(
    id="count-digits",
    name="count_digits",
    cases=_lines,
    starter="""\
def count_digits(line):
    count = 0
    for character in line:
        if ...:
            count += 1
    return count""",
    solution="""\
def count_digits(line):
    count = 0
    for character in line:
        if character.isnumeric():
            count += 1
    return count""",
    other_solutions=(
        """\
def count_digits(line):
    count = 0
    for digit in "0123456789":
        count += line.count(digit)
    return count""",
    ),
    hints=(
        "The condition asks a question about one character.",
        "The method `isnumeric` answers it.",
        "Write the variable, a dot, the method's name, and a pair of brackets.",
    ),
    mistakes=(
        Mistake(
            "whole-line-tested",
            "You ask whether the whole line is a number. Ask it of each character.",
            "def count_digits(line): return len(line) if line.isnumeric() else 0",
        ),
    ),
)

TRACE_BUILDING = TraceExercise(
    id="trace-building",
    code="""\
result = ""
for character in "c4t5":
    if character.isnumeric():
        result = result + "_"
    else:
        result = result + character.upper()""",
    watch=("character", "result"),
    hints=(
        "In each round, `character` is the next character. A digit in a string is a string too.",
        "Each round adds exactly one character to the end of `result`.",
        "`upper` gives a new string, so `character` itself stays small.",
    ),
    reminders={
        "result": "Each round adds one character: `_` for a digit, and otherwise a capital."
    },
)

REMOVE_SPACES = FunctionExercise(
    id="remove-spaces",
    name="remove_spaces",
    cases=_lines,
    starter="""\
def remove_spaces(line):
    result = ""
    for character in line:
        if character != " ":
            result = character + result
    return result""",
    solution="""\
def remove_spaces(line):
    result = ""
    for character in line:
        if character != " ":
            result = result + character
    return result""",
    other_solutions=(
        """\
def remove_spaces(line):
    return "".join(line.split(" "))""",
        """\
def remove_spaces(line):
    return line.replace(" ", "")""",
    ),
    hints=(
        'Try `remove_spaces("a b c")` in a new cell.',
        "All the right characters are there. What about their order?",
        "For strings, the order on the two sides of `+` matters.",
    ),
)

ABBREVIATION = FunctionExercise(
    id="abbreviation",
    name="abbreviation",
    shuffled=True,
    cases=lambda: [("portable game notation",), ("cat",), ("as soon as possible",)],
    starter="""\
        letters.append(word[0])
    return joined.upper()
def abbreviation(line):
    joined = ".".join(letters)
    for word in line.split():
    letters = []""",
    solution="""\
def abbreviation(line):
    letters = []
    for word in line.split():
        letters.append(word[0])
    joined = ".".join(letters)
    return joined.upper()""",
    hints=(
        "The recipe is: split, collect in a list, and join.",
        "The empty list comes before the loop.",
        "Join the letters only when the loop has collected them all.",
    ),
)


def _sentences() -> Cases:
    random = Random(8)
    words = ["cat", "KNIGHT", "don't", "Rook", "it's", "paw-print", "a", "jumps!", "qUEEN"]
    seeded = [" ".join(random.choices(words, k=length)) for length in range(2, 12)]
    unusual = ["cat cat", "a cat", "cat catnip", "we'll see", "well-fed", "élan ÕHTU", "CAFÉ"]
    return [(line,) for line in ["cat", "my cat", *words, *seeded, *unusual]]


CAPITALISE_WORDS = FunctionExercise(
    id="capitalise-words",
    name="capitalise_words",
    cases=_sentences,
    forbidden=("capwords",),
    starter="""\
def capitalise_words(line):
    return ...""",
    solution="""\
def capitalise_words(line):
    words = []
    for word in line.split():
        words.append(word.capitalize())
    return " ".join(words)""",
    other_solutions=(
        """\
def capitalise_words(line):
    result = ""
    for word in line.split():
        result = result + word.capitalize() + " "
    return result.strip()""",
    ),
    hints=(
        "There are three steps: split the line, change each word, and join the words again.",
        "Begin with an empty list. In a loop, append each word after `capitalize` has changed it.",
        'After the loop, `" ".join` puts one space between the words.',
    ),
    mistakes=(
        Mistake(
            "title-after-apostrophe",
            "A letter after an apostrophe or a hyphen gets a capital too, as with `title`. "
            "Use `capitalize`, on one word at a time.",
            "def capitalise_words(line): return line.title()",
        ),
        Mistake(
            "first-word-only",
            "Only the first word gets a capital. `capitalize` sees its whole string as one word.",
            "def capitalise_words(line): return line.capitalize()",
        ),
        Mistake(
            "joined-without-spaces",
            "The spaces are lost. The string in front of `.join` goes between the words.",
            'def capitalise_words(line): return "".join(map(str.capitalize, line.split()))',
        ),
        Mistake(
            "not-joined",
            "The words are right, but they are still a list. Join them into one string.",
            "def capitalise_words(line): return [word.capitalize() for word in line.split()]",
        ),
    ),
)

STRING_CORRECTION = string_correction.EXERCISE

SHIFT_ROUTE = FunctionExercise(
    id="shift-route",
    name="shift_route",
    extra=True,
    cases=lambda: [(route,) for route in ("a1 b3 c5", "e4", "g8 f6", "d2 b1 d2 f3 g5")],
    starter="""\
def shift_route(route):
    return ...""",
    solution="""\
def shift_route(route):
    shifted = []
    for square in route.split():
        letter = chr(ord(square[0]) + 1)
        shifted.append(letter + square[1])
    return " ".join(shifted)""",
    hints=(
        "Split the route, collect the changed squares in a list, and join them again.",
        "The next letter has a code that is 1 higher. You need `ord` and `chr`.",
        "The digit of each square stays as it is.",
    ),
    mistakes=(
        Mistake(
            "not-joined",
            "The squares are right, but they are still a list. Join them into one string.",
            "def shift_route(route): return [chr(ord(s[0]) + 1) + s[1] for s in route.split()]",
        ),
    ),
)

_PHRASES = ["level", "cat", "Never odd or even", "Anna", "top spot", "a", "ab", "abca", "no lemon"]

IS_PALINDROME = FunctionExercise(
    id="is-palindrome",
    name="is_palindrome",
    extra=True,
    cases=lambda: [(phrase,) for phrase in (*_PHRASES, "my gym", "ba", "")],
    starter="""\
def is_palindrome(line):
    return ...""",
    solution="""\
def is_palindrome(line):
    forwards = ""
    backwards = ""
    for character in line.lower():
        if character != " ":
            forwards = forwards + character
            backwards = character + backwards
    return forwards == backwards""",
    hints=(
        "First make all the letters small, and leave out the spaces.",
        "Build two strings in one loop. Add each character to the end of one, and to the front "
        "of the other.",
        "After the loop, compare the two.",
    ),
    mistakes=(
        Mistake(
            "spaces-kept",
            "The spaces still count. Leave them out of both strings.",
            "def is_palindrome(line): return line.lower() == line.lower()[::-1]",
        ),
        Mistake(
            "capitals-kept",
            "A capital does not equal its small letter. Make them all small first.",
            "def is_palindrome(line): return (s := line.replace(' ', '')) == s[::-1]",
        ),
    ),
)

"""Exercises of lesson 01: strings, indexes and character codes."""

from chesslessons.authoring import Mistake, TraceExercise, ValueExercise

NOTEBOOK = "01_square_names.ipynb"
TITLE = "Square names"
NEEDS = ("00",)

SECOND_CHARACTER = ValueExercise(
    id="second-character",
    name="prediction",
    starter="prediction = ...",
    solution='prediction = "7"',
    hints=(
        "Python counts the characters from 0.",
        "Index 0 is the letter. What comes after it?",
        "A piece of a string is a string too, so your prediction needs quotes.",
    ),
    mistakes=(
        Mistake("counted-from-one", "That is index 0. Python counts from 0.", 'prediction = "g"'),
        Mistake(
            "digit-as-number",
            "Right character! But a piece of a string is still a string. How do you write one?",
            "prediction = 7",
        ),
    ),
)

TOP_OF_COLUMN = ValueExercise(
    id="top-of-column",
    name="top",
    work_out=("square",),
    also_for=('square = "g2"',),
    starter='square = "c5"\ntop = ...',
    solution='square = "c5"\ntop = square[0] + "8"',
    hints=(
        "The top square has the same letter, and the digit of the highest row.",
        "Take the letter out of `square` with an index, and join the digit to it with `+`.",
        "The digit needs quotes, because `+` cannot join a string and a number.",
    ),
    mistakes=(
        Mistake("digit-for-letter", "Index 1 is the digit. You need the letter.", 'top = "58"'),
        Mistake("bottom-row", "Row 1 is at the bottom. Which row is at the top?", 'top = "c1"'),
        Mistake(
            "letter-alone",
            "That is the right column. Join the digit of the top row to it.",
            'top = "c"',
        ),
        Mistake(
            "number-for-digit",
            "`+` cannot join a string and a number. Write the 8 between quotes, and it is a "
            "string.",
            'square = "c5"\ntop = square[0] + 8',
        ),
    ),
)

TRACE_TYPES = TraceExercise(
    id="trace-types",
    code="""\
value = "b3"
value = value[1]
value = value + "0"
value = int(value) + 2
value = "row " + str(value)""",
    watch=("value",),
    rows="line",
    hints=(
        "Before each line, ask whether `value` is a string or a number.",
        "A character out of a string is a string, and between two strings `+` joins.",
        "`int` gives a number, so the `+` after it adds. `str` gives a string again.",
    ),
    reminders={
        3: "Both sides of this `+` are strings, so it joins them.",
        4: "`int` gives a number, so this `+` adds.",
    },
)

TWO_ROWS_UP = ValueExercise(
    id="two-rows-up",
    name="target",
    work_out=("pawn",),
    also_for=('pawn = "g5"',),
    starter='pawn = "d2"\ntarget = pawn[0] + pawn[1] + "2"\ntarget',
    solution='pawn = "d2"\ntarget = pawn[0] + str(int(pawn[1]) + 2)\ntarget',
    hints=(
        "The line joins three strings. But the last 2 should be added to the row.",
        "To add, you need two numbers. `int` makes one from the digit.",
        "After adding, turn the new row back into a string with `str`. You may use several lines.",
    ),
    mistakes=(
        Mistake("one-row-up", "That is one row up. This pawn goes two.", 'target = "d3"'),
        Mistake("row-alone", "That is the right row. Join the letter to it.", "target = 4"),
        Mistake(
            "joined-before-added",
            "Python works from left to right, so it joins the letter before it adds. Work out "
            "the new row on a line of its own. Then join `str` of that to the letter.",
            'pawn = "d2"\ntarget = pawn[0] + int(pawn[1]) + 2',
        ),
        Mistake(
            "still-joined",
            "The 2 is still joined to the row. Add while both are numbers, and use `str` only "
            "afterwards.",
            'target = "d22"',
        ),
    ),
)

DESCRIBE_SQUARE = ValueExercise(
    id="describe-square",
    name="sentence",
    work_out=("square",),
    also_for=('square = "b7"',),
    starter='square = "f3"\nsentence = ...',
    solution='square = "f3"\nsentence = f"column {square[0]}, row {square[1]}"',
    hints=(
        "Type the sentence between quotes, with an `f` in front of the first quote.",
        "Then replace the letter and the digit, each with a pair of curly brackets.",
        "Between the first pair, write `square[0]`. Mind the comma and the spaces.",
    ),
    mistakes=(
        Mistake(
            "no-f",
            "The curly brackets are still in the sentence. It needs an `f` before its first quote.",
            'sentence = "column {square[0]}, row {square[1]}"',
        ),
        Mistake(
            "no-comma", "The comma after the letter is missing.", 'sentence = "column f row 3"'
        ),
        Mistake(
            "full-stop",
            "Nearly! This sentence has no full stop at its end.",
            'sentence = "column f, row 3."',
        ),
        Mistake(
            "no-curly-brackets",
            "Python fills in only what stands between curly brackets.",
            'sentence = "column square[0], row square[1]"',
        ),
    ),
)

LEFT_IN_ORDER = ValueExercise(
    id="left-in-order",
    name="left",
    shuffled=True,
    starter="""\
new_letter = chr(code)
code = code - 1
left = new_letter + square[1]
square = "g6"
code = ord(square[0])""",
    solution="""\
square = "g6"
code = ord(square[0])
code = code - 1
new_letter = chr(code)
left = new_letter + square[1]""",
    hints=(
        "A variable must be made before it is used. Which line needs no variable?",
        "Make a number, calculate, and turn the result back into a letter.",
        "The code must be made smaller before `chr` turns it into a letter.",
    ),
)

JUMP_BY_NAME = ValueExercise(
    id="jump-by-name",
    name="landing",
    work_out=("square",),
    also_for=('square = "f1"',),
    starter='square = "c4"\nlanding = ...',
    solution="""\
square = "c4"
letter = chr(ord(square[0]) + 1)
row = int(square[1]) + 2
landing = letter + str(row)""",
    hints=(
        "Work out the new letter and the new row apart, each in a variable of its own.",
        "The letter needs `ord` and `chr`. The row needs `int`.",
        "In the last line, join the two. The row must be a string for that.",
    ),
    mistakes=(
        Mistake(
            "other-jump",
            "That is two columns to the right and one row up. This jump is the other way round.",
            'landing = "e5"',
        ),
        Mistake(
            "joined-not-added",
            "The 2 was joined to the digit. To add it, make the digit a number first.",
            'landing = "d42"',
        ),
        Mistake(
            "code-for-letter",
            "100 is the code of the right letter. `chr` turns it back into that letter.",
            'landing = "1006"',
        ),
        Mistake(
            "chr-for-digit",
            "`chr` makes a character from a code. To make a digit from a number, use `str`.",
            'landing = "d" + chr(6)',
        ),
    ),
)

JUMPS_TO_THE_TOP = ValueExercise(
    id="jumps-to-the-top",
    name="jumps",
    extra=True,
    given="from chesslessons import knight_distance",
    work_out=("knight_distance", "square"),
    also_for=('square = "g6"',),
    starter='square = "b1"\njumps = ...',
    solution='square = "b1"\ngoal = square[0] + "8"\njumps = knight_distance(square, goal)',
    hints=(
        "First make the name of the goal, as you did for the top of the column.",
        "`knight_distance` needs two arguments, with a comma between them.",
        "Both arguments are variables here, so they have no quotes.",
    ),
)

_NAMES = 'first = "Ada"\nlast = "Lovelace"\n'

INITIALS = ValueExercise(
    id="initials",
    name="initials",
    extra=True,
    work_out=("first", "last"),
    starter=f"{_NAMES}initials = ...",
    solution=_NAMES + 'initials = f"{first[0]}.{last[0]}."',
    hints=(
        "An initial is the first character of a name.",
        "The result has four characters: a letter, a full stop, a letter and a full stop.",
        "Use an f-string, or join the four with `+`.",
    ),
    mistakes=(
        Mistake("second-letters", "Python counts from 0.", 'initials = "d.o."'),
        Mistake("last-stop-missing", "The L needs a full stop too.", 'initials = "A.L"'),
        Mistake(
            "no-stops",
            "Those are the right letters. Each needs a full stop after it.",
            'initials = "AL"',
        ),
    ),
)

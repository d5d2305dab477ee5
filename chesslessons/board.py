"""Squares: their names, their places and their colours."""

import re
from numbers import Real
from typing import Any

SIZE = 8
COLUMNS = "abcdefgh"
SQUARES = tuple(f"{column}{row}" for column in COLUMNS for row in range(1, SIZE + 1))

_PLACES = {square: divmod(index, SIZE) for index, square in enumerate(SQUARES)}
_NAME = re.compile(r"([a-z]{1,3})([1-9][0-9]{0,3})")


def column_name(column: int) -> str:
    """Name a column, counting from 0: 0 is 'a', and on a wide board 26 is 'aa'."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("a") + letter)


def square_name(column: int, row: int) -> str:
    """Name a place, counting from 0: square_name(4, 3) is 'e4'."""
    return f"{column_name(column)}{row + 1}"


def whole_number(number: Any, what: str, lowest: int = 1) -> int:
    """Tidy a number, or say what is wrong with it: whole_number(8.0, 'The size') is 8."""
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if is_number and number >= lowest and number % 1 == 0:
        return int(number)
    raise ValueError(
        f"{what} must be a whole number from {lowest} up, not {number!r:.40}. "
        "Write one without quotes, like 8, or leave it out."
    )


def parse_size(columns: int, rows: int) -> tuple[int, int]:
    """Tidy the size of a board: parse_size(5, 6.0) is (5, 6)."""
    return whole_number(columns, "The number of columns"), whole_number(rows, "The number of rows")


def place(square: str, columns: int = SIZE, rows: int = SIZE) -> tuple[int, int]:
    """Give a square's column and row, counting from 0: place('e4') is (4, 3)."""
    if not isinstance(square, str):
        advice = "Write a name in quotes"
        if isinstance(square, list | tuple | set):
            advice = f"It is a {type(square).__name__}. Give one square at a time"
        raise ValueError(f"{square!r:.40} is not a square. {advice}, like 'e4'.")
    if not (type(columns) is type(rows) is int and columns > 0 and rows > 0):
        columns, rows = parse_size(columns, rows)
    if (known := _PLACES.get(square)) and known[0] < columns and known[1] < rows:
        return known  # A learner's search asks this many thousands of times.
    if match := _NAME.fullmatch(square.strip().lower()):
        column = 0
        for letter in match[1]:
            column = column * 26 + ord(letter) - ord("a") + 1
        if column <= columns and int(match[2]) <= rows and square.strip().isascii():
            return column - 1, int(match[2]) - 1
    raise ValueError(
        f"{square!r:.40} is not a square. Write a column from a to {column_name(columns - 1)}, "
        f"then a row from 1 to {rows}, like {square_name(min(4, columns - 1), min(3, rows - 1))!r}."
    )


def parse_square(square: str, columns: int = SIZE, rows: int = SIZE) -> str:
    """Tidy a name, or say what is wrong with it: parse_square(' E4 ') is 'e4'."""
    return square_name(*place(square, columns, rows))


def all_squares() -> list[str]:
    """List the 64 names, column by column.

    >>> all_squares()[:10]
    ['a1', 'a2', 'a3', 'a4', 'a5', 'a6', 'a7', 'a8', 'b1', 'b2']
    """
    return list(SQUARES)


def square_colour(square: str) -> str:
    """Say whether a square is 'dark' or 'light'.

    >>> square_colour("a1")
    'dark'
    """
    column, row = place(square)
    return "dark" if (column + row) % 2 == 0 else "light"

"""Squares: their names, their places and their colours."""

import re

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


def place(square: str, columns: int = SIZE, rows: int = SIZE) -> tuple[int, int]:
    """Give a square's column and row, counting from 0: place('e4') is (4, 3)."""
    if not isinstance(square, str):
        raise ValueError(f"{square!r:.40} is not a square. Write a name in quotes, like 'e4'.")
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
    """List the 64 names, column by column: ['a1', 'a2', ..., 'h8']."""
    return list(SQUARES)


def square_colour(square: str) -> str:
    """Say whether a square is 'dark' or 'light': square_colour('a1') is 'dark'."""
    column, row = place(square)
    return "dark" if (column + row) % 2 == 0 else "light"

"""Small pieces of English that messages share."""

from collections.abc import Sequence


def counted(number: int, thing: str) -> str:
    """Put a number before a word: counted(2, 'jump') is '2 jumps'."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def spelt(number: int, thing: str) -> str:
    """Write a small number as a word: spelt(2, 'line') is 'two lines'."""
    word = ("no", "one", "two", "three", "four")[number] if number < 5 else number
    return f"{word} {thing}{'' if number == 1 else 's'}"


def in_a_row(words: Sequence[str]) -> str:
    """Join words for a sentence: in_a_row(['a1', 'b3', 'c2']) is 'a1, b3 and c2'."""
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def some(words: Sequence[str]) -> str:
    """Join at most five words for a sentence, and count the rest."""
    return in_a_row(words if len(words) <= 5 else [*words[:4], f"{len(words) - 4} more"])


def minutes(seconds: float) -> str:
    """Write a time as a clock shows it: minutes(75.4) is '1:15'."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"

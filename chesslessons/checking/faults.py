"""Tell a wrong call, which is the user's to mend, from a fault of the course, which is ours."""

import os

STRICT = "CHESSLESSONS_STRICT"
"""With this in the environment, as it is under test, a fault of ours is raised."""


class WrongCall(ValueError):
    """A function or a command cannot do what was asked. The message says what to do instead."""


def own_up(error: Exception, part: str) -> str:
    """Say that a part of the course broke, such as 'the picture'. Under test, raise the error."""
    if os.environ.get(STRICT):
        raise error
    said = f"{type(error).__name__}: {error!s:.200}".replace("`", "'")
    return (
        f"Sorry: {part} broke (`{said}`). That fault is ours, and not yours. "
        "Please tell your teacher, or whoever gave you this course."
    )

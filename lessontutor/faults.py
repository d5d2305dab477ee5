"""Tell a wrong call, which is the user's to mend, from a fault of the course, which is ours."""

import os

STRICT = "LESSONTUTOR_STRICT"
"""With this in the environment, as it is under test, a fault of ours is raised."""


class WrongCall(ValueError):
    """A function or a command cannot do what was asked. The message says what to do instead."""


class NeedsTrust(WrongCall):
    """Some code needs a package that the sandbox does not have, so it was not judged."""

    def __init__(self, who: str, package: str) -> None:
        super().__init__(
            f"{who} needs `{package:.60}`, which the sandbox does not have, so nothing was judged. "
            "With --trusted it runs outside the sandbox, where code can read and change your files."
        )


def own_up(error: Exception, part: str) -> str:
    """Say that a part of the course broke, such as 'the picture'. Under test, raise the error."""
    if os.environ.get(STRICT):
        raise error
    said = f"{type(error).__name__}: {error!s:.200}".replace("`", "'")
    return (
        f"Sorry: {part} broke (`{said}`). That fault is ours, and not yours. "
        "Please tell your teacher, or whoever gave you this course."
    )

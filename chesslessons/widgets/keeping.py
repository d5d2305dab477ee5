"""Keep a board when its cell is run again: Shift+Enter is also how a learner reads on."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from IPython.core.getipython import get_ipython

P = ParamSpec("P")
T = TypeVar("T")


def kept(make: Callable[P, T]) -> Callable[P, T]:
    """Make a call give what it gave last time in the same cell, unless its arguments changed."""
    boards: dict[tuple[str, int], tuple[str, T]] = {}
    calls_in_run: Counter[str] = Counter()

    @wraps(make)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        request = getattr(get_ipython(), "parent_header", {})
        if not (cell := request.get("metadata", {}).get("cellId")):
            return make(*args, **kwargs)
        calls_in_run[request["msg_id"]] += 1
        place, arguments = (cell, calls_in_run[request["msg_id"]]), repr((args, kwargs))
        if place not in boards or boards[place][0] != arguments:
            boards[place] = arguments, make(*args, **kwargs)
        return boards[place][1]

    return call

"""Change modules and classes for a while, and put back what they held."""

from contextlib import suppress
from types import ModuleType
from typing import Any

_ABSENT = object()


class Changes:
    def __init__(self) -> None:
        self._before: dict[tuple[Any, str], object] = {}

    def make(self, owner: ModuleType | type, **values: object) -> None:
        for name, value in values.items():
            setattr(self.note(owner, name), name, value)

    def note(self, owner: Any, name: str) -> Any:
        """Remember what a name held, as code is about to do `math.pi = 3`. Give the owner back."""
        if isinstance(owner, ModuleType | type):
            self._before.setdefault((owner, name), vars(owner).get(name, _ABSENT))
        return owner

    def undo(self) -> None:
        while self._before:
            (owner, name), value = self._before.popitem()
            with suppress(AttributeError, TypeError):  # Python may have refused the change itself.
                if value is _ABSENT:
                    delattr(owner, name)
                else:
                    setattr(owner, name, value)

"""The encoded answers in a students' copy. Copies that are handed out import these names."""

import base64
import io
import pickle
import re
import zlib
from functools import lru_cache
from typing import Any

from lessontutor.values import show

MOVED = {
    "chesslessons.classroom.author.tables": __name__,
    "chesslessons.checking.plots.drawing": "lessontutor.plots.drawing",
    "chesslessons.checking.plots.easel": "lessontutor.plots.easel",
    "chesslessons.checking.values": "lessontutor.values",
}
"""The modules that a handout of format 2 names, and where they are now."""


def migrated(handout: str) -> str:
    """Make the imports in a handout's source find their modules."""
    return re.sub(r"(?<=from )[\w.]+(?= import )", lambda name: _moved(name[0]), handout)


def pack(value: object) -> str:
    return base64.b64encode(zlib.compress(pickle.dumps(value, protocol=5))).decode()


@lru_cache(maxsize=256)
def unpack(text: str) -> Any:
    return _Unpickler(io.BytesIO(zlib.decompress(base64.b64decode(text)))).load()


def key(case: tuple[Any, ...]) -> str:
    return show(case, width=10**7)


def look_up(table: str, case: tuple[Any, ...]) -> Any:
    return unpack(table)[key(case)]


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return super().find_class(_moved(module), name)


def _moved(module: str) -> str:
    return MOVED.get(module, module)

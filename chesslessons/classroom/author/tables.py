"""The encoded answers in a students' copy. Copies that are handed out import these names."""

import base64
import pickle
import zlib
from functools import lru_cache
from typing import Any

from chesslessons.checking.values import show


def pack(value: object) -> str:
    return base64.b64encode(zlib.compress(pickle.dumps(value, protocol=5))).decode()


@lru_cache(maxsize=256)
def unpack(text: str) -> Any:
    return pickle.loads(zlib.decompress(base64.b64decode(text)))


def key(case: tuple[Any, ...]) -> str:
    return show(case, width=10**7)


def look_up(table: str, case: tuple[Any, ...]) -> Any:
    return unpack(table)[key(case)]

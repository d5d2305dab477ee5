"""The walls of the sandbox. WebAssembly code can reach only what is handed to it here.

It gets one empty folder: no other file, no variable of the environment, no network and no process.
"""

import errno
import os
import sys
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from wasmtime import Config, Engine, Store, WasiConfig
from wasmtime.component import Component, Linker

MOST_MEMORY = 1000 * 2**20
MOST_ON_DISK = 100 * 2**20
SMALLEST_FILE = 2**14
"""What any file or folder is taken to fill, so that a great many empty ones count too."""
LONGEST_REPLY = 32 * 2**20


def engine() -> Engine:
    config = Config()
    config.max_wasm_stack = 2 * 2**20  # With less, deep calls end before Python's own limit.
    return Engine(config)


def load(engine: Engine, path: Path) -> Component:
    """To map the file is quicker, but Windows would lock it, and Wine refuses."""
    if sys.platform == "win32":
        return Component.deserialize(engine, path.read_bytes())
    return Component.deserialize_file(engine, str(path))


class Machine:
    """A compiled Python, from which a new one is started for each job."""

    def __init__(self, path: str) -> None:
        self._engine = engine()
        self._python = load(self._engine, Path(path))
        self._linker = Linker(self._engine)
        self._linker.add_wasip2()
        Thread(target=_watch_the_disk, daemon=True).start()

    def answer(self, request: str) -> str:
        """Give the reply to a request. If the code breaks its Python, the error ends the child."""
        # Windows may refuse to remove a folder while its size is being measured.
        scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        with scratch as folder, Store(self._engine) as store:
            rights = WasiConfig()
            rights.preopen_dir(folder, "/tmp")
            store.set_wasi(rights)
            store.set_limits(memory_size=MOST_MEMORY)
            function = self._linker.instantiate(store, self._python).get_func(store, "answer")
            assert function
            reply: str = function(store, request)
        if len(reply) > LONGEST_REPLY or not (reply.isascii() and reply.isprintable()):
            raise ValueError("The runner did not write this reply.")
        return reply


def _watch_the_disk() -> None:
    """WebAssembly has no limit on the size of files, so end this process if they grow too large."""
    try:
        while all(total <= MOST_ON_DISK for total in accumulate(_sizes(os.curdir))):
            time.sleep(0.05)
    finally:  # Also if its folders are too deep to look through.
        os._exit(1)


def _sizes(top: str) -> Iterator[int]:
    waiting = [top]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    yield max(entry.stat(follow_symlinks=False).st_size, SMALLEST_FILE)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except OSError as error:
            # What we look at may just have been removed, and Windows has many words for that.
            if error.errno == errno.ENAMETOOLONG:
                raise

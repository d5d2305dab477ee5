"""The child process: it reads a job from each line of its input, and writes each reply."""

import faulthandler
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable

from lessontutor.running import wire


def serve(answer: Callable[[str], str]) -> None:
    # The pipes move out of the way, so that nothing which code prints can pass for a reply.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    print("ready", file=replies, flush=True)
    try:
        for line in requests:
            seconds, request = line.split()
            # This ends the process whatever it is doing, and also if its parent is gone.
            faulthandler.dump_traceback_later(float(seconds), exit=True, file=nowhere)
            reply = answer(request)
            faulthandler.cancel_dump_traceback_later()
            print(reply, file=replies, flush=True)
    finally:
        os._exit(0)  # Threads that the code has started must not keep us.


def main(sandbox: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    tempfile.tempdir = os.getcwd()  # The parent removes it, however we end.
    answer: Callable[[str], str] = wire.answer
    if sandbox:
        from lessontutor.hosts.wasm import Machine

        answer = Machine(sandbox).answer
    threading.stack_size(16 * 2**20)  # Deep calls need more than a main thread has on Windows.
    server = threading.Thread(target=serve, args=(answer,))
    server.start()
    server.join()


if __name__ == "__main__":
    main(sys.argv[1])

"""The keyboard and the screen that a learner's code sees in the worker."""

import builtins
import io
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from chesslessons.checking.running.protocol import Halt

MOST_OUTPUT = 200_000
KEPT_OUTPUT = 10_000
MOST_EMPTY_READS = 50
LONGEST_SLEEP = 30


class Console:
    """Types the lines of a case, and keeps prompts apart from the answer."""

    def __init__(self, abandon: Callable[[Halt], NoReturn], line: Callable[[], int]) -> None:
        self.abandon = abandon
        self.line = line
        self.output_matters = True
        """If it does not, as for a function, any amount may be printed, and the start is kept."""
        self._open = builtins.open
        self._streams = (_Keyboard(self), _Screen(self.write), _Screen(len))
        self.reset(())

    def install(self) -> None:
        """Stand in for every usual way to read, write, wait and leave."""
        read, write = os.read, os.write
        keyboard, screen, errors = self._streams
        vars(builtins).update(input=self.input, open=self.open)
        vars(sys).update(__stdin__=keyboard, __stdout__=screen, __stderr__=errors)
        vars(time).update(sleep=self.sleep)
        vars(os).update(
            read=lambda fd, size: read(fd, size) if fd else keyboard.read(size).encode(),
            write=lambda fd, data: screen.buffer.write(data) if fd == 1 else write(fd, data),
            _exit=sys.exit,
            # Beginners call it to clear the screen, which need not start 4,096 shells.
            system=lambda command: 0,
        )

    def reset(self, lines: tuple[str, ...]) -> None:
        """Start a run with a clear screen and these lines to read."""
        self.waiting = "\n".join(lines) + "\n" if lines else ""
        self.dialogue: list[str] = []
        self.output: list[str] = []
        self.typed_at: list[int] = []
        self.size = self.reads = self.starved = self.empty_reads = 0
        self.slept = 0.0
        sys.stdin, sys.stdout, sys.stderr = self._streams

    def write(self, text: str, is_answer: bool = True) -> int:
        """Put text on the screen. Prompts and typed lines are no part of the answer."""
        if type(text) is not str:
            if not isinstance(text, str):
                raise TypeError(f"write() argument must be str, not {type(text).__name__}")
            text = str.__str__(text)
        kept = text if self.output_matters else text[: max(KEPT_OUTPUT - self.size, 0)]
        if kept:
            self.size += len(kept)
            self.dialogue.append(kept)
            if is_answer:
                self.output.append(kept)
        if self.size > MOST_OUTPUT:
            self.dialogue = ["".join(self.dialogue)[:2000]]
            self.output = ["".join(self.output)[:2000]]
            self.abandon("output")
        return len(text)

    def take(self, size: int) -> str:
        """Read some characters. Whatever was printed up to now turns out to be a prompt."""
        text, self.waiting = self.waiting[:size], self.waiting[size:]
        if text:
            self.reads += text.count("\n")
            self.output = []
            self.typed_at += (self.size, self.size + len(text))
            self.size += len(text)
            self.dialogue.append(text)
        else:
            self.empty_reads += 1
            if self.empty_reads > MOST_EMPTY_READS:
                self.starved = self.starved or self.line()
                self.abandon("input")
        return text

    def input(self, /, *prompt: object, **keywords: object) -> str:
        if keywords:
            raise TypeError("input() takes no keyword arguments")
        if len(prompt) > 1:
            raise TypeError(f"input expected at most 1 argument, got {len(prompt)}")
        if prompt:
            self.write(str(prompt[0]), is_answer=False)
        is_ours = sys.stdin is self._streams[0]
        line = self.take(self.waiting.find("\n") + 1) if is_ours else sys.stdin.readline()
        if not line:
            self.starved = self.starved or self.line()
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def open(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        for number, path in enumerate(("/dev/stdin", "/dev/stdout")):
            if file in (number, path):
                stream = self._streams[number]
                return stream.buffer if "b" in mode else stream
        return self._open(file, mode, *arguments, **keywords)

    def sleep(self, seconds: float) -> None:
        """Count a pause without making it."""
        self.slept += seconds
        if self.slept > LONGEST_SLEEP:
            self.abandon("waiting")


class _Stream(io.TextIOBase):
    """What the keyboard and the screen share. They outlive a run, so they never close."""

    encoding = "utf-8"
    errors = "strict"

    def _nothing(self, *arguments: object, **keywords: object) -> None:
        pass

    close = reconfigure = _nothing


class _Keyboard(_Stream):
    def __init__(self, console: Console) -> None:
        self.console = console

    def read(self, size: int | None = -1) -> str:
        return self.console.take(len(self.console.waiting) if size is None or size < 0 else size)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        whole = self.console.waiting.find("\n") + 1
        return self.console.take(whole if size < 0 else min(size, whole))

    def fileno(self) -> int:
        return 0

    @property
    def buffer(self) -> "_Bytes":
        return _Bytes(self.console.take, self.console.write)


class _Screen(_Stream):
    def __init__(self, write: Callable[[str], int]) -> None:
        self.write = write  # type: ignore[method-assign]

    def fileno(self) -> int:
        return 1

    @property
    def buffer(self) -> "_Bytes":
        return _Bytes(lambda size: "", self.write)


class _Bytes(io.RawIOBase):
    def __init__(self, take: Callable[[int], str], show: Callable[[str], int]) -> None:
        self.take = take
        self.show = show

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.take(len(buffer)).encode()[: len(buffer)]
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:
        self.show(bytes(data).decode("utf-8", "replace"))
        return len(data)

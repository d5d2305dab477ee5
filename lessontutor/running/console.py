"""The keyboard and the screen that a learner's code sees."""

import builtins
import io
import os
import sys
import time
from collections.abc import Callable
from threading import get_ident
from types import ModuleType
from typing import Any

from lessontutor.running.meter import Meter
from lessontutor.running.tracing import line_of
from lessontutor.undoing import Changes

MOST_OUTPUT = 200_000
MOST_EMPTY_READS = 50
LONGEST_SLEEP = 30
WRITING_STEPS, OPENING_STEPS = 40, 3000


class Console:
    """Types the lines of a case, and keeps what is printed apart from the prompts."""

    def __init__(self, meter: Meter, stops_flood: bool) -> None:
        self.meter = meter
        self.stops_flood = stops_flood
        """If it does not, as for a function, any amount may be printed, and the start is kept."""
        self._open = builtins.open
        self._bystanders = set(sys._current_frames()) - {get_ident()}
        """The kernel's own threads go on sleeping, opening and printing as they always do."""
        screen = _Screen(self._for_the_code(self.write, sys.stdout.write))
        errors = _Screen(self._for_the_code(len, sys.stderr.write))
        self._streams = (_Keyboard(self), screen, errors)

    def install(self, changes: Changes) -> None:
        """Stand in for every usual way to read, write, wait and leave."""
        read, write = os.read, os.write
        keyboard, screen, errors = self._streams

        def stand_in(module: ModuleType, **functions: Callable[..., Any]) -> None:
            for name, ours in functions.items():
                changes.make(module, **{name: self._for_the_code(ours, getattr(module, name))})

        changes.make(builtins, input=self.input, exit=sys.exit, quit=sys.exit)
        changes.make(sys, stdin=keyboard, stdout=screen, stderr=errors)
        changes.make(sys, __stdin__=keyboard, __stdout__=screen, __stderr__=errors)
        stand_in(builtins, open=self.open, breakpoint=lambda: None)
        stand_in(io, open=self.open)
        stand_in(time, sleep=self.sleep)
        stand_in(
            os,
            read=lambda fd, size: read(fd, size) if fd else keyboard.read(size).encode(),
            write=lambda fd, data: screen.buffer.write(data) if fd == 1 else write(fd, data),
            _exit=sys.exit,
            abort=lambda: self.meter.stop("died"),
        )
        # Beginners call it to clear the screen, which need not start 4,096 shells.
        changes.make(os, system=lambda command: 0)

    def _for_the_code(self, ours: Callable[..., Any], real: Callable[..., Any]) -> Any:
        def either(*values: Any, **named: Any) -> Any:
            return (real if get_ident() in self._bystanders else ours)(*values, **named)

        return either if self._bystanders else ours

    def reset(self, lines: tuple[str, ...]) -> None:
        """Start a run with a clear screen and these lines to read."""
        self.waiting = "\n".join(lines) + "\n" if lines else ""
        self.dialogue: list[str] = []
        self.output: list[str] = []
        self.earlier: tuple[tuple[int, str], ...] = ()
        self.typed_at: tuple[int, ...] = ()
        self.size = self.reads = self.starved = self.empty_reads = 0
        self.slept = 0.0
        sys.stdin, sys.stdout, sys.stderr = self._streams

    def write(self, text: str, is_prompt: bool = False) -> int:
        """Put text on the screen."""
        if type(text) is not str:
            if not isinstance(text, str):
                raise TypeError(f"write() argument must be str, not {type(text).__name__}")
            text = str.__str__(text)
        self.meter.step(WRITING_STEPS + 2 * len(text))
        self.size += len(text)
        if self.size <= MOST_OUTPUT:
            self.dialogue.append(text)
            if not is_prompt:
                self.output.append(text)
        elif self.stops_flood:
            self.dialogue = [("".join(self.dialogue) + text)[:2000]]
            self.output = ["".join(self.output)[:2000]]
            self.meter.stop("output")
        return len(text)

    def take(self, size: int) -> str:
        """Read some characters."""
        text, self.waiting = self.waiting[:size], self.waiting[size:]
        if text:
            if self.output:
                self.earlier += ((self.reads, "".join(self.output)),)
                self.output = []
            self.reads += text.count("\n")
            self.typed_at += (self.size, self.size + len(text))
            self.size += len(text)
            self.dialogue.append(text)
        else:
            self.empty_reads += 1
            if self.empty_reads > MOST_EMPTY_READS:
                self.starved = self.starved or line_of(sys._getframe())
                self.meter.stop("input")
        return text

    def input(self, /, *prompt: object, **keywords: object) -> str:
        if keywords:
            raise TypeError("input() takes no keyword arguments")
        if len(prompt) > 1:
            raise TypeError(f"input expected at most 1 argument, got {len(prompt)}")
        if prompt:
            self.write(str(prompt[0]), is_prompt=True)
        is_ours = sys.stdin is self._streams[0]
        line = self.take(self.waiting.find("\n") + 1) if is_ours else sys.stdin.readline()
        if not line:
            self.starved = self.starved or line_of(sys._getframe())
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        *others: Any,
        **named: Any,
    ) -> Any:
        """Open a file, in UTF-8 on every system, or else the keyboard or the screen."""
        for number, path in enumerate(("/dev/stdin", "/dev/stdout")):
            if file in (number, path):
                stream = self._streams[number]
                return stream.buffer if "b" in mode else stream
        self.meter.left -= OPENING_STEPS
        if encoding in (None, "locale") and "b" not in mode:
            encoding = "utf-8"
        return self._open(file, mode, buffering, encoding, *others, **named)

    def sleep(self, seconds: float) -> None:
        """Count a pause without making it."""
        self.slept += seconds
        if self.slept > LONGEST_SLEEP:
            self.meter.stop("waiting")


class _Stream(io.TextIOBase):
    """What the keyboard and the screen share. They serve every case, so they never close."""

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

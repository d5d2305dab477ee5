"""What travels between the checker and its worker."""

import io
import pickle
import struct
from typing import IO, Any, Literal, NamedTuple

FILENAME = "your code"
"""The name under which a learner's source is compiled."""

# A few bytes that both processes map, so that we know where a worker was when it had to be killed.
PULSE_FILE = "pulse"
PID, BEAT, CASE = range(3)
PULSE_BYTES = 24

LARGEST_MESSAGE = 100_000_000

Case = tuple[Any, ...]
Halt = Literal["", "time", "waiting", "memory", "output", "input", "steps", "died", "missing"]


class Job(NamedTuple):
    """Some code, and the cases to run it on."""

    mode: Literal["program", "function", "value"]
    name: str = ""
    """The function to call, the variable to read, or the function to watch in a program."""
    code: bytes = b""
    """A marshalled module."""
    given: str = ""
    variables: bytes = b""
    """A pickled dictionary of what a cell's code needs from its notebook."""
    files: tuple[tuple[str, int], ...] = ((FILENAME, 0),)
    """The files that are the learner's own, each with what to add to its line numbers."""
    typed: tuple[str, ...] = ()
    """Lines for a program to read before its function is called."""
    cases: tuple[Case, ...] = ((),)
    seconds: float = 1.5
    steps: int = 0
    """If not 0, a run is stopped after this many lines."""
    record: bool = False


class Handover(NamedTuple):
    """A call from one of the learner's cells to a function outside it, which was still running."""

    line: int
    function: str
    arguments: dict[str, Any]
    """By parameter, in order. One that the function has overwritten since is opaque."""


class Crash(NamedTuple):
    kind: str
    text: str
    lines: tuple[int, ...]
    """The learner's lines that were running, outermost first."""
    span: tuple[int | None, ...]
    """First line, last line, first column and last column of the expression that failed."""
    variables: dict[str, Any]
    elsewhere: bool
    """Raised inside a library, which then had its own words for it."""
    handovers: tuple[Handover, ...] = ()

    @property
    def line(self) -> int:
        return self.lines[-1] if self.lines else 0


class Call(NamedTuple):
    arguments: Case
    result: Any
    line: int


class Step(NamedTuple):
    event: str
    """'line' before a line runs, 'return' as a function ends, 'exception' as an error passes."""
    line: int
    function: str
    depth: int
    variables: dict[str, str]
    shown: int
    """How much of the dialogue is on the screen."""
    detail: str = ""
    crash: Crash | None = None


class Outcome(NamedTuple):
    """What one run did."""

    dialogue: str = ""
    """The screen of a terminal: prompts, typed lines and all that was printed."""
    output: str = ""
    """What was printed after the last line was read."""
    reads: int = 0
    starved: int = 0
    """The line that asked for input when there was no more."""
    typed_at: tuple[int, ...] = ()
    """Where in the dialogue each piece of typing starts and ends."""
    exited: int = 0
    value: Any = None
    crash: Crash | None = None
    halt: Halt = ""
    changed: bool = False
    """The function changed one of its arguments."""
    loading: bool = False
    """The run ended before the function could be called."""
    calls: tuple[Call, ...] = ()
    steps: tuple[Step, ...] = ()


class Reply(NamedTuple):
    """The outcomes of the first cases of a job. A worker stops early to let us look."""

    outcomes: list[Outcome]
    seconds: float
    alive: bool


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        ours = module == __name__ and name in (
            "Job",
            "Handover",
            "Crash",
            "Call",
            "Step",
            "Outcome",
            "Reply",
        )
        if ours or (module, name) in (
            ("builtins", "range"),
            ("builtins", "Ellipsis"),
            ("chesslessons.checking.values", "Opaque"),
        ):
            return super().find_class(module, name)
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def send(pipe: IO[bytes], message: Job | Reply) -> None:
    """Write one message."""
    data = pickle.dumps(message, protocol=5)
    pipe.write(struct.pack("<Q", len(data)) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """Read one message without running any code in it. None means that the other side is gone."""
    try:
        (size,) = struct.unpack("<Q", pipe.read(8))
        return _DataOnly(io.BytesIO(pipe.read(size))).load() if size < LARGEST_MESSAGE else None
    except Exception:
        return None

"""What the runner is asked, and what it answers. The answer is plain data."""

import ast
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

FILENAME = "your code"
"""The name under which a learner's source is compiled."""

PROBE = "__seen__"
"""In an experiment, `__seen__(number, value)` notes a value and gives it back."""
MOST_SEEN = 3000

RETURNED = "return"
"""Watched in place of an expression, it stands for what a function gives back as it ends."""

USUAL_STEPS = 30_000_000
"""What one run may take, unless its exercise needs more. `meter.py` says what a step is."""

Case = tuple[Any, ...]
Halt = Literal[
    "", "steps", "memory", "output", "input", "waiting", "missing", "time", "died", "package"
]
"""Why a run gave no answer. Only a host can tell "time", or that it lacks a "package"."""


class Subject(NamedTuple):
    """The function that a learner's test is about."""

    name: str
    versions: list[str]
    """Code that defines it: the right one first. A case is a number in this list."""


class Job(NamedTuple):
    """Some code, and the cases to run it on."""

    mode: Literal["program", "function", "value", "lines"]
    """A case is the typed lines, the arguments, nothing, or some lines of code to run after it."""
    name: str = ""
    """The function, variable or class that is the answer, or the function to watch in a program."""
    code: ast.Module = ast.Module([], [])
    given: str = ""
    modules: Mapping[str, str] = {}
    """The source of each module of the learner's own, by name."""
    objects: Mapping[str, Any] = {}
    """An answer that has no source, such as a `lambda` in a script. It never leaves its Python."""
    files: Mapping[str, str] = {}
    """The name and the text of each file that a run finds in its folder."""
    folder: str = ""
    """An empty folder to run in, if the host has one anyway."""
    typed: tuple[str, ...] = ()
    """Lines for a program to read before its function is called."""
    cases: tuple[Case, ...] = ((),)
    steps: int = USUAL_STEPS
    seed: int = 0
    """`random` is seeded by the case or, if this is given, by this and the numbers after it."""
    record: int = 0
    """If not 0, the lines that run are recorded, and the run is stopped after so many."""
    watch: tuple[str, ...] = ()
    """Expressions that are worked out at each recorded line, for a trace table."""
    recursion: bool = False
    """In place of lines, the calls of each function that calls itself are recorded."""
    pictures: bool = False
    """Each recorded line has a picture, for the stepper."""
    draws: Literal["", "marks", "picture"] = ""
    """The answer is what the code draws with matplotlib: its marks, or those and its picture."""
    subject: Subject | None = None
    persists: bool = False
    """A crash does not end the job."""
    versions: tuple[ast.Module, ...] = ()
    """If given, each of these is run in place of `code`, on the first case."""


class Handover(NamedTuple):
    """A call from one of the learner's lines, which was still running."""

    line: int
    function: str
    arguments: dict[str, Any]
    """By parameter, in order. One that the function has overwritten since is opaque."""
    own: bool
    """The function is the learner's own, and not a library's."""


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
    family: tuple[str, ...] = ()
    """The kinds of error that this one counts as: its own, and those that it derives from."""
    in_module: str = ""
    """Such as 'line 4 of helpers.py', if it struck in a module of the learner's own."""

    @property
    def line(self) -> int:
        return self.lines[-1] if self.lines else 0

    @property
    def said(self) -> str:
        """The last line of a traceback."""
        return f"{self.kind}: {self.text}"


class Call(NamedTuple):
    arguments: Case
    result: Any
    line: int


Written = tuple[str | int, ...]
"""A value as text, with a number in place of each part that is Shared."""

BEING_SORTED = "<being sorted>"
"""Is written for a list while its `sort` runs, when Python keeps its items out of sight."""

Ending = Literal["", "returns", "pauses", "fails"]
"""How a call is left at a step. A generator pauses, and an error makes a call fail."""


class Box(NamedTuple):
    """The variables of one call or, with number 0 and no label, of the notebook."""

    number: int
    label: str
    line: int
    variables: dict[str, Written]
    outer: tuple[str, ...] = ()
    """Those of the variables that belong to a function around this one."""
    is_generator: bool = False
    is_closed: bool = False
    """No more items are wanted from the generator, and it only tidies up."""


class Shared(NamedTuple):
    """An object of the learner's, or a list, dictionary or set that is in more than one place."""

    kind: str
    name: str
    """Such as 'list A' or 'Piece B'."""
    value: Written
    places: dict[str, int]
    """Such as 'board[0]', each with the number of boxes that have it."""
    attributes: Mapping[str, Written] = {}


class Picture(NamedTuple):
    boxes: tuple[Box, ...] = ()
    shared: Mapping[int, Shared] = {}
    classes: Mapping[str, Mapping[str, Written]] = {}
    """The attributes of each class that has some of its own."""
    left_out: int = 0
    """How many calls of a deep recursion are missing after the second."""
    ending: Ending = ""
    is_for_expression: bool = False
    """A generator expression, which has no box, waits for the active call."""


class Step(NamedTuple):
    event: str
    """'line' before a line runs, 'return' as a function ends, 'exception' as an error passes.

    In the record of a recursion it is 'call', as a function begins.
    """
    line: int
    function: str
    depth: int
    variables: dict[str, str]
    shown: int
    """How much of the dialogue is on the screen."""
    detail: str = ""
    crash: Crash | None = None
    picture: Picture = Picture()
    values: Mapping[str, Any] = {}
    """Each watched expression that has a value. Of a 'call', its variables."""


class Line(NamedTuple):
    """What one line of a case did."""

    value: Any
    printed: str
    crash: Crash | None


class Outcome(NamedTuple):
    """What one run did."""

    dialogue: str = ""
    """The screen of a terminal: prompts, typed lines and all that was printed."""
    output: str = ""
    """What was printed after the last line was read."""
    earlier: tuple[tuple[int, str], ...] = ()
    """What was printed before that, each piece with the number of lines read by then."""
    reads: int = 0
    starved: int = 0
    """The line that asked for input when there was no more."""
    typed_at: tuple[int, ...] = ()
    """Where in the dialogue each piece of typing starts and ends."""
    value: Any = None
    crash: Crash | None = None
    halt: Halt = ""
    exited: int = 0
    written: tuple[tuple[str, str | None], ...] = ()
    """Each file that is new or changed, with its text, and each that was removed, with None."""
    arguments: Case | None = None
    """The arguments after the call, if the function changed any."""
    lines: tuple[Line, ...] = ()
    loading: bool = False
    """The run ended before the case was reached."""
    calls: tuple[Call, ...] = ()
    steps: tuple[Step, ...] = ()
    seen: tuple[tuple[int, Any], ...] = ()
    """What the probes noted."""
    raised: str = ""
    """A task moves an error here from `crash`, where raising it is the right thing to do."""

    @property
    def broke_off(self) -> bool:
        return bool(self.crash or self.halt)


class Reply(NamedTuple):
    """The outcomes of the first cases of a job: as far as one that breaks off, or a long way."""

    outcomes: list[Outcome]
    steps: int = 0
    """What all of them took together."""
    longest: int = 0
    """What the longest took."""


Host = Callable[[Job], Reply]
"""A place where code is run: `runner.run` itself, or one of `hosts`."""

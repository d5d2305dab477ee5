"""What an exercise is: its starter, solution, hints, cases and known mistakes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from typing import Any, ClassVar

from lessontutor.running.protocol import USUAL_STEPS, Call


class Kind(Flag):
    """What the learner writes."""

    VALUE = auto()
    FUNCTION = auto()
    PROGRAM = auto()
    GAME = auto()
    """Nothing: it is played."""
    ANY = VALUE | FUNCTION | PROGRAM


@dataclass(frozen=True)
class Mistake:
    """A known mistake, kept beside wrong code that makes it.

    A learner whose answers equal those of `code` is told `message`: the cause, not the answer.
    """

    id: str
    message: str
    code: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """What every exercise has. `starter` and `solution` are the code in the learner's cell."""

    kind: ClassVar[Kind]

    id: str
    starter: str
    solution: str
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    other_solutions: Sequence[str] = ()
    """Right code that goes about it in other ways. A wrong answer is compared with the nearest."""
    given: str = ""
    """Code that the lesson has already run; it runs before the starter, solution or a mistake."""
    old_starters: Sequence[str] = ()
    """Starters that older notebooks still hold. Left as they are, they are no attempt either."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The name and the text of each file that lies ready in the folder where a check runs."""
    extra: bool = False
    """Whether this is optional practice, which the map counts apart from the core."""
    forbidden: Sequence[str] = ()
    """Functions, methods and modules that would do the learner's work, and may not be used."""
    seconds: float = 1.5
    """How much work one run or one call may do. It is counted in steps: see `steps`."""
    allowed: Callable[..., bool] | None = None
    """Given the items of a case, says whether the task covers it. It sifts made-up inputs."""
    withheld: bool = False
    """In a students' copy, `solution` only looks the answers up, and is never shown."""
    suspects: Callable[[Any], Iterable[Any]] | None = None
    """A rule of this exercise's own: from the `Code`, causes that each have a repair to try."""
    pattern: Callable[[Any], Any] | None = None
    """A rule of this exercise's own: from the `Attempt`, a finding about its wrong answers."""

    @property
    def answer_name(self) -> str:
        """The variable, function or file that holds the answer."""
        raise NotImplementedError

    @property
    def steps(self) -> int:
        """The steps that `seconds` stands for. Even a slow computer takes them in that time."""
        return round(USUAL_STEPS * self.seconds / Exercise.seconds)

    @property
    def magic(self) -> str:
        """The first line of a cell whose text is itself the answer. Other cells have none."""
        return "%%order" if getattr(self, "shuffled", False) else ""

    def cell(self, code: str) -> str:
        """Put code in the form of this exercise's cell, which checks itself when it is run."""
        if self.magic:  # Lines that are out of order may begin with an indented one.
            return "\n".join([self.magic, code.rstrip().lstrip("\n"), "", f'check("{self.id}")'])
        first = f"%%program {self.answer_name}\n" if self.kind is Kind.PROGRAM else ""
        gap = "\n" if self.kind is Kind.VALUE else "\n\n"
        return f'{first}{code.strip()}\n{gap}check("{self.id}")'


@dataclass(frozen=True, kw_only=True, eq=False)
class ValueExercise(Exercise):
    """The learner's cell sets the variable `name`. The right value is what the solution sets."""

    kind = Kind.VALUE

    name: str
    tidy: Callable[[Any], Any] | None = None
    """Applied to both values before they are compared, to forgive order or capitals."""
    judge: Callable[[Any], str | None] | None = None
    """Replaces the comparison: says what is wrong with a value, or None if it is right."""
    picture: Callable[[Any], object] | None = None
    """Draws a wrong value, or gives None."""
    work_out: bool | Sequence[str] = False
    """Whether Python must work the value out, so that typing it fails. Or: from which names."""
    also_for: Sequence[str] = ()
    """Other first lines, such as `square = "a1"`, with which the answer must be right too."""
    shuffled: bool = False
    """The starter is the solution's lines in a wrong order, and the learner only moves them."""

    @property
    def answer_name(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class Part:
    """A further function that an exercise asks for. The exercise's solution defines it too."""

    name: str
    cases: Callable[[], Sequence[tuple[Any, ...]]]
    tidy: Callable[[Any], Any] | None = None
    judge: Callable[[tuple[Any, ...], Any], str | None] | None = None
    mistakes: Sequence[Mistake] = ()
    may_change_arguments: bool = False
    fair: bool = False
    allowed: Callable[..., bool] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class FunctionExercise(Exercise):
    """The learner's cell defines the function `name`, which must answer as the solution does."""

    kind = Kind.FUNCTION

    name: str
    cases: Callable[[], Sequence[tuple[Any, ...]]]
    """The arguments of each call, smallest first."""
    tidy: Callable[[Any], Any] | None = None
    """Applied to both answers before they are compared, to forgive order or capitals."""
    judge: Callable[[tuple[Any, ...], Any], str | None] | None = None
    """Replaces the comparison: says what is wrong with one call's answer, or None."""
    picture: Callable[[tuple[Any, ...], dict[tuple[Any, ...], Any]], object] | None = None
    """Draws a failure from the failing arguments and all the learner's answers, or gives None."""
    may_change_arguments: bool = False
    """Whether the function may change a list or a dictionary that it is given."""
    fair: bool = False
    """With a `judge`: the answers must also be drawn at random, as fairly as the solution's are."""
    parts: Sequence[Part] = ()
    """Further functions to write. They are checked first, since `name` often calls them."""
    shuffled: bool = False
    """The starter is the solution's lines in a wrong order, and the learner only moves them."""

    @property
    def answer_name(self) -> str:
        return self.name

    def functions(self) -> "list[FunctionExercise]":
        """Give an exercise for each function that is asked for, in the order of checking."""
        bare = replace(self, parts=(), picture=None, pattern=None)
        return [*(replace(bare, **vars(part)) for part in self.parts), self]


@dataclass(frozen=True, kw_only=True, eq=False)
class ClassExercise(Exercise):
    """The learner's cell defines the class `name`, which must behave as the solution's does."""

    kind = Kind.FUNCTION  # As a function is, it is defined in a cell and then tried by us.

    name: str
    cases: Callable[[], Sequence[str]]
    """Each is a few lines, as one would type them. Their values, output and errors are compared."""

    @property
    def answer_name(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True, eq=False)
class TestsExercise(Exercise):
    """The learner writes the test `name`, which is handed a function and has `assert` lines."""

    __test__ = False  # Or pytest would take the class for a group of tests.
    kind = Kind.FUNCTION

    name: str
    subject: str
    """The name of the function that is tested."""
    right: str
    """Code that defines it as it should be. The test must end quietly for this one."""
    wrong: Sequence[Mistake]
    """Faulty versions. The test must catch each, and the first that it misses gives its message."""

    @property
    def answer_name(self) -> str:
        return self.name

    @property
    def versions(self) -> list[str]:
        return [self.right, *(mistake.code for mistake in self.wrong)]


@dataclass(frozen=True, kw_only=True, eq=False)
class ProgramExercise(Exercise):
    """The learner writes a whole file, which reads some lines and prints its answer."""

    kind = Kind.PROGRAM

    filename: str
    cases: Callable[[], Sequence[tuple[str, ...]]]
    """The lines typed in each run, smallest first."""
    outputs: Callable[[tuple[str, ...], Sequence[Call]], Sequence[str]] | None = None
    """The right outputs for a case, given the calls of `function`. By default, the solution's."""
    tidy: Callable[[str], str] | None = None
    """Picks the lines that count from what is printed after the last read. The rest is free."""
    languages: Sequence[str] = ()
    """If `outputs` gives one output in each of these languages, a program must keep to one."""
    examples: tuple[tuple[str, ...], ...] = ()
    """The cases that the lesson shows."""
    cases_are: str = "inputs"
    function: FunctionExercise | None = None
    """A function that the program must define and call, which is also checked on its own."""
    one_line_note: str = ""
    """If given, a program may read all its input from one line, and passes with this note."""
    may_end_with_space: bool = False
    """Whether a space after the answer passes with a note, as printing word by word leaves one."""
    meaning: Callable[[str], object] | None = None
    """Reads the answer out of a badly worded output, or gives None."""
    picture: Callable[[tuple[str, ...], dict[tuple[str, ...], Any]], object] | None = None
    """Draws a failure from the failing case and the meaning of every output, or gives None."""

    @property
    def answer_name(self) -> str:
        return self.filename

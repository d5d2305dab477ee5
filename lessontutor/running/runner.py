"""The one runner: plain Python, with no thread, process or clock.

It tells what code did, and never knows what the code should have done.
"""

import ast
import sys
from collections.abc import Callable, Iterator, Mapping
from contextvars import Context
from functools import partial
from typing import Any

from lessontutor.running import testing, tracing
from lessontutor.running.meter import Stop, compiled, metered
from lessontutor.running.protocol import (
    FILENAME,
    PROBE,
    Call,
    Case,
    Crash,
    Job,
    Line,
    Outcome,
    Reply,
    Step,
)
from lessontutor.running.world import MOST_DEPTH, USUAL_DEPTH, World, world_for
from lessontutor.values import as_shown, plain, result

# A job ends early once it has cost this much, so that a wrong answer need not wait for every case.
JOB_STEPS = 50_000_000
JOB_CHARACTERS = 3_000_000
# What our own work around a run costs.
RUN_STEPS, RECORDING_STEPS, DRAWING_STEPS = 1000, 2000, 5_000_000


def run(job: Job) -> Reply:
    """Run a job's cases in this Python, and leave its variables, modules and files as they were.

    It borrows `sys.stdout` and the current folder meanwhile, so it is for one thread at a time.
    """
    # In a context of its own, code cannot change the precision of `decimal` for the notebook.
    return Context().run(_run, job)


def _run(job: Job) -> Reply:
    outcomes, total, longest, characters = [], 0, 0, 0
    overhead = DRAWING_STEPS if job.draws else RUN_STEPS
    with world_for(job) as world:
        for outcome in _outcomes(job, world):
            outcomes.append(outcome)
            steps = job.steps - world.meter.left
            longest = max(longest, steps)
            total += steps + overhead + RECORDING_STEPS * len(outcome.steps)
            characters += len(outcome.dialogue)
            if total > JOB_STEPS or characters > JOB_CHARACTERS:
                break
    return Reply(outcomes, total, longest)


def _outcomes(job: Job, world: World) -> Iterator[Outcome]:
    if job.versions:
        for tree in job.versions:
            yield _Program(job, tree, world).on(job.cases[0], job.seed)
        return
    program = _Program(job, job.code, world)
    for index, case in enumerate(job.cases):
        outcome = program.on(case, job.seed and job.seed + index)
        yield outcome
        if outcome.halt or outcome.loading or (outcome.crash and not job.persists):
            return


class _Program:
    """Some code, which is run anew for each case or, to be called, is loaded once."""

    def __init__(self, job: Job, tree: ast.Module, world: World) -> None:
        self.job, self.world = job, world
        world.allow_depth(MOST_DEPTH)
        is_spied_on = job.mode == "program" and job.name
        self.code = metered(tracing.with_spy(tree, job.name) if is_spied_on else tree, FILENAME)
        self.given = compiled(job.given, "the lesson's code") if job.given else None
        world.allow_depth(USUAL_DEPTH)
        self.names: dict[str, Any] = {}
        self.seen: list[tuple[int, Any]] = []
        self.calls: list[Call] = []
        self.ours = {PROBE: tracing.probe(self.seen), tracing.SPY: partial(tracing.spy, self.calls)}
        self.is_loaded = False
        self.files: Mapping[str, str] = {}
        """What the folder held when the code had been loaded."""
        if job.draws:
            world.easel.clear()

    def on(self, case: Case, seed: int) -> Outcome:
        if self.job.mode == "program":
            return self._from_the_top(case, seed or case)
        if self.job.mode == "value":
            return self._value(seed)
        if not self.is_loaded and (failed := self._load()):
            return failed
        self.world.scratch.lay_out(self.files)
        self.world.start_run((), seed or case)
        return self._call(case) if self.job.mode == "function" else self._type(*case)

    def _from_the_top(self, typed: tuple[str, ...], seed: object, watch: bool = True) -> Outcome:
        world = self.world
        world.changes.undo()
        world.scratch.lay_out(self.job.files)
        world.start_run(typed, seed)
        self.names = world.new_names() | self.ours
        if self.given and (outcome := self._attempt(False, exec, self.given, self.names)).broke_off:
            return outcome._replace(loading=True)
        self.names.update(self.job.objects)
        outcome = self._attempt(watch, exec, self.code, self.names)
        if self.job.mode == "program" and world.scratch.is_touched:
            self.names.clear()  # As at the end of a real program, this closes its files.
            return outcome._replace(written=world.scratch.written())
        return outcome

    def _value(self, seed: int) -> Outcome:
        outcome = self._from_the_top((), seed or ())
        if outcome.broke_off:
            return outcome
        if self.job.name not in self.names:
            return outcome._replace(halt="missing")
        read = self.world.easel.held_by if self.job.draws else result
        found = self._attempt(False, read, self.names[self.job.name])
        return outcome._replace(value=found.value, crash=found.crash, halt=found.halt)

    def _load(self) -> Outcome | None:
        """Run the code that defines the answer. Give an outcome only if that fails."""
        outcome = self._from_the_top(self.job.typed, self.job.typed, watch=False)
        is_defined = callable(self.names.get(self.job.name))
        if not (is_defined or outcome.broke_off):
            outcome = outcome._replace(halt="missing")
        if outcome.halt or not is_defined:  # A crash after the `def` does no harm.
            return outcome._replace(loading=True)
        self.is_loaded, self.files = True, self.world.scratch.now()
        return None

    def _call(self, case: Case) -> Outcome:
        function = self.names[self.job.name]
        if self.job.draws:
            function = self.world.easel.handing_axes(function)
        if self.job.subject:
            names = self.world.new_names()
            function = partial(testing.put_to_test, function, self.job.subject, names)
        arguments = tuple(item if type(item) in (str, int) else plain(item) for item in case)
        outcome = self._attempt(True, _result_of, function, arguments)
        if arguments != case:
            outcome = outcome._replace(arguments=plain(arguments))
        return self._with_files(outcome)

    def _type(self, text: str) -> Outcome:
        """Run some lines after the code, as one would type them. An error ends only its line."""
        lines: list[Line] = []

        def each_line(names: dict[str, Any]) -> None:
            for statement in ast.parse(text).body:
                start = len(self.world.console.output)
                value, crash = _typed(statement, names)
                lines.append(Line(value, "".join(self.world.console.output[start:]), crash))

        outcome = self._attempt(True, each_line, dict(self.names))
        self.is_loaded = False  # What one case does to the class is nothing to the next.
        return self._with_files(outcome._replace(lines=tuple(lines)))

    def _with_files(self, outcome: Outcome) -> Outcome:
        scratch = self.world.scratch
        return outcome._replace(written=scratch.written()) if scratch.is_touched else outcome

    def _attempt(self, watch: bool, action: Callable[..., Any], *arguments: Any) -> Outcome:
        """Let the learner's code run, and note how it ends. Only ■ gets through."""
        job, meter, console = self.job, self.world.meter, self.world.console
        calls, seen, steps = self.calls, self.seen, list[Step]()
        calls.clear()
        seen.clear()
        value, failure = None, None
        tracer = sys.gettrace()
        try:
            if watch and job.record:
                sys.settrace(self._recorder(steps))
            elif job.objects:
                sys.settrace(meter.follow)
            value = action(*arguments)
            sys.stdout.flush()  # The code may have put a stream of its own before ours.
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            failure = error
        finally:
            if sys.gettrace() is not tracer:
                sys.settrace(tracer)
        outcome = Outcome(
            "".join(console.dialogue),
            "".join(console.output),
            console.earlier,
            console.reads,
            console.starved,
            console.typed_at,
            value,
            None,
            meter.halt,
        )
        if calls or steps or seen:
            outcome = outcome._replace(calls=(*calls,), steps=(*steps,), seen=(*seen,))
        return _ended_by(failure, outcome) if failure and not meter.halt else outcome

    def _recorder(self, steps: list[Step]) -> tracing.Tracer:
        job, console = self.job, self.world.console
        stop = partial(self.world.meter.stop, "steps")
        if job.recursion:
            return tracing.recursion_recorder(steps, job.record, stop)
        if job.pictures:
            return tracing.picture_recorder(steps, job.record, lambda: console.size, stop)
        return tracing.recorder(steps, job.record, lambda: console.size, stop, job.watch)


def _ended_by(error: BaseException, outcome: Outcome) -> Outcome:
    if isinstance(error, MemoryError):
        return outcome._replace(halt="memory")
    if isinstance(error, SystemExit):
        return outcome._replace(exited=tracing.describe(error).line)
    return outcome._replace(crash=tracing.describe(error))


def _result_of(function: Callable[..., object], arguments: Case) -> Any:
    return result(function(*arguments))


def _typed(statement: ast.stmt, names: dict[str, Any]) -> tuple[Any, Crash | None]:
    """Give the value of a line, or its error."""
    try:
        if isinstance(statement, ast.Expr):
            expression = compile(ast.Expression(statement.value), "the case", "eval")
            return as_shown(eval(expression, names)), None
        exec(metered(ast.Module([statement], []), "the case"), names)
    except (Stop, KeyboardInterrupt):
        raise
    except BaseException as error:
        return None, tracing.describe(error)
    return None, None

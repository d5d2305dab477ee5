"""What some code does on every case, kept in place of that code in a students' copy."""

import ast
import base64
import json
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from lessontutor.running import wire
from lessontutor.running.protocol import Case, Crash, Job, Outcome, Reply
from lessontutor.values import show

NAME = "RECORDED"

Recording = dict[str, list[Outcome]]
"""The runs under each `key`: one, or many if the code draws at random."""


def key(job: Job, case: Case) -> str:
    return show((job.mode, job.name, case), width=10**7)


def as_source(recording: Recording, steps: int) -> str:
    """Write one line of Python that holds a recording, and the steps of its longest run."""
    bare = {name: list(map(_without_code, runs)) for name, runs in recording.items()}
    packed = zlib.compress(json.dumps(wire.as_json([bare, steps])).encode())
    return f"{NAME} = {base64.b64encode(packed).decode()!r}\n"


def played(job: Job) -> Reply | None:
    """Give a job's outcomes, if its code is a recording. Only an exercise's own code may be."""
    match job.code.body:
        case [ast.Assign([ast.Name(name)], ast.Constant(str(packed)))] if name == NAME:
            recording, steps = _unpacked(packed)
        case _:
            return None
    outcomes = []
    for index, case in enumerate(job.cases):
        runs = recording.get(key(job, case), [Outcome(halt="missing")])
        outcomes.append(runs[(job.seed and job.seed + index) % len(runs)])
    return Reply(outcomes, steps * len(outcomes), steps)


@lru_cache(maxsize=256)
def _unpacked(packed: str) -> Any:
    return wire.from_json(zlib.decompress(base64.b64decode(packed)).decode())


def _without_code(outcome: Outcome) -> Outcome:
    """Leave out all that tells how the code works, such as the variables at an error."""
    lines: Iterable[Any] = (n._replace(crash=_only_kind(n.crash)) for n in outcome.lines)
    crash = _only_kind(outcome.crash)
    return outcome._replace(dialogue="", typed_at=(), calls=(), crash=crash, lines=tuple(lines))


def _only_kind(crash: Crash | None) -> Crash | None:
    return crash and Crash(crash.kind, "", (), (), {}, False, (), crash.family)

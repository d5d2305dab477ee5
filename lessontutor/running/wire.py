"""A job and its reply as lines of text, for a runner in another Python.

A job is pickled. A reply comes from where a stranger's code has run, and unpickling it would not
be safe. So it is JSON, from which nothing but plain data can be made.
"""

import ast
import io
import json
import pickle
import traceback
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from typing import Any

from lessontutor.running import protocol
from lessontutor.running.protocol import Job, Outcome, Reply
from lessontutor.running.runner import run
from lessontutor.values import Opaque, plain

LONG_REPLY = 5_000_000
"""A reply has no further outcome once it is this long."""

_RECORDS = (protocol.Handover, protocol.Crash, protocol.Call, protocol.Step, protocol.Line)
_RECORDS += (protocol.Box, protocol.Shared, protocol.Picture, Outcome)  # type: ignore[assignment]
_MAKERS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "range": lambda parts: plain(range(*parts)),
    "ellipsis": lambda parts: ...,
    "Opaque": lambda parts: Opaque(*map(str, parts)),
}
_BY_NAME = {record.__name__: record for record in _RECORDS}


class RunnerError(RuntimeError):
    """The other Python failed, and not in the learner's code."""


def request(job: Job) -> str:
    pickled = io.BytesIO()
    _JobPickler(pickled, protocol=5).dump(job)
    return b64encode(pickled.getvalue()).decode()


class _JobPickler(pickle.Pickler):
    """The sandbox has its own version of Python, whose syntax trees may have other fields."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ast.AST):
            return _node, (type(value), vars(value))
        return NotImplemented


def _node(kind: type[ast.AST], fields: dict[str, Any]) -> ast.AST:
    known = kind._fields + kind._attributes
    return kind(**{name: value for name, value in fields.items() if name in known})


def answer(request: str) -> str:
    """Do the job that a request holds. This is the other Python's side."""
    try:
        return written(run(pickle.loads(b64decode(request))))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return json.dumps(f"{error!r} in {place.name}, line {place.lineno}")


def written(reply: Reply) -> str:
    outcomes, size = [], 0
    for outcome in reply.outcomes:
        outcomes.append(json.dumps(as_json(outcome)))
        size += len(outcomes[-1])
        if size > LONG_REPLY:
            break
    return f"[[{','.join(outcomes)}],{reply.steps},{reply.longest}]"


def read(line: str) -> Reply:
    match from_json(line):
        case [[Outcome(), *_] as outcomes, int(steps), int(longest)]:
            return Reply(outcomes, steps, longest)
        case other:
            raise RunnerError(str(other)[-1000:])


def as_json(value: Any) -> Any:
    """Turn plain data into what JSON can hold: (1, 2) becomes {"tuple": [1, 2]}."""
    if value is None or isinstance(value, str | int | float):
        return value
    if type(value) is list:
        return [as_json(item) for item in value]
    if type(value) in _RECORDS:
        usual = value._field_defaults
        fields = zip(value._fields, value, strict=True)
        unusual = [[n, as_json(v)] for n, v in fields if n not in usual or v != usual[n]]
        return {type(value).__name__: unusual}
    if isinstance(value, Mapping):
        return {"dict": [[as_json(key), as_json(item)] for key, item in value.items()]}
    if isinstance(value, range):
        return {"range": [value.start, value.stop, value.step]}
    if isinstance(value, Opaque):
        return {"Opaque": [value.kind, value.name]}
    return {type(value).__name__: [] if value is ... else [as_json(item) for item in value]}


def from_json(text: str) -> Any:
    return json.loads(text, object_hook=_made)


def _made(tagged: dict[str, Any]) -> Any:
    ((kind, parts),) = tagged.items()
    return _BY_NAME[kind](**dict(parts)) if kind in _BY_NAME else _MAKERS[kind](parts)

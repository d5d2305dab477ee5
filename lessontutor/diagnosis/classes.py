"""A class that is not there, or that cannot be used as the lines of a case use it."""

import ast
import re
from difflib import get_close_matches

from lessontutor.diagnosis.causes import Cause, Finding
from lessontutor.diagnosis.nodes import first, parameters, stores
from lessontutor.judging.attempt import Attempt
from lessontutor.source.code import Code

MISSING_CLASS = Cause("missing-class", "There is no class called `{name}`.")


def missing(attempt: Attempt) -> Finding | None:
    if attempt.job.mode != "lines":
        return None
    name, theirs = attempt.job.name, [own.name for own in attempt.code.every(ast.ClassDef)]
    found = MISSING_CLASS.found(name=name)
    if close := first(get_close_matches(name, theirs)):
        return found.adding(f"Yours is called `{close}`.")
    return found.adding(f"Begin it with `class {name}:`.")


def broken_line(attempt: Attempt) -> Finding | None:
    """Explain an error in our own line, which comes before any line of theirs runs."""
    code, crash = attempt.code, attempt.failure.outcome.crash
    if attempt.job.mode != "lines" or not crash or crash.lines:
        return None
    return _missing_member(code, crash.text) or _wrong_parameters(code, crash.text)


MISSING_MEMBER = Cause("missing-member", "Your `{owner}` has no method or attribute `{name}`.")
ONLY_A_VARIABLE = Cause(
    "missing-member",
    MISSING_MEMBER.message + " Line {line} makes a variable of that name, which is gone when the "
    "method ends. An attribute is written `self.{name}`.",
)


def _missing_member(code: Code, said: str) -> Finding | None:
    match = re.match(r"'(\w+)' object has no attribute '(\w+)'", said)
    if not match:
        return None
    owner, name = match.groups()
    if variable := first(stores(code, name)):
        return ONLY_A_VARIABLE.at(code, variable, owner=owner, name=name)
    members = {own.name for own in code.every(ast.FunctionDef)}
    members |= {node.attr for node in code.every(ast.Attribute)}
    found = MISSING_MEMBER.found(owner=owner, name=name)
    if close := first(get_close_matches(name, sorted(members - {name}), cutoff=0.8)):
        return found.adding(f"You spell it `{close}`.")
    return found


METHOD_PARAMETERS = Cause(
    "method-parameters", "The line does not fit the parameters of `{name}`, on line {line}."
)


def _wrong_parameters(code: Code, said: str) -> Finding | None:
    match = re.match(r"\w+\.(\w+)\(\) (takes|missing|got)", said)
    if not match or not (method := code.function(match[1])):
        return None
    found = METHOD_PARAMETERS.at(code, method, name=method.name)
    if match[2] == "takes" and first(parameters(method)) != "self":
        return found.adding(
            "A method gets its own object first, so its first parameter must be `self`."
        )
    return found.adding(f"Python says: `{said}`.")

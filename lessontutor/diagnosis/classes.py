"""A class that is not there, or that cannot be used as the lines of a case use it."""

import ast
import re
from difflib import get_close_matches

from lessontutor.diagnosis.causes import Findings
from lessontutor.diagnosis.nodes import parameters, stores
from lessontutor.diagnosis.words import say
from lessontutor.judging.attempt import Attempt


def missing(attempt: Attempt) -> Findings:
    if attempt.job.mode == "lines":
        name, theirs = attempt.job.name, [own.name for own in attempt.code.every(ast.ClassDef)]
        yield say.missing_class.found(name=name, close="".join(get_close_matches(name, theirs, 1)))


def broken_line(attempt: Attempt) -> Findings:
    """Explain an error in our own line, which comes before any line of theirs runs."""
    code, crash = attempt.code, attempt.failure.outcome.crash
    if attempt.job.mode != "lines" or not crash or crash.lines:
        return
    if found := re.match(r"'(\w+)' object has no attribute '(\w+)'", crash.text):
        owner, name = found.groups()
        members = [own.name for own in code.every(ast.FunctionDef)]
        members += [node.attr for node in code.every(ast.Attribute)]
        close = get_close_matches(name, sorted({*members} - {name}), 1, 0.8)
        local = next(iter(stores(code, name)), None)
        facts = {"owner": owner, "name": name, "is_local": local}
        yield say.missing_member.at(code, local, close="" if local else "".join(close), **facts)
    found = re.match(r"\w+\.(\w+)\(\) (takes|missing|got)", crash.text)
    if found and (method := code.function(found[1])):
        no_self = found[2] == "takes" and parameters(method)[:1] != ["self"]
        yield say.method_parameters.at(
            code, method, name=found[1], no_self=no_self, said=crash.text
        )

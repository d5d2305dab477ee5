"""Slips in a class. `ours` is the exercise's given code and its solution."""

import ast
from collections.abc import Iterator

from lessontutor.diagnosis.causes import Cause, Suspects, Trait
from lessontutor.diagnosis.nodes import first, is_called, is_written, parameters, variables, within
from lessontutor.diagnosis.slips.results import PRINTS_INSTEAD, VALUE_THROWN_AWAY
from lessontutor.source.code import Changes, Code, altered, called


def _methods(code: Code) -> Iterator[tuple[ast.ClassDef, ast.FunctionDef]]:
    for owner in code.every(ast.ClassDef):
        yield from ((owner, part) for part in owner.body if isinstance(part, ast.FunctionDef))


def _own_attributes(outer: ast.AST) -> list[ast.Attribute]:
    return [node for node in within(outer, ast.Attribute) if is_written(node.value, "self")]


def _stored(code: Code) -> set[str]:
    return {node.attr for node in _own_attributes(code.tree) if isinstance(node.ctx, ast.Store)}


def _members(*codes: Code) -> set[str]:
    found = {method.name for code in codes for _, method in _methods(code)}
    return found | {node.attr for code in codes for node in _own_attributes(code.tree)}


def _of_self(name: ast.Name) -> ast.Attribute:
    attribute = ast.Attribute(ast.Name("self", ast.Load()), name.id, name.ctx)
    return ast.fix_missing_locations(ast.copy_location(attribute, name))


READ_WITHOUT_SELF = Cause(
    "forgotten-self",
    "On line {line}, `{name}` is an ordinary name, which this method does not have. What belongs "
    "to the object is reached through `self`: `self.{name}`.",
    Trait.SURE,
)
STORED_WITHOUT_SELF = Cause(
    "forgotten-self",
    "Line {line} stores into `{name}`, a variable that is gone when the method ends. The object "
    "remembers only its attributes, which are written `self.{name}`.",
)


def forgotten_self(code: Code, ours: Code) -> Suspects:
    members = _members(code, ours)
    for _, method in _methods(code):
        for name in (each for each in within(method, ast.Name) if each.id in members):
            repair, line = {name: _of_self(name)}, code.parents[name]
            if isinstance(name.ctx, ast.Store):
                is_update = isinstance(line, ast.AugAssign)
                yield STORED_WITHOUT_SELF.at(code, name, repair, name=name).surely(is_update)
            elif name.id not in variables(method):
                yield READ_WITHOUT_SELF.at(code, name, repair, name=name)


ONLY_NAMED = Cause(
    "attribute-not-set",
    "Line {line} only names `self.{name}`. An attribute is made by giving it a value, with `=`.",
    Trait.SURE,
)
RETURNED_NOT_STORED = Cause(
    "returned-not-stored",
    "Line {line} returns the new value, and leaves the object as it was. Here the method must "
    "store it in an attribute.",
)
NEEDLESS_RETURN = Cause(
    "needless-return", "Line {line} returns a value, but `{name}` must only change the object."
)


def not_stored(code: Code, ours: Code) -> Suspects:
    for _, method in _methods(code):
        for line in within(method, ast.stmt):
            match line:
                case ast.Expr(ast.Attribute(ast.Name("self"), name)):
                    value = name if name in parameters(method) else 0
                    yield ONLY_NAMED.at(code, line, {line: f"self.{name} = {value}"}, name=name)
                case ast.Expr(ast.Subscript(ast.Attribute(ast.Name("self")) as old) as new):
                    repair: Changes = {line: f"{ast.unparse(old)} = {ast.unparse(new)}"}
                    yield VALUE_THROWN_AWAY.at(code, line, repair)
                case ast.Return(ast.expr() as new):
                    yield NEEDLESS_RETURN.at(code, line, {line: "return"}, name=method.name)
                    for read in _own_attributes(method):
                        repair = {line: f"{ast.unparse(read)} = {ast.unparse(new)}"}
                        yield RETURNED_NOT_STORED.at(code, line, repair)


NEEDLESS_SELF = Cause(
    "needless-self",
    "On line {line}, `self.{name}` is an attribute that the object does not have yet. `{name}` is "
    "a parameter of this method, so it is read without `self.`.",
    Trait.SURE,
)
NO_SELF = Cause(
    "method-parameters",
    "The method `{name}` on line {line} gets its own object first, so its first parameter must be "
    "`self`.",
)
HIDES_METHOD = Cause(
    "attribute-hides-method",
    "Line {line} makes an attribute `{name}`, and the class has a method of that name too. The "
    "attribute hides the method, so give it another name.",
)


def misplaced_self(code: Code, ours: Code) -> Suspects:
    for _, method in _methods(code):
        if first(parameters(method)) != "self":
            heading = altered(method.args, args=[ast.arg("self"), *method.args.args])
            repair = {method: ast.unparse(altered(method, args=heading))}
            yield NO_SELF.at(code, method, repair, name=method.name)
        for read in _own_attributes(method):
            if read.attr in parameters(method) and read.attr not in _stored(code):
                yield NEEDLESS_SELF.at(code, read, {read: read.attr}, name=read.attr)


def hidden_method(code: Code, ours: Code) -> Suspects:
    for owner, method in _methods(code):
        places = [each for each in _own_attributes(owner) if each.attr == method.name]
        if store := first(each for each in places if isinstance(each.ctx, ast.Store)):
            values = (each for each in places if not is_called(code, each))
            repair = {each: altered(each, attr=f"{each.attr}_") for each in values}
            yield HIDES_METHOD.at(code, store, repair, name=method.name)


STR_PRINTS = Cause(
    "str-prints",
    "On line {line}, `__str__` prints its text. It must return it, and Python does the printing.",
)


def prints_its_answer(code: Code, ours: Code) -> Suspects:
    for _, method in _methods(code):
        for line in within(method, ast.Expr):
            if not isinstance(line.value, ast.Call) or called(line.value) != "print":
                continue
            words = ", ".join(map(ast.unparse, line.value.args))
            if method.name == "__str__":
                yield STR_PRINTS.at(code, line, {line: f"return ' '.join(map(str, [{words}]))"})
            else:
                yield PRINTS_INSTEAD.at(code, line, {line: f"return {words}"}, name=method.name)


SPECIAL_NAME = Cause(
    "method-name",
    "The method on line {line} is called `{name}`. Python looks for `{meant}`, with two "
    "underscores on each side.",
)
OTHER_NAME = Cause(
    "method-name",
    "The method on line {line} is called `{name}`, so nothing uses it. Call it `{meant}`.",
)


def misnamed_method(code: Code, ours: Code) -> Suspects:
    wanted = dict.fromkeys(method.name for _, method in _methods(ours))
    for owner, method in _methods(code):
        theirs = {each.name for each in within(owner, ast.FunctionDef)}
        for meant in (name for name in wanted if name not in theirs and method.name not in wanted):
            cause = SPECIAL_NAME if meant.startswith("__") else OTHER_NAME
            repair = {method: altered(method, name=meant)}
            yield cause.at(code, method, repair, name=method.name, meant=meant)


OUTSIDE = Cause(
    "method-outside-class",
    "The `def` on line {line} is not indented, so `{name}` is no method of `{owner}`.",
)


def method_outside(code: Code, ours: Code) -> Suspects:
    functions = (part for part in code.tree.body if isinstance(part, ast.FunctionDef))
    loose = [part for part in functions if first(parameters(part)) == "self"]
    for owner in code.every(ast.ClassDef)[-1:] if loose else ():
        repair = {owner: altered(owner, body=[*owner.body, *loose])}
        yield OUTSIDE.at(code, loose[0], repair, name=loose[0].name, owner=owner.name)


NO_PARENT = Cause(
    "no-parent-class",
    "On line {line}, `{name}` has no parent class, so it inherits nothing. The parent goes between "
    "brackets, after the name.",
)


def no_parent(code: Code, ours: Code) -> Suspects:
    parents = {each.name: each.bases for each in ours.every(ast.ClassDef)}
    for own in code.every(ast.ClassDef):
        if not own.bases and parents.get(own.name):
            yield NO_PARENT.at(
                code, own, {own: altered(own, bases=parents[own.name])}, name=own.name
            )


NO_SUPER = Cause(
    "parent-not-initialised",
    "The `__init__` on line {line} takes the place of the parent's, so the parent's attributes are "
    "never made. `super()` can call that one.",
)


def parent_not_initialised(code: Code, ours: Code) -> Suspects:
    calls = ours.calls("__init__")
    for owner, method in _methods(code):
        if owner.bases and method.name == "__init__" and calls and not code.calls("__init__"):
            start = method.body[0]
            yield NO_SUPER.at(code, method, {start: [ast.unparse(calls[-1]), start]})


SELF_TO_SUPER = Cause(
    "wrong-super", "On line {line}, leave `self` out of the call. `super()` hands it over itself."
)
SUPER_NOT_CALLED = Cause("wrong-super", "On line {line}, `super` needs its brackets: `super()`.")
SELF_FOR_SUPER = Cause(
    "wrong-super",
    "On line {line}, `self.{name}` is this very method, which so calls itself for ever. The "
    "parent's version is reached through `super()`.",
)


def wrong_super(code: Code, ours: Code) -> Suspects:
    for owner, method in _methods(code):
        for call in within(method, ast.Call):
            match call:
                case ast.Call(
                    ast.Attribute(ast.Call(ast.Name("super"))), [ast.Name("self"), *rest]
                ):
                    yield SELF_TO_SUPER.at(code, call, {call: altered(call, args=rest)})
                case ast.Call(ast.Attribute(ast.Name("super") as word)):
                    yield SUPER_NOT_CALLED.at(code, call, {word: "super()"})
                case ast.Call(ast.Attribute(ast.Name("self") as word, method.name)) if owner.bases:
                    yield SELF_FOR_SUPER.at(code, call, {word: "super()"}, name=method.name)


SLIPS = (
    misplaced_self,
    forgotten_self,
    hidden_method,
    not_stored,
    prints_its_answer,
    misnamed_method,
    method_outside,
    no_parent,
    parent_not_initialised,
    wrong_super,
)
